"""All that the planner is told about a game's own variables: what wins, what loses, and where the player is."""

from adventure.model.conditions import equals
from adventure.model.graph import RoomId
from adventure.model.properties import DRAWS, GAME, PLACE, STATUS, Fact, Variable
from adventure.model.stage import SEEN_FROM, Context, Stage
from adventure.model.terms import Const, Get
from adventure.model.things import Place, Thing

WON = Fact(STATUS, GAME, "won")
LOST = Fact(STATUS, GAME, "lost")
OUTCOME = Variable(STATUS, GAME)
_STATUS = Get(STATUS, Const(GAME))
IS_WON = equals(_STATUS, "won")
IS_LOST = equals(_STATUS, "lost")
DICE = DRAWS


def position(world: Stage) -> Variable:
    return Variable(PLACE, world.player)


def rooms_with(play: Context, subject: RoomId | Thing) -> list[RoomId]:
    """The room itself; or those that a thing is in, or is seen from."""
    place: Place = subject
    while isinstance(place, Thing):
        if seen_from := play.world.relations[SEEN_FROM].get(place):
            return [room for room in seen_from if isinstance(room, RoomId)]
        place = play.state.get(PLACE, place)
    return [] if place is None else [place]
