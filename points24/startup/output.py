"""Where log lines and a model's replies are printed, once MetaGPT has been prepared."""

import os
import re
import sys
from collections.abc import Callable
from typing import Any
from weakref import ref

from metagpt import logs
from metagpt.const import METAGPT_ROOT
from metagpt.environment import Environment

from points24.texts.wording import printable

ROLE_ERRORS = "metagpt.utils.common"  # a plain Team tells of a role's error only by logging it from this module

_game_on_screen: Callable[[], Environment | None] | None = None


def direct_the_output() -> None:
    """Set the log and the printing of replies up as MetaGPT does, less its own log lines and any reply in a game."""
    _set_up_the_log()
    _set_up_the_replies()


def _set_up_the_log() -> None:
    """Log only a learner's lines, until `logger.enable("metagpt")` or `define_log_level` is called."""
    logs.logger.disable("metagpt")
    logs.logger.enable(ROLE_ERRORS)
    logs.logger.add(_to_standard_error, level="INFO", filter={ROLE_ERRORS: "ERROR"}, colorize=os.isatty(2))
    folder = str(METAGPT_ROOT).replace("{", "{{").replace("}", "}}")  # loguru fills in what is in braces
    # With the delay, the file is made only for its first line.
    logs.logger.add(folder + "/logs/{time:YYYYMMDD}.txt", level="DEBUG", filter={ROLE_ERRORS: False}, delay=True)

    define_as_usual = logs.define_log_level

    def define_log_level(*args: Any, **kwargs: Any) -> Any:
        logs.logger.enable("metagpt")
        return define_as_usual(*args, **kwargs)

    logs.define_log_level = define_log_level


def _set_up_the_replies() -> None:
    print_as_usual = logs._llm_stream_log

    def print_reply(text: str) -> None:
        if not _a_game_is_on_the_screen():
            print_as_usual(re.sub(r"[^\n\t]+", lambda line: printable(line[0]), text))

    logs.set_llm_stream_logfunc(print_reply)


def give_the_screen_to(env: Environment | None) -> None:
    """Print no model's reply while this team is at work. A reply could give a solution away."""
    global _game_on_screen
    _game_on_screen = ref(env) if env else None


def _a_game_is_on_the_screen() -> bool:
    env = _game_on_screen and _game_on_screen()
    return env is not None and not env.is_idle


def _to_standard_error(line: str) -> None:
    """Write to whichever stream is standard error now: a notebook or a test may have replaced it."""
    print(line, end="", file=sys.stderr, flush=True)
