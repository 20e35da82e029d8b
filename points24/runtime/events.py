"""Actions that only name what has happened, and reading a message."""

from functools import cache
from typing import Any, ClassVar

from metagpt.actions import Action
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import any_to_name, any_to_str

from calc_24_points import MAX_CARD, MAX_CARDS
from points24.addressing import has_a_dict_as_payload, name_of, signer_of
from points24.rules.cards import read_cards
from points24.rules.hand import Hand
from points24.rules.phrase import Problem
from points24.rules.play.payloads import Ending, Narration, Notice
from points24.texts.wording import worded


class Event(Action):
    async def run(self, *args: Any, **kwargs: Any) -> str:
        return type(self).__name__


class Narrate(Event):
    """A role says something that is no move: the welcome, a model's thinking, a personal best, the summary."""

    ANNOUNCES: ClassVar[type] = Narration


class GiveNotice(Event):
    """Somebody comes or goes, the host gives an order, or a deadline has come."""

    ANNOUNCES: ClassVar[type] = Notice


class JoinTable(GiveNotice):
    """The notice of a player who is hired in mid-game."""


class LeaveTable(GiveNotice):
    """The notice of a player who leaves an open table, where the others play on."""


NOTICES = (GiveNotice, JoinTable, LeaveTable)  # `_watch` does not see a subclass


def hand_number(message: Message) -> int | None:
    """Give the number of the hand that a move was made for. None means whichever is on the table."""
    return getattr(message.instruct_content, "number", None)


def sender_of(message: Message, team: list[Role]) -> str:
    """Give the name of the role that has signed a message, or else the signature itself."""
    signer = message.sent_from and signer_of(message, team)
    return name_of(signer) if signer else message.sent_from


def speaker_of(message: Message, team: list[Role]) -> str:
    """Give the name to show beside a message. If it is not signed, its profile or its Action may tell who sent it."""
    if message.sent_from:
        return sender_of(message, team)
    candidates = [role for role in team if message.role in (role.name, role.profile)]
    if message.role == "user":  # MetaGPT's default
        candidates = [role for role in team if message.cause_by in map(any_to_str, role.actions)]
    if candidates:
        return name_of(candidates[0])
    return "" if message.role == "user" else message.role


def check_payload(message: Message, team: list[Role]) -> None:
    """Raise a Problem that names the sender, if the payload was a dict."""
    if has_a_dict_as_payload(message):
        sender = speaker_of(message, team) or message.role
        raise worded(Problem("dict_payload", role=sender, action=any_to_name(message.cause_by)))


def announced(message: Message) -> object:
    """Give the update in a message: its payload, if that has the type that its Action `ANNOUNCES`. Otherwise None.

    For example, a Hand is a new deal only if the Action is DealCards. With AskForHint it is only a payload.
    """
    kind, payload = _kind_announced_by(message.cause_by), message.instruct_content
    if kind is Ending and payload is None:
        return Ending()
    if kind is Hand and not isinstance(payload, Hand):
        return _hand_in(message.content)
    return payload if kind and isinstance(payload, kind) else None


def is_a_deal(message: Message) -> bool:
    return _kind_announced_by(message.cause_by) is Hand


def _hand_in(text: str) -> Hand | None:
    """Read the deal of a judge who sends only text, such as "3 3 8 8"."""
    try:
        cards = read_cards(text)
    except Problem:
        return None
    return Hand(cards=cards) if 1 <= len(cards) <= MAX_CARDS and max(cards) <= MAX_CARD else None


@cache
def _kind_announced_by(cause_by: str) -> type | None:
    return getattr(Action.__subclasses_map__.get(cause_by), "ANNOUNCES", None)
