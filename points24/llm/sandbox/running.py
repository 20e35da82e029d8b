"""Running a model's program in Monty, with no files, network or environment; and saying where it went wrong."""

import asyncio
import os
import re
import signal
from contextlib import suppress
from pathlib import Path

from pydantic_monty import CollectString, Monty, MontyError, MontyRuntimeError, MontySyntaxError, ResourceLimits

from points24.llm.sandbox.adapting import Adapted, adapted
from points24.rules.cards import Cards
from points24.rules.phrase import Phrase, Problem

MAX_CHARACTERS, OUTPUT_BYTES = 20_000, 100_000
LIMITS = ResourceLimits(max_feed_duration_secs=5, max_memory=128 * 2**20)
PRELUDE = Path(__file__).with_name("stand_ins.py").read_text("utf-8")
# What to write instead, by the words of the error. The first that fits is given.
ADVICE = {
    "yield": "advice_yield",
    "'del'": "advice_del",
    "decorators|subclassing": "advice_classes",
    "ModuleNotFound|ImportError|module '|'_Module'": "advice_imports",
    "not supported between.*Fraction": "advice_sorting",
    "ZeroDivision": "advice_zero",
    "Timeout|Memory|Recursion": "advice_search",
    "Permission|not supported in": "advice_no_files",
    "NameError": "advice_name",
    "": "advice_line",
}


async def run_solver(program: str, cards: Cards, target: int) -> str | None:
    """Run the program's `solve`, and give what it returns. Raises Problem for anything but text or None."""
    if len(program) > MAX_CHARACTERS:
        raise Problem("program_too_long", most=MAX_CHARACTERS)
    try:
        ready = adapted(program)
    except SyntaxError as error:
        raise _failure(f"SyntaxError: {error.msg}", program, error.lineno) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise _failure(f"{type(error).__name__}: {error}", program, None) from None

    code = f"{PRELUDE}{ready.code}\nsolve({list(cards)}, {target})"
    try:
        result = await _run(code)
    except MontyError as error:
        raise _failure(str(error), program, _line_of(error, ready)) from None
    if result is not None and not isinstance(result, str):
        raise Problem("program_wrong_type", kind=type(result).__name__)
    return result


async def _run(code: str) -> object:
    """Run code in a worker of its own. AsyncMonty would not do: its threads can abort Python as it exits."""
    with Monty(request_timeout=30) as workers, workers.checkout(limits=LIMITS, os_policy={"sleep": "zero"}) as worker:
        process = worker.worker_pid
        try:
            return await asyncio.to_thread(worker.feed_run, code, print_callback=CollectString(max_bytes=OUTPUT_BYTES))
        except asyncio.CancelledError:
            if process:  # a thread cannot be cancelled, but it ends with the worker
                with suppress(OSError):
                    os.kill(process, signal.SIGTERM)
            raise


def _line_of(error: MontyError, ready: Adapted) -> int | None:
    """Find the number of the innermost line in the traceback that is the program's own."""
    frames = error.traceback() if isinstance(error, MontyRuntimeError | MontySyntaxError) else []
    lines = (frame.line - PRELUDE.count("\n") for frame in reversed(frames))
    return next((ready.origins[line] for line in lines if line in ready.origins), None)


def _failure(error: str, program: str, number: int | None) -> Problem:
    advice = Phrase(next(key for words, key in ADVICE.items() if re.search(words, error)))
    line = dict(enumerate(program.split("\n"), 1)).get(number or 0, "").strip()
    key = "program_error_at" if line else "program_error"
    return Problem(key, error=error[:200], number=number, line=line[:200], advice=advice)
