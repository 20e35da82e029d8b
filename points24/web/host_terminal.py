"""The terminal that serves a table: it takes the host's commands, and with --name it is a seat as well."""

import asyncio
from collections.abc import Callable, Iterable

from points24.rules.answers.tokens import plain_word
from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.judge import Refusal
from points24.rules.phrase import Problem
from points24.rules.play.game_view import GameView
from points24.rules.play.payloads import Line, Seating
from points24.screens.commands import read_command
from points24.screens.lines import aside, note
from points24.screens.screen import Drawn
from points24.screens.view import View
from points24.terminal.console import Console
from points24.web.http.requests import Command
from points24.web.lobby.games import HOST
from points24.web.lobby.host_commands import run_host_command
from points24.web.lobby.members import Member
from points24.web.lobby.room import Room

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
ORDERS = {word: command for command, chinese in CHINESE.items() for word in (command, chinese)}
ASKING_TO_PLAY = ("play", "play again", "ready", "准备", "再来", "再来一场")


class HostView(View):
    """The view of the host's terminal. Without a seat in the game, it leaves out what is only for a player."""

    def __init__(self, can_draw: Callable[[str], bool], member: Member | None) -> None:
        super().__init__(can_draw)
        self._member = member

    def draw(self, update: object, speaker: str) -> Iterable[Drawn]:
        if self._member and self._member.place == "seated":
            drawn = list(super().draw(update, speaker))
            is_own = isinstance(update, Seating) and (update.name, update.change) == (self._member.name, "out")
            if is_own and _waits_for_friends(self.table, self._member.name):
                drawn.append(_waiting_note(self.table, self._member.name))
            return drawn
        match update:
            case Hint() | Refusal() | Seating(change="out" | "solved"):
                return []
            case Seating(change="left") if self._member and update.name == self._member.name and self._member.present:
                return [*super().draw(update, speaker), *([] if self.table.phase == "over" else [note("type_play")])]
            case Hand():
                drawn = list(super().draw(update, speaker))
                lines = [line for line in drawn if isinstance(line, Line) and line.style != "aside"]
                return [*lines, aside("type_play")] if self._member and self._member.present else lines
        return super().draw(update, speaker)


class TerminalSeat:
    """The console as a Screen, less the lines that are the host's commands."""

    def __init__(self, console: Console, clear_the_line: Callable[[], None]) -> None:
        self.console, self._clear_the_line = console, clear_the_line
        self.lines: asyncio.Queue[str] = asyncio.Queue()
        self.cut_short = False

    @property
    def place(self) -> object:
        return self.console.place

    def show(self, update: object, speaker: str = "") -> None:
        while isinstance(update, Hand) and not self.lines.empty():
            self.lines.get_nowait()
        self.console.show(update, speaker)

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
        self.member = room.roster.add(Member(options.names[0], terminal=self.seat)) if options.name else None
        self._reading: asyncio.Future[str | None] | None = None
        self.console.view = HostView(self.console.can_draw, self.member)
        if self.member:
            self.member.get_ready()  # giving a name has asked for the first game

    async def run(self) -> None:
        """Take lines until the host closes the table. The end of input only gives up the seat."""
        while (typed := await self._read()) is not None:
            if self._closes_the_table(typed):
                return
            self._take(typed)
        if self.member:
            self.member.is_online = False
            self.room.finish(self.member)
        self.room.refresh()
        await asyncio.Event().wait()

    def _closes_the_table(self, typed: str) -> bool:
        word = typed.strip().lstrip("/／")
        is_an_order = plain_word(word) in ORDERS  # 结束 only ends the game
        is_the_hosts = self.member is None or _has_a_slash(typed)  # a player's `exit` is only for himself
        return read_command(word) == "exit" and not is_an_order and is_the_hosts

    def _is_a_players_word(self, typed: str) -> bool:
        """Tell whether a line is the terminal's player's, and no order.

        During a game an order needs the slash, so that his `exit` or `skip` does not hit the others.
        """
        return self.member is not None and self.room.is_playing and not _has_a_slash(typed)

    def _take(self, typed: str) -> None:
        member, line = self.member, typed.strip().lstrip("/／")
        word, _, name = line.partition(" ")
        if member and member.place == "seated" and not _has_a_slash(typed):
            self._move(member, typed)
        elif (command := ORDERS.get(plain_word(word))) and not self._is_a_players_word(typed):
            self._obey(command, name)
        elif member and plain_word(line) in ASKING_TO_PLAY:
            self.room.get_ready(member)
            if not self.room.is_playing:
                names = self.room.awaited
                self.console.show(note("you_wait_for", names=names) if names else note("you_are_ready"))
        elif member and read_command(line) == "exit":
            member.stop_playing()
            self.room.refresh()
            self.console.show(note("type_play"))
        elif line:
            is_out = member is not None and member.place not in ("ready", "seated") and not _has_a_slash(typed)
            self.console.show(note("type_play" if is_out else "host_commands"))

    async def _read(self) -> str | None:
        """Read a line. The prompt begins afresh if its line is cleared."""
        while True:
            has_a_prompt = self.member or self.console.interactive
            reading = (
                self.console.ask(self.member.name if self.member else HOST) if has_a_prompt else self.console.listen()
            )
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

    def _move(self, member: Member, typed: str) -> None:
        table = self.room.table
        self.room.report_activity(member)
        if read_command(typed) == "exit":
            self.room.finish(member)
        elif table.may_move(member.name) and not table.paused:
            self.seat.lines.put_nowait(typed)
        elif read_command(typed) == "deal" and table.may_go_on(member.name):
            self.room.press_next(member, table.hand.number)
        elif typed.strip() and _waits_for_friends(table, member.name):
            self.console.show(_waiting_note(table, member.name))
        elif typed.strip():
            self.console.show(note("wait_for_a_hand"))

    def _obey(self, command: Command, name: str) -> None:
        try:
            run_host_command(self.room, command, name)
        except Problem as problem:
            self.console.show(Line(words=problem, style="note"))


def _waits_for_friends(table: GameView, name: str) -> bool:
    return bool(table.awaited) and table.state_of(name) == "out" and not table.options.is_for_a_class


def _waiting_note(table: GameView, name: str) -> Line:
    return note("may_go_on" if table.may_go_on(name) else "wait_for_friends", names=table.awaited)


def _has_a_slash(typed: str) -> bool:
    """Tell a host's command, such as /skip, from a step that divides, such as /3=."""
    return typed.lstrip().startswith(("/", "／")) and typed.strip()[1:2].isalpha()
