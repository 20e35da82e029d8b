"""A key goes only to the server that it was written for. Other servers' settings are loaded, but never asked."""

import pytest
from games import GRADE24, play_v2, run_script
from scripted_models import perfect
from scripted_server import ScriptedServer, sends

from points24.llm.keys import NO_KEY, api_key_of
from points24.llm.settings import load_models
from points24.rules.options import ModelOptions

KEY = "sk-secret"
DEEPSEEK = {"api_type": "openai", "base_url": "https://api.deepseek.com", "api_key": KEY, "model": "m"}
ALL_JOBS = {"model": "m", "judge_model": "m", "prodigy": "direct", "hands": 2}


def keys_sent(server):
    assert server.requests
    return {request["authorization"] for request in server.requests} - {None, f"Bearer {NO_KEY}"}


@pytest.mark.parametrize("path, api_type", [("/v1", None), ("", "ollama"), ("", "openai")])
def test_no_job_sends_a_key_to_another_server(server, write_settings, monkeypatch, path, api_type):
    write_settings(**DEEPSEEK)
    write_settings("qwen2.5-math.yaml", **DEEPSEEK)
    monkeypatch.setenv("OLLAMA_API_KEY", KEY)
    server.script("m", perfect)
    play_v2(server, "1*2*3*4", "help", cards="1 2 3 4", base_url=server.url + path, api_type=api_type, **ALL_JOBS)
    assert {prompt[:4] for prompt in server.prompts("m")} == {"Deal", "What", "Make"}
    flags = ["--api_type", api_type] if api_type else []
    assert run_script(GRADE24, "--model", "m", "--hands", "1", "--base_url", server.url + path, *flags).returncode == 0
    assert keys_sent(server) == set()


@pytest.mark.parametrize(
    "file, flags, is_sent",
    [
        (DEEPSEEK, {}, True),
        (DEEPSEEK, {"base_url": "https://API.deepseek.com:443/beta"}, True),
        (DEEPSEEK, {"api_type": "anthropic"}, True),
        (DEEPSEEK, {"base_url": "http://api.deepseek.com"}, False),
        (DEEPSEEK, {"base_url": "https://api.deepseek.com:8443"}, False),
        (DEEPSEEK, {"base_url": "https://api.deepseek.com@other.invalid"}, False),
        (DEEPSEEK, {"api_type": "bedrock"}, False),  # whose client ignores the address
        ({"api_key": KEY, "model": "m"}, {}, True),
        ({"api_key": KEY, "model": "m"}, {"api_type": "mistral"}, False),
        ({"api_key": KEY, "model": "m"}, {"api_type": "ollama"}, False),
        ({"api_key": KEY, "api_type": "ollama"}, {"base_url": "ollama.com"}, True),
        ({"api_key": KEY, "api_type": "ollama"}, {"base_url": "box.invalid"}, False),
        ({"api_key": KEY, "api_type": "azure", "model": "m"}, {"base_url": "box.invalid"}, False),
        ({"base_url": f"me:{KEY}@box.invalid", "api_type": "openai", "model": "m"}, {}, True),
        ({"base_url": f"me:{KEY}@box.invalid", "api_type": "openai", "model": "m"}, {"api_type": "ollama"}, False),
        ({"secret_key": KEY, "api_type": "qianfan"}, {"base_url": "box.invalid"}, False),
    ],
)
def test_a_key_belongs_to_the_origin_that_its_file_names_or_to_the_vendors(write_settings, file, flags, is_sent):
    write_settings(**file)
    write_settings("qwen2.5-math.yaml", **file)
    models = load_models(ModelOptions(**flags))
    assert [KEY in str(job.config.llm.model_dump()) for job in models] == [is_sent] * 3


@pytest.mark.parametrize(
    "host, address, is_sent",
    [
        ("", "ollama.com", True),
        ("", "https://ollama.com/v1", True),
        ("", None, False),
        ("box.invalid", None, True),
        ("box.invalid", "box.invalid:11434/api", True),
        ("box.invalid", "box.invalid:1", False),
        ("no address", "http://ollama.com", False),
    ],
)
def test_ollamas_variable_belongs_to_its_cloud_and_to_its_host(monkeypatch, host, address, is_sent):
    monkeypatch.setenv("OLLAMA_HOST", host)
    monkeypatch.setenv("OLLAMA_API_KEY", KEY)
    assert (api_key_of(load_models(ModelOptions(base_url=address)).deal.config.llm) == KEY) is is_sent


@pytest.mark.parametrize("status", [401, 403])
def test_a_server_that_wants_the_key_gets_a_message_that_says_where_to_put_it(server, write_settings, home, status):
    write_settings(**DEEPSEEK)
    server.script("m", sends(status, {"error": "no key"}))
    file = home / ".metagpt/config2.yaml"
    told = f"The one in {file} is for another server, so it was not sent. Put this server's base_url and its api_key"
    assert f"{told} into {file}." in play_v2(server, hands=1)


def test_so_does_an_ollama_that_the_variable_is_not_for(server, monkeypatch):
    monkeypatch.setenv("OLLAMA_API_KEY", KEY)
    server.script("qwen2.5", sends(401, {"error": "no key"}))
    assert "The one in OLLAMA_API_KEY is for another server" in play_v2(server, hands=1)


@pytest.mark.parametrize("api_type", ["ollama", "openai", "anthropic", "azure", "dashscope"])
def test_a_key_does_not_follow_a_redirect(server, write_settings, api_type):
    write_settings(api_type=api_type, base_url=server.url, api_key=KEY, model="m")
    with ScriptedServer() as other:
        server.script("m", lambda handler: handler.begin(307, headers={"Location": other.url + handler.path}))
        play_v2(server, hands=1)
    assert KEY in keys_sent(server).pop()
    assert KEY not in str(other.requests)
