"""Reading a line from the input box of a Jupyter notebook."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread
from typing import Any


def notebook_shell() -> Any:
    """Give IPython's shell if it is a notebook's, or else None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


class NotebookKeyboard:
    """Reads from a notebook's input box.

    `input` waits in a thread, so that the other roles go on. A box stays open when its hand ends.
    """

    echoes = True

    def __init__(self, ask_to_close_the_box: Callable[[], None]) -> None:
        self._ask_to_close_the_box = ask_to_close_the_box
        self._box: tuple[Thread, Future[str | None]] | None = None

    async def read(self, prompt: str) -> str | None:
        if not self._box:
            line: Future[str | None] = Future()
            self._box = Thread(target=copy_context().run, args=[_ask, prompt, line], daemon=True), line
            notebook_shell().events.register("post_execute", self._close_the_box)
            self._box[0].start()
        while not self._box[1].done():
            await asyncio.sleep(0.05)  # a kernel whose loop is fast asleep does not notice an interrupt
        typed = self._box[1].result()
        self._close_the_box()
        return typed

    def _close_the_box(self) -> None:
        """Stop waiting for the input box, at the latest when the cell ends, or it would take the next cell's input."""
        if self._box:
            (thread, line), self._box = self._box, None
            notebook_shell().events.unregister("post_execute", self._close_the_box)
            if not line.done():
                from ctypes import c_ulong, py_object, pythonapi  # a thread can be interrupted in no other way

                pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread.ident or 0), py_object(KeyboardInterrupt))
                thread.join(1)
                self._ask_to_close_the_box()  # a kernel cannot, and JupyterLab runs no cell while a box is open


def _ask(prompt: str, line: Future[str | None]) -> None:
    try:
        line.set_result(input(prompt))
    except (EOFError, KeyboardInterrupt, NotImplementedError):  # a notebook that is run as a batch has no box
        line.set_result(None)
