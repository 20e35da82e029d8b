"""The Actions of David and Gauss, and the events of the game.

An Action either does some work in `run`, or is only an event: a role puts it in
`Message(cause_by=...)`, and whoever watches it answers, as with MetaGPT's own `UserRequirement`.
"""

from typing import Any

from metagpt.actions import Action

from points24.rules.hand import Hand
from points24.rules.hints import Hint, hints, solutions
from points24.rules.judge import Answer
from points24.rules.levels import race_seconds
from points24.rules.score import HINT_COST
from points24.table.prompt import Prompt
from points24.terminal.console import Console


class Event(Action):
    async def run(self, *args: Any, **kwargs: Any) -> str:
        return type(self).__name__


class HumanGiveExpression(Event):
    """David offers an answer."""

    async def run(self, content: str) -> str:
        return content


class ClaimNoSolution(Event):
    """David says that the hand cannot be solved."""


class AskForHint(Event):
    """David asks Gauss for a little help."""


class CallMathProdigy(Event):
    """David asks Gauss for the whole answer."""


class RequireDealCardsAgain(Event):
    """David gives the hand up."""


class WrongExpression(Event):
    """Peter refuses an answer, and the same cards stay on the table."""


class EndHand(Event):
    """Peter announces the hand's Result."""


class ExitGame(Event):
    """Nobody watches this, so the team falls idle and the game ends."""


class GetHumanReply(Action):
    """Prompt until the player makes a move. MetaGPT's HumanProvider would quit the process on "exit"."""

    name: str = "GetHumanReply"
    worked: Hand = Hand(cards=())  # the hand, with the steps that the player has typed

    async def run(self, console: Console, hand: Hand) -> str:
        same = (hand.number, hand.cards) == (self.worked.number, self.worked.cards)
        prompt = Prompt(console, self.worked if same else hand)
        typed = await prompt.next_move()
        self.worked = prompt.hand
        return typed


class MachineGiveExpression(Action):
    """Gauss gives the easiest solution, or says that there is none."""

    name: str = "MachineGiveExpression"

    async def run(self, console: Console, hand: Hand, refusal: str = "") -> Answer:
        """`refusal` is Peter's reason against the last answer. The solver never gets one."""
        return Answer(expression=next((tree.text for tree in solutions(hand)), None), author="solver")

    async def race(self, console: Console, hand: Hand, pace: float, refusal: str = "") -> Answer | None:
        """The same, after as long as people need for this hand, times the pace. None sits the hand out."""
        await console.clock.sleep(race_seconds(hand.cards, pace))
        return await self.run(console, hand)


class GiveHint(Action):
    """Gauss gives the next hint from where the player's steps have led, if one is left."""

    name: str = "GiveHint"

    async def run(self, console: Console, hand: Hand, given: int) -> Hint:
        for hint in hints(hand)[given:]:
            text, left = console.text.of(hint), hint.facts["numbers"]
            return Hint(text=text, count=given + 1, cost=HINT_COST, left=left, number=hand.number)
        return Hint(text=console.text("no_more_hints"), count=given, number=hand.number)
