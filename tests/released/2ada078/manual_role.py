from points24 import prepare_metagpt

prepare_metagpt()
import asyncio
from metagpt.actions import Action
from metagpt.roles import Role
from all_actions import WrongExpression
from play_24_points_game_v1 import Options, play


class Encourage(Action):
    async def run(self, history):
        return "Nearly! Try working backwards."


cora = Role(name="Cora", profile="Coach", actions=[Encourage()], watch=[WrongExpression])
asyncio.run(play(Options(cards="1 2 3 4"), hire=[cora]))
