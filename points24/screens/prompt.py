"""The prompt. It deals with whatever is not yet a move: steps, slips, and looking at the rules or the cards."""

from collections.abc import Callable

from points24.rules.answers.steps import Scratchpad, as_written, enter, without_last_step, workings_of
from points24.rules.cards import spell
from points24.rules.hand import Hand
from points24.rules.judge import check
from points24.rules.play.payloads import Line
from points24.screens.commands import is_only_talk, likely_command, near_command, read_command, suggestion
from points24.screens.lines import note
from points24.screens.screen import Drawing, Lookup, Screen
from points24.texts.wording import printable

MOMENT = 3  # seconds after a deal in which a command was probably meant for the hand before
COSTLY = ("hint", "help", "none", "deal", "pass")


class Prompt:
    """Asks one player for a move. Their steps go on the `scratchpad`, and `now` reads the game's clock.

    `on_activity` is called for each line that is no move, and is told whether that line was a step.
    """

    def __init__(
        self, screen: Screen, scratchpad: Scratchpad, now: Callable[[], float], on_activity: Callable[[bool], None]
    ) -> None:
        self.screen, self.scratchpad, self.now, self.on_activity = screen, scratchpad, now, on_activity

    @property
    def hand(self) -> Hand:
        return self.scratchpad.hand

    async def next_move(self) -> str:
        """Ask until the player types a command, a whole answer, or other words, which a learner's player may know."""
        late = self.screen.cut_short
        if self.hand.steps:
            self._show_what_is_left()
        while (typed := await self.screen.ask(self.hand.player or "David")) is not None:
            steps_before = len(self.hand.steps)
            if move := self._move_in(typed, late):
                return move
            self.on_activity(len(self.hand.steps) > steps_before)
            late = False
        return "exit"

    def _move_in(self, typed: str, late: bool) -> str | None:
        command = read_command(typed)
        if command in ("rules", "all"):
            self.screen.show(Lookup(command, self.hand))
            if likely_command(typed) == "help":
                self.screen.show(note("help_shows_the_answer"))
        elif command == "cards":
            self._show_cards()
        elif command == "undo":
            self._undo()
        elif late and command in COSTLY and self.now() - self.hand.dealt_at < MOMENT:
            self.screen.show(note("too_late"))
        elif command:
            return typed
        elif meant := near_command(typed):
            self.screen.show(suggestion(meant))
        elif is_only_talk(typed):
            return typed if printable(typed).strip() else None
        else:
            return self._answer_in(typed, late)
        return None

    def _answer_in(self, typed: str, late: bool) -> str | None:
        worked, answer = enter(self.hand, typed)
        if late and answer and not check(answer, self.hand.cards, self.hand.target).expression:
            self.screen.show(note("too_late"))  # the rest of a line that was cleared when the last hand ended
            return None
        if new_steps := worked.steps[len(self.hand.steps) :]:
            self.scratchpad.hand = worked
            self._show_steps(new_steps)
            self._show_the_numbers()
        return answer

    def _show_steps(self, steps: tuple[str, ...]) -> None:
        for step in steps:
            self.screen.show(Line(words=as_written(step), style="aside"))

    def _show_what_is_left(self) -> None:
        self.screen.show(note("numbers_left", numbers=spell(workings_of(self.hand).values)))

    def _show_the_numbers(self) -> None:
        self._show_what_is_left()
        self.screen.show(Drawing(self.hand))

    def _show_cards(self) -> None:
        self.screen.show(note("cards_again", target=self.hand.target, cards=spell(self.hand.cards)))
        self._show_steps(self.hand.steps)
        if self.hand.steps:
            self._show_what_is_left()
        self.screen.show(Drawing(self.hand))

    def _undo(self) -> None:
        if self.hand.steps:
            self.screen.show(note("undone", step=as_written(self.hand.steps[-1])))
            self.scratchpad.hand = without_last_step(self.hand)
            self._show_the_numbers()
        else:
            self.screen.show(note("nothing_to_undo"))
