"""A phone changes only the hands that its own seat has played at this table."""

import sqlite3
from contextlib import closing, contextmanager, nullcontext
from datetime import date

import pytest
from games import V1, run_script
from served import RIGHT, at_a_table

from points24.progress.store import SavedHand, Store

LAST_WEEK = SavedHand("2026-01-05", "3 3 8 8", 24, "skipped", 0, 0, 9, 0)


def saved():
    """Give each name's number of hands and its points."""
    rows = Store().select("SELECT player, count(*), sum(points) FROM hands GROUP BY player")
    return {player: (hands, points) for player, hands, points in rows}


def last_weeks_rows():
    return Store().select("SELECT * FROM hands WHERE day = :day", day=LAST_WEEK.day)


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
@at_a_table(everyone=True, hands=1)
async def test_a_typo_is_put_right_after_the_game_that_ranks_her(table, file, new):
    host, (ann, bo) = await table.host(), await table.start("Anm", "Bo")
    with file():
        await solve(ann)
        ann.type("exit")
        ann.send("rename")
        await ann.shows(phase="end", mayRename=False)
        assert "Change your name when it is over" in ann["problem"]
        await solve(bo)
        await order(host, "next")
        await ann.shows(mayRename=True)
        await rename(ann, new)
    await table.clock.advance(1)
    assert saved() == {new: (1, 12), "Bo": (1, 10)}
    assert f"Anm is now called {new}." in table.log
    await order(host, "remove", name=new)
    assert saved() == {"Bo": (1, 10)}


@at_a_table(hands=1)
async def test_a_name_that_only_this_table_had_leaves_no_trace(table):
    (ann,) = await table.start("Anm")
    ann.type("deal")
    await ann.shows(showing=True)
    ann.next()
    await rename(ann, "Ann")
    assert due("Ann") == [(1, 2, 3, 4)]
    assert b"Anm" not in Store().path.read_bytes()


@at_a_table(hands=1)
async def test_joining_under_a_classmates_name_says_so_and_takes_none_of_his_hands(table):
    Store().save([("Tom", LAST_WEEK)] * 2)
    before = last_weeks_rows()
    tim = await table.join("tom")
    assert tim["saved"].startswith("tom has 2 saved hands already.")
    tim.send("ready")
    await tim.has_hand(1)
    await solve(tim)
    tim.next()
    await rename(tim, "Tim")
    assert (tim["saved"], saved()) == ("", {"Tom": (2, 0), "Tim": (1, 10)})
    assert (last_weeks_rows(), due("Tom"), due("Tim")) == (before, [(3, 3, 8, 8)], [])


@pytest.mark.parametrize("then", ["changes back", "is removed"])
@at_a_table(hands=1, cards="3 3 8 8")
async def test_a_borrowed_or_rude_name_gets_and_gives_no_earlier_hands(table, then):
    Store().save([("Nia", LAST_WEEK), ("Tom", LAST_WEEK)])
    before = last_weeks_rows()
    host, (nia,) = await table.host(), await table.start("Nia")
    nia.type("8/(3-8/3)")
    await nia.shows(gained=10)
    nia.next()
    for name in "Rude", "Tom":
        await rename(nia, name)
    await (rename(nia, "Nia") if then == "changes back" else order(host, "remove", name="Tom"))
    assert saved() == {"Nia": (2, 10) if then == "changes back" else (1, 0), "Tom": (1, 0)}
    assert last_weeks_rows() == before
    assert Store().select("SELECT solved_on FROM missed WHERE player = 'Tom'") == [(None,)]


@pytest.mark.parametrize("how", ["rename", "hand_over"])
@at_a_table(hands=1)
async def test_whoever_is_handed_a_phone_cannot_take_the_hands_that_were_played_on_it(table, how):
    (phone,) = await table.start("Bo")
    await solve(phone)
    phone.next()
    await rename(phone, "Cy", how="hand_over")
    phone.send("ready")
    await phone.shows(phase="play", game=2)
    phone.type("deal")
    await phone.shows(showing=True)
    phone.next()
    await rename(phone, "Bo", how=how)
    await rename(phone, "Cy")
    assert saved() == {"Bo": (1, 10), "Cy": (1, 0)}


@pytest.mark.parametrize("how", ["rename", "hand_over"])
@at_a_table(hands=1)
async def test_cancel_leads_back_to_the_final_screen(table, how):
    ann, _ = await table.start("Ann", "Bo")
    await solve(ann)
    await table.end_the_break()
    await rename(ann, "Bo", how)
    assert "already at the table" in ann["problem"]
    ann.send("cancel")
    await ann.shows(phase="end", name="Ann", problem="", points={"Ann": 10, "Bo": 0})
    assert (await table.host())["claims"] == []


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
        ann.close()
        with locked() if file == "locked for its undoing" else nullcontext():
            await order(host, "free", name="ann")
    if comes_back:
        ann = await table.join("ANN")
        await ann.shows(phase="play", name="Ann")
        await solve(ann)
    await solve(bo)
    await order(host, "next")
    await table.clock.advance(1)
    points = 24 if comes_back else 12
    assert host.points["Ann"] == points
    assert (await grid(host))["Ann"] == ["solved", "solved" if comes_back else None]
    assert saved()["Ann"] == (1 + comes_back, points)


@pytest.mark.parametrize("hand_ends_first", [False, True])
@at_a_table(everyone=True)
async def test_undoing_a_removal_in_mid_hand_gives_back_the_solve_and_the_phone(table, hand_ends_first):
    host, (ann, bo) = await table.host(), await table.start("Ann", "Bo")
    await solve(ann)
    await order(host, "remove", name="Ann")
    assert "removed" in ann["problem"]
    if hand_ends_first:
        await solve(bo)
        assert (host.points, saved()) == ({"Bo": 12}, {"Bo": (1, 12)})
    await order(host, "free", name="Ann")
    await ann.shows(phase="play", problem="", standing="solved")
    await solve(bo)
    points = {"Ann": 10, "Bo": 12} if hand_ends_first else {"Ann": 12, "Bo": 10}
    await order(host, "end")
    assert (host.points, saved()) == (points, {name: (1, points[name]) for name in points})
    assert await grid(host) == {"Ann": ["solved"], "Bo": ["solved"]}


@at_a_table(name="Dad", hands=2)
async def test_the_terminals_player_undoes_his_removal_by_asking_to_play(table):
    (ann,) = await table.start("Ann")
    table.type(RIGHT)
    await ann.shows(points={"Dad": 10, "Ann": 0})
    table.type("/remove dad")
    await ann.shows(points={"Ann": 0})
    assert saved() == {"Ann": (1, 0)}
    table.type("play")
    await ann.shows(points={"Dad": 10, "Ann": 0})
    assert saved() == {"Dad": (1, 10), "Ann": (1, 0)}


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
