"""OpenAI's API, which many other services offer too."""

import httpx
import openai

from points24.llm.chat import Chat, Json, Reply
from points24.llm.faults import http_fault


class OpenAIChat(Chat):
    async def chat(self, messages: list[Json], schema: Json | None) -> Reply:
        config = self.config
        # OpenAI's reasoning models refuse max_tokens, but other servers silently ignore its successor.
        body: Json = {"max_completion_tokens" if "max_tokens" in self.refused else "max_tokens": config.max_token}
        body |= {} if "temperature" in self.refused else {"temperature": config.temperature}
        body |= {"enable_thinking": False} if "enable_thinking" in self.refused else {}  # DashScope's Qwen3
        if schema:
            body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        http = httpx.AsyncClient(**self.http_options())
        async with openai.AsyncOpenAI(
            api_key=config.api_key, base_url=config.base_url, max_retries=0, http_client=http
        ) as client:
            try:
                reply = await client.chat.completions.create(model=config.model, messages=messages, extra_body=body)  # type: ignore[arg-type]
            except openai.APIStatusError as error:
                raise http_fault(config, error.status_code, error.body) from None
        message, usage = reply.choices[0].message, reply.usage
        # LM Studio can leave the whole answer in the reasoning.
        texts = (getattr(message, name, None) or "" for name in ("content", "reasoning_content", "reasoning"))
        tokens = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
        return Reply(next(filter(str.strip, texts), ""), *tokens, reply.choices[0].finish_reason == "length")
