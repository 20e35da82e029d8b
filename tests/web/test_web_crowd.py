"""People who do anything at any time, over real sockets. The table must keep its rules."""

import asyncio
import random

import pytest
from served import RIGHT, at_a_table

from points24.progress.store import Store
from points24.rules.play.seats import PATIENCE_SECONDS


class Crowd:
    """People who do anything at any time, and what was seen of each game's ranking."""

    def __init__(self, table, host, chance):
        self.table, self.host, self.chance = table, host, chance
        self.pages, self.lost, self.names = [], [], (f"Player {number}" for number in range(999))
        self.removed = set()  # they may go from a ranking that has been seen
        self.finals = {}  # by game: its ranking, when it was first seen over
        self.have_left = set()  # a game, and have not asked to play since
        self.unwilling = set()  # those who had left before this game began, and still have not asked
        self.rows_checked = 0

    async def stir(self):
        chance, table = self.chance, self.table
        acts = {"join": 2, "page": 14, "lose": 2, "return": 2, "host": 3, "wait": 2, "terminal": 3, "outage": 0.5}
        act = chance.choices(list(acts), list(acts.values()))[0]
        page = chance.choice(self.pages) if self.pages else None
        if act == "join" and len(self.pages) < 5:
            self.pages.append(await table.join(next(self.names)))
        elif act == "page" and page:
            await self.press_something(page)
        elif act == "lose" and page and page["secret"]:
            self.pages.remove(page)
            self.lost.append(page["secret"])
            page.close()
        elif act == "return" and self.lost:
            self.pages.append(await table.visit(secret=self.lost.pop(chance.randrange(len(self.lost)))))
        elif act == "host":
            command = chance.choice(["start", "skip", "next", "end", "pause", "resume", "resume", "remove"])
            name = (page and page["name"]) or ""
            self.removed |= {name} if command == "remove" else set()
            self.host.order(command, name)
        elif act == "terminal":
            await self.type_at_the_terminal()
        elif act == "outage":
            await self.lose_the_network()
        elif act == "wait":
            await table.clock.advance(chance.choice([1, PATIENCE_SECONDS, 10]))

    def ask_to_play(self, name):
        self.have_left.discard(name)
        self.unwilling.discard(name)

    async def type_at_the_terminal(self):
        line = self.chance.choice([RIGHT, "deal", "exit", "play"])
        await self.host.is_current()
        is_seated = self.host["playing"] and self.host["people"][0]["ready"]
        if line == "exit" and not self.host["playing"]:
            return  # it would close the table
        if line == "exit" and is_seated:
            self.have_left.add("Dad")
        if line == "play":
            self.ask_to_play("Dad")
        self.table.type(line)
        await self.table.catch_up()

    async def lose_the_network(self):
        await self.look()
        secrets, was_playing = [page["secret"] for page in self.pages if page["secret"]], self.host["playing"]
        for page in self.pages:
            page.close()
        await self.table.clock.advance(8)
        self.chance.shuffle(secrets)
        self.pages = [await self.table.visit(secret=secret) for secret in secrets]
        await self.host.is_current()
        assert not (was_playing and self.host["final"]) or self.host["final"]["why"] == "That was the last hand."

    async def press_something(self, page):
        buttons = {
            "join": ["join"],
            "lobby": ["ready"] * 3 + ["start_now", "rename"],
            "end": ["ready"] * 3 + ["rename"],
        }
        match self.chance.choice(buttons.get(page["phase"], [RIGHT, "deal", "exit", "next"])):
            case "join":
                page.send("join", name=next(self.names))
            case "ready" | "start_now" | "rename" as signal:
                self.ask_to_play(page["name"] if signal == "ready" else "")
                page.send(signal)
            case "exit":
                await page.is_current()
                if page["phase"] == "play":
                    self.have_left.add(page["name"])
                    page.type("exit")
                await self.table.catch_up()
            case "next":
                page.next()
            case line:
                page.type(line)

    def kept(self, points):
        return {name: score for name, score in points.items() if name not in self.removed}

    async def look(self):
        await asyncio.gather(*(page.is_current() for page in [*self.pages, self.host]))
        host = self.host
        rows = Store().select("SELECT id, player FROM hands WHERE id > :checked", checked=self.rows_checked)
        self.rows_checked = max([self.rows_checked, *(number for number, _ in rows)])
        assert self.unwilling.isdisjoint([player for _, player in rows] + list(host.points if host["playing"] else []))
        if not host["playing"]:
            self.unwilling = set(self.have_left)
        if host["final"]:
            self.finals[host["game"]] = host.points
        for page in self.pages:
            if page["phase"] == "end":
                assert page["name"] in page.points
                if page["game"] == host["game"]:
                    assert page.points == host.points
                    assert page["isOver"] != host["playing"]
                else:
                    assert page["isOver"]
                    assert self.kept(page.points) == self.kept(self.finals.setdefault(page["game"], page.points))
            elif page["phase"] == "lobby" and page["ready"]:
                assert page["awaited"]
                assert not page["playing"]
            elif page["phase"] == "play":
                assert page["game"] == host["game"]
                assert host["playing"]


@pytest.mark.parametrize("seed", range(8))
@at_a_table(hands=2, name="Dad")
async def test_whoever_is_present_and_ready_gets_a_game_and_each_final_screen_is_its_own(table, seed, monkeypatch):
    monkeypatch.setattr("points24.web.http.connection.MESSAGE_BURST", 10**6)
    crowd = Crowd(table, await table.host(), random.Random(seed))
    for _ in range(60):
        for _ in range(crowd.chance.randint(1, 3)):  # some things happen in the same moment
            await crowd.stir()
        await crowd.look()
    last = await table.join("Last")
    last.send("ready")
    last.send("start_now")
    await last.shows(phase="play")
