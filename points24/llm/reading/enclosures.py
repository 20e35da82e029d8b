"""The two ways in which a model encloses its answer: <answer>...</answer> and \\boxed{...}."""

import re
from typing import NamedTuple

from points24.llm.reading.markup import unwrapped
from points24.rules.judge import MAX_LENGTH

_OPENING = re.compile(r"<(?i:answer)>|\\boxed *\{")
_CLOSING_TAG = re.compile(r"</(?i:answer)>")
_BRACE = re.compile(r"\\boxed *\{|[{}]")
_SIGN_BEFORE = re.compile(r"(?:[-+*/×÷·−\d)]|\\(?:times|div|cdot)) *\Z")
_SIGN_AFTER = re.compile(r" *(?:[-+*/×÷·−\d(]|\\(?:times|div|cdot|boxed))")


class Enclosure(NamedTuple):
    start: int
    end: int
    content: str  # without its markup
    is_closed: bool
    has_a_box: bool


def last_enclosure(text: str) -> Enclosure | None:
    """Find the last tag, or a box that comes after it. A box within a closed tag is only markup."""
    tag = box = None
    for opening in _OPENING.finditer(text):
        tag, box = (opening, None) if opening[0].startswith("<") else (tag, opening)
    closing = tag and _CLOSING_TAG.search(text, tag.end())
    if box and not (closing and box.start() < closing.end()):
        end = _closing_braces(text, box.start()).get(box.start())
        content = text[box.start() :] if end is None else text[box.end() : end]
        return Enclosure(box.start(), len(text) if end is None else end + 1, unwrapped(content), end is not None, True)
    if not tag:
        return None
    content = unwrapped(without_boxes(text[tag.end() : closing.start() if closing else None]))
    return Enclosure(tag.start(), closing.end() if closing else len(text), content, bool(closing), bool(box))


def without_boxes(text: str) -> str:
    """Take the boxes off. What a box holds stays together, so it gets brackets where it is only part of a sum."""
    if "\\boxed" not in text:
        return text
    replacements = []
    for start, end in _closing_braces(text).items():
        is_part = _SIGN_BEFORE.search(text, max(0, start - 10), start) or _SIGN_AFTER.match(text, end + 1, end + 11)
        inside = text.index("{", start) + 1
        left, right = "()" if is_part and "=" not in text[inside : min(end, inside + MAX_LENGTH)] else "  "
        replacements += [(start, inside, left), (end, end + 1, right)]
    pieces, done = [], 0
    for start, end, bracket in sorted(replacements):
        pieces += [text[done:start], bracket]
        done = end
    return "".join(pieces) + text[done:]


def _closing_braces(text: str, start: int = 0) -> dict[int, int]:
    """For the place of each box that is closed, give the place of its closing brace."""
    ends: dict[int, int] = {}
    unclosed: list[re.Match[str]] = []
    for brace in _BRACE.finditer(text, start):
        if brace[0] != "}":
            unclosed.append(brace)
        elif unclosed and (opening := unclosed.pop())[0] != "{":
            ends[opening.start()] = brace.start()
    return ends
