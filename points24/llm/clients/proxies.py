"""Which proxy leads to a server. httpx would read every proxy variable, and fail on any that it does not like."""

import os
import re
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from metagpt.configs.llm_config import LLMConfig

from points24.llm.clients.services import LOOPBACK


class Proxy(NamedTuple):
    url: str
    source: str  # the variable or setting that names it


def proxy_for(config: LLMConfig) -> Proxy | None:
    server = urlsplit(config.base_url)
    if config.proxy:
        return Proxy(_as_httpx_spells_it(config.proxy), "proxy")
    if server.hostname in LOOPBACK or proxy_bypass(server.netloc.rpartition("@")[2]):
        return None
    proxies = getproxies()
    for kind in (server.scheme, "all"):
        if kind in proxies:
            variable = f"{kind}_proxy" if os.environ.get(f"{kind}_proxy") else f"{kind}_proxy".upper()
            return Proxy(_as_httpx_spells_it(proxies[kind]), variable)
    return None


def _as_httpx_spells_it(address: str) -> str:
    """Write a proxy's address as httpx wants it. Its socks5 has the proxy look names up, as socks5h does."""
    address = re.sub("(?i)^socks(5h)?://", "socks5://", address.strip())
    return address if "://" in address else f"http://{address}"
