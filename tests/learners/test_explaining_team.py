"""A team of two roles, with one mistake at a time."""

import asyncio
import re

import pytest
from games import run_python, scripted_console
from metagpt.actions import Action, UserRequirement
from metagpt.provider.base_llm import BaseLLM
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.team import Team
from open_table import three

from points24 import ExplainingTeam
from points24.runtime.environment import GameEnvironment


class Ask(Action):
    async def run(self, history):
        return "Why?"


class AskLoudly(Ask): ...


class Reply(Action):
    async def run(self, history):
        return "Because."


class Divide(Action):
    async def run(self, history):
        return str(1 / 0)


def ann(act=None, **fields):
    kind = type("Asker", (Role,), {"_act": act, "__module__": __name__}) if act else Role
    return kind(**{"name": "Ann", "profile": "Asker", "actions": [Ask()]} | fields)


def bo(**fields):
    return Role(**{"name": "Bo", "profile": "Replier", "actions": [Reply()], "watch": [Ask]} | fields)


async def sends_nothing(self):
    pass


async def sends_to_bob(self):
    return Message("Why?", cause_by=Ask, send_to="Bob")


async def returns_text(self):
    return "Why?"


async def forgets_await(self):
    return Message(content=self.rc.todo.run([]), cause_by=Ask)


async def returns_what_it_forgot_to_await(self):
    return self.rc.todo.run([])


async def sends_a_dict(self):
    return Message("Why?", cause_by=Ask, instruct_content={"mood": "glum"})


@pytest.fixture
def told(capsys):
    """Run a team, and give what it says on standard error."""

    def run(*roles, n_round=5, idea="talk", **settings):
        asyncio.run(ExplainingTeam(roles=list(roles), **settings).run(n_round=n_round, idea=idea))
        return capsys.readouterr().err

    return run


SILENCES = {
    "a wrong watch": (
        lambda: [ann(), bo(watch=[Divide])],
        ["nobody acted on Ask from Ann", "Ann watches UserRequirement.", "Bo watches Divide.", "the role's _watch"],
    ),
    "a subclass": (
        lambda: [ann(actions=[AskLoudly()]), bo()],
        ["Ann sent AskLoudly, a subclass of Ask. The _watch of Bo", "cause_by=Ask"],
    ),
    "no message": (lambda: [ann(sends_nothing), bo()], ["Ann acted and sent no message", "return a Message"]),
    "one profile": (lambda: [ann(), bo(profile="Asker")], ['Bo has displaced Ann, as both have the profile "Asker"']),
    "no address": (lambda: [ann(sends_to_bob), bo()], ['Ann sent Ask to "Bob"', "use one of: Ann, Bo, "]),
    "rounds": (
        lambda: [ann(watch=[UserRequirement, Reply]), bo()],
        ["n_round ran out after 5 rounds, with news still waiting for Ann (Reply)"],
    ),
}
ERRORS = {
    "text": (lambda: ann(returns_text), ["Ann failed in Ask: it gave a str, but _act must return a Message"]),
    "no Action": (lambda: ann(actions=[]), ["Ann has no Action", "set_actions"]),
    "an exception": (
        lambda: ann(actions=[Divide()]),
        ["Ann failed in Divide: ZeroDivisionError: division by zero", f"{__file__}, line", "return str(1 / 0)"],
    ),
    "no await": (lambda: ann(forgets_await), ["Ann failed", "self.rc.todo.run([])", "An `await` is missing"]),
    "no await at the end": (lambda: ann(returns_what_it_forgot_to_await), ["Ann failed", "An `await` is missing"]),
    "a dict": (lambda: ann(sends_a_dict), ["Ann failed", "must be a pydantic model", "async def sends_a_dict"]),
    "two Actions": (lambda: ann(actions=[Ask(), Reply()]), ["Ann failed", "but none is set", '"by_order"']),
}


@pytest.mark.parametrize("mistake", SILENCES)
def test_a_team_that_goes_quiet_is_explained(told, mistake):
    roles, wanted = SILENCES[mistake]
    said = told(*roles())
    assert [words for words in wanted if words not in said] == []
    assert len(said.splitlines()) <= 5
    assert re.search("[一-鿿]", told(*roles(), lang="zh").splitlines()[0])


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
@pytest.mark.parametrize("mistake", ERRORS)
def test_a_roles_error_is_explained(told, mistake):
    role, wanted = ERRORS[mistake]
    with pytest.raises(SystemExit) as ending:
        told(role(), bo())
    assert [words for words in wanted if words not in ending.value.code] == []
    assert len(ending.value.code.splitlines()) <= 3
    with pytest.raises(SystemExit, match="Ann [一-鿿]"):
        told(role(), bo(), lang="zh")


