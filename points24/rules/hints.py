"""A hand's solutions as steps and hints."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache

from pydantic import BaseModel

from calc_24_points import Expression, solutions_from, sort_into_solutions
from points24.rules.answers.brackets import tidy
from points24.rules.answers.parser import tree_of
from points24.rules.answers.steps import workings_of
from points24.rules.cards import spell
from points24.rules.hand import Hand
from points24.rules.judge import check
from points24.rules.phrase import Phrase
from points24.rules.play.payloads import Words

OPERATION_NAMES = {"+": "addition", "-": "subtraction", "*": "multiplication", "/": "division"}

Numbers = tuple[Fraction, ...]


class Hint(BaseModel, frozen=True):
    text: str  # for programs
    count: int  # how many the player has now had at this point of the hand
    cost: int = 0
    left: str = ""  # the numbers that are left after it, if it used some up
    number: int | None = None  # of the hand
    player: str = ""  # who asked
    steps: tuple[str, ...] = ()  # that it goes on from
    words: Words = ""  # the same as `text`, for each screen to put into its language


class HintBook:
    """The hints that each keyboard has had in one hand, so that none is given twice, or paid for twice."""

    def __init__(self) -> None:
        self._page: tuple[object, int] | None = None
        self._counts: dict[tuple[str, tuple[str, ...]], int] = {}  # by the steps that they went on from
        self._paid: set[tuple[str, str]] = set()

    def turn_to(self, game: object, number: int) -> None:
        """Open the page of this hand. Each hand of each game begins with no hints."""
        if self._page != (game, number):
            self._page, self._counts, self._paid = (game, number), {}, set()

    def given(self, keyboard: str, steps: tuple[str, ...]) -> int:
        return self._counts.get((keyboard, steps), 0)

    def enter(self, hint: Hint, keyboard: str, steps: tuple[str, ...]) -> Hint:
        """Note a hint and return it, free of charge if these words have been paid for."""
        cost = 0 if (keyboard, hint.text) in self._paid else hint.cost
        self._counts[keyboard, steps] = hint.count
        self._paid.add((keyboard, hint.text))
        return hint.model_copy(update={"cost": cost, "steps": steps})


def solutions(hand: Hand) -> list[Expression]:
    """List the distinct solutions, easiest first. Hints and Gauss's answer all use the first."""
    return _cached_solutions_from(tuple(sorted(hand.cards)), hand.target)


_cached_solutions_from = lru_cache(maxsize=2)(solutions_from)


def ways_found(hand: Hand, answers: list[str]) -> list[tuple[str, int]]:
    """Group these answers into really different solutions. Give each in its commonest form, and how many gave it."""
    verdicts = (check(answer, hand.cards, hand.target) for answer in answers)  # a trusted model may have erred
    right = [verdict.expression for verdict in verdicts if verdict.correct]
    forms: dict[Expression, Counter[str]] = defaultdict(Counter)
    for expression, way in zip(right, sort_into_solutions(map(tree_of, right), hand.cards, hand.target), strict=True):
        if way:
            forms[way][tidy(expression)] += 1
    ways = [(group.most_common(1)[0][0], group.total()) for group in forms.values()]
    return sorted(ways, key=lambda way: -way[1])


def hints(hand: Hand) -> list[Phrase]:
    """List the hints from where the player's steps have led: the shape of the last step, then the steps before it.

    A step has the fact `left_after`.
    """
    numbers = workings_of(hand).values
    ways = _cached_solutions_from(
        tuple(sorted(map(abs, numbers))) if hand.steps else tuple(sorted(hand.cards)), hand.target
    )
    if not ways and hand.steps:
        return [Phrase("hint_dead_end", target=hand.target, numbers=spell(numbers))]
    if not ways:  # the first is what a person would try, and sounds like any other
        return [_first_try(numbers, hand.target), Phrase("hint_none")]
    found = [_shape(ways[0], hand.target, numbers)]
    for step, taken, made in _moves(ways[0], numbers)[:-1]:
        numbers = _after(numbers, taken, made)
        found.append(Phrase("hint_next" if found[1:] else "hint_first", step=step, left_after=spell(numbers)))
    return found


def worked_steps(tree: Expression) -> list[str]:
    return [
        write_step(step.operands[0].value, step.operator, step.operands[1].value, step.value) for step in tree.steps()
    ]


def write_step(left: Fraction, sign: str, right: Fraction, result: Fraction) -> str:
    first, second = (f"({value})" if value.denominator > 1 and sign in "*/" else value for value in (left, right))
    return f"{first} {sign} {second} = {result}"


def _shape(tree: Expression, target: int, numbers: Numbers) -> Phrase:
    fraction = tree.has_fraction and all(number.denominator == 1 for number in numbers)
    while tree.operator == "*" and tree.operands[1].text == "1" and tree.operands[0].operands:  # too slight to mention
        tree = tree.operands[0]
    left, right = tree.operands
    spare = left.value == target and right.operands
    key = "hint_fraction" if fraction else "hint_spare" if spare else "hint_shape"
    operation = Phrase(OPERATION_NAMES[tree.operator])
    return Phrase(key, left=left.value, right=right.value, operation=operation, target=target)


def _first_try(numbers: Numbers, target: int) -> Phrase:
    """Make a hint for a hand with no solution. It keeps one card for the last step, a factor of the target if any."""
    factors = [card for card in numbers if card > 1 and target and target % card == 0]
    card = max(factors or numbers)
    sign = "*" if factors else "+" if card < target else "-"
    other = {"*": target / (card or 1), "+": target - card, "-": target + card}[sign]
    return Phrase("hint_shape", left=other, right=card, operation=Phrase(OPERATION_NAMES[sign]))


def _moves(tree: Expression, numbers: Numbers) -> list[tuple[str, list[Fraction], Fraction]]:
    """List each step with the numbers that it takes and the one that it makes.

    The solver knows no negative numbers, so those are first turned round.
    """
    turns = [(f"-({number}) = {-number}", [number], -number) for number in numbers if number < 0]
    steps = zip(worked_steps(tree), tree.steps(), strict=True)
    return turns + [(text, [operand.value for operand in step.operands], step.value) for text, step in steps]


def _after(numbers: Numbers, taken: list[Fraction], made: Fraction) -> Numbers:
    left = [*numbers, made]
    for number in taken:
        left.remove(number)
    return tuple(sorted(left))
