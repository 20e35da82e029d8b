"""--prodigy code: Gauss has a model write a solver, tests it, and has it revised until it passes."""

from metagpt.actions import Action

from math_prodigy_base import ModelGiveExpression
from points24.llm.replies import read_program
from points24.llm.sandbox.running import run_solver
from points24.rules.cards import spell
from points24.rules.hand import Hand
from points24.rules.judge import Answer, judge
from points24.rules.phrase import Phrase, Problem
from points24.runtime.model_action import ModelAction
from points24.texts.wording import in_english

TASK = """Write a Python function solve(cards, target). cards is a list of whole numbers.
It returns a string such as "(1 + 2 + 3) * 4": an expression that uses each card exactly once, with + - * / and
brackets, and equals the target. Values on the way may be fractions. If there is no such expression, it returns None.
You may import itertools, math, functools, collections, operator and fractions.Fraction.
The sandbox has no yield, del, method decorators, exception classes of your own, files or input, and cannot sort
Fractions. It allows 5 seconds.
Reply with the whole program in one ```python code block."""

# An easy hand, one that needs a fraction and one with no solution; each has a spare, in case it is on the table.
TEST_HANDS = [[(1, 2, 3, 4), (2, 2, 2, 3)], [(3, 3, 8, 8), (1, 5, 5, 5)], [(1, 1, 1, 1), (1, 1, 1, 2)]]


class WriteSolver(ModelAction):
    PROMPT_TEMPLATE: str = TASK

    async def run(self) -> str:
        return read_program(await self._aask(self.PROMPT_TEMPLATE))


class RunSolverTests(Action):
    async def run(self, program: str, table: Hand) -> list[Phrase]:
        """Mark the program on each test hand, up to the first that it cannot even run on."""
        marks: list[Phrase] = []
        for hands in TEST_HANDS:
            hand = Hand(cards=next(cards for cards in hands if sorted(cards) != sorted(table.cards)))
            try:
                answer = Answer(expression=await run_solver(program, hand.cards, hand.target))
            except Problem as problem:
                return [*marks, failure(hand, problem)]
            verdict, facts = judge(answer, hand), {"cards": spell(hand.cards), "answer": str(answer.expression)[:80]}
            why = Phrase("program_returned", why=verdict.why, **facts)
            marks.append(Phrase("test_passed", **facts) if verdict.correct else failure(hand, why))
        return marks


class ReviseSolver(ModelAction):
    PROMPT_TEMPLATE: str = """{task}

Your last program was:
```python
{program}
```
It did not work:
{failures}
Find the cause, and reply with the corrected program."""

    async def run(self, program: str, failures: list[str]) -> str:
        prompt = self.PROMPT_TEMPLATE.format(task=TASK, program=program, failures="\n".join(failures))
        return read_program(await self._aask(prompt))


class CodeExpression(ModelGiveExpression):
    """Write, test and revise a solver until it passes. It is then kept, so later hands cost no call."""

    program: str = ""
    failures: list[str] = []  # of that program, in the model's language

    async def propose(self, hand: Hand, refusal: str) -> Answer | None:
        if refusal:
            self.failures = [f"solve({list(hand.cards)}, {hand.target}) gave an answer that was refused: {refusal}"]
        while True:
            if self.program and not self.failures:
                try:
                    return Answer(expression=await run_solver(self.program, hand.cards, hand.target), author="model")
                except Problem as problem:
                    self.note([failure(hand, problem)])
            if self.calls >= self.budget:
                return None
            await self.write_and_test(hand)

    async def write_and_test(self, hand: Hand) -> None:
        if self.program:
            program = await self.call(self.helper(ReviseSolver).run(self.program, self.failures))
        else:
            program = await self.call(self.helper(WriteSolver).run())
        if not program:
            self.say("no_program")
            return
        self.say("program")
        for line in program.splitlines()[:200]:
            self.add(f"| {line.expandtabs(4)[:200]}", "quote")
        marks = await RunSolverTests().run(program, hand)
        self.program = program
        self.note(marks)

    def note(self, marks: list[Phrase]) -> None:
        for mark in marks:
            self.add(mark)
        self.failures = [in_english(mark) for mark in marks if mark.key == "test_failed"]

    def helper(self, kind: type[ModelAction]) -> ModelAction:
        """Make an Action of that kind, which asks the same model and speaks in the same name as this one."""
        voice = {name: getattr(self, name) for name in ModelAction.VOICE}
        return kind(config=self.config, llm=self.llm, context=self.context, **voice)


def failure(hand: Hand, why: Phrase) -> Phrase:
    return Phrase("test_failed", cards=spell(hand.cards), target=hand.target, why=why)
