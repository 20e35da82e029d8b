"""Where real services, proxies and reasoning models differ from the plain case. All are scripted here."""

import json
import select
import socket
import socketserver
import sys
import threading
from email.utils import formatdate
from importlib import reload

import pytest
from games import GRADE24, V2, play_v2, run_script
from scripted_models import perfect
from scripted_server import hang, sends

from points24.llm import clients
from points24.llm.faults import http_fault, wait_before_retry
from points24.llm.settings import load_models
from points24.rules.options import ModelOptions

RIGHT, HANDS = "1*2*3*4", "1 2 3 4;" * 5
JUDGED = "Verdicts from a model: 1, of which 1 right"


class Socks(socketserver.BaseRequestHandler):
    """A SOCKS5 proxy that notes the name which it is asked for, and leads only to the test's own model server."""

    def handle(self):
        self.request.recv(16)
        self.request.sendall(b"\x05\x00")
        asked = self.request.recv(300)
        self.server.names.append(asked[5 : 5 + asked[4]].decode())
        self.request.sendall(b"\x05\x00\x00\x01\x7f\x00\x00\x01\x00\x00")
        with socket.create_connection(("127.0.0.1", self.server.leads_to)) as onward:
            other = {self.request: onward, onward: self.request}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@pytest.fixture
def socks(server):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.names, proxy.leads_to, proxy.address = [], server.port, f"127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield proxy
        proxy.shutdown()


def v1_game(server, *lines, **options):
    return play_v2(server, *lines, **{"base_url": f"{server.url}/v1", "model": "m", "cards": HANDS} | options)


def grade(server, *arguments):
    common = ["--model", "m", "--base_url", f"{server.url}/v1", "--jobs", "judging", "--json"]
    return run_script(GRADE24, *common, *arguments)


def judging(done):
    return json.loads(done.stdout)["jobs"]["judging"]


@pytest.mark.parametrize(
    "variables",
    [
        {"ALL_PROXY": "socks5://{}"},
        {"all_proxy": "socks://{}"},
        {"HTTP_PROXY": "socks5h://{}", "NO_PROXY": "localhost,[::1]"},
        {"OLLAMA_HOST": "::1"},
        {"OLLAMA_HOST": '"127.0.0.1:1" '},
    ],
)
@pytest.mark.parametrize("path", ["", "/v1"])
def test_a_local_server_is_reached_whatever_the_environment(server, socks, variables, path, monkeypatch):
    server.script("m", perfect)
    for name, value in variables.items():
        monkeypatch.setenv(name, value.format(socks.address))
    monkeypatch.delitem(sys.modules, "ollama")  # importing it reads the variables too
    reload(clients)
    arguments = ["--base_url", server.url + path, "--model", "m", "--judge_model", "m", "--cards", HANDS]
    done = run_script(V2, *arguments, typed=f"{RIGHT}\n")
    assert (done.stderr, socks.names) == ("", [])
    assert JUDGED in done.stdout


