"""Why a team has gone quiet without an error, and what would mend that."""

from collections.abc import Iterator
from typing import Literal

from metagpt.actions import Action
from metagpt.environment import Environment
from metagpt.utils.common import any_to_name, any_to_str

from points24.explaining.onlooker import Onlooker, name_of
from points24.rules.phrase import Phrase

Stop = Literal["idle", "rounds", "money"]
ENDINGS = ("Exit", "Quit", "Stop", "Finish", "Done")  # an Action whose name begins so is meant to end a team


def displaced_roles(env: Environment) -> list[Phrase]:
    """Tell of each role that was hired, and then lost its place to another with the same profile."""
    return [
        Phrase("displaced", first=name_of(role), second=name_of(env.roles[role.profile]), profile=role.profile)
        for role in env.member_addrs
        if role.profile in env.roles and not any(role is member for member in env.roles.values())
    ]


def why_it_went_quiet(seen: Onlooker, stop: Stop, rounds: int) -> Iterator[Phrase]:
    mistakes = [*_wrong_addresses(seen), *_subclasses_sent(seen)]
    yield from mistakes
    if stop != "idle":
        news = [
            Phrase("news_of", role=name_of(role), action=any_to_name(cause))
            for role, cause in seen.roles_with_news.items()
        ]
        yield Phrase(
            "out_of_rounds_with_news" if stop == "rounds" else "out_of_money_with_news", rounds=rounds, news=news
        )
    elif not seen.sent:
        yield Phrase("never_started")
    elif not any(any_to_name(cause).startswith(ENDINGS) for cause in seen.sent):
        yield from _where_it_ended(seen, is_explained=bool(mistakes))


def _where_it_ended(seen: Onlooker, is_explained: bool) -> Iterator[Phrase]:
    """Name the loose ends. If every role has had all that it watches, the team has simply run its course."""
    roles = list(seen.env.roles.values())
    silent = [role for role, sent_nothing in seen.silent.items() if sent_nothing]
    unheard = [sent for cause, sent in seen.sent.items() if cause not in seen.acted_on]
    has_run_its_course = all(role in seen.silent and role.rc.watch <= seen.sent.keys() for role in roles)
    if has_run_its_course:
        last = [Phrase("sent_by", action=any_to_name(message.cause_by), role=sender) for sender, message in unheard]
        yield from [Phrase("ran_its_course", last=last)] if last else []
        yield from (Phrase("last_sent_nothing", role=name_of(role)) for role in silent)
        return
    yield from (Phrase("sent_nothing", role=name_of(role)) for role in silent)
    for sender, message in unheard:
        yield Phrase("unheard", action=any_to_name(message.cause_by), role=sender)
    for role in roles:
        yield Phrase("watches", role=name_of(role), actions=sorted(map(any_to_name, role.rc.watch)) or "-")
    if unheard and not is_explained:
        yield Phrase("mend_watch")


def _wrong_addresses(seen: Onlooker) -> Iterator[Phrase]:
    known = sorted(
        address for role in seen.env.roles.values() for address in role.addresses if isinstance(address, str)
    )
    for address, (sender, message) in seen.misaddressed.items():
        yield Phrase("no_such_address", role=sender, action=any_to_name(message.cause_by), address=address, known=known)


def _subclasses_sent(seen: Onlooker) -> Iterator[Phrase]:
    for cause, (sender, _) in seen.sent.items():
        kind = Action.__subclasses_map__.get(cause)
        if kind is None or cause in seen.acted_on:
            continue
        for base in kind.__mro__[1 : kind.__mro__.index(Action)]:
            if watchers := [name_of(role) for role in seen.env.roles.values() if role.is_watch(any_to_str(base))]:
                yield Phrase("subclass_sent", role=sender, action=kind.__name__, base=base.__name__, watchers=watchers)
