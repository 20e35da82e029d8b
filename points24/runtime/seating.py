"""Roles that take a seat, and the seats of a game that follow from a team."""

from collections.abc import Iterable
from typing import Any, ClassVar

from metagpt.actions import Action
from metagpt.environment import Environment
from metagpt.roles import Role
from metagpt.utils.common import any_to_str
from pydantic import Field, SerializeAsAny

from points24.addressing import name_of
from points24.rules.names import name_key
from points24.rules.phrase import Problem
from points24.rules.play.game_view import Welcome
from points24.rules.play.payloads import Notice, Summary
from points24.rules.play.seats import Seat
from points24.runtime.audience import has_a_screen, takes_a_seat
from points24.runtime.base_environment import EnvironmentWithATable
from points24.runtime.events import GiveNotice, JoinTable
from points24.runtime.participant import Participant
from points24.screens.screen import Screen
from points24.terminal.console import shared_console
from points24.texts.wording import worded

ROUTES = ("<all>", "<none>", "<self>")  # MetaGPT's own addresses


class SeatedRole(Participant):
    """The base of GamePlayer: what a seat shows, and how it joins a game that is on."""

    TAKES_A_SEAT: ClassVar[bool] = True

    is_human: bool = True
    console: Screen = Field(default_factory=shared_console, exclude=True)  # type: ignore[assignment]
    reply: SerializeAsAny[Action] | None = None

    def __init__(self, **kwargs: Any) -> None:
        if kwargs.get("reply"):
            kwargs["is_human"] = False  # or MetaGPT would answer its `_aask` from the keyboard
        super().__init__(**kwargs)

    def set_env(self, env: Environment) -> None:
        super().set_env(env)
        if self.table.phase != "over":
            self.tell(JoinTable, "join")

    def report_activity(self, is_a_step: bool) -> None:
        """Let Peter know that this player is there, in a game that can go on without them. A step stays private."""
        table = self.table
        can_go_on_alone = table.open_table or table.options.served or table.options.race
        if can_go_on_alone and is_a_step:
            self._tell_peter(Notice(kind="step", name=self.name, number=table.hand.number))
        elif can_go_on_alone and not table.has_acted_in_this_hand(self.name):
            self._tell_peter(Notice(kind="active", name=self.name))

    def _tell_peter(self, notice: Notice) -> None:
        self.tell_only(self.table.judge, GiveNotice, str(notice), notice)

    def is_answered(self, action: type[Action]) -> bool:
        """Tell whether some role watches this Action. A judge or a prodigy of a learner's own may not."""
        return not self.rc.env or bool(self.watchers_of(action))

    def draws_on_its_screen(self, update: object) -> bool:
        if self.reply:
            return super().draws_on_its_screen(update)
        return self.table.state_of(self.name) != "left" or isinstance(update, Welcome | Summary)

    def lets_others_see(self, update: object) -> bool:
        """Hide a program's answers in a class hand, where they would give the solution to those still thinking."""
        return not self.table.options.is_for_a_class


def seats_of(team: list[Role], common_screen: Screen) -> list[Seat]:
    return [seat_of(role, common_screen) for role in team if takes_a_seat(role)]


def let_added_roles_run_last(env: Environment | None) -> None:
    """On a plain Team, move a learner's roles behind ours.

    A plain Team waits for the keyboard in each round. A role that ran before Peter would hear him a move late.
    """
    if env and not isinstance(env, EnvironmentWithATable):
        for key in [key for key, role in env.roles.items() if not isinstance(role, Participant)]:
            env.roles[key] = env.roles.pop(key)


def seat_of(role: Role, common_screen: Screen) -> Seat:
    """Make a role's Seat. A program shares no keyboard, and a plain Role has only the common screen."""
    if isinstance(role, SeatedRole) and role.reply:
        return Seat(role.name, keyboard=role.name, person=False)
    screen = role.console if has_a_screen(role) else common_screen
    has_a_next_button = getattr(screen, "has_a_next_button", False)
    return Seat(role.name, keyboard=screen.place, person=role.is_human, has_a_next_button=has_a_next_button)


def check_no_address(name: str, others: Iterable[Role], player: object) -> None:
    """Refuse a name that is also a role's address: messages for that player would reach others.

    A class's path is an address of all its roles.
    """
    addresses = [
        *ROUTES,
        any_to_str(player),
        *(str(address) for role in others for address in [name_of(role), *role.addresses]),
    ]
    if name_key(name) in map(name_key, addresses):
        raise worded(Problem("name_taken", name=name))
