"""The prompt. It deals with whatever is not yet a move: steps, slips, and looking at the rules or the cards."""

from points24.rules import score
from points24.rules.cards import RANKS, spell
from points24.rules.hand import Hand
from points24.rules.hints import solutions
from points24.rules.judge import check
from points24.rules.levels import KIDS
from points24.rules.phrase import Phrase
from points24.rules.steps import table_of, whole_answer, with_steps, without_last_step
from points24.table.commands import near_command, read_command
from points24.table.view import variant_lines
from points24.terminal.console import Console
from points24.texts.wording import printable


class Prompt:
    """`hand` holds the player's steps so far."""

    def __init__(self, console: Console, hand: Hand) -> None:
        self.console, self.hand = console, hand

    async def next_move(self) -> str:
        """A command for the other agents, or a whole answer."""
        late = self.console.cut_short
        if self.hand.steps:
            self._show_what_is_left()
        while (typed := await self.console.ask(self.hand.player or "David")) is not None:
            if move := self._move_in(typed, late):
                return move
            late = False
        return "exit"

    def _move_in(self, typed: str, late: bool) -> str | None:
        own = {"rules": self._show_rules, "cards": self._show_cards, "all": self._show_all, "undo": self._undo}
        command = read_command(typed)
        if command in own:
            own[command]()
        elif command:
            return typed
        elif meant := near_command(typed):
            self._note("did_you_mean", command=meant)
        elif stepped := with_steps(self.hand, typed):
            for step in stepped.steps[len(self.hand.steps) :]:
                self.console.note(step, "dim")
            self.hand = stepped
            self._show_table()
        elif not printable(typed).strip():
            pass
        elif late and not check(typed, self.hand.cards, self.hand.target).expression:
            self._note("too_late")  # the rest of a line that was cleared when the last hand ended
        else:
            return whole_answer(self.hand, typed)
        return None

    def _note(self, key: str, /, **facts: object) -> None:
        self.console.note(self.console.text(key, **facts))

    def _show_what_is_left(self) -> None:
        self._note("numbers_left", numbers=spell(table_of(self.hand).values))

    def _show_table(self) -> None:
        self._show_what_is_left()
        self.console.draw(self.hand)

    def _show_cards(self) -> None:
        self._note("cards_again", target=self.hand.target, cards=spell(self.hand.cards))
        for step in self.hand.steps:
            self.console.note(step, "dim")
        if self.hand.steps:
            self._show_what_is_left()
        self.console.draw(self.hand)

    def _undo(self) -> None:
        if self.hand.steps:
            self._note("undone", step=self.hand.steps[-1])
            self.hand = without_last_step(self.hand)
            self._show_table()
        else:
            self._note("nothing_to_undo")

    def _show_all(self) -> None:
        if not (result := self.console.view.last_result):
            self._note("no_hand_ended")
            return
        hand, found = result.hand, solutions(result.hand)
        self._note(
            "calc_solutions" if found else "calc_none", cards=spell(hand.cards), target=hand.target, count=len(found)
        )
        for tree in found:
            self.console.note(f"  {tree.text}")

    def _show_rules(self) -> None:
        view, variant = self.console.view, self.console.view.options.variant
        self._note("rules_goal", target=self.hand.target, size=len(self.hand.cards), most=variant.max_card)
        faces = [Phrase("face", letter=letter, card=card) for card, letter in RANKS.items() if card <= variant.max_card]
        self._note("rules_faces", faces=faces)
        if variant.level not in (None, KIDS):
            self._note("rules_solvable")
        for line in variant_lines(self.console, view.options, list(view.standings.scores)):
            self.console.note(line)
        costs = {"hint": score.HINT_COST, "mistake": score.MISTAKE_COST, "least": score.LEAST_POINTS}
        self._note("rules", points=score.HAND_POINTS, **costs)
