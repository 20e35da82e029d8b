"""One player's browser as a Screen. It outlives any connection, so coming back is the same as arriving."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from points24.rules.answers.steps import as_operand
from points24.rules.hand import Hand
from points24.rules.play.payloads import Seating
from points24.screens.lines import note
from points24.web.http.requests import Tap
from points24.web.views.feed import Feed
from points24.web.views.layout import Layout, as_typed, lay_out

WAITING_MOVES = 10  # while Peter is busy with an earlier one


class BrowserScreen:
    """A player's screen in a browser. `redraw` is called whenever the page has something new to show."""

    cut_short = False
    has_a_next_button = True

    def __init__(self, name: str, redraw: Callable[[], None]) -> None:
        self.name, self.redraw, self.feed = name, redraw, Feed()
        # A game keeps its seats' places. If that were this screen, an old game would keep every later one alive.
        self.place = object()
        self.last_tap = ""  # the last move, if it was tapped. The winning one is an answer, and so not among the steps
        self._tapped: dict[int, tuple[int, ...]] = {}
        self._moves: asyncio.Queue[str | Tap] = asyncio.Queue(WAITING_MOVES)

    @property
    def layout(self) -> Layout:
        return lay_out(self.feed.hand, self._tapped)

    def show(self, update: object, speaker: str = "") -> None:
        if isinstance(update, Seating):  # the Projector tells of the others
            if update.change == "removed":
                self.feed.forget(update.name)
            if update.name == self.name:
                self.redraw()
            return
        if isinstance(update, Hand):
            self._tapped = {}
            while not self._moves.empty():
                self._moves.get_nowait()
        self.feed.on_update(update, speaker)
        self.redraw()

    def take(self, move: str | Tap) -> None:
        """Queue a move from the page, for the hand on the table."""
        with suppress(asyncio.QueueFull):
            self._moves.put_nowait(move)

    async def ask(self, speaker: str) -> str:
        while True:
            move, self.last_tap = await self._moves.get(), ""
            if typed := self._step_of(move) if isinstance(move, Tap) else move:
                self.feed.clear()
                return typed
            self.redraw()  # the page waits for an answer to each move

    def _step_of(self, tap: Tap) -> str:
        """Write a tap as a typed step; "" if it names no two numbers, or divides by zero."""
        tiles = dict(enumerate(self.layout))
        first, second = tiles.get(tap.first), tiles.get(tap.second)
        if not (first and second) or tap.first == tap.second:
            return ""
        if tap.sign == "/" and second.value == 0:
            self.feed.clear()
            self.show(note("cannot_divide_by_zero"))
            return ""
        self._tapped[len(self.feed.hand.steps)] = (tap.first, tap.second)
        self.last_tap = f"{as_operand(first.value)} {tap.sign} {as_operand(second.value)}"
        return as_typed(first, tap.sign, second)
