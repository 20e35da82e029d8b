"""`scripted_model` answers for every model, and lets no request out."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import play_v2
from metagpt.actions import Action
from metagpt.actions.action_node import ActionNode
from metagpt.config2 import Config
from metagpt.provider.base_llm import BaseLLM
from metagpt.roles import Role
from metagpt.team import Team

from points24 import ExplainingTeam, TeamError, scripted_model
from points24.rules.phrase import Problem


class Ask(Action):
    async def run(self, history):
        return await self._aask(f"About {history[-1].content}?")


class Again(Ask): ...


def run(kind, **fields):
    first = Role(name="Ann", profile="A", actions=[Ask(**fields)])
    team = kind(roles=[first, Role(name="Bo", profile="B", actions=[Again(**fields)], watch=[Ask])])
    return asyncio.run(team.run(idea="owls")), team


def ask(prompt):
    return asyncio.run(Action()._aask(prompt))


@pytest.mark.filterwarnings("ignore::FutureWarning")  # from Google's libraries
@pytest.mark.parametrize("kind", [Team, ExplainingTeam])
@pytest.mark.parametrize("api_type", [None, "openai", "ollama", "anthropic", "gemini", "zhipuai", "azure"])
def test_it_answers_in_turn_for_any_model_and_costs_nothing(server, monkeypatch, kind, api_type):
    monkeypatch.setenv("https_proxy", server.url)  # some of MetaGPT's own providers ignore base_url
    settings = {"api_type": api_type, "base_url": f"{server.url}/v1", "model": "gpt-4", "api_key": "id.secret"}
    with scripted_model("first", "second") as prompts:
        fields = {"config": Config.from_llm_config(settings | {"api_version": "1"})} if api_type else {}
        history, team = run(kind, **fields)
    assert (prompts, history.split()[-1]) == (["About owls?", "About first?"], "second")
    assert (server.requests, team.cost_manager.total_cost) == ([], 0)


def test_it_takes_a_function_which_may_be_async():
    async def shout(prompt):
        return prompt.upper()

    with scripted_model(str.title):
        assert ask("a b") == "A B"
        with scripted_model(shout) as inner:
            assert ask("c") == "C"
        assert (ask("d"), inner) == ("D", ["c"])


def test_every_way_of_asking_is_scripted(server):
    llm = Action(config=Config.from_llm_config({"base_url": f"{server.url}/v1", "model": "m", "api_key": "k"})).llm

    async def ask_in_every_way():
        return [
            await llm.aask("a", images=["aGk="]),
            await llm.aask_batch(["b", "c"]),
            llm.get_choice_text(await llm.acompletion([{"role": "user", "content": "d"}])),
            (await llm.aask_code("e"))["code"],
        ]

    with scripted_model(str.upper):
        assert asyncio.run(ask_in_every_way()) == ["A", "B\nC", "D", "E"]
        with pytest.raises(Problem, match="refused gen_image"):
            asyncio.run(llm.gen_image("an owl"))
    assert server.requests == []


def test_an_action_node_is_scripted_and_tries_again_at_once():
    node = ActionNode.from_children("Verdict", [ActionNode("mood", str, "How is it?", "glad")])
    with scripted_model(*["Prose."] * 5, '[CONTENT]{"mood": "glum"}[/CONTENT]'):
        assert asyncio.run(node.fill("?", Action().llm)).get("mood") == "glum"


def test_version_2_of_the_game_is_scripted_too(server):
    with scripted_model(lambda prompt: "[3, 3, 8, 8]"):
        assert "8 / (3 - 8 / 3) = 24" in play_v2(server, "help")
    assert server.requests == []


@pytest.mark.parametrize("kind, error", [(Team, Problem), (ExplainingTeam, TeamError)])
def test_when_the_replies_run_out_it_says_so_with_the_prompt(kind, error):
    words = r"was given 1 reply, and the model was asked once more: 'About first\?'"
    with pytest.raises(error, match=words), scripted_model("first"):
        run(kind)


def test_an_error_that_the_test_has_caught_is_not_raised_again():
    with scripted_model() as prompts:
        with pytest.raises(Problem):
            ask("a")
        with pytest.raises(TeamError):
            run(ExplainingTeam)
    assert prompts == ["a", "About owls?"]


@pytest.mark.parametrize("replies", [[["a", "b"]], [1], ["a", str.upper], [print]])
def test_what_is_no_script_is_refused(replies):
    with pytest.raises(Problem, match="takes texts"), scripted_model(*replies):
        ask("a")


def test_a_person_still_answers(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "typed")
    with scripted_model() as prompts:
        assert (asyncio.run(Role(is_human=True).llm.aask("?")), prompts) == ("typed", [])


def test_tasks_keep_their_own_scripts_and_a_thread_gets_one_too():
    async def asks(reply):
        with scripted_model(reply):
            await asyncio.sleep(0)
            return await Action()._aask("?")

    async def both():
        return await asyncio.gather(asks("a"), asks("b"))

    assert asyncio.run(both()) == ["a", "b"]
    with scripted_model("c"), ThreadPoolExecutor() as threads:
        assert threads.submit(ask, "?").result() == "c"


def test_afterwards_the_model_is_asked_again(server, write_settings):
    write_settings(base_url=server.url, model="m")
    server.script("m", "real")
    with scripted_model("scripted"):
        assert ask("?") == "scripted"
    assert (ask("?"), "__getattribute__" in vars(BaseLLM)) == ("real", False)
