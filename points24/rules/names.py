"""The names of players."""

import unicodedata

from points24.rules.phrase import Problem

MAX_NAME = 64


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())


def name_key(name: str) -> str:
    """The same for all spellings of one player's name, such as Ann and ANN."""
    return unicodedata.normalize("NFKC", name).casefold()


def check_name(name: str, most: int = MAX_NAME) -> None:
    if not 0 < len(name) <= most:
        raise Problem("name_length", most=most)
    if name_key(name) == "peter":
        raise Problem("name_of_the_dealer", name=name)
    if name_key(name) == "gauss":
        raise Problem("name_of_the_prodigy", name=name)
