"""The --out file: one JSON line for each trial, from which a run can go on. docs/grading.md has the format."""

import json
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from points24.files import broken, unusable
from points24.locks import held_alone
from points24.rules.phrase import Problem

VERSION = 2  # a record of version 1 has no `target`, which is then 24
MODEL_OF = {"dealing": "deal", "judging": "check", "direct": "solve", "tree": "solve", "code": "solve"}
UNSET = {"top_p": 1.0, "top_k": 0, "seed": None, "stop": None, "think": None}  # a stored record may name these too


@dataclass
class Trial:
    job: str
    row: int  # of the hand, from 1
    cards: list[int]  # in dealing, what the model dealt
    kind: str = ""  # in judging: right, wrong or near miss
    verdict: str = ""  # pass, fail, capped or error; only the first two are graded
    outcomes: dict[str, bool] = field(default_factory=dict)  # each share that this trial counts towards
    error: str = ""
    prompts: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    calls: int = 0
    capped: int = 0  # how many of the replies hit the token cap
    tokens: int = 0
    seconds: float = 0
    target: int = 24
    dropped: list[str] = field(default_factory=list)  # the sampling settings that could not be sent

    @property
    def key(self) -> tuple[str, int, str]:
        return self.job, self.row, self.kind


class Records:
    """The trials of one run. `settings` say which run that is, and `sampling` has the sampling of each model."""

    def __init__(self, path: Path, settings: dict[str, Any], sampling: dict[str, dict[str, Any]]) -> None:
        self.path, self.settings, self.sampling = path, json.loads(json.dumps(settings)), sampling

    def alone(self) -> AbstractContextManager[None]:
        """Keep other runs from the file, as each trial would count twice."""
        return held_alone(self.path, Problem("records_in_use", path=self.path))

    def resume(self) -> list[Trial]:
        """Read the trials that need no repeat: all but those that a server's error spoilt."""
        try:
            with self.path.open("a+b") as file:
                file.seek(0)
                lines = file.readlines()
                torn = lines.pop() if lines and _is_torn(lines[-1]) else b""
                trials = [self._trial(number, line) for number, line in enumerate(lines, 1) if line.strip()]
                file.truncate(file.tell() - len(torn))
                file.write(b"\n" if lines and not lines[-1].endswith(b"\n") else b"")
        except OSError as error:
            raise unusable(self.path, error) from None
        return [trial for trial in trials if trial.verdict != "error"]

    def add(self, trial: Trial) -> None:
        record = {"version": VERSION, **asdict(trial), "settings": self._settings_of(trial)}
        del record["dropped"]  # it is among the settings
        line = json.dumps(record)
        try:
            with self.path.open("a", encoding="ascii") as file:
                file.write(line + "\n")
        except OSError as error:
            raise unusable(self.path, error) from None

    def _settings_of(self, trial: Trial) -> dict[str, Any]:
        """Give the run's settings, with the sampling that was sent to this trial's model."""
        if not (job := MODEL_OF.get(trial.job)):
            return self.settings
        sent = {name: value for name, value in self.sampling[job].items() if name not in trial.dropped}
        model = self.settings["models"][job] | sent | ({"dropped": trial.dropped} if trial.dropped else {})
        return self.settings | {"models": self.settings["models"] | {job: model}}

    def _trial(self, number: int, line: bytes) -> Trial:
        try:
            record = json.loads(line)
            if record.pop("version") > VERSION:
                raise Problem("records_newer", path=self.path)
            settings, trial = record.pop("settings"), Trial(**record)
            if trial.job in MODEL_OF:
                trial.dropped = settings["models"][MODEL_OF[trial.job]].get("dropped", [])
            stored, wanted = _comparable(settings, trial), _comparable(self._settings_of(trial), trial)
            if differing := [name for name in wanted if stored.get(name) != wanted[name]]:
                raise Problem("other_settings", path=self.path, names=differing)
            return trial
        except (ValueError, KeyError, TypeError, AttributeError):
            raise broken(self.path, number, "not_a_record") from None


def _comparable(settings: dict[str, Any], trial: Trial) -> dict[str, Any]:
    """Give what must match in a trial's settings: every model's name and address, and the sampling of its own."""
    models = {
        job: UNSET | model if job == MODEL_OF.get(trial.job) else (model["model"], model["url"])
        for job, model in settings["models"].items()
    }
    return settings | {"models": models}


def _is_torn(line: bytes) -> bool:
    """Tell whether this is half a line, as a killed run can leave at the end of the file."""
    try:
        json.loads(line)
    except ValueError:
        return not line.endswith(b"\n") and b'{"version"'.startswith(line[:10])
    return False
