"""One page's WebSocket: its requests go to the room, and its state comes back."""

import asyncio
import json
from contextlib import suppress

from pydantic import ValidationError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from points24.rules.phrase import Problem
from points24.web.guards import Allowance
from points24.web.orders import obey
from points24.web.requests import REQUESTS, Choose, Hello, Join, Next, Order, Request, Signal, Speak, Tap, Typed
from points24.web.room import Room
from points24.web.states import state_for
from points24.web.visits import Visit

MESSAGE_BURST, MESSAGES_A_SECOND = 100, 20
AGAINST_THE_RULES = 1008  # a WebSocket's closing code


class Connection(WebSocketHandler):
    """Tornado refuses another site's page by itself: it compares Origin with Host."""

    def initialize(self, room: Room, link: str) -> None:
        self.room, self.link, self.visit = room, link, Visit(self.redraw)
        self.allowance = Allowance(MESSAGE_BURST, MESSAGES_A_SECOND, room.console.clock)
        self.sending: asyncio.Task[None] | None = None
        self._is_stale = self._is_dropped = False

    def open(self, *path: str, **named: str) -> None:
        self.set_nodelay(True)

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
        self.room.depart(self.visit)

    def redraw(self) -> None:
        """Only one state is ever on its way, so a page that reads slowly skips some, and nothing piles up."""
        self._is_stale = True
        self.sending = self.sending or asyncio.ensure_future(self._send())

    async def _send(self) -> None:
        with suppress(WebSocketClosedError):
            while self._is_stale:
                self._is_stale = False
                state = state_for(self.visit, self.room, self.link)
                await self.write_message(json.dumps(state, ensure_ascii=False, separators=(",", ":")))
        self.sending = None

    def _serve(self, request: Request) -> None:
        room, visit, member = self.room, self.visit, self.visit.member
        if isinstance(request, Hello) == (visit in room.visits):  # it comes first, and once
            self._drop()
            return
        match request:
            case Typed() if member:
                member.last_line = request.number
                room.move(member, request.text, request.hand)
                return  # the seat's screen redraws, when there is an answer
            case Tap() if member:
                room.move(member, request, request.hand)
                return
            case Hello():
                room.arrive(visit, request)
            case Speak():
                visit.lang = request.lang
            case Join() if not visit.is_host and (not member or member.stage == "naming"):
                room.join(visit, request.name, request.earlier)
            case Signal(type="ready") if member:
                room.get_ready(member)
            case Signal(type="rename") if member:
                room.rename(member)
            case Signal(type="start_now") if member:
                room.start_now(member)
            case Next() if member:
                room.press_next(member, request.hand)
            case Choose():
                room.choose(visit, request.field, request.label)
            case Order() if visit.is_host:
                visit.problem = None
                obey(room, request.command, request.name, request.hand)
            case Order():
                self._drop()
        self.redraw()

    def _may_send(self) -> bool:
        if self.allowance.is_spent:
            self._drop()
        self.allowance.spend()
        return not self._is_dropped

    def _drop(self) -> None:
        """Without waiting for the other end to agree, as it may be flooding us."""
        if not self._is_dropped:
            self._is_dropped = True
            stream = self.ws_connection and self.ws_connection.stream
            self.close(AGAINST_THE_RULES)
            self.room.depart(self.visit)
            if stream:
                stream.close()
