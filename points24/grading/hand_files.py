"""Reading a set of hands as it was published: plain lines, a table, JSON lines or a JSON document."""

import json
from pathlib import Path

from points24.files import broken, read_text
from points24.grading.json_rows import fields_of, rows_of_a_document
from points24.grading.puzzles import Field, Puzzle, has_blank_target, read_row
from points24.grading.table_rows import Line, Table, filled_lines, read_table
from points24.rules.cards import HALF_WIDTH
from points24.rules.phrase import Problem


def read_hand_file(path: Path) -> list[Puzzle]:
    """Raises Problem, naming the first row that holds no hand, or might mean two."""
    lines = filled_lines(read_text(path).translate(HALF_WIDTH))
    if items := rows_of_a_document("\n".join(line for _, line in lines)):
        place, table = "bad_item", Table([(number, _shown(item), item) for number, item in enumerate(items, 1)], None)
    else:
        place, table = "bad_row", _json_lines(path, lines) or read_table(lines)

    readings = []
    for number, text, fields in table.rows:
        try:
            readings.append(read_row(fields, table.target))
        except Problem as cause:
            raise Problem(place, path=path, number=number, found=text[:60], cause=cause) from None
    if not readings:
        raise Problem("no_hands", path=path)
    if any(reading.target not in (None, 24) for reading in readings):
        for (number, text, fields), reading in zip(table.rows, readings, strict=True):
            if reading.target is None and has_blank_target(fields):
                raise Problem(place, path=path, number=number, found=text[:60], cause=Problem("blank_target"))
    answers = [reading.answer_makes_24 for reading in readings[:100]]
    if answers.count(False) > answers.count(True):
        raise Problem("other_answers", path=path)
    return [Puzzle.of(reading.cards, 24 if reading.target is None else reading.target) for reading in readings]


def _json_lines(path: Path, lines: list[Line]) -> Table | None:
    if not (lines and lines[0][1].lstrip().startswith(("{", "[["))):
        return None
    rows = []
    for number, line in lines:
        try:
            rows.append((number, line, fields_of(json.loads(line))))
        except (ValueError, RecursionError):
            raise broken(path, number, "bad_json") from None
    return Table(rows, None)


def _shown(fields: list[Field]) -> str:
    return ", ".join(text for _, text in fields)
