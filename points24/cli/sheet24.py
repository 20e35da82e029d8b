"""The sheet24 command: hands to print, without a game and without MetaGPT."""

import random
import shlex
import sys
from dataclasses import fields
from pathlib import Path

from points24.cli.command_line import CommandLine
from points24.cli.meter import Meter
from points24.cli.sheet_options import Exercise, SheetOptions
from points24.cli.sheet_page import OPENING, Sheet, page
from points24.files import unused_name, user_path, write_own
from points24.rules.cards import KING, spell
from points24.rules.levels import KIDS, KIDS_MAX_CARD
from points24.rules.phrase import Problem


def main() -> None:
    command = CommandLine(sys.argv[1:])
    with command.guard():
        if command.wants_help:
            print(command.text("sheet_usage"))
            return
        command.join_unquoted_cards()
        if command.words:
            raise Problem("stray_words", words=" ".join(command.words))
        command.refuse_repeats()
        options = command.fill(SheetOptions)
        seed = random.randrange(100_000) if options.seed is None else options.seed
        with Meter(command.text, "sheet_finding") as meter:
            chosen = options.sheets(seed, meter)
            sheets = [Sheet(hands, _remake(hands, options, seed), _play(hands, options)) for hands in chosen]
            html = page(sheets, options, meter)
        path = user_path(options.out) if options.out else unused_name(Path(options.file_name))
        write_own(path, html, OPENING)
        print(command.text("sheet_written", path=path))


def _remake(hands: list[Exercise], options: SheetOptions, seed: int) -> str:
    """Give the command that makes this sheet again. It lists a review's hands, as the missed hands will change."""
    flags = {field.name: getattr(options, field.name) for field in fields(options) if field.name != "out"}
    flags = {name: value for name, value in flags.items() if value != getattr(SheetOptions, name, None)}
    if options.review:
        looks = {name: flags[name] for name in ("title", "lang", "key") if name in flags}
        return _command("sheet24", looks | _dealing(hands, options))
    is_all_given = options.daily or (options.cards and not options.hands)
    return _command("sheet24", flags if is_all_given else flags | {"seed": seed})


def _play(hands: list[Exercise], options: SheetOptions) -> str:
    pupil = {"name": options.pupil} if options.pupil else {}
    return _command("play24", {"hands": len(hands), **_dealing(hands, options), **pupil})


def _dealing(hands: list[Exercise], options: SheetOptions) -> dict[str, object]:
    """Give the flags that deal just these hands. Only a review can mix sizes or targets."""
    (size, target), *others = {(len(cards), target) for cards, target in hands}
    highest = KIDS_MAX_CARD if options.level == KIDS else KING
    flags: dict[str, object] = {"level": KIDS} if options.level == KIDS else {}
    if options.group:
        flags["group"] = options.group
    if others or max(max(cards) for cards, _ in hands) > highest:
        return flags | {"review": True, "name": options.game.names[0]}
    for name, value in (("size", size), ("target", target)):
        if value != getattr(SheetOptions, name):
            flags[name] = value
    return flags | {"cards": "; ".join(spell(cards) for cards, _ in hands)}


def _command(name: str, flags: dict[str, object]) -> str:
    words = [name]
    for flag, value in flags.items():
        typed = "false" if value is False else str(value)
        # Double quotes work in every shell, but in some they do not tame these characters.
        quoted = shlex.quote(typed) if set(typed) & set('"$`!\\') else f'"{typed}"'
        sign = "=" if typed.startswith("-") else " "
        words.append(f"--{flag}" if value is True else f"--{flag}{sign}{typed if typed.isalnum() else quoted}")
    return " ".join(words)
