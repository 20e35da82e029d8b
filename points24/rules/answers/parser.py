"""The parser: an answer becomes equations, whose sides have exact values.

answer   = equation ("," equation)*     a space can stand for the comma
equation = sum ("=" sum)* ["="]
sum      = product (("+" | "-") product)*
product  = factor (("*" | "/" | beside a bracket) factor)*
factor   = ["-"] (number | "(" sum ")")
"""

import operator
import re
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from calc_24_points import Written
from points24.rules.answers.tokens import BRACKETS, Token, Unreadable, is_a_number, tokenize

NEGATE = "~"  # a leading minus, told apart from subtraction
END = ""
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

Value = Fraction | None  # None after a division by zero


class Side(NamedTuple):
    """One side of an equation, in plain symbols."""

    words: list[str]
    value: Value
    implied: bool = False  # a multiplication sign was left out

    @property
    def is_whole_number(self) -> bool:
        return bool(re.fullmatch(r"-?\d+", write(self.words)))

    @property
    def is_number(self) -> bool:
        return bool(re.fullmatch(r"\(?-?\d+(\.\d+| / [1-9]\d*)?\)?", write(self.words)))


class Equation(NamedTuple):
    sides: list[Side]
    is_step: bool  # it has an "=", with or without a result


@lru_cache(maxsize=4)  # the prompt and then Peter read each line
def read_answer(typed: str) -> list[list[Equation]]:
    """List the readings of an answer; a lone expression is an equation with one side. Raises Unreadable.

    There are two where a space may or may not end a step: "1+2=3 (3+3)*4" and "24 = 4 (1+2+3)".
    """
    tokens = [*tokenize(typed), Token(END, len(typed.rstrip()))]
    joined = _Parser(tokens, eager=False).answer()
    try:
        parted = _Parser(tokens, eager=True).answer()
    except Unreadable:
        return [joined]
    return [joined] if parted == joined else [parted, joined]


def value_of(text: str) -> Value:
    return read_answer(text)[0][0].sides[0].value


def values_on_the_way(expression: str) -> list[Fraction]:
    """List what each operation makes, in an expression that is known to be readable."""
    parser = _Parser([*tokenize(expression), Token(END, len(expression))], eager=False)
    parser.answer()
    return parser.made


def tree_of(expression: str) -> Written:
    """Give the tree of an expression that is known to be readable."""
    return _TreeParser([*tokenize(expression), Token(END, len(expression))], eager=False).sum()


def write(words: list[str]) -> str:
    return " ".join(words).replace("( ", "(").replace(" )", ")").replace(f"{NEGATE} ", "-")


class _Parser:
    """Reads tokens as equations. An `eager` one ends a step at every space that could end it."""

    def __init__(self, tokens: list[Token], eager: bool) -> None:
        self.tokens, self.eager = tokens[::-1], eager
        self.words: list[str] = []
        self.made: list[Fraction] = []
        self.implied = self.past_equals = False

    @property
    def next(self) -> str:
        return self.tokens[-1].symbol

    def accept(self, *symbols: str) -> str | None:
        return self.tokens.pop().symbol if self.next in symbols else None

    def unreadable(self, cause: str) -> Unreadable:
        return Unreadable(cause, at=self.tokens[-1].at)

    def answer(self) -> list[Equation]:
        self.accept("=")  # a spreadsheet habit
        equations = [self.equation()]
        while (comma := self.tokens[-1]).symbol == "," or self.at_new_step():
            while self.accept(","):
                pass
            if self.next == END:
                break
            if not equations[-1].is_step:
                raise Unreadable("no_result", at=comma.at)
            equations.append(self.equation())
        if self.next != END:
            raise self.unreadable("unopened")
        return equations

    def equation(self) -> Equation:
        self.past_equals = False
        sides = [self.side()]
        while self.accept("="):
            self.past_equals = True
            if self.next not in (END, ","):
                sides.append(self.side())
        return Equation(sides, self.past_equals)

    def at_new_step(self) -> bool:
        if not (self.past_equals and self.tokens[-1].spaced) or self.words.count("(") > self.words.count(")"):
            return False
        if is_a_number(self.next) and self.words[-1] != ")":
            return True
        negative = self.next == "-" and not self.tokens[-2].spaced
        return self.eager and (is_a_number(self.next) or self.next in BRACKETS or negative)

    def side(self) -> Side:
        self.words, self.implied = [], False
        return Side(self.words, self.sum(), self.implied)

    def sum(self) -> Any:
        value = self.product()
        while not self.at_new_step() and (sign := self.accept("+", "-")):
            self.words.append(sign)
            value = self.apply(value, sign, self.product())
        return value

    def product(self) -> Value:
        value = self.factor()
        while not self.at_new_step() and (sign := self.accept("*", "/") or self.implied_times()):
            self.words.append(sign)
            value = self.apply(value, sign, self.factor())
        return value

    def implied_times(self) -> str | None:
        if self.next not in BRACKETS and not is_a_number(self.next):
            return None
        if is_a_number(self.next) and self.words[-1] != ")":
            raise self.unreadable("no_operator")
        self.implied = True
        return "*"

    def factor(self) -> Value:
        if self.accept("-"):
            self.words.append(NEGATE)
            return self.negate(self.atom())
        return self.atom()

    def atom(self) -> Value:
        if is_a_number(self.next):
            self.words.append(self.tokens.pop().symbol)
            return self.number(self.words[-1])
        if self.next not in BRACKETS:
            raise self.unreadable("no_number")
        opening = self.tokens.pop()
        self.words.append("(")
        value = self.sum()
        if not self.accept(BRACKETS[opening.symbol]):
            raise (
                self.unreadable("mismatched")
                if self.next in BRACKETS.values()
                else Unreadable("unclosed", at=opening.at)
            )
        self.words.append(")")
        return value

    # What the parts are made into

    def number(self, number: str) -> Any:
        return Fraction(int(number)) if number.isdigit() else Fraction(number)  # an int is far quicker

    def negate(self, value: Any) -> Any:
        return value and -value

    def apply(self, left: Any, sign: str, right: Any) -> Any:
        if left is None or right is None or (sign == "/" and right == 0):
            return None
        self.made.append(OPERATIONS[sign](left, right))
        return self.made[-1]


class _TreeParser(_Parser):
    """A parser that keeps the parts of an expression, in place of working them out."""

    def number(self, number: str) -> Written:
        return int(number)

    def negate(self, value: Written) -> Written:
        return NEGATE, value

    def apply(self, left: Written, sign: str, right: Written) -> Written:
        return sign, left, right
