"""Saved hands, --stats and --review."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest
from games import V1, ScriptedClock, play, run_script

from calc_24_points import solve
from points24 import difficulty
from points24.progress import store
from points24.progress.player_stats import player_stats
from points24.progress.store import Store
from points24.rules.levels import daily_hands

RIGHT, HANDS, MONDAY = "1*2*3*4", "1 2 3 4;" * 8, date(2027, 1, 4)


def stats(name="Ann", day=MONDAY):
    return player_stats(Store(), name, day)


def review(*lines, days=0):
    return play(*lines, name="Ann", review=True, clock=ScriptedClock(MONDAY + timedelta(days)))


def test_a_pipe_saves_only_with_a_name(home):
    play(RIGHT, cards=HANDS)
    play(RIGHT, cards=HANDS, players="Ann,Bob")
    play(RIGHT, cards=HANDS, name="Ann", save=False)
    assert "Nothing is saved" in run_script(V1, "--stats").stdout
    assert not Store().path.parent.exists()
    assert f"saved in {Store().path}" in play(RIGHT, cards=HANDS, name="Ann")
    assert Store().path.is_relative_to(home)
    assert "saved in" not in play(RIGHT, cards=HANDS, name="ann")
    assert stats()["solved"] == 2


def test_each_player_has_a_record():
    play("1+2+3+4", RIGHT, RIGHT, cards=HANDS, players="Ann,Bob,Eve", save=True)
    assert [(stats(name)["hands"], stats(name)["solved"], stats(name)["due"]) for name in ("Ann", "Bob", "Eve")] == [
        (1, 0, 1),
        (2, 2, 0),
        (0, 0, 0),
    ]


def test_the_figures():
    play(
        10, RIGHT, 20, RIGHT, 60, RIGHT, 80, "8/(3-8/3)", "help", cards="1 2 3 4;" * 3 + "3 3 8 8; 1 5 5 5", name="Ann"
    )
    sunday = ScriptedClock(MONDAY - timedelta(1))
    play(RIGHT, 100, cards=HANDS, name="Ann", race=4, clock=sunday)
    play("3*8*3/3", "deal", daily=date(2026, 12, 25), seed=None, name="Ann", clock=sunday)
    found = stats()
    assert (found["hands"], found["solved"], found["best_streak"], found["due"]) == (9, 6, 4, 3)
    assert found["levels"]["hard"] == {
        "solved": 1,
        "median_seconds": 80,
        "against_predicted": round(80 / difficulty([3, 3, 8, 8]), 2),
    }
    assert found["levels"]["easy"]["median_seconds"] == 10
    assert [(week["hands"], week["solved"]) for week in found["weeks"][-3:]] == [(0, 0), (4, 2), (5, 4)]
    assert (found["daily"], found["races"]) == ({"games": 1, "hands": 2, "solved": 1}, {"hands": 2, "solved": 1})


def test_the_stats_command():
    play(RIGHT, "deal", cards=HANDS, name="Ann", clock=ScriptedClock(date.today()))
    shown = run_script(V1, "--stats", "--name", "Ann").stdout
    assert "Solved 1 of 2 hands (50%)" in shown
    assert "█" * 10 + "░" * 10 in shown
    assert "Due for review: 1 hand." in shown
    assert "待复习：1 手牌" in run_script(V1, "--stats", "--name", "Ann", "--lang", "zh").stdout
    assert "one of these:\n  Ann" in run_script(V1, "--stats").stdout
    found = json.loads(run_script(V1, "--stats", "--json", "--name", "Ann").stdout)
    assert [found[key] for key in ("name", "hands", "solved", "due")] == ["Ann", 2, 1, 1]


def test_a_personal_best_must_be_one():
    assert "personal best" not in play(30, RIGHT, 20, RIGHT, 0.54, RIGHT, cards=HANDS, name="Ann")
    assert "personal best" not in play(0.51, RIGHT, cards=HANDS, name="Ann")


def test_personal_bests():
    play(20, RIGHT, cards=HANDS, name="Ann")
    game = play(1, "hint", RIGHT, 30, RIGHT, 12, RIGHT, cards=HANDS, name="Ann")
    assert game.count("personal best") == 3
    assert "12.0 s, down from 20.0 s" in game
    assert "3 in a row" in game


def test_review_deals_the_missed_hands_oldest_first_each_with_its_target():
    play("help", RIGHT, "hint", "4*6*1*1", cards="3 3 8 8; 1 2 3 4; 1 1 4 6", name="Ann")
    play("deal", cards="1 2 5", size=3, target=10, name="Ann")
    play(1000, cards="4 5 7 8", race=1, hands=1, name="Ann")
    game = review("8/(3-8/3)", "deal", "1*2*5", "4+5+7+8", "4*6*1*1", "never read")
    assert game.deals == ["3 3 8 8", "1 1 4 6", "1 2 5", "4 5 7 8", "1 1 4 6"]
    assert "Make 10 from: 1 2 5" in game
    assert "No hand is due" in game
    assert "never read" not in game
    assert stats()["due"] == 0


def test_a_hand_solved_with_a_hint_comes_again_in_the_same_review():
    play("deal", "deal", cards="1 2 3 4; 1 1 4 6", name="Ann")
    assert review("hint", RIGHT, "4*6*1*1", RIGHT, "never read").deals == ["1 2 3 4", "1 1 4 6", "1 2 3 4"]


def test_a_review_does_not_deal_a_hand_under_its_own_solution():
    play("deal", cards=HANDS, name="Ann")
    game = review("help", "never read")
    assert game.deals == ["1 2 3 4"]
    assert "comes again in your next review" in game
    assert stats()["due"] == 1


def test_a_hand_missed_again_goes_to_the_back_between_games():
    play("deal", "deal", "deal", cards="1 2 3 4; 1 1 4 6; 3 3 8 8", name="Ann")
    assert [review("deal").deals[0] for _ in range(4)] == ["1 2 3 4", "1 1 4 6", "3 3 8 8", "1 2 3 4"]


def test_a_review_for_kids_keeps_the_school_signs():
    play("deal", cards="1 1 4 6", name="Ann", level="kids")
    assert "4 × 6" in play("help", name="Ann", review=True, level="kids").replace("6 × 4", "4 × 6")


def test_a_daily_game_played_again_is_marked_and_counted_once():
    day = date(2026, 12, 25)
    answers = [solve(cards) for cards in daily_hands(day)]
    games = [play(*lines, daily=day, seed=None, name="Ann") for lines in (["deal"] * 4 + answers[4:], answers)]
    assert ["(played again)" in game for game in games] == [False, True]
    assert stats()["daily"] == {"games": 1, "hands": 5, "solved": 1}


def test_letter_case_makes_no_second_player_in_any_script():
    play("deal", cards=HANDS, name="Émile")
    play(RIGHT, cards=HANDS, name="e\u0301MILE")
    assert Store().players() == ["Émile"]
    assert (stats("émile")["hands"], stats("émile")["due"]) == (2, 0)


def test_two_spellings_in_a_released_file_are_one_player():
    """Written by the release of format 1, as Émile and then as émile. Each missed 3 3 8 8."""
    Store().path.parent.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("progress_v1_spellings.sqlite3"), Store().path)
    found = stats("ÉMILE")
    assert (found["hands"], found["due"], found["best_streak"], len(Store().players())) == (6, 2, 2, 1)
    assert found["missed"][0] == {"cards": "3 3 8 8", "target": 24, "times": 2}
    assert play("5*(5-1/5)", "8/(3-8/3)", name="émile", review=True).points == [10, 10]
    assert stats("Émile")["due"] == 0


def test_a_hand_retires_after_two_different_days():
    play("deal", cards=HANDS, name="Ann")
    assert [len(review(RIGHT, days=days).deals) for days in (0, 0, 3, 4)] == [1, 0, 1, 0]


def test_missing_it_again_starts_the_count_afresh():
    play("deal", cards=HANDS, name="Ann")
    review(RIGHT)
    review("help", days=1)
    assert [len(review(RIGHT, days=days).deals) for days in (1, 2, 3)] == [1, 1, 0]


def test_a_stored_file_of_version_1_opens():
    Store().path.parent.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("progress_v1.sqlite3"), Store().path)
    found = stats("小明")
    assert (found["hands"], found["solved"], found["due"], found["races"]["hands"]) == (4, 2, 2, 1)
    assert play("8/(3-8/3)", name="小明", review=True).deals == ["3 3 8 8", "1 5 5 5"]
    assert stats("小明")["hands"] == 5


def run_sql(statement):
    with closing(sqlite3.connect(Store().path)) as database, database:
        database.execute(statement)


SPOILERS = {
    "damaged": lambda path: path.write_bytes(b"not a database at all" * 20),
    "is damaged": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "not a progress file": lambda path: run_sql("PRAGMA user_version = 0"),
    "newer version": lambda path: run_sql("PRAGMA user_version = 2"),
    "read-only": lambda path: path.chmod(0o444),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_file_that_cannot_be_used_is_left_alone(cause):
    play(RIGHT, cards=HANDS, name="Ann")
    SPOILERS[cause](path := Store().path)
    before = path.read_bytes()
    game = play(RIGHT, RIGHT, cards=HANDS, name="Ann")
    assert game.count(cause) == game.count("not saved") == 1
    assert "Solved 2" in game
    assert path.read_bytes() == before
    done = run_script(V1, "--stats", "--name", "Ann")
    assert (done.returncode, cause in done.stderr) == (0 if cause == "read-only" else 2, True)


def test_a_file_that_is_locked_in_mid_game(monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.01)
    play(name="Ann")
    with closing(sqlite3.connect(Store().path)) as other:
        game = play(RIGHT, lambda: other.execute("BEGIN EXCLUSIVE"), RIGHT, RIGHT, cards=HANDS, name="Ann")
    assert game.count("is locked") == 1
    assert "Solved 3" in game
    assert stats()["hands"] == 3


def test_two_games_at_once_lose_nothing_and_a_kill_only_the_hand_in_play():
    """On a slow disk, one game's 40 hands can keep the file busy for longer than the other would usually wait."""
    patient_game = (
        "from points24.progress import store; store.LOCK_SECONDS = 120\nfrom play_24_points_game_v1 import main; main()"
    )
    command, pipe = [sys.executable, "-c", patient_game, "--name", "Ann"], subprocess.PIPE
    games = [subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0) for _ in range(2)]
    for game in games:
        game.stdin.write(b"deal\n" * 40)
    for game in games:
        with game:
            assert any(b"Hand 41" in line for line in game.stdout)
            game.kill()
    assert stats()["hands"] == 80


def test_a_name_stays_text():
    name = "[bold]{x}'); DROP TABLE hands;--\x1b[2J"
    game = play(RIGHT, cards=HANDS, name=name)
    assert "[bold]{x}'); DROP TABLE hands;--?[2J> " in game
    assert "\x1b" not in game
    assert stats(name)["hands"] == 1


def test_a_reviews_count_of_hands_keeps_to_the_limit():
    play("deal", "deal", "deal", cards="1 2 3 4; 3 3 8 8; 1 1 4 6", name="Ann")
    assert "Review, hand 1 of 3." in play(name="Ann", review=True)
    assert "Review, hand 1 of 2." in play(name="Ann", review=True, hands=2)
