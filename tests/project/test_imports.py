import ast
import json
import os
import re
import shutil
import sys
from fnmatch import fnmatch
from graphlib import TopologicalSorter
from importlib.metadata import distributions, version
from zipfile import ZipFile

import pytest
from games import ROOT, V1, run_python

from points24 import __version__
from points24.llm.clients.providers import full_install
from points24.llm.faults import MATH_WEIGHTS
from points24.startup.prepare import NO_MODEL

AGENTS = {path.stem for path in ROOT.glob("*.py")} - {"calc_24_points"}
MAY_IMPORT = {
    "rules": [],
    "texts": ["rules"],
    "progress": ["rules", "files", "locks"],
    "llm": ["rules", "texts", "files"],
    "grading": ["rules", "files", "locks", "llm"],
    "screens": ["rules", "texts"],
    "cli": ["rules", "texts", "progress", "grading", "files", "locks"],
    "terminal": ["rules", "texts", "screens"],
    "explaining": ["rules", "texts", "llm", "startup", "addressing"],
    "startup": ["rules", "texts", "llm"],
    "runtime": ["startup", "rules", "texts", "screens", "terminal", "cli", "llm", "progress", "addressing"],
    "web": ["rules", "texts", "screens", "terminal", "runtime", "progress", "files", "addressing"],
}


def imports(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    named = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    froms = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    named += [node.module for node in froms]
    submodules = [f"{node.module}.{alias.name}" for node in froms for alias in node.names]
    return named + [name for name in submodules if (ROOT / f"{name.replace('.', '/')}.py").exists()]


def test_imports_go_one_way():
    for package, allowed in MAY_IMPORT.items():
        for path in ROOT.glob(f"points24/{package}/**/*.py"):
            for top, *rest in (module.split(".") for module in imports(path)):
                assert top not in AGENTS, path
                assert top != "points24" or not rest or rest[0] in [package, *allowed, "signals"], path
                assert top != "metagpt" or package in ("explaining", "startup", "runtime", "llm", "web"), path
    assert not [name for agent in AGENTS for name in imports(ROOT / f"{agent}.py") if name.startswith("play_")]
    assert set(imports(ROOT / "calc_24_points.py")) - {"collections.abc"} <= sys.stdlib_module_names


def test_no_file_imports_itself_through_others():
    paths = [*ROOT.glob("*.py"), *ROOT.glob("points24/**/*.py")]
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    graph = {name: set(imports(path)) & modules.keys() for name, path in modules.items()}
    assert "points24.screens.rulebook" in graph["points24.screens.view"]
    TopologicalSorter(graph).prepare()  # raises CycleError


def test_what_screens_share_knows_no_kind_of_screen_and_no_database():
    used = {name.partition(".")[0] for path in ROOT.glob("points24/screens/*.py") for name in imports(path)}
    assert "points24" in used
    assert not used & {"rich", "prompt_toolkit", "sqlite3", "tornado"}


@pytest.mark.full
def test_the_game_runs_on_metagpt_imported_the_ordinary_way(tmp_path, server):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config2.yaml").write_text(json.dumps(NO_MODEL))
    server.script("qwen2.5", "[3, 3, 8, 8]")
    program = f"""
from metagpt.team import Team
import asyncio, sys, play_24_points_game_v1 as v1, play_24_points_game_v2 as v2
from points24.terminal.console import Console
assert "pandas" in sys.modules and "metagpt.roles.engineer" in sys.modules
asyncio.run(v1.play(v1.Options(cards="1 2 3 4", hands=1), console := Console()))
asyncio.run(v2.play(v2.ModelOptions(base_url="{server.url}"), console))
"""
    env = os.environ | {"METAGPT_PROJECT_ROOT": str(tmp_path)}
    done = run_python("-c", program, typed="hint\n1*2*3*4\nhelp\n", cwd=tmp_path, env=env)
    assert done.returncode == 0, done.stderr
    assert "Solved 1" in done.stdout
    assert "8 / (3 - 8 / 3) = 24" in done.stdout


@pytest.mark.full
def test_what_is_deferred_works_on_first_use():
    program = """
import sys
from points24.startup.prepare import prepare_metagpt
prepare_metagpt()
assert not {"pandas", "openai", "anthropic", "git", "aiohttp", "numpy", "metagpt.roles.engineer"} & set(sys.modules)

import metagpt.actions.write_code
from metagpt.configs.llm_config import LLMConfig, LLMType
from metagpt.provider.llm_provider_registry import LLM_REGISTRY
assert len({LLM_REGISTRY.get_provider(api_type) for api_type in LLMType}) > 10

from metagpt.tools.tool_registry import TOOL_REGISTRY
assert TOOL_REGISTRY.has_tool("FillMissingValue")

from metagpt import actions, provider, repo_parser, roles, utils
for package in (actions, provider, roles, utils):
    assert all(getattr(package, name) is not None for name in package.__all__)
assert roles.Engineer(config=metagpt.config2.Config(llm=LLMConfig(model="gpt-4o"))).name == "Alex"
assert repo_parser.pd.DataFrame is __import__("pandas").DataFrame

import gymnasium
from metagpt.environment import Environment
assert isinstance(Environment().action_space, gymnasium.Space) and gymnasium.spaces.Discrete(3).sample() in range(3)

import tempfile, pathlib
from metagpt.utils.git_repository import GitRepository
with tempfile.TemporaryDirectory() as folder:
    assert GitRepository(pathlib.Path(folder)).is_valid
"""
    done = run_python("-c", program)
    assert done.returncode == 0, done.stderr


def test_metagpt_starts_as_on_windows_without_semantic_kernel():
    program = """
import asyncio, platform, sys, points24
platform.system, asyncio.WindowsProactorEventLoopPolicy = lambda: "Windows", asyncio.DefaultEventLoopPolicy
points24.prepare_metagpt()
assert "semantic_kernel" not in sys.modules and hasattr(sys.modules["metagpt._compat"], "asyncio")
"""
    done = run_python("-c", program)
    assert done.returncode == 0, done.stderr


def test_a_child_process_runs_this_checkout_whichever_is_installed(tmp_path):
    done = run_python("-S", "-c", "import calc_24_points as it; print(it.__file__)", cwd=tmp_path)
    assert done.stdout.strip() == str(ROOT / "calc_24_points.py")


def test_version_1_loads_nothing_of_the_models():
    done = run_python("-X", "importtime", V1)
    assert "metagpt.schema" in done.stderr
    assert not re.search(r"\| +(numpy|httpx|ollama|openai|pydantic_monty)", done.stderr)


@pytest.mark.skipif(full_install(), reason="Poetry's lock file pins the full install")
def test_the_light_install_is_pinned():
    pins = re.findall(r'"([\w-]+)==([\w.]+)', (ROOT / "pyproject.toml").read_text("utf-8"))
    installed = {(re.sub("[_.]", "-", package.name.lower()), package.version) for package in distributions()}
    assert {name for name, _ in installed - set(pins)} - {"pip"} == {"points24"}


def copy_of_the_project(clone):
    for name in "points24", "compat", "config", "examples":
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("*.gguf*"))
    for name in "pyproject.toml", "poetry.lock", "README.md", "calc_24_points.py":
        shutil.copy(ROOT / name, clone)
    return clone


