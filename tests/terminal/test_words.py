"""Words at the prompt and on the command line. words.tsv is model-labelled."""

import csv
import re
from pathlib import Path

import pytest
from games import ROOT, V1, V2, play, run_program, run_python, run_script
from served import at_a_table

from points24 import check
from points24.cli.command_line import CommandLine
from points24.rules.answers.tokens import has_arithmetic
from points24.rules.options import Options
from points24.screens.commands import SPELLINGS, read_command
from points24.texts.wording import Texts

RIGHT, HANDS = "1*2*3*4", "1 2 3 4;" * 4
with Path(__file__).with_name("words.tsv").open(encoding="utf-8") as file:
    WORDS = [(row["typed"], row["means"]) for row in csv.DictReader(file, delimiter="\t")]
TALK = [
    "give me a minute",
    "wait-what",
    "等一下",
    "加油",
    "再加一张",
    "k",
    "24",
    "next 2",
    "level 3",
    "...",
    "🙂",
    "答案是",
]


@pytest.mark.parametrize("typed, means", [*WORDS, *((line, "unknown") for line in TALK)])
def test_a_word_does_what_it_means_or_costs_nothing(typed, means):
    game = play(typed, RIGHT, cards=HANDS)
    assert "WrongExpression" not in game.actions
    if offered := re.search(r"Did you mean (.*)\?", game):
        assert game.points == [10]
        assert means in (read_command(offered[1]), "unknown")
    elif means == "unknown":
        assert game.points == [10]
        assert "I don't know that one. Type an answer, or: hint" in game
    else:
        assert game.actions == play(means, RIGHT, cards=HANDS).actions


@pytest.mark.parametrize("typed", ["1+2+$", "K+Q+", "1 2 3 4", "2^3", "6 除 4", "三加八", "kxq", "1 plus too"])
def test_a_badly_written_answer_is_still_arithmetic(typed):
    assert has_arithmetic(typed)


def test_score():
    game = play("score", RIGHT, "成绩", RIGHT, cards=HANDS, hands=2)
    assert "No hand has ended" in game
    assert "\nSolved 1, helped 0, skipped 0. 10 points" in game
    game = play(RIGHT, "score", RIGHT, cards=HANDS, players="Ann,Émile")
    assert "\n1. Ann: 10 points" in game
    assert "+10 points for Émile" in game
    assert "Ann and Émile" in game


@at_a_table()
async def test_the_browser_knows_the_same_words(table):
    ann, _ = await table.start("Ann", "Bo")
    for line, reply in (
        ("pause", "I don't know that one"),
        ("q", "Did you mean exit?"),
        ("解答：一乘二乘三乘四", "takes"),
    ):
        ann.type(line)
        await ann.shows(text=reply)
    await table.end_the_break()
    await ann.has_hand(2)
    ann.type("score")
    await ann.shows(text="1. Ann: 10 points")


def test_pass_gives_the_hand_to_the_next_until_all_have_passed():
    game = play("pass", "hint", "过", RIGHT, "pass", "pass", "pass", "skip", cards=HANDS, players="Ann,Bo,Cy")
    assert re.findall(r"(?m)^(\w+)> ", game) == ["Ann", "Bo", "Bo", "Cy", "Bo", "Cy", "Ann", "Cy", "Ann"]
    assert game.contents("EndHand") == ["hand 1 solved, won by Cy", "hand 2 skipped", "hand 3 skipped"]
    assert game.count("One solution was") == 2
    assert game.count("passes. Over to") == 4
    assert play("pass", cards=HANDS).actions == play("deal", cards=HANDS).actions


@pytest.mark.parametrize(
    "typed, cards",
    [
        ("三乘八乘一乘一", "1 1 3 8"),
        ("解答 (1+2+3)*4", "1 2 3 4"),
        ("答案是：（十三减十一）乘十二乘一等于二十四！", "1 11 12 13"),
        ("The answer is 1*2*3*4", "1 2 3 4"),
        ("十乘十等于一百，一百减四得九十六，九十六除以四", "4 4 10 10"),
        ("十二乘九等于一百零八，一百零八除以九得十二，十二乘两", "2 9 9 12"),
    ],
)
def test_labels_and_chinese_numerals(typed, cards):
    assert play(typed, cards=cards).points == [10]


def test_numerals_side_by_side_are_no_number():
    assert check("二四乘一乘一", [1, 1, 2, 4]).cause == "joined"


@pytest.mark.parametrize("lang, unwanted", [("en", "none|raction"), ("zh", "none|无解|分数")])
def test_kids_hear_nothing_of_fractions_or_none(lang, unwanted):
    assert not re.search(unwanted, play("?", "pause", "hint", level="kids", lang=lang))
    assert re.search(unwanted, play("?", lang=lang))


def test_a_verdict_is_true_only_if_correct_and_says_why():
    program = (
        "from points24 import check\nfor a in '1*2*3*4', '1+2+3+4': v = check(a, [1,2,3,4]); print(bool(v), v.why)"
    )
    assert run_python("-c", program).stdout == "True that is right\nFalse that makes 10, not 24\n"


