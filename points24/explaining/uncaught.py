"""Showing an error that nobody catches in a few lines, in a program and in a notebook."""

import sys
from types import TracebackType
from typing import Any

from points24.explaining.case import Case
from points24.explaining.errors import explanation
from points24.explaining.team_error import TeamError
from points24.rules.phrase import locale_language
from points24.texts.wording import Texts

MOST_OF_A_GROUP = 3


def explain_uncaught_errors() -> None:
    sys.excepthook = _in_a_program
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.set_custom_exc((Exception,), _in_a_notebook)


def _in_a_program(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    print(_explained(error), file=sys.stderr)


def _in_a_notebook(shell: Any, kind: type, error: Exception, traceback: TracebackType, tb_offset: Any = None) -> None:
    shell.showtraceback((TeamError, TeamError(_explained(error)), traceback))


def _explained(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "\n" + Texts(locale_language())("stopped_by_ctrl_c")
    if type(error).__name__.endswith("ExceptionGroup"):  # as from a TaskGroup
        return "\n".join(map(_explained, error.exceptions[:MOST_OF_A_GROUP]))  # type: ignore[attr-defined]
    return explanation(Case(error=error), locale_language())
