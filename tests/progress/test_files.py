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
from datetime import date
from pathlib import Path

import pytest
from games import V1, play, run_command, run_script
from served import RIGHT, at_a_table, served

from points24.cli import progress_commands
from points24.locks import Lock
from points24.progress import store
from points24.progress.recorder import Recorder
from points24.progress.store import SavedHand, Store
from points24.rules.options import Options
from points24.rules.phrase import Problem

HANDS = "1 2 3 4; 1 1 4 6; 3 3 8 8"
MISSED = SavedHand("2027-01-04", "1 2 3 4", 24, "skipped", 0, 0, 9, 0)
STORED_SPARE = Path(__file__).with_name("progress_v1.spare")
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
    shutil.copy(STORED_SPARE, folder() / "progress.sqlite3.1-1.spare")
    assert rows() == [("小明", "solved"), ("小明", "skipped")]


def test_commands_that_start_together_take_a_spare_in_once(monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 10)
    Store().prepare()
    for _ in range(10):
        Store().write_a_spare([("Ann", MISSED)], [])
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


def test_forgetting_covers_a_spare():
    play(name="Ann")
    with locked():
        play(RIGHT, cards=HANDS, name="Ann")
    assert "Ann is forgotten, with 1 hand" in run_script(V1, "--name", "Ann", "--forget").stdout
    assert rows() == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[:5000],
        lambda whole: whole.replace(b'"Bo"', b'"Bx"'),
        lambda whole: whole.replace(b'[["Bo"', b'[\xff"Bo"'),
        lambda whole: whole.replace(b"CREATE", b"CR\xffATE"),
        lambda whole: STORED_SPARE.read_bytes().replace(b"solved", b"sulved"),
        lambda whole: STORED_SPARE.read_bytes().replace(b"[[", b"{["),
    ],
)
@pytest.mark.parametrize("command", ["play24", "play24 --stats", "play24 --forget", "sheet24 --review"])
def test_a_damaged_spare_is_named_and_kept_and_stops_nothing(damage, command):
    Store().save([("Ann", MISSED)])
    spare = Store().write_a_spare([("Bo", MISSED)], [])
    spare.write_bytes(damaged := damage(spare.read_bytes()))
    done = run_command(*command.split(), "--name", "Ann")
    assert done.returncode == 0
    assert f"{spare.name} are left out, and that file is kept: {spare} is damaged" in done.stdout + done.stderr
    assert spare.read_bytes() == damaged
    assert "Bo" not in Store().players()


def test_an_export_says_which_hands_wait_beside_a_read_only_file():
    Store().save([("Ann", MISSED)])
    spare = Store().write_a_spare([("Bo", MISSED)], [])
    Store().path.chmod(0o400)
    done = run_script(V1, "--stats", "--csv")
    assert "Ann" in done.stdout
    assert f"{spare.name} are left out, and that file is kept: {Store().path} is read-only." in done.stderr


def test_a_game_that_starts_while_forget_waits_for_its_answer_keeps_its_lock(monkeypatch):
    Store().save([("Ann", MISSED)])
    game = Recorder(Options(name="Ann"), date.today, at_a_terminal=False)
    monkeypatch.setattr(progress_commands, "_ask", lambda *question: game.open_game(Options(name="Ann"), ["Ann"]))
    done = run_script(V1, "--name", "Ann", "--forget")
    game.close()
    assert (done.returncode, rows(), game.notes) == (2, [("Ann", "skipped")], [])
    assert "Close it, and try again" in done.stderr


def test_a_game_that_starts_while_forget_is_at_work_says_so_and_saves_afterwards():
    Store().prepare()
    forgetting = Lock(Store().path)
    forgetting.take(alone=True)
    seen = []
    game = play(RIGHT, lambda: seen.extend(rows()), forgetting.release, cards=HANDS, name="Ann")
    assert "is being changed by --rename or --forget, so this game is not saved yet" in game
    assert (seen, rows()) == ([], [("Ann", "solved")])


def test_a_disk_without_locks_is_not_taken_for_another_program(monkeypatch, home):
    def connect(address, **details):
        if "nolock" not in str(address):
            raise sqlite3.OperationalError("database is locked")  # what SQLite makes of ENOLCK
        return really_connect(address, **details)

    really_connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", connect)
    assert Lock(home / "records.jsonl").take(alone=True)
    assert "is on a disk that cannot lock files" in play(RIGHT, cards=HANDS, name="Ann")
    monkeypatch.setattr(sqlite3, "connect", really_connect)
    assert rows() == [("Ann", "solved")]


@pytest.mark.parametrize("command", [["play24", "--stats", "--csv", "--out"], ["sheet24", "--out"], ["new24"]])
def test_a_tilde_that_names_no_account_is_part_of_the_name(home, command):
    Store().save([("Ann", MISSED)])
    assert run_command(*command, "~class.3b").returncode == 0
    assert (home / "~class.3b").exists()


@pytest.mark.parametrize(
    "command, cause",
    [
        (["sheet24", "--review", "--group", "3B"], "add --name with one of these: Ann."),
        (["sheet24", "--review", "--group", "3C", "--name", "Ann"], "There is no group 3C. The groups are: 3B."),
        (["play24", "--forget", "--group", "3C", "--name", "Ann"], "There is no group 3C. The groups are: 3B."),
        (["play24", "--rename", "Bo", "--group", "3C", "--name", "Ann"], "There is no group 3C. The groups are: 3B."),
    ],
)
def test_a_missing_name_or_a_mistyped_group_is_named_as_the_cause(command, cause):
    Store("3B").save([("Ann", MISSED)])
    done = run_command(*command)
    assert (done.returncode, done.stderr.strip()[-len(cause) :]) == (2, cause)
    assert "David" not in done.stderr


@pytest.mark.parametrize("edit", [["--forget"], ["--rename", "Anna"]])
@at_a_table()
async def test_an_edit_is_refused_until_the_table_is_closed(table, edit):
    Store().save([("Ann", MISSED)])
    await asyncio.to_thread(play, name="Bo")  # another game comes and goes
    refused = await asyncio.to_thread(run_script, V1, "--name", "Ann", *edit)
    assert (refused.returncode, rows()) == (2, [("Ann", "skipped")])
    assert "Close it, and try again" in refused.stderr
    table.type("/exit")
    await table.serving
    assert (await asyncio.to_thread(run_script, V1, "--name", "Ann", *edit)).returncode == 0
    assert "Ann" not in Store().players()
