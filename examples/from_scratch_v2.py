"""Version 2 of from_scratch.py: Peter's two Actions each ask a model of their own.

First copy config2.yaml and qwen2.5-math.yaml from config/ to ~/.metagpt/, and name your models in them.
"""

from points24 import check, prepare_metagpt

prepare_metagpt()

import re
import sys

from from_scratch import CheckExpression, DealCards, GameJudger, play
from metagpt.config2 import Config


class DealWithAModel(DealCards):
    PROMPT_TEMPLATE: str = """Give four random whole numbers from 1 to 13, and nothing else.
They must differ from these earlier hands: {earlier}"""

    dealt: list[str] = []

    async def run(self) -> str:
        reply = await self._aask(self.PROMPT_TEMPLATE.format(earlier=self.dealt[-20:]))
        cards = re.findall(r"\b(?:1[0-3]|[1-9])\b", str(reply))[-4:]
        # A model may give anything, so the deck stands behind it.
        self.dealt.append(" ".join(cards) if len(cards) == 4 else await super().run())
        return self.dealt[-1]


class CheckWithAModel(CheckExpression):
    PROMPT_TEMPLATE: str = """Does {expression} equal 24? Work it out, and end with True or False."""

    async def run(self, answer: str, cards: list[int]) -> str | None:
        mistake = await super().run(answer, cards)
        if expression := check(answer, cards).expression:  # in plain symbols, if it uses the right cards
            reply = await self._aask(self.PROMPT_TEMPLATE.format(expression=expression))
            opinions = re.findall("true|false", str(reply).lower())
            if opinions[-1:] != ["false" if mistake else "true"]:
                print("The model does not agree with exact arithmetic, so its verdict does not count.")
        return mistake


def settings(file_name: str) -> Config:
    """Read a file in ~/.metagpt/. For a missing one, MetaGPT would use the default model without a word."""
    return Config.from_home(file_name) or sys.exit(f"Copy config/{file_name} to ~/.metagpt/ first.")


if __name__ == "__main__":
    dealing = DealWithAModel(config=settings("config2.yaml"))
    peter = GameJudger(checking=CheckWithAModel(config=settings("qwen2.5-math.yaml")))
    peter.set_actions([dealing])
    play(peter)
