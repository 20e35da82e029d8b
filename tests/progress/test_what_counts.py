"""What a hand counts for follows from the player's own record."""

import re

import pytest
from games import ROOT, ScriptedClock, play
from served import RIGHT, WRONG, at_a_table

from calc_24_points import solve
from points24.progress.player_stats import player_stats
from points24.progress.store import Store
from points24.rules.counting import Played, PlayerHistory, what_counts
from points24.rules.levels import daily_hands

DAY = ScriptedClock().day
ANSWERS = [solve(cards) for cards in daily_hands(DAY)]
DAILY = {"daily": DAY, "seed": None, "cards": None}
HAND = ((1, 2, 3, 4), 24)


def rows(name, columns="outcome, hints"):
    return Store().select(f"SELECT {columns} FROM hands WHERE player = :name ORDER BY id", name=name)


def miss(name, *hands):
    play(*["deal"] * len(hands), cards=";".join(hands), name=name)


@pytest.mark.parametrize(
    "page, words", [("progress.md", ("No", "Yes", "Only if missed")), ("progress.zh-CN.md", ("否", "是", "只在做错时"))]
)
def test_the_manuals_table_is_the_rule(page, words):
    cases = [
        what_counts(PlayerHistory(daily={HAND: Played("solved", 10, 1)}), HAND),
        what_counts(PlayerHistory(), HAND, in_a_review=True),
        what_counts(PlayerHistory(), HAND, saw_a_hint=True),
        what_counts(PlayerHistory(seen=frozenset([HAND])), HAND),
        what_counts(PlayerHistory(), HAND, lost_to_a_friend=True),
        what_counts(PlayerHistory(), HAND),
    ]
    wanted = [(words[saved], words[rated], words[clears or 2 * saved]) for saved, rated, clears in cases]
    cell = f"({'|'.join(words)})"
    assert re.findall(rf"(?m)\| {cell} \| {cell} \| {cell} \|$", (ROOT / "docs" / page).read_text("utf-8")) == wanted


@pytest.mark.parametrize("way_out", ["exit", "deal"])
def test_a_review_charges_only_the_hints_that_are_taken_in_it(way_out):
    miss("Ann", "3 3 8 8")
    play("hint", "hint", "hint", way_out, name="Ann", review=True)
    game = play("8/(3-8/3)", name="Ann", review=True)
    assert rows("Ann")[1:] == [("skipped", 3), ("solved", 0)]
    assert game.points == [10]
    stats = player_stats(Store(), "Ann", DAY)
    assert (stats["due"], len(stats["missed"])) == (0, 1)  # it comes again on another day


@at_a_table(cards=None)
async def test_likewise_after_finish_and_play_again(table):
    await table.in_another_thread(miss, "Ann", "3 3 8 8")
    ann = await table.join("Ann")
    await ann.choose(review="on")
    for game, lines in enumerate([["hint", "hint", "hint", "exit"], ["8/(3-8/3)"]], 1):
        ann.send("ready")
        await ann.shows(phase="play", game=game)
        for line in lines:
            ann.type(line)
            await ann.is_current()
    assert rows("Ann")[1:] == [("skipped", 3), ("solved", 0)]


def test_an_ordinary_hand_that_she_leaves_is_not_counted():
    play("hint", "exit", name="Ann")
    assert rows("Ann") == []


def test_a_daily_game_goes_on_where_it_was_left_and_counts_in_full():
    play(ANSWERS[0], "deal", name="Ann", **DAILY)
    game = play(*ANSWERS[2:], name="Ann", **DAILY)
    assert re.findall(r"Hand (\d) of 5", game) == ["3", "4", "5"]
    assert "It goes on from hand 3" in game
    assert "replay" not in game
    assert "Solved 4, helped 0, skipped 1. 40 points" in game
    assert game.endswith("🟩⬜🟩🟩🟩 4/5, 40 points, 0:00\n")
    assert rows("Ann", "streak") == [(1,), (0,), (1,), (2,), (3,)]


