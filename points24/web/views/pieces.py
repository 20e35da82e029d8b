"""The pieces that the states of several screens have in common. page/types.js has their shapes."""

from typing import Any

from points24.rules.cards import RANKS
from points24.rules.levels import DAILY_HANDS, KIDS
from points24.rules.options import Options
from points24.rules.phrase import Phrase
from points24.rules.play.payloads import Line
from points24.screens.rulebook import specialities
from points24.screens.screen import Mark
from points24.texts.wording import Texts, printable, with_school_signs
from points24.web.lobby.choice import Choice
from points24.web.lobby.room import Room
from points24.web.views.history import GameHistory, PlayedHand
from points24.web.views.layout import Layout

State = dict[str, Any]


def of_the_table(room: Room, text: Texts) -> State:
    projector, table = room.projector, room.table
    hand = projector.feed.hand
    return {
        "game": projector.history.number,
        "playing": room.is_playing,
        "hostStarts": room.is_for_a_class,
        "awaited": room.awaited,
        "hand": {"number": hand.number, "of": table.hand_count, "target": hand.target, "on": table.in_play()},
        "showing": table.phase == "showing",
        "paused": table.paused and room.is_playing,
        "paceSetter": table.pace_setter,
        "kind": _kind(table.options, text),
        "timers": table.seconds_left() if table.in_play() else {},
        "running": table.clock.running,
        "thinking": text("thinking", model=projector.thinking) if projector.thinking else "",
    }


def _kind(options: Options, text: Texts) -> str:
    """Name the kind of game in a word, for beside the hand's number."""
    kinds = {
        "page_daily": options.daily,
        "page_review": options.review,
        "kind_sprint": options.minutes,
        "kind_timed": options.seconds,
    }
    return next((text(kind) for kind, applies in kinds.items() if applies), "")


def of_the_lobby(room: Room, text: Texts, daily_hands: int = 0) -> State:
    people = [
        {
            "name": member.name,
            "ready": member.place in ("ready", "seated") and not member.naming,
            "present": member.present,
            "freed": not member.secret,
            "fixed": member.terminal is not None,
        }
        for member in room.roster
        if member.present or not member.terminal
    ]
    return {"people": people, "next": next_game(room, text, daily_hands)}


def next_game(room: Room, text: Texts, daily_hands: int) -> State:
    """Name the game that is chosen, and give its rules for one who has played so many of its hands."""
    options = room.choice.options
    about = [Phrase("welcome", target=options.target), *specialities(options, [], len(room.roster.present) > 1)]
    if daily_hands:
        about.append(Phrase("replay" if daily_hands == DAILY_HANDS else "daily_begun", count=daily_hands))
    return {"title": title(options, text), "about": [_words(line, text) for line in about]}


def offers(choice: Choice, is_host: bool, text: Texts) -> State:
    return {
        field: {"chosen": offer.chosen, "labels": offer.labels, "whyNot": text.of(offer.why_not or "")}
        for field, offer in choice.offers.items()
        if is_host or field != "everyone"
    }


def title(options: Options, text: Texts) -> str:
    """Name the kind of game."""
    parts = {
        text("title_daily", day=options.daily): options.daily,
        text("page_ladder"): options.ladder,
        text("page_review"): options.review,
        text("page_race"): options.race,
        text(f"page_level_{options.level or 'solvable'}"): options.level not in (None, "solvable"),
        text("title_hands", hands=options.hands or 0): options.hands,
        text("title_timed", seconds=options.seconds or 0): options.seconds,
        text("title_sprint", minutes=options.minutes or 0): options.minutes,
    }
    return " · ".join(part for part, applies in parts.items() if applies)


def why_it_ended(history: GameHistory, text: Texts) -> str:
    ending = history.table.ending
    if not history.summary:
        return text("nobody_plays_on" if history.table.is_abandoned else "others_play_on")
    if not ending:
        return text("game_over")
    if ending.reason == "exit":
        all_have_finished = "all_have_finished" if len(history.ranking) > 1 else "game_over"
        return text("ended_by_the_host" if ending.by_the_host else all_have_finished)
    return text(ending.reason)


def solution(played: PlayedHand) -> State | None:
    if not played.easiest:
        return None
    return {"text": equation(played.easiest, played), "steps": list(map(with_school_signs, played.steps))}


def equation(expression: str, played: PlayedHand) -> str:
    return f"{with_school_signs(expression)} = {played.hand.target}"


def tiles(layout: Layout, options: Options) -> list[State | None]:
    letters = {} if options.level == KIDS else RANKS
    return [
        {"value": str(tile.value), "suit": tile.suit, "rank": letters.get(int(tile.value), str(tile.value))}
        if tile
        else None
        for tile in layout
    ]


def lines(said: list[Line | Mark], text: Texts) -> list[State]:
    return [_line(line, text) for line in said]


def _line(line: Line | Mark, text: Texts) -> State:
    if isinstance(line, Mark):
        typed = printable(line.typed)
        return {"style": "mark", "text": typed[: line.at], "marked": typed[line.at :]}
    words = text.of(line.words) if line.style in ("quote", "plain") else _words(line.words, text)
    return {"style": line.style, "speaker": line.speaker if line.style == "speech" else "", "text": words}


def _words(words: Phrase | str, text: Texts) -> str:
    return with_school_signs(text.of(words))
