"""The only state of a game: the hand, the seats, who may move, the scores and the clock. Peter owns it."""

import math
from collections import Counter, deque
from collections.abc import Iterable

from points24.rules.clock import Clock, GameClock
from points24.rules.dealer import Dealer, Past
from points24.rules.difficulty import difficulty
from points24.rules.hand import Hand
from points24.rules.hints import Hint
from points24.rules.judge import Answer, Refusal, Verdict
from points24.rules.ladder import Attempt, Ladder
from points24.rules.levels import DAILY_HANDS
from points24.rules.news import Change, Ending, Seating, Summary, Welcome
from points24.rules.options import Options
from points24.rules.phrase import Phrase
from points24.rules.score import FIRST_BONUS, MISTAKE_COST, Outcome, Part, Result, Score, Standings, points_after
from points24.rules.seats import Seat, Seats


class Game:
    """A review plays only the hands that are due, each until it is solved unaided. A ladder is the first seat's."""

    def __init__(self, options: Options, seats: Iterable[Seat], clock: Clock, past: Past | None = None) -> None:
        self.past = past or Past()
        self.options, self.clock = options, GameClock(clock)
        self.seats = Seats(seats, always_open=bool(options.seconds))
        self.dealer = Dealer(options.variant, options.deck_seed, options.first_hands)
        self.dealer.given.extend(self.past.due)
        self.dealer.ladder = Ladder(self.past.attempts) if options.ladder else None
        self.scores = {name: Score() for name in self.seats.all}
        self.gauss_wins = 0
        self.latest: deque[Outcome] = deque(maxlen=DAILY_HANDS)
        self.playing = False  # a hand is on the table
        self.waiting = False  # every person is away, so the clock stands still
        self.solvers: dict[str, str | None] = {}  # where everyone may score: this hand's answers, in order
        self._break_is_due = False
        self._dealt = Hand(cards=(), number=0)
        self._penalties: Counter[str] = Counter()  # of all who have had a turn at this hand
        self._hints: Counter[str] = Counter()
        self._done: dict[str, Part] = {}  # those who are out of this hand
        self._passed: set[str] = set()

    @property
    def hand(self) -> Hand:
        """The cards, and who may move now."""
        movers, open_table = self.seats.movers, self.seats.open_table
        player = "" if open_table else self.turn_holder
        return self._dealt.model_copy(update={"player": player, "movers": tuple(movers), "open_table": open_table})

    @property
    def turn_holder(self) -> str:
        """Whose move it is, if it names no sender."""
        return next(iter(self.seats.movers), "")

    @property
    def standings(self) -> Standings:
        return Standings(scores=self.scores, gauss_wins=self.gauss_wins)

    @property
    def ending(self) -> Ending | None:
        """Why the game cannot go on."""
        if self._deserted():
            return Ending()
        if self.playing:
            return None
        if self._dealt.number == self.options.hand_limit:
            return Ending(reason="last_hand")
        if self.options.review and not self.dealer.given:
            return Ending(reason="nothing_due")
        if self.options.review and self.dealer.given[0] == (self._dealt.cards, self._dealt.target):
            return Ending(reason="due_later")  # its solution is still in sight
        return None

    @property
    def all_are_out(self) -> bool:
        """A hand waits for nobody who is away, and for a guest only if there is nobody else."""
        if not (self.playing and self.seats.open_table) or self.waiting or self._deserted():
            return False
        regulars = {name for name, seat in self.seats.all.items() if not seat.guest}
        awaited = (regulars or set(self.seats.all)) - self.seats.away
        return awaited.isdisjoint(self.seats.movers)

    def in_play(self, number: int | None) -> bool:
        """Whether a move for this hand still counts. One that names no hand is for the hand on the table."""
        return self.playing and number in (None, self._dealt.number)

    def is_out(self, name: str) -> bool:
        return name in self._done or name in self.seats.gone

    def welcome(self) -> Welcome:
        players, open_table = tuple(seat.name for seat in self.seats.present), self.seats.open_table
        return Welcome(options=self.options, clock=self.clock, players=players, open_table=open_table)

    def finish(self, remarks: tuple[Phrase | str, ...]) -> Summary:
        self.playing = False
        latest = tuple(self.latest)
        return Summary(standings=self.standings, latest=latest, replayed=self.past.played_daily, remarks=remarks)

    def join(self, seat: Seat) -> Seating:
        self.seats.add(seat)
        self.scores.setdefault(seat.name, Score())
        if not self.seats.turn_beside(seat.name):
            self.seats.give_turn(seat.name, self._done)
        self._note_turn(seat.name)
        return self._seating(seat.name, "joined")

    def leave(self, name: str) -> Seating:
        self.seats.gone.add(name)
        return self._step_aside(name, "left")

    def remove(self, name: str) -> Seating:
        """The player leaves no trace in the game."""
        self.seats.gone.add(name)
        for by_name in (self.scores, self.solvers, self._done, self._penalties):
            by_name.pop(name, None)
        return self._step_aside(name, "removed")

    def step_away(self, name: str) -> Seating:
        self.seats.away.add(name)
        return self._seating(name, "away")

    def come_back(self, name: str) -> Seating:
        self.seats.away.discard(name)
        return self._seating(name, "back")

    async def take_a_break(self) -> None:
        """Once after each hand, for all to see how it ended."""
        if self._break_is_due:
            self._break_is_due = False
            await self.clock.stand_still(self.options.break_seconds)

    def begin(self, hand: Hand) -> Hand:
        """Put the hand on the table."""
        self._dealt, self.playing = hand.model_copy(update={"dealt_at": self.clock.now()}), True
        self._penalties, self._hints, self._done = Counter(), Counter(), {}
        self._passed = set()
        self.seats.open_hand(hand.number)
        for name in self.seats.movers:
            self._note_turn(name)
        return self.hand

    def charge(self, hint: Hint, name: str) -> None:
        if name in self.seats.gone:
            return
        self._penalties[name] += hint.cost
        for reader in self.seats.sharing_with(name):
            self._hints[reader] += bool(hint.cost)

    def refuse(self, answer: Answer, verdict: Verdict, name: str) -> Refusal:
        """A player's wrong answer costs a point and passes their keyboard on. A slip does neither."""
        if answer.author != "player":
            return Refusal(**dict(verdict), answer=answer, player=self.hand.player)
        if verdict.is_a_mistake:
            self._passed.discard(name)
            self._penalties[name] += MISTAKE_COST
            self.seats.pass_turn(name, self._done)
            self._note_turn(name)
        turn = self.seats.turn_beside(name)
        return Refusal(**dict(verdict), answer=answer, player=turn, passed_on=verdict.is_a_mistake and turn != name)

    def pass_on(self, name: str) -> Seating | None:
        """To the next at the keyboard. None when all there have passed."""
        self._passed.add(name)
        if all(other in self._passed or self.is_out(other) for other in self.seats.sharing_with(name)):
            return None
        return self._step_aside(name, "passed")

    def put_out(self, name: str, outcome: Outcome) -> Seating:
        self._penalties.setdefault(name, 0)
        self._done[name] = self._part(name, outcome)
        return self._step_aside(name, "out")

    def credit(self, answer: Answer, verdict: Verdict, name: str) -> Seating:
        """A right answer in a hand that goes on for the others."""
        bonus = 0 if self.solvers else FIRST_BONUS
        self.solvers[name] = _expression(answer, verdict)
        self._solve(name, bonus)
        return self._step_aside(name, "solved")

    def accept(self, answer: Answer, verdict: Verdict, sender: str) -> Result:
        expression = _expression(answer, verdict)
        if answer.author == "player":
            self._solve(sender)
            return self._end("solved", sender, answer.author, expression)
        if self.solvers:  # Gauss is not the first
            return self.give_up()
        if answer.raced:
            self.gauss_wins += 1
            return self._end("lost", sender, answer.author, expression)
        return self._end("helped", "", answer.author, expression)

    def give_up(self) -> Result:
        """End the hand for those who are still in it."""
        if not self.solvers:
            return self._end("skipped")
        first = next(iter(self.solvers))
        return self._end("solved", first, "player", self.solvers[first])

    def call_off(self) -> Result:
        """Likewise, but it counts against none of them."""
        self._penalties = Counter({name: self._penalties[name] for name in self._done})
        return self.give_up()

    def _solve(self, name: str, bonus: int = 0) -> None:
        penalty = self._penalties.setdefault(name, 0)
        self._done[name] = self._part(name, "solved", points_after(penalty) + bonus)

    def _deserted(self) -> bool:
        """The last person has left or, at a table without people, the last program."""
        if not self.seats.gone:
            return False
        people = {name for name, seat in self.seats.all.items() if seat.person}
        return (people or set(self.seats.all)) <= self.seats.gone

    def _step_aside(self, name: str, change: Change) -> Seating:
        if self.seats.turn_beside(name) != name:
            return self._seating(name, change)
        self.seats.pass_turn(name, self._done)
        self._note_turn(name)
        return self._seating(name, change, turn_to=self.seats.turn_beside(name))

    def _seating(self, name: str, change: Change, turn_to: str = "") -> Seating:
        was_waiting, self.waiting = self.waiting, self.seats.all_are_away
        if self.waiting and not was_waiting:
            self.clock.stop()
        elif was_waiting and not self.waiting:
            self.clock.resume()
        return Seating(name=name, change=change, hand=self.hand, turn_to=turn_to, standings=self.standings)

    def _note_turn(self, name: str) -> None:
        """Whoever now has this player's keyboard has had a turn at the hand."""
        if holder := self.seats.turn_beside(name):
            self._penalties.setdefault(holder, 0)

    def _part(self, name: str, outcome: Outcome, points: int = 0) -> Part:
        seconds, person = self.clock.now() - self._dealt.dealt_at, self.seats.all[name].person
        return Part(outcome=outcome, points=points, seconds=seconds, hints=self._hints[name], person=person)

    def _end(self, outcome: Outcome, winner: str = "", author: str = "", expression: str | None = None) -> Result:
        self.playing, self.solvers = False, {}
        self._break_is_due = bool(self.options.break_seconds)
        for_the_rest: Outcome = "lost" if outcome == "solved" else outcome
        absent = self.seats.gone | self.seats.away
        stayed = [name for name in self._penalties if name in self._done or name not in absent]
        parts = {name: self._done.get(name) or self._part(name, for_the_rest) for name in stayed}
        for name, part in parts.items():
            self.scores[name] = self.scores[name].plus(part)
        self.latest.append(outcome)

        won = parts[winner] if outcome == "solved" else None
        hints = won.hints if won else max(self._hints.values(), default=0)
        if self.options.review and (not won or hints):
            self.dealer.give(self._dealt.cards, self._dealt.target)
        return Result(
            hand=self.hand,
            outcome=outcome,
            winner=winner,
            author=author,
            expression=expression,
            points=won.points if won else 0,
            seconds=won.seconds if won else self.clock.now() - self._dealt.dealt_at,
            hints=hints,
            parts=parts,
            standings=self.standings,
            rung=self._climb(parts),
        )

    def _climb(self, parts: dict[str, Part]) -> int | None:
        """Being beaten by another player says nothing of one's level."""
        if not (ladder := self.dealer.ladder):
            return None
        part, predicted = parts.get(next(iter(self.seats.all), "")), difficulty(self._dealt.cards)
        if part and predicted < math.inf and (part.outcome != "lost" or self.options.race):
            ladder.climb(Attempt(predicted, part.outcome, part.hints, part.seconds))
        return ladder.rung


def _expression(answer: Answer, verdict: Verdict) -> str | None:
    """In plain symbols. None for a claim that there is no solution."""
    return answer.expression and (verdict.expression or answer.expression)
