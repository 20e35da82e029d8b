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
    "response_format": "format|json_schema|schema|grammar",
}
STREAMED_THINKING = "streamed thinking"  # no parameter: DashScope's Qwen3 must be told not to think


def blamed(fault: ModelFault, sent: dict[str, Any]) -> str | None:
    """Give the parameter that the server has refused: the one that it names or, if it names none, the likeliest."""
    if fault.key != "fault_http":
        return None
    words, is_rejection = fault.facts["error"], fault.facts["status"] in (400, 422)
    if is_rejection and "enable_thinking must be" in words and sent.get("enable_thinking") is not False:
        return STREAMED_THINKING
    suspects = (*SAMPLING, *SCHEMAS, *THINKING_SWITCHES) if is_rejection else SCHEMAS
    for name in suspects:
        if name in sent and re.search(rf"\b({name}|{OTHER_NAMES.get(name, name)})\b", words, re.ASCII):
            return name
    return next((name for name in (*SCHEMAS, *THINKING_SWITCHES) if name in sent and is_rejection), None)


def without(refused: Collection[str], parameters: dict[str, Any]) -> dict[str, Any]:
    kept = {name: value for name, value in parameters.items() if name not in refused}
    if "max_tokens" in refused:  # OpenAI's reasoning models want its successor, which other servers silently ignore
        kept["max_completion_tokens"] = parameters["max_tokens"]
    if STREAMED_THINKING in refused:
        kept["enable_thinking"] = False
    return kept
