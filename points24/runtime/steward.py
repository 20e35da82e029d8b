"""Peter's base class. It owns the Game, opens and ends it, and announces its updates.

Each other job has a helper: option_checks.py, newcomers.py, routing.py, saving.py, deadline_timer.py and
early_messages.py.
"""

import asyncio
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, ClassVar

from metagpt.actions import Action
from metagpt.schema import Message
from pydantic import Field

from points24.rules.judge import Answer
from points24.rules.options import Options
from points24.rules.phrase import Phrase, locale_language
from points24.rules.play.game import Game, Updates
from points24.rules.play.game_view import GameView, Welcome, no_game
from points24.rules.play.payloads import PLAYER_EDITS, Ending, GameRequest, Line, Notice, Seating, Summary
from points24.rules.score import Result
from points24.runtime.audience import is_a_deal_by_another_role
from points24.runtime.base_environment import EnvironmentWithATable, in_the_background
from points24.runtime.deadline_timer import DeadlineTimer
from points24.runtime.early_messages import EarlyMessages
from points24.runtime.events import JoinTable, LeaveTable, announced, sender_of, speaker_of
from points24.runtime.newcomers import seat_a_guest, seat_a_player
from points24.runtime.option_checks import reject_unsupported_options
from points24.runtime.participant import Participant
from points24.runtime.role import caused_by
from points24.runtime.routing import publish_update
from points24.runtime.saving import Saver
from points24.runtime.seating import let_added_roles_run_last, seats_of


