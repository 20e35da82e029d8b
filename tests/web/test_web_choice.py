"""The table plays the game that its people chose."""

import sqlite3
from contextlib import closing

import pytest
from games import play
from served import RIGHT, at_a_table

from points24.progress.store import SavedHand, Store
from points24.rules.options import Options
from points24.rules.phrase import Problem


def missed(name, *hands):
    Store().save([(name, SavedHand("2026-01-05", cards, 24, "skipped", 0, 0, 9, 0)) for cards in hands])


def outcomes():
    return dict(Store().select("SELECT player, outcome FROM hands"))


def test_seconds_implies_everyone_unless_it_is_false():
    settings = [{}, {"seconds": 9}, {"everyone": True}, {"seconds": 9, "everyone": False}]
    assert [Options(web=True, **flags).is_for_a_class for flags in settings] == [False, True, True, False]
    with pytest.raises(Problem, match="needs_web"):
        Options(everyone=True)


@at_a_table(seconds=60)
async def test_a_class_without_a_clock_is_still_a_class(table):
    host = await table.host()
    await host.choose(seconds="")
    ann, bo, cy = await table.start("Ann", "Bo", "Cy")
    assert ann["hostStarts"]
    ann.type(RIGHT)
    await table.clock.advance(3600)
    bo.type(RIGHT)
    await host.shows(done=2, timers={}, showing=False)
    host.order("skip")
    await cy.shows(text="The host has skipped this hand.", points={"Ann": 12, "Bo": 10, "Cy": 0})
    assert outcomes() == {"Ann": "solved", "Bo": "solved"}
    assert "skipped this hand" in host.text


@at_a_table()
async def test_a_clock_makes_no_class_of_a_lone_player_nor_can_she_make_one(table):
    ann = await table.join("Ann")
    await ann.choose(seconds="20", everyone="on")
    assert "everyone" not in ann["choice"]
    assert not ann["hostStarts"]
    ann.send("ready")
    await ann.has_hand(1)
    ann.type(RIGHT)
    await ann.shows(text="Correct!", gained=10)
    assert "solved it" not in ann.text
    await table.end_the_break()
    await table.clock.advance(20)
    await ann.shows(text="Time is up for this hand.")


@at_a_table(hands=10, cards=None)
async def test_a_review_is_of_those_present_the_most_missed_first_and_counts_its_hands(table):
    missed("Bo", "1 1 4 6", "3 3 8 8", "1 2 3 4", "3 3 8 8")
    missed("Cy", "1 2 3 4")
    missed("Absent", "1 5 5 5")
    host = await table.host()
    await host.choose(review="on")
    ann, *_ = await table.start("Ann", "Bo", "Cy")
    for number, (cards, answer) in enumerate([("1234", RIGHT), ("3388", "8/(3-8/3)"), ("1146", "4*6*1*1")], 1):
        await ann.shows(values=list(cards), kind="Review", hand={"number": number, "of": 3, "target": 24, "on": True})
        ann.type(answer)
        await table.end_the_break()
    await ann.shows(phase="end")


def test_the_terminal_counts_a_reviews_hands_too():
    missed("Ann", "1 2 3 4", "1 1 4 6")
    game = play("deal", "4*6*1*1", name="Ann", review=True)
    assert "Review, hand 1 of 2." in game
    assert "Review, hand 3 of 3." in game


@at_a_table(hands=1)
async def test_a_review_with_nothing_due_is_not_started_and_the_last_game_stays(table):
    host, (ann,) = await table.host(), await table.start("Ann")
    ann.type(RIGHT)
    await table.end_the_break()
    await host.choose(review="on")
    host.order("start")
    await host.shows(problem="No hand is due for review.", game=1, points={"Ann": 10})
    assert ann["phase"] == "end"


@at_a_table()
async def test_phones_that_cannot_choose_are_not_stuck_with_such_a_review(table):
    ann = await table.join("Ann")
    await ann.choose(review="on")
    bo = await table.join("Bo")
    for wanted in {"ready": False, "playing": False}, {"phase": "play", "game": 1, "kind": ""}:
        for page in ann, bo:
            page.send("ready")
        await table.catch_up()
        await bo.shows(**wanted)
    assert "No hand is due" in "".join(ann.heard)


@pytest.mark.parametrize("game", ["review", "ladder"])
@at_a_table()
async def test_a_game_whose_record_is_locked_says_so(table, game):
    missed("Ann", "1 2 3 4")
    ann = await table.join("Ann")
    await ann.choose(**{game: "on"})
    with closing(sqlite3.connect(Store().path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        ann.send("ready")
        await ann.is_current()
    assert "cannot be read now" in ann["problem"]
    assert ann["game"] == 0


@at_a_table(hands=1)
async def test_given_cards_are_for_the_game_of_the_flags_and_its_repeats(table):
    ann, are_given = await table.join("Ann"), []
    for game, choice in enumerate([{"seconds": "60"}, {"level": "hard"}, {"level": "solvable"}], 1):
        await ann.choose(**choice)
        ann.send("ready")
        await ann.shows(phase="play", game=game)
        are_given.append(sorted(ann.values) == list("1234"))
        ann.type("exit")
        await ann.shows(isOver=True)
    assert are_given == [True, False, True]


@at_a_table(cards=None, seed=None)
async def test_the_final_screen_says_what_is_chosen_and_why_the_rest_is_grey(table):
    (ann,) = await table.start("Ann")
    ann.type("exit")
    await ann.shows(isOver=True)
    await ann.choose(hands="5", level="hard")
    assert ann["next"]["title"] == "Hard · 5 hands"
    reasons = {field: offer["whyNot"] for field, offer in ann["choice"].items() if offer["whyNot"]}
    assert reasons == {"daily": "Not with Level and Hands", "ladder": "Not with Level", "review": "Not with Level"}
