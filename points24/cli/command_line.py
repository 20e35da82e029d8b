"""From the command line to options, through fire, before anything slow is imported."""

import errno
import io
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from datetime import date, datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn, TypeVar, get_args

import fire

from points24 import __version__
from points24.rules.names import tidy_name
from points24.rules.options import DEFAULT_PACE, Options, bad_value
from points24.rules.phrase import LANGUAGES, Phrase, Problem, locale_language
from points24.texts.wording import Texts, printable, shown_language

AnyOptions = TypeVar("AnyOptions")
GameOptions = TypeVar("GameOptions", bound=Options)

OUTPUT_ERRORS = (errno.EPIPE, errno.EBADF, errno.ENOSPC, errno.EIO)
BARE = "True"  # what fire gives for a flag with no value
SWITCH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
SWITCH |= {"是": True, "开": True, "否": False, "关": False}
# Options that take one of a few words, in any letter case, and the other names of those words.
CHOICES = {
    "lang": {"zh": ["中文", "汉语", "chinese"], "en": ["英文", "英语", "english"]},
    "level": {
        "easy": ["简单", "容易"],
        "medium": ["中等", "普通"],
        "hard": ["困难", "难"],
        "solvable": ["有解"],
        "kids": ["儿童", "少儿", "小学"],
    },
    "prodigy": {"solver": ["求解器"], "direct": ["直接"], "tree": ["思维树", "树"], "code": ["代码"]},
    "api_type": {},
}
CHINESE_FLAGS = {"成绩": "stats", "复习": "review", "抢答": "race", "每日": "daily", "阶梯": "ladder", "帮助": "help"}
GROUPS = {
    "group_deal": "level ladder daily target size max_card cards seed",
    "group_game": "hands minutes race players lang",
    "group_web": "web lan port address everyone seconds",
    "group_progress": "name group save review stats json csv out rename forget",
    "group_models": "model judge_model base_url api_type timeout think trust_model",
    "group_prodigy": "prodigy prodigy_model prodigy_calls",
    "group_team": "trace idea investment n_round version",
}


def _date(text: str) -> date:
    return date.today() if text in (BARE, "today", "今天") else datetime.strptime(text, "%Y-%m-%d").date()


READERS: dict[type, tuple[Callable[[str], Any], str]] = {
    str: (str, "some_text"),
    int: (int, "whole_number"),
    float: (float, "positive_number"),
    bool: (lambda text: SWITCH[text.lower()], "true_or_false"),
    date: (_date, "a_date"),
}


