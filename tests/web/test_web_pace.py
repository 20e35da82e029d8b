"""People set the pace of a served table, and choose its game."""

import asyncio
import random
import re
import time
from datetime import date, timedelta

import pytest
from served import RIGHT, WRONG, at_a_table, eventually

from points24.progress.store import Store
from points24.rules.options import Options
from points24.rules.play import clock
from points24.rules.play.pacing import READING_SECONDS, WIN_SECONDS
from points24.web.lobby.choice import Choice


async def stays(table, page, number):
    await page.has_hand(number, on=False)
    await page.is_current()
    await table.clock.advance(3600)
    await page.is_current()
    assert (page["hand"]["number"], page["showing"]) == (number, True)


@at_a_table()
async def test_one_persons_result_waits_for_next_unless_she_has_won(table):
    (ann,) = await table.start("Ann")
    ann.type("help")
    await stays(table, ann, 1)
    assert "6 × 4 = 24" in ann.text
    ann.next()
    ann.next()
    await ann.has_hand(2)
    ann.type(RIGHT)
    await ann.shows(solution={"text": "1 × 2 × 3 × 4 = 24", "steps": ["1 × 2 = 2", "2 × 3 = 6", "6 × 4 = 24"]})
    await table.clock.advance(WIN_SECONDS)
    await ann.has_hand(3)
    for line in "hint", RIGHT:
        ann.type(line)
    await stays(table, ann, 3)


@at_a_table()
async def test_friends_move_on_when_all_have_pressed_next_and_the_host_can_pause(table):
    ann, bo = await table.start("Ann", "Bo")
    ann.type(RIGHT)
    await bo.has_hand(1, on=False)
    ann.next()
    await ann.shows(hasRead=True, showing=True)
    bo.next()
    await bo.has_hand(2)
    bo.type(RIGHT)
    await bo.has_hand(2, on=False)
    table.type("/pause")
    await bo.shows(paused=True)
    await stays(table, ann, 2)
    table.type("/next")
    await ann.has_hand(3)
    assert not ann["paused"]
    assert "The game is paused." in table.log


@at_a_table(seconds=30)
async def test_a_class_waits_for_its_host_while_the_hosts_page_is_open(table):
    host = await table.host()
    (ann,) = await table.start("Ann")
    ann.type(RIGHT)
    ann.next()
    await stays(table, ann, 1)
    host.order("next")
    await ann.has_hand(2)

    ann.type(RIGHT)
    await stays(table, ann, 2)
    host.order("move_on")
    await ann.shows(paceSetter="clock")
    await table.clock.advance(READING_SECONDS)
    await ann.has_hand(3)

    host.order("wait")
    ann.type("deal")
    await stays(table, ann, 3)
    host.close()
    await ann.shows(paceSetter="clock")
    await table.clock.advance(READING_SECONDS)
    await ann.has_hand(4)


@at_a_table(seconds=30, race=9)
async def test_a_pause_stops_the_clock_and_hides_the_cards(table):
    host = await table.host()
    (ann,) = await table.start("Ann")
    ann.tap(0, "+", 1)
    await ann.shows(steps=["1 + 2 = 3"])
    await table.clock.advance(10)
    host.order("pause")
    for page in ann, host:
        await page.shows(paused=True, running=False, values=[None] * 4)
    assert ann["steps"] == []
    ann.type(RIGHT)
    await ann.is_current()
    await table.clock.advance(3600)
    host.order("resume")
    await ann.shows(paused=False, steps=["1 + 2 = 3"], standing="playing")
    assert ann["timers"]["hand"] == 20


@at_a_table(seconds=30)
async def test_the_projector_groups_the_solutions_that_pupils_found(table):
    host = await table.host()
    answers = [RIGHT, "4*(3+(2+1))", "4*3*2/1", "1+2=3, 3+3=6, 6*4", "3*4*2*1", "deal"]
    for page, answer in zip(await table.start(*"ABCDEF"), answers, strict=True):
        page.type(answer)
        await page.is_current()
    await host.shows(found=[{"text": "1 × 2 × 3 × 4 = 24", "count": 3}, {"text": "4 × (3 + 2 + 1) = 24", "count": 2}])
    assert host["solution"]["steps"][-1] == "6 × 4 = 24"


@at_a_table(everyone=True, cards="4 6 7 7", group="3 B/2")
async def test_a_group_is_named_by_what_pupils_wrote_and_the_page_and_its_download_by_the_class(table):
    host = await table.host()
    for page in await table.start("Ann", "Bo"):
        page.type("4*6*7/7")
    await host.shows(found=[{"text": "4 × 6 × 7 ÷ 7 = 24", "count": 2}], group="3 B/2")
    host.order("end")
    host.send("overview", open=True)
    await eventually(lambda: host["overview"])
    assert host["overview"]["file"].startswith("24-3 B-2-")


def test_time_for_which_the_process_was_suspended_does_not_count(monkeypatch):
    skipped, monotonic = [0], time.monotonic
    monkeypatch.setattr(clock, "time", type("Time", (), {"monotonic": lambda: monotonic() + skipped[0]}))

    async def story():
        real = clock.Clock()
        began, hand = real.now(), asyncio.ensure_future(real.sleep(30))
        await asyncio.sleep(0)
        skipped[0] += 60
        assert real.now() - began < 30
        hand.cancel()
        await asyncio.wait([hand])
        skipped[0] += 60  # with no timer running, that is a player who thinks
        assert real.now() - began >= 60

    asyncio.run(story())


