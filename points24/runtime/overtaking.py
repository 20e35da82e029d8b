"""Which of Peter's news can overtake the answers that he has yet to judge, while he waits for a model."""

from collections.abc import Iterable
from typing import NamedTuple

from metagpt.schema import Message

from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.play.news import Ending, Notice
from points24.runtime.events import JoinTable, LeaveTable, announced, caused_by

END_THE_HAND = ("skip", "time", "end", "sprint")
END_A_PLAYERS_PART = ("leave", "remove")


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
    news = announced(message)
    if caused_by(message, LeaveTable):
        return Notice(kind="leave", name=message.sent_from)
    if isinstance(news, Ending):
        return Notice(kind="end")
    return news if isinstance(news, Notice) else None
