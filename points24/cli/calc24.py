"""The calc24 command: the distinct solutions of a hand, without a game."""

import json
import sys
from dataclasses import dataclass

from calc_24_points import MAX_CARD, MAX_CARDS, MAX_TARGET, all_solutions
from points24.cli.command_line import CommandLine
from points24.rules.cards import Cards, read_cards, spell
from points24.rules.difficulty import difficulty, is_rated
from points24.rules.options import require_between, require_choice
from points24.rules.phrase import LANGUAGES, Problem


@dataclass(frozen=True)
class CalcOptions:
    target: int = 24
    json: bool = False
    lang: str | None = None

    def __post_init__(self) -> None:
        require_between("target", self.target, 0, MAX_TARGET)
        require_choice("lang", self.lang, LANGUAGES)


def main() -> None:
    # Given no value of its own, fire's --json would swallow the card after it.
    command = CommandLine(["--json=true" if word == "--json" else word for word in sys.argv[1:]])
    status = 0
    with command.guard():
        if command.wants_help:
            print(command.text("calc_usage"))
            return
        status = _list_solutions(command, command.fill(CalcOptions), _hand(command.words))
    sys.exit(status)


def _list_solutions(command: CommandLine, options: CalcOptions, cards: Cards) -> int:
    solutions = all_solutions(cards, options.target)
    seconds = difficulty(cards) if solutions and is_rated(len(cards), options.target) else None
    if options.json:
        lines = [json.dumps({"cards": cards, "target": options.target, "solutions": solutions, "difficulty": seconds})]
    else:
        facts = {"cards": spell(cards), "target": options.target, "count": len(solutions)}
        lines = [command.text("calc_solutions" if solutions else "calc_none", **facts), *solutions]
        lines += [command.text("calc_difficulty", seconds=seconds)] if seconds else []
    print("\n".join(lines))
    return 0 if solutions else 1


def _hand(words: list[str]) -> Cards:
    cards = read_cards(" ".join(words))
    if not 1 <= len(cards) <= MAX_CARDS:
        raise Problem("calc_count", most=MAX_CARDS, count=len(cards))
    if max(cards) > MAX_CARD:
        raise Problem("calc_card", most=MAX_CARD, card=max(cards))
    return cards
