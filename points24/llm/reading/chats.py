"""A reply as trainers and clients hand it over: text, a message or a chat, in dicts or in objects."""

from collections.abc import Mapping, Sequence
from typing import Any

from points24.llm.reading.thinking import without_thinking

REASONING_FIELDS = ("reasoning_content", "reasoning", "thinking")


def final_text(reply: object, thinking: bool) -> str:
    """Give the text of the model's last message, without its thinking."""
    if isinstance(reply, str):
        return without_thinking(reply, thinking)
    messages = reply if isinstance(reply, Sequence) else [reply]
    own = [message for message in messages if _field(message, "role") in (None, "assistant")]
    if not own:
        return ""
    is_set_apart = any(_field(own[-1], name) for name in REASONING_FIELDS)  # then its marks have been taken off
    return without_thinking(_text_in(own[-1]), thinking and not is_set_apart)


def _text_in(message: object) -> str:
    content = message if isinstance(message, str) else _field(message, "content") or ""
    return content if isinstance(content, str) else "".join(map(_text_of_a_part, content))


def _text_of_a_part(part: object) -> str:
    if isinstance(part, str):
        return part
    return _field(part, "text") or "" if _field(part, "type") in (None, "text") else ""


def _field(holder: object, name: str) -> Any:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
