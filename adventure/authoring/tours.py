"""Worlds where walking is all there is to do. Their states are just rooms, so the graph can find the way."""

from functools import cache
from itertools import pairwise, permutations

from adventure.mechanics.collecting import Collecting
from adventure.mechanics.exit_phrases import ExitPhrases
from adventure.mechanics.facing import Facing
from adventure.mechanics.goal import Goal
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.labyrinth import Labyrinth
from adventure.mechanics.logic import Logic
from adventure.mechanics.looking import Looking
from adventure.mechanics.memory import Memory
from adventure.mechanics.movement import Movement
from adventure.mechanics.stub_verbs import StubVerbs
from adventure.mechanics.things import HAS_ROOM, Things
from adventure.mechanics.using import Using
from adventure.mechanics.whereabouts import Whereabouts
from adventure.model.conditions import ALWAYS
from adventure.model.graph import RoomId
from adventure.model.grid import Grid
from adventure.model.properties import PLACE
from adventure.runtime.play import Play

_SCENIC = {ExitPhrases, Facing, Goal, GridView, Logic, Movement, StubVerbs, Using, Whereabouts}
GATHERING = _SCENIC | {Collecting, Labyrinth, Looking, Memory, Things}
_MOST_STOPS = 4


def stops(play: Play) -> list[RoomId] | None:
    """The cells still to be called at for their items, if there is nothing else to this game. Otherwise None."""
    world, state = play.world, play.state
    goal = world.mechanic(Goal)
    if goal is None or play.status != "playing" or world.mechanics.keys() <= _SCENIC:
        return [] if goal and play.status == "playing" and not goal.needed else None
    if not (world.mechanics.keys() <= GATHERING and Collecting in world.mechanics and isinstance(world.graph, Grid)):
        return None
    if world.definitions[HAS_ROOM.name] is not ALWAYS or any(
        len(each) > 1 or not each[0].portable for each in goal.needed
    ):
        return None
    places = dict.fromkeys(place for (thing,) in goal.needed if (place := state.get(PLACE, thing)) is not play.player)
    cells: list[RoomId] = [cell for cell in places if isinstance(cell, int) and cell != state.here]
    return cells if len(cells) == len(places) <= _MOST_STOPS else None


def shortest_tour(play: Play, cells: list[RoomId]) -> list[list[str]] | None:
    """The directions of each leg: to every one of `cells`, and then to the goal if it is a place."""
    graph = play.world.graph
    goal = play.world.mechanic(Goal)
    assert goal

    @cache
    def leg(start: RoomId, end: RoomId | None) -> list[str] | None:
        return graph.route(start, goal.rooms if end is None else {end})

    tours = []
    for order in permutations(cells):
        legs = [
            leg(start, end)
            for start, end in pairwise([play.state.here, *order, *([None] if goal.rooms else [])])
            if start
        ]
        if None not in legs:
            tours.append([each for each in legs if each])
    return min(tours, key=lambda legs: sum(map(len, legs)), default=None)
