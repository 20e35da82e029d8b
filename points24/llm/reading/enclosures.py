"""The two ways in which a model encloses its answer: <answer>...</answer> and \\boxed{...}."""

import re
from typing import NamedTuple

from points24.llm.reading.markup import unwrapped
from points24.rules.tokens import has_other_words

_OPENING = re.compile(r"<(?i:answer)>|\\boxed *\{")
_CLOSING_TAG = re.compile(r"</(?i:answer)>")
_BOX = re.compile(r"\\boxed *\{")
MOST_BOXES = 50  # that are opened in one text; past them, it is hardly an answer


class Enclosure(NamedTuple):
    start: int
    end: int
    content: str  # without its markup
    is_box: bool
    is_closed: bool


def last_enclosure(text: str) -> Enclosure | None:
    """A box within a tag is part of what the tag holds, unless there is prose around the box."""
    tag = box = None
    for opening in _OPENING.finditer(text):
        tag, box = (opening, None) if opening[0].startswith("<") else (tag, opening)
    in_the_tag = _in_the_tag(text, tag) if tag else None
    if not box:
        return in_the_tag
    if in_the_tag and box.start() < in_the_tag.end and not has_other_words(in_the_tag.content):
        return in_the_tag._replace(is_box=True)
    end = _closing_brace(text, box.end())
    if end is None:
        return Enclosure(box.start(), len(text), text[box.start() :], is_box=True, is_closed=False)
    return Enclosure(box.start(), end + 1, unwrapped(text[box.end() : end]), is_box=True, is_closed=True)


def without_boxes(text: str) -> str:
    """What a box holds stays together, so where it is only part of a sum it gets brackets."""
    for box in reversed(list(_BOX.finditer(text))[-MOST_BOXES:]):
        if (end := _closing_brace(text, box.end())) is not None:
            before, content, after = text[: box.start()], text[box.end() : end], text[end + 1 :]
            is_part = before.rstrip(" ").endswith(tuple("+-*/")) or after.lstrip(" ").startswith(tuple("+-*/"))
            text = f"{before}({content}){after}" if is_part else f"{before}{content}{after}"
    return text


def _in_the_tag(text: str, opening: re.Match[str]) -> Enclosure:
    closing = _CLOSING_TAG.search(text, opening.end())
    content = text[opening.end() : closing.start() if closing else None]
    end = closing.end() if closing else len(text)
    return Enclosure(opening.start(), end, unwrapped(without_boxes(content)), is_box=False, is_closed=bool(closing))


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for brace in re.compile("[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return None
