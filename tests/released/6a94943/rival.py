"""Euler, a program that races you at a human pace. It takes the options of play24."""

from points24 import difficulty, prepare_metagpt

prepare_metagpt()

import asyncio
import math
import random

from metagpt.actions import Action
from metagpt.team import Team

from calc_24_points import solve
from game_judger_v1 import GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.hand import Hand
from points24.rules.options import Options
from points24.runtime.environment import GameEnvironment
from points24.runtime.launch import launch

LONGEST_SECONDS = 30  # for a hand with no solution, or no known difficulty


class SolveSlowly(Action):
    pace: float = 3  # times as slow as a practised player

    async def run(self, hand: Hand, refusal: str = "") -> str:
        """What a person would type: an answer or a command."""
        usual = difficulty(hand.cards) if (len(hand.cards), hand.target) == (4, 24) else math.inf
        await asyncio.sleep(self.pace * min(usual, LONGEST_SECONDS) * random.uniform(0.6, 1.4))
        return solve(hand.cards, hand.target) or "none"


async def play(options: Options) -> None:
    peter = GameJudger(options=options)
    people = [GamePlayer(name=name) for name in options.names]
    euler = GamePlayer(name="Euler", reply=SolveSlowly())
    team = Team(env=GameEnvironment(trace=options.trace))
    team.hire([peter, *people, euler, MathProdigy(options=options)])
    team.run_project(options.idea)
    with team.env.game(peter.sum_up):
        await team.run(n_round=options.n_round or math.inf)


if __name__ == "__main__":
    launch(Options, play)
