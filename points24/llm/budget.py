"""A team's money. A request waits while those in flight could spend the rest, so at most one goes over."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

from metagpt.configs.llm_config import LLMConfig
from metagpt.utils.cost_manager import CostManager

from points24.rules.phrase import Phrase


class OutOfMoney(BaseException):
    """The budget is spent, so a model was not asked. It is no Exception, or MetaGPT would try again for a minute."""


class Budget:
    """Holds every request to the `max_budget` of a team's `costs`."""

    def __init__(self, costs: CostManager) -> None:
        self.costs = costs
        self._in_flight: list[float] = []  # the most that each request can cost
        self._has_landed = asyncio.Event()
        self._keeps_to_max_token: dict[str | None, bool] = {}  # by model, once it has replied
        self._price_warnings: dict[str | None, Phrase] = {}  # by model

    @property
    def is_spent(self) -> bool:
        return bool(self.costs.total_cost >= self.costs.max_budget)

    @asynccontextmanager
    async def request(self, config: LLMConfig, prompt_tokens: int) -> AsyncIterator[None]:
        """Wrap one request, which must be paid for within the block. Raises OutOfMoney if it may not be made."""
        from points24.llm.prices import THINKING_TOKENS, price_of  # it loads the clients, which version 1 never needs

        thinking = 0 if self._keeps_to_max_token.get(config.model) else THINKING_TOKENS
        most = price_of(config).of(prompt_tokens, config.max_token + thinking)
        while most and not self.is_spent and self.costs.total_cost + sum(self._in_flight) >= self.costs.max_budget:
            await self._has_landed.wait()
        if self.is_spent:
            raise OutOfMoney
        self._in_flight.append(most)
        try:
            yield
        finally:
            self._in_flight.remove(most)
            self._has_landed.set()
            self._has_landed = asyncio.Event()

    def pay(self, config: LLMConfig, prompt_tokens: int, completion_tokens: int, has_thought: bool = False) -> None:
        from points24.llm.prices import add_cost, price_warning

        add_cost(self.costs, config, prompt_tokens, completion_tokens)
        has_kept_to_it = completion_tokens <= config.max_token and not has_thought
        self._keeps_to_max_token[config.model] = has_kept_to_it and self._keeps_to_max_token.get(config.model, True)
        if config.model not in self._price_warnings and (warning := price_warning(config)):
            self._price_warnings[config.model] = warning

    def account(self) -> Iterator[Phrase]:
        """Say what has been counted and, for each price that was only assumed, how to set the real one."""
        costs = self.costs
        tokens = {"input": costs.total_prompt_tokens, "output": costs.total_completion_tokens}
        yield Phrase("money_spent", spent=round(costs.total_cost, 6), budget=costs.max_budget, **tokens)
        yield from self._price_warnings.values()


# The budget of the team whose role is at work. A plain Team has none, and spends as MetaGPT lets it.
current_budget: ContextVar[Budget | None] = ContextVar("current_budget", default=None)
