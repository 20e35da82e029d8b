"""The part of GameEnvironment that the roles use. They also play in a plain Environment, which has none of it."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from metagpt.environment import Environment
from pydantic import Field, PrivateAttr

from points24.rules.play.game_view import EMPTY_TABLE, GameView
from points24.runtime.scheduler import Scheduler
from points24.screens.screen import Display

Returned = TypeVar("Returned")


class EnvironmentWithATable(Environment):
    table: GameView = Field(default_factory=lambda: EMPTY_TABLE, exclude=True)
    projectors: list[Display] = Field(default_factory=list, exclude=True)  # screens of no role, for what is public
    _scheduler: Scheduler = PrivateAttr(default_factory=Scheduler)

    def follow(self, task: asyncio.Task[Any]) -> None:
        """Keep the team running until this task is done, and make its error the game's."""
        self._scheduler.follow(task)


def in_the_background(work: Coroutine[Any, Any, Returned], env: Environment | None) -> asyncio.Task[Returned]:
    """Start this work as a task. A GameEnvironment waits for it, and a plain one knows nothing of it."""
    task = asyncio.ensure_future(work)
    if isinstance(env, EnvironmentWithATable):
        env.follow(task)
    return task
