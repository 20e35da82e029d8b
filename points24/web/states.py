"""What a page is sent: its whole state, in its own language, and nothing that it may not see."""

from collections.abc import Iterator

from points24.rules import ladder
from points24.rules.levels import KIDS
from points24.rules.news import Line
from points24.table import standings
from points24.table.lines import more
from points24.texts.wording import PageTexts, Texts, with_school_signs
from points24.web import pieces
from points24.web.host_state import for_the_host
from points24.web.layout import lay_out
from points24.web.overview import overview
from points24.web.pieces import State
from points24.web.record import GameRecord
from points24.web.room import Room
from points24.web.visits import Member, Visit

RIVALS = 2  # a phone has room for the best of the others, beside the player's own row


def state_for(visit: Visit, room: Room) -> State:
    text = PageTexts(visit.lang)
    state: State = {"phase": "join", "closed": room.closed, "problem": text.of(visit.problem or "")}
    if visit.is_host:
        state |= pieces.of_the_table(room, text) | for_the_host(room, text)
        if "final" in state and visit.overview_of is room.board.record:
            state["overview"] = overview(room.board.record, text)
    elif member := visit.member:
        state |= {"name": member.name, "secret": member.secret, "heard": member.last_move}
        state |= pieces.of_the_table(room, text) | _screen_of(member, room, text)
        if member.claim and member.claim is visit.to_answer:
            state["claim"] = member.claim.code
    elif claim := room.roll.claim_of(visit):
        state["secret"] = claim.secret
    if visit.is_host or room.roll.present == [visit.member]:  # pupils could do nothing about it
        state["unsaved"] = room.board.is_unsaved
    if (visit.is_host or visit.member) and state["phase"] != "play":
        state["choice"] = room.choice.offers if room.may_choose(visit) else None
    return state


def _screen_of(member: Member, room: Room, text: Texts) -> State:
    if member.stage == "naming":
        return {"phase": "join"}
    if member.stage == "final" and member.final:
        return _final_screen(member.name, member.final, text)
    if member.stage == "seated" and room.stage != "starting" and member.screen.feed.view.table is room.board.table:
        return _play_screen(member, room, text)
    return {
        **pieces.of_the_lobby(room, text),
        "phase": "lobby",
        "ready": member.stage != "lobby",
        "isNew": member.final is None,
        "awaited": [other.name for other in room.awaited],
    }


def _play_screen(member: Member, room: Room, text: Texts) -> State:
    name, record, table = member.name, room.board.record, room.board.table
    feed, layout = member.screen.feed, member.screen.layout
    if feed.hand.number != room.board.feed.hand.number:  # she has sat down during a result
        feed, layout = room.board.feed, lay_out(room.board.feed.hand, {})
    rivals = [row.name for row in record.ranking[: RIVALS + 1] if row.name != name][:RIVALS]
    options = table.options
    state: State = {
        "phase": "play",
        "standing": table.state_of(name),
        "rung": table.rung_of(name),
        "mayBeUnsolvable": bool(options.cards or options.review) and options.level != KIDS,
        "ranking": [row._asdict() for row in record.ranking if row.name in (name, *rivals)],
        "tiles": pieces.tiles(layout, options),
        "steps": [with_school_signs(step) for step in feed.hand.steps],
        "lines": pieces.lines(feed.lines, text),
        "said": member.screen.feed.count,
        "toMend": member.screen.feed.to_mend,
        "gained": 0,
    }
    if table.in_play() and table.paused:
        state |= {"tiles": [None] * len(layout), "steps": [], "lines": []}
    elif not table.in_play() and record.hands:
        played = record.hands[-1]
        result = table.last_result
        is_explained = result and result.outcome == "helped" and result.author == "solver"  # by Gauss, in steps
        state["gained"] = played.parts[name].points if name in played.parts else 0
        state["solution"] = None if is_explained else pieces.solution(played)
        state["hasRead"] = table.has_read(name)
    return state


def _final_screen(name: str, record: GameRecord, text: Texts) -> State:
    options = record.table.options
    missed = [
        {
            "tiles": pieces.tiles(lay_out(played.hand, {}), options),
            "solution": pieces.equation(played.easiest, played) if played.easiest else text("page_no_solution"),
        }
        for played in record.missed_by(name)
    ]
    return {
        "phase": "end",
        "game": record.number,
        "isOver": record.summary is not None,
        "title": pieces.title(options, text),
        "why": pieces.why_it_ended(record, text),
        "ranking": [row._asdict() for row in record.ranking],
        "lines": pieces.lines(list(_own_result(name, record)), text),
        "missed": missed,
    }


def _own_result(name: str, record: GameRecord) -> Iterator[Line]:
    table, summary = record.table, record.summary
    totals = table.standings
    if not (score := totals.scores.get(name)):
        return
    counts = score.outcomes
    if hands := counts.total():
        yield more("own_result", solved=counts["solved"], hands=hands, points=score.points, streak=score.best_streak)
    if given_up := counts["helped"] + counts["skipped"]:
        yield more("own_given_up", count=given_up)
    if counts["lost"]:
        yield more("own_lost", count=counts["lost"])
    yield from standings.solving_times(score)
    if table.options.race:
        yield standings.match(totals)
    if rung := table.rung_of(name):
        yield more("rung", rung=rung, top=ladder.TOP)
    if summary:
        yield from (Line(words=remark) for remark in summary.remarks)
        if table.options.daily and len(totals.scores) == 1:
            yield standings.share_line(summary, score, table.options, standings.SQUARES)
