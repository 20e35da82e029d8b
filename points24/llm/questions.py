"""Questions to a model that are asked in the background, one at a time and each once, and can be called off."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

Returned = TypeVar("Returned")


class Questions(Generic[Returned]):
    def __init__(self) -> None:
        self._asked: dict[Hashable, asyncio.Task[Returned]] = {}
        self._line = asyncio.Lock()

    @property
    def pending(self) -> list[asyncio.Task[Returned]]:
        return [task for task in self._asked.values() if not task.done()]

    def ask(self, question: Hashable, asking: Callable[[], Awaitable[Returned]]) -> None:
        """Put a question in line, unless it has been asked already."""
        if question not in self._asked:
            self._asked[question] = asyncio.ensure_future(self._in_turn(asking))

    async def reply_to(self, question: Hashable, asking: Callable[[], Awaitable[Returned]]) -> Returned | None:
        """Ask, and wait for the reply. Give None if it is called off."""
        self.ask(question, asking)
        task = self._asked[question]
        try:
            if not task.done():
                await asyncio.wait([task])
        finally:
            task.cancel()  # if whoever waited has been cancelled
        return None if task.cancelled() else task.result()

    def cancel_all(self) -> None:
        """Cancel the questions that have no reply yet. They can be asked again."""
        for question, task in list(self._asked.items()):
            if task.cancel():
                del self._asked[question]

    async def _in_turn(self, asking: Callable[[], Awaitable[Returned]]) -> Returned:
        async with self._line:
            return await asking()
