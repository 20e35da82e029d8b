"""Which model does which job: flags over home files, over OLLAMA_HOST, over the shipped defaults."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from metagpt.config2 import Config
from metagpt.configs.llm_config import LLMConfig
from metagpt.const import METAGPT_ROOT

from points24.files import shipped
from points24.llm.clients.services import (
    ANTHROPIC,
    LOOPBACK,
    OLLAMA_PORT,
    OPENAI_LIKE,
    VENDORS,
    api_type_of,
    api_url,
    model_name_of,
    shown,
)
from points24.llm.keys import KEYS, is_written_for, ollama_host
from points24.llm.prices import PRICES, price_warning
from points24.llm.settings_file import read_setting, read_settings
from points24.rules.options import ModelOptions
from points24.rules.phrase import Phrase, Problem
from points24.rules.play.payloads import Line
from points24.texts.wording import worded

SHIPPED = shipped("config")
DEALER, JUDGE = "config2.yaml", "qwen2.5-math.yaml"


class Settings(LLMConfig):
    timeout: float = 120  # MetaGPT would refuse half a second
    think: bool | str | None = None
    input_price: float | None = None  # dollars for a million tokens
    output_price: float | None = None
    file: str = ""  # the user's own for this job, which may not exist yet
    held_back_from: str = ""  # that file, if its key is for another server


class Job(NamedTuple):
    config: Config
    sources: list[str]  # where its settings came from, strongest first


class Models(NamedTuple):
    deal: Job
    check: Job
    solve: Job

    def announcement(self, with_gauss: bool) -> Iterator[Line]:
        jobs = [("job_deal", self.deal), ("job_check", self.check), ("job_solve", self.solve)]
        for job, (config, sources) in jobs if with_gauss else jobs[:2]:
            facts = {"model": model_name_of(config.llm), "url": shown(config.llm.base_url), "sources": sources}
            yield Line(words=Phrase("model_job", job=Phrase(job), **facts), style="aside")
        for warning in self.warnings(with_gauss):
            yield Line(words=warning, style="warning")

    def warnings(self, with_gauss: bool = True) -> Iterator[Phrase]:
        """Tell of each price that is only assumed, and of each option that will do nothing with these models."""
        configs = {model_name_of(job.config.llm): job.config.llm for job in (self if with_gauss else self[:2])}
        for config in configs.values():
            api_type = config.api_type.value
            if warning := price_warning(config):
                yield warning
            if getattr(config, "think", None) is not None and api_type not in ("ollama", *OPENAI_LIKE):
                yield Phrase("think_unsent", api_type=api_type)


def load_models(options: ModelOptions) -> Models:
    dealers_file, judges_file = _home(DEALER), _home(JUDGE)
    deal = _load(DEALER, dealers_file, "model", options)
    # There may be no Ollama at all, and so no qwen2.5-math.
    flags_say_so = options.model and deal.config.llm.api_type.value != "ollama"
    if (flags_say_so or _is_elsewhere(_users_settings(dealers_file))) and not judges_file.exists():
        check = _load(JUDGE, dealers_file, "judge_model" if options.judge_model else "model", options)
        check.config.llm.temperature = 0
    else:
        check = _load(JUDGE, judges_file, "judge_model", options)
    solve = _load(DEALER, dealers_file, "prodigy_model" if options.prodigy_model else "model", options)
    return Models(deal, check, solve)


def configs_for_peter(options: ModelOptions, dealing: Config | None, checking: Config | None) -> tuple[Config, Config]:
    """Give the settings of Peter's two models. Raises Problem if a Config that is given would overrule an option."""
    shared = options.given("base_url", "api_type", "timeout", "think")
    for_dealing, for_checking = shared + options.given("model"), shared + options.given("judge_model")
    if dealing and checking and not (for_dealing or for_checking):
        return dealing, checking
    models = load_models(options)
    for own, job, flags in (dealing, models.deal, for_dealing), (checking, models.check, for_checking):
        if own and flags and own.llm != job.config.llm:
            raise worded(Problem("unsupported_options", flags=flags, need=Phrase("need_own_config")))
    return dealing or models.deal.config, checking or models.check.config


