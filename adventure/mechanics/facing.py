"""The grid maze: the player faces one way, turns and steps."""

from collections.abc import Callable
from typing import Self

from adventure.mechanics.exits import TRYING_EXIT, WAY
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import OneOf, equals
from adventure.model.effects import Case, Effect, FirstOf, If, Set, first, report, steps
from adventure.model.events import RoomView
from adventure.model.graph import COMPASS, OPPOSITE
from adventure.model.properties import GAME, Property
from adventure.model.stage import Context
from adventure.model.terms import Const, Get
from adventure.model.verbs import Verb

ARROWS = dict(zip(COMPASS, "^>v<", strict=True))
FACING = Property[str, str]("facing", "north", (GAME,), COMPASS)
_FACING = Get(FACING, Const(GAME))


def _verb(name: str, patterns: str, summary: str, when_facing: Callable[[str], Effect]) -> Verb:
    cases = [Case(equals(_FACING, way), when_facing(way)) for way in COMPASS]
    return Verb(name, patterns, summary, effects=[FirstOf(cases)], shorthand=True)


def _turn(facing: str, quarters: int) -> Effect:
    way = Const(COMPASS[(COMPASS.index(facing) + quarters) % 4])
    return steps(Set(_FACING, way), report("turned", "", facing=way))


def _step_back(facing: str) -> Effect:
    return steps(first("go", Const(OPPOSITE[facing])), Set(_FACING, Const(facing)))


def _describe(play: Context, room: RoomView) -> None:
    room.state = f"facing {play.state.get(FACING, GAME)}"


class Facing(Mechanic):
    verbs = (
        _verb("left", "left|l; turn left", "Turn left (L)", lambda way: _turn(way, -1)),
        _verb("right", "right|r; turn right", "Turn right (R)", lambda way: _turn(way, 1)),
        _verb("forward", "forward|f; go|step forward", "Step forward (F)", lambda way: first("go", Const(way))),
        _verb("back", "back|b|backward; go|step back|backward", "Step back (B)", _step_back),
    )

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if "maze" not in builder.entry:
            return None
        builder.declare(FACING)[GAME] = builder.facing
        builder.world.prompt = "Next command (L, R, F, B or Q): "
        builder.world.describers.append(_describe)
        builder.on(TRYING_EXIT, If(OneOf(WAY, frozenset(COMPASS)), Set(_FACING, WAY)))
        return cls()
