"""A model's trials, as figures."""

import math
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from points24.grading.records import MODEL_OF, Trial
from points24.rules.cards import KING, Cards
from points24.rules.dealer import Dealer
from points24.rules.levels import Variant
from points24.rules.phrase import Problem

JOBS = ("dealing", "judging", "direct", "tree", "code")
RANDOM_TREE = "random tree"  # the same search with no model, for comparison
SOLVING = ("direct", "tree", "code", RANDOM_TREE)
Z = 1.96  # for 95%
DECK_RUNS = 200
FEW_HANDS = 50  # past these, a deck's counts are near enough to normal, and need not be dealt


@dataclass
class ReportCard:
    about: dict[str, Any] = field(default_factory=dict)
    sampling: dict[str, dict[str, Any]] = field(default_factory=dict)  # as the user has set it, for each model
    trials: list[Trial] = field(default_factory=list)
    complete: bool = False
    last_fault: Problem | None = None

    @property
    def dealt(self) -> list[Cards]:
        return [tuple(trial.cards) for trial in self.trials if trial.job == "dealing" and any(trial.outcomes.values())]

    @property
    def has_grades(self) -> bool:
        return any(trial.outcomes for trial in self.trials if trial.job != RANDOM_TREE)

    @property
    def is_mostly_lost(self) -> bool:
        graded = [bool(trial.outcomes) for trial in self.trials if trial.job != RANDOM_TREE]
        return 2 * sum(graded) < len(graded)

    def figures(self) -> dict[str, Any]:
        by_job = {job: [trial for trial in self.trials if trial.job == job] for job in (*JOBS, RANDOM_TREE)}
        jobs = {job: _job_figures(trials) for job, trials in by_job.items() if trials}
        if dealt := self.dealt:
            jobs["dealing"]["evenness"] = {"model": evenness(dealt), **_deck_evenness(len(dealt))}
        return {**self.about, **self._what_was_sent(), "complete": self.complete, "jobs": jobs}

    def _what_was_sent(self) -> dict[str, Any]:
        """Give the sampling that went to each model that was asked, and the settings that did not."""
        sent, dropped = {}, {}
        for model, sampling in self.sampling.items():
            if trials := [trial for trial in self.trials if MODEL_OF.get(trial.job) == model]:
                dropped[model] = sorted({name for trial in trials for name in trial.dropped})
                sent[model] = {name: value for name, value in sampling.items() if name not in dropped[model]}
        return {"sampling": sent, "dropped": dropped}


def share(count: int, total: int) -> dict[str, Any]:
    """Give a share with Wilson's interval, which holds for few trials and for shares near 0 or 1."""
    centre = (count + Z**2 / 2) / (total + Z**2)
    reach = Z * math.sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    interval = [round(max(0, centre - reach), 3), round(min(1, centre + reach), 3)]
    return {"count": count, "of": total, "share": round(count / total, 3), "interval": interval}


def evenness(hands: list[Cards]) -> float:
    """Give 1 minus the share of cards that would have to change for all ranks to be equally common."""
    counts = Counter(card for cards in hands for card in cards)
    return _evenness_of([counts[rank] for rank in range(1, KING + 1)])


def _evenness_of(counts: Sequence[float]) -> float:
    total = sum(counts)
    return round(1 - sum(abs(count / total - 1 / KING) for count in counts) / 2, 3)


def _deck_evenness(hands: int) -> dict[str, Any]:
    """Measure the evenness of a fair deck over the same number of hands, as that is not quite even either."""
    if hands <= FEW_HANDS:
        dealer = Dealer(Variant(), seed=0)
        runs = [evenness([dealer.deal().cards for _ in range(hands)]) for _ in range(DECK_RUNS)]
    else:
        chance, expected = random.Random(0), 4 * hands / KING
        spread = math.sqrt(expected * 48 / 51)  # the four cards of a hand come from one deck of 52
        runs = [_evenness_of([chance.gauss(expected, spread) for _ in range(KING)]) for _ in range(DECK_RUNS)]
    low, *_, high = statistics.quantiles(runs, n=40)
    return {"deck": round(statistics.median(runs), 3), "deck_interval": [round(low, 3), round(high, 3)]}


def _harder_shares(trials: list[Trial]) -> dict[str, Any]:
    """Give the stricter shares, in which a trial that the token cap cut off is a failure.

    Only a trial that the server spoilt is left out.
    """
    job, trials = trials[0].job, [trial for trial in trials if trial.verdict != "error"]
    shares = {"of_all_trials": [trial.verdict == "pass" for trial in trials]}
    if job in SOLVING:
        tried = [trial for trial in trials if trial.calls or job != "code"]  # not those that a kept program solved
        shares["first_try"] = [trial.verdict == "pass" and trial.calls <= _fewest_calls(trial) for trial in tried]
    return {name: share(sum(passes), len(passes)) for name, passes in shares.items() if passes}


def _fewest_calls(trial: Trial) -> int:
    """Give the calls of a first try. A tree search that never backs up asks once for each step but the last."""
    return len(trial.cards) - 2 if trial.job in ("tree", RANDOM_TREE) else 1


def _job_figures(trials: list[Trial]) -> dict[str, Any]:
    outcomes = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: trial.key):
        for name, outcome in trial.outcomes.items():
            outcomes[name].append(outcome)
    return {
        **_harder_shares(trials),
        "shares": {name: share(sum(results), len(results)) for name, results in outcomes.items()},
        "errors": sum(trial.verdict == "error" for trial in trials),
        "capped": sum(trial.capped for trial in trials),
        "calls": sum(trial.calls for trial in trials),
        "tokens": sum(trial.tokens for trial in trials),
        "median_seconds": round(statistics.median(trial.seconds for trial in trials), 3),
    }
