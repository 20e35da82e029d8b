"""Actions that only name what has happened, and reading a message by its Action."""

from functools import cache
from typing import Any, ClassVar

from metagpt.actions import Action
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import any_to_str

from points24.rules.news import Ending, Narration


class Event(Action):
    async def run(self, *args: Any, **kwargs: Any) -> str:
        return type(self).__name__


class Narrate(Event):
    """A role says what is no move: the welcome, a model's thinking aloud, a personal best, the summary."""

    ANNOUNCES: ClassVar[type] = Narration


class GiveNotice(Event):
    """The host, a lost connection or the clock has something for Peter to act on."""


def caused_by(message: Message, *actions: type[Action]) -> bool:
    return message.cause_by in map(any_to_str, actions)


def is_for(role: Role, message: Message) -> bool:
    """Whether MetaGPT would count the message among the role's news."""
    return message.cause_by in role.rc.watch or role.name in message.send_to


def announced(message: Message) -> object:
    """The payload, if it is of the kind that the message's Action `ANNOUNCES` to the table; or else None.

    So a Hand is a new deal only with DealCards, and a role may pass any payload on with an Action of its own.
    """
    kind, payload = _kind_announced_by(message.cause_by), message.instruct_content
    if kind is Ending and payload is None:
        return Ending()
    return payload if kind and isinstance(payload, kind) else None


@cache
def _kind_announced_by(cause_by: str) -> type | None:
    return getattr(Action.__subclasses_map__.get(cause_by), "ANNOUNCES", None)
