"""--prodigy code, with the real sandbox."""

import asyncio
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from games import PATIENCE, V2, play_v2, run_program, until_the_hand_ends
from scripted_models import ONLY_MULTIPLIES, SOLVER, in_a_block

pytest.importorskip("pydantic_monty", reason="Monty needs Python 3.11")

from points24.llm.replies import read_program  # noqa: E402
from points24.llm.sandbox import running as sandbox  # noqa: E402

FOUND = "Gauss's model found it"


def ask_gauss(server, *programs, lines=("help",), cards="2 3 5 12; 3 3 7 7; 1 1 1 3; 1 2 3 4", **options):
    server.script("coder", *(reply if callable(reply) else in_a_block(reply) for reply in programs))
    server.script("qwen2.5-math", "True")
    return play_v2(server, *lines, prodigy="code", prodigy_model="coder", cards=cards, **options)


def test_a_wrong_program_is_revised_and_the_right_one_kept(server):
    game = ask_gauss(server, ONLY_MULTIPLIES, SOLVER, lines=["help"] * 3)
    _, revision = server.prompts("coder")
    assert ONLY_MULTIPLIES in revision
    assert "3 3 8 8 and the target 24, it returned 3 * 3 * 8 * 8, but that makes 576" in revision
    assert game.count(FOUND) == 2
    assert "Gauss is right, this hand has no solution" in game
    assert "after 0 calls" in game
    assert "| def solve(cards, target):" in game
    assert (game.count("Passed:"), game.count("Failed:")) == (4, 2)


@pytest.mark.parametrize("cards", ["4 3 2 1", "3 8 3 8", "1 1 1 1"])
def test_the_hand_on_the_table_is_never_a_test(server, cards):
    game = ask_gauss(server, SOLVER, cards=cards, hands=1)
    assert game.count("Passed:") == 3
    assert f"Passed: {' '.join(sorted(cards.split()))}" not in game


def test_peters_refusal_sends_the_program_back(server):
    cheat = SOLVER.replace("def solve(cards, target):", "def solve(cards, target):\n    if 12 in cards: return '2*12'")
    game = ask_gauss(server, cheat, SOLVER)
    assert "No, Gauss, not 2*12" in game
    assert "refused: you left out" in server.prompts("coder")[1]
    assert FOUND in game


def test_a_spent_budget_falls_back_on_the_solver(server):
    game = ask_gauss(server, "pass", ONLY_MULTIPLIES, prodigy_calls=3)
    assert len(server.prompts("coder")) == 3
    assert "in 3 calls, so I use the solver" in game
    assert "no function solve" in game


def test_it_races(server):
    game = ask_gauss(server, ONLY_MULTIPLIES, SOLVER, lines=[until_the_hand_ends] * 2, race=4, hands=2)
    assert "Match score: David 0, Gauss 2" in game
    assert len(server.prompts("coder")) == 2


def test_examples_and_prints_do_no_harm(server):
    show_off = """
found = solve([9, 9, 9, 9, 9, 9, 9], int(input("target? ")))
text = found.upper()
print(text)
for hand in [[1, 2]]:
    assert solve(hand, 24)
if __name__ == "__main__":
    while True: pass
"""
    chatty = SOLVER.replace("def solve(cards, target):", "def solve(cards, target):\n    print('secret working')")
    assert FOUND in ask_gauss(server, chatty + show_off)
    assert len(server.prompts("coder")) == 1


