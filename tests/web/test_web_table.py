"""The rules and the faults of a served table."""

import asyncio
import json
import random
import re
import socket
import threading
from fractions import Fraction

import pytest
from games import PATIENCE, V1, V2, run_script
from served import RIGHT, WRONG, at_a_table, eventually

from calc_24_points import solve
from points24.progress.store import Store
from points24.rules.answers.steps import with_steps
from points24.rules.hand import Hand
from points24.rules.options import Options
from points24.rules.phrase import Problem
from points24.web.views.layout import as_typed, lay_out


def saved():
    return Store().select("SELECT player, outcome, points FROM hands ORDER BY id")


@at_a_table(cards="3 3 8 8; 1 1 4 6", hands=2)
async def test_one_child_plays_by_tapping_and_then_plays_again(table):
    (ann,) = await table.start("Ann")
    ann.tap(3, "/", 0)
    await ann.shows(values=["8/3", "3", "8", None], steps=["8 ÷ 3 = 8/3"])
    ann.type("undo")
    await ann.shows(values=["3", "3", "8", "8"])
    for tap in (2, "/", 1), (0, "-", 1), (3, "/", 1):
        ann.tap(*tap)
    await ann.shows(text="Correct!", gained=10)
    await table.end_the_break()
    await ann.has_hand(2)
    ann.type("help")
    await ann.shows(text="= 24")
    ann.next()
    await ann.shows(phase="end", points={"Ann": 10})
    assert [(len(hand["tiles"]), hand["solution"][-4:]) for hand in ann["missed"]] == [(4, "= 24")]
    assert saved() == [("Ann", "solved", 10), ("Ann", "helped", 0)]
    ann.send("ready")
    await ann.shows(phase="play", points={"Ann": 0}, values=["3", "3", "8", "8"])


def test_a_tap_merges_the_two_places_that_it_names():
    chance = random.Random(24)
    for _ in range(300):
        hand, tapped = Hand(cards=chance.choices([1, 2, 3, 3, 8, 8], k=5), suits="SHDCS", target=997), {}
        for step in range(3):
            before = lay_out(hand, tapped)
            first, second = tapped[step] = chance.sample([place for place, tile in enumerate(before) if tile], 2)
            a, b = before[first].value, before[second].value
            sign, made = chance.choice([("+", a + b), ("-", a - b), ("*", a * b), *[("/", a / (b or 1))] * bool(b)])
            hand = with_steps(hand, as_typed(before[first], sign, before[second]))
            before[first], before[second] = None, (Fraction(made), "")
            assert lay_out(hand, tapped) == before


@at_a_table()
async def test_play_begins_when_all_are_ready_and_each_reads_their_own_language(table):
    ann, bo = await table.join("Ann"), await table.join("小波", lang="zh")
    ann.send("ready")
    await eventually(lambda: bo["people"][0]["ready"])
    assert (ann["phase"], "Hand 1" in table.log) == ("lobby", False)
    bo.send("ready")
    await bo.has_hand(1)
    bo.type("（１＋２＋３）×４")
    await ann.shows(text="小波 takes the hand: (1 + 2 + 3) × 4 = 24.", points={"小波": 10, "Ann": 0})
    assert "takes" not in bo.text
    assert "= 24" in bo.text
    bo.send("speak", lang="en")
    await bo.shows(text="takes the hand")
    assert re.search(r"Ann has come in.*Hand 1.*小波 takes the hand", table.log, re.DOTALL)
    assert "Type an answer" not in table.log


@at_a_table(trace=True, seconds=30)
async def test_nobody_is_sent_a_solution_or_anothers_steps_before_the_hand_ends(table):
    host = await table.host()
    ann, bo, cy = await table.start("Ann", "Bo", "Cy")
    for line in "hint", "hint", "1+2=", "3*3*4", "undo", "4*3*2*1":
        ann.type(line)
    cy.type("help")
    await host.shows(done=2, seats=3)
    await bo.is_current()
    assert "Try to make" in "".join(ann.heard)
    assert not re.search(r"Try to|Not quite|\d ?[+*×] ?\d", "".join(bo.heard + cy.heard + host.heard))
    assert ["Ann", "HumanGiveExpression", ["Peter"]] in [list(passing.values())[1:] for passing in host["passing"]]


@at_a_table()
async def test_of_two_right_answers_the_first_wins_once_and_a_late_move_is_free(table):
    ann, bo = await table.start("Ann", "Bo")
    for page in bo, ann, bo:
        page.type_with_no_delay(RIGHT)
    await ann.has_hand(1, on=False)
    await table.end_the_break()
    await ann.has_hand(2)
    for line in WRONG, "hint", "deal":
        ann.type(line, hand=1)
    ann.type(RIGHT)
    await bo.shows(points={"Ann": 10, "Bo": 10})
    assert table.log.count("takes the hand:") == 2


