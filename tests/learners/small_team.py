"""A learner's program: Wanda writes, and Ravi reviews. The tests change it, and run it as a file."""

import re
import runpy
import sys
from pathlib import Path

PROGRAM = """
from points24 import ExplainingTeam

import asyncio
from metagpt.actions import Action, UserRequirement
from metagpt.actions.action_node import ActionNode
from metagpt.config2 import Config
from metagpt.roles import Role
from metagpt.schema import Message


class Draft(Action):
    PROMPT_TEMPLATE: str = "Write about {topic}."

    async def run(self, topic):
        return self.PROMPT_TEMPLATE.format(topic=topic)


class Review(Action):
    async def run(self, history):
        return "Fine: " + history[-1].content


class Pay(Action):
    async def run(self, history):
        return "Paid."


class Writer(Role):
    name: str = "Wanda"
    profile: str = "Writer"

    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.set_actions([Draft])
        self._watch([UserRequirement])

    async def _act(self):
        text = await self.rc.todo.run(self.rc.news[-1].content)
        return Message(content=text, cause_by=self.rc.todo)


class Reviewer(Role):
    name: str = "Ravi"
    profile: str = "Reviewer"

    def __init__(self, **settings):
        super().__init__(**settings)
        self.set_actions([Review])
        self._watch([Draft])
    # more of Ravi


team = ExplainingTeam()
team.hire([Writer(), Reviewer()])
asyncio.run(team.run(n_round=9, idea="owls"))
"""
MORE_OF_RAVI = "# more of Ravi"
BEFORE_THE_TEAM = "team = ExplainingTeam()"
HIRING = "[Writer(), Reviewer()]"
WANDAS_MESSAGE = "Message(content=text, cause_by=self.rc.todo)"
REVIEWING = 'return "Fine: " + history[-1].content'


def write(changes):
    """Write the program, with each old text changed for its new one."""
    program = PROGRAM
    for old, new in changes.items():
        assert program.count(old) == 1, old
        program = program.replace(old, new)
    (file := Path("mine.py").resolve()).write_text(program, "utf-8")
    return file


def told(changes, capsys):
    """Run the changed program in this process, and give the lines that it says, less those of MetaGPT's log."""
    try:
        runpy.run_path(str(write(changes)), run_name="__main__")
    except Exception as error:
        error.__traceback__ = error.__traceback__.tb_next  # less this frame
        sys.excepthook(type(error), error, error.__traceback__)
    said = capsys.readouterr().err.replace(str(Path("mine.py").resolve()), "mine.py")
    return [line for line in said.splitlines() if not re.match(r"\d{4}-\d\d-\d\d ", line)]


def with_method(*lines):
    return "\n    ".join(lines)


def defining(code):
    """Give the change that puts this code before the team."""
    return {BEFORE_THE_TEAM: f"{code}\n{BEFORE_THE_TEAM}"}
