"""However a game ends, what its ranking shows is saved, and it ends at once."""

import asyncio
import io
import queue
import random
import threading
from collections import Counter
from contextlib import suppress

import pytest
from games import ScriptedClock, until
from metagpt.actions import Action
from open_table import Table
from served import RIGHT, WRONG, at_a_table

from all_actions import ExitGame
from game_judger_v1 import CheckExpression, DealCards
from game_player import GamePlayer
from points24.progress.recorder import Recorder
from points24.progress.store import Store
from points24.rules.hints import Hint
from points24.rules.judge import Answer, judge
from points24.rules.options import Options
from points24.rules.play.game import Game
from points24.rules.play.payloads import Ending, Notice, Summary
from points24.rules.play.seats import Seat
from points24.rules.score import Result
from points24.terminal import keyboard


def saved_points():
    return dict(Store().select("SELECT player, sum(points) FROM hands GROUP BY player"))


class ClosedTerminal(io.StringIO):
    def write(self, text):
        raise OSError(5, "Input/output error")


@pytest.mark.parametrize("way", ["End game", "/end", "minutes", "Finish", "/exit", "a signal", "a closed terminal"])
@at_a_table(seconds=90, minutes=1)
async def test_a_hand_that_was_solved_is_saved(table, way):
    host = await table.host()
    ann, bo = await table.start("Ann", "Bo")
    ann.type(RIGHT)
    await host.shows(done=1)
    match way:
        case "End game":
            host.order("end")
        case "/end" | "/exit":
            table.type(way)
        case "minutes":
            await table.clock.advance(60)
        case "Finish":
            ann.type("exit")
            bo.type("exit")
        case "a signal":
            table.serving.cancel()
        case "a closed terminal":
            table.console.file = ClosedTerminal()
            table.serving.cancel()
            await asyncio.gather(table.serving, return_exceptions=True)
            table.serving = asyncio.Future()
    if way != "a closed terminal":
        await bo.shows(phase="end", points={"Ann": 12, "Bo": 0})
    assert saved_points() == {"Ann": 12}


@at_a_table()
async def test_the_end_during_a_result_deals_nothing(table):
    (ann,) = await table.start("Ann")
    ann.type(RIGHT)
    await ann.has_hand(1, on=False)
    table.type("/end")
    await ann.shows(phase="end", points={"Ann": 10})
    await table.end_the_break()
    assert "Hand 2" not in table.log


@at_a_table(cards="1 2 3 4")
async def test_the_end_during_a_slow_deal_calls_it_off(table, server):
    hung_up = threading.Event()
    server.script("qwen2.5", lambda handler: handler.rfile.read(1) or hung_up.set())
    (ann,) = await table.start("Ann")
    ann.type("deal")
    await ann.has_hand(1, on=False)
    ann.next()
    await until(lambda: server.requests)()
    table.type("/end")
    await ann.shows(phase="end")
    await until(hung_up.is_set)()
    assert "Hand 2" not in table.log


def test_an_answer_that_came_before_the_end_is_judged_and_nothing_is_dealt():
    table = Table("Ann", "Bo", save=True)

    def answer_and_end():
        table.team.env.get_role("Ann").move(RIGHT, table.peter.game.hand)
        table.team.env.get_role("Gauss").tell(ExitGame, "exit")

    table.play(answer_and_end)
    assert table.log.actions == ["HumanGiveExpression", "ExitGame", "EndHand"]
    assert saved_points() == {"Ann": 10, "Bo": 0}


def test_peter_deals_nothing_before_he_has_read_an_ending_that_came_while_he_judged():
    table = Table("Ann", "Bo")

    class EndingMeanwhile(CheckExpression):
        async def run(self, answer, hand):
            table.team.env.get_role("Gauss").tell(ExitGame, "exit")
            return await super().run(answer, hand)

    table.peter.set_actions([DealCards, EndingMeanwhile])
    assert table.play(("Ann", RIGHT)).log.actions == ["HumanGiveExpression", "ExitGame", "EndHand"]


@pytest.mark.parametrize("head_start", range(12))
def test_a_line_typed_for_one_hand_never_wins_the_next(head_start):
    table = Table("Ann", "Bo")

    def type_after(ticks):
        if ticks:
            asyncio.get_running_loop().call_soon(type_after, ticks - 1)
        elif table.peter.game.hand.number == 1:
            table.desks["Bo"].lines.put_nowait(RIGHT)

    table.play(lambda: [table.desks["Ann"].lines.put_nowait(RIGHT), type_after(head_start)])
    assert table.log.contents("EndHand") == ["hand 1 solved, won by Ann"]


def test_nor_does_a_reply_that_outlives_its_hand():
    class Stubborn(Action):
        async def run(self, hand, refusal=""):
            with suppress(asyncio.CancelledError):  # as `wait_for` can, before Python 3.12
                await asyncio.Future()
            return RIGHT if hand.number == 1 else "deal"

    table = Table("Ann", others=[GamePlayer(name="Euler", reply=Stubborn())]).play(("Ann", RIGHT))
    assert table.points == {"Ann": 10, "Euler": 0}
    assert "Euler HumanGiveExpression" in " ".join(table.log.trace)


