"""Start-up, a turn and --stats with 100,000 saved hands, beside the same with none."""

import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from processes import V1, Process

from points24.progress.store import Saved
from points24.rules.cards import spell
from points24.rules.difficulty import difficulty
from points24.rules.levels import graded

SAVED, RUNS, TURNS = 100_000, 9, 100


def fill(folder: Path) -> None:
    chance = random.Random(24)
    hands = [(spell(cards), difficulty(cards)) for cards in sorted(graded("easy") | graded("medium") | graded("hard"))]
    rows = []
    for index in range(SAVED):
        day, (cards, predicted) = date.today() - timedelta((SAVED - index) // 100), chance.choice(hands)
        outcome = chance.choice(["solved", "solved", "solved", "skipped"])
        rows.append(Saved(day.isoformat(), cards, 24, outcome, 0, 10, chance.uniform(3, 90), index % 9, predicted))
    with closing(sqlite3.connect(next(folder.rglob("progress.sqlite3")))) as database, database:
        columns = ", ".join(Saved._fields)
        database.executemany(f"INSERT INTO hands (player, {columns}) VALUES ('David'{', ?' * len(rows[0])})", rows)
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


def stats(folder: Path) -> float:
    started = time.perf_counter()
    Process(folder, V1, "--stats").finish()
    return time.perf_counter() - started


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
        listing = statistics.median(stats(full) for _ in range(RUNS))
    for work, (none, many) in times.items():
        print(f"{work}: {none * 1000:.1f} ms with none, {many * 1000:.1f} ms with {SAVED:,}: {many / none:.2f} times")
    start = times["Start-up"][0]
    print(f"--stats: {listing:.2f} s, {listing / start:.2f} of a start")
    if any(many > 1.2 * none for none, many in times.values()) or listing > start:
        sys.exit("Over the limit: 1.20 times, and --stats less than a start.")


if __name__ == "__main__":
    main()
