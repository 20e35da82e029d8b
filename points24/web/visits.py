"""Who is in the room: the members, and the open pages that they and others look through."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from points24.rules.phrase import Phrase
from points24.web.record import GameRecord
from points24.web.screen import BrowserScreen

GATHER_SECONDS = 0.25  # news of the others can wait this long, so that a busy class is not redrawn for each move

# Which screen a member is at. The last is a name that has been given up, but that a game still ranks.
Stage = Literal["naming", "lobby", "ready", "seated", "final", "renamed"]


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def same_secret(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(), secret.encode())


@dataclass(eq=False)
class Visit:
    """One open page. `redraw` sends it its whole state."""

    redraw: Callable[[], None]
    lang: str = "en"
    is_host: bool = False
    is_open: bool = True
    member: "Member | None" = None
    problem: Phrase | None = None
    to_answer: "Claim | None" = None  # a claim to its seat that was made before it opened
    overview_of: GameRecord | None = None  # the game whose pupils and hands the host has opened


@dataclass(eq=False)
class Claim:
    """Another browser asks for a seat. Its code is shown there, so that the right one is let in."""

    visit: Visit
    secret: str = field(default_factory=new_secret)  # the seat's, if it is granted
    code: int = field(default_factory=lambda: 10 + secrets.randbelow(90))


@dataclass(eq=False)
class Member:
    """Somebody who has given a name."""

    name: str
    secret: str = field(default_factory=new_secret)  # empty once the host has freed the seat
    visit: Visit | None = None
    present: bool = True
    stage: Stage = "lobby"
    is_awaited: bool = True  # not one who has left a game, or has sat the last one out
    final: GameRecord | None = None  # the last game that they played in
    last_move: int = 0  # the page's number for the last move that came, so that it can send a lost one again
    claim: Claim | None = None
    countdown: asyncio.Task[None] | None = None  # from a lost connection to being away

    def __post_init__(self) -> None:
        self.screen = BrowserScreen(self.name, self.redraw)

    def redraw(self) -> None:
        if self.visit:
            self.visit.redraw()


class Visits(set[Visit]):
    _timer: asyncio.TimerHandle | None = None

    def redraw(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        for visit in self:
            visit.redraw()

    def redraw_soon(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(GATHER_SECONDS, self.redraw)
