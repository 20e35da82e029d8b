"""An Action that asks a model. Try it with: uv run python tips.py 3 3 8 8"""

from points24 import ExplainingTeam, prepare_metagpt

prepare_metagpt()  # before any import of MetaGPT

import asyncio
import sys

from metagpt.actions import Action
from metagpt.roles import Role
from metagpt.schema import Message


class GiveTip(Action):
    PROMPT_TEMPLATE: str = "In one sentence, give a tip for making 24 from {cards}. Do not give the solution."

    async def run(self, cards: list[int]) -> str:
        reply: str = await self._aask(self.PROMPT_TEMPLATE.format(cards=cards))
        return reply.strip()


class Adviser(Role):
    name: str = "Ada"
    profile: str = "Adviser"

    async def _act(self) -> Message:
        cards = [int(card) for card in self.rc.news[-1].content.split()]
        return Message(content=await self.rc.todo.run(cards), cause_by=GiveTip)


if __name__ == "__main__":
    team = ExplainingTeam(trace=True, roles=[Adviser(actions=[GiveTip()])])
    asyncio.run(team.run(idea=" ".join(sys.argv[1:]) or "3 3 8 8"))
