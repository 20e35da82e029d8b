"""A closed page, a lost network and a silent person are the same to the others."""

import pytest
from served import RIGHT, at_a_table

from points24.progress.store import Store
from points24.rules.play.seats import PATIENCE_SECONDS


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
    ann.type("deal")  # he is not waited for a second time
    await ann.has_hand(2, on=False)
    await table.end_the_break()
    table.type("1+2=")
    await table.prints("Dad is back")
    ann.type("deal")
    await ann.shows(awaited=["Dad"])
    assert (saved("Ann"), saved("Dad")) == (["skipped"] * 2, [])


@at_a_table(name="Dad")
async def test_dad_goes_on_without_a_child_who_has_stopped_but_not_one_who_is_making_steps(table):
    (ann,) = await table.start("Ann")
    table.type("deal")
    await table.prints("Waiting for Ann.")
    await table.clock.advance(PATIENCE_SECONDS - 1)
    ann.tap(0, "+", 1)
    await table.clock.advance(PATIENCE_SECONDS - 1)
    table.type("next")
    await ann.is_current()
    assert ann["hand"]["on"]
    await table.clock.advance(1)
    table.type("next")
    await ann.has_hand(1, on=False)
    assert (saved("Ann"), saved("Dad")) == ([], ["skipped"])


@at_a_table(name="Dad")
async def test_a_hand_is_saved_against_a_friend_only_after_a_move_in_it_or_in_the_one_before(table):
    (ann,) = await table.start("Ann")
    await win(table, ann, 1)
    table.type("1+2=")
    await table.prints("Left: ")
    for number in 2, 3, 4, 5:
        await win(table, ann, number)
    assert Store().select("SELECT count(*) FROM hands WHERE player = 'Ann'") == [(5,)]
    assert saved("Dad") == ["lost", "lost"]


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
