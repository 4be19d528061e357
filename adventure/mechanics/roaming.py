"""Creatures that follow the player or wander."""

from __future__ import annotations

from functools import partial
from typing import Self

from adventure.mechanics.creatures import creatures_in, dice_of, has_no_space, random_walks, walk_at_random
from adventure.model.builder import Mechanic, State, WorldBuilder
from adventure.model.conditions import Same, equals
from adventure.model.effects import Each, If, Native, With, report, steps
from adventure.model.properties import Property, Sort
from adventure.model.routines import DESTINATION, EACH_TURN, LEAVING, move_creature
from adventure.model.stage import Context
from adventure.model.terms import HERE, IT, Const, Get, place_of
from adventure.model.things import Thing
from adventure.schema.nodes import Node
from adventure.schema.shapes import Choice, Field

HABITS = ("stay", "follow", "wander")
HABIT = Property[Thing, str]("moves", "stay", Sort.THING, HABITS, {habit: habit for habit in HABITS})
#: Followers go in first, so that the room is described with them in it.
_FOLLOW = If(
    equals(Get(HABIT, IT), "follow") & ~has_no_space(DESTINATION, coming=2),
    steps(report("followed", "{who.the} follows you.", who=IT), move_creature(IT, DESTINATION)),
)
_IS_WANDERING = equals(Get(HABIT, IT), "wander") & ~equals(place_of(IT), None)


def _creatures_here(play: Context) -> list[Thing]:
    return creatures_in(play, play.state.here)


def _wander(play: Context, creature: Thing) -> None:
    if play.roll(dice_of(creature), 2):
        walk_at_random(play, creature)


def _creature(habit: str, builder: WorldBuilder, name: Node) -> tuple[Thing, ...]:
    things = builder.family(name)
    if things and not things[0].is_creature:
        builder.report.error(name, "not-a-creature", f"only an animal or an NPC can {habit}")
    return things


def _add_habits(builder: WorldBuilder) -> None:
    def able_to(habit: str) -> list[Thing]:
        return [each for each, first in habits.items() if habit == first or (habit, each) in builder.made]

    habits = builder.world.starting(HABIT)
    if followers := able_to("follow"):
        following = Each(followers, Same(place_of(IT), HERE), _FOLLOW, _creatures_here)
        builder.routines[LEAVING].insert(0, If(~Same(DESTINATION, HERE), following))
    builder.routines[EACH_TURN][:0] = [
        With((Const(each),), If(_IS_WANDERING, Native(_wander, *random_walks([each])))) for each in able_to("wander")
    ]


class Roaming(Mechanic):
    fields = {
        "creature": {
            "moves": Field(
                Choice("habit", *HABITS, stays="stay", follows="follow", wanders="wander"),
                "Stay (unless sent or driven out), follow the player, or wander on one turn in two",
            )
        }
    }
    states = {habit: State(HABIT, habit, partial(_creature, habit)) for habit in HABITS}

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if not builder.creatures:
            return None
        builder.declare(HABIT).update({each: builder.things[each].get("moves", "stay") for each in builder.creatures})
        # Rules, which are read later, may change a creature's habit.
        builder.afterwards.append(partial(_add_habits, builder))
        return cls()
