"""Running one game after another on the Team, with the players that the room sends in."""

import asyncio
import math
from collections.abc import Callable

from metagpt.actions import UserRequirement
from metagpt.roles import Role
from metagpt.team import Team

from points24.rules.options import Options
from points24.rules.play.game_view import GameView
from points24.rules.play.payloads import GameRequest, Notice
from points24.runtime.environment import GameEnvironment
from points24.runtime.events import GiveNotice
from points24.runtime.role import TableMessage
from points24.screens.screen import Screen

HOST = "Host"


class GameRunner:
    """Runs the games of a served table. `player` is the class of a seat's role, and `sum_up` is Peter's."""

    def __init__(self, team: Team, options: Options, player: Callable[..., Role], sum_up: Callable[[], None]) -> None:
        self.team, self.options, self.player, self._sum_up = team, options, player, sum_up
        self.env: GameEnvironment = team.env
        self.permanent_roles = list(self.env.roles.values())  # Peter, Gauss and any agent of a learner's
        self.over = asyncio.Event()
        self._hired: set[str] = set()

    @property
    def table(self) -> GameView:
        """The game that is on, or else the latest."""
        return self.env.table

    def hire(self, name: str, screen: Screen) -> None:
        self.dismiss(name)
        self._hired.add(name)
        self.team.hire([self.player(name=name, console=screen)])

    def dismiss(self, name: str) -> None:
        if name in self._hired:
            self._hired.remove(name)
            self.env.dismiss(name)

    def tell_peter(self, notice: Notice) -> None:
        message = TableMessage(str(notice), cause_by=GiveNotice, instruct_content=notice, role=HOST, sent_from=HOST)
        self.env.publish_message(message)

    async def play_one(self, changes: dict[str, object]) -> None:
        """Play one game to its end, with the `changes` that the table has made to the options."""
        self.over.clear()
        request = GameRequest(changes=changes)
        self.env.publish_message(
            TableMessage(self.options.idea, role="Human", cause_by=UserRequirement, instruct_content=request)
        )
        with self.env.game(self._sum_up):
            # While everyone is away no role may have work, and the Team must not take that for the end.
            self.env.follow(asyncio.ensure_future(self.over.wait()))
            await self.team.run(n_round=self.options.n_round or math.inf)
        for name in list(self._hired):
            self.dismiss(name)
