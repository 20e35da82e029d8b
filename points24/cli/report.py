"""What grade24 shows: the report card, as a table or as JSON."""

import json

from rich.console import Console
from rich.table import Table

from points24.grading.report_card import ReportCard
from points24.texts.wording import Texts


def show(card: ReportCard, as_json: bool, text: Texts) -> None:
    figures = card.figures()
    if as_json:
        print(json.dumps(figures, indent=2))
        return
    print(text("card_models", **figures["models"]))
    print(text("card_about" if card.complete else "card_stopped", **card.about))
    label = text.labels
    rows = Table(label["job"], label["measure"], box=None, pad_edge=False)
    for heading in ("count", "share", "95%", "calls", "tokens", "median"):
        rows.add_column(label[heading], justify="right", no_wrap=True)
    for job, result in figures["jobs"].items():
        lines = [
            [name, f"{part['count']}/{part['of']}", f"{part['share']:.0%}", "{:.0%}-{:.0%}".format(*part["interval"])]
            for name, part in result["shares"].items()
        ]
        if even := result.get("evenness"):
            lines.append(["evenness", "", f"{even['model']:.2f}", ""])
            lines.append(["a real deck's", "", f"{even['deck']:.2f}", "{:.2f}-{:.2f}".format(*even["deck_interval"])])
        lines += [[name, str(result[name]), "", ""] for name in ("errors", "capped") if result[name]]
        job, cost = label[job], [str(result["calls"]), str(result["tokens"]), f"{result['median_seconds']:.1f} s"]
        for name, *cells in lines:
            rows.add_row(job, label[name], *cells, *cost)
            job, cost = "", []
    Console(width=100).print(rows)
