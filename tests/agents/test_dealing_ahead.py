"""Version 2's Peter asks for the next hand while this one is played."""

import asyncio

import pytest
from games import ScriptedKeyboard, play, play_v2, scripted_console, until
from open_table import run_team
from scripted_server import hang, sends
from served import at_a_table, eventually

from game_judger_v2 import GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.options import ModelOptions

DEALER = "qwen2.5"
HANDS = ["[1, 2, 3, 4]", "[11, 11, 12, 12]", "[5, 5, 6, 6]"]


@pytest.mark.parametrize("plain", [False, True], ids=["our Environment", "a plain Team"])
def test_the_next_hand_is_asked_for_early_and_shown_only_when_it_is_dealt(server, plain):
    server.script(DEALER, *HANDS)
    seen = []
    console = scripted_console(lambda: seen.extend([len(server.requests), console.file.getvalue()]), "deal", "exit")
    peter = GameJudger(console=console, options=ModelOptions(base_url=server.url))
    game = run_team(console, [peter, GamePlayer(console=console), MathProdigy(console=console)], plain)
    assert seen[0] == 2
    assert "11 11" not in seen[1]
    assert "Hand 2. Make 24 from: 11 11 12 12" in game
    assert "5 5 6 6" not in game


def test_the_summary_counts_only_hands_that_were_dealt(server):
    server.script(DEALER, *HANDS)
    assert "Deals from a model: 2 of 2" in play_v2(server, "deal")
    assert len(server.requests) == 3


def test_no_hand_is_asked_for_past_the_last(server):
    server.script(DEALER, *HANDS)
    play_v2(server, "deal", "deal", hands=2)
    assert len(server.requests) == 2


def test_none_is_asked_for_on_the_last_hand_of_a_review(server):
    play("deal", cards="1 2 3 4", name="Ann")
    assert play_v2(server, "deal", name="Ann", review=True).deals == ["1 2 3 4"]
    assert server.requests == []


def test_why_the_deck_deals_waits_for_the_end_of_the_hand_but_a_fault_does_not(server):
    server.script(DEALER, "banana")
    game = play_v2(server, "hint", "deal", cards="1 2 3 4", hands=2)
    assert game.index("David> deal") < game.index("I deal from the deck") < game.index("Hand 2")
    server.script(DEALER, sends(500, {"error": "boom"}))
    assert "(boom)" in play_v2(server, cards="1 2 3 4")


def test_leaving_does_not_wait_for_the_model(server, monkeypatch):
    monkeypatch.setattr(ScriptedKeyboard, "think", lambda self: asyncio.sleep(0))
    server.script(DEALER, hang)
    game = play_v2(server, until(lambda: server.requests), "exit", cards="1 2 3 4", timeout=30)
    assert "Deals from a model: 0 of 1" in game
    assert "did not answer" not in game


@at_a_table(cards="1 2 3 4", hands=2)
async def test_a_page_is_told_of_the_model_only_when_it_must_wait_for_it(table, server):
    server.script(DEALER, hang)
    (ann,) = await table.start("Ann")
    await eventually(lambda: server.requests)
    await ann.is_current()
    assert not ann["thinking"]
    ann.type("deal")
    await ann.shows(showing=True)
    ann.next()
    await ann.waits_for(lambda: ann["thinking"])
    assert len(server.requests) == 1
