"""How long a player waits for the next cards: in version 1, and in version 2 with a slow dealer."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from processes import V1, V2, Process
from served import slow_model

MODEL_SECONDS, HANDS = 0.5, 21
THINKING_SECONDS = MODEL_SECONDS + 0.1  # the model's time, and that of the request itself


def wait_for_cards(*arguments: str) -> float:
    """Give the median milliseconds from giving a hand up to the next prompt."""
    with tempfile.TemporaryDirectory() as folder:
        game, times = Process(Path(folder), *arguments), []
        game.wait_for_prompt()
        for _ in range(HANDS):
            time.sleep(THINKING_SECONDS)
            began = time.perf_counter()
            game.input.write(b"deal\n")
            game.wait_for_prompt()
            times.append(1000 * (time.perf_counter() - began))
        game.finish()
    return statistics.median(times)


def main() -> None:
    hands = (f"[1, 2, {third}, {fourth}]" for third in range(3, 14) for fourth in range(third, 14))
    with slow_model(MODEL_SECONDS, hands) as address:
        by_rule, by_model = wait_for_cards(V1), wait_for_cards(V2, "--base_url", address)
    print(f"The next cards: {by_rule:.1f} ms in version 1, {by_model / by_rule:.2f} times with a slow dealer")
    if by_model > 2 * by_rule:
        sys.exit("Over the limit: 2 times.")


if __name__ == "__main__":
    main()
