"""Races, several players and sprints, on a scripted clock."""

import asyncio
import re
import threading
from concurrent.futures import Future

import pytest
from games import ScriptedClock, play, play_v2, settle, until, until_the_hand_ends
from scripted_models import always_wrong, needs_feedback, perfect
from scripted_server import sends

from calc_24_points import solve
from game_judger_v1 import CheckExpression
from points24 import difficulty

RIGHT, WRONG, HANDS = "1*2*3*4", "1+2+3+4", "1 2 3 4;" * 8
GAUSS_NEEDS = 4 * difficulty([1, 2, 3, 4])


def prompts(game):
    return re.findall(r"(?m)^(\w+)> ", game)


def test_the_first_right_answer_takes_the_hand():
    game = play(GAUSS_NEEDS - 0.1, RIGHT, GAUSS_NEEDS + 0.1, WRONG, 1, RIGHT, race=4, cards=HANDS)
    assert game.trace[1] == "Peter DealCards -> David, Gauss: 1 2 3 4"
    assert game.contents("EndHand") == [
        "hand 1 solved, won by David",
        "hand 2 lost, won by Gauss",
        "hand 3 solved, won by David",
    ]
    assert game.count("Gauss got there first: 1 * 2 * 3 * 4 = 24") == 1
    assert game.points == [10, 9]
    assert game.endswith("Match score: David 2, Gauss 1.\n       Thanks for playing!\n")


@pytest.mark.parametrize(
    ("cards", "pace", "seconds"), [("3 3 8 8", 0.5, difficulty([3, 3, 8, 8]) / 2), ("1 1 1 1", 2, 60)]
)
def test_gauss_takes_the_pace_times_the_difficulty(cards, pace, seconds):
    game = play(1000, race=pace, cards=cards, hands=1, clock=(clock := ScriptedClock()))
    assert clock.now() == pytest.approx(seconds)
    assert "got there first" in game


def test_nobody_waits_for_gauss():
    game = play(RIGHT, "deal", "help", "exit", race=4, cards=HANDS, clock=(clock := ScriptedClock()))
    assert clock.now() == 0
    assert "Match score: David 1, Gauss 0" in game
    assert "Solved 1, helped 1, skipped 1" in game


def test_a_hint_does_not_stop_his_clock():
    game = play(GAUSS_NEEDS - 1, "hint", 2, race=4, cards=HANDS)
    assert game.actions[:4] == ["AskForHint", "GiveHint", "MachineGiveExpression", "EndHand"]


def test_a_line_for_the_hand_that_gauss_took_is_not_judged_against_the_next():
    game = play("1+2=3", 100, "(3+3)*4", "8/(3-8/3)", race=4, cards="1 2 3 4; 3 3 8 8")
    assert "WrongExpression" not in game.actions
    assert "for the last hand" in game
    assert game.points == [10]


def test_the_hands_of_a_race_are_solvable():
    assert all(solve(map(int, deal.split())) for deal in play(*["deal"] * 40, race=4).deals)


def race_model(server, way, *lines, **options):
    return play_v2(server, *lines, race=4, prodigy=way, prodigy_model="gauss", cards="3 3 8 8;" * 4, **options)


@pytest.mark.parametrize(
    ("way", "model", "working"), [("direct", needs_feedback, "No, Gauss"), ("tree", perfect, "leaving")]
)
def test_a_model_races_and_its_working_stays_hidden_until_the_hand_ends(server, way, model, working):
    last_call = threading.Event()
    server.script("gauss", model, lambda handler: last_call.wait(60) and model(handler))
    asked_again = until(lambda: len(server.requests) == 2)
    game = race_model(
        server, way, 10_000, asked_again, "cards", last_call.set, until_the_hand_ends, hands=1, trace=False
    )
    assert game.index("David> cards") < game.index(working) < game.index("got there first: 8 / (3 - ")


def test_the_request_of_a_model_that_loses_is_cancelled(server):
    hung_up = threading.Event()
    server.script("gauss", lambda handler: handler.rfile.read(1) or hung_up.set())
    game = race_model(server, "direct", until(lambda: server.requests), "8/(3-8/3)", until(hung_up.is_set))
    assert "Match score: David 1, Gauss 0" in game


@pytest.mark.parametrize("model", [always_wrong, sends(500, {"error": "boom"})])
def test_the_solver_does_not_win_for_him(server, model, monkeypatch):
    from math_prodigy_v2 import ModelGiveExpression

    said, say = [], ModelGiveExpression.say
    monkeypatch.setattr(
        ModelGiveExpression, "say", lambda self, key, **facts: said.append(key) or say(self, key, **facts)
    )
    server.script("gauss", model)
    gave_up = until(lambda: {"calls_spent", "model_failed"} & set(said))
    game = race_model(server, "direct", gave_up, 10_000, "8/(3-8/3)", prodigy_calls=2, hands=1)
    assert "so I sit this hand out" in game
    assert "Match score: David 1, Gauss 0" in game


def test_players_open_hands_in_turn_and_a_wrong_answer_passes_the_hand():
    lines = [RIGHT, WRONG, "$", "hint", WRONG, RIGHT, "deal", RIGHT]
    game = play(*lines, players="Ann,Bob,小明", cards=HANDS)
    assert prompts(game) == ["Ann", "Bob", "小明", "小明", "小明", "Ann", "小明", "Ann", "Bob"]
    assert game.points == [10, 10, 10]
    assert "Over to 小明" in game
    assert re.findall(r"\d\. \w+: \d+ points", game) == ["1. Ann: 30 points", "2. Bob: 0 points", "2. 小明: 0 points"]


