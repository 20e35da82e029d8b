"""The Environment that the game's Team runs in."""

import asyncio
import math
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import is_send_to
from pydantic import Field

from points24.addressing import is_for, name_of, receivers_of
from points24.llm.budget import Budget
from points24.rules.phrase import Phrase
from points24.rules.play.game_view import Welcome
from points24.rules.play.payloads import Ending, Line, Narration
from points24.runtime.audience import show_once, trace_once
from points24.runtime.base_environment import EnvironmentWithATable
from points24.runtime.events import announced, is_a_deal
from points24.runtime.memory import is_one_of_our_three, make_memory_quick, observes_as_usual
from points24.runtime.participant import Participant
from points24.screens.lines import note
from points24.startup.model_requests import spending
from points24.startup.output import give_the_screen_to
from points24.startup.saved_teams import keep_the_class_of, leave_no_file_when
from points24.terminal.console import Console, shared_console

HISTORY = 4000  # characters


class GameEnvironment(EnvironmentWithATable):
    """Keeps roles by name, runs them side by side, and wakes only those that a message is for."""

    kind: Literal["game"] = "game"  # marks it in a saved Team
    console: Console = Field(default_factory=shared_console, exclude=True)
    trace: bool = False
    # Each is shown every message, with the names of the roles that it is for.
    listeners: list[Callable[[Message, list[str]], None]] = Field(default_factory=list, exclude=True)
    _wrapped: bool = False  # in `game`
    _budget: Budget | None = None
    _rounds: int = 0  # since the team was started

    def add_role(self, role: Role) -> None:
        self.add_roles([role])

    def add_roles(self, roles: Iterable[Role]) -> None:
        """Hire roles, and keep them by name.

        MetaGPT keeps them by profile, so a second player would displace the first.
        """
        hired = {name_of(role): role for role in roles}
        self.roles.update(hired)
        for role in hired.values():
            role.context = self.context
            role.set_env(self)
            make_memory_quick(role)

    def dismiss(self, name: str) -> None:
        if role := self.roles.pop(name, None):
            self.member_addrs.pop(role, None)
            self._scheduler.end_turn(role)

    def get_role(self, name: str) -> Role | None:
        return self.roles.get(name) or next((role for role in self.roles.values() if role.profile == name), None)

    def publish_message(self, message: Message, peekable: bool = True) -> bool:
        """Show a message, and give it to the roles that it is for.

        MetaGPT's would also write out each payload's JSON schema for its log, which takes longer than a turn.
        """
        update = announced(message)
        if isinstance(update, Welcome):
            self.table = update.table
        if message.role == "Human":
            self._rounds = 0
        team = list(self.roles.values())
        show_once(message, team, self.projectors)
        trace_once(message, team, self.console if self.trace else None)
        if not isinstance(update, Narration):  # that is on the screen in full already
            self.history: str = f"{self.history}\n{message}"[-HISTORY:]
        for listener in self.listeners:
            listener(message, list(map(name_of, receivers_of(message, team))))
        reached = [role for role in team if is_send_to(message, role.addresses)]
        for role in reached:
            self._deliver(message, update, role)
        self._scheduler.wake()
        return True

    async def run(self, k: int = 1) -> None:
        scheduler = self._scheduler
        try:
            with spending(self.budget):
                for _ in range(k):
                    await scheduler.run_pass(self.roles.values(), lambda: self.is_idle)
                    self._rounds += 1
        except asyncio.CancelledError:
            await scheduler.stop()
            raise
        if scheduler.error or self.out_of_money:
            await scheduler.stop()
        if isinstance(scheduler.error, Exception) and not self._wrapped:
            # Team.run logs only the first lines of a traceback, so the whole of it goes into the message.
            raise RuntimeError("".join(traceback.format_exception(scheduler.take_error())))

    @property
    def is_idle(self) -> bool:
        """Whether there is nothing more to run: no role has work, one has failed, or a limit is reached."""
        is_at_a_limit = self.out_of_money or self._rounds >= (self.table.options.n_round or math.inf)
        return bool(self._scheduler.error) or is_at_a_limit or not self._scheduler.has_work(self.roles.values())

    @contextmanager
    def game(self, sum_up: Callable[[], None]) -> Iterator[None]:
        """Wrap `Team.run`: say if a limit ended it, raise a role's error, and sum up whatever happens."""
        self._wrapped = True
        try:
            yield
            if error := self._scheduler.take_error():
                raise error
            is_cut_short = self.table.phase != "over"
            if is_cut_short and self.out_of_money:
                for words in (Phrase("out_of_money"), *self.budget.account()):
                    self.console.show(Line(words=words, style="note"))
            elif is_cut_short and self._scheduler.has_work(self.roles.values()):
                self.console.show(note("out_of_rounds"))
        finally:
            self._wrapped = False
            self._scheduler.cancel()
            sum_up()
            give_the_screen_to(None)

    def _deliver(self, message: Message, update: object, role: Role) -> None:
        """Give a role a message. It is woken only if it may want to act on it."""
        is_about_the_table = isinstance(role, Participant) and (
            isinstance(update, Welcome | Ending) or is_a_deal(message)
        )
        if is_for(role, message) or is_about_the_table:
            role.put_message(message)
        elif is_one_of_our_three(role) or isinstance(update, Narration):
            return
        elif self._scheduler.has_nothing_to_do(role) and observes_as_usual(role):
            role.rc.memory.add(message)  # MetaGPT would wake it only to do this
        else:
            role.put_message(message)

    @property
    def out_of_money(self) -> bool:
        return self.budget.is_spent

    @property
    def budget(self) -> Budget:
        if not self._budget or self._budget.costs is not self.context.cost_manager:  # a Team brings its own context
            self._budget = Budget(self.context.cost_manager)
        return self._budget


keep_the_class_of(GameEnvironment)
leave_no_file_when(lambda env: isinstance(env, GameEnvironment) and env._wrapped)
