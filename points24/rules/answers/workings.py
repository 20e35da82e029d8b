"""Playing an answer's steps out on the table, in every way that they can be read.

After the step 8/3=8/3, a later 8/3 may be that result or two more cards. And a second "=" may carry
a result on, as in 1+2=3+3=6, or only restate it, as in (1+2+3)*4=6*4.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from points24.rules.answers.parser import NEGATE, Equation, Side, value_of, write
from points24.rules.answers.tokens import is_a_number
from points24.rules.phrase import Problem

Reason = Literal["correct", "unreadable", "too_long", "wrong_cards", "division_by_zero", "wrong_step", "wrong_value"]
Found = TypeVar("Found")


class Foul(Problem):
    """Why an answer cannot be played out."""

    def __init__(self, reason: Reason, cause: str, /, **facts: Any) -> None:
        super().__init__(cause, **facts)
        self.reason = reason


class Number(NamedTuple):
    value: Fraction
    text: str  # how it was made from the cards

    @property
    def is_card(self) -> bool:
        return self.text.isdigit()


class Table(NamedTuple):
    """The numbers that may still be used, the latest result last."""

    numbers: tuple[Number, ...]
    steps: tuple[str, ...] = ()  # such as "1 + 2 = 3"
    used: tuple[Fraction, ...] = ()

    @classmethod
    def of(cls, cards: Iterable[int]) -> "Table":
        return cls(tuple(Number(Fraction(card), str(card)) for card in cards))

    @property
    def values(self) -> tuple[Fraction, ...]:
        return tuple(sorted(number.value for number in self.numbers))

    @property
    def result(self) -> Fraction:
        return self.numbers[-1].value


def follow(equations: list[Equation], start: Table) -> list[Table]:
    """Every table that the equations can leave, the likeliest first. Raises the first Foul if there is none."""
    tables = [start]
    for equation in equations:
        tables = _distinct(partial(_chain, table, sides) for table in tables for sides in _orders(equation.sides))
    return tables


def _orders(sides: list[Side]) -> list[list[Side]]:
    """A result may stand first, as in 24 = 1*2*3*4."""
    if not sides[0].is_number or len(sides) == 1:
        return [sides]
    turned = [[*sides[1:], sides[0]], sides[::-1]]
    if sides[0].is_whole_number:
        return [sides] if sides[1].is_whole_number and len(sides) == 2 else turned
    return [sides] if sides[1].is_whole_number else [sides, *turned]


def _chain(start: Table, sides: list[Side]) -> list[Table]:
    tables = work_out(start, sides[0])
    for side in sides[1:]:
        tables = _distinct(partial(link, table, side) for table in tables for link in (_carry_on, _restate))
    return tables


def _carry_on(table: Table, side: Side) -> list[Table]:
    if side.is_whole_number or len(table.numbers) == 1:
        return []
    leading = [value for _, value in _numbers_at([word for word in side.words if word != "("], 0)]
    if table.result in leading:
        carried = [after for after in work_out(table, side) if after.used[len(table.used)] == table.result]
        return [after for after in carried if len(after.numbers) < len(table.numbers)]
    if side.is_number:
        return []
    first_word = next(word for word in side.words if is_a_number(word))
    raise _false_step(table, first_word if "." in first_word else str(leading[0] if leading else side.value))


def _restate(table: Table, side: Side) -> list[Table]:
    if side.value != table.result:
        written = write(side.words)
        raise _false_step(table, str(side.value) if side.is_number and "." not in written else written)
    return [table]


def _false_step(table: Table, claim: str) -> Foul:
    step, _, value = table.steps[-1].partition(" = ")
    facts = {"number": len(table.steps), "step": step, "value": value, "claim": claim}
    return _rounding(table.result, claim) or Foul("wrong_step", "wrong_step", **facts)


def _rounding(value: Fraction, written: str) -> Foul | None:
    """Give the Foul of a decimal that is this fraction cut short, if it is. That is a slip, and costs nothing."""
    decimal = re.fullmatch(r"-?\d+\.(\d+)", written)
    if decimal and value.denominator > 1 and 0 < abs(Fraction(written) - value) < Fraction(1, 10 ** len(decimal[1])):
        return Foul("unreadable", "rounded", decimal=written, value=str(value))
    return None


def work_out(table: Table, side: Side) -> list[Table]:
    """Work the side out, and put its result on the table in place of its numbers."""

    def worked(rest: Table, plain: list[str], in_cards: list[str]) -> list[Table]:
        value = side.value if plain == side.words else value_of(write(plain))
        if value is None:
            raise Foul("division_by_zero", "division_by_zero")
        step = re.sub(r"\((\(-?\d+/\d+\))\)", r"\1", f"{write(plain)} = {value}")
        return [Table((*rest.numbers, Number(value, f"({write(in_cards)})")), (*rest.steps, step), rest.used)]

    return _survivors(partial(worked, *taking) for taking in _takings(table, side.words))


Taking = tuple[Table, list[str], list[str]]  # what is left; the words as numbers, and in terms of the cards


def _takings(table: Table, words: list[str]) -> list[Taking]:
    """Each way to find the numbers of these words on the table."""
    first = next((index for index, word in enumerate(words) if is_a_number(word)), None)
    if first is None:
        return [(table, words, words)]
    values = [number.value for number in table.numbers]

    def take(start: int, end: int, value: Fraction) -> list[Taking]:
        index = values.index(value)
        rest = Table(table.numbers[:index] + table.numbers[index + 1 :], table.steps, (*table.used, value))
        as_number = words[start:end] if value.denominator == 1 else [f"({value})"]
        return [
            (left, [*words[:start], *as_number, *plain], [*words[:start], table.numbers[index].text, *in_cards])
            for left, plain, in_cards in _takings(rest, words[end:])
        ]

    starts = [first - 1, first] if words[first - 1 : first] == [NEGATE] else [first]
    spans = [(start, end, value) for start in starts for end, value in _numbers_at(words, start) if value in values]
    if not spans:
        raise _missing(table, words[first])
    return _survivors(partial(take, *span) for span in spans)


def _numbers_at(words: list[str], start: int) -> Iterator[tuple[int, Fraction]]:
    """Where a number that begins here could end, and its value: as a fraction first, then as a whole number."""
    sign, first = (-1, start + 1) if words[start] == NEGATE else (1, start)
    top, bar, bottom = [*words[first : first + 3], "", ""][:3]
    if bar == "/" and top.isdigit() and bottom.isdigit() and int(bottom) and int(top) % int(bottom):
        yield first + 3, sign * Fraction(int(top), int(bottom))
    if top.isdigit():
        yield first + 1, sign * Fraction(int(top))
    elif is_a_number(top):
        yield first + 1, sign * Fraction(top)


def _missing(table: Table, word: str) -> Foul:
    """Say why this number is not on the table. A decimal can only be a step's result, as no card is one."""
    if not word.isdigit():
        rounded = next(filter(None, (_rounding(value, word) for value in table.values)), None)
        return rounded or Foul("unreadable", "decimal")
    number = int(word)
    count = table.used.count(Fraction(number))
    joined = number > 9 and all(int(digit) in (*table.values, *table.used) for digit in str(number))
    cause = "only_some" if count > 1 else "only_one" if count else "joined_cards" if joined else "no_such_card"
    return Foul("wrong_cards", cause, card=number, count=count)


def _distinct(attempts: Iterable[Callable[[], list[Table]]]) -> list[Table]:
    """Tables that hold the same numbers play on alike, so a long answer cannot multiply its readings."""
    tables: dict[object, Table] = {}
    for table in _survivors(attempts):
        tables.setdefault((table.values, table.result), table)
    return list(tables.values())


def _survivors(attempts: Iterable[Callable[[], list[Found]]]) -> list[Found]:
    found: list[Found] = []
    fouls: list[Foul] = []
    for attempt in attempts:
        try:
            found += attempt()
        except Foul as foul:
            fouls.append(foul)
    if not found:
        raise fouls[0]
    return found
