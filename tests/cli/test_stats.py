"""What --stats shows to a parent and to a teacher."""

import csv
import io
import json
from datetime import date, timedelta

import pytest
from games import V1, ScriptedClock, play, run_script
from rich.cells import cell_len

from points24.progress.store import FEW_PLAYERS

RIGHT, HANDS = "1*2*3*4", "1 2 3 4; 1 2 3 4; 3 3 8 8"


def practise(name, *lines, days_ago=0, **options):
    play(*lines, **{"cards": HANDS} | options, name=name, clock=ScriptedClock(date.today() - timedelta(days_ago)))


def stats(*arguments):
    done = run_script(V1, "--stats", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_parent_sees_the_rung_the_days_and_the_missed_hands():
    for days_ago in 30, 2, 1:
        practise("Ann", RIGHT, RIGHT, "deal", days_ago=days_ago)
    shown = stats("--name", "ann")
    assert "Days played in a row: 2." in shown
    assert "On the ladder: rung" in shown
    assert "3 3 8 8         missed 3 times" in shown
    assert "1 2 3 4" not in shown
    assert not any(empty in shown for empty in ("0/0", "Races", "Daily", "0.0", "predicted", ": 0 s"))
    released = {"name", "hands", "solved", "due", "best_streak", "levels", "weeks", "daily", "races"}
    found = json.loads(stats("--name", "Ann", "--json"))
    assert released < found.keys()
    assert len(found["weeks"]) == 8


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_line_fits_50_columns(lang):
    name = "欧阳" * 30
    practise(name, RIGHT, RIGHT, *["deal"] * 14, race=4)
    practise(name, "deal", daily=date(2026, 12, 25), cards=None, seed=None)
    practise(name, "deal", cards="10 11 12 13 13 13", size=6, target=10000)
    practise("Bo", RIGHT)
    for arguments in ["--name", name], ["--players", f"{name},Bo"], ["--name", "x" * 64]:
        assert max(map(cell_len, stats(*arguments, "--lang", lang).splitlines())) <= 50


def test_a_class_is_one_ranked_table():
    practise("Ann", RIGHT, "deal")
    practise("小波", RIGHT, RIGHT, "deal")
    practise("Cy", RIGHT, days_ago=5)
    rows = [row.split() for row in stats("--players", "Ann,小波,Cy").splitlines()]
    assert [row[:4] + row[5:] for row in rows[1:]] == [
        ["1", "小波", "2/3", "67%", "1"],
        ["2", "Cy", "1/1", "100%", "0"],
        ["3", "Ann", "1/2", "50%", "1"],
    ]


def test_the_spreadsheet_has_everyone_and_names_stay_text():
    names = ["=1+1", "@x", "-2", "＋３", 'A "B"; C', "王芳"]
    for name in names:
        practise(name, RIGHT, "deal")
    written = stats("--csv")
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(written.removeprefix("\ufeff")))}
    assert written.startswith("\ufeff")
    assert set(rows) == {f"'{name}" for name in names[:4]} | set(names[4:])
    assert [rows["王芳"][key] for key in ("hands", "solved", "solved_percent", "missed")] == ["2", "1", "50", "1 2 3 4"]
    assert len(stats("--csv", "--name", "王芳").splitlines()) == 2


def test_a_pupils_figures_are_the_same_in_a_class_as_alone():
    def json_of_ann():
        return run_script(V1, "--stats", "--json", "--name", "Ann").stdout

    play("hint", "1*2*3*4", "deal", "4*6*1*1", cards="1 2 3 4; 3 3 8 8; 1 1 4 6", name="Ann")
    alone = json_of_ann()
    for pupil in range(FEW_PLAYERS):
        play("deal", name=f"Pupil {pupil}")
    assert '"hands": 3' in alone
    assert json_of_ann() == alone