@pytest.mark.full
def test_an_editable_install_in_a_chinese_folder_is_found_in_any_encoding(tmp_path):
    clone = copy_of_the_project(tmp_path / "小明的游戏")
    build = f"import sys; sys.path.append('compat'); import build_backend as b; b.build_editable({str(tmp_path)!r})"
    assert run_python("-c", build, cwd=clone).stderr == ""
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    assert (site / "points24.pth").read_bytes().isascii()
    start = f"import site; site.addsitedir({str(site)!r}); import calc_24_points as it; print(it.__file__)"
    assert run_python("-S", "-E", "-c", start, cwd=tmp_path).stdout.strip() == str(clone / "calc_24_points.py")


@pytest.mark.full
def test_the_judges_weights_stay_out_of_the_wheel(tmp_path):
    clone = copy_of_the_project(tmp_path / "clone")
    (clone / "config" / MATH_WEIGHTS).write_text("5 GB")
    build = f"import sys; sys.path.append('compat'); import build_backend as b; b.build_wheel({str(tmp_path)!r})"
    assert run_python("-c", build, cwd=clone).stderr == ""
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        shipped = [name for name in wheel.namelist() if name.startswith("points24/config/")]
    assert "points24/config/qwen2.5-math.mf" in shipped
    assert f"points24/config/{MATH_WEIGHTS}" not in shipped


def test_git_ignores_the_judges_weights():
    assert any(fnmatch(MATH_WEIGHTS, pattern) for pattern in (ROOT / ".gitignore").read_text("utf-8").splitlines())


@pytest.mark.full
def test_the_wheel_requires_the_locked_version_of_all_that_metagpt_brings(tmp_path):
    build = f"import sys; sys.path.append('compat'); import build_backend as b; b.build_wheel({str(tmp_path)!r})"
    assert run_python("-B", "-c", build, cwd=ROOT).stderr == ""
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        metadata = wheel.read(f"points24-{__version__}.dist-info/METADATA").decode()
    pins = dict(re.findall(r"(?m)^Requires-Dist: (\S+)==(\S+) ; python_version < \"3.12\"$", metadata))
    assert all(pins[name] == version(name) for name in ("agentops", "pydantic", "playwright", "anytree"))
    assert len(pins) > 150
    assert not {"pytest", "ruff", "lancedb"} & pins.keys()
