"""Ending quietly on Ctrl-C, SIGTERM and SIGHUP, at any moment. It imports little, as it must come first."""

import _signal as signal  # the same without `enum`, which takes longer to import than all the rest
import os
import sys

OUR_PROGRAMS = (
    "play24",
    "play24-v2",
    "calc24",
    "sheet24",
    "grade24",
    "new24",
    "play_24_points_game_v1",
    "play_24_points_game_v2",
)
ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def guard_our_commands() -> None:
    """Make our own commands exit quietly on a signal. A program that only imports the package keeps its handlers."""
    if os.path.splitext(os.path.basename("".join(sys.argv[:1])))[0] in OUR_PROGRAMS:
        handle(exit_at_once)


def handle(handler: object) -> dict[int, object]:
    """Set this handler for the signals that end a game, and return the old ones. Under nohup, SIGHUP stays ignored."""
    wanted = [number for number in ENDINGS if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN]
    return {number: signal.signal(number, handler) for number in wanted}


def exit_at_once(number: int, frame: object) -> None:
    """End the process with the signal's status.

    An exception would not do: raised inside an import, it can be swallowed, or make pydantic's core panic.
    """
    os._exit(128 + number)
