"""Gauss: the prodigy who helps, and in a race competes."""

from typing import Any

from metagpt.actions import Action
from pydantic import Field

from all_actions import AskForHint, CallMathProdigy, GiveHint, MachineGiveExpression, WrongExpression
from game_judger_v1 import DealCards
from points24.rules.hand import Hand
from points24.rules.judge import Answer, Refusal
from points24.rules.options import Options
from points24.runtime.participant import Participant
from points24.runtime.role import caused_by
from points24.runtime.seating import sender_of


class MathProdigy(Participant):
    name: str = "Gauss"
    profile: str = "MathProdigy"
    options: Options = Field(default_factory=Options)
    # In this hand: by who has seen them, and by the steps that they went on from.
    hints_given: dict[tuple[str, tuple[str, ...]], int] = Field(default={}, exclude=True)
    hints_paid: set[tuple[str, str]] = Field(default=set(), exclude=True)  # who has seen which words
    # A player who asks for help has conceded the race, unless Gauss's answer is with Peter already.
    conceded: bool = Field(default=False, exclude=True)
    awaits_verdict: bool = Field(default=False, exclude=True)

    def __init__(self, solving: Action | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([solving or MachineGiveExpression, GiveHint])
        # He also hears any message that is addressed to him, such as Peter's refusal of his answer.
        self._watch([CallMathProdigy, AskForHint])
        if self.options.race:
            self._watch([*self.rc.watch, DealCards])

    async def _act(self) -> None:
        for message in self.rc.news:
            payload = message.instruct_content
            hand = payload if isinstance(payload, Hand) else self.hand
            refused = payload.answer if isinstance(payload, Refusal) else None
            number = refused.number if refused else hand.number
            if self.hand_over or (number or 0) < self.hand.number:
                continue
            if caused_by(message, AskForHint):
                await self.hint(hand, sender_of(message, self.team))
            elif caused_by(message, CallMathProdigy) and self.hand.open_table:
                asker = {"player": sender_of(message, self.team)}  # who is out; the others are still thinking
                self.whisper([self.dealer], CallMathProdigy, message.content, hand.model_copy(update=asker))
            elif caused_by(message, CallMathProdigy):
                self.conceded = True
                if not self.awaits_verdict:
                    await self.solve(hand)
            elif caused_by(message, DealCards) and self.options.race:
                self.meanwhile(self.race(hand))
            elif caused_by(message, WrongExpression) and refused and refused.raced:
                self.awaits_verdict = False
                if self.conceded:
                    await self.solve(hand)
                else:
                    self.meanwhile(self.race(hand, message.content))
            elif caused_by(message, WrongExpression) and refused:
                await self.solve(hand, message.content)

    def overhear(self, news: object, speaker: str) -> None:
        super().overhear(news, speaker)
        if isinstance(news, Hand):
            self.hints_given, self.hints_paid = {}, set()
            self.conceded = self.awaits_verdict = False

    async def hint(self, hand: Hand, asker: str) -> None:
        private = self.hand.open_table
        reader = asker if private else ""
        given = self.hints_given.get((reader, hand.steps), 0)
        hint = await self.take_up(GiveHint).run(self.console, hand, given)
        cost = 0 if (reader, hint.text) in self.hints_paid else hint.cost
        hint = hint.model_copy(update={"player": asker, "cost": cost})
        self.hints_given[reader, hand.steps] = hint.count
        self.hints_paid.add((reader, hint.text))
        if private:
            self.whisper([self.dealer, asker or self.hand.movers[0]], GiveHint, hint.text, hint)
        else:
            self.tell(GiveHint, hint.text, hint)

    async def solve(self, hand: Hand, refusal: str = "") -> None:
        self.drop_work()  # the race
        self.answer(await self.actions[0].run(self.console, hand, refusal), number=hand.number)

    async def race(self, hand: Hand, refusal: str = "") -> None:
        if answer := await self.clock.fairly(self.actions[0].race(self.console, hand, self.options.race, refusal)):
            self.awaits_verdict = True
            self.answer(answer, number=hand.number, raced=True)

    def answer(self, answer: Answer, **about: Any) -> None:
        self.tell(MachineGiveExpression, answer.expression or "no solution", answer.model_copy(update=about))
