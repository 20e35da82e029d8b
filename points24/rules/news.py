"""The payloads that tell of the game as a whole, and of what is said beside the moves."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from points24.rules.clock import Clock, GameClock
from points24.rules.hand import Hand
from points24.rules.options import Options
from points24.rules.score import Outcome, Standings
from points24.rules.wire import AS_IT_IS, Words

# Speech begins with the speaker's name, and "more" goes on under it; a quote does so unwrapped.
# The rest are words from the game itself: a plain line is never wrapped.
Style = Literal["speech", "more", "quote", "note", "aside", "warning", "plain"]
Change = Literal["joined", "left", "removed", "away", "back", "passed", "out", "solved"]


class Narration(BaseModel, frozen=True):
    """News for the screens, on which no move depends."""


class Welcome(Narration, frozen=True):
    options: Annotated[Options, AS_IT_IS] = Field(default_factory=Options, exclude=True)
    clock: Annotated[GameClock, AS_IT_IS] = Field(default_factory=lambda: GameClock(Clock()), exclude=True)
    players: tuple[str, ...] = ()
    open_table: bool = False


class Line(Narration, frozen=True):
    """Something said: a model's thinking aloud, a fault, a personal best. A view also turns all news into these."""

    words: Words = ""
    style: Style = "more"
    speaker: str = ""
    backstage: bool = False  # it could give the solution away, so it waits for the end of the hand


class Thinking(Narration, frozen=True):
    model: str = ""  # empty when it has finished


class Summary(Narration, frozen=True):
    standings: Standings
    latest: tuple[Outcome, ...] = ()  # of the last five hands, for the daily game's line to share
    replayed: bool = False  # a daily game that the player had played before
    remarks: tuple[Words, ...] = ()


class Seating(BaseModel, frozen=True):
    """Somebody has come or gone, or is done with the hand, which changes who may move."""

    name: str
    change: Change
    hand: Hand
    turn_to: str = ""  # who gets their keyboard
    standings: Standings = Standings()

    def __str__(self) -> str:
        return f"{self.name} {self.change}"


class Notice(BaseModel, frozen=True):
    """What Peter is told by no player: by the host, by a connection that comes or goes, or by the clock."""

    kind: Literal["away", "back", "leave", "remove", "skip", "time", "end"]
    name: str = ""  # of the player that it is about
    number: int | None = None  # of the hand that it is about

    def __str__(self) -> str:
        return f"{self.kind} {self.name}".strip()


class Ending(BaseModel, frozen=True):
    reason: Literal["exit", "last_hand", "time_up", "nothing_due", "due_later"] = "exit"

    def __str__(self) -> str:
        told = {"time_up": "time is up", "nothing_due": "nothing is due", "due_later": "one hand is due later"}
        return told.get(self.reason, self.reason.replace("_", " "))
