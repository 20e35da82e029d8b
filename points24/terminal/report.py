"""Released programs import this path."""

from points24.cli.report import show  # noqa: F401
