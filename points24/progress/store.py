"""The SQLite file of saved hands. docs/progress.md describes its format."""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from points24.locks import has_locks
from points24.progress.groups import file_of, group_files, keep_private
from points24.rules.cards import Cards
from points24.rules.ladder import REMEMBERED, Attempt
from points24.rules.names import name_key
from points24.rules.phrase import Phrase, Problem

VERSION = 1
LOCK_SECONDS = 5

# A file may hold one player under several spellings, as SQLite knows the letter case of A to Z alone.
IS_THIS_PLAYER = "player IN (SELECT value FROM json_each(:names))"

FEW_PLAYERS = 4  # with no more in the file, reading all its hands is quicker than finding one player's by the index

# It hops through the index from one name to the next, where SELECT DISTINCT would read all of it.
_SPELLINGS = """WITH RECURSIVE names (name) AS (
    SELECT min(player) FROM hands
    UNION ALL SELECT (SELECT min(player) FROM hands WHERE player > name) FROM names WHERE name NOT NULL
) SELECT name FROM names WHERE name NOT NULL"""
_TIMED = "outcome = 'solved' AND hints = 0 AND predicted IS NOT NULL"  # the hands that can set a best time
_SCHEMA = [
    """CREATE TABLE hands (
        id INTEGER PRIMARY KEY, player TEXT NOT NULL COLLATE NOCASE, day TEXT NOT NULL,
        cards TEXT NOT NULL, target INTEGER NOT NULL, outcome TEXT NOT NULL, hints INTEGER NOT NULL,
        points INTEGER NOT NULL, seconds REAL NOT NULL, streak INTEGER NOT NULL, predicted REAL, daily TEXT, pace REAL
    )""",
    """CREATE TABLE missed (
        id INTEGER PRIMARY KEY, player TEXT NOT NULL COLLATE NOCASE, cards TEXT NOT NULL, target INTEGER NOT NULL,
        solved_on TEXT, UNIQUE (player, cards, target)
    )""",
    "CREATE INDEX by_streak ON hands (player, streak)",
    f"CREATE INDEX by_time ON hands (player, seconds) WHERE {_TIMED}",
    f"PRAGMA user_version = {VERSION}",
]


class SavedHand(NamedTuple):
    """One player's part in one hand."""

    day: str
    cards: str
    target: int
    outcome: str
    hints: int
    points: int
    seconds: float
    streak: int
    predicted: float | None = None
    daily: str | None = None
    pace: float | None = None

    @property
    def unaided(self) -> bool:
        return self.outcome == "solved" and not self.hints

    @property
    def counts_for_the_review(self) -> bool:
        """Whether this row changes what is due for review. A miss always does.

        The file has no column for this. A solved hand that does not count is saved with a streak of 0.
        """
        return not self.unaided or self.streak > 0


class PlayerEdit(NamedTuple):
    """A change to the rows with these ids. They go to a new name or, with none, are deleted."""

    player: str
    ids: list[int]
    new_name: str | None = None


class Bests(NamedTuple):
    """A player's personal bests."""

    seconds: float | None
    streak: int


_COLUMNS = ", ".join(SavedHand._fields)


