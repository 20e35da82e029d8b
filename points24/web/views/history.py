"""One game as the pages look back on it. All solving is done here, once for a hand, and never for a page's state."""

from collections import deque
from typing import NamedTuple

from points24.rules.counting import hand_key
from points24.rules.hand import Hand
from points24.rules.hints import solutions, ways_found, worked_steps
from points24.rules.play.game_view import GameView
from points24.rules.play.payloads import Line, Summary
from points24.rules.score import Part, Result
from points24.screens.view import unfinished_hand

KEPT_HANDS = 100  # so that a game that runs all day does not grow


class Row(NamedTuple):
    place: int
    name: str
    points: int
    solved: int
    state: str  # playing, out, solved, away or left


class PlayedHand(NamedTuple):
    hand: Hand
    parts: dict[str, Part]
    easiest: str | None
    steps: list[str]  # of the easiest solution
    found: list[tuple[str, int]]  # in a class: each really different solution, and how many pupils gave it

    @classmethod
    def of(cls, result: Result, is_a_class: bool) -> "PlayedHand":
        hand, easiest = result.hand, next(iter(solutions(result.hand)), None)
        answers = [part.answer for part in result.parts.values() if part.answer]
        found = ways_found(hand, answers) if is_a_class and answers else []
        parts = result.parts | result.parts_of_the_removed
        if not easiest:
            return cls(hand, parts, None, [], found)
        return cls(hand, parts, easiest.text, worked_steps(easiest), found)


class GameHistory:
    def __init__(self, table: GameView, number: int) -> None:
        self.table, self.number = table, number  # which game of this table it is
        self.hands: deque[PlayedHand] = deque(maxlen=KEPT_HANDS)
        self.hands.extend(PlayedHand.of(result, is_a_class=False) for result in table.earlier_results)
        self.summary: Summary | None = None
        self.unfinished: list[Line] = []  # of the hand in which a sprint has ended
        self._ranking: list[Row] | None = None

    @property
    def ranking(self) -> list[Row]:
        """The rows of the ranking, worked out once for all the pages."""
        if self._ranking is None:
            self._ranking = [
                Row(place, name, score.points, score.outcomes["solved"], self.table.state_of(name))
                for place, name, score in self.table.standings.ranking()
            ]
        return self._ranking

    def has_a_row_for(self, name: str) -> bool:
        return any(row.name == name for row in self.ranking)

    def players_quit_during(self, number: int) -> bool:
        """Tell whether people ended the game, and played no hand to its end after this one."""
        ending, last = self.table.ending, self.table.last_result
        return ending is not None and ending.reason in ("exit", "replaced") and not (last and last.hand.number > number)

    def on_update(self, update: object) -> None:
        self._ranking = None
        if isinstance(update, Result):
            self.hands.append(PlayedHand.of(update, is_a_class=self.table.options.is_for_a_class))
        elif isinstance(update, Summary):
            self.summary = update
            self.unfinished = list(unfinished_hand(self.table.ending)) if self.table.ending else []

    def missed_by(self, name: str) -> list[PlayedHand]:
        """List the hands that this player missed or needed a hint for, each once, as --stats does."""
        missed = {}
        for played in self.hands:
            if name in played.parts and not played.parts[name].is_unaided:
                missed[hand_key(played.hand.cards, played.hand.target)] = played
        return list(missed.values())
