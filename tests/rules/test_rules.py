import asyncio
import math
import random
import re
from collections import Counter
from datetime import date

import pytest
from games import ScriptedClock
from oracle import cards_in, value_of, values_on_the_way

from calc_24_points import solve
from points24 import difficulty
from points24.llm.thoughts import TreeOfThoughts
from points24.rules.dealer import Dealer
from points24.rules.hand import Hand
from points24.rules.hints import Hint, hints, solutions, worked_steps
from points24.rules.judge import Answer, judge
from points24.rules.levels import GRADES, Variant, daily_hands, grade_of, graded
from points24.rules.options import Options
from points24.rules.play.game import Game
from points24.rules.play.seats import Seat


def deals(variant, count, seed=1):
    dealer = Dealer(variant, seed)
    return [dealer.deal() for _ in range(count)]


def test_the_deck_is_a_real_one():
    hands = deals(Variant(), 4000)
    assert all(len(set(zip(hand.cards, hand.suits, strict=True))) == 4 for hand in hands)
    assert {card for hand in hands for card in hand.cards} == set(range(1, 14))
    # Four different ranks: 67.6% from a deck, 60.1% from four dice.
    assert sum(len(set(hand.cards)) == 4 for hand in hands) / 4000 == pytest.approx(0.676, abs=0.025)
    assert sum(solve(hand.cards) is None for hand in hands) / 4000 == pytest.approx(0.195, abs=0.025)


@pytest.mark.parametrize(("level", "pool"), [("easy", 454), ("medium", 454), ("hard", 454), ("solvable", 1362)])
def test_a_level_repeats_nothing_until_its_pool_is_used_up(level, pool):
    counts = Counter(tuple(sorted(hand.cards)) for hand in deals(Variant(level=level), 2 * pool))
    assert set(counts.values()) == {2}
    assert len({tuple(sorted(hand.cards)) for hand in deals(Variant(level=level), pool)}) == pool
    assert all(map(solve, counts))


def test_levels_are_the_thirds_of_difficulty():
    easy, medium, hard = (sorted(map(difficulty, graded(grade))) for grade in GRADES)
    assert easy[-1] <= medium[0]
    assert medium[-1] <= hard[0]
    assert [set(map(grade_of, seconds)) for seconds in (easy, medium, hard)] == [{grade} for grade in GRADES]


@pytest.mark.parametrize("level", GRADES)
def test_the_smallest_deck_with_a_solution_has_every_level(level):
    assert all(max(hand.cards) == 3 for hand in deals(Variant(max_card=3, level=level), 10))


def test_variants():
    for hand in deals(Variant(target=100, size=6, max_card=3, level="solvable"), 30):
        assert len(hand.cards) == 6
        assert max(hand.cards) <= 3
        assert max(Counter(hand.cards).values()) <= 4
        assert solve(hand.cards, 100)


def test_difficulty():
    assert difficulty([1, 1, 4, 6]) < difficulty([4, 5, 6, 10]) < difficulty([3, 3, 8, 8]) < math.inf
    assert difficulty([8, 3, 8, 3]) == difficulty([3, 3, 8, 8])
    assert difficulty([1, 1, 1, 1]) == math.inf
    with pytest.raises(ValueError, match="four cards"):
        difficulty([3, 8])


def test_the_daily_hands_rise_and_never_change():
    for day in range(1, 29):
        seconds = [difficulty(cards) for cards in daily_hands(date(2027, 2, day))]
        assert seconds == sorted(seconds)
        assert len(seconds) == 5
        assert seconds[-1] < math.inf
    # New weights for `difficulty` would change past daily games; this is the alarm.
    assert daily_hands(date(2026, 12, 25)) == [
        (3, 3, 3, 8),
        (2, 2, 10, 13),
        (5, 9, 12, 12),
        (3, 3, 7, 9),
        (5, 6, 7, 13),
    ]


def test_hints_lead_to_one_solution():
    for cards in Variant().hands():
        hand = Hand(cards=cards)
        if solutions(hand):
            *first_steps, last = steps = worked_steps(solutions(hand)[0])
            assert all(value_of(step.split(" = ")[0]) == value_of(step.split(" = ")[1]) for step in steps)
            shape, *rest = hints(hand)
            assert [hint.facts["step"] for hint in rest] == first_steps
            aim = {str(shape.facts["left"]), str(shape.facts["right"])}
            assert last.endswith("= 24")
            assert any(step.endswith("= 24") and aim == set(re.findall(r"[\d/]*\d", step[:-4])) for step in steps)
            assert (shape.key == "hint_fraction") == all(tree.has_fraction for tree in solutions(hand))


RIGHT, WRONG = Answer(expression="1*2*3*4"), Answer(expression="1+2+3+4")


def begun(clock=None):
    game = Game(Options(cards="1 2 3 4"), [Seat("David")], clock or ScriptedClock())
    game.begin(game.dealer.deal())
    return game


@pytest.mark.parametrize(("hints_used", "mistakes", "points"), [(0, 0, 10), (1, 0, 7), (1, 2, 5), (3, 9, 1)])
def test_points(hints_used, mistakes, points):
    game = begun()
    for _ in range(hints_used):
        game.charge_for_hint(Hint(text="", count=1, cost=3), "David")
    for _ in range(mistakes):
        game.answer(WRONG, judge(WRONG, game.hand), "David")
    (result,) = game.answer(RIGHT, judge(RIGHT, game.hand), "David")
    assert result.points == game.scores["David"].points == points


def test_stops_of_the_clock_may_overlap():
    game = begun(clock := ScriptedClock())
    clock.time = 5
    with game.clock.stopped():
        with game.clock.stopped():
            clock.time = 30
        clock.time = 65
    clock.time = 67
    assert game.give_up("David")[0].seconds == 7


def test_a_move_counts_only_for_the_hand_in_play():
    game = begun()
    assert [game.in_play(number) for number in (1, None, 2)] == [True, True, False]
    game.give_up("David")
    assert not game.in_play(1)
    assert not game.in_play(None)


@pytest.mark.parametrize(("size", "target"), [(4, 24), (3, 24), (3, 10), (4, 36), (6, 24)])
def test_kids_get_small_cards_and_whole_numbers(size, target):
    for hand in deals(Variant(target, size, 10, "kids"), 20 if size == 6 else 300):
        assert max(hand.cards) <= 10
        assert len(hand.cards) == size
        assert all(value.denominator == 1 for value in values_on_the_way(solutions(hand)[0].text))


def test_kids_get_the_easier_hands_first():
    first, second = (
        [difficulty(hand.cards) for hand in deals(Variant(max_card=10, level="kids"), 200, seed)] for seed in (1, 2)
    )
    assert first == sorted(first)
    assert first[0] < 5 < 9 < first[-1]
    assert first != second


@pytest.mark.parametrize("cards", [(3, 3, 8, 8), (1, 5, 5, 5), (1, 1, 1, 1), (2, 3, 4), (1, 1, 2, 2, 3)])
def test_the_tree_backs_up_until_it_has_tried_everything(cards):
    async def choose(position, thoughts):
        return random.Random(0).sample(thoughts, len(thoughts))

    search = TreeOfThoughts(Hand(cards=cards), choose, 10_000, lambda thought: None)
    found = asyncio.run(search.search())
    assert search.calls_left > 0
    assert (found is not None) == (solve(cards) is not None)
    assert found is None or (value_of(found), cards_in(found)) == (24, sorted(cards))