@pytest.mark.parametrize(
    ("body", "failure"),
    [
        ("while True: pass", "TimeoutError"),
        ("return 'x' * 10**10", "MemoryError"),
        ("while True: print('x' * 1000)", "TimeoutError"),
        ("return open({secret!r}).read()", "PermissionError"),
        ("open({written!r}, 'w').write('x')", "PermissionError"),
        ("import os; return os.getenv('HOME')", "not supported"),
        ("return [1, 2]", "type list"),
        ("return '\\x1b[2J\\x1b]0;title\\x07'  # \x1b[31m [bold]", "returned ?[2J"),
        ("raise ValueError('\\x1b[2J')", "ValueError: ?[2J"),
        ("return (", "SyntaxError"),
        ("return 1" + " + 1" * 6000, "longer than"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_program_costs_one_attempt(server, tmp_path, body, failure, monkeypatch):
    def solver(handler):
        monkeypatch.setattr(sandbox, "LIMITS", usual)
        return in_a_block(SOLVER)

    usual = sandbox.LIMITS
    if failure == "TimeoutError":
        monkeypatch.setattr(sandbox, "LIMITS", usual | {"max_feed_duration_secs": 0.2})
    (secret := tmp_path / "secret").write_text("top secret")
    body = body.format(secret=str(secret), written=str(tmp_path / "written"))
    game = ask_gauss(server, f"def solve(cards, target):\n    {body}", solver)
    assert failure in game.partition("Failed:")[2].partition("\n")[0]
    assert FOUND in game
    assert len(server.prompts("coder")) == 2
    assert "\x1b" not in game
    assert "top secret" not in game
    assert not (tmp_path / "written").exists()


@pytest.mark.parametrize(
    "expression",
    ["F(1, 3) + 1", "2 - F(1, 3)", "F(2, -6) * 3", "1 / F(3, 4)", "F('3/4') / F(0.5)", "abs(-F(1, 2))", "F(6, 3) == 2"]
    + ["F(1, 3) < 1", "0 >= F(0)", "not F(0)", "1 if F(0) else 2", "len({F(1, 2), F(2, 4)})", "F(1, 2) != 0"]
    + ["len([x for x in (F(0), F(1, 2)) if x])"]
    + ["any([F(0)])", "all(x for x in [F(1), F(0)])", "bool(F(0))", "F(0) and 7", "F(0) or F(1, 3) or 2"]
    + ["F(0) and 1 / F(0)", "F(1, 2) and F(1, 3)", "len(list(filter(None, [F(0), F(1)])))", "list(map(bool, [F(0)]))"],
)
def test_the_stand_in_agrees_with_pythons_fraction(expression):
    program = f"from fractions import Fraction as F\ndef solve(cards, target): return str({expression})"
    truth = run_program(f"{program}\nprint(solve(0, 0))")
    assert asyncio.run(sandbox.run_solver(program, (1,), 1)) == truth.stdout.strip()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_ctrl_c_leaves_no_worker(server):
    server.script("coder", in_a_block("def solve(cards, target):\n    while True: pass"))
    arguments = ["--base_url", server.url, "--model", "coder", "--prodigy", "code", "--cards", "1 2 3 5"]
    with subprocess.Popen(
        [sys.executable, V2, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as game:
        game.stdin.write(b"help\n")
        assert any(b"while True" in line for line in game.stdout)
        while not (workers := children(game.pid)):
            time.sleep(0.01)
        time.sleep(0.2)
        game.send_signal(signal.SIGINT)
        assert game.wait(PATIENCE) == 130
    assert not [worker for worker in workers if state(worker) not in ("", "Z", "X")]


def children(pid):
    return [child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()]


def state(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except OSError:
        return ""


@pytest.mark.parametrize(
    "program",
    [
        "from __future__ import annotations\ndef solve(cards: list[int], target) -> str | None: return 'ok'",
        "def solve(cards, target): return next((word for word in ['ok']), None)",
        "def solve(cards, target):\n    it = (word for word in ['no', 'ok'])\n    next(it)\n    return next(it)",
        "import sys\nsys.setrecursionlimit(10000)\ndef solve(cards, target): return 'ok'",
        "import math, fractions\ndef solve(c, t): return math.isclose(fractions.Fraction(1, 2), 0.5) and 'ok'",
        "def solve_24(cards, target): return 'ok'\nsolve = solve_24\nprint(solve([1], 2))",
        "def solve(cards, target):\n    for _ in range(20000): print('x' * 100)\n    return 'ok'",
    ],
)
def test_a_valid_program_works(program):
    assert asyncio.run(sandbox.run_solver(read_program(in_a_block(program)), (1,), 1)) == "ok"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("yield  cards", "in a list"),
        ("del cards[0]", "pop()"),
        ("import heapq", "Do without"),
        ("half = Fraction(1, 2) / 0", "divisor is 0"),
        ("order = sorted([Fraction(1, 2), Fraction(1, 3)])", "key=float"),
        ("return unknown", "Define"),
        ("if cards = 1: pass", "Rewrite that line"),
    ],
)
def test_an_error_quotes_its_line_and_says_what_to_write(server, line, advice):
    start = 'from fractions import Fraction\n\n# A comment\ndef solve(cards, target):\n    """Two\n    lines."""'
    ask_gauss(server, f"{start}\n    {line}", SOLVER)
    told = server.prompts("coder")[1].partition("It did not work:")[2]
    assert f"at line 7: `{line}`" in told
    assert advice in told
