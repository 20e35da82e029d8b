"""Finding the answer that a model ends on, among its drafts, prose, LaTeX and checking.

Values play no part in the choice, or we would do the model's work.
"""

import re
from collections.abc import Iterable

from points24.llm.replies import json_in, plain, without_thinking
from points24.rules.hand import Hand
from points24.rules.judge import MAX_LENGTH, Answer, Verdict, judge

_ARITHMETIC = re.compile(r"[-(\[（\d](?:[\d ()\[\]（）+*/^×÷·−-]|\.(?=\d)|(?<=[\d) ])x(?=[ (\d]))*")
_RESULT = re.compile(r" *= *(-?\d+(?:/\d+|\.\d+)?|\(\d+ / \d+\))(?! *[\d+*/×÷])")
_FINAL = re.compile(
    r"\\boxed *\{|<answer>|final (?:answer|solution|expression)|answer(?=\W{0,3}(?:[:：\n]|is\b))|答案|最终算式", re.I
)
_LABEL = re.compile(r"(?:solution|expression|算式|解法)\W{0,2}(?:is|是|为)?\W{0,2}[:：]\s{0,9}$", re.I)
_DRAFT = re.compile(
    r"(?:draft|candidate|first|initial|tentative|possible|previous|earlier|wrong|incorrect|another|alternative"
    r"|check\w*|verif\w*|初步|候选|草稿|另一个|错误的?)(?: (?:the|my|our|this))? ?(?:\w+\W{0,2}[:：]\s*)?$",
    re.I,
)
_NO_SOLUTION = re.compile(
    r"\bno[_-]?solutions?\b"
    r"|\bno (?:\w+ ){0,2}?(?:solutions?|way|expression|combination)\b|impossible|not possible|unsolvable|not solvable"
    r"|(?:can ?not|can['’]t|unable to|not able to) (?:be )?(?:solve|made|make|reach|get|obtain|form|achieve|done)"
    r"|(?:not|n['’]t) (?:exist|have (?:a|any) solution)"
    r"|无解|没有解|不存在|不可能|算不出|(?:无法|不能)[^，。\n]{0,20}?[得算凑][到出成]",
    re.I,
)
_NOTHING = re.compile(r"\W*(?:none|null|n/a|no|无)\W*$", re.I)

Found = tuple[int, str | None]  # where it ends; None for a claim of no solution


def check_reply(reply: str, cards: Iterable[int], target: int = 24) -> Verdict:
    """Judge the answer that a model ends on, or its claim that there is none."""
    hand = Hand(cards=tuple(cards), target=target)
    answer = read_proposal(reply, hand)
    return judge(answer, hand) if answer else Verdict(reason="unreadable", cause="no_answer")


def read_proposal(reply: str, hand: Hand) -> Answer | None:
    """The model's answer, right or wrong; None if the reply holds none."""
    text, cards = without_thinking(reply), sorted(map(str, hand.cards))
    fields = json_in(text)
    field = next((key for key in ("final_answer", "answer", "expression") if key in fields), None)
    text = plain(f"Answer: {fields[field]}" if field else text)
    marks = [mark for mark in _FINAL.finditer(text) if not _is_draft(text, mark.start())]
    marked = (_after_mark(text[mark.end() :].partition("</answer>")[0], cards) for mark in reversed(marks[-5:]))
    # With nothing that uses the right cards, the last sum at least gets Peter's reason as feedback.
    found = next(filter(None, marked), None) or _answers(text, cards) or _sums(text)
    return Answer(expression=found[-1][1], author="model") if found else None


def _after_mark(text: str, cards: list[str]) -> list[Found]:
    """What stands on its line is the answer, even with the wrong cards. Later lines mostly check it."""
    line = re.sub(r'^[\s:："*]*(is\b)?[\s:："*]*', "", text, count=1).partition("\n")[0]
    if _NOTHING.match(line):
        return [(0, None)]
    if found := _answers(line, cards):
        return found
    steps, sums = _steps(text, cards), _sums(line)
    if steps and sums and str(steps[0][1]).startswith(str(sums[0][1])):
        return steps[:1]
    if len(equations := _equations(line)) > 1:
        return [(0, ", ".join(f"{step} = {result}" for _, step, result in equations))]
    return sums[:1] or _answers(text, cards)


def _answers(text: str, cards: list[str]) -> list[Found]:
    """In order: expressions with exactly the cards or with a label, runs of steps, and claims of no solution."""
    whole = [(end, sum_) for start, end, sum_ in _spans(text) if _numbers(sum_) == cards or _is_labelled(text, start)]
    claims = [(claim.end(), None) for claim in _NO_SOLUTION.finditer(text)]
    return sorted([*whole, *_steps(text, cards), *claims], key=lambda found: found[0])


def _steps(text: str, cards: list[str]) -> list[Found]:
    """Runs of equations that use up the cards and each other's results, as the model states them."""
    equations, runs = _equations(text), []
    for last, (end, _, _) in enumerate(equations):
        for run in (equations[first : last + 1] for first in range(max(0, last - len(cards) + 2), last)):
            made = _numbers(" ".join(result for _, _, result in run[:-1]))
            if _numbers(" ".join(step for _, step, _ in run)) == sorted(cards + made):
                runs.append((end, ", ".join(f"{step} = {result}" for _, step, result in run)))
    return list(runs)


def _equations(text: str) -> list[tuple[int, str, str]]:
    return [(result.end(), sum_, result[1]) for _, end, sum_ in _spans(text) if (result := _RESULT.match(text, end))]


def _is_labelled(text: str, start: int) -> bool:
    return bool(_LABEL.search(text, max(0, start - 40), start)) and not _is_draft(text, start)


def _is_draft(text: str, at: int) -> bool:
    return bool(_DRAFT.search(text, max(0, at - 40), at))


def _numbers(text: str) -> list[str]:
    return sorted(re.findall(r"\d+", text))


def _sums(text: str) -> list[Found]:
    return [(end, sum_) for _, end, sum_ in _spans(text)]


def _spans(text: str) -> list[tuple[int, int, str]]:
    runs = (run for run in _ARITHMETIC.finditer(text) if len(run[0]) <= MAX_LENGTH)
    return [(*run.span(), _trimmed(run[0])) for run in runs if re.search(r"\d.*[-+*/×÷·−x(].*\d", run[0])]


def _trimmed(run: str) -> str:
    """Without the stray signs and brackets of the prose around it."""
    run = " ".join(run.split()).rstrip(" +-*/([（").removeprefix("- ")
    while run[:1] == "(" and run.count("(") > run.count(")"):
        run = run[1:].strip()
    while run[-1:] == ")" and run.count(")") > run.count("("):
        run = run[:-1].strip()
    return run
