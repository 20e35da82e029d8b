"""While Peter waits for a model, some of his news overtakes the answers that he has yet to judge."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from metagpt.schema import Message

from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.play.payloads import Ending, Notice
from points24.runtime.base_environment import in_the_background
from points24.runtime.events import JoinTable, LeaveTable, announced
from points24.runtime.participant import Participant
from points24.runtime.role import caused_by

END_THE_HAND = ("skip", "time", "end", "sprint")
END_A_PLAYERS_PART = ("leave", "remove")


class WaitingJudge(Participant):
    """The base of Steward: a role that still takes orders and moves while one of its Actions waits."""

    _is_waiting: bool = False
    _being_judged: Message | None = None

    @contextmanager
    def waiting(self, being_judged: Message | None = None) -> Iterator[None]:
        """Wrap an Action that may wait for a model. `being_judged` is the answer that it is checking, if any."""
        self._is_waiting, self._being_judged = True, being_judged
        self._look_at_the_news_soon()
        try:
            yield
        finally:
            self._is_waiting, self._being_judged = False, None

    def take(self, message: Message) -> None:
        """Act on a message that needs no Action: a notice, or a move that is no answer."""
        raise NotImplementedError

    def stop_waiting(self) -> None:
        """Call off whatever a model has been asked, so that the rules do its job."""

    def _look_at_the_news_soon(self) -> None:
        """Have the news sorted in the background. If his Action needs no model, it is done before that begins."""
        if self._is_waiting and (self._rest_of_the_batch() or not self.rc.msg_buffer.empty()):
            in_the_background(self._take_what_cannot_wait(), self.rc.env)

    async def _take_what_cannot_wait(self) -> None:
        if not self._is_waiting:
            return
        queued = self.rc.msg_buffer.pop_all()
        overtakers, is_urgent = sort_the_news([*self._rest_of_the_batch(), *queued], self._being_judged)
        taken = {message.id for message in overtakers}
        self.rc.news[:] = [message for message in self.rc.news if message.id not in taken]
        for message in queued:
            if message.id not in taken:
                self.rc.msg_buffer.push(message)
        for message in overtakers:
            self.rc.memory.add(message)
            self.take(message)
        if is_urgent:
            self.stop_waiting()

    def _rest_of_the_batch(self) -> list[Message]:
        """Give the messages in `rc.news` that `_act` has yet to reach."""
        ids = [message.id for message in self.rc.news]
        return self.rc.news[ids.index(self._being_judged.id) + 1 :] if self._being_judged else []


class Sorting(NamedTuple):
    overtakers: list[Message]  # these change nothing for a waiting answer, so he can take them at once
    is_urgent: bool  # something must come after the answers, yet cannot wait: the rules must judge them now


def sort_the_news(unread: Iterable[Message], being_judged: Message | None) -> Sorting:
    """Sort the news that came after the answer that he is judging. With none, he is dealing."""
    overtakers: list[Message] = []
    awaiting_a_verdict = {being_judged.sent_from} if being_judged else set()
    for message in unread:
        notice, payload = _notice_in(message), message.instruct_content
        if notice and notice.kind in END_THE_HAND:
            return Sorting(overtakers, is_urgent=True)
        if notice and notice.kind in END_A_PLAYERS_PART and notice.name in awaiting_a_verdict:
            return Sorting(overtakers, is_urgent=True)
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
            overtakers.append(message)
    return Sorting(overtakers, is_urgent=False)


def _notice_in(message: Message) -> Notice | None:
    update = announced(message)
    if caused_by(message, LeaveTable):
        return Notice(kind="leave", name=message.sent_from)
    if isinstance(update, Ending):
        return Notice(kind="end")
    return update if isinstance(update, Notice) else None
