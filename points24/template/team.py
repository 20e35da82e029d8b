"""A coder, a tester and a reviewer each ask a model. Then you approve their work, or send it back.

Try it with: uv run python team.py a function that counts the words in a text
"""

from points24 import ExplainingTeam, prepare_metagpt

prepare_metagpt()  # before any import of MetaGPT

import asyncio
import sys
from itertools import count
from pathlib import Path
from typing import Any

from metagpt.actions import Action, UserRequirement
from metagpt.roles import Role
from metagpt.schema import Message

APPROVALS = ("ok", "yes", "y", "好", "同意")


def latest(role: Role, action: type[Action]) -> str:
    """Give the text of this Action's latest message. A role remembers all that it was sent, watched or not."""
    messages = role.rc.memory.get_by_action(action)
    return messages[-1].content if messages else ""


class WriteCode(Action):
    PROMPT_TEMPLATE: str = "Write Python code for this task, and give only the code: {task}"
    REWORK_TEMPLATE: str = "\n\nYour last version was:\n{code}\n\nIt was sent back with this remark: {remark}"

    async def run(self, task: str, code: str = "", remark: str = "") -> Any:
        rework = self.REWORK_TEMPLATE.format(code=code, remark=remark) if remark else ""
        return await self._aask(self.PROMPT_TEMPLATE.format(task=task) + rework)


class WriteTests(Action):
    PROMPT_TEMPLATE: str = "Write three pytest tests for this code, and give only the tests:\n{code}"

    async def run(self, code: str) -> Any:
        return await self._aask(self.PROMPT_TEMPLATE.format(code=code))


class WriteReview(Action):
    PROMPT_TEMPLATE: str = "Name the worst fault of this code or its tests, in two sentences.\n{code}\n\n{tests}"

    async def run(self, code: str, tests: str) -> Any:
        return await self._aask(self.PROMPT_TEMPLATE.format(code=code, tests=tests))


class AskForApproval(Action):
    async def run(self) -> str:
        """In a role that has is_human=True, `_aask` reads the keyboard."""
        answer = ""
        while not answer:
            answer = (await self._aask("Type ok to save this, a remark to send it back, or exit: ")).strip()
        return answer


class SendBack(Action):
    """The person wants a change. This Action only names that event."""


class SaveWork(Action):
    async def run(self, *parts: str) -> Path:
        """Save the work as plain text, so that nothing runs what a model wrote, not even pytest."""
        Path("workspace").mkdir(exist_ok=True)
        paths = (Path("workspace", f"work_{number}.txt") for number in count(1))
        path = next(path for path in paths if not path.exists())
        path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")
        return path


class Coder(Role):
    name: str = "Alice"
    profile: str = "Coder"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([WriteCode])
        self._watch([UserRequirement, SendBack])

    async def _act(self) -> Message:
        print(f"\n{self.name} writes the code:")
        code = await self.rc.todo.run(latest(self, UserRequirement), latest(self, WriteCode), latest(self, SendBack))
        return Message(content=code, role=self.profile, cause_by=WriteCode)


class Tester(Role):
    name: str = "Bob"
    profile: str = "Tester"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([WriteTests])
        self._watch([WriteCode])

    async def _act(self) -> Message:
        print(f"\n{self.name} writes the tests:")
        tests = await self.rc.todo.run(self.rc.news[-1].content)  # the news is only what he watches
        return Message(content=tests, role=self.profile, cause_by=WriteTests)


class Reviewer(Role):
    name: str = "Carol"
    profile: str = "Reviewer"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([WriteReview])
        self._watch([WriteTests])

    async def _act(self) -> Message:
        print(f"\n{self.name} reviews them:")
        review = await self.rc.todo.run(latest(self, WriteCode), self.rc.news[-1].content)
        return Message(content=review, role=self.profile, cause_by=WriteReview)


class Approver(Role):
    name: str = "Dana"
    profile: str = "Approver"
    is_human: bool = True

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([AskForApproval])  # the class: an Action that is made already would ask a model
        self._watch([WriteReview])

    async def _act(self) -> Message:
        answer = await self.rc.todo.run()
        if answer.lower().rstrip(".!。！") not in APPROVALS:
            return Message(content=answer, role=self.profile, cause_by=SendBack)
        path = await SaveWork().run(*(latest(self, action) for action in (WriteCode, WriteTests, WriteReview)))
        print(f"Saved in {path}. Read it before you run it.")
        return Message(content=str(path), role=self.profile, cause_by=SaveWork)


def run_team(task: str, trace: bool = False) -> ExplainingTeam:
    team = ExplainingTeam(ends_on=[SaveWork], trace=trace)
    team.hire([Coder(), Tester(), Reviewer(), Approver()])
    team.invest(3.0)
    asyncio.run(team.run(idea=task, n_round=20))
    return team


if __name__ == "__main__":
    words = [word for word in sys.argv[1:] if word != "--trace"]
    run_team(" ".join(words) or "a function that counts the words in a text", trace="--trace" in sys.argv)
