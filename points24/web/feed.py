"""The words on a page. A terminal scrolls; a page has room only for what was said last."""

from points24.rules.game_view import Welcome
from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.news import Line, Summary
from points24.rules.phrase import Phrase
from points24.rules.score import Result
from points24.table.screen import Drawing, Mark
from points24.table.view import View

SHOWN_STYLES = ("speech", "more", "quote", "note")  # the rest is about the terminal, or the host's files and servers
DRAWN_INSTEAD = ("numbers_left", "undone")
ON_THE_LAST_SCREEN = ("ranking", "rank", "goodbye")
MOST_LINES = 60


class Feed:
    def __init__(self) -> None:
        self.view = View()
        self.hand = Hand(cards=())  # with the player's steps
        self.count = 0  # of all that was said, so that a page can tell the same words said twice
        self._said: list[Line | Mark] = []
        self._hint: list[Line | Mark] = []  # it stays while the player follows it

    @property
    def lines(self) -> list[Line | Mark]:
        return self._said or self._hint

    def clear(self) -> None:
        self._said = []

    def hear(self, news: object, speaker: str) -> None:
        drawn = list(self.view.draw(news, speaker))
        for drawing in drawn:
            if isinstance(drawing, Drawing):
                self.hand = drawing.hand
        lines = [line for line in drawn if isinstance(line, Line | Mark) and _is_shown(line, news)]
        self.count += bool(lines)
        match news:
            case Welcome():
                self.hand, self._said, self._hint = Hand(cards=(), number=0), [], []
            case Hand():
                self._said, self._hint = [], []
            case Hint():
                self._said, self._hint = [], lines
            case Result(outcome="helped"):  # Gauss has just shown how
                self._said, self._hint = self._said + lines, []
            case Result() | Summary():
                self._said, self._hint = lines, []
            case _:
                self._said += lines
        self._said = self._said[-MOST_LINES:]


def _is_shown(line: Line | Mark, news: object) -> bool:
    if isinstance(line, Mark):
        return True
    key = line.words.key if isinstance(line.words, Phrase) else ""
    if isinstance(news, Summary):  # its plain line is the one to share
        return key not in ON_THE_LAST_SCREEN and bool(line.words)
    return line.style in SHOWN_STYLES and key not in DRAWN_INSTEAD
