"""The cost of a move at a table of 60 seats, beside the same at a table of one."""

from points24 import prepare_metagpt

prepare_metagpt()

import asyncio
import io
import math
import sys
import time

from metagpt.team import Team

from game_judger_v1 import GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.options import Options
from points24.runtime.environment import GameEnvironment
from points24.terminal.console import Console

SEATS, MOVES, RUNS = 60, 500, 5


class Typist:
    """Gives a wrong answer `moves` times and notes when. Then it waits for the table to close."""

    echoes = False

    def __init__(self, moves: int, closed: asyncio.Event) -> None:
        self.moves, self.closed = moves, closed
        self.times: list[float] = []

    async def read(self, prompt: str) -> str | None:
        self.times.append(time.perf_counter())
        if len(self.times) <= self.moves:
            return "1+2+3+4"
        if self.moves:
            self.closed.set()
        await self.closed.wait()
        return None


async def milliseconds_a_move(seats: int) -> float:
    closed = asyncio.Event()
    typists = [Typist(MOVES, closed), *(Typist(0, closed) for _ in range(seats - 1))]
    screens = [Console("en", typist, io.StringIO()) for typist in typists]
    peter = GameJudger(console=screens[0], options=Options(cards="1 2 3 4"))
    players = [GamePlayer(name=f"Player {number}", console=screen) for number, screen in enumerate(screens)]
    team = Team(env=GameEnvironment(console=screens[0]))
    team.hire([peter, *players, MathProdigy(console=screens[0])])
    with team.env.game(peter.sum_up):
        await team.run(n_round=math.inf, idea="play")
    times = typists[0].times
    return (times[MOVES] - times[1]) / (MOVES - 1) * 1000


def main() -> None:
    runs = [[asyncio.run(milliseconds_a_move(seats)) for seats in (1, SEATS)] for _ in range(RUNS)]
    one, many = map(min, zip(*runs, strict=True))
    print(f"A wrong answer: {one:.2f} ms with one seat, {many:.2f} ms with {SEATS}: {many / one:.1f} times")
    if many > 5 * one:
        sys.exit("Over the limit: 5 times.")


if __name__ == "__main__":
    main()
