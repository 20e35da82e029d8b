"""Working an answer's steps out, in every way that they can be read.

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
Reading = TypeVar("Reading")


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


class Workings(NamedTuple):
    """The numbers that may still be used, the latest result last."""

    numbers: tuple[Number, ...]
    steps: tuple[str, ...] = ()  # such as "1 + 2 = 3"
    used: tuple[Fraction, ...] = ()

    @classmethod
    def of(cls, cards: Iterable[int]) -> "Workings":
        return cls(tuple(Number(Fraction(card), str(card)) for card in cards))

    @property
    def values(self) -> tuple[Fraction, ...]:
        return tuple(sorted(number.value for number in self.numbers))

    @property
    def result(self) -> Fraction:
        return self.numbers[-1].value


def follow(equations: list[Equation], start: Workings) -> list[Workings]:
    """Work the equations out in each way that they can be read, the likeliest first, or raise the first Foul."""
    ways = [start]
    for equation in equations:
        ways = _distinct(partial(_chain, workings, sides) for workings in ways for sides in _orders(equation.sides))
    return ways


def _orders(sides: list[Side]) -> list[list[Side]]:
    """List the orders in which to read an equation's sides. A result may stand first, as in 24 = 1*2*3*4."""
    if not sides[0].is_number or len(sides) == 1:
        return [sides]
    turned = [[*sides[1:], sides[0]], sides[::-1]]
    if sides[0].is_whole_number:
        return [sides] if sides[1].is_whole_number and len(sides) == 2 else turned
    return [sides] if sides[1].is_whole_number else [sides, *turned]


def _chain(start: Workings, sides: list[Side]) -> list[Workings]:
    ways = work_out(start, sides[0])
    for side in sides[1:]:
        ways = _distinct(partial(link, workings, side) for workings in ways for link in (_carry_on, _restate))
    return ways


def _carry_on(workings: Workings, side: Side) -> list[Workings]:
    if side.is_whole_number or len(workings.numbers) == 1:
        return []
    leading = [value for _, value in _numbers_at([word for word in side.words if word != "("], 0)]
    if workings.result in leading:
        carried = [after for after in work_out(workings, side) if after.used[len(workings.used)] == workings.result]
        return [after for after in carried if len(after.numbers) < len(workings.numbers)]
    if side.is_number:
        return []
    first_word = next(word for word in side.words if is_a_number(word))
    raise _false_step(workings, first_word if "." in first_word else str(leading[0] if leading else side.value))


def _restate(workings: Workings, side: Side) -> list[Workings]:
    if side.value != workings.result:
        written = write(side.words)
        raise _false_step(workings, str(side.value) if side.is_number and "." not in written else written)
    return [workings]


def _false_step(workings: Workings, claim: str) -> Foul:
    step, _, value = workings.steps[-1].partition(" = ")
    facts = {"number": len(workings.steps), "step": step, "value": value, "claim": claim}
    return _rounding(workings.result, claim) or Foul("wrong_step", "wrong_step", **facts)


def _rounding(value: Fraction, written: str) -> Foul | None:
    """Give the Foul of a decimal that is this fraction cut short, if it is. That is a slip, and costs nothing."""
    decimal = re.fullmatch(r"-?\d+\.(\d+)", written)
    if decimal and value.denominator > 1 and 0 < abs(Fraction(written) - value) < Fraction(1, 10 ** len(decimal[1])):
        return Foul("unreadable", "rounded", decimal=written, value=str(value))
    return None


def work_out(workings: Workings, side: Side) -> list[Workings]:
    """Work the side out, and put its result in place of its numbers."""

    def worked(rest: Workings, plain: list[str], in_cards: list[str]) -> list[Workings]:
        value = side.value if plain == side.words else value_of(write(plain))
        if value is None:
            raise Foul("division_by_zero", "division_by_zero")
        step = re.sub(r"\((\(-?\d+/\d+\))\)", r"\1", f"{write(plain)} = {value}")
        return [Workings((*rest.numbers, Number(value, f"({write(in_cards)})")), (*rest.steps, step), rest.used)]

    return _survivors(partial(worked, *taking) for taking in _takings(workings, side.words))


Taking = tuple[Workings, list[str], list[str]]  # what is left; the words as numbers, and in terms of the cards


def _takings(workings: Workings, words: list[str]) -> list[Taking]:
    """List each way to find the numbers of these words among those that are left."""
    first = next((index for index, word in enumerate(words) if is_a_number(word)), None)
    if first is None:
        return [(workings, words, words)]
    numbers = workings.numbers
    values = [number.value for number in numbers]

    def take(start: int, end: int, value: Fraction) -> list[Taking]:
        index = values.index(value)
        rest = Workings(numbers[:index] + numbers[index + 1 :], workings.steps, (*workings.used, value))
        as_number = words[start:end] if value.denominator == 1 else [f"({value})"]
        return [
            (left, [*words[:start], *as_number, *plain], [*words[:start], numbers[index].text, *in_cards])
            for left, plain, in_cards in _takings(rest, words[end:])
        ]

    starts = [first - 1, first] if words[first - 1 : first] == [NEGATE] else [first]
    spans = [(start, end, value) for start in starts for end, value in _numbers_at(words, start) if value in values]
    if not spans:
        raise _missing(workings, words[first])
    return _survivors(partial(take, *span) for span in spans)


def _numbers_at(words: list[str], start: int) -> Iterator[tuple[int, Fraction]]:
    """Give each end and value of a number that begins here: as a fraction first, then as a whole number."""
    sign, first = (-1, start + 1) if words[start] == NEGATE else (1, start)
    top, bar, bottom = [*words[first : first + 3], "", ""][:3]
    if bar == "/" and top.isdigit() and bottom.isdigit() and int(bottom) and int(top) % int(bottom):
        yield first + 3, sign * Fraction(int(top), int(bottom))
    if top.isdigit():
        yield first + 1, sign * Fraction(int(top))
    elif is_a_number(top):
        yield first + 1, sign * Fraction(top)


def _missing(workings: Workings, word: str) -> Foul:
    """Say why this number cannot be used. A decimal can only be a step's result, as no card is one."""
    if not word.isdigit():
        rounded = next(filter(None, (_rounding(value, word) for value in workings.values)), None)
        return rounded or Foul("unreadable", "decimal")
    number = int(word)
    count = workings.used.count(Fraction(number))
    joined = number > 9 and all(int(digit) in (*workings.values, *workings.used) for digit in str(number))
    cause = "only_some" if count > 1 else "only_one" if count else "joined_cards" if joined else "no_such_card"
    return Foul("wrong_cards", cause, card=number, count=count)


def _distinct(attempts: Iterable[Callable[[], list[Workings]]]) -> list[Workings]:
    """Keep one of all the workings that leave the same numbers, so that a long answer cannot multiply its readings."""
    ways: dict[object, Workings] = {}
    for workings in _survivors(attempts):
        ways.setdefault((workings.values, workings.result), workings)
    return list(ways.values())


def _survivors(attempts: Iterable[Callable[[], list[Reading]]]) -> list[Reading]:
    found: list[Reading] = []
    fouls: list[Foul] = []
    for attempt in attempts:
        try:
            found += attempt()
        except Foul as foul:
            fouls.append(foul)
    if not found:
        raise fouls[0]
    return found
