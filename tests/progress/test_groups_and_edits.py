"""Records that can be trusted, kept apart, edited and taken away."""

import asyncio
import csv
import io
import json
import sqlite3
import sys
import threading
import time
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import date
from pathlib import Path

import pytest
from chromium import LAPTOP, Device, chromium
from games import V1, play, run_script
from open_table import Table
from served import RIGHT, WRONG, at_a_table, eventually, served

from points24.cli import meter, sheet24
from points24.cli.progress_commands import show_or_edit_progress
from points24.progress import store
from points24.progress.player_stats import player_stats
from points24.progress.store import Store
from points24.rules.options import Options
from points24.texts.wording import Texts

HANDS = "1 2 3 4; 1 1 4 6; 3 3 8 8; 1 5 5 5"


def rows(group=None):
    return Store(group).select("SELECT player, outcome FROM hands ORDER BY id")


def due(name):
    return [cards for cards, _ in Store().due(name, date(2030, 1, 1))]


def command(*arguments, **details):
    return run_script(V1, *arguments, **details)


@contextmanager
def locked():
    with closing(sqlite3.connect(Store().path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


# A passing fault


def test_a_terminal_waits_for_another_writer_and_saves_before_it_deals_again():
    play(name="Ann")
    with closing(sqlite3.connect(Store().path, check_same_thread=False)) as other:
        seen, letting_go = [], threading.Timer(0.5, other.rollback)
        script = [lambda: other.execute("BEGIN IMMEDIATE"), letting_go.start, RIGHT, lambda: seen.extend(rows())]
        game = play(*script, cards=HANDS, name="Ann")
        letting_go.join()
    assert seen == [("Ann", "solved")]
    assert "is locked" not in game


@pytest.mark.parametrize("then", [[], [2], ["deal"]], ids=["at the end", "by the clock", "with the next hand"])
def test_hands_that_could_not_be_written_are_written_later(then, monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.01)
    play(name="Ann")
    with closing(sqlite3.connect(Store().path)) as other:
        seen = []
        script = [lambda: other.execute("BEGIN EXCLUSIVE"), RIGHT, "deal", other.rollback, *then]
        game = play(*script, lambda: seen.extend(rows()), cards=HANDS, name="Ann")
    assert rows()[:2] == [("Ann", "solved"), ("Ann", "skipped")]
    assert bool(seen) == bool(then)
    assert game.count("is locked") == game.count("All hands are saved now") == 1
    assert "lost" not in game


@at_a_table(seconds=60, hands=1)
async def test_the_host_is_told_until_all_is_saved_even_after_the_game(table):
    host, (ann, bo) = await table.host(), await table.start("Ann", "Bo")
    with locked():
        ann.type(RIGHT)
        bo.type(RIGHT)
        await host.shows(unsaved=True)
        host.order("next")
        await bo.shows(phase="end", unsaved=None)
        host.order("start")
        await bo.shows(phase="play")
        assert host["unsaved"]
        assert "sqlite" not in "".join(bo.heard)
    await table.clock.advance(1)
    await host.shows(unsaved=False)
    assert sorted(rows()) == [("Ann", "solved"), ("Bo", "solved")]


@pytest.fixture
def lock_waits(monkeypatch):
    """The seconds that each use of the file may wait for a lock. Here none really waits."""
    waits, connect = [], sqlite3.connect

    def connect_at_once(path, timeout=0, **details):
        waits.append(timeout)
        return connect(path, timeout=0, **details)

    monkeypatch.setattr(sqlite3, "connect", connect_at_once)
    return waits


def test_a_terminal_waits_only_once_for_a_lock_that_stays(lock_waits):
    play(name="Ann")
    with closing(sqlite3.connect(Store().path)) as other:
        waited = []
        script = [lambda: other.execute("BEGIN EXCLUSIVE"), lock_waits.clear, RIGHT, "deal", 3, "deal"]
        play(*script, lambda: waited.extend(lock_waits), cards=HANDS, name="Ann")
    assert len(waited) > 3
    assert sum(waited) == store.LOCK_SECONDS


@at_a_table()
async def test_a_served_table_does_not_stall_for_a_lock(table, lock_waits):
    (ann,) = await table.start("Ann")
    with locked():
        lock_waits.clear()
        ann.type(RIGHT)
        await ann.shows(unsaved=True)
        await table.clock.advance(3)
        assert len(lock_waits) > 1
        assert sum(lock_waits) <= 0.1


def test_a_lone_player_is_told_and_closing_the_table_saves():
    async def story():
        async with served() as table:
            (ann,) = await table.start("Ann")
            with locked():
                ann.type(RIGHT)
                await ann.shows(unsaved=True)

    asyncio.run(story())
    assert rows() == [("Ann", "solved")]


# Groups


def test_groups_keep_two_emmas_apart():
    play(RIGHT, cards=HANDS, name="Emma", group="3B")
    assert "The groups are now: 3B, 四年级" in play("deal", cards=HANDS, name="Emma", group="四年级")
    play(RIGHT, cards=HANDS, players="Emma,Bo", group="3b")
    assert (rows("3B"), rows("四年级"), rows()) == ([("Emma", "solved")] * 2, [("Emma", "skipped")], [])
    assert play(name="Emma", group="四年级", review=True).deals == ["1 2 3 4"]
    assert json.loads(command("--stats", "--json", "--group", "3B", "--name", "Emma").stdout)["solved"] == 2
    for typo in ["--group", "3C"], ["--name", "Emma"], ["--group", "3B"]:
        assert command("--stats", *typo).stdout.endswith("--group:\n  3B\n  四年级\n")
    assert "3B" in command("--stats", "--csv", "--group", "3C").stderr


@pytest.mark.parametrize("group", ["../x", "/etc/a", "..", "C:\\a", "CON", "a%2Fb", "*", "a.b ?", "😀" * 40, "صف"])
def test_the_name_of_a_group_is_no_path(group, home):
    play(RIGHT, cards=HANDS, name="Ann", group=group)
    assert [path.parent for path in home.parent.rglob("*.sqlite3")] == [Store().path.parent]
    assert rows(group) == [("Ann", "solved")]
    assert group[:20] in command("--stats").stdout


# Editing


def test_renaming_and_merging():
    play("deal", "deal", cards=HANDS, name="Anm")
    play(RIGHT, cards=HANDS, name="Bo")
    assert "Anm is now Ann, with 2 hands" in command("--name", "Anm", "--rename", "Ann").stdout
    assert due("Ann") == [(1, 2, 3, 4), (1, 1, 4, 6)]
    assert b"Anm" not in Store().path.read_bytes()
    assert "with 3 hands" in command("--name", "Bo", "--rename", "ANN").stdout
    assert Store().players() == ["Ann"]
    assert Store().select("SELECT solved_on FROM missed ORDER BY id") == [("2027-01-04",), (None,)]
    command("--name", "Ann", "--rename", "ANN")
    assert Store().players() == ["ANN"]
    assert len(due("ann")) == 2


@pytest.mark.parametrize(
    "released, name", [("progress_v1.sqlite3", "小明"), ("progress_v1_spellings.sqlite3", "ÉMILE")]
)
def test_forgetting_leaves_no_trace_in_a_released_file(released, name):
    Store().path.parent.mkdir(parents=True)
    Store().path.write_bytes(Path(__file__).with_name(released).read_bytes())
    play("deal", cards=HANDS, name="Bo")
    assert command("--name", name, "--forget").returncode == 0
    assert due("Bo") == [(1, 2, 3, 4)]
    left = b"".join(path.read_bytes() for path in Store().path.parent.iterdir())
    assert b"mile" not in left
    assert "小明".encode() not in left
    assert b"Bo" in left


@pytest.mark.parametrize("answer, left", [("y\n", []), ("是\n", []), ("\n", ["Ann"]), ("", ["Ann"]), ("no\n", ["Ann"])])
def test_a_terminal_is_asked_first(answer, left, monkeypatch, capsys):
    play(RIGHT, cards=HANDS, name="Ann")
    monkeypatch.setattr(sys, "stdin", type("Terminal", (io.StringIO,), {"isatty": lambda self: True})(answer))
    with suppress(SystemExit):
        show_or_edit_progress(Options(name="Ann", forget=True), Texts("en"))
    assert "This deletes Ann, with 1 hand, for good. Go on?" in capsys.readouterr().err
    assert Store().players() == left


def test_an_edit_that_fails_half_way_changes_nothing():
    play("deal", cards=HANDS, name="Ann")
    with closing(sqlite3.connect(Store().path)) as database, database:
        for change in "DELETE", "UPDATE":
            database.execute(f"CREATE TRIGGER no_{change} BEFORE {change} ON missed BEGIN SELECT raise(FAIL, 'x'); END")
    for edit in ["--forget"], ["--rename", "Bo"]:
        assert command("--name", "Ann", *edit).returncode == 2
        assert rows() == [("Ann", "skipped")]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["--forget"], "add --name"),
        (["--forget", "--name", "Nobody"], "Nothing is saved for Nobody"),
        (["--forget", "--name", "Ann", "--rename", "Bo"], "cannot go with"),
        (["--rename", "Peter", "--name", "Ann"], "dealer's name"),
        (["--stats", "--out", "a.csv"], "--out goes with"),
        (["--group", "x" * 41], "40 characters"),
    ],
)
def test_what_makes_no_sense_is_refused(arguments, cause):
    done = command(*arguments)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize("when", ["in the game", "after it", "while locked"])
