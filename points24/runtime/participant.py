"""The base of the three roles: one who takes part in the hand."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from metagpt.schema import Message
from pydantic import Field, PrivateAttr

from points24.rules.clock import Clock, GameClock
from points24.rules.hand import Hand
from points24.rules.news import Ending, Seating, Summary, Welcome
from points24.rules.score import Result
from points24.runtime.environment import GameEnvironment
from points24.runtime.events import announced, is_for
from points24.runtime.role import TableRole


class Participant(TableRole):
    """It keeps up with the table, and stops waiting for a keyboard, a model or a timer when the hand ends."""

    hand: Hand = Field(default=Hand(cards=()), exclude=True)  # the last one that was dealt
    dealer: str = Field(default="", exclude=True)
    clock: GameClock = Field(default_factory=lambda: GameClock(Clock()), exclude=True)
    hand_over: bool = Field(default=False, exclude=True)
    game_over: bool = Field(default=False, exclude=True)
    _work: set[asyncio.Task[Any]] = PrivateAttr(default_factory=set)  # its turn, and what it does meanwhile

    def put_message(self, message: Message) -> None:
        """Every message passes here at once, even while the role is busy. Only those that are for it are kept."""
        if not message:
            return
        if is_for(self, message):
            super().put_message(message)
        if news := announced(message):
            self.overhear(news, message.sent_from)

    def overhear(self, news: object, speaker: str) -> None:
        if isinstance(news, Hand):
            self.hand, self.dealer, self.hand_over, self.game_over = news, speaker, False, False
        elif isinstance(news, Seating):
            self.hand = news.hand
        elif isinstance(news, Welcome):
            self.clock = news.clock
        elif isinstance(news, Result) and speaker != self.name:
            self.hand_over = True
            self.drop_work()
        elif isinstance(news, Ending | Summary):
            self.hand_over = self.game_over = True
            self.drop_work()

    def meanwhile(self, work: Coroutine[Any, Any, None]) -> None:
        """Do this in the background, in place of any earlier work, and be free for other news."""
        self.drop_work()
        task = asyncio.ensure_future(work)
        self._work.add(task)
        task.add_done_callback(self._work.discard)
        if isinstance(self.rc.env, GameEnvironment):
            self.rc.env.follow(task)

    def drop_work(self) -> None:
        """Cancel whatever the role is waiting for."""
        for task in list(self._work):
            if not _is_running_now(task):
                self._work.remove(task)
                task.cancel()

    async def react(self) -> Message | None:
        turn = asyncio.current_task()
        assert turn
        self._work.add(turn)
        try:
            return await super().react()
        except asyncio.CancelledError:
            was_dropped = turn not in self._work
            if was_dropped:
                return None
            raise
        finally:
            self._work.discard(turn)


def _is_running_now(task: asyncio.Task[Any]) -> bool:
    return task is asyncio.current_task(task.get_loop())
