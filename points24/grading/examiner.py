"""Puts the game's own Actions through their trials. Import it after MetaGPT is prepared."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from typing import Any

from calc_24_points import MAX_TARGET, all_solutions, solve
from points24.grading.puzzles import is_classic, target_of
from points24.grading.records import Trial
from points24.grading.report_card import RANDOM_TREE, ReportCard
from points24.llm.faults import ModelFault, ends_a_run
from points24.llm.settings import sampling_of
from points24.llm.thoughts import Position, Thought, TreeOfThoughts
from points24.rules.cards import Cards
from points24.rules.dealer import Dealer
from points24.rules.difficulty import difficulty
from points24.rules.hand import Hand
from points24.rules.judge import judge
from points24.rules.levels import Variant, grade_of
from points24.rules.phrase import Phrase

Outcomes = dict[str, bool]


class Examiner:
    """Runs the trials of a model.

    `action_for` makes a fresh Action for a job, `english` words a phrase, and `done` hears of each trial.
    """

    def __init__(
        self,
        action_for: Callable[[str], Any],
        english: Callable[[Phrase], str],
        card: ReportCard,
        done: Callable[[Trial], None],
    ) -> None:
        self.action_for, self.english, self.card, self.done = action_for, english, card, done
        self.seed, self.budget = card.about["seed"], card.about["prodigy_calls"]
        self.dealer = Dealer(Variant(), self.seed)
        for cards in card.dealt:
            self.dealer.deal(cards)
        self.is_out_of_money = False
        self._spoilt_in_a_row = 0
        self._idle: dict[str, list[Any]] = {}

    async def examine(self, trials: list[Trial], parallel: int) -> None:
        """Run the trials. When the money is spent, those that have a request in flight still get its reply."""
        waiting = iter(trials)

        async def work() -> None:
            for trial in waiting:
                await (self._random_tree(trial) if trial.job == RANDOM_TREE else self._run(trial))
                if trial.calls or not self.is_out_of_money:
                    self.card.trials.append(trial)
                    self.done(trial)
                if self.is_out_of_money:
                    return

        workers = [asyncio.ensure_future(work()) for _ in range(parallel)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()

    async def _run(self, trial: Trial) -> None:
        idle = self._idle.setdefault(trial.job, [])
        action = idle.pop() if idle else self.action_for(trial.job)
        log = action.llm.log = []
        test = {"dealing": self._dealing, "judging": self._judging}.get(trial.job, self._solving)
        started = time.perf_counter()
        try:
            trial.outcomes = await test(action, trial)
            self._spoilt_in_a_row = 0
        except ModelFault as fault:
            trial.error = self.english(fault)
            self._note(fault)
        trial.seconds = round(time.perf_counter() - started, 3)
        trial.prompts, trial.replies = [prompt for prompt, _ in log], [reply.text for _, reply in log]
        trial.dropped = sorted(action.llm.dropped & sampling_of(action.llm.config).keys())
        trial.calls, trial.capped = len(log), sum(reply.capped for _, reply in log)
        trial.tokens = sum(reply.prompt_tokens + reply.completion_tokens for _, reply in log)
        if log and trial.capped == len(log):
            trial.verdict, trial.outcomes = "capped", {}
        else:
            trial.verdict = "error" if trial.error else _verdict(trial.outcomes)
        idle.append(action)

    def _note(self, fault: ModelFault) -> None:
        """Note the fault that has spoilt a trial, and raise it if it ends the run at once."""
        if fault.key == "fault_budget":
            self.is_out_of_money = True
            return
        self._spoilt_in_a_row += fault.key != "fault_token_cap"
        if ends_a_run(fault, self._spoilt_in_a_row, self.card.has_grades):
            raise fault
        self.card.last_fault = fault

    async def _dealing(self, action: Any, trial: Trial) -> Outcomes:
        cards = await action.propose(self.dealer)
        objection, trial.cards = self.dealer.objection(cards), list(cards)
        self.dealer.deal(None if objection else cards)
        return {"usable": objection is None, "repeated": objection == "repeat"}

    async def _judging(self, action: Any, trial: Trial) -> Outcomes:
        right = trial.kind == "right"
        opinion = await action.opinion(self._expression(trial), trial.target)
        outcomes = {"accuracy": opinion is right, "no verdict": opinion is None}
        if right:
            outcomes["false rejects"] = opinion is False
        else:
            outcomes["false accepts"] = opinion is True
        if trial.kind == "near miss":
            outcomes["near misses accepted"] = opinion is True
        return outcomes

    def _expression(self, trial: Trial) -> str:
        """Give the expression that a judging trial asks about.

        A wrong one is written by the solver like a right one, so that only its value gives it away.
        """
        chance, cards, target = self._chance(trial), tuple(trial.cards), trial.target
        values = [target]
        if trial.kind != "right":
            around = range(max(0, target - 24), min(MAX_TARGET, target + 36) + 1)
            values = [value for value in around if value != target]
            values = chance.sample(values, len(values))
        if trial.kind == "near miss":
            values.sort(key=lambda value: abs(value - target))
        # If no value near the target can be made, one of these two is not the target.
        spares = [value for value in (sum(cards), sum(cards) - 2 * min(cards)) if value != target]
        reachable = next(value for value in [*values, *spares] if solve(cards, value))
        return chance.choice(all_solutions(cards, reachable))

    async def _solving(self, action: Any, trial: Trial) -> Outcomes:
        hand, refusal = _hand(trial), ""
        action.calls = 0
        while answer := await action.propose(hand, refusal):
            verdict = judge(answer, hand)
            if verdict.correct:
                return _solved(True, hand)
            refusal = self.english(verdict.why)
        return _solved(False, hand)

    async def _random_tree(self, trial: Trial) -> None:
        chance, hand, started = self._chance(trial), _hand(trial), time.perf_counter()

        async def choose(position: Position, thoughts: list[Thought]) -> list[Thought]:
            return chance.sample(thoughts, len(thoughts))

        search = TreeOfThoughts(hand, choose, self.budget, lambda thought: None)
        trial.outcomes = _solved(await search.search() is not None, hand)
        trial.verdict, trial.calls = _verdict(trial.outcomes), self.budget - search.calls_left
        trial.seconds = round(time.perf_counter() - started, 3)

    def _chance(self, trial: Trial) -> random.Random:
        """Give a trial its own random numbers, so that neither the order of the trials nor a restart changes them."""
        return random.Random(str((self.seed, trial.key)))


def planned(hands: dict[int, Cards], jobs: list[str]) -> Iterator[Trial]:
    """Give the trials in order, hand by hand, so that a run cut short still says something of each job."""
    for row, cards in hands.items():
        for job in [*jobs, RANDOM_TREE] if "tree" in jobs else jobs:
            kinds = ["right", "near miss" if row % 2 else "wrong"] if job == "judging" else [""]
            if _can_take(job, cards):
                yield from (Trial(job, row, list(cards), kind, target=target_of(cards)) for kind in kinds)


def left_out(hands: dict[int, Cards], jobs: list[str], plan: list[Trial]) -> Iterator[Phrase]:
    reasons = {"dealing": "dealing_skips", "judging": "judging_skips", "code": "code_skips"}
    for job in jobs:
        if count := len(hands) - len({trial.row for trial in plan if trial.job == job}):
            yield Phrase(reasons[job], count=count)


def _can_take(job: str, cards: Cards) -> bool:
    match job:
        case "dealing":
            return is_classic(cards, target_of(cards))
        case "judging":
            return solve(cards, target_of(cards)) is not None
        case "code":
            return len(cards) <= 4
    return True


def _hand(trial: Trial) -> Hand:
    return Hand(cards=tuple(trial.cards), target=trial.target)


def _solved(solved: bool, hand: Hand) -> Outcomes:
    level = "solvable" if solve(hand.cards, hand.target) else "unsolvable"
    if level == "solvable" and is_classic(hand.cards, hand.target):
        level = grade_of(difficulty(hand.cards))
    return {"solved": solved, level: solved}


def _verdict(outcomes: Outcomes) -> str:
    return "pass" if next(iter(outcomes.values())) else "fail"
