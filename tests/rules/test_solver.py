import hashlib
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from oracle import cards_in, reachable, shape, value_of, values_on_the_way

import calc_24_points
from calc_24_points import all_solutions, distinct_trees, solve, sort_into_solutions, trees
from points24.rules.hand import Hand
from points24.rules.hints import ways_found
from points24.rules.levels import Variant

HANDS = list(Variant().hands())


def assert_solves(text, cards, target):
    assert value_of(text) == target
    assert cards_in(text) == sorted(cards)
    assert min(values_on_the_way(text), default=0) >= 0


def test_examples():
    assert solve([3, 3, 8, 8]) == "8 / (3 - 8 / 3)"
    assert solve([1, 1, 1, 1]) is None
    assert all_solutions([1, 1, 1, 1]) == []
    assert all_solutions([24]) == ["24"]


@pytest.mark.parametrize(("size", "solvable", "hands"), [(4, 1362, 1820), (5, 6095, 6175), (6, 18392, 18395)])
def test_how_many_hands_of_a_deck_are_solvable(size, solvable, hands):
    assert Counter(solve(cards) is not None for cards in Variant(size=size).hands()) == {
        True: solvable,
        False: hands - solvable,
    }


def test_distinct_counts_match_the_published_ones_hand_for_hand():
    counts = [len(all_solutions(cards)) for cards in HANDS]
    assert sum(counts) == 3017
    # The digest of the 1,820 counts from yuuki15/24's tables, in the order of the hands.
    assert hashlib.sha256(bytes(counts)).hexdigest()[:16] == "af982f364a0068c2"


@pytest.mark.parametrize(
    ("cards", "target", "count"),
    [
        ([1, 2, 3, 4], 24, 3),
        ([2, 4, 8, 10], 24, 11),
        ([3, 3, 8, 8], 24, 1),
        ([4, 6, 7, 7], 24, 2),  # + 7 - 7 and * 7 / 7 are one solution
        ([0, 0, 1, 4, 6], 24, 1),
        ([24, 31, 47, 78], 24, 1),  # 31 + 47 - 78 cancels, and so does (31 + 47) / 78
        ([2, 2], 4, 2),
        ([0, 1, 2, 3], 0, 1),
    ],
)
def test_distinct_counts(cards, target, count):
    assert len(all_solutions(cards, target)) == count


@pytest.mark.parametrize(
    ("cards", "twins", "count"),
    [
        ([1, 11, 12, 13, 13], ["13 - 13 + 1 + 11 + 12", "13 / 13 * 1 + 11 + 12"], 5),
        ([1, 1, 11, 12, 12], ["((12 - 11) * 1 + 1) * 12", "(12 - 11 + 1 * 1) * 12"], 7),
    ],
)
def test_a_tree_with_two_readings_gives_no_duplicate(cards, twins, count):
    assert set(twins) <= {tree.text for tree in trees(cards)}
    listed = [shape(text) for text in all_solutions(cards)]
    assert not all(shape(twin) in listed for twin in twins)
    assert len(listed) == count


def test_every_listed_solution_is_right_and_needs_its_brackets():
    for cards in HANDS:
        for text in all_solutions(cards):
            assert_solves(text, cards, 24)
            for pair in re.finditer(r"\(([^()]*|[^()]*\([^()]*\)[^()]*)\)", text):
                assert shape(text[: pair.start()] + pair[1] + text[pair.end() :]) != shape(text)


def test_simplest_comes_first():
    assert "/" not in all_solutions([2, 4, 8, 10])[0]
    for cards in HANDS:
        fractional = [any(v.denominator > 1 for v in values_on_the_way(text)) for text in all_solutions(cards)]
        assert fractional == sorted(fractional)


@pytest.mark.parametrize(
    ("cards", "first"),
    [
        ([4, 5, 7, 8], "4 + 5 + 7 + 8"),
        ([1, 2, 3, 4], "1 * 2 * 3 * 4"),
        ([3, 3, 12, 12], "12 + 12 + 3 - 3"),
        ([6, 7, 10, 13], "7 + 10 + 13 - 6"),
        ([5, 6, 11, 13], "(11 + 13) * (6 - 5)"),
        ([1, 1, 5, 6], "(5 - 1) * 6 * 1"),
        ([4, 6, 9, 9], "4 * 6 + 9 - 9"),
    ],
)
def test_the_first_solution_is_the_one_a_person_would_find(cards, first):
    assert all_solutions(cards)[0] == first


def test_a_plain_sum_comes_first():
    sums = [cards for cards in HANDS if sum(cards) == 24]
    assert len(sums) == 77
    assert all(all_solutions(cards)[0] == " + ".join(map(str, cards)) for cards in sums)


