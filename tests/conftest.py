import json
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from points24.startup.prepare import prepare_metagpt

# What MetaGPT reads and writes in this process is in a folder of its own, and not in the clone or the developer's home.
METAGPT_FOLDER = tempfile.TemporaryDirectory()
with pytest.MonkeyPatch.context() as patch:
    for variable in "METAGPT_PROJECT_ROOT", "HOME", "USERPROFILE":
        patch.setenv(variable, METAGPT_FOLDER.name)
    prepare_metagpt()

from points24.llm.clients.providers import full_install  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """One more than the cores, as some tests only wait. Those of Ollama share one server."""
    return 0 if config.option.markexpr == "ollama" else min(os.cpu_count() or 1, 7) + 1


def pytest_runtest_setup(item):
    if item.get_closest_marker("full") and not full_install():
        pytest.skip("needs all of MetaGPT: run `make test-full`, or `poetry install` and `poetry run pytest`")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the developer's settings, progress, language, terminal or Ollama."""
    folder = tmp_path / "home"
    (folder / ".metagpt").mkdir(parents=True)
    for name in list(os.environ):
        if (
            name.startswith(("LC_", "LANG", "METAGPT", "NO_COLOR", "COLUMNS", "PYTHON", "OLLAMA"))
            or "PROXY" in name.upper()
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))  # another checkout may be the installed one
    monkeypatch.chdir(folder)  # in the clone, a role would find the shipped settings, and ask the default port
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder / "data"))
    return folder


@pytest.fixture(autouse=True)
def brief_last_try(monkeypatch):
    """A file that cannot be written would hold each game's end up for five seconds."""
    monkeypatch.setattr("points24.progress.recorder.LAST_SECONDS", 0.05)


@pytest.fixture
def many_files():
    """For a test that holds both ends of 500 connections."""
    resource = pytest.importorskip("resource")
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2048), most))


@pytest.fixture
def write_settings(home):
    """Write a settings file whose `llm` section has these entries."""

    def write(file="config2.yaml", **entries):
        (home / ".metagpt" / file).write_text(json.dumps({"llm": entries}))

    return write


@pytest.fixture
def server():
    from scripted_server import ScriptedServer

    with ScriptedServer() as scripted:
        yield scripted
