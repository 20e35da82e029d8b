"""ExplainingTeam in the place of a Team: its ending, its errors, and all that it leaves as it was."""

import asyncio
import gc
import signal
import sys
import tracemalloc
from traceback import format_exception

import pexpect
import pytest
from games import PATIENCE, run_python, scripted_console
from metagpt.actions import Action, UserRequirement
from metagpt.config2 import Config
from metagpt.environment import Environment
from metagpt.logs import logger
from metagpt.provider.base_llm import BaseLLM
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.team import Team
from open_table import three
from pydantic import ValidationError
from small_team import REVIEWING, defining, write

from all_actions import ExitGame
from points24 import ExplainingTeam, TeamError
from points24.explaining.hiding_keys import hide_keys
from points24.runtime.environment import GameEnvironment

KEY = "sk-abc123def456ghi789jkl012mno345pqr678"
A_PERSON = {REVIEWING: 'return await self._aask("Good? ")', "Reviewer()]": "Reviewer(is_human=True)]"}


class Ask(Action):
    async def run(self, history):
        return "Why?"


class Reply(Action):
    async def run(self, history):
        return "Because."


class Pay(Action):
    async def run(self, history):
        return "Paid."


class Divide(Action):
    async def run(self, history):
        return str(1 / 0)


class Think(Action):
    async def run(self, history):
        return await self.llm.aask("Why is the sky blue?", stream=False)


def ann(act=None, **fields):
    kind = type("Asker", (Role,), {"_act": act, "__module__": __name__}) if act else Role
    return kind(**{"name": "Ann", "profile": "Asker", "actions": [Ask()]} | fields)


def bo(**fields):
    return Role(**{"name": "Bo", "profile": "Replier", "actions": [Reply()], "watch": [Ask]} | fields)


def cy(**fields):
    return Role(**{"name": "Cy", "profile": "Payer", "actions": [Pay()], "watch": [Reply]} | fields)


@pytest.fixture
def told(capsys):
    """Run a team, and give the lines that it says on standard error."""

    def run(*roles, n_round=5, idea="talk", **settings):
        asyncio.run(ExplainingTeam(roles=list(roles), **settings).run(n_round=n_round, idea=idea))
        return capsys.readouterr().err.splitlines()

    return run


# The ending


def test_the_ending_tells_which_message_went_where(told):
    assert told(ann(), bo(watch=[UserRequirement]), cy(watch=[Divide, Think])) == [
        "The team stopped after 2 rounds, as no role had news.",
        "  UserRequirement from you -> Ann, Bo",
        "  Ask from Ann -> nobody",
        "  Reply from Bo -> nobody",
        "Cy never acted in this run. It watches Divide and Think.",
    ]
    assert told(ann(), bo(), lang="zh") == [
        "团队在 2 轮之后停止了，因为所有角色都没有新消息。",
        "  你发出的 UserRequirement -> Ann",
        "  Ann 发出的 Ask -> Bo",
        "  Bo 发出的 Reply -> 无人",
    ]


def test_a_loop_is_shown_as_a_loop(told):
    assert told(ann(watch=[UserRequirement, Reply]), bo()) == [
        "The team stopped after 5 rounds, as n_round allows no more.",
        "  UserRequirement from you -> Ann",
        "  Ask from Ann -> Bo (5 times)",
        "  Reply from Bo -> Ann (4 times)",
        "  Reply from Bo -> Ann (not read yet)",
        "It was going round in a loop: Reply from Bo -> Ask from Ann -> Reply from Bo",
    ]


def test_a_chain_that_is_cut_short_is_no_loop(told):
    assert told(cy(), bo(), ann(), n_round=2)[-2:] == ["  Ask from Ann -> Bo", "  Reply from Bo -> Cy (not read yet)"]
    assert "no role had news" in told(ann(), bo(), cy(), n_round=1)[0]  # the order of hiring decides


