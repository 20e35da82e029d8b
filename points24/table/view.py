"""The one view: it turns each message of the agents into lines on the screen."""

import math
from typing import TYPE_CHECKING, Any

from points24.rules.cards import spell
from points24.rules.game import NOTHING_DUE, TIME_UP
from points24.rules.hand import Hand
from points24.rules.hints import Hint, solutions, worked_steps
from points24.rules.judge import Answer, Refusal, check
from points24.rules.levels import KIDS, race_seconds
from points24.rules.options import Options
from points24.rules.score import Result
from points24.table.standings import Standings
from points24.terminal.records import Records

if TYPE_CHECKING:
    from points24.terminal.console import Console

ENDINGS = {TIME_UP: "time_up", NOTHING_DUE: "nothing_due"}


class View:
    def __init__(self, console: "Console") -> None:
        self.console = console
        self.options = Options()
        self.hand = Hand(cards=())
        self.last_result: Result | None = None
        self.standings = Standings(console, self.options, self.options.names)
        self.records: Records | None = None
        self._playing = False

    def open(self, speaker: str, options: Options, players: list[str]) -> None:
        """A new game begins."""
        console, self.options, self.last_result, self._playing = self.console, options, None, True
        console.school_signs = options.level == KIDS and console.can_draw("×÷")
        console.say(speaker, "welcome", target=options.target)
        if options.daily:
            self._add("welcome_daily", day=options.daily)
        for line in variant_lines(console, options, players):
            console.add(line)
        self.standings = Standings(console, options, players)
        self.records = Records(console, options)

    def show(self, speaker: str, action: str, content: str, payload: object) -> None:
        match action, payload:
            case "DealCards", Hand() as hand:
                self._deal(speaker, hand)
            case "WrongExpression", Refusal() as refusal:
                self._refusal(speaker, refusal)
            case "MachineGiveExpression", Answer(author="solver", raced=False) as answer:
                self._solution(speaker, answer.expression)
            case "MachineGiveExpression", Answer():
                pass  # Peter's verdict will quote it
            case "GiveHint", Hint() as hint:
                self.console.speak(speaker, hint.text)
                if hint.cost:
                    self._add("hint_cost", cost=hint.cost, numbers=hint.left)
            case "EndHand", Result() as result:
                self._result(speaker, result)
            case "ExitGame", _:
                if content in ENDINGS:
                    self.console.line()
                    self.console.say(speaker, ENDINGS[content])
            case _:  # an Action that a learner has added
                self.console.speak(speaker, content)

    def sum_up(self, speaker: str, remarks: tuple[str, ...] = ()) -> None:
        """Once for a game, however many ask."""
        if self._playing:
            self._playing = False
            self.standings.sum_up(speaker, remarks)

    def _add(self, key: str, /, **facts: Any) -> None:
        self.console.add(self.console.text(key, **facts))

    def _deal(self, speaker: str, hand: Hand) -> None:
        console, self.hand, hands = self.console, hand, self.options.hand_limit
        facts = {"number": hand.number, "hands": hands, "target": hand.target, "cards": spell(hand.cards)}
        console.line()
        console.say(speaker, "hand_of" if hands else "hand", **facts)
        console.draw(hand)
        console.note(console.text("commands"), "dim")
        if pace := self.options.timer_pace:
            seconds = race_seconds(hand.cards, pace)
            end = console.clock.now() + seconds
            console.note(console.text("race_time", seconds=math.ceil(seconds)), "dim")
            console.status = lambda: console.text("race_left", seconds=max(0, math.ceil(end - console.clock.now())))

    def _refusal(self, speaker: str, refusal: Refusal) -> None:
        answer = refusal.answer
        if answer.author == "model":
            console = self.console.backstage if answer.raced else self.console
            key = "proposal_refused" if answer.expression else "claim_refused"
            console.say(speaker, key, expression=answer.expression, why=refusal.why)
            return
        self.console.say(speaker, "wrong" if refusal.understood else "not_read", why=refusal.why)
        if "at" in refusal.facts:
            self.console.mark(refusal.facts["typed"], refusal.facts["at"])
        if refusal.read_as:
            self._add("read_as", expression=refusal.read_as)
        if refusal.cause in ("left_out", "left_out_made", "left_out_both"):
            self._add("steps_tip")
        if refusal.understood and len(self.standings.scores) > 1:
            self._add("turn_passes", name=refusal.player)

    def _solution(self, speaker: str, expression: str | None) -> None:
        if expression is None:
            self.console.say(speaker, "no_solution", target=self.hand.target)
            return
        self.console.say(speaker, "solution", expression=expression, target=self.hand.target)
        found = solutions(self.hand)
        if found and found[0].text == expression:
            for step in worked_steps(found[0]):
                self.console.add(f"  {step}")
            self._add("solution_easiest" if len(found) > 1 else "solution_count", count=len(found))

    def _result(self, speaker: str, result: Result) -> None:
        self.last_result, hand = result, result.hand
        self.console.backstage.reveal()
        self.console.say(speaker, _headline(result), expression=_expression(result), target=hand.target)
        # A trusted model may have accepted a wrong answer.
        if result.author != "solver" and check(result.expression or "", hand.cards, hand.target).correct:
            others = len(solutions(hand)) - 1
            self._add("other_solutions" if others else "only_solution", count=others)
        self.standings.add(result)
        if self.records:
            self.records.save(result, self.standings.scores)


def variant_lines(console: "Console", options: Options, players: list[str]) -> list[str]:
    """What sets this game apart from the plain one."""
    keys = {
        "about_kids": options.level == KIDS,
        "about_players": len(players) > 1,
        "about_race": options.race,
        "about_sprint": options.minutes,
        "about_review": options.review,
    }
    return [console.text(key, names=players, minutes=options.minutes) for key, applies in keys.items() if applies]


def _expression(result: Result) -> str | None:
    if result.outcome == "skipped":
        return next((tree.text for tree in solutions(result.hand)), None)
    return result.expression


def _headline(result: Result) -> str:
    made, none = {
        "solved": ("right", "right_none"),
        "helped": ("proposal_right" if result.author == "model" else "gauss_right", "gauss_right_none"),
        "skipped": ("given_up", "given_up_none"),
        "lost": ("race_lost", "race_lost_none"),
    }[result.outcome]
    return made if _expression(result) else none
