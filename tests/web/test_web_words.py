"""What a page says, in its own words."""

import re

import pytest
from served import RIGHT, WRONG, at_a_table


async def type_each(page, *lines):
    for line in lines:
        page.type(line)
        await page.is_current()


@at_a_table(minutes=1)
async def test_a_sprint_says_that_time_is_up(table):
    (ann,) = await table.start("Ann")
    await table.clock.advance(60)
    await ann.shows(phase="end", why="Time is up!")
    ann.send("ready")
    await ann.shows(phase="play")
    table.type("/end")
    await ann.shows(why="The host has ended the game.")


@at_a_table(review=True, cards=None)
async def test_a_review_says_that_nothing_is_due(table):
    ann = await table.join("Ann")
    ann.send("ready")
    await ann.shows(phase="lobby", ready=False, problem="No hand is due for review. Press Ready for an ordinary game.")
    assert "Let's play" not in table.log


@at_a_table(cards="3 3 8 8")
async def test_hints_stay_for_as_long_as_they_hold(table):
    (ann,) = await table.start("Ann")
    await type_each(ann, *["hint"] * 4)
    paid = ["need a fraction", "Start with", "Then"]
    assert all(words in ann.text for words in [*paid, "Press Give up"])
    await type_each(ann, "3-8=", "-5/3=", "hint")
    assert "lead nowhere: -5/3, 8 cannot make 24. Press Undo" in ann.text
    await type_each(ann, "undo")
    assert "nowhere" not in ann.text
    assert all(words in ann.text for words in paid)


@pytest.mark.parametrize("lang, commands", [("en", "(?i)type (undo|none|help)"), ("zh", "输入“")])
@at_a_table(cards="1 1 1 1; 1 1 1 1")
async def test_a_page_names_its_buttons(table, lang, commands):
    ann = await table.join("Ann", lang=lang)
    ann.send("ready")
    await ann.has_hand(1)
    await type_each(ann, "hint", "hint", "hint", "1+1=", "hint", "deal")
    assert not re.search(commands, "".join(ann.heard))
    assert re.search("No solution|点“无解”", ann.text)


@at_a_table(cards="3 3 8 8")
async def test_a_tapped_solution_has_no_needless_bracket(table):
    ann, bo = await table.start("Ann", "Bo")
    for tap in (2, "/", 1), (0, "-", 1), (3, "/", 1):
        ann.tap(*tap)
    await bo.shows(text="takes the hand: 8 ÷ (3 - 8 ÷ 3) = 24.")


@at_a_table()
async def test_a_slip_comes_back_to_be_corrected_and_a_mistake_says_what_it_costs(table):
    (ann,) = await table.start("Ann")
    await type_each(ann, "(1+2+3*4")
    assert ann["unreadableAnswer"] == "(1+2+3*4"
    assert "costs" not in ann.text
    await type_each(ann, WRONG)
    assert ann["unreadableAnswer"] == ""
    assert "That costs 1 point." in ann.text


@at_a_table(race=1, hands=2)
async def test_a_race_that_was_lost_is_counted(table):
    (ann,) = await table.start("Ann")
    await table.clock.advance(ann["timers"]["race"])
    ann.next()
    await ann.has_hand(2)
    await type_each(ann, RIGHT, "exit")
    assert "You solved 1 of 2 hands" in ann.text
    assert "Gauss was first: 1 time." in ann.text
    assert "Solved 1, helped 0, skipped 0, lost 1." in table.log


@at_a_table(race=1, seconds=60)
async def test_a_class_race_has_one_score(table):
    ann, *_ = await table.start(*"ABCDEFGHIJ")
    await table.clock.advance(ann["timers"]["race"])
    await ann.shows(text="Match score: the players 0, Gauss 1.")


@at_a_table(ladder=True)
async def test_a_ladder_announces_no_fall_and_ends_with_its_rung(table):
    (ann,) = await table.start("Ann")
    await type_each(ann, "deal")
    assert "One solution" in ann.text
    assert "rung" not in ann.text
    await type_each(ann, "exit")
    assert "Rung 1 of 100." in ann.text


@at_a_table()
async def test_a_child_called_peter_is_told_what_to_do(table):
    assert "dealer's name here. Add a letter" in (await table.join("Peter"))["problem"]


@at_a_table(cards="3 3 8 8")
async def test_a_tapped_win_leaves_the_target_on_the_felt_and_fractions_in_one_spelling(table):
    (ann,) = await table.start("Ann")
    for tap in (2, "/", 1), (0, "-", 1), (3, "/", 1):
        ann.tap(*tap)
    await ann.shows(text="Correct!", values=[None, None, None, "24"])
    assert ann["steps"] == ann["solution"]["steps"] == ["8 ÷ 3 = 8/3", "3 - 8/3 = 1/3", "8 ÷ (1/3) = 24"]


@at_a_table()
async def test_a_wrong_claim_of_no_solution_says_why_she_is_out(table):
    ann, bo = await table.start("Ann", "Bo")
    await type_each(ann, "hint", "none")
    assert ann["standing"] == "out"
    assert "does have a solution" in ann.text
    assert "Try to" not in ann.text
    await type_each(bo, "none")
    assert bo["showing"]
    assert "does have a solution" in bo.text


@at_a_table()
async def test_one_who_finishes_alone_is_not_told_of_others(table):
    (ann,) = await table.start("Ann")
    ann.type("exit")
    await ann.shows(why="The game is over.")
