"""The roll of a room: who has given which name, through which page they look, and who is away."""

import asyncio
from collections.abc import Callable, Iterator

from points24.rules.names import check_name, name_key, tidy_name
from points24.rules.phrase import Phrase, Problem
from points24.runtime.seating import check_no_address
from points24.table.lines import note
from points24.texts.wording import printable
from points24.web.games import Games
from points24.web.visits import Claim, Member, Visit, new_secret, same_secret

MAX_SEATS = 60
MAX_NAME = 24  # so that it fits a phone
GRACE_SECONDS = 5  # a reload takes less, and is no absence


class Roll:
    """`came_or_went` is told when a member's `present` has changed, and `is_ranked` whether a game has their name."""

    def __init__(
        self, games: Games, came_or_went: Callable[[Member], None], is_ranked: Callable[[Member], bool]
    ) -> None:
        self._games, self._console = games, games.env.console
        self._came_or_went, self._is_ranked = came_or_went, is_ranked
        self._members: dict[str, Member] = {}  # by name_key
        self._removed: set[str] = set()
        self.at_the_terminal = ""  # the name of a seat that needs no member, as it is never away

    def __iter__(self) -> Iterator[Member]:
        return iter([member for member in self._members.values() if member.stage != "renamed"])

    @property
    def present(self) -> list[Member]:
        return [member for member in self if member.present]

    def named(self, name: str) -> Member:
        if member := self._members.get(name_key(name.strip())):
            return member
        raise Problem("no_such_player", name=name)

    def recognise(self, visit: Visit, secret: str, earlier: str) -> None:
        """By the secret of this tab's seat. A new tab gets a seat that some tab of its browser has left empty."""
        own = [member for member in self if same_secret(secret, member.secret)]
        if not secret:
            empty = [member for member in self if not member.visit]
            own = [member for known in earlier.split() for member in empty if same_secret(known, member.secret)]
        if own:
            self.attach(visit, own[0])
        for member in self:
            if member.claim and same_secret(secret, member.claim.secret):
                self._claim(visit, member, member.claim)

    def enrol(self, visit: Visit, name: str, earlier: str) -> None:
        """Raises Problem if the name cannot be had. A visit that has a member is changing its name."""
        name, before = " ".join(printable(tidy_name(name)).split()), visit.member
        member = self._members.get(name_key(name))
        for other in self:
            if other is not member and other.claim and other.claim.visit is visit:
                other.claim = None
        if not member:
            self._check(name)
            self._make_room(before)
        elif not member.secret:
            member.secret = new_secret()
        elif member is not before and not any(same_secret(known, member.secret) for known in earlier.split()):
            is_asked_again = member.claim and member.claim.visit is visit
            self._claim(visit, member, member.claim if member.claim and is_asked_again else Claim(visit))
            return
        if before and before is not member:
            self._give_up_the_name(before)
        if not member:
            member = self._members[name_key(name)] = Member(name)
            self._console.show(note("came_in", name=name))
        if member.stage in ("naming", "renamed"):
            member.stage = "lobby"
        self.attach(visit, member)

    def attach(self, visit: Visit, member: Member) -> None:
        self.detach(member, Phrase("opened_elsewhere"))
        if member.countdown:
            member.countdown.cancel()
        visit.member, visit.problem, member.visit = member, None, visit
        visit.to_answer = member.claim  # not sooner, or anyone could interrupt her hand by typing her name
        self._set_present(member, True)

    def detach(self, member: Member, why: Phrase | None = None) -> None:
        if visit := member.visit:
            visit.member, visit.problem, member.visit = None, why, None
            visit.redraw()
            member.countdown = asyncio.ensure_future(self._wait_for(member))

    def give_up_waiting_for(self, member: Member) -> None:
        self._hang_up(member)
        self._set_present(member, False)

    def claim_of(self, visit: Visit) -> Claim | None:
        return next((member.claim for member in self if member.claim and member.claim.visit is visit), None)

    def answer_claim(self, member: Member, code: int, granted: bool) -> None:
        """The browser that asked may be asleep now, if it is on the same phone. Its secret then brings it back."""
        if not (claim := member.claim) or claim.code != code:
            return
        member.claim = None
        if granted:
            member.secret = claim.secret
            self.detach(member, Phrase("opened_elsewhere"))
            if claim.visit.is_open:
                self.enrol(claim.visit, member.name, earlier=claim.secret)

    def free(self, name: str) -> None:
        """Whoever joins under this name takes the seat over. A name that was removed can be had again."""
        if name_key(name.strip()) in self._removed:
            self._removed.remove(name_key(name.strip()))
        else:
            member = self.named(name)
            member.secret, name = "", member.name
            self.detach(member, Phrase("seat_was_freed"))
        self._console.show(note("seat_freed", name=name))

    def remove(self, member: Member) -> None:
        self._removed.add(name_key(member.name))
        self._forget(member, Phrase("you_were_removed"))

    def forget_old_names(self) -> None:
        for member in [member for member in self._members.values() if member.stage == "renamed"]:
            self._forget(member)

    def _claim(self, visit: Visit, member: Member, claim: Claim) -> None:
        member.claim, claim.visit = claim, visit
        visit.problem = Phrase("name_in_use", name=member.name, code=claim.code)

    def _check(self, name: str) -> None:
        check_name(name, MAX_NAME)
        check_no_address(name, self._games.staff, self._games.player)
        if name_key(name) == name_key(self.at_the_terminal):
            raise Problem("name_taken", name=name)
        if name_key(name) in self._removed:
            raise Problem("name_removed", name=name)

    def _make_room(self, renaming: Member | None) -> None:
        is_giving_a_seat_up = renaming is not None and not self._is_ranked(renaming)
        if len(self._members) + bool(self.at_the_terminal) - is_giving_a_seat_up < MAX_SEATS:
            return
        for member in self._members.values():
            if not (member.present or self._is_ranked(member)):
                self._forget(member)
                return
        raise Problem("table_full", most=MAX_SEATS)

    def _give_up_the_name(self, member: Member) -> None:
        """While a game has it in its ranking, nobody else may take it and its points."""
        if self._is_ranked(member):
            self._hang_up(member)
            member.stage, member.present = "renamed", False
        else:
            self._forget(member)

    def _forget(self, member: Member, why: Phrase | None = None) -> None:
        if not self._is_ranked(member):  # or Peter says it
            self._console.show(note("went_out", name=member.name))
        self._hang_up(member, why)
        del self._members[name_key(member.name)]

    def _hang_up(self, member: Member, why: Phrase | None = None) -> None:
        self.detach(member, why)
        if member.countdown:
            member.countdown.cancel()

    async def _wait_for(self, member: Member) -> None:
        await self._console.clock.sleep(GRACE_SECONDS)
        self._set_present(member, False)

    def _set_present(self, member: Member, present: bool) -> None:
        if present != member.present:
            member.present = present
            self._came_or_went(member)
