"""What was released keeps working. released/ holds the entries and examples of each release, unchanged."""

import asyncio
import runpy
from datetime import date

import pytest
from games import ROOT, play, run_script, scripted_console
from scripted_models import always_wrong, perfect
from served import RIGHT, served

import game_judger_v1 as v1
import game_judger_v2 as v2
from all_actions import GetHumanReply, GiveHint, MachineGiveExpression
from math_prodigy_v2 import DirectExpression
from points24.llm.settings import load_models
from points24.rules.dealer import Dealer
from points24.rules.hand import Hand
from points24.rules.levels import Variant
from points24.rules.options import ModelOptions

RELEASED = ROOT / "tests/released"
COMMITS = ["08e9d5c", "d25b7b0", "6a94943", "2ada078"]


@pytest.mark.parametrize("commit", COMMITS)
def test_the_released_entry_of_version_1(commit):
    entry = RELEASED / commit / "play_24_points_game_v1.py"
    done = run_script(entry, "--cards", "1 2 3 4", typed="hint\n1*2*3*4\nhelp\n")
    assert (done.returncode, done.stderr) == (0, "") and "Solved 1, helped 1, skipped 0. 7 points" in done.stdout


@pytest.mark.parametrize("commit", COMMITS)
def test_the_released_entry_of_version_2(commit, server):
    server.script("qwen2.5", "[3, 3, 8, 8]", "Answer: 8/(3-8/3)", "[1, 2, 3, 4]")
    arguments = ["--base_url", server.url, "--prodigy", "direct", "--hands", "1"]
    done = run_script(RELEASED / commit / "play_24_points_game_v2.py", *arguments, typed="help\n")
    assert (done.returncode, done.stderr) == (0, "") and "Gauss: qwen2.5 at" in done.stdout
    assert "Gauss's model found it" in done.stdout and "Deals from a model: 1 of 1" in done.stdout


