"""The lesson's whole game in one file: three Roles, nine Actions, and messages of plain text.

With --trace it shows each round: who sent what, who heard it, and which Action each role chose.
"""

from points24 import ExplainingTeam, check, prepare_metagpt

prepare_metagpt()  # before any import of MetaGPT

import asyncio
import random
import signal
import sys
from typing import Any

from metagpt.actions import Action, UserRequirement
from metagpt.const import MESSAGE_ROUTE_TO_NONE
from metagpt.roles import Role
from metagpt.schema import Message
from metagpt.utils.common import any_to_str

from calc_24_points import solve

NO_SOLUTION = "no solution"


# Four Actions do some work.
class DealCards(Action):
    async def run(self) -> str:
        return " ".join(str(random.randint(1, 13)) for _ in range(4))


class GetHumanReply(Action):
    async def run(self) -> str:
        try:
            return input(f"Type an expression, {NO_SOLUTION}, help, deal or exit: ").strip().lower()
        except EOFError:
            return "exit"


class CheckExpression(Action):
    async def run(self, answer: str, cards: list[int]) -> str | None:
        """Say what is wrong with the answer, or give None if it is right."""
        if answer in (NO_SOLUTION, "无解"):
            return "this hand does have a solution" if solve(cards) else None
        verdict = check(answer, cards)
        if verdict.reason == "unreadable":
            return "I can read only numbers, + - * / and brackets"
        return None if verdict.correct else str(verdict.why)


class MachineGiveExpression(Action):
    async def run(self, cards: list[int]) -> str:
        return solve(cards) or NO_SOLUTION


# Five only name an event, so that a role can watch for it.
class HumanGiveExpression(Action):
    """David gives an answer."""


class CallMathProdigy(Action):
    """David asks Gauss for help."""


class RequireDealCardsAgain(Action):
    """David wants other cards."""


class WrongExpression(Action):
    """Peter refuses an answer."""


class ExitGame(Action):
    """David leaves. Nobody watches this, so the team falls idle and the game ends."""


def cards_on_the_table(role: Role) -> list[int]:
    """Look the latest deal up in the role's memory, which holds every message that the role was sent."""
    deal = role.rc.memory.get_by_action(DealCards)[-1]
    return [int(card) for card in deal.content.split()]


def publish(role: Role, action: type[Action], text: str) -> Message:
    """Send a message to all roles. Give `_act` one for nobody, as MetaGPT also publishes what `_act` returns."""
    role.rc.env.publish_message(Message(content=text, role=role.profile, cause_by=action))
    return Message(content="done", send_to=MESSAGE_ROUTE_TO_NONE)


class GameJudger(Role):
    name: str = "Peter"
    profile: str = "GameJudger"
    checking: CheckExpression = CheckExpression()  # with two in set_actions, MetaGPT would ask a model which to run

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([DealCards])
        self._watch([UserRequirement, RequireDealCardsAgain, HumanGiveExpression, MachineGiveExpression])

    async def _act(self) -> Message:
        latest = self.rc.news[-1]  # of the messages that he watches
        if latest.cause_by in (any_to_str(HumanGiveExpression), any_to_str(MachineGiveExpression)):
            if mistake := await self.checking.run(latest.content, cards_on_the_table(self)):
                print(f"{self.name}: Not quite: {mistake}.")
                return publish(self, WrongExpression, mistake)
            print(f"{self.name}: Correct!")
        cards = await self.rc.todo.run()
        print(f"\n{self.name}: Make 24 from {cards}")
        return publish(self, DealCards, cards)


class GamePlayer(Role):
    name: str = "David"
    profile: str = "GamePlayer"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([GetHumanReply])
        self._watch([DealCards, WrongExpression])

    async def _act(self) -> Message:
        typed = await self.rc.todo.run()
        commands = {"help": CallMathProdigy, "deal": RequireDealCardsAgain, "exit": ExitGame}
        commands |= {"求助": CallMathProdigy, "换牌": RequireDealCardsAgain, "退出": ExitGame}
        return publish(self, commands.get(typed, HumanGiveExpression), typed)


class MathProdigy(Role):
    name: str = "Gauss"
    profile: str = "MathProdigy"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([MachineGiveExpression])
        self._watch([CallMathProdigy])

    async def _act(self) -> Message:
        answer = await self.rc.todo.run(cards_on_the_table(self))
        print(f"{self.name}: {answer}")
        return publish(self, MachineGiveExpression, answer)


def play(peter: GameJudger) -> ExplainingTeam:
    # This is MetaGPT's Team, which also tells what happened if it stops in another way than by ExitGame.
    team = ExplainingTeam(ends_on=[ExitGame], trace="--trace" in sys.argv)
    team.hire([peter, GamePlayer(is_human=True), MathProdigy()])
    team.invest(3.0)
    team.run_project("play 24 points game with me")
    asyncio.run(team.run(n_round=sys.maxsize))
    return team


def main(peter: GameJudger) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # or Ctrl-C would wait for `input` to return
    sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]  # MetaGPT cannot publish broken text
    play(peter)


if __name__ == "__main__":
    main(GameJudger())
