"""Released programs import this path."""

from points24.cli.command_line import CommandLine  # noqa: F401
