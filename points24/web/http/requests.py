"""All that a page may send. Anything else is nonsense, and ends its connection."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

Language = Literal["en", "zh"]
Command = Literal["start", "skip", "end", "pause", "resume", "next", "remove", "free", "move_on", "wait", "address"]


class Request(BaseModel, frozen=True, strict=True, extra="forbid"):
    pass


class Hello(Request, frozen=True):
    """The first request on each connection."""

    type: Literal["hello"]
    lang: Language = "en"
    host: str = ""  # the host's secret
    secret: str = ""  # of the seat that this tab had
    earlier: str = ""  # of the seats that tabs of this browser had, parted by spaces; some may be in use


class Speak(Request, frozen=True):
    type: Literal["speak"]
    lang: Language


class Join(Request, frozen=True):
    type: Literal["join"]
    name: str
    earlier: str = ""


class Signal(Request, frozen=True):
    type: Literal["ping", "touch", "finish", "ready", "start_now", "rename", "hand_over", "cancel"]


class Next(Request, frozen=True):
    type: Literal["next"]
    hand: int


class Consent(Request, frozen=True):
    """A player's answer, when another browser asks for her seat."""

    type: Literal["consent"]
    code: int
    granted: bool


class Choose(Request, frozen=True):
    type: Literal["choose"]
    field: Literal["level", "hands", "seconds", "everyone", "race", "daily", "ladder", "review"]
    label: str


class Typed(Request, frozen=True):
    type: Literal["line"]
    hand: int
    text: str
    number: int = 0


class Tap(Request, frozen=True):
    type: Literal["tap"]
    hand: int
    first: int
    sign: Literal["+", "-", "*", "/"]
    second: int
    number: int = 0


class Look(Request, frozen=True):
    """The host opens or closes the overview of a game."""

    type: Literal["overview"]
    open: bool


class Order(Request, frozen=True):
    """A command from the host's page."""

    type: Literal["order"]
    command: Command
    name: str = ""
    hand: int | None = None
    code: int | None = None  # of the claim to a seat that the host was looking at


AnyRequest = Annotated[
    Hello | Speak | Join | Signal | Next | Consent | Choose | Typed | Tap | Look | Order, Field(discriminator="type")
]
REQUESTS: TypeAdapter[Request] = TypeAdapter(AnyRequest)
