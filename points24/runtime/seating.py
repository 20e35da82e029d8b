"""From the roles of a team to the seats of a game."""

from metagpt.roles import Role
from metagpt.schema import Message

from points24.rules.seats import Seat
from points24.runtime.role import TableRole
from points24.table.screen import Screen


def seats_of(team: list[Role], common_screen: Screen) -> list[Seat]:
    return [seat_of(role, common_screen) for role in team if role.profile == "GamePlayer" or role.is_human]


def seat_of(role: Role, common_screen: Screen) -> Seat:
    """A program needs no keyboard, so it shares none. A plain Role has no screen but the common one."""
    if getattr(role, "reply", None):
        return Seat(role.name, keyboard=role.name, person=False)
    screen = role.console if isinstance(role, TableRole) else common_screen
    return Seat(role.name, keyboard=screen.place, person=role.is_human)


def sender_of(message: Message, team: list[Role]) -> str:
    """The name of a message's sender. A plain Role signs with the path of its class, which is one of its addresses."""
    signed = message.sent_from
    if any(role.name == signed for role in team):
        return signed
    return next((role.name or role.profile for role in team if signed in role.addresses), signed)
