"""The reading of a reply in any form, for the game and grade24.

Its one rule: the last answer given stands, unless the reply takes it back.
An answer may follow a mark, such as a tag, a box, "Answer:" or a JSON field, or stand among other words.
No value is worked out in a model's favour, or we would do its work.
"""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from points24.llm.reading.enclosures import Enclosure, last_enclosure, without_boxes
from points24.llm.reading.markup import END_TOKEN, plain, squeezed, unwrapped
from points24.llm.reading.prose import (
    Found,
    equations_backwards,
    numbers_in,
    steps_in,
    sums_in,
    words_before_arithmetic,
)
from points24.llm.reading.remarks import claims_in, is_a_claim, is_denied, rejects, searches_on
from points24.llm.reading.unmarked import Prose
from points24.rules.answers.tokens import has_other_words
from points24.rules.hand import Hand
from points24.rules.judge import MAX_LENGTH, Answer, check, is_readable

_MARK = re.compile(
    r"(?=[fas答最解])"  # the first letters, for speed
    r"(?:final (?:answer|solution|expression|equation)|answer(?=\W{0,3}(?:[:：\n]|is\b))|答案|最终算式"
    r"|(?<=the )solution(?= is\b)|\bfinal(?=\**[:：])|\b(?<!\w )(?:solution|解法)(?=\**[:：][^\w\n]{0,6}[(\d]))"
    r"[ *\"]*(?:is\b|是|为)?[ *\"]*(?P<colon>[:：])?(?:\*\*(?![\d(]))?",
    re.I,
)
# "Another answer" and "checking the answer" only speak of one, and so does a sentence that quotes the prompt.
_BEFORE_A_MENTION = re.compile(
    r"(?:another|alternative|(?:check|verify)(?:ing)?(?: the| my)?) \Z|(?:另一个|验证)\Z|\w,? [\"“']\Z", re.I
)
_JSON_FIELD = re.compile(r'"(?:final_answer|answer|expression)" ?:\s?("[^"]{0,600}"|\[[^]]{0,600}]|null|[\d.]+)', re.I)
_FLOAT_NOISE = re.compile(r"= ?(\d{1,9}\.(?:0{9}|9{9})\d*)")  # a program's 24.000000000000004
# Within an enclosure a sum must stand clear of the words around it, as any of them might change its value.
_CLEAR_BEFORE = re.compile(
    r"(?:\A|[\n.,:。，：是为=]|\b(?:is|be|so|thus|therefore|hence|then|as|by|get|have|gives|use|equation|expression))\s*\Z",
    re.I,
)
_CLEAR_AFTER = re.compile(r" *(?:\Z|[\n.,。，=＝]|equals|等于)")
_OR = re.compile(r"\bor\b|或")
_NEXT_SENTENCE = re.compile(r"(?<=[\w)*$`\"])(?:\. |(?<!\))! |[。！])(?=[^\W\d])")
MOST_MARKS = 5  # that are tried, from the last one backwards


class Marked(NamedTuple):
    answer: Answer | None  # None if the mark holds none
    end: int


def read_leniently(text: str, hand: Hand) -> Answer | None:
    """Give the last answer in the text, right or wrong; None if it holds none."""
    text = _FLOAT_NOISE.sub(lambda noisy: f"= {round(float(noisy[1]))}", squeezed(END_TOKEN.sub("\n", text)))
    if _is_one_bare_answer(text, hand):
        return _answer(text)
    text = _JSON_FIELD.sub(_as_a_mark, text)
    marked, end = _last_marked(text, hand) or (None, 0)
    if not text[end:].strip():
        return marked
    prose = Prose(plain(without_boxes(text[end:])), sorted(hand.cards), hand.target)
    if marked and (prose.rejects_what_came_before() if marked.expression else searches_on(prose.text)):
        marked = None
    unmarked = prose.last_answer()
    return _answer(unmarked.expression) if unmarked and (not marked or prose.replaces_a_mark(unmarked)) else marked


def _is_one_bare_answer(text: str, hand: Hand) -> bool:
    """Tell whether the text is as a player would type it: no mark, no bullet, and one answer on all its lines."""
    if not is_readable(text) or _MARK.search(text) or text.startswith("- "):
        return False
    earlier_lines, _, last_line = text.rpartition("\n")
    if not earlier_lines:
        return True
    whole, last = (check(part, hand.cards, hand.target) for part in (text, last_line))
    return bool(whole.expression and not last.expression)


def _as_a_mark(field: re.Match[str]) -> str:
    value = field[1]
    with suppress(ValueError):
        value = json.loads(value, strict=False)
    return f"\nAnswer: {', '.join(map(str, value)) if isinstance(value, list) else value}\n"


