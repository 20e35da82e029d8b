"""A tree of thoughts: somebody else chooses the steps, this does the arithmetic and backs up.

It knows nothing of the solver.
"""

from collections.abc import Awaitable, Callable
from fractions import Fraction
from itertools import permutations
from typing import Literal, NamedTuple

from points24.rules.answers.parser import OPERATIONS
from points24.rules.answers.workings import Number, Workings
from points24.rules.hand import Hand

BREADTH = 3  # how many of the chosen steps are followed before backing up

Position = tuple[Fraction, ...]  # the numbers left, sorted


class Thought(NamedTuple):
    """One legal step, and the numbers that it leaves, its own result first."""

    left: Fraction
    sign: str
    right: Fraction
    numbers: tuple[Number, ...]
    mark: Literal["new", "again", "dead", "given_up"] = "new"  # for the watcher

    @property
    def result(self) -> Fraction:
        return self.numbers[0].value

    @property
    def position(self) -> Position:
        return _position(self.numbers)


Chooser = Callable[[Position, list[Thought]], Awaitable[list[Thought]]]


class TreeOfThoughts:
    """A depth-first search. `choose` ranks the legal steps, `calls` times at most; `watch` sees each step taken.

    A step is new only once. It may be dead on arrival, be given up after its own steps, and be entered again.
    """

    def __init__(self, hand: Hand, choose: Chooser, calls: int, watch: Callable[[Thought], None]) -> None:
        self.hand, self.choose, self.calls_left, self.watch = hand, choose, calls, watch
        self.visited: set[Position] = set()
        self.dead: set[Position] = set()  # nothing is left to try from these

    async def search(self) -> str | None:
        start = Workings.of(self.hand.cards).numbers
        while self.calls_left and _position(start) not in self.dead:
            if expression := await self._explore(start):
                return expression
        return None

    async def _explore(self, numbers: tuple[Number, ...]) -> str | None:
        self.visited.add(_position(numbers))
        if len(numbers) == 1:
            return numbers[0].text[1:-1]
        thoughts = self._open_steps(numbers)
        if not thoughts:
            self.dead.add(_position(numbers))
        elif len(numbers) > 2:
            thoughts = await self._ranked(numbers, thoughts)
        for thought in thoughts:
            if len(thought.numbers) > 2 and not self.calls_left:
                break
            dead = len(thought.numbers) == 2 and not self._open_steps(thought.numbers)
            self.watch(
                thought._replace(mark="again" if thought.position in self.visited else "dead" if dead else "new")
            )
            if expression := await self._explore(thought.numbers):
                return expression
            if not dead:
                self.watch(thought._replace(mark="given_up"))
        return None

    def _open_steps(self, numbers: tuple[Number, ...]) -> list[Thought]:
        thoughts = [thought for thought in legal_steps(numbers) if thought.position not in self.dead]
        # With two numbers there is nothing left to judge: the last step is plain arithmetic.
        return [thought for thought in thoughts if len(numbers) > 2 or thought.result == self.hand.target]

    async def _ranked(self, numbers: tuple[Number, ...], thoughts: list[Thought]) -> list[Thought]:
        self.calls_left -= 1
        fresh = [thought for thought in thoughts if thought.position not in self.visited]
        return (await self.choose(_position(numbers), fresh or thoughts))[:BREADTH]


def legal_steps(numbers: tuple[Number, ...]) -> list[Thought]:
    """List one step for each position that can be reached without a negative number."""
    thoughts: dict[Position, Thought] = {}
    for first, second in permutations(range(len(numbers)), 2):
        left, right = numbers[first], numbers[second]
        others = [number for index, number in enumerate(numbers) if index not in (first, second)]
        for sign, operation in OPERATIONS.items():
            if (sign == "/" and not right.value) or (sign == "-" and left.value < right.value):
                continue
            made = Number(operation(left.value, right.value), f"({left.text} {sign} {right.text})")
            thought = Thought(left.value, sign, right.value, (made, *others))
            thoughts.setdefault(thought.position, thought)
    return list(thoughts.values())


def _position(numbers: tuple[Number, ...]) -> Position:
    return tuple(sorted(number.value for number in numbers))
