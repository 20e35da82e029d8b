"""Cards, and reading them from text."""

import re
from collections.abc import Iterable

from points24.rules.phrase import Problem

Cards = tuple[int, ...]

SUITS = "SHDC"
KING = 13
FACES = {"A": 1, "J": 11, "Q": 12, "K": KING}
LETTERS = FACES | {"T": 10}
RANKS = {value: letter for letter, value in FACES.items()}

# For str.translate. NFKC would do this too, but it also turns 5² into 52.
HALF_WIDTH = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}


def spell(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))


def suits_for(cards: Cards) -> str:
    """Give each card a suit, and equal cards different ones."""
    return "".join(SUITS[(card + cards[:place].count(card)) % len(SUITS)] for place, card in enumerate(cards))


def read_cards(text: str) -> Cards:
    """Read "3 3 8 8", "A,J,Q,K" or "[1, 2, 3, 4]"."""
    words = re.findall(r"[^\s,、()\[\]]+", text.translate(HALF_WIDTH))
    for word in words:
        if word.upper() not in LETTERS and not re.fullmatch("[0-9]{1,9}", word):
            raise Problem("not_a_card", word=word)
    return tuple(LETTERS.get(word.upper()) or int(word) for word in words)


def read_hands(text: str) -> list[Cards]:
    """Read hands parted by semicolons or line ends, or each in its brackets: [[1, 2, 3, 4], [3, 3, 8, 8]]."""
    return [cards for part in re.split(r"[;；\n]|[\])][\s,，]*[\[(]", text) if (cards := read_cards(part))]


def with_target(spelt: str, target: int) -> str:
    """Write a hand with its target, unless that is 24."""
    return spelt if target == 24 else f"{spelt} = {target}"
