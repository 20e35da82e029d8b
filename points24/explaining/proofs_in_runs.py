"""Proofs of the mistakes that raise no error. They rest on the record of the run. causes.py lists them."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from metagpt.actions import Action, UserRequirement
from metagpt.const import MESSAGE_ROUTE_TO_ALL, MESSAGE_ROUTE_TO_NONE
from metagpt.provider.human_provider import HumanProvider
from metagpt.roles import Role
from metagpt.utils.common import any_to_name, any_to_str
from pydantic import BaseModel

from points24.addressing import name_of
from points24.explaining.case import Case, Facts
from points24.explaining.own_code import Line, definition_of, nodes_in, own_lines
from points24.rules.phrase import Phrase
from points24.startup.watch_calls import watch_call_of


def displaced(case: Case) -> Iterator[Facts]:
    for role in case.env.member_addrs if case.env else ():
        successor = case.env and case.env.roles.get(role.profile)
        if successor and not any(role is member for member in case.roles):
            yield {"first": name_of(role), "second": name_of(successor), "profile": role.profile}


def nobody_hired(case: Case) -> Iterator[Facts]:
    if not case.roles:
        yield {}


def never_started(case: Case) -> Iterator[Facts]:
    if case.env and case.roles and not case.env.history and not case.record.latest:
        yield {}


def one_thing_watched(case: Case) -> Iterator[Facts]:
    """`_watch` has taken a text apart into its letters, or an Action into its fields."""
    for role in case.roles:
        given = _given_to_watch(role)
        if isinstance(given, BaseModel) or (isinstance(given, str) and len(given) > 1):
            yield {"item": given if isinstance(given, str) else type(given).__name__, "line": _watch_line(role)}


def watches_what_is_no_cause(case: Case) -> Iterator[Facts]:
    """A role watches the name of an Action that was sent, or the role that sent it. Any text can be a `cause_by`."""
    for role in case.roles:
        for watched in sorted(role.rc.watch - case.record.causes_sent()):
            for sender, cause_by, action in case.record.latest:
                names = [action, any_to_name(cause_by)]
                names += [any_to_str(sender), type(sender).__name__, name_of(sender), sender.profile] if sender else []
                is_a_class = cause_by in Action.__subclasses_map__
                if is_a_class and watched in names and not role.is_watch(cause_by):
                    facts = {"watched": any_to_name(watched), "action": any_to_name(cause_by)}
                    yield {"role": name_of(role), **facts, "line": _watch_line(role)}


def no_cause_by(case: Case) -> Iterator[Facts]:
    """A role's message has no `cause_by`, and so it woke the wrong roles, or passed the right one by."""
    record = case.record
    for kind, message in record.latest.items():
        if not kind.sender or "cause_by" in message.model_fields_set:
            continue
        if kind.sender.rc.react_mode == "plan_and_act":  # MetaGPT has made that message
            continue
        receivers = {role: None for its_kind, role in (*record.routes, *record.waiting) if role and its_kind == kind}
        woken = [role for role in receivers if role.is_watch(any_to_str(UserRequirement))]
        names = [name_of(role) for role in woken if role.name not in message.send_to]
        if names or _left_waiting(case, record.roles[kind.sender].actions_run):
            line = _message_without_cause_by(kind.sender)
            yield {"role": name_of(kind.sender), "woken": names or Phrase("page_nobody"), "line": line}


def cause_by_is_no_action(case: Case) -> Iterator[Facts]:
    """A role waits for an Action that was run, and its message names it in words, or names the sender's class."""
    for sender, cause_by, _ in case.record.latest:
        for action in sorted(case.record.roles[sender].actions_run) if sender else ():
            if sender and cause_by in (any_to_name(action), any_to_str(sender)) and _left_waiting(case, {action}):
                facts = {"given": any_to_name(cause_by), "action": any_to_name(action)}
                yield {"role": name_of(sender), **facts, "line": definition_of(type(sender)._act)}


def actions_with_one_cause_by(case: Case) -> Iterator[Facts]:
    """A role watches one `Action(name=...)`, and another of the same class has woken it."""
    for kind, role in (*case.record.routes, *case.record.waiting):
        given = _given_to_watch(role) if role else None
        if not role or not isinstance(given, list | tuple | set) or role.name in case.record.latest[kind].send_to:
            continue
        watched = [action for action in given if any_to_str(action) == kind.cause_by]
        names = [action.name for action in watched if isinstance(action, Action)]
        is_another_actions = kind.action != any_to_name(kind.cause_by) and kind.action not in names
        if names and len(names) == len(watched) and is_another_actions:
            facts = {"watched": names, "other": kind.action, "base": any_to_name(kind.cause_by)}
            yield {"role": name_of(role), **facts, "line": _watch_line(role)}


