"""The roll of a room: who has given which name, through which page they look, and who is away."""

import asyncio
from collections.abc import Callable, Iterator

from points24.rules.names import check_name, name_key, tidy_name
from points24.rules.phrase import Phrase, Problem
from points24.runtime.seating import check_no_address
from points24.table.lines import note
from points24.texts.wording import printable
from points24.web.games import Games
from points24.web.visits import Member, Visit, new_secret, same_secret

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

    def enrol(self, visit: Visit, name: str, earlier: str) -> None:
        """Raises Problem if the name cannot be had. A visit that has a member is changing its name."""
        name, before = tidy_name(" ".join(printable(name).split())), visit.member
        member = self._members.get(name_key(name))
        if not member:
            self._check(name)
            self._make_room(before)
        elif not member.secret:
            member.secret = new_secret()
        elif member is not before and not any(same_secret(known, member.secret) for known in earlier.split()):
            raise Problem("name_in_use", name=member.name)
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
        self._set_present(member, True)

    def detach(self, member: Member, why: Phrase | None = None) -> None:
        if visit := member.visit:
            visit.member, visit.problem, member.visit = None, why, None
            visit.redraw()
            member.countdown = asyncio.ensure_future(self._wait_for(member))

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
