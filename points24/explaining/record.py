"""What happened in one run of a team. It grows with the roles and their Actions, and not with the rounds."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from metagpt.actions import Action
from metagpt.roles import Role
from metagpt.schema import Message


class Kind(NamedTuple):
    """A kind of message: all that one sender has sent for one Action."""

    sender: Role | None  # None is the learner's program, as in `run_project`
    cause_by: str
    action: str  # its name. Every `Action(name=...)` has the same `cause_by`


class Route(NamedTuple):
    kind: Kind
    receiver: Role | None  # who acted on the message; None if nobody did


@dataclass
class RoleRecord:
    """What one role has done."""

    has_acted: bool = False
    has_sent: bool = False
    actions_run: set[str] = field(default_factory=set)  # as their `cause_by`
    ran_without_sending: set[str] = field(default_factory=set)  # the names of the Actions of turns that sent nothing
    returned: set[str] = field(default_factory=set)  # the `cause_by` of each message that `_act` returned
    chose_nothing: bool = False  # it had news, and `_think` gave a false value at once
    forgot_to_return: bool = False  # `_think` set `rc.todo`, and returned None
    model_stood_in_for: Action | None = None  # a person's Action that a model answered


@dataclass
class Turn:
    """One call of a role's `run`."""

    role: Role
    news: list[Kind] | None = None  # None until the role reacts
    action: Action | None = None  # the one that it chose last
    has_sent: bool = False
    reply: object = None  # the model's latest


@dataclass
class RunRecord:
    rounds: int = 0
    routes: Counter[Route] = field(default_factory=Counter)
    waiting: Counter[Route] = field(default_factory=Counter)  # messages that their receiver had not read at the end
    latest: dict[Kind, Message] = field(default_factory=dict)  # in the order in which the kinds were first sent
    led_to: defaultdict[Kind, list[Kind]] = field(default_factory=lambda: defaultdict(list))  # what was sent in reply
    roles: defaultdict[Role, RoleRecord] = field(default_factory=lambda: defaultdict(RoleRecord))

    def causes_sent(self) -> set[str]:
        return {kind.cause_by for kind in self.latest}

    def has_reached(self, role: Role) -> bool:
        """Tell whether the role has had news, read or not."""
        return any(route.receiver is role for route in (*self.routes, *self.waiting))