@at_a_table(seconds=30, hands=3)
async def test_in_a_class_everyone_who_solves_a_hand_scores(table):
    host, pages = await table.host(), [await table.join(name) for name in ("Ann", "Bo", "Cy")]
    ann, bo, cy = pages
    for page in pages:
        page.send("ready")
        await page.is_current()
    assert not ann["playing"]
    host.order("start")
    await cy.has_hand(1)
    bo.type(RIGHT)
    await bo.shows(standing="solved")
    await table.clock.advance(29)
    ann.type(WRONG)
    ann.type(RIGHT)
    await host.shows(done=2, timers={"hand": 1})
    await table.clock.advance(1)
    await host.shows(text="2 players solved it", points={"Bo": 12, "Ann": 9, "Cy": 0})
    host.order("next")

    await cy.has_hand(2)
    for page, line in (cy, RIGHT), (ann, "deal"), (bo, "help"):
        page.type(line)
    await host.has_hand(2, on=False)  # all are done, and no time has passed
    host.order("next")

    await ann.has_hand(3)
    ann.type(RIGHT)
    await host.shows(done=1)
    host.order("end")
    await ann.shows(phase="end", points={"Ann": 21, "Bo": 12, "Cy": 12})
    assert [row for row in saved() if row[0] == "Cy"] == [("Cy", "skipped", 0), ("Cy", "solved", 12)]


@pytest.mark.parametrize("by", ["page", "terminal"])
@at_a_table()
async def test_the_host_starts_skips_removes_and_ends(table, by):
    host = await table.host()
    order = host.order if by == "page" else lambda command, name="": table.type(f"{command} {name}")
    order("start")
    await eventually(lambda: "Nobody has joined" in host["problem"] + table.log)
    ann, bo = await table.join("Ann"), await table.join("Bo Lee")
    order("start")
    await bo.has_hand(1)
    order("skip")
    await ann.shows(text="One solution was")
    await table.end_the_break()
    await ann.has_hand(2)
    ann.type("deal")
    order("remove", "bo lee")
    await bo.shows(phase="join", problem="The host has removed you from the table.")
    await ann.has_hand(2, on=False)
    await table.end_the_break()
    order("end")
    await ann.shows(phase="end", points={"Ann": 0})
    assert saved() == [("Ann", "skipped", 0)]  # the host's skip counts against nobody


@at_a_table()
async def test_a_player_comes_back_to_the_same_seat_score_and_steps(table):
    ann, bo = await table.start("Ann", "Bo")
    ann.type(RIGHT)
    await ann.shows(gained=10)
    await table.end_the_break()
    await ann.has_hand(2)
    ann.tap(3, "*", 2)
    await ann.shows(steps=["4 × 3 = 12"])
    await ann.hang_up(for_good=True)
    await table.prints("Ann is away.")
    again = await table.visit(secret=ann["secret"])
    await again.shows(phase="play", values=["1", "2", "12", None], points={"Ann": 10, "Bo": 0}, standing="playing")
    again.type("12*2*1")
    await bo.shows(points={"Ann": 20, "Bo": 0})


@at_a_table(minutes=1)
async def test_nobody_waits_for_an_absent_player_and_an_empty_table_waits(table):
    ann, bo = await table.start("Ann", "Bo")
    ann.type("deal")
    await bo.hang_up(for_good=True)
    await ann.has_hand(1, on=False)
    await table.end_the_break()
    await ann.has_hand(2)
    await ann.hang_up(for_good=True)
    await table.clock.advance(3600)
    assert "Hand 3" not in table.log
    assert "Time is up" not in table.log
    bo = await table.visit(secret=bo["secret"])
    await bo.shows(phase="play", timers={"sprint": 30}, running=True)
    assert saved() == [("Ann", "skipped", 0)]
    await table.clock.advance(30)
    await bo.shows(phase="end")


@at_a_table()
async def test_an_absent_player_does_not_keep_the_others_from_starting(table):
    ann, bo = await table.join("Ann"), await table.join("Bo")
    ann.send("ready")
    await bo.hang_up(for_good=True)
    await ann.shows(phase="play", points={"Ann": 0})


@at_a_table(race=1)
async def test_gauss_races_a_table(table):
    ann, _ = await table.start("Ann", "Bo")
    await table.clock.advance(ann["timers"]["race"])
    await ann.shows(text="Gauss got there first")


@at_a_table(race=1, seconds=90)
async def test_gauss_does_not_beat_one_who_solved_a_class_hand_before_him(table):
    ann, bo = await table.start("Ann", "Bo")
    ann.type(RIGHT)
    await ann.shows(standing="solved")
    await table.clock.advance(bo["timers"]["race"])
    await bo.shows(text="Ann takes the hand", points={"Ann": 12, "Bo": 0})
    assert "Ann 1, Bo 0, Gauss 0" in table.log


@at_a_table()
async def test_moves_that_wait_their_turn_do_not_carry_into_the_next_hand(table, server):
    judged = threading.Event()
    server.script("qwen2.5-math", lambda handler: judged.wait(30) and r"\boxed{24}")
    (ann,) = await table.start("Ann")
    ann.type(RIGHT)
    ann.tap(0, "+", 1)
    await ann.is_current()
    judged.set()
    await ann.has_hand(1, on=False)
    await table.end_the_break()
    await ann.has_hand(2)
    await ann.is_current()
    assert (ann["steps"], ann["hand"]["on"], ann.points) == ([], True, {"Ann": 10})


