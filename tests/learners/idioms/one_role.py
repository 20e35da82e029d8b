"""One role with two Actions in order, which logs, remembers, and writes under one of MetaGPT's paths."""

import asyncio
import warnings

from metagpt.actions import Action
from metagpt.const import TUTORIAL_PATH
from metagpt.logs import logger
from metagpt.roles.role import Role, RoleReactMode
from metagpt.schema import Message
from metagpt.utils.file import File


class Draft(Action):
    async def run(self, topic):
        return await self._aask(f"Write a line about {topic}")


class Keep(Action):
    async def run(self, text):
        return str(await File.write(TUTORIAL_PATH, "lines.md", text.encode()))


class Writer(Role):
    name: str = "Wen"
    profile: str = "Writer"

    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.set_actions([Draft, Keep])
        self._set_react_mode(RoleReactMode.BY_ORDER.value)

    async def _act(self):
        logger.info(f"{self._setting}: to do {self.rc.todo}")
        result = await self.rc.todo.run(self.get_memories(k=1)[0].content)
        message = Message(content=result, role=self.profile, cause_by=type(self.rc.todo))
        self.rc.memory.add(message)
        return message


logger.debug("only in the file")
logger.warning(asyncio.run(Writer().run("fractions")))
warnings.warn("a warning of my own", stacklevel=1)
