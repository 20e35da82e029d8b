"""What the host's page is sent. A projector shows it, so it holds no solution before the hand has ended."""

from points24.addressing import name_of
from points24.rules.phrase import Phrase
from points24.rules.play.payloads import Line
from points24.screens.screen import Mark
from points24.texts.wording import Texts
from points24.web.lobby.room import Room
from points24.web.views import pieces
from points24.web.views.layout import lay_out
from points24.web.views.pieces import State

FOR_THE_ROOM = ("ended_by_time", "ended_by_skip", "solved_by", "match_of_many")


def for_the_host(room: Room, text: Texts) -> State:
    projector, history, table = room.projector, room.projector.history, room.table
    state = {
        **pieces.of_the_lobby(room, text),
        "phase": "host",
        "group": room.games.options.group or "",
        "link": room.invitation.shown,
        "links": room.invitation.links,
        "claims": [{"name": member.name, "code": member.claim.code} for member in room.roster if member.claim],
        "tiles": [],
        "rung": projector.feed.hand.rung,
        "ranking": [row._asdict() for row in history.ranking],
        "movesOn": room.moves_on_by_itself,
        "lines": [],
        "remarks": pieces.lines(list(projector.remarks), text),
        "roles": list(map(name_of, room.games.permanent_roles)),
        "passing": [passing._asdict() for passing in projector.passing] if room.games.options.trace else None,
    }
    # Names that were given up stay in the ranking, so they can be removed too.
    state["former"] = [row.name for row in history.ranking if not room.roster.find(row.name)]
    if not room.is_playing and history.summary:
        state["final"] = {"title": pieces.title(table.options, text), "why": pieces.why_it_ended(history, text)}
        state["lines"] = pieces.lines(list(history.unfinished), text)
        if room.has_chosen_again:  # only the ranking still holds
            state |= {"final": {"title": "", "why": ""}, "lines": [], "remarks": []}
    elif room.stage in ("on", "ending"):
        done = sum(row.state in ("solved", "out") for row in history.ranking)
        state |= {"awaited": table.awaited, "done": done, "seats": done + len(table.awaited)}
        layout = lay_out(projector.feed.hand, {})
        state["tiles"] = (
            [None] * len(layout) if table.in_play() and table.paused else pieces.tiles(layout, table.options)
        )
        if not table.in_play() and table.last_result:
            played = history.hands[-1]
            state["lines"] = pieces.lines([line for line in projector.feed.lines if _is_for_the_room(line)], text)
            state["solution"] = pieces.solution(played)
            state["found"] = [{"text": pieces.equation(way, played), "count": count} for way, count in played.found]
    return state


def _is_for_the_room(line: Line | Mark) -> bool:
    """Tell whether the projector shows this line. Steps are drawn larger, and one pupil's points are in the ranking."""
    if isinstance(line, Mark):
        return False
    return line.style == "speech" or (isinstance(line.words, Phrase) and line.words.key in FOR_THE_ROOM)
