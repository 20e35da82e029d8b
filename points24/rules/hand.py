"""A dealt hand, as it travels between the agents."""

import math

from pydantic import BaseModel

from points24.rules.cards import Cards, spell
from points24.rules.difficulty import difficulty, is_rated


class Hand(BaseModel, frozen=True):
    """The cards on the table. `number` counts the hands of a game from 1."""

    cards: Cards
    suits: str = ""
    target: int = 24
    number: int = 1
    player: str = ""  # whose turn it is; in a move, whose move
    steps: tuple[str, ...] = ()  # what that player has worked out so far
    passed_on: bool = False  # in giving up: only for now, to the next at the same keyboard
    open_table: bool = False  # then there is no single turn, and all of `movers` may move
    movers: tuple[str, ...] = ()
    rung: int | None = None  # the player's, on the ladder
    dealt_at: float = 0  # by the game's clock

    def __str__(self) -> str:
        return spell(self.cards)

    @property
    def usual_seconds(self) -> float:
        """Its difficulty; math.inf if that is not known, or if it has no solution."""
        return difficulty(self.cards) if is_rated(len(self.cards), self.target) else math.inf
