"""A person's place in the room, as a state machine. Each transition is a method.

    expected -> ready -> seated -> expected ...    and from `seated`, by Finish -> left

| Place    | Who is there                                       | A game waits | The host's Start seats them |
|----------|----------------------------------------------------|--------------|-----------------------------|
| expected | has just come, or played the last game to its end  | yes          | yes                         |
| resting  | sat the last game out, or was not there at its end | no           | yes                         |
| ready    | has asked to play                                  |              | yes                         |
| seated   | is in the game                                     |              |                             |
| left     | has left a game, and not asked to play since       | no           | no                          |
| finished | likewise, but the game ended about when they left  | yes          | no                          |

A transition that does not fit the place changes nothing.
While somebody is typing a new name, a game waits for them and does not seat them. They keep their place for Cancel.
Losing the connection changes no place. Who is there during a game is for the `Game` to say.
"""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from points24.rules.phrase import Phrase
from points24.screens.screen import Screen
from points24.web.http.guards import new_secret
from points24.web.screen import BrowserScreen
from points24.web.views.history import GameHistory

Place = Literal["expected", "resting", "ready", "seated", "left", "finished"]
Naming = Literal["rename", "hand_over"]  # the new name is the same person's, or another's


@dataclass(eq=False)
class Visit:
    """One open page of a browser, for as long as its connection lasts. `redraw` sends it its whole state."""

    redraw: Callable[[], None]
    lang: str = "en"
    is_host: bool = False
    is_open: bool = True
    member: "Member | None" = None
    problem: Phrase | None = None
    to_answer: "Claim | None" = None  # a claim to its seat that was made before it opened
    overview_of: GameHistory | None = None  # the game whose pupils and hands the host has opened


@dataclass(eq=False)
class Claim:
    """Another browser asks for a seat. Its code is shown there, so that the right one is let in."""

    visit: Visit
    secret: str = field(default_factory=new_secret)  # the seat's, if it is granted
    code: int = field(default_factory=lambda: 10 + secrets.randbelow(90))


class Member:
    """Somebody who has given a name. Their screen is a browser, unless they sit at the host's `terminal`."""

    def __init__(self, name: str, terminal: Screen | None = None) -> None:
        self.name, self.terminal = name, terminal
        self.browser = BrowserScreen(name, self.redraw)
        self.secret = new_secret()  # empty once the host has freed the seat
        self.visit: Visit | None = None
        self.is_online = True
        self.countdown: asyncio.Task[None] | None = None  # it runs for half a minute after a connection is lost
        self.claim: Claim | None = None
        self.last_move = 0  # the page's number for the last move that came, so that it can send a lost one again
        self.has_played = False
        self.naming: Naming | None = None
        self.saved_hands = 0  # that the file had under this name when they took it
        self.daily_hands = 0  # how many hands of the chosen daily game they have played
        self.final: GameHistory | None = None  # the game whose final screen they are looking at
        self._place: Place = "expected"
        self._left_in_hand = 0

    @property
    def place(self) -> Place:
        return self._place

    @property
    def present(self) -> bool:
        """Whether they are connected, or were in the last 30 seconds."""
        return self.is_online or self.countdown is not None

    @property
    def is_awaited(self) -> bool:
        return self.present and (self.naming is not None or self._place in ("expected", "finished"))

    @property
    def may_be_seated(self) -> bool:
        return self.present and not self.naming and self._place in ("expected", "resting", "ready")

    @property
    def is_ready(self) -> bool:
        return self.present and not self.naming and self._place == "ready"

    def redraw(self) -> None:
        if self.visit:
            self.visit.redraw()

    # What the person does

    def begin_naming(self, naming: Naming) -> None:
        if self._place != "seated":
            self.naming = naming

    def take_the_name(self, name: str) -> None:
        self._place, self.final, self.naming = "expected", None, None
        self.name = self.browser.name = name

    def get_ready(self) -> None:
        if not self.naming and self._place != "seated":
            self._place, self.final = "ready", None

    def leave(self, history: GameHistory | None) -> None:
        """Leave the game. `history` is that game's, if its ranking has them."""
        if self._place == "seated":
            self._place, self.final = "left", history
            self._left_in_hand = history.table.hand.number if history else 0

    def stop_playing(self) -> None:
        """Ask for no further game, between two of them."""
        if self._place != "seated":
            self._place = "left"

    # What the room does

    def cancel_ready(self) -> None:
        """Stop being ready, as the game that they were ready for cannot be played."""
        if self._place == "ready":
            self._place = "expected"

    def sit_down(self) -> None:
        if self._place == "ready":
            self._place, self.has_played, self.saved_hands = "seated", True, 0

    def come_back(self, is_game_still_on: bool) -> None:
        """Return after the host has undone a removal: into the same game, if they were in it and it is still on."""
        if self._place == "seated":
            self._place = "ready" if is_game_still_on else "expected"

    def miss_this_game(self) -> None:
        """Miss the game that is starting. The next will not wait for them either."""
        if self._place == "expected":
            self._place = "resting"
        elif self._place == "finished":
            self._place = "left"

    def see_the_end(self, history: GameHistory) -> None:
        """Go to the final screen. One who sat down too late for any hand is ready for the next game instead."""
        table = history.table
        if self._place == "seated" and history.has_a_row_for(self.name) and table.is_playing(self.name):
            was_replaced = table.ending is not None and table.ending.reason == "replaced"
            self._place, self.final = "resting" if was_replaced or not self.present else "expected", history
        elif self._place == "seated":
            self._place = "ready"
        elif self._place == "left" and self.final is history and history.players_quit_during(self._left_in_hand):
            self._place = "finished"
