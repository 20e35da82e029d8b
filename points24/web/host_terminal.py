"""The terminal that serves a table: it takes the host's commands, and with --name it is a seat as well."""

import asyncio
from collections.abc import Callable, Iterable

from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.judge import Refusal
from points24.rules.news import Line, Notice, Seating
from points24.rules.phrase import Problem
from points24.rules.tokens import plain_word
from points24.table.commands import read_command
from points24.table.lines import note
from points24.table.screen import Drawn
from points24.table.view import View
from points24.terminal.console import Console
from points24.web.games import HOST
from points24.web.orders import obey
from points24.web.requests import Command
from points24.web.room import Room

CHINESE: dict[Command, str] = {
    "start": "开始",
    "skip": "跳过",
    "pause": "暂停",
    "resume": "继续",
    "next": "下一局",
    "end": "结束",
    "remove": "移除",
    "free": "释放",
}
COMMANDS = {word: command for command, chinese in CHINESE.items() for word in (command, chinese)}


class OnlookerView(View):
    """For a terminal without a seat: no player's own business, and no advice on what to type."""

    def draw(self, news: object, speaker: str) -> Iterable[Drawn]:
        match news:
            case Hint() | Refusal() | Seating(change="out" | "solved"):
                return []
            case Hand():
                drawn = super().draw(news, speaker)
                return [line for line in drawn if isinstance(line, Line) and line.style != "aside"]
        return super().draw(news, speaker)


class TerminalSeat:
    """The console as a Screen, less the lines that are the host's commands."""

    def __init__(self, console: Console, clear_the_line: Callable[[], None]) -> None:
        self.console, self._clear_the_line = console, clear_the_line
        self.lines: asyncio.Queue[str] = asyncio.Queue()
        self.cut_short = False

    @property
    def place(self) -> object:
        return self.console.place

    def show(self, news: object, speaker: str = "") -> None:
        while isinstance(news, Hand) and not self.lines.empty():
            self.lines.get_nowait()
        self.console.show(news, speaker)

    async def ask(self, speaker: str) -> str:
        try:
            typed = await self.lines.get()
        except asyncio.CancelledError:  # the hand has ended, as when Gauss wins a race
            self.cut_short = True
            self._clear_the_line()
            raise
        self.cut_short = False
        return typed


class HostTerminal:
    def __init__(self, room: Room) -> None:
        options = room.games.options
        self.room, self.console, self.seat = room, room.console, TerminalSeat(room.console, self._clear_the_line)
        self.name = options.names[0] if options.name else ""
        self._reading: asyncio.Future[str | None] | None = None
        if self.name:
            room.roll.at_the_terminal, room.terminal_seat = self.name, self.seat
        else:
            self.console.view = OnlookerView(self.console.can_draw)

    async def run(self) -> None:
        """Until the host closes the table. The end of input only gives up the seat."""
        while (typed := await self._read()) is not None:
            is_for_the_host = typed.lstrip().startswith(("/", "／")) and typed.strip()[1:2].isalpha()
            if self._is_playing() and not is_for_the_host:
                self._move(typed)
                continue
            word, _, name = typed.strip().lstrip("/／").partition(" ")
            if command := COMMANDS.get(plain_word(word)):
                self._obey(command, name)
            elif read_command(word) == "exit":
                return
            elif word:
                self.console.show(note("host_commands"))
        self._leave()
        self.room.terminal_seat = None
        self.room.settle()
        await asyncio.Event().wait()

    async def _read(self) -> str | None:
        """The prompt begins afresh if its line is cleared."""
        while True:
            has_a_prompt = self.name or self.console.interactive
            reading = self.console.ask(self.name or HOST) if has_a_prompt else self.console.listen()
            line = self._reading = asyncio.ensure_future(reading)
            try:
                await asyncio.wait([line])
            finally:
                line.cancel()
                await asyncio.wait([line])  # for it to let go of the terminal
            if self._reading:
                return line.result()

    def _clear_the_line(self) -> None:
        if self._reading and self._reading.cancel():
            self._reading = None

    def _is_playing(self) -> bool:
        return bool(self.name) and self.room.is_playing and self.room.board.table.state_of(self.name) != "left"

    def _move(self, typed: str) -> None:
        table = self.room.board.table
        if read_command(typed) == "exit":
            self._leave()
        elif table.in_play() and not table.paused and table.state_of(self.name) == "playing":
            self.seat.lines.put_nowait(typed)
        elif typed.strip():
            self.console.show(note("wait_for_a_hand"))

    def _leave(self) -> None:
        if self._is_playing():
            self.room.games.tell_peter(Notice(kind="leave", name=self.name))

    def _obey(self, command: Command, name: str) -> None:
        try:
            obey(self.room, command, name)
        except Problem as problem:
            self.console.show(Line(words=problem, style="note"))
