"""The cost of a turn, and the memory, in short and long games, and beside a coach who remembers everything."""

import statistics
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from processes import ROOT, V1, Process

MOVES = [b"1+2+3+4\n", b"hint\n", b"help\n", b"1+$\n", b"deal\n"]


def play(turns: int, *arguments: str) -> tuple[float, float]:
    """Give the milliseconds of a turn, and the peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        game = start(folder, V1, *arguments)
        milliseconds, megabytes = take_turns(game, turns), game.finish()
    print(f"{turns:6,} turns  {milliseconds:.2f} ms a turn  {megabytes:.0f} MB", *arguments)
    return milliseconds, megabytes


def play_with_a_coach() -> float:
    """Give the cost of a turn near turn 8,000 over that near turn 1,000. Two games take turns, to share any noise."""
    with tempfile.TemporaryDirectory() as folder:
        young, old = (start(folder, str(ROOT / "examples/coach.py")) for _ in range(2))
        take_turns(young, 750)
        take_turns(old, 7_750)
        times = [(take_turns(young, 25), take_turns(old, 25)) for _ in range(20)]
        young.finish()
        old.finish()
    early, late = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"With a coach: {early:.2f} ms at turn 1,000, {late:.2f} ms at turn 8,000, {late / early:.2f} times that.")
    return late / early


def start(folder: str, program: str, *arguments: str) -> Process:
    game = Process(Path(folder), program, "--seed", "1", *arguments)
    game.wait_for_prompt()
    return game


def take_turns(game: Process, turns: int) -> float:
    """Give the mean milliseconds of these turns."""
    started = time.perf_counter()
    for move in islice(cycle(MOVES), turns):
        game.input.write(move)
        game.wait_for_prompt()
    return (time.perf_counter() - started) / turns * 1000


def main() -> None:
    (short_time, short_memory), (long_time, long_memory) = play(2_000), play(20_000)
    print(
        f"The long game takes {long_time / short_time:.2f} of the time a turn and {long_memory - short_memory:+.0f} MB."
    )
    (_, early), (_, late) = play(75, "--size", "6"), play(375, "--size", "6")
    print(f"With six cards, 150 hands take {late - early:+.0f} MB over 30.")
    slowing = max(long_time / short_time, play_with_a_coach())
    if slowing > 1.2 or long_memory > short_memory + 20 or late > early + 20:
        sys.exit("Over the limit: 1.20 of the time, +20 MB.")


if __name__ == "__main__":
    main()
