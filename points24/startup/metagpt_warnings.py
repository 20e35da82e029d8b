"""Showing MetaGPT's warnings and errors, while the rest of its log is off. They are about a learner's own code."""

import sys
from functools import partial
from typing import Any

from metagpt.logs import logger

# loguru turns a line on or off by the name of the module that logs it. With this name, and no other trick,
# `logger.disable("metagpt")` hides these lines too.
__name__ = "metagpt.warnings"

CAUSED_ON_PURPOSE = "Message no recipients"  # the lesson's roles return a message for nobody


def show_metagpts_warnings() -> None:
    logger.enable(__name__)
    vars(logger).update(warning=partial(_log, "WARNING"), error=partial(_log, "ERROR"))


def _log(level: str, message: Any, /, *args: Any, **kwargs: Any) -> None:
    caller = sys._getframe(1)
    module = str(caller.f_globals.get("__name__"))
    if module.startswith("metagpt.") and not str(message).startswith(CAUSED_ON_PURPOSE):
        place = {"name": module, "function": caller.f_code.co_name, "line": caller.f_lineno}
        logger.patch(lambda record: record.update(place)).log(level, message, *args, **kwargs)
    else:
        logger.opt(depth=1).log(level, message, *args, **kwargs)
