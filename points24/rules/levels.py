"""Which hands a game may deal: its variant, its level, and the daily five."""

import hashlib
import math
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import combinations_with_replacement, islice

from calc_24_points import trees
from points24.rules.cards import KING, SUITS, Cards
from points24.rules.difficulty import difficulty, is_rated

GRADES = ("easy", "medium", "hard")
KIDS = "kids"
LEVELS = (*GRADES, "solvable", KIDS)
GRADE_SECONDS = (7.655, 10.21)  # the difficulty at which medium and hard begin
KIDS_MAX_CARD = 10
KIDS_ROUNDS = {3: 200, 4: 250, 5: 50, 6: 20}  # hands sorted at a time, by size; large ones are slow to rate
UNSOLVABLE_SECONDS = 30.0  # the difficulty of seeing that there is no solution, in a race
DAILY_HANDS = 5


@dataclass(frozen=True)
class Variant:
    target: int = 24
    size: int = 4
    max_card: int = KING
    level: str | None = None

    def hands(self) -> Iterator[Cards]:
        """Give every different hand in the deck, sorted."""
        return filter(self.in_deck, combinations_with_replacement(range(1, self.max_card + 1), self.size))

    def in_deck(self, cards: Cards) -> bool:
        return all(1 <= card <= self.max_card and cards.count(card) <= len(SUITS) for card in cards)

    def holds(self, cards: Cards) -> bool:
        return len(cards) == self.size and self.in_deck(cards) and self.at_level(cards)

    def at_level(self, cards: Cards) -> bool:
        if self.level in GRADES:
            return tuple(sorted(cards)) in graded(self.level)
        return self.level is None or self.solvable(cards)

    def solvable(self, cards: Cards) -> bool:
        return any(self.level != KIDS or not tree.has_fraction for tree in trees(cards, self.target))

    @cache  # noqa: B019  (a table asks again for each game that it could offer)
    def has_a_solvable_hand(self) -> bool:
        # Small cards seldom reach a large target, so one turns up sooner from the top.
        return any(map(self.solvable, list(self.hands())[::-1] if self.target > 100 else self.hands()))

    def easier_first(self, hands: Iterator[Cards]) -> Iterator[Cards]:
        """Order the hands in rounds, each from easy to hard, so that two games do not begin with the same hands."""
        while batch := list(islice(hands, KIDS_ROUNDS[self.size])):
            yield from sorted(batch, key=lambda cards: hardness(cards, self.target))


def hardness(cards: Cards, target: int) -> float:
    """Give a number by which solvable hands of one size and target can be sorted, easiest first."""
    if is_rated(len(cards), target):
        return difficulty(cards)
    return min(tree.effort for tree in islice(trees(cards, target), 100))


def grade_of(seconds: float) -> str:
    """Give the level of a hand with this difficulty."""
    return GRADES[bisect(GRADE_SECONDS, seconds)]


def race_seconds(cards: Cards, pace: float) -> float:
    """Give the seconds that Gauss takes over a hand in a race."""
    seconds = difficulty(cards)
    return pace * (seconds if seconds < math.inf else UNSOLVABLE_SECONDS)


@cache
def graded(grade: str) -> frozenset[Cards]:
    """Give the hands of one level: a third of those that can be solved."""
    return frozenset(_bands(len(GRADES))[GRADES.index(grade)])


def daily_hands(day: date) -> list[Cards]:
    """Pick a day's five hands, one from each fifth, easiest first.

    A hash picks them, as `random` may change between Pythons.
    """
    number = int(hashlib.sha256(day.isoformat().encode()).hexdigest(), 16)
    hands = []
    for band in _bands(DAILY_HANDS):
        number, index = divmod(number, len(band))
        hands.append(band[index])
    return hands


def _bands(count: int) -> list[list[Cards]]:
    ranked = _ranked()
    return [ranked[len(ranked) * band // count : len(ranked) * (band + 1) // count] for band in range(count)]


@cache
def _ranked() -> list[Cards]:
    rated = sorted((difficulty(cards), cards) for cards in Variant().hands())
    return [cards for seconds, cards in rated if seconds < math.inf]
