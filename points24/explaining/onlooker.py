"""Noting what a team does, without changing it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, NamedTuple

from metagpt.const import MESSAGE_ROUTE_TO_ALL, MESSAGE_ROUTE_TO_NONE
from metagpt.environment import Environment
from metagpt.provider.base_llm import BaseLLM
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import any_to_name, is_send_to
from pydantic import BaseModel

from points24.addressing import name_of
from points24.llm.budget import OutOfMoney
from points24.rules.phrase import Phrase, Problem
from points24.startup.model_requests import Ask, wrapping_requests

# Each role's turn is a task of its own, so this tells whose turn the running code is in.
_turn: ContextVar["tuple[Onlooker, Role] | None"] = ContextVar("turn", default=None)


class Failure(NamedTuple):
    role: Role
    error: BaseException
    action: str  # that the role had chosen; "" if it had none


class Sent(NamedTuple):
    sender: str
    message: Message


class Onlooker:
    """Follows one Environment and its roles. `show` is given each line of the trace."""

    def __init__(self, env: Environment, show: Callable[[Phrase], None]) -> None:
        self.env, self._show = env, show
        self.failure: Failure | None = None
        self.sent: dict[str, Sent] = {}  # the latest message of each Action
        self.acted_on: set[str] = set()  # the Actions whose messages some role has acted on
        self.roles_with_news: dict[Role, str] = {}  # with the Action of that news
        self.silent: dict[Role, bool] = {}  # for each role that has acted: whether its last turn sent nothing
        self.misaddressed: dict[str, Sent] = {}  # by the address that nobody has
        self._chosen: dict[Role, str] = {}
        vars(env)["publish_message"] = partial(self._publish, env.publish_message)

    def begin_round(self, number: int) -> None:
        self._show(Phrase("trace_round", number=number))
        for role in self.env.roles.values():  # one may have been hired in the last round
            vars(role).setdefault("run", partial(self._run, role, role.run))
            vars(role).setdefault("_act", partial(self._act, role, role._act))

    @contextmanager
    def following_the_roles(self) -> Iterator[None]:
        """Follow the roles' turns and their questions to a model. Afterwards all is as MetaGPT made it."""
        try:
            with wrapping_requests(self._ask):
                yield
        finally:
            for role in self.env.roles.values():
                vars(role).pop("run", None)
                vars(role).pop("_act", None)

    async def _ask(self, llm: BaseLLM, prompt: Any, ask: Ask) -> Any:
        if role := self._role_at_work():
            self._show(Phrase("trace_prompt", role=name_of(role), text=repr(prompt)))
        reply = await ask()
        if role:
            self._show(Phrase("trace_reply", role=name_of(role), text=repr(reply)))
        return reply

    def _role_at_work(self) -> Role | None:
        onlooker, role = _turn.get() or (None, None)
        return role if onlooker is self else None

    async def _run(self, role: Role, run: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        turn = _turn.set((self, role))
        self.roles_with_news.pop(role, None)
        self._chosen[role] = ""
        try:
            return await run(*args, **kwargs)
        except OutOfMoney:
            self.roles_with_news[role] = role.rc.news[-1].cause_by
            return None
        except Exception as error:
            cause = (error.__context__ or error) if type(error) is Exception else error  # Role.run wraps the real one
            self.failure = self.failure or Failure(role, cause, self._chosen[role])
            raise
        finally:
            _turn.reset(turn)

    async def _act(self, role: Role, act: Callable[[], Any]) -> Any:
        news = [message.cause_by for message in role.rc.news]
        self.acted_on.update(news)
        self.silent[role] = True
        action = self._chosen[role] = role.rc.todo.name if role.rc.todo else ""
        facts = {"role": name_of(role), "news": list(map(any_to_name, news)) or "-", "action": action or "-"}
        self._show(Phrase("trace_turn", **facts))
        return await act()

    def _publish(self, publish: Callable[..., bool], message: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(message, Message):
            raise Problem("not_a_message", kind=type(message).__name__)
        if type(message.instruct_content) is BaseModel:  # pydantic has made this unusable object of a dict
            raise Problem("dict_as_content", action=any_to_name(message.cause_by))
        if message.send_to != {MESSAGE_ROUTE_TO_NONE}:
            self._note(message)
        return publish(message, *args, **kwargs)

    def _note(self, message: Message) -> None:
        if role := self._role_at_work():
            self.silent[role] = False
        sent = self.sent[message.cause_by] = Sent(name_of(role) if role else message.role, message)
        team = [role for role in self.env.roles.values() if is_send_to(message, role.addresses)]
        hearers = [role for role in team if role.is_watch(message.cause_by) or role.name in message.send_to]
        self.roles_with_news |= dict.fromkeys(hearers, message.cause_by)
        addresses = sorted(message.send_to - {MESSAGE_ROUTE_TO_ALL, MESSAGE_ROUTE_TO_NONE})
        for address in addresses:
            if not any(address in role.addresses for role in self.env.member_addrs):
                self.misaddressed[address] = sent
        facts = {"role": sent.sender, "action": any_to_name(message.cause_by), "text": repr(message.content)}
        heard_by = list(map(name_of, hearers)) or Phrase("page_nobody")
        self._show(Phrase("trace_sent_to" if addresses else "trace_sent", to=addresses, hearers=heard_by, **facts))
