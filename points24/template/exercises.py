"""The checks of the README's exercises. Run one with: uv run pytest exercises.py -k test_1

A check looks at what the team did: who sent which message, and who asked the model. What you print is up to you.
"""

from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pytest
from metagpt.actions import Action
from metagpt.const import MESSAGE_ROUTE_TO_NONE
from metagpt.environment import Environment
from metagpt.roles import Role
from metagpt.utils.common import any_to_name

from calc_24_points import solve
from points24 import scripted_model
from points24.rules.phrase import locale_language

WRONG, RIGHT = "1+2+3+4", "1*2*3*4"
MOST_STEPS = 300  # between two lines of the person's: a team that takes more is in a loop


class Sent(NamedTuple):
    role: Role | None
    action: str
    text: str


class Asked(NamedTuple):
    role: Role
    action: Action | None  # the role's `rc.todo`
    actions: list[Action]  # all that the role had at that time
    prompt: str
    reply: str


class Stretch(NamedTuple):
    """What the team did at the start, or after one line of the person's."""

    sent: list[Sent]
    asked: list[Asked]

    def count(self, action):
        return [message.action for message in self.sent].count(action)

    def sent_by(self, kind):
        return [message for message in self.sent if isinstance(message.role, kind)]


def require(holds, english, chinese):
    """Fail with advice. pytest also shows what the team has printed."""
    if not holds:
        pytest.fail(chinese if locale_language() == "zh" else english, pytrace=False)


def your(module):
    if not Path(__file__).with_name(f"{module}.py").exists():
        pytest.skip(f"{module}.py has been deleted")
    return import_module(module)


@pytest.fixture
def follow(monkeypatch):
    """Give a function that starts a team, types these lines, and returns a Stretch for the start and for each line."""
    at_work = ContextVar("at_work", default=None)
    usual_run, usual_publish = Role.run, Environment.publish_message
    stretches, to_type = [], []

    async def run(role, *args, **kwargs):
        at_work.set(role)
        return await usual_run(role, *args, **kwargs)

    def note(steps, step):
        steps.append(step)
        require(len(steps) < MOST_STEPS, "The team goes round in a loop.", "团队陷入了循环。")

    def publish(env, message, *args, **kwargs):
        published = usual_publish(env, message, *args, **kwargs)
        if message.send_to != {MESSAGE_ROUTE_TO_NONE}:
            note(stretches[-1].sent, Sent(at_work.get(), any_to_name(message.cause_by), message.content))
        return published

    def reply_to(prompt):
        role = at_work.get()
        reply = f"<reply {'x' * len(stretches)}{'y' * len(stretches[-1].asked)}>"  # each differs, and has no digit
        if "Just answer a number between" in prompt:  # MetaGPT asks which Action to run
            reply = "0"
        note(stretches[-1].asked, Asked(role, role.rc.todo, list(role.actions), prompt, reply))
        return reply

    def type_a_line(prompt=""):
        stretches.append(Stretch([], []))
        if not to_type:
            raise EOFError
        return to_type.pop(0)

    def follow_team(start, *lines):
        stretches[:], to_type[:] = [Stretch([], [])], lines
        with scripted_model(reply_to):
            start()
        return [*stretches, *[Stretch([], [])] * len(lines)]  # empty ones, for lines that were never asked for

    monkeypatch.setattr(Role, "run", run)
    monkeypatch.setattr(Environment, "publish_message", publish)
    monkeypatch.setattr("builtins.input", type_a_line)
    return follow_team


@pytest.fixture
def game():
    return your("game")


@pytest.fixture
def play(follow, game, monkeypatch):
    """Give a function that plays a game in which each hand is 1 2 3 4. It returns a Stretch for each line."""

    async def deal(self):
        return "1 2 3 4"

    monkeypatch.setattr(game.DealCards, "run", deal)
    return lambda *lines: follow(lambda: game.play(game.GameJudger()), *lines)[1 : len(lines) + 1]


