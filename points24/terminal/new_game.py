"""From the options to a Game, and to a view that is ready to show it."""

from points24.rules.dealer import Dealer
from points24.rules.game import Game
from points24.rules.options import Options
from points24.rules.score import Score
from points24.terminal.console import Console


def new_game(host: str, console: Console, options: Options, players: list[str], first_score: Score) -> Game:
    players = players or options.names
    console.view.open(host, options, players)
    dealer = Dealer(options.variant, options.deck_seed, options.first_hands)
    if options.review and console.view.records:
        for cards, target in console.view.records.due(players[0]):
            dealer.give(cards, target)
    game = Game(dealer, players, console.clock.now, options.hand_limit, options.review)
    game.scores[players[0]] = first_score
    return game
