"""Keeping what each role gave to `_watch`, and where. MetaGPT keeps only the paths of the classes."""

import sys
from itertools import islice
from traceback import walk_stack
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from metagpt.roles import Role

MOST_FRAMES = 10  # enough to reach the line that has `Role(watch=...)`


class WatchCall(NamedTuple):
    given: Any
    watch: set[str]  # what MetaGPT made of it
    stack: list[tuple[str, int]]  # the file and line of each caller, the nearest first


_calls: WeakKeyDictionary[Role, WatchCall] = WeakKeyDictionary()
_usual_watch = Role._watch


def keep_the_calls_of_watch() -> None:
    Role._watch = _watch


def watch_call_of(role: Role) -> WatchCall | None:
    """Give the call that made the role's `rc.watch`, unless that has been changed in another way since."""
    call = _calls.get(role)
    return call if call and call.watch == role.rc.watch else None


def _watch(self: Role, actions: Any) -> None:
    _usual_watch(self, actions)
    callers = islice(walk_stack(sys._getframe(1)), MOST_FRAMES)
    _calls[self] = WatchCall(actions, set(self.rc.watch), [(frame.f_code.co_filename, n) for frame, n in callers])
