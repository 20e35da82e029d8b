"""What readers of the lesson type, the roles that they add, and the examples."""

import asyncio
import os
import re
import sys
import threading
from functools import partial
from itertools import permutations
from unittest.mock import patch

import pexpect
import pytest
from games import PATIENCE, ROOT, V1, run_program, run_python, run_script, scripted_console
from metagpt.actions import Action
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.team import Team
from open_table import run_team, three
from scripted_models import always_wrong, needs_feedback, perfect

import all_actions
import game_judger_v2
from all_actions import CallMathProdigy, EndHand, HumanGiveExpression, WrongExpression
from game_judger_v1 import CheckExpression, DealCards, GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.dealer import Dealer
from points24.rules.judge import Answer, Verdict
from points24.rules.options import Options
from points24.rules.phrase import Problem
from points24.runtime.environment import GameEnvironment
from points24.runtime.role import TableRole


def heckler(*messages):
    """A plain Role that publishes these when the first hand is dealt."""

    class Heckler(Role):
        name: str = "Hal"
        profile: str = "Heckler"

        async def _act(self):
            if self.rc.news[0].instruct_content.number == 1:
                for message in messages:
                    self.rc.env.publish_message(message)

    return Heckler(actions=[Action()], watch=[DealCards])


def test_the_events_run_as_in_the_lesson():
    assert asyncio.run(HumanGiveExpression().run("1*2*3*4")) == "1*2*3*4"
    for name in ("CallMathProdigy", "WrongExpression", "RequireDealCardsAgain", "ExitGame"):
        assert asyncio.run(getattr(all_actions, name)().run("anything")) == name


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_plain_team_in_any_order(order):
    lines = ["1+2+3+4", "hint", "1*2*3*4", "help", "exit", "deal"]
    console = scripted_console(*lines)
    roles = three(console)
    game = run_team(console, [roles[place] for place in order], plain=True)
    assert "that makes 10" in game
    assert "Gauss: Try to make" in game
    assert "8 / (3 - 8 / 3) = 24" in game
    assert game.count("Solved 1, helped 1, skipped 0. 6 points") == 1
    assert game.endswith("Thanks for playing!\n")
    assert roles[1].game.scores["David"].points == 6


@pytest.mark.parametrize("plain", [True, False])
def test_text_without_a_payload_is_judged_and_no_answer_is_dropped(plain):
    console = scripted_console(*[] if plain else [1])
    answers = [Message(content=text, cause_by=HumanGiveExpression) for text in ("1+2+3+4", "1*2*3*4")]
    game = run_team(console, [*three(console), heckler(*answers)], plain)
    assert "that makes 10" in game
    assert game.points == [9]
    assert "Solved 1" in game


def test_gauss_helps_when_called_by_text_alone():
    console = scripted_console(1)
    game = run_team(console, [*three(console), heckler(Message(content="help", cause_by=CallMathProdigy))])
    assert "Gauss: 1 * 2 * 3 * 4 = 24" in game


def test_peter_ignores_what_he_does_not_know_and_moves_for_a_hand_that_is_over():
    console = scripted_console(1, 1)
    answer = Answer(expression="1*2*3*4", number=1)
    late = [Message("1*2*3*4", cause_by=HumanGiveExpression, instruct_content=answer) for _ in range(2)]
    chatter = [Message("hello"), Message("hello", cause_by=Action, send_to={"Peter", "Gauss", "David"})]
    game = run_team(console, [*three(console, "1 2 3 4;" * 3), heckler(*chatter, *late)])
    assert len(game.deals) == 2
    assert game.points == [10]
    assert game.count("Let's play") == 1


def test_roles_speak_in_their_own_names_and_a_second_player_has_a_seat():
    console = scripted_console("help", "8/(3-8/3)")
    peter = GameJudger(name="Judy", console=console, options=Options(cards="1 2 3 4; 3 3 8 8"))
    players = [GamePlayer(console=console), GamePlayer(name="Eve", console=console)]
    game = run_team(console, [peter, *players, MathProdigy(name="Euler", console=console)])
    assert "David> help" in game
    assert "Eve> 8/(3-8/3)" in game
    assert "+10 points for Eve" in game
    assert "Judy: Hand 1" in game
    assert "Euler: 1 * 2 * 3 * 4" in game
    assert "Peter" not in game


