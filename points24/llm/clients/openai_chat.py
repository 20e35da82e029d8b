"""OpenAI's API, which many other services offer too."""

import json
import re
from typing import Any

import httpx
import openai

from points24.llm.clients.chat import Chat, Json, Reply
from points24.llm.faults import ModelFault
from points24.llm.keys import api_key_of

BROKEN_OFF = ("error", "content_filter", "insufficient_system_resource", "aborted")  # by the service, not the model
USAGE = ("prompt_tokens", "completion_tokens", "total_tokens")


class OpenAIChat(Chat):
    def parameters(self, messages: list[Json]) -> Json:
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
            return self._read(self._bodies_in(response.text))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelFault("fault_garbled", config, response.text) from None

    def _bodies_in(self, text: str) -> list[Json]:
        """Give the JSON of a reply: one body, or one for each event of a stream."""
        events = [line.removeprefix("data:").strip() for line in text.split("\n") if line.startswith("data:")]
        if events and events[-1] != "[DONE]" and not re.search(r'"finish_reason": *"\w|"error"', text):
            raise ModelFault("fault_cut", self.config)
        return [json.loads(event) for event in events or [text] if event != "[DONE]"]

    def _read(self, bodies: list[Json]) -> Reply:
        choices = [body["choices"][0] for body in bodies if body.get("choices")]
        for part in [*bodies, *choices]:  # OpenRouter has sent its HTTP 200 before it knows
            if part.get("error") or part.get("finish_reason") in BROKEN_OFF:
                cause = part.get("error") or f"finish_reason: {part['finish_reason']}"
                raise ModelFault("fault_error", self.config, cause)
        texts, thoughts = zip(
            *(_parts(choice.get("message") or choice.get("delta", {})) for choice in choices), strict=True
        )
        usage: Json = next((body["usage"] for body in reversed(bodies) if body.get("usage")), {})
        prompt, completion, total = (int(usage.get(name) or 0) for name in USAGE)
        return Reply(
            "".join(texts),
            prompt,
            max(completion, total - prompt),  # some services count the reasoning only in the total
            capped=any(choice.get("finish_reason") == "length" for choice in choices),
            thinking="".join(thoughts).strip(),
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


def _parts(message: Json) -> tuple[str, str]:
    """Split a message into its text and its thinking. Mistral sends a list of parts, of which the thinking is one."""
    content = message.get("content") or ""
    thinking = message.get("reasoning_content") or message.get("reasoning") or ""
    if isinstance(content, list):
        thinking += "".join(_text_of(part["thinking"]) for part in content if part.get("type") == "thinking")
    return _text_of(content), thinking


def _text_of(content: str | list[Json]) -> str:
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if part.get("type", "text") == "text")
