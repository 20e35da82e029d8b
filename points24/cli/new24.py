"""The new24 command: a MetaGPT project that is the learner's own."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from points24.cli import own_wheel
from points24.cli.command_line import CommandLine
from points24.files import drafting, shipped, unusable, user_path
from points24.rules.options import require_choice
from points24.rules.phrase import LANGUAGES, Problem

TEMPLATE = Path(__file__).parents[1] / "template"
FIRST_COMMANDS = ("uv run pytest", "uv run python game.py", "uv run python team.py")
SETTINGS = "config/config2.yaml"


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


def _project_files() -> dict[str, bytes]:
    """Give the content of each file. In the template, those that tools would take for our own end in .in."""
    texts = {path.name.removesuffix(".in"): path.read_text("utf-8") for path in TEMPLATE.iterdir() if path.is_file()}
    wheel = f"vendor/{own_wheel.FILE_NAME}"
    for_metagpt, _, _ = shipped("compat/light.toml").read_text("utf-8").rpartition("\n\n")  # the rest is for our wheel
    light_install = for_metagpt.replace("[[", "[[tool.uv.") + "\n"
    project = texts["pyproject.toml"].replace("COPY_VERSION", own_wheel.VERSION).replace("COPY_PATH", wheel)
    texts["pyproject.toml"] = f"{project}\n{light_install}"
    texts[SETTINGS] = texts["config/config2.example.yaml"] = texts.pop("config2.example.yaml")
    texts["game.py"] = shipped("examples/from_scratch.py").read_text("utf-8")
    return {name: text.encode() for name, text in sorted(texts.items())} | {wheel: own_wheel.own_wheel()}


def _write(folder: Path, files: dict[str, bytes]) -> None:
    """Write all of the files or, if another is in the way, none. One that an earlier try has written is not."""
    try:
        for name, content in files.items():
            if os.path.lexists(path := folder / name) and not (path.is_file() and path.read_bytes() == content):
                raise Problem("new_in_the_way", path=path)
        for name, content in files.items():
            if not (path := folder / name).exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                with drafting(path) as draft:
                    draft.write_bytes(content)
                    if name != SETTINGS:  # a draft is private, and the settings stay so
                        draft.chmod(path.parent.stat().st_mode & 0o666)
    except OSError as error:
        raise unusable(folder, error) from None