@at_a_table(seconds=60, hands=3, cards="1 2 3 4; 3 3 8 8; 1 2 3 4")
async def test_a_removed_pupil_leaves_no_row_of_that_game(table, when):
    Store().save([("Bo", store.SavedHand("2026-01-05", "1 2 3 4", 24, "skipped", 0, 0, 9, 0))])
    before = [Store().select(f"SELECT {columns}") for columns in ("* FROM hands", "cards, solved_on FROM missed")]
    host, (ann, bo) = await table.host(), await table.start("Ann", "Bo")
    for number, answer in enumerate([RIGHT, "deal"], 1):
        await ann.has_hand(number)
        ann.type(RIGHT if number == 1 else "8/(3-8/3)")
        bo.type(answer, hand=number)
        await host.has_hand(number, on=False)
        host.order("next")
    if when == "after it":
        host.order("end")
        await bo.shows(phase="end")
    with locked() if when == "while locked" else nullcontext():
        host.order("remove", "Bo")
        await eventually(lambda: "Bo" not in host.points)
    await table.clock.advance(1)
    assert Store().select("SELECT * FROM hands WHERE player = 'Bo'") == before[0]
    assert len(rows()) == 3
    assert Store().select("SELECT cards, solved_on FROM missed") == before[1]


@at_a_table(seconds=60, hands=1)
async def test_a_removal_takes_the_rows_of_an_earlier_game_that_were_saved_late(table):
    host, (ann, bo) = await table.host(), await table.start("Ann", "Bo")
    with locked():
        for game in 1, 2:
            await bo.shows(game=game, phase="play")
            await ann.has_hand(1)
            ann.type(RIGHT)
            bo.type(RIGHT if game == 1 else "deal")
            await host.shows(game=game, showing=True)
            if game == 1:
                host.order("next")
                await bo.shows(phase="end")
                host.order("start")
    await table.clock.advance(1)
    host.order("remove", "Bo")
    await host.is_current()
    assert sorted(rows()) == [("Ann", "solved"), ("Ann", "solved")]


