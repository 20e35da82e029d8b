"""The checks of the README's exercises. Run one with: uv run pytest exercises.py -k test_1"""

import asyncio

import game
import pytest

from calc_24_points import solve
from points24.rules.phrase import locale_language

WRONG, RIGHT = "1+2+3+4", "1*2*3*4"


def require(holds, english, chinese, shown=""):
    """Fail with advice, and with what the game showed."""
    if not holds:
        pytest.fail(f"{chinese if locale_language() == 'zh' else english}\n\n{shown}", pytrace=False)


def test_1_a_new_command(play):
    shown = play("skip")
    require(
        shown.count("Make 24 from") == 2,
        "`skip` should deal new cards. Add it to `commands` in GamePlayer._act.",
        "`skip` 应该换一手牌。请把它加进 GamePlayer._act 里的 `commands`。",
        shown,
    )


def test_2_only_solvable_hands():
    hands = [asyncio.run(game.DealCards().run()) for _ in range(200)]
    unsolvable = [hand for hand in hands if not solve([int(card) for card in hand.split()])]
    require(
        not unsolvable,
        "A hand had no solution. In DealCards.run, draw again until `solve(cards)` finds one.",
        "有一手牌无解。请在 DealCards.run 里反复抽牌，直到 `solve(cards)` 找到解。",
        "; ".join(unsolvable[:3]),
    )
    require(len(set(hands)) > 100, "The hands should still be random.", "发的牌仍然应该是随机的。")


def test_3_three_tries(play):
    shown = play(*[WRONG] * 5)
    deals = [turn.count("Make 24 from") for turn in shown.split("David>")]
    require(
        deals[:4] == [1, 0, 0, 1],
        "Peter should deal again after the third wrong answer. Count them in a field of GameJudger.",
        "第三次答错之后，Peter 应该重新发牌。请在 GameJudger 的一个字段里计数。",
        shown,
    )
    require(
        deals[4:6] == [0, 0] and play(WRONG, WRONG, RIGHT, WRONG).count("Make 24 from") == 2,
        "Each hand should have three tries. Set the count back to 0 whenever Peter deals.",
        "每手牌都应该有三次机会。请在 Peter 每次发牌时把计数归零。",
        shown,
    )


def test_4_a_hint(play):
    shown = play("hint", RIGHT)
    after_the_hint, *later = shown.split("David>")[1:]
    require(
        "Gauss:" in after_the_hint,
        "Gauss should answer `hint`. Let David publish a new Action, AskForHint, and let Gauss watch it.",
        "Gauss 应该回答 `hint`。请让 David 发布一个新的 Action：AskForHint，再让 Gauss 订阅它。",
        shown,
    )
    require(
        "Peter:" not in after_the_hint,
        "A hint is no answer, so Peter should not hear it. Let Gauss publish a new Action, GiveHint.",
        "提示不是答案，Peter 不该听到它。请让 Gauss 发布一个新的 Action：GiveHint。",
        shown,
    )
    require(
        later and "Correct!" in later[0],
        "After the hint, David should be asked again. Let him watch GiveHint.",
        "提示之后应该再问 David。请让他订阅 GiveHint。",
        shown,
    )


def test_5_a_coach_who_asks_a_model(play, prompts):
    shown = play(WRONG, RIGHT)
    require(
        len(prompts) == 1 and all(card in prompts[0] for card in "1234"),
        "The model should be asked about the cards once for each wrong answer. Hire a Role that watches "
        "WrongExpression, and runs GiveTip with cards_on_the_table(self).",
        "每次答错，都应该就桌上的牌问一次模型。请雇一个订阅 WrongExpression 的 Role，"
        "让它用 cards_on_the_table(self) 运行 GiveTip。",
        shown,
    )
    require(
        "Try to make 3 and 8" in shown.split("David>")[1],
        "The tip should be printed before David is asked again. Roles run in the order in which they were hired.",
        "建议应该在再问 David 之前打印出来。角色按雇用的顺序运行。",
        shown,
    )
