"""ExplainingTeam names each mistake that it can prove, and advises no correct team."""

import linecache
import re

import pytest
from metagpt.actions.action_node import ActionNode
from small_team import (
    HIRING,
    MORE_OF_RAVI,
    REVIEWING,
    WANDAS_MESSAGE,
    defining,
    told,
    with_method,
)

from points24 import ExplainingTeam  # noqa: F401
from points24.explaining import causes, uncaught

pytestmark = pytest.mark.filterwarnings("ignore:coroutine .* was never awaited", "ignore:The `dict` method")

TWO_ACTIONS = {"self.set_actions([Review])": "self.set_actions([Review, Pay])"}
BY_ORDER = {"self.set_actions([Review])": 'self.set_actions([Review, Pay]); self._set_react_mode("by_order")'}
A_NODE = {
    REVIEWING: 'return await ActionNode.from_children("Verdict", [ActionNode(key, str, "", "") for key in '
    '("mood", "mark")]).fill("?", self.llm)'
}
ASKING = {REVIEWING: 'return await self._aask("Good?")'}
NAMED = """one, two, three = (Action(name=name, instruction="Say it.") for name in ("One", "Two", "Three"))
ann = Role(name="Ann", profile="A", actions=[one])
bo = Role(name="Bo", profile="B", actions=[two], watch=[one])
"""


def hiring(role):
    return {HIRING: f"[Writer(), Reviewer(), {role}]"}


def payer(watch):
    return hiring(f'Role(name="Pia", profile="Payer", actions=[Pay()], watch={watch})')


def thinking(*lines):
    return {MORE_OF_RAVI: with_method("async def _think(self):", *(f"    {line}" for line in lines))}


def acting(*lines):
    return {MORE_OF_RAVI: with_method("async def _act(self):", *(f"    {line}" for line in lines))}


