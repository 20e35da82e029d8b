"""Saving each Result. A file that cannot be used is told of once, and the game goes on unsaved."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date

from points24.progress.store import Records, Saved, Store
from points24.rules.cards import spell
from points24.rules.dealer import Past
from points24.rules.news import Line
from points24.rules.options import Options
from points24.rules.phrase import Phrase, Problem
from points24.rules.score import Result


class Recorder:
    """What it has to say waits in `news`, with the name of the player that it is for, or none."""

    def __init__(self, options: Options, today: Callable[[], date], at_a_terminal: bool) -> None:
        self._options, self._today, self._store = options, today, Store()
        somebody_plays = at_a_terminal or options.name is not None or options.served
        self._saving = somebody_plays if options.save is None else options.save
        self._failed = False
        self._records: dict[str, Records] = {}
        self.news: list[tuple[str, Line]] = []
        if self._saving:
            with self._or_go_on_unsaved():
                if self._store.prepare():
                    self.news.append(("", Line(words=Phrase("saved_in", path=self._store.path), style="aside")))

    def past_of(self, player: str) -> Past:
        options, store = self._options, self._store
        with self._or_go_on_unsaved():
            return Past(
                due=store.due(player, self._today()) if options.review else (),
                attempts=store.attempts(player) if options.ladder else (),
                played_daily=bool(self._saving and options.daily and store.has_played_daily(player, options.daily)),
            )
        return Past()

    def hear(self, result: Result) -> None:
        people = [name for name, part in result.parts.items() if part.person]
        if self._saving and people:
            with self._or_go_on_unsaved():
                self._records |= {name: self._store.records(name) for name in people if name not in self._records}
                rows = self._rows(result, people)
                self._store.save(rows)
                for name, row in rows.items():
                    self.news += [(name, Line(words=best)) for best in self._bests(name, row)]

    def _bests(self, name: str, row: Saved) -> Iterator[Phrase]:
        """Only where an earlier game has set a record: in a first game nearly every hand would be one."""
        fastest, longest = self._records[name]
        if row.unaided and row.predicted and fastest is not None:
            if round(row.seconds, 1) < round(fastest, 1):
                yield Phrase("best_time", name=name, seconds=row.seconds, before=fastest)
            fastest = min(fastest, row.seconds)
        if 0 < longest < row.streak:
            yield Phrase("best_streak", name=name, streak=row.streak)
            longest = row.streak
        self._records[name] = Records(fastest, longest)

    def _rows(self, result: Result, people: list[str]) -> dict[str, Saved]:
        hand, daily = result.hand, self._options.daily
        predicted = hand.usual_seconds
        return {
            name: Saved(
                day=self._today().isoformat(),
                cards=spell(sorted(hand.cards)),
                target=hand.target,
                outcome=result.parts[name].outcome,
                hints=result.parts[name].hints,
                points=result.parts[name].points,
                seconds=result.parts[name].seconds,
                streak=result.standings.scores[name].streak,
                predicted=predicted if predicted < math.inf else None,
                daily=daily.isoformat() if daily else None,
                pace=self._options.race,
            )
            for name in people
        }

    @contextmanager
    def _or_go_on_unsaved(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            if not self._failed:
                self.news.append(("", Line(words=Phrase("unsaved", cause=problem), style="warning")))
            self._saving, self._failed = False, True
