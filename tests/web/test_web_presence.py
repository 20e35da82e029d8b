"""Who is there follows from two facts: who is connected, and who is active."""

import pytest
from games import play
from served import RIGHT, WRONG, at_a_table

from points24.progress.store import Store
from points24.rules.play.presence import PATIENCE_SECONDS


def saved(name):
    return [outcome for (outcome,) in Store().select("SELECT outcome FROM hands WHERE player = :name", name=name)]


async def lose_the_network(table, *pages, seconds=10):
    """Give the pages' secrets, with which they come back."""
    for page in pages:
        await page.hang_up()
    await table.clock.advance(seconds)
    return [page["secret"] for page in pages]


async def win(table, page, number):
    await page.has_hand(number)
    page.type(RIGHT)
    await page.has_hand(number, on=False)
    await table.end_the_break()


@at_a_table(name="Dad")
async def test_a_child_sees_whom_she_waits_for_and_goes_on_after_half_a_minute(table):
    (ann,) = await table.start("Ann")
    ann.type("deal")
    await ann.shows(awaited=["Dad"], mayGoOn=False)
    await table.clock.advance(PATIENCE_SECONDS - 1)
    ann.next()
    await ann.is_current()
    assert ann["hand"]["on"]
    await table.clock.advance(1)
    await ann.is_current()
    assert ann["mayGoOn"]
    ann.next()
    await ann.has_hand(1, on=False)

    await table.end_the_break()
    await ann.has_hand(2)
    ann.type("deal")
    await ann.shows(awaited=["Dad"], mayGoOn=True)  # at once, as he has done nothing in two hands
    table.type("?")
    await ann.shows(awaited=["Dad"], mayGoOn=False)
    table.type(RIGHT)
    await ann.has_hand(2, on=False)
    assert (saved("Ann"), saved("Dad")) == (["skipped"] * 2, ["solved"])


@at_a_table(name="Dad")
async def test_dad_goes_on_half_a_minute_after_he_is_done_and_that_marks_nobody(table):
    (ann,) = await table.start("Ann")
    table.type("deal")
    await table.prints("Waiting for Ann.")
    ann.tap(0, "+", 1)
    await table.clock.advance(PATIENCE_SECONDS - 1)
    table.type("next")
    await ann.is_current()
    assert ann["hand"]["on"]
    await table.clock.advance(1)
    table.type("next")
    await ann.has_hand(1, on=False)
    assert (saved("Ann"), saved("Dad")) == ([], ["skipped"])


@pytest.mark.parametrize("sign", ["step", "touch", "late answer", "next", None])
@at_a_table()
async def test_a_hand_is_saved_against_a_friend_only_if_she_did_anything_in_it_or_in_the_one_before(table, sign):
    ann, mia = await table.start("Ann", "Mia")
    await win(table, ann, 1)  # Ready counts for this one
    await win(table, ann, 2)
    if sign == "step":
        mia.tap(0, "+", 1)
    elif sign == "touch":
        mia.send("touch")
    await table.catch_up()
    ann.type(RIGHT)
    await mia.has_hand(3, on=False)
    if sign == "late answer":
        mia.type(RIGHT)
    elif sign == "next":
        mia.next()
    await table.end_the_break()
    for number in 4, 5:
        await win(table, ann, number)
    assert saved("Mia") == ["lost"] * {"step": 3, "touch": 3, "late answer": 2, "next": 2, None: 1}[sign]


@at_a_table(hands=5)
async def test_one_who_presses_next_after_each_lost_hand_has_played_them_all(table):
    ann, mia = await table.start("Ann", "Mia")
    for number, winner in enumerate([ann] * 4 + [mia], 1):
        await winner.has_hand(number)
        winner.type(RIGHT)
        await mia.has_hand(number, on=False)
        mia.next()
        await table.end_the_break()
    await mia.shows(text="You solved 1 of 5 hands")


@pytest.mark.parametrize("is_locked", [False, True])
@at_a_table(seconds=20)
async def test_a_pupil_who_does_nothing_in_a_timed_class_does_not_miss_every_hand(table, is_locked):
    host, (ann, bo) = await table.host(), await table.start("Ann", "Bo")
    if is_locked:
        await bo.hang_up()
    for number in 1, 2, 3, 4:
        await ann.has_hand(number)
        ann.type(RIGHT)
        await ann.shows(standing="solved")
        if ann["hand"]["on"]:
            await host.shows(awaited=["Bo"], done=1, seats=2)
        await table.clock.advance(20)
        host.order("next")
    assert saved("Bo") == ([] if is_locked else ["skipped"])


@pytest.mark.parametrize("line, lost", [("", 1), ("?", 3), ("1+2=", 3), (WRONG, 3)])
def test_a_racer_who_has_walked_away_does_not_lose_every_hand(line, lost):
    play(1000, *([line] if line else []), *[1000] * 4, cards="1 2 3 4;" * 9, name="Ann", race=1, hands=5)
    assert saved("Ann") == ["lost"] * lost


