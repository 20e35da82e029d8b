"""Telling other programs that a file is in use."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from points24.rules.phrase import Problem


class Lock:
    """A lock on a file, which many may share or one may hold alone. It ends with its process, even after a kill.

    It is SQLite's lock on an empty file beside the real one, as that works on every system.
    """

    def __init__(self, guarded: Path) -> None:
        guarded = guarded.resolve()
        self.path = guarded.with_name(f".{guarded.name}.lock")
        self._holder: sqlite3.Connection | None = None

    def take(self, alone: bool, lock_timeout: float = 0) -> bool:
        """Take the lock. Give False if another program is in the way.

        Where no file can be made or locked, no program is in the way.
        """
        try:
            self.path.touch(0o600)
            self._holder = sqlite3.connect(
                self.path, timeout=lock_timeout, isolation_level=None, check_same_thread=False
            )
            self._holder.execute("PRAGMA journal_mode = OFF")
            self._holder.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            self._holder.execute("SELECT count(*) FROM sqlite_master")  # a shared lock is taken by reading
        except (OSError, sqlite3.Error) as error:
            self._close()
            return "locked" not in str(error) or not has_locks(self.path.parent)
        return True

    def release(self) -> None:
        """Let go of the lock. The last to do so removes its file."""
        if self._holder:
            self._close()
            if self.take(alone=True):
                self._close()
                with suppress(OSError):
                    self.path.unlink()

    def _close(self) -> None:
        if self._holder:
            self._holder.close()
        self._holder = None


def has_locks(folder: Path) -> bool:
    """Tell whether files in this folder can be locked. Where they cannot, SQLite calls even a new file locked."""
    try:
        with (
            tempfile.NamedTemporaryFile(prefix=".probe-", dir=folder) as probe,
            closing(sqlite3.connect(probe.name, timeout=0)) as database,
        ):
            database.execute("SELECT count(*) FROM sqlite_master")
    except (OSError, sqlite3.Error) as error:
        return "locked" not in str(error)
    return True


@contextmanager
def held_alone(guarded: Path, if_in_use: Problem) -> Iterator[None]:
    """Keep other programs from this file for a block, or raise the Problem if one is using it."""
    lock = Lock(guarded)
    if not lock.take(alone=True):
        raise if_in_use
    try:
        yield
    finally:
        lock.release()
