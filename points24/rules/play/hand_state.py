"""One hand in play: what each player has made of it so far."""

from collections import Counter
from dataclasses import dataclass, field

from points24.rules.counting import HandKey, hand_key
from points24.rules.hand import Hand
from points24.rules.score import FIRST_BONUS, Outcome, Part, points_after


@dataclass
class HandState:
    hand: Hand
    hand_count: int | None = None  # how many hands the game has, as far as is known
    cut_short_by: str = ""  # "time", or the host's "skip" or "end"
    race_ends: float | None = None  # when Gauss answers, by the game's clock
    conceded: bool = False  # a player has asked him for help, so he can no longer win
    had_a_turn: dict[str, bool] = field(default_factory=dict)  # all who have had a turn, and whether each is a person
    moved: set[str] = field(default_factory=set)  # those who have made a move; a step is one
    penalties: Counter[str] = field(default_factory=Counter)
    hints: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)
    saw_a_hint: set[str] = field(default_factory=set)  # they have seen another player's hint, at a shared keyboard
    passed: set[str] = field(default_factory=set)
    done: dict[str, Part] = field(default_factory=dict)  # those who have solved it or given it up
    solvers: dict[str, str | None] = field(default_factory=dict)  # their answers, the first one first

    @property
    def hand_key(self) -> HandKey:
        return hand_key(self.hand.cards, self.hand.target)

    def part_of(self, name: str, outcome: Outcome, now: float) -> Part:
        points = points_after(self.penalties[name]) if outcome == "solved" else 0
        seconds = now - self.hand.dealt_at
        return Part(
            outcome=outcome,
            points=points,
            seconds=seconds,
            hints=self.hints[name],
            mistakes=self.mistakes[name],
            person=self.had_a_turn[name],
            answer=self.solvers.get(name),
        )

    def parts(self, for_the_rest: Outcome, excused: set[str], now: float, bonus_for: str) -> dict[str, Part]:
        """Give each player's part at the end of the hand. One who is excused and was still thinking has none."""
        parts = {}
        for name in self.had_a_turn:
            if name in self.done:
                parts[name] = self.done[name]
            elif name not in excused:
                parts[name] = self.part_of(name, for_the_rest, now)
        if bonus_for:
            parts[bonus_for] = parts[bonus_for].model_copy(update={"points": parts[bonus_for].points + FIRST_BONUS})
        return parts
