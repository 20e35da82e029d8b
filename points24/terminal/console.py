"""The terminal as a Screen."""

import asyncio
import locale
import os
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import TextIO

import rich.console
from rich.cells import cell_len
from rich.text import Text

from points24.rules.hand import Hand
from points24.rules.levels import KIDS
from points24.rules.phrase import locale_language
from points24.rules.play.clock import Clock
from points24.rules.play.payloads import Line, Thinking
from points24.screens.screen import Drawing, Mark
from points24.screens.view import View
from points24.terminal import drawing
from points24.terminal.keyboard import Keyboard, PlainKeyboard
from points24.terminal.notebook import NotebookKeyboard, notebook_shell
from points24.texts.wording import Texts, as_shown, printable, shown_language, with_school_signs

COLOURS = {"Peter": "cyan", "Gauss": "magenta"}
NOTES = {"note": "", "aside": "dim", "warning": "yellow"}


class Console:
    """The terminal. Facts reach it as plain text: never as markup, never as terminal codes."""

    def __init__(
        self, lang: str = "en", keyboard: Keyboard | None = None, file: TextIO | None = None, clock: Clock | None = None
    ) -> None:
        self.file, self.clock, self.view = file or sys.stdout, clock or Clock(), View(self.can_draw)
        self.terminal = self.file.isatty()
        self.cut_short = False
        self._keyboard, self._typing = keyboard, asyncio.Lock()
        self._indent = len("Peter: ")
        self._make_room: Callable[[], None] = lambda: None
        self._stop_spinner: Callable[[], None] = lambda: None
        self._smart = self.terminal and os.environ.get("TERM") not in ("dumb", "unknown")
        self._colour = self._smart and not os.environ.get("NO_COLOR")
        self._screen = rich.console.Console(
            file=self.file, force_terminal=self._smart, color_system="auto" if self._colour else None, soft_wrap=True
        )
        self._wanted_language = ""
        self.use_language(lang)

    def use_language(self, lang: str) -> None:
        shown = shown_language(lang, self._screen.encoding)
        self.text = Texts(shown)
        if lang not in (shown, self._wanted_language):
            self.note(self.text("no_chinese"))
        self._wanted_language = lang

    @property
    def interactive(self) -> bool:
        return self.terminal and sys.stdin is not None and sys.stdin.isatty()

    @property
    def place(self) -> object:
        return self.file

    def show(self, update: object, speaker: str = "") -> None:
        if isinstance(update, Thinking):
            self._spin(update.model)
        for drawn in self.view.draw(update, speaker):
            match drawn:
                case Drawing(hand):
                    self.draw(hand)
                case Mark(typed, at):
                    self.mark(typed, at)
                case Line(style="speech"):
                    self.speak(drawn.speaker, self.text.of(drawn.words))
                case Line(style="more"):
                    self.add(self.text.of(drawn.words))
                case Line(style="quote"):
                    self.quote(self.text.of(drawn.words))
                case Line(style="plain"):
                    self.line(self.text.of(drawn.words))
                case Line():
                    self.note(self.text.of(drawn.words), NOTES[drawn.style])

    def speak(self, speaker: str, text: str) -> None:
        self._indent = cell_len(speaker) + 2
        first, *rest = self._wrap(text, self._indent)
        self.write(Text.assemble((f"{printable(speaker)}:", f"bold {COLOURS.get(speaker, '')}"), " ", first))
        for line in rest:
            self.quote(line)

    def add(self, text: str) -> None:
        """Print more from the last speaker, wrapped under their name."""
        for line in self._wrap(text, self._indent):
            self.quote(line)

    def quote(self, line: str) -> None:
        """Print one line under the last speaker's name, exactly as it is."""
        self.line(" " * self._indent + line)

    def note(self, text: str, style: str = "") -> None:
        """Print words from the game itself, with no speaker."""
        for line in self._wrap(text, 0):
            self.write(Text(line, style))

    def line(self, text: str = "") -> None:
        """Print one plain line that is never wrapped."""
        self.write(Text(printable(text)))

    def write(self, line: Text) -> None:
        """Write to the terminal. All output comes through here."""
        self._make_room()
        line.plain = as_shown(line.plain, self._screen.encoding)
        if self._smart:
            self._screen.print(line)
        else:
            print(line.plain, file=self.file, flush=True)

    def draw(self, hand: Hand) -> None:
        if self.terminal:
            for row in drawing.draw_cards(hand, self._screen.width, ascii_only=not self.can_draw(drawing.SYMBOLS)):
                self.write(row)

    def mark(self, typed: str, at: int) -> None:
        for line in drawing.mark(typed, at, max(self._screen.width - self._indent, 4), self._screen.encoding):
            self.quote(line)

    async def ask(self, speaker: str) -> str | None:
        """Give the next line that the player types, or None at the end of input."""
        await asyncio.sleep(0)  # whoever has heard the same update speaks first
        keyboard = self._keyboard = self._keyboard or self._find_keyboard()
        prompt = as_shown(f"{printable(speaker)}> ", self._screen.encoding)
        async with self._typing:  # another player's cancelled prompt must let go of the terminal first
            self._stop_spinner()
            self.cut_short = True
            typed = await (keyboard.read(prompt) if keyboard.echoes else self._ask_plainly(keyboard, prompt))
            self.cut_short = False
        # A lone surrogate, from undecodable bytes, would crash MetaGPT's publishing.
        return typed and typed.encode("utf-8", "replace").decode()

    async def listen(self) -> str | None:
        """Give the next line of input, with no prompt."""
        self._keyboard = self._keyboard or self._find_keyboard()
        return await self._keyboard.read("")

    def can_draw(self, symbols: str) -> bool:
        """Tell whether the terminal can show these symbols.

        In the C locale it may know only ASCII, whatever Python says.
        """
        encodable = as_shown(symbols, self._screen.encoding) == symbols
        return encodable and locale.setlocale(locale.LC_CTYPE) not in ("C", "POSIX")

    def _spin(self, model: str) -> None:
        """Show a spinner while a model thinks, unless somebody is typing."""
        self._stop_spinner()
        if model and self._smart and not self._typing.locked():
            spinner = "dots" if self.can_draw("⠋") else "line"
            status = self._screen.status(Text(self.text("thinking", model=model)), spinner=spinner)
            status.start()
            self._stop_spinner = status.stop

    def _time_left(self) -> str:
        return "  ".join(map(self.text.of, self.view.time_left()))

    async def _ask_plainly(self, keyboard: Keyboard, prompt: str) -> str | None:
        """Print the prompt and read a line, for a keyboard that shows nothing.

        The prompt comes again if interrupted.
        """
        again: asyncio.TimerHandle | None = None

        def show_prompt() -> None:
            nonlocal again
            again = None
            print(prompt, end="", file=self.file, flush=True)

        def make_room() -> None:
            nonlocal again
            if not again:
                print(file=self.file)
                again = asyncio.get_running_loop().call_later(0.05, show_prompt)

        show_prompt()
        self._make_room, typed = make_room, None
        try:
            typed = await keyboard.read(prompt)
        finally:
            self._make_room = lambda: None
            if again:
                again.cancel()
            if typed is None and not again:
                self.line()
            elif typed is not None and not self.interactive:  # a terminal has shown it already
                self.line((prompt if again else "") + typed[:200])
        return typed

    def _wrap(self, text: str, indent: int) -> list[str]:
        if self.view.table.options.level == KIDS and self.can_draw("×÷"):
            text = with_school_signs(text)
        lines = [printable(line) for line in text.split("\n")]
        if not self.terminal:
            return lines
        return [part for line in lines for part in drawing.wrap(line, self._screen.width - indent)]

    def _find_keyboard(self) -> Keyboard:
        if notebook_shell():
            return NotebookKeyboard(lambda: self.note(self.text("close_the_box")))
        if not (self.interactive and self._smart):
            return PlainKeyboard()
        from points24.terminal.line_editor import LineEditor  # slow to import, and a pipe never needs it

        editor = LineEditor("bold ansigreen" if self._colour else "", self._time_left)
        self._make_room = editor.make_room
        return editor


def shared_console() -> Console:
    """Give the console of all the roles that were given none."""
    return _console_on(sys.stdin, sys.stdout)


@lru_cache(maxsize=1)
def _console_on(stdin: TextIO, stdout: TextIO) -> Console:
    return Console(locale_language(), file=stdout)