# The host's overview


async def play_a_lesson(table, host_order):
    ann, bo, cy = pages = await table.start("Ann", "=Bo", "Cy")
    for page, lines in (ann, [RIGHT]), (bo, [WRONG, WRONG, RIGHT]), (cy, ["hint", RIGHT]):
        for line in lines:
            page.type(line)
            await page.is_current()
    await ann.has_hand(1, on=False)
    host_order("next")
    await ann.has_hand(2)
    ann.type("8/(3-8/3)")
    await ann.is_current()
    await table.clock.advance(60)
    host_order("next")
    await ann.shows(phase="end")
    return pages


@at_a_table(seconds=60, hands=2, cards="1 2 3 4; 3 3 8 8")
async def test_the_host_alone_sees_pupils_by_hands_and_only_on_asking(table):
    host = await table.host()
    ann, *_ = await play_a_lesson(table, host.order)
    assert not any("overview" in state for state in host.heard)
    host.send("overview", open=True)
    await eventually(lambda: host["overview"])
    assert list(csv.reader(io.StringIO(host["overview"]["spreadsheet"].removeprefix("\ufeff")))) == [
        ["Name", "Points", "Solved", "1: 1 2 3 4", "2: 3 3 8 8 (most missed)"],
        ["Ann", "24", "2", "solved", "solved"],
        ["'=Bo", "8", "1", "solved, wrong tries: 2", "not solved"],
        ["Cy", "7", "1", "with a hint", "not solved"],
    ]
    ann.send("overview", open=True)
    await ann.is_dropped()
    host.order("start")
    await host.shows(playing=True, overview=None)


