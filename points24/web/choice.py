"""Which game the table plays next. The flags give the first choice, and `Options` say what goes together."""

from dataclasses import replace
from typing import Any

from points24.rules.clock import Clock
from points24.rules.levels import GRADES, KIDS
from points24.rules.options import DEFAULT_PACE, Options
from points24.rules.phrase import Problem

HANDS, SECONDS = (3, 5, 10, 20), (20, 30, 45, 60, 90, 120)
QUICK_TARGET = 100  # beyond it, finding out whether small cards can make the target may take minutes
OFF, ON = "", "on"


class Choice:
    def __init__(self, flags: Options, clock: Clock) -> None:
        self._flags, self._clock = flags, clock
        self._is_todays = flags.daily in (None, clock.today())  # a date that was asked for stays
        self._chosen, self._is_a_players = flags, False
        self.offers = self._offers()

    @property
    def options(self) -> Options:
        if self._chosen.daily and self._is_todays and self._chosen.daily != self._clock.today():
            self._chosen = replace(self._chosen, daily=self._clock.today())
        return self._chosen

    @property
    def changes(self) -> dict[str, object]:
        options = self.options
        chosen = {field: getattr(options, field) for field in self.offers}
        return {field: value for field, value in chosen.items() if value != getattr(self._flags, field)}

    @property
    def is_for_a_class(self) -> bool:
        """Then only the host starts it. A lone player who sets herself a time is no class."""
        return bool(self._chosen.seconds) and not self._is_a_players

    def choose(self, field: str, label: str, by_a_player: bool) -> None:
        """A page may be a moment behind, so what is no longer on offer is passed over."""
        if label in self.offers[field]["labels"]:
            self._chosen = replace(self.options, **{field: self._values()[field][label]})
            self._is_a_players = by_a_player
            self.offers = self._offers()

    def _values(self) -> dict[str, dict[str, Any]]:
        """For each option, its values by the labels that a page knows them by."""
        flags = self._flags
        levels = [*GRADES, KIDS] if flags.target <= QUICK_TARGET or flags.level == KIDS else []
        return {
            "level": {"solvable": None, **{level: level for level in levels}},  # a served table deals no others
            "hands": _numbers(HANDS, flags.hands),
            "seconds": _numbers(SECONDS, flags.seconds),
            "race": {OFF: None, ON: flags.race or DEFAULT_PACE},
            "daily": {OFF: None, ON: self._clock.today() if self._is_todays else flags.daily},
            "ladder": {OFF: False, ON: True},
            "review": {OFF: False, ON: True},
        }

    def _offers(self) -> dict[str, dict[str, Any]]:
        offers = {}
        for field, values in self._values().items():
            now = getattr(self.options, field)
            chosen = next((label for label, value in values.items() if value == now), next(iter(values)))
            offers[field] = {
                "chosen": chosen,
                "labels": [label for label in values if self._fits(field, values[label])],
            }
        return offers

    def _fits(self, field: str, value: Any) -> bool:
        try:
            replace(self._chosen, **{field: value})
        except Problem:
            return False
        return True


def _numbers(usual: tuple[int, ...], given: float | None) -> dict[str, float | None]:
    numbers = sorted({*usual, given} if given else usual)
    return {OFF: None, **{f"{number:g}": number for number in numbers}}
