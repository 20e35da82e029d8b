"""A MetaGPT provider that keeps to a time and a size, takes a JSON schema, and fails only with a ModelFault.

MetaGPT's own for Ollama sends no options and takes errors for answers. The one for OpenAI's API retries a
dead server for 25 seconds and downloads a tokenizer.
"""

import asyncio
from abc import abstractmethod
from collections.abc import AsyncIterator
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpx
from metagpt.configs.llm_config import LLMConfig
from metagpt.provider.base_llm import BaseLLM

from points24.llm.addresses import LOOPBACK
from points24.llm.faults import ModelFault, http_fault

CONNECT_SECONDS = 5
CHARACTERS_PER_TOKEN = 30  # no real reply comes near this
BYTES_PER_TOKEN, SPARE_BYTES = 500, 100_000  # in a stream, each token comes wrapped in about 130 bytes of JSON

Json = dict[str, Any]


class Reply(NamedTuple):
    text: str
    prompt_tokens: int = 0
    completion_tokens: int = 0
    capped: bool = False


class Chat(BaseLLM):
    schema: Json | None = None  # the shape wanted for the next reply
    log: list[tuple[str, Reply]] | None = None  # set it to keep each prompt and its reply

    def __init__(self, config: LLMConfig) -> None:
        self.config, self.model, self.pricing_plan = config, config.model, config.pricing_plan or config.model
        self.refused: set[str] = set()  # parameters that this server does not take

    @abstractmethod
    async def chat(self, messages: list[Json], schema: Json | None) -> Reply: ...

    async def acompletion_text(self, messages: list[Json], stream: bool = False, timeout: int = 0) -> str:
        reply = Reply("")
        try:
            reply = await asyncio.wait_for(self._adapting(messages, self.schema), self.config.timeout)
        except Exception as error:  # whatever a client raises, the game goes on
            raise self._as_fault(error) from None
        finally:
            if self.log is not None:
                self.log.append((messages[-1]["content"], reply))
        if self.pricing_plan:
            self._update_costs(reply._asdict())
        if reply.capped or len(reply.text) > CHARACTERS_PER_TOKEN * self.config.max_token:
            raise ModelFault("fault_token_cap" if reply.capped else "fault_endless", self.config)
        return reply.text

    acompletion = _achat_completion = _achat_completion_stream = acompletion_text

    def http_options(self) -> Json:
        """For the client's httpx. HTTP_PROXY must not capture a local server."""
        remote = urlsplit(self.config.base_url).hostname not in LOOPBACK
        options = {"timeout": httpx.Timeout(None, connect=CONNECT_SECONDS), "event_hooks": {"response": [self._cap]}}
        return options | {"proxy": self.config.proxy, "trust_env": remote, "verify": _certificates()}

    async def _cap(self, response: httpx.Response) -> None:
        response.stream = _Capped(response.stream, self.config)

    async def _adapting(self, messages: list[Json], schema: Json | None) -> Reply:
        """Ask again without a parameter that the server refuses, and remember that."""
        try:
            return await self.chat(messages, None if "schema" in self.refused else schema)
        except ModelFault as fault:
            words, rejected = fault.facts["error"], fault.facts["status"] in (400, 422)
            blamed = [name for name in ("max_tokens", "temperature", "enable_thinking") if rejected and name in words]
            if schema and not blamed and (rejected or any(word in words for word in ("format", "schema", "grammar"))):
                blamed = ["schema"]
            if fault.key != "fault_http" or self.refused.issuperset(blamed):
                raise
        before, self.refused = self.refused, self.refused.union(blamed)
        try:
            return await self._adapting(messages, schema)
        except ModelFault:
            self.refused = before  # that was not the cause
            raise

    def _as_fault(self, error: BaseException) -> ModelFault:
        causes = (error, error.__cause__)  # the clients wrap httpx's errors, and ours
        if fault := next((cause for cause in causes if isinstance(cause, ModelFault)), None):
            return fault
        kinds = {
            "fault_timeout": (asyncio.TimeoutError,),
            "fault_down": (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError),
            "fault_cut": (httpx.TransportError,),
            "fault_garbled": (ValueError, LookupError, TypeError, AttributeError, RecursionError),
        }
        key = next((key for key, kind in kinds.items() if any(isinstance(cause, kind) for cause in causes)), None)
        if status := getattr(error, "status_code", None):
            return http_fault(self.config, status, getattr(error, "body", error))
        return ModelFault(key or "fault_error", self.config, error)


class _Capped(httpx.AsyncByteStream):
    def __init__(self, stream: Any, config: LLMConfig) -> None:
        self.stream, self.config, self.aclose = stream, config, stream.aclose  # type: ignore[method-assign]

    async def __aiter__(self) -> AsyncIterator[bytes]:
        allowed = SPARE_BYTES + BYTES_PER_TOKEN * self.config.max_token
        async for chunk in self.stream:
            if (allowed := allowed - len(chunk)) < 0:
                raise ModelFault("fault_endless", self.config)
            yield chunk


_certificates = cache(httpx.create_ssl_context)  # loading them takes longer than a local request
