"""Version 2: the same team, but Peter deals and checks through models, and Gauss may think with one."""

import points24  # noqa: F401  (first of all, so that Ctrl-C is quiet while the rest loads)

# isort: split
import math
from typing import TYPE_CHECKING, Any

from points24.rules.options import ModelOptions
from points24.runtime.launch import launch

if TYPE_CHECKING:
    from points24.terminal.console import Console


async def play(options: ModelOptions, console: "Console | None" = None) -> None:
    # Imported here so that --help and bad options answer without loading MetaGPT.
    from metagpt.team import Team

    from game_judger_v2 import GameJudger
    from game_player import GamePlayer
    from math_prodigy import MathProdigy
    from math_prodigy_v2 import way_of_solving
    from points24.llm.settings import load_models
    from points24.runtime.environment import GameEnvironment
    from points24.terminal.console import Console

    console = console or Console(options.lang)
    models = load_models(options)
    peter = GameJudger(models.deal.config, models.check.config, options.trust_model, console=console, options=options)
    solving = way_of_solving(options.prodigy, models.solve.config, options.prodigy_calls, console)
    announcement = list(models.announcement(with_gauss=solving is not None))
    names = [] if options.served else options.names  # at a served table, players are hired as they come
    players = [GamePlayer(name=name, console=console) for name in names]
    gauss = MathProdigy(solving, console=console, options=options)

    team = Team(env=GameEnvironment(console=console, trace=options.trace))
    team.hire([peter, *players, gauss])
    team.invest(options.investment)
    if options.served:
        from points24.web.hosting import serve

        await serve(team, options, GamePlayer, peter.sum_up, announcement)
        return
    for line in announcement:
        console.show(line)
    team.run_project(options.idea)
    with team.env.game(peter.sum_up):
        await team.run(n_round=options.n_round or math.inf)


def main(idea: str | None = None, investment: float | None = None, n_round: int | None = None, **options: Any) -> None:
    """Any option can be a keyword. With no arguments, they come from the command line."""
    launch(ModelOptions, play, idea=idea, investment=investment, n_round=n_round, **options)


if __name__ == "__main__":
    main()
