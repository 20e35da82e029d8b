"""Reading a set of hands as it was published: plain lines, a table, JSON lines or a JSON document."""

import json
import re
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from points24.files import broken, read_text
from points24.grading.json_rows import fields_of, rows_of_a_document
from points24.grading.puzzles import Field, Puzzle, Reading, has_answer_as_target, has_blank_target, read_row
from points24.grading.table_rows import Grid, filled_lines, in_plain_signs, read_table
from points24.rules.phrase import Problem

BAD_JSON: list[Field] = []  # stands for the fields of a line that has none
FIRST_ROWS = 100  # are always read, as they show whether the file has targets, and answers for 24
_NO_JSON = re.compile(r"(?m)^[^\S\n]*(?:#|//|```).*")


def read_hand_file(path: Path, first: int = 1, last: int | None = None) -> list[Puzzle]:
    """Give the puzzles of these rows, counted from 1, as far as the file has them.

    Raises Problem for the first of them that holds no hand or might mean two, or if the file is of no use.
    """
    grid = _grid_of(path)
    try:
        sample = list(islice(grid.rows, FIRST_ROWS))
        wanted = list(islice(chain(sample, grid.rows), first - 1, last))
    except (json.JSONDecodeError, RecursionError) as error:
        raise broken(path, getattr(error, "lineno", 1), "bad_json") from None
    if not sample:
        raise Problem("no_hands", path=path)
    readings = {number: _reading(grid.fields_of(row), grid.target) for number, row in sample + wanted}
    good = [reading for reading in readings.values() if isinstance(reading, Reading)]
    answers = [reading.answer_makes_24 for reading in good[:FIRST_ROWS]]
    if answers.count(False) > answers.count(True):
        raise Problem("other_answers", path=path)

    targets_are_answers = any(has_answer_as_target(grid.fields_of(row)) for _, row in sample)
    puzzles = []
    for number, row in wanted:
        reading = readings[number]
        if isinstance(reading, Problem):
            raise _bad_row(path, grid, number, row, reading)
        if reading.target is None and not targets_are_answers and has_blank_target(grid.fields_of(row)):
            raise _bad_row(path, grid, number, row, Problem("blank_target"))
        puzzles.append(Puzzle.of(reading.cards, 24 if reading.target is None else reading.target))
    return puzzles


def count_rows(path: Path) -> int:
    """Count a file's rows, or those before the place where a JSON document is broken."""
    count = 0
    with suppress(json.JSONDecodeError, RecursionError):
        for _ in _grid_of(path).rows:
            count += 1
    return count


def _grid_of(path: Path) -> Grid:
    text = read_text(path)
    try:
        return _grid_in(text)
    except Problem as cause:
        raise broken(path, 1, cause.key) from None


def _grid_in(text: str) -> Grid:
    if '"' not in text and text.lstrip()[:1] in "[{［｛":  # JSON that was typed with a Chinese keyboard
        text = text.replace("＂", '"')
    first = [line.strip() for _, line in islice(filled_lines(text), 2)]
    opening = first[0][:2] if first else ""
    is_a_row_a_line = len(first) == 2 and _json_fields(first[0]) is not BAD_JSON
    if opening.startswith(("[", "{")) and not is_a_row_a_line:
        document = _NO_JSON.sub("", in_plain_signs(text)).lstrip()
        if rows := rows_of_a_document(document):
            return Grid(enumerate(rows, 1), lambda row: fields_of(row[0]) + row[1], is_a_document=True)
    if opening.startswith(("{", "[[")):
        return Grid(filled_lines(text), _json_fields)
    return read_table(filled_lines(text))


def _bad_row(path: Path, grid: Grid, number: int, row: Any, cause: Problem) -> Problem:
    fields = grid.fields_of(row)
    if fields is BAD_JSON:
        return broken(path, number, "bad_json")
    key, found = ("bad_item", ", ".join(text for _, text in fields)) if grid.is_a_document else ("bad_row", row)
    return Problem(key, path=path, number=number, found=found[:60], cause=cause)


def _reading(fields: list[Field], usual_target: int | None) -> Reading | Problem:
    try:
        return read_row(fields, usual_target)
    except Problem as cause:
        return cause


def _json_fields(line: str) -> list[Field]:
    try:
        return fields_of(json.loads(line))
    except (ValueError, RecursionError):
        return BAD_JSON
