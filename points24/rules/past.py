"""What a game needs to know of its first player's saved hands."""

from collections.abc import Sequence
from typing import NamedTuple

from points24.rules.cards import Cards
from points24.rules.ladder import Attempt


class Past(NamedTuple):
    due: Sequence[tuple[Cards, int]] = ()  # for a review: the cards and the target
    attempts: Sequence[Attempt] = ()  # for the ladder
    played_daily: bool = False  # this daily game, before
