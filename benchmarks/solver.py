"""Our solver beside a textbook search and two packages, from cold caches. `make benchmarks` installs them."""

import sys
import time
from collections.abc import Callable
from itertools import combinations

import game24.calc
import point24

import calc_24_points
from calc_24_points import all_solutions, solve
from points24.rules.cards import Cards
from points24.rules.levels import Variant

RUNS = 15  # the best counts; the slow packages run once
HANDS = list(Variant().hands())
# The deck's three unsolvable six-card hands are full of repeats, so a hand with none is timed as well.
UNSOLVABLE = [
    ((1, 1, 1, 1, 1, 1), 24),
    ((1, 1, 1, 1, 1, 2), 24),
    ((9, 9, 9, 10, 10, 10), 24),
    ((2, 3, 5, 7, 11, 13), 9998),
]
# The slowest to list that a search of some hundreds of hands and small targets found, and two with a zero.
CROWDED = [((1, 2, 3, 5, 6, 7), 1), ((1, 2, 3, 4, 6, 8), 4), ((0, 1, 2, 3, 4, 6), 2), ((0, 5, 7, 11, 12, 13), 0)]


def float_search(numbers: list[float]) -> bool:
    """Each unordered pair, its six results, recurse, stop at the first hit."""
    if len(numbers) == 1:
        return abs(numbers[0] - 24) < 1e-6
    for i, j in combinations(range(len(numbers)), 2):
        a, b = numbers[i], numbers[j]
        rest = numbers[:i] + numbers[i + 1 : j] + numbers[j + 1 :]
        results = [a + b, a - b, b - a, a * b]
        if b:
            results.append(a / b)
        if a:
            results.append(b / a)
        for result in results:
            if float_search([*rest, result]):
                return True
    return False


def best_time(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        for cached in vars(calc_24_points).values():
            if hasattr(cached, "cache_clear"):
                cached.cache_clear()
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def over_all_hands(label: str, solver: Callable[[Cards], object], runs: int) -> float:
    solved: list[int] = []
    seconds = best_time(lambda: solved.append(sum(bool(solver(hand)) for hand in HANDS)), runs)
    print(f"{label:42} {seconds:8.3f} s  {solved[0]:,} of {len(HANDS):,} solved")
    return seconds


def six_cards(cards: Cards, target: int) -> float:
    if solve(cards, target):
        sys.exit(f"{cards} can make {target}")
    seconds = best_time(lambda: solve(cards, target), runs=RUNS)
    print(f"{f'no solution: {cards} to {target}':42} {seconds:8.3f} s")
    return seconds


def crowded(cards: Cards, target: int) -> float:
    seconds = best_time(lambda: all_solutions(cards, target), runs=3)
    print(f"{f'all of: {cards} to {target}':42} {seconds:8.3f} s")
    return seconds


def main() -> None:
    one = over_all_hands("one solution: ours", solve, runs=RUNS)
    floats = over_all_hands("one solution: float search", lambda hand: float_search(list(map(float, hand))), runs=RUNS)
    every = over_all_hands("all solutions: ours", all_solutions, runs=RUNS)
    package = min(
        over_all_hands("all solutions: point24 0.1.4", lambda hand: point24.solve(*hand), runs=1),
        over_all_hands("all solutions: game24 1.0.1", game24.calc.solve, runs=1),
    )
    six = max(six_cards(cards, target) for cards, target in UNSOLVABLE)
    worst = max(crowded(cards, target) for cards, target in CROWDED)
    print(f"One solution: {floats / one:.0f} times as fast as the float search")
    print(f"All solutions: {package / every:.0f} times as fast as the faster package")
    print(f"Six cards, no solution: {six / one:.2f} of the first row's time, at worst")
    print(f"Six cards, all solutions: {worst / every:.1f} times those of all four-card hands, at worst")
    if floats < 10 * one or package < 60 * every or six > 3 * one or worst > 5 * every:
        sys.exit("Short of the limits: 10 times, 60 times, 3 times the first row, 5 times all solutions.")


if __name__ == "__main__":
    main()
