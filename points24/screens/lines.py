"""Short ways to make a Line from the key of a text and its facts."""

from points24.rules.phrase import Phrase
from points24.rules.play.payloads import Line

BLANK = Line(style="plain")


def speech(speaker: str, key: str, /, **facts: object) -> Line:
    return Line(words=Phrase(key, **facts), style="speech", speaker=speaker)


def more(key: str, /, **facts: object) -> Line:
    return Line(words=Phrase(key, **facts), style="more")


def note(key: str, /, **facts: object) -> Line:
    return Line(words=Phrase(key, **facts), style="note")


def aside(key: str, /, **facts: object) -> Line:
    return Line(words=Phrase(key, **facts), style="aside")
