"""What a page is sent: its whole state, in its own language, and nothing that it may not see."""

from collections.abc import Iterator

from points24.rules import ladder
from points24.rules.answers.steps import as_written
from points24.rules.levels import KIDS
from points24.rules.play.game_view import GameView
from points24.rules.play.payloads import Line
from points24.screens import standings
from points24.screens.lines import more
from points24.screens.screen import Mark
from points24.screens.view import headline
from points24.texts.wording import PageTexts, Texts, with_school_signs
from points24.web.lobby.members import Member, Visit
from points24.web.lobby.room import Room
from points24.web.views import pieces
from points24.web.views.history import GameHistory, Row
from points24.web.views.host_state import for_the_host
from points24.web.views.layout import lay_out, merged
from points24.web.views.overview import overview
from points24.web.views.pieces import State

RIVALS = 2  # a phone has room for the best of the others, beside the player's own row


def state_for(visit: Visit, room: Room) -> State:
    text = PageTexts(visit.lang)
    state: State = {"phase": "join", "closed": room.closed, "problem": text.of(visit.problem or "")}
    if visit.is_host:
        state |= pieces.of_the_table(room, text) | for_the_host(room, text)
        if "final" in state and visit.overview_of is room.projector.history:
            state["overview"] = overview(room.projector.history, text)
    elif member := visit.member:
        state |= {"name": member.name, "secret": member.secret, "heard": member.last_move}
        state |= pieces.of_the_table(room, text) | _screen_of(member, room, text)
        state["playing"] = room.is_playing and (member.place == "seated" or not room.table.is_abandoned)
        if member.claim and member.claim is visit.to_answer:
            state["claim"] = member.claim.code
    elif claim := room.roster.claim_of(visit):
        state["secret"] = claim.secret
    if visit.is_host or room.roster.present == [visit.member]:  # pupils could do nothing about it
        state["unsaved"] = room.projector.is_unsaved
    if (visit.is_host or visit.member) and state["phase"] != "play":
        state["choice"] = pieces.offers(room.choice, visit.is_host, text) if room.may_choose(visit) else None
    return state


def _screen_of(member: Member, room: Room, text: Texts) -> State:
    if member.naming:
        return {"phase": "join", "naming": member.naming}
    if member.final:
        return _final_screen(member.name, member.final, text) | {
            # The game may be an earlier one, which Peter no longer changes.
            "ranking": [row._asdict() for row in member.final.ranking if not room.roster.is_removed(row.name)],
            "next": pieces.next_game(room, text, member.daily_hands),
            "mayRename": not room.roster.is_ranked(member.name),
        }
    sees_the_game = room.stage != "starting" and member.browser.feed.view.table is room.table
    if member.place == "seated" and sees_the_game:
        return _play_screen(member, room, text)
    return {
        **pieces.of_the_lobby(room, text, member.daily_hands),
        "phase": "lobby",
        "ready": member.place in ("ready", "seated"),
        "isNew": not member.has_played,
        "mayRename": not room.roster.is_ranked(member.name),
        "saved": text("has_saved_hands", name=member.name, count=member.saved_hands) if member.saved_hands else "",
    }


