"""--stats: saved progress, without a game and without MetaGPT."""

import csv
import io
import json
import math
import sys
import unicodedata
from collections.abc import Iterator
from datetime import date
from typing import Any

from rich.cells import cell_len, set_cell_size

from points24.progress.figures import figures
from points24.progress.store import Store
from points24.rules import ladder
from points24.rules.options import Options
from points24.rules.phrase import Phrase
from points24.texts.wording import Texts, as_shown, printable

Stats = dict[str, Any]

WIDTH, BAR_WIDTH, NAME_WIDTH = 50, 20, 16
COLUMN_WIDTHS = (13, 7, 5, 5)
LISTED_HANDS = 10
CSV_FIGURES = ("hands", "solved", "best_streak", "rung", "days_in_a_row", "last_played", "due")


def show_stats(options: Options, text: Texts) -> None:
    store = Store()
    is_for_everyone = options.csv and options.name is None and options.players is None
    names = store.players() if is_for_everyone else options.names
    players = [figures(store, name, date.today()) for name in names]
    if options.csv:
        # Without the byte order mark, Excel takes the file for the local code page.
        sys.stdout.buffer.write(_spreadsheet(players).encode("utf-8-sig"))
    elif options.json:
        print(*map(json.dumps, players), sep="\n")
    elif len(players) > 1:
        print(*_class_table(players, text), sep="\n")
    elif players[0]["hands"]:
        print(*_report(players[0], text), sep="\n")
    else:
        print(text("stats_none", name=_cut(names[0], NAME_WIDTH)))
        if others := store.players():
            print(text("stats_others"), *(_cut(f"  {name}", WIDTH) for name in others), sep="\n")


def _report(stats: Stats, text: Texts) -> Iterator[str]:
    yield _cut(stats["name"], WIDTH)
    yield text("stats_totals", share=stats["solved"] / stats["hands"], **stats)
    if stats["best_streak"] > 1:
        yield text("stats_streak", **stats)
    if stats["rung"]:
        yield text("stats_rung", top=ladder.TOP, **stats)
    yield text("stats_days" if stats["days_in_a_row"] else "stats_last_played", **stats)
    if stats["daily"]["hands"]:
        yield text("stats_daily", **stats["daily"])
    if stats["races"]["hands"]:
        yield text("stats_races", **stats["races"])
    for section in (_times(stats, text), _weeks(stats, text), _missed(stats, text)):
        if lines := list(section):
            yield from ["", *lines]


def _times(stats: Stats, text: Texts) -> Iterator[str]:
    if stats["levels"]:
        yield text("stats_times")
    for level, times in stats["levels"].items():
        seconds = max(1, round(times["median_seconds"]))
        yield "  " + text("stats_level", level=Phrase(level), seconds=seconds, solved=times["solved"])


def _weeks(stats: Stats, text: Texts) -> Iterator[str]:
    weeks = [week for week in stats["weeks"] if week["hands"]]
    full, empty = ("█", "░") if as_shown("█░", sys.stdout.encoding or "ascii") == "█░" else ("#", ".")
    if not weeks:
        return
    yield text("stats_weeks", full=full, empty=empty)
    scale = BAR_WIDTH / max(week["hands"] for week in weeks)
    for week in weeks:
        bar = (full * math.ceil(scale * week["solved"])).ljust(math.ceil(scale * week["hands"]), empty)
        yield f"  {week['monday']}  {bar[:BAR_WIDTH]:{BAR_WIDTH}}  {week['solved']}/{week['hands']}"


def _missed(stats: Stats, text: Texts) -> Iterator[str]:
    if not stats["missed"]:
        return
    yield text("stats_missed")
    for hand in stats["missed"][:LISTED_HANDS]:
        yield f"  {_hand(hand):<14}  {text('stats_missed_times', times=hand['times'])}"
    if len(stats["missed"]) > LISTED_HANDS:
        yield "  " + text("stats_more", count=len(stats["missed"]) - LISTED_HANDS)
    yield text("stats_due" if stats["due"] else "stats_nothing_due", due=stats["due"])


def _hand(hand: Stats) -> str:
    return str(hand["cards"]) if hand["target"] == 24 else f"{hand['cards']} = {hand['target']}"


def _class_table(players: list[Stats], text: Texts) -> Iterator[str]:
    """Ranked by the hands solved, and then by their share."""
    merits = [(stats["solved"], _percent(stats) or 0) for stats in players]
    places = [1 + sum(other > merit for other in merits) for merit in merits]
    yield _row("", *text("stats_columns").split("|"))
    for place, stats in sorted(zip(places, players, strict=True), key=lambda entry: entry[0]):
        share = f"{_percent(stats)}%" if stats["hands"] else "-"
        solved = f"{stats['solved']}/{stats['hands']}"
        yield _row(place, stats["name"], solved, share, stats["rung"] or "-", stats["days_in_a_row"])


def _row(place: object, name: str, *cells: object) -> str:
    row = f"{place:>2} {set_cell_size(printable(name), NAME_WIDTH)}"
    for cell, width in zip(map(str, cells), COLUMN_WIDTHS, strict=True):
        row += " " * max(1, width - cell_len(cell)) + cell
    return row


def _spreadsheet(players: list[Stats]) -> str:
    rows = io.StringIO()
    writer = csv.writer(rows, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", *CSV_FIGURES, "solved_percent", "missed"])
    for stats in players:
        missed = "; ".join(map(_hand, stats["missed"][:LISTED_HANDS]))
        writer.writerow([_as_text(stats["name"]), *(stats[figure] for figure in CSV_FIGURES), _percent(stats), missed])
    return rows.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would work out a name that begins like a formula."""
    name = printable(name)
    return f"'{name}" if unicodedata.normalize("NFKC", name).lstrip().startswith(("=", "+", "-", "@")) else name


def _percent(stats: Stats) -> int | None:
    return round(100 * stats["solved"] / stats["hands"]) if stats["hands"] else None


def _cut(name: str, width: int) -> str:
    return set_cell_size(printable(name), width).rstrip()
