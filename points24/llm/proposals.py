"""Finding the answer that a model ends on, among its drafts, prose and checking. The game's own reader reads it.

No value is worked out in a model's favour, or we would do its work.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from points24.llm.reading.enclosures import Enclosure, last_enclosure, without_boxes
from points24.llm.reading.markup import plain, unwrapped
from points24.llm.reading.prose import Found, all_steps_in, claims_in, is_a_claim, numbers_in, steps_in, sums_in
from points24.llm.replies import json_in, without_thinking
from points24.rules.hand import Hand
from points24.rules.judge import Answer, Verdict, check, is_readable, judge
from points24.rules.tokens import has_other_words

_MARK = re.compile(
    r"(?:final (?:answer|solution|expression)|answer(?=\W{0,3}(?:[:：\n]|is\b))|答案|最终算式)"
    r"[ *\"]*(?:is\b|是|为)?[ *\"]*(?P<colon>[:：])?(?:\*\*(?![\d(]))?",
    re.I,
)
_LABEL = re.compile(r"(?:solution|expression|算式|解法)\W{0,2}(?:is|是|为)?\W{0,2}[:：]\s{0,9}$", re.I)
_DRAFT = re.compile(
    r"(?:draft|candidate|first|initial|tentative|possible|previous|earlier|wrong|incorrect|another|alternative"
    r"|check\w*|verif\w*|初步|候选|草稿|另一个|错误的?)(?: (?:the|my|our|this))? ?(?:\w+\W{0,2}[:：]\s*)?$",
    re.I,
)
# Within an enclosure a sum must stand clear of the words around it, as any of them might change its value.
_CLEAR_BEFORE = re.compile(
    r"(?:\A|[\n.,:。，：是为=]|\b(?:is|be|so|thus|therefore|hence|as|by|get|use|equation|expression))\s*\Z", re.I
)
_CLEAR_AFTER = re.compile(r" *(?:\Z|[\n.,。，=＝]|equals|等于)")
_OR = re.compile(r"\bor\b|或")
MOST_MARKS = 5

Reply = str | Sequence[Mapping[str, Any]]


def check_reply(reply: Reply, cards: Iterable[int], target: int = 24, *, strict: bool = False) -> Verdict:
    """Judge the answer that a model ends on, or its claim that there is none. The reply may be a chat's messages.

    `strict` is for training: only the last <answer> or \\boxed{} counts, and it must hold nothing but the answer.
    """
    hand, text = _hand_of(cards, target), _text_of(reply)
    answer = _read_strictly(text) if strict else read_proposal(text, hand)
    return judge(answer, hand) if answer else Verdict(reason="unreadable", cause="no_answer")


def read_proposal(reply: str, hand: Hand) -> Answer | None:
    """The model's answer, right or wrong; None if the reply holds none."""
    text = without_thinking(reply)
    if is_readable(text.strip()) and not _MARK.search(text) and not text.lstrip().startswith("- "):  # or a bullet
        return _answer(text.strip())
    fields = {} if last_enclosure(text) else json_in(text)
    if field := next((key for key in ("final_answer", "answer", "expression") if key in fields), None):
        text = f"Answer: {fields[field]}"
    return _last_marked(text, hand)


def _read_strictly(reply: str) -> Answer | None:
    enclosure = last_enclosure(without_thinking(reply))
    if not (enclosure and enclosure.is_closed and enclosure.content):
        return None
    is_claim = not is_readable(enclosure.content) and is_a_claim(enclosure.content)
    return _answer(None if is_claim else enclosure.content)


def _last_marked(text: str, hand: Hand) -> Answer | None:
    """A mark that holds only the target points back: to an earlier mark, or else to the working."""
    rest, cards = text, sorted(hand.cards)
    for _ in range(MOST_MARKS):
        enclosure = last_enclosure(rest)
        marks = list(_MARK.finditer(rest, enclosure.end if enclosure else 0))
        if mark := next((mark for mark in reversed(marks[-50:]) if not _is_draft(rest, mark.start())), None):
            after = text[mark.end() :]
            if not _is_only_the_target(_first_line(after), hand):
                answer = _after_a_mark(after, hand)
                if answer or (mark["colon"] and rest is text):
                    return answer
            rest = rest[: mark.start()]
        elif not enclosure:
            break
        elif enclosure.is_box and _points_back(enclosure.content, hand, is_the_last=rest is text):
            rest = rest[: enclosure.start]
        else:
            return _enclosed(enclosure, cards)
    working = plain(without_boxes(text))
    # With nothing that uses the right cards, the last sum at least gets Peter's reason as feedback.
    found = _answers(working, cards) or sums_in(working)
    return _answer(found[-1].expression) if found else None


