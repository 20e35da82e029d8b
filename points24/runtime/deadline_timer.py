"""Peter's helper for deadlines: it sends him a Notice when the game's next deadline has come."""

import asyncio

from points24.rules.play.clock import Deadline
from points24.rules.play.payloads import Notice
from points24.runtime.base_environment import in_the_background
from points24.runtime.events import GiveNotice
from points24.runtime.role import TableRole


class DeadlineTimer:
    def __init__(self, peter: TableRole) -> None:
        self._peter = peter
        self._deadline: Deadline | None = None
        self._task: asyncio.Task[None] | None = None

    def set(self, deadline: Deadline | None) -> None:
        """Wait for this deadline, in place of any other."""
        if deadline == self._deadline:
            return
        if self._task:
            self._task.cancel()
        self._deadline = deadline
        self._task = in_the_background(self._wait_for(deadline), self._peter.rc.env) if deadline else None

    async def _wait_for(self, deadline: Deadline) -> None:
        """Tell Peter by a message, so that he first judges the answers which came in time."""
        await deadline.clock.sleep_until(deadline.moment)
        notice = Notice(kind=deadline.kind, number=deadline.number)
        self._peter.tell_only(self._peter.name, GiveNotice, str(notice), notice)
