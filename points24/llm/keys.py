"""Which server a key belongs to. It is sent to no other."""

import os
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from metagpt.configs.llm_config import LLMConfig

from points24.llm.clients.services import VENDORS, api_url

NO_KEY = LLMConfig().api_key
KEYS = ("api_key", "access_key", "secret_key", "api_secret", "session_token")
OLLAMAS_OWN = ("ollama.com", "127.0.0.1", "localhost")


def origin(address: str, api_type: str) -> tuple[str, str | None, int | None]:
    """Give the scheme, host and port that a request for this address goes to. Bedrock's client ignores it."""
    url = urlsplit(VENDORS[api_type] if api_type == "bedrock" else api_url(address, api_type))
    return url.scheme, url.hostname, url.port


def is_written_for(file: dict[str, Any], address: str, api_type: str) -> bool:
    """Tell whether a settings file is for this server: the one that it names or, if it names none, its vendor's."""
    files_type = file.get("api_type", "ollama")
    if "base_url" in file:
        addresses = [file["base_url"]]
    elif files_type == "ollama":
        addresses = list(OLLAMAS_OWN)
    else:
        addresses = [VENDORS[files_type]] if files_type in VENDORS else []
    return origin(address, api_type) in [origin(named, files_type) for named in addresses]


def ollama_host() -> str:
    return os.environ.get("OLLAMA_HOST", "").strip("\"' \t\r\n")


def api_key_of(config: LLMConfig) -> str:
    """Give the key to send: the one in the settings, or OLLAMA_API_KEY to ollama.com and OLLAMA_HOST; else NO_KEY."""
    if config.api_key != NO_KEY:
        return config.api_key
    owners = [origin("ollama.com", "ollama")]
    with suppress(ValueError):  # it is unset, or no address
        owners.append(origin(ollama_host(), "ollama"))
    is_an_owner = origin(config.base_url, "ollama") in owners
    return (is_an_owner and os.environ.get("OLLAMA_API_KEY")) or NO_KEY


def held_back_key(config: LLMConfig) -> str:
    """Name the file or the variable with a key that is not sent to this server; "" if there is none."""
    if api_key_of(config) != NO_KEY:
        return ""
    is_left_out = config.api_type.value == "ollama" and os.environ.get("OLLAMA_API_KEY")
    return getattr(config, "held_back_from", "") or ("OLLAMA_API_KEY" if is_left_out else "")
