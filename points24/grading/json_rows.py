"""The rows of a hand file that is JSON: one document, or one to a line."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from points24.grading.puzzles import TARGET_NAME, Field, read_line


def rows_of_a_document(text: str) -> list[list[Field]] | None:
    """Give the rows of a JSON document, or None if the text is no such document."""
    with suppress(ValueError, RecursionError):
        whole = json.loads(text, object_hook=_without_pandas_forms)
        if _is_listing(whole):
            return [fields_of(item) for item in whole]
        if isinstance(whole, dict):
            return _rows_in(whole) or [fields_of(whole)]
    return None


def fields_of(item: object) -> list[Field]:
    return list(_leaves("", item))


def _without_pandas_forms(fields: dict[str, Any]) -> object:
    """Undo two forms that pandas writes: a list as {"0": ..., "1": ...}, and column names apart from the rows."""
    if fields and all(map(str.isdigit, fields)):
        return list(fields.values())
    match fields:
        case {"columns": list(names), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            return [_without_pandas_forms(dict(zip(map(str, names), row, strict=False))) for row in rows]
    return fields


def _rows_in(whole: dict[str, Any]) -> list[list[Field]]:
    if all(map(read_line, whole)):  # each hand is the key of its answer
        return [fields_of([hand, answer]) for hand, answer in whole.items()]
    lists = {name: value for name, value in whole.items() if isinstance(value, list)}
    listings = [value for value in lists.values() if _is_listing(value) and _may_be_a_row(value[0])]
    are_columns = len(listings) == 1 and len(lists) > 1 and len(set(map(len, lists.values()))) == 1
    if are_columns:
        rows = [fields_of(dict(zip(lists, row, strict=True))) for row in zip(*lists.values(), strict=True)]
    elif listings:
        rows = [fields_of(item) for listing in listings for item in listing]
    else:
        rows = [row for inner in whole.values() if isinstance(inner, dict) for row in _rows_in(inner)]
    others = {name: value for name, value in whole.items() if not (are_columns and name in lists)}
    shared_target = [(name, str(value)) for name, value in others.items() if TARGET_NAME.fullmatch(name)]
    return [row + shared_target for row in rows]


def _may_be_a_row(item: object) -> bool:
    if isinstance(item, dict):
        return "role" not in item  # that is a message of a chat, inside one row
    return any(read_line(text) for _, text in fields_of(item))


def _is_listing(value: object) -> bool:
    """Tell a list of hands from a single hand."""
    return isinstance(value, list) and any(isinstance(item, list | dict) or len(str(item)) > 4 for item in value)


def _leaves(name: str, value: object) -> Iterator[Field]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(key, inner)
    elif isinstance(value, list) and _is_listing(value):
        for inner in value:
            yield from _leaves(name, inner)
    else:
        yield name, "" if value is None else str(value).strip()
