"""Preparing MetaGPT, so that it starts quickly and needs no settings. A learner's code then works as it would have."""

import gc
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from points24.rules.phrase import Problem
from points24.startup.deferred_imports import deferring_imports
from points24.startup.missing_packages import MissingPackages
from points24.startup.pydantic_repair import rebuilding_later
from points24.startup.replacing import replaced
from points24.texts.wording import worded

METAGPT_VERSION = "0.8.2"  # the deferred imports depend on its files
# MetaGPT does not import without an `llm` section. No request is ever sent to this one.
NO_MODEL = {"llm": {"api_type": "ollama", "model": "unused", "base_url": "http://127.0.0.1:11434/api"}}


def prepare_metagpt() -> None:
    """Import MetaGPT quickly and quietly. Call it first: a MetaGPT that is imported already is left as it is."""
    if "metagpt.const" in sys.modules:
        return
    if (found := version("metagpt")) != METAGPT_VERSION:
        raise worded(Problem("other_metagpt", needed=METAGPT_VERSION, found=found))

    with _without_garbage_collection(), _without_lower_case_variables(), _without_files_or_output():
        with deferring_imports(), _without_settings(), rebuilding_later():
            import_module("metagpt.team")
        from points24.startup.output import direct_the_output
        from points24.startup.user_model import use_the_users_settings

        use_the_users_settings()
    direct_the_output()
    sys.meta_path.append(MissingPackages)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Save a seventh of the start-up: an import makes many objects, and no garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # what was imported is there to stay, so the collector need never scan it
        gc.enable()


@contextmanager
def _without_lower_case_variables() -> Iterator[None]:
    """Hide variables such as browser=firefox, which MetaGPT would take for its own settings."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.islower()}
    try:
        yield
    finally:
        os.environ.update(hidden)


@contextmanager
def _without_files_or_output() -> Iterator[None]:
    """Keep MetaGPT from making logs/ and workspace/ as it loads, and from logging or warning meanwhile."""
    from loguru import logger

    logger.remove()
    with replaced(type(logger), "add", _do_nothing), replaced(Path, "mkdir", _do_nothing), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


@contextmanager
def _without_settings() -> Iterator[None]:
    """Give MetaGPT stand-in settings, as a missing or broken file would stop its import."""
    yaml_model = import_module("metagpt.utils.yaml_model").YamlModel
    with replaced(yaml_model, "read_yaml", staticmethod(lambda path: NO_MODEL)):
        yield


def _do_nothing(*args: object, **kwargs: object) -> None:
    pass
