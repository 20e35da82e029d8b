"""A table as pandas writes it in JSON: an object of objects, which may be by column or by row."""

from collections.abc import Callable
from typing import Any

from points24.grading.puzzles import CARD_NAME, CARDS_NAME, TOTAL, Field, read_row
from points24.rules.phrase import Problem

FIRST_ROWS = 20  # that are tried, to see which way round a table is


class Numbered(list[Any]):
    """The values of an object whose keys are all numbers. pandas writes a list, a column or a row that way."""

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields.values())
        self.fields = fields


def rows_of_a_frame(value: object, fields_of: Callable[[object], list[Field]]) -> list[Any] | None:
    """Give the rows of such a table, or None if this is none. Raises Problem if it can be read both ways round."""
    outer = _fields_in(value)
    inner = [_fields_in(each) for each in outer.values()]
    if not (inner and inner[0]) or any(each.keys() != inner[0].keys() for each in inner):
        return None
    if all(isinstance(cell, Numbered) for cell in inner[0].values()):  # it holds tables, and is none itself
        return None
    by_row = [row for label, row in outer.items() if not TOTAL.fullmatch(label)]
    by_column = [
        {name: column[label] for name, column in zip(outer, inner, strict=True)}
        for label in inner[0]
        if not TOTAL.fullmatch(label)
    ]
    readable = [rows for rows in (by_column, by_row) if _holds_hands(rows, fields_of)]
    if len(readable) == 2 and names_cards(outer) != names_cards(inner[0]):
        return by_column if names_cards(outer) else by_row
    if len(readable) == 2:
        raise Problem("rows_or_columns")
    if readable:
        return readable[0]
    return by_column if all(isinstance(each, Numbered) for each in outer.values()) else None


def names_cards(fields: dict[str, Any]) -> bool:
    """Tell whether these keys are names that a table's columns of cards have."""
    return any(map(CARDS_NAME.fullmatch, fields)) or len(list(filter(CARD_NAME.fullmatch, fields))) >= 3


def _fields_in(value: object) -> dict[str, Any]:
    return value.fields if isinstance(value, Numbered) else value if isinstance(value, dict) else {}


def _holds_hands(rows: list[Any], fields_of: Callable[[object], list[Field]]) -> bool:
    """Tell whether most of the first rows are hands, or could be. A row that is not is named later."""
    first, hands = rows[:FIRST_ROWS], 0
    for row in first:
        try:
            hands += bool(read_row(fields_of(row), usual_target=None))
        except Problem as cause:
            hands += cause.key != "no_hand"
    return 2 * hands > len(first)