def watches_an_earlier_action(case: Case) -> Iterator[Facts]:
    """`_act` returned the message that a role waits for, but the sender went on to another Action."""
    for sender, done in case.record.roles.items():
        last = [kind.action for kind in case.record.latest if kind.sender is sender and kind.cause_by in done.returned]
        for cause_by in sorted(done.returned & done.actions_run):
            for role in _left_waiting(case, {cause_by}) if last else ():
                facts = {"action": any_to_name(cause_by), "sender": name_of(sender), "last": last[-1]}
                yield {"role": name_of(role), **facts, "line": _watch_line(role)}


def subclass_sent(case: Case) -> Iterator[Facts]:
    """A role waits for an Action that nobody has, and a subclass of it was sent."""
    owned = {any_to_str(action) for role in case.roles for action in role.actions}
    for sender, cause_by, _ in case.record.latest:
        kind = Action.__subclasses_map__.get(cause_by)
        bases = kind.__mro__[1 : kind.__mro__.index(Action)] if kind and issubclass(kind, Action) else ()
        for base in bases:
            for role in _left_waiting(case, {any_to_str(base)} - owned):
                if sender and not role.is_watch(cause_by):
                    facts = {"sender": name_of(sender), "action": any_to_name(cause_by), "base": base.__name__}
                    yield {"role": name_of(role), **facts, "line": _watch_line(role)}


def wrong_address(case: Case) -> Iterator[Facts]:
    """`send_to` names nobody, and it is another way to write a role's name, or a role waits for that message."""
    addresses = {address for role in case.roles for address in role.addresses if isinstance(address, str)}
    for kind, message in case.record.latest.items():
        for address in sorted(message.send_to - addresses - {MESSAGE_ROUTE_TO_ALL, MESSAGE_ROUTE_TO_NONE}):
            meant = [role for role in case.roles if _may_mean(address, role, case) and role is not kind.sender]
            if not addresses & message.send_to:
                meant += [r for r in case.roles if r.is_watch(kind.cause_by) and not case.record.has_reached(r)]
            if meant:
                known = sorted(filter(addresses.__contains__, meant[0].addresses), key=len)
                yield {"action": kind.action, "address": address, "role": name_of(meant[0]), "known": known[0]}


def think_returns_nothing(case: Case) -> Iterator[Facts]:
    for role, done in case.record.roles.items():
        if done.forgot_to_return and done.chose_nothing and not done.has_acted:
            yield {"role": name_of(role), "line": definition_of(type(role)._think)}


def act_returns_nothing(case: Case) -> Iterator[Facts]:
    """A role waits for an Action that was run, and the `_act` that ran it has no way at all to send a message."""
    for sender, done in case.record.roles.items():
        for role in () if done.has_sent else _left_waiting(case, done.actions_run):
            nodes = nodes_in(type(sender)._act)
            returns = any(isinstance(node, ast.Return) and node.value for node in nodes)
            if nodes and not returns and not any(map(_may_publish, nodes)):
                yield {"role": name_of(role), "sender": name_of(sender), "line": definition_of(type(sender)._act)}


def model_answered_for_a_person(case: Case) -> Iterator[Facts]:
    for role, done in case.record.roles.items():
        action = done.model_stood_in_for
        was_given_a_model = action and (action.private_config or action.llm_name_or_type)
        if action and not was_given_a_model and isinstance(role.private_llm, HumanProvider):
            yield {"role": name_of(role), "action": type(action).__name__}


def _left_waiting(case: Case, causes: set[str]) -> list[Role]:
    """List the roles that never had news, and watch one of these causes, which was never sent."""
    unsent = causes - case.record.causes_sent()
    return [role for role in case.roles if role.rc.watch & unsent and not case.record.has_reached(role)]


def _given_to_watch(role: Role) -> object:
    call = watch_call_of(role)
    return call.given if call else None


def _watch_line(role: Role) -> Line | None:
    call = watch_call_of(role)
    return next(iter(own_lines(call.stack)), None) if call else None


def _message_without_cause_by(role: Role) -> Line | None:
    for function in type(role)._act, *(type(action).run for action in role.actions):
        for node in nodes_in(function):
            is_a_message = isinstance(node, ast.Call) and ast.unparse(node.func) == "Message"
            if is_a_message and "cause_by" not in ast.unparse(node) and (line := definition_of(function)):
                return Line(line.path, getattr(node, "lineno", line.number))
    return definition_of(type(role)._act)


def _may_publish(node: ast.AST) -> bool:
    """Tell whether this could send a message: it publishes, or it hands the role to other code of the learner's."""
    if not isinstance(node, ast.Call):
        return False
    *owner, method = ast.unparse(node.func).split(".")
    is_own_method = owner == ["self"] and not hasattr(Role, method)
    return "message" in method or is_own_method or "self" in map(ast.unparse, node.args)


def _may_mean(address: str, role: Role, case: Case) -> bool:
    """A name that is only like the role's may be somebody else's, so it counts only if the role never had news."""
    names = [name.casefold() for name in (name_of(role), role.profile, type(role).__name__)]
    if case.record.has_reached(role):
        return address.casefold() in names
    return bool(get_close_matches(address.casefold(), names, cutoff=0.75))