class CommandLine:
    """The words and flags of a command, still as text."""

    def __init__(self, arguments: list[str]) -> None:
        # On Windows, fire has put colorama's wrappers around the real streams.
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # show "?" for what the terminal cannot
        self.wants_help = bool({"-h", "--help"} & set(arguments))
        # fire would read these as orders to itself, such as opening a Python shell.
        self.fire_syntax = [word for word in arguments if re.fullmatch("-+(=.*)?", word)]
        self._named = [word.partition("=")[0].replace("-", "_").strip("_") for word in arguments if word[:2] == "--"]
        self._negated = {name: word for word in arguments if (name := _negated_by(word))}
        self.words: list[str] = []
        self.flags: dict[str, str] = {}

        # Left to itself, fire reads A,J,Q,K as a tuple and reports a mistyped flag only afterwards.
        @fire.decorators.SetParseFn(str)
        def collect(*words: str, **flags: str) -> None:
            self.words, self.flags = list(words), flags

        for_fire = [word for word in arguments if word not in ("-h", "--help", *self.fire_syntax)]
        fire.Fire(collect, [f"--{_negated_by(word)}=False" if _negated_by(word) else word for word in for_fire])
        if self.flags.get("version") == BARE:
            print(f"points24 {__version__}")
            sys.exit(0)
        lang = _choice("lang", self.flags.get("lang", ""))
        lang = lang if lang in LANGUAGES else locale_language()
        self.text = Texts(shown_language(lang, getattr(sys.stdout, "encoding", None) or "utf-8"))

    @classmethod
    def of(cls, keywords: dict[str, Any]) -> "CommandLine":
        """Give the process's command line or, for a call such as main(n_round=500), one that says the same."""
        given = {name: value for name, value in keywords.items() if value is not None}
        if isinstance(given.get("players"), list | tuple):
            given["players"] = ",".join(given["players"])
        return cls([f"--{name}={value}" for name, value in given.items()] if given else sys.argv[1:])

    def fill(self, kind: type[AnyOptions]) -> AnyOptions:
        """Build a dataclass from the flags, by the types of its fields."""
        types = {field.name: (get_args(field.type) or [field.type])[0] for field in fields(kind)}  # type: ignore[arg-type]
        if self.fire_syntax:
            raise Problem("unknown_option", flag=self.fire_syntax[0])
        for name in sorted(self.flags):
            can_be_off = types.get(name) is bool or (name == "race" and name in types)
            if name in types and (can_be_off or name not in self._negated):
                continue
            near = get_close_matches(name, types, n=1)
            flag = self._negated.get(name) or (f"--{name}" if len(name) > 1 else f"-{name}")
            raise Problem("unknown_option_near" if near else "unknown_option", flag=flag, near=f"--{''.join(near)}")
        return kind(**{name: _read(name, text, types[name]) for name, text in self.flags.items()})

    def refuse_repeats(self) -> None:
        """Raise Problem if an option is given twice.

        fire would keep the last. A game allows that, so that a shell alias can be overruled.
        """
        for name in self.flags:
            if self._named.count(name) > 1:
                raise Problem("option_twice", flag=f"--{name}")

    def refuse(self, problem: Problem) -> NoReturn:
        print(self.text.of(problem), *problem.commands, sep="\n", file=sys.stderr)
        sys.exit(2)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Run a command to an honest end: a line and a status for whatever stops it, a traceback only for a bug."""
        try:
            if sys.stdout is None:
                raise OSError(errno.EBADF, os.strerror(errno.EBADF))
            yield
            sys.stdout.flush()
        except Problem as problem:
            self.refuse(problem)
        except Exception as error:
            if not isinstance(error, OSError) or error.errno not in OUTPUT_ERRORS:
                print(self.text("bug"), traceback.format_exc(), sep="\n", file=sys.stderr)
                sys.exit(1)
            discard_output()
            if not isinstance(error, BrokenPipeError):  # a reader that has seen enough, such as `head`, is no error
                print(self.text("output_full" if error.errno == errno.ENOSPC else "output_closed"), file=sys.stderr)
                sys.exit(1)

    def game_options(self, kind: type[GameOptions]) -> GameOptions:
        """Give the options of a game; or exit with the help, or with the reason that they make no game."""
        if self.wants_help:
            print(*self._help({field.name for field in fields(kind)}), sep="\n", flush=True)
            sys.exit(0)
        try:
            self._place_words(kind)
            return self.fill(kind)
        except Problem as problem:
            self.refuse(problem)

    def join_unquoted_cards(self) -> None:
        """Put cards that were typed without quotes, as in --cards 3 3 8 8, back together."""
        rest = " ".join(self.words)
        if "cards" in self.flags and re.fullmatch(r"[\dAJQKT ,;\[\]]+", rest, re.IGNORECASE):
            self.flags["cards"] += f" {rest}"
            self.words = []

    def _help(self, names: set[str]) -> Iterator[str]:
        yield self.text("usage", command=Path(sys.argv[0]).name)
        for title, group in GROUPS.items():
            if flags := [f"--{name}" for name in group.split() if name in (*names, "version")]:
                yield f"\n{self.text(title)}"
                yield from (f"  {flag:<16} {self.text(flag)}" for flag in flags)

    def _place_words(self, kind: type[Options]) -> None:
        self.join_unquoted_cards()
        if flag := self.words and len(self.words) <= 2 and _flag_meant_by(self.words, kind):
            raise Problem("word_for_flag", words=" ".join(self.words), flag=flag)
        if len(self.words) > 1 or (self.words and "idea" in self.flags):
            raise Problem("stray_words", words=" ".join(self.words))
        if self.words:
            self.flags["idea"] = self.words[0]


def _negated_by(word: str) -> str:
    """Give the name of the option that a flag such as --no-save or --nosave turns off; "" for any other word."""
    negation = re.fullmatch(r"--no[-_]?(\w[\w-]*)", word)
    return negation[1].replace("-", "_") if negation else ""


def _flag_meant_by(words: list[str], kind: type[Options]) -> str | None:
    """Give the flag that these words were meant to be, if the first is an option's name or one of its values."""
    word, names = words[0].lower(), [field.name for field in fields(kind)]
    word = CHINESE_FLAGS.get(word, word)
    if word in (*names, "help", "version"):
        return " ".join([f"--{word}", *words[1:]])
    for name in ("level", "lang"):
        if len(words) == 1 and _choice(name, word) in CHOICES[name]:
            return f"--{name} {word}"
    return None


def discard_output() -> None:
    """Send standard output nowhere once it has failed, or Python would fail again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _choice(name: str, text: str) -> str:
    word = text.strip().lower()
    return next((choice for choice, others in CHOICES[name].items() if word in others), word)


def _read(name: str, text: str, kind: Any) -> Any:
    if name == "race" and text.lower() in SWITCH and not text.isdigit():
        return DEFAULT_PACE if SWITCH[text.lower()] else None
    if not text.strip() or (text == BARE and kind not in (bool, date)):
        raise Problem("needs_value", flag=f"--{name}")
    read, wanted = READERS[kind]
    text = tidy_name(text) if name in ("name", "players", "rename", "group") else text
    text = text if name in ("cards", "hands_file", "out") else printable(text).strip()
    try:
        return read(_choice(name, text) if name in CHOICES else text)
    except (ValueError, KeyError):
        raise bad_value(name, text, Phrase(wanted)) from None
