"""The rows of a hand file that is plain lines, or a table with any separator."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from points24.grading.puzzles import (
    INDEX_NAME,
    ONE_OR_A_THOUSAND,
    TOTAL,
    Field,
    card_in,
    read_line,
    stated_target,
    with_whole_numbers,
)
from points24.rules.cards import HALF_WIDTH

FIRST_LINES = 500
NumberedLine = tuple[int, str]  # its number, and its text

_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]|#+[,;\t]|[,;\t]).*")  # not a spreadsheet's error, nor a column called #
_NO_ROW = re.compile(rf'[\s,;|":=-]*(?:{_COMMENT.pattern}|```\w*\s*|//.*)?')
_TOTAL_ROW = re.compile(rf'(?i)[\s,;|"*]*(?:{TOTAL.pattern.removeprefix("(?i)")})[\s:,;|"*]+\d')
_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
# A full-width quote or backslash is only text, and must not end a cell or a JSON string.
_PLAIN_SIGNS = HALF_WIDTH | _SPACES | {ord("＂"): "'", ord("＼"): " "}
_RARE_LINE_ENDS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
_OPEN_CELL = re.compile(r'(?:^|[,;\t|]) *"(?:[^"]|"")*$')
_RUN_TOGETHER = re.compile(r"[\dAJQKT]{3,8}|[\dAJQKT]{1,3}(?:[-/._][\dAJQKT]{1,3}){2,}")
_DECIMAL_COMMA = re.compile(r"\d+,(0{1,2}|\d+E[+-]\d+)")
_LIKE_A_CARD = re.compile(r"(?<![\w.:/-])(?:\d{1,2}|[AJQKT])(?![\w:/-]|\.\d)", re.ASCII)


class Grid(NamedTuple):
    """A file's rows. Each is split into fields only if it is needed, as a file may have millions."""

    rows: Iterator[tuple[int, Any]]  # each with its number in the file
    fields_of: Callable[[Any], list[Field]]
    target: int | None = None  # that a title names
    is_a_document: bool = False  # its rows are items, and not lines


def filled_lines(text: str) -> Iterator[NumberedLine]:
    """Give the numbered lines that are not blanks, rules or comments. A quoted cell may go on over several lines."""
    unclosed: list[NumberedLine] = []
    for number, line in enumerate(_lines_of(text), 1):
        is_odd = '"' in line and line.count('"') % 2
        if unclosed and is_odd:
            yield unclosed[0][0], " ".join([*(part for _, part in unclosed), line])
            unclosed = []
        elif unclosed:
            unclosed.append((number, line))
        elif line[:1].isalnum() or not _NO_ROW.fullmatch(line):
            if is_odd and _OPEN_CELL.search(line):
                unclosed.append((number, line))
            else:
                yield number, line
    yield from ((number, line) for number, line in unclosed if not _NO_ROW.fullmatch(line))


def in_plain_signs(text: str) -> str:
    """Make full-width letters and signs, and spaces of any kind, the plain ones."""
    return text.translate(_PLAIN_SIGNS)


def _lines_of(text: str) -> Iterator[str]:
    """Give the lines, a piece of the text at a time. Beside real line ends, a sign such as U+2028 is only text."""
    has_line_ends = re.search(r"[\r\n]\s*\S", text)
    for found in re.finditer(r"(?s).{1,65536}[^\r\n]*\r?\n?", text):
        piece = in_plain_signs(found[0])
        yield from (_RARE_LINE_ENDS.sub(" ", piece) if has_line_ends else piece).splitlines()


def read_table(lines: Iterator[NumberedLine]) -> Grid:
    """Find a table's separator, title and header. Its first lines show them."""
    first = list(islice(lines, FIRST_LINES))
    separator = max("\t;|,", key=lambda sign: sum(sign in _without_lists(line) for _, line in first))
    table = [(number, with_whole_numbers(line), _cells(line, separator)) for number, line in first]
    start = _start_of_the_body(table)
    header = table[start - 1][2] if start else []
    body = [cells for _, line, cells in table[start:] if cells != header and not _TOTAL_ROW.match(line)]
    target = stated_target(" ".join(line for _, line in first[:start]))

    rows: Iterator[NumberedLine] = (row for row in chain(first[start:], lines) if not _TOTAL_ROW.match(row[1]))
    if header:  # files that were joined repeat it
        telling = max(header, key=len).partition(" ")[0]
        rows = (row for row in rows if telling not in row[1] or _cells(row[1], separator) != header)
    if len(header) > 1 and any(len(cells) > 1 for cells in body):
        names = [header[0] or "index", *header[1:]]  # pandas and R leave it unnamed
    elif _is_numbered(body):
        names = ["index"]
    else:
        name = header[0] if len(header) == 1 else ""
        return Grid(rows, lambda line: list(_unheaded(name, line, _cells(line, separator))), target)
    return Grid(rows, lambda line: _named(names, _cells(line, separator)), target)


