"""What a seat needs of the place where it looks and types."""

from typing import NamedTuple, Protocol, runtime_checkable

from points24.rules.hand import Hand
from points24.rules.play.payloads import Line


@runtime_checkable
class Display(Protocol):
    def show(self, update: object, speaker: str = "") -> None:
        """Draw a message's payload or its text. A View says what to draw for it."""


@runtime_checkable
class Screen(Display, Protocol):
    cut_short: bool  # the last prompt ended before its line did

    @property
    def place(self) -> object:
        """Where this screen is. Screens in one place show a message once, and their players take turns."""

    async def ask(self, speaker: str) -> str | None:
        """Give the next line that this player types, or None at the end of input."""


class Drawing(NamedTuple):
    """The cards, and the results of the hand's steps among them."""

    hand: Hand


class Mark(NamedTuple):
    """Typed text, with one character pointed out."""

    typed: str
    at: int


class Lookup(NamedTuple):
    """A player wants to see something that the view knows."""

    topic: str
    hand: Hand
    typed: str = ""


Drawn = Line | Drawing | Mark
