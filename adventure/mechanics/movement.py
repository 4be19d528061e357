"""Walking, looking and waiting."""

from functools import partial
from typing import Self

from adventure.mechanics.exits import (
    NO_EXIT,
    NO_SUCH_EXIT,
    STEPPING,
    TAKING_EXIT,
    TRYING_EXIT,
    WAY,
    exits_here,
    remember_walking,
    step_to,
)
from adventure.model.builder import LOCATION, Clause, Mechanic, WorldBuilder
from adventure.model.conditions import Condition, equals, is_set
from adventure.model.effects import Call, If, Show, refuse, report, steps
from adventure.model.graph import RoomId
from adventure.model.properties import VISITED
from adventure.model.routines import DEPARTING, DESTINATION, MOVE_PLAYER, Describe
from adventure.model.stage import Context
from adventure.model.terms import Beyond
from adventure.model.verbs import Verb, WordSlot
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import Many

DIRECTION = WordSlot(exits_here, direction=True)


def _note_odd_exit(play: Context, direction: str, to: RoomId) -> None:
    if not play.world.graph.leads_back(play.state.here, direction, to):
        remember_walking(play, direction)


def _read_visited(builder: WorldBuilder, rooms: list[Node | Entry]) -> list[Condition]:
    return [builder.region(where).meets(partial(is_set, VISITED)) for where in rooms]


GO = Verb(
    "go",
    "go|walk|run|head|move|climb|crawl [back] [to|through] [the] DIRECTION; DIRECTION",
    "Take an exit; its name will do, or n, s, e, w",
    [DIRECTION],
    effects=[Call(TRYING_EXIT), Call(TAKING_EXIT)],
)
WAIT = Verb("wait", "wait|z", "Let a turn pass", effects=[report("waited", "Time passes.")])


class Movement(Mechanic):
    fields = {
        "condition": {
            "visited": Clause(Many(LOCATION), "The player has been in all these rooms or regions", _read_visited),
        }
    }
    verbs = (
        GO,
        Verb(
            "look",
            "look|l [around|about]; look|examine|x [at] [the] room",
            "Look around",
            effects=[Describe(fully=True)],
            free=True,
        ),
        WAIT,
    )

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        builder.on(NO_EXIT, refuse(NO_SUCH_EXIT))
        builder.on(TAKING_EXIT, step_to(Beyond(WAY)))
        walk = steps(Call(DEPARTING), Show(_note_odd_exit), Call(MOVE_PLAYER))
        builder.on(STEPPING, If(equals(DESTINATION, None), Call(NO_EXIT), walk))
        return cls()
