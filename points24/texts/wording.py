"""Putting phrases into the player's language."""

from collections import Counter
from string import Formatter
from typing import Any

from points24.rules.phrase import Phrase
from points24.texts import en, zh

CATALOGUES = {"en": en.TEXTS, "zh": zh.TEXTS}
LABELS = {"en": {label: label for label in zh.LABELS}, "zh": zh.LABELS}


class Texts(Formatter):
    """A catalogue. Besides the usual formats it knows `{cards:cards}` and `{count:hand|hands}`."""

    def __init__(self, lang: str) -> None:
        self.catalogue, self.labels = CATALOGUES[lang], LABELS[lang]

    def __call__(self, key: str, /, **facts: Any) -> str:
        return self.format(self.catalogue[key], **facts)

    def of(self, phrase: Phrase) -> str:
        return self(phrase.key, **phrase.facts)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Phrase):
            return self.of(value)
        if format_spec == "cards":
            return self.format_field([_alike(card, count) for card, count in Counter(value).items()], "")
        if isinstance(value, list):
            *others, last = (self.format_field(item, format_spec) for item in value)
            if not others:
                return last
            # In Chinese a space parts a word from a number, but not from another word.
            return self("comma").join(others) + self("and") + (f" {last}" if last[:1].isascii() else last)
        if format_spec == "a":
            return f"an {value}" if str(value).startswith("8") or value in (11, 18) else f"a {value}"
        if "|" in format_spec:
            return f"{value} {format_spec.split('|')[value != 1]}"
        return printable(format(value, format_spec))


def _alike(card: int, count: int) -> Phrase:
    key = ("one_card", "two_cards", "three_cards", "four_cards")[count - 1] if count <= 4 else "many_cards"
    return Phrase(key, card=card, count=count)


def printable(text: str) -> str:
    """Text that cannot drive a terminal or break a line. Each character keeps its place."""
    return "".join(char if char.isprintable() else " " if char.isspace() or char == "\ufeff" else "?" for char in text)


def as_shown(text: str, encoding: str) -> str:
    """The text as a terminal with this encoding shows it: "?" for what it lacks."""
    return text.encode(encoding, "replace").decode(encoding)


def shown_language(lang: str, encoding: str) -> str:
    """English, if the terminal cannot show Chinese."""
    return lang if as_shown("点", encoding) == "点" else "en"