def users_own() -> Config:
    """Give the model of a learner's role: from the files that MetaGPT reads, and with MetaGPT's defaults."""
    home, project = _home(DEALER), METAGPT_ROOT / "config" / DEALER
    for file in home, project:
        if named := _users_settings(file):
            config = _load(DEALER, file, "model", None).config
            for name in ("temperature", "max_token", "timeout"):
                setattr(config.llm, name, named.get(name) or LLMConfig.model_fields[name].default)
            config.llm.model_fields_set.difference_update({"max_token"} - named.keys())
            return config
    if (example := project.with_name("config2.example.yaml")).exists():
        raise Problem("copy_the_example", example=example, project=project)
    raise Problem("set_a_model", home=home, project=project)


def described(config: LLMConfig) -> dict[str, Any]:
    """Say which model this is, with nothing secret."""
    return {"model": model_name_of(config), "url": shown(config.base_url)}


def sampling_of(config: LLMConfig) -> dict[str, Any]:
    """Give the sampling settings that are to be sent. For the rest, the server's defaults apply."""
    named = config.model_dump(
        include={"top_p", "top_k", "seed", "stop", "think"}, exclude_unset=True, exclude_none=True
    )
    return {"temperature": config.temperature, "max_token": config.max_token, **named}


def _home(file_name: str) -> Path:
    return Path.home() / ".metagpt" / file_name


def _users_settings(file: Path) -> dict[str, Any]:
    named = read_settings(file) if file.exists() else {}
    return named and {"api_type": api_type_of(named.get("base_url", ""), "api_key" in named)} | named


def _is_elsewhere(home: dict[str, Any]) -> bool:
    url = urlsplit(api_url(home.get("base_url", "localhost"), "ollama"))
    return home.get("api_type", "ollama") != "ollama" or url.hostname not in LOOPBACK or url.port != OLLAMA_PORT


def _load(shipped_name: str, users_file: Path, model_flag: str, options: ModelOptions | None) -> Job:
    home, defaults = _users_settings(users_file), read_settings(SHIPPED / shipped_name)
    sources = [str(users_file if home else SHIPPED / shipped_name)]
    flags = {}
    for flag in ("think", "timeout", "api_type", "base_url", model_flag):
        if (value := getattr(options, flag, None)) is not None:
            name = "model" if flag == model_flag else flag
            flags[name] = read_setting(name, value, f"--{flag}") if name in ("api_type", "base_url") else value
            sources.insert(0, f"--{flag}")
    if home.get("api_type", "ollama") != "ollama":  # the shipped model means nothing to another service
        del defaults["model"]
    elif api_type_of(flags.get("base_url", ""), has_key=False) == "openai":
        flags.setdefault("api_type", "openai")

    # To MetaGPT, a timeout of 0 is unset.
    chosen = {name: value for name, value in home.items() if name != "timeout" or value} | flags
    api_type = chosen.get("api_type", "ollama")
    if "base_url" not in chosen and api_type != "ollama":
        if api_type not in VENDORS:
            raise Problem("no_address", api_type=api_type)
        chosen["base_url"] = VENDORS[api_type]
    elif "base_url" not in chosen and (host := ollama_host()):
        chosen["base_url"] = read_setting("base_url", host, "OLLAMA_HOST")
        sources.insert(len(sources) - (not home), "OLLAMA_HOST")

    settings: dict[str, Any] = defaults | chosen | {"calc_usage": True}  # or a vendor's provider would count no tokens
    if api_type in (*OPENAI_LIKE, *ANTHROPIC) and not settings.keys() & {"model", "endpoint"}:
        raise Problem("no_model", path=users_file, api_type=api_type)
    settings["base_url"] = api_url(settings["base_url"], api_type)
    if "base_url" in home and "base_url" not in flags and not is_written_for(home, settings["base_url"], api_type):
        settings["base_url"] = shown(settings["base_url"])  # --api_type has changed its port, so the login stays behind
    if home.keys() & KEYS and not is_written_for(home, settings["base_url"], api_type):
        settings = _without(KEYS + PRICES, settings) | {"held_back_from": str(users_file)}
    if home.keys() & {"model", "endpoint"} and settings.get("model") != home.get("model"):  # a flag has named another
        settings = _without(("endpoint", *PRICES), settings)
    return Job(Config(llm=Settings(**settings, file=str(users_file))), sources)


def _without(names: tuple[str, ...], settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in names}
