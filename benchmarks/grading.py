"""check_reply's pace, and the time of a report card beside that of reading its records."""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

from calc_24_points import solve
from points24 import check_reply
from points24.grading.records import Records, Trial
from points24.grading.report_card import ReportCard
from points24.rules.levels import Variant

TRIALS = 13_620
WORKING = "Let me try {0} + {1}, and then times {2}. That leaves {3} over, so I go back and try another way.\n" * 10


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


def reading_and_reporting() -> tuple[float, float]:
    chance = random.Random(24)
    with tempfile.TemporaryDirectory() as folder:
        records = Records(Path(folder, "run.jsonl"), {})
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
    reading, reporting = reading_and_reporting()
    print(f"{TRIALS:,} trials: read in {reading:.3f} s, reported in {reporting:.3f} s: {reporting / reading:.2f} times")
    if reporting > reading:
        sys.exit("Over the limit: the time of reading.")


if __name__ == "__main__":
    main()
