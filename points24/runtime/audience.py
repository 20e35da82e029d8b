"""Which screens show a message. That is apart from which roles hear it."""

from collections.abc import Iterable
from weakref import WeakValueDictionary

from metagpt.const import MESSAGE_ROUTE_TO_ALL, MESSAGE_ROUTE_TO_NONE
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import any_to_name

from points24.addressing import name_of, receivers_of
from points24.rules.play.payloads import Narration
from points24.runtime.events import announced, check_payload, is_a_deal, speaker_of
from points24.screens.screen import Display
from points24.terminal.console import Console

_shown: WeakValueDictionary[str, Message] = WeakValueDictionary()
_traced: WeakValueDictionary[str, Message] = WeakValueDictionary()


def has_a_screen(role: Role) -> bool:
    """Tell whether this is a TableRole, and no plain Role. That class cannot be imported, as it uses this file."""
    return "console" in role.__dict__ and hasattr(role, "KEEPS_THE_GAME")


def takes_a_seat(role: Role) -> bool:
    """Tell whether this is a player: a GamePlayer, or a learner's own Role with that profile."""
    return (has_a_screen(role) and role.TAKES_A_SEAT) or role.profile == "GamePlayer"


def is_a_deal_by_another_role(message: Message, team: list[Role]) -> bool:
    """Tell whether another role than our Peter, who keeps the game, has published a deal at his table."""
    if not is_a_deal(message):
        return False
    peter = next((role for role in team if has_a_screen(role) and role.KEEPS_THE_GAME), None)
    return peter is not None and peter.name != message.sent_from


def show_once(message: Message, team: list[Role], projectors: Iterable[Display] = ()) -> None:
    """Draw a message on the screens that should show it, unless it has been drawn.

    A plain Environment shows nothing, so this is called wherever a message passes.
    """
    if message.id in _shown or message.role == "Human":
        return
    _shown[message.id] = message
    check_payload(message, team)
    if is_a_deal_by_another_role(message, team):
        return
    update, speaker = announced(message) or message.content, speaker_of(message, team)
    sender = next((role for role in team if role.name == speaker), None)
    if not update or (sender and not _lets_others_see(sender, update)):
        return

    roles = [role for role in team if has_a_screen(role)]
    people_named = [role for role in roles if role.name in message.send_to and _is_a_person_at_a_seat(role)]
    if MESSAGE_ROUTE_TO_ALL in message.send_to:
        is_private = False
    else:
        is_private = bool(people_named) or MESSAGE_ROUTE_TO_NONE in message.send_to
    screens = _screens_of(people_named) if is_private else [*_screens_for_public(update, roles), *projectors]
    for screen in screens:
        screen.show(update, speaker)


def trace_once(message: Message, team: list[Role], console: Console | None = None) -> None:
    """Print a message's line of the trace: on this console, or else on that of a role that wants a trace."""
    console = console or next((role.console for role in team if _wants_a_trace(role)), None)
    if console and message.id not in _traced and not isinstance(announced(message), Narration):
        _traced[message.id] = message
        sender, action = speaker_of(message, team) or message.role, any_to_name(message.cause_by)
        receivers = ", ".join(map(name_of, receivers_of(message, team))) or "nobody"
        console.line(f"[trace] {sender} {action} -> {receivers}: {message.content}")


def _is_a_person_at_a_seat(role: Role) -> bool:
    return role.is_human and takes_a_seat(role)


def _wants_a_trace(role: Role) -> bool:
    return has_a_screen(role) and role.KEEPS_THE_GAME and role.options.trace


def _screens_for_public(update: object, roles: list[Role]) -> list[Display]:
    """List the screens that draw an update for everyone. If no role's screen wants it, the first role's draws it."""
    return _screens_of([role for role in roles if role.draws_on_its_screen(update)] or roles[:1])


def _screens_of(roles: list[Role]) -> list[Display]:
    """List one screen for each place where these roles are. Of two in one place, a person's is chosen."""
    screens: dict[object, Display] = {}
    for role in sorted(roles, key=lambda role: not _is_a_person_at_a_seat(role)):
        screens.setdefault(role.console.place, role.console)
    return list(screens.values())


def _lets_others_see(sender: Role, update: object) -> bool:
    if _is_a_person_at_a_seat(sender):  # a player's words are on their screen already
        return False
    return not has_a_screen(sender) or sender.lets_others_see(update)
