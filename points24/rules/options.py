"""The options of both versions, and which of them can go together."""

import math
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from datetime import date

from calc_24_points import MAX_CARDS, MAX_TARGET
from points24.rules.cards import KING, Cards, read_hands, spell
from points24.rules.difficulty import is_rated
from points24.rules.levels import DAILY_HANDS, GRADES, KIDS, KIDS_MAX_CARD, LEVELS, Variant, daily_hands
from points24.rules.names import MAX_NAME, check_all_differ, check_length, check_name, tidy_name
from points24.rules.phrase import LANGUAGES, Phrase, Problem, locale_language

DECK = ("target", "size", "max_card")
FIXED_BY_DAILY = ("seed", "cards", "level", *DECK, "hands")
WAYS_TO_PLAY = ("daily", "race", "minutes", "review", "ladder", "web", "lan")
DEFAULT_PACE = 4.0
MAX_PLAYERS = 8
MAX_GROUP_NAME = 40  # it must fit in a file's name
COMMAS = "[,，、]"
DEFAULT_PORT = 2424
MODEL_OPTIONS = ("model", "judge_model", "base_url", "api_type", "timeout", "think", "trust_model")
PRODIGY_OPTIONS = ("prodigy", "prodigy_model", "prodigy_calls")
PRODIGIES = ("solver", "direct", "tree", "code")


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of a game, one field for each flag. Raises Problem if they make no game."""

    idea: str = "play 24 points game with me"
    investment: float = 3.0
    n_round: int | None = None
    seed: int | None = None
    cards: str | None = None
    trace: bool = False
    lang: str = field(default_factory=locale_language)
    level: str | None = None
    target: int = 24
    size: int = 4
    max_card: int = KING
    hands: int | None = None
    daily: date | None = None
    race: float | None = None
    players: str | None = None
    minutes: float | None = None
    name: str | None = None
    save: bool | None = None
    review: bool = False
    ladder: bool = False
    stats: bool = False
    json: bool = False
    csv: bool = False
    web: bool = False
    lan: bool = False
    port: int = DEFAULT_PORT
    address: str | None = None
    seconds: float | None = None
    everyone: bool | None = None
    group: str | None = None
    rename: str | None = None
    forget: bool = False
    out: str | None = None

    def __post_init__(self) -> None:
        require_positive("investment", self.investment)
        require_positive("race", self.race)
        require_positive("minutes", self.minutes)
        require_positive("seconds", self.seconds)
        require_between("port", self.port, 0, 65535)
        require_between("n_round", self.n_round, 1)
        require_between("hands", self.hands, 1)
        require_between("target", self.target, 0, MAX_TARGET)
        require_between("size", self.size, 3, MAX_CARDS)
        require_between("max_card", self.max_card, 1, KING)
        require_choice("lang", self.lang, LANGUAGES)
        require_choice("level", self.level, LEVELS)
        require_address(self.address)
        self._check_conflicts()
        self._check_the_progress_commands()
        self._check_names()
        self._check_deck()
        self._check_cards()

    @property
    def variant(self) -> Variant:
        max_card = min(self.max_card, KIDS_MAX_CARD) if self.level == KIDS else self.max_card
        usual_level = "solvable" if self.race or self.served or self.ladder else None
        return Variant(self.target, self.size, max_card, self.level or usual_level)

    @property
    def served(self) -> bool:
        """Whether the table is open to browsers."""
        return self.web or self.lan

    @property
    def is_for_a_class(self) -> bool:
        """Whether everyone who solves a hand scores, and the host leads. `seconds` implies it, unless it is set."""
        return bool(self.seconds) if self.everyone is None else self.everyone

    @property
    def plays_no_game(self) -> bool:
        """Whether the command only shows or edits the saved progress."""
        return self.stats or self.forget or self.rename is not None

    @property
    def names(self) -> list[str]:
        """Who sits at the keyboard."""
        names = re.split(COMMAS, self.players) if self.players else ["David" if self.name is None else self.name]
        return [tidy_name(name) for name in names]

    @property
    def timer_pace(self) -> float | None:
        """The pace of a race in which Gauss only waits for his time; None in any other game."""
        return self.race

    @property
    def hand_limit(self) -> int | None:
        return DAILY_HANDS if self.daily else self.hands

    @property
    def first_hands(self) -> list[Cards]:
        return daily_hands(self.daily) if self.daily else read_hands(self.cards or "")

    @property
    def deck_seed(self) -> int | None:
        return self.daily.toordinal() if self.daily else self.seed

    def given(self, *names: str) -> list[str]:
        """List the flags, among these, that differ from their defaults."""
        return [f"--{f.name}" for f in fields(self) if f.name in names and getattr(self, f.name) != f.default]

    def _check_conflicts(self) -> None:
        if self.daily and (flags := self.given(*FIXED_BY_DAILY)):
            raise Problem("daily_conflict", flags=flags)
        # A review and a ladder choose their own hands. They still go with kids, which also writes × and ÷.
        level = [f"--level {self.level}"] if self.level not in (None, KIDS) else []
        if self.review and (flags := level + self.given("cards", *DECK, "daily", "race", "players", "ladder")):
            raise Problem("review_conflict", flags=flags)
        grade = level if self.level in GRADES else []
        if self.ladder and (flags := grade + self.given("target", "size", "daily", "players")):
            raise Problem("ladder_conflict", flags=flags)
        if self.race and not is_rated(self.size, self.target):
            raise Problem("race_needs_classic")
        if self.level == KIDS and KIDS_MAX_CARD < self.max_card < KING:
            raise Problem("kids_conflict", most=KIDS_MAX_CARD)
        if self.players and self.name:
            raise Problem("name_conflict")
        if self.served and self.players:
            raise Problem("web_conflict")
        if not self.served and (flags := self.given("port", "address", "seconds", "everyone")):
            raise Problem("needs_web", flags=flags)

    def _check_the_progress_commands(self) -> None:
        jobs = self.given("stats", "rename", "forget")
        if jobs and (flags := jobs[1:] + self.given(*FIXED_BY_DAILY, *WAYS_TO_PLAY)):
            raise Problem("stats_conflict", flag=jobs[0], flags=flags)
        if jobs and not self.stats and self.name is None:
            raise Problem("needs_name", flag=jobs[0])
        if not self.stats and (flags := self.given("json", "csv")):
            raise Problem("needs_stats", flag=flags[0])
        if self.json and self.csv:
            raise Problem("json_or_csv")
        if self.out is not None and not self.csv:
            raise Problem("needs_csv")
        if self.rename is not None:
            check_name(tidy_name(self.rename))
        if self.group is not None:
            check_length(self.group, MAX_GROUP_NAME)

    def _check_names(self) -> None:
        if self.plays_no_game:  # a file may hold a name that a game would refuse
            if not all(0 < len(name) <= MAX_NAME for name in self.names):
                raise Problem("name_length", most=MAX_NAME)
            return
        if self.players is not None and not 2 <= len(self.names) <= MAX_PLAYERS:
            raise Problem("player_count", most=MAX_PLAYERS, count=len(self.names))
        for name in self.names:
            check_name(name)
        check_all_differ(self.names)

    def _check_deck(self) -> None:
        variant = self.variant
        if self.level in GRADES and not is_rated(self.size, self.target):
            raise Problem("level_needs_classic", level=self.level)
        if not any(variant.hands()):
            raise Problem("small_deck", most=self.max_card, size=self.size)
        if not variant.has_a_solvable_hand():
            raise Problem("nothing_solvable", most=variant.max_card, size=self.size, target=self.target)

    def _check_cards(self) -> None:
        if self.cards is not None and not self.first_hands:
            raise Problem("no_cards")
        for cards in self.first_hands:
            if len(cards) != self.size:
                raise Problem("hand_size", cards=spell(cards), count=len(cards), size=self.size)
            if not self.variant.in_deck(cards):
                raise Problem("not_in_deck", cards=spell(cards), most=self.variant.max_card)


@dataclass(frozen=True, kw_only=True)
class ModelOptions(Options):
    """The options of version 2. A setting left as None comes from the settings files."""

    model: str | None = None
    judge_model: str | None = None
    base_url: str | None = None
    timeout: float | None = None
    trust_model: bool = False
    prodigy: str = "solver"
    prodigy_model: str | None = None
    prodigy_calls: int = 20
    api_type: str | None = None
    think: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_positive("timeout", self.timeout)
        require_choice("prodigy", self.prodigy, PRODIGIES)
        require_between("prodigy_calls", self.prodigy_calls, 1)
        if self.prodigy == "code":
            require_sandbox()

    @property
    def timer_pace(self) -> float | None:
        return self.race if self.prodigy == "solver" else None


def require_sandbox() -> None:
    if sys.version_info < (3, 11):
        raise Problem("sandbox_needs_311")


def bad_value(name: str, value: object, wanted: Phrase) -> Problem:
    return Problem("bad_value", flag=f"--{name}", value=value, wanted=wanted)


def require_between(name: str, value: int | None, least: int, most: float = math.inf) -> None:
    if value is not None and not least <= value <= most:
        raise bad_value(
            name, value, Phrase("whole_from" if most == math.inf else "whole_between", least=least, most=most)
        )


def require_positive(name: str, value: float | None) -> None:
    if value is not None and not 0 < value < math.inf:
        raise bad_value(name, f"{value:g}", Phrase("positive_number"))


def require_address(address: str | None) -> None:
    form = address and re.fullmatch(
        r"(?i)(https?://)?[a-z0-9][\w.-]{0,99}(:(?P<port>\d{1,5}))?(/[\w./~-]{0,99})?", address, re.ASCII
    )
    if address is not None and not (form and int(form["port"] or 0) <= 65535):
        raise bad_value("address", address, Phrase("a_table_address"))


def require_choice(name: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        raise bad_value(name, value, Phrase("one_of", choices=", ".join(choices)))
