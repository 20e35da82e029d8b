"""The puzzle that one row of a hand file sets. Where a row could mean two, it is refused."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from calc_24_points import MAX_CARD, MAX_CARDS, MAX_TARGET
from points24.rules.cards import Cards, read_cards
from points24.rules.difficulty import is_rated
from points24.rules.judge import check
from points24.rules.levels import Variant
from points24.rules.phrase import Problem

Field = tuple[str, str]  # the name of a column or a key, and its text

CARDS_NAME = re.compile(r"(?i)puzzles?|cards?|hands?|inputs?|num(ber)?s|questions?|problems?|prompt|题目|手?牌|数字")
CARD_NAME = re.compile(r"(?i)[a-f]|(?:card|c|n|x|num|number|value|牌|数字?)[ _-]?[0-6a-f]|第.张牌?")
TARGET_NAME = re.compile(r"(?i)(?:target|goal|tgt)(?:[ _-]?(?:num|number|value))?|目标[数值]?")
ANSWER_NAME = re.compile(r"(?i)answers?|solutions?|results?|response|output|ground_truth|答案|解法?|结果")
INDEX_NAME = re.compile(r"(?i)rank|id|idx|index|no\.?|row|#|unnamed: 0|__index.*|序号|编号|排名")
TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?|sum|average|mean|[合总小]计|平均[值数]?")  # the label of a row

_RANK = r"(?:\d{1,3}|[AJQKTjqkt]|a(?! [a-z]{2}))"
_RUN = re.compile(
    rf"(?<![\w.+*/×÷-]){_RANK}(?:(?:[\s,;|、和]|and\b)+{_RANK}){{2,}}(?![\w%]|\.\d| *[-+*/×÷x] *[\d(])", re.ASCII
)
_SUITS = re.compile(r"[♠-♧\uFE0E\uFE0F\"']|黑桃|红桃|红心|方块|方片|梅花|(?a:(?<=[\dAJQKT])[SHDCshdc]\b)")
_NUMBERING = re.compile(r"^\s*(?:(?:no\.?|row|hand|puzzle|第) ?)?\d+ ?[.):题](?!\d)", re.IGNORECASE)
_ARITHMETIC = re.compile(r"[(\d][\d ()]*(?:[-+*/×÷x][ (]*\d[\d ()]*)+(?:= *-?[\d/]+)?")
_TARGET = re.compile(
    r"(?:\b(?:make|makes|target|goal|equals?(?: to)?|reach|get)\b(?: is| of| number)?"
    r"|目标[数值]?[是为]?|得到|算出?|凑出?|=>?|->|→)"
    r"[ :=]*(\d+)(?![\d.]\d)|(\d+) ?点",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"(\d{1,9})")
_FLOAT = re.compile(r"(?<![\w.])\d{1,9}(?:\.\d{1,30}(?:[Ee][+-]?\d\d?)?|[Ee][+-]\d\d?)(?!\w|\.\d)", re.ASCII)
_BLANK = re.compile("(?i)|null|none|nan|n/?a")
_AN_ANSWER = re.compile(r"(?i)[\d)] *[-+*/×÷x] *[\d(]|^no|null|impossible|无解")
ONE_OR_A_THOUSAND = re.compile(r"(?<![\d.])(?:[1-9]|10)\.000(?!\d)")
_ONE_CARD = re.compile(_RANK)


class Puzzle(tuple[int, ...]):
    """Cards that know their target."""

    target = 24

    @classmethod
    def of(cls, cards: Iterable[int], target: int) -> "Puzzle":
        puzzle = cls(cards)
        puzzle.target = target
        return puzzle

    def __repr__(self) -> str:
        """Write it as the cards alone if the target is 24.

        A run's records hold a digest of this, so it cannot change.
        """
        return repr(tuple(self)) + ("" if self.target == 24 else f" = {self.target}")


def target_of(cards: Cards) -> int:
    return cards.target if isinstance(cards, Puzzle) else 24


def is_classic(cards: Cards, target: int) -> bool:
    return is_rated(len(cards), target) and Variant().in_deck(cards)


class Reading(NamedTuple):
    cards: Cards
    target: int | None = None
    answer: str = ""
    is_enclosed: bool = False  # nothing but cards can be among its numbers: no row number, no target
    is_prose: bool = False

    @property
    def answer_makes_24(self) -> bool | None:
        """Tell whether the row's answer makes 24. Give None if it has a target, or no answer with just its cards."""
        verdict = check(self.answer, self.cards) if self.answer and self.target is None else None
        return verdict.correct if verdict is not None and verdict.expression else None


def read_row(fields: list[Field], usual_target: int | None) -> Reading:
    """Read the hand and the target in a row's fields, or raise Problem with the cause."""
    if any(TOTAL.fullmatch(text) for _, text in fields):
        raise Problem("is_a_total")
    reading = _hand_among(fields)
    targets = {target for target in [reading.target, *_targets_among(fields)] if target is not None}
    if len(targets) > 1:
        raise Problem("two_targets")
    target = targets.pop() if targets else usual_target
    if not (3 <= len(reading.cards) <= MAX_CARDS and 1 <= min(reading.cards) <= max(reading.cards) <= MAX_CARD):
        raise Problem("no_hand")
    may_end_in_its_target = reading.cards[4:] == (24,)
    if len(reading.cards) != 4 and target is None and (may_end_in_its_target or not reading.is_enclosed):
        raise Problem("unclear_count")
    if (target or 0) > MAX_TARGET:
        raise Problem("no_target")
    answers = (text for name, text in fields if ANSWER_NAME.fullmatch(name) or TARGET_NAME.fullmatch(name))
    return reading._replace(target=target, answer=reading.answer or next(answers, ""))


