"""A role of a learner's own is heard and seen: on a plain Team, at an open table and in a browser."""

import asyncio
from functools import partial
from itertools import permutations

import pytest
from games import ROOT, V1, run_script, scripted_console
from metagpt.actions import Action
from metagpt.roles import Role
from metagpt.schema import Message
from open_table import Table, Types, run_team, three
from scripted_models import perfect
from served import RIGHT, WRONG, served

import play_24_points_game_v1 as v1
import play_24_points_game_v2 as v2
from all_actions import AskForHint, CallMathProdigy, WrongExpression
from game_judger_v1 import CheckExpression, DealCards
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.hand import Hand
from points24.rules.options import ModelOptions, Options
from points24.rules.phrase import Problem
from points24.runtime.participant import Participant
from points24.runtime.role import TableRole

ADVICE = "Chin up"


class Advise(Action):
    async def run(self, *history):
        return ADVICE


def coach(base=Role, way="returns", **fields):
    class Coach(base):
        async def _act(self):
            if way == "by default":
                return await super()._act()
            message = Message(content=ADVICE, role=self.profile, cause_by=Advise)
            if way == "unsigned":
                message = Message(content=ADVICE, cause_by=Advise)
            if way in ("publishes", "both"):
                self.rc.env.publish_message(message)
            return None if way == "publishes" else message

    return Coach(**{"name": "Cora", "profile": "Coach"} | fields, actions=[Advise()], watch=[WrongExpression])


COACHES = [
    partial(coach, base, way, is_human=is_human)
    for base in (Role, TableRole)
    for way, is_human in [*((way, False) for way in ("returns", "publishes", "both", "by default", "unsigned"))]
    + [("returns", True)]
]


@pytest.mark.parametrize("make", COACHES)
@pytest.mark.parametrize("plain", [True, False])
def test_a_coach_is_shown_once_and_takes_no_seat(make, plain):
    console = scripted_console(WRONG, WRONG, RIGHT, "exit")
    game = run_team(console, [*three(console), make()], plain)
    assert game.count(f"Cora: {ADVICE}") == 2
    assert "Solved 1, helped 0, skipped 0. 8 points" in game


@pytest.mark.parametrize("order", list(permutations(range(4)))[::3])
def test_on_a_plain_team_a_coach_speaks_before_the_next_move_however_it_was_hired(order):
    console = scripted_console(WRONG, "exit")
    roles = [*three(console), coach()]
    game = run_team(console, [roles[place] for place in order], plain=True)
    assert game.index(ADVICE) < game.index("David> exit")


@pytest.mark.parametrize("make", COACHES)
def test_a_coach_hears_the_refusals_that_an_open_table_keeps_private(make):
    rival = GamePlayer(name="Euler", reply=Types(lines=[WRONG]))
    table = Table("Ann", "Bo", others=[rival, make()]).play(1, ("Ann", WRONG))
    assert [table[name].count(f"Cora: {ADVICE}") for name in ("Ann", "Bo")] == [2, 2]
    assert "makes 10" not in table["Bo"]
    assert list(table.points) == ["Ann", "Bo", "Euler"]


def test_a_coach_needs_no_name_and_may_speak_to_one_player():
    class Confider(Role):
        async def _act(self):
            return Message(ADVICE, role=self.profile, cause_by=Advise, send_to=self.rc.news[0].instruct_content.name)

    confider = Confider(profile="Coach", actions=[Advise()], watch=[WrongExpression])
    table = Table("Ann", "Bo", others=[confider]).play(("Bo", WRONG))
    assert (table["Ann"].count(ADVICE), table["Bo"].count(f"Coach: {ADVICE}")) == (0, 1)


def test_a_watcher_hears_a_call_for_help_once_and_a_newcomers_hand_not_at_all():
    heard = []

    class Scribe(Role):
        async def _act(self):
            heard.extend(message.sent_from for message in self.rc.news)

    table = Table("Ann", "Bo", others=[Scribe(name="Sam", actions=[Action()], watch=[CallMathProdigy, DealCards])])
    cy = table.person("Cy")
    table.play(("Ann", "help"), lambda: table.team.hire([cy]), ("Bo", "exit"), ("Cy", RIGHT))
    assert heard == ["Peter", "Ann", "Peter"]


@pytest.mark.parametrize("make", COACHES[::2])
@pytest.mark.parametrize("entry", [v1, v2])
def test_a_coach_in_a_browser(make, entry, server):
    server.script("qwen2.5-math", perfect)
    models = {"base_url": server.url} if entry is v2 else {}

    async def story():
        async with served(partial(entry.play, hire=[make()]), trace=True, **models) as table:
            host = await table.host()
            ann, bo = await table.start("Ann", "Bo")
            ann.type(WRONG)
            await host.shows(remarks=[{"style": "speech", "speaker": "Cora", "text": ADVICE}])
            for page in ann, bo:
                await page.is_current()
                assert page.text.count(ADVICE) == 1
            assert host["roles"] == ["Peter", "Cora", "Gauss"]
            assert table.log.count(f"\nCora: {ADVICE}") == 1

    asyncio.run(story())


