"""Time: the real one, which a test can replace, and the game's, which can be stopped."""

import asyncio
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import TypeVar

Outcome = TypeVar("Outcome")

INSTANT = 1e-6  # seconds; a shorter wait is only a rounding error


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def today(self) -> date:
        return date.today()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class GameClock:
    """The seconds that a game has lasted, less those in which the players had to wait."""

    def __init__(self, real: Clock) -> None:
        self._real = real
        self._origin = self._stopped_at = real.now()
        self._stops = 0
        self._running = asyncio.Event()
        self._running.set()

    def now(self) -> float:
        return (self._stopped_at if self._stops else self._real.now()) - self._origin

    @property
    def running(self) -> bool:
        return not self._stops

    def stop(self) -> None:
        """Stops may overlap: it runs again when each has had its `resume`."""
        if not self._stops:
            self._stopped_at = self._real.now()
            self._running.clear()
        self._stops += 1

    def resume(self) -> None:
        self._stops -= 1
        if not self._stops:
            self._origin += self._real.now() - self._stopped_at
            self._running.set()

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self.stop()
        try:
            yield
        finally:
            self.resume()

    async def stand_still(self, seconds: float) -> None:
        with self.stopped():
            await self._real.sleep(seconds)

    async def sleep_until(self, moment: float) -> None:
        while self._stops or moment - self.now() > INSTANT:
            if self._stops:
                await self._running.wait()
            else:
                await self._real.sleep(moment - self.now())

    async def fairly(self, thinking: Awaitable[Outcome]) -> Outcome:
        """A program thinks on while this clock is stopped. Hold its outcome back by as much as it gained."""
        began, really_began = self.now(), self._real.now()
        outcome = await thinking
        await self.sleep_until(began + self._real.now() - really_began)
        return outcome
