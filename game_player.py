"""David, and every other seat. What fills a seat is its Action, and where it looks is its console."""

from typing import Any

from pydantic import Field

from all_actions import (
    AskAgain,
    AskForHint,
    CallMathProdigy,
    ChangeSeats,
    ClaimNoSolution,
    ExitGame,
    GetHumanReply,
    GiveHint,
    HumanGiveExpression,
    LeaveTable,
    RequireDealCardsAgain,
    WrongExpression,
)
from game_judger_v1 import DealCards
from points24.rules.answers.steps import enter
from points24.rules.hand import Hand
from points24.rules.judge import Answer
from points24.runtime.events import caused_by
from points24.runtime.seating import SeatedRole
from points24.screens.commands import is_only_talk, read_command
from points24.screens.screen import Lookup
from points24.texts.wording import printable

REPLIES_PER_HAND = 8  # then a program gives the hand up, so that it cannot flood the table
REPLY_LENGTH = 200


class GamePlayer(SeatedRole):
    """A person or, given a `reply`, a program: an Action whose `run(hand, refusal)` gives what a person would type."""

    name: str = "David"
    profile: str = "GamePlayer"
    steps: tuple[str, ...] = Field(default=(), exclude=True)  # worked out so far, in this hand
    replies: int = Field(default=0, exclude=True)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([self.reply or GetHumanReply])
        self._watch([DealCards, WrongExpression, GiveHint])

    async def _act(self) -> None:
        is_called, told = False, ""
        for message in self.rc.news:
            if caused_by(message, DealCards):
                is_called, told = True, ""
                self.steps, self.replies = (), 0
            elif self.is_watch(message.cause_by):
                is_called, told = True, message.content
            elif caused_by(message, ChangeSeats, AskAgain):
                is_called = True
        if is_called and self.table.may_move(self.name):
            # Taken before the wait, so that a line that was typed for this hand cannot win the next.
            hand = self.table.hand.model_copy(update={"player": self.name, "steps": self.steps})
            typed, hand = await (self.ask_program(hand, told) if self.reply else self.ask_person(hand))
            self.steps = hand.steps
            self.move(typed.strip(), hand)

    async def ask_person(self, hand: Hand) -> tuple[str, Hand]:
        """The move, and the hand with any steps that came before it."""
        asking = self.take_up(GetHumanReply)
        asking.worked, asking.now = hand, self.table.clock.now
        return self.expect(str, await asking.run(self.console, hand)), asking.worked

    async def ask_program(self, hand: Hand, told: str) -> tuple[str, Hand]:
        while self.reply and self.replies < REPLIES_PER_HAND:
            self.replies += 1
            typed = self.expect(str, await self.table.clock.fairly(self.reply.run(hand, told)))
            hand, answer = enter(hand, printable(typed[:REPLY_LENGTH]))
            if answer is not None:
                return answer, hand
            told = ""
        return "deal", hand

    def move(self, typed: str, hand: Hand) -> None:
        match read_command(typed):
            case "none" if self.is_answered(ClaimNoSolution):
                self.tell(ClaimNoSolution, typed, Answer(expression=None, number=hand.number))
            case "hint" if self.is_answered(AskForHint):
                self.tell(AskForHint, typed, hand)
            case "help" if self.is_answered(CallMathProdigy):
                self.tell(CallMathProdigy, typed, hand)
            case "deal":
                self.tell(RequireDealCardsAgain, typed, hand)
            case "pass":
                self.tell(RequireDealCardsAgain, typed, hand.model_copy(update={"passed_on": True}))
            case "exit":
                self.tell(LeaveTable if self.table.open_table else ExitGame, typed)
            case command if self.is_human and (command in ("score", "hint", "help") or is_only_talk(typed)):
                self.console.show(Lookup(command or "talk", hand, typed))
                self.tell_only(self.name, AskAgain, typed)
            case _:
                self.tell(HumanGiveExpression, typed, Answer(expression=typed, number=hand.number))
