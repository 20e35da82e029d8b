"""A loopback model server whose replies and faults are scripted."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ScriptedServer:
    """`script` gives each model its replies in order; the last one repeats. Other models are not installed.

    A reply is text, or a function of the request handler that returns text or answers by itself.
    """

    def __init__(self):
        self.scripts, self.requests, self.port = {}, [], 0
        self.closing = threading.Event()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def script(self, model, *replies):
        self.scripts[model] = list(replies)

    def prompts(self, model):
        return [request["messages"][-1]["content"] for request in self.requests if request["model"] == model]

    def start(self):
        self.http = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.http.owner, self.port = self, self.http.server_port
        threading.Thread(target=self.http.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.http.shutdown()
        self.http.server_close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.stop()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.owner = self.server.owner
        if not (sent := self.rfile.read(int(self.headers["Content-Length"]))):
            return None  # the request was called off
        self.body = json.loads(sent)
        self.prompt = self.body["messages"][-1]["content"]
        key = self.headers["Authorization"] or self.headers["X-Api-Key"] or self.headers["Api-Key"]
        self.owner.requests.append(self.body | {"path": self.path, "authorization": key, "headers": str(self.headers)})
        replies = self.owner.scripts.get(self.body["model"])
        if not replies:
            return self.begin(404, {"error": f"model '{self.body['model']}' not found"})
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        with suppress(ConnectionError):
            if (text := reply(self) if callable(reply) else reply) is not None:
                self.answer(text)

    def answer(self, text, thinking="", reason="stop"):
        if "/chat/completions" in self.path and self.body.get("stream"):  # as MetaGPT's own provider asks
            usage = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}
            chunk = {"choices": [{"delta": {"content": text}, "finish_reason": reason}], "usage": usage}
            events = f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode()
            return self.begin(200, events, headers={"Content-Type": "text/event-stream"})
        if "/chat/completions" in self.path:
            choice = {"message": {"content": text, "reasoning": thinking}, "finish_reason": reason}
            return self.begin(200, {"choices": [choice], "usage": {"prompt_tokens": 1000, "completion_tokens": 100}})
        if self.path.endswith("/messages"):  # Anthropic's API
            usage = {"input_tokens": 1000, "output_tokens": 100}
            return self.begin(200, {"content": [{"type": "text", "text": text}], "usage": usage, "stop_reason": reason})
        end = {"done": True, "done_reason": reason, "prompt_eval_count": 10, "eval_count": 5}
        self.begin(200, piece("", thinking), piece(text[:3]), piece(text[3:]), piece("") | end)

    def begin(self, status, *chunks, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in chunks:
            self.wfile.write(chunk if isinstance(chunk, bytes) else json.dumps(chunk).encode() + b"\n")

    def log_message(self, *arguments):
        pass


def piece(text, thinking=""):
    return {
        "message": {"role": "assistant", "content": text} | ({"thinking": thinking} if thinking else {}),
        "done": False,
    }


def hang(handler):
    handler.owner.closing.wait(60)


def endless(handler):
    handler.begin(200)
    for _ in range(1_000_000):
        handler.wfile.write(json.dumps(piece("and on ")).encode() + b"\n")


def sends(status, *chunks, headers=None):
    return lambda handler: handler.begin(status, *chunks, headers=headers)
