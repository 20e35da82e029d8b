"""Proofs of the mistakes that raise an error. They rest on the error and its frames. causes.py lists them."""

import re
from collections.abc import Iterator
from inspect import iscoroutine, iscoroutinefunction
from json import JSONDecodeError

from metagpt.actions import Action
from metagpt.configs.llm_config import LLMConfig
from metagpt.roles import Role
from metagpt.schema import Message
from pydantic import BaseModel, ValidationError

from points24.addressing import has_a_dict_as_payload, name_of
from points24.explaining.case import Case, Facts, Proof
from points24.explaining.own_code import Line, definition_of, is_own, line_after
from points24.rules.phrase import Problem

NEWER_NAMES = {"_init_actions": "set_actions", "_rc": "rc", "_aask": "llm.aask"}
_JSON_IN_A_FORMAT = re.compile(
    r"""Single '[{}]' encountered in format string|unexpected '{' in field name|Max string recursion exceeded"""
    r"""|Invalid format specifier ' .*"|Space not allowed in string format specifier"""
)


def saying(pattern: str) -> Proof:
    """Make the proof that the error's own words match a pattern. Its named groups are the facts."""

    def proof(case: Case) -> Iterator[Facts]:
        is_from_python = isinstance(case.error, TypeError | AttributeError | ValidationError | RuntimeError)
        if is_from_python and (match := re.search(pattern, str(case.error))):
            yield match.groupdict()

    return proof


def field_without_a_type(case: Case) -> Iterator[Facts]:
    words = r"non-annotated attribute was detected: `(\w+) = |Field '(\w+)' defined on a base class was overridden by a"
    if (match := re.search(words, str(case.error))) and case.own_lines:
        name = match[1] or match[2]
        bodies = [frame.f_locals["namespace"] for frame, _ in case.frames if "namespace" in frame.f_locals]
        value = bodies[-1].get(name) if bodies else ""
        kind = "object" if value is None else type(value).__name__
        yield {"name": name, "type": kind, "line": line_after(case.own_lines[-1], rf"\s+{name}\s*=")}


def no_super_init(case: Case) -> Iterator[Facts]:
    owner = getattr(case.error, "obj", None)
    if isinstance(owner, BaseModel) and not hasattr(owner, "__pydantic_fields_set__"):
        yield {"name": type(owner).__name__, "line": definition_of(type(owner).__init__)}


def action_takes_no_context(case: Case) -> Iterator[Facts]:
    action = case.variables_in("set_actions").get("action")
    if isinstance(action, type) and str(case.error).endswith("__init__() got an unexpected keyword argument 'context'"):
        yield {"action": action.__name__, "line": definition_of(action.__init__)}  # type: ignore[misc]


def older_name(case: Case) -> Iterator[Facts]:
    error = case.error
    if isinstance(error, AttributeError) and isinstance(error.obj, Role) and error.name in NEWER_NAMES:
        yield {"old": error.name, "new": NEWER_NAMES[error.name]}


def class_hired(case: Case) -> Iterator[Facts]:
    if isinstance(role := case.variables_in("add_roles", "add_role").get("role"), type):
        yield {"name": role.__name__}


def class_in_actions(case: Case) -> Iterator[Facts]:
    given = case.variables_in("_init_with_instruction", "set_name_if_empty").get("values")
    if isinstance(given, type) and issubclass(given, Action):
        yield {"action": given.__name__}


def one_thing_for_a_list(case: Case) -> Iterator[Facts]:
    variables = case.variables_in("add_roles", "set_actions", "_watch")
    given = variables.get("roles", variables.get("actions"))
    kind = given if isinstance(given, type) else type(given)
    if issubclass(kind, Role | Action):
        yield {"item": kind.__name__ + ("()" if issubclass(kind, Role) else "")}


def think_set_no_action(case: Case) -> Iterator[Facts]:
    """A `_think` of the learner's let the role act, with None or a class in `rc.todo`."""
    error, role = case.error, case.turn and case.turn.role
    if role and isinstance(error, AttributeError) and error.name in ("name", "run") and error.obj is role.rc.todo:
        line = definition_of(type(role)._think)
        if line and case.variables_in("_react") and not isinstance(role.rc.todo, Action):
            yield {"role": name_of(role), "line": line}


def no_action(case: Case) -> Iterator[Facts]:
    """MetaGPT's `_think` had nothing to choose from, so it asked a model in vain, or left `rc.todo` empty."""
    if case.turn and not case.turn.role.actions and (_has_no_todo(case) or _has_no_model_to_think(case)):
        role = case.turn.role
        yield {"role": name_of(role), "line": definition_of(type(role).__init__) or definition_of(type(role))}


def model_chose_no_action(case: Case) -> Iterator[Facts]:
    if case.turn and len(case.turn.role.actions) > 1 and case.turn.reply is not None and _has_no_todo(case):
        yield {"role": name_of(case.turn.role), "reply": repr(case.turn.reply)[:80]}


def no_model_to_choose(case: Case) -> Iterator[Facts]:
    if case.turn and len(case.turn.role.actions) > 1 and _has_no_model_to_think(case):
        yield {"role": name_of(case.turn.role)}


