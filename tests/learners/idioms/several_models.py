"""The user's settings, and each way to give an Action a model of its own."""

import asyncio

from metagpt.actions import Action
from metagpt.config2 import Config, config
from metagpt.llm import LLM

print(config.llm.model, config.language, config.workspace.path)
changed = Config.default()
changed.llm.model = "third"


async def main():
    await Action(config=Config.from_home("other.yaml"))._aask("Who are you?", ["Be brief"])
    await Action(config=changed)._aask("And you?")
    await Action(llm_name_or_type="named")._aask("And you, by name?")
    print(len(await LLM().aask("Say nothing", stream=False)))
    print(await LLM().aask_batch(["One", "Two"]))


asyncio.run(main())
