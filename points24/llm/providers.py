"""Which provider serves which api_type."""

from importlib.util import find_spec

from metagpt.configs.llm_config import LLMConfig
from metagpt.provider.llm_provider_registry import create_llm_instance
from metagpt.utils.cost_manager import CostManager

from points24.llm.chat import Chat, Json, Reply
from points24.llm.faults import without_secrets
from points24.llm.settings import OPENAI_LIKE
from points24.rules.phrase import Problem


class VendorChat(Chat):
    """One of MetaGPT's providers, for a service with an API of its own."""

    def __init__(self, config: LLMConfig) -> None:
        super().__init__(config)
        if not full_install():
            raise Problem("needs_full_install", api_type=config.api_type.value)
        try:
            self.vendor = create_llm_instance(config)
        except Exception as error:  # each vendor's SDK has its own way to refuse settings
            raise Problem(
                "no_provider", api_type=config.api_type.value, error=without_secrets(str(error), config)
            ) from None
        self.vendor.cost_manager, self.pricing_plan = (
            self.vendor.cost_manager or CostManager(),
            None,
        )  # it has the prices

    async def chat(self, messages: list[Json], schema: Json | None) -> Reply:
        before = self.vendor.get_costs()
        text = await self.vendor.acompletion_text(messages, stream=False)
        prompt, completion, dollars, _ = (now - then for now, then in zip(self.vendor.get_costs(), before, strict=True))
        if self.cost_manager:
            self.cost_manager.total_cost += dollars
        return Reply(text + "", prompt, completion)


def full_install() -> bool:
    return find_spec("anthropic") is not None


def provider_for(config: LLMConfig) -> Chat:
    if config.api_type.value.startswith("ollama"):
        from points24.llm.ollama_chat import OllamaChat

        return OllamaChat(config)
    if config.api_type.value in OPENAI_LIKE:
        from points24.llm.openai_chat import OpenAIChat  # the openai package is slow to import

        return OpenAIChat(config)
    return VendorChat(config)
