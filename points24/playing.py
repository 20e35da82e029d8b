"""Hiring a team and running it: at this terminal or, with --web, for browsers."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from metagpt.roles import Role
from metagpt.team import Team

from points24.rules.play.news import Line
from points24.runtime.environment import GameEnvironment
from points24.runtime.role import TableRole
from points24.runtime.seating import check_no_address
from points24.runtime.steward import Steward


class UnsavedTeam(Team):
    """A Team that leaves no file. MetaGPT's saves itself when it is interrupted, but no game can go on from that."""

    def serialize(self, stg_path: Path | None = None) -> None:
        pass


async def run_team(
    peter: Steward,
    player: type[Role],
    others: Sequence[Role],
    people: Sequence[str] | None = None,
    notes: Iterable[Line] = (),
) -> None:
    """Hire a team and run it, by Peter's options and on his console.

    Each person gets a role of the class `player`. The `notes` are shown first.
    """
    options, console = peter.options, peter.console
    if options.plays_no_game:
        from points24.cli.record_keeping import show_or_mend

        show_or_mend(options, console.text)
        return
    names = options.names if people is None else people
    somebody_sits_at_the_terminal = bool(options.name) or not options.served
    if somebody_sits_at_the_terminal:
        for name in names:
            check_no_address(name, [peter, *others], player)
    for role in others:
        if isinstance(role, TableRole) and "console" not in role.model_fields_set:
            role.console = console

    team = UnsavedTeam(env=GameEnvironment(console=console, trace=options.trace))
    team.invest(options.investment)
    if options.served:
        from points24.web.hosting import serve  # a game at the terminal loads nothing of the web

        team.hire([peter, *others])  # the players are hired as they come
        await serve(team, options, player, peter.sum_up, notes)
        return
    team.hire([peter, *(player(name=name, console=console) for name in names), *others])
    for line in notes:
        console.show(line)
    team.run_project(options.idea)
    with team.env.game(peter.sum_up):
        await team.run(n_round=options.n_round or math.inf)
