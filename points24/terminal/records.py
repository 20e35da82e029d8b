"""Saving each Result, and telling the player of a personal best or of a file that cannot be used."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from points24.progress.store import Saved, Store
from points24.rules.cards import Cards, spell
from points24.rules.difficulty import difficulty
from points24.rules.options import Options
from points24.rules.phrase import Problem
from points24.rules.score import Result, Score

if TYPE_CHECKING:
    from points24.terminal.console import Console


class Records:
    def __init__(self, console: "Console", options: Options) -> None:
        self._console, self._options, self._store = console, options, Store()
        self._saving = (console.interactive or options.name is not None) if options.save is None else options.save
        self._failed = False
        if self._saving:
            with self._or_go_on_unsaved():
                if self._store.prepare():
                    console.note(console.text("saved_in", path=self._store.path), "dim")

    def due(self, player: str) -> list[tuple[Cards, int]]:
        with self._or_go_on_unsaved():
            return self._store.due(player, self._console.clock.today())
        return []

    def save(self, result: Result, scores: dict[str, Score]) -> None:
        if not self._saving:
            return
        rows = {player: self._row(result, player, scores[player].streak) for player in result.players}
        with self._or_go_on_unsaved():
            for best in self._store.save(rows):
                self._console.add(self._console.text.of(best))

    def _row(self, result: Result, player: str, streak: int) -> Saved:
        hand, daily = result.hand, self._options.daily
        predicted = difficulty(hand.cards) if (len(hand.cards), hand.target) == (4, 24) else math.inf
        return Saved(
            day=self._console.clock.today().isoformat(),
            cards=spell(sorted(hand.cards)),
            target=hand.target,
            outcome=result.outcome_for(player),
            hints=result.hints,
            points=result.points if player == result.winner else 0,
            seconds=result.seconds,
            streak=streak,
            predicted=predicted if predicted < math.inf else None,
            daily=daily.isoformat() if daily else None,
            pace=self._options.race,
        )

    @contextmanager
    def _or_go_on_unsaved(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            if not self._failed:
                self._console.note(self._console.text("unsaved", cause=problem), "yellow")
            self._saving, self._failed = False, True
