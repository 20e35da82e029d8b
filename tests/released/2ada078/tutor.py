"""A Role that writes a study guide after the game, with one Action for each hand that was missed.

It takes the options of play24. The solver supplies every solution. The model in
~/.metagpt/config2.yaml, if there is one, only explains.
"""

from points24 import prepare_metagpt

prepare_metagpt()

import html
import re
from pathlib import Path
from typing import Any

from metagpt.actions import Action

from all_actions import EndHand, ExitGame
from play_24_points_game_v1 import play
from points24.llm.replies import without_thinking
from points24.rules.cards import spell
from points24.rules.hand import Hand
from points24.rules.hints import solutions, worked_steps
from points24.rules.options import Options
from points24.rules.phrase import Problem
from points24.runtime.launch import launch
from points24.runtime.role import TableRole, caused_by
from points24.texts.wording import printable

GUIDE = Path("study-guide.md")


class ExplainHand(Action):
    PROMPT_TEMPLATE: str = """In the game of 24, the cards {cards} make {target} like this: {expression}.
In two sentences, tell a learner how to spot that. Give no other solution."""

    hand: Hand

    async def run(self) -> str:
        heading, found = f"## {spell(self.hand.cards)}", solutions(self.hand)
        if not found:
            return f"{heading}\n\nThese cards cannot make {self.hand.target}."
        steps = "\n".join(f"1. `{step}`" for step in worked_steps(found[0]))
        every = ", ".join(f"`{tree.text}`" for tree in found)
        return f"{heading}\n\n{steps}\n\nEvery solution: {every}{await self.explanation(found[0].text)}"

    async def explanation(self, expression: str) -> str:
        prompt = self.PROMPT_TEMPLATE.format(
            cards=spell(self.hand.cards), target=self.hand.target, expression=expression
        )
        try:
            reply = printable(without_thinking(await self._aask(prompt))).strip()
        except Problem:  # there is no model, or it failed
            return ""
        return "\n\n> " + re.sub(r"[\\`*_\[\]#]", r"\\\g<0>", html.escape(reply, quote=False))  # as text, not markup


class WriteGuide(Action):
    async def run(self, sections: list[str]) -> str:
        GUIDE.write_text("\n\n".join(["# Study guide", *sections]) + "\n", encoding="utf-8")
        return f"I have written up the hands that you missed in {GUIDE}."


class Tutor(TableRole):
    name: str = "Ada"
    profile: str = "Tutor"
    missed: list[Hand] = []

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._watch([EndHand, ExitGame])

    async def _act(self) -> None:
        for message in self.rc.news:
            result = message.instruct_content
            if caused_by(message, EndHand) and (result.outcome != "solved" or result.hints):
                self.missed.append(result.hand)
            elif caused_by(message, ExitGame) and self.missed:
                await self.write_guide()

    async def write_guide(self) -> None:
        # As in MetaGPT's TutorialAssistant, the Actions are known only now.
        self.set_actions([*(ExplainHand(hand=hand) for hand in self.missed), WriteGuide])
        sections = [await action.run() for action in self.actions[:-1]]
        self.tell(WriteGuide, await self.take_up(WriteGuide).run(sections))


async def main(options: Options) -> None:
    await play(options, hire=[Tutor()])


if __name__ == "__main__":
    launch(Options, main)
