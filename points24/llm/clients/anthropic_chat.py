"""Anthropic's API."""

import json

from points24.llm.clients.chat import Chat, Json, Reply
from points24.llm.clients.services import address_of
from points24.llm.faults import ModelFault

API_VERSION = "2023-06-01"
CAPPED = ("max_tokens", "model_context_window_exceeded")


class AnthropicChat(Chat):
    def parameters(self, messages: list[Json]) -> Json:
        sampling = {name: value for name, value in self.sampling().items() if name not in ("seed", "stop")}
        return {"max_tokens": self.config.max_token, **sampling}

    async def send(self, messages: list[Json], parameters: Json) -> Reply:
        config = self.config
        self.dropped |= {"seed", "stop"}
        body = {"model": config.model, "messages": [message for message in messages if message["role"] != "system"]}
        if system := [message["content"] for message in messages if message["role"] == "system"]:
            body["system"] = "\n".join(system)
        path = "/messages" if config.base_url.rstrip("/").endswith("/v1") else "/v1/messages"
        headers = {"x-api-key": config.api_key, "anthropic-version": API_VERSION}
        text = await self.post(address_of(config, path), headers, body | parameters)
        try:
            return _read(json.loads(text))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelFault("fault_garbled", config, text) from None


def _read(reply: Json) -> Reply:
    def joined(kind: str) -> str:
        return "".join(block[kind] for block in reply["content"] if block["type"] == kind).strip()

    usage, is_capped = reply.get("usage") or {}, reply.get("stop_reason") in CAPPED
    tokens = int(usage.get("input_tokens") or 0), int(usage.get("output_tokens") or 0)
    return Reply(joined("text"), *tokens, capped=is_capped, thinking=joined("thinking"))
