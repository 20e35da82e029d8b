"""Version 1: three MetaGPT agents play 24 by rule, with no model."""

import math
from typing import TYPE_CHECKING

from points24.runtime.launch import launch
from points24.terminal.options import Options

if TYPE_CHECKING:
    from points24.terminal.console import Console


async def play(options: Options, console: "Console | None" = None) -> None:
    # Imported here so that --help and bad options answer without loading MetaGPT.
    from metagpt.team import Team

    from game_judger_v1 import GameJudger
    from game_player import GamePlayer
    from math_prodigy import MathProdigy
    from points24.runtime.environment import GameEnvironment
    from points24.terminal.console import Console

    console = console or Console(options.lang)
    peter = GameJudger(console=console, options=options)

    team = Team(env=GameEnvironment(console=console, trace=options.trace))
    team.hire([peter, GamePlayer(console=console), MathProdigy(console=console)])
    team.invest(options.investment)
    team.run_project(options.idea)
    with team.env.game(peter.sum_up):
        await team.run(n_round=options.n_round or math.inf)


def main() -> None:
    launch(Options, play)


if __name__ == "__main__":
    main()