def test_a_throwaway_part_is_worked_out_last():
    tree = next(tree for tree in distinct_trees([3, 4, 5, 8]) if "(5 - 4)" in tree.text)
    assert [step.text for step in tree.steps()] == ["3 * 8", "5 - 4", "3 * 8 * (5 - 4)"]


card = st.one_of(st.integers(0, 3), st.integers(0, 13), st.integers(0, 100))


@settings(max_examples=120)
@given(st.lists(card, min_size=1, max_size=4), st.one_of(st.integers(0, 30), st.integers(0, 10_000)), st.randoms())
@example([0, 0, 2, 5, 7], 0, None)
@example([0, 3, 3, 11, 97], 9_999, None)
@example([0, 0, 1, 2, 2, 3], 24, None)
@example([5, 5, 5, 5, 5, 5], 37, None)
def test_agrees_with_brute_force(cards, any_target, random):
    values = reachable(tuple(sorted(cards)))
    whole = sorted(int(value) for value in values if value.denominator == 1 and 0 <= value <= 10_000)
    for target in [any_target, random.choice(whole) if random else whole[-1]]:
        solutions = all_solutions(cards, target)
        assert bool(solutions) == (solve(cards, target) is not None) == (target in values)
        for text in filter(None, [solve(cards, target), *solutions]):
            assert_solves(text, cards, target)
        assert len({str(shape(text)) for text in solutions}) == len(solutions)
        assert all_solutions(cards[::-1], target) == solutions


@pytest.mark.parametrize("cards", [(0, 0, 2, 5, 7), (1, 4, 4, 9, 13), (2, 2, 2, 7, 7, 7)])
def test_larger_hands_agree_with_brute_force_on_every_small_target(cards):
    assert [t for t in range(300) if solve(cards, t)] == [t for t in range(300) if t in reachable(cards)]


def test_each_tree_comes_once():
    assert sorted(tree.text for tree in trees([2, 2, 6], 24)) == ["(2 + 2) * 6", "2 * 2 * 6", "6 * 2 * 2"]
    assert len(list(trees([6, 6, 6, 6]))) == 4  # 6 + 6 + 6 + 6 and 6 * 6 - 6 - 6, each in two groupings


@pytest.mark.parametrize("solver", [solve, all_solutions])
@pytest.mark.parametrize(
    ("cards", "target", "cause"),
    [
        ([], 24, "1 to 6 cards"),
        ([1] * 7, 24, "1 to 6 cards"),
        ([101], 24, "0 to 100"),
        ([-1, 2], 24, "0 to 100"),
        ([1.5, 2], 24, "whole number"),
        (["3", 8], 24, "whole number"),
        ([3, 8], 10_001, "10,000"),
        ([3, 8], -1, "target"),
        ([3, 8], 2.5, "target"),
    ],
)
def test_beyond_the_limits(solver, cards, target, cause):
    with pytest.raises(ValueError, match=cause):
        solver(cards, target)


def test_caches_are_bounded():
    sizes = [item.cache_info().maxsize for item in vars(calc_24_points).values() if hasattr(item, "cache_info")]
    assert sizes
    assert None not in sizes


def every_way_to_write(numbers):
    """Each tree with its value, negative ones on the way included."""
    if len(numbers) == 1:
        yield from [(numbers[0], Fraction(numbers[0]))]
    for cut in range(1, len(numbers)):
        for (left, a), (right, b) in product(every_way_to_write(numbers[:cut]), every_way_to_write(numbers[cut:])):
            yield from [(("+", left, right), a + b), (("-", left, right), a - b), (("*", left, right), a * b)]
            yield from [(("/", left, right), a / b)] if b else []


def test_every_answer_is_sorted_into_one_of_the_distinct_solutions():
    chance = random.Random(24)
    for cards in [(1, 2, 3, 4), (4, 6, 7, 7), (1, 2, 4, 10), *(chance.choices(range(1, 11), k=4) for _ in range(6))]:
        answers = [
            tree for order in set(permutations(cards)) for tree, value in every_way_to_write(order) if value == 24
        ]
        assert {tree.text for tree in sort_into_solutions(answers, cards, 24)} == set(all_solutions(cards))


@pytest.mark.parametrize(
    "answer, solution",
    [("4*(3+(2+1))", "(1 + 2 + 3) * 4"), ("3*4*2/1", "1 * 2 * 3 * 4"), ("-(2+4)*(-1-3)", "(1 + 3) * (2 + 4)")],
)
def test_an_answer_is_sorted_into_its_own_solution(answer, solution):
    assert ways_found(Hand(cards=(1, 2, 3, 4)), [solution, "1+2+3+4", answer]) == [(solution, 2)]
