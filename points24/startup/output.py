"""Where log lines and a model's replies are printed, once MetaGPT has been prepared."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any
from weakref import ref

from metagpt import logs
from metagpt.const import METAGPT_ROOT
from metagpt.environment import Environment

from points24.startup.metagpt_warnings import show_metagpts_warnings
from points24.texts.wording import printable

# A plain Team tells of a role's error, and of each try that failed, only by logging it from these functions.
ROLE_ERRORS = [("metagpt.utils.common", "wrapper"), ("metagpt.utils.common", "log_it")]

_game_on_screen: Callable[[], Environment | None] | None = None


def direct_the_output() -> None:
    """Set the log and the printing of replies up as MetaGPT does, less its routine lines and any reply in a game."""
    _set_up_the_log()
    _set_up_the_replies()


def _set_up_the_log() -> None:
    """Log a learner's lines and MetaGPT's warnings. `logger.enable("metagpt")` or `define_log_level` adds the rest."""
    logs.logger.disable("metagpt")
    show_metagpts_warnings()
    logs.logger.add(_to_standard_error, level="INFO", filter=_is_to_be_shown, colorize=os.isatty(2))
    folder = str(METAGPT_ROOT).replace("{", "{{").replace("}", "}}")  # loguru fills in what is in braces
    # With the delay, the file is made only for its first line.
    logs.logger.add(folder + "/logs/{time:YYYYMMDD}.txt", level="DEBUG", filter=_is_for_the_file, delay=True)

    define_as_usual = logs.define_log_level

    def define_log_level(*args: Any, **kwargs: Any) -> Any:
        logs.logger.enable("metagpt")
        return define_as_usual(*args, **kwargs)

    logs.define_log_level = define_log_level


def _is_to_be_shown(record: Any) -> bool:
    """Of MetaGPT's lines on a role's error, leave out the one on resuming, and all if the team explains it itself."""
    is_left_out = record["level"].name != "ERROR" or record["extra"].get("errors_are_explained")
    return not (_is_about_a_roles_error(record) and is_left_out)


def _is_for_the_file(record: Any) -> bool:
    return not _is_about_a_roles_error(record)


def _is_about_a_roles_error(record: Any) -> bool:
    return (record["name"], record["function"]) in ROLE_ERRORS


def errors_are_explained() -> AbstractContextManager[Any]:
    """Give a block in which MetaGPT logs no traceback of a role's error."""
    block: AbstractContextManager[Any] = logs.logger.contextualize(errors_are_explained=True)
    return block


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
