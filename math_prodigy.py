"""Gauss: the prodigy who helps, and in a race competes."""

from typing import Any

from metagpt.actions import Action
from pydantic import Field

from all_actions import AskForHint, CallMathProdigy, GiveHint, MachineGiveExpression, WrongExpression
from game_judger_v1 import DealCards
from points24.rules.hand import Hand
from points24.rules.judge import Answer, Refusal
from points24.rules.options import Options
from points24.runtime.role import Participant, caused_by


class MathProdigy(Participant):
    name: str = "Gauss"
    profile: str = "MathProdigy"
    options: Options = Field(default_factory=Options, exclude=True)
    hinted: tuple[int, tuple[str, ...]] = (0, ())  # the hand's number, and the steps that the hints went on from
    hints_given: int = 0

    def __init__(self, solving: Action | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([solving or MachineGiveExpression, GiveHint])
        # He also hears any message that is addressed to him, such as Peter's refusal of his answer.
        self._watch([CallMathProdigy, AskForHint, *([DealCards] if self.options.race else [])])

    async def _act(self) -> None:
        for message in self.rc.news:
            payload = message.instruct_content
            hand = payload if isinstance(payload, Hand) else self.hand
            refused = payload.answer if isinstance(payload, Refusal) else None
            if self.game_over or ((refused or hand).number or 0) < self.hand.number:
                continue
            if caused_by(message, AskForHint):
                await self.hint(hand)
            elif caused_by(message, CallMathProdigy):
                await self.solve(hand)
            elif caused_by(message, DealCards) and self.options.race:
                self.meanwhile(self.race(hand))
            elif caused_by(message, WrongExpression) and refused and refused.raced:
                self.meanwhile(self.race(hand, message.content))
            elif caused_by(message, WrongExpression) and refused:
                await self.solve(hand, message.content)

    async def hint(self, hand: Hand) -> None:
        given = self.hints_given if self.hinted == (hand.number, hand.steps) else 0
        hint = await self.take_up(GiveHint).run(self.console, hand, given)
        self.hinted, self.hints_given = (hand.number, hand.steps), hint.count
        self.tell(GiveHint, hint.text, hint)

    async def solve(self, hand: Hand, refusal: str = "") -> None:
        self.drop_work()  # a player who asks for help has conceded the race
        self.answer(await self.actions[0].run(self.console, hand, refusal), number=hand.number)

    async def race(self, hand: Hand, refusal: str = "") -> None:
        if answer := await self.actions[0].race(self.console.backstage, hand, self.options.race, refusal):
            self.answer(answer, number=hand.number, raced=True)

    def answer(self, answer: Answer, **about: Any) -> None:
        self.tell(MachineGiveExpression, answer.expression or "no solution", answer.model_copy(update=about))
