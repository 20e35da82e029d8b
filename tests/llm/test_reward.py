"""check_reply as a reward: it pays for nothing but a right final answer."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from points24 import check, check_reply
from points24.llm.reading.strict import CLAIMS
from points24.llm.reading.thinking import MARKS
from points24.llm.replies import read_numbers, read_verdict
from points24.rules.judge import is_readable

CARDS = [1, 2, 3, 4]
BOTH = pytest.mark.parametrize("strict", [False, True])
# Model-labelled, after public reports.
CASES, LAST_WORDS, ENDINGS, CLOSING_WORDS = (
    [json.loads(line) for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()]
    for name in ("rewards.jsonl", "last_words.jsonl", "endings.jsonl", "closing_words.jsonl")
)


@BOTH
@pytest.mark.parametrize("case", CASES)
def test_reported_replies(case, strict):
    assert check_reply(case["reply"], case["cards"], case["target"], strict=strict).correct == case["correct"]


@pytest.mark.parametrize("case", LAST_WORDS)
def test_only_the_last_word_counts(case):
    facts = case["reply"], case["cards"], case["target"]
    assert check_reply(*facts).correct == case["correct"]
    assert check_reply(*facts, strict=True).correct == (case["correct"] and "<answer>" in case["reply"])


SOLUTIONS = [
    "( 1 + 2 + 3 ) * 4",
    "1 * 2 * 3 * 4",
    "4 / 1 * 3 * 2",
    "1 + 2 = 3 , 3 + 3 = 6 , 6 * 4 = 24",
    "( 3 - - 1 ) * ( 2 + 4 )",
]
SPELLINGS = {
    "+": ["+", "＋", " plus ", "加", "➕"],
    "-": ["-", "–", "−", " minus ", "减"],
    "*": ["*", "×", "x", "⋅", " times ", "乘以"],
    "/": ["/", "÷", ":", " over ", "除以"],
    "=": ["=", "＝", " is ", "等于"],
    ",": [",", ";", "\n", "，", " then "],
    "1": ["1", "A", "１", "一"],
    "3": ["3", "三"],
}
STRAYS = [*"²%!^√|~@&?±∛.⁻½π_–-+/(5 \n", " – 5", " % 5", " ** 1", "//1", " = 25", "- ", " mod 5", " squared", "sqrt"]


@st.composite
def spelt(draw):
    words = [draw(st.sampled_from(SPELLINGS.get(word, [word]))) for word in draw(st.sampled_from(SOLUTIONS)).split()]
    for stray in draw(st.lists(st.sampled_from(STRAYS), max_size=1)):
        words.insert(draw(st.sampled_from([0, len(words), len(words), len(words) // 2])), stray)
    return draw(st.sampled_from(["", " "])).join(words)


@settings(max_examples=400)
@given(spelt(), st.sampled_from(["<answer>{}</answer>", "\\boxed{{{}}}", "<answer>\n\\boxed{{{}}}\n</answer>"]))
def test_a_marked_answer_gets_the_verdict_that_a_player_would(answer, mark):
    assume(is_readable(answer) or not any(word in answer for word in ("mod", "squared", "sqrt")) or "=" not in answer)
    for strict in False, True:
        found = check_reply("Surely 1*2*3*4.\n" + mark.format(answer), CARDS, strict=strict)
        assert found.correct == check(answer, CARDS).correct


@pytest.mark.parametrize(
    "mark", ["Answer: {}", "So it is {}, which works.", "**Final answer:** ${}$", "<answer>It is {}.</answer>"]
)
@pytest.mark.parametrize(
    "spoilt",
    [
        "{} – 5",
        "{} % 5",
        "({})²",
        "({})!",
        "\\sqrt{{{}}}",
        "sqrt({})",
        "√({})",
        "({}) ** 2",
        "{} minus 5",
        "({}) squared",
        "{} \\bmod 5",
    ],
)
def test_no_expression_is_cut_at_a_sign(mark, spoilt):
    assert check_reply(mark.format("1*2*3*4"), CARDS)
    assert not check_reply(mark.format(spoilt.format("1*2*3*4")), CARDS)


@pytest.mark.parametrize(
    "reply, leniently, strictly",
    [
        ("1*2*3*4 = \\boxed{24}", True, False),
        ("1*2*3 = \\boxed{6}, so 1*2*3*4 = <answer>\\boxed{24}</answer>", True, False),
        ("1*2*3*4\nThe answer is 24.", True, False),
        ("Answer: 1*2*3*4", True, False),
        ("Answer: （1＋2＋3）乘以4", True, False),
        ("Answer: 1*2*3*4 or (1+2+3)*4", True, False),
        ("<answer>1*2*3*4", True, False),
        ("<answer>The equation is (1+2+3)*4 = 24.\nFirst 1+2=3, and so on.</answer>", True, False),
        ("<answer>1+2+3+4</answer> No, wait. <answer>1*2*3*4</answer>", True, True),
        ("<answer>So: \\boxed{1 \\times 2 \\times 3 \\times 4}</answer>", True, False),
        ("<answer>Answer: 1*2*3*4</answer>", True, False),
        ("<answer>\\boxed{1+2+3} \\times 4</answer>", True, True),
        ("<answer>1*2*3*4 = \\boxed{24}</answer>", True, True),
        ("<answer>1*2*3*4</answer> \\boxed{1+2+3+4}", False, False),
        ("<answer>\n- 1+2=3\n- 3+3=6\n- 6*4=24\n</answer>", True, True),
        ("<answer>$$\\left(1+2+3\\right) \\cdot 4 = 24$$</answer>", True, True),
        ("<answer>\n```text\n1*2*3*4\n```\n</answer>", True, True),
        ("<answer>1*2*3*4</answer>\nFinal answer: 1+2+3+4", False, False),
        ("1*2*3*4 <answer>24</answer>", False, False),
        ("1*2*3*4 \\boxed{}", False, False),
        ("1*2*3*4 \\boxed{1*2*3*4", False, False),
        ("1*2*3*4\nAnswer: 100", False, False),
        ("1*2*3*4\nFinal answer:", False, False),
        ("1*2*3*4\nFinal answer: I give up", False, False),
        ("Answer: - 1*2*3*4", False, False),
        ("Answer: 1+2+3+4 or 1*2*3*4", False, False),
        ("<answer>not 1*2*3*4</answer>", False, False),
        ("<answer>\\boxed{1*2*3*4} - 5</answer>", False, False),
        ("<answer>\\boxed{1*2*3*4}²</answer>", False, False),
        ("<answer>1*2*3*4\n- 5</answer>", False, False),
        ("<answer>1*2*3*4</answer> <answer>1+2+3+4</answer>", False, False),
        ("<answer>1*2*3*4 = \\boxed{24}", True, False),
        ("I will use <answer> tags. \\boxed{1*2*3*4}", True, True),
        ("\\boxed{1*2*3*4}</reasoning>", True, False),
        ("\\boxed{1*2*3*4} = 25", True, False),
        ("So 1*2*3*4 = 24.<|im_end|>", True, False),
        ("Try:\n**(1+2+3) × 4**\n= **6 × 4**\n= **24** ✅", True, False),
        ("Try:\n**(1+2+3) × 4**\n= **6 × 4**\n= **24** → Too low", False, False),
        ("1*2*3*4 = 24. Therefore, the final answer is 24.", True, False),
        ("1*2*3*4 = 24. Therefore, the final answer is 21.", False, False),
        ("Solution: 1*2*3*4\nIt uses each number once.", True, False),
        ("The solution is 1*2*3*4. It uses each number once.", True, False),
        ("Solution:\nTry 1*2*3*4. No, and so", False, False),
        ("Answer: 1*2*3*4\nFINAL: 21", False, False),
        ("1+2=3\n3+3=6\n6*4=24\nFINAL: 24", True, False),
        ("Next, (1+2+3)*4 = 20", False, False),
        ("It is not 1*2*3*4.", False, False),
        ("1*2*3*4?", False, False),
        ("So 1*2*3*4 = 23.99999999999999", True, False),
        ("So 1*2*3*4 = 23.99", False, False),
        ("<reason>Perhaps \\boxed{1*2*3*4}</reason>I could not solve it", False, False),
        ("<think><answer>1*2*3*4</answer></think>", False, False),
        ("<think><answer>1*2*3*4</answer>", False, False),
    ],
)
def test_the_two_readings(reply, leniently, strictly):
    assert [check_reply(reply, CARDS, strict=strict).correct for strict in (False, True)] == [leniently, strictly]


@BOTH
def test_only_the_models_last_message_counts(strict):
    right, wrong = ({"role": "assistant", "content": f"<answer>{sum_}</answer>"} for sum_ in ("1*2*3*4", "1+2+3+4"))
    in_parts = {"role": "assistant", "content": [{"type": "text", "text": right["content"]}]}
    chats = [wrong, right], [in_parts], [right, wrong], [right | {"role": "user"}], [right | {"content": None}], []
    assert [check_reply(chat, CARDS, strict=strict).correct for chat in chats] == [True] * 2 + [False] * 4


@BOTH
@pytest.mark.parametrize(
    "cards, target, cause",
    [
        ([1000, 999, 1], 7, ""),
        ([1000, 999, 1], 2, "false_claim"),
        ([1001, 2, 1], 7, "claim_past_limits"),
        ([1] * 7, 9000, "claim_past_limits"),
        ([1, 2, 3], 10_001, "claim_past_limits"),
        ([1, 2, 3], -100, "claim_past_limits"),
    ],
)
def test_a_claim_is_checked_as_far_as_the_solver_reaches(cards, target, cause, strict):
    verdict = check_reply("<answer>no solution</answer>", cards, target, strict=strict)
    assert (verdict.correct, verdict.cause) == (not cause, cause)
    assert str(verdict.why)


def test_a_strict_claim_has_no_expression_beside_it():
    assert not check_reply("<answer>1+1+1+1, or no solution</answer>", [1, 1, 1, 1], strict=True)


@pytest.mark.parametrize("target", [24.5, "many", None, float("nan"), True])
def test_a_target_must_be_a_whole_number(target):
    with pytest.raises(ValueError, match="the target must be a whole number") as raised:
        check_reply("", CARDS, target)
    assert raised.type is ValueError


RIGHT = ["1*2*3*4", "(1 + 2 + 3) × 4", "(1+3)*(2+4) = 24", "1+2=3, 3+3=6, 6*4=24"]
WRONG = ["1+2+3+4", "(1 + 2) * 3 * 4", "4*3*2+1 = 24", "1+2=3, 3+3=6, 6+4=10", "no solution"]
ENCLOSED = ["<answer>{}</answer>", "\\boxed{{{}}}", "<answer>\n$\\boxed{{{}}}$\n</answer>", "So: \\[ \\boxed{{{}}} \\]"]
MARKED = ["Answer: {}", "**Final answer:** {}", "Verified final answer: {}", "Final Answer\n\n{}", "答案：{}"]
FORMS = [*ENCLOSED, *MARKED, '{{"answer": "{}"}}', '```json\n{{"expression": "{}"}}\n```', "{}", "{}."]
ASIDES = [
    *["Wait, that was wrong", "Let me verify:", "Here is my first try", "Another idea", "Check:", "不对。", ""],
    *["1 + 2 = 3\n3 + 3 = 6\n6 * 4 = 24", "It seems impossible.", "The result is \\boxed{24}", "Answer: 24", "Answer:"],
]


def given_in(forms, answers):
    return st.builds(str.format, st.sampled_from(forms), st.sampled_from(answers))


any_reply = st.lists(given_in(FORMS, RIGHT + WRONG) | st.sampled_from(ASIDES), max_size=5).map("\n".join)


@pytest.mark.parametrize("answers", [RIGHT, WRONG])
@pytest.mark.parametrize(("forms", "strict"), [(FORMS, False), (ENCLOSED, True)])
@settings(max_examples=300)
@given(any_reply, st.data())
def test_a_final_answer_is_paid_if_it_is_right_whatever_came_before(answers, forms, strict, earlier, data):
    reply = f"{earlier}\n{data.draw(given_in(forms, answers))}"
    assert check_reply(reply, CARDS, strict=strict).correct == (answers is RIGHT)


CLOSINGS = [
    *[" ", "\n", ".", "。", "!", "**", "$$", "\\]", "\\)", "\n```", "\n\\end{aligned}", "</p>", "</answer>"],
    *["<|im_end|>", "<|eot_id|>", "<|endoftext|>", "</s>", "<end_of_turn>", "<｜end▁of▁sentence｜>", "<|return|>"],
]
closings = st.lists(st.sampled_from(CLOSINGS), max_size=4).map("".join)
words = st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=6) | st.sampled_from(["No", "think", "24"])
# A word may also be dressed up as a token or a tag.
talk = st.builds(str.format, st.sampled_from(["{}", " {} ", "<|x{}|>", "</x{}>", "\\text{{{}}}"]), words)


@settings(max_examples=300)
@given(any_reply, given_in(ENCLOSED, RIGHT), closings, talk, closings)
def test_a_strict_answer_is_paid_until_a_word_or_a_number_follows(draft, answer, closing, added, more):
    reply = f"{draft}\n{answer}{closing}"
    assert check_reply(reply, CARDS, strict=True)
    assert not check_reply(reply + added + more, CARDS, strict=True)


@settings(max_examples=200)
@given(
    st.sampled_from([*RIGHT, "1+2=3\n3+3=6\n6*4=24"]),
    st.sampled_from([". ", "\n", " → ", ", "]),
    st.sampled_from(["No.", "Too low", "which is wrong", "不对", "Next, 4*3", "Try:\n(4 -", "FINAL: 21", "Result: 21"]),
)
def test_unmarked_arithmetic_is_not_credited_after_a_rejection_or_another_try(working, gap, more):
    assert check_reply(f"Try {working}", CARDS)
    assert not check_reply(f"Try {working}{gap}{more}", CARDS)


@BOTH
@settings(max_examples=300)
@given(any_reply, st.text(max_size=20), st.data())
def test_no_draft_changes_the_verdict_on_a_final_answer(strict, draft, noise, data):
    final = data.draw(given_in(ENCLOSED if strict else FORMS, RIGHT + WRONG))
    verdicts = [check_reply(reply, CARDS, strict=strict) for reply in (final, f"{draft} {noise}.\n{final}")]
    assert verdicts[0].reason == verdicts[1].reason


@BOTH
@given(any_reply, any_reply, st.sampled_from(list(MARKS.items())))
def test_thinking_changes_nothing_and_is_no_answer(strict, thought, reply, marks):
    def verdict(text, **details):
        return check_reply(text, CARDS, strict=strict, **details)

    start, end = marks
    assert verdict(start + thought + end + reply) == verdict(thought + end + reply, thinking=True) == verdict(reply)
    assert verdict(start + thought).cause == verdict(thought, thinking=True).cause == "no_answer"


@pytest.mark.parametrize(("start", "end"), MARKS.items())
def test_the_dealer_and_the_judge_know_the_same_thinking(start, end):
    thought = f"{start}[1, 2, 3, 4] is \\boxed{{24}}"
    assert (read_numbers(thought, "cards"), read_verdict(thought, 24)) == ((), None)
    assert read_verdict(f"{thought}{end}25", 24) is False


@pytest.mark.parametrize(
    "afterwards",
    [
        "Note that 1+2+3+4 would only give 10.",
        "Check:\n1 + 2 = 3\n3 + 3 = 6.0\n6 * 4 = 24",
        "Let me check the answer: 6 * 4 = 24",
        "Without multiplying it would be impossible. There is no other solution like it.",
        "\\[\n6 \\times 4\n= 24\n\\]",
    ],
)
def test_what_only_checks_or_mentions_is_no_new_answer(afterwards):
    assert check_reply(f"Answer: (1+2+3)*4\n{afterwards}", CARDS)


@pytest.mark.parametrize("closing", ["In the end it is 1+2+3+4.", "4*6", "Actually, there is no solution."])
@pytest.mark.parametrize("earlier", ["Answer: 1*2*3*4", "1*2*3*4 works.", "1+2=3\n3+3=6\n6*4=24"])
def test_a_closing_sentence_is_an_answer(earlier, closing):
    assert check_reply(earlier, CARDS)
    assert not check_reply(f"{earlier}\n{closing}", CARDS)


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_strict_claim_is_one_of_the_list_and_nothing_else(claim):
    for said, is_paid in (claim, True), (f"{claim.upper()}.", True), (f"{claim}?", False), (f"I say {claim}", False):
        assert check_reply(f"<answer>{said}</answer>", [1, 1, 1, 1], strict=True).correct == is_paid
    assert f"`{claim}`" in (Path(__file__).parents[2] / "docs/solver.md").read_text("utf-8")


@pytest.mark.parametrize("words", ["not > ", "It is not 10> ", "the answer is ", "答案是", "maybe "])
def test_any_other_word_makes_a_strict_answer_unreadable(words):
    assert check_reply(f"<answer>{words}1*2*3*4</answer>", CARDS, strict=True).reason == "unreadable"


@BOTH
def test_messages_may_be_objects_and_their_content_of_any_shape(strict):
    right = "<answer>1*2*3*4</answer>"
    contents = right, [right[:9], right[9:]], [SimpleNamespace(type="text", text=right)], None
    chats = [[SimpleNamespace(role="assistant", content=content)] for content in contents]
    paid = [check_reply(chat, CARDS, strict=strict).correct for chat in [chats[0][0], *chats, None]]
    assert paid == [True] * 4 + [False] * 2
    parsed = [{"role": "assistant", "content": right, "reasoning_content": "Hm."}]
    assert check_reply(parsed, CARDS, strict=strict, thinking=True)


def test_steps_as_programs_write_them():
    steps = "9.0 - 3.0 = 6.0 (left: 2 2 6.0)\n2 + 2 = 4 (left: 4 6.0)\n4.0 * 6.0 = 24.0 (left: 24.0)"
    assert check_reply(steps, [2, 2, 3, 9])
    assert check_reply("1 / 5 = 0.2 (left: 0.2 5 5)\n5 - 0.2 = 4.8 (left: 4.8 5)\n4.8 * 5 = 24.0", [1, 5, 5, 5])


@pytest.mark.parametrize("case", ENDINGS + CLOSING_WORDS)
def test_only_the_last_answer_that_stands_is_paid(case):
    for reading in {"strict", "lenient"} & case.keys():
        verdict = check_reply(case["reply"], case["cards"], case["target"], strict=reading == "strict")
        assert (reading, verdict.correct) == (reading, case[reading])


@pytest.mark.parametrize("setback", ["I could not get 24 that way.", "I could not solve it.", "I cannot find one."])
def test_a_setback_in_a_search_that_goes_on_is_no_claim(setback):
    assert not check_reply(f"Try 1+1+1+1.\n{setback}\nLet me try another", [1, 1, 1, 1])


COURTESIES = [
    *["Hope that helps!", "It uses each number once.", "No card is used twice.", "It does not use any card twice."],
    *["Let me know if this is wrong, or if you want me to try again.", "Would you like to try another?", "No problem!"],
    *["Sorry for the mix-up.", "Thank you for waiting.", "That was a fun one, and it looked impossible at first!"],
    *["All 4 numbers are used: 1, 2, 3 and 4.", "There is no other way that I know of.", "I am here 24/7 to help."],
    *[
        "I hope this answer is useful.",
        "Try it yourself!",
        "Next time, give me a harder one. 😊",
        "Nothing is impossible!",
    ],
    *["希望对你有帮助！", "每个数字都只用了一次。", "没错，就是这样。", "如有不对，请告诉我。", "还要再来一题吗？"],
]
SENTENCES = ["The expression is {}", "Here is one:\n{}", "可以这样算：{}", "I think **{}**"]


@settings(max_examples=600)
@given(
    any_reply,
    given_in(FORMS + SENTENCES, [*RIGHT, *WRONG, "4*6 = 24", "1*2*3*4 = 25", "1+2=3\n3+3=6\n6*4=24"]),
    st.sampled_from(["\n", "\n\n", ". "]),
    st.lists(st.sampled_from(COURTESIES), min_size=1, max_size=3).map(" ".join),
    st.sampled_from([CARDS, [1, 1, 1, 1]]),
)
def test_no_closing_courtesy_changes_a_verdict(earlier, answer, gap, courtesy, cards):
    reply = f"{earlier}\n{answer}"
    polite = reply.removesuffix(".") + gap + courtesy
    assert check_reply(polite, cards).correct == check_reply(reply, cards).correct


@pytest.mark.parametrize("form", ["{}", "Answer: {}", "\\boxed{{{}}}", "The answer is {}"])
@pytest.mark.parametrize(
    "words, stands",
    [
        (", which uses each number once.", True),
        (", because 1 + 2 + 3 = 6, and four sixes are 24.", True),
        (". The key is that 1 + 2 is small.", True),
        (". Wait, let me verify: 6 * 4 = 24. Yes.", True),
        (". Without brackets it doesn't work.", True),
        ("\nFirst add the small ones; the result is 6. Then multiply.", True),
        (" (not 25, as I said before)", True),
        ("\nNext: would you like a harder one?", True),
        (". No, that doesn't work.", False),
        (", which is incorrect because it is too short.", False),
        (". I take that back.", False),
        (", but that is wrong.", False),
        ("\nWait, that's not right. Let me try again.", False),
        ("\nCheck: 6 * 4 = 20. Too low.", False),
        ("。不对，再想想。", False),
    ],
)
def test_an_answer_stands_unless_the_reply_takes_it_back(form, words, stands):
    assert check_reply(form.format("(1 + 2 + 3) * 4 = 24") + words, CARDS).correct == stands


def test_rounded_steps_only_work_an_answer_through():
    assert check_reply("8 / (3 - 8/3) = 24\n8 / 3 = 2.667\n3 - 2.667 = 0.333\n8 / 0.333 = 24\nDone!", [3, 3, 8, 8])


@pytest.mark.parametrize(
    "reply, is_a_claim",
    [
        ("It is impossible to make 24 without using a number twice.", True),
        ("I can't make 24 from these, would you like other cards?", True),
        ("Answer: none. Let me know if you have another hand.", True),
        ('"Answer: no solution"', True),
        ("这四个数无法得到 24，抱歉。", True),
        ("There is no solution: the largest value is (1 + 1) * (1 + 1) = 4.", True),
        ("I am unable to solve this.", False),
        ("It is impossible for me to do arithmetic.", False),
        ("I could not find a solution.", False),
        ("抱歉，我算不出来。", False),
        ('If there is none, I should write "Answer: no solution".', False),
        ("Answer: no solution\nBut wait, let me check again", False),
    ],
)
def test_a_claim_is_a_plain_statement_about_the_hand(reply, is_a_claim):
    assert check_reply(reply, [1, 1, 1, 1]).correct == is_a_claim
