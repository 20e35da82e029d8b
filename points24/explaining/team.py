"""ExplainingTeam: MetaGPT's own loop, with a record of what happens in it."""

import asyncio
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from metagpt.actions import Action
from metagpt.context import Context
from metagpt.team import Team
from metagpt.utils.common import any_to_name, read_json_file
from pydantic import Field, PrivateAttr, field_validator

from points24.addressing import name_of
from points24.explaining.case import Case
from points24.explaining.causes import advice_on, lines_of
from points24.explaining.diagram import diagram
from points24.explaining.ending import ending, has_ended_on
from points24.explaining.errors import as_a_cause, explanation
from points24.explaining.hiding_keys import hide_keys
from points24.explaining.recorder import RunRecorder, current_turn
from points24.explaining.team_error import TeamError
from points24.explaining.trace import Trace
from points24.explaining.uncaught import explain_uncaught_errors
from points24.llm.budget import Budget
from points24.rules.phrase import Phrase, locale_language
from points24.startup.model_requests import spending
from points24.startup.output import errors_are_explained
from points24.startup.watch_calls import keep_the_calls_of_watch
from points24.texts.wording import Texts


class Stop(NamedTuple):
    """Why a team has stopped, as the keys of two texts."""

    in_the_trace: str
    in_the_ending: str


IDLE = Stop("trace_stop_idle", "ending_idle")
NO_ROUNDS = Stop("trace_stop_rounds", "ending_rounds")
NO_MONEY = Stop("trace_stop_money", "ending_money")
PERSON_LEFT = Stop("trace_stop_left", "ending_left")

# A learner's mistakes begin in her classes, long before there is a team.
explain_uncaught_errors()
keep_the_calls_of_watch()


class ExplainingTeam(Team):
    """A Team that tells how its run has ended, and explains a role's error.

    It says nothing if it stops after one of the Actions in `ends_on`. With `trace`, it shows every round.
    """

    ends_on: list[Any] = []
    trace: bool = False
    lang: str = Field(default_factory=locale_language, pattern="^(en|zh)$")
    _recorder: RunRecorder = PrivateAttr(default_factory=RunRecorder)

    @field_validator("ends_on", mode="before")
    @classmethod
    def _keep_the_names(cls, actions: Any) -> list[str]:
        """Keep only the Actions' names, which can be saved with the team."""
        actions = actions if isinstance(actions, list | tuple | set) else [actions]
        return [action.name if isinstance(action, Action) else any_to_name(action) for action in actions]

    @classmethod
    def deserialize(cls, stg_path: Path, context: Context | None = None) -> "ExplainingTeam":
        """Read a saved team. MetaGPT's own method gives a plain Team, whichever class it is called on."""
        team = super().deserialize(stg_path, context)
        saved = read_json_file(stg_path / "team.json")
        own = {name: saved[name] for name in cls.model_fields.keys() - Team.model_fields.keys() if name in saved}
        return cls(context=team.env.context, **dict(team), **own)

    def run_project(self, idea: str, send_to: str = "") -> None:
        with self._following():
            super().run_project(idea, send_to)

    async def run(self, n_round: float = 3, idea: str = "", send_to: str = "", auto_archive: bool = True) -> str:
        """Run the team as MetaGPT does. Raises TeamError if a role fails."""
        __tracebackhide__ = True  # for pytest
        if idea:
            self.run_project(idea=idea, send_to=send_to)
        self._tell(lines_of(advice_on(Case(self.env), "start")))
        recorder, budget = self._recorder, Budget(self.cost_manager)
        with spending(budget), errors_are_explained(), _ctrl_c_stops_a_turn(), self._following():
            recorder.begin_run()
            while recorder.record.rounds < n_round and not (self.env.is_idle or budget.is_spent or recorder.failure):
                recorder.begin_round()
                await self._run_a_round()
            recorder.end_run()

        case = Case(self.env, recorder.record)
        if recorder.failure:
            case.turn, case.error = recorder.failure
            if not _has_a_person_left(case):
                self._trace().line("trace_stop_error")
                if isinstance(case.error, KeyboardInterrupt | SystemExit):
                    raise case.error from None
                _fail(explanation(case, self.lang), as_a_cause(case))
        self._tell_the_ending(case, budget)
        self.env.archive(auto_archive)
        return str(self.env.history)

    def diagram(self) -> str:
        """Give the latest run as a Mermaid flowchart."""
        return diagram(self._recorder.record, list(self.env.roles.values()), Texts(self.lang))

    async def _run_a_round(self) -> None:
        try:
            await self.env.run()
        except Exception:
            if not self._recorder.failure:  # it is no role's
                raise
        if self._recorder.failure:  # the other roles' turns would go on by themselves, and spend
            turns = [task for task in self._recorder.turns.values() if task]
            for task in turns:
                task.cancel()
            await asyncio.gather(*turns, return_exceptions=True)

    def _tell_the_ending(self, case: Case, budget: Budget) -> None:
        stop = IDLE
        if case.turn:
            stop = PERSON_LEFT
        elif case.record.waiting or self._recorder.turns:
            stop = NO_MONEY if budget.is_spent else NO_ROUNDS
        facts = {"rounds": case.record.rounds, "role": name_of(case.turn.role) if case.turn else ""}
        self._trace().line(stop.in_the_trace, **facts)
        if stop == IDLE and has_ended_on(case.record, self.ends_on):
            self._tell(lines_of(advice_on(case, "last")))
        else:
            account = list(budget.account()) if stop == NO_MONEY else []
            advice = lines_of(advice_on(case, "ending", "last"))
            self._tell(ending(case, Phrase(stop.in_the_ending, **facts), [*account, *advice]))

    def _following(self) -> AbstractContextManager[None]:
        return self._recorder.following(self.env, self._trace())

    def _trace(self) -> Trace:
        return Trace(self._show_in_the_trace if self.trace else None)

    def _show_in_the_trace(self, line: Phrase) -> None:
        print(f"[trace] {hide_keys(Texts(self.lang).of(line), self.env.roles.values())}", flush=True)

    def _tell(self, lines: list[Phrase]) -> None:
        if lines:
            print(*map(Texts(self.lang).of, lines), sep="\n", file=sys.stderr)


def _fail(explanation: str, cause: BaseException) -> NoReturn:
    """pytest prints the last frame with its arguments, so this one is short and holds no team with its keys."""
    raise TeamError(explanation) from cause


def _has_a_person_left(case: Case) -> bool:
    """Tell whether a person's role was given `exit`, or the end of its input."""
    return isinstance(case.error, SystemExit | EOFError) and bool(case.variables_in("ask"))


@contextmanager
def _ctrl_c_stops_a_turn() -> Iterator[None]:
    """Let Ctrl-C interrupt a role that is in `input`. The handler of `asyncio.run` would wait for it to return."""
    usual = signal.getsignal(signal.SIGINT)
    is_asyncios = isinstance(usual, partial) and usual.func.__module__ == "asyncio.runners"
    if not is_asyncios or threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(number: int, frame: Any) -> None:
        (signal.default_int_handler if current_turn.get() else usual)(number, frame)  # type: ignore[operator, misc]

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is interrupt:
            signal.signal(signal.SIGINT, usual)
