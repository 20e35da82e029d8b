"""Reading a text file that a user has saved, and writing one where they ask."""

import errno
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

from points24.rules.phrase import Phrase, Problem

MAX_MEGABYTES = 20
# Left to choose from all encodings, charset-normalizer takes short Chinese for other scripts.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
OTHER_FORMATS = (".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods", ".png", ".jpg", ".jpeg")
CAUSES = {errno.ENOENT: "no_such_file", errno.EISDIR: "is_a_folder", errno.EACCES: "no_permission"}


def shipped(name: str) -> Path:
    """Give the path of one of our own files. A wheel has it inside the package, and a clone beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).exists() else package.parent / name


def user_path(typed: str) -> Path:
    """Give the path that a user has typed. A ~ that names no account's home is part of the name."""
    return Path(os.path.expanduser(typed))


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
    """Write a private text file. One that exists is replaced only if it begins with this `opening`, as ours do."""
    try:
        if path.exists() and not path.is_dir() and not _begins_with(path, opening.encode()):
            raise Problem("not_overwritten", path=path)
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        with drafting(path.resolve()) as draft, draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise unusable(path, error) from None


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Give a file to write, which only its owner can read. It takes the place of `path` once it is whole."""
    descriptor, name = tempfile.mkstemp(prefix=".draft-", dir=path.parent)
    os.close(descriptor)
    try:
        yield Path(name)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)


def plain_file_name(name: str) -> str:
    """Make a name fit for a file that people see. Letters of any script stay, and other signs become a dash."""
    return re.sub(r"[^\w \x80-\U0010ffff]+", "-", name).strip("-")


def unused_name(path: Path) -> Path:
    """Give this path or, if it is taken, the first of name-2, name-3 and so on that is not."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in chain([path], numbered) if not os.path.lexists(name))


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
