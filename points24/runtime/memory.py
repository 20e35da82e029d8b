"""What roles remember in a long game. MetaGPT compares each new message with all that a role has heard."""

from typing import Any

from metagpt.memory import Memory
from metagpt.roles import Role
from metagpt.schema import Message
from pydantic import PrivateAttr

KEPT_MESSAGES = 10  # by our own three roles, which look at the table and not into the past
OUR_AGENTS = ("game_judger_v1", "game_judger_v2", "game_player", "math_prodigy")


class QuickMemory(Memory):
    """A Memory that knows a new message by its id, and so stays quick however much it holds."""

    _arrivals: dict[str, int] = PrivateAttr(default_factory=dict)  # for each id, how many came before it
    _is_about_to_observe: bool = False

    def add(self, message: Message) -> None:
        if self.ignore_id or message.id in self._arrivals:
            super().add(message)
        else:
            self.storage.append(message)
            self.index[message.cause_by].append(message)
        self._arrivals.setdefault(message.id, len(self._arrivals))

    def get(self, k: int = 0) -> Any:
        if k or not self._is_about_to_observe:
            return super().get(k)
        self._is_about_to_observe = False
        return _EarlierMessages(self)


class _EarlierMessages:
    """What `Role._observe` gets in place of a copy of the whole memory. It only asks what is in it."""

    def __init__(self, memory: QuickMemory) -> None:
        self._memory, self._ids, self._messages = memory, len(memory._arrivals), memory.count()

    def __contains__(self, message: Message) -> bool:
        has_an_earlier_id = self._memory._arrivals.get(message.id, self._ids) < self._ids
        return has_an_earlier_id and message in self._memory.storage[: self._messages]


def observes_as_usual(role: Role) -> bool:
    """Tell whether the role's turn begins as MetaGPT wrote it."""
    return type(role).run is Role.run and type(role)._observe is Role._observe


def prepare_to_observe(role: Role) -> None:
    """Keep `_observe` from copying the role's whole memory. Call this just before `role.run()`."""
    if isinstance(role.rc.memory, QuickMemory):
        role.rc.memory._is_about_to_observe = observes_as_usual(role)


def is_one_of_our_three(role: Role) -> bool:
    """Tell Peter, David and Gauss from a learner's roles, which may be their subclasses."""
    return type(role).__module__ in OUR_AGENTS


def make_memory_quick(role: Role) -> None:
    """Give a learner's role a QuickMemory that holds what it knows so far, unless it has a kind of its own."""
    if type(role.rc.memory) is Memory and not is_one_of_our_three(role):
        earlier, role.rc.memory = role.rc.memory, QuickMemory(ignore_id=role.rc.memory.ignore_id)
        role.rc.memory.add_batch(earlier.get())


def forget_old_messages(role: Role) -> None:
    """Trim the memory of one of our three. A learner's role remembers everything."""
    if is_one_of_our_three(role):
        for message in role.rc.memory.get()[:-KEPT_MESSAGES]:
            role.rc.memory.delete(message)
