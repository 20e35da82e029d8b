"""Peter: deals, checks and announces, all by rule. His base class, Steward, sees to the seats, the clock and saving."""

from typing import Any, ClassVar

from metagpt.actions import Action, UserRequirement
from metagpt.schema import Message

from all_actions import (
    CallMathProdigy,
    ChangeSeats,
    ClaimNoSolution,
    ConcedeRace,
    EndHand,
    ExitGame,
    GiveHint,
    HumanGiveExpression,
    MachineGiveExpression,
    RequireDealCardsAgain,
    WrongExpression,
)
from points24.rules.dealer import Dealer
from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.judge import Answer, Verdict, judge
from points24.runtime.events import NOTICES, hand_number
from points24.runtime.role import caused_by
from points24.runtime.steward import Steward
from points24.screens.commands import read_command

ANSWERS = (HumanGiveExpression, ClaimNoSolution, MachineGiveExpression)


class DealCards(Action):
    name: str = "DealCards"
    ANNOUNCES: ClassVar[type] = Hand

    async def run(self, dealer: Dealer) -> Hand:
        return dealer.deal()


class CheckExpression(Action):
    name: str = "CheckExpression"

    async def run(self, answer: Answer, hand: Hand) -> Verdict:
        return judge(answer, hand)


class GameJudger(Steward):
    name: str = "Peter"
    profile: str = "GameJudger"
    EVENTS = [DealCards, WrongExpression, EndHand, ChangeSeats, ConcedeRace, ExitGame]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([DealCards, CheckExpression])
        # He is also sent ExitGame, and a CallMathProdigy that Gauss passes on, by name.
        self._watch([UserRequirement, *ANSWERS, RequireDealCardsAgain, GiveHint, *NOTICES])

    async def _act(self) -> None:
        for message in self.rc.news:
            if caused_by(message, UserRequirement):
                self.open_game(message)
            elif caused_by(message, *ANSWERS):
                await self.check(message)
            else:
                self.take(message)
        if await self.may_deal():
            with self.waiting():
                hand = await self.next_hand()
            self.announce(self.game.begin(self.expect(Hand, hand)))

    async def next_hand(self) -> Hand:
        return await self.take_up(DealCards).run(self.game.dealer)

    async def check(self, message: Message) -> None:
        """Judge an answer, unless its hand is over or its sender is out of that hand."""
        if not self.game.in_play(hand_number(message)):
            return
        answer = answer_in(message)
        sender = self.player_behind(message) if answer.author == "player" else message.sent_from
        if self.game.accepts(answer, sender):
            with self.waiting(message), self.game.judging():
                verdict = await self.take_up(CheckExpression).run(answer, self.game.hand)
            self.announce(self.game.answer(answer, self.expect(Verdict, verdict), sender))

    def take(self, message: Message) -> None:
        """Tell the game of a notice, or of a move that is no answer."""
        payload = message.instruct_content
        if caused_by(message, ExitGame, *NOTICES):
            self.take_notice(message)
        elif not self.game.in_play(hand_number(message)):
            return  # a move for a hand that is over
        elif caused_by(message, RequireDealCardsAgain) and isinstance(payload, Hand) and payload.passed_on:
            self.announce(self.game.pass_on(self.player_behind(message)))
        elif caused_by(message, RequireDealCardsAgain):
            self.announce(self.game.give_up(self.player_behind(message)))
        elif caused_by(message, CallMathProdigy) and isinstance(payload, Hand):
            self.announce(self.game.ask_for_help(self.seated(payload.player), message.sent_from))
        elif caused_by(message, GiveHint) and isinstance(payload, Hint):
            self.announce(self.game.charge_for_hint(payload, self.seated(payload.player)))


def answer_in(message: Message) -> Answer:
    """Give the Answer in a message, or make one from its text. The Action says whether it is a player's or Gauss's."""
    answer = message.instruct_content
    if not isinstance(answer, Answer):
        is_a_claim = caused_by(message, ClaimNoSolution) or read_command(message.content) == "none"
        answer = Answer(expression=None if is_a_claim else message.content)
    if not caused_by(message, MachineGiveExpression):
        return answer.model_copy(update={"author": "player"})
    if answer.author == "player":
        return answer.model_copy(update={"author": "solver"})
    return answer
