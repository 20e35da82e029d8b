"""Keeping keys out of what is printed: those that we know of, and whatever looks like one."""

import os
import re
from collections.abc import Iterable

from metagpt import config2
from metagpt.roles import Role

HIDDEN = "***"
SHORTEST_KEY = 8  # a shorter one, such as the tutorials' "ollama", is a word that the explanation may need
_SECRET_NAME = re.compile("(?i)(?:^|_)(?:api)?(?:key|token|secret|password)$")
_LOOKS_LIKE_A_KEY = re.compile(
    r"""(?ix)
    \bsk-[\w.-]{4,}
    | (?P<name> (?:(?:api|access|secret)[_-]?key|secret|password) \\?['"]? \s*[=:]\s* \\?['"] ) [^'"\\]+
    | (?P<label> (?:key|token|secret) \\?['"]? \s*[=:]\s* \\?['"]? | bearer\s+ ) (?=[\w.+/-]{0,200}\d) [\w.+/=-]{12,}
    | (?P<login> ://[^/\s:@]{0,200}: ) [^/\s@]{1,200} (?=@)
    """
)


def hide_keys(text: str, roles: Iterable[Role] = ()) -> str:
    """Put stars in the place of each key. `roles` may have keys of their own, as may their Actions."""
    for key in sorted(_known_keys(roles), key=len, reverse=True):
        text = text.replace(key, HIDDEN)
    return _LOOKS_LIKE_A_KEY.sub(lambda key: (key["name"] or key["label"] or key["login"] or "") + HIDDEN, text)


def _known_keys(roles: Iterable[Role]) -> set[str]:
    owners = [owner for role in roles for owner in (role, *role.actions)]
    configs = [config2.config.llm, *(getattr(owner.private_llm, "config", None) for owner in owners)]
    named = [*os.environ.items(), *(entry for config in configs if config for entry in vars(config).items())]
    keys = {value for name, value in named if _SECRET_NAME.search(name) and isinstance(value, str)}
    return {key for key in keys if len(key) >= SHORTEST_KEY}
