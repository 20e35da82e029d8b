"""Each path of version 1, through the real Team."""

import re
from datetime import date

import pytest
from games import play

import game_judger_v1
from points24.runtime.environment import HISTORY, GameEnvironment
from points24.runtime.memory import KEPT_MESSAGES


def test_a_right_answer_wins_the_hand():
    game = play("(1+3)*(2+4)", "exit", cards="1 2 3 4; A,J,Q,K")
    assert game.trace == [
        "Human UserRequirement -> Peter: play 24 points game with me",
        "Peter DealCards -> David: 1 2 3 4",
        "David HumanGiveExpression -> Peter: (1+3)*(2+4)",
        "Peter EndHand -> nobody: hand 1 solved, won by David",
        "Peter DealCards -> David: 1 11 12 13",
        "David ExitGame -> nobody: exit",
    ]
    assert "2 other solutions" in game
    assert "+10 points" in game


def test_a_wrong_answer_keeps_the_cards():
    game = play("4(1+2)3", "1*2*3*4", cards="1 2 3 4")
    assert game.actions == [
        "HumanGiveExpression",
        "WrongExpression",
        "HumanGiveExpression",
        "EndHand",
        "DealCards",
        "ExitGame",
    ]
    assert "that makes 36" in game
    assert "I read it as 4 * (1 + 2) * 3" in game
    assert "+9 points" in game


@pytest.mark.parametrize(
    "typed", ["help", " HELP ", "ｈｅｌｐ", "求助", "answer", "Solution", "答案", "不会！", "David> help"]
)
def test_gauss_answers_and_peter_checks_him(typed):
    game = play(typed, cards="3 3 8 8")
    assert game.actions == ["CallMathProdigy", "MachineGiveExpression", "EndHand", "DealCards", "ExitGame"]
    assert "Gauss MachineGiveExpression -> Peter: 8 / (3 - 8 / 3)" in game.trace
    assert "8 / (1/3) = 24" in game
    assert "has 1 solution" in game
    assert "helped 1, skipped 0. 0 points" in game


def test_gauss_says_when_there_is_no_solution():
    game = play("help", cards="1 1 1 1")
    assert game.actions == ["CallMathProdigy", "MachineGiveExpression", "EndHand", "DealCards", "ExitGame"]
    assert "Gauss: There is no solution" in game
    assert "Peter: Gauss is right" in game


@pytest.mark.parametrize("typed", ["none", "无解", "impossible", "没有解"])
def test_claiming_no_solution(typed):
    game = play(typed, typed, cards="1 1 1 1; 1 2 3 4")
    assert game.actions == ["ClaimNoSolution", "EndHand", "DealCards", "ClaimNoSolution", "WrongExpression", "ExitGame"]
    assert "Solved 1" in game
    assert "does have a solution" in game


@pytest.mark.parametrize(
    "typed", ["Deal", "发牌", "重新发牌", "换牌", "skip", "pass", "next", "give  up", "跳过", "下一题"]
)
def test_giving_up_shows_a_solution(typed):
    game = play(typed, typed, cards="3 3 8 8; 1 1 1 1")
    assert game.actions == ["RequireDealCardsAgain", "EndHand", "DealCards"] * 2 + ["ExitGame"]
    assert "8 / (3 - 8 / 3) = 24" in game
    assert "had no solution" in game
    assert "skipped 2" in game


@pytest.mark.parametrize("lines", [["exit", "help"], ["QUIT", "help"], ["退出", "help"], []])
def test_leaving(lines):
    game = play(*lines)
    assert game.actions == ["ExitGame"]
    assert "Thanks for playing" in game
    assert "ends here" not in game


def test_what_is_no_move_costs_nothing():
    game = play("", " \t", "\ufeff", "?", "？", "rules", "规则", "hlep", "提是", "1*2*3*4", cards="1 2 3 4")
    assert game.actions == ["HumanGiveExpression", "EndHand", "DealCards", "ExitGame"]
    assert game.count("show these rules") == 4
    assert "mean help?" in game
    assert "mean hint?" in game
    assert "+10 points" in game


def test_hints_grow_cost_and_start_afresh():
    game = play(*["hint"] * 5, "8/(3-8/3)", "提示", "(1+2)*8*1", "hint", "none", cards="3 3 8 8; 1 1 2 8; 1 1 1 1")
    assert game.actions[:4] == ["AskForHint", "GiveHint"] * 2
    fraction, first, second, no_more, _, shape, unsolvable = game.contents("GiveHint")
    assert "fraction" in fraction
    assert "8 / 3" in first
    assert "3 - 8/3" in second
    assert "all I can" in no_more
    assert "make 3 and 8" in shape
    assert unsolvable.startswith("Try to make")
    assert game.points == [1, 7, 7]
    left = re.findall(r"costs 3 points. Numbers left after it: (.*)", game)
    assert left == ["8/3 3 8", "1/3 8"]


def test_the_first_hint_does_not_give_an_unsolvable_hand_away():
    game = play("hint", "hint", "none", "hint", cards="1 1 5 10; 1 2 4 7")
    first, second, solvable = game.contents("GiveHint")
    assert first.split(". ")[1].split()[:5] == solvable.split(". ")[1].split()[:5]
    assert "none" not in first
    assert "type none" in second
    assert game.points == [4]


