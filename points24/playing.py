"""The roles of a game, as its options seat them."""

from collections.abc import Sequence
from dataclasses import replace

from metagpt.roles import Role

from points24.runtime.role import TableRole
from points24.runtime.seating import check_no_address
from points24.runtime.steward import Steward


def with_players(
    peter: Steward, player: type[Role], others: Sequence[Role], people: Sequence[str] | None = None
) -> list[Role]:
    """List the roles to hire: Peter, a `player` for each person at the keyboard, and the others, on Peter's console.

    `people` take the place of those that his options name. At a served table, players are hired as they come.
    """
    options, console = peter.options, peter.console
    names = options.names if people is None else list(people)
    if names != options.names and not options.served:
        saves = True if options.name and options.save is None else options.save  # a name still asks for saving
        peter.options = replace(options, name=None, players=None, save=saves)
    if options.name or not options.served:
        for name in names:
            check_no_address(name, [peter, *others], player)
    for role in others:
        if isinstance(role, TableRole) and "console" not in role.model_fields_set:
            role.console = console
    players = [] if options.served else [player(name=name, console=console) for name in names]
    return [peter, *players, *others]
