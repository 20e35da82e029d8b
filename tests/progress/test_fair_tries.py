"""Figures, rungs, bests and reviews move only for a fair try in the player's own name."""

import re
import shlex
import sqlite3
import sys
import threading
from contextlib import closing
from html import unescape

import pytest
from games import V1, ScriptedClock, play, run_script
from served import RIGHT, at_a_table

from calc_24_points import solve
from points24.cli import sheet24
from points24.progress import recorder, store
from points24.progress.player_stats import player_stats
from points24.progress.store import Store
from points24.rules.levels import daily_hands

DAY = ScriptedClock().day
ANSWERS = [solve(cards) for cards in daily_hands(DAY)]


def stats(name):
    return player_stats(Store(), name, DAY)


def files():
    return b"".join(path.read_bytes() for path in Store().path.parent.iterdir())


@at_a_table(daily=DAY, cards=None, seed=None)
async def test_a_daily_replay_says_so_first_and_changes_nothing(table):
    async def play_through(page, game, lines):
        page.send("ready")
        await page.shows(phase="play", game=game)
        for number, line in enumerate(lines, 1):
            await page.has_hand(number)
            assert ("This is a replay" in page.text) == (game == 2)
            page.type(line)
            await page.shows(showing=True)
            page.next()
        await page.shows(phase="end")

    ann = await table.join("Ann")
    await play_through(ann, 1, [ANSWERS[0], *["deal"] * 4])
    before = stats("Ann")
    assert "This is a replay" in ann["next"]["about"][-1]
    assert before["due"] == 4
    await play_through(ann, 2, ANSWERS)
    assert stats("Ann") == before
    assert "personal best" not in table.log


@at_a_table(hands=1, ladder=True)
async def test_given_cards_that_are_played_again_move_no_rung_and_clear_no_review(table):
    ann = await table.join("Ann")
    for game, line in enumerate(["deal", RIGHT], 1):
        ann.send("ready")
        await ann.shows(phase="play", game=game)
        await ann.has_hand(1)
        ann.type(line)
        await ann.shows(showing=True, rung=1)
        ann.next()
        await ann.shows(phase="end")
    assert [stats("Ann")[figure] for figure in ("rung", "due", "best_streak")] == [1, 1, 0]


def test_anothers_hint_neither_lowers_his_rung_nor_makes_the_hand_missed():
    game = play("hint", "pass", RIGHT, cards="1 2 3 4", players="Ann,Bob", save=True)
    assert game.points == [10]
    assert [stats("Bob")[figure] for figure in ("solved", "rung", "missed")] == [1, None, []]
    assert stats("Ann")["due"] == 1


def test_a_hint_that_costs_nothing_is_not_counted():
    play(*["hint"] * 5, "8/(3-8/3)", cards="3 3 8 8", name="Ann")
    assert Store().select("SELECT hints FROM hands") == [(3,)]


def test_a_review_sets_no_personal_best_and_moves_no_rung():
    play(30, RIGHT, "help", "help", cards="1 2 3 4; 1 1 4 6; 3 3 8 8", name="Ann")
    before = stats("Ann")
    game = play("4*6*1*1", "8/(3-8/3)", name="Ann", review=True)
    assert game.points == [10, 10]
    assert "personal best" not in game
    assert stats("Ann")["due"] == 0
    assert all(stats("Ann")[figure] == before[figure] for figure in ("rung", "best_streak", "levels"))


@at_a_table(everyone=True)
async def test_those_who_gave_up_have_missed_the_hand_when_the_host_ends_the_game(table):
    ann, bo, cy = await table.start("Ann", "Bo", "Cy")
    for page in ann, bo:
        page.type("deal")
        await page.shows(standing="out")
    table.type("/end")
    await cy.shows(phase="end")
    assert Store().select("SELECT player, outcome FROM hands") == [("Ann", "skipped"), ("Bo", "skipped")]


@at_a_table(minutes=1)
async def test_the_hand_in_which_a_sprint_ends_is_solved_and_not_counted(table):
    host, (ann,) = await table.host(), await table.start("Ann")
    await table.clock.advance(60)
    await ann.shows(phase="end", text="does not count. One solution was 1 × 2 × 3 × 4 = 24.")
    assert "One solution was" in host.text
    assert "1 * 2 * 3 * 4 = 24" in table.log
    assert stats("Ann")["hands"] == 0


