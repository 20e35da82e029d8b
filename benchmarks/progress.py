"""Start-up, a turn and --stats with 100,000 saved hands, beside the same with none; and an export."""

import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from processes import V1, Process

from points24.progress.store import SavedHand
from points24.rules.cards import spell
from points24.rules.difficulty import difficulty
from points24.rules.levels import graded

SAVED, PUPILS, RUNS, TURNS = 100_000, 300, 9, 100


def fill(folder: Path, saved: int = SAVED, names: Sequence[str] = ("David",)) -> None:
    chance = random.Random(24)
    hands = [(spell(cards), difficulty(cards)) for cards in sorted(graded("easy") | graded("medium") | graded("hard"))]
    rows = []
    for index in range(saved):
        day, (cards, predicted) = date.today() - timedelta((saved - index) // 100), chance.choice(hands)
        outcome = chance.choice(["solved", "solved", "solved", "skipped"])
        rows.append(SavedHand(day.isoformat(), cards, 24, outcome, 0, 10, chance.uniform(3, 90), index % 9, predicted))
    with closing(sqlite3.connect(next(folder.rglob("progress.sqlite3")))) as database, database:
        columns = ", ".join(SavedHand._fields)
        insert = f"INSERT INTO hands (player, {columns}) VALUES (?{', ?' * len(rows[0])})"
        database.executemany(insert, [(chance.choice(names), *row) for row in rows])
        database.execute("INSERT INTO missed (player, cards, target) SELECT DISTINCT player, cards, target FROM hands")


def play(folder: Path, *options: str) -> float:
    """The seconds of a turn that wins a hand and saves it."""
    game = Process(folder, V1, "--name", "David", "--cards", "1 2 3 4;" * TURNS, *options)
    game.wait_for_prompt()
    prompted = time.perf_counter()
    for _ in range(TURNS):
        game.input.write(b"1*2*3*4\n")
        game.wait_for_prompt()
    turn = (time.perf_counter() - prompted) / TURNS
    game.finish()
    return turn


def first_prompt(folder: Path, *options: str) -> float:
    started = time.perf_counter()
    game = Process(folder, V1, "--name", "David", *options)
    game.wait_for_prompt()
    took = time.perf_counter() - started
    game.finish()
    return took


def stats(folder: Path, *options: str) -> float:
    """Give the median seconds of --stats."""
    times = []
    for _ in range(RUNS):
        started = time.perf_counter()
        Process(folder, V1, "--stats", *options).finish()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def export(pupils: int, saved: int) -> float:
    with tempfile.TemporaryDirectory() as name:
        first_prompt(folder := Path(name))
        fill(folder, saved, [f"Pupil {number}" for number in range(pupils)])
        return stats(folder, "--csv")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        full = Path(tempfile.mkdtemp(dir=name))
        play(full)
        fill(full)

        def both(work: Callable[[Path], float]) -> list[float]:
            runs = [(work(Path(tempfile.mkdtemp(dir=name))), work(full)) for _ in range(RUNS)]
            return list(map(statistics.median, zip(*runs, strict=True)))

        times = {
            "Start-up": both(first_prompt),
            "Start-up, --ladder": both(lambda folder: first_prompt(folder, "--ladder")),
            "A turn": both(play),
            "A turn, --ladder": both(lambda folder: play(folder, "--ladder")),
        }
        listing = stats(full)
    for work, (none, many) in times.items():
        print(f"{work}: {none * 1000:.1f} ms with none, {many * 1000:.1f} ms with {SAVED:,}: {many / none:.2f} times")
    start = times["Start-up"][0]
    print(f"--stats: {listing:.2f} s, {listing / start:.2f} of a start")
    few, school = export(PUPILS // 10, SAVED // 10), export(PUPILS, SAVED)
    print(f"Exporting {PUPILS} pupils: {school:.2f} s, {school / few:.1f} times a tenth of them and of their hands")
    if any(many > 1.2 * none for none, many in times.values()) or listing > start or school > 15 * few:
        sys.exit("Over a limit: docs/performance.md has them.")


if __name__ == "__main__":
    main()