def _last_marked(text: str, hand: Hand) -> Marked | None:
    """Find the last marked answer. A mark that holds only the target points back, to an earlier one or the working."""
    before = text
    for _ in range(MOST_MARKS):
        enclosure, is_the_last = last_enclosure(before), before is text
        if mark := _last_mark(before, enclosure.end if enclosure else 0):
            line, end = _line_after(text, mark.end())
            if not _is_only_the_target(line, hand):
                answer = _after_a_mark(line, text[mark.end() :], hand)
                if answer or (mark["colon"] and is_the_last):
                    return Marked(answer, end)
            before = before[: mark.start()]
        elif not enclosure:
            break
        elif enclosure.has_a_box and _points_back(enclosure.content, hand, is_the_last):
            before = before[: enclosure.start]
        else:
            return Marked(_enclosed(enclosure, hand), enclosure.end)
    return None


def _last_mark(text: str, start: int) -> re.Match[str] | None:
    for mark in reversed(list(_MARK.finditer(text, start))):
        if not _BEFORE_A_MENTION.search(text, max(0, mark.start() - 20), mark.start()):
            return mark
    return None


def _line_after(text: str, start: int) -> tuple[str, int]:
    """Give the first sentence that says anything, and its end. On a later line than the mark's, a minus is a bullet."""
    for number, line in enumerate(text[start : start + 8 * MAX_LENGTH].split("\n")):
        line = _NEXT_SENTENCE.split(line, maxsplit=1)[0]
        start += len(line) + 1
        if said := unwrapped(plain(line) if number else line).strip(' "').removesuffix("**"):
            return said, start - 1
    return "", start


def _points_back(boxed: str, hand: Hand, is_the_last: bool) -> bool:
    """Tell a box with only the target from an answer. An earlier box with any number in it is a result on the way."""
    return _is_only_the_target(boxed, hand) if is_the_last else bool(re.fullmatch(r"[-\d./() ]*", boxed))


def _is_only_the_target(text: str, hand: Hand) -> bool:
    return len(hand.cards) > 1 and text.strip(" =.。!") in (str(hand.target), f"{hand.target}.0")


def _enclosed(enclosure: Enclosure, hand: Hand) -> Answer | None:
    """Read all of it as the answer, unless it is prose in which an answer stands clear."""
    content, cards = enclosure.content, sorted(hand.cards)
    if is_readable(content):
        return _answer(content)
    if is_a_claim(content):
        return _answer(None)
    if has_other_words(content[:MAX_LENGTH]):
        prose = plain(content)
        if answers := _answers(prose, cards) or steps_in(prose, cards):
            last = _last_or_worst(answers, prose, hand)
            if last.expression is None or _stands_clear(last, prose):
                return _answer(last.expression)
    return _answer(content) if content else None


def _stands_clear(found: Found, text: str) -> bool:
    is_clear_before = _CLEAR_BEFORE.search(text, max(0, found.start - 20), found.start)
    return bool(is_clear_before and _CLEAR_AFTER.match(text, found.end)) and text[found.start] not in "–—-*"


def _after_a_mark(line: str, text: str, hand: Hand) -> Answer | None:
    """Read what stands on the mark's line, even with the wrong cards. `text` is all that follows the mark."""
    cards = sorted(hand.cards)
    if is_a_claim(line):
        return _answer(None)
    if on_the_line := _answers(words := plain(f": {line}"), cards):
        if is_readable(line):
            return _answer(line)
        last = _last_or_worst(on_the_line, line, hand)
        last = next((each.as_an_answer for each in equations_backwards(words, cards) if each.start == last.start), last)
        is_taken_back = is_denied(words, last.start) or rejects(words_before_arithmetic(words, last.end), hand.target)
        return None if last.expression and is_taken_back else _answer(last.expression)
    prose, sums = plain(text), sums_in(line)
    steps = steps_in(prose, cards) if sums else []
    if steps and steps[0].start == sums_in(prose)[0].start:  # the line begins several steps
        return _answer(steps[0].expression)
    if is_readable(line):
        return _answer(line)
    return _answer(sums[0].expression) if sums else None


def _last_or_worst(answers: list[Found], text: str, hand: Hand) -> Found:
    """Give the last. Where the model offers one "or" another, it is not for us to pick the better."""
    if _OR.search(text):
        answers = [found for found in answers if not check(found.expression or "", hand.cards, hand.target)] or answers
    return answers[-1]


def _answers(text: str, cards: list[int]) -> list[Found]:
    """List in order the expressions with exactly the cards, and the claims."""
    whole = [found for found in sums_in(text) if numbers_in(str(found.expression)) == cards]
    return sorted([*whole, *claims_in(text)], key=lambda found: found.end)


def _answer(expression: str | None) -> Answer:
    return Answer(expression=expression, author="model")
