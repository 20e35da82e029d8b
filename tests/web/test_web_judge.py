"""Version 2 at an open table: nobody waits in line for the judge's model."""

import asyncio
import threading
from functools import partial

import pytest
from games import scripted_console, settle
from open_table import Types
from served import RIGHT, WRONG, at_a_table, eventually

import play_24_points_game_v2
from game_player import GamePlayer
from points24.llm.questions import Questions
from points24.progress.store import Store
from points24.rules.options import ModelOptions
from points24.rules.play.payloads import Notice

JUDGE, NAMES = "qwen2.5-math", ["Ann", "Bo", "Cy"]


@pytest.fixture
def judged(server):
    """The model calls everything 25, once this is set."""
    event = threading.Event()
    server.script(JUDGE, lambda handler: event.wait(30) and r"\boxed{25}")
    yield event
    event.set()


def seconds():
    return dict(Store().select("SELECT player, seconds FROM hands"))


@at_a_table(seconds=60)
async def test_each_has_a_verdict_at_once_and_the_first_answer_is_audited(table, server, judged):
    ann, bo, cy = await table.start(*NAMES)
    cy.type(WRONG)
    await cy.shows(text="that makes 10")
    for page, wait in (ann, 2), (bo, 43), (cy, 5):
        await table.clock.advance(wait)
        page.type(RIGHT if page is ann else "(1+2+3)*4")
        await page.shows(standing="solved", thinking="")
    await ann.has_hand(1, on=False)
    assert seconds() == {"Ann": 2, "Bo": 45, "Cy": 50}
    judged.set()
    await table.prints("The exact verdict stands")
    table.type("/end")
    await table.prints("Verdicts from a model: 1, of which 0 right")
    assert [prompt.splitlines()[1] for prompt in server.prompts(JUDGE)] == ["1 * 2 * 3 * 4"]


@at_a_table(seconds=60, trust_model=True)
async def test_a_trusted_model_is_asked_once_and_an_answer_is_timed_on_arrival(table, server):
    judged = threading.Event()
    server.script(JUDGE, lambda handler: judged.wait(30) and r"\boxed{24}")
    pages = await table.start(*NAMES)
    for page, wait in zip(pages, (2, 43, 5), strict=True):
        await table.clock.advance(wait)
        page.type(WRONG)
        await page.is_current()
    await table.clock.advance(5)
    judged.set()
    await pages[0].has_hand(1, on=False)
    assert seconds() == {"Ann": 2, "Bo": 45, "Cy": 50}
    assert len(server.prompts(JUDGE)) == 1


@at_a_table(seconds=60, trust_model=True)
async def test_the_end_waits_for_no_model_and_the_rules_judge_what_is_left(table, server, judged):
    ann, bo, _ = await table.start(*NAMES)
    ann.type(RIGHT)
    await eventually(lambda: server.requests)
    bo.type("(1+2+3)*4")
    await bo.is_current()
    table.type("/end")
    await ann.shows(phase="end", points={"Ann": 12, "Bo": 10, "Cy": 0})
    assert len(server.requests) == 1


def test_a_terminals_summary_counts_the_audit_of_its_last_hand(server):
    server.script(JUDGE, r"\boxed{24}")
    console = scripted_console(RIGHT)
    rival = GamePlayer(name="Bot", reply=Types(lines=[]))
    options = ModelOptions(base_url=server.url, cards="1 2 3 4", hands=1)
    asyncio.run(play_24_points_game_v2.play(options, console, hire=[rival]))
    assert "Verdicts from a model: 1, of which 1 right" in console.file.getvalue()


@pytest.mark.parametrize("trusted", [False, True])
def test_a_lone_players_answer_holds_up_no_order_and_no_newcomer(trusted, server, judged):
    @at_a_table(trust_model=trusted, seconds=30, everyone=False)
    async def story(table, server):
        host, (ann,) = await table.host(), await table.start("Ann")
        ann.type(RIGHT)
        await eventually(lambda: server.requests)
        bo = await table.join("Bo")
        bo.send("ready")
        await bo.shows(phase="play")
        host.order("pause")
        await ann.shows(paused=True)
        await table.clock.advance(3600)
        assert ann["showing"] != trusted
        host.order("end")
        await ann.shows(phase="end")
        assert ann.points["Ann"] == 10

    story(server=server)


