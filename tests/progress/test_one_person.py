"""A pupil is one person, whatever their name: in the ranking, in the host's grid and in the file."""

import sqlite3
from contextlib import closing, contextmanager, nullcontext
from datetime import date

import pytest
from games import V1, run_script
from served import RIGHT, at_a_table

from points24.progress.store import Saved, Store

LAST_WEEK = Saved("2026-01-05", "3 3 8 8", 24, "skipped", 0, 0, 9, 0)


def saved():
    """Give each name's number of hands and its points."""
    rows = Store().select("SELECT player, count(*), sum(points) FROM hands GROUP BY player")
    return {player: (hands, points) for player, hands, points in rows}


def due(name):
    return [cards for cards, _ in Store().due(name, date(2030, 1, 1))]


@contextmanager
def locked():
    with closing(sqlite3.connect(Store().path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        yield


async def solve(*pages):
    for page in pages:
        page.type(RIGHT)
        await page.is_current()


async def order(host, *commands, name=""):
    for command in commands:
        host.order(command, name)
        await host.is_current()


async def rename(page, name, how="rename"):
    page.send(how)
    await page.shows(phase="join", naming=how)
    page.send("join", name=name)
    await page.is_current()


async def grid(host):
    host.send("overview", open=True)
    await host.is_current()
    pupils = host["overview"]["pupils"]
    return {pupil["name"]: [cell and cell["outcome"] for cell in pupil["cells"]] for pupil in pupils}


@pytest.mark.parametrize("new", ["Ann", "ANM"])
@pytest.mark.parametrize("file", [nullcontext, locked])
@at_a_table(everyone=True, hands=2)
async def test_a_typo_that_is_mended_in_mid_game_leaves_one_pupil(table, file, new):
    host, (ann, bo) = await table.host(), await table.start("Anm", "Bo")
    with file():
        await solve(ann, bo)
        await order(host, "next")
        await solve(ann)  # the hand goes on for Bo
        ann.type("exit")
        await rename(ann, new)
        ann.send("ready")
        await ann.shows(phase="play", standing="solved", points={new: 12, "Bo": 10})
        await solve(bo)
        await order(host, "next")
    await table.clock.advance(1)
    await ann.shows(phase="end", points={new: 24, "Bo": 20})
    assert await grid(host) == {new: ["solved", "solved"], "Bo": ["solved", "solved"]}
    assert saved() == {new: (2, 24), "Bo": (2, 20)}
    assert f"Anm is now called {new}." in table.log


@at_a_table(hands=1)
async def test_after_a_game_her_earlier_hands_and_her_review_go_with_her_too(table):
    Store().save([("Anm", LAST_WEEK)])
    host, (ann, bo) = await table.host(), await table.start("Anm", "Bo")
    await solve(ann)
    await table.end_the_break()
    await rename(ann, "Ann")
    await bo.shows(phase="end", points={"Ann": 10, "Bo": 0})
    await host.shows(former=[])
    assert await grid(host) == {"Ann": ["solved"], "Bo": [None]}
    assert saved() == {"Ann": (2, 10)}
    assert due("Ann") == [(3, 3, 8, 8)]
    assert b"Anm" not in Store().path.read_bytes()


@at_a_table(hands=1)
async def test_two_pupils_who_both_have_earlier_hands_are_not_merged_by_a_tap(table):
    Store().save([("Bo", LAST_WEEK), ("Bob", LAST_WEEK)])
    (bob,) = await table.start("Bo")
    bob.type("deal")
    await bob.shows(showing=True)
    bob.next()
    await rename(bob, "bob")
    assert saved() == {"Bo": (1, 0), "Bob": (2, 0)}
    assert (due("Bo"), due("Bob")) == ([(3, 3, 8, 8)], [(3, 3, 8, 8), (1, 2, 3, 4)])


@at_a_table(hands=1)
async def test_handing_the_phone_on_moves_nothing(table):
    (ann,) = await table.start("Ann")
    await solve(ann)
    ann.next()
    await rename(ann, "Tim", how="hand_over")
    assert (ann["name"], saved()) == ("Tim", {"Ann": (1, 10)})
    await rename(ann, "ANN")  # nor can Tim take her points
    assert "already at the table" in ann["problem"]


@at_a_table(save=False)
async def test_a_table_that_saves_nothing_renames_nothing_in_the_file(table):
    Store().save([("Anm", LAST_WEEK)])
    await rename(await table.join("Anm"), "Ann")
    assert saved() == {"Anm": (1, 0)}


@pytest.mark.parametrize("has_gone", [False, True])
@at_a_table(everyone=True, hands=1)
async def test_a_removed_name_is_gone_from_the_whole_sitting_and_keeps_its_earlier_days(table, has_gone):
    Store().save([("Rude", LAST_WEEK)])
    host, (rude, bo, cy) = await table.host(), await table.start("Rude", "Bo", "Cy")
    await solve(rude, cy)
    cy.type("exit")
    await solve(bo)
    await order(host, "next")
    if has_gone:
        await rename(rude, "Sweet", how="hand_over")
    await order(host, "start")
    await solve(rude, bo)
    await order(host, "next", "remove", name="RUDE")
    assert saved()["Rude"] == (1, 0)
    await cy.shows(game=1, points={"Bo": 10, "Cy": 10})


@pytest.mark.parametrize("file", ["free", "locked throughout", "locked for the removal", "locked for its undoing"])
@pytest.mark.parametrize("comes_back", [False, True])
@at_a_table(everyone=True, hands=2)
async def test_undoing_a_removal_reaches_the_ranking_the_grid_and_the_file(table, file, comes_back):
    host, (ann, bo) = await table.host(), await table.start("Ann", "Bo")
    await solve(ann, bo)
    with locked() if file == "locked throughout" else nullcontext():
        with locked() if file == "locked for the removal" else nullcontext():
            await order(host, "next", "remove", name="Ann")
        await table.clock.advance(1)
        assert host.points == {"Bo": 10}
        with locked() if file == "locked for its undoing" else nullcontext():
            await order(host, "free", name="ann")
    if comes_back:
        ann.send("join", name="ANN")
        ann.send("ready")
        await ann.shows(phase="play", name="Ann")
        await solve(ann)
    await solve(bo)
    await order(host, "next")
    await table.clock.advance(1)
    points = 24 if comes_back else 12
    assert host.points["Ann"] == points
    assert (await grid(host))["Ann"] == ["solved", "solved" if comes_back else None]
    assert saved()["Ann"] == (1 + comes_back, points)


@at_a_table(name="Dad", hands=2)
async def test_the_terminals_player_undoes_his_removal_by_asking_to_play(table):
    (ann,) = await table.start("Ann")
    table.type(RIGHT)
    await ann.shows(points={"Dad": 10, "Ann": 0})
    table.type("/remove dad")
    await ann.shows(points={"Ann": 0})
    assert saved() == {}
    table.type("play")
    await ann.shows(points={"Dad": 10, "Ann": 0})
    assert saved() == {"Dad": (1, 10)}


@pytest.mark.parametrize(
    "command",
    [
        [V1, "--stats", "--players", "Ann,Bbo"],
        [V1, "--stats", "--players", "Ann,Bbo", "--json"],
        [V1, "--stats", "--players", "Anm,Bbo"],
        [V1, "--forget", "--name", "Bbo"],
    ],
)
def test_a_name_that_nobody_has_is_answered_with_the_nearest(command):
    Store().save([("Ann", LAST_WEEK), ("Bo", LAST_WEEK)])
    done = run_script(*command)
    said = (done.stdout + done.stderr).replace("\n", "")
    assert "Nobody with saved hands is called Bbo. The nearest name is Bo." in said
    assert "0/0" not in said
