from points24 import prepare_metagpt

prepare_metagpt()

import asyncio

from metagpt.team import Team

from all_actions import Event
from game_judger_v1 import GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.options import Options
from points24.runtime.environment import GameEnvironment
from points24.runtime.role import caused_by


class AskForPoints(Event):
    """A player asks how they are doing."""


class TellPoints(Event):
    """Peter tells them."""


class CuriousPlayer(GamePlayer):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self._watch([*self.rc.watch, TellPoints])  # or nobody would hear the reply, and the game would end

    def move(self, typed, hand):
        if typed == "points":
            self.tell(AskForPoints, typed)
        else:
            super().move(typed, hand)


class TellingJudger(GameJudger):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self._watch([*self.rc.watch, AskForPoints])

    async def _act(self):
        for message in self.rc.news:
            if caused_by(message, AskForPoints):
                asker = message.sent_from
                self.tell(TellPoints, f"{asker}, you have {self.game.scores[asker].points} points.")
        await super()._act()


peter = TellingJudger(options=Options(cards="1 2 3 4"))
team = Team(env=GameEnvironment())
team.hire([peter, CuriousPlayer(name="Ann"), CuriousPlayer(name="Bob"), MathProdigy()])
team.run_project("play 24 points game with me")
with team.env.game(peter.sum_up):
    asyncio.run(team.run(n_round=500))
