"""Saving a Team whose Environment is a game's. Any other Team is saved and loaded as MetaGPT does it."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from metagpt.environment import Environment
from metagpt.team import Team
from pydantic import BeforeValidator, SerializeAsAny


def keep_the_class_of(kind: type[Environment]) -> None:
    """Let `Team.deserialize` give this Environment back. MetaGPT would make a plain one, which loses players."""

    def revive(saved: object) -> object:
        return kind(**saved) if isinstance(saved, dict) and saved.get("kind") == "game" else saved

    Team.model_fields["env"].annotation = Annotated[Environment | None, SerializeAsAny(), BeforeValidator(revive)]
    Team.model_rebuild(force=True)


def leave_no_file_when(is_in_a_game: Callable[[Any], bool]) -> None:
    """Keep an interrupted `Team.run` from saving a game into workspace/, as no game can go on from that."""
    serialize_as_usual = Team.serialize

    def serialize(team: Team, stg_path: Path | None = None) -> None:
        if stg_path or not is_in_a_game(team.env):
            serialize_as_usual(team, stg_path)

    Team.serialize = serialize
