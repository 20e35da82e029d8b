"""Any of the three roles can be a learner's own, and so can any of their Actions."""

import io
from itertools import product

import lesson_roles
import pytest
from games import ScriptedClock, ScriptedKeyboard, scripted_console
from metagpt.actions import Action
from metagpt.roles import Role
from metagpt.schema import Message
from open_table import run_team, three
from scripted_models import perfect
from served import RIGHT, WRONG

import game_judger_v2 as v2
from all_actions import WrongExpression
from game_judger_v1 import CheckExpression, DealCards, GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.hand import Hand
from points24.rules.options import ModelOptions, Options
from points24.rules.phrase import Problem
from points24.runtime.role import TableRole
from points24.terminal.console import Console

HANDS = ["1 2 3 4", "[3, 3, 8, 8]", "1 1 1 1", "1 1 1 1", "2 3 5 12", "4 4 4 4"]
TEAMS = [own for own in product([False, True], repeat=3) if any(own)]


class Terminal(io.StringIO):
    """Cards are drawn only on a terminal."""

    def isatty(self):
        return True


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(("own_peter", "own_david", "own_gauss"), TEAMS)
def test_five_hands_with_one_two_or_three_roles_of_a_learners(own_peter, own_david, own_gauss, backwards, plain):
    lines = iter([WRONG, RIGHT, *["3+3+8+8"] * 12, "help", "help", "none", "deal", "exit"])
    console = Console("en", keyboard := ScriptedKeyboard(lines, ScriptedClock()), Terminal(), ScriptedClock())
    our_peter = GameJudger(console=console, options=Options(cards=";".join(HANDS)))
    roles = [
        lesson_roles.peter(list(HANDS)) if own_peter else our_peter,
        lesson_roles.david(keyboard) if own_david else GamePlayer(console=console),
        lesson_roles.gauss() if own_gauss else MathProdigy(console=console),
    ]
    listener = Role(name="Lee", profile="Listener", actions=[Action()], watch=[Action])
    game = run_team(console, [*(roles[::-1] if backwards else roles), listener], plain)
    assert [len(listener.rc.memory.get_by_action(action)) for action in (DealCards, WrongExpression)] == [6, 13]
    assert list(lines) == []
    assert own_peter or "Solved 2, helped 2, skipped 1" in game
    assert own_gauss or ("8 / (3 - 8 / 3) = 24" in game and "There is no solution" in game)
    assert own_david or "Hand 6. Make 24 from: 4 4 4 4" in game


def test_the_same_cards_from_a_learners_judge_are_a_new_hand_with_new_hints():
    console = scripted_console("hint", "1+2=", "3+3=", "6*4", "hint", "exit")
    roles = [lesson_roles.peter(["1 2 3 4"] * 2), GamePlayer(console=console), MathProdigy(console=console)]
    first, second = run_team(console, roles).contents("GiveHint")
    assert first == second


def test_a_command_that_no_role_answers_is_said_to_be_so():
    console = scripted_console("hint", RIGHT, "help", "exit")
    game = run_team(console, three(console)[1:])
    assert "answers hint" in game
    assert "answers help" in game
    assert game.points == [10]


def test_a_deal_that_is_no_hand_names_its_dealer():
    console = scripted_console()
    with pytest.raises(Problem, match='Peter dealt "Here you are", which is not a hand'):
        run_team(console, [lesson_roles.peter(["Here you are"]), GamePlayer(console=console)])


class DealTheSame(DealCards):
    async def run(self, dealer):
        return Hand(cards=(1, 2, 3, 4))


def test_the_game_completes_a_hand_that_has_only_cards():
    console = Console("en", ScriptedKeyboard(["hint", WRONG] * 9, ScriptedClock()), Terminal(), ScriptedClock())
    peter = GameJudger(console=console, options=Options(hands=3, target=10))
    peter.set_actions([DealTheSame, CheckExpression])
    game = run_team(console, [peter, GamePlayer(console=console), MathProdigy(console=console)])
    assert "Hand 3 of 3. Make 10 from" in game
    assert game.points == [7, 7, 7]
    assert len(set(game.contents("GiveHint"))) == 1


@pytest.mark.parametrize(
    ("actions", "remark"),
    [([CheckExpression, v2.DealCards], "Deals from a model: 1 of 1"), ([DealTheSame, v2.CheckExpression], "Verdicts")],
)
def test_version_2s_peter_takes_a_plain_action(actions, remark, server, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    server.script("qwen2.5", "[1, 2, 3, 4]")
    server.script("qwen2.5-math", perfect)
    console = scripted_console(RIGHT)
    peter = v2.GameJudger(console=console, options=ModelOptions(hands=1))
    peter.set_actions(actions)
    game = run_team(console, [peter, GamePlayer(console=console)])
    assert remark in game
    assert game.count("from a model") == 1
    assert game.points == [10]


def test_an_action_that_was_left_out_is_named():
    roles = three(console := scripted_console(RIGHT))
    roles[1].set_actions([DealTheSame])
    with pytest.raises(Problem, match="Peter has no CheckExpression"):
        run_team(console, roles)


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("payload", [None, Hand(cards=(6, 6, 6, 6))])
def test_only_peter_deals_and_says_so_once(payload, plain):
    class Meddler(Role):
        async def _act(self):
            return Message("6 6 6 6", instruct_content=payload, cause_by=DealCards, sent_from=self)

    console = scripted_console(WRONG, WRONG, RIGHT, "exit")
    game = run_team(console, [*three(console), Meddler(name="Hal", actions=[Action()], watch=[WrongExpression])], plain)
    assert game.count("Only Peter deals, so the DealCards message of Hal is ignored") == 1
    assert "from: 6 6 6 6" not in game
    assert game.points == [8]


@pytest.mark.parametrize("base", [Role, TableRole])
def test_a_dict_as_a_payload_names_its_sender(base):
    class Careless(base):
        async def _act(self):
            return Message("Well?", instruct_content={"mood": "glum"}, cause_by=Action, sent_from=self)

    console = scripted_console(WRONG, 1)
    with pytest.raises(Problem, match="Cas sent Action with a dict as its instruct_content"):
        run_team(console, [*three(console), Careless(name="Cas", actions=[Action()], watch=[WrongExpression])])
