"""The ways that a model can let us down: each fault's cause and fix, and whether to wait, go on or stop."""

import asyncio
import html
import json
import os
import re
import shlex
import time
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from urllib.parse import unquote, urljoin, urlsplit

import httpx
from metagpt.configs.llm_config import LLMConfig, LLMType
from socksio import ProtocolError

from points24.llm.clients.proxies import proxy_for
from points24.llm.clients.services import LOOPBACK, model_name_of, shown
from points24.llm.keys import KEYS, NO_KEY, held_back_key
from points24.llm.settings import SHIPPED
from points24.rules.phrase import Phrase, Problem

STATUSES = {401: "fault_key", 402: "fault_payment", 403: "fault_forbidden", 429: "fault_limit"}
NO_CONNECTION = ("fault_down", "fault_unreachable", "fault_proxy", "fault_proxy_form")
MODEL_IS_MISSING = ("fault_missing", "fault_missing_math", "fault_unknown_model")
REFUSALS = (*STATUSES.values(), "fault_key_held_back")
OF_THE_SERVER = (*NO_CONNECTION, *REFUSALS, "fault_moved", "fault_timeout", "fault_garbled")
# Any other fault would spoil every request, until somebody fixes it.
PASSING = (
    *("fault_http", "fault_limit", "fault_error", "fault_cut", "fault_garbled"),
    *("fault_timeout", "fault_endless", "fault_token_cap", "fault_empty"),
)
MAY_BE_BILLED = ("fault_timeout", "fault_cut", "fault_endless", "fault_error")  # the model was at work
UNKNOWN_MODEL = re.compile(
    r"(?i)\bmodel(?: \S+)? (?:does )?not (?:exist|found)|not a valid model"
    r"|(?:invalid|unknown) model\b|supported (?:API )?model names|模型不存在"
)
LOADING_PAUSE, LOADING_RETRIES = 2, 300  # ten minutes
OF_A_GATEWAY = (502, 503, 504)
MATH_WEIGHTS = "Qwen2.5-Math-7B-Instruct-Q5_K_S.gguf"
MATH_SOURCE = "https://huggingface.co/bartowski/Qwen2.5-Math-7B-Instruct-GGUF/resolve/main"


class ModelFault(Problem):
    is_new = False  # the player had not been told of it before
    is_stale = False  # the model is resting, and was not asked
    retry_after: float | None = None  # seconds, if the server has said

    def __init__(
        self, key: str, config: LLMConfig, error: object = "", status: int = 0, may_think: bool = False
    ) -> None:
        key, proxy = _more_exactly(key, config), proxy_for(config)
        if key == "fault_missing_math":
            self.commands = _making_the_judge()
        super().__init__(
            key,
            error=without_secrets(own_words(error), config),
            fix=Phrase(_fix_for(key, config, may_think, status), variable=proxy.source if proxy else ""),
            model=model_name_of(config),
            url=shown(config.base_url),
            variable=proxy.source if proxy else "",
            source=held_back_key(config),
            file=getattr(config, "file", "") or "~/.metagpt/config2.yaml",
            status=status,
            seconds=config.timeout,
            tokens=config.max_token,
        )

    @property
    def model_is_missing(self) -> bool:
        return self.key in MODEL_IS_MISSING


def ends_a_run(fault: ModelFault, spoilt_in_a_row: int, has_grades: bool) -> bool:
    """Tell whether this fault ends a run of grade24, or spoils only one trial. A game always goes on by rule."""
    if fault.key not in PASSING:
        return True
    tries_at_first = {"fault_garbled": 1, "fault_timeout": 3, "fault_limit": 3}
    return spoilt_in_a_row >= (10 if has_grades else tries_at_first.get(fault.key, 10))


def wait_before_retry(fault: ModelFault, retries: int, patient: bool) -> float | None:
    """Give the seconds until the request may go again; None if it should not."""
    if fault.key == "fault_loading":
        return LOADING_PAUSE if patient and retries < LOADING_RETRIES else None
    most_retries, longest = (4, 120) if patient else (1, 5)
    seconds = fault.retry_after
    if seconds is None and patient and fault.key == "fault_limit":
        seconds = 2**retries
    return seconds if seconds is not None and seconds <= longest and retries < most_retries else None


def fault_from(error: BaseException, config: LLMConfig, may_think: bool) -> ModelFault:
    causes = (error, error.__cause__)  # the clients wrap httpx's errors, and ours
    for cause in causes:
        if isinstance(cause, ModelFault):
            return cause
    if status := getattr(error, "status_code", None):  # from a vendor's own client
        return http_fault(config, status, getattr(error, "body", error), {})
    kinds = {
        "fault_timeout": (asyncio.TimeoutError,),
        "fault_down": (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, ProtocolError),
        "fault_cut": (httpx.TransportError,),
        "fault_garbled": (ValueError, LookupError, TypeError, AttributeError, RecursionError),
    }
    key = next((key for key, kind in kinds.items() if any(isinstance(cause, kind) for cause in causes)), "fault_error")
    return ModelFault(key, config, error, may_think=may_think)


