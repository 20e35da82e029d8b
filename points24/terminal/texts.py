"""Released programs import this path."""

from points24.texts.wording import Texts, printable  # noqa: F401
