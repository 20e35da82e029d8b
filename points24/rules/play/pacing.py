"""How long a result stays at a served table."""

from typing import Literal

from points24.rules.play.clock import Clock, GameClock
from points24.rules.play.seats import Seats
from points24.rules.score import Result

# The players set it at a table of friends. A class follows its host or, if the host lets it, the clock.
PaceSetter = Literal["players", "host", "clock"]

WIN_SECONDS, READING_SECONDS = 4, 6  # the longer is for a result with a solution to take in


class Pacing:
    def __init__(self, set_by: PaceSetter, clock: Clock) -> None:
        self.set_by, self.paused = set_by, False
        self.have_read: set[str] = set()  # those who have pressed Next
        self.clock = GameClock(clock)  # how long the result has stayed, while it was due to go by itself

    def show_a_result(self) -> None:
        self.have_read, self.clock = set(), GameClock(self.clock.real)

    def seconds_for(self, result: Result, seats: Seats) -> float | None:
        """Give the seconds for which this result stays; None if it waits for Next."""
        if self.paused or self.set_by == "host":
            return None
        if self.set_by == "clock":
            return READING_SECONDS
        people = [seat for seat in seats.playing if seat.person]
        is_alone = len(people) == 1 and people[0].has_a_next_button
        if is_alone and (result.winner != people[0].name or result.hints):
            return None
        return WIN_SECONDS if result.outcome == "solved" else READING_SECONDS

    def all_have_read(self, readers: list[str]) -> bool:
        return self.set_by == "players" and not self.paused and bool(readers) and self.have_read.issuperset(readers)
