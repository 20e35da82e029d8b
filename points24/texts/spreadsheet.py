"""Rows as CSV that a spreadsheet opens rightly, and in which text stays text."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from points24.texts.wording import printable

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes the file for the local code page


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    lines = io.StringIO()
    writer = csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in row])
    return BYTE_ORDER_MARK + lines.getvalue()


def _as_text(cell: str) -> str:
    """Keep a cell as text. A spreadsheet would work out a name that begins like a formula."""
    cell = printable(cell)
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@")) else cell
