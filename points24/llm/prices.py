"""What a reply costs, so that --investment holds for every model."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from metagpt.configs.llm_config import LLMConfig
from metagpt.utils import token_counter

from points24.llm.clients.services import OPENAI_LIKE, model_name_of
from points24.llm.keys import NO_KEY, api_key_of

PRICES = ("input_price", "output_price", "pricing_plan")  # the settings that give one
THINKING_TOKENS = 82_000  # the most that a Qwen thinks. DashScope and Ark do not count thinking towards max_token
VENDORS_TABLES = {
    "ark": token_counter.DOUBAO_TOKEN_COSTS,
    "bedrock": token_counter.BEDROCK_TOKEN_COSTS,
    "dashscope": token_counter.DASHSCOPE_TOKEN_COSTS,
    "qianfan": token_counter.QIANFAN_MODEL_TOKEN_COSTS | token_counter.QIANFAN_ENDPOINT_TOKEN_COSTS,
    "spark": token_counter.SPARK_TOKENS,
}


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
    usual = _listed_price(config) if config.pricing_plan or _needs_a_key(config) else FREE
    own = {part: getattr(config, f"{part}_price", None) for part in Price._fields}
    given = {part: dollars for part, dollars in own.items() if dollars is not None}
    return usual._replace(**given) if given else usual


def estimate_tokens(text: str) -> int:
    """Estimate a text's tokens, on the high side: one for four letters, a digit, a sign or a Chinese character."""
    return len(re.findall(r" ?[A-Za-z]{1,4}|.", text, re.DOTALL))


def _listed_price(config: LLMConfig) -> Price:
    table = token_counter.TOKEN_COSTS | VENDORS_TABLES.get(config.api_type.value, {})
    for_a_thousand = table.get(config.pricing_plan or model_name_of(config))
    return Price(1000 * for_a_thousand["prompt"], 1000 * for_a_thousand["completion"]) if for_a_thousand else CAUTIOUS


def _needs_a_key(config: LLMConfig) -> bool:
    """Tell whether a key is sent: by itself, in the address, or by a vendor's own client."""
    api_type, address = config.api_type.value, urlsplit(config.base_url)
    is_a_vendors = not api_type.startswith("ollama") and api_type not in OPENAI_LIKE
    return is_a_vendors or api_key_of(config) != NO_KEY or bool(address.username or address.query)
