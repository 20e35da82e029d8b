"""What everyone at the table may see, gathered from the messages that are for everyone."""

from collections import deque
from typing import NamedTuple

from metagpt.const import MESSAGE_ROUTE_TO_ALL
from metagpt.schema import Message
from metagpt.utils.common import any_to_name

from points24.rules.hand import Hand
from points24.rules.judge import Answer
from points24.rules.news import Line, Narration, Seating, Summary, Thinking, Welcome
from points24.rules.score import Result, Score, Standings
from points24.runtime.events import announced
from points24.web.feed import Feed

TRACED_MESSAGES = 8


class Passing(NamedTuple):
    """A message without its content, which could give a solution away."""

    number: int
    sender: str
    action: str
    receivers: list[str]


class Row(NamedTuple):
    place: int
    name: str
    points: int
    solved: int
    state: str  # playing, out, solved, away or left


class Board:
    def __init__(self) -> None:
        self.feed = Feed()
        self.standings = Standings()
        self.hand_is_on = False
        self.thinking = ""  # the model that everyone waits for
        self.passing: deque[Passing] = deque(maxlen=TRACED_MESSAGES)
        self._done: dict[str, str] = {}
        self._absent: dict[str, str] = {}
        self._ranking: list[Row] | None = None

    @property
    def ranking(self) -> list[Row]:
        """Worked out once for all the pages."""
        if self._ranking is None:
            self._ranking = [
                Row(place, name, score.points, score.outcomes["solved"], self.state_of(name))
                for place, name, score in self.standings.ranking()
            ]
        return self._ranking

    def state_of(self, name: str) -> str:
        return self._absent.get(name) or self._done.get(name, "playing")

    def trace(self, message: Message, receivers: list[str]) -> None:
        if not isinstance(announced(message), Narration):
            number = self.passing[-1].number + 1 if self.passing else 1
            sender = message.sent_from or message.role
            self.passing.append(Passing(number, sender, any_to_name(message.cause_by), receivers))

    def hear(self, message: Message) -> object:
        """Returns the news, if it changes the board."""
        news = announced(message) if MESSAGE_ROUTE_TO_ALL in message.send_to else None
        match news:
            case Welcome(players=players):
                self.standings = Standings(scores={name: Score() for name in players})
                self.feed.hand, self._done, self._absent = Hand(cards=()), {}, {}
            case Hand():
                self.hand_is_on, self._done = True, {}
            case Seating():
                self._seat(news)
            case Result() | Summary():
                self.hand_is_on, self.standings, self.thinking = False, news.standings, ""
            case Thinking():
                self.thinking = news.model
            case Answer(author="solver") | Line(backstage=True):  # the feed keeps these for the end of the hand
                self.feed.hear(news, message.sent_from)
                return None
            case _:
                return None
        if not isinstance(news, Seating):
            self.feed.hear(news, message.sent_from)
        self._ranking = None
        return news

    def _seat(self, seating: Seating) -> None:
        self.standings = seating.standings
        if seating.change in ("out", "solved"):
            self._done[seating.name] = seating.change
        elif seating.change in ("away", "left"):
            self._absent[seating.name] = seating.change
        else:
            self._absent.pop(seating.name, None)
        if seating.change == "removed":
            self._done.pop(seating.name, None)