# The changes; the cause; words of its advice; the learner's line; and what the model replies, if there is one.
MISTAKES = {
    "no type": (
        {"PROMPT_TEMPLATE: str =": "PROMPT_TEMPLATE ="},
        *("no_annotation", "PROMPT_TEMPLATE: str = ...", 'PROMPT_TEMPLATE = "Write'),
    ),
    "no type of a name": ({'name: str = "Ravi"': 'name = "Ravi"'}, "no_annotation", "name: str =", 'name = "Ravi"'),
    "no type of a number": ({MORE_OF_RAVI: "tries = 0"}, "no_annotation", "tries: int =", "tries = 0"),
    "positional": (
        {"super().__init__(**settings)": 'super().__init__("Ravi", "Reviewer")'},
        *("positional", "name=name", 'super().__init__("Ravi"'),
    ),
    "no super": ({"super().__init__(**settings)": "pass"}, "no_super", "Reviewer must first", "def __init__(self, **s"),
    "super too late": (
        {"super().__init__(**settings)": "self.tries = 0; super().__init__(**settings)"},
        *("no_super", "super().__init__(**kwargs)", "self.tries = 0"),
    ),
    "_init_actions": (
        {"self.set_actions([Review])": "self._init_actions([Review])"},
        *("renamed", "self.set_actions", "self._init_actions("),
    ),
    "_rc": ({"await self.rc.todo": "await self._rc.todo"}, "renamed", "self.rc in", "self._rc.todo"),
    "_aask": (acting('return await self._aask("?")'), "renamed", "self.llm.aask", "self._aask("),
    "a class hired": ({HIRING: "[Writer(), Reviewer]"}, "class_hired", "Reviewer()", "team.hire("),
    "nobody hired": ({f"team.hire({HIRING})": ""}, "nobody_hired", "team.hire([...])", ""),
    "never started": ({', idea="owls"': ""}, "never_started", "run_project(idea)", ""),
    "one role": ({HIRING: "Writer()"}, "no_list", "[Writer()]", "team.hire(Writer())"),
    "two roles": ({HIRING: "Writer(), Reviewer()"}, "no_brackets", "hire([...])", "team.hire(Writer(), "),
    "one Action": ({"set_actions([Review])": "set_actions(Review)"}, "no_list", "[Review]", "set_actions(Review)"),
    "one watched": ({"_watch([Draft])": "_watch(Draft)"}, "no_list", "[Draft]", "_watch(Draft)"),
    "one object watched": ({"_watch([Draft])": "_watch(Draft())"}, "no_list", "[Draft]", "_watch(Draft())"),
    "one text watched": ({"_watch([Draft])": '_watch("Draft")'}, "no_list", "[Draft]", '_watch("Draft")'),
    "one profile": ({HIRING: '[Writer(), Reviewer(profile="Writer")]'}, "displaced", "Ravi has displaced Wanda", ""),
    "a name watched": ({"_watch([Draft])": '_watch(["Draft"])'}, "not_watchable", "quotes: [Draft]", '["Draft"]'),
    "a role watched": ({"_watch([Draft])": "_watch([Writer])"}, "not_watchable", "[Draft]", "_watch([Writer])"),
    "no cause_by": (
        {WANDAS_MESSAGE: "Message(content=text)"},
        *("no_cause_by", "UserRequirement, which wakes Wanda", "return Message(content=text)"),
    ),
    "no cause_by, and no loop": (
        {f"return {WANDAS_MESSAGE}": "self.rc.memory.add(sent := Message(text))\n        return sent"},
        *("no_cause_by", "which wakes nobody", "Message(text)"),
    ),
    "named Actions": (
        defining(NAMED) | {HIRING: '[ann, bo, Role(name="Cy", profile="C", actions=[three], watch=[two])]'},
        *("one_cause_by", "Cy watches Two, and One woke it too", "watch=[two]", "Said."),
    ),
    "the first by order": (BY_ORDER | payer("[Review]"), "not_the_last", "Watch Pay, or", "watch=[Review]"),
    "a subclass": (
        defining("class Polish(Review): ...") | {"set_actions([Review])": "set_actions([Polish])"} | payer("[Review]"),
        *("subclass", "Watch Polish too", "watch=[Review]"),
    ),
    "no such address": (
        {WANDAS_MESSAGE: 'Message(text, cause_by=Draft, send_to="Rob")'},
        *("no_address", 'send_to="Ravi"', ""),
    ),
    "a misspelt address": ({'idea="owls"': 'idea="owls", send_to="Wandda"'}, "no_address", '="Wanda"', ""),
    "the name of a role that has acted, in small letters": (
        acting('return Message("Again", cause_by=Review, send_to="wanda")'),
        *("no_address", 'send_to="Wanda"', ""),
    ),
    "a profile as the address": ({'idea="owls"': 'idea="owls", send_to="writer"'}, "no_address", '="Wanda"', ""),
    "_think returns nothing": (thinking("self._set_state(0)"), "think_returns_nothing", "return True", "def _think"),
    "no Action": ({"self.set_actions([Review])": "pass"}, "no_action", "set_actions", "def __init__(self, **s"),
    "no Action, and a model": ({"self.set_actions([Review])": "pass"}, "no_action", "set_actions", "", "-1"),
    "the model says -1": (TWO_ACTIONS, "no_choice", "answered '-1', which chooses none, so rc.todo is None", "", "-1"),
    "the model says words": (TWO_ACTIONS, "no_choice", "answered 'Review it.'", "", "Review it."),
    "no model to choose": (TWO_ACTIONS, "several_actions", '"by_order"', ""),
    "_act not async": ({MORE_OF_RAVI: 'def _act(self): return Message("Hi")'}, "not_async", "def _act.", "def _act"),
    "_think not async": ({MORE_OF_RAVI: "def _think(self): return True"}, "not_async", "def _think.", "def _think"),
    "run not async": ({"async def run(self, topic)": "def run(self, topic)"}, "not_async", "def run.", "(self, topic)"),
    "no await": ({"await self.rc.todo": "self.rc.todo"}, "no_await", "`await` is missing", "return Message("),
    "no await at the end": (acting("return self.rc.todo.run([])"), "no_await", "`await` is missing", "def _act"),
    "no run": (
        {'async def run(self, history):\n        return "Fine': 'async def act(self, history):\n        return "Fine'},
        *("no_run", "Review has no method run", "class Review(Action)"),
    ),
    "run takes nothing": (
        {'run(self, history):\n        return "Fine': 'run(self):\n        return "Fine'},
        *("run_arguments", "the list of the role's messages", "async def run(self):"),
    ),
    "run takes more": (
        {'run(self, history):\n        return "Fine': 'run(self, history, mood):\n        return "Fine'},
        *("run_arguments", "an _act of your own", "history, mood"),
    ),
    "run adds text": ({"history[-1].content": "history"}, "run_expects_text", "history[-1].content", '" + history'),
    "run strips text": ({"history[-1].content": "history.strip()"}, "run_expects_text", "not a text", ".strip()"),
    "run asks with the list": ({REVIEWING: "return await self._aask(history)"}, "run_expects_text", "[-1]", "", "Hm."),
    "text returned": ({WANDAS_MESSAGE: "text"}, "not_a_message", "type str", "async def _act"),
    "a dict": (
        {WANDAS_MESSAGE: 'Message(text, cause_by=Draft, instruct_content={"a": 1})'},
        *("dict_payload", "pydantic model", "async def _act"),
    ),
    "_act returns nothing": (
        {f"return {WANDAS_MESSAGE}": WANDAS_MESSAGE},
        *("act_returns_nothing", "Ravi waits for Wanda", "async def _act"),
    ),
    "JSON": ({'"Write about {topic}."': """'Give {"title": "x"} on {topic}'"""}, "braces", '{{"title"', ".format("),
    "JSON on lines": ({'"Write about {topic}."': r"""'{topic}: {\n "a": 1\n}'"""}, "braces", "Double", ".format("),
    "a lone brace": ({"about {topic}.": "about {topic} }."}, "braces", "Double", ".format("),
    "prose for a node": (A_NODE, "node_got_prose", "was 'It is fine.'", ".fill(", "It is fine."),
    "a field short": (A_NODE, "node_lacks_a_field", "needs mark in", ".fill(", '[CONTENT]{"mood": "glad"}[/CONTENT]'),
    "no kwargs": (
        {"class Review(Action):": "class Review(Action):\n    def __init__(self): super().__init__()"},
        *("no_kwargs", "take **kwargs", "def __init__(self): "),
    ),
    "a class in actions": (hiring("Role(actions=[Pay])"), "class_in_actions", "Write Pay()", "actions=[Pay]"),
    "asyncio.run in a loop": ({REVIEWING: "return asyncio.run(Pay().run([]))"}, "in_a_loop", "Write await", "Pay()"),
    "a name as cause_by": ({"by=self.rc.todo": 'by="Draft"'}, "wrong_cause_by", "cause_by=Draft", "async def _act"),
    "a role as cause_by": ({"by=self.rc.todo": "by=type(self)"}, "wrong_cause_by", '"Writer"', "async def _act"),
    "no todo": (thinking("return True"), "no_todo", "_set_state(0)", "async def _think"),
    "a class as todo": (thinking("self.rc.todo = Review", "return True"), "no_todo", "no Action object", "def _think"),
    "Config with a key": (defining('Config(api_key="x")'), "config_without_llm", "from_llm_config", "Config(api_key"),
    "a model for a person": (
        ASKING | {"set_actions([Review])": "set_actions([Review()])", "Reviewer()]": "Reviewer(is_human=True)]"},
        *("model_for_a_person", "a model was asked in its place", "", "Yes."),
    ),
}

