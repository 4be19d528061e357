"""`pickup: automatic`: entering a room collects what lies in it."""

from collections.abc import Sequence
from typing import Self

from adventure.mechanics.things import CAN_TAKE, HAS_ROOM
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import AtLeast, Same, is_set
from adventure.model.effects import Add, Attempt, Each, Effect, If, Set, first, steps
from adventure.model.places import VISIBLE
from adventure.model.properties import GAME, Property
from adventure.model.routines import ARRIVED
from adventure.model.stage import Context, Stage
from adventure.model.terms import HERE, IT, Const, Get, place_of
from adventure.model.things import Thing
from adventure.schema.shapes import Choice, Field

# Taking something may set off a rule that moves the player again; that arrival waits its turn.
_WAITING = Get(Property[str, int]("arrivals waiting", 0, transient=True), Const(GAME))
_BUSY = Property[str, bool]("collecting", False, transient=True)


def _lying_here(play: Context) -> Sequence[Thing]:
    return play.state.contents(play.state.here)


def collection(world: Stage) -> Effect:
    portable = [thing for thing in world.things if thing.portable]
    busy = Get(_BUSY, Const(GAME))
    take = If(CAN_TAKE & HAS_ROOM & VISIBLE, Attempt(first("take", IT)))  # a rule may forbid that, but not arriving
    take_all = Each(portable, Same(place_of(IT), HERE), take, _lying_here)
    once = steps(Set(busy, Const(True)), take_all, Add(_WAITING, Const(-1)), Set(busy, Const(False)))
    for_each_arrival = Each([GAME], AtLeast(_WAITING, Const(1)), once, again=True)
    return steps(Add(_WAITING, Const(1)), If(~is_set(_BUSY, Const(GAME)), for_each_arrival))


class Collecting(Mechanic):
    fields = {
        "world": {"pickup": Field(Choice("pickup", "automatic", "manual"), "Whether entering a room takes its items")}
    }

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        default = "automatic" if "labyrinth" in builder.entry else "manual"
        if builder.entry.get("pickup", default) == "manual":
            return None
        builder.on(ARRIVED, collection(builder.world))
        return cls()
