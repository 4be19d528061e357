"""Rooms grouped into zones, within which the player can always walk freely."""

from __future__ import annotations

from adventure.engine.graph import RoomId, Way
from adventure.engine.grid import WALL, Grid
from adventure.engine.things import Thing
from adventure.engine.world import World
from adventure.features.conditions import rooms_required
from adventure.features.triggers import ANY_ACTION
from adventure.search.relevance import rules_of

_BYTES_A_CELL = 160
Crossing = tuple[RoomId, str, RoomId]


def bytes_for_zones(world: World) -> int:
    """Named rooms are paid for already; a grid's cells cost far more here than in the grid."""
    grid = world.graph
    return _BYTES_A_CELL * (len(grid.tiles) - grid.tiles.count(WALL)) // grid.stride if isinstance(grid, Grid) else 0


class Zones:
    """A zone is named by one of its rooms. Making one too large only weakens what can be proved."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._policed: set[tuple[RoomId | None, str | None]] = set()
        for rule in rules_of(world):
            rooms = rooms_required(rule.condition) or (None,)
            for trigger in rule.triggers if rule.instead else ():
                if trigger.verb in ("go", ANY_ACTION):
                    self._policed.update((room, trigger.key[1]) for room in rooms)
        self.zone: dict[RoomId, RoomId] = {}
        #: The exits that lead into each zone from another.
        self.entrances: dict[RoomId, list[Crossing]] = {}
        crossings = [each for room in world.graph.ids() if room not in self.zone for each in self._fill(room)]
        for room, direction, to in crossings:
            if self.zone[room] != self.zone[to]:
                self.entrances.setdefault(self.zone[to], []).append((room, direction, to))

        #: Steps between zones that can always be retraced at once, through the door that they have just opened.
        self.through_doors = {(room, to) for room, direction, to in crossings if self._is_doorway(room, direction, to)}

    def _is_doorway(self, room: RoomId, direction: str, to: RoomId) -> bool:
        ways = self.world.ways
        door = ways.get(room, {}).get(direction, Way()).door
        backs = (way for way, back in self.world.graph.exits(to).items() if back == room)
        return door is not None and any(self._is_free(to, way, door) for way in backs)

    def _fill(self, first: RoomId) -> list[Crossing]:
        exits, zone, crossings, queue = self.world.graph.exits, self.zone, [], [first]
        zone[first] = first
        for room in queue:
            for direction, to in exits(room).items():
                if zone.get(to) == first:
                    continue
                if to not in zone and self._is_free(room, direction) and self._leads_back(to, room):
                    zone[to] = first
                    queue.append(to)
                else:
                    crossings.append((room, direction, to))
        return crossings

    def has_one_way_entrance(self, zone: RoomId) -> bool:
        exits = self.world.graph.exits
        return any(room not in exits(to).values() for room, _, to in self.entrances.get(zone, ()))

    def _leads_back(self, room: RoomId, origin: RoomId) -> bool:
        return any(to == origin and self._is_free(room, way) for way, to in self.world.graph.exits(room).items())

    def _is_free(self, room: RoomId, direction: str, open_door: Thing | None = None) -> bool:
        way = self.world.ways.get(room, {}).get(direction)
        if way and (way.door not in (None, open_door) or way.guard):
            return False
        return not self._policed or self._policed.isdisjoint(
            ((room, direction), (room, None), (None, direction), (None, None))
        )
