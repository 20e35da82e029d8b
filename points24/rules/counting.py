"""What a hand counts for. That is decided for each player, from their own history; docs/progress.md has the table."""

from collections.abc import Mapping
from typing import NamedTuple

from points24.rules.cards import Cards

HandKey = tuple[Cards, int]  # the sorted cards, and the target


class Played(NamedTuple):
    """How a player did at a hand of the daily game."""

    outcome: str
    points: int
    seconds: float
    hints: int = 0


class PlayerHistory(NamedTuple):
    """What this game needs to know of one player's earlier hands."""

    daily: Mapping[HandKey, Played] = {}  # the hands of this daily game that they have played
    due: frozenset[HandKey] = frozenset()  # for review
    seen: frozenset[HandKey] = frozenset()  # hands of --cards or --seed that they have had at this table


class Counts(NamedTuple):
    """What one hand counts for, for one player."""

    is_saved: bool = True
    is_rated: bool = True  # it moves the rung, and can set a personal best
    clears_a_review: bool = True  # solving it without help counts towards removing it from the review


def what_counts(
    history: PlayerHistory,
    hand: HandKey,
    in_a_review: bool = False,
    saw_a_hint: bool = False,
    lost_to_a_friend: bool = False,
) -> Counts:
    """Say what this hand counts for. `saw_a_hint` is about another player's, at the same keyboard."""
    if hand in history.daily:
        return Counts(is_saved=False, is_rated=False, clears_a_review=False)
    if saw_a_hint or hand in history.seen:
        return Counts(is_rated=False, clears_a_review=False)
    return Counts(is_rated=not (in_a_review or lost_to_a_friend))


def hand_key(cards: Cards, target: int) -> HandKey:
    return tuple(sorted(cards)), target
