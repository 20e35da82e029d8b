"""A MetaGPT provider that keeps to a time and a size, takes a JSON schema, and fails only with a ModelFault.

MetaGPT's own for Ollama sends no options and takes errors for answers. The one for OpenAI's API retries a
dead server for 25 seconds and downloads a tokenizer.
"""

import asyncio
import json
from abc import abstractmethod
from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress
from functools import cache
from typing import Any, NamedTuple

import httpx
from metagpt.configs.llm_config import LLMConfig
from metagpt.provider.base_llm import BaseLLM

from points24.llm.budget import current_budget
from points24.llm.clients import parameters as refusals
from points24.llm.clients.proxies import proxy_for
from points24.llm.faults import MAY_BE_BILLED, ModelFault, fault_from, http_fault, wait_before_retry
from points24.llm.prices import THINKING_TOKENS, add_cost, estimate_tokens
from points24.llm.reading.thinking import has_thinking

CONNECT_SECONDS = 5
CHARACTERS_PER_TOKEN = 30  # no real reply comes near this
BYTES_PER_TOKEN, SPARE_BYTES = 500, 100_000  # in a stream, each token comes wrapped in about 130 bytes of JSON

Json = dict[str, Any]


class Reply(NamedTuple):
    text: str
    prompt_tokens: int = 0
    completion_tokens: int = 0
    capped: bool = False
    thinking: str = ""  # that the server has sent apart from the text

    @property
    def shows_thinking(self) -> bool:
        return bool(self.thinking) or has_thinking(self.text)


