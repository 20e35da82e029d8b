import json
import re
from itertools import product
from pathlib import Path

import pytest
from games import run_python
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import value_of

from points24 import check, check_reply
from points24.llm.proposals import read_proposal
from points24.llm.replies import json_in, read_numbers, read_verdict
from points24.rules.hand import Hand

HAND = Hand(cards=(3, 3, 8, 8))


@pytest.mark.parametrize(("word", "other"), [("True", "False"), ("False", "True")])
@pytest.mark.parametrize(
    "reply",
    [
        "WORD",
        "**WORD**.",
        "WORD, because 6 * 4 is what it is.",
        '{"steps": ["is it OTHER?"], "verdict": "WORD"}',
        '```json\n{"steps": ["\\(3 \\times 8\\)"], "verdict": WORD}\n```',
        '{"result": "24", "is_correct": "WORD"}',
        "```\nWORD\n```",
        "So the answer is \\(\\boxed{WORD}\\).",
        "\\[ \\boxed{\\text{WORD}} \\]",
        "I will end with \\boxed{True} or \\boxed{False}.\n6 * 4 = 24, so \\boxed{\\textbf{WORD}}",
        "计算得 24。答案：WORD",
        "<think>OTHER? The answer is OTHER.</think>\nWORD",
        "The answer is OTHER, I first thought.</think>WORD",
        "You asked for True or False. It is WORD.",
        "Answer (True/False): WORD",
        "Return True if it is 24 and False otherwise.\n\n**Final answer:** WORD\nCheck: 6 * 4 = 24",
        "It is true that 3 + 3 = 6. Therefore the statement is WORD.",
    ],
)
def test_verdicts(reply, word, other):
    assert read_verdict(reply.replace("WORD", word).replace("OTHER", other), 24) is (word == "True")


@pytest.mark.parametrize(
    "reply",
    [
        *["", "banana", "True or False", "Is it true?", "That is not true.", "Maybe true.", "untrue"],
        *["<think>The answer is True", "<think>True</think>", '{"steps": ["True', '{"verdict": "unsure"}', "{" * 5000],
        *["It could be True. It could be False.", "It is true that 3 + 3 = 6, and then", "\\boxed{Tr"],
    ],
)
def test_an_unclear_reply_is_no_verdict(reply):
    assert read_verdict(reply, 24) is None


@pytest.mark.parametrize(
    "reply",
    [
        '{"cards": [1, 5, 12, 13]}',
        '```json\n{"Cards": ["A", "5", "Q", "K"]}\n```',
        "Unlike [2, 2, 3, 3], here is **[1, 5, 12, 13]**.",
        "<think>[9, 9, 9, 9]</think>Here are 4 numbers from 1 to 13: 1, 5, 12, and 13.",
        "四个数：１，５，１２，１３。",
    ],
)
def test_deals(reply):
    assert read_numbers(reply, "cards") == (1, 5, 12, 13)


@pytest.mark.parametrize(
    "reply", ["no", "[1.5, 2, 3, 4]", "[-1, 2, 3, 4]", '{"cards": [true, 2, 3, 4]}', "<think>[1, 2, 3, 4]"]
)
def test_no_deal(reply):
    assert read_numbers(reply, "cards") == ()


@pytest.mark.parametrize(
    "reply",
    [
        "8/(3-8/3)",
        "<think>3+3+8+8 or no solution?</think>\n8 ÷ (3 − 8 ÷ 3) = 24",
        "\\[ \\boxed{\\frac{8}{3 - \\frac{8}{3}}} \\]",
        "$8 \\div \\left(3 - \\dfrac{8}{3}\\right) = 24$, so \\boxed{24}",
        "3*8 + 3 - 8 fails.\n**Answer:** `8 / (3 - 8/3)`\nCheck:\n8/3 = 2.667\n3 - 8/3 = 1/3\n8 / (1/3) = 24",
        "It looks impossible, but **8 / (3 - 8 / 3)** works.",
        "- 8 / (3 - 8/3)",
        '{"expression": "8/(3-8/3)"}',
        "答案：8/（3-8/3）。",
        "With 3, 3, 8, 8 (try 8/(3-8/3)).",
    ],
)
def test_proposals(reply):
    assert check(read_proposal(reply, HAND).expression, HAND.cards).correct