def test_1_a_new_command(play, game):
    for stretch in play("skip", "deal"):
        require(
            stretch.count("DealCards") == 1 and not stretch.count("WrongExpression"),
            "`skip` and `deal` should each deal new cards. Add `skip` to `commands` in GamePlayer._act.",
            "`skip` 和 `deal` 都应该换一手牌。请把 `skip` 加进 GamePlayer._act 里的 `commands`。",
        )
        require(
            not stretch.sent_by(game.MathProdigy),
            "`skip` should not call Gauss. Let it publish the same Action as `deal`.",
            "`skip` 不该叫来 Gauss。请让它发布和 `deal` 相同的 Action。",
        )


def test_2_only_solvable_hands(follow, game):
    stretches = follow(lambda: game.play(game.GameJudger()), *["deal"] * 80)
    deals = [message.text for stretch in stretches for message in stretch.sent if message.action == "DealCards"]
    hands = [[int(card) for card in deal.split()] for deal in deals]
    require(
        all(len(hand) == 4 and 1 <= min(hand) <= max(hand) <= 13 for hand in hands),
        "A hand should still be four cards from 1 to 13.",
        "一手牌仍然应该是四张，从 1 到 13。",
    )
    require(
        all(map(solve, hands)),
        "A hand had no solution. In DealCards.run, draw again until `solve(cards)` finds one.",
        "有一手牌无解。请在 DealCards.run 里反复抽牌，直到 `solve(cards)` 找到解。",
    )
    require(len(set(deals)) > 50, "The hands should still be random.", "发的牌仍然应该是随机的。")


def test_3_three_tries(play):
    def deals(*lines):
        return [stretch.count("DealCards") for stretch in play(*lines)]

    require(
        deals(WRONG, WRONG, WRONG) == [0, 0, 1],
        "Peter should deal again after the third wrong answer. Count them in a field of GameJudger.",
        "第三次答错之后，Peter 应该重新发牌。请在 GameJudger 的一个字段里计数。",
    )
    for end_of_the_hand in WRONG, RIGHT, "deal", "help":
        require(
            deals(WRONG, WRONG, end_of_the_hand, WRONG, WRONG, WRONG) == [0, 0, 1, 0, 0, 1],
            f"After `{end_of_the_hand}`, the next hand should have three tries. Set the count to 0 at every deal.",
            f"`{end_of_the_hand}` 之后，下一手牌也应该有三次机会。请在每次发牌时把计数归零。",
        )


def test_4_a_hint(play, game):
    hint, answer, call_for_help = play("hint", RIGHT, "help")
    require(
        hint.sent_by(game.MathProdigy),
        "Gauss should answer `hint`. Let David publish a new Action, AskForHint, and let Gauss watch it.",
        "Gauss 应该回答 `hint`。请让 David 发布一个新的 Action：AskForHint，再让 Gauss 订阅它。",
    )
    require(
        not hint.count("MachineGiveExpression") and not hint.sent_by(game.GameJudger),
        "Gauss took `hint` for `help`, and Peter heard an answer. Let Gauss publish a new Action, GiveHint, when "
        "`self.rc.news[-1].cause_by == any_to_str(AskForHint)`. A `cause_by` is a text, so it never equals a class.",
        "Gauss 把 `hint` 当成了 `help`，Peter 听到的是答案。请在 `self.rc.news[-1].cause_by == any_to_str(AskForHint)` "
        "时，让 Gauss 发布一个新的 Action：GiveHint。`cause_by` 是文本，永远不等于一个类。",
    )
    require(
        answer.count("DealCards") == 1,
        "After the hint, David should be asked again. Let him watch GiveHint.",
        "提示之后应该再问 David。请让他订阅 GiveHint。",
    )
    require(
        call_for_help.count("MachineGiveExpression") == 1,
        "`help` should still make Gauss answer.",
        "`help` 仍然应该让 Gauss 作答。",
    )


