"""People who do anything at any time, over real sockets. The table must keep its rules."""

import asyncio
import csv
import io
import random
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from datetime import date

import pytest
from served import RIGHT, WRONG, TableClock, at_a_table

from points24.progress.store import SavedHand, Store
from points24.rules.play.presence import PATIENCE_SECONDS
from points24.web.lobby.members import Member

ACTS = {"join": 3, "page": 30, "lose": 1.5, "return": 3, "host": 4, "wait": 4, "terminal": 3, "outage": 0.5, "go on": 2}
ORDERS = ["start", "skip", "next", "next", "end", "pause", "resume", "resume", "remove", "free", "free"]
ORDERS += ["review", "everyone"]
BUTTONS = {
    "join": ["join"] * 4 + ["cancel"],
    "lobby": ["ready", "start_now"] * 3 + ["rename", "hand_over"],
    "end": ["ready"] * 3 + ["rename", "rename", "hand_over"],
    "play": [RIGHT, "deal", "next"] * 3 + [WRONG, "hint", "1+2=", "1+2=", "touch", "exit", "exit"],
}
IN_WORDS = {"solved": "solved", "hinted": "with a hint", "missed": "not solved"}
CLASSMATES = [f"Player {number}" for number in range(12)]
LAST_WEEK = [SavedHand("2026-12-20", cards, 24, "skipped", 0, 0, 9, 0) for cards in ("1 1 4 6", "1 2 3 4")]


def last_weeks_rows():
    """Give them, and whose review has the hand that only they have played."""
    rows = Store().select("SELECT * FROM hands WHERE day = :day", day=LAST_WEEK[0].day)
    reviews = Store().select("SELECT player FROM missed WHERE cards = '1 1 4 6'")
    return rows, {name for (name,) in reviews} & {"Dad", *CLASSMATES}


