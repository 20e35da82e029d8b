"""Sheets and their keys as one HTML page. All text is escaped on its way in."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from points24.cli.meter import Meter
from points24.cli.sheet_options import Exercise, SheetOptions
from points24.rules.cards import RANKS, spell
from points24.rules.hand import Hand
from points24.rules.hints import solutions, worked_steps
from points24.rules.levels import KIDS
from points24.texts.wording import Texts, with_school_signs

# A file that begins so is a sheet, and may be overwritten.
OPENING = '<!doctype html><meta charset="utf-8"><meta name="generator" content="sheet24">'
PRINTED_SUITS = "♠♡♣♢"  # the red ones are hollow, for a printer without colour
STYLE = Path(__file__).with_name("sheet.css")


class Sheet(NamedTuple):
    exercises: list[Exercise]
    remake: str  # the command that makes it again
    play: str  # and the one that plays its hands


def page(sheets: list[Sheet], options: SheetOptions, meter: Meter) -> str:
    text = Texts(options.lang)
    targets = {exercise.target for exercise in sheets[0].exercises}
    title = options.title or text("sheet_title", target=min(targets) if len(targets) == 1 else 24)
    if options.pupil:
        title = text("sheet_for", title=title, name=options.pupil)
    lettered = [text("sheet_version", title=title, letter=letter) for letter in ascii_uppercase]
    titles = lettered if len(sheets) > 1 else [title]
    parts = [_sheet(sheet, heading, options, text) for sheet, heading in zip(sheets, titles, strict=False)]
    if options.key:
        parts += [_key(sheet, heading, options, text, meter) for sheet, heading in zip(sheets, titles, strict=False)]
    return "\n".join(
        [
            OPENING,
            f'<html lang="{"zh-CN" if options.lang == "zh" else "en"}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            _text("title", title),
            f"<style>\n{STYLE.read_text('utf-8')}</style>",
            *parts,
            "</html>\n",
        ]
    )


def _sheet(sheet: Sheet, title: str, options: SheetOptions, text: Texts) -> str:
    exercises = sheet.exercises
    blanks = [(text("sheet_name"), ""), (text("sheet_date"), ""), (text("sheet_score"), f"/ {len(exercises)}")]
    lines = "".join(f"<label>{escape(label)}<u></u>{after}</label>" for label, after in blanks)
    rule = with_school_signs(text("sheet_rule"))
    boxes = [_box(number, exercise, options) for number, exercise in enumerate(exercises, 1)]
    *rows, last_row = (f'<div class="row">{"".join(boxes[at : at + 2])}</div>' for at in range(0, len(boxes), 2))
    commands = _command(text("sheet_remake"), sheet.remake) + _command(text("sheet_play"), sheet.play)
    header = f'<header><p class="blanks">{lines}</p>{_text("p", rule)}</header>'
    ending = f'<div class="last">{last_row}<footer>{commands}</footer></div>'  # no page for the footer alone
    return "\n".join(
        ['<section class="sheet">', _on_every_page(title, "\n".join([header, *rows, ending])), "</section>"]
    )


def _on_every_page(title: str, content: str) -> str:
    """Give the HTML of a title that is printed above this content on every page.

    sheet.css lays the two out as a table's head and body, and a browser prints a head on each page.
    """
    return f'<div class="head">{_text("h1", title)}</div><div class="body">{content}</div>'


def _box(number: int, exercise: Exercise, options: SheetOptions) -> str:
    cards = "".join(_cards(number, exercise, {} if options.level == KIDS else RANKS))
    answer = f'<p class="answer"><u></u>= {exercise.target}</p>'
    return f'<div class="hand"><p class="cards"><b class="number">{number}</b>{cards}</p>{answer}</div>'


def _cards(number: int, exercise: Exercise, letters: dict[int, str]) -> Iterator[str]:
    for place, card in enumerate(exercise.cards):
        alike_before = exercise.cards[:place].count(card)  # no card is in a deck twice
        suit = PRINTED_SUITS[(number + card + alike_before) % len(PRINTED_SUITS)]
        yield f'<span class="card" data-corner="{letters.get(card, "")}{suit}">{card}</span> '


def _command(label: str, command: str) -> str:
    return f"<p>{escape(label)} {_text('code', command)}</p>"


def _key(sheet: Sheet, title: str, options: SheetOptions, text: Texts, meter: Meter) -> str:
    heads = "".join(_text("th", head) for head in text("key_columns").split("|"))
    exercises = meter.through("sheet_solving", sheet.exercises, len(sheet.exercises))
    rows = (_key_row(number, exercise, options) for number, exercise in enumerate(exercises, 1))
    table = f"<table><thead><tr>{heads}</tr></thead><tbody>\n{''.join(rows)}</tbody></table>"
    return f'<section class="key">{_on_every_page(text("key_title", title=title), table)}</section>'


def _key_row(number: int, exercise: Exercise, options: SheetOptions) -> str:
    found = solutions(Hand(cards=exercise.cards, target=exercise.target))
    easiest = min(found, key=lambda tree: tree.has_fraction) if options.level == KIDS else found[0]
    solution = with_school_signs(f"{easiest.text} = {exercise.target}")
    steps = " ".join(_text("span", with_school_signs(step)) for step in worked_steps(easiest))
    cells = "".join(_text("td", cell) for cell in (number, spell(exercise.cards), solution))
    return f"<tr>{cells}<td>{steps}</td>{_text('td', len(found))}</tr>\n"


def _text(tag: str, content: object) -> str:
    return f"<{tag}>{escape(str(content), quote=False)}</{tag}>"
