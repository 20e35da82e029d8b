"""The scores as they are shown, after each hand and at the end. They come from the Results alone."""

from collections import deque
from typing import TYPE_CHECKING, Any

from points24.rules.levels import DAILY_HANDS
from points24.rules.options import Options
from points24.rules.score import Result, Score

if TYPE_CHECKING:
    from points24.terminal.console import Console

SQUARES = {"solved": "🟩", "helped": "🟨", "skipped": "⬜", "lost": "🟥", "unplayed": "⬛"}
ASCII_SQUARES = {"solved": "#", "helped": "?", "skipped": "-", "lost": "x", "unplayed": "."}


class Standings:
    def __init__(self, console: "Console", options: Options, players: list[str]) -> None:
        self.console, self.options = console, options
        self.scores = {player: Score() for player in players}
        self._gauss_wins = 0
        self._latest: deque[Result] = deque(maxlen=DAILY_HANDS)

    def add(self, result: Result) -> None:
        for player in result.players:
            self.scores.setdefault(player, Score()).add(result, player)
        self._latest.append(result)
        self._gauss_wins += result.outcome == "lost"
        score = self.scores[result.hand.player]
        facts = {"points": result.points, "seconds": result.seconds, "total": score.points, "streak": score.streak}
        if len(self.scores) > 1:
            self._say("points_named" if result.points else "no_points_all", name=result.winner, **facts)
        else:
            self._say("points" if result.points else "no_points", **facts)
        self._say_match()

    def sum_up(self, speaker: str, remarks: tuple[str, ...]) -> None:
        self.console.line()
        alone = next(iter(self.scores.values())) if len(self.scores) == 1 else None
        if alone:
            self._sum_up_alone(speaker, alone)
        else:
            self._rank(speaker)
        self._say_match()
        for remark in remarks:
            self.console.add(remark)
        self._say("goodbye")
        if alone and self.options.daily:
            self.console.line(self._share_line(alone))

    def _say(self, key: str, /, **facts: Any) -> None:
        self.console.add(self.console.text(key, **facts))

    def _say_match(self) -> None:
        if self.options.race:
            wins = [f"{player} {score.outcomes['solved']}" for player, score in self.scores.items()]
            self._say("match", wins=self.console.text("comma").join([*wins, f"Gauss {self._gauss_wins}"]))

    def _sum_up_alone(self, speaker: str, score: Score) -> None:
        solved, helped, skipped = score.outcomes["solved"], score.outcomes["helped"], score.outcomes["skipped"]
        facts = {"helped": helped, "skipped": skipped, "points": score.points, "streak": score.best_streak}
        self.console.say(speaker, "summary", solved=solved, **facts)
        if score.outcomes.total():
            self._say("summary_time", seconds=score.seconds)
        if solved:
            self._say("summary_solving", average=score.solving_seconds / solved, fastest=score.fastest)

    def _rank(self, speaker: str) -> None:
        self.console.say(speaker, "ranking")
        for player, score in sorted(self.scores.items(), key=lambda entry: -entry[1].points):
            place = 1 + sum(other.points > score.points for other in self.scores.values())
            facts = {"points": score.points, "solved": score.outcomes["solved"], "streak": score.best_streak}
            self._say("rank", place=place, name=player, **facts)

    def _share_line(self, score: Score) -> str:
        squares = SQUARES if self.console.can_draw("".join(SQUARES.values())) else ASCII_SQUARES
        marks = "".join(squares[result.outcome] for result in self._latest).ljust(DAILY_HANDS, squares["unplayed"])
        minutes, seconds = divmod(round(score.seconds), 60)
        facts = {"marks": marks, "solved": score.outcomes["solved"], "time": f"{minutes}:{seconds:02}"}
        return self.console.text("share", day=self.options.daily, hands=DAILY_HANDS, points=score.points, **facts)