def with_whole_numbers(text: str) -> str:
    """Write 3.0 and 3E+00 as 3. A program writes a column that way once it holds a blank or a fraction."""
    return _FLOAT.sub(lambda found: f"{float(found[0]):.0f}" if float(found[0]).is_integer() else found[0], text)


def has_blank_target(fields: list[Field]) -> bool:
    return any(TARGET_NAME.fullmatch(name) and _BLANK.fullmatch(text) for name, text in fields)


def has_answer_as_target(fields: list[Field]) -> bool:
    """Tell whether this row's "target" is its solution, as it is in many sets."""
    return any(TARGET_NAME.fullmatch(name) and _ARITHMETIC.search(text) for name, text in fields)


def read_line(text: str) -> Reading | None:
    """Read a run of cards, and around it perhaps a row number, a target, an answer and a remark."""
    text = _NUMBERING.sub(" ", _SUITS.sub(" ", " ".join(text[:2000].split())))
    if not (run := _RUN.search(text)):
        return None
    before, after = text[: run.start()], text[run.end() :]
    answer = ", ".join(_ARITHMETIC.findall(after))
    rest = f"{before} ; {_ARITHMETIC.sub(' ', after)}"
    target = stated_target(rest)
    if set(re.findall(r"\d+", _TARGET.sub(" ", rest))) - {str(24 if target is None else target)}:
        return None
    cards = read_cards(re.sub(r"[;|和]|and", " ", run[0]))
    is_enclosed = before.rstrip().endswith(("[", "(")) and after.lstrip().startswith(("]", ")"))
    return Reading(cards, target, answer, is_enclosed, is_prose=bool(re.search(r"\w", before + after)))


def stated_target(text: str) -> int | None:
    found = _TARGET.search(text)
    return int((found[1] or found[2])[:9]) if found else None


def card_in(text: str) -> str:
    """Give the card in a cell that holds one card and nothing else; otherwise ""."""
    text = _SUITS.sub("", text).strip()
    return text if _ONE_CARD.fullmatch(text) else ""


def _hand_among(fields: list[Field]) -> Reading:
    readings = [(name, reading) for name, text in fields if (reading := read_line(text))]
    named = [reading for name, reading in readings if CARDS_NAME.fullmatch(name)]
    if len({tuple(sorted(reading.cards)) for reading in named if not reading.is_prose}) > 1:
        raise Problem("no_hand")
    if named:
        plainest = min(named, key=lambda reading: reading.is_prose)
        return plainest._replace(is_enclosed=plainest.is_enclosed or not plainest.is_prose)

    columns = [text for name, text in fields if CARD_NAME.fullmatch(name)]
    if len(singles := list(filter(None, columns))) >= 3:
        return _from_cells(columns[: len(singles)])._replace(is_enclosed=singles == columns)
    plain = [reading for _, reading in readings if not reading.is_prose] or [reading for _, reading in readings]
    if len({reading.cards for reading in plain}) == 1:
        return _with_the_number_after(plain[0], fields)
    others = [text for name, text in fields if not any(kind.fullmatch(name) for kind in (INDEX_NAME, TARGET_NAME))]
    cells = list(filter(card_in, others))
    if len(cells) != 4:  # unnamed columns may be anything
        raise Problem("unclear_count" if 3 <= len(cells) <= MAX_CARDS else "no_hand")
    return _from_cells(cells)


def _from_cells(cells: list[str]) -> Reading:
    if all(map(card_in, cells)) and (reading := read_line(" ".join(map(card_in, cells)))):
        return reading
    raise Problem("no_hand")


def _with_the_number_after(reading: Reading, fields: list[Field]) -> Reading:
    """Take an unnamed number after a Countdown hand as its target.

    After four cards it may as well be a time or a count, so that is refused.
    """
    place = next(index for index, (_, text) in enumerate(fields) if read_line(text) == reading)
    unnamed = [text for name, text in fields[place + 1 :] if not name]
    numbers = [int(number[1]) for text in unnamed if (number := _WHOLE.fullmatch(text))]
    if len(numbers) > 1 or (numbers and numbers != [24] and is_classic(reading.cards, 24)):
        raise Problem("unclear_number")
    answer = next(filter(_ARITHMETIC.search, unnamed), reading.answer)
    return reading._replace(target=numbers[0] if numbers else reading.target, answer=answer)


def _targets_among(fields: list[Field]) -> Iterator[int | None]:
    for name, text in fields:
        number = _WHOLE.fullmatch(text)
        if number and TARGET_NAME.fullmatch(name):
            yield int(number[1])
        elif TARGET_NAME.fullmatch(name):
            if not (_BLANK.fullmatch(text) or _AN_ANSWER.search(text)):
                raise Problem("one_or_a_thousand" if ONE_OR_A_THOUSAND.fullmatch(text) else "no_target")
        elif CARDS_NAME.fullmatch(name):
            yield stated_target(_ARITHMETIC.sub(" ", text[:2000]))
        elif number and ANSWER_NAME.fullmatch(name) and not name.endswith("s") and int(number[1]) > 1:
            yield int(number[1])  # 0 and 1 would say whether it can be solved
