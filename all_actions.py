"""The Actions of David and Gauss, and the events of the game.

An Action either does some work in `run`, or is only an event: a role puts it in
`Message(cause_by=...)`, and whoever watches it answers, as with MetaGPT's own `UserRequirement`.
`ANNOUNCES` names the payload that the screens draw for it. Of any other message they show the text.
"""

import math
from collections.abc import Callable
from typing import ClassVar

from metagpt.actions import Action
from pydantic import Field

from points24.rules.answers.steps import Scratchpad
from points24.rules.hand import Hand
from points24.rules.hints import Hint, hints, solutions
from points24.rules.judge import Answer, Refusal
from points24.rules.levels import race_seconds
from points24.rules.phrase import Phrase
from points24.rules.play.payloads import Concession, Ending, Seating
from points24.rules.score import HINT_COST, Result
from points24.runtime.events import Event
from points24.screens.prompt import Prompt
from points24.screens.screen import Screen
from points24.terminal.console import Console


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
    """David gives the hand up, or passes it to the next at his keyboard."""


class AskAgain(Event):
    """David calls himself back to the prompt, after a word that is no move, such as `score`."""


class ChangeSeats(Event):
    """Peter announces who has come or gone, or is done with the hand."""

    ANNOUNCES: ClassVar[type] = Seating


class ConcedeRace(Event):
    """Peter tells Gauss that a call for help came before his answer, so he may show it."""

    ANNOUNCES: ClassVar[type] = Concession


class WrongExpression(Event):
    """Peter refuses an answer, and the same cards stay on the table."""

    ANNOUNCES: ClassVar[type] = Refusal


class EndHand(Event):
    """Peter announces the hand's Result."""

    ANNOUNCES: ClassVar[type] = Result


class ExitGame(Event):
    """The game is over. Nobody watches this, so the team falls idle."""

    ANNOUNCES: ClassVar[type] = Ending


class GetHumanReply(Action):
    """Prompt until the player makes a move. MetaGPT's HumanProvider would quit the process on "exit"."""

    name: str = "GetHumanReply"
    scratchpad: Scratchpad = Field(default_factory=Scratchpad, exclude=True)  # for steps, which are no move yet
    now: Callable[[], float] = Field(default=lambda: math.inf, exclude=True)  # by the game's clock
    on_activity: Callable[[bool], None] = Field(default=lambda is_a_step: None, exclude=True)

    async def run(self, console: Screen, hand: Hand) -> str:
        self.scratchpad.turn_to(hand)
        return await Prompt(console, self.scratchpad, self.now, self.on_activity).next_move()


class MachineGiveExpression(Action):
    """Gauss gives the easiest solution, or says that there is none."""

    name: str = "MachineGiveExpression"
    ANNOUNCES: ClassVar[type] = Answer

    async def run(self, console: Console, hand: Hand, refusal: str = "") -> Answer:
        """Solve the hand. `refusal` is Peter's reason against the last answer, which only a model needs."""
        return Answer(expression=next((tree.text for tree in solutions(hand)), None), author="solver")

    async def race(self, console: Console, hand: Hand, pace: float, refusal: str = "") -> Answer | None:
        """Solve the hand after as long as people need for it, times the pace.

        A subclass may give None, to give no answer to this hand.
        """
        await console.clock.sleep(race_seconds(hand.cards, pace))
        return await self.run(console, hand)


class GiveHint(Action):
    """Gauss gives the next hint, if there is one. It starts from the numbers that the player's steps have left."""

    name: str = "GiveHint"
    ANNOUNCES: ClassVar[type] = Hint

    async def run(self, console: Console, hand: Hand, given: int) -> Hint:
        remaining = hints(hand)[given:]
        words = remaining[0] if remaining else Phrase("no_more_hints")
        hint = Hint(text=console.text.of(words), words=words, count=given, number=hand.number)
        if not remaining:
            return hint
        return hint.model_copy(
            update={"count": given + 1, "cost": HINT_COST, "left": words.facts.get("left_after", "")}
        )
