"""Where arithmetic stands among a model's words. What it says is for the game's reader to find.

A stretch ends only at a word or a mark of punctuation, so no sign is ever cut off, known or not.
"""

import re
from collections.abc import Iterator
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
_RESULT = re.compile(r"\s*[=＝] *(-?\d+(?:/\d+|\.\d+)?|\(\d+ / \d+\))(?! *[\d+*/×÷])")
_RESULT_IN_WORDS = re.compile(
    r"[ ,，]*(?:(?:which|that|this) )?(?:is equal to|equals|is|makes|gives(?: us)?|results in|等于|得到?|[≈→])"
    r"(?: exactly| only)? ?(-?\d+(?:/\d+|\.\d+)?)"
    r"(?= *(?:[\n,;!?)，。；！]|\.(?!\d)|\Z)| (?:and|so|which|as|but|using)\b)"
)


class Found(NamedTuple):
    start: int
    end: int
    expression: str | None  # None for a claim of no solution


class Equation(NamedTuple):
    """Arithmetic, with the result that the model states for it."""

    start: int
    end: int
    worked: str
    result: str  # "" if none is stated

    @property
    def as_an_answer(self) -> Found:
        return Found(self.start, self.end, f"{self.worked} = {self.result}" if self.result else self.worked)


def sums_in(text: str) -> list[Found]:
    return list(_sums_between(text, 0, len(text)))


def _sums_between(text: str, start: int, end: int) -> Iterator[Found]:
    for found in _STRETCH.finditer(text, start, end):
        if len(found[0]) <= MAX_LENGTH and _IS_A_SUM.search(found[0]):
            yield Found(*found.span(), _trimmed(found[0]))


def _sums_backwards(text: str) -> Iterator[Found]:
    """Search line by line from the end, as the last lines are usually enough."""
    end = len(text)
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        yield from reversed(list(_sums_between(text, start, end)))
        end = start - 1


def words_before_arithmetic(text: str, start: int) -> str:
    """Give the text from this place up to its next arithmetic."""
    return text[start : next((found.start for found in _sums_between(text, start, len(text))), None)]


def equations_backwards(text: str, cards: list[int]) -> Iterator[Equation]:
    """Give the text's arithmetic, from the last to the first. Of 3*(4+4) = 3*8 = 24, it gives 3*(4+4) = 24."""
    sums = _sums_backwards(text)
    earlier = next(sums, None)
    while earlier:
        sides = [earlier]
        while (earlier := next(sums, None)) and text[earlier.end : sides[-1].start].strip() in ("=", "＝"):
            sides.append(earlier)
        first = next((side for side in sides if numbers_in(str(side.expression)) == cards), sides[-1])
        result = _RESULT.match(text, sides[0].end) or _RESULT_IN_WORDS.match(text, sides[0].end)
        if not result and len(sides) > 1 and re.fullmatch(r"\d+/\d+", str(sides[0].expression)):
            result = _RESULT.match(text, sides[1].end)  # a fraction as the result
        end, stated = (result.end(), result[1]) if result else (sides[0].end, "")
        yield Equation(first.start, end, str(first.expression), stated)


def steps_in(text: str, cards: list[int]) -> list[Found]:
    """Find runs of equations that use up the cards and each other's results, as the model states them."""
    stated = ((found, _RESULT.match(text, found.end)) for found in sums_in(text))
    steps = [
        Equation(found.start, result.end(), str(found.expression), result[1]) for found, result in stated if result
    ]
    runs = []
    for last, step in enumerate(steps):
        for first in range(max(0, last - len(cards) + 2), last):
            run = steps[first : last + 1]
            made = numbers_in(" ".join(earlier.result for earlier in run[:-1]))
            if numbers_in(" ".join(each.worked for each in run)) == sorted([*cards, *made]):
                runs.append(Found(run[0].start, step.end, ", ".join(f"{each.worked} = {each.result}" for each in run)))
    return runs


def numbers_in(text: str) -> list[float]:
    """List the numbers in the text, the smallest first. They are only compared: the judge does the arithmetic."""
    return sorted(map(float, re.findall(r"\d+(?:\.\d+)?", text)))


def _trimmed(stretch: str) -> str:
    """Take off the dashes, stars and brackets that belong to the prose around an expression."""
    stretch = re.sub(r"^(?:[!*•)\]}]+|[-–—] | )+", "", " ".join(stretch.split()).rstrip(" -–—*([{（"))
    while stretch[:1] == "(" and stretch.count("(") > stretch.count(")"):
        stretch = stretch[1:].strip()
    while stretch[-1:] == ")" and stretch.count(")") > stretch.count("("):
        stretch = stretch[:-1].strip()
    return stretch
