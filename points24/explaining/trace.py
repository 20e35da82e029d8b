"""The lines of `trace=True`: each round, turn, message and question to a model, as it happens."""

from collections.abc import Callable, Iterable

from metagpt.const import MESSAGE_ROUTE_TO_ALL, MESSAGE_ROUTE_TO_NONE
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import any_to_name

from points24.addressing import name_of, receivers_of
from points24.rules.phrase import Phrase


class Trace:
    """`show` is given each line. With None, no line is made."""

    def __init__(self, show: Callable[[Phrase], None] | None) -> None:
        self._show = show

    def line(self, key: str, **facts: object) -> None:
        if self._show:
            self._show(Phrase(key, **facts))

    def turn(self, role: Role) -> None:
        if self._show:
            news = [any_to_name(message.cause_by) for message in role.rc.news]
            action = getattr(role.rc.todo, "name", "-")
            self.line("trace_turn", role=name_of(role), news=news or "-", action=action)

    def message(self, sender: Role | None, message: Message, team: Iterable[Role]) -> None:
        if not self._show:
            return
        # MetaGPT drops a message that is in the role's memory already.
        hearers = [name_of(role) for role in receivers_of(message, team) if message not in role.get_memories()]
        addresses = sorted(message.send_to - {MESSAGE_ROUTE_TO_ALL, MESSAGE_ROUTE_TO_NONE})
        self.line(
            "trace_sent_to" if addresses else "trace_sent",
            role=name_of(sender) if sender else message.role,
            action=any_to_name(message.cause_by),
            to=addresses,
            hearers=hearers or Phrase("page_nobody"),
            text=repr(message.content),
        )
