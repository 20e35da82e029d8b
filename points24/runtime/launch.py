"""Running a game as a process: options first, then MetaGPT, then an honest exit status."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from points24 import signals
from points24.cli.command_line import CommandLine, GameOptions, discard_output
from points24.rules.options import Options
from points24.rules.phrase import locale_language
from points24.startup.prepare import prepare_metagpt
from points24.texts.wording import Texts

WAKE_SECONDS = 0.5


def launch(
    kind: type[GameOptions], play: Callable[[GameOptions], Coroutine[Any, Any, None]], /, **keywords: Any
) -> None:
    """Run `play` as a command. Its options come from the keywords or, if there are none, from the command line."""
    if _a_loop_is_running():
        print(
            Texts(locale_language())("use_play", module=play.__module__, play=play.__name__, options=kind.__name__),
            file=sys.stderr,
        )
        return
    command = CommandLine.of(keywords)
    with command.guard():
        options = command.game_options(kind)
        if options.plays_no_game:
            manage_progress(options, command.text)
            return
        with _handled_by(signals.exit_at_once):
            prepare_metagpt()
        if status := run_until_interrupted(play(options)):
            sys.exit(status)


def manage_progress(options: Options, text: Texts | None = None) -> None:
    """Do what --stats, --rename or --forget asks. None of them plays a game."""
    from points24.cli.progress_commands import show_or_edit_progress  # a game would only start more slowly for it

    show_or_edit_progress(options, text or Texts(options.lang))


def run_until_interrupted(work: Coroutine[Any, Any, None]) -> int:
    """Run the work until it ends or a signal cancels it. As a KeyboardInterrupt, MetaGPT would catch that and go on.

    Returns 0, or 128 plus the signal.
    """
    received: list[int] = []

    async def supervise() -> None:
        task = asyncio.ensure_future(work)

        def cancel(number: int, frame: object) -> None:
            if not received:
                received.append(number)
                task.get_loop().call_soon_threadsafe(task.cancel)

        with _handled_by(cancel):
            while not task.done():  # a signal that another thread has caught is handled only when this one wakes
                await asyncio.wait([task], timeout=WAKE_SECONDS)
            await task

    try:
        asyncio.run(supervise())
    except (KeyboardInterrupt, asyncio.CancelledError):  # in the line editor, Ctrl-C is a key
        received.append(signal.SIGINT)
    except OSError:
        if not received:  # after a hang-up there may be no screen for the summary
            raise
        discard_output()
    return 128 + received[0] if received else 0


def _a_loop_is_running() -> bool:
    """Tell whether an event loop runs already, as in a notebook, where the game cannot start one of its own."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


@contextmanager
def _handled_by(handler: Callable[[int, Any], None]) -> Iterator[None]:
    usual: dict[int, Any] = signals.handle(handler)
    try:
        yield
    finally:
        for number, earlier in usual.items():
            signal.signal(number, earlier)
