"""Following a team's messages and turns into a RunRecord, without changing them."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from inspect import iscoroutinefunction
from typing import Any, NamedTuple

from metagpt.actions import Action
from metagpt.const import MESSAGE_ROUTE_TO_NONE
from metagpt.environment import Environment
from metagpt.provider.base_llm import BaseLLM
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import any_to_name, any_to_str

from points24.addressing import is_for, name_of, signer_of
from points24.explaining.record import Kind, RoleRecord, Route, RunRecord, Turn
from points24.explaining.trace import Trace
from points24.llm.budget import OutOfMoney
from points24.startup.model_requests import Ask, wrapping_requests
from points24.startup.role_errors import real_error

NOTHING_DONE = "No actions taken yet"  # MetaGPT sends this for a role whose `_think` chose nothing

# Each role's turn is a task of its own, so this tells whose turn the running code is in.
current_turn: ContextVar[Turn | None] = ContextVar("current_turn", default=None)


class Failure(NamedTuple):
    turn: Turn
    error: BaseException


@dataclass
class Delivery:
    """A message that some role may still read."""

    message: Message
    kind: Kind
    is_counted: bool = False


class RunRecorder:
    """Follows one team. `record` is that of its latest run."""

    def __init__(self) -> None:
        self.record = RunRecord()
        self.failure: Failure | None = None
        self.turns: dict[Role, asyncio.Task[Any] | None] = {}  # those under way
        self._deliveries: dict[int, Delivery] = {}  # by the `id` of the message
        self._hooks: list[tuple[object, str, object]] = []  # with what the object itself had under that name
        self._env: Environment
        self._trace: Trace

    @contextmanager
    def following(self, env: Environment, trace: Trace) -> Iterator[None]:
        """Follow this Environment. Afterwards it and its roles are as they were."""
        if self._hooks:  # a role has called `run_project`
            yield
            return
        self._env, self._trace = env, trace
        self._hook(env, "publish_message", self._publish)
        try:
            with wrapping_requests(self._ask):
                yield
        finally:
            while self._hooks:
                owner, method, own = self._hooks.pop()
                vars(owner).pop(method, None)
                vars(owner).update({method: own} if own else {})

    def begin_run(self) -> None:
        """Start a new record, with the messages that are waiting."""
        self.record, self.failure = RunRecord(), None
        for role in self._env.roles.values():
            for message in _unread(role):
                if id(message) not in self._deliveries and isinstance(message, Message):
                    self._note_sent(message, signer_of(message, list(self._env.roles.values())))
        for delivery in self._deliveries.values():
            if not delivery.is_counted:
                self.record.latest[delivery.kind] = delivery.message

    def begin_round(self) -> None:
        self.record.rounds += 1
        self._trace.line("trace_round", number=self.record.rounds)
        roles = self._env.roles.values()
        at_hand = {id(message) for role in roles for message in (*_unread(role), *role.rc.news)}
        for key in [key for key in self._deliveries if key not in at_hand]:
            self._count_if_unheard(self._deliveries.pop(key))
        for role in roles:
            if role not in self.record.roles:  # one may have been hired in the last round
                self._follow(role)

    def end_run(self) -> None:
        awaited = set()
        for role in self._env.roles.values():
            for message in _unread(role):
                if _may_be_news(role, message):
                    self.record.waiting[Route(self._kind_of(message), role)] += 1
                    awaited.add(id(message))
        for key, delivery in self._deliveries.items():
            if key not in awaited:
                self._count_if_unheard(delivery)

    def _follow(self, role: Role) -> None:
        self.record.roles[role] = RoleRecord()
        wrappers = {"run": self._run, "react": self._react, "_think": self._think, "_act": self._act}
        for method, wrapper in wrappers.items():
            if iscoroutinefunction(getattr(role, method)):
                self._hook(role, method, partial(wrapper, role))

    def _hook(self, owner: object, method: str, wrapper: Callable[..., Any]) -> None:
        self._hooks.append((owner, method, vars(owner).get(method)))
        vars(owner)[method] = partial(wrapper, getattr(owner, method))

    # The turns

    async def _run(self, role: Role, run: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if self.failure:
            return None
        before = current_turn.set(turn := Turn(role))
        self.turns[role] = asyncio.current_task()
        try:
            result = await run(*args, **kwargs)
        except OutOfMoney:
            _give_the_news_back(role)
            return None
        except SystemExit as error:  # it would end the event loop under the team's feet
            self.failure = self.failure or Failure(turn, error)
            return None
        except Exception as error:
            self.failure = self.failure or Failure(turn, real_error(error))
            raise
        finally:
            self.turns.pop(role, None)
            current_turn.reset(before)
        if turn.action and not turn.has_sent:
            self.record.roles[role].ran_without_sending |= {turn.action.name, any_to_name(turn.action)}
        return result

    async def _react(self, role: Role, react: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        self._note_the_news(role)
        result = await react(*args, **kwargs)
        if not _is_nothing_done(result):  # with `plan_and_act`, or a `_react` of its own, it never calls `_act`
            self.record.roles[role].has_acted = True
        return result

    async def _think(self, role: Role, think: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        result = await think(*args, **kwargs)
        if result is None and role.rc.todo:
            self.record.roles[role].forgot_to_return = True
        return result

    async def _act(self, role: Role, act: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        self._note_the_news(role)
        done = self.record.roles[role]
        done.has_acted = True
        if (turn := self._turn()) and isinstance(role.rc.todo, Action):
            turn.action = role.rc.todo
            done.actions_run.add(any_to_str(turn.action))
        self._trace.turn(role)
        result = await act(*args, **kwargs)
        if isinstance(result, Message):
            done.returned.add(result.cause_by)
        return result

    async def _ask(self, llm: BaseLLM, prompt: Any, ask: Ask) -> Any:
        if not (turn := self._turn()):
            return await ask()
        if turn.role.is_human and turn.action and turn.action.private_llm is llm:
            self.record.roles[turn.role].model_stood_in_for = turn.action
        self._trace.line("trace_prompt", role=name_of(turn.role), text=repr(prompt))
        turn.reply = await ask()
        self._trace.line("trace_reply", role=name_of(turn.role), text=repr(turn.reply))
        return turn.reply

    def _turn(self) -> Turn | None:
        """Give the turn that the running code is in, if it is one of this team's."""
        turn = current_turn.get()
        return turn if turn and turn.role in self.record.roles else None

    # The messages

    def _publish(self, publish: Callable[..., bool], /, message: Any, *args: Any, **kwargs: Any) -> bool:
        turn = self._turn()
        if turn and _is_nothing_done(message):
            self.record.roles[turn.role].chose_nothing = True
        elif isinstance(message, Message) and message.send_to != {MESSAGE_ROUTE_TO_NONE}:
            kind = self._note_sent(message, turn.role if turn else None, turn.action if turn else None)
            if turn:
                turn.has_sent = self.record.roles[turn.role].has_sent = True
                for news in turn.news or ():
                    if kind not in (replies := self.record.led_to[news]):
                        replies.append(kind)
        return publish(message, *args, **kwargs)

    def _note_sent(self, message: Message, sender: Role | None, action: Action | None = None) -> Kind:
        name = action.name if action and any_to_str(action) == message.cause_by else any_to_name(message.cause_by)
        kind = Kind(sender, message.cause_by, name)
        self.record.latest[kind] = message
        self._deliveries[id(message)] = Delivery(message, kind)
        self._trace.message(sender, message, self._env.roles.values())
        return kind

    def _note_the_news(self, role: Role) -> None:
        """Count what `_observe` has given the role, once in a turn."""
        turn = self._turn()
        if not turn or turn.role is not role or turn.news is not None:
            return
        turn.news = []
        for message in role.rc.news:
            if _is_nothing_done(message):
                continue
            turn.news.append(kind := self._kind_of(message))
            self.record.routes[Route(kind, role)] += 1
            if delivery := self._deliveries.get(id(message)):
                delivery.is_counted = True
            else:  # the role has kept it back for a while, so it was counted as unheard
                self.record.routes -= Counter([Route(kind, None)])

    def _kind_of(self, message: Message) -> Kind:
        if delivery := self._deliveries.get(id(message)):
            kind = delivery.kind
        else:
            sent = (kind for kind, latest in self.record.latest.items() if latest is message)
            alike = (kind for kind in self.record.latest if kind.cause_by == message.cause_by)
            signer = signer_of(message, list(self._env.roles.values()))
            signed = Kind(signer, message.cause_by, any_to_name(message.cause_by))
            kind = next(sent, None) or (signed if signer else next(alike, signed))
        self.record.latest.setdefault(kind, message)
        return kind

    def _count_if_unheard(self, delivery: Delivery) -> None:
        if not delivery.is_counted:
            delivery.is_counted = True
            self.record.routes[Route(delivery.kind, None)] += 1


def _unread(role: Role) -> Any:
    """Give the messages in a role's buffer. MetaGPT has no way to look at them without taking them out."""
    return role.rc.msg_buffer._queue._queue


def _may_be_news(role: Role, message: Message) -> bool:
    """Tell whether `_observe` will give the role this message. Of an `_observe` of the role's own, we cannot know."""
    is_wanted = isinstance(message, Message) and (is_for(role, message) or type(role)._observe is not Role._observe)
    return is_wanted and not _is_nothing_done(message) and message not in role.get_memories()


def _is_nothing_done(message: object) -> bool:
    return isinstance(message, Message) and message.content == NOTHING_DONE and message.cause_by == any_to_str(Action)


def _give_the_news_back(role: Role) -> None:
    """Undo a turn that had no money left, so that the role takes it again if the team is given more."""
    for message in role.rc.news:
        if message in role.get_memories():
            role.rc.memory.delete(message)
        role.put_message(message)
    role._set_state(-1)