def not_async(case: Case) -> Iterator[Facts]:
    """What was awaited is no coroutine, and the line that awaited it calls a plain method of the role or its Action."""
    if not case.turn or not re.search("can't be (used in 'await' expression|awaited)", str(case.error)):
        return
    role, (frame, number) = case.turn.role, case.frames[-1]
    awaited = re.search(r"await (?:[\w.]+)\.(\w+)\(", Line(frame.f_code.co_filename, number).code)
    if awaited and awaited[0].startswith(("await self._", "await self.react", "await self.rc.todo.", "await todo.")):
        owner = role.rc.todo if awaited[1] == "run" else frame.f_locals.get("self")
        method = getattr(type(owner), awaited[1], None)
        if not iscoroutinefunction(method) and (line := definition_of(method)):
            yield {"method": awaited[1], "line": line}


def no_run(case: Case) -> Iterator[Facts]:
    action = case.variables_in("run").get("self")
    if isinstance(case.error, NotImplementedError) and isinstance(action, Action) and type(action).run is Action.run:
        yield {"action": action.name, "line": definition_of(type(action))}


def run_cannot_be_called(case: Case) -> Iterator[Facts]:
    is_a_wrong_call = isinstance(case.error, TypeError) and re.search(r"run\(\) (takes|missing)", str(case.error))
    if is_a_wrong_call and case.turn and case.turn.action and case.frames[-1][0].f_code is Role._act.__code__:
        yield {"action": case.turn.action.name, "line": definition_of(type(case.turn.action).run)}


def run_expects_text(case: Case) -> Iterator[Facts]:
    """MetaGPT's `_act` called `run`, and the line that failed uses the whole list of messages."""
    is_about_a_list = isinstance(case.error, TypeError | AttributeError) and re.search(
        r"\blist\b|\bMessage'? (found|is not JSON|object is not subscriptable)", str(case.error)
    )
    own = [frame for frame, _ in case.frames if is_own(frame.f_code.co_filename)]
    if is_about_a_list and own and case.variables_in("_act") and case.turn and case.turn.action:
        for name, value in own[-1].f_locals.items():
            is_the_history = isinstance(value, list) and value and all(isinstance(item, Message) for item in value)
            if is_the_history and re.search(rf"(?<![.\w]){name}\b(?!\[)", case.own_lines[-1].code):
                yield {"action": case.turn.action.name, "name": name}


def not_a_message(case: Case) -> Iterator[Facts]:
    variables = case.variables_in("publish_message")
    if "message" in variables and not isinstance(message := variables["message"], Message) and not iscoroutine(message):
        yield {"type": type(message).__name__}


def dict_as_payload(case: Case) -> Iterator[Facts]:
    message = case.variables_in("publish_message").get("message")
    if isinstance(message, Message) and has_a_dict_as_payload(message):
        yield {}


def braces_in_a_template(case: Case) -> Iterator[Facts]:
    error = case.error
    if isinstance(error, KeyError) and case.own_lines and "format" in case.own_lines[-1].code:
        if error.args and re.match(r"""\s*["'].*["']$""", str(error.args[0])):  # a field's name is never in quotes
            yield {}
    elif isinstance(error, ValueError) and _JSON_IN_A_FORMAT.match(str(error)):
        yield {}


def node_got_prose(case: Case) -> Iterator[Facts]:
    variables = case.variables_in("_aask_v1")
    if "content" in variables and isinstance(case.errors[-1], JSONDecodeError):
        yield {"node": variables["self"].key, "reply": repr(variables["content"])[:80]}


def node_lacks_a_field(case: Case) -> Iterator[Facts]:
    variables = case.variables_in("_aask_v1")
    if isinstance(parsed := variables.get("parsed_data"), dict) and isinstance(case.errors[-1], ValidationError):
        missing = [name for name in variables["output_data_mapping"] if name not in parsed]
        if missing:
            yield {"node": variables["self"].key, "fields": missing, "reply": repr(variables["content"])[:80]}


def config_without_llm(case: Case) -> Iterator[Facts]:
    given = _config_that_lacks_llm(case)
    if given is not None and not case.variables_in("default") and given.keys() & LLMConfig.model_fields.keys():
        yield {}


def no_settings(case: Case) -> Iterator[Facts]:
    """`Config.default()` found no `llm` section."""
    paths = case.variables_in("default").get("default_config_paths")
    if paths and _config_that_lacks_llm(case) is not None:
        yield {"project": paths[0], "home": paths[-1]}


def _config_that_lacks_llm(case: Case) -> dict[str, object] | None:
    if isinstance(case.error, ValidationError) and case.error.title == "Config":
        for fault in case.error.errors():
            if (fault["type"], fault["loc"]) == ("missing", ("llm",)):
                return dict(fault["input"])
    return None


def _has_no_todo(case: Case) -> bool:
    """Tell whether MetaGPT's own `_think` chose no Action, and `_act` then used `rc.todo`."""
    role, error = case.turn and case.turn.role, case.error
    is_on_none = isinstance(error, AttributeError) and error.obj is None and error.name in ("name", "run")
    thinks_as_usual = role and type(role)._think is Role._think and case.variables_in("_react")
    return bool(role and is_on_none and thinks_as_usual and not role.rc.todo)


def _has_no_model_to_think(case: Case) -> bool:
    has_no_model = isinstance(case.error, Problem) and case.error.key in ("set_a_model", "copy_the_example")
    return has_no_model and bool(case.variables_in("_think"))
