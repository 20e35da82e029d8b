"""The new24 command: a MetaGPT project that is the learner's own."""

import json
import sys
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from points24.cli.command_line import CommandLine
from points24.files import shipped, unusable, user_path
from points24.rules.options import require_choice
from points24.rules.phrase import LANGUAGES, Problem

TEMPLATE = Path(__file__).parents[1] / "template"
FIRST_COMMANDS = ("uv run python game.py", "uv run pytest")


@dataclass(frozen=True)
class NewOptions:
    lang: str | None = None

    def __post_init__(self) -> None:
        require_choice("lang", self.lang, LANGUAGES)


def main() -> None:
    command = CommandLine(sys.argv[1:])
    with command.guard():
        if command.wants_help:
            print(command.text("new_usage"))
            return
        command.fill(NewOptions)
        if len(command.words) != 1 or not command.words[0].strip():
            raise Problem("new_one_folder")
        folder = user_path(command.words[0])
        _write(folder, _project_files())
        print(command.text("new_written", path=folder), *(f"  {line}" for line in FIRST_COMMANDS), sep="\n")


def _project_files() -> dict[str, str]:
    """Give the text of each file. In the template, those that tools would take for our own end in .in."""
    files = {path.name.removesuffix(".in"): path.read_text("utf-8") for path in TEMPLATE.iterdir() if path.is_file()}
    light_install = shipped("compat/light.toml").read_text("utf-8").replace("[[", "[[tool.uv.")
    files["pyproject.toml"] = files["pyproject.toml"].replace("SOURCE", _where_we_came_from()) + f"\n{light_install}"
    files["config/config2.yaml"] = files.pop("config2.yaml")
    files["game.py"] = shipped("examples/from_scratch.py").read_text("utf-8")
    return files


def _where_we_came_from() -> str:
    """Give the URL of the clone, the wheel or the git commit that this package was installed from."""
    if (clone := TEMPLATE.resolve().parents[1]) == shipped("compat/light.toml").parents[1]:
        return clone.as_uri()
    try:
        origin = json.loads(distribution("points24").read_text("direct_url.json") or "")
    except (PackageNotFoundError, ValueError):
        raise Problem("new_no_source") from None
    git = origin.get("vcs_info")
    return f"{git['vcs']}+{origin['url']}@{git['commit_id']}" if git else str(origin["url"])


def _write(folder: Path, files: dict[str, str]) -> None:
    """Write all of the files or, if one of them exists, none."""
    try:
        for name in files:
            if (folder / name).exists():
                raise Problem("new_in_the_way", path=folder / name)
        (folder / "config").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise unusable(folder, error) from None
