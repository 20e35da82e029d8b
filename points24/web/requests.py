"""All that a page may send. Anything else is nonsense, and ends its connection."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

Language = Literal["en", "zh"]
Command = Literal["start", "skip", "end", "remove", "free"]


class Request(BaseModel, frozen=True, strict=True, extra="forbid"):
    pass


class Hello(Request, frozen=True):
    """The first on each connection."""

    type: Literal["hello"]
    lang: Language = "en"
    host: str = ""  # the host's secret
    secret: str = ""  # of the seat that this tab had
    earlier: str = ""  # of a seat that some tab of this browser had; it may be a friend's, still in use


class Speak(Request, frozen=True):
    type: Literal["speak"]
    lang: Language


class Join(Request, frozen=True):
    type: Literal["join"]
    name: str
    earlier: str = ""


class Signal(Request, frozen=True):
    type: Literal["ping", "ready", "rename"]


class Typed(Request, frozen=True):
    type: Literal["line"]
    hand: int
    text: str


class Tap(Request, frozen=True):
    type: Literal["tap"]
    hand: int
    first: int
    sign: Literal["+", "-", "*", "/"]
    second: int


class Order(Request, frozen=True):
    """The host's."""

    type: Literal["order"]
    command: Command
    name: str = ""
    hand: int | None = None


AnyRequest = Annotated[Hello | Speak | Join | Signal | Typed | Tap | Order, Field(discriminator="type")]
REQUESTS: TypeAdapter[Request] = TypeAdapter(AnyRequest)
