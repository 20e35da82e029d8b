"""Which roles Peter sends each update of the game to. audience.py then decides which screens show it."""

from metagpt.actions import Action
from metagpt.const import MESSAGE_ROUTE_TO_ALL
from pydantic import BaseModel

from points24.rules.judge import Refusal
from points24.rules.play.payloads import Concession, Narration, Seating
from points24.rules.play.seats import Seats
from points24.runtime.role import TableRole


def publish_update(peter: TableRole, update: BaseModel, seats: Seats) -> None:
    """Publish an update for the roles that may hear it. Most are for everyone."""
    if isinstance(update, Narration):
        peter.narrate(update)
        return
    event, text = event_for(peter, update), str(update)
    match update:
        case Refusal() if not seats.open_table and update.answer.author != "model":
            peter.tell(event, text, update, send_to={update.name, MESSAGE_ROUTE_TO_ALL} - {""})
        case Refusal() if update.answer.author != "player":  # Gauss will try again, so no player is woken
            peter.tell(event, text, update, send_to={update.name, *peter.watchers_of(event)})
        case Refusal():
            peter.whisper(seats.sharing_with(update.name), event, text, update)
        case Concession():
            peter.whisper([update.prodigy], event, text, update)
        case Seating() if update.turn_to:
            peter.tell(event, text, update, send_to={update.turn_to, MESSAGE_ROUTE_TO_ALL})
        case _:
            peter.tell(event, text, update)


def event_for(peter: TableRole, update: BaseModel) -> type[Action]:
    """Give the Action among Peter's EVENTS that ANNOUNCES this kind of update."""
    return next(event for event in peter.EVENTS if isinstance(update, event.ANNOUNCES))
