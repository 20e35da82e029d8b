"""What the roles are waiting for: a keyboard, a model or a timer. None of it outlasts their part in the hand."""

import asyncio
from typing import Any


class Waits:
    def __init__(self) -> None:
        self._names: dict[asyncio.Task[Any], str] = {}
        self._were_cut_short = False

    def __contains__(self, task: asyncio.Task[Any]) -> bool:
        return task in self._names

    def add(self, task: asyncio.Task[Any], name: str) -> None:
        self._names[task] = name

    def discard(self, task: asyncio.Task[Any]) -> None:
        self._names.pop(task, None)

    def end(self, only_of: str | None = None) -> None:
        """Cancel the waits of one role, or of all. The running task is spared, as it has just ended the hand."""
        for task, name in list(self._names.items()):
            if only_of in (None, name) and task is not asyncio.current_task(task.get_loop()):
                self.discard(task)
                self._were_cut_short |= task.cancel()

    async def let_go(self) -> None:
        """Let cancelled prompts finish. Each forgets what was typed, and must do so before there are new cards."""
        if self._were_cut_short:
            self._were_cut_short = False
            await asyncio.sleep(0)