def test_a_line_that_was_entered_as_its_prompt_ended_is_forgotten(monkeypatch):
    lines = queue.Queue()
    monkeypatch.setattr(keyboard, "_read_input", lines.get)

    async def story():
        keys = keyboard.PlainKeyboard()
        prompt = asyncio.ensure_future(keys.read(""))
        await asyncio.sleep(0)
        lines.put(b"late\n")
        lines.put(b"next\n")
        keys._reading.result(30)
        prompt.cancel()
        await asyncio.wait([prompt])
        return await keys.read("")

    assert asyncio.run(story()) == "next"


def test_a_hint_is_paid_for_once_when_a_friend_joins():
    table = Table("Ann", cards="3 3 8 8")
    bo = table.person("Bo")
    table.play(("Ann", "hint"), lambda: table.team.hire([bo]), ("Ann", "hint"), ("Ann", "8/(3-8/3)"))
    assert table["Ann"].count("need a fraction") == table["Ann"].count("Start with") == 1


def test_a_shared_keyboard_shares_its_hints_at_an_open_table():
    table = Table("Ann", "Cy")
    table.team.hire([table.person("Bo", beside="Ann")])
    table.play(("Ann", "hint"), ("Ann", WRONG), ("Ann", "hint"), ("Cy", "hint"))
    assert [table[name].count("Try to make") for name in ("Ann", "Cy")] == [1, 1]
    assert "Start with" in table["Ann"]


NAMES = ["Ann", "Bo", "Cy", "Di"]
GAMES = [{}, {"web": True}, {"web": True, "seconds": 30}, {"web": True, "seconds": 30, "race": 1, "minutes": 2}]
NOTICES = {"offline": 4, "back": 4, "active": 2, "leave": 2, "remove": 1, "go_on": 3, "read": 2, "replace": 1}
NOTICES |= {"skip": 2, "time": 2, "next": 8, "pause": 1, "resume": 4, "end": 0.3, "sprint": 0.3}


def random_move(game, chance, removed):
    name = chance.choice([name for name in NAMES if name not in removed] or ["Eve"])
    number = game.hand.number - (chance.random() < 0.1)
    if name not in game.seats.all or chance.random() < 0.08:
        return game.join(Seat(name, keyboard=chance.choice([name, "shared"])))
    kind = chance.choices(["answer", "Gauss", "give up", "pass", "help", "hint", "notice"], [8, 1, 2, 2, 1, 2, 8])[0]
    if kind in ("answer", "Gauss"):
        answer = Answer(expression=chance.choice([RIGHT, RIGHT, WRONG, None]), number=number)
        if kind == "Gauss":
            name, answer = kind, Answer(expression=RIGHT, author="solver", number=number, raced=chance.random() < 0.5)
        return game.answer(answer, judge(answer, game.hand) if game.hand.cards else None, name)
    if kind == "notice":
        notice = Notice(kind=chance.choices(list(NOTICES), list(NOTICES.values()))[0], name=name, number=number)
        if notice.kind == "offline" and game.seats.all[name].keyboard == "shared":  # only a browser can be
            return []
        if notice.kind == "remove":
            removed.add(name)
        return game.take_notice(notice)
    return {
        "give up": lambda: game.give_up(name),
        "pass": lambda: game.pass_on(name),
        "help": lambda: game.ask_for_help(name, "Gauss"),
        "hint": lambda: game.charge_for_hint(Hint(text="", count=1, cost=3), name),
    }[kind]()


def can_go_on(game):
    """By a deal, a deadline, or somebody who is there to move; or it waits for somebody to come back."""
    waits = game.presence.nobody_is_connected
    if game.pacing.paused:
        return True
    if game.phase == "playing":
        return waits or game.deadline or any(map(game.presence.is_connected, game.seats.movers))
    return {"dealing": game.wants_a_deal or waits, "showing": game.deadline}.get(game.phase, True)


@pytest.mark.parametrize("settings", GAMES)
def test_random_games_never_stick_and_save_their_standings(settings, monkeypatch):
    saved = []
    monkeypatch.setattr(Store, "save", lambda store, rows: saved.extend(rows) or [0] * len(rows))
    for seed in range(150):
        chance, clock, removed, updates = random.Random(seed), ScriptedClock(), set(), []
        options = Options(cards="1 2 3 4;" * 60, hands=chance.randint(2, 9), save=True, **settings)
        game = Game(options, [Seat("Ann", keyboard="shared")], clock)
        updates += game.start()
        for _ in range(60):
            clock.time += chance.choice([1, 1, 20])
            updates += game.begin(game.dealer.deal()) if game.wants_a_deal else random_move(game, chance, removed)
            assert can_go_on(game), seed
        updates += game.sum_up() + game.sum_up()

        saved.clear()
        recorder, kinds = Recorder(options, clock.today, False), Counter(map(type, updates))
        for result in [item for item in updates if isinstance(item, Result)]:
            recorder.on_update(result, game.seats.all)
        assert kinds[Summary] == 1, seed
        assert kinds[Ending] <= 1, seed
        for name, score in game.standings.scores.items():
            rows = [row for player, row in saved if player == name]
            assert sum(row.points for row in rows) == score.points, seed
            assert Counter(row.outcome for row in rows) == score.outcomes, seed