@pytest.mark.parametrize("slip", [[], ["--group", "3C"], ["--group", "3B", "--name", "Anne"]])
def test_an_export_is_never_replaced_by_an_empty_one(slip, home):
    play(RIGHT, cards="1 2 3 4", name="Ann", group="3B")
    run_script(V1, "--stats", "--csv", "--out", "class.csv", "--group", "3B")
    done = run_script(V1, "--stats", "--csv", "--out", "class.csv", *slip)
    assert done.returncode == 2
    assert "--group:\n  3B" in done.stderr
    assert "Ann" in (home / "class.csv").read_text("utf-8")


def sheet(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["sheet24", *arguments])
    sheet24.main()


def test_a_review_sheet_names_the_groups_and_plays_as_its_pupil(home, monkeypatch, capsys):
    play("deal", cards="1 2 3 4", name="Ann Lee", group="3B")
    with pytest.raises(SystemExit):
        sheet(monkeypatch, "--review", "--name", "Ann Lee")
    assert "The groups are: 3B" in capsys.readouterr().err
    sheet(monkeypatch, "--review", "--name", "Ann Lee", "--group", "3B", "--out", "ann.html")
    command = unescape(re.search("<code>play24 (.*?)</code>", (home / "ann.html").read_text("utf-8"))[1])
    assert f"Ann Lee> {RIGHT}" in run_script(V1, *shlex.split(command), typed=RIGHT).stdout
    assert Store("3B").players() == ["Ann Lee"]


def test_a_name_that_promises_another_format_is_refused(home, monkeypatch, capsys):
    with pytest.raises(SystemExit):
        sheet(monkeypatch, "--out", "x.PDF")
    assert "open the page in a browser, and print it" in capsys.readouterr().err
    play(RIGHT, cards="1 2 3 4", name="Ann")
    assert "End it in .csv" in run_script(V1, "--stats", "--csv", "--out", "x.xlsx").stderr
    assert not list(home.glob("x.*"))


@pytest.mark.parametrize("game", ["review", "ladder"])
def test_a_terminal_says_that_a_locked_record_cannot_be_read(game, monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.01)
    play("deal", cards="1 2 3 4", name="Ann")
    with closing(sqlite3.connect(Store().path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        shown = play(name="Ann", **{game: True})
    assert "does not know your earlier hands" in shown
    assert "No hand is due" not in shown
    assert "Rung" not in shown


def test_a_file_that_becomes_writable_as_the_game_closes_gets_its_hands(monkeypatch):
    monkeypatch.setattr(recorder, "LAST_SECONDS", 30)
    play(name="Ann")
    Store().path.chmod(0o444)
    game = play(RIGHT, threading.Timer(0.5, Store().path.chmod, [0o644]).start, cards="1 2 3 4", name="Ann")
    assert "is read-only" in game
    assert "lost" not in game
    assert stats("Ann")["solved"] == 1


@pytest.fixture
def vacuums(monkeypatch):
    """For each VACUUM in turn, whether it fails. SQLite is as most builds have it, and keeps what it deletes."""
    fails, connect = [], sqlite3.connect

    class Connection(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement == "VACUUM" and fails and fails.pop(0):
                raise sqlite3.OperationalError("database or disk is full")
            return super().execute(statement, *values)

    def connect_plainly(*arguments, **details):
        database = connect(*arguments, factory=Connection, **details)
        database.execute("PRAGMA secure_delete = OFF")
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_plainly)
    return fails


@pytest.mark.parametrize("fails", [[True], [False, True]])
def test_forgetting_changes_nothing_or_leaves_no_trace(fails, vacuums):
    play(*["deal"] * 5, name="Zelda")
    vacuums.extend(fails)
    status = run_script(V1, "--name", "Zelda", "--forget").returncode
    assert (status, stats("Zelda")["hands"], b"Zelda" in files()) == ((2, 5, True) if fails[0] else (0, 0, False))


@at_a_table()
async def test_the_hosts_remove_leaves_no_trace_either(table, vacuums):
    _, zelda = await table.start("Ann", "Zelda")
    zelda.type(RIGHT)
    await zelda.shows(gained=10)
    assert b"Zelda" in files()
    table.type("/remove Zelda")
    await zelda.shows(phase="join")
    assert b"Zelda" not in files()
