from points24 import prepare_metagpt

prepare_metagpt()

import asyncio

from metagpt.team import Team

from all_actions import Event
from game_judger_v1 import GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.runtime.role import caused_by
from points24.terminal.options import Options


class AskForScore(Event):
    """David asks how he is doing."""


class TellScore(Event):
    """Peter tells him."""


class CuriousPlayer(GamePlayer):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self._watch([*self.rc.watch, TellScore])  # or nobody would hear the reply, and the game would end

    def move(self, typed, hand):
        if typed == "score":
            self.tell(AskForScore, typed)
        else:
            super().move(typed, hand)


class TellingJudger(GameJudger):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self._watch([*self.rc.watch, AskForScore])

    async def _act(self):
        for message in self.rc.news:
            if caused_by(message, AskForScore):
                self.tell(TellScore, f"You have {self.score.points} points.")
        await super()._act()


team = Team()
team.hire([TellingJudger(options=Options(cards="1 2 3 4")), CuriousPlayer(), MathProdigy()])
team.run_project("play 24 points game with me")
asyncio.run(team.run(n_round=500))
