"""Who and what a served table keeps out, and how it ends."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pexpect
import pytest
from games import PATIENCE, ROOT, V1, ScriptedClock, run_python
from served import RIGHT, Page, at_a_table, eventually
from tornado.httpclient import HTTPClientError
from tornado.websocket import websocket_connect

from points24.progress.store import Store
from points24.rules.play.presence import PATIENCE_SECONDS
from points24.texts.wording import CATALOGUES
from points24.web import hosting
from points24.web.http import connection, guards, page_files
from points24.web.http import server as web_server
from points24.web.http.guards import FREE_GUESSES
from points24.web.lobby.roster import MAX_SEATS


async def plays_on(page):
    page.type(RIGHT)
    await page.shows(gained=10)


@at_a_table()
async def test_without_the_code_nothing_is_shown(table):
    root, _, code = table.links[0].rpartition("/")
    assert re.fullmatch("[a-z2-9]{6}", code)
    assert root.startswith("http://127.0.0.1:")
    for path in (
        "",
        "main.js",
        "aaaaaa",
        "aaaaaa/",
        "aaaaaa/qr0.svg",
        "aaaaaa/socket",
        f"{code}/../room.py",
        f"{code}/x",
    ):
        reply = await table.get(f"{root}/{path}")
        assert reply.code == 404, path
        assert reply.body.decode().startswith("There is no table here."), path
    page = await table.get(f"{root}/{code.upper()}")
    assert b"<main>" in page.body
    assert page.effective_url == f"{root}/{code}/"
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert f"ws{root[4:]} " in policy
    forged = await table.get(f"{root}/{code}/", headers={"Host": "a;script-src*"})
    assert "*" not in forged.headers.get("Content-Security-Policy", "")


@at_a_table()
async def test_wrong_guesses_are_slowed_but_lock_no_player_out(table):
    link = table.links[0]
    cookie = (await table.get(f"{link}/")).headers["Set-Cookie"].partition(";")[0]
    for _ in range(3 * FREE_GUESSES):  # as the page of an earlier table does
        await table.get(f"{link[:-6]}111111/socket")
    assert (await table.get(f"{link}/")).code == 200
    codes = [(await table.get(f"{link[:-6]}{guess:06}/")).code for guess in range(FREE_GUESSES + 1)]
    assert codes == [404] * (FREE_GUESSES - 1) + [429] * 2
    assert (await table.get(f"{link}/")).code == 429
    assert (await table.get(f"{link}/", headers={"Cookie": cookie})).code == 200
    await table.clock.advance(2)
    assert (await table.get(f"{link}/")).code == 200


@at_a_table()
async def test_another_sites_page_cannot_connect(table):
    with pytest.raises(HTTPClientError, match="403"):
        await table.connect(Origin="http://elsewhere.example")
    await table.connect(Origin=table.links[0].rpartition("/")[0])


@at_a_table()
async def test_no_player_can_move_for_another_or_act_as_host(table):
    ann, bo = await table.start("Ann", "Bo")
    assert len(ann["secret"]) >= 32
    assert ann["secret"] not in "".join(bo.heard)
    stranger = await table.visit(secret="x" * 32, host=bo["secret"], earlier="é")
    assert stranger.state == {"phase": "join", "closed": False, "problem": ""}
    stranger.type(RIGHT, hand=1)
    for page in stranger, bo:
        page.order("end")
        await page.is_dropped()
    await plays_on(ann)


NONSENSE = [
    "{",
    "[]",
    b"\xff\x00",
    "[" * 4000,
    '{"type": "hello"}',
    '{"type": "cheat"}',
    '{"type": "line", "hand": 1, "text": "1*2*3*4", "name": "Ann"}',
    '{"type": "line", "hand": 1, "text": "\\ud800"}',
    '{"type": "tap", "hand": 1, "first": 0, "sign": "**", "second": 1}',
    '{"type": "line", "hand": 1, "text": "' + "1" * 5000 + '"}',
]


@pytest.mark.parametrize("nonsense", NONSENSE, ids=range(len(NONSENSE)))
@at_a_table()
async def test_a_page_that_sends_nonsense_is_dropped(table, nonsense, caplog):
    ann, bo = await table.start("Ann", "Bo")
    bo.socket.write_message(nonsense, binary=isinstance(nonsense, bytes))
    await bo.is_dropped()
    await plays_on(ann)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@at_a_table()
async def test_a_tap_on_no_card_does_nothing(table):
    (ann,) = await table.start("Ann")
    for first, second in (0, 0), (-1, 2), (0, 10**30):
        ann.tap(first, "+", second)
    await plays_on(ann)


@at_a_table()
async def test_a_page_that_floods_is_dropped_and_keeps_its_seat(table):
    ann, bo = await table.start("Ann", "Bo")
    for _ in range(150):
        bo.type("cards")
    await bo.is_dropped()
    await plays_on(ann)
    assert (await table.visit(secret=bo["secret"]))["phase"] == "play"


def test_a_silent_page_is_offline_within_seconds_and_away_after_half_a_minute(monkeypatch):
    assert (connection.MISSED_PINGS + 1) * connection.PING_SECONDS < 10
    monkeypatch.setattr(connection, "PING_SECONDS", 0.3)

    @at_a_table()
    async def story(table):
        ann, bo = await table.start("Ann", "Bo")
        bo.socket.protocol.stream.io_loop.remove_handler(bo.socket.protocol.stream.fileno())
        await eventually(lambda: not ann.far_end.room.table.is_connected("Bo"))
        await eventually(lambda: not bo.far_end.ws_connection)
        await table.clock.advance(PATIENCE_SECONDS)
        await table.prints("Bo is away")
        await plays_on(ann)
        assert Store().players() == ["Ann"]

    story()


@at_a_table()
async def test_the_seats_and_the_connections_are_limited(table, many_files):
    pages = [await table.join(f"Pupil {number}") for number in range(MAX_SEATS)]
    assert (await table.join("One more"))["problem"] == "The table is full: it has 60 seats."
    await pages.pop().hang_up(for_good=True)
    address = urlsplit(table.links[0])
    idlers = [await asyncio.open_connection(address.hostname, address.port) for _ in range(web_server.MAX_CONNECTIONS)]
    await eventually(lambda: sum(reader.at_eof() for reader, _ in idlers) >= len(pages))
    assert (await table.join("One more"))["phase"] == "lobby"
    assert not any(page.reading.done() for page in pages)


@at_a_table()
async def test_a_name_cannot_drive_the_terminal(table):
    page = await table.join("\x1b[2J[red]\n{name}\u202e")
    assert page["name"] == "?[2J[red] {name}?"
    assert f"{page['name']} has come in." in table.log


def test_the_page_is_small_and_needs_nothing_from_elsewhere():
    files = page_files.page_files(["http://127.0.0.1:1/abcdef"])
    text = b"".join(files.values()).decode()
    assert len(text.encode()) <= 100_000
    assert set(re.findall(r"\w+://[\w.]+", text)) == {"http://www.w3.org"}  # the name of SVG, not an address
    assert not re.search(r"innerHTML|insertAdjacentHTML|\beval\b", text)


def test_every_word_of_the_page_is_used():
    text = "".join(path.read_text("utf-8") for path in page_files.PAGE.iterdir())
    words = {key.removeprefix("page_") for key in CATALOGUES["en"] if key.startswith("page_")}
    assert {
        word for word in words if f'"{word}"' not in text and not word.startswith(("is_", "timer_", "level_"))
    } == set()
    assert set(re.findall(r'(?:word\(|data-(?:word|label|placeholder|alt)=)"(\w+)"', text)) <= words


def test_the_terminal_game_loads_nothing_of_the_web():
    loaded = run_python("-X", "importtime", V1).stderr
    assert "metagpt.schema" in loaded
    assert not re.search(r"tornado\.|segno|ifaddr|points24\.web", loaded)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_tells_the_pages_and_frees_the_port():
    pipe = subprocess.PIPE
    command = [sys.executable, V1, "--web", "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True, cwd=ROOT) as game:

        async def story():
            link = game.stdout.readline().split()[-1]
            page = Page(None, await websocket_connect(f"ws{link[4:]}/socket"))
            for request in {"type": "hello"}, {"type": "join", "name": "Ann"}, {"type": "ready"}:
                page.send(**request)
            await page.has_hand(1)
            game.send_signal(signal.SIGINT)
            await page.shows(closed=True, phase="end")
            return urlsplit(link).port

        try:
            port = asyncio.run(story())
            assert (game.wait(PATIENCE), game.stderr.read()) == (130, "")
        finally:
            game.kill()
    socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_the_hosts_link_opens_by_a_ticket_that_works_once(tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    env = os.environ | {"BROWSER": str(browser), "TERM": "xterm"}
    with pexpect.spawn(
        sys.executable, [V1, "--web", "--port", "0"], env=env, encoding="utf-8", timeout=PATIENCE
    ) as game:
        game.expect(r"Host: +(http\S+)")
        link = game.match[1]
        game.expect("Host>")
        asyncio.run(eventually(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text()))
        ticket = (tmp_path / "opened").read_text().strip()
        first, second = httpx.get(ticket), httpx.get(ticket)
        game.sendintr()
        game.expect(pexpect.EOF)
    assert (first.headers["Location"], second.status_code, game.exitstatus) == (link, 404, 130)
    code, secret = link.split("/")[-2:]
    assert code not in ticket
    assert secret.removeprefix("#host=") not in ticket


def test_a_ticket_that_no_browser_has_used_soon_opens_nothing():
    door = guards.Door(clock := ScriptedClock())
    ticket = door.ticket_to("link")
    clock.time += guards.TICKET_SECONDS
    assert door.take_ticket(ticket) is None


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have a browser of their own")
def test_no_text_browser_is_started_over_the_game(tmp_path, monkeypatch):
    (w3m := tmp_path / "w3m").write_text(f"#!/bin/sh\necho > {tmp_path}/opened\n")
    w3m.chmod(0o755)
    for name, value in {"PATH": str(tmp_path), "DISPLAY": ":99", "TERM": "xterm", "BROWSER": ""}.items():
        monkeypatch.setenv(name, value)
    hosting._open_in_a_window("http://127.0.0.1:1/")
    assert not (tmp_path / "opened").exists()
