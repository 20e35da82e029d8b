"""--investment holds for every model."""

import asyncio

import pytest
from games import GRADE24, play_v2, run_script, scripted_console, until
from metagpt.actions import Action
from metagpt.config2 import Config
from metagpt.roles import Role
from metagpt.utils.cost_manager import CostManager
from scripted_server import hang, sends

import play_24_points_game_v1 as v1
from all_actions import WrongExpression
from points24.llm.clients.providers import provider_for
from points24.llm.faults import ModelFault
from points24.llm.prices import CAUTIOUS, FREE, price_of
from points24.llm.settings import load_models
from points24.rules.options import ModelOptions

KEY = {"api_key": "sk-secret"}


def reply(usage=None, **message):
    return sends(200, {"choices": [{"message": {"content": "\\boxed{24}"} | message}], "usage": usage})


def costs_of_one_request():
    chat = provider_for(load_models(ModelOptions()).deal.config.llm)
    chat.cost_manager, chat.use_system_prompt = CostManager(), False

    async def ask():
        (outcome,) = await asyncio.gather(chat.aask("1+2=3"), return_exceptions=True)
        assert isinstance(outcome, str | ModelFault)

    asyncio.run(ask())
    return chat.cost_manager


@pytest.mark.parametrize(
    "settings, flags, price",
    [
        (KEY, {}, CAUTIOUS),
        (KEY | {"api_type": "ollama"}, {}, CAUTIOUS),
        ({"base_url": "http://me:pw@box.invalid/v1"}, {}, CAUTIOUS),
        (KEY | {"pricing_plan": "no such model"}, {}, CAUTIOUS),
        (KEY | {"model": "gpt-4"}, {}, (30, 60)),
        (KEY | {"input_price": 0.3, "output_price": 1.2}, {}, (0.3, 1.2)),
        (KEY | {"input_price": 0, "output_price": 0}, {}, FREE),
        (KEY | {"input_price": 1}, {}, (1, CAUTIOUS.output)),
        (KEY | {"input_price": 1, "output_price": 1}, {"model": "dearer"}, CAUTIOUS),
        (KEY | {"input_price": 1, "output_price": 1}, {"base_url": "other.invalid/v1"}, FREE),
        ({}, {}, FREE),
        ({"model": "gpt-4"}, {}, FREE),
        ({"pricing_plan": "gpt-4"}, {}, (30, 60)),
    ],
)
def test_the_price_of_a_model(write_settings, settings, flags, price):
    write_settings(**{"base_url": "https://box.invalid/v1", "model": "new"} | settings)
    assert price_of(load_models(ModelOptions(**flags)).deal.config.llm) == pytest.approx(price)


def test_an_unlisted_model_is_stopped_in_a_game_and_in_grading(server, write_settings):
    write_settings(base_url=f"{server.url}/v1", model="new", **KEY)
    server.script("new", reply({"prompt_tokens": 100, "completion_tokens": 30_000}))
    game = play_v2(server, *["1*2*3*4"] * 9, cards="1 2 3 4;" * 10, base_url=None)
    assert len(server.requests) == 2
    assert game.count("--investment counts $15 for a million tokens in, and $75 for a million out") == 1
    assert "the models have cost $4.503" in game
    assert "--investment is used up" in run_script(GRADE24, "--jobs", "judging").stderr
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    "answer, tokens",
    [
        (reply({"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 900}), (10, 890)),
        (reply({"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 12}), (10, 5)),
        (reply(content="24", reasoning_content="想" * 100), (5, 102)),
        (hang, (5, 2048)),
        (sends(401), (0, 0)),
    ],
    ids=["hidden reasoning", "a low total", "no usage", "a timeout", "a refusal"],
)
def test_the_tokens_that_are_paid_for(server, write_settings, answer, tokens):
    write_settings(base_url=f"{server.url}/v1", model="new", timeout=1 if answer is hang else 60, **KEY)
    server.script("new", answer)
    costs = costs_of_one_request()
    assert (costs.total_prompt_tokens, costs.total_completion_tokens) == tokens
    assert costs.total_cost == pytest.approx((15 * tokens[0] + 75 * tokens[1]) / 1e6)


@pytest.mark.parametrize(
    "api_type, dollars",
    [("ollama", 0.0006), ("openai", 0.036), ("anthropic", 0.036)],
)
def test_a_pricing_plan_works_with_every_kind_of_provider(server, write_settings, api_type, dollars):
    write_settings(api_type=api_type, base_url=server.url, model="new", pricing_plan="gpt-4", **KEY)
    server.script("new", "24")
    assert costs_of_one_request().total_cost == pytest.approx(dollars)


def test_a_learners_action_with_a_model_of_its_own_spends_the_games_money(server):
    class Ask(Action):
        async def run(self, history):
            return await self._aask("Any advice?")

    server.script("gpt-4", "Try again")
    config = Config.from_llm_config({"base_url": f"{server.url}/v1", "model": "gpt-4", **KEY})
    coach = Role(name="Cora", actions=[Ask(config=config)], watch=[WrongExpression])
    console = scripted_console("1+2+3+4", until(lambda: False))
    asyncio.run(v1.play(v1.Options(cards="1 2 3 4", investment=0.03), console, hire=[coach]))
    assert "the models have cost $0.036" in console.file.getvalue()
