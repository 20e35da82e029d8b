"""The terminal that serves a table: it takes the host's commands, and with --name it is a seat as well."""

import asyncio
from collections.abc import Iterable
from typing import get_args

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
from points24.web.requests import Command
from points24.web.room import Room

COMMANDS: dict[str, Command] = {command: command for command in get_args(Command)}
COMMANDS |= {"开始": "start", "跳过": "skip", "结束": "end", "移除": "remove", "释放": "free"}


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

    cut_short = False

    def __init__(self, console: Console) -> None:
        self.console = console
        self.lines: asyncio.Queue[str] = asyncio.Queue()

    @property
    def place(self) -> object:
        return self.console.place

    def show(self, news: object, speaker: str = "") -> None:
        while isinstance(news, Hand) and not self.lines.empty():
            self.lines.get_nowait()
        self.console.show(news, speaker)

    async def ask(self, speaker: str) -> str:
        return await self.lines.get()


class HostTerminal:
    def __init__(self, room: Room) -> None:
        self.room, self.console, self.seat = room, room.console, TerminalSeat(room.console)
        self.name = room.options.names[0] if room.options.name else ""
        if self.name:
            room.at_the_terminal[self.name] = self.seat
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
        self.room.at_the_terminal.clear()
        await asyncio.Event().wait()

    async def _read(self) -> str | None:
        if self.name or self.console.interactive:
            return await self.console.ask(self.name or HOST)
        return await self.console.listen()

    def _is_playing(self) -> bool:
        return bool(self.name) and self.room.playing and self.room.board.table.state_of(self.name) != "left"

    def _move(self, typed: str) -> None:
        table = self.room.board.table
        if read_command(typed) == "exit":
            self._leave()
        elif table.in_play() and table.state_of(self.name) == "playing":
            self.seat.lines.put_nowait(typed)
        elif typed.strip():
            self.console.show(note("wait_for_a_hand"))

    def _leave(self) -> None:
        if self._is_playing():
            self.room.games.tell_peter(Notice(kind="leave", name=self.name))

    def _obey(self, command: Command, name: str) -> None:
        try:
            self.room.obey(command, name)
        except Problem as problem:
            self.console.show(Line(words=problem, style="note"))
