"""The game's only source of time, so that a test can put another in its place."""

import asyncio
import time
from datetime import date


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def today(self) -> date:
        return date.today()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
