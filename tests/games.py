"""Playing whole games through the real Team, with a scripted keyboard."""

import asyncio
import inspect
import io
import re
import runpy
import subprocess
import sys
import tempfile
from datetime import date
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import play_24_points_game_v1
import play_24_points_game_v2
from points24.rules.options import ModelOptions, Options
from points24.terminal.console import Console

ROOT = Path(__file__).resolve().parents[1]
V1, V2 = str(ROOT / "play_24_points_game_v1.py"), str(ROOT / "play_24_points_game_v2.py")
GRADE24 = str(ROOT / "points24/grade24.py")
PATIENCE = 15  # seconds for a process or a browser to do what takes it about one


class ScriptedClock:
    """Stands still, except while the scripted player thinks."""

    def __init__(self, day=date(2027, 1, 4)):
        self.time, self.day, self.sleepers = 0.0, day, []

    def now(self):
        return self.time

    def today(self):
        return self.day

    async def sleep(self, seconds):
        self.sleepers.append((self.time + seconds, alarm := asyncio.Event()))
        await alarm.wait()

    async def advance(self, seconds):
        """If whoever wakes ends the hand, that cancels this along with the prompt."""
        end = self.time + seconds
        await settle()
        while due := [sleeper for sleeper in self.sleepers if sleeper[0] <= end]:
            self.sleepers.remove(first := min(due, key=lambda sleeper: sleeper[0]))
            self.time = first[0]
            first[1].set()
            await settle()
        self.time = end


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


class ScriptedKeyboard:
    """Types each line in turn. A number is seconds of thought, and a function is called, or awaited."""

    echoes = False

    def __init__(self, lines, clock):
        self.lines, self.clock = iter(lines), clock

    async def read(self, prompt):
        for line in self.lines:
            await self.think()
            if isinstance(line, str):
                return line
            if inspect.isawaitable(waiting := line() if callable(line) else self.clock.advance(line)):
                await waiting
        await self.think()
        return None

    async def think(self):
        """Think for as long as a model takes over the next hand, so that its requests come in a known order."""
        if dealing := [task for task in asyncio.all_tasks() if "DealCards.run" in repr(task.get_coro())]:
            await asyncio.wait(dealing)


def until(condition):
    """For a script: think until the server, in its own thread, has got that far."""

    async def wait():
        for _ in range(4_000):  # eight seconds, or longer on a machine that is busy
            if condition():
                return
            await asyncio.sleep(0.002)
        raise AssertionError("waited in vain")

    return wait


until_the_hand_ends = until(lambda: False)


def scripted_console(*lines, lang="en", clock=None):
    clock = clock or ScriptedClock()
    return Console(lang, ScriptedKeyboard(lines, clock), io.StringIO(), clock)


class Transcript(str):
    @property
    def trace(self):
        return re.findall(r"^\[trace\] (.*)", self, re.MULTILINE)

    @property
    def actions(self):
        """After the opening requirement and the first deal."""
        return [line.split()[1] for line in self.trace[2:]]

    @property
    def deals(self):
        return self.contents("DealCards")

    @property
    def points(self):
        """For each hand that was won."""
        return [int(points) for points in re.findall(r"\+(\d+) points?", self)]

    def contents(self, action):
        return [line.partition(": ")[2] for line in self.trace if line.split()[1] == action]


def _run(entry, options, lines, clock):
    console = scripted_console(*lines, lang=options.lang, clock=clock)
    asyncio.run(entry.play(options, console))
    return Transcript(console.file.getvalue())


def play(*lines, clock=None, **options):
    return _run(play_24_points_game_v1, Options(**{"trace": True, "seed": 1} | options), lines, clock)


def play_v2(server, *lines, clock=None, **options):
    options = {"trace": True, "seed": 1, "base_url": server.url} | options
    return _run(play_24_points_game_v2, ModelOptions(**options), lines, clock)


def run_script(script, *arguments, typed="", cwd="."):
    """As `python script arguments` with `typed` on a pipe, but in this process, which is a second quicker."""
    output, errors, status = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO(), 0
    with tempfile.TemporaryFile("w+", encoding="utf-8") as keys, pytest.MonkeyPatch.context() as patch:
        keys.write(typed)
        keys.seek(0)
        patch.chdir(cwd)
        patch.setattr(sys, "argv", [str(script), *map(str, arguments)])
        for name, stream in ("stdin", keys), ("stdout", output), ("stderr", errors):
            patch.setattr(sys, name, stream)
        try:
            runpy.run_path(str(script), run_name="__main__")
        except SystemExit as exit:
            status = exit.code or 0
    shown = Transcript(output.buffer.getvalue().decode())
    return subprocess.CompletedProcess(script, status, shown, errors.getvalue())


def run_program(text, *arguments, **details):
    """Likewise, for a program that is in no file yet."""
    (script := Path.home() / "program.py").write_text(text, "utf-8")
    return run_script(script, *arguments, **details)


def run_command(command, *arguments):
    """Likewise, for one of the installed commands."""
    (entry,) = entry_points(group="console_scripts", name=command)
    return run_program(f"from {entry.module} import main; main()", *arguments)


def run_python(*arguments, typed="", **kwargs):
    """In a process of its own, for tests of what only a process has: its imports, signals and encodings."""
    typed = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], input=typed, capture_output=True, timeout=300, **kwargs
    )
    done.stdout, done.stderr = Transcript(done.stdout.decode()), done.stderr.decode()
    return done