def test_a_message_that_a_role_remembers_is_no_news_to_it(told):
    assert told(ann(watch=[UserRequirement, Ask]))[-1] == "  Ask from Ann -> nobody"


def test_news_that_is_left_is_told_also_if_the_memories_ignore_ids(told):
    class Count(Action):
        async def run(self, history):
            return str(len(history))

    roles = [bo(actions=[Count()], watch=[Count]), ann(actions=[Count()], watch=[UserRequirement, Count])]
    for role in roles:
        role.rc.memory.ignore_id = True
    assert told(*roles, n_round=3)[0].endswith("as n_round allows no more.")


def test_what_a_role_keeps_back_counts_when_it_acts_on_it(told):
    class Patient(Role):
        async def _observe(self):
            await super()._observe()
            self.rc.news = self.rc.important_memory if self.rc.news and len(self.rc.important_memory) == 2 else []
            return len(self.rc.news)

    late = cy(watch=[Reply], actions=[Pay()])
    lines = told(Patient(name="Di", profile="D", actions=[Reply()], watch=[Ask, Pay]), late, bo(), ann(), n_round=5)
    assert "  Ask from Ann -> Bo, Di" in lines
    assert "  Ask from Ann -> nobody" not in lines


@pytest.mark.parametrize("ends_on", [[Pay], Pay, [Divide, "Pay"], [Pay()]])
def test_a_declared_ending_is_silent(told, ends_on):
    assert told(ann(), bo(), cy(), ends_on=ends_on) == []
    assert told(ann(), bo(), ends_on=ends_on)[0].endswith("as no role had news.")


def test_a_declared_ending_is_silent_only_if_the_team_stops_there(told):
    assert "n_round" in told(ann(watch=[UserRequirement, Pay]), bo(), cy(), ends_on=[Pay])[0]


def test_an_ending_may_send_nothing_but_is_not_one_that_was_only_chosen(told):
    async def prints(self):
        pass

    async def refuses(self):
        return Message("No.", cause_by=Reply)

    assert told(ann(prints, actions=[Pay()]), ends_on=[Pay]) == []
    assert told(ann(refuses, actions=[Pay()]), ends_on=[Pay]) != []


def test_no_name_makes_an_ending_proper(told):
    assert told(ann(actions=[type("ExitNow", (Ask,), {"__module__": __name__})()]))[-1].endswith("-> nobody")


@pytest.mark.parametrize("plain", [True, False])
def test_our_own_game_ends_without_a_word(told, plain):
    console = scripted_console("1*2*3*4", "exit")
    env = {} if plain else {"env": GameEnvironment(console=console)}
    assert told(*three(console), n_round=500, ends_on=[ExitGame], **env) == []
    assert "Solved 1" in console.file.getvalue()


def test_a_team_that_is_given_more_money_goes_on(server, write_settings, capsys):
    write_settings(base_url=f"{server.url}/v1", model="m", api_key="sk-1", input_price=1e6, output_price=1e6)
    server.script("m", "Light.")
    (team := ExplainingTeam(roles=[ann(actions=[Think()]), cy(actions=[Think()], watch=[Think])])).invest(1)
    asyncio.run(team.run(idea="talk"))
    said = capsys.readouterr().err
    assert (len(server.requests), "as what team.invest gave it is spent" in said) == (1, True)
    assert "Think from Ann -> Cy (not read yet)" in said
    team.invest(10_000)
    asyncio.run(team.run())
    assert "  Think from Ann -> Cy\n" in capsys.readouterr().err
    assert len(server.requests) == 2


def test_the_record_does_not_grow_with_the_rounds():
    def bytes_kept(rounds):
        team = ExplainingTeam(roles=[ann(watch=[UserRequirement, Reply]), bo()])
        tracemalloc.start()
        asyncio.run(team.run(n_round=rounds, idea="talk"))
        gc.collect()
        kept = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*explaining*")])
        tracemalloc.stop()
        return sum(trace.size for trace in kept.traces)

    assert 0 < bytes_kept(60) < 1.5 * bytes_kept(6)


