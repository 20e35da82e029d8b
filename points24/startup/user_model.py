"""The model of a learner's Role or Action. It is set up only when it is first asked, so a game needs none."""

from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from metagpt import config2
from metagpt.configs.llm_config import LLMConfig
from metagpt.configs.models_config import ModelsConfig
from metagpt.context import Context
from metagpt.logs import log_llm_stream
from metagpt.provider.base_llm import BaseLLM
from metagpt.provider.llm_provider_registry import create_llm_instance

from points24.rules.phrase import Problem
from points24.texts.wording import worded

if TYPE_CHECKING:
    from points24.llm.clients.chat import Chat

Messages = list[dict[str, str]]


class UserModel(BaseLLM):
    """Asks the model of `config`, or else the one in the user's settings. Any failure is raised as a Problem."""

    def __init__(self, config: LLMConfig | None = None, is_the_default: bool = False) -> None:
        self._is_the_default = is_the_default or config is None
        self.config = config or config2.config.llm.model_copy()
        self.model, self.use_system_prompt = self.config.model, self.config.use_system_prompt
        self._as_it_began = dict(self.config)
        self._chat: Chat | None = None

    async def acompletion_text(self, messages: Messages, stream: bool = False, timeout: int = 0) -> str:
        try:
            reply = await self._ask(messages, timeout)
        except Problem as problem:
            raise worded(problem) from None
        if stream:
            log_llm_stream(reply + "\n")
        return reply

    async def acompletion(self, messages: Messages, timeout: int = 0) -> dict[str, Any]:
        """Give the reply in the form that `get_choice_text` reads."""
        return {"choices": [{"message": {"role": "assistant", "content": await self.acompletion_text(messages)}}]}

    _achat_completion, _achat_completion_stream = acompletion, acompletion_text

    async def aask_code(self, messages: Any, **details: Any) -> dict[str, str]:
        """Leave this to MetaGPT's own provider, as ours calls no tools."""
        provider = create_llm_instance(self.config)
        provider.model, provider.cost_manager = self.model, self.cost_manager
        return await provider.aask_code(messages, **details)

    async def _ask(self, messages: Messages, timeout: int) -> str:
        from points24.llm.clients.providers import provider_for  # version 1 by itself never needs these
        from points24.llm.clients.services import with_its_address
        from points24.llm.settings import users_own

        config = (users_own().llm if self._is_the_default else self.config).model_copy(update=self._changes(timeout))
        chat = self._chat = self._chat or provider_for(config)
        chat.config, chat.cost_manager = with_its_address(config), self.cost_manager
        try:
            return await chat.acompletion_text(messages)
        except Problem as fault:
            if fault.key != "fault_token_cap":
                raise
            return chat.last_reply.text  # MetaGPT, too, gives as much as there is

    def _changes(self, timeout: int) -> dict[str, Any]:
        """Give the settings that the learner's code has changed, as with `action.llm.model = "..."`."""
        now = dict(self.config) | {"timeout": self.get_timeout(timeout)}
        if self.model != self._as_it_began["model"]:
            now["model"] = self.model
        return {name: value for name, value in now.items() if value != self._as_it_began[name]}


class _NamedModels:
    """Stands in for the `models:` section, which each new Action would read, so that a broken file stops no game."""

    @classmethod
    def default(cls) -> "_NamedModels":
        return cls()

    def get(self, name_or_type: str | None) -> LLMConfig | None:
        return ModelsConfig.default().get(name_or_type) if name_or_type else None


def use_the_users_settings() -> None:
    """Put the user's settings in the place of those that MetaGPT was imported with."""
    with suppress(Exception):  # if they are missing or broken, the first role that asks a model is told so
        settings = config2.Config.default()
        for stand_in in config2.config, Context.model_fields["config"].default:
            vars(stand_in).update(settings.model_copy(deep=True))
    model_for = partial(_model_for, default=config2.config.llm.model_copy())
    vars(import_module("metagpt.context")).update(create_llm_instance=model_for)
    vars(import_module("metagpt.actions.action")).update(create_llm_instance=model_for, ModelsConfig=_NamedModels)


def _model_for(config: LLMConfig, default: LLMConfig) -> BaseLLM:
    """Give a Role or an Action its model. The light install lacks what MetaGPT's own providers need."""
    if config == default:
        return UserModel(config, is_the_default=True)
    from points24.llm.clients.providers import full_install

    return create_llm_instance(config) if full_install() else UserModel(config)
