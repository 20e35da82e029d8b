"""Try rules for --ladder on simulated players. No person was measured for this.

A player's level is the rung on which they solve four hands in five. Each finds a hand up to some rungs easier or harder
than predicted, and is quick on half the hands of their own level. Their chance falls off more or less steeply than the
rule assumes.
"""

import math
import random
from itertools import product
from statistics import mean
from typing import NamedTuple

from points24.rules.dealer import Dealer
from points24.rules.difficulty import difficulty
from points24.rules.ladder import QUICK, Attempt, Ladder, Steps, chance, height_of
from points24.rules.levels import Variant

LEVELS = {"low": 20, "middle": 50, "high": 80}
SPREADS = (8, 15, 22)
MISJUDGED = 8  # rungs, as a standard deviation
SETTLED, HANDS, NEAR = 15, 60, 15


class Outcome(NamedTuple):
    distance: float  # from the level, after the first hands
    near: float  # the share of players who are near it then
    solved: float  # the share of the later hands


def attempt_by(level: float, spread: float, predicted: float, luck: random.Random) -> Attempt:
    height = luck.gauss(height_of(predicted), MISJUDGED)
    solved = luck.random() < chance(level, height, spread)
    seconds = QUICK * predicted * math.exp(luck.gauss((height - level) / 30, 0.5))
    return Attempt(predicted, "solved" if solved else "skipped", 0, seconds)


def simulate(steps: Steps, level: float, players: int) -> Outcome:
    luck, dealer = random.Random(24), Dealer(Variant(level="solvable"), seed=24)
    distances, solved = [], []
    for player in range(players):
        ladder = dealer.ladder = Ladder(steps=steps)
        for hand in range(1, HANDS + 1):
            attempt = attempt_by(level, SPREADS[player % len(SPREADS)], difficulty(dealer.deal().cards), luck)
            ladder.climb(attempt)
            if hand == SETTLED:
                distances.append(abs(ladder.height - level))
            elif hand > SETTLED:
                solved.append(attempt.outcome == "solved")
    return Outcome(mean(distances), mean(distance <= NEAR for distance in distances), mean(solved))


def report(steps: Steps, players: int) -> None:
    print(steps)
    for skill, level in LEVELS.items():
        distance, near, solved = simulate(steps, level, players)
        print(f"  {skill:6} {distance:4.1f} rungs off, {near:.0%} within {NEAR}, then {solved:.0%} solved")


def main() -> None:
    for (up, quick, down), haste, settling in product([(1.5, 2.5, 7), (2, 3, 9), (2, 4, 11)], (1, 3, 4), (12, 16)):
        report(Steps(up, quick, down, haste, settling), players=60)
    print("The game's:")
    report(Steps(), players=600)


if __name__ == "__main__":
    main()
