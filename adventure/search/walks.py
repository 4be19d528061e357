"""Worlds where walking is all there is to do. Their states are just rooms, so the graph can find the way."""

from __future__ import annotations

from functools import cache
from itertools import pairwise, permutations

from adventure.engine.graph import RoomId
from adventure.engine.grid import Grid
from adventure.engine.play import Play
from adventure.engine.scope import is_held
from adventure.features.collecting import Collecting
from adventure.features.goal import Goal
from adventure.features.items import Items

_SCENIC = {"Facing", "Gestures", "Goal", "Movement", "Overhead", "Passages", "Using"}
_GATHERING = _SCENIC | {"Collecting", "Items", "Looking", "Memory"}
_MOST_STOPS = 4


def stops(play: Play) -> list[RoomId] | None:
    """The cells still to be called at for their items, if there is nothing else to this game. Otherwise None."""
    world, state = play.world, play.state
    goal, items, features = world.feature(Goal), world.feature(Items), {type(each).__name__ for each in world.features}
    if goal is None or play.status != "playing" or features <= _SCENIC:
        return [] if goal and play.status == "playing" else None
    if not (features <= _GATHERING and world.feature(Collecting) and isinstance(world.graph, Grid)):
        return None
    if (items and items.limit is not None) or any(len(copies) > 1 or not copies[0].portable for copies in goal.needed):
        return None
    places = dict.fromkeys(state.get(thing, "place") for (thing,) in goal.needed if not is_held(play, thing))
    is_simple = len(places) <= _MOST_STOPS and all(isinstance(cell, int) and cell != state.here for cell in places)
    return list(places) if is_simple else None


def shortest_tour(play: Play, cells: list[RoomId]) -> list[list[str]] | None:
    """The directions of each leg: to every one of `cells`, and then to the goal if it is a place."""
    graph, goal = play.world.graph, play.world.feature(Goal)
    assert goal

    @cache
    def leg(start: RoomId, end: RoomId | None) -> list[str] | None:
        return graph.route(start, goal.rooms if end is None else {end})

    tours = []
    for order in permutations(cells):
        legs = [
            leg(start, end) for start, end in pairwise([play.state.here, *order, *[None] * bool(goal.rooms)]) if start
        ]
        if None not in legs:
            tours.append([each for each in legs if each])
    return min(tours, key=lambda legs: sum(map(len, legs)), default=None)
