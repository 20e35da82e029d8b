"""The payloads of the messages that are no move: seating, notices, lines to show, the ending and the summary."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, GetPydanticSchema, PlainSerializer

from points24.rules.hand import Hand
from points24.rules.phrase import Phrase
from points24.rules.play.pacing import PaceSetter
from points24.rules.score import Outcome, Standings

# Speech begins with the speaker's name, and "more" goes on under it; a quote does so unwrapped.
# The rest are words from the game itself: a plain line is never wrapped.
Style = Literal["speech", "more", "quote", "note", "aside", "warning", "plain"]
Change = Literal["joined", "left", "removed", "restored", "passed", "out", "solved"]
EndReason = Literal["exit", "replaced", "last_hand", "time_up", "nothing_due", "some_due", "due_later", "past_unknown"]
NoticeKind = Literal[
    "offline", "back", "active", "leave",  # about a player
    "remove", "restore", "rename",  # edits to a player's saved hands, which can also be made after a game
    "step", "read", "go_on",  # a player has made a step, has pressed Next, or waits no longer
    "replace",  # somebody wants a new game in place of one that is abandoned
    "skip", "end", "pause", "resume", "pace",  # the host's
    "time", "sprint", "patience", "next",  # deadlines; the host can also say the last
]  # fmt: skip
PLAYER_EDITS = ("remove", "restore", "rename")

# MetaGPT writes every message out as JSON. This marks a field that is no plain data, so that pydantic accepts it.
AS_IT_IS = GetPydanticSchema(lambda _, handler: handler(Any))


def _as_json(value: object) -> object:
    if isinstance(value, Phrase):
        return {"phrase": value.key, "facts": {name: _as_json(fact) for name, fact in value.facts.items()}}
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    return value if value is None or isinstance(value, str | int | float) else str(value)


def _from_json(value: object) -> object:
    if isinstance(value, dict):
        return Phrase(value["phrase"], **{name: _from_json(fact) for name, fact in value["facts"].items()})
    return [_from_json(item) for item in value] if isinstance(value, list) else value


# A Phrase, which each screen puts into its own language, or text that is shown as it is.
Words = Annotated[Phrase | str, AS_IT_IS, BeforeValidator(_from_json), PlainSerializer(_as_json)]


class Narration(BaseModel, frozen=True):
    """An update for the screens only. No move depends on it."""


class Line(Narration, frozen=True):
    """Something said: a model's thinking aloud, a fault, a personal best. A view turns every update into these."""

    words: Words = ""
    style: Style = "more"
    speaker: str = ""
    is_a_spoiler: bool = False  # it could give the solution away, so it waits for the end of the hand


class Thinking(Narration, frozen=True):
    model: str = ""  # empty when it has finished


class PaceChange(Narration, frozen=True):
    change: Literal["pause", "resume", "pace", "read", "presence"]


class SavingChange(Narration, frozen=True):
    fault: Words | None = None  # why hands cannot be saved for now; None when all are saved again


class Summary(Narration, frozen=True):
    standings: Standings
    latest: tuple[Outcome, ...] = ()  # of the last five hands, for the daily game's line to share
    replayed: bool = False  # a daily game that the player had played before
    rung: int | None = None  # on which a ladder game has ended
    remarks: tuple[Words, ...] = ()


class Seating(BaseModel, frozen=True):
    """Somebody has come or gone, or is done with the hand, which changes who may move."""

    name: str
    change: Change
    turn_to: str = ""  # who gets their keyboard

    def __str__(self) -> str:
        return f"{self.name} {self.change}"


class Concession(BaseModel, frozen=True):
    """A player has asked for help in a race, before Gauss had answered."""

    name: str
    prodigy: str
    number: int  # of the hand

    def __str__(self) -> str:
        return f"{self.name} concedes"


class Notice(BaseModel, frozen=True):
    """What Peter is told beside the moves: who comes and goes, a host's command, or that a deadline has come."""

    kind: NoticeKind
    name: str = ""  # of the player that it is about
    new_name: str = ""
    keyboard: Annotated[object, AS_IT_IS] = Field(default=None, exclude=True)  # of the seat that takes the new name
    number: int | None = None  # of the hand that it is about
    set_by: PaceSetter | None = None  # the pace

    def __str__(self) -> str:
        return f"{self.kind} {self.set_by or self.name}".strip()


class GameRequest(BaseModel, frozen=True):
    """Goes with a UserRequirement, and says where the game that a table has chosen differs from Peter's options."""

    changes: Annotated[dict[str, object], AS_IT_IS] = Field(default={}, exclude=True)


class Ending(BaseModel, frozen=True):
    reason: EndReason = "exit"
    by_the_host: bool = False
    unfinished: Hand | None = None  # the hand in which a sprint has ended. It is not counted

    def __str__(self) -> str:
        told = {"time_up": "time is up", "nothing_due": "nothing is due", "due_later": "one hand is due later"}
        return told.get(self.reason, self.reason.replace("_", " "))
