"""What a screen draws for each message that it hears. It is in no language yet, and writes nowhere."""

import math
from collections.abc import Callable, Iterable, Iterator

from points24.rules import ladder
from points24.rules.answers.brackets import tidy
from points24.rules.cards import spell
from points24.rules.hand import Hand
from points24.rules.hints import Hint, solutions, worked_steps
from points24.rules.judge import Answer, Refusal, check
from points24.rules.levels import race_seconds
from points24.rules.phrase import Phrase
from points24.rules.play.game_view import EMPTY_TABLE, GameView, Welcome
from points24.rules.play.payloads import Ending, Line, PaceChange, SavingChange, Seating, Summary
from points24.rules.score import Result
from points24.screens import rulebook, standings
from points24.screens.commands import likely_command, suggestion
from points24.screens.lines import BLANK, aside, more, note, speech
from points24.screens.screen import Drawing, Drawn, Lookup, Mark
from points24.texts.wording import in_every_language

SEATINGS = {
    "joined": "seat_joined",
    "left": "seat_left",
    "removed": "seat_removed",
    "restored": "seat_restored",
    "out": "seat_out",
    "solved": "seat_solved",
}
CUT_SHORT = {"time": "ended_by_time", "skip": "ended_by_skip", "end": "ended_by_the_host"}
TIMERS = {"race": "race_left", "hand": "hand_left", "sprint": "sprint_left"}


class View:
    """Turns updates into lines and drawings. `can_draw` says whether the screen has certain symbols."""

    def __init__(self, can_draw: Callable[[str], bool] = lambda symbols: True) -> None:
        self.can_draw = can_draw
        self.table = EMPTY_TABLE
        self._held: list[Line] = []  # a model's lines that could give the solution away

    def draw(self, update: object, speaker: str) -> Iterable[Drawn]:
        match update:
            case Welcome():
                return self._welcome(speaker, update.table)
            case Hand():
                return self._deal(speaker, update)
            case Refusal(answer=Answer(author="model")):
                return self._unless_it_is_a_spoiler(_refusal_of_a_model(speaker, update))
            case Refusal():
                return _refusal(speaker, update)
            case Answer(author="solver", raced=False):
                return self._solution(speaker, update.expression)
            case Hint():
                return _hint(speaker, update)
            case Seating(change="passed"):
                return [note("seat_passed", name=update.name, next=update.turn_to)]
            case Seating():
                return [note(SEATINGS[update.change], name=update.name)]
            case PaceChange(change="pause" | "resume"):
                return [note("paused" if update.change == "pause" else "resumed")]
            case SavingChange(fault=None):
                return [aside("saved_again")]
            case SavingChange():
                return [Line(words=Phrase("unsaved", cause=update.fault), style="warning")]
            case Result():
                return self._result(speaker, update)
            case Ending(reason="replaced" | "time_up" | "nothing_due" | "some_due" | "due_later" | "past_unknown"):
                return [BLANK, speech(speaker, update.reason), *unfinished_hand(update)]
            case Summary():
                return standings.at_the_end(update, speaker, self.table.options, self.can_draw)
            case Lookup(topic="rules"):
                return rulebook.rules(self.table, update.hand)
            case Lookup(topic="all"):
                last = self.table.last_result
                return rulebook.every_solution(last.hand) if last else [note("no_hand_ended")]
            case Lookup(topic="score"):
                return standings.so_far(self.table.last_result, self.table.options)
            case Lookup(topic="hint" | "help"):
                return [note("nobody_answers", command=update.typed)]
            case Lookup(topic="talk") if meant := likely_command(update.typed):
                return [suggestion(meant)]
            case Lookup(topic="talk"):
                return [note("only_talk", commands=rulebook.commands(self.table.options))]
            case Line():
                return self._unless_it_is_a_spoiler(update)
            case Drawing():
                return [update]
            case str():  # a program's move, or the words of a role that a learner has added
                return [Line(words=update, style="speech" if speaker else "note", speaker=speaker)]
        return []

    def time_left(self) -> list[Phrase]:
        return [Phrase(TIMERS[timer], seconds=_whole(left)) for timer, left in self.table.seconds_left().items()]

    def _unless_it_is_a_spoiler(self, line: Line) -> list[Line]:
        if line.is_a_spoiler:
            self._held.append(line)
        return [] if line.is_a_spoiler else [line]

    def _welcome(self, speaker: str, table: GameView) -> Iterator[Line]:
        self.table, self._held = table, []
        yield speech(speaker, "welcome", target=table.options.target)
        if table.options.daily:
            yield more("welcome_daily", day=table.options.daily)
        if table.hands_skipped:
            yield more("daily_goes_on", number=table.hands_skipped + 1)
        if table.replayers:
            yield more("replay_by", names=table.replayers)
        for phrase in rulebook.specialities(table.options, table.players, table.open_table):
            yield Line(words=phrase)

    def _deal(self, speaker: str, hand: Hand) -> Iterator[Drawn]:
        self.table = self.table.after_the_deal(hand)
        hand = hand if self.table.judge else self.table.hand
        hands = self.table.hand_count
        facts = {"number": hand.number, "hands": hands, "target": hand.target, "cards": spell(hand.cards)}
        yield BLANK
        yield speech(speaker, "review_hand" if self.table.options.review else "hand_of" if hands else "hand", **facts)
        if hand.rung:
            yield more("rung", rung=hand.rung, top=ladder.TOP)
        yield Drawing(hand)
        yield Line(words=rulebook.commands(self.table.options), style="aside")
        if pace := self.table.options.timer_pace:
            yield aside("race_time", seconds=_whole(race_seconds(hand.cards, pace)))

    def _solution(self, speaker: str, expression: str | None) -> Iterator[Line]:
        hand = self.table.hand
        if expression is None:
            yield speech(speaker, "no_solution", target=hand.target)
            return
        yield speech(speaker, "solution", expression=expression, target=hand.target)
        found = solutions(hand)
        if found and found[0].text == expression:
            for step in worked_steps(found[0]):
                yield Line(words=f"  {step}")
            yield more("solution_easiest" if len(found) > 1 else "solution_count", count=len(found))

    def _result(self, speaker: str, result: Result) -> Iterator[Line]:
        hand = result.hand
        yield from self._held
        self._held = []
        if result.cut_short_by:
            yield note(CUT_SHORT[result.cut_short_by])
        yield headline(speaker, result)
        if self.table.options.is_for_a_class and result.outcome == "solved":
            yield more("solved_by", count=sum(part.outcome == "solved" for part in result.parts.values()))
        # A trusted model may have accepted a wrong answer.
        if result.author != "solver" and check(result.expression or "", hand.cards, hand.target).correct:
            others = len(solutions(hand)) - 1
            yield more("other_solutions" if others else "only_solution", count=others)
        yield from standings.after_a_hand(result, self.table.options)


