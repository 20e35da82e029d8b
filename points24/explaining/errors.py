"""An error in a few lines: what went wrong, the learner's own lines, and the advice that is proven."""

import os
import re
from traceback import format_exception, format_exception_only, walk_tb
from types import TracebackType

from metagpt.actions import Action
from pydantic import ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

from points24.addressing import name_of
from points24.explaining.case import Case
from points24.explaining.causes import advice_on, shown
from points24.explaining.hiding_keys import hide_keys
from points24.explaining.own_code import Line, definition_of, is_own
from points24.explaining.team_error import TeamError
from points24.rules.phrase import Phrase, Problem
from points24.texts.wording import Texts

WHOLE_TRACEBACK = "POINTS24_TRACEBACK"
MOST_CHARACTERS, MOST_FRAMES = 400, 4


def wants_the_whole_traceback() -> bool:
    return os.environ.get(WHOLE_TRACEBACK, "0") not in ("", "0")


def explanation(case: Case, lang: str) -> str:
    """Explain the error of this case."""
    error = case.errors[-1]
    if isinstance(error, TeamError):
        return str(error)
    advice = advice_on(case, "error", "last")
    places = [*case.own_lines[-MOST_FRAMES:], *(line for _, line in advice if line)] or _where_the_turn_is_written(case)
    lines = [
        _heading(case, _words_of(error, case)),
        *map(shown, dict.fromkeys(places)),
        *(
            Phrase("indented", indent="  ", words=line)
            for line in (error.commands if isinstance(error, Problem) else ())
        ),
        *(words for words, _ in advice),
    ]
    text = "\n".join(map(Texts(lang).of, lines))
    if wants_the_whole_traceback():
        return hide_keys("".join(format_exception(case.errors[0])) + "\n" + text, case.roles)
    return hide_keys(text, case.roles) + "\n" + Texts(lang)("see_the_traceback", variable=WHOLE_TRACEBACK)


def as_a_cause(case: Case) -> BaseException:
    """Make the error fit for a logger or pytest to print: with no key in it, and with only the learner's frames."""
    error = case.errors[0]
    frames = list(walk_tb(error.__traceback__))
    for link in "__cause__", "__context__":
        if _holds_a_key(getattr(error, link), case) or (len(case.errors) > 1 and not wants_the_whole_traceback()):
            setattr(error, link, None)
    if _holds_a_key(error, case):
        error = _without_keys(error, case)
    traceback = None
    for frame, number in reversed(frames):
        if is_own(frame.f_code.co_filename) or wants_the_whole_traceback():
            traceback = TracebackType(traceback, frame, -1, number)
    return error.with_traceback(traceback)


def _heading(case: Case, words: Phrase | str) -> Phrase:
    if not case.turn:
        return Phrase("indented", indent="", words=words)
    owners = [frame.f_locals.get("self") for frame, _ in case.frames if frame.f_code.co_name == "run"]
    actions = [owner.name for owner in owners if isinstance(owner, Action)]
    if actions:
        return Phrase("failed_in", role=name_of(case.turn.role), action=actions[0], error=words)
    return Phrase("failed", role=name_of(case.turn.role), error=words)


def _words_of(error: BaseException, case: Case) -> Phrase | str:
    if isinstance(error, Problem):
        return error
    if isinstance(error, ValidationError):  # pydantic's own text quotes the input, which may be settings with a key
        faults = [f"{'.'.join(map(str, (error.title, *fault['loc'])))}: {fault['msg']}" for fault in error.errors()]
        words = f"ValidationError: {'; '.join(faults)}"
    else:
        words = "".join(format_exception_only(error)).partition("For further information")[0]
        words = re.sub(r"^[\w.<>]+\.(?=\w+\b)", "", words)  # the module of the error's class
    return hide_keys(" ".join(words.split()), case.roles)[:MOST_CHARACTERS]


def _where_the_turn_is_written(case: Case) -> list[Line]:
    """Give a line for an error that arose only after the learner's code had returned."""
    if not (case.turn and case.turn.action):
        return []
    line = definition_of(type(case.turn.role)._act) or definition_of(type(case.turn.action).run)
    return [line] if line else []


def _holds_a_key(error: BaseException | None, case: Case) -> bool:
    if error is None:
        return False
    text = "".join(format_exception(error, limit=0))
    return hide_keys(text, case.roles) != text


def _without_keys(error: BaseException, case: Case) -> BaseException:
    if isinstance(error, ValidationError):  # it cannot be changed, so it is made again without its input
        faults = [
            InitErrorDetails(type=PydanticCustomError(fault["type"], fault["msg"]), loc=fault["loc"], input=None)
            for fault in error.errors()
        ]
        error = ValidationError.from_exception_data(error.title, faults, hide_input=True)
    error.args = tuple(hide_keys(part, case.roles) if isinstance(part, str) else part for part in error.args)
    return RuntimeError(_words_of(error, case)) if _holds_a_key(error, case) else error
