"""A served table on a loopback port of its own, and pages that speak to it over real sockets."""

import asyncio
import inspect
import io
import json
import re
from contextlib import asynccontextmanager, suppress

from games import ScriptedClock, Transcript, settle, until
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

import play_24_points_game_v1
import play_24_points_game_v2
from points24.rules.options import ModelOptions, Options
from points24.rules.pacing import READING_SECONDS
from points24.terminal.console import Console
from points24.web.roll import GRACE_SECONDS

RIGHT, WRONG = "1*2*3*4", "1+2+3+4"


class Desk:
    """A keyboard at which the test types when it chooses."""

    echoes = False

    def __init__(self):
        self.lines = asyncio.Queue()

    async def read(self, prompt):
        try:
            return await self.lines.get()
        except asyncio.CancelledError:  # as a terminal does, it forgets what was typed for that prompt
            self.lines = _without_text(self.lines)
            raise


def _without_text(lines):
    """The end of input stays."""
    rest = asyncio.Queue()
    while not lines.empty():
        if lines.get_nowait() is None:
            rest.put_nowait(None)
    return rest


async def eventually(condition):
    await until(condition)()


class Page:
    def __init__(self, table, socket):
        self.table, self.socket, self.state, self.heard = table, socket, {}, []
        self.reading = asyncio.ensure_future(self._read())

    async def _read(self):
        while (message := await self.socket.read_message()) is not None:
            self.heard.append(message)
            self.state = json.loads(message)

    def __getitem__(self, key):
        return self.state.get(key)

    @property
    def text(self):
        return " ".join(line["text"] for line in self["lines"] or [])

    @property
    def values(self):
        return [tile and tile["value"] for tile in self["tiles"] or []]

    @property
    def points(self):
        return {row["name"]: row["points"] for row in self["ranking"] or []}

    def send(self, type, **fields):
        self.socket.write_message(json.dumps({"type": type, **fields}))

    def type(self, text, hand=None):
        self.send("line", hand=hand or self["hand"]["number"], text=text)

    def tap(self, first, sign, second):
        self.send("tap", hand=self["hand"]["number"], first=first, sign=sign, second=second)

    def next(self):
        self.send("next", hand=self["hand"]["number"])

    async def choose(self, **labels):
        for field, label in labels.items():
            self.send("choose", field=field, label=label)
        await self.is_current()

    def order(self, command, name=""):
        self.send("order", command=command, name=name)

    async def shows(self, **fields):
        """Wait for these fields of the state; `text` need only be part of what is said."""

        def holds(key, value):
            if key == "text":
                return value in self.text
            return (getattr(self, key) if key in ("values", "points") else self[key]) == value

        try:
            await eventually(lambda: all(holds(*field) for field in fields.items()))
        except AssertionError:
            raise AssertionError(f"{fields} is not in {self.state}") from None

    async def has_hand(self, number, on=True):
        await eventually(lambda: self["hand"] and (self["hand"]["number"], self["hand"]["on"]) == (number, on))

    async def is_current(self):
        """All that it has sent so far has been dealt with."""
        for _ in range(2):
            count = len(self.heard)
            await settle()
            self.send("ping")
            await eventually(lambda count=count: len(self.heard) > count)

    async def is_dropped(self):
        await eventually(self.reading.done)

    async def hang_up(self, for_good=False):
        waits = len(self.table.clock.sleepers)
        self.socket.close()
        await eventually(lambda: len(self.table.clock.sleepers) > waits)
        if for_good:
            await self.table.clock.advance(GRACE_SECONDS)


class Table:
    def __init__(self, options, play=None):
        self.clock, self.desk = ScriptedClock(), Desk()
        self.console = Console(options.lang, self.desk, io.StringIO(), self.clock)
        entry = play_24_points_game_v2 if isinstance(options, ModelOptions) else play_24_points_game_v1
        self.serving = asyncio.ensure_future((play or entry.play)(options, self.console))

    @property
    def log(self):
        return Transcript(self.console.file.getvalue())

    @property
    def links(self):
        return re.findall(r"https?://\S+", self.log)

    async def prints(self, text):
        await eventually(lambda: text in self.log)

    def type(self, line):
        self.desk.lines.put_nowait(line)

    async def get(self, url, **details):
        return await AsyncHTTPClient().fetch(url, raise_error=False, **details)

    async def connect(self, link=None, **headers):
        request = HTTPRequest(f"ws{(link or self.links[0])[4:]}/socket", headers=headers)
        return Page(self, await websocket_connect(request))

    async def visit(self, **hello):
        page = await self.connect()
        page.send("hello", **hello)
        await eventually(lambda: page.state)
        return page

    async def host(self):
        return await self.visit(host=self.links[1].partition("#host=")[2])

    async def join(self, name, **hello):
        page = await self.visit(**hello)
        page.send("join", name=name)
        await eventually(lambda: page["problem"] or page["phase"] != "join")
        return page

    async def start(self, *names):
        pages = [await self.join(name) for name in names]
        for page in pages:
            page.send("ready")
        if pages[0]["hostStarts"]:
            self.type("/start")
        for page in pages:
            await page.shows(phase="play")
            await page.has_hand(1)
        return pages

    async def end_the_break(self):
        await self.clock.advance(READING_SECONDS)


@asynccontextmanager
async def served(play=None, **options):
    options = {"web": True, "port": 0, "cards": "1 2 3 4;" * 9, "seed": 1} | options
    table = Table((ModelOptions if "base_url" in options else Options)(**options), play)
    await eventually(lambda: table.links or table.serving.done())
    try:
        yield table
    finally:
        table.serving.cancel()
        with suppress(asyncio.CancelledError):
            await table.serving


def at_a_table(**options):
    """Turns `async def test(table, ...)` into a test. Its other arguments are pytest's."""

    def decorate(story):
        async def tell(fixtures):
            models = {"base_url": fixtures["server"].url} if "server" in fixtures else {}
            async with served(**options, **models) as table:
                await story(table, **fixtures)

        def test(**fixtures):
            asyncio.run(tell(fixtures))

        test.__signature__ = inspect.Signature(list(inspect.signature(story).parameters.values())[1:])
        return test

    return decorate
