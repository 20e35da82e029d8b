"""Which provider serves which api_type."""

import re
import warnings
from importlib.util import find_spec

from metagpt.configs.llm_config import LLMConfig
from metagpt.provider.llm_provider_registry import create_llm_instance
from metagpt.utils.cost_manager import CostManager

from points24.llm.budget import current_budget
from points24.llm.clients.anthropic_chat import AnthropicChat
from points24.llm.clients.chat import Chat, Json, Reply
from points24.llm.clients.ollama_chat import OllamaChat
from points24.llm.clients.openai_chat import AzureChat, OpenAIChat
from points24.llm.clients.proxies import proxy_for
from points24.llm.clients.services import ANTHROPIC, OPENAI_LIKE, with_its_address
from points24.llm.faults import without_secrets
from points24.rules.phrase import Problem


class VendorChat(Chat):
    """One of MetaGPT's providers, for a service with an API of its own."""

    def __init__(self, config: LLMConfig) -> None:
        super().__init__(config)
        if not full_install():
            raise Problem("needs_full_install", api_type=config.api_type.value)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # vendors' libraries warn as they load
                self.vendor = create_llm_instance(config)
        except Exception as error:  # each vendor's SDK has its own way to refuse settings
            words, proxy = without_secrets(str(error), config), proxy_for(config)
            if proxy and re.search("(?i)proxy|invalid port", words):
                raise Problem("vendor_proxy", api_type=config.api_type.value, variable=proxy.source) from None
            raise Problem("no_provider", api_type=config.api_type.value, error=words) from None
        self.vendor.cost_manager = CostManager()  # it counts the tokens, and we price them

    def parameters(self, messages: list[Json]) -> Json:
        return {}

    async def send(self, messages: list[Json], parameters: Json) -> Reply:
        self.vendor.config, self.vendor.model = self.config, self.config.model  # a learner may have changed them
        self.dropped = _unsent_by_the_vendor(self.config)
        before = self.vendor.get_costs()
        budget = current_budget.set(None)  # or the request would be paid for twice
        try:
            text = await self.vendor.acompletion_text(messages, stream=False)
        finally:
            current_budget.reset(budget)
        prompt, completion, *_ = (now - then for now, then in zip(self.vendor.get_costs(), before, strict=True))
        return Reply(text.strip(), prompt, completion)


def _unsent_by_the_vendor(config: LLMConfig) -> set[str]:
    """Name the settings that MetaGPT's provider does not send."""
    api_type, unsent = config.api_type.value, {"seed", "top_p", "top_k", "stop", "think"}
    if api_type in ("qianfan", "spark"):
        unsent.add("max_token")
    if api_type == "spark" or (api_type == "qianfan" and not config.temperature):
        unsent.add("temperature")
    return unsent


def full_install() -> bool:
    return find_spec("anthropic") is not None


def provider_for(config: LLMConfig) -> Chat:
    api_type = config.api_type.value
    if api_type.startswith("ollama"):
        return OllamaChat(config)
    if api_type == "azure":
        return AzureChat(config)
    if api_type in OPENAI_LIKE:
        return OpenAIChat(with_its_address(config))
    return AnthropicChat(config) if api_type in ANTHROPIC else VendorChat(config)
