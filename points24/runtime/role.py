"""The base of a Role at the card table."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from metagpt.actions import Action
from metagpt.const import MESSAGE_ROUTE_TO_NONE
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import any_to_str
from pydantic import BaseModel, Field

from points24.addressing import name_of
from points24.rules.phrase import Problem
from points24.rules.play.payloads import Line, Narration
from points24.runtime.audience import show_once, takes_a_seat, trace_once
from points24.runtime.base_environment import EnvironmentWithATable
from points24.runtime.events import Narrate
from points24.startup.output import give_the_screen_to
from points24.startup.user_model import UserModel
from points24.terminal.console import Console, shared_console
from points24.texts.wording import in_english, worded

Kind = TypeVar("Kind", bound=Action)
Returned = TypeVar("Returned")


def caused_by(message: Message, *actions: type[Action]) -> bool:
    return message.cause_by in map(any_to_str, actions)


class TableMessage(Message):
    """A Message that prints as its text. MetaGPT's prints its whole payload instead, in a model's prompt too."""

    def __str__(self) -> str:
        return f"{self.role}: {self.content}"


class TableAction(Action):
    """An Action that needs to know its role, to think aloud in that role's name."""

    def work_for(self, role: "TableRole") -> None:
        raise NotImplementedError


class TableRole(Role):
    """A Role with a screen and a few short ways to speak, which needs no model."""

    TAKES_A_SEAT: ClassVar[bool] = False  # as David does
    KEEPS_THE_GAME: ClassVar[bool] = False  # as Peter does

    console: Console = Field(default_factory=shared_console, exclude=True)

    def __init__(self, **kwargs: Any) -> None:
        if "llm" not in kwargs and "config" not in kwargs:
            kwargs.setdefault("private_llm", UserModel())
        super().__init__(**kwargs)

    def _init_action(self, action: Action) -> None:
        super()._init_action(action)
        if isinstance(action, TableAction):
            action.work_for(self)

    async def _think(self) -> bool:
        """Always act, and leave the choice of Action to `_act`. With several, MetaGPT's default would ask a model."""
        self.set_todo(self.actions[0] if self.actions else None)
        return True

    @property
    def team(self) -> list[Role]:
        return list(self.rc.env.roles.values()) if self.rc.env else [self]

    def actions_of(self, kind: type[Kind]) -> list[Kind]:
        """List the role's own Actions of this kind, subclasses included."""
        return [action for action in self.actions if isinstance(action, kind)]

    def take_up(self, kind: type[Kind]) -> Kind:
        """Make the role's own Action of this kind its `todo`, and return it. It may be a subclass, as in version 2."""
        if not (actions := self.actions_of(kind)):
            raise worded(Problem("missing_action", role=self.name, action=kind.__name__))
        self.set_todo(actions[0])
        return self.todo

    def expect(self, kind: type[Returned], returned: object) -> Returned:
        """Return what an Action returned, or raise a Problem that names the Action if it has the wrong type."""
        if not isinstance(returned, kind):
            names = {"action": type(self.todo).__name__, "found": type(returned).__name__, "wanted": kind.__name__}
            raise worded(Problem("wrong_return", module=kind.__module__, **names))
        return returned

    def tell(self, cause_by: type[Action], content: str, payload: BaseModel | None = None, **details: Any) -> None:
        """Publish a message in this role's name. `details` are more of a Message's fields, such as `send_to`."""
        sender = {"role": self.profile, "sent_from": self.name}
        self.publish_message(TableMessage(content, cause_by=cause_by, instruct_content=payload, **sender, **details))

    def whisper(
        self, names: Iterable[str], cause_by: type[Action], content: str, payload: BaseModel | None = None
    ) -> None:
        """Publish a message for these roles alone. A role with no seat that watches its Action still hears it."""
        self.tell(cause_by, content, payload, send_to={*names, *self.watchers_of(cause_by), MESSAGE_ROUTE_TO_NONE})

    def tell_only(self, name: str, cause_by: type[Action], content: str, payload: BaseModel | None = None) -> None:
        """Publish a message that only this role hears, such as one that the others have heard already."""
        self.tell(cause_by, content, payload, send_to={name, MESSAGE_ROUTE_TO_NONE})

    def watchers_of(self, action: type[Action]) -> list[str]:
        """List the addresses of the other roles that watch this Action, and have no seat."""
        cause = any_to_str(action)
        watchers = [role for role in self.team if cause in role.rc.watch and role is not self]
        return [
            role.name if role.name == name_of(role) else any_to_str(role) for role in watchers if not takes_a_seat(role)
        ]

    def narrate(self, narration: Narration, only_to: str = "") -> None:
        content = in_english(narration.words) if isinstance(narration, Line) else type(narration).__name__
        if only_to:
            self.tell_only(only_to, Narrate, content, narration)
        else:
            self.tell(Narrate, content, narration)

    def publish_message(self, msg: Message | None) -> None:
        if msg:
            self.show(msg)
        super().publish_message(msg)

    def put_message(self, message: Message) -> None:
        if message:
            self.show(message)  # on a plain Team, this is where a plain Role's message first passes
        super().put_message(message)

    def draws_on_its_screen(self, update: object) -> bool:
        """Tell whether this role's screen draws an update that is for everyone."""
        return "console" in self.model_fields_set

    def lets_others_see(self, update: object) -> bool:
        """Tell whether the screens may draw this update, which the role has sent."""
        return True

    def show(self, message: Message) -> None:
        give_the_screen_to(self.rc.env)
        if isinstance(self.rc.env, EnvironmentWithATable):
            show_once(message, self.team, self.rc.env.projectors)
        else:  # a plain Environment traces nothing
            show_once(message, self.team)
            trace_once(message, self.team)