def _start_of_the_body(table: list[tuple[int, str, list[str]]]) -> int:
    """Find the first row of hands, below any title and header.

    Only one line is taken for a header of numbers, as the first row after it may be 0,1,2,3 too.
    """
    has_counted = False
    for index, (_, line, cells) in enumerate(table):
        if _numbers_its_columns(cells) and not has_counted:
            has_counted = True
        elif _might_be_a_hand(line, cells):
            return index
    return len(table)


def _named(header: list[str], cells: list[str]) -> list[Field]:
    names = header + [""] * len(cells)
    return [(name, _COMMENT.sub("", cell).strip()) for name, cell in zip(names, cells, strict=False)]


def _unheaded(name: str, line: str, cells: list[str]) -> Iterator[Field]:
    if len(cells) > 1 and any(map(read_line, cells)):
        yield from _named([], cells)
    else:
        yield name, _COMMENT.sub("", line if _has_an_unclear_number(line) else with_whole_numbers(line))


def _is_numbered(rows: list[list[str]]) -> bool:
    """Tell whether the first column counts the rows, with four cards after it."""
    if len(rows) < 2 or any(len(list(filter(card_in, cells))) != 5 for cells in rows):
        return False
    count = [str(number) for number in range(len(rows) + 1)]
    return [cells[0] for cells in rows] in (count[:-1], count[1:])


def _without_lists(line: str) -> str:
    """Hide the commas of a list such as [1, 2, 3, 4], so that they do not split it into cells."""
    return re.sub(r"[\[(][^\[\]()]*[\])]", lambda listed: listed[0].replace(",", " "), line)


def _cells(line: str, separator: str) -> list[str]:
    line = _without_lists(line.strip().strip("|") if separator == "|" else line)
    cells = [line]
    with suppress(csv.Error):
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    is_unclear = separator != "," and _has_an_unclear_number(line)
    cells = [cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell for cell in cells]
    return [cell if is_unclear and ONE_OR_A_THOUSAND.search(cell) else with_whole_numbers(cell) for cell in cells]


def _has_an_unclear_number(line: str) -> bool:
    """Tell whether it has a number such as 1.000, where no other shows that the point is a decimal one."""
    return line.count(".000") == 1 and bool(ONE_OR_A_THOUSAND.search(line))


def _might_be_a_hand(line: str, cells: list[str]) -> bool:
    """Tell a row of hands from a title or a header. A broken row must count, or it would be dropped unseen."""
    line, filled = _COMMENT.sub("", line), [cell for cell in cells if cell]
    if read_line(line) or _RUN_TOGETHER.fullmatch(line.strip()):
        return True
    if len(filled) > 1 and (filled[0].isdigit() or any(map(read_line, filled))):
        return True
    if len(filled) == 1 and line.startswith("#"):  # a spreadsheet's error
        return True
    line = re.sub(r"\d+ ?点", "", line)  # the name of the game
    cards, words = len(_LIKE_A_CARD.findall(line)), len(re.findall(r"[^\s,;|\"]+", line))
    return cards >= 3 or cards > words / 2 or (cards, words) == (2, 4)


def _numbers_its_columns(cells: list[str]) -> bool:
    """Tell whether this is pandas's header, which counts from 0. But 0,1,2,3,4 may be a row, after its index."""
    names = [cell for cell in cells if cell and not INDEX_NAME.fullmatch(cell)]
    is_a_count = len(names) > 2 and names == [str(column) for column in range(len(names))]
    return is_a_count and (cells[0] != "0" or len(names) < 5)
