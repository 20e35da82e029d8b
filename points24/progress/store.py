"""The SQLite file of saved hands. docs/progress.md describes its format."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from points24.rules.cards import Cards, read_cards
from points24.rules.ladder import REMEMBERED, Attempt
from points24.rules.names import name_key
from points24.rules.phrase import Problem

VERSION = 1
LOCK_SECONDS = 3  # another game holds the lock for milliseconds

# A file may hold one player under several spellings, as SQLite knows the letter case of A to Z alone.
OWN = "player IN (SELECT value FROM json_each(:names))"

# It hops through the index from one name to the next, where SELECT DISTINCT would read all of it.
_SPELLINGS = """WITH RECURSIVE names (name) AS (
    SELECT min(player) FROM hands
    UNION ALL SELECT (SELECT min(player) FROM hands WHERE player > name) FROM names WHERE name NOT NULL
) SELECT name FROM names WHERE name NOT NULL"""
_TIMED = "outcome = 'solved' AND hints = 0 AND predicted IS NOT NULL"  # the hands that can set a record time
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


class Saved(NamedTuple):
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


class Records(NamedTuple):
    """A player's personal bests."""

    seconds: float | None
    streak: int


_COLUMNS = ", ".join(Saved._fields)


class Store:
    """Every method raises Problem if the file cannot be used, and then leaves it as it was."""

    @cached_property
    def path(self) -> Path:
        from platformdirs import user_data_path  # a script that saves nothing need not import it

        return user_data_path("points24", appauthor=False) / "progress.sqlite3"

    def prepare(self) -> bool:
        """Make sure that hands can be saved. True if the file is new."""
        with self._transaction(writing=True) as database:
            return self._create(database)

    def save(self, rows: dict[str, Saved]) -> None:
        """One hand, for each player who had a turn at it."""
        with self._transaction(writing=True) as database:
            self._create(database)
            known = _by_player(database.execute(_SPELLINGS).fetchall())
            for name, row in rows.items():
                spellings = known.get(name_key(name), [name])
                _plan_review(database, spellings, row)
                insert = f"INSERT INTO hands (player, {_COLUMNS}) VALUES (?{', ?' * len(row)})"
                database.execute(insert, (spellings[0], *row))

    def attempts(self, player: str) -> list[Attempt]:
        """The latest hands that tell of the player's level, oldest first."""
        query = f"""SELECT predicted, outcome, hints, seconds FROM hands NOT INDEXED
            WHERE {OWN} AND predicted NOT NULL AND (outcome != 'lost' OR pace NOT NULL) ORDER BY id DESC LIMIT :most"""
        return [Attempt(*row) for row in reversed(self.select_own(query, player, most=REMEMBERED))]

    def due(self, player: str, today: date) -> list[tuple[Cards, int]]:
        """The cards and target of each hand that is due for review, in the order of their last misses."""
        query = f"""SELECT cards, target FROM missed WHERE {OWN} AND solved_on IS NOT :today
            GROUP BY cards, target ORDER BY max(id)"""
        rows = self.select_own(query, player, today=today.isoformat())
        return [(read_cards(cards), target) for cards, target in rows]

    def records(self, player: str) -> Records:
        fastest = f"SELECT min(seconds) FROM hands WHERE player = value AND {_TIMED}"
        longest = "SELECT max(streak) FROM hands WHERE player = value"
        rows = self.select_own(f"SELECT min(({fastest})), max(({longest})) FROM json_each(:names)", player)
        seconds, streak = rows[0] if rows else (None, 0)
        return Records(seconds, streak or 0)

    def has_played_daily(self, player: str, day: date) -> bool:
        query = f"SELECT 1 FROM hands NOT INDEXED WHERE daily = :day AND {OWN} LIMIT 1"
        return bool(self.select_own(query, player, day=day.isoformat()))

    def players(self) -> list[str]:
        return [spellings[0] for spellings in _by_player(self.select(_SPELLINGS)).values()]

    def select_own(self, query: str, player: str, **values: object) -> list[Any]:
        """For a query with `OWN` in it."""
        spellings = _by_player(self.select(_SPELLINGS)).get(name_key(player), [])
        return self.select(query, names=json.dumps(spellings), **values)

    def select(self, query: str, **values: object) -> list[Any]:
        with self._faults():
            if not self.path.exists():
                return []
        with self._transaction(writing=False) as database:
            return [] if self._is_empty(database) else database.execute(query, values).fetchall()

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
    def _transaction(self, writing: bool) -> Iterator[sqlite3.Connection]:
        with self._faults():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if writing and self.path.exists() and not self.path.stat().st_mode & 0o222:  # root could write it anyway
                raise Problem("progress_read_only", path=self.path)
            with closing(sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield database
                database.execute("COMMIT")

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            causes = {
                "locked": "progress_locked",
                "readonly": "progress_read_only",
                "not a database": "progress_damaged",
                "malformed": "progress_damaged",
                "no such": "progress_damaged",
            }
            cause = next((key for words, key in causes.items() if words in str(error)), "progress_unusable")
            raise Problem(cause, path=self.path, error=getattr(error, "strerror", error)) from None


def _by_player(names: list[tuple[str]]) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for (name,) in names:
        spellings.setdefault(name_key(name), []).append(name)
    return spellings


def _plan_review(database: sqlite3.Connection, spellings: list[str], row: Saved) -> None:
    """A missed hand goes to the back of the queue. It retires when solved unaided on two different days."""
    this = f"WHERE {OWN} AND cards = :cards AND target = :target"
    hand = {"names": json.dumps(spellings), "player": spellings[0], **row._asdict()}
    if row.unaided:
        database.execute(f"DELETE FROM missed {this} AND solved_on != :day", hand)
        database.execute(f"UPDATE missed SET solved_on = :day {this}", hand)
    else:
        database.execute(f"DELETE FROM missed {this}", hand)
        database.execute("INSERT INTO missed (player, cards, target) VALUES (:player, :cards, :target)", hand)
