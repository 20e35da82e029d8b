"""An exact solver for the game of 24, for 1 to 6 cards and any target.

It searches backwards. To make a target, split the hand in two: each value of the smaller part
leaves at most five values that the larger part would have to make, and those are looked up.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import gcd
from operator import itemgetter

__all__ = ["all_solutions", "solve"]

MAX_CARDS, MAX_CARD, MAX_TARGET = 6, 100, 10_000

Numbers = tuple[int | Fraction, ...]  # sorted; fractions are results of a player's steps
Pick = Callable[[Numbers], Numbers]
Ratio = tuple[int, int]  # in lowest terms and never negative; far quicker than Fraction
Written = int | tuple  # as a player wrote it: a card, (sign, left, right), or ("~", what is negated)
ZERO, ONE = (0, 1), (1, 1)

SUM, PRODUCT, CARD = 1, 2, 3  # the kinds of expression, by how tightly they bind
KIND = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT}

# What a step costs a person. One fraction outweighs any number of whole steps.
EFFORT = {"+": 20, "*": 20, "-": 30, "/": 60}
LARGE_NUMBER_EFFORT = 100
USELESS_PART_EFFORT = 200  # for a part that changes nothing, anywhere but at the end
FRACTION_EFFORT = 10_000


@dataclass(slots=True, eq=False)
class Expression:
    """A card, or an operator on two expressions. Trees share their branches, so never change one."""

    ratio: Ratio
    text: str
    kind: int = CARD
    effort: int = 0
    operator: str = ""
    operands: tuple["Expression", ...] = ()

    @property
    def value(self) -> Fraction:
        return Fraction(*self.ratio)

    @property
    def has_fraction(self) -> bool:
        return self.effort >= FRACTION_EFFORT

    def steps(self) -> list["Expression"]:
        """List the operations in the order they are worked out; the last is this one."""
        return [*self.operands[0].steps(), *self.operands[1].steps(), self] if self.operands else []


def solve(cards: Iterable[int], target: int = 24) -> str | None:
    """Give one expression that makes the target from the cards, or None."""
    for tree in _trees(_checked(cards, target), (target, 1)):
        return tree.text
    return None


def can_be_made(numbers: Iterable[int], target: int) -> bool:
    """Tell whether these numbers can make the target. None may be negative, and the caller must keep them few."""
    return any(_trees(tuple(sorted(numbers)), (target, 1)))


def all_solutions(cards: Iterable[int], target: int = 24) -> list[str]:
    """List one expression for each really different solution, simplest first."""
    return [tree.text for tree in distinct_trees(cards, target)]


def trees(cards: Iterable[int], target: int = 24) -> Iterator[Expression]:
    """Give every tree that makes the target with no negative value; a + b and b + a are one tree."""
    return _trees(_checked(cards, target), (target, 1))


def distinct_trees(cards: Iterable[int], target: int = 24) -> list[Expression]:
    """List each really different solution as a person would write it, easiest first."""
    return solutions_from(_checked(cards, target), target)


def solutions_from(numbers: Iterable[int | Fraction], target: int) -> list[Expression]:
    """List the really different solutions from any few numbers, such as those left after a player's steps.

    None of the numbers may be negative.
    """
    return [tree for tree, _ in _solutions(numbers, target)]


def sort_into_solutions(answers: Iterable[Written], cards: Iterable[int], target: int) -> list[Expression | None]:
    """For each answer, give the one of `distinct_trees` that it is a way to write; None if it is no solution."""
    solutions = _solutions(_checked(cards, target), target)
    found = [_simplified_forms(_signed_form(answer)[1]) for answer in answers]
    return [next((tree for tree, essences in solutions if essences & own), None) for own in found]


def _solutions(numbers: Iterable[int | Fraction], target: int) -> list[tuple[Expression, frozenset["Form"]]]:
    solutions: dict[frozenset[Form], list[Form]] = {}
    # `__wrapped__` goes around a cache: whole hands seldom recur, and keeping them only makes work for the collector.
    for form in _forms.__wrapped__(tuple(sorted(numbers)), (target, 1)):
        solutions.setdefault(_simplified_forms.__wrapped__(form), []).append(form)
    # A form that can be read in two ways makes one solution of both.
    for link in [essences for essences in solutions if len(essences) > 1]:
        linked = [essences for essences in solutions if essences & link]
        solutions[link.union(*linked)] = [form for essences in linked for form in solutions.pop(essences)]
    rated = sorted((min(map(_with_its_sort_key, forms)), essences) for essences, forms in solutions.items())
    return [(rating[-1], essences) for rating, essences in rated]


def _checked(cards: Iterable[int], target: int) -> Numbers:
    hand = list(cards)
    if not 1 <= len(hand) <= MAX_CARDS:
        raise ValueError(f"a hand has 1 to {MAX_CARDS} cards, not {len(hand)}")
    for card in hand:
        if type(card) is not int or not 0 <= card <= MAX_CARD:
            raise ValueError(f"a card is a whole number from 0 to {MAX_CARD}, not {card!r}")
    if type(target) is not int or not 0 <= target <= MAX_TARGET:
        raise ValueError(f"the target is a whole number from 0 to {MAX_TARGET:,}, not {target!r}")
    hand.sort()
    return tuple(hand)


# The search


def _splits_that_may_work(hand: Numbers, goal: Ratio) -> Iterator[tuple[Numbers, Ratio, Numbers, Ratio]]:
    """Give each way to split the hand in two, with values of the parts that could give the goal together."""
    for pick_few, pick_rest in _splits(hand):
        few, rest = pick_few(hand), pick_rest(hand)
        # Four cards make hundreds of values: it is quicker to search them than to list them.
        known = _values(rest) if len(rest) < 4 else None
        for value in _values(few):
            # Each operation undoes another, so a value's partners are its results with the goal.
            # The exception is zero, which gives zero with any partner: the plain sum will do.
            partners = {sum(rest).as_integer_ratio()} if value == goal == ZERO else _results(goal, value)
            for partner in partners & known if known else partners:
                yield rest, partner, few, value


def _trees(hand: Numbers, goal: Ratio) -> Iterator[Expression]:
    if len(hand) == 1 and goal == hand[0].as_integer_ratio():
        yield _card(goal)
    for rest, partner, few, value in _splits_that_may_work(hand, goal):
        for large in _branches(rest, partner) if len(rest) < 4 else _trees(rest, partner):
            for small in _branches(few, value):
                if few != rest or large.text <= small.text:  # equal halves would come in both orders
                    for operator, swapped in _operators(partner, value, goal):
                        yield _join(small, operator, large, goal) if swapped else _join(large, operator, small, goal)


@lru_cache(maxsize=5_000)
def _branches(hand: Numbers, goal: Ratio) -> tuple[Expression, ...]:
    return tuple(_trees(hand, goal))


@lru_cache(maxsize=1_000)
def _values(hand: Numbers) -> set[Ratio]:
    """Give every value that the hand can make."""
    values = {hand[0].as_integer_ratio()} if len(hand) == 1 else set()
    for pick_few, pick_rest in _splits(hand):
        for first in _values(pick_few(hand)):
            for second in _values(pick_rest(hand)):
                values |= _results(first, second)
    return values


def _splits(hand: Numbers) -> list[tuple[Pick, Pick]]:
    """List each way to split the hand in two, as functions that pick the smaller part and the rest."""
    return _splits_of_shape(tuple(map(hand.index, hand)))


@lru_cache(maxsize=2**MAX_CARDS)
def _splits_of_shape(shape: tuple[int, ...]) -> list[tuple[Pick, Pick]]:
    """List the splits of all hands with the same repeats: 3 3 8 8 and 1 1 5 5 both have the shape 0 0 2 2."""
    splits: dict[Numbers, tuple[Pick, Pick]] = {}
    for size in range(1, len(shape) // 2 + 1):
        for places in combinations(range(len(shape)), size):
            few, rest = _pick(places), _pick([place for place in range(len(shape)) if place not in places])
            if rest(shape) not in splits:
                splits[few(shape)] = few, rest
    return list(splits.values())


def _pick(places: Sequence[int]) -> Pick:
    return itemgetter(*places) if len(places) > 1 else itemgetter(slice(places[0], places[0] + 1))


@lru_cache(maxsize=5_000)
def _results(first: Ratio, second: Ratio) -> set[Ratio]:
    """Give the sum, difference, product and both quotients, leaving out a division by zero."""
    (a, b), (c, d) = first, second
    ad, cb, bd = a * d, c * b, b * d
    return {
        (top // (common := gcd(top, bottom)), bottom // common)
        for top, bottom in ((ad + cb, bd), (abs(ad - cb), bd), (a * c, bd), (ad, cb), (cb, ad))
        if bottom
    }


@lru_cache(maxsize=5_000)
def _operators(first: Ratio, second: Ratio, goal: Ratio) -> list[tuple[str, bool]]:
    """Give the operators that make the goal, and whether each takes the second value first."""
    (a, b), (c, d), (top, bottom) = first, second, goal
    ad, cb, bd = a * d, c * b, b * d
    ways = [("+", False, ad + cb, bd), ("-", ad < cb, abs(ad - cb), bd), ("*", False, a * c, bd), ("/", False, ad, cb)]
    if first != second:
        ways.append(("/", True, cb, ad))
    return [(operator, swapped) for operator, swapped, n, m in ways if m and n * bottom == top * m]


def _card(ratio: Ratio) -> Expression:
    return Expression(ratio, str(ratio[0]) if ratio[1] == 1 else f"({ratio[0]}/{ratio[1]})")


def _join(left: Expression, operator: str, right: Expression, ratio: Ratio) -> Expression:
    kind = KIND[operator]
    first = f"({left.text})" if left.kind < kind else left.text
    second = f"({right.text})" if right.kind < kind or (right.kind == kind and operator in "-/") else right.text
    size = FRACTION_EFFORT if ratio[1] > 1 else min(ratio[0], LARGE_NUMBER_EFFORT)
    effort = left.effort + right.effort + EFFORT[operator] + size
    return Expression(ratio, f"{first} {operator} {second}", kind, effort, operator, (left, right))


# Forms: expressions without their order and grouping, so that a + (b + c) and (c + a) + b are one

Form = tuple[int, Ratio, tuple["FormPart", ...]]  # kind, value and sorted parts
FormPart = tuple[bool, Form]  # True for a term that is subtracted, or a divisor


@lru_cache(maxsize=5_000)
def _forms(hand: Numbers, goal: Ratio) -> set[Form]:
    if len(hand) == 1:
        return {(CARD, goal, ())} if goal == hand[0].as_integer_ratio() else set()
    forms = set()
    for rest, partner, few, value in _splits_that_may_work(hand, goal):
        if larges := _forms(rest, partner):
            smalls = _forms(few, value)
            for operator, swapped in _operators(partner, value, goal):
                kind, inverse = KIND[operator], operator in "-/"
                seconds = [_parts(small, kind, inverse and not swapped) for small in smalls]
                for large in larges:
                    first = _parts(large, kind, inverse and swapped)
                    for second in seconds:
                        forms.add((kind, goal, tuple(sorted(first + second))))
    if goal == ZERO and len(zero_products := {form for form in forms if form[0] == PRODUCT}) > 1:  # all are alike
        return forms - zero_products | {min(zero_products, key=_with_its_sort_key)}
    return forms


def _parts(form: Form, kind: int, inverse: bool) -> tuple[FormPart, ...]:
    """Give what the form adds to a sum or a product."""
    if form[0] != kind:
        return ((inverse, form),)
    return tuple([(not inner, part) for inner, part in form[2]]) if inverse else form[2]


def _signed_form(written: Written) -> tuple[bool, Form]:
    """Give whether the value is negative, and the form without that sign.

    So (1 - 4) * (2 - 10) has the form of (4 - 1) * (10 - 2).
    """
    if isinstance(written, int):
        return False, (CARD, (written, 1), ())
    operator, (left_is_negative, left), *others = written[0], *map(_signed_form, written[1:])
    if not others:
        return not left_is_negative, left
    kind, (right_is_negative, right) = KIND[operator], others[0]
    if kind == PRODUCT:
        parts = _parts(left, kind, False) + _parts(right, kind, operator == "/")
    else:
        parts = _parts(left, kind, left_is_negative) + _parts(right, kind, right_is_negative != (operator == "-"))
    top, bottom = _total(kind, [(inverse, part[1]) for inverse, part in parts])
    if top < 0:
        parts = tuple([(not inverse, part) for inverse, part in parts])
    is_negative = left_is_negative != right_is_negative if kind == PRODUCT else top < 0
    return is_negative, (kind, (abs(top), bottom), tuple(sorted(parts)))


@lru_cache(maxsize=5_000)
def _simplified_forms(form: Form) -> frozenset[Form]:
    """Give what is left of a form without the parts that change nothing.

    Mostly that is one thing, but 2 * 3 * 4 * 6 / 6 leaves either 2 * 3 * 4 or 4 * 6.
    """
    kind, ratio, parts = form
    if kind == CARD or ratio == ZERO:
        return frozenset([(CARD, ratio, ())])
    # What is left of a part may be of the same kind after all, as in (a + b) * 1 + c.
    readings: list[tuple[FormPart, ...]] = [()]
    for inverse, part in parts:
        readings = [
            others + _parts(essence, kind, inverse) for others in readings for essence in _simplified_forms(part)
        ]
    return frozenset([essence for reading in readings for essence in _reduced(kind, ratio, tuple(sorted(reading)))])


def _reduced(kind: int, ratio: Ratio, parts: tuple[FormPart, ...]) -> set[Form]:
    if len(parts) == 1 and not parts[0][0]:
        return {parts[0][1]}
    essences: set[Form] = set()
    for places in _sufficient_parts(kind, ratio, tuple([(inverse, part[1]) for inverse, part in parts])):
        essences |= _reduced(kind, ratio, tuple([parts[place] for place in places]))
    return essences or {(CARD, ONE, ()) if (kind, ratio) == (PRODUCT, ONE) else (kind, ratio, parts)}


@lru_cache(maxsize=5_000)
def _sufficient_parts(kind: int, ratio: Ratio, values: tuple[tuple[bool, Ratio], ...]) -> list[tuple[int, ...]]:
    """List the places of parts that give the value by themselves, fewest first.

    The other parts are worth nothing together.
    """
    subsets = (places for size in range(1, len(values)) for places in combinations(range(len(values)), size))
    return [places for places in subsets if _total(kind, [values[place] for place in places]) == ratio]


def _total(kind: int, values: Iterable[tuple[bool, Ratio]]) -> Ratio:
    top, bottom = ZERO if kind == SUM else ONE
    for inverse, (a, b) in values:
        if kind == SUM:
            top, bottom = top * b + (-a if inverse else a) * bottom, bottom * b
        else:
            top, bottom = (top * b, bottom * a) if inverse else (top * a, bottom * b)
    common = gcd(top, bottom)
    return top // common, bottom // common


# Writing a form as a person would

Term = tuple[bool, Expression]


def _with_its_sort_key(form: Form) -> tuple[bool, bool, int, str, Expression]:
    """Give a sort key that puts the most natural solution first, with its tree last.

    Whole numbers come first, then nothing but + and -, then the least effort.
    """
    tree, _ = _written.__wrapped__(form)
    return tree.has_fraction, "*" in tree.text or "/" in tree.text, tree.effort, tree.text, tree


@lru_cache(maxsize=5_000)
def _written(form: Form) -> tuple[Expression, bool]:
    """Write a form as an expression, and say whether it has parts that change nothing. Those are written last."""
    kind, ratio, parts = form
    if kind == CARD:
        return _card(ratio), False
    terms, buried = [], 0
    for inverse, part in parts:
        tree, padded = _written(part)
        terms.append((inverse, tree))
        buried += padded
    enough = (
        _sufficient_parts(kind, ratio, tuple([(inverse, part[1]) for inverse, part in parts])) if ratio != ZERO else []
    )
    needed = next((places for places in enough if not parts[places[0]][0]), ())
    if not needed or all(part[0] == CARD and not inverse for inverse, part in parts):  # as in 1 * 2 * 3 * 4
        tree = _in_order(kind, terms)
    else:
        tree = _in_order(kind, [terms[place] for place in needed])
        spare = [term for place, term in enumerate(terms) if place not in needed]
        tree = _join_each(kind, tree, spare if spare[0][0] else [(False, _in_order(kind, spare))])
    tree.effort += buried * USELESS_PART_EFFORT
    return tree, bool(needed)


def _in_order(kind: int, terms: list[Term]) -> Expression:
    """Join the terms in the order that a person would write them.

    Brackets come before cards, small cards first, and taking away last; but a division that comes out even is first.
    """
    if kind == PRODUCT and terms[-1][0]:
        top, bottom = terms[-1][1].ratio
        for place, (inverse, tree) in enumerate(terms):
            if not inverse and bottom == 1 and tree.ratio[0] % top == 0:
                return _join_each(kind, tree, [terms[-1], *terms[:place], *terms[place + 1 : -1]])
    return _join_each(kind, terms[0][1], terms[1:])


def _join_each(kind: int, tree: Expression, terms: list[Term]) -> Expression:
    for inverse, term in terms:
        ratio = _total(kind, [(False, tree.ratio), (inverse, term.ratio)])
        tree = _join(tree, ("+-" if kind == SUM else "*/")[inverse], term, ratio)
    return tree
