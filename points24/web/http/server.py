"""The HTTP server: the page's files and its WebSocket, all behind the code."""

import asyncio
import errno
import logging
import socket
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from points24.rules.phrase import Phrase, Problem
from points24.texts.wording import in_every_language
from points24.web.http.addresses import THIS_MACHINE
from points24.web.http.connection import Connection
from points24.web.http.guards import Door
from points24.web.http.page_files import TYPES, page_files, security_policy
from points24.web.lobby.room import Room

MAX_CONNECTIONS = 500  # 60 phones open six each, and then a socket. Windows can wait on 512
SPARE_FILES = 50
MESSAGE_BYTES = 4096
HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer", "Cache-Control": "no-cache"}


class Guarded(RequestHandler):
    """The base of our handlers, which sets the security headers. By itself, it refuses every address."""

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in HEADERS.items():
            self.set_header(name, value)
        self.set_header("Content-Security-Policy", security_policy([self.request.host, *self.settings["hosts"]]))

    def prepare(self) -> None:
        door: Door = self.settings["door"]
        code = self.path_args[0] if self.path_args else ""
        status = door.status_for(code, self.request.remote_ip or "", self.get_cookie("pass24") or "")
        if status != 200:
            raise HTTPError(status)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("\n".join(in_every_language(Phrase("guess_later" if status_code == 429 else "no_table_here"))))


class Entrance(Guarded):
    def get(self, code: str) -> None:
        self.redirect(f"{code.lower()}/")  # the page's own addresses are relative to this folder


class Ticket(Guarded):
    def prepare(self) -> None:
        """Ask for no code: the ticket stands in for it."""

    def get(self, ticket: str) -> None:
        if not (link := self.settings["door"].take_ticket(ticket)):
            raise HTTPError(404)
        self.redirect(link)


class PageFile(Guarded):
    def initialize(self, files: dict[str, bytes]) -> None:
        self.files = files

    def get(self, code: str, name: str) -> None:
        name = name or "index.html"
        if name not in self.files:
            raise HTTPError(404)
        self.set_header("Content-Type", f"{TYPES[Path(name).suffix]}; charset=utf-8")
        self.set_header("Connection", "close")  # or each phone would hold six open
        if name != "index.html":  # each table has a code of its own, so its files never change
            self.set_header("Cache-Control", "private, max-age=86400")
        self.set_cookie("pass24", self.settings["door"].pass_word, path="", httponly=True, samesite="Lax")
        self.finish(self.files[name])


class Socket(Guarded, Connection):
    def open(self, *path: str, **named: str) -> None:
        super().open()
        self.settings["sockets"].add(self)

    def check_origin(self, origin: str) -> bool:
        """Refuse another site's page: one whose Origin is neither the Host of the request nor one of our links."""
        return super().check_origin(origin) or urlsplit(origin).netloc.lower() in self.settings["hosts"]

    def on_close(self) -> None:
        super().on_close()
        self.settings["sockets"].discard(self)


class Server(HTTPServer):
    """The HTTP server. When it is full, the oldest connection that is neither a seat's nor the host's makes way."""

    def initialize(self, room: Room, door: Door) -> None:  # type: ignore[override]
        logging.getLogger("tornado.general").setLevel(logging.ERROR)  # a bad client is not the host's concern
        self.sockets: set[Socket] = set()
        self._streams: list[IOStream] = []
        self._most = _room_for_connections()
        routes: list[Any] = [
            (r"/ticket/([\w-]+)", Ticket),
            (r"/(\w+)", Entrance),
            (r"/(\w+)/socket", Socket, {"room": room}),
            (r"/(\w+)/([\w.-]*)", PageFile, {"files": page_files(room.invitation.links)}),
        ]
        application = Application(
            routes,
            door=door,
            hosts=room.invitation.hosts,
            sockets=self.sockets,
            default_handler_class=Guarded,
            log_function=lambda handler: None,
            websocket_max_message_size=MESSAGE_BYTES,
        )
        limits = {"max_header_size": 16384, "max_body_size": MESSAGE_BYTES, "max_buffer_size": 65536}
        super().initialize(application, idle_connection_timeout=10, body_timeout=10, **limits)  # type: ignore[arg-type]

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._streams = [other for other in [*self._streams, stream] if not other.closed()]
        if len(self._streams) > self._most:
            known = [page for page in self.sockets if page.visit.member or page.visit.is_host]
            kept = {page.ws_connection.stream for page in known if page.ws_connection}
            next(other for other in self._streams if other not in kept).close()
        if not stream.closed():
            super().handle_stream(stream, address)

    async def shut_down(self) -> None:
        """Close the port and all connections. The pages get a moment to take their last state."""
        self.stop()
        if sending := [page.sending for page in self.sockets if page.sending]:
            await asyncio.wait(sending, timeout=1)
        for page in list(self.sockets):
            page.close()
        for stream in self._streams:
            stream.close()
        await self.close_all_connections()


def open_port(port: int, to_the_network: bool) -> list[socket.socket]:
    if port and _is_answering(port):  # macOS and Windows would let 0.0.0.0 and 127.0.0.1 share it
        raise Problem("port_in_use", port=port)
    try:
        return bind_sockets(port, "0.0.0.0" if to_the_network else THIS_MACHINE, backlog=MAX_CONNECTIONS)
    except OSError as error:
        cause = "port_in_use" if error.errno == errno.EADDRINUSE else "port_unusable"
        raise Problem(cause, port=port, error=error.strerror) from None


def _is_answering(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.2)  # Windows takes seconds to refuse
        return probe.connect_ex((THIS_MACHINE, port)) == 0


def _room_for_connections() -> int:
    """Give the number of connections that can be open, after asking for more files: macOS allows only 256 at first."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + SPARE_FILES
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return MAX_CONNECTIONS
    granted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    resource.setrlimit(resource.RLIMIT_NOFILE, (granted, most))
    return granted - SPARE_FILES
