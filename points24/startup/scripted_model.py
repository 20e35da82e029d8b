"""`scripted_model`: a script in the place of every model, so that a test needs no server, no key and no money."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from inspect import isawaitable
from typing import Any

from metagpt.actions.action_node import ActionNode
from metagpt.provider.base_llm import BaseLLM
from metagpt.provider.human_provider import HumanProvider

from points24.rules.phrase import Problem
from points24.startup.replacing import SharedReplacement
from points24.texts.wording import worded

Replier = Callable[[str], Any]  # from the prompt to the reply


class Script:
    def __init__(self, replies: tuple[str | Replier, ...]) -> None:
        is_a_function = len(replies) == 1 and callable(replies[0])
        if not is_a_function and not all(isinstance(reply, str) for reply in replies):
            raise worded(Problem("script_takes"))
        self._replies = replies
        self.prompts: list[str] = []
        self.ran_out: Problem | None = None

    async def reply_to(self, prompt: str) -> str:
        self.prompts.append(prompt)
        if self._replies and callable(replier := self._replies[0]):
            reply = replier(prompt)
            reply = await reply if isawaitable(reply) else reply
        elif len(self.prompts) <= len(self._replies):
            reply = self._replies[len(self.prompts) - 1]
        else:
            self.ran_out = worded(Problem("script_ran_out", count=len(self._replies), prompt=repr(prompt)))
            raise self.ran_out
        if not isinstance(reply, str):
            raise worded(Problem("script_takes"))
        return reply


# Blocks in two tasks each have their own script. Code in a thread that has none gets the newest.
_own_script: ContextVar[Script | None] = ContextVar("own_script", default=None)
_open_scripts: list[Script] = []


@contextmanager
def scripted_model(*replies: str | Replier) -> Iterator[list[str]]:
    """Answer for every model in this block: with these texts in turn, or by one function of the prompt.

    Gives the list of the prompts, which grows as the models are asked. A person's role still reads the keyboard.
    """
    script = Script(replies)
    before = _own_script.set(script)
    _open_scripts.append(script)
    try:
        with _METHODS.in_place(), _WAIT_BEFORE_A_RETRY.in_place():
            yield script.prompts
    finally:
        _open_scripts.remove(script)
        _own_script.reset(before)
    if script.ran_out and _was_caught_by_metagpt(script.ran_out):
        raise script.ran_out


def is_scripted() -> bool:
    return bool(_open_scripts)


def _was_caught_by_metagpt(error: Problem) -> bool:
    """A plain Team only logs a role's error, so the test would go on as if all were well."""
    catcher = error.__traceback__ and error.__traceback__.tb_frame.f_globals["__name__"]
    return catcher == "metagpt.utils.common"


async def _text(messages: Any, *args: Any, **kwargs: Any) -> str:
    own = _own_script.get()
    script = own if own in _open_scripts else _open_scripts[-1]
    return await script.reply_to(_prompt_in(messages))


async def _completion(messages: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
    return {"choices": [{"message": {"role": "assistant", "content": await _text(messages)}}]}


async def _code(messages: Any, *args: Any, **kwargs: Any) -> dict[str, str]:
    return {"language": "python", "code": await _text(messages)}


async def _refuse(method: str, *args: Any, **kwargs: Any) -> None:
    raise worded(Problem("script_only_text", method=method))


def _prompt_in(messages: Any) -> str:
    """Give the text of the last message, in whichever form a provider has put it."""
    last = messages[-1] if isinstance(messages, list) else messages
    fields = last if isinstance(last, dict) else {"content": getattr(last, "content", last)}  # a Message, or a text
    content = fields.get("content") or fields.get("parts", "")
    first = content[0] if isinstance(content, list) else content  # any images come after it
    return str(first["text"] if isinstance(first, dict) else first)


# Every method by which one of MetaGPT's providers, or ours, sends a request.
_STAND_INS: dict[str, Callable[..., Any]] = {
    "acompletion_text": _text,
    "_achat_completion_stream": _text,
    "acompletion": _completion,
    "_achat_completion": _completion,
    "get_choice_text": partial(BaseLLM.get_choice_text, None),
    "aask_code": _code,
    **{name: partial(_refuse, name) for name in ("amoderation", "gen_image", "atext_to_speech", "aspeech_to_text")},
}


def _look_up(llm: BaseLLM, name: str) -> Any:
    """Stand in at the look-up of a method, as each provider has methods of its own, and may be loaded later."""
    if name in _STAND_INS and not isinstance(llm, HumanProvider):
        return _STAND_INS[name]
    return object.__getattribute__(llm, name)


async def _do_not_wait(seconds: float) -> None:
    """An ActionNode waits up to 20 s before it asks again, which a script has no need of."""


_METHODS = SharedReplacement(BaseLLM, "__getattribute__", _look_up)
_WAIT_BEFORE_A_RETRY = SharedReplacement(ActionNode._aask_v1.retry, "sleep", _do_not_wait)
