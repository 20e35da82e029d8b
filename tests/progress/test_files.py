"""Records are private, whole and kept."""

import asyncio
import errno
import os
import shutil
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from games import V1, play, run_script
from served import RIGHT, at_a_table, served

from points24.progress import store
from points24.progress.store import Saved, Store
from points24.rules.phrase import Problem

HANDS = "1 2 3 4; 1 1 4 6; 3 3 8 8"
with_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a user's folder private by itself")


@pytest.fixture(autouse=True)
def brief_waits(monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.01)


@pytest.fixture
def full_disk(monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda step: monkeypatch.setattr(os, step, fail)


def rows():
    return Store().select("SELECT player, outcome FROM hands ORDER BY id")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def folder():
    return Store().path.parent


@contextmanager
def locked():
    with closing(sqlite3.connect(Store().path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@with_modes
def test_only_the_owner_can_read_a_new_file_or_an_export(home):
    play(RIGHT, cards=HANDS, name="Ann")
    run_script(V1, "--stats", "--csv", "--out", home / "class.csv")
    assert [mode(path) for path in (folder(), Store().path, home / "class.csv")] == [0o700, 0o600, 0o600]


@with_modes
def test_any_command_makes_the_old_files_of_every_group_private():
    folder().mkdir(0o755, parents=True)
    for group, old_mode in (None, 0o644), ("3B", 0o444):
        shutil.copy(Path(__file__).with_name("progress_v1.sqlite3"), Store(group).path)
        Store(group).path.chmod(old_mode)
    assert run_script(V1, "--stats").returncode == 0
    assert [mode(path) for path in (folder(), Store().path, Store("3B").path)] == [0o700, 0o600, 0o400]


def test_an_export_that_fails_leaves_the_earlier_one_whole(tmp_path, full_disk):
    (desk := tmp_path / "desk").mkdir()
    export = [V1, "--stats", "--csv", "--out", out := desk / "class.csv"]
    play(RIGHT, cards=HANDS, name="Ann")
    run_script(*export)
    earlier = out.read_bytes()
    play(RIGHT, cards=HANDS, name="Bo")
    full_disk("fsync")
    done = run_script(*export)
    assert (done.returncode, done.stderr) == (2, f"{out} cannot be used: No space left on device.\n")
    assert {path: path.read_bytes() for path in desk.iterdir()} == {out: earlier}


@pytest.mark.parametrize("next_command", [["--stats"], ["--name", "Bo"]])
def test_hands_that_cannot_be_saved_go_into_a_spare_file_which_the_next_command_takes_in(next_command):
    play(name="Ann")
    Store().path.chmod(0o400)
    done = run_script(V1, "--name", "Ann", "--cards", HANDS, typed=f"{RIGHT}\ndeal\n")
    (spare,) = Store().spares
    assert done.returncode == 0
    assert f"are in {spare}." in done.stdout
    assert rows() == []

    Store().path.chmod(0o600)
    run_script(V1, *next_command)
    assert list(folder().iterdir()) == [Store().path]
    assert rows() == [("Ann", "solved"), ("Ann", "skipped")]
    assert Store().select("SELECT cards FROM missed") == [("1 1 4 6",)]


def test_a_stored_spare_file_is_taken_in():
    folder().mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("progress_v1.spare"), folder() / "progress.sqlite3.1-1.spare")
    assert rows() == [("小明", "solved"), ("小明", "skipped")]


def test_commands_that_start_together_take_a_spare_in_once(monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 10)
    Store().prepare()
    for _ in range(10):
        Store().write_a_spare([("Ann", Saved("2027-01-04", "1 2 3 4", 24, "skipped", 0, 0, 9, 0))], [])
    with ThreadPoolExecutor(4) as commands:
        list(commands.map(lambda _: rows(), range(4)))
    assert len(rows()) == 10
    assert Store().spares == []


def test_the_status_says_so_if_the_spare_fails_too(full_disk):
    play(name="Ann")
    Store().path.chmod(0o400)
    full_disk("replace")
    done = run_script(V1, "--name", "Ann", "--cards", HANDS, typed=f"{RIGHT}\n")
    assert done.returncode == 2
    assert "Thanks for playing" in done.stdout
    assert "are lost, as the spare file failed too" in done.stderr


def close_a_table_on_a_locked_file():
    """Both play a hand. Then the file is locked, Bo is removed and Ann plays another."""

    async def story(other_program):
        async with served(everyone=True) as table:
            ann, bo = await table.start("Ann", "Bo")
            ann.type(RIGHT)
            bo.type("deal")
            await ann.shows(showing=True)
            other_program.execute("BEGIN EXCLUSIVE")
            table.type("/remove Bo")
            await table.end_the_break()
            await ann.has_hand(2)
            ann.type("deal")
            await ann.has_hand(2, on=False)
        return table.log

    Store().prepare()
    with closing(sqlite3.connect(Store().path)) as other_program:
        return asyncio.run(story(other_program))


def test_a_table_sets_aside_its_hands_and_its_removals():
    assert "The next command takes them in" in close_a_table_on_a_locked_file()
    assert rows() == [("Ann", "solved"), ("Ann", "skipped")]


def test_a_table_that_loses_hands_raises_that(full_disk):
    full_disk("replace")
    with pytest.raises(Problem, match="are lost"):
        close_a_table_on_a_locked_file()


def test_forgetting_covers_a_spare_and_is_refused_while_one_is_damaged():
    play(name="Ann")
    with locked():
        play(RIGHT, cards=HANDS, name="Ann")
    (damaged := folder() / "progress.sqlite3.1-1.spare").write_text("not a database at all" * 20)
    assert f"The hands in {damaged} cannot be taken in" in run_script(V1, "--name", "Ann", "--forget").stderr
    damaged.unlink()
    assert "Ann is forgotten, with 1 hand" in run_script(V1, "--name", "Ann", "--forget").stdout
    assert rows() == []


@pytest.mark.parametrize("mend", [["--forget"], ["--rename", "Anna"]])
@at_a_table()
async def test_a_mend_is_refused_until_the_table_is_closed(table, mend):
    Store().save([("Ann", Saved("2027-01-04", "1 2 3 4", 24, "skipped", 0, 0, 9, 0))])
    await asyncio.to_thread(play, name="Bo")  # another game comes and goes
    refused = await asyncio.to_thread(run_script, V1, "--name", "Ann", *mend)
    assert (refused.returncode, rows()) == (2, [("Ann", "skipped")])
    assert "Close it, and try again" in refused.stderr
    table.type("/exit")
    await table.serving
    assert (await asyncio.to_thread(run_script, V1, "--name", "Ann", *mend)).returncode == 0
    assert "Ann" not in Store().players()
