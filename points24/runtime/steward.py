"""What Peter does beside dealing and judging: seating, notices, deadlines, saving, and who is told what."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar

from metagpt.actions import Action
from metagpt.const import MESSAGE_ROUTE_TO_ALL
from metagpt.schema import Message
from pydantic import BaseModel, Field, PrivateAttr

from points24.progress.recorder import Recorder
from points24.rules.judge import Answer, Refusal
from points24.rules.options import Options
from points24.rules.phrase import Phrase, locale_language
from points24.rules.play.clock import Deadline
from points24.rules.play.game import Game, Updates
from points24.rules.play.game_view import GameView, Welcome, no_game
from points24.rules.play.payloads import (
    PLAYER_EDITS,
    Concession,
    Ending,
    GameRequest,
    Line,
    Narration,
    Notice,
    Seating,
    Summary,
)
from points24.rules.play.seats import Seat
from points24.rules.score import Result
from points24.runtime.audience import is_a_deal_by_another_role
from points24.runtime.base_environment import EnvironmentWithATable, in_the_background
from points24.runtime.early_messages import WaitingJudge
from points24.runtime.events import GiveNotice, JoinTable, LeaveTable, announced, sender_of, speaker_of
from points24.runtime.option_checks import reject_unsupported_options
from points24.runtime.participant import Participant
from points24.runtime.role import caused_by
from points24.runtime.seating import seat_of, seats_of
from points24.texts.wording import worded


class Steward(WaitingJudge):
    """The base of GameJudger. It owns the Game, and publishes the news that each move returns."""

    EVENTS: ClassVar[list[type[Action]]] = []  # news goes out with the one that ANNOUNCES it
    KEEPS_THE_GAME: ClassVar[bool] = True
    ASKS_MODELS: ClassVar[bool] = False

    options: Options = Field(default_factory=Options)
    game: Game = Field(default_factory=no_game, exclude=True)
    _recorder: Recorder | None = PrivateAttr(default=None)
    _timer: tuple[Deadline, asyncio.Task[None]] | None = PrivateAttr(default=None)
    _has_played: bool = False
    _is_served: bool = False
    _has_explained_dealing: bool = False

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if "console" not in kwargs or self.options.lang != locale_language():
            self.console.use_language(self.options.lang)

    async def may_deal(self) -> bool:
        """Tell whether it is time to deal. He must first have read all his news, which may end the game."""
        if self.game.wants_a_deal:
            await self.game.waits.let_go()
        return self.game.wants_a_deal and self.rc.msg_buffer.empty()

    def draws_on_its_screen(self, update: object) -> bool:
        return True

    # The start and the end

    def open_game(self, request: Message) -> None:
        """Start a game, unless one is on."""
        # Any Message without a cause_by counts as a UserRequirement. Only run_project's starts a second game.
        if self.game.phase != "over" or (self._has_played and request.role != "Human"):
            return
        reject_unsupported_options(self.options, self, request.content, self._is_served, self.ASKS_MODELS)
        self._has_played = True
        self._let_added_roles_run_last()
        options, seats = self.options, seats_of(self.team, self.console)
        if isinstance(request.instruct_content, GameRequest):
            options = replace(options, **request.instruct_content.changes)  # type: ignore[arg-type]
        past = self.recorder.open_game(options, [seat.name for seat in seats if seat.person] or options.names)
        last_game, self.game = self.game, Game(options, seats, self.console.clock, past)
        if options.deck_seed is None:
            self.game.dealer.avoid(last_game.dealer)
        self.set_table(GameView(self.game, judge=self.name))
        self.narrate(Welcome(table=self.table))
        self._speak_for_the_recorder()
        self.announce(self.game.start())

    def sum_up(self) -> None:
        """End the game, unless it is over, and give its summary: once, however many ask."""
        updates = self.game.sum_up(tuple(self.closing_remarks()))
        self.stop_waiting()
        self.announce(updates)

    def closing_remarks(self) -> list[Phrase | str]:
        return []

    def unfinished_work(self) -> Sequence[asyncio.Task[Any]]:
        """List the tasks that the closing remarks would tell of, if they were done."""
        return []

    def _sum_up_soon(self) -> None:
        """Give the summary. After its last hand a terminal first waits for unfinished work; a served table does not."""
        has_run_its_course = self.game.ending == Ending(reason="last_hand")
        can_wait = isinstance(self.rc.env, EnvironmentWithATable) and not self.options.served
        if has_run_its_course and can_wait and (work := self.unfinished_work()):
            in_the_background(self._sum_up_after(work), self.rc.env)
        else:
            self.sum_up()

    async def _sum_up_after(self, work: Sequence[asyncio.Task[Any]]) -> None:
        await asyncio.wait(work)
        self.sum_up()

    # Reading the news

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
        elif is_over and notice in PLAYER_EDITS:  # the Team no longer runs, but a ranking can be mended
            self.take_notice(message)
        elif not ends_the_game:
            super().put_message(self._with_its_time(message))
        elif has_answers_to_judge:
            super().put_message(message.model_copy(update={"send_to": {self.name}}))  # he does not watch ExitGame
        else:
            self.show(message)
            self.take_notice(message)
        self._look_at_the_news_soon()

    def _explain_dealing(self, dealer: str) -> None:
        """Say once that only he deals, and how a learner can change the deal."""
        if not self._has_explained_dealing:
            self._has_explained_dealing = True
            self.narrate(Line(words=Phrase("stray_deal", role=dealer, judge=self.name), style="warning"))

    def _with_its_time(self, message: Message) -> Message:
        """Stamp an answer with its time of arrival, as at an open table it may wait behind those of others."""
        answer = message.instruct_content
        if not (isinstance(answer, Answer) and self.game.seats.open_table):
            return message
        timed = answer.model_copy(update={"arrived": self.game.clock.now()})
        return message.model_copy(update={"instruct_content": timed})

    def _let_added_roles_run_last(self) -> None:
        """On a plain Team, move a learner's roles behind ours.

        A plain Team waits for the keyboard in each pass. A role that ran before Peter would hear him a move late.
        """
        if self.rc.env and not isinstance(self.rc.env, EnvironmentWithATable):
            roles = self.rc.env.roles
            for key in [key for key, role in roles.items() if not isinstance(role, Participant)]:
                roles[key] = roles.pop(key)

    # Who is told what

    def announce(self, updates: Updates) -> None:
        """Save the game's news, and publish it.

        Saving comes first, as a screen can fail: its terminal may be closed.
        """
        self._save(updates)
        self._set_the_timer()
        for item in updates:
            self._publish(item)
        if updates and self.game.phase == "over" and not self.game.summary:
            self._sum_up_soon()
        self._raise_any_loss()

    def _publish(self, update: BaseModel) -> None:
        if isinstance(update, Summary):
            self._speak_for_the_recorder()
        if isinstance(update, Narration):
            self.narrate(update)
            return
        event, text = self._event_for(update), str(update)
        match update:
            case Refusal() if not self.game.seats.open_table and update.answer.author != "model":
                self.tell(event, text, update, send_to={update.name, MESSAGE_ROUTE_TO_ALL} - {""})
            case Refusal() if update.answer.author != "player":  # Gauss will try again, so no player is called
                self.tell(event, text, update, send_to={update.name, *self.watchers_of(event)})
            case Refusal():
                self.whisper(self.game.seats.sharing_with(update.name), event, text, update)
            case Concession():
                self.whisper([update.prodigy], event, text, update)
            case Seating() if update.turn_to:
                self.tell(event, text, update, send_to={update.turn_to, MESSAGE_ROUTE_TO_ALL})
            case _:
                self.tell(event, text, update)
        if isinstance(update, Result | Seating):
            self._speak_for_the_recorder()

    def _event_for(self, update: BaseModel) -> type[Action]:
        return next(event for event in self.EVENTS if isinstance(update, event.ANNOUNCES))

    # Saving

    @property
    def recorder(self) -> Recorder:
        self._recorder = self._recorder or Recorder(self.options, self.console.clock.today, self.console.interactive)
        return self._recorder

    @contextmanager
    def keeping_records(self) -> Iterator[None]:
        """Wrap the games of a served table. A game at the terminal closes its records by itself."""
        self._is_served = True
        self.recorder.lock_the_file()
        try:
            yield
        finally:
            self.recorder.close()
            self._speak_for_the_recorder()
            self._raise_any_loss()

    def _save(self, updates: Updates) -> None:
        for item in updates:
            self.recorder.on_update(item, self.game.seats.all)
        if self.game.summary and not self.options.served:
            self.recorder.close()
        self.recorder.keep_trying(self.console.clock, self._speak_for_the_recorder)

    def _speak_for_the_recorder(self) -> None:
        while self.recorder.notes:
            player, line = self.recorder.notes.pop(0)
            self.narrate(line, only_to=player if self.game.seats.open_table else "")

    def _raise_any_loss(self) -> None:
        """Raise a Problem if hands have been lost, so that the command's status says so."""
        loss, self.recorder.loss = self.recorder.loss, None
        if loss:
            raise worded(loss)

    # The seats

    def player_behind(self, message: Message) -> str:
        return self.seated(sender_of(message, self.team))

    def seated(self, name: str) -> str:
        """Give the name of the player behind a move, and a seat if they have none. No name means the turn-holder."""
        name = name or self.game.seats.turn_holder or self.game.options.names[0]
        if name not in self.game.seats.all:
            is_human = any(role.name == name and role.is_human for role in self.team)
            self.announce(self.game.join(Seat(name, keyboard=name, person=is_human, guest=True)))
        return name

    def _welcome_in(self, name: str) -> None:
        """Seat a player who is hired in mid-game, and send them the hand unless they can see it already."""
        if not (role := self.rc.env.get_role(name)):  # dismissed since
            return
        if name not in self.game.seats.all:
            self.game.histories.update(self.recorder.past_of([name]).histories)
        updates, hand = self.game.join(seat_of(role, self.console)), self.game.hand
        if updates and self.game.seats.sharing_with(name) == [name]:
            self.narrate(Welcome(table=self.table), only_to=name)
            if self.game.in_play():
                self.tell_only(name, self._event_for(hand), str(hand), hand)
        self.announce(updates)

    # Notices and deadlines

    def take_notice(self, message: Message) -> None:
        notice = announced(message)
        if caused_by(message, JoinTable):
            self._welcome_in(message.sent_from)
        elif caused_by(message, LeaveTable):
            self.announce(self.game.take_notice(Notice(kind="leave", name=self.player_behind(message))))
        elif isinstance(notice, Notice) and notice.kind == "rename":  # no running game ranks that player
            self.recorder.rename(notice.keyboard, notice.name, notice.new_name)
            self.recorder.keep_trying(self.console.clock, self._speak_for_the_recorder)
            self._speak_for_the_recorder()
        elif isinstance(notice, Notice):
            self.announce(self.game.take_notice(notice))
        elif isinstance(notice, Ending) and self.game.phase != "over":  # a player has announced it already
            self.sum_up()

    def _set_the_timer(self) -> None:
        deadline = self.game.deadline
        if self._timer and self._timer[0] != deadline:
            self._timer[1].cancel()
            self._timer = None
        if deadline and not self._timer:
            self._timer = deadline, in_the_background(self._ring(deadline), self.rc.env)

    async def _ring(self, deadline: Deadline) -> None:
        """Wait for a deadline, and tell Peter by a message, so that answers which came in time are judged first."""
        await deadline.clock.sleep_until(deadline.moment)
        notice = Notice(kind=deadline.kind, number=deadline.number)
        self.tell_only(self.name, GiveNotice, str(notice), notice)
