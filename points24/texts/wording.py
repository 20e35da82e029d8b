"""Putting phrases into the player's language."""

import re
import unicodedata
from collections import Counter
from functools import reduce
from string import Formatter
from typing import Any

from points24.rules.names import JOINERS
from points24.rules.phrase import Phrase, Problem, locale_language
from points24.texts import en, zh

CATALOGUES = {"en": en.TEXTS, "zh": zh.TEXTS}
LABELS = {"en": {label: label for label in zh.LABELS}, "zh": zh.LABELS}
SCHOOL_SIGNS = {"*": "×", "/": "÷"}
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")
_CHINESE = "[\u4e00-\u9fff]"
_SPACE_BESIDE_A_FACT = re.compile(f"(?<={_CHINESE}) (?={{)|(?<=}}) (?={_CHINESE})")
_OPERATOR = re.compile(r"(?<=[\d) ])\*(?=[\d( ])|(?<= )/(?![\w.~])")  # not the bar of a fraction, nor a path's


class Texts(Formatter):
    """A catalogue. Its own formats are `cards`, `commas`, `arrows`, `apart`, `minutes`, `a` and `hand|hands`."""

    def __init__(self, lang: str) -> None:
        self.catalogue, self.labels = CATALOGUES[lang], LABELS[lang]

    def __call__(self, key: str, /, **facts: Any) -> str:
        pieces = _SPACE_BESIDE_A_FACT.split(self.catalogue[key])
        return reduce(_joined_as_in_chinese, [self.format(piece, **facts) for piece in pieces])

    def of(self, words: Phrase | str) -> str:
        """Put a Phrase into this language. A learner's Phrase may have a sentence in place of a key."""
        if isinstance(words, str):
            return words
        return self(words.key, **words.facts) if words.key in self.catalogue else words.key

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Phrase):
            return self.of(value)
        if format_spec == "cards":
            return self.format_field([_alike(card, count) for card, count in Counter(value).items()], "")
        if format_spec == "commas":
            return self("comma").join(self.format_field(item, "") for item in value)
        if format_spec == "arrows":
            return " -> ".join(self.format_field(item, "") for item in value)
        if format_spec == "apart":  # or -3 2/3 reads as one number
            return self("comma").join(value.split())
        if format_spec == "minutes":
            return f"{value // 60}:{value % 60:02}"
        if isinstance(value, list):
            *others, last = (self.format_field(item, format_spec) for item in value)
            if not others:
                return last
            return reduce(_joined_as_in_chinese, [self("comma").join(others), self("and"), last])
        if format_spec == "a":
            return f"an {value}" if str(value).startswith("8") or value in (11, 18) else f"a {value}"
        if "|" in format_spec:
            return f"{value} {format_spec.split('|')[value != 1]}"
        return printable(format(value, format_spec))


class PageTexts(Texts):
    """The texts of a page. It has buttons where a terminal has commands, so some texts have a `tapped_` twin."""

    def __call__(self, key: str, /, **facts: Any) -> str:
        return super().__call__(f"tapped_{key}" if f"tapped_{key}" in self.catalogue else key, **facts)

    def format_field(self, value: Any, format_spec: str) -> str:
        """Format a fact. A name that is written from the right is fenced off, or a browser would reorder its line."""
        text = super().format_field(value, format_spec)
        return f"\u2068{text}\u2069" if isinstance(value, str) and _RIGHT_TO_LEFT.search(text) else text


def _joined_as_in_chinese(before: str, after: str) -> str:
    """Join two pieces of a sentence. A space parts Chinese from letters and digits, but not from other Chinese."""
    is_all_chinese = re.fullmatch(_CHINESE * 2, before[-1:] + after[:1])
    return before + after if is_all_chinese else f"{before} {after}"


def in_english(words: Phrase | str) -> str:
    """Put a Phrase into English, the language of the agents and of their prompts."""
    return Texts("en").of(words)


Phrase.wording = in_english


def worded(problem: Problem) -> Problem:
    """Put a Problem's sentence into it, as a plain Team or a learner's program shows only the traceback."""
    problem.args = (Texts(locale_language()).of(problem),)
    return problem


def in_every_language(words: Phrase | str) -> list[str]:
    return [Texts(lang).of(words) for lang in CATALOGUES]


def with_school_signs(text: str) -> str:
    return _OPERATOR.sub(lambda match: SCHOOL_SIGNS[match[0]], text)


def _alike(card: int, count: int) -> Phrase:
    key = ("one_card", "two_cards", "three_cards", "four_cards")[count - 1] if count <= 4 else "many_cards"
    return Phrase(key, card=card, count=count)


def printable(text: str) -> str:
    """Make text unable to drive a terminal or break a line. Each character keeps its place."""
    return text if text.isprintable() else "".join(map(_harmless, text))


def _harmless(char: str) -> str:
    # An emoji or a Chinese character may be newer than this Python's tables, or a font's own.
    is_unlisted = unicodedata.category(char) == "Co" or (unicodedata.category(char) == "Cn" and char > "\uffff")
    if char.isprintable() or is_unlisted or JOINERS.match(char):
        return char
    return " " if char.isspace() or char == "\ufeff" else "?"


def as_shown(text: str, encoding: str) -> str:
    """Give the text as a terminal with this encoding shows it: "?" for what it lacks."""
    return text.encode(encoding, "replace").decode(encoding)


def shown_language(lang: str, encoding: str) -> str:
    """Give the language to use: the one asked for, or English if the terminal cannot show Chinese."""
    return lang if as_shown("点", encoding) == "点" else "en"
