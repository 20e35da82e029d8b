"""Running roles side by side: each starts as soon as it has news, and one that waits holds nobody up."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any

from metagpt.roles import Role

from points24.llm.budget import OutOfMoney
from points24.runtime.memory import forget_old_messages, prepare_to_observe
from points24.startup.role_errors import real_error


class Scheduler:
    def __init__(self) -> None:
        self.error: BaseException | None = None  # the first that a role or its background work raised
        self._turns: dict[Role, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()  # the turns, and background work
        self._has_been_woken = asyncio.Event()  # set when there is news, or a task is done

    def has_work(self, roles: Collection[Role]) -> bool:
        return bool(self._tasks or self._ready(roles))

    def has_nothing_to_do(self, role: Role) -> bool:
        """Tell whether the role is neither taking a turn nor due for one."""
        return role not in self._turns and role.rc.msg_buffer.empty()

    def wake(self) -> None:
        """Wake the running pass, as there may be news."""
        self._has_been_woken.set()

    async def run_pass(self, roles: Collection[Role], should_stop: Callable[[], bool]) -> None:
        """Run one pass, which Team.run counts as a round.

        It ends when there is news for a role that has had its turn.
        """
        had_a_turn: set[Role] = set()
        while not should_stop():
            ready = self._ready(roles)
            if had_a_turn.intersection(ready):
                return
            had_a_turn.update(ready)
            for role in ready:
                self._turns[role] = asyncio.ensure_future(self._take_turn(role))
                self.follow(self._turns[role])
            self._has_been_woken = asyncio.Event()
            await self._has_been_woken.wait()

    def follow(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def end_turn(self, role: Role) -> None:
        if turn := self._turns.pop(role, None):
            turn.cancel()

    def take_error(self) -> BaseException | None:
        """Give the first error and forget it, so that the next game begins without it."""
        error, self.error = self.error, None
        return error

    def cancel(self) -> list[asyncio.Task[Any]]:
        tasks = list(self._tasks)
        self._tasks, self._turns = set(), {}
        for task in tasks:
            task.cancel()
        return tasks

    async def stop(self) -> None:
        """Cancel all work, and wait for the roles to let go of the terminal and of their requests."""
        await asyncio.gather(*self.cancel(), return_exceptions=True)

    def _ready(self, roles: Collection[Role]) -> list[Role]:
        return [role for role in roles if role not in self._turns and not role.rc.msg_buffer.empty()]

    async def _take_turn(self, role: Role) -> None:
        prepare_to_observe(role)
        try:
            await role.run()
        except asyncio.CancelledError as interruption:
            if role in self._turns:  # not by `cancel`, but by Ctrl-C in the line editor
                self.error = self.error or interruption
        except OutOfMoney:  # the game ends, and says why
            pass
        except Exception as raised:
            self.error = self.error or real_error(raised)
        self._turns.pop(role, None)
        forget_old_messages(role)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not (task.cancelled() or isinstance(task.exception(), OutOfMoney)):
            self.error = self.error or task.exception()
        self._has_been_woken.set()
