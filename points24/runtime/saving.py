"""Peter's helper for saving: it gives the game's updates to the Recorder, and shows what the Recorder has to say."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from points24.progress.recorder import Recorder
from points24.rules.play.game import Game, Updates
from points24.rules.play.payloads import Notice
from points24.runtime.participant import Participant
from points24.texts.wording import worded


class Saver:
    def __init__(self, peter: Participant) -> None:
        self._peter = peter
        self.is_for_a_served_table = False

    @cached_property
    def recorder(self) -> Recorder:
        """It is made on first use, as Peter's options may change until he is hired."""
        console = self._peter.console
        return Recorder(self._peter.options, console.clock.today, console.interactive)

    @contextmanager
    def for_a_served_table(self) -> Iterator[None]:
        """Keep the file open for all the games of a served table. A game at the terminal closes it by itself."""
        self.is_for_a_served_table = True
        self.recorder.lock_the_file()
        try:
            yield
        finally:
            self.recorder.close()
            self.show_the_notes()
            self.raise_any_loss()

    def save(self, updates: Updates, game: Game) -> None:
        for update in updates:
            self.recorder.on_update(update, game.seats.all)
        if game.summary and not self._peter.options.served:
            self.recorder.close()
        self._keep_trying()

    def rename(self, notice: Notice) -> None:
        self.recorder.rename(notice.keyboard, notice.name, notice.new_name)
        self._keep_trying()
        self.show_the_notes()

    def show_the_notes(self) -> None:
        """Show each personal best and each fault in saving. At an open table, a player sees only her own bests."""
        while self.recorder.notes:
            player, line = self.recorder.notes.pop(0)
            self._peter.narrate(line, only_to=player if self._peter.table.open_table else "")

    def raise_any_loss(self) -> None:
        """Raise a Problem if hands have been lost, so that the command's exit status says so."""
        loss, self.recorder.loss = self.recorder.loss, None
        if loss:
            raise worded(loss)

    def _keep_trying(self) -> None:
        self.recorder.keep_trying(self._peter.console.clock, self.show_the_notes)
