"""The model of a role that was given none: the user's own, looked up only if the role ever asks it."""

from typing import Any

from metagpt.configs.llm_config import LLMConfig
from metagpt.provider.base_llm import BaseLLM
from metagpt.provider.llm_provider_registry import create_llm_instance

from points24.rules.phrase import Problem
from points24.texts.wording import worded


class UserModel(BaseLLM):
    """Raises Problem when it is asked, if ~/.metagpt/config2.yaml is missing or broken or its model fails."""

    def __init__(self) -> None:
        self.config = LLMConfig()
        self._real: BaseLLM | None = None

    async def acompletion_text(self, messages: list[dict[str, str]], *args: Any, **kwargs: Any) -> str:
        from points24.llm.providers import provider_for  # version 1 by itself never needs these
        from points24.llm.settings import users_own

        try:
            self._real = self._real or provider_for(users_own().llm)
            self._real.cost_manager = self.cost_manager
            return await self._real.acompletion_text(messages)
        except Problem as problem:
            raise worded(problem) from None

    acompletion = _achat_completion = _achat_completion_stream = acompletion_text


def model_for(config: LLMConfig, placeholder: str) -> BaseLLM:
    """What MetaGPT calls, after our start-up, when a Role or an Action needs its model."""
    if config.model == placeholder:
        return UserModel()
    from points24.llm.providers import full_install, provider_for

    return create_llm_instance(config) if full_install() else provider_for(config)
