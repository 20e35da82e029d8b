import pytest
from games import play_v2

from points24.llm.clients import providers
from points24.llm.clients.services import api_url
from points24.llm.settings import load_models
from points24.rules.options import ModelOptions
from points24.rules.phrase import Problem
from points24.texts.wording import Texts

PLAIN = 'llm:\n  api_type: "ollama"\n  model: "mine"  # 注释\n  base_url: "http://box:1234/api"\n'


@pytest.fixture
def write(home):
    def write_file(content, name="config2.yaml"):
        (home / ".metagpt" / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write_file


def settings(job="deal", **options):
    llm = getattr(load_models(ModelOptions(**options)), job).config.llm
    return llm.model, llm.base_url


def test_strongest_first(write, monkeypatch):
    assert settings() == settings("solve") == ("qwen2.5", "http://127.0.0.1:11434/api")
    assert settings("check") == ("qwen2.5-math", "http://127.0.0.1:11434/api")
    monkeypatch.setenv("OLLAMA_HOST", "0.0.0.0:99")
    assert settings() == ("qwen2.5", "http://127.0.0.1:99/api")
    write(PLAIN)
    write("llm:\n  model: judge\n", "qwen2.5-math.yaml")
    assert settings() == ("mine", "http://box:1234/api")
    assert settings("check") == ("judge", "http://127.0.0.1:99/api")
    flags = {"model": "a", "judge_model": "b", "prodigy_model": "c", "base_url": "flag:1"}
    assert [settings(job, **flags) for job in ("deal", "check", "solve")] == [(m, "http://flag:1/api") for m in "abc"]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace("  ", "\u00a0\u00a0"),
        PLAIN.replace("  ", "\u3000"),
        PLAIN.replace("  ", "\t"),
        PLAIN.replace('"mine"', "“mine”").replace("model: ", "model："),
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        f"```yaml\n{PLAIN}```\n".replace("mine", "ｍｉｎｅ"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("gbk"),
        PLAIN.replace("  ", "\u3000").encode("gbk"),
        PLAIN.replace("  # 注释", "").replace("  ", "\u3000\u3000").encode("gbk"),
        PLAIN.replace("注释", "café").replace("  ", "\u00a0\u00a0").encode("cp1252"),
        PLAIN.replace("注释", "設定").encode("shift_jis"),
        PLAIN.replace("llm:", "LLM:").replace("model:", "Model:"),
        "models:\n  mine:\n    api_type: ollama\n    base_url: box:1234\n  second:\n    api_type: openai\n",
        "models:\n  other:\n    model: x\n" + PLAIN,
        PLAIN + "  CALC_USAGE: false\n  api_key:\n  seed: 1\nrepair_llm_output: true\n",
        PLAIN + "  api_key: YOUR_API_KEY\n",
        PLAIN.replace("http://box:1234/api", "box:1234/"),
        "base: &base\n  model: mine\n  base_url: other\nllm:\n  <<: *base\n  base_url: box:1234\n",
    ],
)
def test_settings_as_people_write_them(write, content):
    write(content)
    assert settings() == ("mine", "http://box:1234/api")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("llm:\n  model: a\n api_key: sk-secret\n", "line 3: this is not valid YAML"),
        ('llm:\n  api_key: "sk-secret\n  model: a\n', "line 2: this is not valid YAML"),
        ("llm:\n  api_key: *sk-secret\n", "line 2: this is not valid YAML"),
        ("llm:\nmodel: a\n", "line 2: the settings must be indented"),
        ("- llm\n", "line 1: the settings must be indented"),
        ("llm:\n  model: a\n  temperature: sk-secret\n", "line 3: temperature takes a number"),
        ("llm:\n  api_type: olama\n", "line 2: api_type takes one of openai"),
        ("llm:\n  api_type: deepseek\n", "use openai and its base_url"),
        ("llm:\n  api_type: llama_api\n", "use openai and its base_url"),
        ("llm:\n  base_url: http://box:port\n", "line 2: base_url takes an address"),
        ("llm:\n  model: [a, b]\n", "line 2: model takes"),
        ("llm:\n  model: a\n  model: b\n", "line 3: model is set twice"),
        ("llm:\n  api_type: openai\n  api_key: YOUR_API_KEY\n", "line 3: api_key is still the placeholder"),
        ("llm:\n  api_type: openai\n", "but no model"),
        (b"llm:\n\0\1", "line 2: this is not text"),
    ],
)
def test_a_broken_file_gets_its_name_line_and_cause(write, content, message):
    write(content)
    with pytest.raises(Problem) as problem:
        settings()
    said = Texts("en").of(problem.value)
    assert "config2.yaml" in said
    assert message in said
    assert "secret" not in said


