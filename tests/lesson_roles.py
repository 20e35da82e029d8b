"""The three roles as a learner writes them: plain Roles and plain text, with our Actions as the names of events."""

from metagpt.actions import Action, UserRequirement
from metagpt.const import MESSAGE_ROUTE_TO_NONE
from metagpt.roles import Role
from metagpt.schema import Message

from all_actions import (
    CallMathProdigy,
    ExitGame,
    HumanGiveExpression,
    MachineGiveExpression,
    RequireDealCardsAgain,
    WrongExpression,
)
from calc_24_points import solve
from game_judger_v1 import DealCards
from points24 import check

COMMANDS = {"deal": RequireDealCardsAgain, "help": CallMathProdigy, "exit": ExitGame}


def publish(role, action, text):
    message = Message(content=text, role=role.profile, cause_by=action)
    role.rc.env.publish_message(message)
    return Message(content="done", send_to=MESSAGE_ROUTE_TO_NONE)


def cards_of(role):
    dealt = role.rc.memory.get_by_action(DealCards)[-1].content
    return [int(card) for card in dealt.strip("[]").replace(",", " ").split()]


def peter(hands):
    class GameJudger(Role):
        async def _act(self):
            latest = self.get_memories(k=1)[0]
            if latest.cause_by.endswith("GiveExpression"):
                is_a_claim = latest.content in ("none", "no solution")
                if not (solve(cards_of(self)) is None if is_a_claim else check(latest.content, cards_of(self))):
                    return publish(self, WrongExpression, "Try again")
            return publish(self, DealCards, hands.pop(0))

    watch = [UserRequirement, RequireDealCardsAgain, HumanGiveExpression, MachineGiveExpression]
    return GameJudger(name="Peter", profile="GameJudger", actions=[DealCards()], watch=watch)


def david(keyboard):
    class GamePlayer(Role):
        async def _act(self):
            typed = await keyboard.read("")
            return publish(self, COMMANDS.get(typed, HumanGiveExpression), typed)

    watch = [DealCards, WrongExpression]
    return GamePlayer(name="David", profile="GamePlayer", is_human=True, actions=[Action()], watch=watch)


def gauss():
    class MathProdigy(Role):
        async def _act(self):
            return publish(self, MachineGiveExpression, solve(cards_of(self)) or "no solution")

    return MathProdigy(name="Gauss", profile="MathProdigy", actions=[MachineGiveExpression()], watch=[CallMathProdigy])
