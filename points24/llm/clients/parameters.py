"""What a server refuses. No two take the same parameters, so a request goes again without the one that is blamed."""

import re
from collections.abc import Collection
from typing import Any

from points24.llm.faults import ModelFault

SCHEMAS = ("format", "response_format")
THINKING_SWITCHES = ("think", "reasoning_effort", "chat_template_kwargs", "thinking", "enable_thinking")
SAMPLING = ("max_tokens", "temperature", "seed", "top_p", "top_k", "stop")
OTHER_NAMES = {
    "think": "thinking",  # Ollama: "does not support thinking"
    "reasoning_effort": "reasoning|support thinking",
    "format": "schema|grammar",
    "response_format": "format|json_schema|schema|grammar|[Jj](son|SON) mode",
}
WHOLE_REPLY = "whole reply"  # no parameter: some models only stream, and others do when they think


def blamed(fault: ModelFault, sent: dict[str, Any]) -> str | None:
    """Give the parameter that the server has refused: the one that it names or, if it names none, the likeliest."""
    if fault.key != "fault_http":
        return None
    words, is_rejection = fault.facts["error"], fault.facts["status"] in (400, 422)
    is_streamed = "stream" in sent
    if is_rejection and not is_streamed and re.search(r"(?i)\bstream|流式", words):
        return WHOLE_REPLY
    suspects = (*SAMPLING, *SCHEMAS, *THINKING_SWITCHES, "stream_options") if is_rejection else SCHEMAS
    for name in suspects:
        if name in sent and re.search(rf"\b({name}|{OTHER_NAMES.get(name, name)})\b", words, re.ASCII):
            return name
    return next((name for name in (*SCHEMAS, *THINKING_SWITCHES) if name in sent and is_rejection), None)


def without(refused: Collection[str], parameters: dict[str, Any]) -> dict[str, Any]:
    """Give the parameters less those that were refused, and with what takes their place."""
    if WHOLE_REPLY in refused:
        parameters = parameters | {"stream": True, "stream_options": {"include_usage": True}}
    if "max_tokens" in refused:  # OpenAI's reasoning models want its successor, which other servers silently ignore
        parameters = parameters | {"max_completion_tokens": parameters["max_tokens"]}
    return {name: value for name, value in parameters.items() if name not in refused}


def settings_dropped(refused: Collection[str], sent: dict[str, Any], think: bool | str | None) -> set[str]:
    """Name the user's settings that a request went without."""
    dropped = {name for name in SAMPLING if name in refused} - {"max_tokens"}
    carriers = ("think", "reasoning_effort") if isinstance(think, str) else THINKING_SWITCHES  # only these take a level
    return dropped if any(name in sent for name in carriers) else dropped | {"think"}
