"""Server addresses: which kind of service one names, and where its API is."""

import re
from urllib.parse import urlsplit

from metagpt.configs.llm_config import LLMConfig
from ollama._client import _parse_host as parse_host

OLLAMA_PORT = 11434
LOOPBACK = ("127.0.0.1", "localhost", "::1")
OPENAI_LIKE = (
    *("openai", "open_llm", "moonshot", "mistral", "yi", "openrouter", "fireworks"),
    *("dashscope", "zhipuai", "ark", "gemini", "azure"),
)
ANTHROPIC = ("anthropic", "claude")
VENDORS = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "claude": "https://api.anthropic.com",
    "ark": "https://ark.cn-beijing.volces.com/api/v3",
    "bedrock": "https://bedrock-runtime.amazonaws.com",
    "dashscope": "https://dashscope.aliyuncs.com/compatible-mode/v1",
    "fireworks": "https://api.fireworks.ai/inference/v1",
    "gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "mistral": "https://api.mistral.ai/v1",
    "moonshot": "https://api.moonshot.cn/v1",
    "openrouter": "https://openrouter.ai/api/v1",
    "qianfan": "https://aip.baidubce.com",
    "spark": "wss://spark-api.xf-yun.com/v3.5/chat",
    "yi": "https://api.lingyiwanwu.com/v1",
    "zhipuai": "https://open.bigmodel.cn/api/paas/v4",
}
# These vendors offer OpenAI's API at the path above. Settings may still name no path, or that of the vendor's own API.
OLDER_ADDRESSES = {
    "ark": r"ark\.[\w.-]+\.(volces|bytepluses)\.com",
    "dashscope": r"dashscope[\w-]*\.aliyuncs\.com(/api(/v1.*)?)?",
    "gemini": r"generativelanguage\.googleapis\.com(/v1(beta)?(/models.*)?)?",
    "zhipuai": r"open\.bigmodel\.cn(/api(/paas(/v3.*)?)?)?",
}


def api_url(address: str, api_type: str) -> str:
    """Give the full address of the API, whatever was left off. Raises ValueError if it is no address."""
    if api_type in OLDER_ADDRESSES and address.rstrip("/") == VENDORS["openai"]:  # MetaGPT's default for any api_type
        return VENDORS[api_type]
    # Ollama's own program reads these forms, which its Python client does not.
    address = "https://ollama.com" if address == "ollama.com" else address
    address = re.sub(r"^([\da-f]*:[\da-f]*:[\da-f:]*)$", r"[\1]", address)
    written = urlsplit(address if "://" in address else f"//{address}")
    if re.search(r"\s", address) or not written.netloc or written.scheme not in ("", "http", "https", "ws", "wss"):
        raise ValueError("not an address")
    (written.hostname or "").encode("idna")  # raises for an empty or overlong label
    local = api_type == "ollama" or written.port or written.hostname in LOOPBACK
    is_https = not written.scheme and (not local or written.port == 443)
    parts = urlsplit(parse_host(f"https://{address}" if is_https else address))
    host = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
    host = host if written.port or parts.scheme.startswith("http") else written.netloc
    # OLLAMA_HOST often names the address to listen on, which is not one to connect to.
    host = re.sub(r"^0\.0\.0\.0", "127.0.0.1", host).replace("[::]", "[::1]")
    path = parts.path.removesuffix("/chat/completions")
    if api_type == "ollama":
        path = re.sub("/(api(/chat|/generate)?|v1)$", "", path) + "/api"
    elif api_type in OLDER_ADDRESSES and re.fullmatch(OLDER_ADDRESSES[api_type], host + path):
        path = urlsplit(VENDORS[api_type]).path
    elif api_type in ("openai", *OLDER_ADDRESSES) and (not parts.path or (path, parts.port) == ("/api", OLLAMA_PORT)):
        path = "/v1"
    login = "".join(written.netloc.rpartition("@")[:2])
    return parts._replace(netloc=login + host, path=path, query=written.query).geturl()


def with_its_address(config: LLMConfig) -> LLMConfig:
    """Give a program's own settings the address of their vendor's OpenAI API, as those from our files have it."""
    if config.api_type.value not in OLDER_ADDRESSES:
        return config
    return config.model_copy(update={"base_url": api_url(config.base_url, config.api_type.value)})


def address_of(config: LLMConfig, path: str) -> str:
    """Give the address of one call of the API. A query in the settings stays at the end."""
    parts = urlsplit(config.base_url)
    return parts._replace(path=parts.path.rstrip("/") + path).geturl()


def api_type_of(address: str, has_key: bool) -> str:
    """Guess the api_type for settings that name none: Ollama, unless there is a sign of OpenAI's API."""
    if re.search(r"/v\d\w*(/openai)?/?$|/chat/completions/?$|^(https://)?api\.", address):
        return "openai"
    return "openai" if has_key and not re.search(rf":{OLLAMA_PORT}\b|\bollama\b", address) else "ollama"


def shown(url: str) -> str:
    """Give an address as it may be shown: without a login or a query, either of which may hold a key."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def model_name_of(config: LLMConfig) -> str:
    return config.model or config.endpoint or config.domain or config.api_type.value