@pytest.mark.browser
@at_a_table(seconds=60, hands=2, cards="1 2 3 4; 3 3 8 8")
async def test_the_overview_in_a_browser(table):
    async with chromium() as browser:
        host = await Device.open(browser, table.links[1], **LAPTOP)
        await host.sees("Nobody")
        await play_a_lesson(table, lambda order: table.type(f"/{order}"))
        await host.press("Pupils by hands")
        await host.sees("▲ 2")
        assert await host.page.locator("#grid tbody td").all_inner_texts() == ["✓", "✓", "✓2", "✗", "?", "✗"]
        async with host.page.expect_download() as download:
            await host.press("Download")
        assert Path(await (await download.value).path()).read_bytes().startswith(b'\xef\xbb\xbf"Name"')
        assert not await host.serious_faults()
        await host.press("Close")
        await host.sees("Ranking")
        assert not await host.page.locator("#grid td").count()
        assert not host.errors


# Taking away


def test_the_spreadsheet_is_written_whole_and_overwrites_only_its_like(home):
    play(*["deal"] * 14, name="王芳")
    for _ in range(2):
        assert command("--stats", "--csv", "--out", "class.csv", cwd=home).returncode == 0
    (row,) = csv.DictReader(io.StringIO((home / "class.csv").read_text("utf-8-sig")))
    assert row["name"] == "王芳"
    assert len(row["missed"].split("; ")) == 14
    for other in home / "marks.csv", Store().path:
        other.write_bytes(kept := other.read_bytes() if other.exists() else b"name,mark\n")
        assert "left alone" in command("--stats", "--csv", "--out", other).stderr
        assert other.read_bytes() == kept


def test_long_names_and_names_with_commas():
    names = ["Maximiliana von Hohen A", "Maximiliana von Hohen B", "Li, Ann", "Li, Bo"]
    for name in names:
        play(RIGHT, cards=HANDS, name=name)
    shown = command("--stats", "--players", ",".join(names)).stdout
    assert all(name in shown for name in names)
    assert shown.count("1/1") == 4
    for name in "Li", "Ann":
        play(RIGHT, cards=HANDS, name=name)
    assert "so are its parts" in command("--stats", "--players", "Li, Ann").stderr
    assert "Solved 1 of 1" in command("--stats", "--name", "Li, Ann").stdout


# The rung


def rung(name):
    return player_stats(Store(), name, date.today())["rung"]


def test_losing_to_a_friend_in_a_race_moves_no_rung_but_losing_to_gauss_does():
    table = Table("Ann", "Bo", race=4, ladder=True, save=True).play(("Ann", "1+2="), ("Bo", RIGHT))
    assert rung("Ann") is None
    assert table.peter.game.dealer.ladder.rung == 10
    assert player_stats(Store(), "Ann", date.today())["races"] == {"hands": 1, "solved": 0}
    table = Table("Ann", "Bo", race=4, ladder=True, save=True, hands=1).play(("Ann", "1+2="), 1000)
    assert rung("Ann") == table.peter.game.dealer.ladder.rung == 1


@pytest.mark.parametrize("bo", [RIGHT, WRONG])
def test_running_out_of_a_class_hands_time_is_a_miss(bo):
    table = Table("Ann", "Bo", web=True, seconds=60, ladder=True, hands=1).play(("Bo", bo), 60, 60)
    assert rung("Ann") == table.peter.game.dealer.ladder.rung == 1


# Sheets


def make_a_sheet(home, monkeypatch, *arguments):
    monkeypatch.chdir(home)
    monkeypatch.setattr(sys, "argv", ["sheet24", *arguments])
    sheet24.main()


def test_a_review_sheet_has_its_pupils_name(home, monkeypatch):
    for name, group in ("A/<b>", None), ("Emma", "3B"):
        play("deal", cards=HANDS, name=name, group=group)
        make_a_sheet(home, monkeypatch, "--review", "--name", name, *(["--group", group] if group else []))
    assert "<h1>Make 24 for A/&lt;b&gt;</h1>" in (home / "sheet24-A-b.html").read_text("utf-8")
    assert "<h1>Key: Make 24 for Emma</h1>" in (home / "sheet24-3B-Emma.html").read_text("utf-8")


def test_long_work_shows_how_far_it_has_got(monkeypatch, capsys):
    monkeypatch.setattr(meter, "QUIET_SECONDS", 0)
    monkeypatch.setattr(meter, "LOG_SECONDS", 0.001)
    with meter.Meter(Texts("en"), "sheet_finding") as shown:
        for done, _ in enumerate(shown.through("sheet_solving", "ab", 2)):
            while f"Working out the key: {done} of 2" not in (said := capsys.readouterr().err):
                time.sleep(0.001)
    assert "1 of 2" in said
