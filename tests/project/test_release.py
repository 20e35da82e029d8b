"""What the manual promises keeps working."""

import asyncio
from datetime import date

import pytest
from games import play, scripted_console

import game_judger_v1 as v1
import game_judger_v2 as v2
from all_actions import GetHumanReply, GiveHint, MachineGiveExpression
from math_prodigy_v2 import DirectExpression
from points24.llm.settings import load_models
from points24.rules.dealer import Dealer
from points24.rules.hand import Hand
from points24.rules.levels import Variant
from points24.rules.options import ModelOptions


@pytest.mark.parametrize(
    ("options", "hands"),
    [
        ({"seed": 7}, "8 10 13 3; 11 8 2 2; 7 10 7 5; 9 8 3 6; 12 13 4 5"),
        ({"seed": 7, "level": "hard"}, "3 9 8 2; 4 4 8 7; 10 4 10 11; 11 5 6 5; 13 9 3 3"),
        (
            {"seed": 7, "level": "solvable", "size": 5, "target": 36},
            "12 13 9 1 10; 7 1 10 10 2; 8 9 5 4 6; 7 9 6 6 13; 11 5 9 10 7",
        ),
        ({"seed": None, "daily": date(2026, 12, 25)}, "3 3 3 8; 2 2 10 13; 5 9 12 12; 3 3 7 9; 5 6 7 13"),
    ],
)
def test_the_hands_of_a_seed_and_of_a_day(options, hands):
    assert "; ".join(play(*["deal"] * 4, **options).deals) == hands


def test_the_actions_take_the_arguments_that_they_took(server):
    console, hand = scripted_console("1*2*3*4"), Hand(cards=(1, 2, 3, 4))
    config = load_models(ModelOptions(base_url=server.url)).deal.config
    server.script("qwen2.5", "Answer: (1+3)*(2+4)")

    async def run_each():
        assert await GetHumanReply().run(console=console, hand=hand) == "1*2*3*4"
        assert (await GiveHint().run(console=console, hand=hand, given=1)).count == 2
        answer = await MachineGiveExpression().run(console=console, hand=hand, refusal="")
        assert (await v1.CheckExpression().run(answer=answer, hand=hand)).correct
        assert (await v1.DealCards().run(dealer=Dealer(Variant(), 1, [hand.cards]))).cards == hand.cards
        answer = await DirectExpression(config=config, budget=1, console=console).run(console, hand)
        check = v2.CheckExpression(config=config, stand_in=config, trust_model=True, console=console)
        assert answer.author == "model"
        assert (await check.run(answer, hand)).correct

    asyncio.run(run_each())
