"""The record of a run as a Mermaid flowchart."""

import re

from metagpt.roles import Role

from points24.addressing import name_of
from points24.explaining.record import RunRecord
from points24.texts.wording import Texts, printable


def diagram(record: RunRecord, team: list[Role], texts: Texts) -> str:
    """Draw the roles, and an arrow for each kind of message and each role that acted on it, or has it still to read."""
    nodes = {role: f"role{number}" for number, role in enumerate(dict.fromkeys([*team, *record.roles]), start=1)}
    lines = [f'{node}["{_as_text(name_of(role))}"]' for role, node in nodes.items()]
    if any(kind.sender not in nodes for kind, _ in (*record.routes, *record.waiting)):
        lines.insert(0, f'you(["{texts("ending_you")}"])')
    if any(receiver is None for _, receiver in record.routes):
        lines.append(f'nobody(["{texts("page_nobody")}"])')
    for routes, arrow, key in (record.routes, "-->", "diagram_route"), (record.waiting, "-.->", "diagram_waiting"):
        for (kind, receiver), count in routes.items():
            label = texts(key, action=_as_text(kind.action), count=count)
            lines.append(f'{nodes.get(kind.sender, "you")} {arrow}|"{label}"| {nodes.get(receiver, "nobody")}')
    return "\n    ".join(["flowchart LR", *lines])


def _as_text(name: str) -> str:
    """Write each ASCII sign as its number, or Mermaid would read it as syntax, Markdown or HTML."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"#{ord(sign[0])};", printable(name)) or " "
