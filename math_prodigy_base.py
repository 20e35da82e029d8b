"""What all of Gauss's ways of thinking with a model share: a budget of calls, and the solver to fall back on."""

from collections.abc import Awaitable

from all_actions import MachineGiveExpression
from points24.llm.faults import ModelFault
from points24.rules.hand import Hand
from points24.rules.judge import Answer
from points24.rules.phrase import Phrase
from points24.runtime.model_action import ModelAction
from points24.terminal.console import Console


class ModelGiveExpression(ModelAction, MachineGiveExpression):
    JOB = "solve"

    fault_note: str = "fault"  # Gauss says for himself what happens next
    budget: int = 20  # calls for each hand
    calls: int = 0

    async def run(self, console: Console, hand: Hand, refusal: str = "") -> Answer:
        self.is_a_spoiler = False
        return await self.attempt(hand, refusal, Phrase("use_solver")) or await super().run(console, hand)

    async def race(self, console: Console, hand: Hand, pace: float, refusal: str = "") -> Answer | None:
        """Race with the model in place of the timer. If the model fails, the solver does not win for him."""
        self.is_a_spoiler = True
        return await self.attempt(hand, refusal, Phrase("sit_out"))

    async def attempt(self, hand: Hand, refusal: str, otherwise: Phrase) -> Answer | None:
        if not refusal:
            self.calls = 0
        try:
            answer = await self.propose(hand, refusal)
        except ModelFault:
            self.say("model_failed", then=otherwise)
            return None
        self.say("proposal" if answer else "calls_spent", calls=self.calls, budget=self.budget, then=otherwise)
        return answer

    async def propose(self, hand: Hand, refusal: str) -> Answer | None:
        """Ask the model for an answer. Give None when the budget of calls is spent."""
        raise NotImplementedError

    async def call(self, request: Awaitable[str]) -> str:
        """Make one request, and count it against the budget.

        A reply that rambles on to the token cap is given as empty, since the next may do better.
        """
        self.calls += 1
        try:
            return await request
        except ModelFault as fault:
            if fault.key != "fault_token_cap" or fault.is_stale:
                raise
            return ""
