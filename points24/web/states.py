"""What a page is sent: its whole state, in its own language, and nothing that it may not see."""

from typing import Any

from points24.rules.cards import RANKS
from points24.rules.hand import Hand
from points24.rules.hints import solutions
from points24.rules.levels import KIDS
from points24.rules.news import Line
from points24.runtime.events import name_of
from points24.table.rulebook import specialities
from points24.table.screen import Mark
from points24.texts.wording import Texts, printable, with_school_signs
from points24.web.feed import Feed
from points24.web.layout import Layout, lay_out
from points24.web.room import Room
from points24.web.visits import Member, Visit

State = dict[str, Any]  # page/types.js has its shape

RIVALS = 2  # a phone has room for the best of the others, beside the player's own row


def state_for(visit: Visit, room: Room, link: str) -> State:
    text = Texts(visit.lang)
    state: State = {"phase": "join", "closed": room.closed, "problem": text.of(visit.problem or "")}
    if visit.is_host:
        state |= _table(room, text) | _lobby(room, text) | _for_the_host(room, text, link)
    elif visit.member:
        state |= _table(room, text) | _for_a_player(visit.member, room, text)
    return state


def _table(room: Room, text: Texts) -> State:
    board, options = room.board, room.options
    table, hand = board.table, board.feed.hand
    states = [row.state for row in board.ranking]
    return {
        "playing": room.playing,
        "hostStarts": bool(options.seconds),
        "hand": {"number": hand.number, "of": options.hand_limit, "target": hand.target, "on": board.table.in_play()},
        "rung": hand.rung,
        "timers": table.seconds_left() if board.table.in_play() else {},
        "running": table.clock.running,
        "thinking": text("thinking", model=board.thinking) if board.thinking else "",
        "done": states.count("solved") + states.count("out"),
        "seats": len(states) - states.count("away") - states.count("left"),
    }


def _lobby(room: Room, text: Texts) -> State:
    people = [{"name": name, "ready": True, "present": True, "fixed": True} for name in room.at_the_terminal]
    for member in room.members.values():
        ready, freed = member.ready or member.seated, not member.secret
        people.append({"name": member.name, "ready": ready, "present": member.present, "freed": freed})
    about = [
        text("welcome", target=room.options.target),
        *map(text.of, specialities(room.options, [], len(people) > 1)),
    ]
    return {"people": people, "about": [with_school_signs(line) for line in about]}


def _for_the_host(room: Room, text: Texts, link: str) -> State:
    board = room.board
    return {
        "phase": "host",
        "link": link,
        "tiles": _tiles(lay_out(board.feed.hand, {}), room) if room.playing else [],
        "ranking": [row._asdict() for row in board.ranking],
        "passing": [passing._asdict() for passing in board.passing] if room.options.trace else None,
        "lines": [] if board.table.in_play() else _lines(board.feed, text),
        "remarks": [_line(line, text) for line in board.remarks],
        "roles": list(map(name_of, room.games.staff)),
        "said": board.feed.count,
    }


def _for_a_player(member: Member, room: Room, text: Texts) -> State:
    screen, ranking = member.screen, room.board.ranking
    state = {"name": member.name, "secret": member.secret, "ready": member.ready or member.seated}
    said = {"lines": _lines(screen.feed, text), "said": screen.feed.count}
    if member.seated and screen.in_game:
        rivals = [row.name for row in ranking if row.name != member.name][:RIVALS]
        shown = [row for row in ranking if row.name in (member.name, *rivals)]
        return {
            **state,
            **said,
            "phase": "play",
            "standing": room.board.table.state_of(member.name),
            "tiles": _tiles(screen.layout, room),
            "steps": [with_school_signs(step) for step in screen.feed.hand.steps],
            "mayBeUnsolvable": bool(room.options.cards or room.options.review) and room.options.level != KIDS,
            "gained": screen.gained,
            "ranking": [row._asdict() for row in shown],
        }
    if state["ready"] or not screen.has_played:
        return {**state, **_lobby(room, text), "phase": "lobby"}
    missed = [_missed(hand, room, text) for hand in screen.missed]
    return {**state, **said, "phase": "end", "missed": missed, "ranking": [row._asdict() for row in ranking]}


def _missed(hand: Hand, room: Room, text: Texts) -> State:
    found = solutions(hand)
    solution = f"{with_school_signs(found[0].text)} = {hand.target}" if found else text("page_no_solution")
    return {"tiles": _tiles(lay_out(hand.model_copy(update={"steps": ()}), {}), room), "solution": solution}


def _tiles(layout: Layout, room: Room) -> list[State | None]:
    letters = {} if room.options.level == KIDS else RANKS
    return [
        {"value": str(tile.value), "suit": tile.suit, "rank": letters.get(int(tile.value), str(tile.value))}
        if tile
        else None
        for tile in layout
    ]


def _lines(feed: Feed, text: Texts) -> list[State]:
    return [_line(line, text) for line in feed.lines]


def _line(line: Line | Mark, text: Texts) -> State:
    if isinstance(line, Mark):
        typed = printable(line.typed)
        return {"style": "mark", "text": typed[: line.at], "marked": typed[line.at :]}
    words = text.of(line.words)
    words = words if line.style in ("quote", "plain") else with_school_signs(words)
    return {"style": line.style, "speaker": line.speaker if line.style == "speech" else "", "text": words}
