"""Version 1: three MetaGPT agents play 24 by rule, with no model."""

import points24  # first of all, so that Ctrl-C is quiet while the rest loads

# isort: split
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from points24.rules.options import Options
from points24.runtime.launch import launch, manage_progress

if TYPE_CHECKING:
    from metagpt.roles import Role

    from points24.terminal.console import Console


async def play(
    options: Options, console: "Console | None" = None, hire: Sequence["Role"] = (), people: Sequence[str] | None = None
) -> None:
    """Hire Peter, David and Gauss, and play one game.

    `hire` adds roles of your own. `people` sit at the keyboard, in place of those that the options name.
    """
    if options.plays_no_game:
        return manage_progress(options)
    # Imported here so that --help and bad options answer without loading MetaGPT.
    points24.prepare_metagpt()
    from metagpt.team import Team

    from game_judger_v1 import GameJudger
    from game_player import GamePlayer
    from math_prodigy import MathProdigy
    from points24.playing import with_players
    from points24.runtime.environment import GameEnvironment
    from points24.terminal.console import Console

    console = console or Console(options.lang)
    peter = GameJudger(console=console, options=options)
    gauss = MathProdigy(console=console)

    team = Team(env=GameEnvironment(console=console))
    team.hire(with_players(peter, GamePlayer, [*hire, gauss], people))
    team.invest(options.investment)
    if options.served:
        from points24.web.hosting import serve

        await serve(team, options, GamePlayer, peter.sum_up)
        return
    team.run_project(options.idea)
    with team.env.game(peter.sum_up):
        await team.run(n_round=options.n_round or math.inf)


def main(idea: str | None = None, investment: float | None = None, n_round: int | None = None, **options: Any) -> None:
    """Play from the command line. Any option can be given as a keyword instead."""
    launch(Options, play, idea=idea, investment=investment, n_round=n_round, **options)


if __name__ == "__main__":
    main()
