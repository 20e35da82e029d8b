"""Reading a line from a pipe or a plain terminal without blocking the event loop."""

import asyncio
import os
import sys
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import Protocol

LINE_BYTES = 8192  # far beyond any answer; the middle of a longer line is dropped


class Keyboard(Protocol):
    echoes: bool  # whether it shows the prompt and the typed line by itself

    async def read(self, prompt: str) -> str | None:
        """Give the next line, or None at the end of input. If cancelled, it forgets a half-typed line."""


class PlainKeyboard:
    """Reads lines from standard input.

    A read outlives the prompt that began it, so that cancelling one prompt takes no line from the next.
    """

    echoes = False

    def __init__(self) -> None:
        self._unread = b""
        self._reading: Future[bytes] | None = None

    async def read(self, prompt: str) -> str | None:
        try:
            while b"\n" not in self._unread and (more := await self._more()):
                self._unread = self._unread[:LINE_BYTES] + more
        except asyncio.CancelledError:
            self._forget_line()
            raise
        line, end, self._unread = self._unread.partition(b"\n")
        return line.decode("utf-8", errors="replace").rstrip("\r") if line or end else None

    async def _more(self) -> bytes:
        if not self._reading:
            reading = self._reading = Future()
            reading.set_running_or_notify_cancel()
            # A daemon, unlike asyncio's own threads, does not hold up the exit after Ctrl-C.
            Thread(target=lambda: reading.set_result(_read_input()), daemon=True).start()
        more = await asyncio.wrap_future(self._reading)
        self._reading = None
        return more

    def _forget_line(self) -> None:
        self._unread = b""
        if self._reading and self._reading.done():  # it was entered just as the prompt ended
            self._reading = None
        if sys.platform != "win32" and sys.stdin and sys.stdin.isatty():  # a terminal holds it until Enter
            import termios

            with suppress(termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _read_input() -> bytes:
    """Read some bytes of input. It avoids sys.stdin, as Python aborts at exit if a thread is still waiting on that."""
    try:
        return os.read(sys.stdin.fileno(), LINE_BYTES) if sys.stdin else b""
    except OSError:  # the terminal has gone
        return b""
