"""Saving each Result. What cannot be written is kept and tried again, while the game goes on."""

import asyncio
import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import date

from points24.locks import Lock
from points24.progress import store
from points24.progress.backlog import Backlog, Owner
from points24.progress.groups import group_files, keep_private
from points24.progress.past import past_of
from points24.progress.store import Bests, SavedHand, Store
from points24.rules.cards import spell
from points24.rules.counting import HandKey, PlayerHistory, hand_key
from points24.rules.dealer import Past
from points24.rules.hand import Hand
from points24.rules.names import name_key
from points24.rules.options import Options
from points24.rules.phrase import Phrase, Problem
from points24.rules.play.clock import Clock
from points24.rules.play.payloads import Line, SavingChange, Seating, Style
from points24.rules.play.seats import Seat
from points24.rules.score import Part, Result

BRIEF_SECONDS = 0.1
RETRY_SECONDS = 1
LAST_SECONDS = 5  # for which it keeps trying when the game or the table closes


class Recorder:
    """Saves the hands of all of Peter's games.

    What it has to say waits in `notes`. Each has the name of the player that it is for, or "" if it is for all.
    """

    def __init__(self, options: Options, today: Callable[[], date], at_a_terminal: bool) -> None:
        self._options, self._today = options, today
        self._store, self._backlog = Store(options.group), Backlog()
        somebody_plays = at_a_terminal or options.served or options.name is not None or options.group is not None
        self._saving = somebody_plays if options.save is None else options.save
        self._retrying: asyncio.Task[None] | None = None
        self._fault: Problem | None = None
        self._bests: dict[str, Bests] = {}
        self._streaks: Counter[str] = Counter()  # of hands that were solved and move the rung
        self._seen: defaultdict[str, set[HandKey]] = defaultdict(set)  # by name_key: hands that may be dealt again
        self._in_use: Lock | None = None
        self.loss: Problem | None = None  # why hands could be written neither to the file nor to a spare
        self.notes: list[tuple[str, Line | SavingChange]] = []

    @property
    def has_unsaved_hands(self) -> bool:
        return bool(self._backlog)

    def lock_the_file(self) -> bool:
        """Keep --forget and --rename away until `close`, as this game's next save would partly undo them.

        Gives False while one of them is at work.
        """
        if self._saving and not self._in_use:
            with suppress(OSError):  # saving will fail too, and tell of it
                keep_private(self._store.path.parent)
            lock = Lock(self._store.path)
            if not lock.take(alone=False, lock_timeout=self._store.lock_timeout):
                return False
            self._in_use = lock
        return True

    def close(self) -> None:
        """Save the waiting hands, in a spare file if need be, and unlock the file."""
        self._try_a_last_time()
        if self._in_use:
            self._in_use.release()
        self._in_use = None

    def open_game(self, options: Options, players: list[str]) -> Past:
        """Get ready to save a game's hands, and give what the file knows of its players."""
        self._options, self._bests, self._streaks = options, {}, Counter()
        warnings_before = list(map(str, self._store.warnings))
        self.write_backlog(None if options.served else store.LOCK_SECONDS)
        try:
            if self._in_use and self._store.prepare():
                self._tell_of_the_new_file()
        except Problem as fault:
            self._note(fault)
        past = self.past_of(players)
        for warning in self._store.warnings:
            if str(warning) not in warnings_before:
                self.notes.append(("", Line(words=warning, style="warning")))
        return past

    def past_of(self, players: list[str]) -> Past:
        try:
            past = past_of(players, self._options, self._store, self._today())
        except Problem as fault:
            self._say("past_unread", "warning", cause=fault)
            return Past(is_known=False)
        histories = {}
        for name in players:
            history = (
                past.histories.get(name, PlayerHistory()) if self._saving or self._options.review else PlayerHistory()
            )
            histories[name] = (
                history._replace(seen=frozenset(self._seen[name_key(name)])) if self._deals_given_hands else history
            )
        return past._replace(histories=histories)

    @property
    def _deals_given_hands(self) -> bool:
        return not self._options.review and (bool(self._options.cards) or self._options.seed is not None)

    def on_update(self, update: object, seats: Mapping[str, Seat]) -> None:
        """Save what this update changes. `seats` are the game's, by name."""
        match update:
            case Result():
                self._take_result(update, seats)
            case Seating(change="removed"):
                self._backlog.remove(update.name)
            case Seating(change="restored"):
                self._backlog.restore(update.name)
            case _:
                return
        self.write_backlog()

    def rename(self, keyboard: object, old: str, new: str) -> None:
        """Put the hands that one seat has played at this table under a new name."""
        self._seen[name_key(new)] |= self._seen[name_key(old)]
        self._backlog.rename(Owner(keyboard, old), new)
        self.write_backlog()

    def _take_result(self, result: Result, seats: Mapping[str, Seat]) -> None:
        if self._deals_given_hands:
            for name in result.standings.scores:
                self._seen[name_key(name)].add(hand_key(result.hand.cards, result.hand.target))
        for name, part in (result.parts | result.parts_of_the_removed).items():
            self._streaks[name] = self._streaks[name] + 1 if part.outcome == "solved" and part.counts.is_rated else 0
            if self._saving and part.person and part.counts.is_saved:
                self._backlog.rows.append((Owner(seats[name].keyboard, name), self._row(result.hand, name, part)))
        for name in result.parts_of_the_removed:
            self._backlog.remove(name)

    def write_backlog(self, lock_timeout: float | None = None) -> None:
        """Write what is waiting. `lock_timeout` is the seconds to wait for another program's lock."""
        self._store.lock_timeout = self._lock_timeout_in_a_game() if lock_timeout is None else lock_timeout
        had_unsaved_hands = self.has_unsaved_hands
        try:
            if not self.lock_the_file():
                raise Problem("progress_being_changed", path=self._store.path)
            if newcomers := {owner.name for owner, _ in self._backlog.rows} - self._bests.keys():
                self._bests |= self._store.bests(newcomers)
            rows = self._backlog.write_to(self._store)
        except Problem as fault:
            self._note(fault)
            return
        if had_unsaved_hands:
            self._note(None)
        self.notes += [(name, Line(words=best)) for name, row in rows for best in self._new_bests(name, row)]

    def keep_trying(self, clock: Clock, show_the_notes: Callable[[], None]) -> None:
        """Go on trying to save in the background. At a served table that lasts until the table is closed."""
        if self.has_unsaved_hands and not self._retrying:
            self._retrying = asyncio.ensure_future(self._retry(clock, show_the_notes))

    async def _retry(self, clock: Clock, show_the_notes: Callable[[], None]) -> None:
        try:
            while self.has_unsaved_hands:
                await clock.sleep(RETRY_SECONDS)
                self.write_backlog()
                show_the_notes()
        finally:
            self._retrying = None
            self._try_a_last_time()
            if self.loss:  # the program is ending without a summary
                self.notes.append(("", Line(words=self.loss, style="warning")))
            show_the_notes()

    def _try_a_last_time(self) -> None:
        """Keep trying for a few seconds, and then put the waiting hands into a spare file."""
        give_up_at = time.monotonic() + LAST_SECONDS
        while self.has_unsaved_hands and (seconds_left := give_up_at - time.monotonic()) > 0:
            self.write_backlog(seconds_left)
            time.sleep(BRIEF_SECONDS if self.has_unsaved_hands else 0)
        if self.has_unsaved_hands:
            try:
                self._say("saved_in_a_spare", "warning", path=self._backlog.write_to_a_spare(self._store))
            except Problem as fault:
                self.loss = Problem("unsaved_for_good", cause=fault)
            self._backlog = Backlog()

    def _lock_timeout_in_a_game(self) -> float:
        """Give the seconds to wait for a locked file during a game.

        A terminal waits for another writer, so that a kill loses no finished hand. A class must not stall.
        """
        if self._fault:
            return 0
        return BRIEF_SECONDS if self._options.served else store.LOCK_SECONDS

    def _tell_of_the_new_file(self) -> None:
        self._say("saved_in", "aside", path=self._store.path)
        if self._options.group and len(groups := list(group_files())) > 1:  # it may be a typo
            self._say("new_group", "note", group=self._options.group, groups=groups)

    def _note(self, fault: Problem | None) -> None:
        """Note whether saving works, and tell the players if that has changed."""
        if bool(fault) != bool(self._fault):
            self.notes.append(("", SavingChange(fault=fault)))
        self._fault = fault

    def _say(self, key: str, style: Style, **facts: object) -> None:
        self.notes.append(("", Line(words=Phrase(key, **facts), style=style)))

    def _new_bests(self, name: str, row: SavedHand) -> Iterator[Phrase]:
        """Announce any personal best in this row. It must beat an earlier game: in a first, nearly every hand would."""
        fastest, longest = self._bests[name]
        if row.unaided and row.predicted and fastest is not None:
            if round(row.seconds, 1) < round(fastest, 1):
                yield Phrase("best_time", name=name, seconds=row.seconds, before=fastest)
            fastest = min(fastest, row.seconds)
        if 0 < longest < row.streak:
            yield Phrase("best_streak", name=name, streak=row.streak)
            longest = row.streak
        self._bests[name] = Bests(fastest, longest)

    def _row(self, hand: Hand, name: str, part: Part) -> SavedHand:
        """Make a player's row. Without a predicted time it moves no rung, and sets no best time."""
        daily = self._options.daily
        is_rated = hand.usual_seconds < math.inf and part.counts.is_rated
        # At least 1 if it counts for the review: see SavedHand.counts_for_the_review.
        streak = self._streaks[name] or int(part.outcome == "solved" and part.counts.clears_a_review)
        return SavedHand(
            day=self._today().isoformat(),
            cards=spell(sorted(hand.cards)),
            target=hand.target,
            outcome=part.outcome,
            hints=part.hints,
            points=part.points,
            seconds=part.seconds,
            streak=streak,
            predicted=hand.usual_seconds if is_rated else None,
            daily=daily.isoformat() if daily else None,
            pace=self._options.race,
        )
