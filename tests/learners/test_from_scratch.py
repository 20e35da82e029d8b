"""The lesson's game in one file, and its version 2. They take the process's keyboard and signals, so each gets one."""

import ast
import re
import runpy
import sys

import pexpect
import pytest
from games import PATIENCE, ROOT, run_python

FROM_SCRATCH, VERSION_2 = ROOT / "examples/from_scratch.py", ROOT / "examples/from_scratch_v2.py"


def dealing(*hands):
    """Give the program, with these cards on top of its deck."""
    cards = [int(card) for hand in hands for card in hand.split()]
    stack = f"import random; deck = iter({cards}); random.randint = lambda low, high: next(deck)"
    return f"{stack}\nimport runpy; runpy.run_path({str(FROM_SCRATCH)!r}, run_name='__main__')"


def test_it_is_three_plain_roles_and_nine_actions_and_imports_little():
    nodes = ast.parse(FROM_SCRATCH.read_text("utf-8")).body
    bases = [node.bases[0].id for node in nodes if isinstance(node, ast.ClassDef)]
    assert (bases.count("Role"), bases.count("Action")) == (3, 9)
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    ours = [node for node in imports if not node.module.startswith(("metagpt", "typing"))]
    assert {alias.name for node in ours for alias in node.names} == {
        "prepare_metagpt",
        "ExplainingTeam",
        "solve",
        "check",
    }


def test_a_whole_game(home):
    program = dealing("1 2 3 4", "1 1 1 1", "1 1 1 1", "3 3 8 8", "5 5 5 5", "6 6 6 6")
    wrong = b"1+2+3+4\n4*6\n\n__import__('os')\n\xff\x1b[2J\n1/(4-3-1)\n" + b"(" * 9999 + b"\nno solution\n"
    typed = wrong + "（1+3）×(2+4)\nNo Solution\nhelp\n HELP \ndeal\nexit\ndeal\n".encode()
    done = run_python("-c", program, "--trace", typed=typed)
    assert (done.returncode, done.stderr, [path.name for path in home.iterdir()]) == (0, "", [".metagpt"])
    said = re.findall("(?<!by )(?:Peter|Gauss): (.*)", done.stdout)
    assert [line.startswith("Not quite") for line in said[:10]] == [False, *[True] * 8, False]
    assert said[1] == "Not quite: that makes 10, not 24."
    assert "does have a solution" in said[8]
    assert [line for line in said[9:] if not line.startswith("Make 24")] == [
        *["Correct!", "Correct!"],
        *["no solution", "Correct!"],
        *["8 / (3 - 8 / 3)", "Correct!"],
    ]
    assert "David sends ExitGame, heard by nobody: 'exit'" in done.stdout
    assert "\x1b" not in done.stdout
    assert "Gauss sends MachineGiveExpression, heard by Peter: 'no solution'" in done.stdout


def test_the_end_of_input_and_one_ctrl_c_end_it_quietly(home):
    done = run_python(FROM_SCRATCH)
    assert (done.returncode, done.stderr) == (0, "")
    assert "[trace]" not in done.stdout
    with pexpect.spawn(sys.executable, [str(FROM_SCRATCH)], timeout=PATIENCE) as game:
        game.expect("or exit: ")
        game.sendintr()
        assert b"Traceback" not in game.read()
    assert [path.name for path in home.iterdir()] == [".metagpt"]


