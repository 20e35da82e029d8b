"""Ollama, through its own client."""

import math
from json import JSONDecodeError
from urllib.parse import unquote, urlsplit

import httpx
from ollama import AsyncClient, ResponseError

from points24.llm.clients.chat import Chat, Json, Reply, tokens_in
from points24.llm.clients.services import api_url
from points24.llm.faults import ModelFault
from points24.llm.keys import NO_KEY, api_key_of

USUAL_CONTEXT, TEMPLATE_TOKENS = 4096, 100


class OllamaChat(Chat):
    followed_redirects = (307, 308)

    def parameters(self, messages: list[Json]) -> Json:
        options = {"num_predict": self.config.max_token, **self.sampling(), **self._context_for(messages)}
        wanted = {"stream": True, "options": options, "think": self.think, "format": self.schema}
        return {name: value for name, value in wanted.items() if value is not None}

    async def send(self, messages: list[Json], parameters: Json) -> Reply:
        config, url = self.config, urlsplit(api_url(self.config.base_url, "ollama"))
        host = url._replace(path=url.path.removesuffix("/api")).geturl()
        login = (unquote(url.username), unquote(url.password or "")) if url.username else None
        try:
            async with AsyncClient(host, auth=login or self._sign, **self.http_options()) as client:
                parts = [part async for part in await client.chat(config.model, messages, **parameters)]
        except ResponseError as error:  # in mid-stream
            raise ModelFault("fault_error", config, error.error) from None
        except JSONDecodeError as error:
            raise ModelFault("fault_cut" if error.doc.startswith("{") else "fault_garbled", config, error.doc) from None
        if not parts or not (last := parts[-1]).done:
            raise ModelFault("fault_cut", config)
        text = "".join(part.message.content or "" for part in parts).strip()
        thinking = "".join(part.message.thinking or "" for part in parts).strip()
        return Reply(
            text,
            last.prompt_eval_count or 0,
            last.eval_count or 0,
            capped=last.done_reason == "length",
            thinking=thinking,
        )

    def _sign(self, request: httpx.Request) -> httpx.Request:
        """Give a request this server's key, or none. Ollama's client has added OLLAMA_API_KEY, whatever the server."""
        request.headers.pop("Authorization", None)
        if (key := api_key_of(self.config)) != NO_KEY:
            request.headers["Authorization"] = f"Bearer {key}"
        return request

    def _context_for(self, messages: list[Json]) -> Json:
        """Give the context's length: the one in the settings, or else a longer one than usual if that is needed.

        Ollama would drop the beginning of a long prompt. It loads the model again for each new length, so this is
        a power of two, and MetaGPT's default max_token is no reason for one.
        """
        config = self.config
        reply_tokens = config.max_token if "max_token" in config.model_fields_set else USUAL_CONTEXT // 2
        needed = TEMPLATE_TOKENS + tokens_in(messages) + reply_tokens
        if config.context_length:
            return {"num_ctx": config.context_length}
        return {"num_ctx": 2 ** math.ceil(math.log2(needed))} if needed > USUAL_CONTEXT else {}
