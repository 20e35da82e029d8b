"""The words on a page. A terminal scrolls; a page has room only for the hints, and for what was said last."""

from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.judge import Refusal
from points24.rules.phrase import Phrase
from points24.rules.play.game_view import Welcome
from points24.rules.play.payloads import Line, Summary
from points24.rules.score import MISTAKE_COST, Result
from points24.screens.lines import more
from points24.screens.screen import Drawing, Mark
from points24.screens.view import View

SHOWN_STYLES = ("speech", "more", "quote", "note")  # the rest is about the terminal, or the host's files and servers
# A page draws these, or spares a child them.
LEFT_OUT = ("numbers_left", "undone", "points_named", "paused", "resumed", "rung_down")
MOST_LINES = 60


class Feed:
    def __init__(self) -> None:
        self.view = View()
        self.hand = Hand(cards=(), number=0)  # with the player's steps
        self.count = 0  # of all that was said, so that a page can tell the same words said twice
        self.unreadable_answer = ""  # the answer that Peter could not read
        self._said: list[Line | Mark] = []
        self._hints: list[tuple[Hint, Line]] = []

    @property
    def lines(self) -> list[Line | Mark]:
        """The hints that still hold, and what was said last. A hint holds while the steps before it stand."""
        steps = self.hand.steps
        holding = {hint.text: line for hint, line in self._hints if steps[: len(hint.steps)] == hint.steps}
        return [*holding.values(), *self._said]

    @property
    def latest(self) -> list[Line | Mark]:
        """What was said since the player's last move, without the hints."""
        return self._said

    def forget(self, name: str) -> None:
        """Drop what was said of a player who has been removed."""
        self._said = [line for line in self._said if not _names(line, name)]

    def clear(self) -> None:
        self._said, self.unreadable_answer = [], ""

    def on_update(self, update: object, speaker: str) -> None:
        table_before, hand_before = self.view.table, self.hand.number
        drawn = list(self.view.draw(update, speaker))
        for drawing in drawn:
            if isinstance(drawing, Drawing):
                self.hand = drawing.hand
        lines = [line for line in drawn if isinstance(line, Line | Mark) and _is_shown(line)]
        self.count += bool(lines)
        match update:
            case Welcome() | Hand():
                self.clear()
                is_another_game = self.view.table is not table_before
                if is_another_game:
                    self.hand = Hand(cards=(), number=0)
                if is_another_game or self.hand.number != hand_before:  # one who goes back in keeps her hints
                    self._hints = []
            case Hint(words=Phrase(key="no_more_hints")):
                self._said = lines
            case Hint() if isinstance(lines[0], Line):
                self._hints, self._said = [*self._hints, (update, lines[0])], lines[1:]
            case Refusal() if update.answer.author == "player":
                self._said += [*lines, more("mistake_cost", cost=MISTAKE_COST)] if update.is_a_mistake else lines
                self.unreadable_answer = "" if update.understood else update.answer.expression or ""
            case Result(outcome="helped"):  # Gauss has just shown how
                self._said, self._hints = self._said + lines, []
            case Result():
                why_she_is_out = [line for line in self._said if _key_of(_fact(line, "why")) == "false_claim"]
                self._said, self._hints = why_she_is_out + lines, []
            case Summary():  # the final screen has words of its own
                self._said, self._hints = [], []
            case _:
                self._said += lines
        self._said, self._hints = self._said[-MOST_LINES:], self._hints[-MOST_LINES:]


def _is_shown(line: Line | Mark) -> bool:
    return isinstance(line, Mark) or (line.style in SHOWN_STYLES and _key_of(line.words) not in LEFT_OUT)


def _names(line: Line | Mark, name: str) -> bool:
    """Tell whether the line has this player's name in it. The score of a race lists everyone."""
    return _fact(line, "name") == name or _fact(line, "wins") is not None


def _key_of(words: object) -> str:
    return words.key if isinstance(words, Phrase) else ""


def _fact(line: Line | Mark, name: str) -> object:
    return line.words.facts.get(name) if isinstance(line, Line) and isinstance(line.words, Phrase) else None
