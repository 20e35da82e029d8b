"""Rejecting an option that would do nothing, as it needs a role or an Environment that the team lacks."""

from collections.abc import Iterator

from metagpt.roles import Role

from points24.rules.options import MODEL_OPTIONS, PRODIGY_OPTIONS, Options
from points24.rules.phrase import Phrase, Problem
from points24.runtime.base_environment import EnvironmentWithATable
from points24.texts.wording import worded


def reject_unsupported_options(options: Options, peter: Role, idea: str, is_served: bool, asks_models: bool) -> None:
    """Raise a Problem that names the first option which is given but would do nothing, and what it needs."""
    team = list(peter.rc.env.roles.values()) if peter.rc.env else [peter]
    for role in team:
        if isinstance(own := getattr(role, "options", None), Options) and own != options:
            raise worded(Problem("options_of_another", role=role.name, judge=peter.name))
    for names, need in _unmet_needs(options, peter, team, idea, is_served, asks_models):
        if flags := options.given(*names):
            raise worded(Problem("unsupported_options", flags=flags, need=Phrase(need)))


def _unmet_needs(
    options: Options, peter: Role, team: list[Role], idea: str, is_served: bool, asks_models: bool
) -> Iterator[tuple[tuple[str, ...], str]]:
    """Give each group of options whose need this team does not meet, with the text that names the need."""
    yield ("stats", "rename", "forget"), "need_play"
    if idea != options.idea:
        yield ("idea",), "need_run_project"
    if peter.context.cost_manager.max_budget != options.investment:
        yield ("investment",), "need_invest"
    if not isinstance(peter.rc.env, EnvironmentWithATable):
        yield ("race", "minutes", "n_round"), "need_game_environment"
    if not is_served:
        yield ("web", "lan"), "need_serve"
    if not (is_served or {role.name for role in team}.issuperset(options.names)):
        yield ("name", "players"), "need_players"
    if not asks_models:
        yield MODEL_OPTIONS, "need_version_2"
    if not any(getattr(action, "JOB", "") == "solve" for role in team for action in role.actions):
        yield PRODIGY_OPTIONS, "need_prodigy"
