"""The rules of 24 as a library, and the start-up for a team of your own. Importing it loads no MetaGPT."""

from points24 import signals

signals.guard_our_commands()

__version__ = "3.0.0"
__all__ = ["TeamError", "check", "check_reply", "difficulty", "prepare_metagpt"]

TYPE_CHECKING = False  # even `typing` is slow to import
if TYPE_CHECKING:
    from points24.explaining.team import ExplainingTeam as ExplainingTeam
    from points24.explaining.team_error import TeamError
    from points24.llm.proposals import check_reply
    from points24.rules.difficulty import difficulty
    from points24.rules.judge import check
    from points24.startup.prepare import prepare_metagpt
    from points24.startup.scripted_model import scripted_model as scripted_model
else:
    _HOMES = {
        "ExplainingTeam": "explaining.team",
        "TeamError": "explaining.team_error",
        "check": "rules.judge",
        "check_reply": "llm.proposals",
        "difficulty": "rules.difficulty",
        "prepare_metagpt": "startup.prepare",
        "scripted_model": "startup.scripted_model",
    }

    def __getattr__(name: str) -> object:
        """Load a public name on first use: `check` needs pydantic, which would double the time that calc24 takes."""
        if name not in _HOMES:
            raise AttributeError(name)
        if name in ("ExplainingTeam", "scripted_model"):  # they need MetaGPT
            __getattr__("prepare_metagpt")()  # type: ignore[operator]
        __import__("points24.texts.wording")  # so that a verdict can say why
        return getattr(__import__(f"points24.{_HOMES[name]}", fromlist=[name]), name)
