"""Version 2 of from_scratch.py: Peter's two Actions each ask a model of their own.

First copy config2.yaml and qwen2.5-math.yaml from config/ to ~/.metagpt/, and name your models in them.
"""

from points24 import check, prepare_metagpt

prepare_metagpt()

import re
import sys

from from_scratch import CheckExpression, DealCards, GameJudger, main
from metagpt.actions import Action
from metagpt.config2 import Config

CARD = r"\b(1[0-3]|[1-9])\b"
FOUR_CARDS = re.compile(r"(?:\W|and){1,8}".join([CARD] * 4), re.ASCII)  # with only signs or "and" between them


async def ask(action: Action, prompt: str) -> str:
    """Ask the Action's model. For a missing one, MetaGPT's client of Ollama gives an error in place of the text."""
    reply = await action._aask(prompt)
    if not isinstance(reply, str):
        raise LookupError(
            f"{reply}. Install it with `ollama pull {action.config.llm.model}`, or as docs/models.md says."
        )
    return reply


class DealWithAModel(DealCards):
    PROMPT_TEMPLATE: str = """Give four random whole numbers from 1 to 13, and nothing else.
They must differ from these earlier hands: {earlier}"""

    dealt: list[str] = []

    async def run(self) -> str:
        hands = FOUR_CARDS.findall(await ask(self, self.PROMPT_TEMPLATE.format(earlier=self.dealt[-20:])))
        # A model may give anything, so the deck stands behind it.
        self.dealt.append(" ".join(hands[-1]) if hands else await super().run())
        return self.dealt[-1]


class CheckWithAModel(CheckExpression):
    PROMPT_TEMPLATE: str = """Does {expression} equal 24? Work it out, and end with True or False."""

    async def run(self, answer: str, cards: list[int]) -> str | None:
        mistake = await super().run(answer, cards)
        if expression := check(answer, cards).expression:  # in plain symbols, if it uses the right cards
            reply = await ask(self, self.PROMPT_TEMPLATE.format(expression=expression))
            opinions = re.findall("true|false", reply.lower())
            if not opinions:
                print("The model's reply could not be read, so exact arithmetic decides.")
            elif opinions[-1] != ("false" if mistake else "true"):
                print("The model does not agree with exact arithmetic, so its verdict does not count.")
        return mistake


def settings(file_name: str) -> Config:
    """Read a file in ~/.metagpt/. For a missing one, MetaGPT would use the default model without a word."""
    return Config.from_home(file_name) or sys.exit(f"Copy config/{file_name} to ~/.metagpt/ first.")


if __name__ == "__main__":
    dealing = DealWithAModel(config=settings("config2.yaml"))
    peter = GameJudger(checking=CheckWithAModel(config=settings("qwen2.5-math.yaml")))
    peter.set_actions([dealing])
    main(peter)
