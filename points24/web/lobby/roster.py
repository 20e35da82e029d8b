"""The roster of a room: who has given which name, through which page they look, and who is connected."""

import asyncio
from collections.abc import Callable, Iterator
from typing import NamedTuple

from points24.rules.names import check_name, name_key, tidy_name
from points24.rules.phrase import Phrase, Problem
from points24.rules.play.payloads import Notice
from points24.rules.play.presence import PATIENCE_SECONDS
from points24.runtime.seating import check_no_address
from points24.screens.lines import note
from points24.texts.wording import printable
from points24.web.http.guards import new_secret, same_secret
from points24.web.lobby.games import GameRunner
from points24.web.lobby.members import Claim, Member, Visit

MAX_SEATS = 60
MAX_NAME_ON_A_PHONE = 24


class Removal(NamedTuple):
    """What it takes to undo a removal: who had the name, and on which page. Either may have been gone already."""

    member: Member | None
    visit: Visit | None


class Roster:
    """Everyone who has given a name.

    `came_or_went` is called when a member loses the connection, stays away, or is back.
    """

    def __init__(self, games: GameRunner, came_or_went: Callable[[Member], None]) -> None:
        self._games, self._console, self._came_or_went = games, games.env.console, came_or_went
        self._members: dict[str, Member] = {}  # by name_key
        self._spellings: dict[str, str] = {}  # of every name in this sitting, by name_key
        self._removals: dict[str, Removal] = {}  # by name_key

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self._members.values()))

    @property
    def present(self) -> list[Member]:
        return [member for member in self if member.present]

    def find(self, name: str) -> Member | None:
        return self._members.get(name_key(name))

    def add(self, member: Member) -> Member:
        self._members[name_key(member.name)], self._spellings[name_key(member.name)] = member, member.name
        return member

    def is_removed(self, name: str) -> bool:
        return name_key(name) in self._removals

    def is_ranked(self, name: str) -> bool:
        """Tell whether the running game ranks this name, or is about to."""
        member = self.find(name)
        return self._games.table.has_a_seat_for(name) or bool(member and member.place == "seated")

    def recognise(self, visit: Visit, secret: str, earlier: str) -> None:
        """Give a page its seat back, by the seat's secret. A new tab gets a seat that its browser has left empty."""
        own = [member for member in self if same_secret(secret, member.secret)]
        if not secret:
            empty = [member for member in self if not member.visit]
            own = [member for known in earlier.split() for member in empty if same_secret(known, member.secret)]
        if own:
            self.attach(visit, own[0])
        for member in self:
            if member.claim and same_secret(secret, member.claim.secret):
                self._claim(visit, member, member.claim)

    def register(self, visit: Visit, name: str, earlier: str) -> None:
        """Give the page this name, or raise Problem. If it has a name already, that is changed or handed over."""
        name, before = " ".join(printable(tidy_name(name)).split()), visit.member
        member = self.find(name)
        self.withdraw_claims(visit, except_on=member)
        if before and name == before.name:
            before.naming = None
            return
        if before and (member is before or before.naming == "rename"):
            self._rename(before, name)
            return
        if not member:
            self._check(name)
            self._find_a_free_seat(before)
        elif member.terminal:
            raise Problem("name_taken", name=name)
        elif not member.secret:
            member.secret = new_secret()
        elif not any(same_secret(known, member.secret) for known in earlier.split()):
            is_asked_again = member.claim and member.claim.visit is visit
            self._claim(visit, member, member.claim if member.claim and is_asked_again else Claim(visit))
            return
        if before:
            self._forget(before)
        if not member:
            member = self.add(Member(self._spellings.get(name_key(name), name)))
            self._console.show(note("came_in", name=member.name))
        member.naming = None  # its last page may have been left while naming
        self.attach(visit, member)

    def _rename(self, member: Member, name: str) -> None:
        """Give the same person another name. The hands that this seat has played at this table go with her."""
        old = member.name
        if self.is_ranked(old):
            raise Problem("rename_after_the_game")
        self._check(name)
        if self.find(name) not in (None, member):
            raise Problem("name_taken", name=name)
        member.take_the_name(name)
        self._members = {name_key(other.name): other for other in self}
        self._spellings[name_key(name)] = name
        self._games.dismiss(old)
        self._games.tell_peter(Notice(kind="rename", name=old, new_name=name, keyboard=member.browser.place))
        self._console.show(note("seat_renamed", name=old, new=name))

    def attach(self, visit: Visit, member: Member) -> None:
        self.detach(member, Phrase("opened_elsewhere"))
        visit.member, visit.problem, member.visit = member, None, visit
        visit.to_answer = member.claim  # not sooner, or anyone could interrupt her hand by typing her name
        self.mark_online(member)

    def detach(self, member: Member, why: Phrase | None = None) -> None:
        if visit := member.visit:
            visit.member, visit.problem, member.visit = None, why, None
            visit.redraw()
            self.mark_offline(member)

    def mark_offline(self, member: Member) -> None:
        """Note that a member's page has closed or fallen silent. If that lasts, they are away."""
        if member.is_online:
            member.is_online, member.countdown = False, asyncio.ensure_future(self._wait_for(member))
            self._came_or_went(member)

    def mark_online(self, member: Member) -> None:
        if member.is_online:
            return
        if not member.present:
            self._console.show(note("seat_back", name=member.name))
        if member.countdown:
            member.countdown.cancel()
        member.is_online, member.countdown = True, None
        self._came_or_went(member)

    def withdraw_claims(self, visit: Visit, except_on: Member | None = None) -> None:
        for member in self:
            if member is not except_on and member.claim and member.claim.visit is visit:
                member.claim = None

    def claim_of(self, visit: Visit) -> Claim | None:
        return next((member.claim for member in self if member.claim and member.claim.visit is visit), None)

    def answer_claim(self, member: Member, code: int, granted: bool) -> None:
        """Let the browser that shows this number into the seat, or turn it away."""
        if not (claim := member.claim) or claim.code != code:
            return
        if not granted:
            self._turn_the_claim_away(member)
            return
        # That browser may be asleep now, if it is on the same phone. Its secret then brings it back.
        member.claim, member.secret = None, claim.secret
        self.detach(member, Phrase("opened_elsewhere"))
        if claim.visit.is_open:
            self.register(claim.visit, member.name, earlier=claim.secret)

    def free(self, name: str) -> None:
        """Give the seat to the browser that asks for it, or else to the next to join under this name."""
        member = self.find(name)
        if self.is_removed(name):
            self.restore(name)
        elif not member or member.terminal:
            raise Problem("no_such_player", name=name)
        elif member.claim:
            self.answer_claim(member, member.claim.code, granted=True)
        else:
            member.secret = ""
            self.detach(member, Phrase("seat_was_freed"))
            self._console.show(note("seat_freed", name=member.name))

    def remove(self, name: str) -> None:
        """Take a name of this sitting out of the room, the ranking and the file, and keep it out."""
        if name_key(name) not in self._spellings or self.is_removed(name):
            raise Problem("no_such_player", name=name)
        name, member = self._spellings[name_key(name)], self.find(name)
        self._removals[name_key(name)] = Removal(member, member.visit if member else None)
        self._games.tell_peter(Notice(kind="remove", name=name))
        self._games.dismiss(name)
        if member and member.terminal:
            member.leave(None)
            member.stop_playing()
        elif member:
            self._forget(member, Phrase("you_were_removed"))

    def restore(self, name: str) -> None:
        """Undo `remove`. The player's page gets the seat back; if it has gone, whoever joins under this name does."""
        member, visit = self._removals[name_key(name)]
        if member and not member.terminal:
            self._find_a_free_seat(None)
            self.add(member).come_back(self._games.table.has_a_seat_for(name))
            if visit and visit.is_open and not visit.member:
                member.is_online = True
                self.attach(visit, member)
            else:
                member.secret = ""
        del self._removals[name_key(name)]
        self._games.tell_peter(Notice(kind="restore", name=self._spellings[name_key(name)]))

    def _claim(self, visit: Visit, member: Member, claim: Claim) -> None:
        if member.claim is not claim:
            self._turn_the_claim_away(member)
        member.claim, claim.visit = claim, visit
        visit.problem = Phrase("name_in_use", name=member.name, code=claim.code)

    def _turn_the_claim_away(self, member: Member) -> None:
        if claim := member.claim:
            member.claim, claim.visit.problem = None, Phrase("not_let_in", name=member.name)
            claim.visit.redraw()

    def _check(self, name: str) -> None:
        check_name(name, MAX_NAME_ON_A_PHONE)
        check_no_address(name, self._games.permanent_roles, self._games.player)
        if self.is_removed(name):
            raise Problem("name_removed", name=name)
        if self.is_ranked(name):  # it was given up, but whoever took it would get its points
            raise Problem("name_taken", name=name)

    def _find_a_free_seat(self, leaving: Member | None) -> None:
        """Find a seat for one more name, if need be that of somebody who is away. A ranked name keeps its seat."""
        table = self._games.table
        ranked = {key for key, member in self._members.items() if member.place == "seated"}
        ranked |= set(map(name_key, table.standings.scores)) if table.phase != "over" else set()
        staying = {key for key, member in self._members.items() if member is not leaving}
        if len(staying | ranked) < MAX_SEATS:
            return
        absentees = [member for key, member in self._members.items() if not member.present and key not in ranked]
        if not absentees:
            raise Problem("table_full", most=MAX_SEATS)
        self._forget(absentees[0])

    def _forget(self, member: Member, why: Phrase | None = None) -> None:
        if not (self.is_ranked(member.name) or self.is_removed(member.name)):  # or Peter says it
            self._console.show(note("went_out", name=member.name))
        self._turn_the_claim_away(member)
        del self._members[name_key(member.name)]
        member.is_online = False  # nobody need be told, or wait for them
        self.detach(member, why)
        if member.countdown:
            member.countdown.cancel()
        member.countdown = None

    async def _wait_for(self, member: Member) -> None:
        await self._console.clock.sleep(PATIENCE_SECONDS)
        self._console.show(note("seat_away", name=member.name))
        member.countdown = None
        self._came_or_went(member)
