"""A coach who comments on wrong answers: a plain MetaGPT Role. It takes the options of play24."""

from points24 import prepare_metagpt

prepare_metagpt()

from typing import Any

from metagpt.actions import Action
from metagpt.roles import Role
from metagpt.schema import Message

from all_actions import WrongExpression
from play_24_points_game_v1 import play
from points24.rules.judge import Refusal
from points24.rules.options import Options
from points24.runtime.launch import launch

ADVICE = {
    "wrong_value": "work backwards: which two numbers would make the target?",
    "wrong_cards": "count your cards: each is used exactly once.",
    "wrong_step": "take it one step at a time.",
}


class Advise(Action):
    async def run(self, refusal: Refusal) -> str:
        return f"{refusal.name}, {ADVICE.get(refusal.reason, 'have another go.')}"


class Coach(Role):
    name: str = "Cora"
    profile: str = "Coach"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([Advise])
        self._watch([WrongExpression])

    async def _act(self) -> Message:
        advice = [await self.rc.todo.run(message.instruct_content) for message in self.rc.news]
        return Message(content="\n".join(advice), role=self.profile, cause_by=Advise)


async def main(options: Options) -> None:
    await play(options, hire=[Coach()])


if __name__ == "__main__":
    launch(Options, main)