class Crowd:
    """The people, and what they have done and seen. A person is known by their Member, as names change hands."""

    def __init__(self, table, host, chance):
        self.table, self.host, self.chance, self.room = table, host, chance, host.far_end.room
        self.dad = self.room.roster.find("Dad")
        self.pages, self.lost, self.new_names = [], [], (f"Newcomer {number}" for number in range(999))
        self.silent = set()  # pages that get ready, and then do nothing
        self.people = {}  # by the game, and their name in it
        self.acting = set()  # those who have done something since the last look
        self.acted = defaultdict(list)  # by person: between which two looks, each a game and a hand
        self.last_look = (0, 0)
        self.removed = []  # they may go from a ranking that has been seen
        self.choice = None  # that the host will make when the game is over
        self.finals = {}  # by game: its ranking, when it was first seen over
        self.have_left = set()  # a game, and have not asked to play since
        self.unwilling = set()  # those who had left before this game began, and still have not asked
        self.last_week = last_weeks_rows()

    @property
    def game(self):
        return self.room.projector.history.number

    def note_the_seat(self, person):
        self.people[self.game + (self.room.stage == "starting"), person.name] = person
        self.acting.add(person)

    def a_name(self):
        return self.chance.choice(CLASSMATES) if self.chance.random() < 0.8 else next(self.new_names)

    async def wake(self):
        chance, table = self.chance, self.table
        act = chance.choices(list(ACTS), list(ACTS.values()))[0]
        page = chance.choice(self.pages) if self.pages else None
        if act == "join" and len(self.pages) < 5:
            self.pages.append(await table.join(self.a_name()))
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
        elif act == "go on" and page:
            await self.go_on_alone(page)

    def give_an_order(self, name):
        match self.chance.choice(ORDERS):
            case "review" | "everyone" as field:
                self.host.order("end")
                self.choice = (field, self.chance.choice(["on", "", ""]))
            case "free":
                self.host.order("free", self.chance.choice([*self.removed[-1:] * 3, name]))
            case "remove":
                self.removed.append(next(iter(self.host.points), name))  # the leader has most to lose
                self.host.order("remove", self.removed[-1])
            case command:
                self.host.order(command)

    def ask_to_play(self, person):
        self.have_left.discard(person)
        self.unwilling.discard(person)

    async def type_at_the_terminal(self):
        line = self.chance.choice([RIGHT, "deal", "exit", "play"])
        async with self.ending_nobody_elses_game(self.dad):
            if line == "exit" and (not self.host["playing"] or self.host["people"][0]["ready"]):
                self.have_left.add(self.dad)
            elif line == "play":
                self.ask_to_play(self.dad)
            self.acting.add(self.dad)
            self.table.type(line)

    @asynccontextmanager
    async def ending_nobody_elses_game(self, person):
        """Neither Finish nor Play again ends the game of one who is connected, and has made a move in this hand."""
        await self.refresh()
        others = [page for page in self.pages if page["phase"] == "play" and person_at(page) is not person]
        is_anyone_active = any(page["steps"] or page["standing"] in ("out", "solved") for page in others)
        game = self.room.table
        yield
        await self.table.catch_up()
        reason = game.ending and game.ending.reason
        assert not (others and reason == "exit")
        assert not (is_anyone_active and reason == "replaced")

    async def go_on_alone(self, page):
        """Whatever the others do or fail to do, a friend who is connected can get to the next hand."""
        await self.refresh()
        if page["phase"] != "play" or page["paused"] or page["hostStarts"]:
            return
        before = page["game"], page["hand"]["number"]
        self.acting.add(person_at(page))
        page.type("deal")
        await self.table.clock.advance(PATIENCE_SECONDS)
        for _ in "without them", "from the result":
            page.send("next", hand=before[1])
            await self.table.catch_up()
        await self.table.end_the_break()
        await page.is_current()
        assert page["phase"] != "play" or (page["game"], page["hand"]["number"]) > before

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
                await page.is_current()
                self.ask_to_play(person_at(page))  # the next game waits for one who has a new name
                page.send("join", name=self.a_name())
            case "ready":
                async with self.ending_nobody_elses_game(person_at(page)):
                    self.ask_to_play(person_at(page))
                    page.send("ready")
            case "start_now" | "rename" | "hand_over" | "cancel" as signal:
                page.send(signal)
            case _ if page in self.silent:
                pass
            case "exit":
                async with self.ending_nobody_elses_game(person_at(page)):
                    self.have_left |= {person_at(page)} if page["phase"] == "play" else set()
                    page.send("finish")
            case move:
                self.acting.add(person_at(page))
                {"next": page.next, "touch": lambda: page.send("touch")}.get(move, lambda: page.type(move))()

    def kept(self, points):
        return {name: score for name, score in points.items() if name not in self.removed}

    async def refresh(self):
        await asyncio.gather(*(page.is_current() for page in [*self.pages, self.host]))

    async def look(self):
        host = self.host
        host.send("overview", open=True)
        await self.refresh()
        now = self.game, host["hand"]["number"]
        for person in self.acting:
            self.acted[person].append((self.last_look, now))
        self.acting, self.last_look = set(), now
        if host["playing"]:
            assert self.unwilling.isdisjoint(self.people[self.game, name] for name in host.points)
        else:
            self.unwilling = set(self.have_left)
        assert last_weeks_rows() == self.last_week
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
        names_now = Counter(person.name for (number, _), person in self.people.items() if number == game)
        assert set(saved) <= {name for name in names_now if not self.room.roster.is_removed(name)}
        _, *download = csv.reader(io.StringIO(overview["spreadsheet"]))
        for row, pupil, (name, points, solved, *words) in zip(
            self.host["ranking"], overview["pupils"], download, strict=True
        ):
            cells = {hand["number"]: cell for hand, cell in zip(overview["hands"], pupil["cells"], strict=True) if cell}
            outcomes, person = [cell["outcome"] for cell in cells.values()], self.people[game, name]
            assert row["name"] == pupil["name"] == name
            assert [IN_WORDS[outcome] for outcome in outcomes] == [cell.split(",")[0] for cell in words if cell]
            assert row["points"] == int(points)
            assert row["solved"] == int(solved) == len(outcomes) - outcomes.count("missed")
            if names_now[person.name] == 1 and not self.room.roster.is_removed(person.name):
                assert outcomes == [outcome for outcome, _ in saved[person.name]]
                assert row["points"] == sum(gained for _, gained in saved[person.name])
            for number in cells:
                assert any(since <= (game, number) and (game, number - 1) <= to for since, to in self.acted[person])
        for page in self.pages:
            if (page["phase"], page["game"]) == ("end", game):
                (cells,) = [pupil["cells"] for pupil in overview["pupils"] if pupil["name"] == page["name"]]
                assert bool(page["missed"]) == any(cell and cell["outcome"] != "solved" for cell in cells)


def person_at(page):
    return page.far_end.visit.member


def day_of(game):
    """Each game is played on a day of its own, by which its rows are known."""
    return date.fromordinal(date(2027, 1, 1).toordinal() + game)


@pytest.mark.parametrize("seed", range(8))
@at_a_table(hands=3, name="Dad")
async def test_whoever_is_ready_gets_a_game_and_all_the_records_of_it_agree(table, seed, monkeypatch):
    Store().save([(name, row) for name in ["Dad", *CLASSMATES] for row in LAST_WEEK])
    monkeypatch.setattr("points24.web.http.connection.MESSAGE_BURST", 10**6)
    crowd, sit_down = Crowd(table, await table.host(), random.Random(seed)), Member.sit_down
    monkeypatch.setattr(TableClock, "day", property(lambda _: day_of(crowd.game)), raising=False)
    monkeypatch.setattr(Member, "sit_down", lambda person: (sit_down(person), crowd.note_the_seat(person)))
    for _ in range(100):
        for _ in range(crowd.chance.randint(1, 3)):  # some things happen in the same moment
            await crowd.wake()
        await crowd.look()
    crowd.host.order("end")
    await crowd.look()
    await crowd.host.choose(review="", everyone="")
    last = await table.join("Last")
    last.send("ready")
    last.send("start_now")
    await last.shows(phase="play")
