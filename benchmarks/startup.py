"""Time and memory from start to the first prompt, beside a plain import of MetaGPT."""

import json
import socket
import statistics
import sys
import tempfile
import time
from pathlib import Path

from processes import V1, V2, Process

from points24.startup.prepare import NO_MODEL

RUNS = 9
PLAIN = "from metagpt.team import Team; input('David> ')"


def start(folder: Path, arguments: list[str]) -> tuple[float, float]:
    started = time.perf_counter()
    process = Process(folder, *arguments)
    process.wait_for_prompt()
    return time.perf_counter() - started, process.finish()


def main() -> None:
    with tempfile.TemporaryDirectory() as name, socket.socket() as unserved:
        folder = Path(name)
        (folder / "config").mkdir()
        (folder / "config/config2.yaml").write_text(json.dumps(NO_MODEL))
        unserved.bind(("127.0.0.1", 0))
        commands = {
            "from metagpt.team import Team": ["-c", PLAIN],
            "version 1": [V1],
            "version 1, --level hard": [V1, "--level", "hard"],
            "version 2, no server": [V2, "--base_url", f"127.0.0.1:{unserved.getsockname()[1]}"],
        }
        _warm_up, *rounds = ([start(folder, command) for command in commands.values()] for _ in range(RUNS + 1))

    medians = [[statistics.median(values) for values in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    for label, (seconds, megabytes) in zip(commands, medians, strict=True):
        print(f"{label:32} {seconds:5.2f} s  {seconds / medians[0][0]:.2f} of the import  {megabytes:4.0f} MB")
    (plain, _), (first, memory), _, (second, _) = medians
    if first > 0.16 * plain or memory > 130 or second > first + 1:
        sys.exit("Over the limit: 0.16 of the import, 130 MB, version 2 within a second of version 1.")


if __name__ == "__main__":
    main()
