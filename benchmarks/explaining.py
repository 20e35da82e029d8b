"""How long a run takes on an ExplainingTeam, against a plain Team. The roles do no work, which is the worst case."""

from points24 import ExplainingTeam, prepare_metagpt

prepare_metagpt()

import asyncio
import contextlib
import io
import statistics
import sys
import time

from metagpt.actions import Action, UserRequirement
from metagpt.roles import Role
from metagpt.team import Team

LIMIT, REPEATS = 1.2, 15
SIZES = [(2, 50), (2, 200), (20, 3), (20, 8)]  # roles, and rounds


class Pass(Action):
    async def run(self, history: object) -> str:
        return "Your turn."


KINDS = [type(f"Pass{number}", (Pass,), {"__module__": __name__}) for number in range(20)]


def seconds_of_a_run(kind: type[Team], size: int, rounds: int) -> float:
    """Time a ring of roles, in which each watches the one before."""
    actions = KINDS[:size]
    watched = [[UserRequirement, actions[-1]], *([action] for action in actions[:-1])]
    roles = [Role(name=f"R{n}", profile=f"P{n}", actions=[actions[n]()], watch=watched[n]) for n in range(size)]
    team = kind(roles=roles)
    with contextlib.redirect_stderr(io.StringIO()):
        began = time.perf_counter()
        asyncio.run(team.run(n_round=rounds, idea="go"))
        return time.perf_counter() - began


def medians(size: int, rounds: int) -> tuple[float, float]:
    pairs = [[seconds_of_a_run(kind, size, rounds) for kind in (Team, ExplainingTeam)] for _ in range(REPEATS)]
    plain, ours = map(statistics.median, zip(*pairs, strict=True))
    return plain, ours


def main() -> None:
    plain, ours = medians(2, 1)
    print(f"2 roles, 1 round: {1000 * plain:.1f} ms on a Team, and {1000 * (ours - plain):.1f} ms more explained")
    ratios = []
    for size, rounds in SIZES:
        plain, ours = medians(size, rounds)
        ratios.append(ours / plain)
        print(f"{size} roles, {rounds} rounds: {1000 * plain:.1f} ms on a Team, {ours / plain:.2f} times explained")
    if max(ratios) > LIMIT:
        sys.exit(f"Over the limit: {LIMIT} times.")


if __name__ == "__main__":
    main()
