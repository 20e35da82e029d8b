"""The project that new24 writes. `make test-tool` also installs it, outside the clone."""

import errno
import os
import re
import shutil
import stat
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import pytest
from games import ROOT, run_python

from points24.cli import new24
from points24.llm.settings_file import read_settings

# What each exercise replaces in game.py or team.py, and with what.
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
        "def play(": """class GiveTip(Action):
    async def run(self, cards):
        return await self._aask(f"A tip for {cards}?")
class Coach(Role):
    async def _act(self):
        return publish(self, GiveTip, await self.rc.todo.run(cards_on_the_table(self)))
def play(""",
        "[peter, ": '[peter, Coach(name="Cora", profile="Coach", actions=[GiveTip()], watch=[WrongExpression]), ',
    },
    6: {
        "class Coder(": """class WritePlan(Action):
    async def run(self, task):
        return await self._aask(f"Plan this: {task}")
class Coder(""",
        "set_actions([WriteCode])": 'set_actions([WritePlan, WriteCode])\n        self._set_react_mode("by_order")',
        """        print(f"\\n{self.name} writes the code:")
""": """        if isinstance(self.rc.todo, WritePlan):
            plan = Message(await self.rc.todo.run(latest(self, UserRequirement)), cause_by=WritePlan)
            self.rc.memory.add(plan)
            return plan
""",
        "run(latest(self, UserRequirement), ": "run(latest(self, WritePlan), ",
    },
    7: {
        "def run_team(": """class WritePart(Action):
    async def run(self, history):
        return await self._aask(f"Write the {self.name}.")
class Writer(Role):
    name: str = "Eve"
    profile: str = "Writer"
    parts_left: list[str] = ["faults", "limits", "thanks"]
    def __init__(self):
        super().__init__(actions=[WritePart(name=name) for name in ("title", "summary", "example")])
        self._set_react_mode("react", max_react_loop=10)
        self._watch([SaveWork])
    async def _think(self):
        if self.rc.state == 2 and self.parts_left:
            self.set_actions([WritePart(name=name) for name in self.parts_left])
            self.parts_left, self.rc.state = [], -1
        if self.rc.state == len(self.actions) - 1:
            return False
        self._set_state(self.rc.state + 1)
        return True
def run_team(""",
        "Approver()]": "Approver(), Writer()]",
    },
}
# Further changes to a solution: its exercise, the change, and the words of the advice that refuses it, if it is wrong.
VARIANTS = {
    "skip calls for help": (1, {'"skip": RequireDealCardsAgain': '"skip": CallMathProdigy'}, "should not call Gauss"),
    "five cards": (2, {"for _ in range(4)]": "for _ in range(5)]"}, "four cards"),
    "always one hand": (2, {"random.randint(1, 13)": "6"}, "random"),
    "the count survives deal": (
        3,
        {"        self.mistakes = 0\n": "        self.mistakes *= 'Again' in latest.cause_by\n"},
        "After `deal`",
    ),
    "a class as the cause": (4, {"== any_to_str(AskForHint)": "== AskForHint"}, "any_to_str(AskForHint)"),
    "David is not asked again": (4, {", GiveHint]": "]"}, "watch GiveHint"),
    "Peter is the coach": (
        5,
        {
            "watch=[WrongExpression]": "watch=[ExitGame]",
            "DealCards, cards)": "DealCards, cards)\n    async def react(self):\n"
            "        if '+' in self.rc.news[-1].content: await self.llm.aask('1 2 3 4')\n"
            "        return await super().react()",
            "return publish(self, GiveTip, await": "return None and (await",
        },
        "A fourth role",
    ),
    "the coach comes late": (
        5,
        {"[peter, Coach(": "[peter, GamePlayer(), Coach(", " GamePlayer(is_human=True),": ""},
        "before David is asked again",
    ),
    "no react mode": (6, {'self._set_react_mode("by_order")': "pass"}, "by_order"),
    "the plan is forgotten": (6, {"self.rc.memory.add(plan)": "pass"}, "hold the plan"),
    "the code comes first": (6, {"[WritePlan, WriteCode]": "[WriteCode, WritePlan]"}, "come second"),
    "one loop": (7, {"max_react_loop=10": "max_react_loop=1"}, "max_react_loop"),
    "six from the start": (7, {'"example")': '"example", "a", "b", "c")', "state == 2 and": "state == 9 and"}, "three"),
    "no more": (7, {'["faults", "limits", "thanks"]': "[]"}, "three more"),
    "for ever": (7, {"loop=10": "loop=10**9", "self.parts_left, self.rc.state = [], -1": "self.rc.state = -1"}, "loop"),
    "other words for the deal": (3, {"Make 24 from": "请算出 24：", "Correct!": "对了"}, ""),
    "other words for the hint": (4, {"{self.name}: {answer[:5]}": "{self.name}：{answer[:5]}"}, ""),
    "three more beside the first": (
        7,
        {
            "set_actions([WritePart(name=name) for": "set_actions(self.actions + [WritePart(name=name) for",
            "[], -1": "[], 2",
        },
        "",
    ),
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


def change(project, number, changes):
    file = project / ("game.py" if number <= 5 else "team.py")
    program = file.read_text("utf-8")
    for old, new in changes.items():
        assert program.count(old) == 1, old
        program = program.replace(old, new)
    file.write_text(program, "utf-8")


def test_it_plays_and_its_tests_pass_with_the_game_and_without(project):
    assert (project / "game.py").read_text("utf-8") == (ROOT / "examples/from_scratch.py").read_text("utf-8")
    assert "Peter: Correct!" in run_python("game.py", typed="help\n", cwd=project).stdout
    assert "6 passed" in pytest_in(project)
    (project / "game.py").unlink()
    (project / "test_game.py").unlink()
    assert "2 failed, 4 passed, 5 skipped" in pytest_in(project, "test_team.py", "exercises.py")
    assert not (project / "workspace").exists()


@pytest.mark.parametrize("solved", [[], *([number] for number in SOLUTIONS), [*SOLUTIONS]], ids=str)
def test_each_check_fails_with_advice_until_its_exercise_is_done(project, solved):
    for number in solved:
        change(project, number, SOLUTIONS[number])
    report = pytest_in(project, "exercises.py", "test_game.py", "test_team.py", "-rf")
    assert sorted(map(int, re.findall(r"FAILED exercises.py::test_(\d)", report))) == sorted({*SOLUTIONS} - {*solved})
    assert f"{6 + len(solved)} passed" in report
    assert "Error" not in report


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_check_judges_what_the_team_does_and_not_its_words(project, variant):
    number, changes, advice = VARIANTS[variant]
    change(project, number, SOLUTIONS[number])
    change(project, number, changes)
    report = pytest_in(project, "exercises.py", "-k", f"test_{number}", "--show-capture=no")
    assert ("1 failed" if advice else "1 passed") in report
    assert advice in report
    assert "Error" not in report


def test_the_team_asks_the_model_of_its_settings_file_and_saves_text_only(project, server):
    settings = project / "config/config2.yaml"
    settings.write_text(settings.read_text("utf-8").replace("http://127.0.0.1:11434", server.url))
    server.script("qwen2.5", "open('ran', 'w')  # \x1b[2J {x}")
    for _ in range(2):
        done = run_python("team.py", "add", "numbers", typed="\n短一点\n OK！\n", cwd=project)
        assert (done.returncode, done.stderr, "\x1b" in done.stdout) == (0, "", False)
    assert "短一点" in server.prompts("qwen2.5")[3]
    assert sorted(path.name for path in (project / "workspace").iterdir()) == ["work_1.txt", "work_2.txt"]
    assert not (project / "ran").exists()


@pytest.mark.parametrize("page", ["agents.md", "agents.zh-CN.md"])
def test_the_tutorials_programs_on_the_team(project, page):
    section = (ROOT / "docs" / page).read_text("utf-8").partition("\n## 3. ")[2].partition("\n## 4. ")[0]
    action, script, person, news, by_order, think = re.findall(r"```python\n(.*?)```", section, re.S)
    team = (project / "team.py").read_text("utf-8")
    assert (action in team, person in team) == (True, True)
    wanted = {
        script: r'tests:\nthe code\nflowchart LR[\s\S]*role4 -->\|"SaveWork \(1\)"\| nobody',
        news: re.escape(re.search(r"```text\n(.*?)```", section, re.S)[1]),
        by_order: r"chooses WriteCode[\s\S]*chooses WriteTests\n.*the code'\n.*\n.*Sam sends WriteTests",
        think: r"Sorry, what[\s\S]*Alice sends WriteCode, heard by nobody: 'def add",
    }
    for program, shown in wanted.items():
        (project / "mine.py").write_text(program, "utf-8")
        done = run_python("mine.py", typed="ok\n", cwd=project)
        assert (done.returncode, done.stdout.count("sends WriteCode") <= 1) == (0, True), done.stderr
        assert re.search(shown, done.stdout), done.stdout


def test_without_settings_the_team_names_their_example(project):
    (project / "config/config2.yaml").unlink()
    done = run_python("team.py", cwd=project)
    assert (done.returncode, f"Copy {project / 'config/config2.example.yaml'} to" in done.stderr) == (1, True)


def test_only_the_settings_are_private(project):
    private = [path.name for path in project.rglob("*") if not path.stat().st_mode & stat.S_IROTH]
    assert private == ["config2.yaml"]


def test_a_write_that_fails_half_way_can_be_tried_again(make, home, project, capsys):
    def fills_the_disk(path, content):
        usual(path, content[:10] if b"class Coder" in content else content)
        if b"class Coder" in content:
            raise OSError(errno.ENOSPC, "No space left on device")

    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    usual = Path.write_bytes
    with patch.object(Path, "write_bytes", fills_the_disk), pytest.raises(SystemExit, match="2"):
        make(home / "again")
    assert 0 < len(contents(home / "again")) < len(contents(project))
    make(home / "again")
    assert contents(home / "again") == contents(project)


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


def test_its_copy_of_us_is_whole_and_holds_our_default_settings(project, tmp_path):
    with ZipFile(next(project.glob("vendor/*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    ours = [path for path in (*ROOT.glob("*.py"), *ROOT.glob("points24/**/*")) if "__pycache__" not in path.parts]
    assert [path for path in ours if not (site / path.relative_to(ROOT)).exists()] == []
    for file in ROOT.glob("config/*.yaml"):
        assert read_settings(site / "points24/config" / file.name) == read_settings(file)


def test_its_copy_of_us_takes_no_key_and_no_program_from_a_learners_clone(tmp_path):
    clone = tmp_path / "clone"
    for name in "points24", "compat", "config", "examples":
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("*.gguf*"))
    for module in ROOT.glob("*.py"):
        shutil.copy(module, clone)
    for name in "config/config2.yaml", "config/mine.yaml", "mine.py":
        (clone / name).write_text("llm: {api_key: sk-my-own}")
    run_python("-c", "from points24.cli.new24 import main; main()", tmp_path / "new", cwd=clone)
    with ZipFile(next(tmp_path.glob("new/vendor/*.whl"))) as wheel:
        assert [name for name in wheel.namelist() if b"sk-my-own" in wheel.read(name)] == []


def test_the_light_settings_agree_with_the_projects_own():
    def lists(file, key):
        found = re.findall(rf"(?ms)^{key} = \[\n(.*?)^\]", (ROOT / file).read_text("utf-8"))
        return [re.findall(r'"([^"]+)"', entries) for entries in found]

    ours = lists("pyproject.toml", "requires-dist") + lists("pyproject.toml", "dependencies")
    assert len(ours) == 2
    assert lists("compat/light.toml", "requires-dist") == ours
