"""Peter: deals, checks and keeps the score, all by rule."""

import math
from typing import Any, ClassVar

from metagpt.actions import Action, UserRequirement
from metagpt.const import MESSAGE_ROUTE_TO_ALL
from metagpt.schema import Message
from pydantic import Field

from all_actions import (
    CallMathProdigy,
    ChangeSeats,
    ClaimNoSolution,
    EndHand,
    ExitGame,
    GiveHint,
    HumanGiveExpression,
    JoinTable,
    LeaveTable,
    MachineGiveExpression,
    RequireDealCardsAgain,
    WrongExpression,
)
from points24.progress.recorder import Recorder
from points24.rules.cards import spell
from points24.rules.clock import Clock
from points24.rules.dealer import Dealer
from points24.rules.game import Game
from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.judge import Answer, Verdict, judge
from points24.rules.news import Ending, Notice, Seating
from points24.rules.options import Options
from points24.rules.phrase import Phrase
from points24.rules.score import Outcome, Result, Score
from points24.rules.seats import Seat
from points24.runtime.events import GiveNotice
from points24.runtime.participant import Participant
from points24.runtime.role import caused_by
from points24.runtime.seating import seat_of, seats_of, sender_of
from points24.texts.wording import in_english

ANSWERS = (HumanGiveExpression, ClaimNoSolution, MachineGiveExpression)


class DealCards(Action):
    name: str = "DealCards"
    ANNOUNCES: ClassVar[type] = Hand

    async def run(self, dealer: Dealer) -> Hand:
        return dealer.deal()


class CheckExpression(Action):
    name: str = "CheckExpression"

    async def run(self, answer: Answer, hand: Hand) -> Verdict:
        return judge(answer, hand)