@pytest.mark.parametrize(
    "host, url", [("::1", "[::1]:11434"), ("::", "[::1]:11434"), ("'box:1'", "box:1"), ("box ", "box:11434")]
)
def test_ollama_host_is_read_as_ollama_reads_it(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert load_models(ModelOptions()).deal.config.llm.base_url == f"http://{url}/api"


@pytest.mark.parametrize(
    "variable, scheme", [("ALL_PROXY", "socks"), ("ALL_PROXY", "socks5"), ("HTTP_PROXY", "socks5h")]
)
@pytest.mark.parametrize("path", ["", "/v1"])
def test_a_hosted_server_is_reached_through_the_proxy(server, socks, monkeypatch, variable, scheme, path):
    server.script("m", perfect)
    monkeypatch.setenv(variable, f"{scheme}://{socks.address}")
    monkeypatch.setenv("NO_PROXY", "localhost,[::1]")
    assert JUDGED in v1_game(server, RIGHT, base_url=f"http://models.invalid{path}", judge_model="m")
    assert socks.names == ["models.invalid"]


@pytest.mark.parametrize("scheme, cause", [("socks4", "cannot be used"), ("socks5", "cannot be reached")])
def test_a_proxy_that_fails_is_named(server, monkeypatch, scheme, cause):
    server.stop()
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:secret@127.0.0.1:{server.port}")
    game = v1_game(server, RIGHT, RIGHT, base_url="http://models.invalid/v1")
    assert game.count("ALL_PROXY") == game.count(cause) == 1
    assert "secret" not in game
    assert game.points == [10, 10]


@pytest.mark.parametrize("path", ["", "/v1"])
def test_a_proxys_own_502_names_its_variable(server, monkeypatch, path):
    server.script("m", sends(502))
    monkeypatch.setenv("HTTP_PROXY", server.url)
    game = v1_game(server, RIGHT, base_url=f"http://models.invalid{path}", judge_model="m")
    assert "the proxy in HTTP_PROXY" in game
    assert "ollama serve" not in game
    assert game.points == [10]


@pytest.mark.parametrize("message", ["Model Not Exist", "m is not a valid model ID", "The model `m` does not exist"])
def test_an_unknown_model_that_gets_a_400_costs_one_request(server, message):
    server.script("m", sends(400, {"error": {"message": message, "type": "invalid_request_error"}}))
    game = v1_game(server, cards=None, hands=1)
    assert len(server.requests) == 1
    assert "Check the name of the model" in game
    assert "later" not in game


@pytest.mark.parametrize("think", [False, True])
def test_dashscopes_switch_is_sent(server, think):
    server.script("m", perfect)
    assert JUDGED in v1_game(server, RIGHT, think=think)
    assert server.requests[0]["enable_thinking"] is think


@pytest.mark.parametrize("raw", ["out of GPUs", json.dumps({"error": {"message": "out of GPUs"}})])
@pytest.mark.parametrize("status", [200, 502])
def test_openrouters_cause_is_told(server, status, raw):
    server.script("m", sends(status, {"error": {"message": "Provider returned error", "metadata": {"raw": raw}}}))
    assert "(out of GPUs)" in v1_game(server, RIGHT)


@pytest.mark.parametrize(
    "text, reason", [("So", "insufficient_system_resource"), ("", "content_filter"), (" ", "stop")]
)
def test_a_reply_that_the_service_broke_off_spoils_its_trial(server, text, reason):
    server.script("m", lambda handler: handler.answer(text, reason=reason))
    done = grade(server, "--hands", "2")
    assert done.returncode == 2
    assert (judging(done)["errors"], judging(done)["shares"]) == (4, {})


def test_the_model_that_is_named_judges(server):
    server.script("m", perfect)
    game = v1_game(server, RIGHT)
    assert "Checking: m at" in game
    assert JUDGED in game
    assert server.requests[0]["temperature"] == 0


def thinker(switch):
    """It never ends its thinking, unless it gets this service's switch."""
    return lambda handler: perfect(handler) if switch.items() <= handler.body.items() else hang(handler)


@pytest.mark.parametrize(
    "switch",
    [
        {"reasoning_effort": "none"},
        {"thinking": {"type": "disabled"}},
        {"chat_template_kwargs": {"enable_thinking": False}},
    ],
)
def test_a_deal_needs_no_thinking_and_think_false_is_sent(server, switch):
    server.script("m", thinker(switch))
    assert "Deals from a model: 1 of 1" in v1_game(server, cards=None)
    assert JUDGED in v1_game(server, RIGHT, think=False)
    assert "try --think false" in v1_game(server, RIGHT, timeout=0.5)
    assert "Deals from a model: 0 of 1" in v1_game(server, cards=None, think=True, timeout=0.5)


def test_a_model_that_thinks_all_the_same_is_told_of_once(server):
    server.script("m", lambda handler: handler.answer("\\boxed{24}", thinking="Hmm."))
    assert v1_game(server, RIGHT, RIGHT, think=False).count("--think false does not work") == 1
    assert "--think" not in v1_game(server, RIGHT)


def as_openai(name):
    return {"error": {"message": f"Unknown parameter: '{name}'.", "param": name}}


def as_mistral(name):
    return {"message": {"detail": [{"loc": ["body", name], "msg": "Extra inputs are not permitted"}]}}


@pytest.mark.parametrize("says", [as_openai, as_mistral, lambda name: {"error": "Bad request"}])
def test_switches_that_a_server_refuses_are_dropped_once(server, says):
    def strict(handler):
        strangers = [name for name in ("thinking", "chat_template_kwargs") if name in handler.body]
        return handler.begin(400, says(strangers[0])) if strangers else perfect(handler)

    server.script("m", strict)
    assert "Verdicts from a model: 3" in v1_game(server, RIGHT, RIGHT, RIGHT, think=False)
    assert ["thinking" in request for request in server.requests[-3:]] == [False] * 3
    assert len(server.requests) <= 6


def test_ollamas_judge_that_cannot_think(server):
    refusal = sends(400, {"error": '"qwen2.5-math" does not support thinking'})
    server.script("qwen2.5-math", lambda handler: refusal(handler) if "think" in handler.body else perfect(handler))
    assert "Verdicts from a model: 2" in play_v2(server, RIGHT, RIGHT, cards=HANDS, think=True)
    assert len(server.requests) == 3


def test_sampling_settings_are_sent(server, home):
    (home / ".metagpt/config2.yaml").write_text("llm:\n  seed: 7\n  top_p: 0.5\n  stop: END\n")
    v1_game(server, RIGHT)
    assert [server.requests[0][name] for name in ("seed", "top_p", "stop")] == [7, 0.5, ["END"]]


def limited(seconds):
    return sends(429, {"error": {"message": "slow down"}}, headers={"Retry-After": seconds})


def test_a_rate_limit_is_waited_out(server):
    server.script("m", perfect, limited("0"), limited("0"), perfect)
    done = grade(server, "--hands", "2")
    assert (done.returncode, judging(done)["errors"], judging(done)["calls"], len(server.requests)) == (0, 0, 4, 6)


def test_how_long_and_how_often():
    config = load_models(ModelOptions()).deal.config.llm

    def waits(header, patient=True):
        fault = http_fault(config, 429, "", {"retry-after": header})
        return [wait_before_retry(fault, retries, patient) for retries in range(5)]

    assert waits("30") == [30] * 4 + [None]
    assert waits("") == [1, 2, 4, 8, None]
    assert waits(formatdate(0))[0] == 0
    assert waits("3600") == waits("30", patient=False) == [None] * 5
    assert waits("2", patient=False)[:2] == [2, None]


def test_a_run_that_lost_most_of_its_trials_fails(server):
    server.script("m", perfect, limited("0"))
    done = grade(server, "--hands", "2")
    assert (done.returncode, judging(done)["errors"], len(server.requests)) == (2, 3, 1 + 3 * 5)
    assert "Most trials" in done.stderr
    server.script("m", perfect, limited("3600"))
    assert grade(server, "--hands", "75").returncode == 2
    assert len(server.requests) == 16 + 1 + 10


@pytest.mark.parametrize(
    "body",
    [
        {"error": {"code": 502, "message": "Provider fell over"}},
        {
            "choices": [
                {"message": {"content": "Tr"}, "finish_reason": "error", "error": {"message": "Provider fell over"}}
            ]
        },
        b"<html><style>p {}</style><h1>Provider fell over</h1></html>",
    ],
)
def test_an_error_inside_a_200_spoils_one_trial(server, body):
    server.script("m", perfect, sends(200, body), perfect)
    done = grade(server, "--hands", "2")
    assert (done.returncode, judging(done)["errors"], judging(done)["shares"]["accuracy"]["of"]) == (0, 1, 3)
    assert "(Provider fell over)" in done.stderr


def test_finish_reason_error_is_no_wrong_answer(server):
    server.script("m", perfect, lambda handler: handler.answer("\\boxed{24}", reason="error"), perfect)
    assert judging(grade(server, "--hands", "2"))["shares"]["accuracy"]["share"] == 1


def test_a_bad_key_as_http_400_ends_the_run(server):
    words = "API key not valid. Please pass a valid API key."
    server.script("m", sends(400, [{"error": {"code": 400, "message": words, "status": "INVALID_ARGUMENT"}}]))
    done = grade(server)
    assert (done.returncode, len(server.requests)) == (2, 1)
    assert "refused the key" in done.stderr


def test_content_in_parts(server):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "\\boxed{1}"}]}
    parts = [{"type": "text", "text": "\\boxed{2"}, {"type": "text", "text": "4}"}, thinking]
    server.script("m", sends(200, {"choices": [{"message": {"content": parts}}]}))
    assert JUDGED in v1_game(server, RIGHT)


def test_a_redirect_names_the_new_address(server):
    server.script("m", sends(308, headers={"Location": "/new/v2/chat/completions"}))
    assert f"has moved to {server.url}/new/v2 (HTTP 308)" in v1_game(server, RIGHT)
    assert len(server.requests) == 1
