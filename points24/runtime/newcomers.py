"""Seating those who come when a game is on. Each function gives the updates for Peter to announce."""

from points24.progress.recorder import Recorder
from points24.rules.play.game import Game, Updates
from points24.rules.play.game_view import Welcome
from points24.rules.play.seats import Seat
from points24.runtime.participant import Participant
from points24.runtime.routing import event_for
from points24.runtime.seating import seat_of


def seat_a_guest(peter: Participant, game: Game, name: str) -> Updates:
    """Seat a role that is no player, but has sent a move."""
    is_human = any(role.name == name and role.is_human for role in peter.team)
    return game.join(Seat(name, keyboard=name, person=is_human, guest=True))


def seat_a_player(peter: Participant, game: Game, name: str, recorder: Recorder) -> Updates:
    """Seat a player who has just been hired, and send her the hand unless she can see it already."""
    if not (role := peter.rc.env.get_role(name)):  # she has been dismissed since
        return []
    if name not in game.seats.all:
        game.histories.update(recorder.past_of([name]).histories)
    updates, hand = game.join(seat_of(role, peter.console)), game.hand
    if updates and game.seats.sharing_with(name) == [name]:
        peter.narrate(Welcome(table=peter.table), only_to=name)
        if game.in_play():
            peter.tell_only(name, event_for(peter, hand), str(hand), hand)
    return updates
