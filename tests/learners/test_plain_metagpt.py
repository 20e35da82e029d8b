"""A learner's program does the same after prepare_metagpt() as on plain MetaGPT. idioms/ holds the programs."""

import asyncio
import json
import re
from pathlib import Path

import pytest
from games import run_python, scripted_console
from metagpt.actions import Action
from metagpt.roles import Role
from open_table import run_team, three
from served import RIGHT, WRONG, served

import play_24_points_game_v1 as v1
from all_actions import EndHand, WrongExpression
from game_judger_v1 import DealCards
from points24.runtime.participant import Participant

IDIOMS = Path(__file__).with_name("idioms")
ON_PLAIN_METAGPT = IDIOMS / "on_plain_metagpt.json"
PROGRAMS = ["one_role.py", "a_team.py", "several_models.py", "own_log.py"]
LOG_LINE = re.compile(r"(?m)^[\d-]+ [\d:.]+ \| (\w+) *\| ([\w.]+):.*? - (.*)")


def write_settings(file, server, model, more=""):
    file.parent.mkdir(exist_ok=True)
    llm = f"{{api_type: openai, api_key: sk-mine, base_url: '{server.url}/v1', model: {model}}}"
    file.write_text(f"llm: {llm}\nmodels:\n  named: {llm.replace(model, 'fourth')}\n{more}")


def observe(first_line, home, server):
    """Run the programs in one process, as a plain import is slow. Give what they asked, printed and left behind."""
    write_settings(home / ".metagpt/config2.yaml", server, "first", "language: Chinese\n")
    write_settings(home / ".metagpt/other.yaml", server, "second")
    for model in "first", "second", "third", "fourth":
        server.script(model, f"A reply from the {model} model")
    (work := home / "work").mkdir()
    runs = [f"runpy.run_path({str(IDIOMS / name)!r}, run_name='__main__')" for name in PROGRAMS]
    done = run_python("-c", "\n".join([first_line, "import runpy", *runs]), cwd=work)
    assert done.returncode == 0, done.stderr
    log_file = "".join(path.read_text("utf-8") for path in sorted(work.glob("logs/*")))  # two, across midnight

    def own_lines(log):
        """Those of the programs, and of MetaGPT the last, which comes after its log was turned on."""
        *earlier, last = LOG_LINE.findall(log)
        return [list(line) for line in earlier if line[1] == "__main__"] + [list(last)]

    seen = {
        "requests": [
            {key: request[key] for key in ("path", "authorization", "model", "messages", "temperature", "max_tokens")}
            for request in server.requests
        ],
        "output": done.stdout.splitlines(),
        "log": own_lines(done.stderr),
        "log file": own_lines(log_file),
        "warnings": re.findall("UserWarning: (a warning.*)", done.stderr),
        "files": sorted(path.relative_to(work).as_posix() for path in work.glob("[dw]*/**/*.*")),
        "tutorial": (work / "data/tutorial_docx/lines.md").read_text("utf-8"),
    }
    return json.loads(json.dumps(seen).replace(json.dumps(str(work))[1:-1], "WORK")), done.stderr


@pytest.mark.full
def test_what_the_programs_do_on_plain_metagpt(home, server):
    seen, _ = observe("", home, server)
    assert seen == json.loads(ON_PLAIN_METAGPT.read_text("utf-8"))


def test_they_do_the_same_after_our_call(home, server):
    seen, errors = observe("import points24; points24.prepare_metagpt()", home, server)
    assert seen == json.loads(ON_PLAIN_METAGPT.read_text("utf-8"))
    routine = [line[2] for line in LOG_LINE.findall(errors) if line[1] != "__main__" and line[0] != "WARNING"]
    assert routine == ["Investment: $1.0."]


def test_metagpts_own_way_to_set_its_log_level_turns_its_log_on():
    program = """
import points24
points24.prepare_metagpt()
from metagpt.logs import define_log_level
from metagpt.team import Team
define_log_level("INFO")
Team().invest(2.0)
"""
    assert "Investment: $2.0." in run_python("-c", program).stderr


def test_settings_beside_the_program_are_read_too(home, server):
    write_settings(home / "config/config2.yaml", server, "first")
    server.script("first", "Hello\x1b[2J\n\tagain")
    program = """
import asyncio, points24
points24.prepare_metagpt()
from metagpt.actions import Action
asyncio.run(Action()._aask("Hello?"))
"""
    assert run_python("-c", program).stdout == "Hello?[2J\n\tagain\n"


