"""Preparing MetaGPT so that it starts quickly, needs no settings, prints only errors and leaves no files behind."""

import atexit
import gc
import os
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path

from points24 import signals
from points24.rules.phrase import Problem
from points24.runtime.deferred_imports import import_metagpt
from points24.texts.wording import worded

METAGPT_VERSION = "0.8.2"  # the deferred imports depend on its files
# MetaGPT does not import without an `llm` section. This one stands for whatever model the user has set.
PLACEHOLDER_MODEL = "unused"
UNUSED_SETTINGS = f"llm: {{api_type: ollama, model: {PLACEHOLDER_MODEL}, base_url: 'http://127.0.0.1:11434/api'}}\n"


def prepare_metagpt() -> None:
    """Call before importing MetaGPT. If a program has imported it already, it is left as it is."""
    if "metagpt.const" in sys.modules:
        return
    _require_version()
    root = _scratch_root()
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # vendor SDKs warn as they load

    with _quick_and_undisturbed():
        from loguru import logger

        logger.disable("metagpt")
        # Otherwise the import and every Action read ~/.metagpt/config2.yaml, and a broken one stops the game.
        import_metagpt(settings_folder=root / "config")

    import metagpt

    from points24.runtime.user_model import model_for

    metagpt.config2.CONFIG_ROOT = Path.home() / ".metagpt"  # for Config.from_home
    metagpt.context.create_llm_instance = partial(model_for, placeholder=PLACEHOLDER_MODEL)
    # A plain Team tells of a role's error only by logging it from this module.
    logger.remove()
    logger.add(lambda line: print(line, end="", file=sys.stderr), level="ERROR", format="{message}")
    logger.enable("metagpt.utils.common")


def _require_version() -> None:
    if (found := version("metagpt")) != METAGPT_VERSION:
        raise worded(Problem("other_metagpt", needed=METAGPT_VERSION, found=found))


def _scratch_root() -> Path:
    """MetaGPT writes logs/ and workspace/ under its root, which by default is the working folder."""
    root = Path(tempfile.gettempdir(), f"points24-{os.urandom(8).hex()}")
    signals.scratch_folders.append(str(root))  # before it exists, as a signal can come at any moment
    atexit.register(signals.remove_scratch_folders)
    root.mkdir(mode=0o700)
    (root / "config").mkdir()
    (root / "config/config2.yaml").write_text(UNUSED_SETTINGS, encoding="utf-8")
    os.environ["METAGPT_PROJECT_ROOT"] = str(root)
    return root


@contextmanager
def _quick_and_undisturbed() -> Iterator[None]:
    # MetaGPT would take a variable such as browser=firefox for one of its settings.
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.islower()}
    gc.disable()
    try:
        yield
    finally:
        os.environ.update(hidden)
        gc.freeze()  # what was imported is there to stay, so the collector need never scan it
        gc.enable()
