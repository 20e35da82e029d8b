"""What everyone at the table may see: the screen behind the projector."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from metagpt.schema import Message
from metagpt.utils.common import any_to_name

from points24.rules.hand import Hand
from points24.rules.judge import Answer
from points24.rules.play.game_view import EMPTY_TABLE, Welcome
from points24.rules.play.payloads import Line, Narration, PaceChange, SavingChange, Seating, Summary, Thinking
from points24.rules.score import Result
from points24.runtime.events import announced
from points24.web.views.feed import Feed
from points24.web.views.history import GameHistory

TRACED_MESSAGES, REMARKS = 8, 2


class Passing(NamedTuple):
    """A message without its content, which could give a solution away."""

    number: int
    sender: str
    action: str
    receivers: list[str]


class Projector:
    """The screen that everyone may see. `changed` is called with each update that it has drawn."""

    def __init__(self, changed: Callable[[object], None]) -> None:
        self.feed, self._changed = Feed(), changed
        self.history = GameHistory(EMPTY_TABLE, 0)  # of the latest game
        self.thinking = ""  # the model that everyone waits for
        self.is_unsaved = False
        self.remarks: deque[Line] = deque(maxlen=REMARKS)  # of roles that a learner has added
        self.passing: deque[Passing] = deque(maxlen=TRACED_MESSAGES)

    def trace(self, message: Message, sender: str, receivers: list[str]) -> None:
        if not isinstance(announced(message), Narration):
            number = self.passing[-1].number + 1 if self.passing else 1
            self.passing.append(Passing(number, sender, any_to_name(message.cause_by), receivers))

    def show(self, update: object, speaker: str = "") -> None:
        if isinstance(update, Welcome):
            self.history = GameHistory(update.table, self.history.number + 1)
        match update:
            case Welcome() | Hand():
                self.feed.on_update(update, speaker)
                self.remarks.clear()
            case Result() | Summary():
                self.feed.on_update(update, speaker)
                self.thinking = ""
            case Seating(change="removed"):
                self.feed.forget(update.name)
            case Seating() | PaceChange():
                pass
            case SavingChange():
                self.is_unsaved = update.fault is not None
            case Thinking():
                self.thinking = update.model
            case str():
                self.remarks.append(Line(words=update, style="speech", speaker=speaker))
            case Answer(author="solver") | Line(is_a_spoiler=True):  # the feed keeps these for the end of the hand
                self.feed.on_update(update, speaker)
                return
            case _:
                return
        self.history.on_update(update)
        self._changed(update)
