"""Cards, marks and wrapped lines, measured in terminal cells."""

import re

from rich.cells import cell_len
from rich.text import Text

from points24.rules.answers.steps import workings_of
from points24.rules.cards import RANKS
from points24.rules.hand import Hand
from points24.texts.wording import as_shown, printable

PIPS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
FRAME, ASCII_FRAME = "╭─╮│╰╯", "+-+|++"
SYMBOLS = FRAME + "".join(PIPS.values())

# What stays on one line: a hand, a word or one Chinese character, with its punctuation.
_UNBREAKABLE = re.compile(r" *[（“]?(?:\d+(?: \d+)+$|[!-~]+|\S)[，。：；！？、）”]*")


def draw_cards(hand: Hand, width: int, ascii_only: bool) -> list[Text]:
    """Draw the cards: rank at the top, suit in the middle, value at the bottom. Draw nothing if they do not fit.

    After a player's steps, their results lie among the cards, on blank ones.
    """
    unused = list(zip(hand.cards, hand.suits, strict=True))
    faces = []
    for number in workings_of(hand).numbers:
        if number.is_card:
            value, suit = unused.pop([card for card, _ in unused].index(int(number.value)))
            faces.append((str(RANKS.get(value, value)), suit if ascii_only else PIPS[suit], str(value), suit in "HD"))
        else:
            faces.append(("", str(number.value), "", False))
    for inner in (5, 3):
        cards = [_card(*face, max(inner, len(face[1])), ascii_only) for face in faces]
        rows = [Text(" ").join(row) for row in zip(*cards, strict=True)]
        if rows[0].cell_len <= width:
            return rows
    return []


def _card(top: str, middle: str, bottom: str, red: bool, inner: int, ascii_only: bool) -> list[Text]:
    top_left, edge, top_right, side, bottom_left, bottom_right = tuple(ASCII_FRAME if ascii_only else FRAME)
    face = [top.ljust(inner), middle.center(inner), bottom.rjust(inner)]
    return [
        Text(top_left + edge * inner + top_right),
        *(Text.assemble(side, (line, "bold red" if red else "bold"), side) for line in face),
        Text(bottom_left + edge * inner + bottom_right),
    ]


def mark(typed: str, at: int, width: int, encoding: str) -> list[str]:
    """Draw the text, and a caret under one character of it. A long text is cut to fit."""
    before, after = (as_shown(printable(part), encoding) for part in (typed[:at], typed[at:]))
    while cell_len(before + after) >= width:
        before, after = (before[1:], after) if len(before) > len(after) else (before, after[:-1])
    return [before + after, " " * cell_len(before) + "^"]


def wrap(text: str, width: int) -> list[str]:
    """Wrap text to a width in cells. rich 13.6, which MetaGPT pins, drops characters when it wraps Chinese."""
    lines = [""]
    for piece in _UNBREAKABLE.findall(text):
        if lines[-1] and cell_len(lines[-1] + piece) > width:
            lines.append(piece.lstrip())
        else:
            lines[-1] += piece
    return lines
