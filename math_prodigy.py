"""Gauss: the prodigy who helps, and in a race competes."""

from typing import Any

from metagpt.actions import Action
from metagpt.utils.common import any_to_str
from pydantic import Field

from all_actions import AskForHint, CallMathProdigy, ConcedeRace, GiveHint, MachineGiveExpression, WrongExpression
from game_judger_v1 import DealCards
from points24.rules.hand import Hand
from points24.rules.hints import Hint, HintBook
from points24.rules.judge import Answer, Refusal
from points24.rules.play.game_view import GameView
from points24.runtime.events import hand_number, sender_of
from points24.runtime.participant import Participant
from points24.runtime.role import caused_by


class MathProdigy(Participant):
    name: str = "Gauss"
    profile: str = "MathProdigy"
    pace: float | None = Field(default=None, exclude=True)  # in a race: how many times as long as people he takes
    hints: HintBook = Field(default_factory=HintBook, exclude=True)

    def __init__(self, solving: Action | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([solving or MachineGiveExpression, GiveHint])
        # In a race he also watches DealCards. Peter sends him WrongExpression and ConcedeRace by name.
        self._watch([CallMathProdigy, AskForHint])

    def set_table(self, table: GameView) -> None:
        """Begin a game. If it is a race, each deal is his signal to start."""
        was_a_race = self.pace is not None
        super().set_table(table)
        self.pace = table.options.race
        if self.pace:
            self.rc.watch.add(any_to_str(DealCards))
        elif was_a_race:
            self.rc.watch.discard(any_to_str(DealCards))

    async def _act(self) -> None:
        for message in self.rc.news:
            payload = message.instruct_content
            hand = payload if isinstance(payload, Hand) else self.table.hand
            if not self.table.in_play(hand_number(message)):
                continue
            if caused_by(message, AskForHint):
                await self.hint(hand, sender_of(message, self.team))
            elif caused_by(message, CallMathProdigy) and (self.table.open_table or self.pace):
                # Another player, or Gauss in a race, may be about to solve it. Only Peter knows who was first.
                asked = hand.model_copy(update={"player": sender_of(message, self.team)})
                self.tell_only(self.table.judge, CallMathProdigy, message.content, asked)
            elif caused_by(message, CallMathProdigy, ConcedeRace):
                await self.solve(hand)
            elif caused_by(message, DealCards) and self.pace:
                self.meanwhile(self.race(hand))
            elif caused_by(message, WrongExpression) and isinstance(payload, Refusal) and payload.answer.raced:
                self.meanwhile(self.race(hand, message.content))
            elif caused_by(message, WrongExpression) and isinstance(payload, Refusal):
                await self.solve(hand, message.content)

    async def hint(self, hand: Hand, asker: str) -> None:
        """Give the next hint to all at the asker's keyboard. At an open table nobody else sees it."""
        readers = self.table.keyboard_of(asker)
        self.hints.turn_to(self.table, hand.number)
        given = await self.take_up(GiveHint).run(self.console, hand, self.hints.given(readers[0], hand.steps))
        hint = self.hints.enter(self.expect(Hint, given), readers[0], hand.steps).model_copy(update={"player": asker})
        if self.table.open_table:
            self.whisper([self.table.judge, asker or readers[0]], GiveHint, hint.text, hint)
        else:
            self.tell(GiveHint, hint.text, hint)

    async def solve(self, hand: Hand, refusal: str = "") -> None:
        self.cancel_background_work()  # he stops racing
        self.set_todo(self.actions[0])
        self.answer(self.expect(Answer, await self.todo.run(self.console, hand, refusal)), number=hand.number)

    async def race(self, hand: Hand, refusal: str = "") -> None:
        if answer := await self.table.clock.without_gaining_time(
            self.actions[0].race(self.console, hand, self.pace, refusal)
        ):
            self.answer(answer, number=hand.number, raced=True)

    def answer(self, answer: Answer, **about: Any) -> None:
        self.tell(MachineGiveExpression, answer.expression or "no solution", answer.model_copy(update=about))