ON_OWLS = 'text if "owls" in text else ""'
CORRECT = {
    "a chain": ({},),
    "a branch not taken": (
        defining("class Reject(Action): ...") | {"_watch([UserRequirement])": "_watch([UserRequirement, Reject])"},
    ),
    "a role on a branch not taken": (defining("class Reject(Action): ...") | payer("[Reject]"),),
    "an Action of a branch not taken": (TWO_ACTIONS | thinking("self._set_state(0)", "return True") | payer("[Pay]"),),
    "a loop that is meant": ({"_watch([UserRequirement])": "_watch([UserRequirement, Review])"},),
    "a role that wakes itself": ({"_watch([UserRequirement])": "_watch([UserRequirement, Draft])"},),
    "a subclass that is watched": (
        defining("class Polish(Review): ...")
        | {"set_actions([Review])": "set_actions([Polish])"}
        | payer("[Review, Polish]"),
    ),
    "a subclass as the last word": (
        defining("class Polish(Review): ...")
        | hiring('Role(name="Po", profile="P", actions=[Polish()], watch=[Review])'),
    ),
    "a subclass sent as its base": (
        defining("class Essay(Draft): ...")
        | {"set_actions([Draft])": "set_actions([Essay])", "cause_by=self.rc.todo": "cause_by=Draft"},
    ),
    "a person": (ASKING | {"Reviewer()]": "Reviewer(is_human=True)]"},),
    "a person whose Action asks no model": (
        {"set_actions([Review])": "set_actions([Review()])", "Reviewer()]": "Reviewer(is_human=True)]"},
    ),
    "by_order": (BY_ORDER | payer("[Pay]") | {"actions=[Pay()]": "actions=[Review()]"},),
    "by_order, with both watched": (BY_ORDER | payer("[Pay, Review]"),),
    "react": (TWO_ACTIONS, "1"),
    "plan_and_act": (
        {"self.set_actions([Review])": 'self._set_react_mode("plan_and_act")'}
        | {
            MORE_OF_RAVI: with_method(
                "async def _act_on_task(self, task):",
                "    from metagpt.schema import TaskResult",
                '    return TaskResult(result="Done.", is_success=True)',
            )
        },
        '```json\n[{"task_id": "1", "dependent_task_ids": [], "instruction": "Read it."}]\n```',
    ),
    "a _think that declines": (thinking("return False") | payer("[Review]"),),
    "a _think that declines with None": (thinking("if not self.rc.news: self._set_state(0); return True"),),
    "a filter": (
        acting('if "cats" in self.rc.news[-1].content: return Message("Cat", cause_by=Review)') | payer("[Review]"),
    ),
    "a last role that only prints": (acting("print(self.rc.news)"),),
    "a role that publishes by itself": (
        acting('if not self.rc.news: self.publish_message(Message("Hi", cause_by=Review))') | payer("[Review]"),
    ),
    "texts as causes": ({"cause_by=self.rc.todo": 'cause_by="draft"', "_watch([Draft])": '_watch(["draft", "redo"])'},),
    "a letter with no cause_by": (
        {WANDAS_MESSAGE: 'Message(text, send_to="Ravi")', "_watch([Draft])": "_watch([Pay])"},
    ),
    "a letter to a player who has left": (
        acting('return Message("Bye", cause_by=Review, send_to="Player3")')
        | {HIRING: '[Writer(name="Player2"), Reviewer()]'},
    ),
    "a last word to the user": (acting('return Message("Fine", cause_by=Review, send_to="User")'),),
    "a debate of named Actions": (
        defining(NAMED + "ann._watch([two, UserRequirement])") | {HIRING: "[ann, bo]"},
        "No.",
    ),
    "a judge of named Actions": (
        defining(NAMED) | {HIRING: '[ann, bo, Role(name="Cy", profile="C", actions=[Pay()], watch=[one, two])]'},
        "Said.",
    ),
    "a plain method called by its own _react": (
        {
            MORE_OF_RAVI: with_method(
                'def _act(self): return Message("Hi", cause_by=Review)', "async def _react(self): return self._act()"
            )
        },
    ),
}


