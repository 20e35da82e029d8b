"""Showing how far a long piece of work has got. A short one shows nothing."""

import sys
import time
from collections.abc import Iterable, Iterator
from threading import Event, Thread
from typing import TypeVar

from points24.rules.phrase import Phrase
from points24.texts.wording import Texts

Item = TypeVar("Item")

QUIET_SECONDS = 2
REDRAW_SECONDS, LOG_SECONDS = 0.25, 5  # at a terminal, and elsewhere


class Meter:
    """A line that shows how far some work has got.

    It writes from a thread of its own, as one step of the solver can take seconds.
    """

    def __init__(self, text: Texts, work: str) -> None:
        self._text, self._state = text, Phrase(work)
        self._is_over = Event()
        self._writer = Thread(target=self._write, daemon=True)

    def __enter__(self) -> "Meter":
        self._writer.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._is_over.set()
        self._writer.join()

    def through(self, work: str, items: Iterable[Item], total: int) -> Iterator[Item]:
        self._state = Phrase("progress_so_far", work=Phrase(work), done=0, total=total)
        for done, item in enumerate(items, 1):
            yield item
            self._state = Phrase("progress_so_far", work=Phrase(work), done=done, total=total)

    def _write(self) -> None:
        started, in_place = time.monotonic(), sys.stderr.isatty()
        if self._is_over.wait(QUIET_SECONDS):
            return
        while not self._is_over.is_set():
            line = self._text("progress_line", state=self._state, seconds=round(time.monotonic() - started))
            print(f"\r{line:<40}" if in_place else f"{line}\n", end="", file=sys.stderr, flush=True)
            self._is_over.wait(REDRAW_SECONDS if in_place else LOG_SECONDS)
        if in_place:
            print(file=sys.stderr)