@at_a_table(**DAILY)
async def test_its_final_screen_has_one_result_and_all_its_missed_hands(table):
    await table.in_another_thread(play, "deal", "hint", ANSWERS[1], "help", name="Ann", **DAILY)
    ann = await table.join("Ann")
    ann.send("ready")
    for number in 4, 5:
        await ann.has_hand(number)
        ann.type(ANSWERS[number - 1])
        await table.end_the_break()
    await ann.shows(phase="end", text="You solved 3 of 5 hands: 27 points", points={"Ann": 27})
    assert "3/5, 27 points" in ann.text
    assert len(ann["missed"]) == 3


@at_a_table(**DAILY)
async def test_each_friend_is_told_what_holds_for_them_and_a_replayed_hand_adds_to_no_streak(table):
    await table.in_another_thread(play, *ANSWERS, name="Ann", **DAILY)
    await table.in_another_thread(play, ANSWERS[0], name="Bo", **DAILY)
    ann, bo, cy = pages = [await table.join(name) for name in ("Ann", "Bo", "Cy")]
    assert "This is a replay" in ann["next"]["about"][-1]
    assert "You have played 1 of these hands" in bo["next"]["about"][-1]
    assert "played" not in " ".join(cy["next"]["about"])
    for page in pages:
        page.send("ready")
    for number, replayers in (1, [True, True, False]), (2, [True, False, False]):
        await bo.has_hand(number)
        assert ["This is a replay" in page.text for page in pages] == replayers
        bo.type(ANSWERS[number - 1])
        await table.end_the_break()
    assert rows("Bo", "streak") == [(1,), (1,)]


@pytest.mark.parametrize("order", ["/skip", "/end"])
@at_a_table(everyone=True)
async def test_a_pupil_who_has_tried_has_missed_the_hand_that_the_host_cuts_short(table, order):
    *stuck, looking, solver = await table.start("Ann", "Bo", "Cy", "Di", "Ed")
    looking.send("touch")
    solver.type(RIGHT)
    for page, line in zip(stuck, [WRONG, "hint", "1+2="], strict=True):
        page.type(line)
    await table.catch_up()
    table.type(order)
    await stuck[0].has_hand(1, on=False)
    assert Store().select("SELECT player FROM missed ORDER BY player") == [("Ann",), ("Bo",), ("Cy",)]


@pytest.mark.parametrize("bo_solves", [False, True])
@at_a_table(everyone=True, review=True, cards=None)
async def test_a_classs_review_deals_each_hand_once_and_ends_with_what_the_records_say(table, bo_solves):
    for name in "Ann", "Bo":
        await table.in_another_thread(miss, name, "1 2 3 4", "1 1 4 6")
    host, (ann, bo) = await table.host(), await table.start("Ann", "Bo")
    assert host["next"]["about"][-1].endswith("the most missed first. Each comes once.")
    for number, answer in enumerate([RIGHT, "1*1*4*6"], 1):
        await ann.has_hand(number)
        for page in [ann, bo] if bo_solves else [ann]:
            page.type(answer)
        await table.catch_up()
        for order in "skip", "next":
            host.order(order)
            await host.is_current()
    await ann.shows(phase="end")
    assert ann["why"].startswith("No hand is due" if bo_solves else "The review is over. The hands that were missed")
    assert host["choice"]["review"]["chosen"] == ("" if bo_solves else "on")


@at_a_table(cards=None)
async def test_the_host_sees_only_what_holds_for_the_game_that_is_chosen_now(table):
    host, ann = await table.host(), await table.join("Ann")
    await host.choose(hands="3", seconds="30")
    ann.send("ready")
    await ann.shows(phase="play", kind="Timed")
    host.order("end")
    await host.shows(final={"title": "3 hands · Timed, 30 s a hand", "why": "The host has ended the game."})
    await host.choose(review="on")
    await host.shows(problem="No hand is due for review.", final={"title": "", "why": ""})
    await host.choose(review="")
    assert (host["problem"], host["choice"]["hands"]["chosen"]) == ("", "3")
