from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import cards_in, value_of

from points24 import check
from points24.texts.wording import Texts

# Model-labelled cases, checked with exact arithmetic.
CASES = [
    tuple(row.split("\t"))
    for name in ("answers.tsv", "typed.tsv")
    for row in Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]
]


def judged(cards, typed):
    return check(typed, [int(card) for card in cards.split()])


@pytest.mark.parametrize(("cards", "typed", "reason"), CASES)
def test_reference_answers(cards, typed, reason):
    verdict = judged(cards, typed)
    assert (verdict.reason, verdict.correct) == (reason, reason == "correct")


@pytest.mark.parametrize(
    "typed",
    [
        *(f"1{sign}2{sign}3{sign}4" for sign in "*×xXｘ·⋅∙•∗✕✖＊"),
        *(f"4*3*2{sign}1" for sign in "/÷／∕➗:"),
        *(f"({sign}1{sign}3)*({sign}2{sign}4)" for sign in ["-", "−", "–", "—", "－", "——"]),
        *(
            f"{left}1+3{right}*(2+4)"
            for left, right in ["[]", "{}", "（）", "［］", "｛｝", "【】", "〔〕", "「」", "《》", "（)"]
        ),
        *(f"{left}1*2*3*4=24{right}" for left, right in ['""', "''", "‘’", "``", "「」", "«»"]),
        *(f"{blank}1{blank}*2*3*4{blank}" for blank in "\t\n\u00a0\u3000\u200b\ufeff"),
        *["1✖️2✖️3✖️4", '"1*2*3*4".', "“1*2*3*4。”", "1*2*3*4＝２４．", "=1*2*3*4", "1*2*3*4=", "Ａ*2*3*4", "ax2x3x4"],
        *["(1+2+3)4", "2(3)(4)a", "-1*-2*3*4", "(" * 50 + "1*2*3*4" + ")" * 50, "1*2*3*4".ljust(500)],
        *[
            "1+2=3, 3+3=6, 6*4=24",
            "1+2=3；3+3=6，6*4=24。",
            "1+3=4;2+4=6;4*6",
            "1+2+3=6, 6x4=24,",
            "3=1+2,6=3+3,24=4*6",
        ],
        "1+3=4, -2-4=-6, -6*-4=24",
        *["1+3=4 -2-4=-6 -6*-4=24", "1+2=3 (3+3)*4", "24 = 4 (1+2+3)", "3=1+2 6=3+3 24=4*6", "1+2=, 3+3=, 6*4="],
        *[
            "1+2=3. 3+3=6. 6*4=24.",
            "1+2=3\n3+3=6\n6*4=24",
            "1+2=3 then 3+3=6 and then 6*4=24",
            "1+2=3! 3+3=6! 6*4=24!!",
        ],
        *["24=6*4=(1+2+3)*4", "24=(1+2+3)*4=6*4", "1*2*3*4=2*3*4=6*4=24", "1+2=3, (3+3)*4=6*4=24", "1+2+3=6*4"],
        *["(1 PLUS 2 plus 3) multiplied  by 4 equals 24!", "1times2times3times4 is 24", "4 times 3 times 2 over 1"],
        *["1加2等于3，3加上3得6，6乘以4等于24！", "4乘3乘2除以1", "(3加1)乘(4加2)", "1＊2＊3＊4＝＝24"],
        *["> 1*2*3*4", ">>> 1*2*3*4", "小明> 1*2*3*4", "Ann Lee>1*2*3*4", "David> David> 1*2*3*4", "<1+3>*<2+4>"],
        *["1/2=1/2, 3/(1/2)=6, 6*4=24", "1/2=1/2, 3÷1/2=6, 6*4=24", "1/2=1/2 4/(1/2)=8*3=24"],
    ],
)
def test_every_way_to_write_a_right_answer(typed):
    verdict = check(typed, [1, 2, 3, 4])
    assert verdict.correct
    assert (value_of(verdict.expression), cards_in(verdict.expression)) == (24, [1, 2, 3, 4])


