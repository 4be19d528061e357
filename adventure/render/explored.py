"""What the player knows of the floor that they are on, for the maps that follow them."""

from functools import cache

from adventure.mechanics.exits import known_exits, shown_exits
from adventure.model.graph import RoomId
from adventure.model.properties import VISITED
from adventure.render.atlas import CLIMBS, floors
from adventure.render.chart import Chart, Link
from adventure.runtime.play import Play
from adventure.runtime.scope import known_name
from adventure.schema.strings import counted

_MOST_ROOMS = 400


class ExploredFloor:
    def __init__(self, play: Play) -> None:
        self.play = play
        here = play.state.here
        visited = play.state.changed[VISITED]
        self._known = cache(lambda room: known_exits(play, room))
        # Rooms behind a one-way drop cannot be reached from here, but have been seen.
        starts = [play.world.start, *sorted(visited, key=str)] if len(visited) <= _MOST_ROOMS else []
        self._levels = levels = floors([room for room in starts if room in visited], self._known)
        self._level = level = levels.get(here, 0)
        self.chart = Chart([room for room in levels if levels[room] == level] + [here], self._within, _MOST_ROOMS + 1)
        away = f"{counted(abs(level), 'floor')} {'up' if level > 0 else 'down'}" if level else "The floor you began on"
        #: Empty while no other floor is known.
        self.name = away if len(set(levels.values())) > 1 else ""

    def _within(self, room: RoomId) -> dict[str, RoomId]:
        levels = self._levels
        ways = self._known(room).items()
        return {way: to for way, to in ways if (levels.get(to) == self._level if levels else way not in CLIMBS)}

    def unexplored(self, room: RoomId) -> list[str]:
        return [direction for direction in shown_exits(self.play, room) if direction not in self._known(room)]

    def is_one_way(self, link: Link) -> bool:
        return not self.play.world.graph.leads_back(link.room, link.direction, link.to)

    def ways_off(self, room: RoomId) -> list[str]:
        ways = self._known(room).items()
        return [f"{way} to {known_name(self.play, to)}" for way, to in ways if way not in self._within(room)]
