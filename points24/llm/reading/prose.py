"""Where arithmetic stands among a model's words. What it says is for the game's reader to find.

A stretch ends only at a word or a mark of punctuation, so no sign is ever cut off, known or not.
"""

import re
from typing import NamedTuple

from points24.rules.answers.tokens import SIGN_WORDS
from points24.rules.judge import MAX_LENGTH

# Words that would change the value if they were left off.
_BEFORE = r"sqrt|cbrt|abs|floor|ceil|round|log|ln|exp|sin|cos|tan|pow|factorial|negative|twice|(?:root|half|square) of"
_AFTER = "|".join([*SIGN_WORDS, "squared", "cubed", "mod(?:ulo)?", "factorial", "to the", "的?(?:平方|立方|阶乘)"])
_PUNCTUATION = r"""\n.,;:?"'=<>#_\\。，、；：？＝“”‘’≈≠→⇒✓✔✅✗✘❌\U0001f300-\U0001faff"""
_SIGN = rf"""(?:[\d²³¹⁰-⁹¼-¾]|[^\w\s{_PUNCTUATION}]|\.(?=\d)|\\(?!approx|neq?\b|\w*arrow|checkmark|implies)[a-z]+)"""
_STRETCH = re.compile(
    rf"(?:\b(?:{_BEFORE}) ?)?{_SIGN}(?:{_SIGN}|[^\S\n]|(?<=[\d) ])(?:[xX](?=[ (\d])|(?:{_AFTER})(?![a-z])))*"
)
_IS_A_SUM = re.compile(r"\d *[^\d\s.].*\d")
_RESULT = re.compile(r" *[=＝] *(-?\d+(?:/\d+|\.\d+)?|\(\d+ / \d+\))(?! *[\d+*/×÷])")
_NO_SOLUTION = re.compile(
    r"\bno[_-]?solutions?\b"
    r"|\bno (?:\w+ ){0,2}?(?:solutions?|way|expression|combination)\b|impossible|not possible|unsolvable|not solvable"
    r"|(?:can ?not|can['’]t|unable to|not able to) (?:be )?(?:solve|made|make|reach|get|obtain|form|achieve|done)"
    r"|(?:not|n['’]t) (?:exist|have (?:a|any) solution)"
    r"|无解|没有解|不存在|不可能|算不出|(?:无法|不能)[^，。\n]{0,20}?[得算凑][到出成]",
    re.I,
)
# What takes a claim back, in its own sentence.
_DOUBT = re.compile(r"\b(?:maybe|perhaps|might|whether|not sure)\b|[?？]|也许|是否", re.I)
_DENIAL = re.compile(r"(?:\bnot|n['’]t|\bnever|不是|并非)(?: \w+ly| be| true that(?: there is| it is)?)? ?\Z", re.I)
_SENTENCE_END = re.compile(r"[\n.!。！]")
# An answer that is given without a mark closes its sentence, and that sentence is no check of an earlier answer.
_CLOSES = re.compile(r"(?: *[=＝] *\d+(?:\.\d+)?)? *(?:\Z|\n(?! *[=＝])|[.!。！](?!\d))")
_A_CHECK = re.compile(r"(?:\bcheck|\bverif|验算|验证|检验)[^\n.。]*\Z", re.I)
_A_PLAIN_CLAIM = re.compile(
    r"(?:^|\bthere is |\bthere's )no solution(?=[.!]?$)|^(?:impossible|unsolvable)(?=[.!]?$)|无解(?=[。！]?$)",
    re.I | re.M,
)
_NOTHING = re.compile(r"\W*(?:none|null|n/a|no|无)\W*$", re.I)


class Found(NamedTuple):
    start: int
    end: int
    expression: str | None  # None for a claim of no solution


class _Step(NamedTuple):
    start: int
    end: int
    worked: str
    result: str


def sums_in(text: str) -> list[Found]:
    stretches = (found for found in _STRETCH.finditer(text) if len(found[0]) <= MAX_LENGTH)
    return [Found(*found.span(), _trimmed(found[0])) for found in stretches if _IS_A_SUM.search(found[0])]


