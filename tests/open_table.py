"""Teams that a test hires by itself: the three at one screen, or people on screens of their own."""

import asyncio
import io
import math
from contextlib import nullcontext

from games import ScriptedClock, ScriptedKeyboard, Transcript, settle
from metagpt.actions import Action
from metagpt.team import Team
from served import Desk

from game_judger_v1 import GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.options import Options
from points24.runtime.environment import GameEnvironment
from points24.terminal.console import Console


def run_team(console, roles, plain=False):
    async def main():
        team = Team() if plain else Team(env=GameEnvironment(console=console, trace=True))
        team.hire(roles)
        team.invest(3.0)
        team.run_project("play 24 points game with me")
        if plain:
            assert await team.run(n_round=500)  # None after an error
        else:
            with team.env.game(lambda: None):
                await team.run(n_round=500)

    asyncio.run(main())
    return Transcript(console.file.getvalue())


def three(console, cards="1 2 3 4; 3 3 8 8"):
    peter = GameJudger(console=console, options=Options(cards=cards))
    return [MathProdigy(console=console), peter, GamePlayer(is_human=True, console=console)]


class Table:
    """`script` is a list of (name, line) or of functions. After it, everyone's input ends."""

    def __init__(self, *people, others=(), cards="1 2 3 4;" * 9, **options):
        self.clock, self.screens, self.desks = ScriptedClock(), {}, {}
        self.common = Console("en", ScriptedKeyboard([], self.clock), io.StringIO(), self.clock)
        self.options = Options(cards=cards, **options)
        self.peter = GameJudger(console=self.common, options=self.options)
        self.team = Team(env=GameEnvironment(console=self.common, trace=True))
        gauss = MathProdigy(console=self.common)
        self.team.hire([self.peter, gauss, *(self.person(*name.split(":")) for name in people), *others])

    def person(self, name, lang="en", beside=None):
        if not beside:
            self.desks[name] = Desk()
            self.screens[name] = Console(lang, self.desks[name], io.StringIO(), self.clock)
        return GamePlayer(name=name, console=self.screens[beside or name])

    def __getitem__(self, name):
        return Transcript(self.screens[name].file.getvalue())

    @property
    def log(self):
        return Transcript(self.common.file.getvalue())

    @property
    def points(self):
        return {name: score.points for name, score in self.peter.game.scores.items()}

    def play(self, *script):
        async def act():
            for step in [*script, *((name, None) for name in self.desks)]:
                await settle()
                if isinstance(step, tuple):
                    self.desks[step[0]].lines.put_nowait(step[1])
                elif isinstance(step, int):
                    await self.clock.advance(step)
                else:
                    step()
            for desk in self.desks.values():
                desk.lines.put_nowait(None)

        async def main():
            for desk in self.desks.values():
                desk.lines = asyncio.Queue()
            acting = asyncio.ensure_future(act())
            self.team.run_project("play")
            as_if_served = self.peter.serving() if self.options.served else nullcontext()
            with as_if_served, self.team.env.game(self.peter.sum_up):
                await self.team.run(n_round=math.inf)
            await acting

        asyncio.run(main())
        return self


class Types(Action):
    """A program that gives these lines, one for each call, and then thinks for ever."""

    lines: list[str]
    told: list[str] = []

    async def run(self, hand, refusal=""):
        self.told.append(refusal)
        return self.lines.pop(0) if self.lines else await asyncio.Future()