def test_an_error_ends_the_process_with_a_status_and_leaves_no_folder(home):
    (program := home / "mine.py").write_text("""from points24 import ExplainingTeam
import asyncio
from metagpt.actions import Action
from metagpt.roles import Role
class Divide(Action):
    async def run(self, history):
        return 1 / 0
asyncio.run(ExplainingTeam(roles=[Role(name="Ann", actions=[Divide()])]).run(idea="go"))
""")
    done = run_python(program)
    explanation = f"Ann failed in Divide: ZeroDivisionError: division by zero\n  {program}, line 7: return 1 / 0\n"
    assert (done.returncode, done.stderr) == (1, explanation)
    assert sorted(path.name for path in home.iterdir()) == [".metagpt", "mine.py"]


def test_the_order_of_hiring_decides_whether_the_rounds_suffice(told):
    assert "ran out" not in told(ann(), bo(), n_round=1)
    assert "news still waiting for Bo (Ask)" in told(bo(), ann(), n_round=1)


def test_a_team_that_was_never_started_or_has_no_money_is_told_so(told, capsys):
    assert "run_project" in told(ann(), bo(), idea="")
    (team := ExplainingTeam(roles=[ann(), bo()])).invest(0)
    asyncio.run(team.run(idea="talk"))
    assert "The investment is spent, with news still waiting for Ann" in capsys.readouterr().err


def test_a_team_that_runs_its_course_is_told_of_no_fault(told):
    assert told(ann(), bo()) == "Every role has acted. The team ended with Reply from Bo.\n"


@pytest.mark.parametrize("plain", [True, False])
def test_our_own_game_ends_without_a_word(told, plain):
    console = scripted_console("1*2*3*4", "exit")
    env = {} if plain else {"env": GameEnvironment(console=console)}
    assert told(*three(console), n_round=500, **env) == ""
    assert "Solved 1" in console.file.getvalue()


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("n_round", [1, 2, 5])
def test_it_changes_nothing_about_who_hears_what_or_when(backwards, n_round):
    def outcome(kind):
        roles = [ann(watch=[UserRequirement, Reply]), bo(), bo(name="Cy", profile="Other", watch=[Reply, Ask])]
        team = kind(roles=roles[::-1] if backwards else roles)
        history = asyncio.run(team.run(n_round=n_round, idea="talk"))
        return history, [[message.content for message in role.get_memories()] for role in roles]

    assert outcome(ExplainingTeam) == outcome(Team)


def test_afterwards_metagpt_is_as_it_was_and_the_team_can_be_saved(tmp_path):
    usual, team = BaseLLM.aask, ExplainingTeam(roles=[first := ann(), bo()])
    asyncio.run(team.run(idea="talk"))
    assert BaseLLM.aask is usual
    assert first.run.__func__ is Role.run
    team.serialize(tmp_path)
    assert Team.deserialize(tmp_path).env.role_names() == ["Ann", "Bo"]


def test_the_trace_shows_the_loop(server, write_settings, capsys):
    class Think(Action):
        async def run(self, history):
            return await self.llm.aask("Why is the sky blue?", stream=False)

    async def asks_bo(self):
        return Message("Why?", cause_by=Ask, send_to="Bo")

    write_settings(base_url=server.url, model="m")
    server.script("m", "Light\x1b[2J\nscatters.")
    asyncio.run(ExplainingTeam(trace=True, roles=[bo(actions=[Think()]), ann(asks_bo)]).run(n_round=9, idea="talk"))
    assert capsys.readouterr().out.replace("[trace] ", "").splitlines() == [
        "  Human sends UserRequirement, heard by Ann: 'talk'",
        "Round 1",
        "  Ann observes UserRequirement, and chooses Ask",
        "  Ann sends Ask to Bo, heard by Bo: 'Why?'",
        "Round 2",
        "  Bo observes Ask, and chooses Think",
        "  Bo asks the model: 'Why is the sky blue?'",
        r"  The model tells Bo: 'Light\x1b[2J\nscatters.'",
        r"  Bo sends Think, heard by nobody: 'Light\x1b[2J\nscatters.'",
        "Round 3",
        "The team stops after 3 rounds, as no role has news.",
    ]
