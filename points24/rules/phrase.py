"""Things to tell the player, before they are put into a language; and which language that is."""

import locale
import os
from collections.abc import Callable
from typing import Any, ClassVar

LANGUAGES = ("en", "zh")


class Phrase:
    """The key of a text in the catalogues, and the facts that fill it."""

    # The rules know no language, so the catalogues put English here when they are loaded.
    wording: ClassVar[Callable[["Phrase"], str]] = lambda phrase: phrase.key

    def __init__(self, key: str, /, **facts: Any) -> None:
        self.key: str = key
        self.facts = facts

    def __str__(self) -> str:
        return self.wording()


class Problem(Phrase, Exception):
    """Something that cannot be used, and why."""

    commands: tuple[str, ...] = ()  # that would fix it, to be pasted into a shell

    def __str__(self) -> str:
        return str(self.args[0]) if self.args and self.args[0] != self.key else f"{self.key}: {self.facts}"


def locale_language() -> str:
    """Give the language that the user's locale asks for."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or locale.getlocale()[0] or "C"  # Windows sets no variables
    if name.partition(".")[0] not in ("C", "POSIX"):
        name = os.environ.get("LANGUAGE") or name
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
