"""An answer that is typed one step to a line. The steps so far are kept in the Hand."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from points24.rules.answers.parser import Equation, read_answer
from points24.rules.answers.tokens import Unreadable, bare, tokenize
from points24.rules.answers.workings import Foul, Workings, follow, work_out
from points24.rules.hand import Hand
from points24.rules.judge import MAX_LENGTH, check, is_readable

FALSE_STEPS = ("wrong_step", "wrong_cards", "division_by_zero")


class Scratchpad:
    """The hand that one player is working on. It holds the steps that they have typed so far."""

    def __init__(self) -> None:
        self.hand = Hand(cards=(), number=0)

    def turn_to(self, hand: Hand) -> None:
        """Work on this hand. The steps stay if it is the same hand as before."""
        is_the_same = (hand.number, hand.cards) == (self.hand.number, self.hand.cards)
        self.hand = hand.model_copy(update={"steps": self.hand.steps}) if is_the_same else hand


def workings_by_step(hand: Hand) -> list[Workings]:
    """Give the workings as the hand was dealt, and after each of the player's steps."""
    stages = [Workings.of(hand.cards)]
    for step in hand.steps:
        # Our own spelling tells the cards 8 / 3 from the result (8/3), though the parser reads them alike.
        readings = work_out(stages[-1], read_answer(step)[0][0].sides[0])
        stages.append(next((reading for reading in readings if reading.steps[-1] == step), readings[0]))
    return stages


def workings_of(hand: Hand) -> Workings:
    return workings_by_step(hand)[-1]


def enter(hand: Hand, typed: str) -> tuple[Hand, str | None]:
    """Take a typed line. Give the hand with the line's true steps, and the answer for Peter if the line has one."""
    readings = _readings(hand, typed)
    for line in readings:
        if stepped := with_steps(hand, line):
            return stepped, None
        if check(answer := whole_answer(hand, line), hand.cards, hand.target).correct:
            return hand, answer
    return _with_first_steps(hand, readings[0]), whole_answer(hand, readings[0])


def _readings(hand: Hand, typed: str) -> list[str]:
    """List what a line may mean. One that begins with a sign goes on from the last result.

    A minus may also be a negative number's, so the line as it stands is listed too.
    """
    if hand.steps and len(typed) <= MAX_LENGTH:
        with suppress(Unreadable):
            if [token.symbol for token in tokenize(typed)[:1]] in (["+"], ["-"], ["*"], ["/"]):
                return [f"{as_operand(workings_of(hand).result)} {bare(typed).strip()}", typed]
    return [typed]


def as_written(step: str) -> str:
    """Give a step as Gauss writes one: a fraction has brackets only beside * or /."""
    return re.sub(r"(?<![*/] )\((\d+/\d+)\)(?! [*/])", r"\1", step)


def as_operand(value: Fraction) -> str:
    return str(value) if value >= 0 and value.denominator == 1 else f"({value})"


def _with_first_steps(hand: Hand, typed: str) -> Hand:
    """Keep the steps of a line that come before its first wrong one."""
    if check(whole_answer(hand, typed), hand.cards, hand.target).reason not in FALSE_STEPS:
        return hand
    equations, before = read_answer(typed)[0], workings_of(hand)
    for count in reversed(range(1, len(equations))):
        for workings in _after(equations[:count], before):
            if len(workings.numbers) > 1:
                return hand.model_copy(update={"steps": workings.steps})
    return hand


def with_steps(hand: Hand, typed: str) -> Hand | None:
    """Give the hand after the true steps of this line; None if the line is anything else, such as a whole answer."""
    verdict = check(whole_answer(hand, typed), hand.cards, hand.target)
    if verdict.correct or not verdict.understood or not read_answer(typed)[0][0].is_step:
        return None
    before = workings_of(hand)
    for equations in read_answer(typed):
        for workings in _after(equations, before):
            if len(workings.numbers) > 1 and workings.values != before.values:
                return hand.model_copy(update={"steps": workings.steps})
    return None


def _after(equations: list[Equation], start: Workings) -> Iterator[Workings]:
    """Yield each result of these equations. A reading in which a step only names a number comes last."""
    if not equations:
        yield start
        return
    with suppress(Foul):
        ways = follow(equations[:1], start)
        changed = [workings for workings in ways if workings.values != start.values]
        may_only_name_a_number = len(changed) < len(ways)
        for workings in [*changed, start] if may_only_name_a_number else changed:
            yield from _after(equations[1:], workings)


def whole_answer(hand: Hand, typed: str) -> str:
    """Join the steps so far and this line into one answer, unless the line is an answer by itself."""
    if not hand.steps or not is_readable(typed) or (alone := check(typed, hand.cards, hand.target)).correct:
        return typed
    joined = ", ".join([*hand.steps, bare(typed).strip(" =＝")])
    return typed if alone.expression and not check(joined, hand.cards, hand.target).correct else joined


def without_last_step(hand: Hand) -> Hand:
    return hand.model_copy(update={"steps": hand.steps[:-1]})