def _play_screen(member: Member, room: Room, text: Texts) -> State:
    name, history, table = member.name, room.projector.history, room.table
    feed, layout, standing = member.browser.feed, member.browser.layout, table.state_of(member.name)
    lines = feed.lines if standing == "playing" or not table.in_play() else feed.latest
    if feed.hand.number != room.projector.feed.hand.number:  # she has sat down during a result
        feed, layout, lines = room.projector.feed, lay_out(room.projector.feed.hand, {}), _for_a_latecomer(table)
    steps = [as_written(step) for step in feed.hand.steps]
    if standing == "solved" and feed is member.browser.feed and steps:
        layout = merged(layout, feed.hand.target)
        steps += [f"{member.browser.last_tap} = {feed.hand.target}"] if member.browser.last_tap else []
    if table.in_play() and not table.is_saved_for(name):
        lines = [more("replay"), *lines]
    options = table.options
    state: State = {
        "phase": "play",
        "standing": standing,
        "rung": table.rung_of(name),
        "mayBeUnsolvable": bool(options.cards or options.review) and options.level != KIDS,
        "ranking": [row._asdict() for row in _beside_the_best_rivals(name, history)],
        "tiles": pieces.tiles(layout, options),
        "steps": list(map(with_school_signs, steps)),
        "lines": pieces.lines(lines, text),
        "said": member.browser.feed.count,
        "unreadableAnswer": member.browser.feed.unreadable_answer,
        "gained": 0,
        "awaited": _awaited_by(name, table),
        "mayGoOn": table.may_go_on(name),
    }
    if table.in_play() and table.paused:
        state |= {"tiles": [None] * len(layout), "steps": [], "lines": []}
    elif not table.in_play() and table.last_result:
        played = history.hands[-1]
        result = table.last_result
        is_explained = result.outcome == "helped" and result.author == "solver"  # by Gauss, in steps
        state["gained"] = played.parts[name].points if name in played.parts else 0
        state["solution"] = None if is_explained and lines else pieces.solution(played)
        state["hasRead"] = table.has_read(name)
    return state


def _awaited_by(name: str, table: GameView) -> list[str]:
    """Name those for whom this player waits: to be done with the hand, or to have read its result."""
    if table.in_play():
        return [] if table.may_move(name) else table.awaited
    return table.still_reading


def _for_a_latecomer(table: GameView) -> list[Line | Mark]:
    """Name the winner of the result that is showing. The words that a lone winner got were for her."""
    result = table.last_result
    if not result or result.winner not in table.standings.scores:
        return []
    at_an_open_table = result.hand.model_copy(update={"open_table": True})
    return [headline(table.judge, result.model_copy(update={"hand": at_an_open_table}))]


def _beside_the_best_rivals(name: str, history: GameHistory) -> list[Row]:
    """Give the player's row and the best of the others, of whom those who still play come first."""
    others = [row for row in history.ranking if row.name != name]
    rivals = sorted(others, key=lambda row: row.state in ("left", "away"))[:RIVALS]
    return [row for row in history.ranking if row.name == name or row in rivals]


def _final_screen(name: str, history: GameHistory, text: Texts) -> State:
    options = history.table.options
    missed = [
        {
            "tiles": pieces.tiles(lay_out(played.hand, {}), options),
            "solution": pieces.equation(played.easiest, played) if played.easiest else text("page_no_solution"),
        }
        for played in history.missed_by(name)
    ]
    return {
        "phase": "end",
        "game": history.number,
        "isOver": history.summary is not None,
        "title": pieces.title(options, text),
        "why": pieces.why_it_ended(history, text),
        "lines": pieces.lines(list(_own_result(name, history)), text),
        "missed": missed,
    }


def _own_result(name: str, history: GameHistory) -> Iterator[Line]:
    table, summary = history.table, history.summary
    totals = table.standings
    if not (score := totals.scores.get(name)):
        return
    counts = score.outcomes
    if hands := counts.total():
        yield more("own_result", solved=counts["solved"], hands=hands, points=score.points, streak=score.best_streak)
    if given_up := counts["helped"] + counts["skipped"]:
        yield more("own_given_up", count=given_up)
    if counts["lost"]:
        to_others = "own_lost_to_either" if table.options.race else "own_lost"
        yield more(
            "own_lost_to_gauss" if len(totals.scores) == 1 and table.options.race else to_others, count=counts["lost"]
        )
    yield from standings.solving_times(score)
    yield from history.unfinished
    if table.options.race:
        yield standings.match(totals)
    if rung := table.rung_of(name):
        yield more("rung", rung=rung, top=ladder.TOP)
    if summary:
        yield from (Line(words=remark) for remark in summary.remarks)
        if table.options.daily and len(totals.scores) == 1:
            yield standings.share_line(summary, score, table.options, standings.SQUARES)
