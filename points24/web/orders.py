"""What the host can do, on the page or at the terminal."""

from points24.rules.news import Notice
from points24.rules.phrase import Problem
from points24.web.requests import Command
from points24.web.room import Room


def obey(room: Room, command: Command, name: str = "", number: int | None = None, code: int | None = None) -> None:
    """Raises Problem if there is nothing to do it to. `number` is of the hand that the host was looking at."""
    table = room.board.table
    match command:
        case "start":
            _start(room)
        case "remove":
            _remove(room, name)
        case "free" if code:
            room.roll.answer_claim(room.roll.named(name), code, granted=True)
        case "address" if name in room.invitation.links:
            room.invitation.shown = name
        case "free":
            room.roll.free(name)
        case "move_on" | "wait":
            room.moves_on_by_itself = command == "move_on"
        case _ if room.stage != "on":
            raise Problem("no_game_is_on")
        case "end":
            room.board.record.ended_by_the_host = True
            room.end()
        case "next" if table.phase != "showing" and table.paused:
            room.games.tell_peter(Notice(kind="resume"))
        case "next" if table.phase != "showing" and number is None:
            raise Problem("hand_is_on")
        case "next" | "skip" | "pause" | "resume":
            room.games.tell_peter(Notice(kind=command, number=number or table.hand.number))
    room.settle()


def _start(room: Room) -> None:
    """With everyone who has joined, ready or not."""
    if room.is_playing:
        raise Problem("game_is_on")
    players = [member for member in room.roll.present if member.stage != "naming"]
    if not (players or room.terminal_seat):
        raise Problem("nobody_here")
    for member in players:
        member.stage = "ready"
    room.start()


def _remove(room: Room, name: str) -> None:
    """Also from the ranking of a game that is over."""
    member = room.roll.named(name)
    if member.stage == "seated" or room.board.record.has_a_row_for(member.name):
        room.games.tell_peter(Notice(kind="remove", name=member.name))
        room.games.dismiss(member.name)
    room.roll.remove(member)