class Steward(Participant):
    EVENTS: ClassVar[list[type[Action]]] = []  # an update is published with the one that ANNOUNCES it
    KEEPS_THE_GAME: ClassVar[bool] = True
    ASKS_MODELS: ClassVar[bool] = False

    options: Options = Field(default_factory=Options)
    game: Game = Field(default_factory=no_game, exclude=True)
    _saver: Saver
    _timer: DeadlineTimer
    _early_messages: EarlyMessages
    _has_played: bool = False
    _has_explained_dealing: bool = False
    _has_cancelled_a_wait: bool = False

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._saver, self._timer, self._early_messages = Saver(self), DeadlineTimer(self), EarlyMessages(self)
        if "console" not in kwargs or self.options.lang != locale_language():
            self.console.use_language(self.options.lang)

    def draws_on_its_screen(self, update: object) -> bool:
        return True

    # What a subclass gives

    def take(self, message: Message) -> None:
        """Act on a message that needs no Action: a notice, or a move that is no answer."""
        raise NotImplementedError

    def stop_waiting(self) -> None:
        """Cancel whatever a model has been asked, so that the rules do its job."""

    def closing_remarks(self) -> list[Phrase | str]:
        """List the lines to add to the game's summary."""
        return []

    def unfinished_work(self) -> Sequence[asyncio.Task[Any]]:
        """List the tasks that are still running, and whose results belong in the closing remarks."""
        return []

    # The start and the end

    def serving(self) -> AbstractContextManager[None]:
        """Wrap all the games of a served table."""
        return self._saver.for_a_served_table()

    def open_game(self, request: Message) -> None:
        """Start a game, unless one is on."""
        # Any Message without a cause_by counts as a UserRequirement. Only run_project's starts a second game.
        if self.game.phase != "over" or (self._has_played and request.role != "Human"):
            return
        is_served = self._saver.is_for_a_served_table
        reject_unsupported_options(self.options, self, request.content, is_served, self.ASKS_MODELS)
        self._has_played = True
        let_added_roles_run_last(self.rc.env)
        options, seats = self.options, seats_of(self.team, self.console)
        if isinstance(request.instruct_content, GameRequest):
            options = replace(options, **request.instruct_content.changes)  # type: ignore[arg-type]
        past = self._saver.recorder.open_game(options, [seat.name for seat in seats if seat.person] or options.names)
        last_game, self.game = self.game, Game(options, seats, self.console.clock, past, self._cancel_the_waits)
        if options.deck_seed is None:
            self.game.dealer.avoid(last_game.dealer)
        self.set_table(GameView(self.game, judge=self.name))
        self.narrate(Welcome(table=self.table))
        self._saver.show_the_notes()
        self.announce(self.game.start())

    def sum_up(self) -> None:
        """End the game, unless it is over, and announce its summary. A second call does nothing."""
        updates = self.game.sum_up(tuple(self.closing_remarks()))
        self.stop_waiting()
        self.announce(updates)

    def _sum_up_soon(self) -> None:
        """Give the summary. After its last hand a terminal first waits for unfinished work; a served table does not."""
        has_played_every_hand = self.game.ending == Ending(reason="last_hand")
        can_wait = isinstance(self.rc.env, EnvironmentWithATable) and not self.options.served
        if has_played_every_hand and can_wait and (work := self.unfinished_work()):
            in_the_background(self._sum_up_after(work), self.rc.env)
        else:
            self.sum_up()

    async def _sum_up_after(self, work: Sequence[asyncio.Task[Any]]) -> None:
        await asyncio.wait(work)
        self.sum_up()

    # From hand to hand

    async def may_deal(self) -> bool:
        """Tell whether it is time to deal. He must first have read all his messages, as one may end the game."""
        if self.game.wants_a_deal and self._has_cancelled_a_wait:
            self._has_cancelled_a_wait = False
            await asyncio.sleep(0)  # a cancelled prompt forgets what was typed, and must do so before the new cards
        return self.game.wants_a_deal and self.rc.msg_buffer.empty()

    def waiting(self, being_judged: Message | None = None) -> AbstractContextManager[None]:
        """Wrap an Action that may wait for a model. `being_judged` is the answer that it is checking, if any."""
        return self._early_messages.while_waiting(being_judged)

    def _cancel_the_waits(self, name: str | None) -> None:
        """Stop one role, or all, from waiting for a keyboard, a model or a timer, as their part in the hand is over."""
        for role in self.team:
            if name in (None, role.name) and isinstance(role, Participant) and role.cancel_waits():
                self._has_cancelled_a_wait = True

    # Messages that come in

    def put_message(self, message: Message) -> None:
        """Queue a message. The end of the game takes effect at once, unless answers came before it."""
        if not message:
            return
        update, is_over = announced(message), self.game.phase == "over"
        notice = update.kind if isinstance(update, Notice) else None
        ends_the_game = not is_over and (isinstance(update, Ending) or notice in ("end", "sprint"))
        has_answers_to_judge = self.game.in_play() and (self.todo or not self.rc.msg_buffer.empty())
        if is_a_deal_by_another_role(message, self.team):
            self._explain_dealing(speaker_of(message, self.team))
        elif is_over and notice in PLAYER_EDITS:  # the Team no longer runs, but the ranking and the file can change
            self.take_notice(message)
        elif not ends_the_game:
            super().put_message(self._with_its_time(message))
        elif has_answers_to_judge:
            super().put_message(message.model_copy(update={"send_to": {self.name}}))  # he does not watch ExitGame
        else:
            self.show(message)
            self.take_notice(message)
        self._early_messages.handle_soon()

    def _explain_dealing(self, other_role: str) -> None:
        """Say once that only he deals, and how a learner can change the deal."""
        if not self._has_explained_dealing:
            self._has_explained_dealing = True
            self.narrate(Line(words=Phrase("stray_deal", role=other_role, judge=self.name), style="warning"))

    def _with_its_time(self, message: Message) -> Message:
        """Stamp an answer with its time of arrival, as at an open table it may wait behind those of others."""
        answer = message.instruct_content
        if not (isinstance(answer, Answer) and self.game.seats.open_table):
            return message
        timed = answer.model_copy(update={"arrived": self.game.clock.now()})
        return message.model_copy(update={"instruct_content": timed})

    def take_notice(self, message: Message) -> None:
        notice = announced(message)
        if caused_by(message, JoinTable):
            self.announce(seat_a_player(self, self.game, message.sent_from, self._saver.recorder))
        elif caused_by(message, LeaveTable):
            self.announce(self.game.take_notice(Notice(kind="leave", name=self.player_behind(message))))
        elif isinstance(notice, Notice) and notice.kind == "rename":  # no running game ranks that player
            self._saver.rename(notice)
        elif isinstance(notice, Notice):
            self.announce(self.game.take_notice(notice))
        elif isinstance(notice, Ending) and self.game.phase != "over":  # a player has announced it already
            self.sum_up()

    def player_behind(self, message: Message) -> str:
        return self.seated(sender_of(message, self.team))

    def seated(self, name: str) -> str:
        """Give the name of the player who has moved, and seat her if need be. No name means whoever has the turn."""
        name = name or self.game.seats.turn_holder or self.game.options.names[0]
        if name not in self.game.seats.all:
            self.announce(seat_a_guest(self, self.game, name))
        return name

    # Messages that go out

    def announce(self, updates: Updates) -> None:
        """Save the game's updates, and publish them. Saving comes first, as drawing fails on a closed terminal."""
        saver = self._saver
        saver.save(updates, self.game)
        self._timer.set(self.game.deadline)
        for update in updates:
            if isinstance(update, Summary):
                saver.show_the_notes()
            publish_update(self, update, self.game.seats)
            if isinstance(update, Result | Seating):
                saver.show_the_notes()
        if updates and self.game.phase == "over" and not self.game.summary:
            self._sum_up_soon()
        saver.raise_any_loss()