def headline(speaker: str, result: Result) -> Line:
    expression = result.expression
    if expression and result.author == "player":  # a learner's judge may accept what is no expression
        expression = tidy(plain) if (plain := check(expression, result.hand.cards).expression) else expression
    if result.outcome == "skipped":
        expression = next((tree.text for tree in solutions(result.hand)), None)
    made, none = {
        "solved": ("taken", "taken_none") if result.hand.open_table else ("right", "right_none"),
        "helped": ("proposal_right" if result.author == "model" else "gauss_right", "gauss_right_none"),
        "skipped": ("given_up", "given_up_none"),
        "lost": ("race_lost", "race_lost_none"),
    }[result.outcome]
    facts = {"name": result.winner, "expression": expression, "target": result.hand.target}
    return speech(speaker, made if expression else none, **facts)


def unfinished_hand(ending: Ending) -> Iterator[Line]:
    """Show the solution of the hand in which a sprint has ended."""
    if hand := ending.unfinished:
        found = solutions(hand)
        facts = {"cards": spell(hand.cards), "target": hand.target}
        yield more("unfinished", expression=found[0].text, **facts) if found else more("unfinished_none", **facts)


def _refusal(speaker: str, refusal: Refusal) -> Iterator[Drawn]:
    yield speech(speaker, "wrong" if refusal.understood else "not_read", why=refusal.why)
    if "at" in refusal.facts:
        yield Mark(refusal.facts["typed"], refusal.facts["at"])
    if refusal.read_as:
        yield more("read_as", expression=refusal.read_as)
    if refusal.is_unfinished:
        yield more("steps_tip")
    if refusal.passed_on:
        yield more("turn_passes", name=refusal.player)


def _refusal_of_a_model(speaker: str, refusal: Refusal) -> Line:
    answer = refusal.answer
    key = "proposal_refused" if answer.expression else "claim_refused"
    words = Phrase(key, expression=answer.expression, why=refusal.why)
    return Line(words=words, style="speech", speaker=speaker, is_a_spoiler=answer.raced)


def _hint(speaker: str, hint: Hint) -> Iterator[Line]:
    as_gauss_gave_it = hint.text in in_every_language(hint.words)  # a learner's Action may have changed the text
    yield Line(words=hint.words if as_gauss_gave_it else hint.text, style="speech", speaker=speaker)
    if hint.cost:
        yield more("hint_cost_left" if hint.left else "hint_cost", cost=hint.cost, numbers=hint.left)


def _whole(seconds: float) -> int:
    return max(0, math.ceil(seconds))
