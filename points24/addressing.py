"""Who a message is from, and whom it is for. This holds for any of MetaGPT's roles, and knows nothing of the game."""

from collections.abc import Iterable

from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import is_send_to
from pydantic import BaseModel


def name_of(role: Role) -> str:
    """Give a role's name; or else its profile, or its class. MetaGPT leaves a `property` in place of a missing name."""
    return (role.name if isinstance(role.name, str) else "") or role.profile or type(role).__name__


def is_for(role: Role, message: Message) -> bool:
    """Tell whether the role watches the message's Action, or is named in its `send_to`."""
    return message.cause_by in role.rc.watch or role.name in message.send_to


def receivers_of(message: Message, team: Iterable[Role]) -> list[Role]:
    """List the roles that this message reaches, and is for."""
    return [role for role in team if is_send_to(message, role.addresses) and is_for(role, message)]


def signer_of(message: Message, team: list[Role]) -> Role | None:
    """Give the role that has signed a message. A plain Role signs with the path of its class."""
    by_name = (role for role in team if role.name == message.sent_from)
    return next(by_name, None) or next((role for role in team if message.sent_from in role.addresses), None)


def has_a_dict_as_payload(message: Message) -> bool:
    """Tell whether `instruct_content` was given a dict, of which pydantic makes an unusable object."""
    return type(message.instruct_content) is BaseModel
