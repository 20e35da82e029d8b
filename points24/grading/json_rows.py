"""The rows of a hand file that is JSON: one document, or one to a line."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from points24.grading.data_frames import Numbered, names_cards, rows_of_a_frame
from points24.grading.puzzles import CARDS_NAME, TARGET_NAME, Field, read_line, with_whole_numbers

FIRST_ITEMS = 100  # if these are sound, the text is taken for a document
_BETWEEN_ITEMS = re.compile(r"(?:^\[|\s*,)\s*|(?P<end>\s*\]\s*\Z)")

Row = tuple[object, list[Field]]  # an item, and the fields that it shares with the others


def rows_of_a_document(text: str) -> Iterator[Row] | None:
    """Give the rows of a JSON document, or None if the text is no such document.

    A list is read only as far as its rows are asked for, and raises JSONDecodeError where it is broken.
    """
    try:
        whole = _items_of(text) if text.startswith("[") else json.loads(text, object_hook=_without_pandas_forms)
        if frame := rows_of_a_frame(whole, fields_of):
            return ((row, []) for row in frame)
        if isinstance(whole, dict):
            rows = _rows_in(whole)
            return chain([next(rows, (whole, []))], rows)
        items = iter(whole)
        first = list(islice(items, FIRST_ITEMS))
    except (ValueError, RecursionError):
        return None
    return ((item, []) for item in chain(first, items)) if _is_listing(first) else None


def _items_of(text: str) -> Iterator[object]:
    decoder, place = json.JSONDecoder(object_hook=_without_pandas_forms), 0
    while (between := _BETWEEN_ITEMS.match(text, place)) and not between["end"]:
        item, place = decoder.raw_decode(text, between.end())
        yield item
    if not between:
        raise json.JSONDecodeError("the list is broken", text, place)


def fields_of(item: object) -> list[Field]:
    return list(_leaves("", item))


def _without_pandas_forms(fields: dict[str, Any]) -> object:
    """Undo two forms that pandas writes: a list as {"0": ..., "1": ...}, and column names apart from the rows."""
    if fields and all(map(str.isdigit, fields)):
        return Numbered(fields)
    match fields:
        case {"columns": list(names), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            return [_without_pandas_forms(dict(zip(map(str, names), row, strict=False))) for row in rows]
    return fields


def _rows_in(whole: dict[str, Any]) -> Iterator[Row]:
    if all(map(read_line, islice(whole, FIRST_ITEMS))):  # each hand is the key of its answer
        return (([hand, answer], []) for hand, answer in whole.items())
    whole = {name: rows_of_a_frame(value, fields_of) or value for name, value in whole.items()}
    lists = {name: value for name, value in whole.items() if isinstance(value, list)}
    listings = [value for value in lists.values() if _is_listing(value) and _may_be_a_row(value[0])]
    are_as_long = len(lists) > 1 and len(set(map(len, lists.values()))) == 1
    has_card_columns = names_cards(lists) and (bool(listings) or not any(map(CARDS_NAME.fullmatch, lists)))
    are_columns = are_as_long and (len(listings) == 1 or has_card_columns)
    rows: Iterator[Row]
    if are_columns:
        rows = ((dict(zip(lists, row, strict=True)), []) for row in zip(*lists.values(), strict=True))
    elif listings:
        rows = ((item, []) for listing in listings for item in listing)
    else:
        rows = (row for inner in whole.values() if isinstance(inner, dict) for row in _rows_in(inner))
    others = {name: value for name, value in whole.items() if not (are_columns and name in lists)}
    shared_target = [
        (name, with_whole_numbers(str(value))) for name, value in others.items() if TARGET_NAME.fullmatch(name)
    ]
    return ((item, shared + shared_target) for item, shared in rows)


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
        yield name, "" if value is None else with_whole_numbers(str(value).strip())