class Store:
    """One file of saved hands. Every method raises Problem if it cannot be used, and then leaves it as it was."""

    def __init__(self, group: str | None = None) -> None:
        self._group = group
        self.lock_timeout: float = LOCK_SECONDS  # how long it waits for another program's lock
        self.warnings: list[Phrase] = []  # one for each spare file that could not be taken in
        self._has_been_tidied = False
        self._known: dict[str, list[str]] = {}  # each player's spellings, within `reading_many`
        self._reader: sqlite3.Connection | None = None  # likewise

    @cached_property
    def path(self) -> Path:
        return file_of(self._group)

    def prepare(self) -> bool:
        """Make sure that hands can be saved. True if the file is new."""
        self._tidy()
        with self._transaction(writing=True) as database:
            return self._create(database)

    def save(self, rows: list[tuple[str, SavedHand]]) -> list[int | None]:
        """Save each row under its player's name, and give their ids. A daily hand that is played again gets none."""
        with self._transaction(writing=True) as database:
            self._create(database)
            return _save(database, rows)

    def apply_edit(self, edit: PlayerEdit) -> list[SavedHand]:
        """Make this change, and give the rows that it has deleted."""
        with self._erasing_old_copies() as database:
            return _apply_edit(database, edit)

    @property
    def spares(self) -> list[Path]:
        """The files of what could not be written to this one, the oldest first."""
        return sorted(self.path.parent.glob(f"{self.path.name}.*.spare"))

    def write_a_spare(self, rows: list[tuple[str, SavedHand]], edits: list[PlayerEdit]) -> Path:
        """Put what cannot be written now into a spare file, which the next command imports. Give its path."""
        from points24.progress.spares import write_spare  # it loads pydantic, which --stats seldom needs

        spare = self.path.with_name(f"{self.path.name}.{time.time_ns()}-{os.getpid()}.spare")
        with self._faults(spare):
            write_spare(spare, rows, edits)
        return spare

    def rename(self, old: str, new: str) -> None:
        """Give a player a new name. If that is another player's, the two become one."""
        with self._erasing_old_copies() as database:
            known = _players_in(database)
            own = known.pop(name_key(old), [])
            other = known.get(name_key(new), [new])
            for table in ("hands", "missed"):
                change = f"UPDATE OR REPLACE {table} SET player = :new WHERE {IS_THIS_PLAYER}"
                database.execute(change, {"new": other[0], "names": json.dumps(own)})
            if name_key(new) in known:
                _rebuild_the_review(database, other)

    def forget(self, player: str) -> None:
        with self._erasing_old_copies() as database:
            names = json.dumps(_players_in(database).get(name_key(player), []))
            for table in ("hands", "missed"):
                database.execute(f"DELETE FROM {table} WHERE {IS_THIS_PLAYER}", {"names": names})

    def attempts(self, player: str) -> list[Attempt]:
        """List the latest hands that show the player's level, oldest first."""
        query = f"""SELECT predicted, outcome, hints, seconds FROM hands
            WHERE {IS_THIS_PLAYER} AND predicted NOT NULL AND (outcome != 'lost' OR pace NOT NULL)
            ORDER BY id DESC LIMIT :most"""
        return [Attempt(*row) for row in reversed(self.select_for_player(query, player, most=REMEMBERED))]

    def due(self, player: str, today: date) -> list[tuple[Cards, int]]:
        """List the cards and target of each hand that is due for review, in the order of their last misses."""
        query = f"""SELECT cards, target FROM missed WHERE {IS_THIS_PLAYER} AND solved_on IS NOT :today
            GROUP BY cards, target ORDER BY max(id)"""
        rows = self.select_for_player(query, player, today=today.isoformat())
        return [(tuple(map(int, cards.split())), target) for cards, target in rows]  # read_cards is slow for a class

    def bests(self, players: Iterable[str]) -> dict[str, Bests]:
        """Give each player's personal bests. It takes one query, as a class has 60 players."""
        known = self._known or _by_player(self.select(_SPELLINGS))
        spellings = {player: known.get(name_key(player), []) for player in players}
        fastest = f"SELECT min(seconds) FROM hands WHERE player = spelling.value AND {_TIMED}"
        longest = "SELECT max(streak) FROM hands WHERE player = spelling.value"
        query = f"""SELECT asked.key, min(({fastest})), max(({longest}))
            FROM json_each(:players) AS asked, json_each(asked.value) AS spelling GROUP BY asked.key"""
        rows = self.select(query, players=json.dumps(list(spellings.values())))
        found = {place: Bests(seconds, streak or 0) for place, seconds, streak in rows}
        return {player: found.get(place, Bests(None, 0)) for place, player in enumerate(spellings)}

    def count(self, player: str) -> int:
        return sum(
            count for (count,) in self.select_for_player(f"SELECT count(*) FROM hands WHERE {IS_THIS_PLAYER}", player)
        )

    def players(self) -> list[str]:
        return [spellings[0] for spellings in _by_player(self.select(_SPELLINGS)).values()]

    def why_unknown(self, player: str) -> Problem:
        """Say that there is no such group, or that nothing is saved under this name and which name is nearest."""
        if self._group and not self.path.exists():
            groups = list(group_files())
            return Problem("no_such_group" if groups else "no_groups", group=self._group, groups=groups)
        names = {name_key(name): name for name in self.players()}
        if nearest := get_close_matches(name_key(player), names, n=1, cutoff=0):
            return Problem("nobody_is_called", name=player, nearest=names[nearest[0]])
        return Problem("stats_none", name=player)

    def select_for_player(self, query: str, player: str, **values: object) -> list[Any]:
        """Run a query in which `IS_THIS_PLAYER` picks this player's rows, under any spelling of the name."""
        known = self._known or _by_player(self.select(_SPELLINGS))
        if len(known) <= FEW_PLAYERS:
            query = query.replace("FROM hands", "FROM hands NOT INDEXED")
        return self.select(query, names=json.dumps(known.get(name_key(player), [])), **values)

    @contextmanager
    def reading_many(self) -> Iterator[None]:
        """Open the file and look the players' names up only once, for a block that reads about many of them."""
        self._known = _by_player(self.select(_SPELLINGS))
        with ExitStack() as reading:
            if self._known:
                self._reader = reading.enter_context(self._transaction(writing=False))
                self._reader.commit()  # so that a game can save between two queries
                self._reader.execute("PRAGMA cache_size = -50000")  # kilobytes
            try:
                yield
            finally:
                self._known, self._reader = {}, None

    def select(self, query: str, **values: object) -> list[Any]:
        if self._reader:
            return self._reader.execute(query, values).fetchall()
        if not self._has_been_tidied:
            self._tidy()
        with self._faults(self.path):
            if not self.path.exists():
                return []
        with self._transaction(writing=False) as database:
            return [] if self._is_empty(database) else database.execute(query, values).fetchall()

    def _tidy(self) -> None:
        """Make the files private, and import the spare ones. One that cannot be imported now stays."""
        self._has_been_tidied, self.warnings = True, []
        with suppress(OSError):
            if self.path.parent.exists():
                keep_private(self.path.parent)
            for spare in self.spares:
                try:
                    self._import_spare(spare)
                except Problem as fault:
                    if spare.exists():  # or another command has just taken it in
                        self.warnings.append(Phrase("spare_left_out", name=spare.name, cause=fault))

    def _import_spare(self, spare: Path) -> None:
        """Move a spare's contents into the file. One transaction covers both, so nothing is lost or counted twice."""
        from points24.progress.spares import empty_spare

        with self._transaction(writing=True) as database:  # by itself first, so that a fault names the right file
            self._create(database)
        try:
            with self._transaction(writing=True, spare=spare) as database:
                rows, edits = empty_spare(database)
                for edit in edits:
                    _apply_edit(database, PlayerEdit(*edit))
                _save(database, [(player, SavedHand(*row)) for player, row in rows])
        except ValueError:
            raise Problem("progress_damaged", path=spare) from None
        spare.unlink(missing_ok=True)

    def _create(self, database: sqlite3.Connection) -> bool:
        if new := self._is_empty(database):
            for statement in _SCHEMA:
                database.execute(statement)
        return new

    def _is_empty(self, database: sqlite3.Connection) -> bool:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise Problem("progress_newer", path=self.path)
        if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():  # some other program's
            raise Problem("progress_damaged", path=self.path)
        return version < 1

    @contextmanager
    def _transaction(self, writing: bool, spare: Path | None = None) -> Iterator[sqlite3.Connection]:
        with self._faults(spare or self.path):
            if not self.path.exists():
                keep_private(self.path.parent)
                self.path.touch(0o600)
            if writing and not self.path.stat().st_mode & 0o222:  # root could write it anyway
                raise Problem("progress_read_only", path=self.path)
            connection = sqlite3.connect(self.path, timeout=self.lock_timeout, isolation_level=None, uri=True)
            with closing(connection) as database:
                if spare:  # if another command has just taken it in, "rw" makes no new one
                    database.execute("ATTACH ? AS spare", [f"{spare.absolute().as_uri()}?mode=rw"])
                database.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield database
                database.commit()

    @contextmanager
    def _erasing_old_copies(self) -> Iterator[sqlite3.Connection]:
        """Wrap a change that must leave no old copy of a name in the file, even if the process is killed."""
        with self._transaction(writing=True) as database:
            self._create(database)
        self._vacuum()  # first, so that a failure changes nothing
        with self._transaction(writing=True) as database:
            yield database
        with suppress(Problem):  # SQLite may have moved a row within a page before it deleted it
            self._vacuum()

    def _vacuum(self) -> None:
        """Drop the old copies of rows that SQLite keeps in the file's free space."""
        with self._transaction(writing=True) as database:
            database.commit()
            database.execute("VACUUM")

    @contextmanager
    def _faults(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            causes = {
                "locked": "progress_locked",
                "readonly": "progress_read_only",
                "not a database": "progress_damaged",
                "malformed": "progress_damaged",
                "not decode": "progress_damaged",
                "no such": "progress_damaged",
            }
            cause = next((key for words, key in causes.items() if words in str(error)), "progress_unusable")
            if cause == "progress_locked" and not has_locks(path.parent):
                cause = "progress_no_locks"
            raise Problem(cause, path=path, error=getattr(error, "strerror", error)) from None


def _players_in(database: sqlite3.Connection) -> dict[str, list[str]]:
    return _by_player(database.execute(_SPELLINGS).fetchall())


def _by_player(names: list[tuple[str]]) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for (name,) in names:
        spellings.setdefault(name_key(name), []).append(name)
    return spellings


def _save(database: sqlite3.Connection, rows: list[tuple[str, SavedHand]]) -> list[int | None]:
    known = _players_in(database)
    ids: list[int | None] = []
    for name, row in rows:
        spellings = known.setdefault(name_key(name), [name])
        if _is_a_replay(database, spellings, row):
            ids.append(None)
            continue
        _plan_review(database, spellings, row)
        insert = f"INSERT INTO hands (player, {_COLUMNS}) VALUES (?{', ?' * len(row)})"
        ids.append(database.execute(insert, (spellings[0], *row)).lastrowid)
    return ids


def _apply_edit(database: sqlite3.Connection, edit: PlayerEdit) -> list[SavedHand]:
    """Move or delete the edit's rows, and no others. Give those that were deleted."""
    known = _players_in(database)
    own = known.pop(name_key(edit.player), [])
    these = f"WHERE {IS_THIS_PLAYER} AND id IN (SELECT value FROM json_each(:ids))"
    values = {"names": json.dumps(own), "ids": json.dumps(edit.ids)}
    deleted = []
    if edit.new_name:
        spellings = known.get(name_key(edit.new_name), [edit.new_name])
        database.execute(f"UPDATE hands SET player = :new {these}", {"new": spellings[0], **values})
    else:
        deleted = database.execute(f"SELECT {_COLUMNS} FROM hands {these} ORDER BY id", values).fetchall()
        database.execute(f"DELETE FROM hands {these}", values)
    _rebuild_the_review(database, own)
    if edit.new_name:
        _rebuild_the_review(database, _players_in(database).get(name_key(edit.new_name), []))
    return [SavedHand(*row) for row in deleted]


def _is_a_replay(database: sqlite3.Connection, spellings: list[str], row: SavedHand) -> bool:
    query = f"SELECT 1 FROM hands WHERE {IS_THIS_PLAYER} AND daily = :daily AND cards = :cards"
    return bool(row.daily and database.execute(query, {"names": json.dumps(spellings), **row._asdict()}).fetchone())


def _plan_review(database: sqlite3.Connection, spellings: list[str], row: SavedHand) -> None:
    """Update the queue of hands to review with this row.

    A missed hand goes to the back of the queue. It leaves when it is solved unaided on two different days.
    """
    this = f"WHERE {IS_THIS_PLAYER} AND cards = :cards AND target = :target"
    hand = {"names": json.dumps(spellings), "player": spellings[0], **row._asdict()}
    if not row.counts_for_the_review:
        return
    if row.unaided:
        database.execute(f"DELETE FROM missed {this} AND solved_on != :day", hand)
        database.execute(f"UPDATE missed SET solved_on = :day {this}", hand)
    else:
        database.execute(f"DELETE FROM missed {this}", hand)
        database.execute("INSERT INTO missed (player, cards, target) VALUES (:player, :cards, :target)", hand)


def _rebuild_the_review(database: sqlite3.Connection, spellings: list[str]) -> None:
    names = {"names": json.dumps(spellings)}
    database.execute(f"DELETE FROM missed WHERE {IS_THIS_PLAYER}", names)
    for row in database.execute(f"SELECT {_COLUMNS} FROM hands WHERE {IS_THIS_PLAYER} ORDER BY id", names).fetchall():
        _plan_review(database, spellings, SavedHand(*row))