def test_the_trace_shows_the_loop(server, write_settings, capsys):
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


# Errors


def test_a_roles_error_is_an_ordinary_exception_and_stops_only_its_own_team():
    async def request(action):
        try:
            return await ExplainingTeam(roles=[ann(), bo(actions=[action])]).run(idea="talk")
        except Exception as error:
            return error

    async def server():
        return await asyncio.gather(request(Divide()), request(Reply()))

    usual = BaseLLM.aask
    error, history = asyncio.run(server())
    assert (type(error), type(error.__cause__)) == (TeamError, ZeroDivisionError)
    assert str(error).startswith("Bo failed in Divide: ZeroDivisionError: division by zero\n")
    assert "Because." in history
    assert BaseLLM.aask is usual


def test_no_other_role_goes_on_after_a_failure():
    class Wait(Action):
        async def run(self, history):
            try:
                await asyncio.Event().wait()
            finally:
                events.append("cancelled")

    class Note(Action):
        async def run(self, history):
            events.append("ran")

    async def run():
        roles = [ann(actions=[action()], profile=action.__name__) for action in (Wait, Divide, Note)]
        with pytest.raises(TeamError):
            await ExplainingTeam(roles=roles).run(idea="talk")
        return list(events)

    events = []
    assert asyncio.run(run()) == ["cancelled"]


def test_an_uncaught_error_ends_the_process_with_a_status_and_leaves_no_folder(home, monkeypatch):
    program = write({REVIEWING: "return str(1 / 0)"})
    done = run_python(program)
    assert (done.returncode, done.stderr.splitlines()) == (
        1,
        [
            "Ravi failed in Review: ZeroDivisionError: division by zero",
            f"  {program}, line 21: return str(1 / 0)",
            "To see the whole traceback, set the environment variable POINTS24_TRACEBACK=1.",
        ],
    )
    assert sorted(path.name for path in home.iterdir()) == [".metagpt", "mine.py"]
    monkeypatch.setenv("POINTS24_TRACEBACK", "1")
    assert "role.py" in run_python(program).stderr


@pytest.mark.parametrize("whole", ["0", "1"])
def test_an_error_before_the_team_is_short_and_shows_no_key(monkeypatch, whole):
    monkeypatch.setenv("POINTS24_TRACEBACK", whole)
    done = run_python(write(defining(f'Config(api_key="{KEY}")')))
    assert (done.returncode, len(done.stderr.splitlines()) == 4) == (1, whole == "0")
    assert 'Config(api_key="***")' in done.stderr
    assert KEY[3:9] not in done.stderr
    assert KEY[-6:] not in done.stderr


def test_a_roles_own_exit_keeps_its_status():
    done = run_python(write({REVIEWING: "raise SystemExit(3)"}))
    assert (done.returncode, done.stderr) == (3, "")


