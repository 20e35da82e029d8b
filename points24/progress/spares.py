"""A spare file: the hands and the changes that could not be written to their progress file.

It is an SQLite file with one row of JSON, so that one transaction can empty it and fill the progress file.
"""

import json
import sqlite3
import zlib
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from points24.files import drafting
from points24.rules.score import Outcome

Cards = Annotated[str, Field(pattern=r"^[0-9]+( [0-9]+)*$")]
Row = tuple[date, Cards, int, Outcome, int, int, float, int, float | None, date | None, float | None]
Change = tuple[str, list[int], str | None] | tuple[str, list[int]]
CONTENTS = TypeAdapter(tuple[list[tuple[str, Row]], list[Change]])


def write_spare(path: Path, rows: list[Any], edits: list[Any]) -> None:
    texts = json.dumps(rows), json.dumps(edits)
    with drafting(path) as draft:
        address = f"{draft.absolute().as_uri()}?nolock=1"  # nobody else knows the draft, and the disk may have no locks
        with closing(sqlite3.connect(address, uri=True)) as database, database:
            database.execute(f"PRAGMA user_version = {_checksum(*texts)}")
            database.execute("CREATE TABLE waiting (rows TEXT, edits TEXT)")
            database.execute("INSERT INTO waiting VALUES (?, ?)", texts)


def empty_spare(database: sqlite3.Connection) -> tuple[list[Any], list[Any]]:
    """Take the rows and the changes out of the attached spare file. Raises ValueError if it is damaged."""
    (checksum,) = database.execute("PRAGMA spare.user_version").fetchone()  # 0 if it has none
    (texts,) = database.execute("SELECT * FROM spare.waiting").fetchall()
    if list(map(type, texts)) != [str, str] or checksum not in (0, _checksum(*texts)):
        raise ValueError("the checksum does not fit")
    rows, edits = map(json.loads, texts)
    CONTENTS.validate_python((rows, edits))
    database.execute("DELETE FROM spare.waiting")
    database.execute("INSERT INTO spare.waiting VALUES ('[]', '[]')")
    database.execute("PRAGMA spare.user_version = 0")
    return rows, edits


def _checksum(rows: str, edits: str) -> int:
    return zlib.crc32((rows + edits).encode()) >> 1  # SQLite keeps 31 bits and a sign
