"""Two models play each other for three hands. Watch, or take a seat with --name. It takes the options of play24.

Both ask the model in ~/.metagpt/config2.yaml. For another, give its Action `config=Config.from_home("other.yaml")`.
"""

from points24 import prepare_metagpt

prepare_metagpt()

import math
from dataclasses import replace

from metagpt.actions import Action
from metagpt.team import Team

from game_judger_v1 import GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.llm.proposals import read_proposal
from points24.rules.cards import spell
from points24.rules.hand import Hand
from points24.rules.options import Options
from points24.runtime.environment import GameEnvironment
from points24.runtime.launch import launch


class AskModel(Action):
    PROMPT_TEMPLATE: str = """Make {target} from the numbers {cards}, each used once, with + - * / and brackets.
{refusal}{advice} End with a line "Answer: " and your expression, or "Answer: no solution"."""

    advice: str

    async def run(self, hand: Hand, refusal: str = "") -> str:
        refusal = f"Your last answer was refused: {refusal}.\n" if refusal else ""
        facts = {"target": hand.target, "cards": spell(hand.cards), "refusal": refusal, "advice": self.advice}
        answer = read_proposal(await self._aask(self.PROMPT_TEMPLATE.format(**facts)), hand)
        if answer is None:
            return "deal"
        return answer.expression or "none"


async def play(options: Options) -> None:
    peter = GameJudger(options=replace(options, hands=None if options.daily else options.hands or 3))
    hare = GamePlayer(name="Hare", reply=AskModel(advice="Answer at once."))
    tortoise = GamePlayer(name="Tortoise", reply=AskModel(advice="Think step by step."))
    people = [GamePlayer(name=name) for name in options.names] if options.name or options.players else []
    team = Team(env=GameEnvironment(trace=options.trace))
    team.hire([peter, hare, tortoise, *people, MathProdigy(options=options)])
    team.invest(options.investment)
    team.run_project(options.idea)
    with team.env.game(peter.sum_up):
        await team.run(n_round=options.n_round or math.inf)


if __name__ == "__main__":
    launch(Options, play)
