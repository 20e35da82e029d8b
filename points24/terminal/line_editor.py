"""Reading a line from a terminal, with editing, history and completion."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterable

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import History
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from points24.screens.commands import COMMANDS

HISTORY_LINES = 100


class LineEditor:
    """A keyboard with line editing. `status` gives a text for the right margin, which is kept up to date."""

    echoes = True

    def __init__(self, style: str, status: Callable[[], str]) -> None:
        self._style, self._status = style, status
        output = create_output()
        # Only a menu needs the cursor's row, and a terminal that does not report it causes a warning.
        output.enable_cpr = False  # type: ignore[attr-defined]
        self._session: PromptSession[str] = PromptSession(
            history=_RecentHistory(),
            completer=WordCompleter(list(COMMANDS), ignore_case=True, sentence=True),
            complete_style=CompleteStyle.READLINE_LIKE,
            output=output,
            rprompt=lambda: "" if self._session.app.is_done else status(),
        )
        self._session.app.before_render += _erase_if_cancelled

    async def read(self, prompt: str) -> str | None:
        self._session.refresh_interval = 0.25 if self._status() else 0
        try:
            return await self._session.prompt_async(FormattedText([(self._style, prompt)]), handle_sigint=False)
        except EOFError:
            return None
        except KeyboardInterrupt:  # while editing, Ctrl-C is a key, not a signal
            raise asyncio.CancelledError from None

    def make_room(self) -> None:
        """Take the line off the screen. It comes back, as it was, under whatever is printed next."""
        if (app := self._session.app).is_running:
            app.renderer.erase()
            app.invalidate()


def _erase_if_cancelled(app: Application[str]) -> None:
    app.erase_when_done = app.future is not None and app.future.cancelled()


class _RecentHistory(History):
    """A history of only the latest lines. Every prompt loads all of it, so a long one would slow the game."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: deque[str] = deque(maxlen=HISTORY_LINES)

    async def load(self) -> AsyncGenerator[str, None]:
        for line in self.load_history_strings():
            yield line

    def load_history_strings(self) -> Iterable[str]:
        return list(reversed(self._lines))

    def get_strings(self) -> list[str]:
        return list(self._lines)

    def store_string(self, string: str) -> None:
        self._lines.append(string)

    append_string = store_string
