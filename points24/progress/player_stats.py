"""A player's statistics. The keys are those of --stats --json."""

from collections import defaultdict
from datetime import date, timedelta
from statistics import median
from typing import Any

from points24.progress.store import IS_THIS_PLAYER, Store
from points24.rules.ladder import Ladder
from points24.rules.levels import GRADES, grade_of

WEEKS = 8
_TALLY = "count(*), total(outcome = 'solved')"


def player_stats(store: Store, name: str, today: date) -> dict[str, Any]:
    by_day = store.select_for_player(f"SELECT day, {_TALLY} FROM hands WHERE {IS_THIS_PLAYER} GROUP BY day", name)
    days = {date.fromisoformat(day): counts for day, *counts in by_day}
    attempts = store.attempts(name)
    return {
        "name": name,
        **_tally(list(days.values())),
        "due": len(store.due(name, today)),
        "best_streak": store.bests([name])[name].streak,
        "levels": _levels(store, name),
        "weeks": _weeks(days, today),
        "daily": _daily(store, name),
        "races": _tally(
            store.select_for_player(f"SELECT {_TALLY} FROM hands WHERE pace NOT NULL AND {IS_THIS_PLAYER}", name)
        ),
        "rung": Ladder(attempts).rung if attempts else None,
        "days_in_a_row": _days_in_a_row(days, today),
        "last_played": max(days).isoformat() if days else None,
        "missed": missed(store, name),
    }


def missed(store: Store, name: str) -> list[dict[str, Any]]:
    """List the missed hands that are still to be reviewed: the most often missed first, and of those the latest."""
    query = f"""SELECT cards, target, count(*) FROM hands WHERE (outcome != 'solved' OR hints) AND {IS_THIS_PLAYER}
        GROUP BY cards, target HAVING (cards, target) IN (SELECT cards, target FROM missed WHERE {IS_THIS_PLAYER})
        ORDER BY count(*) DESC, max(id) DESC"""
    rows = store.select_for_player(query, name)
    return [{"cards": cards, "target": target, "times": times} for cards, target, times in rows]


def _tally(rows: list[Any]) -> dict[str, int]:
    return {"hands": sum(hands for hands, _ in rows), "solved": int(sum(solved for _, solved in rows))}


def _levels(store: Store, name: str) -> dict[str, dict[str, float]]:
    """Give for each level the median time, and the median of its ratio to the predicted time."""
    query = f"SELECT predicted, seconds FROM hands WHERE predicted > 0 AND outcome = 'solved' AND {IS_THIS_PLAYER}"
    times, ratios = defaultdict(list), defaultdict(list)
    for predicted, seconds in store.select_for_player(query, name):
        grade = grade_of(predicted)
        times[grade].append(seconds)
        ratios[grade].append(seconds / predicted)
    return {
        grade: {
            "solved": len(times[grade]),
            "median_seconds": round(median(times[grade]), 1),
            "against_predicted": round(median(ratios[grade]), 2),
        }
        for grade in GRADES
        if grade in times
    }


def _weeks(days: dict[date, Any], today: date) -> list[dict[str, Any]]:
    weeks = []
    for ago in reversed(range(WEEKS)):
        monday = today - timedelta(days=today.weekday(), weeks=ago)
        played = [counts for day, counts in days.items() if 0 <= (day - monday).days < 7]
        weeks.append({"monday": monday.isoformat(), **_tally(played)})
    return weeks


def _daily(store: Store, name: str) -> dict[str, int]:
    """Give the figures of the daily games, counting only the first try at each hand.

    With min(), SQLite takes the other columns from that same row.
    """
    query = f"SELECT daily, outcome, min(id) FROM hands WHERE daily NOT NULL AND {IS_THIS_PLAYER} GROUP BY daily, cards"
    tries = store.select_for_player(query, name)
    solved = sum(outcome == "solved" for _, outcome, _ in tries)
    return {"games": len({day for day, _, _ in tries}), "hands": len(tries), "solved": solved}


def _days_in_a_row(days: dict[date, Any], today: date) -> int:
    """Count the days in a row that have been played. A run that reaches yesterday is not broken yet."""
    last, run = today if today in days else today - timedelta(1), 0
    while last - timedelta(run) in days:
        run += 1
    return run
