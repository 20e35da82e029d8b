"""Released programs import this path."""

from points24.rules.options import ModelOptions, Options  # noqa: F401
