"""People who do anything at any time, over real sockets. The table must keep its rules."""

import asyncio
import csv
import io
import random
from collections import defaultdict
from datetime import date

import pytest
from served import RIGHT, WRONG, TableClock, at_a_table

from points24.progress.store import Store
from points24.rules.play.seats import PATIENCE_SECONDS

ACTS = {"join": 3, "page": 30, "lose": 1.5, "return": 3, "host": 5, "wait": 4, "terminal": 3, "outage": 0.5}
ORDERS = ["start", "skip", "next", "next", "end", "pause", "resume", "resume", "remove", "free", "review", "everyone"]
BUTTONS = {
    "join": ["join"],
    "lobby": ["ready", "start_now"] * 4 + ["rename", "hand_over"],
    "end": ["ready"] * 3 + ["rename", "hand_over"],
    "play": [RIGHT, "deal", "next"] * 3 + [WRONG, "hint", "hint", "exit"],
}
IN_WORDS = {"solved": "solved", "hinted": "with a hint", "missed": "not solved"}


class Crowd:
    """The people, and what they have done and seen. A person is known by the first name that they gave."""

    def __init__(self, table, host, chance):
        self.table, self.host, self.chance = table, host, chance
        self.pages, self.lost, self.names = [], [], (f"Player {number}" for number in range(999))
        self.first_names = {}  # of those who have changed their name
        self.silent = set()  # pages that get ready, and then make no move
        self.moves = defaultdict(set)  # the game and the hand of each, by person
        self.removed = []  # they may go from a ranking that has been seen
        self.choice = None  # that the host will make when the game is over
        self.finals = {}  # by game: its ranking, when it was first seen over
        self.have_left = set()  # a game, and have not asked to play since
        self.unwilling = set()  # those who had left before this game began, and still have not asked

    @property
    def game(self):
        return self.host.far_end.room.projector.history.number

    def person(self, name):
        return self.first_names.get(name, name)

    async def stir(self):
        chance, table = self.chance, self.table
        act = chance.choices(list(ACTS), list(ACTS.values()))[0]
        page = chance.choice(self.pages) if self.pages else None
        if act == "join" and len(self.pages) < 5:
            self.pages.append(await table.join(next(self.names)))
            self.silent |= {self.pages[-1]} if chance.random() < 0.25 else set()
        elif act == "page" and page:
            await self.press_something(page)
        elif act == "lose" and page and page["secret"]:
            self.pages.remove(page)
            self.lost.append(page["secret"])
            page.close()
        elif act == "return" and self.lost:
            self.pages.append(await table.visit(secret=self.lost.pop(chance.randrange(len(self.lost)))))
        elif act == "host":
            self.give_an_order((page and page["name"]) or "")
        elif act == "terminal":
            await self.type_at_the_terminal()
        elif act == "outage":
            await self.lose_the_network()
        elif act == "wait":
            await table.clock.advance(chance.choice([1, PATIENCE_SECONDS, 10]))

    def give_an_order(self, name):
        match self.chance.choice(ORDERS):
            case "review" | "everyone" as field:
                self.host.order("end")
                self.choice = (field, self.chance.choice(["on", "on", ""]))
            case "free" if self.removed:
                self.host.order("free", self.removed[-1])
            case "remove":
                self.removed.append(next(iter(self.host.points), name))  # the leader has most to lose
                self.host.order("remove", self.removed[-1])
            case command if command != "free":
                self.host.order(command)

    def ask_to_play(self, name):
        self.have_left.discard(self.person(name))
        self.unwilling.discard(self.person(name))

    async def type_at_the_terminal(self):
        line = self.chance.choice([RIGHT, "deal", "exit", "play"])
        await self.host.is_current()
        if line == "exit" and (not self.host["playing"] or self.host["people"][0]["ready"]):
            self.have_left.add("Dad")
        elif line == "play":
            self.ask_to_play("Dad")
        if line in (RIGHT, "deal", "play"):  # in a hand, the last is a slip
            self.moves["Dad"].add((self.game, self.host["hand"]["number"]))
        self.table.type(line)
        await self.table.catch_up()

    async def lose_the_network(self):
        """Ten seconds without it start nothing, end nothing and charge nobody."""
        await self.look()
        await self.table.catch_up()
        secrets, before = [page["secret"] for page in self.pages if page["secret"]], self.host.state
        rows = Store().select("SELECT * FROM hands")
        for page in self.pages:
            page.close()
        await self.table.clock.advance(10)
        self.chance.shuffle(secrets)
        self.pages = [await self.table.visit(secret=secret) for secret in secrets]
        await self.host.is_current()
        if not (before["showing"] or self.lost):  # a result's time runs on, and so does the wait for the lost
            assert (self.host["game"], self.host["playing"]) == (before["game"], before["playing"])
            assert Store().select("SELECT * FROM hands") == rows

    async def press_something(self, page):
        match self.chance.choice(BUTTONS[page["phase"]]):
            case "join":
                await self.give_a_name(page)
            case "ready" | "start_now" | "rename" | "hand_over" as signal:
                self.ask_to_play(page["name"] if signal == "ready" else "")
                page.send(signal)
            case _ if page in self.silent:
                pass
            case "exit":
                await page.is_current()
                if page["phase"] == "play":
                    self.have_left.add(self.person(page["name"]))
                    page.type("exit")
                await self.table.catch_up()
            case "next":
                page.next()
            case line:
                self.moves[self.person(page["name"])].add((self.game, page["hand"]["number"]))
                page.type(line)

    async def give_a_name(self, page):
        await page.is_current()
        name = next(self.names)
        if page["naming"] == "rename":
            self.first_names[name] = self.person(page["name"])
            self.ask_to_play(name)  # the next game waits for her
        page.send("join", name=name)

    def kept(self, points):
        removed = set(map(self.person, self.removed))
        return {self.person(name): score for name, score in points.items() if self.person(name) not in removed}

    async def look(self):
        host = self.host
        host.send("overview", open=True)
        await asyncio.gather(*(page.is_current() for page in [*self.pages, host]))
        if host["playing"]:
            assert self.unwilling.isdisjoint(map(self.person, host.points))
        else:
            self.unwilling = set(self.have_left)
        if host["overview"]:
            self.finals[host["game"]] = host.points
            self.check_the_records(host["overview"])
        for page in self.pages:
            self.check_the_screen(page)
        if self.choice and not host["playing"]:
            (field, label), self.choice = self.choice, None
            await host.choose(**{field: label})
        if host["hostStarts"] and self.chance.random() < 0.3:
            host.order("next" if host["playing"] else "start")
            await host.is_current()

    def check_the_screen(self, page):
        host = self.host
        if page["phase"] == "end":
            assert page["name"] in page.points
            if page["game"] == host["game"]:
                assert page.points == host.points
                assert page["isOver"] != host["playing"]
            else:
                assert page["isOver"]
                assert self.kept(page.points) == self.kept(self.finals.setdefault(page["game"], page.points))
        elif page["phase"] == "lobby" and page["ready"]:
            assert page["awaited"] or page["hostStarts"]
            assert not page["playing"]
        elif page["phase"] == "play":
            assert page["game"] == host["game"]
            assert host["playing"]

    def check_the_records(self, overview):
        """The ranking, the grid, the download and the file agree, and hold nothing against one who was not there."""
        game, saved = self.host["game"], defaultdict(list)
        query = "SELECT player, outcome, hints, points FROM hands WHERE day = :day ORDER BY id"
        for player, outcome, hints, points in Store().select(query, day=day_of(game).isoformat()):
            saved[player].append(("missed" if outcome != "solved" else "hinted" if hints else "solved", points))
        _, *download = csv.reader(io.StringIO(overview["spreadsheet"]))
        assert set(saved) <= set(self.host.points)
        for row, pupil, (name, points, solved, *words) in zip(
            self.host["ranking"], overview["pupils"], download, strict=True
        ):
            cells = {hand["number"]: cell for hand, cell in zip(overview["hands"], pupil["cells"], strict=True) if cell}
            outcomes = [cell["outcome"] for cell in cells.values()]
            assert row["name"] == pupil["name"] == name
            assert outcomes == [outcome for outcome, _ in saved[name]]
            assert [IN_WORDS[outcome] for outcome in outcomes] == [cell.split(",")[0] for cell in words if cell]
            assert row["points"] == int(points) == sum(gained for _, gained in saved[name])
            assert row["solved"] == int(solved) == len(outcomes) - outcomes.count("missed")
            for number in cells:
                assert self.moves[self.person(name)] & {(game, number), (game, number - 1)}
        for page in self.pages:
            if (page["phase"], page["game"]) == ("end", game):
                assert bool(page["missed"]) == any(outcome != "solved" for outcome, _ in saved[page["name"]])
        names = Store().players()
        assert len(set(map(self.person, names))) == len(names)


def day_of(game):
    """Each game is played on a day of its own, by which its rows are known."""
    return date.fromordinal(date(2027, 1, 1).toordinal() + game)


@pytest.mark.parametrize("seed", range(8))
@at_a_table(hands=2, name="Dad")
async def test_whoever_is_ready_gets_a_game_and_all_the_records_of_it_agree(table, seed, monkeypatch):
    monkeypatch.setattr("points24.web.http.connection.MESSAGE_BURST", 10**6)
    crowd = Crowd(table, await table.host(), random.Random(seed))
    monkeypatch.setattr(TableClock, "day", property(lambda _: day_of(crowd.game)), raising=False)
    for _ in range(100):
        for _ in range(crowd.chance.randint(1, 3)):  # some things happen in the same moment
            await crowd.stir()
        await crowd.look()
    crowd.host.order("end")
    await crowd.look()
    await crowd.host.choose(review="", everyone="")
    last = await table.join("Last")
    last.send("ready")
    last.send("start_now")
    await last.shows(phase="play")
