"""The project that new24 writes. `make test-tool` also installs it, outside the clone."""

import json
import os
import re
from types import SimpleNamespace

import pytest
from games import ROOT, run_python

from points24.cli import new24

# What each exercise replaces in game.py, and with what.
SOLUTIONS = {
    1: {'"exit": ExitGame}': '"exit": ExitGame, "skip": RequireDealCardsAgain}'},
    2: {
        'return " ".join(str(random.randint(1, 13)) for _ in range(4))': """while True:
            if solve(cards := [random.randint(1, 13) for _ in range(4)]):
                return " ".join(map(str, cards))"""
    },
    3: {
        "    checking: CheckExpression": "    mistakes: int = 0\n    checking: CheckExpression",
        """                return publish(self, WrongExpression, mistake)
            print(f"{self.name}: Correct!")
""": """                self.mistakes += 1
                if self.mistakes < 3:
                    return publish(self, WrongExpression, mistake)
            else:
                print(f"{self.name}: Correct!")
        self.mistakes = 0
""",
    },
    4: {
        "class ExitGame": "class AskForHint(Action): ...\nclass GiveHint(Action): ...\nclass ExitGame",
        '{"help": ': '{"hint": AskForHint, "help": ',
        "[DealCards, WrongExpression]": "[DealCards, WrongExpression, GiveHint]",
        "[CallMathProdigy]": "[CallMathProdigy, AskForHint]",
        '        print(f"{self.name}: {answer}")': """        if self.rc.news[-1].cause_by == any_to_str(AskForHint):
            print(f"{self.name}: {answer[:5]}...")
            return publish(self, GiveHint, answer[:5])
        print(f"{self.name}: {answer}")""",
    },
    5: {
        "def play(": """from tips import GiveTip
class Coach(Role):
    async def _act(self):
        print(tip := await self.rc.todo.run(cards_on_the_table(self)))
        return publish(self, GiveTip, tip)
def play(""",
        "[peter, ": '[peter, Coach(name="Cora", profile="Coach", actions=[GiveTip()], watch=[WrongExpression]), ',
    },
}


@pytest.fixture
def make(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["new24", *map(str, arguments)])
        new24.main()

    return run


@pytest.fixture
def project(make, home):
    make(folder := home / "我的 game")
    return folder


def pytest_in(project, *arguments):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    return run_python("-B", "-m", "pytest", "-q", *arguments, cwd=project, env=env).stdout


def solve_exercises(project, numbers):
    game = (ROOT / "examples/from_scratch.py").read_text("utf-8")
    for old, new in (change for number in numbers for change in SOLUTIONS[number].items()):
        assert game.count(old) == 1
        game = game.replace(old, new)
    (project / "game.py").write_text(game, "utf-8")


def test_it_plays_and_its_tests_pass_without_the_exercises(project):
    assert (project / "game.py").read_text("utf-8") == (ROOT / "examples/from_scratch.py").read_text("utf-8")
    assert f'"points24 @ {ROOT.as_uri()}"' in (project / "pyproject.toml").read_text("utf-8")
    assert "Peter: Correct!" in run_python("game.py", typed="help\n", cwd=project).stdout
    assert "3 passed" in pytest_in(project)


@pytest.mark.parametrize("solved", [[], [1], [2], [3], [4], [5], [1, 2, 3, 4, 5]], ids=str)
def test_each_check_fails_with_advice_until_its_exercise_is_done(project, solved):
    solve_exercises(project, solved)
    report = pytest_in(project, "exercises.py", "test_game.py", "-rf")
    assert sorted(map(int, re.findall(r"FAILED exercises.py::test_(\d)", report))) == sorted({*SOLUTIONS} - {*solved})
    assert f"{3 + len(solved)} passed" in report
    assert "Error" not in report


def test_its_action_asks_the_model_of_its_settings_file(project, server):
    settings = project / "config/config2.yaml"
    settings.write_text(settings.read_text("utf-8").replace("http://127.0.0.1:11434", server.url))
    server.script("qwen2.5", "Think of thirds.")
    assert "Ada sends GiveTip, heard by nobody: 'Think of thirds.'" in run_python("tips.py", cwd=project).stdout


def test_it_overwrites_nothing_and_then_writes_nothing(make, home, capsys):
    (mine := home / "mine").mkdir()
    (mine / "game.py").write_text("my own")
    with pytest.raises(SystemExit, match="2"):
        make(mine)
    assert "game.py exists already" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in mine.iterdir()} == {"game.py": "my own"}


@pytest.mark.parametrize("arguments", [[], ["my", "game"], [""]])
def test_it_takes_one_folder(make, capsys, arguments):
    with pytest.raises(SystemExit, match="2"):
        make(*arguments)
    assert "Give one folder" in capsys.readouterr().err


@pytest.mark.parametrize(
    "origin, source",
    [
        ({"url": "file:///wheels/points24.whl", "archive_info": {}}, "file:///wheels/points24.whl"),
        (
            {"url": "https://example.org/24.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+https://example.org/24.git@abc",
        ),
    ],
)
def test_an_installed_copy_names_where_it_came_from(monkeypatch, tmp_path, origin, source):
    monkeypatch.setattr(new24, "shipped", lambda name: tmp_path / "points24" / name)
    monkeypatch.setattr(new24, "distribution", lambda name: SimpleNamespace(read_text=lambda file: json.dumps(origin)))
    assert new24._where_we_came_from() == source


def test_the_light_settings_agree_with_the_projects_own():
    def lists(file, key):
        found = re.findall(rf"(?ms)^{key} = \[\n(.*?)^\]", (ROOT / file).read_text("utf-8"))
        return [re.findall(r'"([^"]+)"', entries) for entries in found]

    ours = lists("pyproject.toml", "requires-dist") + lists("pyproject.toml", "dependencies")
    assert len(ours) == 2
    assert lists("compat/light.toml", "requires-dist") == ours
