"""What has yet to reach the file, and which of its rows are of this sitting: all the games of one table."""

from array import array
from collections import defaultdict
from pathlib import Path

from points24.progress.store import Mend, Saved, Store


class Backlog:
    def __init__(self) -> None:
        self.rows: list[tuple[str, Saved]] = []
        self._mends: list[Mend] = []  # in order. They are about rows in the file, so they go before those that wait
        self._written: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))  # each player's ids, compactly
        self._struck: dict[str, list[Saved]] = {}  # the rows of those who were removed, in case that is undone

    def __bool__(self) -> bool:
        return bool(self.rows or self._mends)

    def strike(self, player: str) -> None:
        """Drop a player's rows of this sitting, whether or not they have been written."""
        self._struck.setdefault(player, []).extend(row for name, row in self.rows if name == player)
        self.rows = [(name, row) for name, row in self.rows if name != player]
        if ids := self._written.pop(player, None):
            self._mends.append(Mend(player, list(ids)))

    def restore(self, player: str) -> None:
        """Undo `strike`."""
        for mend in [mend for mend in self._mends if mend.player == player and not mend.new_name]:
            self._mends.remove(mend)
            self._written[player].extend(mend.ids)
        self.rows += [(player, row) for row in self._struck.pop(player, [])]

    def rename(self, old: str, new: str) -> None:
        self.rows = [(new if name == old else name, row) for name, row in self.rows]
        ids = list(self._written.pop(old, []))
        self._written[new].extend(ids)
        self._mends.append(Mend(old, ids, new))

    def write_to(self, store: Store) -> list[tuple[str, Saved]]:
        """Write what is waiting, and give the rows that the file took. Raises Problem, and then keeps the rest."""
        while self._mends:
            deleted = store.mend(self._mends[0])
            player = self._mends.pop(0).player
            if deleted:
                self._struck[player] = deleted + self._struck[player]
        ids, taken = store.save(self.rows) if self.rows else [], []
        for (player, row), row_id in zip(self.rows, ids, strict=True):
            if row_id:
                self._written[player].append(row_id)
                taken.append((player, row))
        self.rows = []
        return taken

    def set_aside(self, store: Store) -> Path:
        """Write what is waiting to a spare file, and give its path. Raises Problem if that fails too."""
        return store.write_a_spare(self.rows, self._mends)