def test_the_models_final_answer_counts_even_if_an_earlier_one_was_right():
    assert value_of(read_proposal("8/(3-8/3)? No.\nAnswer: 3 \\times 8 + 3 - 8", HAND).expression) == 19
    assert read_proposal("3+3+8+8 = 22. There is no solution.", HAND).expression is None
    assert read_proposal("Answer: 3 * 8", HAND).expression == "3 * 8"
    assert read_proposal("I like cards.", HAND) is None


# Model-labelled, after the shapes of published replies.
FINAL_ANSWERS = [json.loads(line) for line in Path(__file__).with_name("replies.jsonl").read_text("utf-8").splitlines()]


def read_as(cards, reply):
    hand = Hand(cards=tuple(map(int, cards.split())))
    expression = read_proposal(reply, hand).expression
    return "claim" if expression is None else check(expression, hand.cards).reason


@pytest.mark.parametrize("case", FINAL_ANSWERS)
def test_reference_replies(case):
    assert read_as(case["cards"], case["reply"]) == case["read_as"]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        # A draft does not beat the final answer.
        ("First answer: 4+5+6+10\nNo. In the end it is (10-4)*5-6.", "correct"),
        ("Solution: 4+5+6+10\nThat is 25. Rather (10-4)*5-6", "correct"),
        ("Answer: 4+5+6+10\nWait.\n**Final Answer**\n\n$$(10-4)*5-6 = 24$$", "correct"),
        ("Answer: (10-4)*5-6\nAnother answer: 4+5+6+10 is close.", "correct"),
        ("候选答案：4+5+6+10\n不对。最终答案是 (10-4)*5-6。", "correct"),
        ("The answer is as follows.\n10-4=6\nSo (10-4)*5-6.", "correct"),
        ("Answer: (10-4)*5-6 = 6*5-6 = 30-6 = 24", "correct"),
        # Right working does not rescue a wrong final answer.
        ("(10-4)*5-6 works.\nSolution: 6*4", "wrong_cards"),
        ("10-4=6\n5*6=30\n30-6=24\n<answer>4*6</answer>", "wrong_cards"),
        ("(10-4)*5-6 = 24\n\\boxed{4+5+6+10}", "wrong_value"),
        ("Answer: 6*4\nCheck: (10-4)*5-6 = 24", "wrong_cards"),
        ("(10-4)*5-6 is near.\nFinal answer: impossible", "claim"),
        # Claims.
        ("4+5+6+10 = 25. I am unable to find it, and it can't be done.", "claim"),
        ("4+5+6+10 = 25. No valid expression exists.", "claim"),
        ("4+5+6+10=25，所以无法用这四个数得到24。", "claim"),
        ("<answer>None</answer>", "claim"),
        ('{"expression": null}', "claim"),
        ("\\boxed{\\text{No solution}}", "claim"),
        ("I cannot reach it with sums alone, but (10-4)*5-6 does.", "correct"),
        # Steps.
        ("Final answer:\n1. 10 - 4 = 6\n2. 5 * 6 = 30\n3. 30 - 6 = 24", "correct"),
        ("Try 4+5=9. No.\nStep 1: 10 - 4 = 6\nStep 2: 5 × 6 = 30\nStep 3: 30 - 6 = 24", "correct"),
        ("Answer: 10-4=7, 5*6=30, 30-7=24", "wrong_step"),
        ("Answer: 4*6=24, 24*1=24", "wrong_cards"),
        ("10/4 = 5/2\n5 - 5/2 = 5/2\n6 * 5/2 = 15", "wrong_value"),
    ],
)
def test_the_final_answer_is_the_one_that_is_read(reply, reason):
    assert read_as("4 5 6 10", reply) == reason


