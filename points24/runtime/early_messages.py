"""While Peter waits for a model, he handles some messages before the queued answers."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from metagpt.schema import Message

from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.play.payloads import Ending, Notice
from points24.runtime.base_environment import in_the_background
from points24.runtime.events import JoinTable, LeaveTable, announced
from points24.runtime.role import TableRole, caused_by

END_THE_HAND = ("skip", "time", "end", "sprint")
END_A_PLAYERS_PART = ("leave", "remove")


class EarlyMessages:
    """Peter's helper. It gives such messages to his `take`, and calls his `stop_waiting` if one is urgent."""

    def __init__(self, peter: TableRole) -> None:
        self._peter = peter
        self._is_waiting = False
        self._being_judged: Message | None = None

    @contextmanager
    def while_waiting(self, being_judged: Message | None) -> Iterator[None]:
        self._is_waiting, self._being_judged = True, being_judged
        self.handle_soon()
        try:
            yield
        finally:
            self._is_waiting, self._being_judged = False, None

    def handle_soon(self) -> None:
        """Handle them in the background. If his Action needs no model, it is done before that begins."""
        if self._is_waiting and (self._rest_of_the_news() or not self._peter.rc.msg_buffer.empty()):
            in_the_background(self._handle(), self._peter.rc.env)

    async def _handle(self) -> None:
        if not self._is_waiting:
            return
        rc = self._peter.rc
        queued = rc.msg_buffer.pop_all()
        early, is_urgent = sort_messages([*self._rest_of_the_news(), *queued], self._being_judged)
        early_ids = {message.id for message in early}
        rc.news[:] = [message for message in rc.news if message.id not in early_ids]
        for message in queued:
            if message.id not in early_ids:
                rc.msg_buffer.push(message)
        for message in early:
            rc.memory.add(message)
            self._peter.take(message)
        if is_urgent:
            self._peter.stop_waiting()

    def _rest_of_the_news(self) -> list[Message]:
        """Give the messages in `rc.news` that `_act` has not reached yet."""
        if not self._being_judged:
            return []
        news: list[Message] = self._peter.rc.news
        return news[[message.id for message in news].index(self._being_judged.id) + 1 :]


class Sorting(NamedTuple):
    early: list[Message]  # these change nothing for a queued answer, so he can handle them at once
    is_urgent: bool  # a message must come after the answers, but cannot wait: so the rules must judge them now


def sort_messages(unread: Iterable[Message], being_judged: Message | None) -> Sorting:
    """Sort the messages that came after the answer that he is judging. If there is no such answer, he is dealing."""
    early: list[Message] = []
    awaiting_a_verdict = {being_judged.sent_from} if being_judged else set()
    for message in unread:
        notice, payload = _notice_in(message), message.instruct_content
        if notice and notice.kind in END_THE_HAND:
            return Sorting(early, is_urgent=True)
        if notice and notice.kind in END_A_PLAYERS_PART and notice.name in awaiting_a_verdict:
            return Sorting(early, is_urgent=True)
        if notice:
            player = notice.name
        elif caused_by(message, JoinTable):
            player = message.sent_from
        elif isinstance(payload, Hand | Hint):  # giving up, a call for help, or a hint to be paid for
            player = payload.player
        else:  # an answer, or a message of a learner's own
            awaiting_a_verdict.add(message.sent_from)
            continue
        if not player or player not in awaiting_a_verdict:
            early.append(message)
    return Sorting(early, is_urgent=False)


def _notice_in(message: Message) -> Notice | None:
    update = announced(message)
    if caused_by(message, LeaveTable):
        return Notice(kind="leave", name=message.sent_from)
    if isinstance(update, Ending):
        return Notice(kind="end")
    return update if isinstance(update, Notice) else None
