"""--ladder."""

import random
import re
from statistics import mean

import pytest
from games import play
from served import at_a_table

from calc_24_points import solve
from points24 import difficulty
from points24.progress.store import Store
from points24.rules.cards import read_cards
from points24.rules.dealer import Dealer
from points24.rules.ladder import REMEMBERED, Attempt, Ladder, Steps, height_of
from points24.rules.levels import GRADES, Variant, graded
from points24.rules.options import Options
from points24.rules.phrase import Problem
from scripts.simulate_ladder import LEVELS, attempt_by, simulate


def rungs(game):
    return [int(rung) for rung in re.findall(r"Make 24 from.*\n +Rung (\d+) of 100", game)]


def solving(count, **options):
    """A game of solved hands. A seed deals the same for the same play, so each answer is learnt from a rehearsal."""
    answers = []
    for _ in range(count):
        answers.append(solve(read_cards(play(*answers, ladder=True, save=False, **options).deals[-1])))
    return play(*answers, ladder=True, **options)


def test_a_rung_is_a_hundredth_of_the_hands():
    ranked = sorted(difficulty(cards) for grade in GRADES for cards in graded(grade))
    assert all(abs(height_of(ranked[len(ranked) * tenth // 10]) - 10 * tenth) < 0.5 for tenth in range(10))


def test_up_when_solved_more_when_quick_and_down_after_a_miss():
    ways = [[2, "2*3*4*1"], [200, "2*3*4*1"], ["hint", "2*3*4*1"], ["help"]]
    games = [play(*lines, ladder=True, cards="1 2 3 4") for lines in ways]
    quick, slow, hinted, helped = (rungs(game)[1] for game in games)
    assert quick > slow > rungs(games[0])[0] > hinted >= helped
    assert f"Up from rung 10 to {quick}!" in games[0]
    assert f"Down from rung 10 to {helped}." in games[3]


def test_a_hinted_solve_falls_half_as_far_as_a_miss():
    def fall(outcome, hints):
        ladder = Ladder()
        ladder.height = 60
        ladder.climb(Attempt(9, outcome, hints, 20))
        return 60 - ladder.height

    assert fall("solved", 1) == pytest.approx(fall("skipped", 0) / 2)
    assert fall("solved", 1) > 1


def test_a_child_goes_on_from_the_last_game():
    first, second = (solving(3, name="Ann", level="kids") for _ in range(2))
    assert rungs(first)[-1] == rungs(second)[0]
    assert rungs(second) == sorted(set(rungs(second)))
    for cards, rung in zip(map(read_cards, first.deals + second.deals), rungs(first) + rungs(second), strict=True):
        assert max(cards) <= 10
        assert Variant(level="kids").solvable(cards)
        assert abs(height_of(difficulty(cards)) - rung) < 6
    assert rungs(play(ladder=True, name="Bo")) == [10]


def test_hands_too_old_to_be_read_would_not_have_moved_the_rung():
    luck, dealer, attempts = random.Random(1), Dealer(Variant(level="solvable"), 1), []
    ladder = dealer.ladder = Ladder()
    for _ in range(2 * REMEMBERED):
        attempts.append(attempt_by(60, 15, difficulty(dealer.deal().cards), luck))
        ladder.climb(attempts[-1])
    assert Ladder(attempts[-REMEMBERED:]).height == pytest.approx(ladder.height, abs=0.01)


def test_the_ends_hold():
    assert Ladder([Attempt(100, "solved", 0, 1)] * 99).rung == 100
    assert Ladder([Attempt(3, "skipped", 0, 1)] * 99).rung == 1


def test_losing_to_a_friend_is_not_a_miss():
    play("1+2+3+4", "1*2*3*4", cards="1 2 3 4", players="Ann,Bo", save=True)
    assert [len(Store().attempts(name)) for name in ("Ann", "Bo")] == [0, 1]


def test_simulated_players_find_their_level():
    outcomes = [simulate(Steps(), level, players=21) for level in LEVELS.values()]
    assert all(outcome.distance < 13 for outcome in outcomes)
    assert mean(outcome.solved for outcome in outcomes) == pytest.approx(0.8, abs=0.04)


@pytest.mark.parametrize("others", [{"level": "hard"}, {"size": 5}, {"players": "A,B"}, {"review": True}])
def test_what_cannot_go_with_a_ladder(others):
    with pytest.raises(Problem, match="conflict"):
        Options(ladder=True, **others)


@at_a_table(ladder=True, cards=None)
async def test_a_ladder_in_the_browser(table):
    (ann,) = await table.start("Ann")
    ann.type(solve(map(int, ann.values)))
    await ann.shows(text="Up from rung 10")
    rung = int(re.search(r"to (\d+)!", ann.text)[1])
    ann.type("exit")
    await table.end_the_break()
    await ann.shows(playing=False)
    ann.send("ready")
    await ann.shows(phase="play", rung=rung)


def test_the_summary_gives_the_rung_on_which_the_game_ended():
    game = play("1*2*3*4", ladder=True, cards="1 2 3 4", hands=1)
    rung = re.search(r"Up from rung \d+ to (\d+)", game)[1]
    assert f"Rung {rung} of 100." in game.partition("Solved 1")[2]
    assert "Rung" not in play("1*2*3*4", cards="1 2 3 4", hands=1)
