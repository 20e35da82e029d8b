"""Released programs import this path."""

from points24.cli.grade_options import GradeOptions  # noqa: F401
