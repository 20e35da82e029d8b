import ast
import re
from dataclasses import fields
from string import Formatter

import pytest
from games import ROOT
from rich.cells import cell_len

from points24.rules.answers import tokens
from points24.rules.hand import Hand
from points24.rules.options import ModelOptions
from points24.screens.commands import SPELLINGS
from points24.terminal.drawing import draw_cards, mark, wrap
from points24.texts.wording import CATALOGUES

ENGLISH, CHINESE = CATALOGUES["en"], CATALOGUES["zh"]


def facts(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_the_catalogues_match():
    assert {key: facts(text) for key, text in ENGLISH.items()} == {key: facts(text) for key, text in CHINESE.items()}
    assert {key for key in ENGLISH if ENGLISH[key] == CHINESE[key]} == {
        "solution",
        "job_solve",
        "fault",
        "indented",
        "ending_route",
    }
    assert all(text.isascii() for text in ENGLISH.values())


def test_every_text_is_used():
    sources = [path for path in [*ROOT.glob("*.py"), *ROOT.glob("points24/**/*.py")] if path.stem not in CATALOGUES]
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
    flags = {f"--{field.name}" for field in fields(ModelOptions)} | {"--version"}
    page_words = {key for key in ENGLISH if key.startswith("page_")}  # test_web_guards.py looks for these
    strings |= {f"tapped_{string}" for string in strings if isinstance(string, str)}
    strings |= {f"command_{command}" for command in SPELLINGS}
    assert set(ENGLISH) - strings - flags - page_words - set(tokens._TOKEN.groupindex) == set()


@pytest.mark.parametrize("text", [CHINESE["no_result"], CHINESE["commands"], ENGLISH["no_result"]])
def test_wrapping_fits_and_loses_nothing(text):
    lines = wrap(text, 33)
    assert len(lines) > 1
    assert max(map(cell_len, lines)) <= 33
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(line.startswith(("，", "。")) for line in lines)


def test_the_mark_stands_under_its_character():
    assert mark("（1＋2）?", 5, 80, "utf-8") == ["（1＋2）?", " " * 8 + "^"]
    text, caret = mark("1+" * 100 + "$" + "+1" * 100, 200, 30, "utf-8")
    assert len(text) < 30
    assert text[caret.index("^")] == "$"


def test_six_cards_fit_in_forty_columns():
    hand = Hand(cards=(1, 10, 11, 12, 13, 2), suits="SHDCSH")
    rows = [row.plain for row in draw_cards(hand, 40, ascii_only=False)]
    assert max(map(cell_len, rows)) <= 40
    assert re.findall(r"\w+", rows[1]) == ["A", "10", "J", "Q", "K", "2"]
    assert all(row.plain.isascii() for row in draw_cards(hand, 40, ascii_only=True))
    assert draw_cards(hand, 20, ascii_only=False) == []


def test_results_of_steps_are_drawn_among_the_cards():
    hand = Hand(cards=(3, 3, 8, 8), suits="SHDC", steps=("8 / 3 = 8/3",))
    assert re.findall(r"[\w/]+", draw_cards(hand, 80, ascii_only=True)[2].plain) == ["S", "D", "8/3"]
