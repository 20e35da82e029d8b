"""The cost of a turn, and the memory, in a game of 2,000 turns and in one of 20,000."""

import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from processes import V1, Process

MOVES = [b"1+2+3+4\n", b"hint\n", b"help\n", b"1+$\n", b"deal\n"]


def play(turns: int, *arguments: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        game = Process(Path(folder), V1, "--seed", "1", *arguments)
        game.wait_for_prompt()
        started = time.perf_counter()
        for move in islice(cycle(MOVES), turns):
            game.input.write(move)
            game.wait_for_prompt()
        milliseconds, megabytes = (time.perf_counter() - started) / turns * 1000, game.finish()
    print(f"{turns:6,} turns  {milliseconds:.2f} ms a turn  {megabytes:.0f} MB", *arguments)
    return milliseconds, megabytes


def main() -> None:
    (short_time, short_memory), (long_time, long_memory) = play(2_000), play(20_000)
    print(
        f"The long game takes {long_time / short_time:.2f} of the time a turn and {long_memory - short_memory:+.0f} MB."
    )
    (_, early), (_, late) = play(75, "--size", "6"), play(375, "--size", "6")
    print(f"With six cards, 150 hands take {late - early:+.0f} MB over 30.")
    if long_time > 1.2 * short_time or long_memory > short_memory + 20 or late > early + 20:
        sys.exit("Over the limit: 1.20 of the time, +20 MB.")


if __name__ == "__main__":
    main()
