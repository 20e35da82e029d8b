"""David, and every other seat. What fills a seat is its Action, and where it looks is its console."""

from typing import Any

from metagpt.actions import Action
from metagpt.environment import Environment
from pydantic import Field, SerializeAsAny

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
    JoinTable,
    LeaveTable,
    RequireDealCardsAgain,
    WrongExpression,
)
from game_judger_v1 import DealCards
from points24.rules.hand import Hand
from points24.rules.judge import Answer, Refusal
from points24.rules.news import Seating, Summary, Welcome
from points24.rules.steps import enter
from points24.runtime.environment import GameEnvironment
from points24.runtime.participant import Participant
from points24.runtime.role import caused_by
from points24.table.commands import is_only_talk, read_command
from points24.table.screen import Lookup, Screen
from points24.terminal.console import shared_console
from points24.texts.wording import printable

REPLIES_PER_HAND = 8  # then a program gives the hand up, so that it cannot flood the table
REPLY_LENGTH = 200
OUT_OF_THE_HAND = ("left", "removed", "out", "solved")


class GamePlayer(Participant):
    """A person or, given a `reply`, a program: an Action whose `run(hand, refusal)` gives what a person would type."""

    name: str = "David"
    profile: str = "GamePlayer"
    is_human: bool = True
    console: Screen = Field(default_factory=shared_console, exclude=True)  # type: ignore[assignment]
    reply: SerializeAsAny[Action] | None = None
    my_turn: bool = Field(default=False, exclude=True)
    has_left: bool = Field(default=False, exclude=True)
    steps: tuple[str, ...] = Field(default=(), exclude=True)  # worked out so far, in this hand
    replies: int = Field(default=0, exclude=True)

    def __init__(self, **kwargs: Any) -> None:
        if kwargs.get("reply"):
            kwargs["is_human"] = False  # or MetaGPT would answer its `_aask` from the keyboard
        super().__init__(**kwargs)
        self.set_actions([self.reply or GetHumanReply])
        self._watch([DealCards, WrongExpression, GiveHint])

    async def _act(self) -> None:
        called, told = False, ""
        for message in self.rc.news:
            payload = message.instruct_content
            if caused_by(message, DealCards):
                self.my_turn, self.steps, self.replies, told = self.hand.may_move(self.name), (), 0, ""
            elif caused_by(message, ChangeSeats):
                self.my_turn = self.hand.may_move(self.name)
            elif caused_by(message, WrongExpression) and isinstance(payload, Refusal):
                self.my_turn, told = payload.player in (self.name, ""), message.content
            elif self.is_watch(message.cause_by) or caused_by(message, AskAgain):
                told = message.content
            else:
                continue
            called = True
        if called and self.my_turn and not (self.hand_over or self.has_left):
            typed = await (self.ask_program(self.reply, told) if self.reply else self.ask_person())
            self.move(typed.strip(), self.own_hand())

    def own_hand(self) -> Hand:
        return self.hand.model_copy(update={"player": self.name, "steps": self.steps})

    async def ask_person(self) -> str:
        asking = self.take_up(GetHumanReply)
        asking.worked, asking.now = self.own_hand(), self.clock.now
        typed = await asking.run(self.console, asking.worked)
        self.steps = asking.worked.steps
        return typed

    async def ask_program(self, reply: Action, told: str) -> str:
        while self.replies < REPLIES_PER_HAND:
            self.replies += 1
            typed = await self.clock.fairly(reply.run(self.own_hand(), told))
            worked, answer = enter(self.own_hand(), printable(typed[:REPLY_LENGTH]))
            self.steps, told = worked.steps, ""
            if answer is not None:
                return answer
        return "deal"

    def move(self, typed: str, hand: Hand) -> None:
        match read_command(typed):
            case "none":
                self.tell(ClaimNoSolution, typed, Answer(expression=None, number=hand.number))
            case "hint":
                self.tell(AskForHint, typed, hand)
            case "help":
                self.tell(CallMathProdigy, typed, hand)
            case "deal":
                self.tell(RequireDealCardsAgain, typed, hand)
            case "pass":
                self.tell(RequireDealCardsAgain, typed, hand.model_copy(update={"passed_on": True}))
            case "exit":
                self.has_left = True
                self.tell(LeaveTable if hand.open_table else ExitGame, typed)
            case command if self.is_human and (command == "score" or is_only_talk(typed)):
                self.console.show(Lookup(command or "talk", hand, typed))
                self.whisper([self.name], AskAgain, typed)
            case _:
                self.tell(HumanGiveExpression, typed, Answer(expression=typed, number=hand.number))

    def set_env(self, env: Environment) -> None:
        super().set_env(env)
        if isinstance(env, GameEnvironment) and env.playing:
            self.tell(JoinTable, "join")

    def overhear(self, news: object, speaker: str) -> None:
        super().overhear(news, speaker)
        if isinstance(news, Welcome):
            self.has_left = False
        elif isinstance(news, Seating) and news.name == self.name and news.change in OUT_OF_THE_HAND:
            self.hand_over = True
            self.drop_work()
        elif isinstance(news, Seating) and news.name == self.name and news.change == "passed":
            self.my_turn = False

    def looks_at(self, news: object) -> bool:
        if self.reply:
            return super().looks_at(news)
        return not self.has_left or isinstance(news, Welcome | Summary)
