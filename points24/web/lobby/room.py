"""The room around the table: who is ready, and when a game starts. During a game it only reports to Peter."""

import asyncio
from typing import Literal

from metagpt.schema import Message

from points24.rules.phrase import Phrase, Problem
from points24.rules.play.game_view import GameView, Welcome
from points24.rules.play.pacing import PaceSetter
from points24.rules.play.payloads import Line, Notice, NoticeKind, PaceChange, Seating, Summary
from points24.runtime.events import speaker_of
from points24.screens.commands import read_command
from points24.screens.lines import note
from points24.web.http.guards import new_secret, same_secret
from points24.web.http.requests import Hello, Tap
from points24.web.invitation import Invitation
from points24.web.lobby.choice import OFF, Choice
from points24.web.lobby.games import GameRunner
from points24.web.lobby.members import Member, Naming, Visit
from points24.web.lobby.roster import Roster
from points24.web.lobby.visits import Visits
from points24.web.views.projector import Projector

# Peter takes a moment to open a game and to end one. Meanwhile nobody is seated, and no other game starts.
Stage = Literal["idle", "starting", "on", "ending"]


class Room:
    def __init__(self, games: GameRunner, invitation: Invitation) -> None:
        self.games, self.invitation, self.console = games, invitation, games.env.console
        self.choice = Choice(games.options, self.console.clock)
        self.roster = Roster(games, self._came_or_went)
        self.projector, self.visits = Projector(self._on_update), Visits()
        self.host_secret = new_secret()
        self.stage: Stage = "idle"
        self.closed = self.moves_on_by_itself = False
        self.has_chosen_again = False  # since the last game ended
        self._start = asyncio.Event()
        games.env.projectors.append(self.projector)
        if games.options.trace:
            games.env.listeners.append(self._trace)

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
                member.miss_this_game()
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
        self.refresh()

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
        self.roster.register(visit, name, earlier)
        if visit.member:
            visit.member.saved_hands = saved_hands
            self._read_daily_hands([visit.member])
        for other in self.visits:
            if other.is_host:
                other.problem = None  # it may say that nobody has joined
        self.refresh()

    def begin_naming(self, member: Member, naming: Naming) -> None:
        if naming == "rename" and self.roster.is_ranked(member.name):
            raise Problem("rename_after_the_game")
        member.begin_naming(naming)
        self.refresh()

    def cancel_naming(self, visit: Visit, member: Member) -> None:
        self.roster.withdraw_claims(visit)
        member.naming, visit.problem = None, None
        self.refresh()

    def get_ready(self, member: Member) -> None:
        if member.visit:
            member.visit.problem = None
        if self.roster.is_removed(member.name):  # only the host's own player can still ask
            self.roster.restore(member.name)
        member.get_ready()
        self.refresh()

    def start_now(self, member: Member) -> None:
        if member.is_ready and self.stage == "idle" and not self.is_for_a_class:
            self._start_for_the_players()

    def may_choose(self, visit: Visit) -> bool:
        """Tell whether this page may choose the next game: the host's may, and that of a player who is alone in it."""
        if visit.is_host:
            return self.stage == "idle"
        if not visit.member or self.is_for_a_class or not (self.stage == "idle" or self.table.is_abandoned):
            return False
        return not any(other.is_ready or other.is_awaited for other in self.roster if other is not visit.member)

    def choose(self, visit: Visit, field: str, label: str) -> None:
        """Change an option of the next game. Only the host makes it a class, as only the host could then start it.

        Raises Problem if the players who are here could not play it, and keeps the choice, as others may come.
        """
        if self.may_choose(visit) and (visit.is_host or field != "everyone"):
            self.choice.choose(field, label)
            self.has_chosen_again = True
            self._read_daily_hands(list(self.roster))
            self._clear_problems()
            self.refresh()
            if players := [visit.member] if visit.member else self.roster.present:
                self.choice.check_it_can_be_played([member.name for member in players])

    def move(self, member: Member, move: str | Tap, number: int) -> None:
        if isinstance(move, str) and read_command(move) == "exit":  # even one who is out of the hand may leave
            self.finish(member)
            return
        self.report_activity(member)
        if member.place == "seated" and self.table.in_play(number) and not self.table.paused:
            member.browser.take(move)
        else:
            member.redraw()  # the page waits for an answer to each move

    def report_activity(self, member: Member) -> None:
        """Tell Peter that a player has done something. Once in each hand is enough."""
        if member.place == "seated" and not self.table.has_acted_in_this_hand(member.name):
            self.games.tell_peter(Notice(kind="active", name=member.name))

    def finish(self, member: Member) -> None:
        """Take a player out of the game."""
        if member.place != "seated":
            return
        is_ranked = self.stage != "starting" and member.name in self.table.standings.scores
        member.leave(self.projector.history if is_ranked else None)
        member.redraw()
        self.games.tell_peter(Notice(kind="leave", name=member.name))
        self.refresh()

    def press_next(self, member: Member, number: int) -> None:
        """Go on from a result or, in a hand, without those who are not done."""
        self.report_activity(member)
        if member.place == "seated":
            kind: NoticeKind = "go_on" if self.table.in_play(number) else "read"
            self.games.tell_peter(Notice(kind=kind, name=member.name, number=number))

    # The games

    @property
    def table(self) -> GameView:
        return self.games.table

    @property
    def is_playing(self) -> bool:
        return self.stage != "idle"

    @property
    def is_for_a_class(self) -> bool:
        return self.choice.options.is_for_a_class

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

    def refresh(self) -> None:
        """Seat those who are ready, or start a game if all are. Call it after anybody's place has changed."""
        if self.closed:
            return
        if self.stage == "on" and self._has_a_page_asked() and self.table.is_abandoned:
            self.games.tell_peter(Notice(kind="replace"))
        elif self.stage == "on":
            self._seat_the_ready()
            self._tell_who_is_offline()
            self._tell_the_pace()
        elif self.stage == "idle" and not self.is_for_a_class and self._has_a_page_asked() and not self.awaited:
            self._start_for_the_players()
        self.visits.redraw_soon()

    def _clear_problems(self) -> None:
        for visit in self.visits:
            if visit.member or visit.is_host:
                visit.problem = None

    def _read_daily_hands(self, members: list[Member]) -> None:
        """Count the daily hands that each has played. It is done here, as drawing a page must read no file."""
        played = self.choice.daily_hands_played([member.name for member in members])
        for member in members:
            member.daily_hands = played.get(member.name, 0)

    def _has_a_page_asked(self) -> bool:
        """Tell whether somebody in a browser is ready. The terminal's player starts no game by himself."""
        return any(not member.terminal for member in self._ready())

    def _start_for_the_players(self) -> None:
        """Start the game. If it cannot be played, say why, and turn the review and the ladder off for the next try."""
        try:
            self.start(self._ready())
        except Problem as problem:
            for field in "review", "ladder":
                self.choice.choose(field, OFF)
            for member in self._ready():
                if member.visit:
                    member.cancel_ready()
                    member.visit.problem = Phrase("unticked", why=problem)
            self.console.show(Line(words=problem, style="note"))
            self.visits.redraw()

    def _ready(self) -> list[Member]:
        return [member for member in self.roster if member.is_ready]

    def _seated(self) -> list[Member]:
        return [member for member in self.roster if member.place == "seated"]

    def _seat_the_ready(self) -> None:
        for member in self._ready():
            if self.stage == "on" and self.table.is_playing(member.name):
                continue  # Peter has yet to hear that she has finished, which may end the game
            member.sit_down()
            self.games.hire(member.name, member.terminal or member.browser)

    def _tell_the_pace(self) -> None:
        """Let a class follow its host while a host's page is open, and otherwise the clock."""
        host_leads = any(visit.is_host for visit in self.visits) and not self.moves_on_by_itself
        setter: PaceSetter = "host" if host_leads else "clock"
        if self.stage == "on" and self.is_for_a_class and setter != self.table.pace_setter:
            self.games.tell_peter(Notice(kind="pace", set_by=setter))

    def _came_or_went(self, member: Member) -> None:
        if member.place == "seated" and member.present:  # Peter counts the seconds himself
            self.games.tell_peter(Notice(kind="back" if member.is_online else "offline", name=member.name))
        asyncio.get_running_loop().call_soon(self.refresh)  # not in the middle of the roster's own change

    def _tell_who_is_offline(self) -> None:
        """Tell Peter of those who were seated while they were offline."""
        for member in self._seated():
            if not member.is_online and self.table.is_connected(member.name):
                self.games.tell_peter(Notice(kind="offline", name=member.name))

    # What the Team does

    def _on_update(self, update: object) -> None:
        if isinstance(update, Welcome):
            self.stage = "on"
        elif isinstance(update, Summary):
            self._show_the_final_screens()
        match update:
            case Welcome() | Summary() | Seating(change="left") | PaceChange(change="pace" | "presence"):
                asyncio.get_running_loop().call_soon(self.refresh)  # not in the middle of Peter's announcement
        if isinstance(update, Seating) or update in (PaceChange(change="read"), PaceChange(change="presence")):
            self.visits.redraw_soon()
        else:
            self.visits.redraw()

    def _show_the_final_screens(self) -> None:
        self.stage = "idle"
        self.games.over.set()
        for member in self.roster:
            member.see_the_end(self.projector.history)
        self.has_chosen_again = False
        self._read_daily_hands(list(self.roster))
        if self.choice.options.review:
            try:
                self.choice.check_it_can_be_played([member.name for member in self.roster.present])
            except Problem:
                self.choice.choose("review", OFF)

    def _trace(self, message: Message, receivers: list[str]) -> None:
        self.projector.trace(message, speaker_of(message, list(self.games.env.roles.values())), receivers)
        self.visits.redraw_soon()
