"""What grade24 shows: the report card, as a table or as JSON."""

import json
from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.table import Table

from points24.grading.report_card import ReportCard
from points24.rules.phrase import Phrase
from points24.texts.wording import Texts


def show(card: ReportCard, as_json: bool, text: Texts) -> None:
    figures = card.figures()
    if as_json:
        print(json.dumps(figures, indent=2))
        return
    print(text("card_models", **figures["models"]))
    for settings in _sampling(figures["sampling"], text):
        print(settings)
    for job, names in figures["dropped"].items():
        if names:
            print(text("card_dropped", job=Phrase(f"job_{job}"), names=names))
    print(text("card_about" if card.complete else "card_stopped", **card.about))
    label = text.labels
    rows = Table(label["job"], label["measure"], box=None, pad_edge=False)
    for heading in ("count", "share", "95%", "calls", "tokens", "median"):
        rows.add_column(label[heading], justify="right", no_wrap=True)
    for job, result in figures["jobs"].items():
        name, cost = label[job], [str(result["calls"]), str(result["tokens"]), f"{result['median_seconds']:.1f} s"]
        for line in _lines(result, figures["prodigy_calls"], text):
            rows.add_row(name, *line, *cost)
            name, cost = "", []
    Console(width=100).print(rows)


def _sampling(by_job: dict[str, dict[str, Any]], text: Texts) -> list[str]:
    """Describe each job's sampling settings, in one line if all jobs have the same."""
    named = {job: ", ".join(f"{name} {value}" for name, value in each.items()) for job, each in by_job.items()}
    if len(different := set(named.values())) == 1:
        return [text("card_sampling", settings=different.pop())]
    return [text("card_sampling_of", job=Phrase(f"job_{job}"), settings=settings) for job, settings in named.items()]


def _lines(result: dict[str, Any], calls: int, text: Texts) -> Iterator[list[str]]:
    label, shares = text.labels, list(result["shares"].items())
    if "first_try" in result:
        yield _share(label["first try"], result["first_try"])
    for name, part in shares[:1]:
        yield _share(text("card_within", calls=calls) if name == "solved" else label[name], part)
    if "of_all_trials" in result:
        yield _share(label["of all trials"], result["of_all_trials"])
    for name, part in shares[1:]:
        yield _share(label[name], part)
    if even := result.get("evenness"):
        yield [label["evenness"], "", f"{even['model']:.2f}", ""]
        yield [label["a real deck's"], "", f"{even['deck']:.2f}", "{:.2f}-{:.2f}".format(*even["deck_interval"])]
    yield from ([label[name], str(result[name]), "", ""] for name in ("errors", "capped") if result[name])


def _share(measure: str, part: dict[str, Any]) -> list[str]:
    return [measure, f"{part['count']}/{part['of']}", f"{part['share']:.0%}", "{:.0%}-{:.0%}".format(*part["interval"])]
