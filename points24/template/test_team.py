import asyncio
from pathlib import Path

from team import WriteTests, run_team

from points24 import scripted_model

SAVED = Path("workspace/work_1.txt")


def test_an_action_gives_the_models_reply():
    with scripted_model("the tests") as prompts:
        assert asyncio.run(WriteTests().run("the code")) == "the tests"
    assert "the code" in prompts[0]


def echo(prompt):
    """Reply with the prompt itself, so that a test can see what has reached whom."""
    return f"[{prompt}]"


def test_approved_work_is_saved(keyboard):
    keyboard("ok")
    with scripted_model(echo):
        run_team("add two numbers")
    assert "add two numbers" in SAVED.read_text("utf-8")


def test_a_remark_sends_the_work_back_to_the_coder(keyboard):
    keyboard("use type hints", "ok")
    with scripted_model(echo):
        run_team("add two numbers")
    assert "use type hints" in SAVED.read_text("utf-8")
    assert list(SAVED.parent.iterdir()) == [SAVED]


def test_nothing_is_saved_without_approval(keyboard):
    keyboard("use type hints")
    run_team("add two numbers")
    assert not SAVED.exists()