def test_a_hint_for_cards_that_cancel():
    assert "make 24 from some of the cards, and 0 from the rest" in play("hint", cards="3 8 9 9")


def test_the_summary():
    win = "1*2*3*4"
    game = play(win, win, "help", "deal", win, "exit", cards="1 2 3 4;" * 5, hands=5)
    assert game.trace[-1] == "Peter ExitGame -> nobody: last hand"
    assert len(game.deals) == 5
    assert "Solved 3, helped 1, skipped 1. 30 points, best streak 2." in game
    assert "on average" in game
    assert "ends here" not in game


def test_a_variant():
    game = play("1+2+3=6, 6*4=24", "(1+2)*3+1", "2*5*1", target=10, size=3, cards="1 2 5")
    assert "Make 10 from: 1 2 5" in game
    assert "Solved 1" in game
    assert len(game.deals[1].split()) == 3


def test_the_daily_game():
    game = play(*["help"] * 4, "deal", "help", daily=date(2026, 12, 25), seed=None)
    assert len(game.deals) == 5
    assert game.deals == play(*["deal"] * 5, daily=date(2026, 12, 25), seed=None).deals
    assert game.splitlines()[-1].startswith("24 Points 2026-12-25")
    assert "0/5" in game.splitlines()[-1]


def test_a_seed_repeats_the_deals():
    assert (
        play("deal", "deal", seed=7).deals == play("deal", "deal", seed=7).deals != play("deal", "deal", seed=8).deals
    )


def test_n_round_says_when_it_ends_the_game():
    game = play(*["deal"] * 10, n_round=3)
    assert len(game.deals) == 3
    assert "--n_round" in game
    assert "Thanks for playing" in game
    assert "--n_round" not in play("exit", n_round=1)


def test_typed_text_stays_text():
    game = play("[bold]1[/x]\x1b[2J\udcff{target}", "no solution", cards="1 2 3 4")
    assert "\x1b" not in game
    assert "[bold]1[/x]?[2J?{target}" in game
    assert game.actions.count("WrongExpression") == 2


def test_chinese():
    game = play(
        "？", "提示", "1+2+3+4", "1+2=3，3+3=6，6×4=24", "求助", "换牌", cards="1 2 3 4", lang="zh", trace=False
    )
    assert "结果是 10" in game
    assert "答对了" in game
    assert "答对 1 局，求助 1 局，跳过 1 局" in game
    assert " the " not in game


def test_memory_stays_bounded(monkeypatch):
    tables = []
    monkeypatch.setattr(GameEnvironment, "archive", lambda self, auto_archive: tables.append(self))
    assert len(play(*["hint", "deal"] * 150).deals) == 151
    assert len(tables[0].history) == HISTORY
    for role in tables[0].roles.values():
        assert role.rc.memory.count() == sum(map(len, role.rc.memory.index.values())) == KEPT_MESSAGES


def test_a_bug_in_a_role_is_raised(monkeypatch):
    monkeypatch.setattr(game_judger_v1, "judge", lambda answer, hand: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play("1+2")


def test_all_lists_the_hand_just_ended_and_cards_the_one_on_the_table():
    game = play("all", "deal", "全部", "cards", "deal", "all", cards="1 2 3 4; 1 1 1 1", trace=False)
    assert "none has ended yet" in game
    assert "1 1 1 1 cannot make 24" in game
    assert "3 ways:\n  1 * 2 * 3 * 4\n  (1 + 2 + 3) * 4\n  (1 + 3) * (2 + 4)\n" in game
    assert "David> cards\nMake 24 from: 1 1 1 1\n" in game


def test_the_rules_describe_the_variant():
    plain, other = play("rules"), play("rules", target=10, size=3, max_card=10, level="solvable", minutes=2)
    assert "K is 13" in plain
    assert "Make 24 from 4 cards, each from 1 to 13" in plain
    assert "has a solution" not in plain
    assert "Make 10 from 3 cards, each from 1 to 10" in other
    assert "K is" not in other
    assert "24 " not in other.partition("rules\n")[2]
    assert "has a solution" in other
    assert other.count("ends after 2 min") == 2


def test_kids_see_school_signs(monkeypatch):
    monkeypatch.setattr("locale.setlocale", lambda category: "C.UTF-8")
    game = play("help", "deal", "8÷3=", level="kids", cards="1 2 3 4; 1 7 7 9; 3 3 8 8", trace=False)
    assert "1 × 2 × 3 × 4 = 24" in game
    assert "6 × 4 = 24" in game
    assert "8 ÷ 3 = 8/3" in game
    assert "+ - × ÷ and" in game
    assert "*" not in game
    assert " / " not in game


def test_chinese_counts_cards_as_people_do():
    game = play("8*8", "3*8", cards="3 3 8 8", lang="zh", trace=False)
    assert "还有两张 3 没用上" in game
    assert "还有一张 3 和一张 8 没用上" in game
    assert "前面算出的 26 还没用上" in play("13*2=26", "4*6", cards="2 4 6 13", lang="zh")
