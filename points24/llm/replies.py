"""Reading a hand, a verdict, a choice or a program out of whatever a model wrote."""

import json
import re
import textwrap
import unicodedata
from fractions import Fraction
from typing import Any

from points24.llm.reading.markup import plain, squeezed
from points24.llm.reading.thinking import without_thinking
from points24.rules.cards import Cards, read_cards
from points24.rules.phrase import Problem

BOX = "\N{BALLOT BOX}"  # stands for \boxed, as a sign that the patterns do not take for part of a word
_TRUTH = {"true": True, "false": False, "正确": True, "错误": False, "不正确": False}
_WORD = r"(?<![a-z])(true|false|不正确|正确|错误)(?![a-z])"
_ECHO = re.compile(
    rf"{_WORD}\W{{0,4}}(?:or|/|\||或者?|还是)\W{{0,4}}{_WORD}|{_WORD}\W{{0,3}}(?:if|otherwise|when)\b|otherwise\W{{0,3}}{_WORD}"
)
_LABELLED = re.compile(
    rf"(?:verdict|answer|conclusion|答案|结论|判定|判断)\W{{0,3}}(?:is|是|为)?\W{{0,6}}{_WORD}(?!\?)"
)
_STATED = re.compile(rf"^\W{{0,6}}{_WORD} ?(?:[.,!:;。，-]|$)|{_WORD}[^\w\n?]{{0,3}}(?:[.!。]|$)", re.MULTILINE)
_DOUBT = re.compile(
    rf"(?:not|n't|neither|whether|maybe|perhaps|might|could|unsure|不是|是否|可能)[^.。\n]{{0,30}}?{_WORD}"
)
_MIXED_NUMBER = re.compile(r"(-?) ?(\d{1,9})(?: and +\(?|又| )(\d{1,9}) ?/ ?([1-9]\d{0,9})\)?", re.ASCII)
_LAST_WORDS = re.compile(
    r"(?:^|(?:value|answer|result|答案|结果)[^\n.]{0,40}?(?:is|equals|是|为|[:：]))[:：\s]*([-\d./ 又]*\d)[.。\s]*$"
)


def json_in(text: str) -> dict[str, Any]:
    """Give the JSON object in a text, with lower-case keys; empty if there is none."""
    try:
        found = json.loads(text[text.find("{") : text.rfind("}") + 1], strict=False)
    except (ValueError, RecursionError):
        return {}
    return {key.lower(): value for key, value in found.items()}


def read_verdict(reply: str, target: int | None = None) -> bool | None:
    """Tell whether the model finds that an expression makes the target. Give None if it does not say."""
    text = squeezed(without_thinking(reply)).lower()
    said = _said(text)
    value = None if target is None else _value(text, boxed_only=said is not None)
    return said if value is None else value == target


def _value(text: str, boxed_only: bool) -> Fraction | None:
    """Read the number that the model ends on. An expression is no number: working it out would do the model's job."""
    found, text = json_in(text), plain(re.sub(r"(?<=\d) ?(?=\\[dt]?frac)", " and ", text))
    stated = re.findall(r"\\boxed *\{([^{}]*)\}", text)
    if not stated and not boxed_only:
        stated = [str(found[key]) for key in ("value", "result", "answer") if key in found]
        stated += _LAST_WORDS.findall(text.strip(), max(0, len(text) - 200))
    return _number(re.split(r"=|≈|\\approx", stated[-1])[-1]) if stated else None


def _number(text: str) -> Fraction | None:
    """Read a whole number, a decimal, a fraction, or a mixed number such as 7 2/3."""
    text = text.replace("−", "-").strip()
    if mixed := _MIXED_NUMBER.fullmatch(text):
        sign, whole, top, bottom = mixed.groups()
        return (int(whole) + Fraction(int(top), int(bottom))) * (-1 if sign else 1)
    if re.search(r"\d[ ()]+\d", text):  # such as 2(4), which is no 24
        return None
    number = re.sub(r"[ ()]", "", text)
    return Fraction(number) if re.fullmatch(r"-?\d{1,9}(\.\d{1,20}|/[1-9]\d{0,9})?", number, re.ASCII) else None


def _said(text: str) -> bool | None:
    if found := json_in(text):
        values = [found["verdict"]] if "verdict" in found else found.values()
        stated = {_TRUTH.get(str(value).strip().lower()) for value in values} - {None}
        return stated.pop() if len(stated) == 1 else None
    if text.lstrip("`json \n").startswith("{") and not text.rstrip("` \n").endswith("}"):  # JSON cut short
        return None
    text = re.sub(r"\\(?:text|math)[a-z]*|[*_`$\"{}]|\\[()\[\]]", "", text)
    text = _ECHO.sub(" ", text.replace("\\boxed", BOX).replace(f"{BOX}true or {BOX}false", " "))
    if marked := re.findall(rf"{BOX} ?{_WORD}", text) or _LABELLED.findall(text):
        return _TRUTH[marked[-1]]
    last_line = re.fullmatch(rf"\W*{_WORD}[^\w?]*", text.strip().rpartition("\n")[2])
    said = {_TRUTH[first or second] for first, second in _STATED.findall(text)}
    if last_line:
        return _TRUTH[last_line[1]]
    return said.pop() if len(said) == 1 and not _DOUBT.search(text) else None


def read_numbers(reply: str, key: str) -> Cards:
    """Read the list under `key` in JSON, or else the last list of whole numbers; empty if there is none."""
    text = unicodedata.normalize("NFKC", without_thinking(reply))
    if isinstance(listed := json_in(text).get(key), list):
        lists = [" ".join(map(str, listed))]
    else:
        number = r"(?<![\w.-])(?:-?\d+(?:\.\d+)?|[AJQK])(?!\w)"
        text = re.sub(r"(?a)[^\x00-\x7f]+", ",", re.sub(r"[*`'\"]|\band\b", "", text))
        lists = re.findall(r"\[([^\[\]]+)\]", text) or re.findall(rf"{number}(?:[, ]{{1,4}}{number})+", text)
        lists = lists or re.findall(number, text)
    try:
        return read_cards(lists[-1]) if lists else ()
    except Problem:
        return ()


def read_program(reply: str) -> str:
    """Give the last code block that defines `solve`, or the whole reply if it is bare code; empty if there is none."""
    text = without_thinking(reply)
    blocks = re.findall(r"```[^\n`]*\n(.*?)(?:```|\Z)", text, re.DOTALL) or [text]
    programs = [block for block in blocks if re.search(r"(?m)def solve\b|^ *solve *=", block)]
    return textwrap.dedent(programs[-1]).strip() if programs else ""
