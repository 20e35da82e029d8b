"""Euler, a program that races you at a human pace. It takes the options of play24."""

from points24 import prepare_metagpt

prepare_metagpt()

import asyncio
import random

from metagpt.actions import Action

from calc_24_points import solve
from game_player import GamePlayer
from play_24_points_game_v1 import play
from points24.rules.hand import Hand
from points24.rules.options import Options
from points24.runtime.launch import launch

LONGEST_SECONDS = 30  # for a hand with no solution, or no known difficulty


class SolveSlowly(Action):
    pace: float = 3  # times as slow as a practised player

    async def run(self, hand: Hand, refusal: str = "") -> str:
        """Give what a person would type: an answer or a command."""
        await asyncio.sleep(self.pace * min(hand.usual_seconds, LONGEST_SECONDS) * random.uniform(0.6, 1.4))
        return solve(hand.cards, hand.target) or "none"


async def main(options: Options) -> None:
    await play(options, hire=[GamePlayer(name="Euler", reply=SolveSlowly())])


if __name__ == "__main__":
    launch(Options, main)
