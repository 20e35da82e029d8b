"""How long people take over a hand. The weights come from scripts/fit_difficulty.py."""

import math
import operator
from collections.abc import Iterable
from typing import NamedTuple

from calc_24_points import ONE, Expression, trees


class Obscurity(NamedTuple):
    """What makes one solution tree hard to spot."""

    size: float  # the sum of log(1 + value) over the values on the way
    fraction: float  # 1 if any of them is a fraction
    ones: float  # how many are 1
    twelves: float  # how many are 12


class Breadth(NamedTuple):
    """What makes a hand slow to search, whatever its solutions."""

    base: float  # always 1
    ranks: float  # the log of the number of different ranks
    aces: float
    divisors: float  # cards that divide 24


TREE_WEIGHTS = Obscurity(size=0.667, fraction=9.744, ones=-1.18, twelves=-0.584)
HAND_WEIGHTS = Breadth(base=1.252, ranks=0.568, aces=-0.218, divisors=0.053)
VISIBILITY_WEIGHT = -0.231


def difficulty(cards: Iterable[int]) -> float:
    """Give the seconds that a practised player needs to make 24 from four cards; math.inf if it cannot be done."""
    hand = list(cards)
    if len(hand) != 4:
        raise ValueError(f"difficulty is known for four cards, not {len(hand)}")
    # Every tree is one more chance to stumble on a solution.
    visibility = math.fsum(math.exp(-_weigh(obscurity(tree), TREE_WEIGHTS)) for tree in trees(hand))
    if not visibility:
        return math.inf
    # Rounded so that hands rank alike on every platform, which the daily game relies on.
    return round(math.exp(_weigh(breadth(hand), HAND_WEIGHTS)) * visibility**VISIBILITY_WEIGHT, 4)


def is_rated(size: int, target: int) -> bool:
    """Whether the difficulty of such hands is known."""
    return (size, target) == (4, 24)


def obscurity(tree: Expression) -> Obscurity:
    values = [step.ratio for step in tree.steps()[:-1]]
    size = sum(math.log1p(top / bottom) for top, bottom in values)
    return Obscurity(size, tree.has_fraction, values.count(ONE), values.count((12, 1)))


def breadth(hand: list[int]) -> Breadth:
    return Breadth(1, math.log(len(set(hand))), hand.count(1), sum(card > 0 and 24 % card == 0 for card in hand))


def _weigh(features: Iterable[float], weights: Iterable[float]) -> float:
    return sum(map(operator.mul, features, weights))
