"""Ollama, through its own client."""

from json import JSONDecodeError
from urllib.parse import unquote, urlsplit

from metagpt.configs.llm_config import LLMConfig
from ollama import AsyncClient, ResponseError

from points24.llm.clients.chat import Chat, Json, Reply
from points24.llm.clients.services import api_url
from points24.llm.faults import ModelFault
from points24.llm.reading.thinking import has_thinking
from points24.llm.settings import NO_KEY


class OllamaChat(Chat):
    followed_redirects = (307, 308)

    def __init__(self, config: LLMConfig) -> None:
        super().__init__(config)
        self.pricing_plan = config.pricing_plan  # local models are free

    def parameters(self) -> Json:
        options = {"num_predict": self.config.max_token, **self.sampling()}
        wanted = {"options": options, "think": self.think, "format": self.schema}
        return {name: value for name, value in wanted.items() if value is not None}

    async def send(self, messages: list[Json], parameters: Json) -> Reply:
        config, url = self.config, urlsplit(api_url(self.config.base_url, "ollama"))
        host = url._replace(path=url.path.removesuffix("/api")).geturl()
        login = (unquote(url.username), unquote(url.password or "")) if url.username else None
        headers = {"Authorization": f"Bearer {config.api_key}"} if config.api_key != NO_KEY else None
        try:
            async with AsyncClient(host, headers=headers, auth=login, **self.http_options()) as client:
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
            thought=bool(thinking) or has_thinking(text),
        )