class Chat(BaseLLM):
    schema: Json | None = None  # the shape wanted for the next reply
    log: list[tuple[str, Reply]] | None = None  # set it to keep each prompt and its reply
    patient = False  # waits out a rate limit, as nobody is waiting to play
    followed_redirects: tuple[int, ...] = ()

    def __init__(self, config: LLMConfig) -> None:
        self.config = config
        self.think: bool | str | None = getattr(config, "think", None)
        self.refused: set[str] = set()  # parameters that this server does not take
        self.dropped: set[str] = set()  # the settings that the last request went without
        self.last_reply = Reply("")

    @property
    def model(self) -> str | None:
        """The model that is asked. Setting it changes this client alone, as in MetaGPT."""
        return self.config.model

    @model.setter
    def model(self, name: str) -> None:
        self.config = self.config.model_copy(update={"model": name})

    @abstractmethod
    def parameters(self, messages: list[Json]) -> Json:
        """Give all that we would like to send beside the messages."""

    @abstractmethod
    async def send(self, messages: list[Json], parameters: Json) -> Reply:
        """Make one request, and give its reply."""

    async def acompletion_text(self, messages: list[Json], stream: bool = False, timeout: int = 0) -> str:
        refused, retries, self.last_reply = set(self.refused), 0, Reply("")
        budget, has_asked = current_budget.get(), False
        try:
            while True:
                parameters = refusals.without(refused, self.parameters(messages))
                self.dropped = refusals.settings_dropped(refused, parameters, self.think)
                try:
                    async with budget.request(self.config, tokens_in(messages)) if budget else nullcontext():
                        has_asked = True
                        self.last_reply = await self._send_and_pay(messages, parameters)
                    break
                except ModelFault as error:
                    fault = error
                if parameter := refusals.blamed(fault, parameters):
                    refused.add(parameter)
                elif (seconds := wait_before_retry(fault, retries, self.patient)) is not None:
                    retries += 1
                    await asyncio.sleep(seconds)
                else:
                    raise fault
        finally:
            if has_asked and self.log is not None:
                self.log.append((messages[-1]["content"], self.last_reply))
        self.refused = refused  # only now is it sure that they were the cause
        is_a_switch_refused = self.think is True and refused.intersection(refusals.THINKING_SWITCHES)
        if is_a_switch_refused and not self.last_reply.shows_thinking:
            self.dropped.add("think")  # the server has refused its own switch, and ignored the others
        return self._text_of(self.last_reply)

    acompletion = _achat_completion = _achat_completion_stream = acompletion_text

    async def _send_and_pay(self, messages: list[Json], parameters: Json) -> Reply:
        """Make one request, and count its cost. One that ends early counts in full, as the model may have gone on."""
        try:
            reply = await asyncio.wait_for(self.send(messages, parameters), self.config.timeout)
        except asyncio.CancelledError:
            self._pay(messages, Reply("", completion_tokens=self.config.max_token))
            raise
        except Exception as error:  # whatever a client raises, the game goes on
            fault = fault_from(error, self.config, may_think=self.think is not False)
            if fault.key in MAY_BE_BILLED:
                self._pay(messages, Reply("", completion_tokens=self.config.max_token))
            raise fault from None
        self._pay(messages, reply)
        if not reply.text.strip() and self._is_the_json_asked_for(reply.thinking):  # as LM Studio sends it
            return reply._replace(text=reply.thinking)
        return reply

    def _is_the_json_asked_for(self, text: str) -> bool:
        with suppress(ValueError, RecursionError, AttributeError):
            return bool(self.schema and json.loads(text).keys() >= set(self.schema["required"]))
        return False

    def _pay(self, messages: list[Json], reply: Reply) -> None:
        """Add a reply to the team's costs. Tokens that the server has not counted are estimated."""
        prompt_tokens = reply.prompt_tokens or tokens_in(messages)
        completion_tokens = reply.completion_tokens or estimate_tokens(reply.thinking + reply.text)
        if budget := current_budget.get():
            budget.pay(self.config, prompt_tokens, completion_tokens, has_thought=bool(reply.thinking))
        if self.cost_manager and not (budget and budget.costs is self.cost_manager):
            add_cost(self.cost_manager, self.config, prompt_tokens, completion_tokens)

    def sampling(self) -> Json:
        """Give only the sampling that the settings name: a server's defaults are often better than MetaGPT's."""
        named = self.config.model_dump(include={"seed", "top_p", "top_k"}, exclude_unset=True)
        if self.config.stop:
            named["stop"] = [self.config.stop]
        return {"temperature": self.config.temperature, **named}

    async def post(self, address: str, headers: dict[str, str], body: Json) -> str:
        """Send JSON, and give the text that comes back. No redirect is followed, and no variable adds a header."""
        async with httpx.AsyncClient(**self.http_options()) as client:
            return (await client.post(address, headers=headers, json=body)).text

    def http_options(self) -> Json:
        """Give the time limits, proxy and hooks for the client's httpx."""
        proxy = proxy_for(self.config)
        try:
            way = proxy and httpx.Proxy(proxy.url)
        except (ValueError, httpx.InvalidURL):
            raise ModelFault("fault_proxy_form", self.config) from None
        return {
            "timeout": httpx.Timeout(None, connect=CONNECT_SECONDS),
            "event_hooks": {"response": [self._inspect]},
            "proxy": way,
            "trust_env": False,
            "verify": _certificates(),
        }

    async def _inspect(self, response: httpx.Response) -> None:
        """Cap a response's size, and raise the fault of a failed one. Ollama's client would drop its headers."""
        response.stream = _Capped(response, self.config)
        if not response.is_success and response.status_code not in self.followed_redirects:
            await response.aread()
            raise http_fault(self.config, response.status_code, response.text, response.headers)

    def _text_of(self, reply: Reply) -> str:
        if reply.capped:
            raise ModelFault("fault_token_cap", self.config, may_think=self.think is not False)
        if len(reply.text) > CHARACTERS_PER_TOKEN * self.config.max_token:
            raise ModelFault("fault_endless", self.config)
        # A game just asks again, but a grade would hold it against the model.
        if self.patient and not reply.text.strip():
            raise ModelFault("fault_empty", self.config)
        return reply.text


def tokens_in(messages: list[Json]) -> int:
    return sum(estimate_tokens(str(message["content"])) for message in messages)


class _Capped(httpx.AsyncByteStream):
    def __init__(self, response: httpx.Response, config: LLMConfig) -> None:
        self.stream: Any = response.stream
        self.config = config
        is_in_events = "event-stream" in response.headers.get("content-type", "")
        self.most_tokens = config.max_token + (THINKING_TOKENS if is_in_events else 0)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        allowed = SPARE_BYTES + BYTES_PER_TOKEN * self.most_tokens
        async for chunk in self.stream:
            allowed -= len(chunk)
            if allowed < 0:
                raise ModelFault("fault_endless", self.config)
            yield chunk

    async def aclose(self) -> None:
        await self.stream.aclose()


_certificates = cache(httpx.create_ssl_context)  # loading them takes longer than a local request
