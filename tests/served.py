"""A served table on a loopback port of its own, and pages that speak to it over real sockets."""

import asyncio
import inspect
import io
import json
import re
from contextlib import asynccontextmanager, suppress
from unittest.mock import patch
from uuid import uuid4
from weakref import WeakValueDictionary

from games import ScriptedClock, Transcript, settle, until
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

import play_24_points_game_v1
import play_24_points_game_v2
from points24.rules.options import ModelOptions, Options
from points24.rules.play.pacing import READING_SECONDS
from points24.rules.play.presence import PATIENCE_SECONDS
from points24.terminal.console import Console
from points24.web.http.server import Socket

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


class CountedSocket(Socket):
    """The table's end of a socket. Its counts tell a page whether anything is still on its way."""

    by_page = WeakValueDictionary()
    received = written = 0

    def initialize(self, room):
        super().initialize(room)
        self.by_page[self.request.headers.get("X-Page")] = self

    def on_message(self, message):
        self.received += 1
        super().on_message(message)

    def write_message(self, message):
        self.written += 1
        return super().write_message(message)


class Page:
    """Its waits end only when every page of its table has caught up. A table in another process is None."""

    def __init__(self, table, socket, far_end=None):
        self.table, self.socket, self.far_end = table, socket, far_end
        self.state, self.heard, self.sent, self.is_closed = {}, [], 0, False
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

    @property
    def has_caught_up(self):
        end = self.far_end
        if not end.ws_connection:  # the table has seen it close
            return True
        return not (self.is_closed or end.sending) and end.received >= self.sent and end.written == len(self.heard)

    def send(self, type, **fields):
        self.sent += 1
        self.socket.write_message(json.dumps({"type": type, **fields}))

    def type(self, text, hand=None):
        self.send("line", hand=hand or self["hand"]["number"], text=text)

    def type_with_no_delay(self, text):
        """Straight into the table's end, as two sockets promise no order between them."""
        self.sent += 1
        self.far_end.on_message(json.dumps({"type": "line", "hand": self["hand"]["number"], "text": text}))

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

    def close(self):
        self.is_closed = True
        self.socket.close()

    async def waits_for(self, condition):
        await eventually(condition)
        if self.table:
            await self.table.catch_up()

    async def shows(self, **fields):
        """Wait for these fields of the state; `text` need only be part of what is said."""

        def holds(key, value):
            if key == "text":
                return value in self.text
            return (getattr(self, key) if key in ("values", "points") else self[key]) == value

        try:
            await self.waits_for(lambda: all(holds(*field) for field in fields.items()))
        except AssertionError:
            raise AssertionError(f"{fields} is not in {self.state}") from None

    async def has_hand(self, number, on=True):
        await self.waits_for(lambda: self["hand"] and (self["hand"]["number"], self["hand"]["on"]) == (number, on))

    async def is_current(self):
        """All that it has sent so far has been dealt with, and it has a state that was made since."""
        await self.table.catch_up()
        count = len(self.heard)
        self.send("ping")
        await self.waits_for(lambda: len(self.heard) > count)

    async def is_dropped(self):
        await self.waits_for(self.reading.done)

    async def hang_up(self, for_good=False):
        waits = len(self.table.clock.sleepers)
        self.close()
        await self.waits_for(lambda: len(self.table.clock.sleepers) > waits)
        if for_good:
            await self.table.clock.advance(PATIENCE_SECONDS)


class TableClock(ScriptedClock):
    """No time passes while a message is on its way."""

    def __init__(self, catch_up):
        super().__init__()
        self.catch_up = catch_up

    async def advance(self, seconds):
        await self.catch_up()
        await super().advance(seconds)
        await self.catch_up()


class Table:
    def __init__(self, options, play=None):
        self.clock, self.desk, self.pages = TableClock(self.catch_up), Desk(), []
        self.console = Console(options.lang, self.desk, io.StringIO(), self.clock)
        entry = play_24_points_game_v2 if isinstance(options, ModelOptions) else play_24_points_game_v1
        self.serving = asyncio.ensure_future((play or entry.play)(options, self.console))

    @property
    def log(self):
        return Transcript(self.console.file.getvalue())

    @property
    def links(self):
        return re.findall(r"https?://\S+", self.log)

    async def catch_up(self):
        """Wait until the table has dealt with all that the pages have sent, and they have all that it has."""

        def all_have_caught_up():
            return all(page.has_caught_up for page in self.pages)

        while True:
            await eventually(all_have_caught_up)
            await settle()  # the Team may have more to say
            if all_have_caught_up():
                return

    async def prints(self, text):
        await eventually(lambda: text in self.log)
        await self.catch_up()

    def type(self, line):
        self.desk.lines.put_nowait(line)

    async def get(self, url, **details):
        return await AsyncHTTPClient().fetch(url, raise_error=False, **details)

    async def connect(self, link=None, **headers):
        name = str(uuid4())
        request = HTTPRequest(f"ws{(link or self.links[0])[4:]}/socket", headers={"X-Page": name, **headers})
        page = Page(self, await websocket_connect(request), CountedSocket.by_page[name])
        self.pages.append(page)
        return page

    async def visit(self, **hello):
        page = await self.connect()
        page.send("hello", **hello)
        await page.waits_for(lambda: page.state)
        return page

    async def host(self):
        return await self.visit(host=self.links[1].partition("#host=")[2])

    async def join(self, name, **hello):
        page = await self.visit(**hello)
        page.send("join", name=name)
        await page.waits_for(lambda: page["problem"] or page["phase"] != "join")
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

    async def in_another_thread(self, work, *arguments, **keywords):
        """Run a command or a game beside the table. Each has an event loop of its own."""
        return await asyncio.to_thread(work, *arguments, **keywords)

    async def end_the_break(self):
        await self.clock.advance(READING_SECONDS)


@asynccontextmanager
async def served(play=None, **options):
    options = {"web": True, "port": 0, "cards": "1 2 3 4;" * 9, "seed": 1} | options
    with patch("points24.web.http.server.Socket", CountedSocket):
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