@pytest.mark.parametrize(
    ("written", "api_type", "url"),
    [
        ("localhost", "ollama", "http://localhost:11434/api"),
        (":99", "ollama", "http://127.0.0.1:99/api"),
        ("[::]:99", "ollama", "http://[::1]:99/api"),
        ("https://box/ollama/api/", "ollama", "https://box/ollama/api"),
        ("http://box:1/api/chat", "ollama", "http://box:1/api"),
        ("http://box:1/v1", "ollama", "http://box:1/api"),
        ("127.0.0.1:1", "openai", "http://127.0.0.1:1/v1"),
        ("::1", "ollama", "http://[::1]:11434/api"),
        ("http://:11434", "ollama", "http://127.0.0.1:11434/api"),
        ("ollama.com", "ollama", "https://ollama.com/api"),
        ("box:443", "ollama", "https://box/api"),
        ("http://box:3000/api", "openai", "http://box:3000/api"),
        ("http://box:11434/api", "openai", "http://box:11434/v1"),
        ("http://box:1/v1/chat/completions", "openai", "http://box:1/v1"),
        ("wss://spark.example/v3.5/chat", "spark", "wss://spark.example/v3.5/chat"),
        ("service.example/v2/", "openai", "https://service.example/v2"),
    ],
)
def test_addresses(written, api_type, url):
    assert api_url(written, api_type) == url


