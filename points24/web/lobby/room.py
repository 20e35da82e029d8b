"""The room around the table: who is ready, when a game starts, and when it is over for want of players."""

import asyncio
from typing import Literal

from metagpt.schema import Message

from points24.rules.phrase import Phrase, Problem
from points24.rules.play.game_view import Welcome
from points24.rules.play.news import Line, Notice, NoticeKind, PaceChange, Seating, Summary
from points24.rules.play.pacing import PaceSetter
from points24.runtime.events import speaker_of
from points24.screens.commands import read_command
from points24.screens.lines import note
from points24.web.http.guards import new_secret, same_secret
from points24.web.http.requests import Hello, Tap
from points24.web.invitation import Invitation
from points24.web.lobby.choice import OFF, Choice
from points24.web.lobby.games import Games
from points24.web.lobby.members import Member, Naming, Visit
from points24.web.lobby.roster import Presence, Roster
from points24.web.lobby.visits import Visits
from points24.web.views.projector import Projector

# Peter takes a moment to open a game and to end one. Meanwhile nobody is seated, and no other game starts.
Stage = Literal["idle", "starting", "on", "ending"]


class Room:
    def __init__(self, games: Games, invitation: Invitation) -> None:
        self.games, self.invitation, self.console = games, invitation, games.env.console
        self.choice = Choice(games.options, self.console.clock)
        self.roster = Roster(games, self._came_or_went)
        self.projector, self.visits = Projector(self._hear), Visits()
        self.host_secret = new_secret()
        self.stage: Stage = "idle"
        self.closed = self.moves_on_by_itself = False
        self.has_chosen_anew = False  # since the last game ended
        self._start = asyncio.Event()
        self._has_been_left = False  # by the last friend who was there, so it ends unless another comes back in time
        games.env.projectors.append(self.projector)
        if games.options.trace:
            games.env.onlookers.append(self._trace)

    async def run(self) -> None:
        """Play one game after another, until the models' budget is spent."""
        while not self.games.env.out_of_money:
            await self._start.wait()
            self._start.clear()
            if not self._ready():  # they have gone since
                self.stage = "idle"
                self.visits.redraw()
                continue
            for member in self.roster:
                member.sit_out()
            self._seat_the_ready()
            await self.games.play_one(self.choice.changes)
            if any(member.terminal and member.place != "ready" for member in self.roster.present):
                self.console.show(note("type_play"))

    def close(self) -> None:
        self.closed = True
        self.visits.redraw()

    # What a page does

    def arrive(self, visit: Visit, hello: Hello) -> None:
        visit.lang, visit.is_host = hello.lang, same_secret(hello.host, self.host_secret)
        self.visits.add(visit)
        if not visit.is_host:
            self.roster.recognise(visit, hello.secret, hello.earlier)
        self.settle()

    def depart(self, visit: Visit) -> None:
        visit.is_open = False
        self.visits.discard(visit)
        if not self.closed:
            if visit.member:
                self.roster.detach(visit.member)
            self._tell_the_pace()

    def join(self, visit: Visit, name: str, earlier: str) -> None:
        visit.problem = None
        saved_hands = self.choice.count_saved_hands(name)  # before a change of name adds this seat's own
        self.roster.enrol(visit, name, earlier)
        if visit.member:
            visit.member.saved_hands = saved_hands
            self._look_up([visit.member])
        for other in self.visits:
            if other.is_host:
                other.problem = None  # it may say that nobody has joined
        self.settle()

    def begin_naming(self, member: Member, naming: Naming) -> None:
        if naming == "rename" and self.roster.is_ranked(member.name):
            raise Problem("rename_after_the_game")
        member.begin_naming(naming)
        self.settle()

    def cancel_naming(self, visit: Visit, member: Member) -> None:
        self.roster.withdraw_claims(visit)
        member.naming, visit.problem = None, None
        self.settle()

    def get_ready(self, member: Member) -> None:
        if self.is_deserted and not self.projector.history.has_a_row_for(member.name):
            self.end()  # a newcomer wants a game of her own
        if member.visit:
            member.visit.problem = None
        if self.roster.is_barred(member.name):  # only the host's own player can still ask
            self.roster.restore(member.name)
        member.get_ready()
        self.settle()

    def start_now(self, member: Member) -> None:
        if member.is_ready and self.stage == "idle" and not self.is_for_a_class:
            self._start_for_the_players()

    def may_choose(self, visit: Visit) -> bool:
        """Tell whether this page may choose the next game: the host's may, and that of a player who is alone."""
        if visit.is_host:
            return self.stage == "idle"
        others = [member for member in self.roster.present if member is not visit.member and member.place != "left"]
        is_alone = visit.member is not None and not others
        return is_alone and not self.is_for_a_class and (self.stage == "idle" or self.is_deserted)

    def choose(self, visit: Visit, field: str, label: str) -> None:
        """Change an option of the next game. Only the host makes it a class, as only the host could then start it."""
        if self.may_choose(visit) and (visit.is_host or field != "everyone"):
            if self.is_deserted:
                self.end()
            self.choice.choose(field, label)
            self.has_chosen_anew = True
            self._look_up(list(self.roster))
            self._clear_problems()
            self.settle()

    def move(self, member: Member, move: str | Tap, number: int) -> None:
        table = self.projector.table
        if member.place != "seated":
            return
        if isinstance(move, str) and read_command(move) == "exit":  # even one who is out of the hand may leave
            self.finish(member)
        elif table.in_play() and not table.paused:
            member.browser.take(move, number)

    def finish(self, member: Member) -> None:
        """Take a player out of the game. Among friends it ends when the last who is there has finished."""
        if member.place != "seated":
            return
        is_ranked = self.stage != "starting" and self.projector.history.has_a_row_for(member.name)
        member.leave(self.projector.history if is_ranked else None)
        member.redraw()
        self.games.tell_peter(Notice(kind="leave", name=member.name))
        table = self.projector.table
        others = [other for other in self._seated() if other.is_online and table.state_of(other.name) != "away"]
        self._has_been_left = not others and not self.is_for_a_class
        self.settle()

    def press_next(self, member: Member, number: int) -> None:
        """Go on from a result or, in a hand, without those who have been silent for long enough."""
        if member.place == "seated":
            kind: NoticeKind = "go_on" if self.projector.table.in_play(number) else "read"
            self.games.tell_peter(Notice(kind=kind, name=member.name, number=number))

    # The games

    @property
    def is_playing(self) -> bool:
        return self.stage != "idle"

    @property
    def is_for_a_class(self) -> bool:
        return self.choice.options.is_for_a_class

    @property
    def is_deserted(self) -> bool:
        """Whether all the friends in the game are away. It waits for them, until somebody wants another game."""
        return self.stage == "on" and not self.is_for_a_class and not any(member.present for member in self._seated())

    @property
    def awaited(self) -> list[str]:
        """The names of those for whom the next game of friends waits, once somebody is ready for it."""
        is_wanted = self.stage == "idle" and not self.is_for_a_class and self._ready()
        return [member.name for member in self.roster if is_wanted and member.is_awaited]

    def start(self, players: list[Member]) -> None:
        """Start the chosen game with these players, or raise Problem if it cannot be played."""
        self.choice.check_it_can_be_played([member.name for member in players])
        for member in players:
            member.get_ready()
        self._clear_problems()
        self.stage = "starting"
        self._start.set()

    def end(self) -> None:
        self.stage = "ending"
        self.games.tell_peter(Notice(kind="end"))

    def settle(self) -> None:
        """Do whatever follows from who is where now."""
        if self.closed:
            return
        if self.stage == "on":
            self._seat_the_ready()
            self._tell_who_is_offline()
            self._tell_the_pace()
            table = self.projector.table
            staying = [member for member in self._seated() if member.present and table.state_of(member.name) != "away"]
            if not self._seated() or (self._has_been_left and not staying):
                self.end()
        elif self.stage == "idle" and not self.is_for_a_class and self._are_all_ready():
            self._start_for_the_players()
        self.visits.redraw_soon()

    def _clear_problems(self) -> None:
        for visit in self.visits:
            if visit.member or visit.is_host:
                visit.problem = None

    def _look_up(self, members: list[Member]) -> None:
        """Read what these members' records mean for the chosen game. Making a page's state must read no file."""
        played = self.choice.daily_hands_played([member.name for member in members])
        for member in members:
            member.daily_hands = played.get(member.name, 0)

    def _are_all_ready(self) -> bool:
        """Tell whether a game of friends can start.

        The terminal's player is ready from the start, so a page must ask too.
        """
        has_a_page_asked = any(not member.terminal for member in self._ready())
        return has_a_page_asked and not any(member.is_awaited for member in self.roster)

    def _start_for_the_players(self) -> None:
        """Start the game. If it cannot be played, say why and offer the ordinary one: they may have no choice."""
        try:
            self.start(self._ready())
        except Problem as problem:
            for field in "review", "ladder":
                self.choice.choose(field, OFF)
            for member in self._ready():
                if member.visit:
                    member.stand_down()
                    member.visit.problem = Phrase("unticked", why=problem)
            self.console.show(Line(words=problem, style="note"))
            self.visits.redraw()

    def _ready(self) -> list[Member]:
        return [member for member in self.roster if member.is_ready]

    def _seated(self) -> list[Member]:
        return [member for member in self.roster if member.place == "seated"]

    def _seat_the_ready(self) -> None:
        for member in self._ready():
            member.sit_down()
            self._has_been_left = False
            self.games.hire(member.name, member.terminal or member.browser)

    def _tell_the_pace(self) -> None:
        """Let a class follow its host while a host's page is open, and otherwise the clock."""
        host_leads = any(visit.is_host for visit in self.visits) and not self.moves_on_by_itself
        setter: PaceSetter = "host" if host_leads else "clock"
        if self.stage == "on" and self.is_for_a_class and setter != self.projector.table.pace_setter:
            self.games.tell_peter(Notice(kind="pace", set_by=setter))

    def _came_or_went(self, member: Member, presence: Presence) -> None:
        if member.place == "seated":
            self._has_been_left &= presence != "back"
            self.games.tell_peter(Notice(kind=presence, name=member.name))
        asyncio.get_running_loop().call_soon(self.settle)  # not in the middle of the roster's own change

    def _tell_who_is_offline(self) -> None:
        """Tell Peter of those who were seated while they were offline."""
        for member in self._seated():
            if not member.is_online and not self.projector.table.is_offline(member.name):
                self.games.tell_peter(Notice(kind="offline", name=member.name))

    # What the Team does

    def _hear(self, news: object) -> None:
        if isinstance(news, Welcome):
            self.stage = "on"
        elif isinstance(news, Summary):
            self._show_the_final_screens()
        if isinstance(news, Welcome | Summary) or news == PaceChange(change="pace"):
            asyncio.get_running_loop().call_soon(self.settle)  # not in the middle of Peter's announcement
        if isinstance(news, Seating) or news in (PaceChange(change="read"), PaceChange(change="connection")):
            self.visits.redraw_soon()
        else:
            self.visits.redraw()

    def _show_the_final_screens(self) -> None:
        self.stage = "idle"
        self.games.over.set()
        for member in self.roster:
            member.see_the_end(self.projector.history)
        self.has_chosen_anew = False
        self._look_up(list(self.roster))
        if self.choice.options.review:
            try:
                self.choice.check_it_can_be_played([member.name for member in self.roster.present])
            except Problem:
                self.choice.choose("review", OFF)

    def _trace(self, message: Message, receivers: list[str]) -> None:
        self.projector.trace(message, speaker_of(message, list(self.games.env.roles.values())), receivers)
        self.visits.redraw_soon()