@pytest.mark.parametrize(
    ("program", "arguments", "typed", "shown"),
    [
        ("d25b7b0/lesson.py", [], "help\ndeal\n", "Solved 0, helped 1, skipped 1"),
        ("d25b7b0/commentator.py", ["--cards", "1 2 3 4"], "1*2*3*4\n", "\nClara: David takes hand 1"),
        ("d25b7b0/tutor.py", ["--players", "Ann,Bob"], "deal\n", "\nAda: I have written up the hands"),
        ("d25b7b0/manual.py", [], "1*2*3*4\nscore\nexit\n", "David> score\nPeter: You have 10 points.\nDavid> exit"),
        ("6a94943/lesson.py", [], "help\ndeal\n", "Solved 0, helped 1, skipped 1"),
        ("6a94943/commentator.py", ["--cards", "1 2 3 4"], "1*2*3*4\n", "\nClara: David takes hand 1"),
        ("6a94943/tutor.py", ["--players", "Ann,Bob"], "deal\n", "\nAda: I have written up the hands"),
        ("6a94943/rival.py", ["--cards", "1 2 3 4"], "1*2*3*4\n", "1. David: 10 points"),
        ("6a94943/manual.py", [], "1*2*3*4\npoints\nexit\n", "Bob> points\nPeter: Bob, you have 0 points.\nBob> exit"),
        ("2ada078/lesson.py", [], "help\ndeal\n", "Solved 0, helped 1, skipped 1"),
        ("2ada078/coach.py", ["--cards", "1 2 3 4"], "1+2+3+4\n", "\nCora: David, work backwards"),
        ("2ada078/commentator.py", ["--cards", "1 2 3 4"], "1*2*3*4\n", "\nClara: David takes hand 1"),
        ("2ada078/tutor.py", ["--players", "Ann,Bob"], "deal\n", "\nAda: I have written up the hands"),
        ("2ada078/rival.py", ["--cards", "1 2 3 4"], "1*2*3*4\n", "1. David: 10 points"),
        ("2ada078/manual_role.py", [], "1+2+3+4\n", "makes 10, not 24.\nCora: Nearly!"),
        ("2ada078/manual_command.py", [], "how hard\n1*2*3*4\n", " s.\nAnn> 1*2*3*4\nPeter: Correct"),
        ("2ada078/manual_rule.py", [], "4-3\n", "Not quite: this table allows no minus"),
    ],
)
def test_the_released_examples(program, arguments, typed, shown, tmp_path):
    done = run_script(RELEASED / program, *arguments, typed=typed, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count(shown) == done.stdout.count("Thanks for playing") == 1


@pytest.mark.parametrize("commit", COMMITS[2:])
def test_the_released_example_of_two_models(commit, home, server):
    (home / ".metagpt/config2.yaml").write_text(f"llm:\n  model: mine\n  base_url: {server.url}\n")
    server.script("mine", lambda handler: (always_wrong if "at once" in handler.prompt else perfect)(handler))
    done = run_script(RELEASED / commit / "model_player.py", "--cards", "1 2 3 4; 3 3 8 8; 2 3 5 12")
    assert (done.returncode, done.stderr) == (0, "") and "1. Tortoise: 30 points" in done.stdout


@pytest.mark.parametrize("commit", COMMITS[2:])
@pytest.mark.parametrize("version", ["v1", "v2"])
def test_the_released_entries_serve_a_table(commit, version, server):
    entry = runpy.run_path(str(RELEASED / commit / f"play_24_points_game_{version}.py"))
    server.script("qwen2.5-math", perfect)

    async def story():
        async with served(play=entry["play"], **{"base_url": server.url} if version == "v2" else {}) as table:
            ann, bo = await table.start("Ann", "Bo")
            ann.type(RIGHT)
            await bo.shows(points={"Ann": 10, "Bo": 0})

    asyncio.run(story())


@pytest.mark.parametrize(
    ("options", "hands"),
    [
        ({"seed": 7}, "8 10 13 3; 11 8 2 2; 7 10 7 5; 9 8 3 6; 12 13 4 5"),
        ({"seed": 7, "level": "hard"}, "3 9 8 2; 4 4 8 7; 10 4 10 11; 11 5 6 5; 13 9 3 3"),
        (
            {"seed": 7, "level": "solvable", "size": 5, "target": 36},
            "12 13 9 1 10; 7 1 10 10 2; 8 9 5 4 6; 7 9 6 6 13; 11 5 9 10 7",
        ),
        ({"seed": None, "daily": date(2026, 12, 25)}, "3 3 3 8; 2 2 10 13; 5 9 12 12; 3 3 7 9; 5 6 7 13"),
    ],
)
def test_the_hands_of_a_seed_and_of_a_day(options, hands):
    assert "; ".join(play(*["deal"] * 4, **options).deals) == hands


def test_the_actions_take_the_arguments_that_they_took(server):
    console, hand = scripted_console("1*2*3*4"), Hand(cards=(1, 2, 3, 4))
    config = load_models(ModelOptions(base_url=server.url)).deal.config
    server.script("qwen2.5", "Answer: (1+3)*(2+4)")

    async def run_each():
        assert await GetHumanReply().run(console=console, hand=hand) == "1*2*3*4"
        assert (await GiveHint().run(console=console, hand=hand, given=1)).count == 2
        answer = await MachineGiveExpression().run(console=console, hand=hand, refusal="")
        assert (await v1.CheckExpression().run(answer=answer, hand=hand)).correct
        assert (await v1.DealCards().run(dealer=Dealer(Variant(), 1, [hand.cards]))).cards == hand.cards
        answer = await DirectExpression(config=config, budget=1, console=console).run(console, hand)
        check = v2.CheckExpression(config=config, stand_in=config, trust_model=True, console=console)
        assert answer.author == "model" and (await check.run(answer, hand)).correct

    asyncio.run(run_each())