@pytest.mark.parametrize("order", ["skip", "finish", "remove", "time"])
@at_a_table(seconds=60, trust_model=True)
async def test_an_answer_that_came_before_an_order_is_judged_first_by_the_rules(table, server, judged, order):
    host, (ann, bo, cy) = await table.host(), await table.start(*NAMES)
    ann.type_with_no_delay(RIGHT)
    bo.type_with_no_delay("(1+2+3)*4")
    await eventually(lambda: server.requests)
    cy.type("deal")
    await cy.shows(standing="out")
    if order == "finish":
        bo.type("exit")
    elif order == "time":
        await table.clock.advance(60)
    else:
        host.order(order, "Bo")
    await ann.shows(gained=12, points={"Ann": 12, "Cy": 0} | ({} if order == "remove" else {"Bo": 10}))


@at_a_table(seconds=60, trust_model=True)
async def test_an_order_that_came_together_with_the_answer_does_not_wait_either(table, server, judged):
    ann, bo, _ = await table.start(*NAMES)
    peter, tell = ann.far_end.room.games.permanent_roles[0], ann.far_end.room.games.tell_peter
    peter.rc.env.get_role("Ann").move(RIGHT, peter.game.hand)
    tell(Notice(kind="pause"))
    await bo.shows(paused=True, standing="playing")
    assert ann["standing"] == "playing"


@pytest.fixture
def dealt(server):
    """The model deals 3 3 8 8, once this is set."""
    event = threading.Event()
    server.script("qwen2.5", lambda handler: event.wait(30) and "[3, 3, 8, 8]")
    yield event
    event.set()


async def wait_for_the_deal(table, server, *names):
    pages = [await table.join(name) for name in names]
    table.type("/start")
    await eventually(lambda: server.requests)
    return pages


@at_a_table(cards=None, hands=1)
async def test_a_pause_during_a_slow_deal_acts_at_once_and_holds_the_cards_back(table, server, dealt):
    host, (ann,) = await table.host(), await wait_for_the_deal(table, server, "Ann")
    host.order("pause")
    await ann.shows(paused=True)
    dealt.set()
    await ann.shows(thinking="")
    await ann.is_current()
    assert '"value"' not in "".join(ann.heard + host.heard)
    assert "Hand 1" not in table.log
    host.order("resume")
    await ann.shows(values=["3", "3", "8", "8"], paused=False)
    assert len(server.requests) == 1


@at_a_table(cards=None)
async def test_during_a_slow_deal_people_come_and_go_and_skip_deals_from_the_deck(table, server, dealt):
    host, (ann, _, cy) = await table.host(), await wait_for_the_deal(table, server, *NAMES)
    host.order("remove", "Bo")
    cy.type("exit")
    (await table.join("Di")).send("ready")
    await host.shows(points={"Ann": 0, "Cy": 0, "Di": 0})
    assert [row["state"] for row in host["ranking"]] == ["playing", "left", "playing"]
    host.order("skip")
    await ann.has_hand(1)


@at_a_table(cards=None, hands=1)
async def test_each_game_counts_its_own_deals(table, server):
    server.script("qwen2.5", "[3, 3, 8, 8]", "[1, 2, 3, 4]")
    ann = await table.join("Ann")
    for game in 1, 2:
        ann.send("ready")
        await ann.shows(game=game, phase="play")
        await ann.has_hand(1)
        ann.type("exit")
        await ann.shows(isOver=True, text="Deals from a model: 1 of 1.")


@at_a_table(seconds=60, trust_model=True)
async def test_a_players_giving_up_does_not_overtake_her_own_answer(table, server):
    judged = threading.Event()
    server.script(JUDGE, lambda handler: judged.wait(30) and r"\boxed{24}")
    ann, _ = await table.start("Ann", "Bo")
    ann.type(RIGHT)
    await eventually(lambda: server.requests)
    peter = ann.far_end.room.games.permanent_roles[0]
    peter.rc.env.get_role("Ann").move("deal", peter.game.hand.model_copy(update={"player": "Ann"}))
    await ann.is_current()
    assert ann["standing"] == "playing"
    judged.set()
    await ann.shows(standing="solved")


@at_a_table(hands=1)
async def test_a_served_table_does_not_keep_its_summary_for_an_audit(table, server, judged):
    (ann,) = await table.start("Ann")
    ann.type(RIGHT)
    await eventually(lambda: server.requests)
    await table.end_the_break()
    await ann.shows(phase="end", text="Verdicts from a model: 0")


def test_questions_to_a_model_wait_in_one_line():
    async def ask(name):
        events.append(f"{name} begins")
        await settle()
        events.append(f"{name} ends")

    async def ask_two():
        questions = Questions()
        questions.ask("first", partial(ask, "first"))
        await questions.reply_to("second", partial(ask, "second"))

    events = []
    asyncio.run(ask_two())
    assert events == ["first begins", "first ends", "second begins", "second ends"]
