"""A served table and its pages in one process, over real sockets, for the benchmarks of the browser table."""

from points24 import prepare_metagpt

prepare_metagpt()

import asyncio
import io
import json
import re
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

from tornado.websocket import WebSocketClientConnection, websocket_connect

from play_24_points_game_v1 import play
from play_24_points_game_v2 import play as play_v2
from points24.rules.options import ModelOptions, Options
from points24.rules.play.clock import Clock
from points24.terminal.console import Console

HANDS = 1000
RIGHT, WRONG = "1*2*3*4", "1+2+3+4"


class QuickClock(Clock):
    """The break between hands, and the limit on a page's messages, would set the pace."""

    def now(self) -> float:
        return 1000 * super().now()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds / 1000)


class Terminal(Console):
    """It keeps only the link."""

    link = ""

    def write(self, line: Any) -> None:
        self.link = self.link or "".join(re.findall(r"http\S+", line.plain))

    def __init__(self) -> None:
        super().__init__(file=io.StringIO(), clock=QuickClock())
        self.typed: asyncio.Queue[str] = asyncio.Queue()

    async def listen(self) -> str:
        return await self.typed.get()


class Page:
    def __init__(self, socket: WebSocketClientConnection) -> None:
        self.socket = socket
        self.state: dict[str, Any] = {}

    def send(self, **request: object) -> None:
        self.socket.write_message(json.dumps(request))

    async def until(self, holds: Callable[[dict[str, Any]], object]) -> None:
        while not holds(self.state):
            self.state = json.loads(await self.socket.read_message() or "")

    async def has_hand(self, number: int) -> None:
        await self.until(lambda state: state.get("phase") == "play" and state["hand"]["number"] == number)

    async def answer(self, text: str) -> None:
        """Until its verdict is here."""
        said = self.state["said"]
        self.send(type="line", hand=self.state["hand"]["number"], text=text)
        await self.until(lambda state: state["said"] > said or state["standing"] == "solved")


async def join(link: str, name: str) -> Page:
    page = Page(await websocket_connect(f"ws{link[4:]}/socket"))
    page.send(type="hello")
    page.send(type="join", name=name)
    await page.until(lambda state: state.get("phase") == "lobby")
    return page


@asynccontextmanager
async def opened(model_url: str = "", **settings: Any) -> AsyncIterator[Terminal]:
    """Serve a table with these options: version 2 if a model's address is given."""
    terminal = Terminal()
    options: dict[str, Any] = {"web": True, "port": 0, "save": False, "cards": "1 2 3 4;" * (HANDS + 1)} | settings
    if model_url:
        serving = asyncio.ensure_future(play_v2(ModelOptions(**options, base_url=model_url), terminal))
    else:
        options.pop("trust_model", None)
        serving = asyncio.ensure_future(play(Options(**options), terminal))
    while not terminal.link:
        await asyncio.sleep(0.01)
    yield terminal
    serving.cancel()
    await asyncio.wait([serving])


@asynccontextmanager
async def table(seats: int, model_url: str = "", **settings: Any) -> AsyncIterator[tuple[str, list[Page]]]:
    """Serve a table at which this many players have their first hand. Give its link and their pages."""
    async with opened(model_url, **settings) as terminal:
        pages = [await join(terminal.link, f"Player {number}") for number in range(seats)]
        terminal.typed.put_nowait("/start")
        await asyncio.gather(*(page.has_hand(1) for page in pages))
        yield terminal.link, pages


@contextmanager
def slow_model(seconds: float, replies: Iterator[str] | None = None) -> Iterator[str]:
    """Serve an Ollama that takes this long over each reply, and give its address."""

    class SlowModel(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            time.sleep(seconds)
            message = {"role": "assistant", "content": next(replies) if replies else "24"}
            with suppress(ConnectionError):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps({"message": message, "done": True}).encode())

        def log_message(self, *arguments: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), SlowModel) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
