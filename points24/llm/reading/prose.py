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
_RESULT = re.compile(r"\s*[=＝] *(-?\d+(?:/\d+|\.\d+)?|\(\d+ / \d+\))(?! *[\d+*/×÷])")
_NO_SOLUTION = re.compile(
    r"\bno[_-]?solutions?\b"
    r"|\bno (?:\w+ ){0,2}?(?:solutions?|way|expression|combination)\b|impossible|not possible|unsolvable|not solvable"
    r"|(?:can ?not|can['’]t|unable to|not able to) (?:be )?(?:solve|made|make|reach|get|obtain|form|achieve|done)"
    r"|I (?:can ?|could )not (?:solve it|find (?:one|a solution))(?=[.!]?\Z)"  # giving up, but not in mid-search
    r"|(?:not|n['’]t) (?:exist|have (?:a|any) solution)"
    r"|[无無]解|[没沒]有解|不存在|不可能|算不出|(?:无法|不能)[^，。\n]{0,20}?[得算凑][到出成]",
    re.I,
)
# What takes a claim back, in its own sentence.
_DOUBT = re.compile(r"\b(?:maybe|perhaps|might|whether|not sure)\b|[?？]|也许|是否", re.I)
_DENIAL = re.compile(r"(?:\bnot|n['’]t|\bnever|不是|并非)(?: \w+ly| be| true that(?: there is| it is)?)? ?\Z", re.I)
_SENTENCE_END = re.compile(r"[\n.!。！]")
# All that may follow the arithmetic on which a reply ends. Any other word might take it back.
_AGREEING = re.compile(
    r"</?answer>|\b(?:is|equals|makes|gives|works|does|left|which|this|so|thus|therefore|the|final)\b"
    r"|\b(?:answer|result)\b|等于|得|所以|答案|是|[\d\s.,:!=≈→()*\"。，：！＝✓✔✅]",
    re.I,
)
_A_CHECK = re.compile(r"(?:\bcheck|\bverif|验算|验证|检验)[^\n.。]*\Z", re.I)
_A_PLAIN_CLAIM = re.compile(
    r"(?:^|\bthere is |\bthere's )no solution(?=[.!]?$)|^(?:impossible|unsolvable)(?=[.!]?$)|[无無]解(?=[。！]?$)"
    r"|I (?:can ?|could )not (?:solve it|find (?:one|a solution))(?=[.!]?$)",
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
    stated = ((found, _RESULT.match(text, found.end)) for found in sums_in(text))
    steps = [_Step(found.start, result.end(), str(found.expression), result[1]) for found, result in stated if result]
    runs = []
    for last, step in enumerate(steps):
        for first in range(max(0, last - len(cards) + 2), last):
            run = steps[first : last + 1]
            made = numbers_in(" ".join(earlier.result for earlier in run[:-1]))
            if numbers_in(" ".join(each.worked for each in run)) == sorted([*cards, *made]):
                runs.append(Found(run[0].start, step.end, ", ".join(f"{each.worked} = {each.result}" for each in run)))
    return runs


def claims_in(text: str, start: int = 0) -> list[Found]:
    """Find where the text says that there is no solution, and does not doubt or deny it."""
    return [Found(*claim.span(), None) for claim in _NO_SOLUTION.finditer(text, start) if _is_asserted(claim)]


def ending_of(text: str, cards: list[int], target: int) -> Found | None:
    """Find the arithmetic that the text ends on, with the result that it states, or a claim that follows it all."""
    sums = sums_in(text)
    if claims := claims_in(text, sums[-1].end if sums else 0):
        return claims[-1]
    if not sums:
        return None
    last = sums.pop()
    result = _RESULT.match(text, last.end)
    end, stated = (result.end(), f" = {result[1]}") if result else (last.end, "")
    if _AGREEING.sub("", text[end:]) or not set(numbers_in(text[end:])) <= {target, *numbers_in(stated)}:
        return None
    while numbers_in(str(last.expression)) != cards and sums and text[sums[-1].end : last.start].strip() in ("=", "＝"):
        last = sums.pop()  # in 3*(4+4) = 3*8 = 24, the answer is the first side
    if numbers_in(str(last.expression)) != cards and (runs := steps_in(text, cards)) and runs[-1].end == end:
        return runs[-1]
    is_denied = _DENIAL.search(text, max(0, last.start - 40), last.start)
    return None if is_denied else Found(last.start, end, f"{last.expression}{stated}")


def is_a_new_answer(ending: Found, text: str, cards: list[int]) -> bool:
    """Tell an ending that replaces a marked answer from one that only checks it, or works it through."""
    if ending.expression is None:
        return bool(_A_PLAIN_CLAIM.search(text, max(0, ending.start - 20)))
    if _A_CHECK.search(text, max(0, ending.start - 60), ending.start):
        return False
    worked, _, stated = ending.expression.partition(" = ")
    are_steps_on_one_line = "=" in stated and "\n" not in text[ending.start : ending.end]
    is_alone_on_its_line = not stated and text.rstrip(" \n.。").rpartition("\n")[2].strip() == worked
    return numbers_in(worked) == cards or are_steps_on_one_line or is_alone_on_its_line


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


def _trimmed(stretch: str) -> str:
    """Take off the dashes, stars and brackets that belong to the prose around an expression."""
    stretch = re.sub(r"^(?:[!*•)\]}]+|[-–—] | )+", "", " ".join(stretch.split()).rstrip(" -–—*([{（"))
    while stretch[:1] == "(" and stretch.count("(") > stretch.count(")"):
        stretch = stretch[1:].strip()
    while stretch[-1:] == ")" and stretch.count(")") > stretch.count("("):
        stretch = stretch[:-1].strip()
    return stretch
