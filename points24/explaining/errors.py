"""A role's error in a few lines: the role, the cause, the learner's own line, and the mend."""

import sysconfig
import traceback
from collections.abc import Iterator
from pathlib import Path

from metagpt.roles import Role

from points24.explaining.onlooker import Failure, name_of
from points24.rules.phrase import Phrase, Problem

OTHERS_CODE = [
    Path(__file__).parents[1],
    *(Path(sysconfig.get_path(part)) for part in ("stdlib", "purelib", "platlib")),
]
MOST_CHARACTERS = 400


def explain_error(failure: Failure) -> Iterator[Phrase]:
    role, error, action = failure
    name = name_of(role)
    thinks_as_usual = type(role)._think is Role._think
    if thinks_as_usual and not role.actions:
        yield Phrase("has_no_action", role=name)
        yield from _place(_definition(role, "__init__"))
        return
    yield Phrase("failed_in" if action else "failed", role=name, action=action, error=_words_of(error))
    yield from _place(_own_line_in(error) or _definition(role, "_act"))
    if "coroutine" in str(error):
        yield Phrase("mend_await")
    elif thinks_as_usual and not action and len(role.actions) > 1:
        yield Phrase("mend_several_actions")
    for command in error.commands if isinstance(error, Problem) else ():
        yield Phrase("indented", indent="  ", words=command)


def _words_of(error: BaseException) -> Phrase | str:
    if isinstance(error, Problem):
        return error
    words = " ".join(str(error).partition("For further information")[0].split())  # pydantic adds a link
    return f"{type(error).__name__}: {words[:MOST_CHARACTERS]}"


def _own_line_in(error: BaseException) -> traceback.FrameSummary | None:
    return next(filter(_is_the_learners, reversed(traceback.extract_tb(error.__traceback__))), None)


def _definition(role: Role, method: str) -> traceback.FrameSummary | None:
    """Give the line at which the learner has defined this method, for an error that arose only after it returned."""
    code = getattr(type(role), method).__code__
    line = traceback.FrameSummary(code.co_filename, code.co_firstlineno, method)
    return line if _is_the_learners(line) else None


def _is_the_learners(line: traceback.FrameSummary) -> bool:
    return not line.filename.startswith("<frozen") and not any(map(Path(line.filename).is_relative_to, OTHERS_CODE))


def _place(line: traceback.FrameSummary | None) -> list[Phrase]:
    return [Phrase("own_line", path=line.filename, number=line.lineno, code=line.line or "")] if line else []
