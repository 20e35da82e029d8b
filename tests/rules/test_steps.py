"""Answers that are typed one step to a line."""

import operator
import re
from fractions import Fraction

import pytest
from games import play
from hypothesis import given, settings
from hypothesis import strategies as st

from points24.rules.answers.brackets import tidy
from points24.rules.answers.parser import value_of
from points24.rules.answers.steps import with_steps, workings_of
from points24.rules.hand import Hand


def left(game):
    return re.findall(r"(?m)^Left: (.*)", game)


@pytest.mark.parametrize(
    ("cards", "lines"),
    [
        ("1 2 3 4", ["1+2=3", "3+3=6", "6*4=24"]),
        ("1 2 3 4", ["1+2=", "3+3＝", "6*4="]),
        ("1 2 3 4", ["1+2=3", "(3+3)*4"]),
        ("1 2 3 4", ["1+2=3", "“(3+3)*4”"]),
        ("1 2 3 4", ["4-1=3", "1*2*3*4"]),
        ("1 2 3 4", ["1+2=3+3=6", "David> 6 times 4"]),
        ("1 2 3 4", ["3=1+2", "3+3=6 6*4=24!"]),
        ("1 2 3 4", ["1+3=4", "-2-4=-6", "-6*-4"]),
        ("3 3 8 8", ["8/3=", "3-8/3=1/3", "8/(1/3)=24"]),
        ("3 3 8 8", ["8/3=8/3", "3-8/3=", "8÷1/3"]),
        ("1 1 4 6", ["4*6=24", "1*1=1", "24*1=24"]),
    ],
)
def test_true_steps_cost_nothing_and_reach_peter_as_one_answer(cards, lines):
    game = play(*lines, cards=cards)
    assert game.actions == ["HumanGiveExpression", "EndHand", "DealCards", "ExitGame"]
    assert game.points == [10]


def test_each_step_shows_what_is_left_and_undo_takes_it_back():
    game = play("undo", "1+2=", "3*3=9", "undo", "撤销", "2*3=6", "deal", "undo", cards="1 2 3 4")
    assert left(game) == ["3 3 4", "4 9", "3 3 4", "1 2 3 4", "1 4 6"]
    assert "\n1 + 2 = 3\n" in game
    assert game.count("no step to take back") == 2


def test_a_false_step_costs_a_point_and_keeps_the_good_ones():
    game = play("1+2=4", "1+2=3", "3+3=7", "3+5=8", "3+3=6", "6+4=10", "6*4", cards="1 2 3 4")
    assert game.contents("WrongExpression") == [
        "in step 1, 1 + 2 makes 3, not 4",
        "in step 2, 3 + 3 makes 6, not 7",
        "there is no 5",
        "that makes 10, not 24",
    ]
    assert game.points == [6]


def test_a_bare_sum_is_refused_with_a_tip():
    game = play("1+2", "1+2=3", "3+$", "1+2+3+4", "6 除 4", "(3+3)*4", cards="1 2 3 4")
    assert game.count("To work in steps") == 1
    assert game.points == [9]
    assert "       3+$\n         ^" in game
    assert "that makes 10" in game
    assert "write 除以" in game


def test_a_hint_goes_on_from_the_steps():
    game = play("1+3=4", "hint", "hint", "2+4=6", "hint", "hint", "4*6", cards="1 2 3 4")
    shape, step, last, no_more = game.contents("GiveHint")
    assert "make 6 and 4" in shape
    assert step == "Start with 2 + 4 = 6."
    assert "4 and 6" in last
    assert "all I can" in no_more
    assert game.points == [1]


def test_a_hint_says_that_steps_lead_nowhere():
    game = play("3+3=6", "hint", "undo", "8/3=", "hint", "hint", cards="3 3 8 8")
    dead_end, _, step = game.contents("GiveHint")
    assert "6 8 8 cannot make 24" in dead_end
    assert step == "Start with 3 - 8/3 = 1/3."


def test_a_hint_after_a_negative_result_can_be_followed():
    game = play("1-5=-4", "hint", "hint", "-(-4) = 4", "4*6*1", cards="1 1 5 6")
    assert game.contents("GiveHint")[1] == "Start with -(-4) = 4."
    assert game.points == [4]


def test_the_same_division_twice():
    game = play("8/3=", "8/3=", "undo", "3-8/3=", "8/(1/3)", cards="3 3 8 8")
    assert "Left: 8/3 8/3" in game
    assert game.points == [10]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([1, 2, 3, 3, 4, 6, 8, 8, 12]), min_size=3, max_size=6), st.data())
