"""The table as everyone can see it: a live view of Peter's Game, through which nothing can be changed."""

from typing import Annotated, Literal

from pydantic import Field

from points24.rules.counting import what_counts
from points24.rules.hand import Hand
from points24.rules.options import Options
from points24.rules.play.clock import Clock, ClockView
from points24.rules.play.game import Game, Phase
from points24.rules.play.pacing import PaceSetter
from points24.rules.play.payloads import AS_IT_IS, Ending, Narration
from points24.rules.play.seats import Seat
from points24.rules.score import Result, Standings

SeatState = Literal["playing", "out", "solved", "away", "left"]


class GameView:
    def __init__(self, game: Game, judge: str = "") -> None:
        self._game = game
        self.judge = judge  # Peter's name

    @property
    def options(self) -> Options:
        return self._game.options

    @property
    def phase(self) -> Phase:
        return self._game.phase

    @property
    def hand(self) -> Hand:
        return self._game.hand

    @property
    def hand_count(self) -> int | None:
        """How many hands the game has, if that is known."""
        return self._game.hand_state.hand_count

    @property
    def replayers(self) -> list[str]:
        """The players who have played a hand of this daily game that it deals again."""
        return [name for name in self._game.seats.all if len(self._game.histories[name].daily) > self.hands_skipped]

    @property
    def hands_skipped(self) -> int:
        """How many hands of a daily game were skipped, as all the players had played them before."""
        return self._game.hands_skipped

    @property
    def earlier_results(self) -> list[Result]:
        """The results of those hands."""
        return list(self._game.earlier_results)

    def is_saved_for(self, name: str) -> bool:
        """Tell whether the hand on the table would be saved for this player."""
        return what_counts(self._game.histories[name], self._game.hand_state.hand_key).is_saved

    @property
    def open_table(self) -> bool:
        return self._game.seats.open_table

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self._game.seats.playing]

    @property
    def standings(self) -> Standings:
        return self._game.standings

    @property
    def last_result(self) -> Result | None:
        return self._game.last_result

    @property
    def clock(self) -> ClockView:
        return ClockView(self._game.clock)

    @property
    def ending(self) -> Ending | None:
        return self._game.ending

    @property
    def paused(self) -> bool:
        return self._game.pacing.paused

    @property
    def pace_setter(self) -> PaceSetter:
        return self._game.pacing.set_by

    def has_read(self, name: str) -> bool:
        """Tell whether this player has pressed Next at the result that is showing."""
        return name in self._game.pacing.have_read

    @property
    def still_reading(self) -> list[str]:
        """The players who have yet to press Next at the result that is showing."""
        return [name for name in self._game.players_with_a_next_button if not self.has_read(name)]

    def rung_of(self, name: str) -> int | None:
        """Give this player's rung, if the game is on their ladder."""
        ladder = self._game.dealer.ladder
        return ladder.rung if ladder and name == self._game.seats.first_person else None

    def in_play(self, number: int | None = None) -> bool:
        return self._game.in_play(number)

    def may_move(self, name: str) -> bool:
        seats = self._game.seats
        return self.in_play() and name in seats.all and seats.turn_at_keyboard_of(name) == name

    @property
    def awaited(self) -> list[str]:
        """The players for whom the hand waits."""
        return self._game.presence.awaited if self.in_play() else []

    def has_a_seat_for(self, name: str) -> bool:
        """Tell whether a game is on that ranks this name, in any spelling. One who has left it is still ranked."""
        return self.phase != "over" and self._game.seats.find(name) is not None

    def is_playing(self, name: str) -> bool:
        """Tell whether this player has a seat, and has neither left nor been removed."""
        return self._game.seats.is_playing(name)

    def is_connected(self, name: str) -> bool:
        return self._game.presence.is_connected(name)

    def has_acted_in_this_hand(self, name: str) -> bool:
        return self._game.presence.has_acted_in_this_hand(name)

    @property
    def is_abandoned(self) -> bool:
        return self._game.is_abandoned

    def may_go_on(self, name: str) -> bool:
        return self._game.may_go_on(name)

    def keyboard_of(self, name: str) -> list[str]:
        """List everyone at this player's keyboard. An empty name stands for whoever has the turn."""
        seats = self._game.seats
        name = name or seats.turn_holder
        return list(seats.sharing_with(name)) if name in seats.all else [name]

    def state_of(self, name: str) -> SeatState:
        seats, part = self._game.seats, self._game.hand_state.done.get(name)
        if seats.has_gone(name):
            return "left"
        if part:
            return "solved" if part.outcome == "solved" else "out"
        return "away" if self.is_playing(name) and not self.is_connected(name) else "playing"

    def seconds_left(self) -> dict[str, float]:
        """Give the seconds left of a race, of a timed hand and of a sprint: whichever this game has."""
        options, in_play, ends = self.options, self._game.hand_state, {}
        if in_play.race_ends is not None:
            ends["race"] = in_play.race_ends
        if options.seconds:
            ends["hand"] = in_play.hand.dealt_at + options.seconds
        if options.minutes:
            ends["sprint"] = 60 * options.minutes
        return {timer: max(0, end - self.clock.now()) for timer, end in ends.items()}

    def after_the_deal(self, hand: Hand, player: str = "") -> "GameView":
        """Give the table with these cards on it. A judge of a learner's own keeps no Game, so one is made for them."""
        if self.judge and self.phase != "over":
            return self
        if "number" not in hand.model_fields_set and self.phase != "over":
            hand = hand.model_copy(update={"number": self.hand.number + 1})
        return self._with_only(hand, player)

    def view_for_hand(self, hand: Hand, player: str = "") -> "GameView":
        """Give a view that has this hand on it. That is a new one only if a role is run alone, with no judge."""
        own = self._game.hand_state.hand
        is_on_the_table = (own.number, own.cards) == (hand.number, hand.cards)
        return self if self.judge or is_on_the_table else self._with_only(hand, player)

    def _with_only(self, hand: Hand, player: str) -> "GameView":
        game = Game(self.options, [Seat(player)], Clock())
        game.begin(hand, hand.number)
        return GameView(game)


def no_game() -> Game:
    """Make a game that is over, to stand in until the first one begins."""
    game = Game(Options(), [], Clock())
    game.sum_up()
    return game


EMPTY_TABLE = GameView(no_game())


class Welcome(Narration, frozen=True):
    """The update that opens a game. It brings each role and each screen the view of the table."""

    table: Annotated[GameView, AS_IT_IS] = Field(default_factory=lambda: EMPTY_TABLE, exclude=True)
