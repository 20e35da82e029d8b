"""`--web`: open the port, show the links, and play games until the host closes the table."""

import asyncio
import os
import sys
import webbrowser
from collections.abc import Callable, Iterable
from threading import Thread

from metagpt.roles import Role
from metagpt.team import Team
from rich.text import Text

from points24.rules.news import Line
from points24.rules.options import Options
from points24.table.lines import aside, note
from points24.terminal.console import Console
from points24.web.addresses import THIS_MACHINE, network_addresses, qr_rows
from points24.web.games import Games
from points24.web.guards import Door
from points24.web.host_terminal import HostTerminal
from points24.web.room import Room
from points24.web.server import Server, open_port


async def serve(
    team: Team, options: Options, player: Callable[..., Role], sum_up: Callable[[], None], notes: Iterable[Line] = ()
) -> None:
    """Each person who comes is hired as `player(name=..., console=...)`. The `notes` are shown under the links."""
    room = Room(Games(team, options, player, sum_up))
    console, door, terminal = room.console, Door(room.console.clock), HostTerminal(room)
    sockets = open_port(options.port, options.lan)
    port = sockets[0].getsockname()[1]
    addresses = network_addresses() if options.lan else []
    *links, own_link = (f"http://{address}:{port}/{door.code}" for address in [*addresses, THIS_MACHINE])
    server = Server(room, door, links[0] if links else own_link)
    server.add_sockets(sockets)

    _invite(console, links or [own_link], f"{own_link}/#host={room.host_secret}", with_qr=bool(links))
    if not links:
        console.show(note("no_network") if options.lan else aside("this_machine_only"))
    for line in [aside("host_commands"), *notes]:
        console.show(line)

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


def _invite(console: Console, links: list[str], host_link: str, with_qr: bool) -> None:
    console.line(console.text("players_link", link=links[0]))
    console.line(console.text("hosts_link", link=host_link))
    for link in links[1:]:
        console.line(console.text("other_link", link=link))
    if with_qr:
        for row in qr_rows(links[0], ascii_only=not console.can_draw("▀▄█")):
            console.write(Text(row, "#000000 on #ffffff"))
    if console.interactive and _has_windows():
        Thread(target=webbrowser.open, args=[host_link], daemon=True).start()


def _has_windows() -> bool:
    """Without any, `webbrowser` would start a text browser over the game."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
