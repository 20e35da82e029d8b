"""A dealt hand, as it travels between the agents."""

from pydantic import BaseModel

from points24.rules.cards import Cards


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

    def may_move(self, name: str) -> bool:
        return name in self.movers if self.open_table else self.player in (name, "")