def _points_back(boxed: str, hand: Hand, is_the_last: bool) -> bool:
    """An earlier box with a number in it is a result on the way."""
    return _is_only_the_target(boxed, hand) if is_the_last else bool(re.fullmatch(r"[-\d./() ]*", boxed))


def _is_only_the_target(text: str, hand: Hand) -> bool:
    return len(hand.cards) > 1 and text.strip(" =.。!") in (str(hand.target), f"{hand.target}.0")


def _enclosed(enclosure: Enclosure, cards: list[int]) -> Answer | None:
    """All of it is the answer, unless it is prose with one answer in it."""
    content = enclosure.content
    if is_readable(content):
        return _answer(content)
    if is_a_claim(content):
        return _answer(None)
    if has_other_words(content):
        prose = plain(content)
        whole = [found for found in sums_in(prose) if numbers_in(str(found.expression)) == cards]
        is_one = len({str(found.expression).replace(" ", "") for found in whole}) <= 1
        if is_one and (answers := whole + claims_in(prose) or steps_in(prose, cards)):
            last = max(answers, key=lambda found: found.end)
            if last.expression is None or _stands_clear(last, prose):
                return _answer(last.expression)
    return _answer(content) if content else None


def _stands_clear(found: Found, text: str) -> bool:
    is_clear_before = _CLEAR_BEFORE.search(text, max(0, found.start - 20), found.start)
    return bool(is_clear_before and _CLEAR_AFTER.match(text, found.end)) and text[found.start] not in "–—-*"


def _after_a_mark(text: str, hand: Hand) -> Answer | None:
    """What stands on its line is the answer, even with the wrong cards. Later lines mostly check it."""
    cards, line, prose = sorted(hand.cards), _first_line(text), plain(text)
    if is_a_claim(line):
        return _answer(None)
    on_the_line = _answers(plain(f": {line}"), cards)
    steps, sums = steps_in(prose, cards), sums_in(prose)
    is_a_first_step = steps and steps[0].start == sums[0].start and sums_in(line) and not on_the_line
    if is_a_first_step:
        return _answer(steps[0].expression)
    if is_readable(line):
        return _answer(line)
    if on_the_line and _OR.search(line):  # it is not for us to pick the better one
        wrong = [found for found in on_the_line if not check(found.expression or "", cards, hand.target)]
        on_the_line = wrong or on_the_line
    found = on_the_line or all_steps_in(line) or sums_in(line)[:1] or _answers(prose, cards)
    return _answer(found[-1].expression) if found else None


def _first_line(text: str) -> str:
    """On a later line than the mark's, a minus at the start is a bullet."""
    own, _, later = text.partition("\n")
    lines = [own, *plain(later[:2000]).splitlines()]
    return next(filter(None, (unwrapped(line).strip(' "').removesuffix("**") for line in lines)), "")


def _answers(text: str, cards: list[int]) -> list[Found]:
    """In order: expressions with exactly the cards or with a label, runs of steps, and claims of no solution."""
    sums = sums_in(text)
    whole = [found for found in sums if numbers_in(str(found.expression)) == cards or _is_labelled(text, found.start)]
    return sorted([*whole, *steps_in(text, cards), *claims_in(text)], key=lambda found: found.end)


def _is_labelled(text: str, start: int) -> bool:
    return bool(_LABEL.search(text, max(0, start - 40), start)) and not _is_draft(text, start)


def _is_draft(text: str, at: int) -> bool:
    return bool(_DRAFT.search(text, max(0, at - 40), at))


def _answer(expression: str | None) -> Answer:
    return Answer(expression=expression, author="model")


def _hand_of(cards: Iterable[int], target: int) -> Hand:
    try:
        if isinstance(target, bool):
            raise ValueError(f"the target must be a whole number, not {target!r}")
        return Hand(cards=tuple(cards), target=target)
    except ValidationError as error:
        wrong = error.errors()[0]
        what = "the target" if wrong["loc"][0] == "target" else "each card"
        raise ValueError(f"{what} must be a whole number, not {wrong['input']!r}") from None


def _text_of(reply: Reply) -> str:
    """Of a chat, the model's last message. Its content may be a list of parts."""
    if isinstance(reply, str):
        return reply
    own = [message for message in reply if message.get("role", "assistant") == "assistant"]
    content = (own[-1].get("content") if own else None) or ""
    if isinstance(content, str):
        return content
    return "".join(part.get("text") or "" for part in content if part.get("type", "text") == "text")
