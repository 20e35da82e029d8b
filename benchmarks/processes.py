"""Starting the game as a user would, for the benchmarks that time whole processes."""

import os
import subprocess
import sys
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parents[1]
V1, V2 = str(ROOT / "play_24_points_game_v1.py"), str(ROOT / "play_24_points_game_v2.py")


class Process:
    """A Python process on pipes, with `folder` as its home and working folder."""

    def __init__(self, folder: Path, *arguments: str) -> None:
        # Timings need cached bytecode.
        env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        env |= {"HOME": str(folder), "METAGPT_PROJECT_ROOT": str(folder), "LC_ALL": "C.UTF-8"}
        env["XDG_DATA_HOME"] = str(folder)
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        command = [sys.executable, *arguments]
        self.popen = subprocess.Popen(command, cwd=folder, env=env, stdin=pipe, stdout=pipe, stderr=quiet, bufsize=0)
        assert self.popen.stdin
        assert self.popen.stdout
        self.input: IO[bytes] = self.popen.stdin
        self.output: IO[bytes] = self.popen.stdout

    def wait_for_prompt(self) -> None:
        seen = b""
        while not seen.endswith(b"David> "):
            if not (more := self.output.read(65536)):
                raise RuntimeError(f"{self.popen.args!r} ended before its prompt")
            seen = seen[-8:] + more

    def finish(self) -> float:
        """End its input and return its peak memory in MB."""
        self.input.close()
        self.output.read()
        peak = os.wait4(self.popen.pid, 0)[2].ru_maxrss
        return peak / (2**20 if sys.platform == "darwin" else 2**10)
