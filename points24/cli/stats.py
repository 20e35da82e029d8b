"""--stats: saved progress, without a game and without MetaGPT."""

import json
import math
import re
import sys
from collections.abc import Iterator
from datetime import date
from typing import Any, TextIO

from rich.cells import cell_len, set_cell_size

from points24.files import is_named_for_another_format, user_path, write_own
from points24.progress.groups import group_files
from points24.progress.player_stats import player_stats
from points24.progress.store import Store
from points24.rules import ladder
from points24.rules.cards import with_target
from points24.rules.names import check_all_differ, name_key, tidy_name
from points24.rules.options import COMMAS, Options
from points24.rules.phrase import Phrase, Problem
from points24.texts.spreadsheet import BYTE_ORDER_MARK, spreadsheet
from points24.texts.wording import Texts, as_shown, printable

Stats = dict[str, Any]

WIDTH, BAR_WIDTH, NAME_WIDTH = 50, 20, 16
COLUMN_WIDTHS = (13, 7, 5, 5)
LISTED_HANDS = 10
CSV_FIGURES = ("hands", "solved", "best_streak", "rung", "days_in_a_row", "last_played", "due")


def show_stats(options: Options, text: Texts) -> None:
    store = Store(options.group)
    with store.reading_many():
        players = [player_stats(store, name, date.today()) for name in _asked_for(options, store)]
    show_warnings(store, text)
    known = [stats for stats in players if stats["hands"]]
    if options.out is not None and not known:
        say_who_is_saved(store, text, sys.stderr)
        raise Problem("nothing_to_export", path=options.out)
    if len(players) > 1 or options.csv or options.json:  # a script still gets a row for each name that it gave
        for name in (stats["name"] for stats in players if not stats["hands"]):
            print(printable(text.of(store.why_unknown(name))), file=sys.stderr)
    if options.csv:
        _write_spreadsheet(players, options.out, text)
    elif options.json:
        for stats in players:
            print(json.dumps(stats))
    elif known and len(players) > 1:
        print(*_class_table(known, text), sep="\n")
    elif known:
        print(*_report(known[0], text), sep="\n")
    else:
        print(*_wrapped(text("stats_none", name=players[0]["name"] if players else options.group)), sep="\n")
        say_who_is_saved(store, text, sys.stdout)
        return
    if not (options.csv or options.json):
        _name_the_groups(text, sys.stdout)
    elif options.group and not store.path.exists():
        print(text("stats_none", name=options.group), file=sys.stderr)
        _name_the_groups(text, sys.stderr)


def show_warnings(store: Store, text: Texts) -> None:
    """Name each spare file whose hands are left out."""
    for warning in store.warnings:
        print(text.of(warning), file=sys.stderr)


def say_who_is_saved(store: Store, text: Texts, file: TextIO) -> None:
    _list(text("stats_others"), store.players(), file)
    _name_the_groups(text, file)


def _name_the_groups(text: Texts, file: TextIO) -> None:
    _list("\n" + text("stats_groups"), list(group_files()), file)


def _list(title: str, names: list[str], file: TextIO) -> None:
    if names:
        print(title, *(line for name in names for line in _wrapped(f"  {name}")), sep="\n", file=file)


def _asked_for(options: Options, store: Store) -> list[str]:
    if options.players is None:
        is_for_everyone = options.name is None and (options.csv or options.group)
        return store.players() if is_for_everyone else options.names
    names = list(_split(options.players, {name_key(name) for name in store.players()}))
    check_all_differ(names)
    return names


def _split(listed: str, saved: set[str]) -> Iterator[str]:
    """Split a list of names at its commas, except a comma within a saved name such as "Li, Ann"."""
    parts = re.split(f"({COMMAS})", listed)  # the commas are among them
    while parts:
        longer = (count for count in range(len(parts), 1, -2) if name_key("".join(parts[:count])) in saved)
        count = next(longer, 1)
        if count > 1 and all(name_key(part) in saved for part in parts[:count:2]):
            raise Problem("one_name_or_two", name=tidy_name("".join(parts[:count])))
        yield tidy_name("".join(parts[:count]))
        del parts[: count + 1]


def _report(stats: Stats, text: Texts) -> Iterator[str]:
    yield from _wrapped(stats["name"])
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
    return with_target(hand["cards"], hand["target"])


def _class_table(players: list[Stats], text: Texts) -> Iterator[str]:
    """Give the rows of a class's table, ranked by the hands solved and then by their share."""
    merits = [(stats["solved"], _percent(stats) or 0) for stats in players]
    places = [1 + sum(other > merit for other in merits) for merit in merits]
    yield _row("", *text("stats_columns").split("|"))
    for place, stats in sorted(zip(places, players, strict=True), key=lambda entry: entry[0]):
        solved = f"{stats['solved']}/{stats['hands']}"
        cells = solved, f"{_percent(stats)}%", stats["rung"] or "-", stats["days_in_a_row"]
        if cell_len(stats["name"]) <= NAME_WIDTH:
            yield _row(place, stats["name"], *cells)
        else:  # two pupils may differ only at the end
            yield from [*_wrapped(f"{place:>2} {stats['name']}"), _row("", "", *cells)]


def _row(place: object, name: str, *cells: object) -> str:
    row = f"{place:>2} {set_cell_size(printable(name), NAME_WIDTH)}"
    for cell, width in zip(map(str, cells), COLUMN_WIDTHS, strict=True):
        row += " " * max(1, width - cell_len(cell)) + cell
    return row


def _write_spreadsheet(players: list[Stats], out: str | None, text: Texts) -> None:
    header = ["name", *CSV_FIGURES, "solved_percent", "missed"]
    rows = []
    for stats in players:
        missed = "; ".join(map(_hand, stats["missed"]))
        rows.append([stats["name"], *(stats[figure] for figure in CSV_FIGURES), _percent(stats), missed])
    sheet = spreadsheet([header, *rows])
    if out is not None:
        path = user_path(out)
        if is_named_for_another_format(path):
            raise Problem("only_csv", path=path)
        write_own(path, sheet, opening=spreadsheet([header]))
        print(text("stats_written", path=path, count=len(rows)))
    elif hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(sheet.encode())
    else:  # a notebook takes only text
        print(sheet.removeprefix(BYTE_ORDER_MARK), end="")


def _percent(stats: Stats) -> int | None:
    return round(100 * stats["solved"] / stats["hands"]) if stats["hands"] else None


def _wrapped(line: str) -> list[str]:
    """Wrap a line by columns, of which a Chinese character takes two."""
    lines = [""]
    for char in printable(line):
        if cell_len(lines[-1] + char) > WIDTH:
            lines.append("")
        lines[-1] += char
    return lines
