"""The ladder: a player's level, which follows from the hands that they have played.

A rung is a hundredth of the solvable hands, by difficulty. scripts/simulate_ladder.py chose the steps.
"""

import math
from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

from points24.rules.hand import Hand
from points24.rules.score import Part

BOTTOM, TOP, START = 1, 100, 10
DECILES = (2.62, 5.89, 6.8, 7.5, 8.07, 8.7, 9.46, 10.6, 12.32, 14.91, 110.47)  # of difficulty, in seconds
AIM = 0.8  # the share of hands on their own rung that a player should solve
SPREAD = 15  # rungs over which the odds of solving change by a factor of e
QUICK = 3  # times the predicted seconds
REMEMBERED = 200  # hands; earlier ones no longer move the rung


class Steps(NamedTuple):
    """How many rungs a player moves after a hand of their own rung."""

    up: float = 1.5
    quick: float = 2.5
    down: float = 7
    haste: float = 4  # a newcomer's steps are so many times longer...
    settling: int = 12  # ...and shrink to the usual over this many hands


class Attempt(NamedTuple):
    predicted: float
    outcome: str
    hints: int
    seconds: float


class Ladder:
    """A player's level, worked out from their saved hands. So any game counts, with or without --ladder."""

    def __init__(self, attempts: Iterable[Attempt] = (), steps: Steps | None = None) -> None:
        self.height, self._steps, self._count = float(START), steps or Steps(), 0
        for attempt in attempts:
            self.climb(attempt)

    @property
    def rung(self) -> int:
        return round(self.height)

    def count(self, hand: Hand, part: Part) -> None:
        if (predicted := hand.usual_seconds) < math.inf:
            self.climb(Attempt(predicted, part.outcome, part.hints, part.seconds))

    def climb(self, attempt: Attempt) -> None:
        """Move up or down after one hand.

        The more the outcome surprises, the longer the step: solving a hand far below says little.
        """
        steps, expected = self._steps, chance(self.height, height_of(attempt.predicted))
        if attempt.outcome == "solved" and not attempt.hints:
            was_quick = attempt.seconds <= QUICK * attempt.predicted
            step = (steps.quick if was_quick else steps.up) * (1 - expected) / (1 - AIM)
        else:
            fall = steps.down / 2 if attempt.outcome == "solved" else steps.down
            step = -fall * expected / AIM
        newness = max(0, 1 - self._count / steps.settling)
        self.height = min(TOP, max(BOTTOM, self.height + step * (1 + (steps.haste - 1) * newness)))
        self._count += 1


def height_of(difficulty: float) -> float:
    """Give a hand's place on the ladder, from its difficulty."""
    tenth = min(max(bisect(DECILES, difficulty), 1), len(DECILES) - 1)
    low, high = DECILES[tenth - 1], DECILES[tenth]
    return 10 * (tenth - 1 + math.log(difficulty / low) / math.log(high / low))


def chance(height: float, hand_height: float, spread: float = SPREAD) -> float:
    """Give the chance that a player at this height solves that hand unaided."""
    odds = AIM / (1 - AIM) * math.exp((height - hand_height) / spread)
    return odds / (1 + odds)
