"""ExplainingTeam: MetaGPT's own loop, with an onlooker."""

import sys
from typing import Any

from metagpt.team import Team
from pydantic import Field

from points24.explaining.errors import explain_error
from points24.explaining.onlooker import Onlooker
from points24.explaining.silences import Stop, displaced_roles, why_it_went_quiet
from points24.llm.budget import Budget
from points24.rules.phrase import Phrase, locale_language
from points24.startup.model_requests import spending
from points24.texts.wording import Texts

STOPS = {"idle": "trace_stop_idle", "rounds": "trace_stop_rounds", "money": "trace_stop_money"}


class ExplainingTeam(Team):
    """A Team that says why it has gone quiet, and explains a role's error. With `trace`, it shows every round."""

    trace: bool = False
    lang: str = Field(default_factory=locale_language, pattern="^(en|zh)$")
    _onlooker: Onlooker

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._onlooker = Onlooker(self.env, self._show)

    async def run(self, n_round: float = 3, idea: str = "", send_to: str = "", auto_archive: bool = True) -> str:
        """Run the team as MetaGPT does. A role's error ends the program with its explanation, and the status 1."""
        if idea:
            self.run_project(idea=idea, send_to=send_to)
        self._explain(displaced_roles(self.env))
        onlooker, costs, rounds = self._onlooker, self.cost_manager, 0
        budget = Budget(costs)
        with spending(budget), onlooker.following_the_roles():
            while rounds < n_round and not self.env.is_idle and costs.total_cost < costs.max_budget:
                rounds += 1
                onlooker.begin_round(rounds)
                await self._run_a_round()

        stop: Stop = "idle"
        if not self.env.is_idle and onlooker.roles_with_news:
            stop = "money" if budget.is_spent else "rounds"
        self._show(Phrase(STOPS[stop], rounds=rounds))
        self._explain(list(why_it_went_quiet(onlooker, stop, rounds)))
        self._explain(list(budget.account()) if stop == "money" else [])
        self.env.archive(auto_archive)
        return str(self.env.history)

    async def _run_a_round(self) -> None:
        try:
            await self.env.run()
        except Exception:
            if not self._onlooker.failure:  # it is no role's
                raise
        if failure := self._onlooker.failure:
            self._onlooker.failure = None
            if isinstance(failure.error, KeyboardInterrupt):
                raise failure.error from None
            self._show(Phrase("trace_stop_error"))
            raise SystemExit("\n".join(map(Texts(self.lang).of, explain_error(failure)))) from failure.error

    def _show(self, line: Phrase) -> None:
        if self.trace:
            print(f"[trace] {Texts(self.lang).of(line)}", flush=True)

    def _explain(self, lines: list[Phrase]) -> None:
        for line in lines:
            print(Texts(self.lang).of(line), file=sys.stderr)
