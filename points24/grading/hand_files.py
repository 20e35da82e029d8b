"""Reading a set of hands as it was published: plain lines, a table, JSON lines or a JSON document."""

import json
from pathlib import Path

from points24.files import broken, read_text
from points24.grading.json_rows import fields_of, rows_of_a_document
from points24.grading.puzzles import Field, Puzzle, Reading, has_blank_target, read_row
from points24.grading.table_rows import Grid, filled_lines, read_table
from points24.rules.cards import HALF_WIDTH
from points24.rules.phrase import Problem

BAD_JSON: list[Field] = []  # stands for the fields of a line that has none


def read_hand_file(path: Path) -> list[Puzzle]:
    return puzzles_in(read_rows(path))


def puzzles_in(rows: list[Puzzle | Problem]) -> list[Puzzle]:
    """Give the puzzles of these rows, or raise the Problem of the first that holds no hand or might mean two."""
    for row in rows:
        if isinstance(row, Problem):
            raise row
    return [row for row in rows if isinstance(row, Puzzle)]


def read_rows(path: Path) -> list[Puzzle | Problem]:
    """Give each row's puzzle, or what is wrong with it. Raises Problem if the file as a whole is of no use."""
    place, table = _table_in(path)
    readings = [_reading(fields, table.target) for _, _, fields in table.rows]
    if not readings:
        raise Problem("no_hands", path=path)
    good = [reading for reading in readings if isinstance(reading, Reading)]
    answers = [reading.answer_makes_24 for reading in good[:100]]
    if answers.count(False) > answers.count(True):
        raise Problem("other_answers", path=path)

    has_targets = any(reading.target is not None for reading in good)
    rows: list[Puzzle | Problem] = []
    for (number, text, fields), reading in zip(table.rows, readings, strict=True):
        if isinstance(reading, Reading) and reading.target is None and has_targets and has_blank_target(fields):
            reading = Problem("blank_target")
        if fields is BAD_JSON:
            rows.append(broken(path, number, "bad_json"))
        elif isinstance(reading, Problem):
            rows.append(Problem(place, path=path, number=number, found=text[:60], cause=reading))
        else:
            rows.append(Puzzle.of(reading.cards, 24 if reading.target is None else reading.target))
    return rows


def _table_in(path: Path) -> tuple[str, Grid]:
    """Read a file's rows. With them comes the key of the text that points to a bad one."""
    lines = filled_lines(read_text(path).translate(HALF_WIDTH))
    if items := rows_of_a_document("\n".join(line for _, line in lines)):
        return "bad_item", Grid([(number, _shown(item), item) for number, item in enumerate(items, 1)], None)
    if lines and lines[0][1].lstrip().startswith(("{", "[[")):
        return "bad_row", Grid([(number, line, _json_fields(line)) for number, line in lines], None)
    return "bad_row", read_table(lines)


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


def _shown(fields: list[Field]) -> str:
    return ", ".join(text for _, text in fields)
