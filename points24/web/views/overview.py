"""After a game, for the host alone: what each pupil made of each hand."""

from datetime import date

from points24.files import plain_file_name
from points24.rules.cards import spell, with_target
from points24.rules.score import Part
from points24.texts.spreadsheet import spreadsheet
from points24.texts.wording import Texts
from points24.web.views.history import KEPT_HANDS, GameHistory
from points24.web.views.pieces import State


def overview(history: GameHistory, text: Texts) -> State:
    names = [row.name for row in history.ranking]
    hands = []
    for played in history.hands:
        parts = [played.parts[name] for name in names if name in played.parts]
        missed = sum(not part.is_unaided for part in parts)
        cards = with_target(spell(played.hand.cards), played.hand.target)
        hands.append({"number": played.hand.number, "cards": cards, "missed": missed, "of": len(parts)})
    _mark_the_most_missed(hands)
    pupils = [{"name": name, "cells": [_cell(played.parts.get(name)) for played in history.hands]} for name in names]
    group = plain_file_name(history.table.options.group or "")
    is_cut = len(history.hands) == KEPT_HANDS and history.hands[0].hand.number > 1
    note = text("overview_latest", count=KEPT_HANDS) if is_cut else ""
    return {
        "hands": hands,
        "pupils": pupils,
        "note": note,
        "file": "-".join(filter(None, ["24", group, str(date.today()), str(history.number)])) + ".csv",
        "spreadsheet": _spreadsheet(history, hands, pupils, note, text),
    }


def _mark_the_most_missed(hands: list[State]) -> None:
    """Mark the hands that over half missed; or, if there is none, those that more missed than any other."""
    most = max((hand["missed"] for hand in hands), default=0)
    by_over_half = [hand for hand in hands if 2 * hand["missed"] > hand["of"]]
    for hand in hands:
        hand["isMarked"] = hand in by_over_half if by_over_half else 0 < hand["missed"] == most


def _cell(part: Part | None) -> State | None:
    """Give a pupil's cell for one hand; None if they were not there."""
    if not part:
        return None
    outcome = "missed" if part.outcome != "solved" else "hinted" if part.hints else "solved"
    return {"outcome": outcome, "wrong": part.mistakes}


def _spreadsheet(history: GameHistory, hands: list[State], pupils: list[State], note: str, text: Texts) -> str:
    header = [text("page_name"), text("page_points"), text("page_solved")]
    for hand in hands:
        mark = f" ({text('page_most_missed')})" if hand["isMarked"] else ""
        header.append(f"{hand['number']}: {hand['cards']}{mark}")
    rows: list[list[object]] = [[*header, note] if note else [*header]]
    for row, pupil in zip(history.ranking, pupils, strict=True):
        rows.append([row.name, row.points, row.solved, *(_in_words(cell, text) for cell in pupil["cells"])])
    return spreadsheet(rows)


def _in_words(cell: State | None, text: Texts) -> str:
    if not cell:
        return ""
    outcome = text(f"page_cell_{cell['outcome']}")
    return outcome + text("comma") + text("overview_wrong", count=cell["wrong"]) if cell["wrong"] else outcome