@pytest.mark.parametrize("command", re.findall(r'(?m)^\S+24\S* = "(.*):main"', (ROOT / "pyproject.toml").read_text()))
def test_every_command_tells_its_version(command):
    version = re.search(r'(?m)^version = "(.*)"', (ROOT / "pyproject.toml").read_text())[1]
    done = run_program(f"from {command} import main; main()", "--version")
    assert (done.returncode, done.stdout) == (0, f"points24 {version}\n")


@pytest.mark.parametrize("words, flag", [("stats", "--stats"), ("Kids", "--level kids"), ("name Ann", "--name Ann")])
def test_a_word_points_to_its_flag(words, flag):
    done = run_script(V1, *words.split())
    assert done.returncode == 2
    assert f"Did you mean {flag}?" in done.stderr


def test_the_help_groups_the_options():
    assert "\nModels:\n  --model" in run_script(V2, "--help").stdout
    assert "Models:" not in run_script(V1, "--help").stdout


def test_a_wrong_answer_clears_a_pass():
    game = play("pass", "1+2+3+4", "1+2+3+4", "pass", RIGHT, cards=HANDS, players="Ann,Bo", hands=1)
    assert game.contents("EndHand") == ["hand 1 solved, won by Ann"]


@pytest.mark.parametrize("lang, offer", [("zh", "请输入“求助”"), ("en", "type help")])
def test_the_ordinary_word_for_instructions_shows_the_rules_and_keeps_the_hand(lang, offer):
    game, with_rules = (play(word, RIGHT, cards=HANDS, lang=lang, hands=1) for word in ("帮助", "规则"))
    assert game.actions == with_rules.actions
    assert game.contents("EndHand") == ["hand 1 solved, won by David"]
    added = [line for line in game.splitlines() if line not in with_rules.splitlines() and "帮助" not in line]
    assert len(added) == 1
    assert offer in added[0]


@pytest.mark.parametrize(
    "typed, lang, offer",
    [
        ("再发牌", "zh", "“换牌”"),
        ("skpi", "en", "mean deal?"),
        ("q", "zh", "“退出”"),
        ("太难了", "en", "mean help?"),
        ("hlep", "zh", "“求助”"),
    ],
)
def test_a_suggestion_uses_the_prompts_own_word(typed, lang, offer):
    assert offer in play(typed, cards=HANDS, lang=lang)


@pytest.mark.parametrize("command", SPELLINGS)
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_what_is_suggested_can_be_typed(command, lang):
    assert read_command(Texts(lang)(f"command_{command}")) == command


@pytest.mark.parametrize(
    "players, sentence, turn",
    [
        ("小明,小红", "小明和小红轮流先答", "轮到小红。"),
        ("Ann,Bo", "Ann 和 Bo 轮流先答", "轮到 Bo。"),
        ("小明,Bo,张 三", "小明、Bo 和张 三轮流先答", "轮到 Bo。"),
    ],
)
def test_a_space_parts_chinese_only_from_letters_and_digits(players, sentence, turn):
    game = play("1+2+3+4", cards=HANDS, players=players, lang="zh")
    assert sentence in game
    assert turn in game


@pytest.mark.parametrize("flag", ["--no-save", "--no_save", "--nosave"])
def test_a_switch_is_turned_off_by_no(flag):
    assert CommandLine([flag, "--no-race"]).fill(Options) == Options(save=False)
    assert CommandLine([flag, "an idea"]).words == ["an idea"]


@pytest.mark.parametrize("flag", ["--no-colour", "--nonsense", "--no-name"])
def test_an_unknown_option_is_named_as_it_was_typed(flag):
    assert run_script(V1, flag).stderr.startswith(f"There is no option {flag}.")


@pytest.mark.parametrize("way", ["--ladder", "--review"])
def test_only_the_level_that_does_not_fit_is_blamed(way):
    assert "cannot go with --level hard." in run_script(V1, way, "--level", "hard").stderr


@pytest.mark.parametrize(
    "typed, command",
    [
        *[(word, "none") for word in ("無解", "沒有解", "沒解", "N/A", "n/a.")],
        *[(word, "deal") for word in ("換牌", "發牌", "重新發牌", "跳過", "下一題", "放棄", "換一組")],
        *[("給個提示", "hint"), ("不會", "help"), ("過", "pass"), ("結束", "exit"), ("再見", "exit")],
        *[("成績", "score"), ("規則", "rules"), ("幫助", "rules"), ("撤銷", "undo")],
    ],
)
def test_a_players_own_spelling_of_a_command(typed, command):
    assert read_command(typed) == command


@at_a_table(name="Dad")
async def test_the_hosts_orders_in_traditional_characters(table):
    ann = await table.join("Ann")
    for order, state in ("/開始", {"phase": "play"}), ("/暫停", {"paused": True}), ("/繼續", {"paused": False}):
        table.type(order)
        await ann.shows(**state)
    table.type("/結束")
    await ann.shows(phase="end")
    table.type("準備")
    await table.prints("The game waits for Ann")


@pytest.mark.parametrize("typed", [r"1\*2\*3\*4", r"\(1\+2\+3\)\*4 \= 24", r"1\+2=3 3\+3=6 6\*4=24", "答案為 1*2*3*4"])
def test_an_answer_as_it_is_pasted_from_a_chat(typed):
    assert "Correct!" in play(typed, cards=HANDS)