@at_a_table()
async def test_a_latecomer_gets_the_hand_and_one_who_leaves_may_return(table):
    (ann,) = await table.start("Ann")
    (bo,) = await table.start("Bo")
    bo.type(RIGHT)
    await ann.shows(points={"Bo": 10, "Ann": 0})
    bo.type("exit")
    await bo.shows(phase="end")
    ann.next()
    await ann.has_hand(2)
    bo.send("ready")
    await bo.shows(phase="play", points={"Bo": 10, "Ann": 0}, values=["1", "2", "3", "4"])
    bo.type(RIGHT)
    await ann.shows(points={"Bo": 20, "Ann": 0})


@at_a_table()
async def test_a_taken_name_is_refused_until_the_host_frees_its_seat(table):
    (old_phone,) = await table.start("Émile")
    secret = old_phone["secret"]
    old_phone.tap(0, "+", 1)
    for name in "gauss", "<all>", "game_judger_v1.GameJudger", "game_player.GamePlayer":
        assert re.search("already at the table|longer than|prodigy's name", (await table.join(name))["problem"])
    assert "cannot be empty" in (await table.join(" "))["problem"]
    (await table.host()).order("free", "Émile")
    await old_phone.shows(phase="join")
    new_phone = await table.join(" e\u0301MILE ")
    await new_phone.shows(phase="play", name="Émile", steps=["1 + 2 = 3"])
    assert (await table.visit(secret=secret))["phase"] == "join"


@at_a_table()
async def test_a_second_tab_is_a_second_player_unless_it_asks_for_the_seat(table):
    first = await table.join("Ann")
    secret = first["secret"]
    second = await table.visit(earlier=secret)
    assert second["phase"] == "join"
    second.send("join", name="Ann", earlier=secret)
    await first.shows(phase="join", problem="Your seat is now open in another window.")
    await second.hang_up()
    third = await table.visit(earlier=secret)
    assert third["name"] == "Ann"
    third.send("rename")
    third.send("join", name="Anna")
    await eventually(lambda: [person["name"] for person in third["people"] or []] == ["Anna"])


@at_a_table(name="Mum")
async def test_the_terminal_has_a_seat_and_the_end_of_its_input_closes_nothing(table):
    assert "already at the table" in (await table.join("mum"))["problem"]
    (ann,) = await table.start("Ann")
    table.type(RIGHT)
    await ann.shows(points={"Mum": 10, "Ann": 0})
    await table.end_the_break()
    table.type("/skip")
    await ann.has_hand(2, on=False)
    await table.end_the_break()
    table.type(None)
    await table.prints("Mum leaves the table.")
    await ann.has_hand(3)
    ann.type(RIGHT)
    await ann.shows(gained=10)


@at_a_table()
async def test_exit_at_the_terminal_tells_the_pages(table):
    (ann,) = await table.start("Ann")
    table.type("what now")
    table.type("exit")
    await ann.shows(closed=True, phase="end")
    await asyncio.wait_for(table.serving, PATIENCE)
    assert table.log.count("/remove NAME") == 2
    assert "Thanks for playing!" in table.log


@at_a_table(cards=None, hands=1)
async def test_version_2_serves_a_table(table, server):
    server.script("qwen2.5", "[3, 3, 8, 8]")
    server.script("qwen2.5-math", r"\boxed{24}")
    (ann,) = await table.start("Ann")
    ann.type("8/(3-8/3)")
    await ann.shows(gained=10)
    await eventually(lambda: len(server.requests) == 2)  # the judge's model is asked in the background
    assert table.log.startswith("Players: http")
    assert server.url not in json.dumps(ann.heard)


def test_a_served_table_deals_solvable_hands():
    from points24.rules.dealer import Dealer

    dealer = Dealer(Options(web=True).variant, seed=1)
    assert all(solve(dealer.deal().cards) for _ in range(100))


@pytest.mark.parametrize(
    "options", [{"seconds": 30}, {"port": 1}, {"web": True, "players": "A,B"}, {"web": True, "port": 65536}]
)
def test_options_that_make_no_table(options):
    with pytest.raises(Problem):
        Options(**options)


@pytest.mark.parametrize("entry", [V1, V2])
def test_a_port_in_use_gets_one_line(entry):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        done = run_script(entry, "--web", "--port", port)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"Port {port} is in use. Choose another with --port, or any free one with --port 0.\n"


@pytest.mark.parametrize("steps", [[], [(2, "*", 3)]])
@at_a_table(cards="1 1 4 6")
async def test_a_tapped_step_that_divides_by_zero_costs_nothing(table, steps):
    (ann,) = await table.start("Ann")
    for tap in (0, "-", 1), *steps, (3, "/", 1):
        ann.tap(*tap)
    await ann.shows(text="Nothing can be divided by zero")
    ann.type("4*6*1*1")
    await ann.shows(gained=10)