@pytest.fixture
def advised(monkeypatch, capsys, server, write_settings):
    """Give a function that runs a changed program, and gives the keys of the advice, with all lines that were said."""

    async def no_wait(seconds):
        pass

    def note(words, line):
        keys.append(words.key.removeprefix("cause_"))
        return advice(words, line)

    def run(changes, reply=None):
        if reply:
            write_settings(base_url=server.url, model="m")
            server.script("m", reply)
        keys.clear()
        linecache.clearcache()
        lines = told(changes, capsys)
        return set(keys), lines

    keys, advice = [], causes.Advice
    monkeypatch.setattr(causes, "Advice", note)
    monkeypatch.setattr(ActionNode._aask_v1.retry, "sleep", no_wait)
    monkeypatch.setattr("builtins.input", lambda prompt: "Yes.")
    monkeypatch.setattr("sys.excepthook", uncaught._in_a_program)
    return run


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_named_in_both_languages(advised, monkeypatch, mistake):
    changes, cause, words, code, *reply = MISTAKES[mistake]
    keys, lines = advised(changes, *reply)
    assert keys == {cause}, lines
    assert words in "\n".join(lines)
    assert len(lines) <= 12
    assert not code or [line for line in lines if line.startswith("  mine.py, line") and code in line], lines
    assert not re.search("site-packages|RetryError|Traceback|No actions taken yet", "\n".join(lines))

    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    keys, chinese = advised(changes, *reply)
    assert (keys, len(chinese)) == ({cause}, len(lines))
    assert sum(bool(re.search("[一-鿿]", line)) for line in chinese) >= len(lines) - 1  # Python's words are English


