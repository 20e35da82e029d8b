"""Dealing hands, and vetting those that a model proposes."""

import random
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import nsmallest
from typing import Literal, NamedTuple

from points24.rules.cards import SUITS, Cards
from points24.rules.counting import PlayerHistory
from points24.rules.difficulty import difficulty
from points24.rules.hand import Hand
from points24.rules.ladder import Attempt, Ladder, height_of
from points24.rules.levels import KIDS, Variant

RECENT_HANDS = 20
NEAR_HANDS = 20  # that a ladder picks from

Objection = Literal["count", "range", "repeat", "level"]


class Past(NamedTuple):
    """What a game needs to know of the hands that its players have played before."""

    due: Sequence[tuple[Cards, int]] = ()  # for a review: the cards and the target
    attempts: Sequence[Attempt] = ()  # for the ladder, which is the first player's
    histories: Mapping[str, PlayerHistory] = {}  # by the player's name
    is_known: bool = True  # not if the file could not be read


class Dealer:
    """Deals the given hands first, then from a freshly shuffled deck, from the level's pool, or near a rung."""

    def __init__(self, variant: Variant, seed: int | None = None, first_hands: Iterable[Cards] = ()) -> None:
        self.variant = variant
        self.given = deque((cards, variant.target) for cards in first_hands)
        self.recent: deque[Cards] = deque(maxlen=RECENT_HANDS)
        self.count = 0
        self.ladder: Ladder | None = None
        self._random = random.Random(seed)
        self._seen: set[Cards] = set()  # sorted, so no larger than the number of different hands
        self._dealt: set[Cards] = set()  # likewise, but in this game, and never cleared
        self._pool = self._cycle_level()

    @property
    def takes_proposals(self) -> bool:
        """Whether a model may choose the next hand: not while hands are given, nor where their order matters."""
        return not (self.given or self.ladder or self.variant.level == KIDS)

    def avoid(self, last_game: "Dealer") -> None:
        """Count the last game's hands as dealt already."""
        self._seen |= last_game._dealt
        self.recent.extend(last_game.recent)

    def give(self, cards: Cards, target: int) -> None:
        self.given.append((cards, target))

    def deal(self, cards: Cards | None = None) -> Hand:
        """Put these cards on the table, or else the next hand."""
        if self.given and not cards:
            cards, target = self.given.popleft()
        else:
            cards, target = cards or self._draw(), self.variant.target
        self.count += 1
        self.recent.append(cards)
        self._seen.add(tuple(sorted(cards)))
        self._dealt.add(tuple(sorted(cards)))
        suits = {rank: self._random.sample(SUITS, len(SUITS)) for rank in cards}
        dealt_suits = "".join(suits[rank].pop() for rank in cards)
        rung = self.ladder.rung if self.ladder else None
        return Hand(cards=cards, suits=dealt_suits, target=target, number=self.count, rung=rung)

    def objection(self, cards: Cards) -> Objection | None:
        if len(cards) != self.variant.size:
            return "count"
        if not self.variant.in_deck(cards):
            return "range"
        if tuple(sorted(cards)) in self._seen:
            return "repeat"
        return None if self.variant.at_level(cards) else "level"

    def _draw(self) -> Cards:
        if self.ladder:
            return tuple(self._random.sample(self._near(self.ladder.height), self.variant.size))
        deck = list(range(1, self.variant.max_card + 1)) * len(SUITS)
        return tuple(self._random.sample(next(self._pool) if self.variant.level else deck, self.variant.size))

    def _near(self, height: float) -> Cards:
        recent = {tuple(sorted(cards)) for cards in self.recent}
        fresh = [cards for cards in self._heights if cards not in recent] or list(self._heights)
        return self._random.choice(nsmallest(NEAR_HANDS, fresh, key=lambda cards: abs(self._heights[cards] - height)))

    @cached_property
    def _heights(self) -> dict[Cards, float]:
        return {cards: height_of(difficulty(cards)) for cards in filter(self.variant.at_level, self.variant.hands())}

    def _cycle_level(self) -> Iterator[Cards]:
        """Deal the level's hands in a shuffled order, again and again.

        Hands are tested as they come up: solving all six-card hands first would take a while.
        """
        hands = list(self.variant.hands())
        while hands:
            self._random.shuffle(hands)
            fresh = (cards for cards in hands if self.objection(cards) is None)
            yield from self.variant.easier_first(fresh) if self.variant.level == KIDS else fresh
            hands = [cards for cards in self._seen if self.variant.holds(cards)]
            self._seen.clear()
