"""The options of grade24."""

import re
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from points24.files import user_path
from points24.grading.hand_files import count_rows, read_hand_file
from points24.grading.report_card import JOBS
from points24.rules.cards import Cards
from points24.rules.dealer import Dealer
from points24.rules.levels import GRADES, Variant
from points24.rules.options import ModelOptions, bad_value, require_between, require_choice, require_sandbox
from points24.rules.phrase import LANGUAGES, Phrase, Problem

SEEDED_HANDS, MAX_PARALLEL = 30, 64
CHINESE_JOBS = {"发牌": "dealing", "判题": "judging", "直接": "direct", "思维树": "tree", "代码": "code"}


@dataclass(frozen=True)
class GradeOptions:
    model: str | None = None
    judge_model: str | None = None
    prodigy_model: str | None = None
    base_url: str | None = None
    api_type: str | None = None
    think: bool | None = None
    timeout: float | None = None
    investment: float = ModelOptions.investment
    prodigy_calls: int = ModelOptions.prodigy_calls
    hands: int | None = None
    seed: int = 24
    hands_file: str | None = None
    rows: str | None = None
    jobs: str = "dealing,judging,direct,tree"
    out: str | None = None
    parallel: int = 1
    json: bool = False
    lang: str | None = None
    temperature: float | None = None

    def __post_init__(self) -> None:
        require_between("parallel", self.parallel, 1, MAX_PARALLEL)
        require_choice("lang", self.lang, LANGUAGES)
        require_between("hands", self.hands, 1)
        if self.temperature is not None and not 0 <= self.temperature <= 2:
            raise bad_value("temperature", f"{self.temperature:g}", Phrase("a_temperature"))
        if "code" in self.job_names:
            require_sandbox()

    @property
    def game(self) -> ModelOptions:
        """Give these settings as version 2 takes them."""
        shared = {name: value for name, value in vars(self).items() if hasattr(ModelOptions, name)}
        del shared["json"], shared["out"]  # a game means something else by these
        shared["judge_model"] = self.judge_model or self.model
        return ModelOptions(**shared)

    @property
    def job_names(self) -> list[str]:
        names = [CHINESE_JOBS.get(name, name) for name in re.findall(r"[^\s,，、]+", self.jobs.lower())]
        for name in names or [self.jobs]:
            require_choice("jobs", name, JOBS)
        return [job for job in JOBS if job in names]

    def numbered_hands(self) -> dict[int, Cards]:
        """Give the hands to grade by their row, counted from 1 without the header."""
        if self.hands_file:
            return self._rows_of(user_path(self.hands_file))
        if self.rows:
            raise Problem("rows_need_a_file")
        dealers = cycle(Dealer(Variant(level=grade), self.seed) for grade in GRADES)
        return {row: dealer.deal().cards for row, dealer in enumerate(islice(dealers, self.hands or SEEDED_HANDS), 1)}

    def _rows_of(self, path: Path) -> dict[int, Cards]:
        """Read the rows that --rows asks for. A bad row outside them does not stop the run."""
        if not self.rows:
            return dict(enumerate(read_hand_file(path, last=self.hands), 1))
        span = re.fullmatch(r"(\d{1,9})(?: *(?:[-–—~:]|\.\.) *(\d{1,9}))?", self.rows)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        wanted = range(first, last + 1)[: self.hands]
        puzzles = read_hand_file(path, first, wanted[-1]) if first and wanted else []
        if not puzzles or len(puzzles) < len(wanted):
            raise bad_value("rows", self.rows, Phrase("a_range", count=count_rows(path)))
        return dict(zip(wanted, puzzles, strict=True))
