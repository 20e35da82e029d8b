"""The room around the table: who comes in, who is ready, who is away, and what the host may do."""

import asyncio

from metagpt.schema import Message

from points24.rules.names import check_name, name_key, tidy_name
from points24.rules.news import Notice, Seating, Summary
from points24.rules.phrase import Phrase, Problem
from points24.runtime.events import speaker_of
from points24.runtime.seating import check_no_address
from points24.table.commands import read_command
from points24.table.lines import note
from points24.table.screen import Screen
from points24.texts.wording import printable
from points24.web.board import Board
from points24.web.games import Games
from points24.web.requests import Command, Hello, Tap
from points24.web.visits import Member, Visit, Visits, new_secret, same_secret

MAX_SEATS = 60
MAX_NAME = 24  # so that it fits a phone
GRACE_SECONDS = 5  # a reload takes less, and is no absence


class Room:
    def __init__(self, games: Games) -> None:
        self.games, self.options, self.console = games, games.options, games.env.console
        self.board, self.visits = Board(self._redraw), Visits()
        self.members: dict[str, Member] = {}  # by name_key
        self.at_the_terminal: dict[str, Screen] = {}  # a seat that needs no member, as it is never away
        self.host_secret = new_secret()
        self.playing = self.closed = False
        self._start = asyncio.Event()
        games.env.projectors.append(self.board)
        if self.options.trace:
            games.env.onlookers.append(self._trace)

    async def run(self) -> None:
        """Until the models' budget is spent."""
        while not self.games.env.out_of_money:
            await self._start.wait()
            self._start.clear()
            self.playing = True
            for name, screen in self.at_the_terminal.items():
                self.games.hire(name, screen)
            for member in self._present():
                self._seat(member)
            await self.games.play_one()

    def close(self) -> None:
        self.closed = True
        self.visits.redraw()

    # What a page does

    def arrive(self, visit: Visit, hello: Hello) -> None:
        visit.lang, visit.is_host = hello.lang, same_secret(hello.host, self.host_secret)
        self.visits.add(visit)
        for member in [] if visit.is_host else self.members.values():
            is_free_and_ours = not member.visit and not hello.secret and same_secret(hello.earlier, member.secret)
            if same_secret(hello.secret, member.secret) or is_free_and_ours:
                self._attach(visit, member)
                break

    def depart(self, visit: Visit) -> None:
        self.visits.discard(visit)
        if visit.member and not self.closed:
            self._detach(visit.member)

    def join(self, visit: Visit, name: str, earlier: str) -> None:
        """Raises Problem if the name cannot be had."""
        name = tidy_name(" ".join(printable(name).split()))
        member = self.members.get(name_key(name))
        if not member:
            self._check_name(name)
            self._make_room()
            member = self.members[name_key(name)] = Member(name)
            self.console.show(note("came_in", name=name))
        elif not member.secret:
            member.secret = new_secret()
        elif not same_secret(earlier, member.secret):
            raise Problem("name_in_use", name=member.name)
        self._attach(visit, member)

    def get_ready(self, member: Member) -> None:
        member.ready = not member.seated
        self._settle()

    def rename(self, member: Member) -> None:
        if not self._is_in_the_game(member):
            self._forget(member, why=None)

    def move(self, member: Member, move: str | Tap, number: int) -> None:
        if not member.seated:
            return
        if isinstance(move, str) and read_command(move) == "exit":  # even one who is out of the hand may leave
            member.seated = False
            member.screen.feed.clear()
            self.games.tell_peter(Notice(kind="leave", name=member.name))
            member.redraw()
        elif self.board.table.in_play():
            member.screen.take(move, number)

    # What the host does

    def obey(self, command: Command, name: str = "", number: int | None = None) -> None:
        """Raises Problem if there is nothing to do it to."""
        match command:
            case "start" if self.playing:
                raise Problem("game_is_on")
            case "start" if not (self._present() or self.at_the_terminal):
                raise Problem("nobody_here")
            case "start":
                self._start.set()
            case "skip" | "end" if not self.playing:
                raise Problem("no_game_is_on")
            case "skip" | "end":
                self.games.tell_peter(Notice(kind=command, number=number or self.board.feed.hand.number))
            case "remove":
                self._remove(self._named(name))
            case "free":
                member = self._named(name)
                member.secret = ""
                self._detach(member, Phrase("seat_was_freed"))
                self.console.show(note("seat_freed", name=member.name))
                self._settle()

    def _named(self, name: str) -> Member:
        if member := self.members.get(name_key(name.strip())):
            return member
        raise Problem("no_such_player", name=name)

    def _remove(self, member: Member) -> None:
        if self._is_in_the_game(member):
            self.games.tell_peter(Notice(kind="remove", name=member.name))
            self.games.dismiss(member.name)
        self._forget(member, Phrase("you_were_removed"))

    # Coming and going

    def _check_name(self, name: str) -> None:
        check_name(name, MAX_NAME)
        check_no_address(name, self.games.staff, self.games.player)
        if name_key(name) in map(name_key, self.at_the_terminal):
            raise Problem("name_taken", name=name)

    def _make_room(self) -> None:
        if len(self.members) + len(self.at_the_terminal) < MAX_SEATS:
            return
        for member in self.members.values():
            if not (member.present or self._is_in_the_game(member)):
                self._forget(member, why=None)
                return
        raise Problem("table_full", most=MAX_SEATS)

    def _attach(self, visit: Visit, member: Member) -> None:
        self._detach(member, Phrase("opened_elsewhere"))
        if member.countdown:
            member.countdown.cancel()
        visit.member, visit.problem, member.visit = member, None, visit
        self._set_present(member, True)

    def _detach(self, member: Member, why: Phrase | None = None) -> None:
        if visit := member.visit:
            visit.member, visit.problem, member.visit = None, why, None
            visit.redraw()
            member.countdown = asyncio.ensure_future(self._wait_for(member))

    async def _wait_for(self, member: Member) -> None:
        await self.console.clock.sleep(GRACE_SECONDS)
        self._set_present(member, False)

    def _set_present(self, member: Member, present: bool) -> None:
        if present != member.present and member.seated:
            self.games.tell_peter(Notice(kind="back" if present else "away", name=member.name))
        elif present != member.present:
            self.console.show(note("seat_back" if present else "seat_away", name=member.name))
        member.present = present
        self._settle()

    def _forget(self, member: Member, why: Phrase | None) -> None:
        if not self._is_in_the_game(member):  # or Peter says it
            self.console.show(note("went_out", name=member.name))
        self._detach(member, why)
        if member.countdown:
            member.countdown.cancel()
        del self.members[name_key(member.name)]
        self._settle()

    # The games

    def _present(self) -> list[Member]:
        return [member for member in self.members.values() if member.present]

    def _is_in_the_game(self, member: Member) -> bool:
        """One who has left is still in its ranking."""
        return member.seated or (self.playing and member.name in self.board.table.standings.scores)

    def _settle(self) -> None:
        """Seat whoever can be seated now."""
        ready = [member for member in self._present() if member.ready]
        if self.playing:
            for member in ready:
                self._seat(member)
        elif ready and ready == self._present() and not self.options.seconds:
            self._start.set()
        self.visits.redraw_soon()

    def _seat(self, member: Member) -> None:
        member.ready, member.seated = False, True
        self.games.hire(member.name, member.screen)

    def _trace(self, message: Message, receivers: list[str]) -> None:
        self.board.trace(message, speaker_of(message, list(self.games.env.roles.values())), receivers)
        self.visits.redraw_soon()

    def _redraw(self, news: object) -> None:
        if isinstance(news, Summary):
            self.playing = False
            self.games.over.set()
            for member in self.members.values():
                member.seated = False
        if isinstance(news, Seating):
            self.visits.redraw_soon()
        else:
            self.visits.redraw()
