"""The lesson's main(), on a plain Team."""

from points24 import prepare_metagpt

prepare_metagpt()  # the light install needs this; with all of MetaGPT it only makes the start quicker

import asyncio

from metagpt.team import Team

from game_judger_v1 import GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy


async def main(idea: str = "play 24 points game with me", investment: float = 3.0, n_round: int = 500) -> None:
    team = Team()
    team.hire([MathProdigy(), GameJudger(), GamePlayer(is_human=True)])
    team.invest(investment=investment)
    team.run_project(idea)
    await team.run(n_round=n_round)


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except (KeyboardInterrupt, asyncio.CancelledError):
        raise SystemExit(130) from None
