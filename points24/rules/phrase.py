"""Things to tell the player, before they are put into a language."""

from collections.abc import Callable
from typing import Any, ClassVar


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

    commands: tuple[str, ...] = ()  # that would mend it, to be pasted into a shell

    def __str__(self) -> str:
        return str(self.args[0]) if self.args and self.args[0] != self.key else f"{self.key}: {self.facts}"
