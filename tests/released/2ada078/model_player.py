"""Two models play each other for three hands. Watch, or take a seat with --name. It takes the options of play24.

Both ask the model in ~/.metagpt/config2.yaml. For another, give its Action `config=Config.from_home("other.yaml")`.
"""

from points24 import prepare_metagpt

prepare_metagpt()

from dataclasses import replace

from metagpt.actions import Action

from game_player import GamePlayer
from play_24_points_game_v1 import play
from points24.llm.proposals import read_proposal
from points24.rules.cards import spell
from points24.rules.hand import Hand
from points24.rules.options import Options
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


async def main(options: Options) -> None:
    hare = GamePlayer(name="Hare", reply=AskModel(advice="Answer at once."))
    tortoise = GamePlayer(name="Tortoise", reply=AskModel(advice="Think step by step."))
    if not options.hand_limit:
        options = replace(options, hands=3)
    await play(options, hire=[hare, tortoise], people=options.names if options.name or options.players else [])


if __name__ == "__main__":
    launch(Options, main)
