"""Released programs import this path."""

from points24.cli.calc24 import main  # noqa: F401
