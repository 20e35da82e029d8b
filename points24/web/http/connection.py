"""One page's WebSocket: its requests go to the room, and its state comes back."""

import asyncio
import json
from contextlib import suppress

from pydantic import ValidationError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from points24.rules.phrase import Problem
from points24.web.http.guards import Allowance
from points24.web.http.requests import (
    REQUESTS,
    Choose,
    Consent,
    Hello,
    Join,
    Look,
    Next,
    Order,
    Request,
    Signal,
    Speak,
    Tap,
    Typed,
)
from points24.web.lobby.host_commands import run_host_command
from points24.web.lobby.members import Visit
from points24.web.lobby.room import Room
from points24.web.views.states import state_for

MESSAGE_BURST, MESSAGES_A_SECOND = 100, 20
PING_SECONDS = 1
OFFLINE_PINGS, MISSED_PINGS = 2, 7  # after so many with no answer, a phone is offline, and then it is dropped
AGAINST_THE_RULES = 1008  # a WebSocket's closing code


class Connection(WebSocketHandler):
    def initialize(self, room: Room) -> None:
        self.room, self.visit = room, Visit(self.redraw)
        self.allowance = Allowance(MESSAGE_BURST, MESSAGES_A_SECOND, room.console.clock)
        self.sending: asyncio.Task[None] | None = None
        self._is_stale = self._is_dropped = False
        self._missed_pings = 0
        self._listening: asyncio.Task[None] | None = None

    def open(self, *path: str, **named: str) -> None:
        self.set_nodelay(True)
        self._listening = asyncio.ensure_future(self._listen_for_silence())

    def on_message(self, message: str | bytes) -> None:
        if self._may_send():
            try:
                self._serve(REQUESTS.validate_json(message))
            except ValidationError:
                self._drop()
            except Problem as problem:
                self.visit.problem = problem
                self.redraw()

    def on_ping(self, data: bytes) -> None:
        self._may_send()

    on_pong = on_ping

    def on_close(self) -> None:
        if self._listening:
            self._listening.cancel()
        self.room.depart(self.visit)

    def redraw(self) -> None:
        """Send the page its state. Only one is ever on its way, so a slow page skips some, and nothing piles up."""
        self._is_stale = True
        self.sending = self.sending or asyncio.ensure_future(self._send())

    async def _send(self) -> None:
        with suppress(WebSocketClosedError):
            while self._is_stale:
                self._is_stale = False
                state = state_for(self.visit, self.room)
                await self.write_message(json.dumps(state, ensure_ascii=False, separators=(",", ":")))
        self.sending = None

    async def _listen_for_silence(self) -> None:
        """Ping the page, and drop it if it stays silent.

        Tornado's own pings would then wait for the other end to close, which a lost phone never does.
        """
        with suppress(WebSocketClosedError):
            await asyncio.sleep(PING_SECONDS)
            while self._missed_pings < MISSED_PINGS:
                self._missed_pings += 1
                self.ping()
                await asyncio.sleep(PING_SECONDS)
                if self._missed_pings == OFFLINE_PINGS and self.visit.member:
                    self.room.roster.mark_offline(self.visit.member)
            self._drop()

    def _serve(self, request: Request) -> None:
        room, visit, member = self.room, self.visit, self.visit.member
        has_said_hello = visit in room.visits
        match request:
            case Hello() if not has_said_hello:
                room.arrive(visit, request)
            case _ if isinstance(request, Hello) or not has_said_hello:  # it must come first, and only once
                self._drop()
                return
            case Typed() if member:
                member.last_move = request.number
                room.move(member, request.text, request.hand)
                return  # the seat's screen redraws, when there is an answer
            case Tap() if member:
                member.last_move = request.number
                room.move(member, request, request.hand)
                return
            case Signal(type="touch") if member:
                room.report_activity(member)
                return
            case Signal(type="finish") if member:
                room.finish(member)
            case Speak():
                visit.lang = request.lang
            case Join() if not visit.is_host and (not member or member.naming):
                room.join(visit, request.name, request.earlier)
            case Signal(type="ready") if member:
                room.get_ready(member)
            case Signal(type="rename" | "hand_over" as naming) if member:
                room.begin_naming(member, naming)
            case Signal(type="cancel") if member:
                room.cancel_naming(visit, member)
            case Signal(type="start_now") if member:
                room.start_now(member)
            case Consent() if member:
                room.roster.answer_claim(member, request.code, request.granted)
                room.refresh()
            case Next() if member:
                room.press_next(member, request.hand)
            case Choose():
                room.choose(visit, request.field, request.label)
            case Look() if visit.is_host:
                visit.overview_of = room.projector.history if request.open else None
            case Order() if visit.is_host:
                visit.problem = None
                run_host_command(room, request.command, request.name, request.hand, request.code)
            case Look() | Order():
                self._drop()
        self.redraw()

    def _may_send(self) -> bool:
        self._missed_pings = 0
        if self.visit.member:
            self.room.roster.mark_online(self.visit.member)
        if self.allowance.is_spent:
            self._drop()
        self.allowance.spend()
        return not self._is_dropped

    def _drop(self) -> None:
        """Close the connection without waiting for the other end to agree, as it may be flooding us."""
        if not self._is_dropped:
            self._is_dropped = True
            stream = self.ws_connection and self.ws_connection.stream
            self.close(AGAINST_THE_RULES)
            self.room.depart(self.visit)
            if stream:
                stream.close()
