"""`--web`: open the port, show the links, and play games until the host closes the table."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from threading import Thread
from urllib.parse import urljoin

from metagpt.roles import Role
from metagpt.team import Team
from rich.text import Text

from points24.rules.options import Options
from points24.rules.play.payloads import Line
from points24.runtime.steward import Steward
from points24.screens.lines import aside, note
from points24.terminal.console import Console
from points24.web.host_terminal import HostTerminal
from points24.web.http.addresses import is_under_wsl
from points24.web.http.guards import Door
from points24.web.http.server import Server, open_port
from points24.web.invitation import Invitation, qr_rows
from points24.web.lobby.games import GameRunner
from points24.web.lobby.room import Room


async def serve(
    team: Team, options: Options, player: Callable[..., Role], sum_up: Callable[[], None], notes: Iterable[Line] = ()
) -> None:
    """Open the table to browsers, and play games until the host closes it.

    Each person who comes is hired as `player(name=..., console=...)`. The `notes` are shown under the links.
    """
    games = GameRunner(team, options, player, sum_up)
    console, door = games.env.console, Door(games.env.console.clock)
    sockets = open_port(options.port, options.lan)
    port = sockets[0].getsockname()[1]
    room = Room(games, Invitation(options, port, door.code))
    terminal, server = HostTerminal(room), Server(room, door)
    server.add_sockets(sockets)

    with ExitStack() as saving:
        for peter in [role for role in games.permanent_roles if isinstance(role, Steward)]:
            saving.enter_context(peter.serving())
        _invite(console, room, door)
        for line in [*_advice(options, room.invitation, port), aside("host_commands"), *notes]:
            console.show(line)
        await _run_until_closed(room, terminal, server)


async def _run_until_closed(room: Room, terminal: HostTerminal, server: Server) -> None:
    work = [asyncio.ensure_future(room.run()), asyncio.ensure_future(terminal.run())]
    try:
        done, _ = await asyncio.wait(work, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()  # raises what ended it, if anything did
    finally:
        for task in work:
            task.cancel()
        await asyncio.gather(*work, return_exceptions=True)
        room.close()
        await server.shut_down()


def _invite(console: Console, room: Room, door: Door) -> None:
    invitation = room.invitation
    link, *others = invitation.links
    host_link = f"{invitation.own_link}/#host={room.host_secret}"
    console.line(console.text("players_link", link=link))
    console.line(console.text("hosts_link", link=host_link))
    for other in others:
        console.line(console.text("other_link", link=other))
    if invitation.is_for_others:
        for row in qr_rows(link, ascii_only=not console.can_draw("▀▄█")):
            console.write(Text(row, "#000000 on #ffffff"))
    if console.interactive:  # every account on the machine can see a process's arguments, so it gets only a ticket
        ticket = urljoin(invitation.own_link, f"/ticket/{door.ticket_to(host_link)}")
        Thread(target=_open_in_a_window, args=[ticket], daemon=True).start()


def _advice(options: Options, invitation: Invitation, port: int) -> list[Line]:
    if not options.lan:
        return [aside("behind_an_address", port=port) if options.address else aside("this_machine_only")]
    if is_under_wsl():
        return [note("under_wsl", port=port)]
    return [] if invitation.is_for_others else [note("no_network")]


def _open_in_a_window(link: str) -> None:
    """Open the link in a graphical browser. Given a terminal, `webbrowser` might start a text browser over the game."""
    env = {name: value for name, value in os.environ.items() if name != "TERM"}
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-m", "webbrowser", link]
    subprocess.run(command, env=env, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
