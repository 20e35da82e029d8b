"""An option that is given to Peter is heeded, or refused: on a plain Team, and in a GameEnvironment."""

import asyncio
import re
from dataclasses import fields
from datetime import date

import pytest
from games import Transcript, play, scripted_console
from metagpt.team import Team
from scripted_models import perfect

import game_judger_v1 as v1
import game_judger_v2 as v2
import play_24_points_game_v1
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.llm.settings import load_models
from points24.progress.store import Store
from points24.rules.options import MODEL_OPTIONS, ModelOptions, Options
from points24.rules.phrase import Problem
from points24.runtime.environment import GameEnvironment

REFUSED = object()
# For each option: a value, the other options that it needs, and what the game then shows.
CASES = {
    "idea": ("another", {}, REFUSED),
    "investment": (1.5, {}, REFUSED),
    "n_round": (2, {}, "that --n_round allows"),
    "seed": (7, {}, "from: 8 10 13 3"),
    "cards": ("3 3 8 8", {}, "from: 3 3 8 8"),
    "trace": (True, {}, r"\[trace\] Human UserRequirement -> Peter(?s:.*)\[trace\] David HumanGiveExpression -> Peter"),
    "lang": ("zh", {}, "第 1 局"),
    "level": ("hard", {"seed": 7}, "from: 3 9 8 2"),
    "target": (10, {}, "Make 10"),
    "size": (3, {}, r"from: \d+ \d+ \d+\n"),
    "max_card": (1, {"target": 4}, "from: 1 1 1 1"),
    "hands": (1, {}, "Hand 1 of 1"),
    "daily": (date(2026, 12, 25), {}, "from: 3 3 3 8"),
    "race": (4, {}, "Gauss got there first"),
    "players": ("Ann,Bo", {}, REFUSED),
    "minutes": (1, {}, "Time is up"),
    "name": ("Ann", {}, REFUSED),
    "save": (True, {}, "progress.sqlite3"),
    "review": (True, {}, "No hand is due"),
    "ladder": (True, {}, "Rung 10"),
    "group": ("3B", {}, "group-3B.sqlite3"),
    "stats": (True, {}, REFUSED),
    "json": (True, {"stats": True}, REFUSED),
    "csv": (True, {"stats": True}, REFUSED),
    "out": ("a.csv", {"stats": True, "csv": True}, REFUSED),
    "rename": ("Bo", {"name": "David"}, REFUSED),
    "forget": (True, {"name": "David"}, REFUSED),
    "web": (True, {}, REFUSED),
    "lan": (True, {}, REFUSED),
    "port": (0, {"web": True}, REFUSED),
    "address": ("box.invalid", {"web": True}, REFUSED),
    "seconds": (30, {"web": True}, REFUSED),
    "everyone": (True, {"web": True}, REFUSED),
    "model": ("other", {}, "'model': 'other'"),
    "judge_model": ("other", {"cards": "1 2 3 4"}, "'model': 'other'"),
    "base_url": ("{url}/under/api", {}, "/under/api/chat"),
    "timeout": (1e-6, {}, "did not answer within 1e-06 s"),
    "trust_model": (True, {"cards": "1 2 3 4"}, "--trust_model lets it stand"),
    "api_type": ("openai", {"base_url": "{url}"}, "/chat/completions"),
    "think": (True, {}, "'think': True"),
    "prodigy": ("direct", {}, REFUSED),
    "prodigy_model": ("other", {}, REFUSED),
    "prodigy_calls": (5, {}, REFUSED),
}
NEED_OUR_ENVIRONMENT = ("n_round", "race", "minutes")


@pytest.fixture
def outcome(server, monkeypatch, capsys):
    """Play a learner's own team of our three roles. Give all that it shows, sends to the models, and raises."""
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    server.script("qwen2.5", perfect)
    server.script("qwen2.5-math", "\\boxed{24}")

    def run(judger, options, plain=False):
        console = scripted_console("1+2+3+4", 600, "deal", "deal")
        peter = judger(console=console, options=options)
        team = Team() if plain else Team(env=GameEnvironment(console=console))
        team.hire([peter, GamePlayer(console=console), MathProdigy(console=console)])
        team.invest(3.0)

        async def main():
            if plain:
                return await team.run(n_round=500, idea=Options.idea)
            with team.env.game(peter.sum_up):
                await team.run(n_round=500, idea=Options.idea)

        try:
            asyncio.run(main())
        except Problem as problem:
            return str(problem)
        return f"{console.file.getvalue()} {server.requests} {capsys.readouterr().err}"

    return run


def options_for(name, server, with_it=True):
    value, others, _ = CASES[name]
    given = others | {name: value} if with_it else others
    return ModelOptions(**{name: v.format(url=server.url) if isinstance(v, str) else v for name, v in given.items()})


@pytest.mark.parametrize("plain", [False, True], ids=["our Environment", "a plain Team"])
@pytest.mark.parametrize("name", [field.name for field in fields(ModelOptions)])
def test_every_option_is_heeded_or_refused(outcome, server, name, plain):
    judger, shown = v2.GameJudger if name in MODEL_OPTIONS else v1.GameJudger, CASES[name][2]
    if shown is REFUSED or (plain and name in NEED_OUR_ENVIRONMENT):
        assert "would do nothing here" in outcome(judger, options_for(name, server), plain)
    else:
        assert not re.search(shown, outcome(judger, options_for(name, server, with_it=False), plain))
        assert re.search(shown, outcome(judger, options_for(name, server), plain))


@pytest.mark.parametrize("name", MODEL_OPTIONS)
def test_version_1s_peter_refuses_a_models_option(outcome, server, name):
    assert re.match(rf".*--{name} .*would do nothing here", outcome(v1.GameJudger, options_for(name, server)))


def test_a_config_does_not_overrule_an_option():
    config = load_models(ModelOptions(model="one")).deal.config
    with pytest.raises(Problem, match="--model would do nothing here"):
        v2.GameJudger(dealing=config, options=ModelOptions(model="another"))


def test_options_of_another_role_are_refused():
    rival = MathProdigy(name="Euler", options=Options(race=2))
    with pytest.raises(Problem, match="Euler has options that Peter does not have"):
        asyncio.run(play_24_points_game_v1.play(Options(), scripted_console(), hire=[rival]))


def test_people_take_the_place_of_those_that_the_options_name():
    console = scripted_console("deal")
    asyncio.run(play_24_points_game_v1.play(Options(name="Ann"), console, people=["Bo"]))
    assert Store().players() == ["Bo"]


def test_a_plain_team_is_traced_as_ours_is(outcome):
    script = "1+2+3+4", "deal", "deal"
    traced = Transcript(outcome(v1.GameJudger, Options(seed=1, trace=True), plain=True))
    assert traced.trace == play(*script).trace
