"""What a proof may look at, and what it gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from traceback import walk_tb
from types import FrameType
from typing import Any

from metagpt.environment import Environment
from metagpt.roles import Role

from points24.explaining.own_code import Line, own_lines
from points24.explaining.record import RunRecord, Turn


@dataclass
class Case:
    """A team and the record of its run; or an error, with those and the turn if it arose in one."""

    env: Environment | None = None
    record: RunRecord = field(default_factory=RunRecord)
    error: BaseException | None = None
    turn: Turn | None = None

    @property
    def roles(self) -> list[Role]:
        return list(self.env.roles.values()) if self.env else []

    @cached_property
    def errors(self) -> list[BaseException]:
        """The error and, if MetaGPT tried again and gave up, that of its last try."""
        errors = [self.error] if self.error else []
        while errors and type(errors[-1]).__name__ == "RetryError" and errors[-1].__cause__:
            errors.append(errors[-1].__cause__)
        return errors

    @cached_property
    def frames(self) -> list[tuple[FrameType, int]]:
        """The error's frames with their line numbers, the innermost last."""
        return [frame for error in self.errors for frame in walk_tb(error.__traceback__)]

    @cached_property
    def own_lines(self) -> list[Line]:
        return own_lines((frame.f_code.co_filename, number) for frame, number in self.frames)

    def variables_in(self, *functions: str) -> dict[str, Any]:
        """Give the variables of the innermost frame of these functions of MetaGPT's; none if the error has no such."""
        for frame, _ in reversed(self.frames):
            if frame.f_code.co_name in functions and str(frame.f_globals.get("__name__")).startswith("metagpt."):
                return dict(frame.f_locals)
        return {}


# A proof gives the facts for its cause's text, once for each time that the mistake was made. "line" is the learner's.
Facts = dict[str, Any]
Proof = Callable[[Case], Iterator[Facts]]
