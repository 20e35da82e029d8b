"""Which game the table plays next. The flags give the first choice, and `Options` say what goes together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from points24.progress.past import past_of
from points24.progress.recorder import BRIEF_SECONDS
from points24.progress.store import Store
from points24.rules.dealer import Past
from points24.rules.levels import GRADES, KIDS
from points24.rules.options import DEFAULT_PACE, Options
from points24.rules.phrase import Phrase, Problem
from points24.rules.play.clock import Clock

HANDS, SECONDS = (3, 5, 10, 20), (20, 30, 45, 60, 90, 120)
QUICK_TARGET = 100  # beyond it, finding out whether small cards can make the target may take minutes
OFF, ON = "", "on"
OF_THE_DEAL = ("level", "daily", "ladder", "review")


class Offer(NamedTuple):
    """One control of the page. A page knows each value by a label."""

    chosen: str
    labels: list[str]
    why_not: Phrase | None  # if it has no other label to offer


class Choice:
    def __init__(self, flags: Options, clock: Clock) -> None:
        self._flags, self._clock = flags, clock
        self._is_todays = flags.daily in (None, clock.today())  # a date that was asked for stays
        # From here on the clock does not imply a class. "solvable" is no level, as a served table deals no others.
        level = None if flags.level == "solvable" else flags.level
        self._first = self._chosen = replace(flags, everyone=flags.is_for_a_class, level=level)
        self.offers = self._offers()

    @property
    def options(self) -> Options:
        if self._chosen.daily and self._is_todays and self._chosen.daily != self._clock.today():
            self._chosen = replace(self._chosen, daily=self._clock.today())
        return self._chosen

    @property
    def changes(self) -> dict[str, object]:
        """The options in which the chosen game differs from the flags."""
        return {field: value for field, value in vars(self.options).items() if value != getattr(self._flags, field)}

    def choose(self, field: str, label: str) -> None:
        """Take a page's choice. A page may be a moment behind, so what is no longer on offer is passed over."""
        if label in self.offers[field].labels:
            self._chosen = self._with({field: self._values()[field][label]})
            self.offers = self._offers()

    def check_it_can_be_played(self, players: Sequence[str]) -> None:
        """Raise Problem for a review with nothing due, or if the saved hands that the game needs cannot be read."""
        if self.options.review or self.options.ladder:
            past = self._past_of(players)
            if not past.is_known:
                raise Problem("past_unknown")
            if self.options.review and not past.due:
                raise Problem("nothing_due")

    def daily_hands_played(self, players: Sequence[str]) -> dict[str, int]:
        """Count the hands of the chosen daily game that each has played. Any other game has none."""
        is_looked_up = self.options.daily and self.options.save is not False
        histories = self._past_of(players).histories if is_looked_up else {}
        return {name: len(history.daily) for name, history in histories.items()}

    def count_saved_hands(self, player: str) -> int:
        """Count the hands that are saved under this name. It is 0 if the table saves nothing, or cannot tell."""
        try:
            return 0 if self.options.save is False else self._store().count(player)
        except Problem:
            return 0

    def _past_of(self, players: Sequence[str]) -> Past:
        try:
            return past_of(players, self.options, self._store(), self._clock.today())
        except Problem:
            return Past(is_known=False)

    def _store(self) -> Store:
        store = Store(self.options.group)
        store.lock_timeout = BRIEF_SECONDS
        return store

    def _with(self, changes: dict[str, Any]) -> Options:
        """Give the chosen options with these changes. The given cards belong to the deal that the flags describe."""
        wanted = vars(self.options) | changes
        is_as_given = all(wanted[field] == getattr(self._first, field) for field in OF_THE_DEAL)
        return replace(self.options, **changes, cards=self._flags.cards if is_as_given else None)

    def _values(self) -> dict[str, dict[str, Any]]:
        """Give each option's values by their labels. The first is that of the plain game."""
        flags = self._flags
        levels = [*GRADES, KIDS] if flags.target <= QUICK_TARGET or flags.level == KIDS else []
        return {
            "level": {"solvable": None, **{level: level for level in levels}},
            "hands": _numbers(HANDS, flags.hands),
            "seconds": _numbers(SECONDS, flags.seconds),
            "everyone": {OFF: False, ON: True},
            "race": {OFF: None, ON: flags.race or DEFAULT_PACE},
            "daily": {OFF: None, ON: self._clock.today() if self._is_todays else flags.daily},
            "ladder": {OFF: False, ON: True},
            "review": {OFF: False, ON: True},
        }

    def _offers(self) -> dict[str, Offer]:
        offers = {}
        for field, values in self._values().items():
            now = getattr(self.options, field)
            chosen = next((label for label, value in values.items() if value == now), next(iter(values)))
            labels = [label for label, value in values.items() if self._fits({field: value})]
            offers[field] = Offer(chosen, labels, self._why_not(field) if len(labels) < 2 else None)
        return offers

    def _why_not(self, field: str) -> Phrase:
        """Name the other choices that rule this one out."""
        values = self._values()
        plain = {other: next(iter(values[other].values())) for other in values}
        wanted = {**plain, field: list(values[field].values())[-1]}
        if wanted == plain or not self._fits(wanted):
            return Phrase("not_at_this_table")
        chosen = {other: getattr(self.options, other) for other in values if other != field}
        rivals = [other for other, value in chosen.items() if not self._fits({**wanted, other: value})]
        return Phrase("not_with", choices=[Phrase(f"page_{other}") for other in rivals])

    def _fits(self, changes: dict[str, Any]) -> bool:
        try:
            self._with(changes)
        except Problem:
            return False
        return True


def _numbers(usual: tuple[int, ...], given: float | None) -> dict[str, float | None]:
    numbers = sorted({*usual, given} if given else usual)
    return {OFF: None, **{f"{number:g}": number for number in numbers}}
