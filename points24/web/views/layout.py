"""Where each number lies on a page. Two cards of one value are two buttons, so a tap names places."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise, zip_longest
from typing import NamedTuple

from points24.rules.answers.steps import as_operand, workings_by_step
from points24.rules.hand import Hand


class Tile(NamedTuple):
    value: Fraction
    suit: str = ""  # the result of a step has none


Layout = list[Tile | None]


def lay_out(hand: Hand, tapped: Mapping[int, tuple[int, ...]]) -> Layout:
    """Place the cards and results. A step's result takes the place of its last number.

    `tapped` has the places of the steps that were tapped.
    """
    layout: Layout = [Tile(Fraction(card), suit) for card, suit in zip(hand.cards, hand.suits or "S" * 6, strict=False)]
    for step, (before, after) in enumerate(pairwise(workings_by_step(hand))):
        taken = after.used[len(before.used) :]
        for value, wished in zip_longest(taken, tapped.get(step, ())[: len(taken)]):
            holders = [place for place, tile in enumerate(layout) if tile and tile.value == value]
            place = wished if wished in holders else holders[0]
            layout[place] = None
        layout[place] = Tile(after.result)
    return layout


def merged(layout: Layout, target: int) -> Layout:
    """Give the layout after the winning step, which is an answer and so is not among the steps."""
    last = max(place for place, tile in enumerate(layout) if tile)
    return [Tile(Fraction(target)) if place == last else None for place in range(len(layout))]


def as_typed(first: Tile, sign: str, second: Tile) -> str:
    """Write a step as a player would type it."""
    return f"{as_operand(first.value)}{sign}{as_operand(second.value)}="
