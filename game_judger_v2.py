"""Peter with models: one deals, another checks, and the rules catch whatever they get wrong."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from metagpt.config2 import Config
from pydantic import Field

import game_judger_v1 as v1
from points24.llm.faults import ModelFault
from points24.llm.questions import Questions
from points24.llm.replies import read_numbers, read_verdict
from points24.llm.settings import configs_for_peter
from points24.rules.cards import Cards
from points24.rules.dealer import Dealer
from points24.rules.hand import Hand
from points24.rules.judge import Answer, Verdict
from points24.rules.options import ModelOptions
from points24.rules.phrase import Phrase
from points24.rules.play.game_view import GameView
from points24.rules.play.payloads import Line
from points24.runtime.base_environment import in_the_background
from points24.runtime.model_action import ModelAction, numbers_schema


class DealCards(ModelAction, v1.DealCards):
    PROMPT_TEMPLATE: str = """Deal a new hand for a card game: {size} random whole numbers, each from 1 to {max_card}.
It must differ from these earlier hands, in whatever order: {old_arrays}
Reply with JSON alone: the key "cards" and the list of {size} numbers."""
    NEEDS_THOUGHT = False

    is_waited_for: bool = False  # Peter shows that it is thinking only if he has to wait for it
    tries: int = 3
    numbers: list[int] = []  # of the hands that the model has chosen
    is_early: Callable[[], bool] = Field(default=lambda: False, exclude=True)  # the hand before is still in play

    async def run(self, dealer: Dealer) -> Hand:
        with suppress(ModelFault):
            if dealer.takes_proposals and (cards := await self.usable_cards(dealer)):
                hand = dealer.deal(cards)
                self.numbers.append(hand.number)
                return hand
        return dealer.deal()

    async def usable_cards(self, dealer: Dealer) -> Cards | None:
        for _ in range(self.tries):
            objection = dealer.objection(cards := await self.propose(dealer))
            if objection is None:
                return cards
            if objection == "level":  # a model cannot know our levels, so asking again would only be slow
                self.say("missed_level", level=Phrase(str(dealer.variant.level)))
                return None
        self.say("no_usable_deal", tries=self.tries)
        return None

    async def propose(self, dealer: Dealer) -> Cards:
        size, max_card = dealer.variant.size, dealer.variant.max_card
        prompt = self.PROMPT_TEMPLATE.format(size=size, max_card=max_card, old_arrays=list(map(list, dealer.recent)))
        reply = await self._aask(prompt, schema=numbers_schema("cards", max_card, size, size))
        return read_numbers(reply, "cards")

    def say(self, key: str, /, **facts: Any) -> None:
        """Say why the deck deals instead. The screens hold that back until the hand in play is over."""
        words = Phrase(key, model=self.model_name, **facts)
        self.narrate(Line(words=words, style="speech", speaker=self.speaker, is_a_spoiler=self.is_early()))


class CheckExpression(ModelAction, v1.CheckExpression):
    JOB = "check"
    # Asked whether it is 24, a model tends to agree. So it is asked for the value, and the rules compare.
    PROMPT_TEMPLATE: str = """What is the exact value of this expression?
{expression}
Work it out step by step, one operation at a time, and put the final value within \\boxed{{}}."""
    QWEN_MATH_SYSTEM: str = "Please reason step by step, and put your final answer within \\boxed{}."  # its makers' own

    trust_model: bool = False
    verdicts: int = 0
    right_verdicts: int = 0
    is_served: bool = False  # the table is open to browsers
    questions: Questions = Field(default_factory=Questions, exclude=True)

    async def run(self, answer: Answer, hand: Hand) -> Verdict:
        exact = await super().run(answer, hand)
        # The rules have settled syntax and cards. One model's answer is never left to another, and a race cannot wait.
        if not exact.expression or answer.author == "model" or answer.raced:
            return exact
        trusted = self.trust_model and answer.author == "player"
        asking = partial(self.audit, exact, hand.target, trusted)
        self.is_waited_for = trusted or not (hand.open_table or self.is_served)
        if not (hand.open_table or self.is_served):
            return await asking()
        # Others may be waiting too. The model judges only the answer that takes the hand, unless it is trusted.
        if trusted:
            verdict = await self.questions.reply_to((exact.expression, hand.target), asking)
            return exact if verdict is None else verdict
        if exact.correct:
            self.questions.ask(hand.number, asking)
        return exact

    async def audit(self, exact: Verdict, target: int, trusted: bool) -> Verdict:
        """Compare the model's opinion with the rules' verdict, and return the one that stands."""
        try:
            opinion = await self.opinion(exact.expression, target)
        except ModelFault:
            return exact
        if opinion is None:
            self.say("no_verdict")
            return exact
        self.verdicts += 1
        self.right_verdicts += opinion == exact.correct
        if opinion == exact.correct:
            return exact

        said = Phrase("opinion_right" if opinion else "opinion_wrong")
        self.say("trusted" if trusted else "overruled", opinion=said, **exact.facts)
        if not trusted:
            return exact
        facts = {"model": self.model_name, **exact.facts}
        return Verdict(reason="correct" if opinion else "wrong_value", cause="model_refuses", facts=facts)

    async def opinion(self, expression: str, target: int) -> bool | None:
        """Ask the model whether the expression makes the target. Give None if its reply does not say.

        `expression` is in our own spelling: what the player typed never reaches a model.
        """
        name = str(self.llm.model).lower()
        system = [self.QWEN_MATH_SYSTEM] if "qwen" in name and "math" in name else None
        reply = await self._aask(self.PROMPT_TEMPLATE.format(expression=expression, target=target), system)
        return read_verdict(reply, target)


class GameJudger(v1.GameJudger):
    ASKS_MODELS = True

    _next_hand: asyncio.Task[Hand] | None = None  # the next hand, once the model has been asked for it

    def __init__(
        self, dealing: Config | None = None, checking: Config | None = None, trust_model: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        options = self.options if isinstance(self.options, ModelOptions) else ModelOptions()
        dealing, checking = configs_for_peter(options, dealing, checking)
        trust_model = trust_model or options.trust_model
        check = CheckExpression(config=checking, stand_in=dealing, trust_model=trust_model, console=self.console)
        self.set_actions([DealCards(config=dealing, console=self.console), check])

    async def _act(self) -> None:
        await super()._act()
        if self.game.has_a_hand_to_come:
            self.ask_for_a_hand()  # while the players think

    def ask_for_a_hand(self) -> None:
        """Run DealCards in the background, if its model chooses the next hand and has not been asked yet."""
        if self.actions_of(DealCards) and self.game.dealer.takes_proposals and not self._next_hand:
            self._next_hand = in_the_background(self.actions_of(DealCards)[0].run(self.game.dealer), self.rc.env)

    async def next_hand(self) -> Hand:
        """Give the hand that the model was asked for. If that request is cancelled, deal from the deck."""
        self.ask_for_a_hand()
        if not (coming := self._next_hand):
            return await super().next_hand()
        dealing = self.take_up(DealCards)
        if not coming.done():
            with dealing.shown_thinking():
                await asyncio.wait([coming])
        self._next_hand = None
        return self.game.dealer.deal() if coming.cancelled() else coming.result()

    def set_table(self, table: GameView) -> None:
        """Begin each game with fresh counts. A learner may have given him other Actions, which count nothing."""
        super().set_table(table)
        self._next_hand = None
        for dealing in self.actions_of(DealCards):
            dealing.numbers, dealing.is_early = [], table.in_play
        for checking in self.actions_of(CheckExpression):
            checking.verdicts, checking.right_verdicts = 0, 0
            checking.questions, checking.is_served = Questions(), table.options.served

    def stop_waiting(self) -> None:
        if self._next_hand and not self.game.in_play():
            self._next_hand.cancel()
        for checking in self.actions_of(CheckExpression):
            checking.questions.cancel_all()

    def unfinished_work(self) -> Sequence[asyncio.Task[Any]]:
        return [audit for checking in self.actions_of(CheckExpression) for audit in checking.questions.pending]

    def closing_remarks(self) -> list[Phrase | str]:
        remarks: list[Phrase | str] = []
        for dealing in self.actions_of(DealCards):
            dealt, total = self.game.hand.number, self.game.hand.number - self.game.hands_skipped
            remarks.append(Phrase("model_deals", count=sum(number <= dealt for number in dealing.numbers), total=total))
        for checking in self.actions_of(CheckExpression):
            remarks.append(Phrase("model_verdicts", count=checking.verdicts, right=checking.right_verdicts))
        return remarks