def test_version_2_asks_each_action_its_own_model(home, server):
    assert "Copy config/config2.yaml" in run_python(VERSION_2).stderr
    for file, model in ("config2.yaml", "dealer"), ("qwen2.5-math.yaml", "judge"):
        (home / ".metagpt" / file).write_text(f"llm: {{api_key: sk-1, base_url: '{server.url}/v1', model: {model}}}")
    server.script("dealer", "Here are 4 numbers: 1, 2, 3, 4", "No.")
    server.script("judge", "It is **True**.")
    done = run_python(VERSION_2, typed="1+2+3+4\n9*9\n1x2x3x4\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("does not agree") == 1
    assert [prompt.split(" equal")[0] for prompt in server.prompts("judge")] == [
        "Does 1 + 2 + 3 + 4",
        "Does 1 * 2 * 3 * 4",
    ]
    assert "['1 2 3 4']" in server.prompts("dealer")[1]
    assert len(re.findall(r"from( \d+){4}\n", done.stdout)) == 2


def test_chinese_commands():
    done = run_python("-c", dealing("1 2 3 4", "1 1 1 1", "5 5 5 5", "6 6 6 6"), typed="求助\n无解\n换牌\n退出\n1\n")
    assert (done.stdout.count("Correct!"), done.stdout.count("Make 24"), done.stderr) == (2, 4, "")
    assert "Not quite" not in done.stdout


@pytest.fixture
def ollama(server, write_settings):
    for file, model in ("config2.yaml", "dealer"), ("qwen2.5-math.yaml", "judge"):
        write_settings(file, api_type="ollama", base_url=f"{server.url}/api", model=model)
    server.script("dealer", "[3, 3, 8, 8]. All are from 1 to 13.")
    return server


def test_version_2_names_a_missing_model_and_its_fix(ollama):
    done = run_python(VERSION_2, typed="3+3+8+8\n")
    assert "Make 24 from 3 3 8 8" in done.stdout
    assert done.returncode == 1
    assert "`ollama pull judge`" in done.stderr
    assert done.stderr.startswith("Peter failed in CheckWithAModel: ")
    assert len(done.stderr.splitlines()) <= 5


def test_version_2_says_that_a_reply_could_not_be_read(server, write_settings):
    for file in "config2.yaml", "qwen2.5-math.yaml":
        write_settings(file, api_key="sk-1", base_url=f"{server.url}/v1", model="m")
    server.script("m", "3, 3, 8 and 8", "banana")
    shown = run_python(VERSION_2, typed="3+3+8+8\n").stdout
    assert "could not be read" in shown
    assert "does not agree" not in shown


@pytest.mark.parametrize(
    "page, lang, typed", [("agents.md", "C", "help\nexit\n"), ("agents.zh-CN.md", "zh_CN", "求助\n退出\n")]
)
def test_the_tutorials_lines_of_trace_are_real(home, monkeypatch, page, lang, typed):
    monkeypatch.setenv("LANG", f"{lang}.UTF-8")
    monkeypatch.setenv("PYTHONUTF8", "1")
    program = dealing("3 3 8 8", "1 2 3 4")
    (changed := home / "changed.py").write_text(
        FROM_SCRATCH.read_text("utf-8").replace(
            "publish(self, MachineGiveExpression, answer)",
            'Message(answer, cause_by=MachineGiveExpression, send_to="David")',
        ),
        "utf-8",
    )
    programs = [program, program.replace(repr(str(FROM_SCRATCH)), repr(str(changed)))]
    shown = "".join(run_python("-c", each, "--trace", typed=typed).stdout for each in programs)
    lines = re.findall(r"(?m)^\[trace\].*", (ROOT / "docs" / page).read_text("utf-8"))
    assert len(lines) == 8
    assert [line for line in lines if line not in shown] == []


@pytest.mark.parametrize("page, lang", [("agents.md", "C"), ("agents.zh-CN.md", "zh_CN")])
def test_the_tutorials_diagram_is_that_of_a_real_game(monkeypatch, page, lang):
    typed = iter(["6-6", "6+6+6+6", "help", "deal", "exit"])
    monkeypatch.setenv("LANG", f"{lang}.UTF-8")
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    monkeypatch.setattr("random.randint", lambda low, high: 6)
    game = runpy.run_path(str(FROM_SCRATCH), run_name="from_scratch")
    assert f"```mermaid\n{game['play'](game['GameJudger']()).diagram()}\n```" in (ROOT / "docs" / page).read_text(
        "utf-8"
    )
