"""Where the progress files are: one for each group, and one for those who name none."""

import re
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
    return _folder() / f"{_PREFIX}{for_a_file_name(group)}{_SUFFIX}"


def group_files() -> dict[str, Path]:
    paths = sorted(_folder().glob(f"{_PREFIX}*{_SUFFIX}"))
    return {unquote(path.stem.removeprefix(_PREFIX)): path for path in paths}


def for_a_file_name(name: str) -> str:
    """Make a name safe for a file. Letters of any script stay, and other signs are written as in a URL."""
    return re.sub(r"[^\w \x80-\U0010ffff-]", lambda sign: f"%{ord(sign[0]):02X}", name)


def _folder() -> Path:
    from platformdirs import user_data_path  # a script that saves nothing need not import it

    return user_data_path("points24", appauthor=False)
