"""Coming and going at a served table, between games and within them."""

import asyncio
import random

import pytest
from served import RIGHT, at_a_table

from points24.web.roll import GRACE_SECONDS


async def finish(*pages):
    for page in pages:
        page.type("exit")
        await page.shows(phase="end")


async def again(*pages, game=2):
    for page in pages:
        page.send("ready")
    for page in pages:
        await page.shows(phase="play", game=game)


@at_a_table(hands=1)
async def test_nobody_waits_for_one_who_has_finished(table):
    ann, bo, cy = await table.start("Ann", "Bo", "Cy")
    await finish(cy)
    assert "the others play on" in cy["why"]
    ann.type(RIGHT)
    await ann.shows(gained=10)
    await table.end_the_break()
    await cy.shows(why="That was the last hand.")
    ann.send("ready")
    await ann.shows(phase="lobby", awaited=["Bo"])
    await again(bo)
    await ann.shows(points={"Ann": 0, "Bo": 0})
    await cy.shows(phase="end", game=1, playing=True, points={"Ann": 10, "Bo": 0, "Cy": 0})


@pytest.mark.parametrize("for_good", [True, False])
@at_a_table()
async def test_the_game_is_over_when_all_who_are_present_have_finished(table, for_good):
    ann, bo, cy = await table.start("Ann", "Bo", "Cy")
    cy.type(RIGHT)
    await cy.shows(gained=10)
    await cy.hang_up(for_good)
    await finish(ann, bo)
    await bo.shows(isOver=True)
    await table.clock.advance(GRACE_SECONDS)
    await again(ann, bo)
    await ann.shows(points={"Ann": 0, "Bo": 0})
    back = await table.visit(secret=cy["secret"])
    await back.shows(phase="end", game=1, playing=True, isOver=True, points={"Cy": 10, "Ann": 0, "Bo": 0})


@at_a_table()
async def test_a_reload_does_not_end_the_game_for_the_last_player(table):
    ann, bo = await table.start("Ann", "Bo")
    await finish(ann)
    await bo.hang_up()
    await table.join("Cy")
    assert (await table.visit(secret=bo["secret"]))["phase"] == "play"


@at_a_table()
async def test_a_newcomer_is_not_put_into_a_game_that_everyone_has_walked_away_from(table):
    (ann,) = await table.start("Ann")
    await ann.hang_up(for_good=True)
    bo = await table.join("Bo")
    await again(bo)
    assert bo.points == {"Bo": 0}


@at_a_table()
async def test_play_again_straight_after_finish_starts_a_new_game(table):
    (ann,) = await table.start("Ann")
    ann.type("help")
    await ann.has_hand(1, on=False)
    ann.type("exit")
    await again(ann)


@at_a_table(cards="1 2 3 4; 3 3 8 8; 1 2 3 4; 1 1 4 6; 4 3 2 1")
async def test_the_missed_hands_are_those_of_the_whole_game_each_once_and_hinted_ones_too(table):
    ann, bo = await table.start("Ann", "Bo")
    for number, lines in enumerate([["deal"], ["hint", "8/(3-8/3)"], ["deal"], ["4*6*1*1"]], 1):
        await ann.has_hand(number)
        for line in lines:
            ann.type(line)
        bo.type("deal")
        await ann.has_hand(number, on=False)
        await finish(ann)
        await again(ann, game=1)
        await table.end_the_break()
    await finish(ann)
    assert [hand["solution"] for hand in ann["missed"]] == ["1 × 2 × 3 × 4 = 24", "8 ÷ (3 - 8 ÷ 3) = 24"]


@at_a_table()
async def test_a_game_waits_for_one_who_is_changing_name_unless_the_others_start_now(table):
    ann, bo = await table.join("Ann"), await table.join("Bo")
    ann.send("ready")
    bo.send("rename")
    await bo.shows(phase="join")
    await ann.shows(awaited=["Bo"], playing=False)
    bo.send("join", name="Bob")
    await ann.shows(awaited=["Bob"], playing=False)
    ann.send("start_now")
    await ann.shows(phase="play", points={"Ann": 0})
    await bo.shows(phase="lobby", playing=True)


@at_a_table()
async def test_a_sibling_takes_the_phone_at_the_final_screen(table):
    ann, bo = await table.start("Ann", "Bo")
    ann.type(RIGHT)
    await ann.shows(gained=10)
    await finish(ann)
    ann.send("rename")
    ann.send("join", name="Tim")
    await again(ann, game=1)
    assert "already at the table" in (await table.join("Ann"))["problem"]  # or it would get her points
    await table.end_the_break()
    await bo.shows(points={"Ann": 10, "Bo": 0, "Tim": 0})
    await finish(ann, bo)
    assert (await table.join("Ann"))["phase"] == "lobby"


@at_a_table(hands=1)
async def test_one_who_is_ready_during_the_last_result_gets_no_row_and_the_next_game(table):
    (ann,) = await table.start("Ann")
    ann.type("deal")
    await ann.has_hand(1, on=False)
    bo = await table.join("Bo")
    await again(bo, game=1)
    await table.end_the_break()
    await ann.shows(phase="end", points={"Ann": 0})
    await bo.shows(phase="lobby", ready=True, awaited=["Ann"])


