"""Walking, looking and waiting."""

from __future__ import annotations

from typing import Self

from adventure.mechanics.exits import NO_EXIT, NO_SUCH_EXIT, TRYING_EXIT, WAY, exits_here, remember_walking
from adventure.model.builder import LOCATION, Clause, Mechanic, WorldBuilder
from adventure.model.conditions import Condition, OneOf, equals, is_set
from adventure.model.effects import Call, If, Show, With, refuse, report, steps
from adventure.model.graph import OPPOSITE, RoomId
from adventure.model.properties import VISITED
from adventure.model.routines import DESTINATION, MOVE_PLAYER
from adventure.model.stage import Context
from adventure.model.terms import HERE, Beyond, Const
from adventure.model.verbs import Verb, WordSlot
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import Many

DIRECTION = WordSlot(exits_here, direction=True)
_STEPPING = "<stepping>"


def _note_odd_exit(play: Context, direction: str, to: RoomId) -> None:
    if play.world.graph.exits(to).get(OPPOSITE.get(direction, "")) != play.state.here:
        remember_walking(play, direction)


def _look(play: Context) -> None:
    play.describe(True)


def _read_in(builder: WorldBuilder, rooms: list[Node | Entry]) -> list[Condition]:
    return [OneOf(HERE, frozenset(map(builder.room, rooms)))]


def _read_visited(builder: WorldBuilder, rooms: list[Node | Entry]) -> list[Condition]:
    return [is_set(VISITED, Const(builder.room(room) or "")) for room in rooms]


GO = Verb(
    "go",
    "go|walk|run|head|move|climb|crawl [back] [to|through] [the] DIRECTION; DIRECTION",
    "Take an exit; its name alone will do, or n, s, e, w, u, d",
    [DIRECTION],
    effects=[Call(TRYING_EXIT), With((WAY, Beyond(WAY)), Call(_STEPPING))],
)


class Movement(Mechanic):
    fields = {
        "condition": {
            "in": Clause(Many(LOCATION), "The player is in this room, or one of these", _read_in),
            "visited": Clause(Many(LOCATION), "The player has been in all these rooms", _read_visited),
        }
    }
    verbs = (
        GO,
        Verb(
            "look",
            "look|l [around|about]; look|examine|x [at] [the] room",
            "Look around",
            effects=[Show(_look)],
            free=True,
        ),
        Verb("wait", "wait|z", "Let a turn pass", effects=[report("waited", "Time passes.")]),
    )

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        builder.on(NO_EXIT, refuse(NO_SUCH_EXIT))
        builder.on(
            _STEPPING, If(equals(DESTINATION, None), Call(NO_EXIT), steps(Show(_note_odd_exit), Call(MOVE_PLAYER)))
        )
        return cls()
