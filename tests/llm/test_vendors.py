"""Our own clients serve the vendors, on either install. Each server here is scripted after the vendor's manual."""

import asyncio
import json

import pytest
from games import GRADE24, play_v2, run_script
from metagpt.actions import Action
from metagpt.config2 import Config
from scripted_models import perfect
from scripted_server import sends

from game_judger_v2 import CheckExpression
from points24.llm.settings import load_models
from points24.rules.options import ModelOptions

KEY, RIGHT, HANDS = "sk-secret", "1*2*3*4", "1 2 3 4;" * 3
JUDGED = "Verdicts from a model: 1, of which 1 right"
VENDORS = ["dashscope", "zhipuai", "ark", "gemini", "azure", "anthropic"]
DASHSCOPE = "https://dashscope.aliyuncs.com/compatible-mode/v1"
ZHIPU = "https://open.bigmodel.cn/api/paas/v4"
ARK = "https://ark.cn-beijing.volces.com/api/v3"
GEMINI = "https://generativelanguage.googleapis.com/v1beta/openai"


def judging(*arguments):
    done = run_script(GRADE24, "--jobs", "judging", "--hands", "1", "--json", *arguments)
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    "api_type, written, asked",
    [
        ("dashscope", None, DASHSCOPE),
        ("dashscope", "https://dashscope.aliyuncs.com/api/v1/", DASHSCOPE),
        ("dashscope", "dashscope-intl.aliyuncs.com/api/v1", DASHSCOPE.replace("scope.", "scope-intl.")),
        ("dashscope", "https://api.openai.com/v1", DASHSCOPE),
        ("dashscope", "https://relay.invalid", "https://relay.invalid/v1"),
        ("dashscope", "https://relay.invalid/api/v1", "https://relay.invalid/api/v1"),
        ("zhipuai", "https://open.bigmodel.cn", ZHIPU),
        ("zhipuai", "https://open.bigmodel.cn/api/paas/v3/model-api", ZHIPU),
        ("zhipuai", f"{ZHIPU}/chat/completions", ZHIPU),
        ("zhipuai", "https://open.bigmodel.cn/api/coding/paas/v4", "https://open.bigmodel.cn/api/coding/paas/v4"),
        ("ark", None, ARK),
        ("gemini", "https://generativelanguage.googleapis.com", GEMINI),
        ("gemini", "https://generativelanguage.googleapis.com/v1beta", GEMINI),
        ("gemini", f"{GEMINI}/", GEMINI),
    ],
)
def test_a_vendors_older_address_or_none_leads_to_its_openai_api(write_settings, api_type, written, asked):
    settings = {"api_type": api_type, "api_key": KEY, "model": "m"} | ({"base_url": written} if written else {})
    write_settings(**settings)
    from_a_file = load_models(ModelOptions()).deal.config.llm
    from_a_program = CheckExpression(Config.from_llm_config(settings)).llm.config
    assert [(config.base_url, config.api_key) for config in (from_a_file, from_a_program)] == [(asked, KEY)] * 2


@pytest.mark.parametrize("api_type", VENDORS)
def test_a_relay_gets_its_key_through_the_proxy_and_nothing_from_variables(
    server, write_settings, monkeypatch, api_type
):
    for variable in "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "AZURE_OPENAI_AD_TOKEN", "ANTHROPIC_AUTH_TOKEN":
        monkeypatch.setenv(variable, "from-a-variable")
    prices = {"input_price": 1000, "output_price": 20_000}
    write_settings(
        api_type=api_type, base_url="http://relay.invalid", proxy=server.url, api_key=KEY, model="m", **prices
    )
    server.script("m", perfect)
    assert "The models have cost $3," in play_v2(server, RIGHT, RIGHT, cards=HANDS, base_url=None)
    (request,) = server.requests
    assert request["path"].startswith("http://relay.invalid/")
    assert KEY in request["authorization"]
    assert "from-a-variable" not in request["headers"]


@pytest.mark.parametrize(
    "settings, path",
    [
        ({"api_type": "azure", "api_version": "1"}, "/openai/deployments/m/chat/completions?api-version=1"),
        ({"api_type": "azure"}, "/openai/v1/chat/completions"),
        ({"api_type": "ark", "model": "a name", "endpoint": "m", "path": "/api/v3"}, "/api/v3/chat/completions"),
        ({"api_type": "openai", "path": "/v1?key=secret"}, "/v1/chat/completions?key=secret"),
        ({"api_type": "anthropic", "path": "/v1"}, "/v1/messages"),
    ],
)
def test_where_a_request_goes(server, write_settings, settings, path):
    settings = settings | {"model": settings.get("model", "m").replace(" ", "-")}
    write_settings(base_url=server.url + settings.pop("path", ""), api_key=KEY, **settings)
    server.script("m", perfect)
    assert JUDGED in play_v2(server, RIGHT, cards=HANDS, base_url=None)
    assert server.requests[0]["path"] == path


