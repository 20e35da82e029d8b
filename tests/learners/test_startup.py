"""Those of our changes to MetaGPT that no whole program shows. test_plain_metagpt.py has the others."""

import json

import pytest
from games import run_python

from points24.llm.clients.providers import full_install


def after_preparing(program, *flags, before=""):
    done = run_python(*flags, "-c", f"import points24\n{before}\npoints24.prepare_metagpt()\n{program}")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_no_garbage_is_collected_while_metagpt_loads_and_it_is_afterwards():
    count = "import gc; points24.prepare_metagpt; runs = []; gc.callbacks.append(lambda *run: runs.append(run))"
    runs, is_enabled = after_preparing("print(len(runs), gc.isenabled())", before=count)
    assert int(runs) < 20  # without the change, there are hundreds
    assert is_enabled == "True"


def test_only_metagpts_own_classes_get_their_validators_late():
    program = """
from metagpt.schema import CodingContext
from pydantic import BaseModel
class Mine(BaseModel): ...
print(CodingContext.__pydantic_complete__, Mine.__pydantic_complete__)
"""
    assert after_preparing(program) == ["False", "True"]


def test_the_warnings_of_metagpts_import_are_not_shown():
    but_logurus = "ignore:::loguru._simple_sinks"  # on Python 3.14 and later it has one of its own, after the import
    assert after_preparing("print('ready')", "-W", "always::DeprecationWarning", "-W", but_logurus) == ["ready"]


@pytest.mark.skipif(full_install(), reason="there, MetaGPT's own provider asks it")
def test_a_named_model_can_be_asked_on_the_light_install(home, server):
    llm = {"api_type": "ollama", "base_url": f"{server.url}/api", "model": "first"}
    (home / ".metagpt/config2.yaml").write_text(json.dumps({"llm": llm, "models": {"named": llm | {"model": "m"}}}))
    server.script("m", "Hello")
    program = """
import asyncio
from metagpt.actions import Action
asyncio.run(Action(llm_name_or_type="named")._aask("Who are you?"))
"""
    assert "Hello" in after_preparing(program)


@pytest.mark.skipif(full_install(), reason="it has these packages")
@pytest.mark.parametrize(
    "program, package",
    [("import metagpt.strategy.base", "anytree"), ("import metagpt.utils.read_document", "python-docx")],
)
def test_a_package_that_the_light_install_lacks_is_named_with_its_command(program, package):
    done = run_python("-c", f"import points24; points24.prepare_metagpt(); {program}")
    assert done.stderr.endswith(f"the light install lacks it. Add it with: uv add {package}\n")


def test_a_learners_own_missing_module_is_left_to_python():
    done = run_python("-c", "import points24; points24.prepare_metagpt(); import no_such_module")
    assert done.stderr.endswith("ModuleNotFoundError: No module named 'no_such_module'\n")


@pytest.mark.full
def test_on_the_full_install_a_missing_package_is_not_blamed_on_the_light_one():
    done = run_python("-c", "import points24; points24.prepare_metagpt(); import metagpt.document_store.chromadb_store")
    assert done.stderr.endswith(
        "does not install it. Add it with: poetry add llama-index (or pip install llama-index)\n"
    )
