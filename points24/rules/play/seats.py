"""Who sits at the table, and whose turn it is at each keyboard."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from points24.rules.names import name_key

Status = Literal["playing", "left", "removed"]


@dataclass
class Seat:
    name: str
    keyboard: object = None  # seats that share one take turns
    person: bool = True
    has_a_next_button: bool = False
    guest: bool = False  # a role that is no player but has sent a move. No hand waits for it
    status: Status = "playing"


class Seats:
    def __init__(self, seats: Iterable[Seat], always_open: bool = False) -> None:
        self.all: dict[str, Seat] = {}
        self._always_open = always_open
        self._keyboards: dict[object, list[str]] = {}
        self._turns: dict[object, str] = {}
        for seat in seats:
            self.add(seat)

    @property
    def open_table(self) -> bool:
        return self._always_open or len(self._keyboards) > 1

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.all.values() if seat.status == "playing"]

    @property
    def removed(self) -> set[str]:
        return {name for name, seat in self.all.items() if seat.status == "removed"}

    @property
    def first_person(self) -> str:
        """The name of the first person to sit down, whose ladder or review it is."""
        return next((seat.name for seat in self.all.values() if seat.person), "")

    @property
    def still_thinking(self) -> list[str]:
        """The players whose turn it is. Guests are left out, unless there is nobody else."""
        regulars = {name for name, seat in self.all.items() if not seat.guest} or set(self.all)
        return [name for name in self.movers if name in regulars]

    @property
    def movers(self) -> list[str]:
        """The one whose turn it is, at each keyboard that is still in the hand."""
        return list(self._turns.values())

    @property
    def turn_holder(self) -> str:
        """The player whose move it is, for a move that names no sender."""
        return next(iter(self._turns.values()), "")

    def add(self, seat: Seat) -> None:
        """Seat a player. One who has been here before gets the same seat."""
        if seat.name not in self.all:
            self.all[seat.name] = seat
            self._keyboards.setdefault(seat.keyboard, []).append(seat.name)
        self.all[seat.name].status = "playing"

    def find(self, name: str) -> Seat | None:
        """Give the seat that has this name, in any spelling."""
        return next((seat for seat in self.all.values() if name_key(seat.name) == name_key(name)), None)

    def is_playing(self, name: str) -> bool:
        return name in self.all and self.all[name].status == "playing"

    def has_gone(self, name: str) -> bool:
        return name in self.all and not self.is_playing(name)

    def sharing_with(self, name: str) -> list[str]:
        return self._keyboards[self.all[name].keyboard]

    def turn_at_keyboard_of(self, name: str) -> str:
        """Give the name of whoever has the turn at this player's keyboard; "" if all there are out."""
        return self._turns.get(self.all[name].keyboard, "")

    def open_hand(self, number: int) -> None:
        """Give the first turn of a hand at each keyboard. Its players take it in turn."""
        self._turns = {}
        for names in self._keyboards.values():
            self.give_turn(names[(number - 1) % len(names)], out=())

    def give_turn(self, name: str, out: Collection[str]) -> None:
        """Give the turn to this player or, if they cannot move, to the next at their keyboard who can."""
        names, keyboard = self.sharing_with(name), self.all[name].keyboard
        place = names.index(name)
        for candidate in names[place:] + names[:place]:
            if candidate not in out and self.is_playing(candidate):
                self._turns[keyboard] = candidate
                return
        self._turns.pop(keyboard, None)

    def pass_turn(self, name: str, out: Collection[str]) -> None:
        names = self.sharing_with(name)
        self.give_turn(names[(names.index(name) + 1) % len(names)], out)
