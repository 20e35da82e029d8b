"""--stats: a player's saved progress, without a game and without MetaGPT."""

import json
import math
import sys
from collections.abc import Iterator
from datetime import date
from typing import Any

from points24.progress.figures import figures
from points24.progress.store import Store
from points24.rules.options import Options
from points24.rules.phrase import Phrase
from points24.texts.wording import Texts, as_shown

BAR_WIDTH = 30


def show_stats(options: Options, text: Texts) -> None:
    store = Store()
    for name in options.names:
        stats = figures(store, name, date.today())
        if options.json:
            print(json.dumps(stats))
        elif stats["hands"]:
            print("\n".join(_lines(stats, text)))
        else:
            others = store.players()
            print(text("stats_others" if others else "stats_none", name=name, others=others or ""))


def _lines(stats: dict[str, Any], text: Texts) -> Iterator[str]:
    yield text("stats_totals", share=stats["solved"] / stats["hands"], **stats)
    for level, times in stats["levels"].items():
        yield "  " + text("stats_level", level=Phrase(level), **times)
    full, empty = ("█", "░") if as_shown("█░", sys.stdout.encoding or "ascii") == "█░" else ("#", ".")
    yield text("stats_weeks", full=full, empty=empty)
    most = max(1, *(week["hands"] for week in stats["weeks"]))
    for week in stats["weeks"]:
        solved, played = (math.ceil(BAR_WIDTH * week[count] / most) for count in ("solved", "hands"))
        bar = (full * solved).ljust(played, empty)
        yield f"  {week['monday']}  {bar:{BAR_WIDTH}}  {week['solved']}/{week['hands']}"
    yield text("stats_daily", **stats["daily"])
    yield text("stats_races", **stats["races"])
    yield text("stats_due" if stats["due"] else "stats_nothing_due", due=stats["due"])
