"""sheet24."""

import asyncio
import html
import re
import shlex
import subprocess
from pathlib import Path
from statistics import mean

import pytest
from chromium import chromium
from games import V1, play, run_python, run_script

from calc_24_points import all_solutions
from points24 import check, difficulty
from points24.cli import sheet24
from points24.progress.store import SavedHand, Store
from points24.rules.cards import read_cards


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(*arguments):
        monkeypatch.setattr("sys.argv", ["sheet24", *map(str, arguments)])
        sheet24.main()
        return max(Path().glob("sheet24*.html"), key=lambda path: path.stat().st_mtime_ns).read_text("utf-8")

    return make


def versions(page):
    sheets = re.findall(r'<section class="sheet">.*?</section>', page, re.DOTALL)
    boxes = [sheet.split('class="hand"')[1:] for sheet in sheets]
    return [[tuple(map(int, re.findall(r">(\d+)</span>", box))) for box in sheet] for sheet in boxes]


def key(page):
    rows = [re.findall("<td>(.*?)</td>", row) for row in re.findall("<tr>(.*)</tr>", page)]
    return [[re.sub("<.*?>", "", cell.replace("</span> ", ", ")) for cell in row] for row in rows if row]


def commands(page):
    return [shlex.split(html.unescape(command))[1:] for command in re.findall("<code>(.*?)</code>", page)]


def test_twenty_hands_from_easy_to_hard_and_a_key_that_is_right(make):
    page = make("--seed", 1)
    (hands,) = versions(page)
    assert len({tuple(sorted(cards)) for cards in hands}) == 20
    assert hands == sorted(hands, key=difficulty)
    for cards, (_, spelt, solution, steps, count) in zip(hands, key(page), strict=True):
        assert read_cards(spelt) == cards
        assert int(count) == len(all_solutions(cards))
        assert check(solution, cards).expression == all_solutions(cards)[0]
        assert check(steps, cards).correct
    assert not re.search("http|<script|<link|<img|url\\(", page)
    assert key(make("--key", "false")) == []


def test_a_sheet_for_kids_needs_no_fraction(make):
    page = make("--level", "kids", "--hands", 60, "--seed", 2)
    assert max(map(max, versions(page)[0])) <= 10
    assert not any("/" in steps for *_, steps, _ in key(page))


def test_versions_differ_and_are_alike_in_difficulty(make):
    sheets = versions(make("--versions", 4, "--seed", 3))
    assert len({tuple(sorted(cards)) for sheet in sheets for cards in sheet}) == 80
    middles = [mean(map(difficulty, sheet[2:-2])) for sheet in sheets]
    assert max(middles) < 1.03 * min(middles)


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--versions", 2, "--level", "hard", "--hands", 3, "--key", "false"],
        ["--size", 3, "--target", 10, "--max_card", 9, "--lang", "zh", "--title=-<b>$HOME \"5\" & 'B'"],
        ["--cards", 3, 3, 8, 8, "--hands", 2],
        ["--daily", "2026-12-25"],
        ["--review", "--name", "ann"],
    ],
)
def test_a_sheet_carries_the_commands_that_make_and_play_it(make, arguments):
    play("deal", "deal", "deal", cards="3 3 8 8; 1 1 1 1; 1 2 3 4", name="Ann")
    page = make(*arguments)
    remake, replay, *_ = commands(page)
    assert versions(make(*remake)) == versions(page)
    assert "<b>" not in page
    game = run_script(V1, *replay, "--trace", typed="deal\n" * 20).stdout
    assert list(map(read_cards, game.deals)) == versions(page)[0]


def test_a_review_has_the_missed_hands_that_can_be_solved(make):
    play("deal", "deal", "1*2*3*4", cards="3 3 8 8; 1 1 1 1; 1 2 3 4", name="Ann")
    play("deal", cards="1 2 5", size=3, target=10, name="Ann")
    page = make("--review", "--name", "Ann")
    assert versions(page) == [[(1, 2, 5), (3, 3, 8, 8)]]
    assert "</u>= 10" in page


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["--cards", "1 1 1 1"], "cannot make 24"),
        (["--cards", "1 2 3 4; 4 3 2 1"], "twice"),
        (["--max_card", 3], "only"),
        (["--hands", 101], "1 to 100"),
        (["--review"], "David has"),
        (["--versions", 2, "--cards", "1 2 3 4"], "--versions"),
        (["--out", "."], "folder"),
        (["--out", "nowhere/a.html"], "no such"),
    ],
)
def test_what_makes_no_sheet(make, capsys, arguments, cause):
    with pytest.raises(SystemExit, match="2"):
        make(*arguments)
    assert cause in capsys.readouterr().err
    assert not Path("sheet24.html").exists()


def test_without_out_each_sheet_gets_a_name_of_its_own(make, capsys):
    names = {"sheet24.html": "3A", "sheet24-2.html": "3B", "sheet24-3.html": "3C"}
    for name, title in names.items():
        make("--title", title)
        assert f"Written to {name}." in capsys.readouterr().out
    for name, title in names.items():
        assert f"<h1>{title}</h1>" in Path(name).read_text("utf-8")


def test_only_a_sheet_is_overwritten(make):
    assert make("--seed", 1, "--out", "sheet24.html") != make("--seed", 2, "--out", "sheet24.html")
    Path("sheet24.html").write_text("<!doctype html>my own page")
    with pytest.raises(SystemExit, match="2"):
        make("--out", "sheet24.html")
    assert Path("sheet24.html").read_text() == "<!doctype html>my own page"


def test_it_loads_no_metagpt(tmp_path):
    done = run_python("-X", "importtime", "-c", "from points24.cli.sheet24 import main; main()", cwd=tmp_path)
    assert "sheet24.html" in done.stdout
    assert "metagpt" not in done.stderr


@pytest.mark.browser
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    "arguments, pages",
    [([], 3), (["--lang", "zh", "--versions", 2], 6), (["--hands", 1], 2), (["--size", 6, "--hands", 33], None)],
)
def test_printing_splits_no_hand_and_leaves_no_page_blank(make, paper, arguments, pages):
    hands = sum(map(len, versions(page := make("--seed", 1, *arguments))))

    async def print_it():
        async with chromium() as browser:
            tab = await browser.new_page()
            await tab.set_content(page)
            await tab.pdf(path="sheet.pdf", format=paper)

    asyncio.run(print_it())
    printed = subprocess.run(["pdftotext", "-layout", "sheet.pdf", "-"], capture_output=True, text=True).stdout
    texts = printed.split("\f")[:-1]
    sheets = [text for text in texts if "♠" in text or "♡" in text]
    tops, bottoms = ([len(re.findall(mark, text)) for text in sheets] for mark in (r"\b\d+\.(?!\S)", "= 24"))
    assert tops == bottoms
    assert sum(tops) == hands
    assert all("= 24" in text for text in texts)
    assert len(texts) == (pages or len(texts))
    if "--versions" in arguments:
        assert ["".join(re.findall("([AB]) ?卷", text)) for text in texts] == list("AABBAB")
    assert not any("×" in text.partition("1.")[2] for text in sheets)  # no key among the hands


def test_a_review_for_a_name_that_nobody_has_gives_the_nearest(make, capsys):
    Store().save([(name, SavedHand("2026-01-05", "3 3 8 8", 24, "skipped", 0, 0, 9, 0)) for name in ("Ann", "Bo")])
    with pytest.raises(SystemExit):
        make("--review", "--name", "Bbo")
    assert "Nobody with saved hands is called Bbo. The nearest name is Bo." in capsys.readouterr().err