def test_each_player_has_steps_and_penalties_of_their_own():
    game = play("1+2=3", "3+3=7", "(3+3)*4", "(3+3)*4", players="Ann,Bob", cards=HANDS)
    assert "only one 3" in game
    assert "+9 points for Ann" in game


@pytest.mark.parametrize(("lang", "score"), [("en", "Ann 1, Bob 1, Gauss 1"), ("zh", "Ann 1、Bob 1、Gauss 1")])
def test_players_race_together_in_version_2(server, lang, score):
    server.script("qwen2.5-math", "\\boxed{24}")
    game = play_v2(server, RIGHT, 100, WRONG, RIGHT, players="Ann,Bob", race=4, cards=HANDS, lang=lang)
    assert score in game
    assert prompts(game) == ["Ann", "Bob", "Ann", "Bob", "Bob"]


def test_a_sprint_ends_at_a_waiting_prompt():
    game = play(20, RIGHT, 100, RIGHT, minutes=0.5, cards=HANDS, clock=(clock := ScriptedClock()))
    assert clock.now() == 30
    assert game.trace[-1] == "Peter ExitGame -> nobody: time is up"
    assert "Time is up!" in game
    assert "Solved 1" in game
    assert "ends here" not in game


def slow_judge(server, clock, seconds):
    """Its verdict takes this long on the scripted clock, and whoever is due meanwhile wakes."""
    loop = Future()

    def judge(handler):
        asyncio.run_coroutine_threadsafe(clock.advance(seconds), loop.result()).result()
        return perfect(handler)

    server.script("qwen2.5-math", judge)
    return lambda: loop.set_result(asyncio.get_running_loop())


def test_a_slow_judge_uses_up_neither_the_race_nor_the_players_time(server):
    begin = slow_judge(server, clock := ScriptedClock(), 1000)
    game = play_v2(server, begin, 2, WRONG, GAUSS_NEEDS - 3, RIGHT, race=4, cards=HANDS, hands=1, clock=clock)
    assert clock.now() > 2000
    assert f"+9 points in {GAUSS_NEEDS - 1:.1f} s" in game
    assert "David 1, Gauss 0" in game


def test_gauss_still_needs_only_his_own_time_after_a_slow_check(server):
    begin = slow_judge(server, clock := ScriptedClock(), 1000)
    game = play_v2(server, begin, WRONG, 5000, race=4, cards=HANDS, hands=1, clock=clock)
    assert clock.now() == pytest.approx(1000 + GAUSS_NEEDS)
    assert "got there first" in game


def test_an_answer_given_in_time_counts_though_the_check_outlasts_the_sprint(server):
    begin = slow_judge(server, clock := ScriptedClock(), 1000)
    game = play_v2(server, begin, 59, RIGHT, 5000, minutes=1, cards=HANDS, clock=clock)
    assert game.points == [10]
    assert "Time is up!" in game
    assert clock.now() == 1060


def test_a_race_does_not_wait_for_the_judges_model(server):
    server.script("qwen2.5-math", perfect)
    game = play_v2(server, 1000, race=4, cards=HANDS, hands=1)
    assert "got there first" in game
    assert server.prompts("qwen2.5-math") == []


def test_help_concedes_the_race(server):
    begin = slow_judge(server, clock := ScriptedClock(), 0)
    game = play_v2(server, begin, GAUSS_NEEDS - 1, "help", 2, RIGHT, race=4, cards=HANDS, clock=clock)
    assert game.contents("EndHand") == ["hand 1 helped", "hand 2 solved, won by David"]


def test_help_calls_off_a_racing_model(server):
    hung_up = threading.Event()

    def second_thoughts(handler):
        return perfect(handler) if hung_up.wait(5) else "Answer: 3+3+8+8"

    server.script("gauss", lambda handler: handler.rfile.read(1) or hung_up.set(), second_thoughts)
    game = race_model(server, "direct", until(lambda: server.requests), "help", hands=1, prodigy_calls=1)
    assert "Gauss's model found it" in game
    assert game.contents("EndHand") == ["hand 1 helped"]


def test_only_the_first_line_after_gauss_wins_is_forgiven():
    game = play(100, "1+2", "3+3", race=4, cards="1 2 3 4; 3 3 8 8")
    assert game.count("for the last hand") == 1
    assert game.contents("HumanGiveExpression") == ["3+3"]


def test_leaving_a_sprint_does_not_wait_for_its_end():
    assert "Time is up" not in play("exit", minutes=60)


@pytest.mark.parametrize("command", ["help", "deal", "hint", "none"])
def test_a_command_just_after_gauss_wins_was_for_the_old_hand(command):
    game = play(100, 1, command, RIGHT, race=4, cards=HANDS)
    assert "for the last hand" in game
    assert game.points == [10]
    assert "for the last hand" not in play(100, 5, command, race=4, cards=HANDS)


@pytest.mark.parametrize("head_start", range(8))
def test_gauss_never_gets_there_first_after_his_help_is_shown(head_start, monkeypatch):
    clock, check = ScriptedClock(), CheckExpression.run

    async def slow_check(*arguments):
        await settle()
        return await check(*arguments)

    monkeypatch.setattr(CheckExpression, "run", slow_check)

    async def as_his_time_runs_out():
        await settle()
        clock.time, alarm = clock.sleepers.pop()
        alarm.set()
        for _ in range(head_start):
            await asyncio.sleep(0)

    game = play(as_his_time_runs_out, "help", race=4, cards=HANDS, hands=1, clock=clock)
    assert ("easiest of" in game) != ("got there first" in game)
