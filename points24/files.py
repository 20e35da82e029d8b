"""Reading a text file that a user has saved, and writing one where they ask."""

import errno
from pathlib import Path

from points24.rules.phrase import Phrase, Problem

MAX_MEGABYTES = 20
ENCODINGS = [
    "utf_8",
    "utf_16",
    "gb18030",
    "cp1252",
]  # left to choose from all, it takes short Chinese for other scripts
OTHER_FORMATS = (".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods", ".png", ".jpg", ".jpeg")
CAUSES = {errno.ENOENT: "no_such_file", errno.EISDIR: "is_a_folder", errno.EACCES: "no_permission"}


def read_text(path: Path) -> str:
    from charset_normalizer import from_bytes  # slow to load, for a command that only writes

    try:
        with path.open("rb") as file:
            raw = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise unusable(path, error) from None
    if len(raw) > MAX_MEGABYTES * 2**20:
        raise Problem("file_too_large", path=path, most=MAX_MEGABYTES)
    if (text := from_bytes(raw, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False).best()) is None:
        raise broken(path, 1, "bad_encoding")
    return str(text)


def is_named_for_another_format(path: Path) -> bool:
    """Tell whether the name promises a document or a picture, which a text file would not open as."""
    return path.suffix.lower() in OTHER_FORMATS


def write_own(path: Path, text: str, opening: str) -> None:
    """Write a text file. One that exists is overwritten only if it begins with this `opening`, as ours do."""
    try:
        if path.exists() and not path.is_dir() and not _begins_with(path, opening.encode()):
            raise Problem("not_overwritten", path=path)
        path.write_bytes(text.encode())
    except OSError as error:
        raise unusable(path, error) from None


def _begins_with(path: Path, opening: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(opening)) == opening


def unusable(path: Path, error: OSError) -> Problem:
    return Problem(
        "file_unusable", path=path, error=Phrase(CAUSES[error.errno]) if error.errno in CAUSES else error.strerror
    )


def broken(path: Path, line: int, cause: str, /, **facts: object) -> Problem:
    return Problem("in_file", path=path, line=line, cause=Phrase(cause, **facts))
