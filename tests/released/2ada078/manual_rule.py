from points24 import prepare_metagpt

prepare_metagpt()
import asyncio
from metagpt.team import Team
from game_judger_v1 import CheckExpression, DealCards, GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.judge import Verdict


class NoMinus(CheckExpression):
    async def run(self, answer, hand):
        if answer.author == "player" and "-" in (answer.expression or ""):
            return Verdict(reason="wrong_value", cause="this table allows no minus")
        return await super().run(answer, hand)


peter = GameJudger()
peter.set_actions([DealCards, NoMinus])
asyncio.run(Team(roles=[peter, GamePlayer(), MathProdigy()]).run(n_round=500, idea="play"))