def test_5_a_coach_who_asks_a_model(play, game):
    wrong, right = play(WRONG, RIGHT)
    the_three = (game.GameJudger, game.GamePlayer, game.MathProdigy)
    asked = [*wrong.asked, *right.asked]
    require(
        len(asked) == 1 and not isinstance(asked[0].role, the_three),
        "A fourth role should ask the model, once for each wrong answer. Hire one that watches WrongExpression.",
        "每次答错，都应该由第四个角色问一次模型。请雇一个订阅 WrongExpression 的角色。",
    )
    require(
        all(card in asked[0].prompt for card in "1234"),
        "The prompt should name the cards. `cards_on_the_table(self)` gives them.",
        "提示词里应该有桌上的牌。`cards_on_the_table(self)` 可以给出它们。",
    )
    require(
        [message for message in wrong.sent if message.role is asked[0].role and asked[0].reply in message.text],
        "The coach should publish the tip before David is asked again. Roles run in the order of their hiring.",
        "教练应该在再问 David 之前发布建议。角色按雇用的顺序运行。",
    )


def test_6_a_plan_and_then_the_code(follow):
    team = your("team")
    for stretch in follow(lambda: team.run_team("add two numbers"), "use type hints", "ok")[:2]:
        coders = [question for question in stretch.asked if isinstance(question.role, team.Coder)]
        require(
            coders and coders[0].role.rc.react_mode == "by_order" and len(coders) == 2,
            'Alice should ask the model twice. Give her two Actions, and call self._set_react_mode("by_order").',
            'Alice 应该问两次模型。请给她两个 Action，并调用 self._set_react_mode("by_order")。',
        )
        plan, code = coders
        require(
            plan.action is not code.action and isinstance(code.action, team.WriteCode) and plan.reply in code.prompt,
            "WriteCode should come second, and its prompt should hold the plan. `_act` is called once for each "
            "Action, so keep the plan between the calls, as with self.rc.memory.add(message).",
            "WriteCode 应该排在第二，而且它的提示词里要有计划。每个 Action 都会调用一次 `_act`，"
            "所以要在两次调用之间把计划存起来，例如 self.rc.memory.add(message)。",
        )
        testers = [question.prompt for question in stretch.asked if isinstance(question.role, team.Tester)]
        require(
            len(testers) == 1 and code.reply in testers[0],
            "Bob should be given the code, once. Only the last Action's message is sent.",
            "Bob 应该收到代码，而且只收到一次。只有最后一个 Action 的消息会发出。",
        )


def test_7_three_actions_and_three_more(follow):
    team = your("team")
    _, after_approval, *_ = follow(lambda: team.run_team("add two numbers"), "ok")
    asked = after_approval.asked
    require(
        asked and type(asked[0].role)._think is not Role._think,
        "After SaveWork, a new role with a `_think` of its own should ask the model. Hire one that watches SaveWork.",
        "SaveWork 之后，应该有一个自己写了 `_think` 的新角色去问模型。请雇一个订阅 SaveWork 的角色。",
    )
    ran, first_three = [id(question.action) for question in asked], [id(action) for action in asked[0].actions]
    require(
        len(first_three) == 3 and ran[:3] == first_three,
        "It should begin with three Actions, and run them in order. `_think` chooses with self._set_state(number), "
        "and is called only as often as `max_react_loop` allows, which is once at first.",
        "它起初应该有三个 Action，并依次运行。`_think` 用 self._set_state(序号) 来选择；"
        "它被调用的次数不超过 `max_react_loop`，而这个值起初是 1。",
    )
    require(
        len(set(ran)) == len(ran) == 6 and ran[3:] == [id(action) for action in asked[3].actions[-3:]],
        "Then it should give itself three more with set_actions, run those in order, and let `_think` return False.",
        "接着它应该用 set_actions 再给自己三个 Action，依次运行它们，然后让 `_think` 返回 False。",
    )
