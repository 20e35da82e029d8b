"""How a hand ended, and a player's totals. Only totals are kept, so a long game does not grow."""

from collections import Counter, deque
from collections.abc import Collection, Iterable
from typing import Literal

from pydantic import BaseModel, Field

from points24.rules.counting import Counts
from points24.rules.hand import Hand
from points24.rules.levels import DAILY_HANDS

HAND_POINTS, HINT_COST, MISTAKE_COST, LEAST_POINTS = 10, 3, 1, 1
FIRST_BONUS = 2  # where everyone who solves a hand scores

Outcome = Literal["solved", "helped", "skipped", "lost"]


class Part(BaseModel, frozen=True):
    """What one seat made of a hand."""

    outcome: Outcome
    points: int = 0
    seconds: float = 0
    hints: int = 0
    mistakes: int = 0  # wrong answers
    person: bool = True
    counts: Counts = Counts()
    answer: str | None = None  # of one who solved it; None for a claim of no solution

    @property
    def is_unaided(self) -> bool:
        return self.outcome == "solved" and not self.hints


class Score(BaseModel, frozen=True):
    points: int = 0
    streak: int = 0
    best_streak: int = 0
    outcomes: Counter[str] = Counter()
    seconds: float = 0
    solving_seconds: float = 0
    fastest: float | None = None

    def plus(self, part: Part) -> "Score":
        solved = part.outcome == "solved"
        streak = self.streak + 1 if solved else 0
        is_fastest = solved and (self.fastest is None or part.seconds < self.fastest)
        return Score(
            points=self.points + part.points,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            outcomes=self.outcomes + Counter([part.outcome]),
            seconds=self.seconds + part.seconds,
            solving_seconds=self.solving_seconds + (part.seconds if solved else 0),
            fastest=part.seconds if is_fastest else self.fastest,
        )


class Standings(BaseModel, frozen=True):
    scores: dict[str, Score] = {}  # in the order of the seats
    gauss_wins: int = 0
    players_wins: int = 0  # hands that any of them solved

    def ranking(self) -> list[tuple[int, str, Score]]:
        """List each player with their place, the best first. Equal points share a place."""
        ranked = sorted(self.scores.items(), key=lambda entry: -entry[1].points)
        points = [score.points for _, score in ranked]
        return [(points.index(score.points) + 1, name, score) for name, score in ranked]


class Scoreboard(dict[str, Score]):
    """The scores while the game goes on, by name."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__({name: Score() for name in names})
        self.gauss_wins = self.players_wins = 0
        self.latest: deque[Outcome] = deque(maxlen=DAILY_HANDS)

    def standings(self, leaving_out: Collection[str]) -> Standings:
        scores = {name: score for name, score in self.items() if name not in leaving_out}
        return Standings(scores=scores, gauss_wins=self.gauss_wins, players_wins=self.players_wins)

    def add(self, name: str) -> None:
        self.setdefault(name, Score())

    def count(self, outcome: Outcome, parts: dict[str, Part]) -> None:
        """Add one hand to the scores."""
        self.latest.append(outcome)
        self.gauss_wins += outcome == "lost"
        self.players_wins += outcome == "solved"
        for name, part in parts.items():
            self[name] = self[name].plus(part)


class Result(BaseModel, frozen=True):
    """How a hand ended, which Peter publishes with EndHand."""

    hand: Hand
    outcome: Outcome  # solved by a player, helped by Gauss, given up, or lost to him in a race
    winner: str = ""  # the player who solved it, or Gauss if he won the race
    author: str = ""  # of the answer that ended it: player, solver or model
    expression: str | None = None  # None for a claim of no solution, and for a hand given up
    points: int = 0
    seconds: float = 0
    hints: int = 0
    parts: dict[str, Part] = {}  # of those who had a turn at it
    parts_of_the_removed: dict[str, Part] = Field(default={}, exclude=True)  # they count if the host undoes that
    cut_short_by: str = ""  # "time", or the host's "skip" or "end"
    standings: Standings = Standings()
    rung: int | None = None  # on the ladder, after it

    def __str__(self) -> str:
        return f"hand {self.hand.number} {self.outcome}" + (f", won by {self.winner}" if self.winner else "")


def points_after(penalty: int) -> int:
    return max(LEAST_POINTS, HAND_POINTS - penalty)
