"""Measure check_reply on usual and on hostile replies, and a report card beside the reading of its records."""

import json
import random
import sys
import tempfile
import time
import timeit
from functools import partial
from itertools import product
from pathlib import Path

from calc_24_points import solve
from points24 import check_reply
from points24.grading.records import Records, Trial
from points24.grading.report_card import ReportCard
from points24.rules.levels import Variant

TRIALS = 13_620
WORKING = "Let me try {0} + {1}, and then times {2}. That leaves {3} over, so I go back and try another way.\n" * 10
FRAMES = [
    "...",
    "<answer>Answer:...\\boxed{}.</answer>",
    "Answer: 1*2*3*4...x",
    "\\boxed{1...}",
    "\\boxed{1*2*3*4}...",
    "1*2*3*4 = 24...",
]
RUNS = [
    *" \n:：([{}*$\\=1",
    "Answer: ",
    "<answer>",
    "\\boxed{",
    "\\boxed{24}",
    "<think>",
    '"answer": ',
    "1+2=3\n",
    "no ",
    "is ",
    "1+2=",
    "<|end|>",
]


def replies_a_second(strict: bool, mark: str) -> float:
    hands = list(Variant().hands())
    replies = [WORKING.format(*cards) + mark.format(solve(cards) or "no solution") for cards in hands]
    times = []
    for _ in range(5):
        began = time.perf_counter()
        right = sum(bool(check_reply(reply, cards, strict=strict)) for reply, cards in zip(replies, hands, strict=True))
        times.append(time.perf_counter() - began)
    if right != len(hands):
        sys.exit(f"Only {right} of {len(hands)} right replies were accepted.")
    return len(hands) / min(times)


def growth_on_long_runs() -> float:
    """Give the most that the time grows by when a reply with a long run of one thing grows tenfold, to 100,000."""

    def seconds(reply: str) -> float:
        readings = [partial(check_reply, reply, [1, 2, 3, 4], strict=strict) for strict in (False, True)]
        return sum(min(timeit.repeat(reading, number=1, repeat=3)) for reading in readings)

    growths = {}
    for frame, run in product(FRAMES, RUNS):
        short, long = (seconds(frame.replace("...", run * (length // len(run)))) for length in (10_000, 100_000))
        growths[frame, run] = long / short, long
    (frame, run), (growth, _) = max(growths.items(), key=lambda entry: entry[1][0])
    slowest = max(long for _, long in growths.values())
    print(
        f"{len(growths)} long runs: ten times the text takes at most {growth:.1f} times as long ({run!r} in {frame!r})"
    )
    print(f"The slowest, of 100,000 characters, takes {slowest:.2f} s for both readings")
    return growth


def reading_and_reporting() -> tuple[float, float]:
    chance = random.Random(24)
    with tempfile.TemporaryDirectory() as folder:
        records = Records(Path(folder, "run.jsonl"), {"models": {"deal": {"model": "m", "url": ""}}}, {"deal": {}})
        for row in range(TRIALS):
            cards = chance.choices(range(1, 14), k=4)
            records.add(Trial("dealing", row, cards, outcomes={"usable": True}, replies=[json.dumps(cards)]))
        began = time.perf_counter()
        card = ReportCard(trials=records.resume())
    read = time.perf_counter()
    card.figures()
    return read - began, time.perf_counter() - read


def main() -> None:
    strict = replies_a_second(True, "<answer>{}</answer>")
    print(f"check_reply, strict: {strict:,.0f} replies a second, of about 1,000 characters")
    for mark in ("<answer>{}</answer>", "Answer: {}", "{}"):
        lenient = replies_a_second(False, mark)
        print(f"Lenient, ending in {mark.format('...')}: {lenient:,.0f}; strict is {strict / lenient:.1f} times that")
    growth = growth_on_long_runs()
    reading, reporting = reading_and_reporting()
    print(f"{TRIALS:,} trials: read in {reading:.3f} s, reported in {reporting:.3f} s: {reporting / reading:.2f} times")
    if reporting > reading or growth > 20:
        sys.exit("Over a limit: docs/performance.md has them.")


if __name__ == "__main__":
    main()
