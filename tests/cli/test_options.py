import json
import re
import sys
from dataclasses import fields
from datetime import date

import pytest

from points24.cli import calc24
from points24.cli.command_line import CommandLine
from points24.rules.options import ModelOptions, Options
from points24.rules.phrase import locale_language


def options(line):
    return CommandLine([word.strip('"') for word in re.findall(r'"[^"]*"|\S+', line)]).game_options(ModelOptions)


def test_defaults():
    plain = options("")
    assert (plain.idea, plain.investment, plain.n_round, plain.level) == (
        "play 24 points game with me",
        3.0,
        None,
        None,
    )


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ('"let us play"', "idea", "let us play"),
        ("--cards A,J,Q,K", "first_hands", [(1, 11, 12, 13)]),
        ('--cards "3 3 8 8；a，j，q，k;"', "first_hands", [(3, 3, 8, 8), (1, 11, 12, 13)]),
        ("--cards 3 3 8 8 --trace", "first_hands", [(3, 3, 8, 8)]),
        ("--trace", "trace", True),
        ("--trace false", "trace", False),
        ("--notrace", "trace", False),
        ("--max-card=10", "max_card", 10),
        ("--seed -5", "seed", -5),
        ("--level HARD", "level", "hard"),
        ("--daily 2026-12-25", "daily", date(2026, 12, 25)),
        ("--model 3.10", "model", "3.10"),
        ("--cards [[1,2,3,4],[3,3,8,8]]", "first_hands", [(1, 2, 3, 4), (3, 3, 8, 8)]),
        ("--cards [[1, 2, 3, 4], [T, 3, 8, 8]]", "first_hands", [(1, 2, 3, 4), (10, 3, 8, 8)]),
        ("--level 简单", "level", "easy"),
        ("--level 儿童", "level", "kids"),
        ("--lang 中文", "lang", "zh"),
        ("--prodigy 思维树", "prodigy", "tree"),
        ("--race", "race", 4),
        ("--race 1", "race", 1),
        ("--race 0.5 --trace", "race", 0.5),
        ("--race false", "race", None),
        ("--minutes 0.5", "minutes", 0.5),
        ("--players Ann,Bob", "names", ["Ann", "Bob"]),
        ('--players "小明， 小红、Ann Lee"', "names", ["小明", "小红", "Ann Lee"]),
        ("--name 007", "names", ["007"]),
        ("--save false", "save", False),
        ("--think false", "think", False),
    ],
)
def test_options_as_people_type_them(line, name, value):
    assert getattr(options(line), name) == value


def test_daily_with_no_date_is_today():
    assert date.today() <= options("--daily").daily <= date.today()  # midnight may come in between


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--sede 1", "Did you mean --seed"),
        ("-- --interactive", "no option --"),
        ("3 3 8 8", "--cards"),
        ("--seed", "needs a value"),
        ("--seed x", "whole number"),
        ("--trace maybe", "true or false"),
        ("--n_round 0", "from 1 up"),
        ("--investment nan", "above 0"),
        ("--cards 3,3,8", "has 3 cards"),
        ("--cards 3,3,8,Z", "Z is not a card"),
        ("--cards 3,3,8,14", "not in the deck"),
        ("--cards 1,1,1,1,1 --size 5", "not in the deck"),
        ("--cards ;", "needs a hand"),
        ("--size 7", "3 to 6"),
        ("--lang fr", "en, zh"),
        ("--level easy --size 5", "four cards"),
        ("--level hard --target 36", "target 24"),
        ("--level hard --max_card 2", "nothing to deal"),
        ("--max_card 1 --size 5", "fewer than 5 cards"),
        ("--size 3 --target 9999", "nothing to deal"),
        ("--daily --level easy --seed 1", "--seed and --level"),
        ("--daily 2026-13-01", "a date"),
        ("--prodigy smart", "solver, direct, tree"),
        ("--timeout 0", "above 0"),
        ("--lang zh --size 9", "整数"),
        ("--race 0", "above 0"),
        ("--race --size 5", "difficulty of other hands"),
        ("--race --target 36", "target 24"),
        ("--minutes -1", "above 0"),
        ("--players Ann", "2 to 8"),
        ("--players a,b,c,d,e,f,g,h,i", "2 to 8"),
        ("--players Ann,,Bob", "cannot be empty"),
        ("--players Ann,ANN", "given twice"),
        ("--players Ann,gauss", "the prodigy's name"),
        ("--name Peter", "the dealer's name"),
        ("--players Ann,Bob --name Eve", "cannot go with --name"),
        ("--review --daily", "cannot go with --daily"),
        ("--review --cards 1,2,3,4 --race", "--cards and --race"),
        ("--stats --race", "plays no game"),
        ("--json", "goes with --stats"),
        ("--level kids --max_card 12", "up to 10"),
        ("--level kids --cards 1,2,3,13", "1 to 10"),
        ("--level kids --size 3 --target 997", "nothing to deal"),
    ],
)
def test_bad_options_are_refused_with_the_cause(line, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        options(line)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("flag", ["-h", "--help"])
@pytest.mark.parametrize("kind", [Options, ModelOptions])
def test_help_lists_every_option(flag, kind, capsys):
    with pytest.raises(SystemExit, match="0"):
        CommandLine([flag]).game_options(kind)
    listed = re.findall(r"(?m)^  --(\w+)", capsys.readouterr().out)
    assert sorted(listed) == sorted(["version", *(field.name for field in fields(kind))])


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_TW.UTF-8", "LC_ALL": "en_US.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_CN:en"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
)
def test_the_language_follows_the_locale(variables, lang, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == Options().lang == lang


@pytest.fixture
def calc(monkeypatch, capsys):
    def run(line):
        monkeypatch.setattr(sys, "argv", ["calc24", *line.split()])
        with pytest.raises(SystemExit) as end:
            calc24.main()
        return end.value.code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("line", "status", "shown"),
    [
        ("3 3 8 8", 0, "8 / (3 - 8 / 3)\nDifficulty"),
        ("A,j, Q K", 0, "1 11 12 13 makes 24"),
        ("--target 10 2 5", 0, "2 * 5"),
        ("1 1 1 1", 1, "No solution"),
        ("", 2, "1 to 6 cards"),
        ("3 3 8 x", 2, "x is not a card"),
        ("3 -3 8", 2, "-3 is not a card"),
        ("3 101", 2, "0 to 100"),
        ("3 8 --target 10001", 2, "--target"),
        ("3 8 --jsno", 2, "--json"),
    ],
)
def test_calc24(calc, line, status, shown):
    code, text = calc(line)
    assert code == status
    assert shown in text


def test_calc24_json(calc):
    result = json.loads(calc("--json 3 3 8 8")[1])
    assert result["cards"] == [3, 3, 8, 8]
    assert result["solutions"] == ["8 / (3 - 8 / 3)"]
    assert result["difficulty"] > 20
    assert json.loads(calc("1 1 1 1 --json")[1])["difficulty"] is None
    assert json.loads(calc("3 8 --json")[1])["difficulty"] is None


def test_the_code_prodigy_is_refused_on_python_3_10(monkeypatch, capsys):
    monkeypatch.setattr(sys, "version_info", (3, 10, 14))
    with pytest.raises(SystemExit, match="2"):
        options("--prodigy code")
    assert "Python 3.11 or later" in capsys.readouterr().err
