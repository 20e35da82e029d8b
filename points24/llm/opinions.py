"""The judge's model at an open table: asked in the background, one question at a time, and each only once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

from points24.rules.judge import Verdict

Asking = Callable[[], Awaitable[Verdict]]


class Opinions:
    """One for each game."""

    def __init__(self) -> None:
        self._asked: dict[Hashable, asyncio.Task[Verdict]] = {}
        self._line = asyncio.Lock()
        self._is_called_off = False

    @property
    def pending(self) -> list[asyncio.Task[Verdict]]:
        return [task for task in self._asked.values() if not task.done()]

    def ask(self, question: Hashable, asking: Asking) -> None:
        if question not in self._asked and not self._is_called_off:
            self._asked[question] = asyncio.ensure_future(self._in_turn(asking))

    async def answer_to(self, question: Hashable) -> Verdict | None:
        """None if it was called off."""
        if not (task := self._asked.get(question)):
            return None
        if not task.done():
            await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    def call_off(self) -> None:
        self._is_called_off = True
        for task in self.pending:
            task.cancel()

    async def _in_turn(self, asking: Asking) -> Verdict:
        async with self._line:
            return await asking()
