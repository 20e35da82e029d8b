"""Whole games on a real Ollama. SmolLM2 is too small to play well, so these test the plumbing and the audit."""

import json
import re

import pytest
from games import GRADE24, V2, run_python
from real_ollama import MODEL, serving

from points24 import check

pytestmark = [pytest.mark.ollama, pytest.mark.timeout(1800)]  # the first one fetches Ollama and builds the model


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("ollama")) as served:
        yield served


@pytest.fixture
def play(address):
    def play_game(typed, *arguments):
        done = run_python(V2, "--base_url", address, "--model", MODEL, "--trace", *arguments, typed=typed)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return play_game


def verdicts_asked(game):
    """So small a model often answers with no value, or rambles on."""
    unclear = game.count("no clear verdict") + game.count("cut off at")
    return int(re.search(r"Verdicts from a model: (\d+)", game)[1]) + unclear


@pytest.mark.parametrize("api_type", ["ollama", "openai"])
def test_deals_and_verdicts_come_from_the_model(play, home, api_type):
    for name in ("config2.yaml", "qwen2.5-math.yaml"):
        (home / ".metagpt" / name).write_text(f"llm:\n  api_type: {api_type}\n")
    game = play("1+2+3+4\n1*2*3*4\ndeal\ndeal\ndeal\n", "--judge_model", MODEL, "--cards", "1 2 3 4")
    assert ("/v1, from" in game) == (api_type == "openai")
    assert int(re.search(r"Deals from a model: (\d) of 5", game)[1]) >= 1
    assert verdicts_asked(game) == 2
    assert game.actions[:4] == ["HumanGiveExpression", "WrongExpression", "HumanGiveExpression", "EndHand"]


def test_the_dealers_model_stands_in_for_a_missing_judge(play):
    game = play("1*2*3*4\n", "--cards", "1 2 3 4", "--hands", "1")
    assert f"Until then {MODEL} does its job" in game
    assert verdicts_asked(game) == 1


@pytest.mark.parametrize("way", ["direct", "tree"])
def test_gauss_thinks_with_the_model(play, home, way):
    """So small a model often rambles, so it gets several hands. Some reply must have been read as a move."""
    (home / ".metagpt/config2.yaml").write_text("llm:\n  max_token: 400\n")
    read = {"direct": "has something for Peter to check", "tree": ", leaving "}[way]
    for _ in range(10):
        game = play("help\n", "--prodigy", way, "--prodigy_calls", "3", "--cards", "2 3 5 12", "--hands", "1")
        assert check(game.contents("MachineGiveExpression")[-1], [2, 3, 5, 12]).correct
        assert "helped 1" in game
        if read in game:
            return
    pytest.fail(f"No reply was read in ten games. The last:\n{game}")


def test_the_report_card(address, home):
    (home / ".metagpt/config2.yaml").write_text("llm:\n  max_token: 400\n")
    arguments = ["--model", MODEL, "--base_url", address, "--hands", "1", "--prodigy_calls", "2", "--json"]
    jobs = json.loads(run_python(GRADE24, *arguments).stdout)["jobs"]
    assert all(jobs[job]["tokens"] > 0 for job in ("dealing", "judging", "direct", "tree"))
    assert all(job["errors"] == 0 for job in jobs.values())
