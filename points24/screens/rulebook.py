"""What a player can look up: the rules of the game being played, and the solutions of a hand that has ended."""

from collections.abc import Iterator

from points24.rules import score
from points24.rules.cards import RANKS, spell
from points24.rules.hand import Hand
from points24.rules.hints import solutions
from points24.rules.levels import KIDS
from points24.rules.options import Options
from points24.rules.phrase import Phrase
from points24.rules.play.game_view import GameView
from points24.rules.play.payloads import Line
from points24.screens.lines import note


def specialities(options: Options, players: list[str], open_table: bool) -> list[Phrase]:
    """List the rules that set this game apart from the plain one."""
    is_a_class = options.is_for_a_class
    keys = {
        "about_kids": options.level == KIDS and not (options.review or options.ladder),
        "about_ladder": options.ladder,
        "about_players": len(players) > 1 and not open_table,
        "about_open_table": open_table and not is_a_class,
        "about_race": options.race and not is_a_class,
        "about_class": is_a_class,
        "about_clock": options.seconds,
        "about_no_clock": is_a_class and not options.seconds,
        "about_class_race": is_a_class and options.race,
        "about_sprint": options.minutes,
        "about_review": options.review and not (is_a_class or open_table),
        "about_friends_review": options.review and open_table and not is_a_class,
        "about_class_review": options.review and is_a_class,
    }
    facts = {"minutes": options.minutes, "seconds": options.seconds, "bonus": score.FIRST_BONUS}
    return [Phrase(key, names=players, **facts) for key, applies in keys.items() if applies]


def commands(options: Options) -> Phrase:
    return Phrase("commands_kids" if options.level == KIDS else "commands")


def rules(table: GameView, hand: Hand) -> Iterator[Line]:
    variant = table.options.variant
    yield note("rules_goal", target=hand.target, size=len(hand.cards), most=variant.max_card)
    faces = [Phrase("face", letter=letter, card=card) for card, letter in RANKS.items() if card <= variant.max_card]
    yield note("rules_faces_kids" if variant.level == KIDS else "rules_faces", faces=faces)
    if variant.level not in (None, KIDS) and not table.options.review:
        yield note("rules_solvable")
    for phrase in specialities(table.options, table.players, table.open_table):
        yield Line(words=phrase, style="note")
    costs = {"hint": score.HINT_COST, "mistake": score.MISTAKE_COST, "least": score.LEAST_POINTS}
    yield note("rules_asking")
    if variant.level != KIDS:
        yield note("rules_none")
    yield note("rules", points=score.HAND_POINTS, **costs)


def every_solution(hand: Hand) -> Iterator[Line]:
    found = solutions(hand)
    yield note(
        "calc_solutions" if found else "calc_none", cards=spell(hand.cards), target=hand.target, count=len(found)
    )
    for tree in found:
        yield Line(words=f"  {tree.text}", style="note")