@pytest.mark.parametrize("fraction", ["\\frac34", "\\dfrac 3 4", "\\tfrac3{4}", "\\frac{3}4"])
def test_fractions_without_braces(fraction):
    assert read_as("1 3 4 6", f"$6 \\div (1-{fraction})$") == "correct"


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("6 * 4 = \\boxed{24}", True),
        ("\\boxed{6} and then \\[\\boxed{24.0}\\]", True),
        ("\\boxed{\\frac{48}{2}}", True),
        ("\\boxed{8 / (1/3) = 24}", True),
        ("The final value of the expression is 24.", True),
        ('{"value": "24"}', True),
        ("结果是 24。", True),
        ("True, I think: \\boxed{25}", False),
        ("\\boxed{-24}", False),
        ("\\boxed{23.99}", False),
        ("\\boxed{\\dfrac{176}{3}}", False),
        ('{"steps": ["the value is 24"], "verdict": false}', False),
        ("\\boxed{7\\frac{2}{3}}", False),
        ("\\boxed{23 \\tfrac{3}{3}}", True),
        ("\\boxed{-23\\frac33}", False),
        ("The value is 7 2/3.", False),
        ("\\boxed{2(4)}", None),
        ("\\boxed{2 4}", None),
        ("\\boxed{6 * 4}", None),
        ("\\boxed{1/0}", None),
        ("First 6 * 4 = 24, and then", None),
    ],
)
def test_a_value_is_compared_with_the_target(reply, verdict):
    assert read_verdict(reply, 24) is verdict


noise = st.one_of(st.text(), st.text('{}[]":,\\boxed1238true+*/()= \n'))


@given(noise)
def test_whatever_comes_before_the_final_words_are_read(reply):
    assume("<think>" not in reply and not json_in(reply))
    assert read_verdict(f"{reply}\nSo \\boxed{{24}}", 24) is True
    assert read_numbers(f"{reply}\n[1, 5, 12, 13]", "cards") == (1, 5, 12, 13)
    assert read_proposal(f"{reply}\n\nFinal answer: 8/(3-8/3)", HAND).expression == "8/(3-8/3)"


@given(noise)
def test_a_proposal_has_no_digit_that_the_reply_lacks(reply):
    proposal = read_proposal(reply, HAND)
    assert set(filter(str.isdigit, proposal and proposal.expression or "")) <= set(reply)


@pytest.mark.parametrize(
    ("reply", "cards", "reason"),
    [
        ("<think>1+2+3+4</think> So: \\boxed{(1+2+3) \\times 4}", [1, 2, 3, 4], "correct"),
        ("<answer>NO_SOLUTION</answer>", [1, 1, 1, 1], "correct"),
        ("1*2*3*4 = 24, but <answer>NO_SOLUTION</answer>", [1, 2, 3, 4], "wrong_value"),
        ("Answer: 4*6", [1, 2, 3, 4], "wrong_cards"),
        ("", [1, 2, 3, 4], "unreadable"),
    ],
)
def test_check_reply(reply, cards, reason):
    assert check_reply(reply, cards).reason == reason


PIECES = [
    "Answer: ",
    "<answer>",
    "</answer>",
    "no solution",
    "\\boxed{",
    "\\frac",
    '{"answer": ',
    "}",
    "1",
    "2",
    "9" * 5000,
    "٣",
    "\ud800",
    *"+-*/=()[\n x.",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30))
def test_check_reply_raises_on_no_text(pieces):
    for cards, strict in product([[1, 2, 9], [1, 2, 900]], [False, True]):
        assert str(check_reply("".join(pieces), cards, target=19, strict=strict).why)


def test_check_reply_loads_no_metagpt():
    program = "import sys, points24; print(bool(points24.check_reply('44+19+35', [44, 19, 35], 98)), *sys.modules)"
    loaded = run_python("-c", program).stdout
    assert loaded.startswith("True")
    assert not re.search("metagpt|httpx|ollama", loaded)
