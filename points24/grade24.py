"""grade24: hands version 2's Actions to the examiner."""

import points24  # first of all, so that Ctrl-C is quiet while the rest loads

# isort: split
import asyncio
import hashlib
import io
import sys
from contextlib import nullcontext
from typing import Any

from points24.cli.command_line import CommandLine
from points24.cli.grade_options import GradeOptions
from points24.cli.meter import Meter
from points24.files import user_path
from points24.grading.records import Records, Trial
from points24.grading.report_card import ReportCard
from points24.rules.cards import Cards
from points24.rules.phrase import Problem
from points24.runtime.launch import run_until_interrupted
from points24.texts.wording import Texts


async def grade(options: GradeOptions, hands: dict[int, Cards], card: ReportCard, text: Texts) -> None:
    # Imported here so that --help and bad options answer without loading MetaGPT.
    from metagpt.context import Context
    from rich.console import Console as Screen
    from rich.progress import Progress

    from game_judger_v2 import CheckExpression, DealCards
    from math_prodigy_v2 import way_of_solving
    from points24.grading.examiner import Examiner, left_out, planned
    from points24.llm.budget import Budget
    from points24.llm.settings import described, load_models, sampling_of
    from points24.startup.model_requests import spending
    from points24.terminal.console import Console

    models, context, unseen = load_models(options.game), Context(), Console(file=io.StringIO())
    context.cost_manager.max_budget = options.investment
    if options.temperature is not None:
        for config, _ in models:
            config.llm.temperature = options.temperature
    with Meter(text, "planning") as meter:
        plan: list[Trial] = []
        for row in meter.through("planning", hands, len(hands)):
            plan += planned({row: hands[row]}, options.job_names)
            await asyncio.sleep(0)  # solving a large set takes long, and Ctrl-C only acts at a pause
    for warning in [*models.warnings(), *left_out(hands, options.job_names, plan)]:
        print(text.of(warning), file=sys.stderr)

    def action_for(job: str) -> Any:
        action: Any
        if job == "dealing":
            action = DealCards(models.deal.config, console=unseen)
        elif job == "judging":
            action = CheckExpression(models.check.config, console=unseen)
        else:
            action = way_of_solving(job, models.solve.config, options.prodigy_calls, unseen)
        action.context, action.patient = context, True
        return action

    about = {job: described(config.llm) for job, (config, _) in models._asdict().items()}
    card.about |= {"hands": len(hands), "seed": options.seed, "prodigy_calls": options.prodigy_calls}
    card.about["models"] = {job: settings["model"] for job, settings in about.items()}
    digest = hashlib.sha256(str(hands).encode()).hexdigest()[:16]
    settings = card.about | {"models": about, "hands": digest, "jobs": options.job_names}
    card.sampling = {job: sampling_of(config.llm) for job, (config, _) in models._asdict().items()}
    records = Records(user_path(options.out), settings, card.sampling) if options.out else None
    progress = Progress(console=Screen(stderr=True), redirect_stdout=False, disable=not sys.stderr.isatty())

    with records.alone() if records else nullcontext(), progress:
        card.trials += records.resume() if records else []
        finished = {trial.key for trial in card.trials}
        trials = [trial for trial in plan if trial.key not in finished]
        bar = progress.add_task(text("grading"), total=len(trials))

        def done(trial: Trial) -> None:
            if records:
                records.add(trial)
            progress.advance(bar)

        examiner = Examiner(action_for, Texts("en").of, card, done)
        with spending(budget := Budget(context.cost_manager)):
            await examiner.examine(trials, options.parallel)
    if examiner.is_out_of_money:
        print(*map(text.of, budget.account()), sep="\n", file=sys.stderr)
        raise Problem("grading_can_go_on" if records else "grading_out_of_money")
    card.complete = True


def main() -> None:
    command, card = CommandLine(sys.argv[1:]), ReportCard()
    with command.guard():
        if command.wants_help:
            print(command.text("grade_usage"))
            return
        if command.words:
            raise Problem("stray_words", words=" ".join(command.words))
        command.refuse_repeats()
        options = command.fill(GradeOptions)
        hands = options.numbered_hands()
        points24.prepare_metagpt()
        from points24.cli.report import show

        try:
            status = run_until_interrupted(grade(options, hands, card, command.text))
        finally:
            if card.trials:
                show(card, options.json, command.text)
        if card.last_fault:
            print(command.text("not_graded", fault=card.last_fault), file=sys.stderr)
        if not (status or card.has_grades):
            raise Problem("nothing_graded")
        if not status and card.is_mostly_lost:
            raise Problem("mostly_lost")
    sys.exit(status)


if __name__ == "__main__":
    main()