@at_a_table()
async def test_each_tab_of_a_browser_gets_its_own_seat_back(table):
    ann, bo = await table.start("Ann", "Bo")
    await ann.hang_up()
    assert (await table.visit(earlier=f"{bo['secret']} {ann['secret']}"))["name"] == "Ann"


@pytest.mark.parametrize("when", ["in the last result", "after the game"])
@at_a_table(seconds=30, hands=1)
async def test_a_removed_name_leaves_the_ranking_and_stays_out(table, when):
    host = await table.host()
    rude, bo = await table.start("Rude", "Bo")
    for page in rude, bo:
        page.type(RIGHT)
        await page.is_current()
    await host.shows(points={"Rude": 12, "Bo": 10})
    for command in ("remove", "next") if when == "in the last result" else ("next", "remove"):
        host.order(command, "Rude")
        await host.is_current()
    await bo.shows(phase="end", points={"Bo": 10})
    await host.shows(points={"Bo": 10}, final={"title": "1 hand", "why": "That was the last hand."})
    assert bo["ranking"][0]["place"] == 1 and "has removed" in (await table.join("RUDE"))["problem"]
    host.order("free", "rude")
    await host.is_current()
    assert (await table.join("Rude"))["phase"] == "lobby"


@at_a_table(seconds=30)
async def test_when_the_first_solver_is_removed_the_second_takes_the_hand_and_the_bonus(table):
    ann, bo, _ = await table.start("Ann", "Bo", "Cy")
    for page in ann, bo:
        page.type(RIGHT)
        await page.shows(standing="solved")
    table.type("/remove Ann")
    table.type("/skip")
    await bo.shows(text="Bo takes the hand", gained=12)


@at_a_table()
async def test_that_nobody_has_joined_is_said_only_while_it_is_true(table):
    host = await table.host()
    host.order("start")
    await host.shows(problem="Nobody has joined yet.")
    await table.join("Ann")
    await host.shows(problem="")


class Crowd:
    """People who do anything at any time, and what was seen of each game's ranking."""

    def __init__(self, table, host, chance):
        self.table, self.host, self.chance = table, host, chance
        self.pages, self.lost, self.names = [], [], (f"Player {number}" for number in range(999))
        self.removed = set()  # they may go from a ranking that has been seen
        self.finals = {}  # by game: its ranking, when it was first seen over

    async def stir(self):
        chance, table = self.chance, self.table
        act = chance.choices(["join", "page", "lose", "return", "host", "wait"], [2, 14, 2, 2, 3, 2])[0]
        page = chance.choice(self.pages) if self.pages else None
        if act == "join" and len(self.pages) < 5:
            self.pages.append(await table.join(next(self.names)))
        elif act == "page" and page:
            self.press_something(page)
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
        elif act == "wait":
            await table.clock.advance(chance.choice([1, GRACE_SECONDS, 10]))

    def press_something(self, page):
        buttons = {
            "join": ["join"],
            "lobby": ["ready"] * 3 + ["start_now", "rename"],
            "end": ["ready"] * 3 + ["rename"],
        }
        match self.chance.choice(buttons.get(page["phase"], [RIGHT, "deal", "exit", "next"])):
            case "join":
                page.send("join", name=next(self.names))
            case "ready" | "start_now" | "rename" as signal:
                page.send(signal)
            case "next":
                page.next()
            case line:
                page.type(line)

    def kept(self, points):
        return {name: score for name, score in points.items() if name not in self.removed}

    async def look(self):
        await asyncio.gather(*(page.is_current() for page in [*self.pages, self.host]))
        host = self.host
        if host["final"]:
            self.finals[host["game"]] = host.points
        for page in self.pages:
            if page["phase"] == "end":
                assert page["name"] in page.points
                if page["game"] == host["game"]:
                    assert page.points == host.points and page["isOver"] != host["playing"]
                else:
                    assert page["isOver"] and self.kept(page.points) == self.kept(
                        self.finals.setdefault(page["game"], page.points)
                    )
            elif page["phase"] == "lobby" and page["ready"]:
                assert page["awaited"] and not page["playing"]  # nothing but a person keeps her from a game
            elif page["phase"] == "play":
                assert page["game"] == host["game"] and host["playing"]


@pytest.mark.parametrize("seed", range(6))
@at_a_table(hands=2)
async def test_whoever_is_present_and_ready_gets_a_game_and_each_final_screen_is_its_own(table, seed, monkeypatch):
    monkeypatch.setattr("points24.web.connection.MESSAGE_BURST", 10**6)
    crowd = Crowd(table, await table.host(), random.Random(seed))
    for _ in range(60):
        for _ in range(crowd.chance.randint(1, 3)):  # some things happen in the same moment
            await crowd.stir()
        await crowd.look()
    last = await table.join("Last")
    last.send("ready")
    last.send("start_now")
    await last.shows(phase="play")
