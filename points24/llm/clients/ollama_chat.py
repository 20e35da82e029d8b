"""Ollama, through its own client."""

from json import JSONDecodeError
from urllib.parse import unquote, urlsplit

import httpx
from ollama import AsyncClient, ResponseError

from points24.llm.clients.chat import Chat, Json, Reply
from points24.llm.clients.services import api_url
from points24.llm.faults import ModelFault
from points24.llm.keys import NO_KEY, api_key_of


class OllamaChat(Chat):
    followed_redirects = (307, 308)

    def parameters(self) -> Json:
        options = {"num_predict": self.config.max_token, **self.sampling()}
        wanted = {"options": options, "think": self.think, "format": self.schema}
        return {name: value for name, value in wanted.items() if value is not None}

    async def send(self, messages: list[Json], parameters: Json) -> Reply:
        config, url = self.config, urlsplit(api_url(self.config.base_url, "ollama"))
        host = url._replace(path=url.path.removesuffix("/api")).geturl()
        login = (unquote(url.username), unquote(url.password or "")) if url.username else None
        try:
            async with AsyncClient(host, auth=login or self._sign, **self.http_options()) as client:
                parts = [part async for part in await client.chat(config.model, messages, stream=True, **parameters)]
        except ResponseError as error:  # in mid-stream
            raise ModelFault("fault_error", config, error.error) from None
        except JSONDecodeError as error:
            raise ModelFault("fault_cut" if error.doc.startswith("{") else "fault_garbled", config, error.doc) from None
        if not parts or not (last := parts[-1]).done:
            raise ModelFault("fault_cut", config)
        text = "".join(part.message.content or "" for part in parts).strip()
        thinking = "".join(part.message.thinking or "" for part in parts).strip()
        return Reply(
            text or thinking,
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
