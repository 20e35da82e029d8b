"""The rows and edits that are not written to the file yet. It also knows which seat has played each row."""

from array import array
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from points24.progress.store import PlayerEdit, SavedHand, Store
from points24.rules.names import name_key


class Owner(NamedTuple):
    """The seat that has played a hand. A name is not enough, as two children may use one name in turn."""

    keyboard: object
    name: str


class Backlog:
    def __init__(self) -> None:
        self.rows: list[tuple[Owner, SavedHand]] = []
        # Edits change rows that are in the file, so they are written before the waiting rows.
        self._edits: list[tuple[Owner, PlayerEdit]] = []
        self._written: defaultdict[Owner, array[int]] = defaultdict(lambda: array("q"))  # the rows' ids, compactly
        self._removed: defaultdict[Owner, list[SavedHand]] = defaultdict(list)  # kept in case the host undoes a removal

    def __bool__(self) -> bool:
        return bool(self.rows or self._edits)

    def remove(self, name: str) -> None:
        """Take out every row that this table has under this name, whether or not it has been written."""
        for owner in self._owners_called(name):
            self._removed[owner] += [row for other, row in self.rows if other == owner]
            self.rows = [(other, row) for other, row in self.rows if other != owner]
            if ids := self._written.pop(owner, None):
                self._edits.append((owner, PlayerEdit(owner.name, list(ids))))

    def restore(self, name: str) -> None:
        """Undo `remove`."""
        for owner in self._owners_called(name):
            for edit in [edit for other, edit in self._edits if other == owner and not edit.new_name]:
                self._edits.remove((owner, edit))
                self._written[owner].extend(edit.ids)
            self.rows += [(owner, row) for row in self._removed.pop(owner, [])]

    def rename(self, owner: Owner, new_name: str) -> None:
        """Put the rows that this seat has played under a new name."""
        renamed = owner._replace(name=new_name)
        self.rows = [(renamed if other == owner else other, row) for other, row in self.rows]
        if ids := self._written.pop(owner, None):
            self._written[renamed] = ids
            self._edits.append((owner, PlayerEdit(owner.name, list(ids), new_name)))

    def write_to(self, store: Store) -> list[tuple[str, SavedHand]]:
        """Write what is waiting, and give the rows that the file took. Raises Problem, and then keeps the rest."""
        while self._edits:
            owner, edit = self._edits[0]
            if deleted := store.apply_edit(edit):
                self._removed[owner][:0] = deleted
            self._edits.pop(0)
        ids, taken = store.save(self._rows_by_name()) if self.rows else [], []
        for (owner, row), row_id in zip(self.rows, ids, strict=True):
            if row_id:
                self._written[owner].append(row_id)
                taken.append((owner.name, row))
        self.rows = []
        return taken

    def write_to_a_spare(self, store: Store) -> Path:
        """Write what is waiting to a spare file, and give its path. Raises Problem if that fails too."""
        return store.write_a_spare(self._rows_by_name(), [edit for _, edit in self._edits])

    def _rows_by_name(self) -> list[tuple[str, SavedHand]]:
        return [(owner.name, row) for owner, row in self.rows]

    def _owners_called(self, name: str) -> list[Owner]:
        owners = dict.fromkeys([*self._written, *self._removed, *(owner for owner, _ in self.rows)])
        return [owner for owner in owners if name_key(owner.name) == name_key(name)]
