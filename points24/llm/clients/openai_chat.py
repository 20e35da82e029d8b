"""OpenAI's API, which many other services offer too."""

import json
import re
from urllib.parse import quote, urlsplit

from points24.llm.clients.chat import Chat, Json, Reply
from points24.llm.clients.services import address_of
from points24.llm.faults import ModelFault
from points24.llm.keys import api_key_of

# Why a reply has ended, if the model had not finished. The service broke it off, or it ran out of tokens.
BROKEN_OFF = ("error", "content_filter", "insufficient_system_resource", "aborted", "network_error", "sensitive")
CAPPED = ("length", "model_context_window_exceeded")
USAGE = ("prompt_tokens", "completion_tokens", "total_tokens")


class OpenAIChat(Chat):
    def parameters(self, messages: list[Json]) -> Json:
        wanted = {"max_tokens": self.config.max_token, **self.sampling(), **_thinking_switches(self.think)}
        if self.schema:
            wanted["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": self.schema}}
        return wanted

    def address_and_headers(self) -> tuple[str, dict[str, str]]:
        return address_of(self.config, "/chat/completions"), {"Authorization": f"Bearer {api_key_of(self.config)}"}

    async def send(self, messages: list[Json], parameters: Json) -> Reply:
        config = self.config
        model = config.endpoint if config.endpoint and config.api_type.value == "ark" else config.model
        text = await self.post(*self.address_and_headers(), {"model": model, "messages": messages, **parameters})
        try:
            return self._read(self._bodies_in(text))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelFault("fault_garbled", config, text) from None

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
            capped=any(choice.get("finish_reason") in CAPPED for choice in choices),
            thinking="".join(thoughts).strip(),
        )


class AzureChat(OpenAIChat):
    """Azure has the same API, with the model in its address and the key in a header of its own."""

    def address_and_headers(self) -> tuple[str, dict[str, str]]:
        config, parts = self.config, urlsplit(self.config.base_url)
        root = parts._replace(path=parts.path.partition("/openai")[0].rstrip("/"), query="").geturl()
        path = f"deployments/{quote(str(config.model))}/chat/completions?api-version={config.api_version}"
        return f"{root}/openai/{path if config.api_version else 'v1/chat/completions'}", {"api-key": config.api_key}


def _thinking_switches(think: bool | str | None) -> Json:
    """Give every service's parameter for turning thinking on or off. Each ignores or refuses those of the others."""
    if think is None:
        return {}
    switches: Json = {
        "chat_template_kwargs": {"enable_thinking": bool(think)},  # llama.cpp, vLLM
        "thinking": {"type": "enabled" if think else "disabled"},  # DeepSeek, Zhipu, Ark
        "enable_thinking": bool(think),  # DashScope
    }
    if think is not True:
        switches["reasoning_effort"] = think or "none"  # OpenAI, Gemini, Ollama, llama.cpp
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
