"""Ollama, through its own client."""

from json import JSONDecodeError
from urllib.parse import unquote, urlsplit

import ollama
from metagpt.configs.llm_config import LLMConfig

from points24.llm.addresses import api_url
from points24.llm.chat import Chat, Json, Reply
from points24.llm.faults import ModelFault, http_fault
from points24.llm.settings import NO_KEY


class OllamaChat(Chat):
    def __init__(self, config: LLMConfig) -> None:
        super().__init__(config)
        self.pricing_plan = config.pricing_plan  # local models are free

    async def chat(self, messages: list[Json], schema: Json | None) -> Reply:
        config, url = self.config, urlsplit(api_url(self.config.base_url, "ollama"))
        options = {"temperature": config.temperature, "num_predict": config.max_token}
        options |= config.model_dump(include={"seed", "top_p", "top_k"}, exclude_unset=True)
        options |= {"stop": [config.stop]} if config.stop else {}
        login = (unquote(url.username), unquote(url.password or "")) if url.username else None
        headers = {"Authorization": f"Bearer {config.api_key}"} if config.api_key != NO_KEY else None
        host, think = url._replace(path=url.path.removesuffix("/api")).geturl(), getattr(config, "think", None)
        try:
            async with ollama.AsyncClient(host, headers=headers, auth=login, **self.http_options()) as client:
                stream = await client.chat(
                    config.model, messages, stream=True, think=think, format=schema, options=options
                )
                parts = [part async for part in stream]
        except ollama.ResponseError as error:  # one in mid-stream has no status
            status, words = error.status_code, error.error
            raise (
                http_fault(config, status, words) if status > 0 else ModelFault("fault_error", config, words)
            ) from None
        except JSONDecodeError as error:
            raise ModelFault("fault_cut" if error.doc.startswith("{") else "fault_garbled", config) from None
        if not parts or not (last := parts[-1]).done:
            raise ModelFault("fault_cut", config)
        text, thinking = (
            "".join(getattr(part.message, name) or "" for part in parts) for name in ("content", "thinking")
        )
        return Reply(
            text.strip() or thinking, last.prompt_eval_count or 0, last.eval_count or 0, last.done_reason == "length"
        )
