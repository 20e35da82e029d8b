"""--investment holds for every model."""

import asyncio
import json
import threading

import pytest
from games import GRADE24, ROOT, play_v2, run_python, run_script, scripted_console, until
from metagpt.actions import Action, UserRequirement
from metagpt.config2 import Config
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.team import Team
from metagpt.utils.cost_manager import CostManager
from scripted_server import hang, sends

import play_24_points_game_v1 as v1
from all_actions import WrongExpression
from points24 import ExplainingTeam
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
        ({"api_type": "ollama", "api_key": "ollama"}, {}, FREE),
        ({"base_url": "http://localhost:11434/v1", "api_key": "ollama"}, {}, FREE),
        (KEY | {"api_type": "ollama", "base_url": "ollama.com"}, {}, CAUTIOUS),
        ({"api_type": "openai", "base_url": "https://box.invalid/v1?key=secret"}, {}, CAUTIOUS),
        (KEY | {"model": "qwen-plus"}, {}, (0.55, 1.66)),
        (KEY | {"pricing_plan": "qwen-plus"}, {}, (0.55, 1.66)),
        (KEY | {"model": "qwen2.5-3b-instruct"}, {}, CAUTIOUS),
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
    assert game.count("it is assumed to be $15 for a million tokens in, and $75 for a million out") == 2
    assert "The models have cost $4.503, for 200 tokens in and 60,000 out. The budget is $3." in game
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
    assert "The models have cost $0.036" in console.file.getvalue()


def costing(tokens, text="\\boxed{24}"):
    """Reply as a server that counts so many tokens, in a stream or not."""

    def answer(handler):
        usage = {"prompt_tokens": 100, "completion_tokens": tokens, "total_tokens": 100 + tokens}
        choice = {"index": 0, "delta" if handler.body.get("stream") else "message": {"content": text}}
        body = {"choices": [choice | {"finish_reason": "stop"}], "usage": usage}
        if not handler.body.get("stream"):
            return handler.begin(200, body)
        events = f"data: {json.dumps(body)}\n\ndata: [DONE]\n\n".encode()
        return handler.begin(200, events, headers={"Content-Type": "text/event-stream"})

    return answer


@pytest.mark.parametrize("job", ["judging", "direct"])
@pytest.mark.parametrize("tokens", [2000, 9000], ids=["within max_token", "thinking beyond it"])
@pytest.mark.parametrize("parallel", [1, 8, 64])
def test_at_most_one_request_goes_over_and_every_reply_is_recorded(server, write_settings, home, parallel, tokens, job):
    write_settings(base_url=f"{server.url}/v1", model="new", **KEY)
    server.script("new", costing(tokens))
    command = [GRADE24, "--jobs", job, "--hands", "70", "--parallel", parallel, "--out", out := home / "run.jsonl"]
    done, each = run_script(*command), CAUTIOUS.of(100, tokens)
    assert done.returncode == 2
    assert 3 <= len(server.requests) * each < 3 + each
    assert sum(json.loads(line)["calls"] for line in out.read_text().splitlines()) == len(server.requests)
    assert f"The models have cost ${len(server.requests) * each:g}," in done.stderr
    assert "and output_price.\nThe --investment is used up. Run the command again" in done.stderr


def test_the_advice_at_an_assumed_price_works(server, write_settings, home):
    write_settings(**(settings := {"base_url": f"{server.url}/v1", "model": "new"} | KEY))
    server.script("new", costing(2000))
    command = [GRADE24, "--jobs", "judging", "--hands", "15", "--out", home / "run.jsonl"]
    assert run_script(*command).returncode == 2
    write_settings(**settings, input_price=0.3, output_price=1.2)
    assert (run_script(*command).returncode, len(server.requests)) == (0, 30)


@pytest.mark.parametrize("price", [{}, KEY | {"input_price": 0.3, "output_price": 1.2}], ids=["free", "cheap"])
def test_requests_that_cannot_spend_the_rest_do_not_wait(server, write_settings, price):
    write_settings(base_url=f"{server.url}/v1", model="new", **price)
    all_are_in_flight = threading.Barrier(4, timeout=10)
    server.script("new", lambda handler: (all_are_in_flight.wait(), "\\boxed{24}")[1])
    assert run_script(GRADE24, "--jobs", "judging", "--hands", "2", "--parallel", "4").returncode == 0


class Think(Action):
    async def run(self, history=None):
        return await self._aask("Think")


def thinkers(way, config):
    """Give two roles that wake each other for ever, and whose model MetaGPT's `invest` does not see."""

    class Thinker(Role):
        async def _act(self):
            action = {"its own config": self.rc.todo, "made in _act": Think(), "both": Think(config=config)}[way]
            return Message((await asyncio.gather(action.run(), action.run()))[0], cause_by=Think)

    watch = [UserRequirement, Think]
    return [Thinker(name=name, profile=name, actions=[Think(config=config)], watch=watch) for name in ("Al", "Bea")]


@pytest.mark.parametrize("way", ["its own config", "made in _act", "both"])
def test_an_explaining_team_counts_every_model_and_a_plain_team_stays_as_it_is(server, write_settings, capsys, way):
    write_settings(**(settings := {"base_url": f"{server.url}/v1", "model": "new"} | KEY))
    server.script("new", costing(4000))
    requests = []
    for kind in ExplainingTeam, Team:
        (team := kind(roles=thinkers(way, Config.from_llm_config(settings)))).invest(3.0)
        asyncio.run(team.run(n_round=6, idea="Go"))
        requests.append(len(server.requests))
        server.requests.clear()
    assert requests == [10, 24]  # each costs $0.3015
    said = capsys.readouterr().err
    assert "The models have cost $3.015" in said
    assert "config2.yaml with its input_price and output_price" in said


@pytest.mark.parametrize("price, requests", [({}, 10), ({"input_price": 0, "output_price": 0}, 16)])
def test_the_tutorials_version_2_keeps_to_its_investment_at_the_price_in_its_files(
    server, write_settings, price, requests
):
    for file in "config2.yaml", "qwen2.5-math.yaml":
        write_settings(file, base_url=f"{server.url}/v1", model="new", **KEY, **price)
    server.script("new", costing(4000, "1 2 3 4"))
    done = run_python(ROOT / "examples/from_scratch_v2.py", typed="deal\n" * 15)
    assert (done.returncode, len(server.requests)) == (0, requests)
    assert ("is assumed to be $15" in done.stderr) == (not price)


def test_a_request_that_goes_round_aask_is_counted_too(server):
    class Batch(Action):
        async def run(self, history):
            return await self.llm.aask_batch(["One", "Two"])

    server.script("new", costing(4000))
    config = Config.from_llm_config({"base_url": f"{server.url}/v1", "model": "new"} | KEY)
    team = ExplainingTeam(roles=[Role(name="Al", actions=[Batch(config=config)])])
    asyncio.run(team.run(idea="Go"))
    assert team.cost_manager.total_cost == pytest.approx(0.603)
