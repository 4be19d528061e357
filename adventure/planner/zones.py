"""Rooms grouped into zones, within which the player can always walk freely."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from adventure.model.conditions import NEVER, AllOf, AnyOf, ByRoom, Condition, OneOf, all_of
from adventure.model.graph import RoomId
from adventure.model.grid import WALL, Grid
from adventure.model.outcomes import position
from adventure.model.terms import HERE, Beyond, Const, Expression, Knowledge
from adventure.model.world import World
from adventure.planner.grounding import Achiever, Grounding
from adventure.planner.relevance import Literal
from adventure.planner.tracing import conditions_of

_BYTES_A_CELL = 160


class Crossing(NamedTuple):
    room: RoomId
    direction: str
    to: RoomId


def bytes_for_zones(world: World) -> int:
    """Named rooms are paid for already; a grid's cells cost far more here than in the grid."""
    grid = world.graph
    return _BYTES_A_CELL * (len(grid.tiles) - grid.tiles.count(WALL)) // grid.stride if isinstance(grid, Grid) else 0


class Zones:
    """A zone is named by one of its rooms. Making one too large only weakens what can be proved."""

    def __init__(self, grounding: Grounding, known: Knowledge) -> None:
        self.graph, self.known = grounding.world.graph, known
        #: The writes that take the player through an exit, by its direction; and those that go by any other means.
        self.walks: dict[str, list[Achiever]] = {}
        self.leaps: list[Achiever] = []
        for achiever in grounding.achievers(position(grounding.world)):
            match achiever[1].value:
                case Beyond(Const(direction)):
                    self.walks.setdefault(direction, []).append(achiever)
                case value if value != HERE:
                    self.leaps.append(achiever)
        self.walking = {operator for walks in self.walks.values() for operator, _ in walks}
        self._guards = {
            direction: [all_of(conditions_of(write.guards)) & operator.scope for operator, write in walks]
            for direction, walks in self.walks.items()
        }
        rooms_in = cache(lambda part: [*_rooms_in(part)])  # most ways ask for the same things
        self._policed = {
            way: {room for guard in guards for part in guard.conjuncts() for room in rooms_in(part)}
            for way, guards in self._guards.items()
        }
        #: Rooms where something that the world defines, such as darkness, is different.
        self.singled_out = {room for each in known.definitions.values() for room in _rooms_in(each)}
        self._usually_free: dict[str, bool] = {}
        self._in_rooms: dict[tuple[RoomId, Condition], Condition] = {}
        self.zone: dict[RoomId, RoomId] = {}
        #: The exits that lead into each zone from another.
        self.entrances: dict[RoomId, list[Crossing]] = {}
        crossings = [each for room in self.graph.ids() if room not in self.zone for each in self._fill(room)]
        for crossing in crossings:
            if self.zone[crossing.room] != self.zone[crossing.to]:
                self.entrances.setdefault(self.zone[crossing.to], []).append(crossing)

    def _fill(self, first: RoomId) -> list[Crossing]:
        exits = self.graph.exits
        zone = self.zone
        crossings = []
        queue = [first]
        zone[first] = first
        for room in queue:
            for direction, to in exits(room).items():
                if zone.get(to) == first:
                    continue
                if to not in zone and self._is_free(room, direction) and self._leads_back(to, room):
                    zone[to] = first
                    queue.append(to)
                else:
                    crossings.append(Crossing(room, direction, to))
        return crossings

    def in_room(self, room: RoomId, condition: Condition) -> Condition:
        """What is left of it while the player is there. The ways out of a room mostly ask for the same things."""
        for part in (parts := condition.conjuncts()):
            if (room, part) not in self._in_rooms:
                self._in_rooms[room, part] = part.given(self.known.having(here=room))
        return all_of([self._in_rooms[room, part] for part in parts])

    def is_one_way(self, room: RoomId, to: RoomId) -> bool:
        return room != to and room not in self.graph.exits(to).values()

    def is_same_door(self, crossing: Crossing) -> bool:
        """Whether the way back asks for nothing that the way out did not."""
        room, direction, to = crossing
        needs = self._needs(room, direction)
        return any(back == room and needs >= self._needs(to, way) for way, back in self.graph.exits(to).items())

    def _needs(self, room: RoomId, direction: str) -> set[Condition]:
        guards = self._guards.get(direction) or [NEVER]
        return set(self.in_room(room, guards[0]).conjuncts())

    def _leads_back(self, room: RoomId, origin: RoomId) -> bool:
        return any(to == origin and self._is_free(room, way) for way, to in self.graph.exits(room).items())

    def _is_free(self, room: RoomId, direction: str) -> bool:
        is_usual = room not in self._policed.get(direction, ())
        if is_usual and direction in self._usually_free:
            return self._usually_free[direction]
        is_free = any(_is_open(self.in_room(room, guard)) for guard in self._guards.get(direction, ()))
        if is_usual:
            self._usually_free[direction] = is_free
        return is_free


def _rooms_in(expression: Expression) -> Iterator[object]:
    if isinstance(expression, ByRoom):
        yield from expression.cases
    elif isinstance(expression, OneOf) and expression.term == HERE:
        yield from expression.values
    else:
        yield from (room for child in expression.children() for room in _rooms_in(child))


def _is_open(condition: Condition) -> bool:
    """Whether the relaxation would find nothing to wait for."""
    if isinstance(condition, (AllOf, AnyOf)):
        return (all if isinstance(condition, AllOf) else any)(map(_is_open, condition.parts))
    return condition is not NEVER and not Literal.of(condition)
