"""What a reply costs, so that --investment holds for every model."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from metagpt.configs.llm_config import LLMConfig
from metagpt.const import METAGPT_ROOT
from metagpt.utils import token_counter
from metagpt.utils.cost_manager import CostManager

from points24.llm.clients.services import OLLAMA_PORT, OPENAI_LIKE, model_name_of
from points24.llm.keys import NO_KEY, api_key_of, is_written_for
from points24.llm.settings_file import read_settings
from points24.rules.phrase import Phrase, Problem

PRICES = ("input_price", "output_price", "pricing_plan")  # the settings that give one
THINKING_TOKENS = 82_000  # the most that a Qwen thinks. DashScope and Ark do not count thinking towards max_token
VENDORS_TABLES = {
    "ark": token_counter.DOUBAO_TOKEN_COSTS,
    "bedrock": token_counter.BEDROCK_TOKEN_COSTS,
    "dashscope": token_counter.DASHSCOPE_TOKEN_COSTS,
    "qianfan": token_counter.QIANFAN_MODEL_TOKEN_COSTS | token_counter.QIANFAN_ENDPOINT_TOKEN_COSTS,
    "spark": token_counter.SPARK_TOKENS,
}
# A vendor's model costs about the same through OpenAI's API. One that the vendor gives away may cost money elsewhere.
OTHERS_PRICES = {name: price for table in VENDORS_TABLES.values() for name, price in table.items() if price["prompt"]}


class Price(NamedTuple):
    """Dollars for a million tokens."""

    input: float
    output: float

    def of(self, prompt_tokens: int, completion_tokens: int) -> float:
        return (prompt_tokens * self.input + completion_tokens * self.output) / 1_000_000


FREE = Price(0, 0)
CAUTIOUS = Price(15, 75)  # that of the dearest Claude in MetaGPT's table


def price_of(config: LLMConfig) -> Price:
    """Give the model's price: the one in its settings, or else the one in MetaGPT's table, or else the cautious one."""
    return _usual_price(config)._replace(**_own_price(config))


def price_warning(config: LLMConfig) -> Phrase | None:
    """Say that the model's price is only assumed, and how to set the real one. Give None if it is known."""
    if _usual_price(config) is not CAUTIOUS or len(_own_price(config)) == len(Price._fields):
        return None
    file = getattr(config, "file", "") or next(iter(_files_that_name(config)), "~/.metagpt/config2.yaml")
    return Phrase("cautious_price", model=model_name_of(config), file=file, **price_of(config)._asdict())


def add_cost(costs: CostManager, config: LLMConfig, prompt_tokens: int, completion_tokens: int) -> None:
    costs.total_prompt_tokens += prompt_tokens
    costs.total_completion_tokens += completion_tokens
    costs.total_cost += price_of(config).of(prompt_tokens, completion_tokens)


def estimate_tokens(text: str) -> int:
    """Estimate a text's tokens, on the high side: one for four letters, a digit, a sign or a Chinese character."""
    return len(re.findall(r" ?[A-Za-z]{1,4}|.", text, re.DOTALL))


def _own_price(config: LLMConfig) -> dict[str, float]:
    """Give the parts of the price that the settings name. MetaGPT's Config drops them, so its file is read again."""
    settings = dict(config) if hasattr(config, "input_price") else next(iter(_files_that_name(config).values()), {})
    own = {part: settings.get(f"{part}_price") for part in Price._fields}
    return {part: dollars for part, dollars in own.items() if dollars is not None}


def _files_that_name(config: LLMConfig) -> dict[Path, dict[str, Any]]:
    """Read the user's settings files that have this model at this server. Those with a price come first."""
    found = {}
    for file in [*sorted(Path.home().glob(".metagpt/*.yaml")), *sorted(METAGPT_ROOT.glob("config/*.yaml"))]:
        with suppress(Problem, ValueError):
            settings = {"api_type": "openai"} | read_settings(file)
            is_its_server = is_written_for(settings, config.base_url, config.api_type.value)
            if is_its_server and settings.get("model") == config.model:
                found[file] = settings
    return dict(sorted(found.items(), key=lambda entry: "input_price" not in entry[1]))


def _usual_price(config: LLMConfig) -> Price:
    if not (config.pricing_plan or _is_paid_for(config)):
        return FREE
    table = OTHERS_PRICES | token_counter.TOKEN_COSTS | VENDORS_TABLES.get(config.api_type.value, {})
    for_a_thousand = table.get(config.pricing_plan or model_name_of(config))
    return Price(1000 * for_a_thousand["prompt"], 1000 * for_a_thousand["completion"]) if for_a_thousand else CAUTIOUS


def _is_paid_for(config: LLMConfig) -> bool:
    """Tell whether a key is sent: by itself, in the address, or by a vendor's own client.

    An Ollama of one's own is free, although tutorials give it a dummy key.
    """
    api_type, address = config.api_type.value, urlsplit(config.base_url)
    if address.query:
        return True
    if api_type.startswith("ollama") or address.port == OLLAMA_PORT:
        return f".{address.hostname}".endswith(".ollama.com")
    return api_type not in OPENAI_LIKE or api_key_of(config) != NO_KEY or bool(address.username)
