"""Gauss thinking with a model."""

import re

import pytest
from games import play_v2
from scripted_models import always_wrong, needs_feedback, perfect
from scripted_server import sends

import calc_24_points
from points24.rules import hints

FOUND, SOLVER = "Gauss's model found it", "so I use the solver"


def ask_gauss(server, way, *replies, cards="3 3 8 8", helps=1, **options):
    server.script("gauss", *replies)
    server.script("qwen2.5-math", "True")
    hands = f"{cards};" * (helps + 2)  # so that no model deals
    return play_v2(server, *["help"] * helps, prodigy=way, prodigy_model="gauss", cards=hands, **options)


@pytest.mark.parametrize(("way", "calls"), [("direct", 1), ("tree", 2)])
def test_a_perfect_model(server, way, calls):
    game = ask_gauss(server, way, perfect)
    assert game.actions == ["CallMathProdigy", "MachineGiveExpression", "EndHand", "DealCards", "ExitGame"]
    assert FOUND in game
    assert SOLVER not in game
    assert len(server.requests) == calls


def test_peters_reason_goes_to_gauss_alone(server):
    game = ask_gauss(server, "direct", needs_feedback)
    assert game.trace[3:6] == [
        "Gauss MachineGiveExpression -> Peter: 3 - 3 - 8 - 8",
        "Peter WrongExpression -> Gauss: that makes -16, not 24",
        "Gauss MachineGiveExpression -> Peter: 8 / (3 - 8 / 3)",
    ]
    assert "3 - 3 - 8 - 8 was refused" in server.prompts("gauss")[1]
    assert FOUND in game
    assert game.count("David>") == 2


@pytest.mark.parametrize("way", ["direct", "tree"])
@pytest.mark.parametrize("model", [always_wrong, "Answer: no solution", "banana"])
def test_a_spent_budget_falls_back_on_the_solver(server, way, model):
    game = ask_gauss(server, way, model, helps=2, prodigy_calls=4, trust_model=True)
    assert len(server.prompts("gauss")) == 2 * 4
    assert game.count(f"in 4 calls, {SOLVER}") == 2
    assert FOUND not in game
    assert game.count("Gauss: 8 / (3 - 8 / 3) = 24") == 2
    assert "refused" not in server.prompts("gauss")[4]  # each hand starts afresh


@pytest.mark.parametrize("way", ["direct", "tree"])
def test_a_fault_falls_back_on_the_solver(server, way):
    game = ask_gauss(server, way, sends(500, {"error": "boom"}))
    assert len(server.prompts("gauss")) == 1
    assert "boom" in game
    assert f"could not answer, {SOLVER}" in game
    assert FOUND not in game
    assert "helped 1" in game


def test_a_reply_cut_off_at_the_token_cap_only_wastes_a_call(server):
    game = ask_gauss(server, "direct", lambda handler: handler.answer("8/(3-8/3)", reason="length"), perfect)
    assert "Raise max_token" in game
    assert "after 2 calls" in game
    assert FOUND in game


def test_a_true_claim_of_no_solution_is_accepted(server):
    game = ask_gauss(server, "direct", perfect, cards="1 1 1 1")
    assert "Gauss is right, this hand has no solution" in game
    assert SOLVER not in game


def test_the_tree_backs_up_and_shows_its_branches(server):
    game = ask_gauss(server, "tree", '{"choices": [1, 99, 1]}', perfect)
    assert game.index("3 + 3 = 6, leaving 6 8 8") < game.index("8 / 3 = 8/3") < game.index("8 / (1/3) = 24")
    assert FOUND in game
    assert "3 + 3 = 6" not in server.prompts("gauss")[2]


def test_the_tree_never_consults_the_solver(server, monkeypatch):
    searched = []

    def watched_search(hand, goal):
        searched.append(len(server.prompts("gauss")))
        return real(hand, goal)

    real = calc_24_points._splits_that_may_work
    hints._cached_solutions_from.cache_clear()

    def perfect_and_watching(handler):
        monkeypatch.setattr(calc_24_points, "_splits_that_may_work", watched_search)
        return perfect(handler)

    assert FOUND in ask_gauss(server, "tree", perfect_and_watching)
    assert set(searched) == {2}  # only Peter, counting the other solutions after both calls


def test_the_tree_marks_dead_ends_and_lists_no_step_twice(server):
    game = ask_gauss(server, "tree", always_wrong, cards="1 1 1 2", prodigy_calls=40, trace=False)
    steps = re.findall(r"(?m)^ +(.* = .*, leaving [^:\n]*)(: a dead end)?", game)
    assert len(steps) == len(set(steps)) > 15
    assert "back to" in game
    assert "backing up" in game
    assert all(bool(mark) == (len(step.partition("leaving")[2].split()) == 2) for step, mark in steps)