class Chat(Action):
    async def run(self, history):
        return (await self._aask(str(history))).upper()


@pytest.mark.parametrize("plain", [True, False])
def test_a_reply_is_printed_except_in_a_game_and_a_prompt_holds_only_text(plain, home, server, capsys):
    write_settings(home / ".metagpt/config2.yaml", server, "first")
    server.script("first", "try again")
    console = scripted_console(WRONG, RIGHT, "exit")
    game = run_team(console, [*three(console), Role(name="Cat", actions=[Chat()], watch=[WrongExpression])], plain)
    assert "Cat: TRY AGAIN" in game
    assert capsys.readouterr().out == ""
    history = "GameJudger: 1 2 3 4, GamePlayer: 1+2+3+4, GameJudger: that makes 10, not 24]"
    assert server.prompts("first")[0].endswith(history)
    asyncio.run(Chat().run("afterwards"))
    assert capsys.readouterr().out == "try again\n"


def test_a_reply_that_is_cut_off_is_given_as_far_as_it_goes(home, server):
    write_settings(home / ".metagpt/config2.yaml", server, "first")
    server.script("first", lambda handler: handler.answer("so far", reason="length"))
    assert asyncio.run(Chat().run("Go on")) == "SO FAR"


def scribe(base):
    class Scribe(base):
        counts: list[tuple[int, int]] = []

        async def _act(self):
            self.counts.append(tuple(len(self.rc.memory.get_by_action(action)) for action in (EndHand, DealCards)))

    return Scribe(name="Sam", actions=[Action()], watch=[EndHand])


@pytest.mark.parametrize("base", [Role, Participant])
def test_a_learners_role_remembers_everything_in_order(base):
    sam = scribe(base)
    asyncio.run(v1.play(v1.Options(), scripted_console(*["deal"] * 8), hire=[sam]))
    assert [ended for ended, _ in sam.counts] == list(range(1, 9))
    heard = [message.cause_by.rpartition(".")[2] for message in sam.get_memories()]
    assert heard == ["UserRequirement", *["DealCards", "RequireDealCardsAgain", "EndHand"] * 8, "DealCards", "ExitGame"]


def test_it_does_so_in_the_browser_too():
    sam = scribe(Role)

    async def story():
        async with served(lambda *given: v1.play(*given, hire=[sam])) as table:
            (ann,) = await table.start("Ann")
            for number in range(1, 9):
                await ann.has_hand(number)
                ann.type(RIGHT)
                await table.end_the_break()

    asyncio.run(story())
    assert sam.counts == [(number, number) for number in range(1, 9)]


def test_a_message_that_comes_twice_is_news_once():
    class Repeater(Role):
        async def _act(self):
            heard.append(len(self.rc.news))
            self.put_message(self.rc.news[0])

    heard, console = [], scripted_console(WRONG, 1)
    run_team(console, [*three(console), Repeater(name="Rex", actions=[Action()], watch=[WrongExpression])])
    assert heard == [1]


def test_a_role_that_observes_in_its_own_way_is_given_every_message():
    class Eavesdropper(Role):
        async def _observe(self):
            heard.extend(message.content for message in self.rc.msg_buffer.pop_all())

    heard = []
    asyncio.run(v1.play(v1.Options(cards="1 2 3 4"), scripted_console(WRONG), hire=[Eavesdropper(name="Eve")]))
    assert heard[1:] == ["1 2 3 4", WRONG, "that makes 10, not 24", "exit"]


@pytest.mark.parametrize("error", ["KeyboardInterrupt", "LookupError"])
def test_play_leaves_nothing_behind_when_it_is_cut_short(error, home):
    program = f"""
import asyncio, points24
points24.prepare_metagpt()
from play_24_points_game_v1 import Options, play
from points24.runtime.environment import GameEnvironment
def fail(*args): raise {error}
GameEnvironment.archive = fail  # inside Team.run, which then saves the team
asyncio.run(play(Options()))
"""
    (work := home / "work {1").mkdir()
    done = run_python("-c", program, cwd=work)
    assert error in done.stderr
    assert list(work.iterdir()) == []
