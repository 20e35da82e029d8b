"""What has yet to reach the file. It outlasts a game, as the file may still be locked when the next begins."""

from collections import defaultdict
from dataclasses import dataclass

from points24.progress.store import Saved, Store


@dataclass
class _Entry:
    player: str
    row: Saved
    id: int = 0  # in the file, once it is there


class Backlog:
    def __init__(self) -> None:
        self._to_save: list[_Entry] = []
        self._to_take_back: list[tuple[str, list[int]]] = []
        self._of_this_game: dict[str, list[_Entry]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._to_save or self._to_take_back)

    @property
    def rows(self) -> list[tuple[str, Saved]]:
        return [(entry.player, entry.row) for entry in self._to_save]

    def open_game(self) -> None:
        self._of_this_game.clear()

    def add(self, player: str, row: Saved) -> None:
        entry = _Entry(player, row)
        self._to_save.append(entry)
        self._of_this_game[player].append(entry)

    def strike(self, player: str) -> None:
        """This game's rows of the player go, written or not."""
        entries = self._of_this_game.pop(player, [])
        self._to_save = [entry for entry in self._to_save if not any(entry is struck for struck in entries)]
        if ids := [entry.id for entry in entries if entry.id]:
            self._to_take_back.append((player, ids))

    def write_to(self, store: Store) -> None:
        """Raises Problem, and then keeps what is not written."""
        while self._to_take_back:
            store.take_back(*self._to_take_back[0])
            self._to_take_back.pop(0)
        if self._to_save:
            for entry, id_in_the_file in zip(self._to_save, store.save(self.rows), strict=True):
                entry.id = id_in_the_file
            self._to_save = []