@pytest.mark.parametrize("cy_then", ["closes his page", "finishes"])
@at_a_table()
async def test_friends_who_are_thinking_play_on_whatever_the_one_who_went_on_does(table, cy_then):
    ann, _, cy = await table.start("Ann", "Bo", "Cy")
    cy.type("deal")
    await table.clock.advance(PATIENCE_SECONDS)
    cy.next()
    await cy.has_hand(1, on=False)
    if cy_then == "closes his page":
        await cy.hang_up()
    await table.end_the_break()
    await ann.has_hand(2)
    if cy_then == "finishes":
        cy.send("finish")
    await table.clock.advance(3600)
    ann.type(RIGHT)
    await ann.shows(gained=10, game=1)


@at_a_table(name="Dad")
async def test_dads_exit_ends_no_game_of_a_child_who_is_thinking(table):
    (ann,) = await table.start("Ann")
    table.type("deal")
    await table.clock.advance(PATIENCE_SECONDS)
    table.type("next")
    await table.end_the_break()
    table.type("exit")
    await table.prints("Type play to play again")
    ann.type(RIGHT)
    await ann.shows(gained=10, game=1)


@pytest.mark.parametrize("dad_wakes", [False, True])
@at_a_table(name="Dad")
async def test_mia_can_choose_and_start_another_game_unless_dad_is_active(table, dad_wakes):
    (mia,) = await table.start("Mia")
    for number in 1, 2:
        await win(table, mia, number)
    mia.send("finish")
    await mia.shows(phase="end", isOver=False, playing=False)
    assert "Play again starts a new game" in mia["why"]
    await mia.choose(hands="3")
    if dad_wakes:
        table.type("1+2=")
        await mia.shows(playing=True, choice=None)
    mia.send("ready")
    await mia.shows(phase="play", points={"Mia": 20, "Dad": 0} if dad_wakes else {"Mia": 0})
    assert mia["hand"]["of"] == (None if dad_wakes else 3)


@at_a_table()
async def test_after_an_outage_the_one_who_stays_away_is_waited_for_half_a_minute(table):
    pages = await table.start("Ann", "Bo")
    secret, _ = await lose_the_network(table, *pages, seconds=40)
    (ann := await table.visit(secret=secret)).type("deal")
    await table.clock.advance(PATIENCE_SECONDS - 1)
    await ann.shows(awaited=["Bo"], showing=False)
    await table.clock.advance(1)
    await ann.shows(showing=True)
    assert saved("Bo") == []


@at_a_table(hands=1, name="Dad")
async def test_a_rematch_names_whom_it_waits_for_and_dads_exit_closes_nothing(table):
    host, (ann, bo) = await table.host(), await table.start("Ann", "Bo")
    await win(table, ann, 1)
    ann.send("ready")
    for page in ann, bo, host:
        await page.shows(awaited=["Dad", "Bo"])
    table.type("play")
    await table.prints("The game waits for Bo")
    table.type("exit")
    await table.catch_up()
    bo.send("ready")
    await ann.shows(game=2, points={"Ann": 0, "Bo": 0})
    table.type("/exit")
    await table.serving


@at_a_table(hands=1)
async def test_a_rematch_waits_for_a_friend_whose_network_comes_back_later(table):
    pages = await table.start("Ann", "Bo")
    await win(table, pages[0], 1)
    secret, _ = await lose_the_network(table, *pages)
    (ann := await table.visit(secret=secret)).send("ready")
    await ann.shows(phase="lobby", awaited=["Bo"], playing=False)


@pytest.mark.parametrize("seconds", [10, 600])
@at_a_table()
async def test_an_outage_ends_no_hand_under_one_who_is_thinking(table, seconds):
    ann, bo = await table.start("Ann", "Bo")
    ann.type("deal")
    await ann.shows(standing="out")
    anns, bos = await lose_the_network(table, ann, bo, seconds=seconds)
    await (await table.visit(secret=anns)).shows(awaited=["Bo"], mayGoOn=False)
    (bo := await table.visit(secret=bos)).type(RIGHT)
    await bo.shows(gained=10)


@at_a_table(seconds=20)
async def test_the_clock_stops_while_all_are_away(table):
    pages = await table.start("Ann", "Bo")
    await table.clock.advance(17)
    secret, _ = await lose_the_network(table, *pages)
    await (await table.visit(secret=secret)).shows(timers={"hand": 3}, running=True)
    await table.clock.advance(3)
    assert (saved("Ann"), saved("Bo")) == (["skipped"], [])


@at_a_table()
async def test_one_who_is_reloading_returns_to_the_game_that_his_friend_has_finished(table):
    ann, bo = await table.start("Ann", "Bo")
    (secret,) = await lose_the_network(table, bo, seconds=2)
    ann.type("exit")
    await ann.shows(phase="end", isOver=False)
    bo = await table.visit(secret=secret)
    await table.clock.advance(2 * PATIENCE_SECONDS)
    bo.type(RIGHT)
    await bo.shows(gained=10)
