"""The base class of Peter, David and Gauss: a role that can see the game."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from metagpt.environment import Environment
from metagpt.schema import Message
from pydantic import Field, PrivateAttr

from points24.addressing import is_for
from points24.rules.hand import Hand
from points24.rules.phrase import Problem
from points24.rules.play.game_view import EMPTY_TABLE, GameView, Welcome
from points24.rules.play.payloads import Narration
from points24.runtime.audience import is_a_deal_by_another_role
from points24.runtime.base_environment import EnvironmentWithATable, in_the_background
from points24.runtime.events import announced, is_a_deal, speaker_of
from points24.runtime.memory import is_one_of_our_three
from points24.runtime.role import TableRole
from points24.texts.wording import worded


class Participant(TableRole):
    """A role that sees the table.

    It stops waiting for a keyboard, a model or a timer when its part in the hand ends.
    """

    table: GameView = Field(default_factory=lambda: EMPTY_TABLE, exclude=True)
    _background: asyncio.Task[None] | None = PrivateAttr(default=None)
    _waits: set[asyncio.Task[Any]] = PrivateAttr(default_factory=set)  # its turn, and its background work

    def set_table(self, table: GameView) -> None:
        """Take the view of a new game's table."""
        self.table = table

    def set_env(self, env: Environment) -> None:
        super().set_env(env)
        self.set_table(env.table if isinstance(env, EnvironmentWithATable) else EMPTY_TABLE)  # a game may be on

    def put_message(self, message: Message) -> None:
        """Follow the table. Only a message that is for this role wakes it."""
        if not message or is_a_deal_by_another_role(message, self.team):
            return
        self.show(message)
        payload = message.instruct_content
        if isinstance(payload, Welcome):
            self.set_table(payload.table)
        elif is_a_deal(message):
            self.table = self.table.after_the_deal(self._hand_dealt_in(message), self.name)
        elif isinstance(payload, Hand) and is_for(self, message):
            self.table = self.table.view_for_hand(payload, self.name)
        if is_for(self, message):
            super().put_message(message)
        elif not (is_one_of_our_three(self) or isinstance(payload, Narration)):
            self._remember_without_waking(message)

    def _hand_dealt_in(self, message: Message) -> Hand:
        if isinstance(hand := announced(message), Hand):
            return hand
        raise worded(Problem("unreadable_deal", role=speaker_of(message, self.team), text=message.content[:80]))

    def _remember_without_waking(self, message: Message) -> None:
        """Remember a message without being woken by it."""
        if self.rc.msg_buffer.empty():
            self.rc.memory.add(message)
        else:  # after those that came before it
            self.rc.msg_buffer.push(message)

    async def react(self) -> Message | None:
        turn, waits = asyncio.current_task(), self._waits
        assert turn
        waits.add(turn)
        try:
            return await super().react()
        except asyncio.CancelledError:
            if turn in waits:  # it was not cancelled by the end of the hand
                raise
            return None
        finally:
            waits.discard(turn)

    def meanwhile(self, work: Coroutine[Any, Any, None]) -> None:
        """Do this in the background, in place of any earlier work, and be free for other messages."""
        self.cancel_background_work()
        self._background = in_the_background(work, self.rc.env)
        self._waits.add(self._background)
        self._background.add_done_callback(self._waits.discard)

    def cancel_waits(self) -> bool:
        """Cancel the role's turn and its background work, and tell whether there was any.

        The running task is spared, as it is the one that has ended the hand.
        """
        tasks = [task for task in self._waits if task is not asyncio.current_task(task.get_loop())]
        self._waits.difference_update(tasks)
        for task in tasks:
            task.cancel()
        return bool(tasks)

    def cancel_background_work(self) -> None:
        if self._background and self._background is not asyncio.current_task():
            self._background.cancel()
