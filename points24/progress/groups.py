"""Where the progress files are: one for each group, and one for those who name none."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from points24.rules.names import name_key

_PREFIX, _SUFFIX = "group-", ".sqlite3"


def file_of(group: str | None) -> Path:
    """Give the path of a group's file. Like a player's, a group's name is the same in any letter case."""
    if group is None:
        return _folder() / "progress.sqlite3"
    for name, path in group_files().items():
        if name_key(name) == name_key(group):
            return path
    return _folder() / f"{_PREFIX}{_for_a_file_name(group)}{_SUFFIX}"


def group_files() -> dict[str, Path]:
    paths = sorted(_folder().glob(f"{_PREFIX}*{_SUFFIX}"))
    return {unquote(path.stem.removeprefix(_PREFIX)): path for path in paths}


def _for_a_file_name(name: str) -> str:
    """Make a name safe for a file. Letters of any script stay, and other signs are written as in a URL."""
    return re.sub(r"[^\w \x80-\U0010ffff-]", lambda sign: f"%{ord(sign[0]):02X}", name)


def keep_private(folder: Path) -> None:
    """Make the data folder if it is missing, and let only its owner into it and into each of its files."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path in [folder, *folder.iterdir()]:
        with suppress(OSError):  # it is another user's, or on a disk that has no modes
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def _folder() -> Path:
    from platformdirs import user_data_path  # a script that saves nothing need not import it

    return user_data_path("points24", appauthor=False)