class GameJudger(Participant):
    name: str = "Peter"
    profile: str = "GameJudger"
    options: Options = Field(default_factory=Options)
    game: Game = Field(default_factory=lambda: Game(Options(), [], Clock()), exclude=True)
    recorder: Recorder | None = Field(default=None, exclude=True)  # of the game that he has yet to sum up

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([DealCards, CheckExpression])
        self._watch([UserRequirement, JoinTable, LeaveTable, GiveNotice, RequireDealCardsAgain, GiveHint, *ANSWERS])
        if "console" not in kwargs:
            self.console.use_language(self.options.lang)

    @property
    def score(self) -> Score:
        """The first player's. `game.scores` has everyone's."""
        return next(iter(self.game.scores.values()), Score())

    async def _act(self) -> None:
        for message in self.rc.news:
            if caused_by(message, UserRequirement) and self.asks_for_a_game(message):
                self.start()
            elif caused_by(message, JoinTable):
                self.welcome_in(message.sent_from)
            elif caused_by(message, LeaveTable):
                self.tell_of(self.game.leave(self.player_behind(message)))
            elif caused_by(message, GiveNotice):
                self.take_notice(message.instruct_content)
            elif self.game.in_play(getattr(message.instruct_content, "number", None)):
                await self.take_move(message)
            await self.carry_on()

    async def take_move(self, message: Message) -> None:
        payload = message.instruct_content
        if caused_by(message, MachineGiveExpression):
            await self.check(answer_in(message), message.sent_from)
        elif caused_by(message, HumanGiveExpression, ClaimNoSolution):
            await self.check(answer_in(message), self.player_behind(message))
        elif caused_by(message, RequireDealCardsAgain) and isinstance(payload, Hand) and payload.passed_on:
            self.pass_on(self.player_behind(message))
        elif caused_by(message, RequireDealCardsAgain):
            self.give_up(self.player_behind(message), "skipped")
        elif caused_by(message, CallMathProdigy) and isinstance(payload, Hand):  # Gauss passes it on, at an open table
            self.give_up(self.seated(payload.player), "helped")
        elif caused_by(message, GiveHint) and isinstance(payload, Hint):
            self.game.charge(payload, self.seated(payload.player))

    def take_notice(self, notice: Notice) -> None:
        game = self.game
        changes = {"away": game.step_away, "back": game.come_back, "leave": game.leave, "remove": game.remove}
        if self.game_over:
            return
        if notice.kind in changes and notice.name in game.scores:
            self.tell_of(changes[notice.kind](notice.name))
        elif notice.kind == "time" and game.in_play(notice.number):
            self.end_hand(game.give_up())
        elif notice.kind == "skip" and game.in_play(notice.number):
            self.end_hand(game.call_off())
        elif notice.kind == "end":
            self.end_game(Ending())

    async def carry_on(self) -> None:
        """Whatever the rules call for next: the end of the hand, the end of the game, or a deal."""
        if self.game_over or not self.recorder:
            return
        if self.game.all_are_out:
            self.end_hand(self.game.give_up())
        await self.game.take_a_break()
        if ending := self.game.ending:
            self.end_game(ending)
        elif not (self.game.playing or self.game.waiting):
            with self.game.clock.stopped():
                hand = await self.take_up(DealCards).run(self.game.dealer)
            self.tell(DealCards, spell(hand.cards), self.game.begin(hand))
            if self.options.minutes or self.options.seconds:
                self.meanwhile(self.keep_time(self.game.hand))

    async def check(self, answer: Answer, sender: str) -> None:
        if self.game.is_out(sender):
            return
        with self.game.clock.stopped():
            verdict = await self.take_up(CheckExpression).run(answer, self.game.hand)
        if not verdict.correct:
            self.refuse(answer, verdict, sender)
        elif self.options.seconds and answer.author == "player":
            self.tell_of(self.game.credit(answer, verdict, sender))
        else:
            self.end_hand(self.game.accept(answer, verdict, sender))

    def refuse(self, answer: Answer, verdict: Verdict, sender: str) -> None:
        reason, refusal = in_english(verdict.why), self.game.refuse(answer, verdict, sender)
        if not self.game.seats.open_table and answer.author != "model":
            self.tell(WrongExpression, reason, refusal, send_to={sender, MESSAGE_ROUTE_TO_ALL} - {""})
        elif answer.author != "player":  # Gauss will try again, so no player is called
            self.tell(WrongExpression, reason, refusal, send_to={sender})
        else:
            self.whisper(self.game.seats.sharing_with(sender), WrongExpression, reason, refusal)
            if answer.expression is None:
                self.give_up(sender, "skipped")

    def give_up(self, player: str, outcome: Outcome) -> None:
        if not self.game.seats.open_table:
            self.end_hand(self.game.give_up())
        elif not self.game.is_out(player):
            self.tell_of(self.game.put_out(player, outcome))

    def pass_on(self, player: str) -> None:
        if seating := self.game.pass_on(player):
            self.tell_of(seating)
            return
        for name in self.game.seats.sharing_with(player):
            if self.game.playing:
                self.give_up(name, "skipped")

    def end_hand(self, result: Result) -> None:
        self.tell(EndHand, str(result), result)

    # The seats

    def player_behind(self, message: Message) -> str:
        return self.seated(sender_of(message, self.team))

    def seated(self, name: str) -> str:
        """A role that moves without a seat is given one. A move with no name is the turn-holder's."""
        name = name or self.game.turn_holder or self.options.names[0]
        if name not in self.game.seats.all:
            self.tell_of(self.game.join(Seat(name, keyboard=name, person=False, guest=True)))
        return name

    def welcome_in(self, name: str) -> None:
        """A player who is hired in mid-game gets the hand on the table, unless they can see it already."""
        if not (role := self.rc.env.get_role(name)):  # dismissed since
            return
        seating = self.game.join(seat_of(role, self.console))
        if self.game.seats.sharing_with(name) == [name]:
            self.narrate(self.game.welcome(), only_to=name)
            if self.game.playing:
                self.whisper([name], DealCards, spell(seating.hand.cards), seating.hand)
        self.tell_of(seating)

    def tell_of(self, seating: Seating) -> None:
        self.tell(ChangeSeats, str(seating), seating, send_to={seating.turn_to, MESSAGE_ROUTE_TO_ALL} - {""})

    # The start and the end

    def asks_for_a_game(self, message: Message) -> bool:
        """Any Message without a cause_by counts as a UserRequirement. Only run_project's starts a second game."""
        is_first = not self.game.hand.number
        return is_first or (self.game_over and message.role == "Human")

    def start(self) -> None:
        options, seats = self.options, seats_of(self.team, self.console)
        self.recorder = Recorder(options, self.console.clock.today, self.console.interactive)
        past = self.recorder.past_of(seats[0].name if seats else options.names[0])
        self.game, self.game_over = Game(options, seats, self.console.clock, past), False
        self.narrate(self.game.welcome())
        self.speak_for(self.recorder)

    async def keep_time(self, hand: Hand) -> None:
        sprint_ends = 60 * (self.options.minutes or math.inf)
        hand_ends = hand.dealt_at + (self.options.seconds or math.inf)
        await self.game.clock.sleep_until(min(hand_ends, sprint_ends))
        if hand_ends < sprint_ends:  # by a message, so that answers which came in time are judged first
            self.whisper([self.name], GiveNotice, "time", Notice(kind="time", number=hand.number))
        else:
            self.end_game(Ending(reason="time_up"))

    def end_game(self, ending: Ending) -> None:
        self.tell(ExitGame, str(ending), ending)

    def sum_up(self, *remarks: Phrase | str) -> None:
        """Once for a game, however many ask."""
        if self.recorder and self.game.solvers:  # they have earned their points
            self.end_hand(self.game.call_off())
        if self.recorder:
            self.recorder = None
            self.narrate(self.game.finish(remarks))

    # What he hears without watching

    def put_message(self, message: Message) -> None:
        if not self.game_over or caused_by(message, UserRequirement):
            super().put_message(message)

    def overhear(self, news: object, speaker: str) -> None:
        super().overhear(news, speaker)
        if isinstance(news, Result) and self.recorder:
            self.recorder.hear(news)
            self.speak_for(self.recorder)
        elif isinstance(news, Ending) and self.rc.msg_buffer.empty():
            self.sum_up()

    async def run(self, with_message: Any = None) -> Message | None:
        reply = await super().run(with_message)
        if self.game_over:  # the moves that came before ExitGame have been judged now
            self.sum_up()
        return reply

    def speak_for(self, recorder: Recorder) -> None:
        while recorder.news:
            player, line = recorder.news.pop(0)
            self.narrate(line, only_to=player if self.game.seats.open_table else "")

    def looks_at(self, news: object) -> bool:
        return True


def answer_in(message: Message) -> Answer:
    """The message's payload or, if it has only text, that."""
    answer = message.instruct_content
    if not isinstance(answer, Answer):
        answer = Answer(expression=None if caused_by(message, ClaimNoSolution) else message.content)
    if not caused_by(message, MachineGiveExpression):
        return answer.model_copy(update={"author": "player"})
    return answer.model_copy(update={"author": "solver"}) if answer.author == "player" else answer