def test_a_flags_model_takes_the_place_of_arks_endpoint(server, write_settings):
    write_settings(api_type="ark", base_url=server.url, api_key=KEY, endpoint="ep-1")
    server.script("m", perfect)
    assert JUDGED in play_v2(server, RIGHT, cards=HANDS, base_url=None, model="m")


@pytest.mark.parametrize(
    "api_type, reason, count",
    [
        ("zhipuai", "network_error", "errors"),
        ("zhipuai", "sensitive", "errors"),
        ("zhipuai", "model_context_window_exceeded", "capped"),
        ("anthropic", "max_tokens", "capped"),
    ],
)
def test_a_reply_that_the_model_did_not_finish_is_no_wrong_answer(server, write_settings, api_type, reason, count):
    write_settings(api_type=api_type, base_url=server.url, api_key=KEY, model="m")
    server.script("m", lambda handler: handler.answer("So \\boxed{1}", reason=reason))
    job = judging()["jobs"]["judging"]
    assert (job[count], job["shares"]) == (2, {})


@pytest.mark.parametrize("can_think", [True, False])
def test_json_mode_gives_way_to_thinking_and_the_card_says_if_thinking_was_refused(server, write_settings, can_think):
    def dashscope(handler):
        if handler.body.get("enable_thinking") and "response_format" in handler.body:
            return handler.begin(400, {"message": "Json mode response is not supported when enable_thinking is true"})
        if "enable_thinking" in handler.body and not can_think:
            return handler.begin(400, {"message": "The value of the enable_thinking parameter is restricted"})
        return handler.answer('{"cards": [1, 2, 3, 4]}', thinking="Hm." * can_think)

    write_settings(api_type="dashscope", base_url=server.url, api_key=KEY, model="m", think=True)
    server.script("m", dashscope)
    card = json.loads(run_script(GRADE24, "--jobs", "dealing", "--hands", "1", "--json").stdout)
    assert ("enable_thinking" in server.requests[-1], "response_format" in server.requests[-1]) == (can_think, False)
    assert ("think" in card["sampling"]["deal"]) == can_think


def test_a_stream_may_think_for_longer_than_max_token_and_all_of_it_is_counted(server, write_settings):
    thought = f"data: {json.dumps({'choices': [{'delta': {'reasoning_content': 'hm'}}], 'id': 'x' * 200})}\n\n"
    usage = {"prompt_tokens": 10, "completion_tokens": 5001}
    end = {"choices": [{"delta": {"content": "\\boxed{24}"}, "finish_reason": "stop"}], "usage": usage}
    events = f"{thought * 5000}data: {json.dumps(end)}\n\n".encode()
    write_settings(api_type="dashscope", base_url=server.url, api_key=KEY, model="m", max_token=100)
    server.script("m", sends(200, events, headers={"Content-Type": "text/event-stream"}))
    job = judging()["jobs"]["judging"]
    assert (job["errors"], job["tokens"]) == (0, 2 * 5011)


def test_each_field_that_gemini_does_not_know_is_dropped_once(server, write_settings):
    def gemini(handler):
        strangers = [name for name in ("thinking", "chat_template_kwargs", "enable_thinking") if name in handler.body]
        words = "\n".join(
            f'Invalid JSON payload received. Unknown name "{name}": Cannot find field.' for name in strangers
        )
        return handler.begin(400, [{"error": {"code": 400, "message": words}}]) if strangers else perfect(handler)

    write_settings(api_type="gemini", base_url=server.url, api_key=KEY, model="m", think=False)
    server.script("m", gemini)
    assert "Verdicts from a model: 2, of which 2" in play_v2(server, RIGHT, RIGHT, cards=HANDS * 2, base_url=None)
    assert [request["reasoning_effort"] for request in server.requests] == ["none"] * 5


@pytest.mark.parametrize(
    "settings, prompt, context", [({}, "Hello", None), ({}, "1 2 " * 900, 8192), ({"context_length": 999}, "Hi", 999)]
)
def test_ollama_keeps_its_own_context_unless_more_is_needed_or_set(server, write_settings, settings, prompt, context):
    write_settings(base_url=server.url, model="m", **settings)
    server.script("m", "Yes")
    asyncio.run(Action()._aask(prompt))
    assert server.requests[0]["options"].get("num_ctx") == context
