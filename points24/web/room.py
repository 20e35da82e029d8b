"""The room around the table: who is ready, when a game starts, and when it is over for want of players."""

import asyncio
from typing import Literal

from metagpt.schema import Message

from points24.rules.game_view import Welcome
from points24.rules.news import Notice, PaceChange, Seating, Summary
from points24.rules.pacing import PaceSetter
from points24.runtime.events import speaker_of
from points24.table.commands import read_command
from points24.table.lines import note
from points24.table.screen import Screen
from points24.web.board import Board
from points24.web.choice import Choice
from points24.web.games import Games
from points24.web.invitation import Invitation
from points24.web.requests import Hello, Tap
from points24.web.roll import Roll
from points24.web.visits import Member, Visit, Visits, new_secret, same_secret

# Peter takes a moment to open a game and to end one. Meanwhile nobody is seated, and no other game starts.
Stage = Literal["idle", "starting", "on", "ending"]


class Room:
    def __init__(self, games: Games, invitation: Invitation) -> None:
        self.games, self.invitation, self.console = games, invitation, games.env.console
        self.choice = Choice(games.options, self.console.clock)
        self.roll = Roll(games, self._came_or_went, self.is_in_the_game)
        self.board, self.visits = Board(self._hear), Visits()
        self.terminal_seat: Screen | None = None
        self.host_secret = new_secret()
        self.stage: Stage = "idle"
        self.closed = self.moves_on_by_itself = False
        self._start = asyncio.Event()
        self._pace_setter: PaceSetter = "players"  # as Peter was last told
        games.env.projectors.append(self.board)
        if games.options.trace:
            games.env.onlookers.append(self._trace)

    async def run(self) -> None:
        """Until the models' budget is spent."""
        while not self.games.env.out_of_money:
            await self._start.wait()
            self._start.clear()
            if not (self._ready() or self.terminal_seat):  # they have gone since
                self.stage = "idle"
                self.visits.redraw()
                continue
            if self.terminal_seat:
                self.games.hire(self.roll.at_the_terminal, self.terminal_seat)
            for member in self.roll:
                member.is_awaited = False
            for member in self._ready():
                self._seat(member)
            await self.games.play_one(self.choice.changes)

    def close(self) -> None:
        self.closed = True
        self.visits.redraw()

    # What a page does

    def arrive(self, visit: Visit, hello: Hello) -> None:
        visit.lang, visit.is_host = hello.lang, same_secret(hello.host, self.host_secret)
        self.visits.add(visit)
        if not visit.is_host:
            self.roll.recognise(visit, hello.secret, hello.earlier)
        self.settle()

    def depart(self, visit: Visit) -> None:
        visit.is_open = False
        self.visits.discard(visit)
        if not self.closed:
            if visit.member:
                self.roll.detach(visit.member)
            self._tell_the_pace()

    def join(self, visit: Visit, name: str, earlier: str) -> None:
        self.roll.enrol(visit, name, earlier)
        for other in self.visits:
            if other.is_host:
                other.problem = None  # it may say that nobody has joined
        self.settle()

    def rename(self, member: Member) -> None:
        if member.stage != "seated":
            member.stage, member.is_awaited = "naming", True
            self.settle()

    def get_ready(self, member: Member) -> None:
        if member.stage in ("lobby", "final"):
            member.stage = "ready"
            self.settle(allow_for_reloads=False)

    def start_now(self, member: Member) -> None:
        if member.stage == "ready" and self.stage == "idle" and not self.choice.is_for_a_class:
            self.start()

    def may_choose(self, visit: Visit) -> bool:
        is_alone = self.roll.present == [visit.member] and not self.terminal_seat
        return self.stage == "idle" and (visit.is_host or (is_alone and not self.choice.is_for_a_class))

    def choose(self, visit: Visit, field: str, label: str) -> None:
        if self.may_choose(visit):
            self.choice.choose(field, label, by_a_player=not visit.is_host)
            self.visits.redraw_soon()

    def move(self, member: Member, move: str | Tap, number: int) -> None:
        table = self.board.table
        if member.stage != "seated":
            return
        if isinstance(move, str) and read_command(move) == "exit":  # even one who is out of the hand may leave
            self._finish(member)
        elif table.in_play() and not table.paused:
            member.screen.take(move, number)

    def press_next(self, member: Member, number: int) -> None:
        if member.stage == "seated":
            self.games.tell_peter(Notice(kind="read", name=member.name, number=number))

    # The games

    @property
    def is_playing(self) -> bool:
        return self.stage != "idle"

    @property
    def awaited(self) -> list[Member]:
        """Those without whom the next game does not start by itself."""
        return [member for member in self.roll.present if member.is_awaited and member.stage != "ready"]

    def is_in_the_game(self, member: Member) -> bool:
        """One who has left is still in its ranking."""
        is_on = self.stage in ("on", "ending")
        return member.stage == "seated" or (is_on and self.board.record.has_a_row_for(member.name))

    def start(self) -> None:
        self.stage = "starting"
        self._start.set()

    def end(self) -> None:
        self.stage = "ending"
        self.games.tell_peter(Notice(kind="end"))

    def settle(self, allow_for_reloads: bool = True) -> None:
        """Do whatever follows from who is where now."""
        if self.closed:
            return
        if self.stage == "on" and self._is_abandoned(allow_for_reloads):
            self.end()
        if self.stage == "on":
            for member in self._ready():
                self._seat(member)
            self._tell_the_pace()
        elif self.stage == "idle" and self._ready() and not (self.awaited or self.choice.is_for_a_class):
            self.start()
        self.visits.redraw_soon()

    def _ready(self) -> list[Member]:
        return [member for member in self.roll.present if member.stage == "ready"]

    def _seat(self, member: Member) -> None:
        member.stage = "seated"
        self.games.hire(member.name, member.screen)

    def _finish(self, member: Member) -> None:
        self.games.tell_peter(Notice(kind="leave", name=member.name))
        member.stage, member.is_awaited = "lobby", False
        if self.stage != "starting" and self.board.record.has_a_row_for(member.name):
            member.stage, member.final = "final", self.board.record
        member.redraw()
        self.settle(allow_for_reloads=False)

    def _is_abandoned(self, allow_for_reloads: bool) -> bool:
        """Nobody who is here plays in it. It waits for those who are away only while nobody else wants to go on."""
        table, seated = self.board.table, [member for member in self.roll if member.stage == "seated"]
        if self.terminal_seat and table.state_of(self.roll.at_the_terminal) != "left":
            return False
        if any(member.visit for member in seated):
            return False
        have_finished = any(member.final is self.board.record for member in self.roll.present if member not in seated)
        if any(member.present for member in seated):  # perhaps in the middle of a reload
            return have_finished and not allow_for_reloads
        wants_a_game = bool(self._ready()) and not self.choice.is_for_a_class
        return not seated or have_finished or wants_a_game

    def _tell_the_pace(self) -> None:
        setter: PaceSetter = "players"
        if self.choice.is_for_a_class:
            host_is_watching = any(visit.is_host for visit in self.visits)
            setter = "host" if host_is_watching and not self.moves_on_by_itself else "clock"
        if self.stage == "on" and setter != self._pace_setter:
            self._pace_setter = setter
            self.games.tell_peter(Notice(kind="pace", set_by=setter))

    def _came_or_went(self, member: Member) -> None:
        if member.stage == "seated":
            self.games.tell_peter(Notice(kind="back" if member.present else "away", name=member.name))
        else:
            self.console.show(note("seat_back" if member.present else "seat_away", name=member.name))
        self.settle()

    # What the Team does

    def _hear(self, news: object) -> None:
        if isinstance(news, Welcome):
            self.stage, self._pace_setter = "on", news.table.pace_setter
        elif isinstance(news, Summary):
            self._show_the_final_screens()
        if isinstance(news, Welcome | Summary):
            asyncio.get_running_loop().call_soon(self.settle)  # not in the middle of Peter's announcement
        if isinstance(news, Seating) or news == PaceChange(change="read"):
            self.visits.redraw_soon()
        else:
            self.visits.redraw()

    def _show_the_final_screens(self) -> None:
        """One who sat down too late for any hand is ready for the next game."""
        self.stage, record = "idle", self.board.record
        self.games.over.set()
        self.roll.forget_old_names()
        for member in self.roll:
            if member.stage == "seated" and record.has_a_row_for(member.name):
                member.stage, member.final, member.is_awaited = "final", record, True
            elif member.stage == "seated":
                member.stage = "ready"

    def _trace(self, message: Message, receivers: list[str]) -> None:
        self.board.trace(message, speaker_of(message, list(self.games.env.roles.values())), receivers)
        self.visits.redraw_soon()