def test_under_pytest_it_shows_the_learners_frames_and_no_key(home, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    program = write(
        {REVIEWING: 'Config(api_key=__import__("os").environ["MY_KEY"])', "asyncio.run(": "def test(): asyncio.run("}
    )
    shown = run_python("-m", "pytest", "-p", "no:xdist", "-p", "no:cacheprovider", program).stdout
    assert "E       points24.TeamError: Ravi failed in Review" in shown
    assert [word for word in (KEY[3:9], KEY[-6:], "role.py", "recorder.py", "main.py", "env=") if word in shown] == []


@pytest.mark.full
def test_a_notebook_shows_the_explanation_alone(home):
    cells = [
        write({REVIEWING: "return 1 / 0", "asyncio.run(": "await ("}).read_text("utf-8"),
        "class Old(Action):\n    PROMPT = 'x'",
    ]
    program = f"""from IPython.core.interactiveshell import InteractiveShell
for cell in {cells!r}: InteractiveShell.instance().run_cell(cell, store_history=True)"""
    lines = run_python("-c", program).stdout.splitlines()
    assert lines[0] == "Ravi failed in Review: ZeroDivisionError: division by zero"
    assert lines[1].endswith(": return 1 / 0")
    assert "Write PROMPT: str = ..." in lines[-2]
    assert len(lines) == 8


def raising(error):
    async def act(self):
        raise error

    return act


class Odd(Exception):
    def __str__(self):
        return f"refused {KEY}"


def chained():
    error = ValueError("no")
    error.__context__ = ValueError(KEY)
    return error


def invalid():
    with pytest.raises(ValidationError) as caught:
        Config(api_key=KEY)
    return caught.value


@pytest.mark.parametrize(
    "error, kind",
    [
        (ValueError(f"bad key {KEY}"), ValueError),
        (invalid(), ValidationError),
        (Odd(), RuntimeError),
        (chained(), ValueError),
    ],
)
def test_neither_the_error_nor_its_cause_holds_a_key(told, error, kind):
    with pytest.raises(TeamError) as caught:
        told(ann(raising(error)))
    printed = "".join(format_exception(caught.value))
    assert (KEY[3:9] in printed, KEY[-6:] in printed, type(caught.value.__cause__)) == (False, False, kind)


def test_a_key_of_any_form_is_hidden_if_a_role_has_it(told):
    config = Config.from_llm_config({"api_key": "plain-words-only", "model": "m", "base_url": "http://127.0.0.1:9/v1"})
    with pytest.raises(TeamError, match=r"refused \*\*\*\n"):
        told(ann(raising(ValueError("refused plain-words-only")), actions=[Ask(config=config)]))


@pytest.mark.parametrize(
    "text, shown",
    [
        ("{'api_key': 'plain-words'}", "{'api_key': '***'}"),
        ('KEY = "0123456789abcdef.XYZ"', 'KEY = "***"'),
        ("Authorization: Bearer 0123456789abcdef", "Authorization: Bearer ***"),
        ("https://host/v1?key=AIzaSy0123456789&alt=json", "https://host/v1?key=***&alt=json"),
        ("http://ann:letmein@proxy:80", "http://ann:***@proxy:80"),
        ('ActionNode(key="Requirement Analysis")', None),
        ('api_key=os.environ["MY_KEY"]', None),
        ("task-list, risk-free and a desk-lamp", None),
    ],
)
def test_what_looks_like_a_key_is_hidden_and_nothing_else(text, shown):
    assert hide_keys(text) == (shown or text)


@pytest.mark.parametrize("typed", ["exit\n", ""])
def test_a_person_who_leaves_ends_the_run(typed):
    done = run_python(write(A_PERSON), typed=typed)
    assert (done.returncode, done.stderr.splitlines()[0]) == (0, "The team stopped after 1 round, as Ravi left.")


def test_one_ctrl_c_at_a_persons_prompt_ends_the_program():
    with pexpect.spawn(sys.executable, [str(write(A_PERSON))], timeout=PATIENCE, encoding="utf-8") as program:
        program.expect_exact("Good? ")
        program.sendintr()
        assert program.read().replace("^C", "").strip() == "The program was stopped by Ctrl-C."
    assert program.signalstatus == signal.SIGINT


# What stays as it was


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("n_round", [1, 2, 5])
def test_it_changes_nothing_about_who_hears_what_or_when(backwards, n_round):
    def outcome(kind):
        roles = [ann(watch=[UserRequirement, Reply]), bo(), bo(name="Cy", profile="Other", watch=[Reply, Ask])]
        team = kind(roles=roles[::-1] if backwards else roles)
        history = asyncio.run(team.run(n_round=n_round, idea="talk"))
        return history, [[message.content for message in role.get_memories()] for role in roles]

    assert outcome(ExplainingTeam) == outcome(Team)


def test_afterwards_metagpt_is_as_it_was_and_the_team_can_be_saved(tmp_path, capsys):
    usual, team = BaseLLM.aask, ExplainingTeam(roles=[first := ann(), bo()], ends_on=[Reply], lang="zh")
    asyncio.run(team.run(idea="talk"))
    assert BaseLLM.aask is usual
    assert (first.run.__func__, team.env.publish_message.__func__) == (Role.run, Environment.publish_message)
    team.serialize(tmp_path)
    assert Team.deserialize(tmp_path).env.role_names() == ["Ann", "Bo"]
    again = ExplainingTeam.deserialize(tmp_path)
    assert (type(again), again.ends_on, again.lang, again.idea) == (ExplainingTeam, ["Reply"], "zh", "talk")
    assert asyncio.run(again.run(idea="more")).count("Because.") == 2
    assert capsys.readouterr().err == ""


def test_the_environment_may_be_replaced(capsys):
    team = ExplainingTeam()
    team.env = Environment()
    team.hire([ann(), bo()])
    team.env.publish_message(Message("talk"))
    asyncio.run(team.run())
    assert capsys.readouterr().err.splitlines()[1:3] == ["  UserRequirement from you -> Ann", "  Ask from Ann -> Bo"]


def test_a_method_that_a_test_has_put_on_a_role_is_still_there(told):
    async def act():
        return Message("Mine.", cause_by=Pay)

    vars(role := ann())["_act"] = act
    assert told(role)[-1] == "  Pay from Ann -> nobody"
    assert role._act is act


def test_metagpts_warnings_are_shown_except_that_of_no_recipients(server, write_settings, told):
    write_settings(base_url=server.url, model="m")
    server.script("m", "7")
    with pytest.raises(TeamError):
        asyncio.run(ExplainingTeam(roles=[ann(actions=[Ask(), Pay()])]).run(idea="talk"))
    Team().env.publish_message(Message("Hi", send_to="Nobody"))
    ann(is_human=True)
    logger.warning("my own")
    said = "\n".join(told(bo(), idea=""))
    assert "metagpt.roles.role:_think" in said
    assert f"{__name__}:test_metagpts_warnings" in said
    assert [words in said for words in ("Invalid answer of state", "is_human attribute", "no recipients")] == [1, 1, 0]


def test_a_learner_can_turn_the_warnings_off():
    program = """from points24 import prepare_metagpt
prepare_metagpt()
from metagpt.logs import logger
from metagpt.roles import Role
from metagpt.actions import Action
logger.disable("metagpt")
Role(is_human=True, actions=[Action()])"""
    assert run_python("-c", program).stderr == ""


# The diagram


def drawn(*roles, n_round=5, **settings):
    team = ExplainingTeam(roles=list(roles), **settings)
    asyncio.run(team.run(n_round=n_round, idea="talk"))
    return [line.strip() for line in team.diagram().splitlines()]


def test_the_diagram_has_every_role_and_an_arrow_for_each_route():
    assert drawn(ann(watch=[UserRequirement, Reply]), bo(), cy(), cy(name="Di", profile="D", watch=[Think])) == [
        "flowchart LR",
        'you(["you"])',
        'role1["Ann"]',
        'role2["Bo"]',
        'role3["Cy"]',
        'role4["Di"]',
        'nobody(["nobody"])',
        'you -->|"UserRequirement (1)"| role1',
        'role1 -->|"Ask (5)"| role2',
        'role2 -->|"Reply (5)"| role3',
        'role2 -->|"Reply (4)"| role1',
        'role3 -->|"Pay (5)"| nobody',
        'role2 -.->|"Reply (1, not read yet)"| role1',
    ]


def test_before_a_run_the_diagram_has_only_the_roles():
    assert ExplainingTeam(roles=[ann()]).diagram() == 'flowchart LR\n    role1["Ann"]'


def test_names_stay_text_in_the_diagram():
    lines = drawn(ann(name='小明 "A"]\n<b>', actions=[Ask(name="a|`b`#1;")]), lang="zh")
    assert 'role1["小明 #34;A#34;#93; #60;b#62;"]' in lines
    assert 'role1 -->|"a#124;#96;b#96;#35;1#59; (1 次)"| nobody' in lines
