"""Standing between the roles and their models for a while: to hold them to a budget, or to show what they ask.

MetaGPT's classes are changed only while somebody does so, and only the code that runs in that block is affected.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from metagpt.provider.base_llm import BaseLLM

from points24.llm.budget import Budget, current_budget
from points24.startup.replacing import SharedReplacement
from points24.startup.scripted_model import is_scripted

Ask = Callable[[], Awaitable[Any]]
Wrapper = Callable[[BaseLLM, Any, Ask], Awaitable[Any]]  # it is given the model, the prompt and the way to ask

_wrappers: ContextVar[tuple[Wrapper, ...]] = ContextVar("wrappers", default=())
_usages: ContextVar[list[dict[str, int]] | None] = ContextVar("usages", default=None)  # of the request under way


@contextmanager
def wrapping_requests(wrapper: Wrapper) -> Iterator[None]:
    """Let every `aask` in this block go through the wrapper."""
    wrappers = _wrappers.get()
    before = _wrappers.set(wrappers if wrapper in wrappers else (*wrappers, wrapper))
    try:
        with _AASK.in_place():
            yield
    finally:
        _wrappers.reset(before)


@contextmanager
def spending(budget: Budget) -> Iterator[None]:
    """Charge this budget for every model that is asked in this block, whichever Role or Action it belongs to."""
    before = current_budget.set(budget)
    try:
        with wrapping_requests(_charge_metagpts_provider), _UPDATE_COSTS.in_place():
            yield
    finally:
        current_budget.reset(before)


async def _charge_metagpts_provider(llm: BaseLLM, prompt: Any, ask: Ask) -> Any:
    """Do for a provider of MetaGPT's what our own clients do by themselves."""
    if not (budget := current_budget.get()) or not _is_metagpts(llm) or is_scripted():
        return await ask()
    from points24.llm.prices import estimate_tokens

    usages: list[dict[str, int]] = []
    async with budget.request(llm.config, prompt_tokens := estimate_tokens(str(prompt))):
        before = _usages.set(usages)
        try:
            reply = await ask()
        finally:
            _usages.reset(before)
        read, written = _tokens_in(usages)
        budget.pay(llm.config, read or prompt_tokens, written or estimate_tokens(str(reply)))
    return reply


async def _aask(llm: BaseLLM, msg: Any, *args: Any, **kwargs: Any) -> Any:
    ask: Ask = partial(_AASK.usual, llm, msg, *args, **kwargs)
    for wrapper in _wrappers.get():
        ask = partial(wrapper, llm, msg, ask)
    return await ask()


def _update_costs(llm: BaseLLM, usage: Any, *args: Any, **kwargs: Any) -> None:
    """Let the budget price a request's tokens. MetaGPT takes a model that its table lacks for free."""
    if not (budget := current_budget.get()) or not _is_metagpts(llm):
        _UPDATE_COSTS.usual(llm, usage, *args, **kwargs)
    elif (usages := _usages.get()) is not None:
        usages.append(dict(usage or {}))
    elif usage:  # it did not come through `aask`
        budget.pay(llm.config, *_tokens_in([dict(usage)]))


def _tokens_in(usages: list[dict[str, int]]) -> tuple[int, int]:
    read, written = (sum(usage.get(f"{part}_tokens") or 0 for usage in usages) for part in ("prompt", "completion"))
    return read, written


def _is_metagpts(llm: BaseLLM) -> bool:
    return any(kind.__module__.startswith("metagpt.") for kind in type(llm).__mro__ if kind is not BaseLLM)


_AASK = SharedReplacement(BaseLLM, "aask", _aask)
_UPDATE_COSTS = SharedReplacement(BaseLLM, "_update_costs", _update_costs)