@pytest.mark.parametrize(
    ("cards", "typed", "reason", "why"),
    [
        ("1 2 7 7", "7*7/2*1", "wrong_value", "that makes 49/2"),
        ("3 5 8 8", "3*8*8", "wrong_cards", "you left out a 5"),
        ("4 6 8 11", "4*6", "wrong_cards", "you left out an 8 and an 11"),
        ("1 2 3 4", "3*3*2*4", "wrong_cards", "there is only one 3"),
        ("3 3 8 8", "3*3*3", "wrong_cards", "only 2 times"),
        ("1 1 2 2", "12+12", "wrong_cards", "cannot be joined"),
        ("1 2 3 4", "1*2*3*7", "wrong_cards", "there is no 7"),
        ("1 2 3 4", "1*2*3*4=25", "wrong_step", "makes 24, not 25"),
        ("1 2 3 4", "1+2=3, 3+3=8, 8*4=24", "wrong_step", "in step 2, 3 + 3 makes 6, not 8"),
        ("1 2 3 4", "1+2=3, 3+4=7, 7*3=24", "wrong_step", "in step 3"),
        ("1 2 3 4", "1+2=3, 3+3=6, 6+4=10", "wrong_value", "that makes 10"),
        ("1 2 3 4", "2*3=6, 6*4=24", "wrong_cards", "left out a 1"),
        ("1 2 3 4", "2+4=6, 6*4=24", "wrong_cards", "only one 4"),
        ("1 2 3 4", "1+2=3, 3*4=12, 12+12=24", "wrong_cards", "only one 12"),
        ("1 5 6 1", "1-5=-4, 4*6*1=24", "wrong_cards", "there is no 4"),
        ("1 1 4 6", "1-1=0, 4/0=4, 4*6=24", "division_by_zero", "divides by zero"),
        ("3 3 8 8", "8/3=2, 3-2=1, 8/1=24", "wrong_step", "8 / 3 makes 8/3, not 2"),
        ("3 3 8 8", "8/3=8/3, 3-8/3=1/3, 8/(1/4)=24", "wrong_cards", "there is no 1"),
        ("1 3 3 9", "1/3=0.33, 9-0.33=8.67, 8.67*3=26", "unreadable", "0.33 is rounded. Write the exact fraction, 1/3"),
        ("3 3 8 8", "8/3=8/3, 3-2.667=1/3, 8/(1/3)=24", "unreadable", "exact fraction, 8/3"),
        ("3 3 8 8", "8/3=2.67*3", "unreadable", "exact fraction, 8/3"),
        ("1 5 5 5", "1/5=0.5, 5-0.5=4.5, 4.5*5=24", "wrong_step", "makes 1/5, not 0.5"),
        ("1 4 4 5", "4*4=16, 16*1.5=24", "unreadable", "only stand for the result of an earlier step"),
        ("1 2 3 4", "1*2*3*4=24.1", "wrong_step", "makes 24, not 24.1"),
        ("3 3 8 8", "8*8", "wrong_cards", "you left out two 3s"),
        ("1 2 3 4", "1+2=4", "wrong_cards", "1 + 2 makes 3, not 4"),
        ("2 4 6 13", "13*2=26, 4*6=24", "wrong_cards", "the 26 that you made"),
        ("1 2 3 4", "1+2=3+3=7*4=24", "wrong_step", "3 + 3 makes 6, not 7"),
        ("1 2 3 4", "(1+2+3)*4=6*5=24", "wrong_step", "makes 24, not 6 * 5"),
        ("1 2 3 4", "1+2+3+4=6*4=24", "wrong_step", "makes 10, not 6 * 4"),
        ("1 2 3 4", "24=1+2+3+4", "wrong_value", "that makes 10"),
        ("1 2 3 4", "24=1*2*3*4!", "unreadable", "! is not allowed"),
        ("1 2 3 4", "2乘3乘4除1", "unreadable", "write 除以"),
        ("1 2 3 4", "1*2*3*4".ljust(501), "too_long", "500 characters"),
        ("1 2 3 4", "（" * 51 + "1", "too_long", "50 deep"),
    ],
)
def test_refusals_say_why(cards, typed, reason, why):
    verdict = judged(cards, typed)
    assert verdict.reason == reason
    assert why in Texts("en").of(verdict.why)


@pytest.mark.parametrize(
    ("typed", "at"),
    [
        *[
            ("1*2*3&4", 5),
            ("1.5*4*4", 0),
            ("(1+3]*(2+4)", 4),
            ("(1+3*(2+4)", 0),
            ("1+3)*6", 3),
            ("1+*2", 2),
            ("1*2*", 4),
        ],
        *[
            ("1 2", 2),
            ("AJ", 0),
            ("01*2", 0),
            ("①*2", 0),
            ("½*4", 0),
            ("2>1*2*3*4", 1),
            ("1 timestwo", 2),
            ("1,2,3,4", 1),
            ("", 0),
            ("()", 1),
        ],
        *[("__import__('os')", 0), ("1e1", 1), ("  “1*2$3”", 6), ("\udcff", 0)],
    ],
)
def test_unreadable_text_is_marked(typed, at):
    verdict = check(typed, [1, 2, 3, 4])
    assert (verdict.reason, verdict.facts["at"]) == ("unreadable", at)


