"""What models reach for and Monty lacks. This text runs in the sandbox, before their program.

Monty never calls __lt__ or __bool__, so adapting.py puts `_plain` around what is compared or tested.
"""

import math
from typing import Any


class Fraction:
    def __init__(self, numerator: Any = 0, denominator: Any = 1) -> None:
        (a, b), (c, d) = _ratio(numerator), _ratio(denominator)
        if c == 0:
            raise ZeroDivisionError("division by zero")
        common = math.gcd(a * d, b * c) * (1 if c > 0 else -1)
        self.numerator, self.denominator = a * d // common, b * c // common

    def __add__(self, other: Any) -> "Fraction":
        top, bottom = _ratio(other)
        return Fraction(self.numerator * bottom + top * self.denominator, self.denominator * bottom)

    def __radd__(self, other: Any) -> "Fraction":
        return self + other

    def __sub__(self, other: Any) -> "Fraction":
        return self + -other

    def __rsub__(self, other: Any) -> "Fraction":
        return -self + other

    def __mul__(self, other: Any) -> "Fraction":
        top, bottom = _ratio(other)
        return Fraction(self.numerator * top, self.denominator * bottom)

    def __rmul__(self, other: Any) -> "Fraction":
        return self * other

    def __truediv__(self, other: Any) -> "Fraction":
        return Fraction(self, other)

    def __rtruediv__(self, other: Any) -> "Fraction":
        return Fraction(other, self)

    def __neg__(self) -> "Fraction":
        return Fraction(-self.numerator, self.denominator)

    def __abs__(self) -> "Fraction":
        return Fraction(abs(self.numerator), self.denominator)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, (Fraction, int, float)) and _ratio(self) == _ratio(other)

    def __hash__(self) -> int:
        return hash(self.numerator / self.denominator)

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __int__(self) -> int:
        return int(self.numerator / self.denominator)

    def __repr__(self) -> str:
        return str(self.numerator) if self.denominator == 1 else f"{self.numerator}/{self.denominator}"

    def limit_denominator(self, most: int = 0) -> "Fraction":
        return self


def _ratio(number: Any) -> tuple[int, int]:
    if isinstance(number, int):
        return number, 1
    if isinstance(number, Fraction):
        return number.numerator, number.denominator
    if isinstance(number, str):
        top, _, bottom = number.partition("/")
        return _ratio(Fraction(float(top), int(bottom or 1)))
    return number.as_integer_ratio()


def _plain(value: Any) -> Any:
    return float(value) if isinstance(value, Fraction) else value


def _testable(value: Any) -> Any:
    """Turn a zero Fraction into 0, so that it counts as false. Others stay exact, as `and` and `or` pass them on."""
    return 0 if isinstance(value, Fraction) and value.numerator == 0 else value


def _truth(value: Any) -> bool:
    return bool(_testable(value))


def any(values: Any) -> bool:
    return len([value for value in values if _testable(value)]) > 0


def all(values: Any) -> bool:
    return not any([not _testable(value) for value in values])


def filter(test: Any, values: Any) -> Any:
    return iter([value for value in values if _testable(value if test is None else test(value))])


def print(*values: Any, **options: Any) -> None:
    """Print nothing. Nobody would read it, and a flood would stop a program that works."""


_iter = iter  # a program may take that name for a variable


class _Module:
    def __init__(self, **names: Any) -> None:
        for name, value in names.items():
            setattr(self, name, value)


_fractions = _Module(Fraction=Fraction)
_operator = _Module(
    add=lambda a, b: a + b,
    sub=lambda a, b: a - b,
    mul=lambda a, b: a * b,
    truediv=lambda a, b: a / b,
    floordiv=lambda a, b: a // b,
    mod=lambda a, b: a % b,
    pow=lambda a, b: a**b,
    neg=lambda a: -a,
    eq=lambda a, b: a == b,
    itemgetter=lambda key: lambda items: items[key],
)
