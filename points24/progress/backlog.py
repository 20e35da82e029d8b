"""What has yet to reach the file. It outlasts a game, as the file may still be locked when the next begins."""

from pathlib import Path

from points24.progress.store import Saved, Store


class Backlog:
    def __init__(self) -> None:
        self._of_earlier_games: list[tuple[str, Saved]] = []
        self._of_this_game: list[tuple[str, Saved]] = []
        self._written: dict[str, list[int]] = {}  # the ids of this game's rows in the file, by player
        self._to_take_back: list[tuple[str, list[int]]] = []

    def __bool__(self) -> bool:
        return bool(self._of_earlier_games or self._of_this_game or self._to_take_back)

    @property
    def rows(self) -> list[tuple[str, Saved]]:
        return self._of_earlier_games + self._of_this_game

    def open_game(self) -> None:
        self._of_earlier_games, self._of_this_game, self._written = self.rows, [], {}

    def add(self, player: str, row: Saved) -> None:
        self._of_this_game.append((player, row))

    def strike(self, player: str) -> None:
        """Drop a player's rows of this game, whether or not they have been written."""
        self._of_this_game = [(name, row) for name, row in self._of_this_game if name != player]
        if ids := self._written.pop(player, None):
            self._to_take_back.append((player, ids))

    def write_to(self, store: Store) -> list[tuple[str, Saved]]:
        """Write what is waiting, and give the rows that the file took. Raises Problem, and then keeps the rest."""
        while self._to_take_back:
            store.take_back(*self._to_take_back[0])
            self._to_take_back.pop(0)
        rows = self.rows
        ids = store.save(rows) if rows else []
        for (player, _), row_id in zip(self._of_this_game, ids[len(self._of_earlier_games) :], strict=True):
            if row_id:
                self._written.setdefault(player, []).append(row_id)
        self._of_earlier_games, self._of_this_game = [], []
        return [row for row, row_id in zip(rows, ids, strict=True) if row_id]

    def set_aside(self, store: Store) -> Path:
        """Write what is waiting to a spare file, and give its path. Raises Problem if that fails too."""
        return store.write_a_spare(self.rows, self._to_take_back)
