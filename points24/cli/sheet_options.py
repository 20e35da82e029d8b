"""The options of sheet24, and the hands that they choose."""

import random
import sys
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from points24.cli.meter import Meter
from points24.files import is_named_for_another_format, plain_file_name
from points24.progress.groups import group_files
from points24.progress.player_stats import missed
from points24.progress.store import Store
from points24.rules.cards import KING, Cards, read_cards, spell
from points24.rules.levels import Variant, hardness
from points24.rules.options import Options, require_between
from points24.rules.phrase import Problem, locale_language
from points24.texts.wording import Texts

USUAL_HANDS, MAX_HANDS, MAX_VERSIONS, MAX_TITLE = 20, 100, 26, 80
OF_THE_GAME = (
    "lang",
    "seed",
    "cards",
    "level",
    "target",
    "size",
    "max_card",
    "daily",
    "review",
    "name",
    "group",
    "hands",
)


class Exercise(NamedTuple):
    cards: Cards
    target: int


@dataclass(frozen=True)
class SheetOptions:
    hands: int | None = None
    out: str | None = None
    title: str | None = None
    lang: str = field(default_factory=locale_language)
    key: bool = True
    versions: int = 1
    seed: int | None = None
    cards: str | None = None
    level: str | None = None
    target: int = 24
    size: int = 4
    max_card: int = KING
    daily: date | None = None
    review: bool = False
    name: str | None = None
    group: str | None = None

    def __post_init__(self) -> None:
        require_between("hands", self.hands, 1, MAX_HANDS)
        require_between("versions", self.versions, 1, MAX_VERSIONS)
        if len(self.title or "") > MAX_TITLE:
            raise Problem("title_length", most=MAX_TITLE)
        if is_named_for_another_format(Path(self.file_name)):
            raise Problem("only_html", path=self.out)
        if self.versions > 1 and (self.review or self.daily):
            raise Problem("versions_need_a_deal")

    @property
    def game(self) -> Options:
        """Give the options of a game that deals such hands. Raises Problem if there is none."""
        return Options(**{name: getattr(self, name) for name in OF_THE_GAME})

    @property
    def pupil(self) -> str:
        """The name of the pupil whose review this is; empty for any other sheet."""
        return self.name if self.review and self.name else ""

    @property
    def file_name(self) -> str:
        """The file to write. A review's has the pupil's name in it."""
        names = [plain_file_name(name) for name in (self.group, self.pupil) if name and self.pupil]
        return self.out or "-".join(["sheet24", *names]) + ".html"

    def sheets(self, seed: int, meter: Meter) -> list[list[Exercise]]:
        """Deal the hands of each version of the sheet, from easy to hard."""
        game = self.game
        given = self._missed(game) if self.review else self._given(game)
        count = len(given) if self.review else self.hands or len(given) or USUAL_HANDS
        given = given[:count]
        if self.versions > 1 and len(given) == count:
            raise Problem("versions_need_a_deal")
        drawn = self._draw(game, (count - len(given)) * self.versions, given, random.Random(seed), meter)
        rated = meter.through("sheet_ordering", [*given, *drawn], len(given) + len(drawn))
        order = {exercise: _order(exercise) for exercise in rated}

        # Dealt out as teams are picked, there and back again, so that no version is the easier one.
        sheets = [list(given) for _ in range(self.versions)]
        for index, exercise in enumerate(sorted(drawn, key=order.__getitem__)):
            turn, place = divmod(index, self.versions)
            sheets[-1 - place if turn % 2 else place].append(exercise)
        return [sorted(sheet, key=order.__getitem__) for sheet in sheets]

    def _given(self, game: Options) -> list[Exercise]:
        if len(game.first_hands) > MAX_HANDS:
            raise Problem("too_many_given", most=MAX_HANDS)
        seen = set()
        for cards in game.first_hands:
            if not Variant(self.target).solvable(cards):
                raise Problem("given_unsolvable", cards=spell(cards), target=self.target)
            if tuple(sorted(cards)) in seen:
                raise Problem("given_twice", cards=spell(cards))
            seen.add(tuple(sorted(cards)))
        return [Exercise(cards, self.target) for cards in game.first_hands]

    def _missed(self, game: Options) -> list[Exercise]:
        store = Store(self.group)
        groups, players = list(group_files()), store.players()
        for warning in store.warnings:
            print(Texts(self.lang).of(warning), file=sys.stderr)
        if not store.count(game.names[0]):
            if players and self.name is None:
                raise Problem("whose_review", names=players)
            if players or (self.group and not store.path.exists()):
                raise store.why_unknown(game.names[0])
            if self.group:
                raise Problem("stats_none", name=self.group)
        hands = (Exercise(read_cards(hand["cards"]), hand["target"]) for hand in missed(store, game.names[0]))
        solvable = (hand for hand in hands if Variant(hand.target).solvable(hand.cards))
        if chosen := list(islice(solvable, self.hands or USUAL_HANDS)):
            return chosen
        raise Problem("nothing_missed_in_groups" if groups else "nothing_missed", name=game.names[0], groups=groups)

    def _draw(
        self, game: Options, count: int, given: list[Exercise], chance: random.Random, meter: Meter
    ) -> list[Exercise]:
        variant, taken = game.variant, {tuple(sorted(exercise.cards)) for exercise in given}
        deck = [cards for cards in variant.hands() if cards not in taken]
        chance.shuffle(deck)
        fitting = filter(variant.at_level if variant.level else variant.solvable, deck)
        drawn = list(meter.through("sheet_finding", islice(fitting, count), count))
        if len(drawn) < count:
            raise Problem("too_few_hands", found=len(drawn), needed=count)
        return [Exercise(tuple(chance.sample(cards, len(cards))), self.target) for cards in drawn]


def _order(exercise: Exercise) -> tuple[int, bool, float, list[int]]:
    cards, target = exercise
    return len(cards), target != 24, hardness(cards, target), sorted(cards)
