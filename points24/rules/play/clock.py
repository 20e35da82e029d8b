"""Time: the real one, which a test can replace, and the game's, which can be stopped."""

import asyncio
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Literal, NamedTuple, TypeVar

Returned = TypeVar("Returned")

INSTANT = 1e-6  # seconds; a shorter wait is only a rounding error
NAP, SUSPENDED = 1, 3  # seconds


class Clock:
    """The real time. It leaves out any time for which the process was suspended, as nobody could play then."""

    _lost = _last_read = 0.0
    _sleepers = 0

    def now(self) -> float:
        now = time.monotonic()
        if self._sleepers and now - self._last_read > SUSPENDED:
            self._lost += now - self._last_read
        self._last_read = now
        return now - self._lost

    def today(self) -> date:
        return date.today()

    async def sleep(self, seconds: float) -> None:
        """Sleep in short naps, so that a suspension shows as a gap between two readings."""
        end = self.now() + seconds
        self._sleepers += 1
        try:
            while (left := end - self.now()) > 0:
                await asyncio.sleep(min(left, NAP))
        finally:
            self._sleepers -= 1


class GameClock:
    """The seconds that a game has lasted, less those in which the players had to wait."""

    def __init__(self, real: Clock) -> None:
        self.real = real
        self._origin = self._stopped_at = real.now()
        self._stops = 0
        self._is_held = False
        self._running = asyncio.Event()
        self._running.set()

    def now(self) -> float:
        return (self._stopped_at if self._stops else self.real.now()) - self._origin

    @property
    def running(self) -> bool:
        return not self._stops

    def _stop(self) -> None:
        """Stop the clock. Stops may overlap: it runs again when each has had its `_resume`."""
        if not self._stops:
            self._stopped_at = self.real.now()
            self._running.clear()
        self._stops += 1

    def _resume(self) -> None:
        self._stops -= 1
        if not self._stops:
            self._origin += self.real.now() - self._stopped_at
            self._running.set()

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self._stop()
        try:
            yield
        finally:
            self._resume()

    def hold(self, is_held: bool) -> None:
        """Stop the clock, or let it run again. Holding it twice is the same as once."""
        if is_held and not self._is_held:
            self._stop()
        elif self._is_held and not is_held:
            self._resume()
        self._is_held = is_held

    async def sleep_until(self, moment: float) -> None:
        while self._stops or moment - self.now() > INSTANT:
            if self._stops:
                await self._running.wait()
            else:
                await self.real.sleep(moment - self.now())


class ClockView:
    """The game's clock as the roles see it: they can read it and wait by it, but not stop it."""

    def __init__(self, clock: GameClock) -> None:
        self._clock = clock

    def now(self) -> float:
        return self._clock.now()

    @property
    def running(self) -> bool:
        return self._clock.running

    async def without_gaining_time(self, thinking: Awaitable[Returned]) -> Returned:
        """Await a program's thinking. If the game was paused meanwhile, delay the outcome by that long."""
        clock = self._clock
        began, really_began = clock.now(), clock.real.now()
        outcome = await thinking
        await clock.sleep_until(began + clock.real.now() - really_began)
        return outcome


class Deadline(NamedTuple):
    """A moment at which the game goes on by itself.

    It names its kind and its hand, so that one which comes late cannot end anything else.
    """

    kind: Literal["time", "sprint", "next", "patience"]  # the end of a hand, a game, a result, or a wait for a player
    number: int
    clock: GameClock
    moment: float