def test_implied_multiplication_goes_left_to_right():
    assert check("12/2(1+3)", [1, 2, 3, 12]).correct
    assert check("8/2(1+3)", [1, 2, 3, 8]).read_as == "8 / 2 * (1 + 3)"


expressions = st.recursive(
    st.integers(0, 13).map(str),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", " - ", "*", " / "]), inner).map("".join),
        inner.map("({})".format),
        inner.map("(-({}))".format),
    ),
    max_leaves=7,
)


@settings(max_examples=500)
@given(expressions)
def test_agrees_with_pythons_parser(text):
    cards = cards_in(text)
    try:
        value = value_of(text)
    except ZeroDivisionError:
        assert check(text, cards).reason == "division_by_zero"
        return
    verdict = check(text, cards, target=round(value))
    assert verdict.correct == (value.denominator == 1)
    assert verdict.facts["value"] == str(value)
    assert check(text, [*cards, 1]).reason == "wrong_cards"


@settings(max_examples=500)
@given(st.one_of(st.text(), st.text("1234+-*/()=,. !>加除T", max_size=18)))
def test_any_text_gets_a_verdict_in_both_languages(typed):
    verdict = check(typed, [1, 2, 3, 4])
    assert Texts("en").of(verdict.why)
    assert Texts("zh").of(verdict.why)
    assert not verdict.correct or (value_of(verdict.expression), cards_in(verdict.expression)) == (24, [1, 2, 3, 4])


def test_a_fraction_that_could_also_be_two_cards():
    assert check("1/2=1/2, 1/2=1/2, 1/2+1/2=1, 1*24=24", [1, 1, 2, 2, 24]).correct
    assert check("8/3=8/3, 8/3*3=8", [3, 3, 8, 8], target=8).reason == "wrong_cards"
    assert check("8/3=8/3, 8/3/(8/3)=1", [3, 3, 8, 8], target=1).correct
    assert check("8/3=8/3, 8/3-8/3=0", [3, 3, 8, 8], target=0).correct
    assert check("1/2=1/2, 1/2*12=6, 6/1*2*2", [1, 1, 2, 2, 2, 12]).correct


def test_a_long_chain_does_not_multiply_its_readings():
    assert check("1*1=" * 124 + "1", [1] * 6, target=1).correct


SIGNS = {
    "+": ["+", " plus ", "加"],
    "-": ["-", " minus ", "减去"],
    "*": ["*", " times ", "乘以", "×"],
    "/": ["/", " divided by ", "除以"],
}


@st.composite
def worked_answers(draw):
    """Cards, and a way through them in steps, each (left, sign, right, result) by the oracle's arithmetic."""
    cards = draw(st.lists(st.integers(1, 13), min_size=3, max_size=5))
    numbers, steps = [Fraction(card) for card in cards], []
    while len(numbers) > 1:
        left, right, *numbers = draw(st.permutations(numbers))
        sign = draw(st.sampled_from("+-*/" if right else "+-*"))
        numbers.append(value_of(f"({left}) {sign} ({right})"))
        steps.append((left, sign, right, numbers[-1]))
    return cards, steps


def typed_out(steps, random):
    def number(value):
        return random.choice(["10", "T"]) if value == 10 else str(value) if value.denominator == 1 else f"({value})"

    text, carried = "", None
    for left, sign, right, result in steps:
        if left != carried or left.denominator > 1 or random.random() < 0.5:  # otherwise the chain runs on
            text += random.choice([", ", "；", "。", " then "] + [" "] * (left >= 0 and left.denominator == 1)) * bool(
                text
            )
            text += number(left)
        text += (
            random.choice(SIGNS[sign]) + number(right) + random.choice(["=", "==", " equals ", "等于"]) + str(result)
        )
        carried = result
    return random.choice(["", "David> "]) + text + random.choice(["", "。"])


@settings(max_examples=400)
@given(worked_answers(), st.randoms())
def test_true_steps_in_any_form_are_right_for_their_result_alone(answer, random):
    cards, steps = answer
    result, typed = steps[-1][-1], typed_out(steps, random)
    verdict = check(typed, cards, target=round(result))
    assert verdict.correct == (result.denominator == 1), typed
    assert (value_of(verdict.expression), cards_in(verdict.expression)) == (result, sorted(cards))
    assert not check(typed, cards, target=round(result) + 1).correct
    assert not check(typed, [*cards, 14], target=round(result)).correct


@settings(max_examples=400)
@given(worked_answers(), st.randoms())
def test_one_false_result_spoils_the_answer(answer, random):
    cards, steps = answer
    result, at = steps[-1][-1], random.randrange(len(steps))
    steps[at] = (*steps[at][:3], steps[at][3] + 1_000_003)
    assert not check(typed_out(steps, random), cards, target=round(result)).correct