def http_fault(config: LLMConfig, status: int, body: object, headers: Mapping[str, str]) -> ModelFault:
    words = own_words(body)
    if 300 <= status < 400 and "location" in headers:
        address = shown(urljoin(config.base_url, headers["location"]))
        return ModelFault("fault_moved", config, re.sub("/chat(/completions)?/?$", "", address), status)
    if status == 404:  # a wrong path gives 404 as well, but does not speak of a model
        return ModelFault("fault_missing" if re.search("(?i)model|模型", str(body)) else "fault_path", config, words)
    if status == 400 and UNKNOWN_MODEL.search(words):  # DeepSeek's and OpenRouter's way to say 404
        return ModelFault("fault_missing", config, words)
    if status == 400 and re.search("(?i)api.?key", words):  # Gemini's way to say 401
        return ModelFault("fault_key", config, words, status)
    if status == 503 and re.search("(?i)loading model|model is loading", words):  # llama.cpp's server, as it starts
        return ModelFault("fault_loading", config, words, status)
    fault = ModelFault(STATUSES.get(status, "fault_http"), config, words, status)
    if status in (429, 503):
        fault.retry_after = _seconds_until(headers.get("retry-after", ""))
    return fault


def own_words(error: object) -> str:
    """Find the message in an error body, however the service has wrapped it."""
    if isinstance(error, list):
        return "; ".join(map(own_words, error))
    if isinstance(error, dict):
        if isinstance(metadata := error.get("metadata"), dict) and metadata.get("raw"):
            return own_words(metadata["raw"])  # OpenRouter's own message only says that its provider failed
        message = own_words(next(filter(None, map(error.get, ("error", "message", "detail", "msg", "code"))), ""))
        field = error.get("loc") or error.get("param")
        return f"{field}: {message}" if field and str(field) not in message else message
    text = str(error or "").strip()[:20_000]
    if text.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return own_words(json.loads(text)) or text
    if text.startswith("<"):
        return html.unescape(re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^<>]*>", " ", text))
    return text


def _seconds_until(retry_after: str) -> float | None:
    """Read a Retry-After header, which holds seconds or a date."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None


def _more_exactly(key: str, config: LLMConfig) -> str:
    is_ollama = config.api_type == LLMType.OLLAMA
    if key in ("fault_key", "fault_forbidden") and held_back_key(config):
        return "fault_key_held_back"
    if key == "fault_down" and proxy_for(config):
        return "fault_proxy"
    if key == "fault_down" and not is_ollama and urlsplit(config.base_url).hostname not in LOOPBACK:
        return "fault_unreachable"
    if key == "fault_missing" and not is_ollama:
        return "fault_unknown_model"
    if key == "fault_missing" and config.model == "qwen2.5-math":  # not in Ollama's library
        return "fault_missing_math"
    return key


def _fix_for(key: str, config: LLMConfig, may_think: bool, status: int) -> str:
    is_ollama = config.api_type == LLMType.OLLAMA
    match key:
        case "fault_http" if status in OF_A_GATEWAY and proxy_for(config):
            return "fix_proxy"
        case "fault_timeout":
            return "fix_slow_thinker" if may_think else "fix_slow"
        case "fault_token_cap":
            return "fix_long_thinker" if may_think else "fix_long"
        case "fault_key":
            return "fix_ollama_key" if is_ollama else "fix_hosted_key"
    return "fix_ollama" if is_ollama else "fix_hosted"


def without_secrets(error: str, config: LLMConfig) -> str:
    address = urlsplit(config.base_url)
    login = unquote(f"{address.username}:{address.password}")
    keys = [getattr(config, name) for name in KEYS]
    keys += [os.environ.get("OLLAMA_API_KEY"), address.query, b64encode(login.encode()).decode()]
    error = re.sub(r"(?<=://)[^/\s]*@", "", error)
    for secret in (*keys, address.password, unquote(address.password or "")):
        if secret and len(secret) > len(NO_KEY):
            error = error.replace(secret, "***")
    return " ".join(error.split())[:240]


def _making_the_judge() -> tuple[str, str]:
    curl, quoted = ("curl.exe", '"{}"'.format) if os.name == "nt" else ("curl", shlex.quote)
    return (
        f"{curl} -L -o {quoted(str(SHIPPED / MATH_WEIGHTS))} {MATH_SOURCE}/{MATH_WEIGHTS}",
        f"ollama create qwen2.5-math -f {quoted(str(SHIPPED / 'qwen2.5-math.mf'))}",
    )