def test_every_cause_has_a_mistake():
    tested = {f"cause_{cause}" for _, cause, *_ in MISTAKES.values()}
    assert {key for _, key, _ in causes.CAUSES} - tested == {"set_a_model"}


@pytest.mark.parametrize("team", CORRECT)
def test_a_correct_team_gets_no_advice(advised, team):
    keys, lines = advised(*CORRECT[team])
    assert (keys, lines[0][:22]) == (set(), "The team stopped after"), lines


@pytest.mark.parametrize(
    "changes, heading",
    [
        ({REVIEWING: "return str(1 / 0)"}, "Ravi failed in Review: ZeroDivisionError: division by zero"),
        ({REVIEWING: 'return {}["format"]'}, "Ravi failed in Review: KeyError: 'format'"),
        ({"format(topic=topic)": "format(subject=topic)"}, "Wanda failed in Draft: KeyError: 'topic'"),
        ({REVIEWING: "return history[-1].content + []"}, "Ravi failed in Review: TypeError: can only concatenate"),
        ({REVIEWING: "return await len(history)"}, "Ravi failed in Review: TypeError:"),
        ({REVIEWING: "raise NotImplementedError"}, "Ravi failed in Review: NotImplementedError"),
        ({REVIEWING: "return await self.run(history)"}, "Ravi failed in Review: RecursionError"),
        ({REVIEWING: "return __import__('json').loads('{')"}, "Ravi failed in Review: JSONDecodeError: Expecting"),
        ({REVIEWING: "return 5"}, "Ravi failed: ValidationError: Message.content: Input should be a valid"),
        (
            {"self.set_actions([Review])": "pass", MORE_OF_RAVI: "async def _react(self): return None.run"},
            "Ravi failed: AttributeError: 'NoneType' object has no attribute 'run'",
        ),
        (
            {"self.set_actions([Review])": "pass", MORE_OF_RAVI: "async def _react(self): return 1 / 0"},
            "Ravi failed: ZeroDivisionError",
        ),
        (defining("int('x')"), "ValueError: invalid literal"),
        (defining("from metagpt.actions import BossRequirement"), "ImportError: cannot import name 'BossRequirement'"),
    ],
)
def test_an_unknown_error_is_located_and_gets_no_advice(advised, changes, heading):
    keys, (first, *frames, last) = advised(changes)
    assert (keys, first[: len(heading)]) == (set(), heading)
    assert 1 <= len(frames) <= 4
    assert all(line.startswith("  mine.py, line") for line in frames)
    assert "POINTS24_TRACEBACK=1" in last


def test_a_think_that_gives_false_is_told_as_a_fact(advised):
    _, lines = advised(thinking("return False"))
    assert lines[1:] == [
        "  UserRequirement from you -> Wanda",
        "  Draft from Wanda -> Ravi",
        "Ravi had news, and its _think chose to do nothing. A role acts only when _think returns True.",
    ]


def test_an_observe_of_its_own_is_named_when_a_role_never_acts(advised):
    keys, lines = advised({MORE_OF_RAVI: "async def _observe(self): await super()._observe()"})
    assert (keys, "its own _observe returns more than 0" in lines[-1]) == (set(), True)


def test_settings_with_model_name_are_refused_at_their_line(advised, home, server):
    (file := home / ".metagpt/config2.yaml").write_text(f"llm:\n  base_url: {server.url}\n  model_name: m\n")
    _, lines = advised(ASKING)
    assert f"{file}, line 3: MetaGPT does not read model_name. Write model: in its place." in lines[0]
    assert server.requests == []


@pytest.mark.parametrize("changes", [ASKING, defining("Config.default()")])
def test_missing_settings_are_told_with_both_places(advised, changes):
    said = "\n".join(advised(changes)[1])
    assert re.search(r"in \S+\.metagpt.config2.yaml, or in \S+config.config2.yaml, which is looked for in the", said)


def test_advice_is_not_lost_among_the_routes_of_a_large_team(advised):
    many = '[Writer(), *(Reviewer(name=f"R{n}", profile=f"P{n}") for n in range(20))]'
    keys, lines = advised({HIRING: many, WANDAS_MESSAGE: "Message(content=text)"})
    assert (keys, len(lines)) == ({"no_cause_by"}, 12)
    assert "lines more" in lines[-3]
