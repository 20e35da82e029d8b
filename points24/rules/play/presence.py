"""Who is there. Two facts are known of each player, and every answer here follows from them.

- Connected: their page is open and visible, or they sit at a terminal.
- Active: they have done anything at all in this hand or in the one before.
"""

from typing import NamedTuple

from points24.rules.play.clock import INSTANT, Clock, GameClock
from points24.rules.play.seats import Seats

PATIENCE_SECONDS = 30  # how long a table waits for somebody who is not connected, or is still thinking


class Disconnection(NamedTuple):
    """When a player lost the connection, by the clock that can stop and by the real one."""

    time: float
    real_time: float


class Presence:
    def __init__(self, seats: Seats, clock: Clock) -> None:
        self._seats = seats
        self.clock = GameClock(clock)  # the game stops it during a pause, and while nobody is connected
        self._disconnections: dict[str, Disconnection] = {}
        self._acted_in_this_hand = set(seats.all)  # sitting down counts
        self._acted_in_the_last_hand: set[str] = set()

    # The two facts

    def connect(self, name: str) -> None:
        self._disconnections.pop(name, None)

    def disconnect(self, name: str) -> None:
        self._disconnections.setdefault(name, Disconnection(self.clock.now(), self.clock.real.now()))

    def note_activity(self, name: str) -> None:
        """Note that a player has done something. That shows the others at their keyboard to be there too."""
        if name in self._seats.all:
            self._acted_in_this_hand.update(self._seats.sharing_with(name))

    def begin_a_hand(self) -> None:
        self._acted_in_the_last_hand, self._acted_in_this_hand = self._acted_in_this_hand, set()

    def is_connected(self, name: str) -> bool:
        return self._seats.is_playing(name) and name not in self._disconnections

    def has_acted_in_this_hand(self, name: str) -> bool:
        return name in self._acted_in_this_hand

    def is_active(self, name: str) -> bool:
        is_a_program = not self._seats.all[name].person
        return is_a_program or name in self._acted_in_this_hand or name in self._acted_in_the_last_hand

    # What follows from them

    def is_there(self, name: str) -> bool:
        """Tell whether a hand that this player does not solve is saved against them."""
        return self.is_connected(name) and self.is_active(name)

    def is_waited_for(self, name: str) -> bool:
        """Tell whether the game waits for this player."""
        if lost := self._disconnections.get(name):
            return self._seats.is_playing(name) and self.clock.now() < lost.time + PATIENCE_SECONDS - INSTANT
        return self._seats.is_playing(name)

    @property
    def awaited(self) -> list[str]:
        """The players for whom the hand waits."""
        return list(filter(self.is_waited_for, self._seats.still_thinking))

    @property
    def end_of_waiting(self) -> float | None:
        """The moment at which the hand will wait for nobody. It is None if it waits for one who is connected."""
        names = self._seats.still_thinking
        if not names or any(map(self.is_connected, names)):
            return None
        return max(self._disconnections[name].time for name in names) + PATIENCE_SECONDS

    @property
    def nobody_is_connected(self) -> bool:
        """Whether people are playing, and none of them is connected."""
        return bool(self._people) and not any(map(self.is_connected, self._people))

    @property
    def nobody_is_left(self) -> bool:
        """Whether the game waits for no person any more or, at a table without people, for no program."""
        people = [name for name, seat in self._seats.all.items() if seat.person]
        return bool(self._seats.all) and not any(map(self.is_waited_for, people or self._seats.all))

    @property
    def is_abandoned(self) -> bool:
        """Whether another game may take this one's place, as nobody who remains is active or about to be back."""
        return not any(self.is_active(name) and not self._is_long_gone(name) for name in self._people)

    def _is_long_gone(self, name: str) -> bool:
        """Go by the real time, as a player who is the last to close her page stops the other clock for good."""
        lost = self._disconnections.get(name)
        return lost is not None and self.clock.real.now() >= lost.real_time + PATIENCE_SECONDS - INSTANT

    @property
    def _people(self) -> list[str]:
        return [seat.name for seat in self._seats.playing if seat.person]
