"""A model is asked as its user said, and only its reply is read."""

import asyncio
import json

import pytest
from games import play_v2
from metagpt.actions import Action
from scripted_server import sends

from game_judger_v2 import CheckExpression

RIGHT, HANDS = "1*2*3*4", "1 2 3 4;" * 4
JUDGED = "Verdicts from a model: 2, of which 2 right"
ONLY_STREAMS = "This model only support stream mode, please enable the stream parameter to access the model."
THINKS_IN_A_STREAM = "parameter.enable_thinking must be set to false for non-streaming calls"
PROVIDERS = ["ollama", "openai", "anthropic"]


@pytest.fixture
def judge_twice(server):
    def play(*replies, **options):
        server.script("m", *replies)
        settings = {"base_url": f"{server.url}/v1", "model": "m", "judge_model": "m", "cards": HANDS} | options
        return play_v2(server, RIGHT, RIGHT, **settings)

    return play


def streaming(*events, refusal=ONLY_STREAMS):
    """Refuse a request that is not for a stream, and else send these events."""
    lines = [f"data: {event if isinstance(event, str) else json.dumps(event)}\r\n\r\n".encode() for event in events]
    stream, refuse = sends(200, b": waiting\n\n", *lines), sends(400, {"error": {"message": refusal}})
    return lambda handler: stream(handler) if handler.body.get("stream") else refuse(handler)


def delta(finish_reason=None, **fields):
    return {"choices": [{"delta": fields, "finish_reason": finish_reason}], "usage": None}


STREAM = [delta(reasoning_content="\\boxed{1}"), delta(content="\\boxed{2"), delta(content="4}"), delta("stop")]


@pytest.mark.parametrize("ours", [False, True], ids=["a learner's Action", "one of ours"])
@pytest.mark.parametrize("api_type", PROVIDERS)
def test_what_a_program_sets_on_an_actions_model_is_sent(server, write_settings, api_type, ours):
    write_settings(api_type=api_type, base_url=server.url, api_key="sk-mine", model="first", max_token=50)
    server.script("first", "24")
    server.script("second", "24")
    changed, other = (CheckExpression() if ours else Action() for _ in range(2))

    async def ask():
        await changed._aask("Before")
        await other._aask("Another")
        changed.llm.model = "second"
        changed.llm.config.temperature, changed.llm.config.max_token = 0.25, 77
        await changed._aask("After")
        await other._aask("Another")

    asyncio.run(ask())
    assert [request["model"] for request in server.requests] == ["first", "first", "second", "first"]
    sent = server.requests[2].get("options", server.requests[2])
    assert sent.get("num_predict", sent.get("max_tokens")) == 77
    assert sent.get("temperature") == 0.25


@pytest.mark.parametrize("refusal, think", [(ONLY_STREAMS, None), (THINKS_IN_A_STREAM, True)])
def test_a_model_that_must_stream_is_used_and_may_think(server, judge_twice, refusal, think):
    usage = {"choices": [], "usage": {"prompt_tokens": 1, "completion_tokens": 2}}
    assert JUDGED in judge_twice(streaming(*STREAM, usage, "[DONE]", refusal=refusal), think=think)
    assert [request.get("stream") for request in server.requests] == [None, True, True]
    assert [request.get("enable_thinking") for request in server.requests] == [think] * 3


@pytest.mark.parametrize(
    "events, told",
    [
        (STREAM[:3], "was cut off. Check"),
        ([*STREAM[:3], delta("length")], "cut off at 2048 tokens"),
        ([*STREAM[:3], {"error": {"message": "out of GPUs"}}], "(out of GPUs)"),
    ],
)
def test_a_stream_that_ends_badly_gives_no_verdict(judge_twice, events, told):
    game = judge_twice(streaming(*events))
    assert told in game
    assert "Verdicts from a model: 0" in game


@pytest.mark.parametrize("path", ["", "/v1"])
@pytest.mark.parametrize("thinking", ["It could be \\boxed{25}", '{"verdict": false}'])
def test_a_draft_in_the_thinking_is_no_verdict(server, judge_twice, path, thinking):
    game = judge_twice(lambda handler: handler.answer("", thinking), base_url=server.url + path, trust_model=True)
    assert game.points == [10, 10]
    assert "Verdicts from a model: 0" in game


@pytest.mark.parametrize("path", ["", "/v1"])
@pytest.mark.parametrize(
    "thinking, deals", [('{"cards": [3, 3, 8, 8]}', 1), ('Perhaps {"cards": [3, 3, 8, 8]}', 0), ("[3, 3, 8, 8]", 0)]
)
def test_the_thinking_is_the_reply_only_if_it_is_the_json_that_was_asked_for(server, path, thinking, deals):
    server.script("m", lambda handler: handler.answer("", thinking))
    assert f"Deals from a model: {deals} of 1" in play_v2(server, base_url=server.url + path, model="m", hands=1)


def test_anthropics_reply_may_begin_with_its_thinking(server, judge_twice):
    blocks = [{"type": "thinking", "thinking": "\\boxed{1}", "signature": "s"}, {"type": "text", "text": "\\boxed{24}"}]
    reply = sends(200, {"type": "message", "content": blocks, "usage": {"input_tokens": 1, "output_tokens": 2}})
    assert JUDGED in judge_twice(reply, base_url=server.url, api_type="anthropic")


@pytest.mark.parametrize(
    "prompt, max_token, context",
    [("word " * 1000, 2048, None), ("Hello", 4096, 8192), ("1 2 " * 1000, 2048, 8192), ("算" * 9000, 9, 16384)],
    ids=["both fit", "a long reply", "many digits", "Chinese"],
)
def test_ollama_is_given_a_context_that_holds_the_prompt_and_the_reply(
    server, write_settings, prompt, max_token, context
):
    write_settings(base_url=server.url, model="m", max_token=max_token)
    server.script("m", "Yes")
    asyncio.run(Action()._aask(prompt))
    assert server.requests[0]["options"].get("num_ctx") == context
