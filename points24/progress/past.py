"""Reading what a game needs to know of its players' saved hands."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from points24.progress.player_stats import missed
from points24.progress.store import IS_THIS_PLAYER, Store
from points24.rules.cards import Cards, read_cards
from points24.rules.counting import Played, PlayerHistory
from points24.rules.dealer import Past
from points24.rules.options import Options


def past_of(players: Sequence[str], options: Options, store: Store, today: date) -> Past:
    """Read only what these options need. Raises Problem if the file cannot be read."""
    if not (options.review or options.ladder or options.daily):
        return Past()
    with store.reading_many():
        return Past(
            due=_due_for(players, store, today) if options.review else (),
            attempts=store.attempts(players[0]) if options.ladder else (),
            histories={name: _history_of(name, options, store, today) for name in players},
        )


def _history_of(name: str, options: Options, store: Store, today: date) -> PlayerHistory:
    if options.daily:
        query = f"""SELECT cards, target, outcome, points, seconds, hints FROM hands
            WHERE daily = :day AND {IS_THIS_PLAYER} ORDER BY id DESC"""
        rows = store.select_for_player(query, name, day=options.daily.isoformat())
        return PlayerHistory(daily={(read_cards(cards), target): Played(*played) for cards, target, *played in rows})
    return PlayerHistory(due=frozenset(store.due(name, today))) if options.review else PlayerHistory()


def _due_for(players: Sequence[str], store: Store, today: date) -> list[tuple[Cards, int]]:
    """List one player's due hands oldest first; for several, those that most of them missed, and most often."""
    if len(players) == 1:
        return store.due(players[0], today)
    players_who_missed = Counter(hand for name in players for hand in store.due(name, today))
    misses: Counter[tuple[Cards, int]] = Counter()
    for name in players:
        misses.update({(read_cards(hand["cards"]), hand["target"]): hand["times"] for hand in missed(store, name)})
    return sorted(players_who_missed, key=lambda hand: (-players_who_missed[hand], -misses[hand]))
