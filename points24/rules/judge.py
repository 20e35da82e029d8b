"""Verdicts on answers, by exact arithmetic."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, Field

from calc_24_points import MAX_CARDS, MAX_TARGET, can_be_made
from points24.rules.answers.parser import Equation, Side, read_answer, write
from points24.rules.answers.tokens import Unreadable, depth, first_decimal_in
from points24.rules.answers.workings import Foul, Reason, Workings, follow
from points24.rules.hand import Hand
from points24.rules.phrase import Phrase

MAX_LENGTH, MAX_DEPTH = 500, 50
MAX_CLAIMED_NUMBER = 1000


class Answer(BaseModel, frozen=True):
    """An expression for Peter to check. Without one, it claims that the hand has no solution."""

    expression: str | None
    author: Literal["player", "solver", "model"] = "player"
    number: int | None = None  # of the hand that it answers; None for whichever is on the table
    raced: bool = False  # Gauss gave it unasked
    arrived: float | None = Field(default=None, exclude=True)  # at an open table, by the game's clock


class Verdict(BaseModel, frozen=True):
    """Whether an answer is right, and why. `correct` and `reason` are for programs; the rest is for the player."""

    reason: Reason
    cause: str = ""  # the key of the explanation
    facts: dict[str, Any] = {}
    expression: str = ""  # the answer in plain symbols, as one expression
    read_as: str = ""  # set where a multiplication sign was supplied

    @property
    def correct(self) -> bool:
        return self.reason == "correct"

    @property
    def understood(self) -> bool:
        return self.reason not in ("unreadable", "too_long")

    @property
    def is_unfinished(self) -> bool:
        """Whether the answer is true as far as it goes, but leaves numbers over."""
        return self.cause in ("left_out", "left_out_made", "left_out_both")

    @property
    def is_a_mistake(self) -> bool:
        return not self.correct and self.understood and not self.is_unfinished

    @property
    def why(self) -> Phrase:
        return Phrase("is_right" if self.correct else self.cause or "not_right", **self.facts)

    def __bool__(self) -> bool:
        return self.correct


class Refusal(Verdict, frozen=True):
    """The verdict on a wrong answer, which Peter publishes with WrongExpression."""

    answer: Answer
    name: str = ""  # who gave it
    player: str  # whose turn it is now, at the keyboard that the answer came from
    passed_on: bool = False

    @property
    def number(self) -> int | None:
        return self.answer.number

    def __str__(self) -> str:
        return str(self.why)

    def __bool__(self) -> bool:
        """Count as true, unlike a wrong Verdict: MetaGPT would take a false payload for none."""
        return True


def check(answer: str, cards: Iterable[int], target: int = 24) -> Verdict:
    """Judge an answer: one expression, or steps such as "1+2=3, 3+3=6, 6*4=24"."""
    if len(answer) > MAX_LENGTH:
        return Verdict(reason="too_long", cause="too_long", facts={"most": MAX_LENGTH})
    if depth(answer) > MAX_DEPTH:
        return Verdict(reason="too_long", cause="too_deep", facts={"most": MAX_DEPTH})
    try:
        readings = read_answer(answer)
    except Unreadable as problem:
        return Verdict(reason="unreadable", cause=problem.key, facts={"typed": answer, **problem.facts})
    hand = list(cards)
    verdicts = [_verdict(equations, hand, target) for equations in readings]
    verdict = next((verdict for verdict in verdicts if verdict.correct), verdicts[0])
    if verdict.cause == "decimal":
        return verdict.model_copy(update={"facts": {"typed": answer, "at": first_decimal_in(answer)}})
    return verdict


def is_readable(answer: str) -> bool:
    """Tell whether `check` would understand this text."""
    try:
        return len(answer) <= MAX_LENGTH and depth(answer) <= MAX_DEPTH and bool(read_answer(answer))
    except Unreadable:
        return False


def judge(answer: Answer, hand: Hand) -> Verdict:
    """Judge an expression, or a claim that there is none."""
    if answer.expression is not None:
        return check(answer.expression, hand.cards, hand.target)
    are_numbers_in_reach = all(0 <= card <= MAX_CLAIMED_NUMBER for card in hand.cards)
    if not (are_numbers_in_reach and 1 <= len(hand.cards) <= MAX_CARDS and 0 <= hand.target <= MAX_TARGET):
        limits = {"cards": MAX_CARDS, "number": MAX_CLAIMED_NUMBER, "target": MAX_TARGET}
        return Verdict(reason="too_long", cause="claim_past_limits", facts=limits)
    if can_be_made(hand.cards, hand.target):
        return Verdict(reason="wrong_value", cause="false_claim")
    return Verdict(reason="correct")


def _verdict(equations: list[Equation], cards: list[int], target: int) -> Verdict:
    try:
        verdicts = [_at_the_end(workings, target) for workings in follow(equations, Workings.of(cards))]
        verdict = min(verdicts, key=lambda verdict: (not verdict.correct, not verdict.expression))
    except Foul as foul:
        verdict = Verdict(reason=foul.reason, cause=foul.key, facts=foul.facts)
        if verdict.understood and (lone := _lone_expression(equations)):
            verdict = _for_lone_expression(verdict, lone, cards, target)
    worked = [side for equation in equations for side in equation.sides if not side.is_number]
    if any(side.implied for side in worked):
        return verdict.model_copy(update={"read_as": ", ".join(write(side.words) for side in worked)})
    return verdict


def _at_the_end(workings: Workings, target: int) -> Verdict:
    *unused, last = workings.numbers
    if unused:
        cards = [int(number.value) for number in unused if number.is_card]
        made = [str(number.value) for number in unused if not number.is_card]
        cause = "left_out_both" if cards and made else "left_out" if cards else "left_out_made"
        return Verdict(reason="wrong_cards", cause=cause, facts={"cards": cards, "made": made})
    reason: Reason = "correct" if last.value == target else "wrong_value"
    facts = {"value": str(last.value), "target": target}
    return Verdict(reason=reason, cause="makes", facts=facts, expression=last.text[1:-1])


def _lone_expression(equations: list[Equation]) -> Side | None:
    """Give the expression of an answer that has nothing else but its result."""
    first, *others = sorted(equations[0].sides, key=lambda side: (side.is_whole_number, side.is_number))
    return first if len(equations) == 1 and all(side.is_number for side in others) else None


def _for_lone_expression(verdict: Verdict, lone: Side, cards: list[int], target: int) -> Verdict:
    if sum(map(str.isdigit, lone.words)) < len(cards):  # that reason comes first, but the other explains more
        return verdict.model_copy(update={"reason": "wrong_cards"})
    if verdict.reason == "wrong_step" and lone.value != target:  # its "= 24" only restates the goal
        return _verdict([Equation([lone], is_step=False)], cards, target)
    return verdict
