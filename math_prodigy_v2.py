"""Ways for Gauss to think with a model. Each falls back on the solver, and says so."""

from metagpt.config2 import Config

from math_prodigy_base import ModelGiveExpression
from points24.llm.proposals import read_proposal
from points24.llm.replies import read_numbers
from points24.llm.thoughts import BREADTH, Position, Thought, TreeOfThoughts
from points24.rules.cards import spell
from points24.rules.hand import Hand
from points24.rules.hints import write_step
from points24.rules.judge import Answer
from points24.rules.phrase import Phrase
from points24.runtime.model_action import numbers_schema
from points24.terminal.console import Console

BRANCHES = {"new": "branch", "again": "branch_again", "dead": "branch_dead", "given_up": "branch_given_up"}


class DirectExpression(ModelGiveExpression):
    """Ask for the whole expression, and again with Peter's reason if he refuses it."""

    PROMPT_TEMPLATE: str = """Make {target} from the numbers {cards}.
Use each number exactly once, with + - * / and brackets.
{feedback}Think step by step. End with a line "Answer: " and your expression, or "Answer: no solution"."""

    feedback: list[str] = []
    last_answer: str = ""

    async def propose(self, hand: Hand, refusal: str) -> Answer | None:
        self.feedback = [*self.feedback, f"Your answer {self.last_answer} was refused: {refusal}.\n"] if refusal else []
        while self.calls < self.budget:
            facts = {"target": hand.target, "cards": spell(hand.cards), "feedback": "".join(self.feedback[-8:])}
            reply = await self.call(self._aask(self.PROMPT_TEMPLATE.format(**facts)))
            if answer := read_proposal(reply, hand):
                self.last_answer = answer.expression or '"no solution"'
                return answer
            self.feedback.append("Your last reply held no expression.\n")
        return None


class TreeExpression(ModelGiveExpression):
    """Search a tree of thoughts: the model ranks the legal steps, and code does the arithmetic."""

    PROMPT_TEMPLATE: str = """We must make {target} from the numbers {numbers}, using each once, with + - * /.
These are the possible next steps:
{steps}
Choose up to {breadth} steps after which {target} can still be made, the most promising first.
Reply with JSON alone: the key "choices" and the list of their line numbers."""

    async def propose(self, hand: Hand, refusal: str) -> Answer | None:
        async def choose(position: Position, thoughts: list[Thought]) -> list[Thought]:
            lines = (
                f"{n}. {_step(thought)}, leaving {spell(thought.position)}" for n, thought in enumerate(thoughts, 1)
            )
            facts = {"target": hand.target, "numbers": spell(position), "steps": "\n".join(lines), "breadth": BREADTH}
            schema = numbers_schema("choices", len(thoughts), 1, BREADTH)
            reply = await self.call(self._aask(self.PROMPT_TEMPLATE.format(**facts), schema=schema))
            return [thoughts[n - 1] for n in dict.fromkeys(read_numbers(reply, "choices")) if 1 <= n <= len(thoughts)]

        def show(thought: Thought) -> None:
            branch = Phrase(BRANCHES[thought.mark], step=_step(thought), numbers=spell(thought.position))
            depth = len(hand.cards) - len(thought.numbers) - 1
            self.add(Phrase("indented", indent="  " * depth, words=branch))

        self.say("searching")
        expression = await TreeOfThoughts(hand, choose, self.budget - self.calls, show).search()
        return Answer(expression=expression, author="model") if expression else None


def _step(thought: Thought) -> str:
    return write_step(thought.left, thought.sign, thought.right, thought.result)


def way_of_solving(prodigy: str, config: Config, budget: int, console: Console) -> ModelGiveExpression | None:
    """Make the Action that --prodigy names. None leaves Gauss his solver."""
    ways: dict[str, type[ModelGiveExpression]] = {"direct": DirectExpression, "tree": TreeExpression}
    if prodigy == "code":
        from math_prodigy_code import CodeExpression  # the other ways need no sandbox

        ways["code"] = CodeExpression
    return ways[prodigy](config=config, budget=budget, console=console) if prodigy in ways else None
