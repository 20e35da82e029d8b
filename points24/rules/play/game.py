"""The only state of a game, as a state machine. Each move is a method, and returns a list of updates.

An update is a payload that Peter announces, such as a new Hand, a Refusal or a Result.

    dealing -> playing -> showing -> dealing ...    and from any of them -> over

Only a served table stays in `showing`: a terminal keeps a result in sight anyway.
A move that does not fit the phase changes nothing, and returns no updates.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Literal

from pydantic import BaseModel

from points24.rules.cards import suits_for
from points24.rules.counting import PlayerHistory, hand_key, what_counts
from points24.rules.dealer import Dealer, Past
from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.judge import Answer, Refusal, Verdict
from points24.rules.ladder import Ladder
from points24.rules.levels import race_seconds
from points24.rules.options import Options
from points24.rules.phrase import Phrase
from points24.rules.play.clock import Clock, Deadline, GameClock
from points24.rules.play.hand_state import HandState
from points24.rules.play.pacing import Pacing
from points24.rules.play.payloads import Change, Concession, Ending, EndReason, Notice, PaceChange, Seating, Summary
from points24.rules.play.presence import PATIENCE_SECONDS, Presence
from points24.rules.play.seats import Seat, Seats
from points24.rules.score import MISTAKE_COST, Outcome, Part, Result, Scoreboard, Standings

Phase = Literal["dealing", "playing", "showing", "over"]
Updates = list[BaseModel]

PRESENCE_CHANGE = PaceChange(change="presence")


class Game:
    """`on_done` is called with the name of a player whose part in the hand is over, or with None if all parts are."""

    def __init__(
        self,
        options: Options,
        seats: Iterable[Seat],
        clock: Clock,
        past: Past | None = None,
        on_done: Callable[[str | None], None] = lambda name: None,
    ) -> None:
        self.options, self.past = options, past or Past()
        self.phase: Phase = "dealing"
        self.clock, self._on_done = GameClock(clock), on_done
        self.pacing = Pacing("clock" if options.is_for_a_class else "players", clock)
        self.seats = Seats(seats, always_open=options.is_for_a_class)
        self.presence = Presence(self.seats, clock)
        self.scores = Scoreboard(self.seats.all)
        self.dealer = Dealer(options.variant, options.deck_seed, options.first_hands)
        self.dealer.given.extend(self.past.due)
        self.dealer.ladder = Ladder(self.past.attempts) if options.ladder and self.past.is_known else None
        self.histories: defaultdict[str, PlayerHistory] = defaultdict(PlayerHistory, self.past.histories)
        self.earlier_results = self._skip_what_all_have_played()
        self.hands_skipped = len(self.earlier_results)
        self.hand_state = HandState(Hand(cards=(), number=self.hands_skipped))
        self.held_back: Hand | None = None  # dealt during a pause, or while nobody was connected
        self.last_result: Result | None = None
        self.ending: Ending | None = None  # unless it was cut short from outside
        self.summary: Summary | None = None

    @property
    def hand(self) -> Hand:
        """The cards, and who may move now."""
        movers, open_table = self.seats.movers, self.seats.open_table
        player = "" if open_table else self.seats.turn_holder
        return self.hand_state.hand.model_copy(
            update={"player": player, "movers": tuple(movers), "open_table": open_table}
        )

    @property
    def standings(self) -> Standings:
        return self.scores.standings(leaving_out=self.seats.removed)

    @property
    def wants_a_deal(self) -> bool:
        return self.phase == "dealing" and not (self._is_waiting or self.held_back)

    @property
    def has_a_hand_to_come(self) -> bool:
        """Whether the hand in play will be followed by one from the deck, unless the game is cut short."""
        return self.in_play() and not self.options.review and self.hand_state.hand.number != self.options.hand_limit

    @property
    def deadline(self) -> Deadline | None:
        """The next moment at which the game goes on by itself. Peter must then give it a Notice of that kind."""
        options, hand = self.options, self.hand_state.hand
        if seconds := self._seconds_for_the_result:
            return Deadline("next", hand.number, self.pacing.clock, seconds)
        deadlines = []
        if self.phase == "playing" and options.minutes:
            deadlines.append(Deadline("sprint", hand.number, self.clock, 60 * options.minutes))
        if self.phase == "playing" and options.seconds:
            deadlines.append(Deadline("time", hand.number, self.clock, hand.dealt_at + options.seconds))
        if self.phase == "playing" and (moment := self.presence.end_of_waiting) is not None:
            deadlines.append(Deadline("patience", hand.number, self.presence.clock, moment))
        return min(deadlines, key=lambda deadline: deadline.moment - deadline.clock.now(), default=None)

    @property
    def _is_waiting(self) -> bool:
        return self.pacing.paused or self.presence.nobody_is_connected

    @property
    def _seconds_for_the_result(self) -> float | None:
        if self.phase != "showing" or not self.last_result:
            return None
        return self.pacing.seconds_for(self.last_result, self.seats)

    @property
    def is_abandoned(self) -> bool:
        """Whether a player may start another game in this one's place. Only the host ends a class's game."""
        return self.phase != "over" and not self.options.is_for_a_class and self.presence.is_abandoned

    @property
    def players_with_a_next_button(self) -> list[str]:
        """The players who can press Next at a result."""
        names = [seat.name for seat in self.seats.playing if seat.has_a_next_button]
        return list(filter(self.presence.is_connected, names))

    def in_play(self, number: int | None = None) -> bool:
        """Tell whether a move for this hand still counts. One that names no hand is for the hand on the table."""
        return self.phase == "playing" and number in (None, self.hand_state.hand.number)

    def is_in_the_hand(self, name: str) -> bool:
        return self.in_play() and name not in self.hand_state.done and not self.seats.has_gone(name)

    def may_go_on(self, name: str) -> bool:
        """Tell whether this player may end the hand for all: she is done, and has waited long enough for the others."""
        if not self.in_play() or name not in self.hand_state.done or self.options.is_for_a_class:
            return False
        seconds_waited = self.clock.now() - self.hand_state.hand.dealt_at - self.hand_state.done[name].seconds
        return seconds_waited >= PATIENCE_SECONDS or not any(map(self.presence.is_active, self.presence.awaited))

    def accepts(self, answer: Answer, name: str) -> bool:
        """Tell whether this answer is to be judged at all."""
        return (
            self.in_play(answer.number)
            and self.is_in_the_hand(name)
            and not (answer.raced and self.hand_state.conceded)
        )

    def judging(self) -> AbstractContextManager[None]:
        """Stop the clock while an answer is judged. At an open table it runs on, as the others are still thinking."""
        return nullcontext() if self.seats.open_table else self.clock.stopped()

    # The start and the end

    def _skip_what_all_have_played(self) -> list[Result]:
        """Skip the first hands of a daily game if all the players have played them. Give their saved results."""
        played = {seat.name: self.histories[seat.name].daily for seat in self.seats.playing if seat.person}
        is_new = [any(hand_key(*hand) not in own for own in played.values()) for hand in self.dealer.given]
        results = []
        for _ in range(is_new.index(True) if self.options.daily and any(is_new) else 0):
            hand = self.dealer.deal()
            parts = {name: Part(**own[hand_key(hand.cards, hand.target)]._asdict()) for name, own in played.items()}
            results.append(Result(hand=hand, outcome=parts[self.seats.first_person].outcome, parts=parts))
            self.scores.count(results[-1].outcome, parts)
        return results

    def start(self) -> Updates:
        return self._deal_or_end()

    def begin(self, dealt: Hand, number: int | None = None) -> Updates:
        """Put the hand on the table, under the next number. A learner's DealCards need give only its cards."""
        if self.phase != "dealing":
            return []
        self.held_back = dealt if self._is_waiting else None
        if self.held_back:
            return []
        details = {
            "number": number or self.hand_state.hand.number + 1,
            "target": dealt.target if "target" in dealt.model_fields_set else self.options.target,
            "suits": dealt.suits if len(dealt.suits) == len(dealt.cards) else suits_for(dealt.cards),
            "dealt_at": self.clock.now(),
        }
        self.hand_state = HandState(hand := dealt.model_copy(update=details))
        self.presence.begin_a_hand()
        if pace := self.options.timer_pace:
            self.hand_state.race_ends = hand.dealt_at + race_seconds(hand.cards, pace)
        self.hand_state.hand_count = self._count_the_hands()
        self.seats.open_hand(hand.number)
        for seat in self.seats.playing:
            self.scores.add(seat.name)
        for name in self.seats.movers:
            self._note_a_turn(name)
        self._enter("playing")
        return self._with_consequences(self.hand)

    def end(self, ending: Ending | None = None) -> Updates:
        """End the game. The hand in play counts only for those who are done with it, and `_counted_as_missing_it`."""
        if self.phase == "over":
            return []
        updates: Updates = [self._end_the_hand(excusing_all=True)] if self._counts_for_somebody else []
        self.ending = ending
        self._enter("over")
        return [*updates, ending] if ending else updates

    def sum_up(self, remarks: tuple[Phrase | str, ...] = ()) -> Updates:
        """End the game and give its summary, only once however many ask."""
        if self.summary:
            return []
        updates, standings, latest = self.end(), self.standings, tuple(self.scores.latest)
        replayed = len(self.histories[self.seats.first_person].daily) > self.hands_skipped
        rung = self.dealer.ladder.rung if self.dealer.ladder else None
        self.summary = Summary(standings=standings, latest=latest, replayed=replayed, rung=rung, remarks=remarks)
        return [*updates, self.summary]

    # The players' moves, and Gauss's

    def answer(self, answer: Answer, verdict: Verdict, name: str) -> Updates:
        if not self.accepts(answer, name):
            return []
        if answer.author == "player":
            self._note_a_move(name)
        if not verdict.correct:
            return self._refuse(answer, verdict, name)
        expression = answer.expression and (verdict.expression or answer.expression)
        if answer.author != "player":
            return self._show_result(self._end_the_hand_by_gauss(answer, expression, name))
        self.hand_state.solvers[name] = expression
        self._finish(name, "solved", answer.arrived)
        if self.options.is_for_a_class:  # the hand goes on for the others
            return self._with_consequences(self._take_out_of_turn(name, "solved"))
        return self._show_result(self._end_the_hand())

    def give_up(self, name: str, outcome: Outcome = "skipped") -> Updates:
        if not self.is_in_the_hand(name):
            return []
        self._note_a_move(name)
        if not self.seats.open_table:
            return self._show_result(self._end_the_hand())
        self._finish(name, outcome)
        return self._with_consequences(self._take_out_of_turn(name, "out"))

    def pass_on(self, name: str) -> Updates:
        """Pass the turn to the next at the keyboard. When all there have passed, they give up."""
        if not self.is_in_the_hand(name):
            return []
        self._note_a_move(name)
        self.hand_state.passed.add(name)
        at_this_keyboard = list(filter(self.is_in_the_hand, self.seats.sharing_with(name)))
        if not self.hand_state.passed.issuperset(at_this_keyboard):
            return [self._take_out_of_turn(name, "passed")]
        return [update for player in at_this_keyboard for update in self.give_up(player)]

    def ask_for_help(self, name: str, prodigy: str) -> Updates:
        """Take a call for help. In a race against Gauss, the player thereby gives the race up.

        At an open table it only puts that player out of the hand, as the others are still thinking.
        """
        if self.seats.open_table or not self.in_play():
            return self.give_up(name, "helped")
        self._note_a_move(name)
        self.hand_state.conceded = True
        return [Concession(name=name, prodigy=prodigy, number=self.hand_state.hand.number)]

    def charge_for_hint(self, hint: Hint, name: str) -> Updates:
        """Charge the asker for a hint. The others at that keyboard have seen it, but it is not held against them."""
        if not self.is_in_the_hand(name):
            return []
        if hint.cost:
            self.hand_state.penalties[name] += hint.cost
            self.hand_state.hints[name] += 1
            self.hand_state.saw_a_hint.update(set(self.seats.sharing_with(name)) - {name})
        self._note_a_move(name)
        return []

    # Coming and going, the host and the clock

    def join(self, seat: Seat) -> Updates:
        if self.phase == "over":
            return []
        self.seats.add(seat)
        self.presence.connect(seat.name)
        self.presence.note_activity(seat.name)
        if self.phase != "showing":  # or with the next hand, if there is one
            self.scores.add(seat.name)
        turn_to = ""
        if not self.seats.turn_at_keyboard_of(seat.name):
            self.seats.give_turn(seat.name, self.hand_state.done)
            turn_to = self.seats.turn_at_keyboard_of(seat.name) if len(self.seats.sharing_with(seat.name)) > 1 else ""
        self._note_a_turn(self.seats.turn_at_keyboard_of(seat.name))
        return self._with_consequences(Seating(name=seat.name, change="joined", turn_to=turn_to))

    def take_notice(self, notice: Notice) -> Updates:
        name, is_seated = notice.name, self.seats.is_playing(notice.name)
        if notice.kind == "remove":
            return self._remove(name)
        if notice.kind == "restore":
            return self._restore(name)
        if self.phase == "over":
            return []
        match notice.kind:
            case "offline" if is_seated:
                self.presence.disconnect(name)
                return self._with_consequences(PRESENCE_CHANGE)
            case "back" if is_seated:
                self.presence.connect(name)
                return self._with_consequences(PRESENCE_CHANGE)
            case "patience":
                return self._with_consequences(PRESENCE_CHANGE)
            case "active" if is_seated:
                was_active = self.presence.is_active(name)
                self.presence.note_activity(name)
                return [] if was_active else [PRESENCE_CHANGE]
            case "step" if self.in_play(notice.number) and self.is_in_the_hand(name):
                self._note_a_move(name)
            case "go_on" if self.in_play(notice.number) and self.may_go_on(name):
                return self._show_result(self._end_the_hand(excusing_all=True))
            case "leave" if is_seated:
                self.seats.all[name].status = "left"
                return self._with_consequences(self._take_out_of_turn(name, "left"))
            case "time" | "skip" if self.in_play(notice.number):
                self.hand_state.cut_short_by = notice.kind
                return self._show_result(self._end_the_hand(excusing_all=notice.kind == "skip"))
            case "next" if self._is_showing(notice.number):
                self.pacing.paused = False
                return self._deal_or_end()
            case "read" if self._is_showing(notice.number):
                self.pacing.have_read.add(name)
                return self._with_consequences(PaceChange(change="read"))
            case "pause" | "resume" if self.pacing.paused != (notice.kind == "pause"):
                self.pacing.paused = not self.pacing.paused
                return self._with_consequences(PaceChange(change=notice.kind))
            case "pace" if notice.set_by and notice.set_by != self.pacing.set_by:
                self.pacing.set_by = notice.set_by
                return self._with_consequences(PaceChange(change="pace"))
            case "sprint":
                is_unfinished = self.in_play() and not self._counts_for_somebody
                return self.end(Ending(reason="time_up", unfinished=self.hand_state.hand if is_unfinished else None))
            case "end":
                self.hand_state.cut_short_by = "end"
                return self.end(Ending(by_the_host=True))
            case "replace":
                return self.end(Ending(reason="replaced")) if self.is_abandoned else [PRESENCE_CHANGE]
        return []

    def _remove(self, name: str) -> Updates:
        """Take a player out of the ranking. This is announced even if they played only in an earlier game."""
        if not (seat := self.seats.find(name)):
            return [Seating(name=name, change="removed")]
        seat.status = "removed"
        return self._with_consequences(self._take_out_of_turn(seat.name, "removed"))

    def _restore(self, name: str) -> Updates:
        """Undo a removal. Nothing of the player's was deleted, so their points are back."""
        seat = self.seats.find(name)
        if seat and seat.status == "removed":
            seat.status = "left"
        return [Seating(name=name, change="restored")]

    def _note_a_move(self, name: str) -> None:
        self.hand_state.moved.add(name)
        self.presence.note_activity(name)

    # From phase to phase

    def _is_showing(self, number: int | None) -> bool:
        return self.phase == "showing" and number in (None, self.hand_state.hand.number)

    def _enter(self, phase: Phase) -> None:
        if self.phase == "playing" or phase == "over":
            self._on_done(None)
        self.phase = phase
        self._update_the_clocks()

    def _update_the_clocks(self) -> None:
        self.clock.hold(self.phase in ("dealing", "showing") or (self.in_play() and self._is_waiting))
        self.presence.clock.hold(self._is_waiting)
        self.pacing.clock.hold(self._seconds_for_the_result is None)

    def _with_consequences(self, update: BaseModel) -> Updates:
        """Give this update and those that follow from it, such as the end of a hand that waits for nobody any more."""
        self._update_the_clocks()
        if self.presence.nobody_is_left:
            return [update, *self.end(Ending())]
        if self.held_back:
            return [update, *self.begin(self.held_back)]
        if self.in_play() and self.seats.open_table and not self.presence.awaited:
            return [update, *self._show_result(self._end_the_hand())]
        if self.phase == "showing" and self.pacing.all_have_read(self.players_with_a_next_button):
            return [update, *self._deal_or_end()]
        return [update]

    def _show_result(self, result: Result) -> Updates:
        self.pacing.show_a_result()
        self._enter("showing")
        return [result] if self.options.served else [result, *self._deal_or_end()]

    def _deal_or_end(self) -> Updates:
        """Get ready for the next hand, or end the game if there is none."""
        hand, due = self.hand_state.hand, self.dealer.given
        if hand.number == self.options.hand_limit:
            return self.end(Ending(reason="last_hand"))
        if self.options.review and not due:
            is_any_due = any(history.due for name, history in self.histories.items() if name in self.standings.scores)
            reason: EndReason = "some_due" if is_any_due else "nothing_due"
            return self.end(Ending(reason=reason if self.past.is_known else "past_unknown"))
        if self.options.review and due[0] == (hand.cards, hand.target):
            return self.end(Ending(reason="due_later"))  # its solution is still in sight
        self._enter("dealing")
        return []

    def _count_the_hands(self) -> int | None:
        """Give the number of hands that the game will have, if that is known. A review grows with each miss."""
        limit = self.options.hand_limit
        if not self.options.review:
            return limit
        due = self.hand_state.hand.number + len(self.dealer.given)
        return min(due, limit or due)

    # Within a hand

    def _refuse(self, answer: Answer, verdict: Verdict, name: str) -> Updates:
        """Refuse an answer. A mistake costs a point and passes the turn on; unreadable text does neither."""
        if answer.author != "player":
            return [Refusal(**dict(verdict), answer=answer, name=name, player=self.hand.player)]
        if verdict.is_a_mistake:
            self._note_a_turn(name)
            self.hand_state.passed.discard(name)
            self.hand_state.penalties[name] += MISTAKE_COST
            self.hand_state.mistakes[name] += 1
            self._pass_turn(name)
        turn = self.seats.turn_at_keyboard_of(name)
        passed_on = verdict.is_a_mistake and turn != name
        refusal = Refusal(**dict(verdict), answer=answer, name=name, player=turn, passed_on=passed_on)
        if answer.expression is None and self.seats.open_table:  # they now know that there is a solution
            return [refusal, *self.give_up(name)]
        return [refusal]

    def _note_a_turn(self, name: str) -> None:
        """Count a player among those who have a turn at this hand."""
        if name:
            self.hand_state.had_a_turn[name] = self.seats.all[name].person

    def _finish(self, name: str, outcome: Outcome, at: float | None = None) -> None:
        self._note_a_turn(name)
        self.hand_state.done[name] = self.hand_state.part_of(name, outcome, self.clock.now() if at is None else at)

    def _pass_turn(self, name: str) -> str:
        self.seats.pass_turn(name, self.hand_state.done)
        self._note_a_turn(holder := self.seats.turn_at_keyboard_of(name))
        return holder

    def _take_out_of_turn(self, name: str, change: Change) -> Seating:
        """Stop this player's prompt and, if she has the turn, pass it to the next player at her keyboard."""
        self._on_done(name)
        has_the_turn = self.seats.turn_at_keyboard_of(name) == name
        return Seating(name=name, change=change, turn_to=self._pass_turn(name) if has_the_turn else "")

    @property
    def _counts_for_somebody(self) -> bool:
        return self.in_play() and bool(self.hand_state.done or self._counted_as_missing_it())

    def _counted_as_missing_it(self) -> set[str]:
        """Name those for whom the hand counts as missed, although it was cut short or they have left.

        They were trying it when the host cut it short, or have had a hint for a hand that they will be dealt again.
        """
        missed: set[str] = set()
        if self.hand_state.cut_short_by in ("skip", "end"):
            missed.update(filter(self.presence.is_connected, self.hand_state.moved))
        if self.options.review or self.options.daily:
            missed.update(self.hand_state.hints)
        return missed & self.hand_state.had_a_turn.keys()

    @property
    def _not_there(self) -> set[str]:
        return {name for name in self.hand_state.had_a_turn if not self.presence.is_there(name)}

    @property
    def _first_solver(self) -> str:
        return next((name for name in self.hand_state.solvers if self.seats.all[name].status != "removed"), "")

    def _end_the_hand(self, excusing_all: bool = False) -> Result:
        """End the hand, and give it to whoever solved it first. It does not count for a player who is excused."""
        excused = set(self.seats.all) if excusing_all else self._not_there
        if first := self._first_solver:
            return self._score("solved", excused, first, "player", self.hand_state.solvers[first])
        return self._score("skipped", excused)

    def _end_the_hand_by_gauss(self, answer: Answer, expression: str | None, name: str) -> Result:
        if self._first_solver:  # he is not the first
            return self._end_the_hand()
        if answer.raced:
            return self._score("lost", self._not_there, name, answer.author, expression)
        self.presence.note_activity(self.seats.turn_holder)  # that player's call for help went to Gauss alone
        return self._score("helped", self._not_there, "", answer.author, expression)

    def _score(
        self, outcome: Outcome, excused: set[str], winner: str = "", author: str = "", expression: str | None = None
    ) -> Result:
        hand, now = self.hand, self.clock.now()
        for_the_rest = outcome
        if outcome == "solved":  # in a class nobody takes a hand from the others: their time has run out
            for_the_rest = "skipped" if self.options.is_for_a_class else "lost"
        bonus_for = self._first_solver if self.options.is_for_a_class else ""
        parts = self.hand_state.parts(for_the_rest, excused - self._counted_as_missing_it(), now, bonus_for)
        parts = {name: self._add_to_the_history(name, part, outcome) for name, part in parts.items()}
        self.scores.count(outcome, parts)
        parts_of_the_removed = {name: parts.pop(name) for name in self.seats.removed & parts.keys()}
        won = parts[winner] if outcome == "solved" else None
        hints = won.hints if won else max(self.hand_state.hints.values(), default=0)
        is_for_all = self.options.is_for_a_class or self.hand_state.cut_short_by == "skip"  # then no hand comes twice
        if self.options.review and parts and not is_for_all and (not won or hints):
            self.dealer.give(hand.cards, hand.target)
        result = Result(
            hand=hand,
            outcome=outcome,
            winner=winner,
            author=author,
            expression=expression,
            points=won.points if won else 0,
            seconds=won.seconds if won else now - hand.dealt_at,
            hints=hints,
            parts=parts,
            parts_of_the_removed=parts_of_the_removed,
            cut_short_by=self.hand_state.cut_short_by,
            standings=self.standings,
        )
        self.last_result = result.model_copy(update={"rung": self._update_the_ladder(result)})
        return self.last_result

    def _add_to_the_history(self, name: str, part: Part, outcome: Outcome) -> Part:
        """Give a player's part with what it counts for, and keep their history up to date."""
        history, hand = self.histories[name], self.hand_state.hand_key
        lost_to_a_friend = (outcome, part.outcome) == ("solved", "lost")
        counts = what_counts(history, hand, self.options.review, name in self.hand_state.saw_a_hint, lost_to_a_friend)
        if self.options.review:
            due = history.due - {hand} if part.is_unaided else history.due | {hand}
            self.histories[name] = history._replace(due=due)
        return part.model_copy(update={"counts": counts})

    def _update_the_ladder(self, result: Result) -> int | None:
        ladder, part = self.dealer.ladder, result.parts.get(self.seats.first_person)
        if ladder and part and part.counts.is_rated:
            ladder.count(result.hand, part)
        return ladder.rung if ladder else None
