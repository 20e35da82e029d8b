"""Replacing a method for a while. unittest.mock does the same, but is slow to import."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Lock
from typing import Any


def replaced(owner: object, name: str, stand_in: object) -> AbstractContextManager[None]:
    return SharedReplacement(owner, name, stand_in).in_place()


class SharedReplacement:
    """A replacement for blocks that may overlap, as those of two teams do. The last one to end undoes it."""

    def __init__(self, owner: object, name: str, stand_in: object) -> None:
        self._owner, self._name, self._stand_in = owner, name, stand_in
        self._users, self._lock = 0, Lock()
        self.usual: Any = None  # None if the owner only inherits it

    @contextmanager
    def in_place(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self.usual = vars(self._owner).get(self._name)
                setattr(self._owner, self._name, self._stand_in)
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._undo()

    def _undo(self) -> None:
        if self.usual is None:
            delattr(self._owner, self._name)
        else:
            setattr(self._owner, self._name, self.usual)
