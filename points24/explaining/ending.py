"""What a team says when it has stopped: why, and which message went from whom to whom. It guesses nothing."""

from collections.abc import Iterator, Sequence

from metagpt.roles import Role
from metagpt.utils.common import any_to_name

from points24.addressing import name_of
from points24.explaining.case import Case
from points24.explaining.record import Kind, Route, RunRecord
from points24.rules.phrase import Phrase

MOST_LINES = 12


def has_ended_on(record: RunRecord, actions: list[str]) -> bool:
    """Tell whether one of these Actions was sent, or was run by a role that then sent nothing."""
    sent = {name for kind in record.latest for name in (kind.action, any_to_name(kind.cause_by))}
    return not sent.union(*(done.ran_without_sending for done in record.roles.values())).isdisjoint(actions)


def ending(case: Case, reason: Phrase, advice: list[Phrase]) -> list[Phrase]:
    """Give the lines of the ending. Advice comes last, and long lists are cut so that it is not lost among them."""
    facts = [*_routes(case.record), *_loop(case.record), *_quiet_roles(case)]
    room = max(MOST_LINES - 1 - len(advice), 1)
    if advice and len(facts) > room:
        facts[room - 1 :] = [Phrase("ending_more", count=len(facts) - room + 1)]
    return [reason, *facts, *advice]


def _routes(record: RunRecord) -> Iterator[Phrase]:
    """For each kind of message, tell who acted on it how often, how often nobody did, and who has not read it yet."""
    acted: dict[Kind, dict[int, list[str]]] = {kind: {} for kind in record.latest}  # the names, by their count
    waiting: dict[Kind, list[str]] = {kind: [] for kind in record.latest}
    for (kind, role), count in record.routes.items():
        if role:
            acted[kind].setdefault(count, []).append(name_of(role))
    for kind, role in record.waiting:
        waiting[kind].append(name_of(role))
    for kind in record.latest:
        for count, names in acted[kind].items():
            yield _route(kind, names, count)
        if count := record.routes[Route(kind, None)]:
            yield _route(kind, [Phrase("page_nobody")], count)
        if waiting[kind]:
            yield Phrase("ending_waiting", kind=_worded(kind), receivers=waiting[kind])


def _route(kind: Kind, receivers: Sequence[Phrase | str], count: int) -> Phrase:
    key = "ending_routes" if count > 1 else "ending_route"
    return Phrase(key, kind=_worded(kind), receivers=receivers, count=count)


def _loop(record: RunRecord) -> Iterator[Phrase]:
    """Show the shortest way in which a message that is still waiting has led to its own kind again."""
    for start, _ in record.waiting:
        ways, seen = [[start]], set()
        for way in ways:
            for kind in record.led_to.get(way[-1], ()):
                if kind == start:
                    yield Phrase("ending_loop", steps=[_worded(step) for step in (*way, start)])
                    return
                if kind not in seen:
                    seen.add(kind)
                    ways.append([*way, kind])


def _quiet_roles(case: Case) -> Iterator[Phrase]:
    for role in case.roles:
        done = case.record.roles[role]
        if done.chose_nothing:
            yield Phrase("ending_chose_nothing", role=name_of(role))
        elif done.has_acted and not done.has_sent and done.ran_without_sending:
            yield Phrase("ending_sent_nothing", role=name_of(role))
        elif not done.has_acted and not case.record.has_reached(role):
            watched = sorted(map(any_to_name, role.rc.watch)) or "-"
            key = "ending_never_acted" if type(role)._observe is Role._observe else "ending_never_observed"
            yield Phrase(key, role=name_of(role), actions=watched)


def _worded(kind: Kind) -> Phrase:
    sender = name_of(kind.sender) if kind.sender else Phrase("ending_you")
    return Phrase("ending_kind", action=kind.action, role=sender)
