"""Creatures that follow the player, wander or patrol."""

from collections.abc import Hashable
from functools import partial
from typing import Self

from adventure.mechanics.creatures import (
    creatures_in,
    dice_of,
    has_no_space,
    random_walks,
    seen_to_move,
    walk_at_random,
)
from adventure.model.builder import LOCATION, Mechanic, State, WorldBuilder
from adventure.model.conditions import Condition, Same, equals
from adventure.model.effects import NOTHING, Each, Effect, If, Native, Set, Switch, With, report, steps
from adventure.model.properties import PLACE, Property, Sort
from adventure.model.routines import DESTINATION, EACH_TURN, LEAVING, move_creature
from adventure.model.selections import Selection
from adventure.model.stage import Context
from adventure.model.terms import HERE, IT, Const, Get, place_of
from adventure.model.things import Thing
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import Choice, Either, Field, Many, Record

HABITS = ("stay", "follow", "wander", "patrol")
HABIT = Property[Thing, str]("moves", "stay", Sort.THING, HABITS, {habit: habit for habit in HABITS})
#: Which stop of its route a creature is at.
STOP = Property[Thing, int]("stop", 0, Sort.THING, int)
ROUTE = Record("route", {"route": Field(Many(LOCATION), "The rooms that it walks to, one a turn, round and round")})
#: Followers go in first, so that the room is described with them in it.
_FOLLOW = If(
    equals(Get(HABIT, IT), "follow") & ~has_no_space(DESTINATION, coming=2),
    steps(report("followed", "{who.the} follows you.", who=IT), move_creature(IT, DESTINATION)),
)


def _is_on_the_move(habit: str) -> Condition:
    return equals(Get(HABIT, IT), habit) & ~equals(place_of(IT), None)


def _creatures_here(play: Context) -> list[Thing]:
    return creatures_in(play, play.state.here)


def _wander(play: Context, creature: Thing) -> None:
    if play.roll(dice_of(creature), 2):
        walk_at_random(play, creature)


def _able_to(habit: str, builder: WorldBuilder, name: Node) -> Selection[Thing]:
    named = builder.select(name)
    able = named.only(
        builder.world.starting(STOP).__contains__ if habit == "patrol" else lambda thing: thing.is_creature
    )
    if named.members and not able.members:
        which = "a creature with a 'route'" if habit == "patrol" else "an animal or an NPC"
        builder.report.error(name, "not-a-creature", f"only {which} can {habit}")
    return able


def _read_route(builder: WorldBuilder, creature: Thing, entry: Entry) -> Effect:
    """It waits while its next stop is full."""
    world = builder.world
    route = [room for room in map(builder.room, entry.get("route", ())) if room is not None]
    start = world.starting(PLACE)[creature]
    if len(route) < 2 or (start is not None and start not in route):
        builder.report.error(
            entry.node, "bad-route", "a route needs two rooms or more, and the one that its creature starts in"
        )
        return NOTHING
    builder.declare(STOP)[creature] = route.index(start) if start is not None else len(route) - 1
    world.bounds[STOP][creature], stop, legs = range(len(route)), Get(STOP, Const(creature)), dict[Hashable, Effect]()
    for index, room in enumerate(route):
        walk = If(~equals(place_of(IT), room), seen_to_move(IT, Const(room)))
        legs[(index - 1) % len(route)] = If(
            equals(place_of(IT), room) | ~has_no_space(Const(room)), steps(Set(stop, Const(index)), walk)
        )
    return With((Const(creature),), If(_is_on_the_move("patrol"), Switch(stop, legs)))


def _add_habits(builder: WorldBuilder) -> None:
    def able_to(habit: str) -> list[Thing]:
        return [each for each, first in habits.items() if habit == first or (habit, each) in builder.made]

    habits = builder.world.starting(HABIT)
    if followers := able_to("follow"):
        following = Each(followers, Same(place_of(IT), HERE), _FOLLOW, _creatures_here)
        builder.routines[LEAVING].insert(0, If(~Same(DESTINATION, HERE), following))
    builder.routines[EACH_TURN][:0] = [
        With((Const(each),), If(_is_on_the_move("wander"), Native(_wander, *random_walks([each]))))
        for each in able_to("wander")
    ]


class Roaming(Mechanic):
    fields = {
        "creature": {
            "moves": Field(
                Either(Choice("habit", *HABITS[:-1], stays="stay", follows="follow", wanders="wander"), ROUTE),
                "Stay (unless sent or driven out), follow the player, wander on one turn in two, or keep to a route",
            )
        }
    }
    states = {habit: State(HABIT, habit, partial(_able_to, habit)) for habit in HABITS}

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if not builder.creatures:
            return None
        for creature in builder.creatures:
            moves = builder.things[creature].get("moves", "stay")
            builder.declare(HABIT)[creature] = moves if isinstance(moves, str) else "patrol"
            if isinstance(moves, Entry):
                builder.on(EACH_TURN, _read_route(builder, creature, moves))
        # Rules, which are read later, may change a creature's habit.
        builder.afterwards.append(partial(_add_habits, builder))
        return cls()
