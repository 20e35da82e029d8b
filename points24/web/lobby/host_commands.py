"""What the host can do, on the page or at the terminal."""

from points24.rules.phrase import Problem
from points24.rules.play.payloads import Notice
from points24.web.http.requests import Command
from points24.web.lobby.room import Room


def run_host_command(
    room: Room, command: Command, name: str = "", number: int | None = None, code: int | None = None
) -> None:
    """Carry out the host's command, or raise Problem. `number` is of the hand that the host was looking at."""
    table = room.table
    match command:
        case "start":
            _start(room)
        case "remove":
            room.roster.remove(name)
        case "free" if code:
            if member := room.roster.find(name):
                room.roster.answer_claim(member, code, granted=True)
        case "address" if name in room.invitation.links:
            room.invitation.shown = name
        case "free":
            room.roster.free(name)
        case "move_on" | "wait":
            room.moves_on_by_itself = command == "move_on"
        case _ if room.stage != "on":
            raise Problem("no_game_is_on")
        case "end":
            room.end()
        case "next" if table.phase != "showing" and table.paused:
            room.games.tell_peter(Notice(kind="resume"))
        case "next" if table.phase != "showing" and number is None:
            raise Problem("hand_is_on")
        case "next" | "skip" | "pause" | "resume":
            room.games.tell_peter(Notice(kind=command, number=number or table.hand.number))
    room.refresh()


def _start(room: Room) -> None:
    """Start with everyone who has joined, ready or not, but with nobody who has left a game."""
    if room.is_playing:
        raise Problem("game_is_on")
    if not (players := [member for member in room.roster if member.may_be_seated]):
        raise Problem("nobody_wants_to" if room.roster.present else "nobody_here")
    room.start(players)
