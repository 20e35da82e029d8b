"""Finding the learner's own lines among those of the libraries."""

import ast
import inspect
import linecache
import re
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import metagpt

LIBRARIES = [
    Path(__file__).parents[1],
    Path(metagpt.__file__).parent,
    *(Path(sysconfig.get_path(part)) for part in ("stdlib", "scripts")),
]
PACKAGE_FOLDERS = {"site-packages", "dist-packages"}


class Line(NamedTuple):
    path: str
    number: int

    @property
    def code(self) -> str:
        return linecache.getline(self.path, self.number).strip()


def is_own(path: str) -> bool:
    """Tell whether a file is the learner's, and no library's."""
    file = Path(path)
    is_a_librarys = PACKAGE_FOLDERS.intersection(file.parts) or any(map(file.is_relative_to, LIBRARIES))
    return not (is_a_librarys or path.startswith("<frozen"))


def own_lines(lines: Iterable[tuple[str, int]]) -> list[Line]:
    return [Line(path, number) for path, number in lines if is_own(path)]


def definition_of(thing: Any) -> Line | None:
    """Give the line at which the learner has defined a function or a class."""
    with suppress(TypeError, OSError):  # it has no source that Python can find
        if is_own(path := inspect.getfile(thing)):
            return Line(path, inspect.getsourcelines(thing)[1])
    return None


def line_after(line: Line, pattern: str) -> Line:
    """Give the next line that matches a pattern, or this one if there is none."""
    later = enumerate(linecache.getlines(line.path)[line.number :], start=line.number + 1)
    return next((Line(line.path, number) for number, code in later if re.match(pattern, code)), line)


def nodes_in(function: Any) -> list[ast.AST]:
    """Give the syntax of one of the learner's functions; nothing if its source cannot be read."""
    if line := definition_of(function):
        with suppress(SyntaxError):  # a notebook's cell may hold more than Python
            for node in ast.walk(ast.parse("".join(linecache.getlines(line.path)))):
                if isinstance(node, ast.AsyncFunctionDef | ast.FunctionDef) and node.lineno == line.number:
                    return list(ast.walk(node))
    return []