def test_a_fourth_role_hears_refusals_and_results():
    heard = []

    class Listener(TableRole):
        async def _act(self):
            heard.extend(message.instruct_content for message in self.rc.news)

    console = scripted_console("1+2+3+4", 12, "1*2*3*4")
    run_team(console, [*three(console), Listener(name="Lee", console=console, watch=[WrongExpression, EndHand])])
    refusal, result = heard
    assert (refusal.reason, refusal.answer.expression) == ("wrong_value", "1+2+3+4")
    assert (result.hand.cards, result.winner, result.outcome) == ((1, 2, 3, 4), "David", "solved")
    assert (result.expression, result.points, result.seconds) == ("1 * 2 * 3 * 4", 9, 12)


class Chat(Action):
    async def run(self, history):
        return await self._aask("Say something")


def chatty():
    return Role(name="Cat", profile="Chatter", actions=[Chat()], watch=[EndHand])


def test_an_added_role_gets_the_users_model(server, home):
    (home / ".metagpt/config2.yaml").write_text(
        f"llm:\n  api_type: ollama\n  model: mine\n  base_url: {server.url}/api\n"
    )
    server.script("mine", "Well played")
    console = scripted_console("1*2*3*4", "exit")
    assert run_team(console, [*three(console), chatty()]).contents("Chat") == ["Well played"]
    assert "named Cat" in server.requests[0]["messages"][0]["content"]


def test_an_added_role_is_told_where_to_set_a_model(home, capsys):
    console = scripted_console("1*2*3*4", 1)
    with pytest.raises(Problem, match="Name one under llm: in .*config2.yaml"):
        run_team(console, [*three(console), chatty()])
    console = scripted_console("1*2*3*4", "hint")
    with pytest.raises(AssertionError):
        run_team(console, [*three(console), chatty()], plain=True)
    assert f"Name one under llm: in {home / '.metagpt/config2.yaml'}" in capsys.readouterr().err