@pytest.mark.parametrize("address", ["http://", "ftp://box", "two words", "box:99999", "a..b"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(Problem, match="--base_url"):
        settings(base_url=address)


def test_settings_reach_the_server_and_the_key_never_the_screen(write_settings, home, server):
    write_settings(
        api_type="ollama", base_url=server.url, model="mine", api_key="sk-secret", temperature=1.25, max_token=77
    )
    write_settings("qwen2.5-math.yaml")
    server.script("mine", lambda handler: handler.begin(500, {"error": "bad key sk-secret"}))
    server.script("qwen2.5-math", "True")
    game = play_v2(server, "help", "help", "help")
    deal = server.requests[0]
    assert (deal["options"], deal["authorization"]) == ({"temperature": 1.25, "num_predict": 77}, "Bearer sk-secret")
    assert {r["options"]["temperature"] for r in server.requests if r["model"] == "qwen2.5-math"} == {0}
    assert f"Dealing: mine at {server.url}/api, from --base_url and {home / '.metagpt/config2.yaml'}" in game
    assert "Checking: qwen2.5-math at" in game
    assert "bad key ***" in game
    assert "secret" not in game
    assert "secret" not in play_v2(server, base_url=server.url.replace("//", "//me:secret@"))


@pytest.mark.parametrize(
    ("api_type", "model"),
    [("openai", "gpt-4"), ("anthropic", "claude-3-opus-20240229")],
)
def test_investment_stops_a_priced_model(write_settings, server, api_type, model):
    write_settings(api_type=api_type, model=model, api_key="sk-test", calc_usage=False, base_url=server.url)
    server.script(model, "[1, 2, 3, 4]", "[1, 2, 3, 5]", "nonsense")
    game = play_v2(server, *["deal"] * 9, investment=0.06 if api_type == "anthropic" else 0.08)
    assert game.deals[:2] == ["1 2 3 4", "1 2 3 5"]
    assert len(server.requests) == 3
    assert "The models have cost $" in game
    assert "Thanks for playing" in game


def service(job="deal", **options):
    llm = getattr(load_models(ModelOptions(**options)), job).config.llm
    return llm.api_type.value, llm.model, llm.base_url


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("{api_key: sk-x, model: gpt-4-turbo}", ("openai", "gpt-4-turbo", "https://api.openai.com/v1")),
        ("{api_key: sk-x, model: m, base_url: 'https://h.example'}", ("openai", "m", "https://h.example/v1")),
        ("{api_type: openai, model: m, base_url: 'http://box:3000/api'}", ("openai", "m", "http://box:3000/api")),
        ("{api_key: k123, model: m, base_url: 'box:11434'}", ("ollama", "m", "http://box:11434/api")),
        ("{model: m, base_url: box}", ("ollama", "m", "http://box:11434/api")),
        ("{api_type: zhipuai, api_key: k, model: glm-4}", ("zhipuai", "glm-4", "https://open.bigmodel.cn/api/paas/v4")),
        (
            "{api_type: gemini, api_key: k, model: g}",
            ("gemini", "g", "https://generativelanguage.googleapis.com/v1beta/openai"),
        ),
        (
            "{api_type: spark, app_id: 1, api_secret: s, domain: d, base_url: 'wss://s.example/c'}",
            ("spark", None, "wss://s.example/c"),
        ),
        (
            "{api_type: qianfan, access_key: a, secret_key: s, endpoint: e}",
            ("qianfan", None, "https://aip.baidubce.com"),
        ),
        ("{api_type: ark, api_key: k, endpoint: ep-1}", ("ark", None, "https://ark.cn-beijing.volces.com/api/v3")),
    ],
)
def test_a_dealer_that_is_elsewhere_judges_too(write, content, expected):
    write(f"llm: {content}")
    assert service() == service("check") == expected
    assert load_models(ModelOptions()).check.config.llm.temperature == 0


def test_a_local_dealer_leaves_the_judge_his_own_model(write):
    write("llm: {model: m, base_url: 'http://localhost:11434/api'}")
    assert service()[:2] == ("ollama", "m")
    assert service("check")[:2] == ("ollama", "qwen2.5-math")


@pytest.mark.parametrize(
    "flags",
    [
        {"base_url": "http://box:1234/v1"},
        {"base_url": "http://box:1234/v1/chat/completions"},
        {"base_url": "box:1234", "api_type": "openai"},
    ],
)
def test_flags_reach_an_openai_compatible_server(flags):
    assert service(model="m", **flags) == ("openai", "m", "http://box:1234/v1")


def test_ollamas_own_variables(server, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", f"http://:{server.port}")
    monkeypatch.setenv("OLLAMA_API_KEY", "cloud-secret")
    server.script("qwen2.5", lambda handler: handler.begin(500, {"error": "bad cloud-secret"}))
    assert "bad ***" in play_v2(server, base_url=None)
    assert server.requests[0]["authorization"] == "Bearer cloud-secret"


@pytest.mark.parametrize("path", ["", "/v1"])
def test_a_login_in_the_address_is_used_and_never_printed(server, path):
    address = server.url.replace("//", "//me:se%40cret@") + path
    server.script(
        "qwen2.5",
        lambda handler: handler.begin(500, {"error": f"{address} se@cret {handler.headers['Authorization']}"}),
    )
    game = play_v2(server, base_url=address)
    assert server.requests[0]["authorization"] == "Basic bWU6c2VAY3JldA=="
    assert "HTTP 500" in game
    assert "cret" not in game
    assert "bWU6" not in game


def test_a_vendor_on_the_light_install_names_the_command(write, server, monkeypatch):
    monkeypatch.setattr(providers, "full_install", lambda: False)
    write("llm: {api_type: qianfan, api_key: sk-x, model: ernie}")
    with pytest.raises(Problem) as problem:
        play_v2(server)
    assert "`poetry install`" in Texts("en").of(problem.value)