def test_a_true_step_is_never_refused(cards, data):
    hand, numbers = Hand(cards=cards), [Fraction(card) for card in cards]
    while len(numbers) > 2:
        left, right, *rest = data.draw(st.permutations(numbers))
        sign = data.draw(st.sampled_from("+-*//" if right else "+-*"))
        made = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}[sign](left, right)
        first, second = (f"({number})" if number < 0 or number.denominator > 1 else number for number in (left, right))
        hand = with_steps(hand, f"{first}{sign}{second}={data.draw(st.sampled_from(['', made]))}")
        numbers = sorted([made, *rest])
        assert hand
        assert list(workings_of(hand).values) == numbers


@pytest.mark.parametrize(
    ("cards", "lines"),
    [
        ("5 7 7 10", ["7-5=", "*7=", "+10"]),
        ("5 7 7 10", ["7-5=", "David> times 7 = 14", "加十等于二十四"]),
        ("2 3 5 8", ["5*2=", "undo", "8*5=", "/2=", "undo", "undo", "2*8=", "+5+3"]),
        ("1 4 5 6", ["5*6=", "-4=", "-1=", "undo", "undo", "undo", "1-5=", "undo", "5/4=", "-1=", "6/(1/4)"]),
    ],
)
def test_a_line_that_begins_with_a_sign_goes_on_from_the_last_result(cards, lines):
    assert play(*lines, cards=cards).points == [10]


@pytest.mark.parametrize("line", ["1+2=3, 3+4=8", "1+2=3 3+9=12", "1+2=, 4/(3-3)="])
def test_the_true_steps_of_a_false_line_stand(line):
    game = play(line, "3+3=", "6*4", cards="1 2 3 4")
    assert left(game)[0] == "3 3 4"
    assert game.points == [9]


def test_a_bare_step_costs_no_point_and_no_turn():
    game = play("4*6", "1*1=", "4*6", "4*6*1", cards="1 1 4 6", players="Ann,Bo")
    assert game.count("To work in steps") == 2
    assert "+10 points for Ann" in game


def test_a_hint_is_paid_for_once():
    game = play("hint", "1*1=", "hint", "undo", "hint", "4*6*1*1", cards="1 1 4 6")
    hints = game.contents("GiveHint")
    assert len(set(hints)) < 3
    assert game.points == [10 - 3 * len(set(hints))]


def test_only_a_hint_that_uses_numbers_up_says_what_is_left():
    game = play("hint", "hint", cards="1 5 5 5")
    assert re.findall("This hint costs 3 points.(.*)", game) == ["", " Numbers left after it: 1/5 5 5"]


@pytest.mark.parametrize(
    "written, tidied",
    [
        ("8 / ((3 - ((8 / 3))))", "8 / (3 - 8 / 3)"),
        ("((1 + 2) + 3) * (4)", "(1 + 2 + 3) * 4"),
        ("9 - (2 - 1) + (4 * 4)", "9 - (2 - 1) + 4 * 4"),
        ("2 * (6 / (1 / 2))", "2 * 6 / (1 / 2)"),
        ("(-1) + 5 * (-(5)) * -(2 - 1)", "-1 + 5 * (-5) * (-(2 - 1))"),
    ],
)
def test_an_answer_is_shown_with_no_needless_bracket(written, tidied):
    assert tidy(written) == tidied
    assert value_of(tidied) == value_of(written)


@pytest.mark.parametrize(
    ("cards", "lines"),
    [
        ("1 5 5 5", ["1/5=0.2, 5-0.2=4.8, 4.8*5=24"]),
        ("1 5 5 5", ["1/5=.20", "5-0.2=", "4.8*5"]),
        ("1 5 5 5", ["1/5=", "5-０．２=24/5", "4.8×5=24.0"]),
        ("1 5 5 5", ["1/5=0.2 0.2-5=-4.8 -(-4.8)*5=24"]),
        ("2 2 3 9", ["9-3=6.0, 2.0+2.0=4.0, 4.0*6.0=24.0"]),
    ],
)
def test_an_exact_decimal_stands_for_a_steps_result(cards, lines):
    assert play(*lines, cards=cards).points == [10]


def test_a_rounded_decimal_costs_nothing():
    game = play("8/3=2.67", "8/(3-8/3)", cards="3 3 8 8")
    assert "Write the exact fraction, 8/3" in game
    assert game.points == [10]
