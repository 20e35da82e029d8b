"""The base of a Role at the card table."""

from typing import Any, TypeVar

from metagpt.actions import Action
from metagpt.const import MESSAGE_ROUTE_TO_ALL, MESSAGE_ROUTE_TO_NONE
from metagpt.roles import Role
from metagpt.schema import Message
from pydantic import BaseModel, Field

from points24.rules.news import Line, Narration
from points24.runtime.events import Narrate, announced, caused_by
from points24.runtime.user_model import UserModel
from points24.terminal.console import Console, shared_console
from points24.texts.wording import in_english

__all__ = ["TableAction", "TableRole", "caused_by"]

Kind = TypeVar("Kind", bound=Action)


class TableAction(Action):
    """An Action that needs to know its role, to think aloud in that role's name."""

    def work_for(self, role: "TableRole") -> None:
        raise NotImplementedError


class TableRole(Role):
    """The screens show what it publishes, and it needs no model."""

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
        """The news decides what to do. With several actions, MetaGPT's default would ask a model."""
        self.set_todo(self.actions[0] if self.actions else None)
        return True

    @property
    def team(self) -> list[Role]:
        return list(self.rc.env.roles.values()) if self.rc.env else [self]

    def take_up(self, kind: type[Kind]) -> Kind:
        """The role's own Action of this kind, which in version 2 may be a subclass."""
        self.set_todo(next(action for action in self.actions if isinstance(action, kind)))
        return self.todo

    def tell(self, cause_by: type[Action], content: str, payload: BaseModel | None = None, **details: Any) -> None:
        """Publish a message in this role's name. `details` are more of a Message's fields, such as `send_to`."""
        sender = {"role": self.profile, "sent_from": self.name}
        self.publish_message(Message(content, cause_by=cause_by, instruct_content=payload, **sender, **details))

    def whisper(self, names: list[str], cause_by: type[Action], content: str, payload: BaseModel | None = None) -> None:
        """Tell only these roles. It is on no screen but theirs, even if none of them has one."""
        self.tell(cause_by, content, payload, send_to={*names, MESSAGE_ROUTE_TO_NONE})

    def narrate(self, narration: Narration, only_to: str = "") -> None:
        content = in_english(narration.words) if isinstance(narration, Line) else type(narration).__name__
        if only_to:
            self.whisper([only_to], Narrate, content, narration)
        else:
            self.tell(Narrate, content, narration)

    def publish_message(self, msg: Message | None) -> None:
        if msg and not self.is_human:  # a person's words are on their screen already
            news = announced(msg) or msg.content
            for screen in self._screens_that_hear(msg, news):
                screen.show(news, self.name)
        super().publish_message(msg)

    def looks_at(self, news: object) -> bool:
        """Whether this role's screen draws news that is for everyone."""
        return "console" in self.model_fields_set

    def _screens_that_hear(self, message: Message, news: object) -> list[Console]:
        roles = [role for role in self.team if isinstance(role, TableRole)]
        named_people = [role for role in roles if role.is_human and role.name in message.send_to]
        is_private = named_people or MESSAGE_ROUTE_TO_NONE in message.send_to
        if is_private and MESSAGE_ROUTE_TO_ALL not in message.send_to:
            lookers = named_people
        else:
            lookers = [role for role in roles if role.looks_at(news)] or [self]
        # Of two screens in one place, a person's is drawn.
        screens: dict[object, Console] = {}
        for role in sorted(lookers, key=lambda role: not role.is_human):
            screens.setdefault(role.console.place, role.console)
        return list(screens.values())