@at_a_table(cards=None, seed=None)
async def test_the_host_chooses_each_game_and_nobody_joins_again(table):
    host, ann, bo = await table.host(), await table.join("Ann"), await table.join("Bo")
    await ann.choose(level="hard")
    assert ann["choice"] is None
    assert host["choice"]["level"]["chosen"] == "solvable"
    await host.choose(level="kids", hands="3", seconds="45", everyone="on", race="on", daily="on")
    await ann.shows(hostStarts=True)
    assert ann["next"]["title"] == "Race with Gauss · Kids · 3 hands · Timed, 45 s a hand"
    assert [line.split()[-1] for line in ann["next"]["about"][2:]] == ["more.", "s.", "it."]
    host.order("start")
    await bo.has_hand(1)
    assert (bo["hand"]["of"], bo["timers"]["hand"], host["choice"]) == (3, 45, None)
    await table.clock.advance(bo["timers"]["race"])
    await bo.shows(text="Gauss got there first")

    host.order("end")
    await host.choose(level="solvable", hands="", seconds="", race="", daily="on")
    host.order("start")
    await bo.shows(phase="play", game=2, kind="Daily game", timers={})
    await table.clock.advance(3600)
    await bo.is_current()
    assert bo["hand"] == {"number": 1, "of": 5, "target": 24, "on": True}


@at_a_table(cards=None, seed=None)
async def test_a_lone_player_chooses_and_a_time_does_not_make_her_a_class(table):
    ann = await table.join("Ann")
    await ann.choose(seconds="20", ladder="on")
    assert ann["choice"]["level"]["labels"] == ["solvable", "kids"]
    assert not ann["hostStarts"]
    ann.send("ready")
    await ann.shows(rung=10, timers={"hand": 20})
    await table.clock.advance(20)
    await stays(table, ann, 1)
    ann.type("exit")
    await ann.shows(phase="end", isOver=True)
    await ann.choose(seconds="", ladder="", review="on")
    ann.send("ready")
    await ann.shows(phase="play", game=2)
    assert sorted(map(int, ann.values)) == list(map(int, Store().select("SELECT cards FROM missed")[0][0].split()))


@at_a_table(seconds=30)
async def test_a_lone_pupil_does_not_choose(table):
    ann = await table.join("Ann")
    await ann.choose(seconds="")
    assert ann["choice"] is None
    assert ann["hostStarts"]


@pytest.mark.parametrize(
    "flags", [{}, {"daily": date(2026, 1, 1)}, {"size": 5}, {"hands": 7, "max_card": 12}, {"review": True}, {"seed": 1}]
)
def test_whatever_is_offered_makes_a_game(flags):
    chance, choice = random.Random(1), Choice(Options(web=True, **flags), clock.Clock())
    assert choice.changes == {"everyone": False}
    page_cannot_undo = flags.keys() - choice.offers.keys()
    reason = r"Not with \w.*|Not at this table" if page_cannot_undo else r"Not with \w.*"
    for _ in range(40):
        field = chance.choice(list(choice.offers))
        choice.choose(field, label := chance.choice(choice.offers[field].labels))
        assert choice.offers[field].chosen == label
        assert Options(**{"web": True} | flags | choice.changes) == choice.options
        for offer in choice.offers.values():
            assert (len(offer.labels) == 1) == bool(re.fullmatch(reason, str(offer.why_not)))
    assert ("on" in choice.offers["race"].labels) <= ("size" not in flags)


@at_a_table(daily=date(2027, 1, 4), cards=None, seed=None)
async def test_todays_daily_game_is_named_and_changes_at_midnight(table):
    ann = await table.join("Ann")
    assert ann["next"]["title"] == "Daily game for 2027-01-04"
    table.clock.day += timedelta(1)
    ann.send("ready")
    await table.prints("The daily game for 2027-01-05")


@at_a_table(level="kids", hands=5, cards=None, seed=None)
async def test_a_second_game_repeats_no_hand_of_the_first(table):
    ann, dealt = await table.join("Ann"), []
    for game in range(1, 5):
        ann.send("ready")
        await ann.shows(phase="play", game=game)
        dealt.append(set())
        for number in range(1, 6):
            await ann.has_hand(number)
            dealt[-1].add(tuple(sorted(ann.values)))
            ann.type("deal")
            await ann.has_hand(number, on=False)
            ann.next()
        await ann.shows(phase="end")
    assert all(first.isdisjoint(second) for first, second in zip(dealt, dealt[1:], strict=False))


@at_a_table(name="Dad", cards="1 2 3 4; 3 3 8 8")
async def test_the_rest_of_a_line_that_dad_was_typing_is_forgiven(table):
    (ann,) = await table.start("Ann")
    ann.type(RIGHT)
    await ann.has_hand(1, on=False)
    ann.next()
    await ann.has_hand(2)
    table.type(WRONG)
    table.type("8/(3-8/3)")
    await ann.shows(points={"Dad": 10, "Ann": 10})
    await eventually(lambda: "for the last hand" in table.log)