def steps_in(text: str, cards: list[int]) -> list[Found]:
    """Find runs of equations that use up the cards and each other's results, as the model states them."""
    steps, runs = _steps(text), []
    for last, step in enumerate(steps):
        for first in range(max(0, last - len(cards) + 2), last):
            run = steps[first : last + 1]
            made = numbers_in(" ".join(earlier.result for earlier in run[:-1]))
            if numbers_in(" ".join(each.worked for each in run)) == sorted([*cards, *made]):
                runs.append(Found(run[0].start, step.end, _written(run)))
    return runs


def all_steps_in(line: str) -> list[Found]:
    """Read all the steps in a line as one run, whatever numbers they use."""
    steps = _steps(line)
    return [Found(steps[0].start, steps[-1].end, _written(steps))] if len(steps) > 1 else []


def claims_in(text: str) -> list[Found]:
    """Find where the text says that there is no solution, and does not doubt or deny it."""
    return [Found(*claim.span(), None) for claim in _NO_SOLUTION.finditer(text) if _is_asserted(claim)]


def closing_answers_in(text: str, cards: list[int]) -> list[Found]:
    """List in order the answers that are given with no mark, and not just mentioned, checked or worked through."""
    closing = [found for found in sums_in(text) if _closes_a_sentence(found, text)]
    answers = [found for found in closing if numbers_in(str(found.expression)) == cards]
    answers += [
        found for found in closing[-1:] if text.rstrip(" \n.。").rpartition("\n")[2].strip() == found.expression
    ]
    runs_on_one_line = [run for run in steps_in(text, cards) if "\n" not in text[run.start : run.end].strip()]
    answers += [run for run in runs_on_one_line if _closes_a_sentence(run, text)]
    answers += [Found(*claim.span(), None) for claim in _A_PLAIN_CLAIM.finditer(text) if _is_asserted(claim)]
    return sorted(answers, key=lambda found: found.end)


def wrong_closing_after(answer: Found, text: str) -> Found | None:
    """Find a closing expression with the wrong cards, for which this earlier answer must not stand in."""
    later = sums_in(text[answer.end :])
    if not later:
        return None
    last = Found(later[-1].start + answer.end, later[-1].end + answer.end, later[-1].expression)
    expression, last_line = str(last.expression), text.rstrip(" \n.。").rpartition("\n")[2].strip()
    is_working = "=" in str(answer.expression)
    repeats_a_step = any(numbers_in(step.worked) == numbers_in(expression) for step in _steps(str(answer.expression)))
    sums_the_working_up = is_working and len(numbers_in(expression)) > 2 and not repeats_a_step
    return last if _closes_a_sentence(last, text) and (last_line == expression or sums_the_working_up) else None


def is_a_claim(text: str) -> bool:
    """Tell whether the text says that there is no solution, and gives no expression."""
    return len(text) <= MAX_LENGTH and bool(_NOTHING.match(text) or claims_in(text)) and not sums_in(text)


def numbers_in(text: str) -> list[float]:
    """List the numbers in the text, the smallest first. They are only compared: the judge does the arithmetic."""
    return sorted(map(float, re.findall(r"\d+(?:\.\d+)?", text)))


def _is_asserted(claim: re.Match[str]) -> bool:
    text, (start, end) = claim.string, claim.span()
    before = _SENTENCE_END.split(text[max(0, start - 80) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + 80])[0]
    return not (_DENIAL.search(before) or _DOUBT.search(before + " " + after))


def _closes_a_sentence(found: Found, text: str) -> bool:
    is_a_check = _A_CHECK.search(text, max(0, found.start - 60), found.start)
    return bool(_CLOSES.match(text, found.end)) and not is_a_check


def _steps(text: str) -> list[_Step]:
    stated = ((found, _RESULT.match(text, found.end)) for found in sums_in(text))
    return [_Step(found.start, result.end(), str(found.expression), result[1]) for found, result in stated if result]


def _written(steps: list[_Step]) -> str:
    return ", ".join(f"{step.worked} = {step.result}" for step in steps)


def _trimmed(stretch: str) -> str:
    """Take off the dashes, stars and brackets that belong to the prose around an expression."""
    stretch = re.sub(r"^(?:[!*•)\]}]+|[-–—] | )+", "", " ".join(stretch.split()).rstrip(" -–—*([{（"))
    while stretch[:1] == "(" and stretch.count("(") > stretch.count(")"):
        stretch = stretch[1:].strip()
    while stretch[-1:] == ")" and stretch.count(")") > stretch.count("("):
        stretch = stretch[:-1].strip()
    return stretch
