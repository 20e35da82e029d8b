"""OpenAI's API, which many other services offer too."""

import json
from typing import Any

import httpx
import openai

from points24.llm.clients.chat import Chat, Json, Reply
from points24.llm.faults import ModelFault
from points24.llm.keys import api_key_of

BROKEN_OFF = ("error", "content_filter", "insufficient_system_resource", "aborted")  # by the service, not the model


class OpenAIChat(Chat):
    def parameters(self) -> Json:
        wanted = {"max_tokens": self.config.max_token, **self.sampling(), **_thinking_switches(self.think)}
        if self.schema:
            wanted["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": self.schema}}
        return wanted

    async def send(self, messages: list[Any], parameters: Json) -> Reply:
        config, key, http = self.config, api_key_of(self.config), httpx.AsyncClient(**self.http_options())
        client = openai.AsyncOpenAI(api_key=key, base_url=config.base_url, max_retries=0, http_client=http)
        async with client:
            completions = client.chat.completions.with_raw_response  # many services stray from the client's types
            response = await completions.create(model=str(config.model), messages=messages, extra_body=parameters)
        try:
            return self._read(json.loads(response.text))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelFault("fault_garbled", config, response.text) from None

    def _read(self, body: Json) -> Reply:
        if body.get("error"):  # OpenRouter has sent its HTTP 200 before it knows
            raise ModelFault("fault_error", self.config, body)
        choice, usage = body["choices"][0], body.get("usage") or {}
        if choice.get("error") or choice.get("finish_reason") in BROKEN_OFF:
            cause = choice.get("error") or f"finish_reason: {choice['finish_reason']}"
            raise ModelFault("fault_error", self.config, cause)
        message = choice["message"]
        text, thinking = _parts(message.get("content") or "")
        thinking = (thinking or message.get("reasoning_content") or message.get("reasoning") or "").strip()
        prompt, completion, total = (
            int(usage.get(f"{kind}_tokens") or 0) for kind in ("prompt", "completion", "total")
        )
        return Reply(
            text if text.strip() else thinking,  # LM Studio can leave the whole answer in the reasoning
            prompt,
            max(completion, total - prompt),  # some services count the reasoning only in the total
            capped=choice.get("finish_reason") == "length",
            thinking=thinking,
        )


def _thinking_switches(think: bool | str | None) -> Json:
    """Give every service's parameter for turning thinking on or off. Each ignores or refuses those of the others."""
    if think is None:
        return {}
    switches: Json = {
        "chat_template_kwargs": {"enable_thinking": bool(think)},  # llama.cpp, vLLM
        "thinking": {"type": "enabled" if think else "disabled"},  # DeepSeek
        "enable_thinking": bool(think),  # DashScope
    }
    if think is not True:
        switches["reasoning_effort"] = think or "none"  # OpenAI, Ollama, llama.cpp
    return switches


def _parts(content: str | list[Json]) -> tuple[str, str]:
    """Split a reply into its text and its thinking. Mistral sends a list of parts, in which the thinking is another."""
    if isinstance(content, str):
        return content, ""
    text = "".join(part["text"] for part in content if part.get("type", "text") == "text")
    thinking = "".join(_parts(part["thinking"])[0] for part in content if part.get("type") == "thinking")
    return text, thinking
