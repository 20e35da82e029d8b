"""Version 2 at an open table: nobody waits in line for the judge's model."""

import asyncio
import threading

import pytest
from games import scripted_console
from open_table import Types
from served import RIGHT, WRONG, at_a_table, eventually

import play_24_points_game_v2
from game_player import GamePlayer
from points24.progress.store import Store
from points24.rules.options import ModelOptions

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
    assert seconds() == {"Ann": 2, "Bo": 45, "Cy": 50} and len(server.prompts(JUDGE)) == 1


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
