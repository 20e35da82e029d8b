"""Two roles that answer each other for longer than ten messages, and a team that is saved."""

import asyncio

from metagpt.actions import Action, UserRequirement
from metagpt.roles import Role
from metagpt.team import Team

argue = Action(name="Argue", instruction="Answer in one line")
for_it = Role(name="Ann", profile="For", goal="Win", actions=[argue], watch=[UserRequirement, argue])
team = Team(investment=10.0, roles=[for_it])
asyncio.run(team.run(idea="Are fractions fair?", send_to="Ann", n_round=1))


class Count(Action):
    async def run(self, history):
        return str(len(history))


class Echo(Count):
    pass


counter = Role(name="Cy", profile="Counter", actions=[Count()], watch=[UserRequirement, Echo])
echo = Role(name="Ed", profile="Echo", actions=[Echo()], watch=[Count])
team = Team(roles=[counter, echo])
asyncio.run(team.run(idea="count", n_round=8))
print(counter.get_memories())
team.serialize()