def test_version_2s_judger_needs_no_arguments(server, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    server.script("qwen2.5", "[1, 2, 3, 4]", "[5, 6, 7, 8]")
    server.script("qwen2.5-math", "\\boxed{24}")
    program = (ROOT / "examples/lesson.py").read_text("utf-8").replace("game_judger_v1", game_judger_v2.__name__)
    done = run_program(program, typed="1*2*3*4\nexit\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Deals from a model: 2 of 2" in done.stdout
    assert "Verdicts from a model: 1, of which 1 right" in done.stdout


def test_config_from_home_reaches_an_action(server, home):
    settings = (
        f"llm:\n  api_type: 'ollama'\n  base_url: '{server.url}/api'\n  model: 'own'\n\nrepair_llm_output: true\n"
    )
    (home / ".metagpt/qwen2.5-math.yaml").write_text(settings)
    (home / ".metagpt/config2.yaml").write_text("llm: [broken")
    server.script("own", "\\boxed{24}")
    program = """
import asyncio, points24
points24.prepare_metagpt()
from metagpt.config2 import Config
import game_judger_v1 as v1, game_judger_v2 as v2
config = Config.from_home("qwen2.5-math.yaml")
opinion = asyncio.run(v2.CheckExpression(config=config).opinion("4*6", 24))
print(v1.CheckExpression(config=config).llm.config.model, opinion)
"""
    assert run_python("-c", program).stdout == "own True\n"


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_main_takes_keywords(version, server, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    call = "main(idea='let us play', investment=3.0, n_round=500, cards=[[1,2,3,4]], players=['Ann','Bob'], trace=True)"
    done = run_program(f"from play_24_points_game_{version} import main; {call}", "--ignored", typed="1*2*3*4\n")
    assert done.returncode == 0
    assert done.stdout.points == [10]
    assert done.stdout.trace[0].endswith("let us play")
    done = run_program(f"from play_24_points_game_{version} import main; main(sede=1)")
    assert done.returncode == 2
    assert "Did you mean --seed" in done.stderr


def test_the_lesson_example(tmp_path):
    done = run_python(ROOT / "examples/lesson.py", typed="help\ndeal\nexit\n", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Solved 0, helped 1, skipped 1" in done.stdout


@pytest.mark.full
def test_the_lesson_example_on_metagpt_imported_the_ordinary_way(tmp_path, home):
    (home / ".metagpt/config2.yaml").write_text("llm:\n  api_key: sk-unused\n  model: gpt-4\n  base_url: unused\n")
    program = (ROOT / "examples/lesson.py").read_text("utf-8").replace("\nprepare_metagpt()", "\n")
    done = run_python("-c", program, typed="1\nhint\nhelp\nexit\n", cwd=tmp_path)
    assert "Solved 0, helped 1" in done.stdout
    assert "Traceback" not in done.stderr


def test_the_commentator_example():
    done = run_script(ROOT / "examples/commentator.py", "--cards", "1 2 3 4", typed="1*2*3*4\ndeal\n")
    assert re.search(r"\nClara: David takes hand 1.*\nDavid> deal", done.stdout)
    assert "Clara: Hand 2 got away" in done.stdout
    assert done.stdout.count("Clara") == 2
    assert "Clara" not in run_script(V1, typed="deal\n").stdout


@pytest.mark.parametrize("with_model", [False, True])
def test_the_tutor_example(tmp_path, home, server, with_model):
    if with_model:
        (home / ".metagpt/config2.yaml").write_text(f"llm:\n  model: mine\n  base_url: {server.url}\n")
        server.script("mine", "Look for <b>thirds</b> *first*.")
    cards = ["--cards", "1 2 3 4; 3 3 8 8; 1 1 1 1"]
    done = run_script(ROOT / "examples/tutor.py", *cards, typed="1*2*3*4\nhelp\ndeal\n", cwd=tmp_path)
    guide = (tmp_path / "study-guide.md").read_text("utf-8")
    assert done.returncode == 0
    assert re.findall("(?m)^## (.*)", guide) == ["3 3 8 8", "1 1 1 1"]
    assert "`8 / (3 - 8 / 3)`" in guide
    assert "cannot make 24" in guide
    assert ("> Look for &lt;b&gt;thirds&lt;/b&gt; \\*first\\*." in guide) == with_model


@pytest.mark.parametrize("page, command", [("agents.md", "how hard"), ("agents.zh-CN.md", "难不难")])
def test_the_programs_of_the_tutorial(page, command):
    tutorial = re.sub(r"\n## 3\. .*\n## 4\. ", "", (ROOT / "docs" / page).read_text("utf-8"), flags=re.S)  # on team.py
    excerpt, *programs = re.findall(r"```python\n(.*?)```", tutorial, re.S)
    assert excerpt in (ROOT / "examples/from_scratch.py").read_text("utf-8")
    no_minus = r"Not quite: (this table allows no minus|这张牌桌不许用减法)"
    games = [
        ("1+2+3+4\n", r"makes 10, not 24.\nCora: (Nearly|就差)"),
        (f"{command}\n1*2*3*4\n", r"\nEve: \D+ \d+ (s.|秒。)\nAnn> 1\*2\*3\*4\nPeter: Correct"),
        ("(5-1/5)*5\n(5 minus 1/5)*5\n(5－1/5)*5\nhelp\n", rf"({no_minus}[\s\S]*){{3}}Gauss is right"),
    ]
    for program, (typed, shown) in zip(programs, games, strict=True):
        with patch.object(Dealer, "_draw", lambda dealer: (1, 5, 5, 5)):
            done = run_program(program, typed=typed)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        assert re.search(shown, done.stdout), done.stdout


def test_the_rival_example_races_a_player_who_waits():
    program = (ROOT / "examples/rival.py").read_text("utf-8").replace("pace: float = 3", "pace: float = 0.01")
    game = pexpect.spawn(
        sys.executable, ["-c", program, "--cards", "1 1 1 1; 3 3 8 8", "--hands", "2"], timeout=PATIENCE
    )
    shown = game.read().decode()
    assert "Euler takes the hand: it has no solution" in shown
    assert "1. Euler: 20 points" in shown


def test_the_rival_example_can_be_beaten():
    done = run_script(ROOT / "examples/rival.py", "--cards", "1 2 3 4", typed="1*2*3*4\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "1. David: 10 points" in done.stdout


@pytest.mark.parametrize("joining", [[], ["--name", "Ann"]])
def test_the_model_player_example(home, server, joining):
    (home / ".metagpt/config2.yaml").write_text(f"llm:\n  model: mine\n  base_url: {server.url}\n")
    hare_was_refused = threading.Event()

    def model(handler):
        if "at once" in handler.prompt:
            if "3 3 8 8" in handler.prompt and "refused" in handler.prompt:
                hare_was_refused.set()
            return always_wrong(handler)
        if "3 3 8 8" in handler.prompt:
            hare_was_refused.wait(30)
        return needs_feedback(handler)

    server.script("mine", model)
    arguments = ["--cards", "1 2 3 4; 3 3 8 8; 2 3 5 12", *joining]
    done = run_script(ROOT / "examples/model_player.py", *arguments, typed="1*2*3*4\ndeal\ndeal\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Hare: 3 - 3 - 8 - 8" in done.stdout
    assert f"1. Tortoise: {18 if joining else 27} points" in done.stdout
    assert ("2. Ann: 10 points" in done.stdout) == ("> " in done.stdout) == bool(joining)


def test_a_roles_error_is_shown_without_the_wrapper(capsys):
    class Clumsy(TableRole):
        async def _act(self):
            raise LookupError("a slip")

    console = scripted_console(1)
    team = Team(env=GameEnvironment(console=console))
    team.hire([*three(console), Clumsy(name="Clo", watch=[DealCards])])
    asyncio.run(team.run(n_round=50, idea="play"))
    assert re.search(r'Traceback.*raise LookupError\("a slip"\).*LookupError: a slip', capsys.readouterr().err, re.S)


def test_a_verdict_with_no_cause_is_a_plain_refusal():
    class Strict(CheckExpression):
        async def run(self, answer, hand):
            return Verdict(reason="wrong_value")

    console = scripted_console("1*2*3*4")
    roles = three(console)
    roles[1].set_actions([DealCards, Strict])
    assert "Peter: Not quite: that is not right." in run_team(console, roles)


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_saved_team_starts_a_new_game(tmp_path, server, monkeypatch, version):
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    server.script("qwen2.5-math", perfect)
    start = f"""
import asyncio, pathlib, points24
points24.prepare_metagpt()
from metagpt.team import Team
from game_judger_{version} import GameJudger
from game_player import GamePlayer
from math_prodigy import MathProdigy
from points24.rules.options import Options
from points24.runtime.environment import GameEnvironment
saved = pathlib.Path({str(tmp_path)!r})
"""
    first = """
team = Team(env=GameEnvironment())
peter = GameJudger(options=Options(cards="1 2 3 4;" * 4))
team.hire([peter, GamePlayer(name="Ann"), GamePlayer(name="Bo"), MathProdigy()])
asyncio.run(team.run(n_round=500, idea="play"))
team.serialize(saved)
"""
    second = "asyncio.run(Team.deserialize(saved).run(n_round=500, idea='play'))"
    for run, program in (run_program, first), (partial(run_python, "-c"), second):  # loaded in another process
        done = run(start + program, typed="hint\n1+2+3+4\n1*2*3*4\nhelp\nexit\n")
        assert (done.returncode, done.stderr) == (0, "")
        assert "1. Bo: 10 points" in done.stdout
        assert "Gauss is right" in done.stdout


@pytest.mark.parametrize(("program", "status"), [(V1, 2), (ROOT / "examples/lesson.py", 1)])
def test_another_metagpt_is_told_which_is_needed(tmp_path, monkeypatch, program, status):
    (tmp_path / "metagpt-1.0.0.dist-info").mkdir()
    (tmp_path / "metagpt-1.0.0.dist-info/METADATA").write_text("Name: metagpt\nVersion: 1.0.0\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    done = run_python(program)
    assert done.returncode == status
    assert "needs MetaGPT 0.8.2, but 1.0.0 is installed" in done.stderr


def test_version_2s_peter_stands_five_classes_below_role():
    assert game_judger_v2.GameJudger.__mro__.index(Role) <= 5
