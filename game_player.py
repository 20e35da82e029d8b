"""David, and every other player. A player's Action gives the moves, and its console shows the game."""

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
    RequireDealCardsAgain,
    WrongExpression,
)
from game_judger_v1 import DealCards
from points24.rules.answers.steps import Scratchpad, enter
from points24.rules.hand import Hand
from points24.rules.judge import Answer
from points24.runtime.events import LeaveTable
from points24.runtime.role import caused_by
from points24.runtime.seating import SeatedRole
from points24.screens.commands import is_only_talk, read_command
from points24.screens.screen import Lookup
from points24.texts.wording import printable

REPLIES_PER_HAND = 8  # then a program gives the hand up, so that it cannot flood the table
REPLY_LENGTH = 200


class GamePlayer(SeatedRole):
    """A person at the table. Given a `reply`, it is a program instead.

    A `reply` is an Action whose `run(hand, refusal)` gives what a person would type.
    """

    name: str = "David"
    profile: str = "GamePlayer"
    scratchpad: Scratchpad = Field(default_factory=Scratchpad, exclude=True)  # this hand, with his steps so far
    replies: int = Field(default=0, exclude=True)  # that a program has given in this hand

    def __init__(self, **kwargs: Any) -> None:
        kwargs.pop("actions", None)  # a saved team has them, and MetaGPT would warn that a person's are made already
        super().__init__(**kwargs)
        self.set_actions([self.reply or GetHumanReply])
        # Two more are sent to him by name: ChangeSeats when the keyboard passes to him, and his own AskAgain.
        self._watch([DealCards, WrongExpression, GiveHint])

    async def _act(self) -> None:
        is_called, told = False, ""  # `told` is Peter's refusal or Gauss's hint, for a program to read
        for message in self.rc.news:
            if caused_by(message, DealCards):
                is_called, told = True, ""
                self.scratchpad, self.replies = Scratchpad(), 0
            elif self.is_watch(message.cause_by):
                is_called, told = True, message.content
            elif caused_by(message, ChangeSeats, AskAgain):
                is_called = True
        if is_called and self.table.may_move(self.name):
            # The hand is taken before the wait, so that a line that was typed for it cannot win the next.
            self.scratchpad.turn_to(self.table.hand.model_copy(update={"player": self.name}))
            typed = await (self.ask_program(told) if self.reply else self.ask_person())
            self.move(typed.strip(), self.scratchpad.hand)

    async def ask_person(self) -> str:
        asking = self.take_up(GetHumanReply)
        asking.scratchpad, asking.now, asking.on_activity = self.scratchpad, self.table.clock.now, self.report_activity
        return self.expect(str, await asking.run(self.console, self.scratchpad.hand))

    async def ask_program(self, told: str) -> str:
        """Ask the `reply` Action until it gives more than a step. With its replies used up, it gives the hand up."""
        pad = self.scratchpad
        while self.reply and self.replies < REPLIES_PER_HAND:
            self.replies += 1
            typed = self.expect(str, await self.table.clock.without_gaining_time(self.reply.run(pad.hand, told)))
            pad.hand, answer = enter(pad.hand, printable(typed[:REPLY_LENGTH]))
            if answer is not None:
                return answer
            told = ""
        return "deal"

    def move(self, typed: str, hand: Hand) -> None:
        """Publish what was typed, with the Action that says what it means."""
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
            case "score" | "hint" | "help" as command if self.is_human:  # the last two, if no role answers them
                self.show_and_ask_again(Lookup(command, hand, typed))
            case None if self.is_human and is_only_talk(typed):
                self.show_and_ask_again(Lookup("talk", hand, typed))
            case _:
                self.tell(HumanGiveExpression, typed, Answer(expression=typed, number=hand.number))

    def show_and_ask_again(self, lookup: Lookup) -> None:
        self.console.show(lookup)
        self.tell_only(self.name, AskAgain, lookup.typed)
