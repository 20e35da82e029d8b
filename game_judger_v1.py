"""Peter: deals, checks and keeps the score, all by rule."""

from typing import Any

from metagpt.actions import Action, UserRequirement
from metagpt.const import MESSAGE_ROUTE_TO_ALL
from metagpt.schema import Message
from pydantic import Field

from all_actions import (
    ClaimNoSolution,
    EndHand,
    ExitGame,
    GiveHint,
    HumanGiveExpression,
    MachineGiveExpression,
    RequireDealCardsAgain,
    WrongExpression,
)
from points24.rules.cards import spell
from points24.rules.dealer import Dealer
from points24.rules.game import TIME_UP, Game
from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.judge import Answer, Verdict, judge
from points24.rules.levels import Variant
from points24.rules.options import Options
from points24.rules.score import Result, Score
from points24.runtime.role import Participant, caused_by
from points24.terminal.new_game import new_game
from points24.texts.wording import Texts

ANSWERS = (HumanGiveExpression, ClaimNoSolution, MachineGiveExpression)


class DealCards(Action):
    name: str = "DealCards"

    async def run(self, dealer: Dealer) -> Hand:
        return dealer.deal()


class CheckExpression(Action):
    name: str = "CheckExpression"

    async def run(self, answer: Answer, hand: Hand) -> Verdict:
        return judge(answer, hand)


class GameJudger(Participant):
    name: str = "Peter"
    profile: str = "GameJudger"
    options: Options = Field(default_factory=Options, exclude=True)
    game: Game = Field(default_factory=lambda: Game(Dealer(Variant())), exclude=True)
    score: Score = Field(default_factory=Score, exclude=True)  # the first player's

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([DealCards, CheckExpression])
        self._watch([UserRequirement, RequireDealCardsAgain, GiveHint, *ANSWERS])
        if "console" not in kwargs:
            self.console.use_language(self.options.lang)

    async def _act(self) -> None:
        for message in self.rc.news:
            payload = message.instruct_content
            if caused_by(message, UserRequirement):
                # So is any Message without a cause_by. Only one from run_project starts another game.
                if not self.game.hand.number or (self.game_over and message.role == "Human"):
                    await self.start()
            elif not self.game.in_play(getattr(payload, "number", None)):
                continue
            elif caused_by(message, *ANSWERS):
                await self.check(answer_in(message), message.sent_from)
            elif caused_by(message, RequireDealCardsAgain):
                await self.end_hand(self.game.give_up())
            elif caused_by(message, GiveHint) and isinstance(payload, Hint):
                self.game.charge(payload)

    async def start(self) -> None:
        team = self.rc.env.roles.values() if self.rc.env else []
        players = [role.name for role in team if role.profile == "GamePlayer" or role.is_human]
        self.game_over = False
        self.game = new_game(self.name, self.console, self.options, players, self.score)
        if self.options.minutes:
            self.meanwhile(self.keep_time(self.options.minutes))
        await self.deal()

    async def keep_time(self, minutes: float) -> None:
        await self.console.clock.sleep(60 * minutes)
        self.tell(ExitGame, TIME_UP)

    async def deal(self) -> None:
        if self.game.ending:
            self.tell(ExitGame, self.game.ending)
        elif not self.game_over:
            hand = self.game.begin(await self.take_up(DealCards).run(self.game.dealer))
            self.tell(DealCards, spell(hand.cards), hand)

    async def check(self, answer: Answer, sender: str) -> None:
        with self.game.clock_stopped():
            verdict = await self.take_up(CheckExpression).run(answer, self.game.hand)
        if verdict.correct:
            await self.end_hand(self.game.accept(answer, verdict, sender))
            return
        reason = Texts("en").of(verdict.why)  # the agents' language, as a model may read it
        # While Gauss's model tries again, it is not the player's turn.
        send_to = {sender} if answer.author == "model" else {sender, MESSAGE_ROUTE_TO_ALL} - {""}
        self.tell(WrongExpression, reason, self.game.refuse(answer, verdict), send_to=send_to)

    async def end_hand(self, result: Result) -> None:
        self.tell(EndHand, str(result), result)
        await self.deal()

    async def run(self, with_message: Any = None) -> Message | None:
        reply = await super().run(with_message)
        if self.game_over:  # he does not watch ExitGame, but has the last word
            self.sum_up()
        return reply

    def sum_up(self, *remarks: str) -> None:
        self.console.view.sum_up(self.name, remarks)


def answer_in(message: Message) -> Answer:
    """The message's payload or, if it has only text, that."""
    if isinstance(message.instruct_content, Answer):
        return message.instruct_content
    expression = None if caused_by(message, ClaimNoSolution) else message.content
    return Answer(expression=expression, author="solver" if caused_by(message, MachineGiveExpression) else "player")
