"""Where arithmetic stands among a model's words. What it says is for the game's reader to find.

A stretch ends only at a word or a mark of punctuation, so no sign is ever cut off, known or not.
"""

import re
from typing import NamedTuple

from points24.rules.judge import MAX_LENGTH
from points24.rules.tokens import SIGN_WORDS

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
    """Runs of equations that use up the cards and each other's results, as the model states them."""
    steps, runs = _steps(text), []
    for last, step in enumerate(steps):
        for first in range(max(0, last - len(cards) + 2), last):
            run = steps[first : last + 1]
            made = numbers_in(" ".join(earlier.result for earlier in run[:-1]))
            if numbers_in(" ".join(each.worked for each in run)) == sorted(cards + made):
                runs.append(Found(run[0].start, step.end, _written(run)))
    return runs


def all_steps_in(line: str) -> list[Found]:
    """As one run, whatever numbers they use."""
    steps = _steps(line)
    return [Found(steps[0].start, steps[-1].end, _written(steps))] if len(steps) > 1 else []


def claims_in(text: str) -> list[Found]:
    return [Found(*claim.span(), None) for claim in _NO_SOLUTION.finditer(text)]


def is_a_claim(text: str) -> bool:
    """That there is no solution, and nothing else."""
    return len(text) <= MAX_LENGTH and bool(_NOTHING.match(text) or _NO_SOLUTION.search(text)) and not sums_in(text)


def numbers_in(text: str) -> list[int]:
    return sorted(int(digits[:MAX_LENGTH]) for digits in re.findall(r"\d+", text))


def _steps(text: str) -> list[_Step]:
    stated = ((found, _RESULT.match(text, found.end)) for found in sums_in(text))
    return [_Step(found.start, result.end(), str(found.expression), result[1]) for found, result in stated if result]


def _written(steps: list[_Step]) -> str:
    return ", ".join(f"{step.worked} = {step.result}" for step in steps)


def _trimmed(stretch: str) -> str:
    """Without the dashes, stars and brackets that belong to the prose around it."""
    stretch = re.sub(r"^(?:[!*•)\]}]+|[-–—] | )+", "", " ".join(stretch.split()).rstrip(" -–—*([{（"))
    while stretch[:1] == "(" and stretch.count("(") > stretch.count(")"):
        stretch = stretch[1:].strip()
    while stretch[-1:] == ")" and stretch.count(")") > stretch.count("("):
        stretch = stretch[:-1].strip()
    return stretch
