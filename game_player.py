"""David: the person at the keyboard. With several players, each has a GamePlayer."""

from typing import Any

from all_actions import (
    AskForHint,
    CallMathProdigy,
    ClaimNoSolution,
    ExitGame,
    GetHumanReply,
    GiveHint,
    HumanGiveExpression,
    RequireDealCardsAgain,
    WrongExpression,
)
from game_judger_v1 import DealCards
from points24.rules.hand import Hand
from points24.rules.judge import Answer
from points24.runtime.role import Participant, caused_by
from points24.table.commands import read_command


class GamePlayer(Participant):
    name: str = "David"
    profile: str = "GamePlayer"
    is_human: bool = True
    turn: str = ""  # whose it is; anybody's, if empty

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([GetHumanReply])
        self._watch([DealCards, WrongExpression, GiveHint])

    async def _act(self) -> None:
        for message in self.rc.news:
            if caused_by(message, DealCards, WrongExpression):
                self.turn = getattr(message.instruct_content, "player", self.turn)
        called = any(self.is_watch(message.cause_by) for message in self.rc.news)
        if called and self.turn in (self.name, "") and not self.game_over:
            asking = self.take_up(GetHumanReply)
            typed = await asking.run(self.console, self.hand.model_copy(update={"player": self.name}))
            self.move(typed.strip(), asking.worked)

    def move(self, typed: str, hand: Hand) -> None:
        action, payload = {
            None: (HumanGiveExpression, Answer(expression=typed, number=hand.number)),
            "none": (ClaimNoSolution, Answer(expression=None, number=hand.number)),
            "hint": (AskForHint, hand),
            "help": (CallMathProdigy, hand),
            "deal": (RequireDealCardsAgain, hand),
            "exit": (ExitGame, None),
        }[read_command(typed)]
        self.tell(action, typed, payload)
