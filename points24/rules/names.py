"""The names of players."""

import re
import unicodedata
from collections.abc import Iterable

from points24.rules.phrase import Problem

MAX_NAME = 64

# Parts of a name in Persian, Sinhala and Mongolian, and of emoji and flags. They draw nothing by themselves.
JOINERS = re.compile("[\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")
# What comes along unseen when a name is pasted: marks of direction, and places where a line may break.
_STRAYS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff]")
_BLANK_LETTERS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0]")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", _STRAYS.sub("", name).strip())


def name_key(name: str) -> str:
    """Give a key that is the same for all spellings of a name, such as Ann and ANN, and for any that look alike."""
    seen = _BLANK_LETTERS.sub("", JOINERS.sub("", name)).strip()
    return unicodedata.normalize("NFKC", seen).casefold()


def check_length(name: str, most: int) -> None:
    is_visible = any(unicodedata.category(char)[0] not in "MZ" for char in name_key(name))
    if not (is_visible and len(name) <= most):
        raise Problem("name_length", most=most)


def check_name(name: str, most: int = MAX_NAME) -> None:
    check_length(name, most)
    if name_key(name) == "peter":
        raise Problem("name_of_the_dealer", name=name)
    if name_key(name) == "gauss":
        raise Problem("name_of_the_prodigy", name=name)


def check_all_differ(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise Problem("name_twice", name=name)
        seen.add(name_key(name))