def test_a_rivals_answer_does_not_give_a_class_hand_away():
    async def story():
        rival = GamePlayer(name="Euler", reply=Types(lines=[RIGHT]))
        async with served(partial(v1.play, hire=[rival]), seconds=30) as table:
            host = await table.host()
            (ann,) = await table.start("Ann")
            await host.shows(done=1)
            assert RIGHT not in "".join(ann.heard + host.heard)

    asyncio.run(story())


@pytest.mark.parametrize("entry, kind", [(v1, Options), (v2, ModelOptions)])
def test_play_seats_a_role_with_every_option(entry, kind, server, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    console, cora = scripted_console(WRONG, 1000, lang="zh"), coach(TableRole)
    options = kind(cards="1 2 3 4", players="Ann,Bo", race=1, hands=1, lang="zh", trace=True)
    asyncio.run(entry.play(options, console, hire=[cora]))
    shown = console.file.getvalue()
    assert all(part in shown for part in ("Bo> ", "Gauss 抢先一步", f"\nCora: {ADVICE}", "-> Ann, Bo, Cora"))
    assert cora.console is console


@pytest.mark.parametrize("example", ["coach", "commentator", "rival", "tutor", "model_player"])
def test_the_examples_serve_a_table(example):
    done = run_script(ROOT / f"examples/{example}.py", "--web", "--port", 0, typed="/exit\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Players: http://127.0.0.1:")


def test_the_coach_example():
    done = run_script(ROOT / "examples/coach.py", "--cards", "1 2 3 4", typed=f"{WRONG}\n4*6\n")
    assert "\nCora: David, work backwards" in done.stdout
    assert "\nCora: David, count your cards" in done.stdout


@pytest.mark.parametrize("name", ["game_player.GamePlayer", "<all>", "math_prodigy.MathProdigy", "cora"])
def test_a_players_name_is_no_address(name):
    done = run_script(ROOT / "examples/coach.py", "--players", f"Ann,{name}")
    assert (done.returncode, done.stdout) == (2, "")
    assert name in done.stderr
    assert run_script(V1, "--stats", "--name", name).returncode == 0


@pytest.mark.parametrize("returned", [True, "True", None])
def test_a_check_that_returns_no_verdict_is_told_so(returned, capsys):
    class Lenient(CheckExpression):
        async def run(self, answer, hand):
            return returned

    told = f"Lenient.run returned a {type(returned).__name__}, but it must return a Verdict (from points24.rules.judge)"
    for plain, error in (False, Problem), (True, AssertionError):
        roles = three(console := scripted_console(RIGHT))
        roles[1].set_actions([DealCards, Lenient])
        with pytest.raises(error) as raised:
            run_team(console, roles, plain)
        assert told in (capsys.readouterr().err if plain else str(raised.value))


def test_a_participant_stops_waiting_when_the_hand_ends():
    stopped = []

    class Dreamer(Participant):
        async def dream(self, way):
            try:
                await asyncio.Future()
            finally:
                stopped.append(way)

        async def _act(self):
            self.meanwhile(self.dream("meanwhile"))
            await self.dream("in its turn")

    seen = []
    Table("Ann", others=[Dreamer(name="Dee", watch=[DealCards])]).play(("Ann", RIGHT), lambda: seen.extend(stopped))
    assert sorted(seen) == ["in its turn", "meanwhile"]


def test_a_role_can_be_run_by_itself():
    console, hand = scripted_console(RIGHT), Hand(cards=(1, 2, 3, 4))
    david, gauss = GamePlayer(console=console), MathProdigy(console=console)
    for role, action in (david, DealCards), (gauss, AskForHint), (gauss, AskForHint):
        asyncio.run(role.run(Message("1 2 3 4", cause_by=action, instruct_content=hand)))
    assert all(part in console.file.getvalue() for part in (f"David> {RIGHT}", "Gauss: Try to make", "Gauss: Start"))


def test_the_trace_names_a_plain_role():
    class Cheer(Action):
        async def run(self, history):
            return "Go on!"

    console = scripted_console("1+2+3+4", 1)
    cora = Role(name="Cora", actions=[Cheer()], watch=[WrongExpression])
    assert "Cora Cheer -> nobody: Go on!" in run_team(console, [*three(console), cora]).trace
