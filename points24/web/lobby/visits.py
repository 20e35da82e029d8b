"""All the open pages of a table, and when they are redrawn."""

import asyncio

from points24.web.lobby.members import Visit

GATHER_SECONDS = 0.25  # other players' moves wait this long, so that a busy class is not redrawn for each one


class Visits(set[Visit]):
    _timer: asyncio.TimerHandle | None = None

    def redraw(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        for visit in self:
            visit.redraw()

    def redraw_soon(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(GATHER_SECONDS, self.redraw)
