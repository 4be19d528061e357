"""What an author's map shows: which rooms, what they are called, and every way between them."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping

from adventure.model.graph import OPPOSITE, RoomId
from adventure.model.grid import Grid
from adventure.model.world import World
from adventure.render.chart import Chart
from adventure.schema.diagnostics import AdventureError
from adventure.schema.strings import fold, listed, quoted

CLIMBS = {"up": 1, "down": -1}


def floors(starts: Iterable[RoomId], exits: Callable[[RoomId], Mapping[str, RoomId]]) -> dict[RoomId, int]:
    """Counted from the first start. A room that can be walked to on the level is on the same floor."""
    found: dict[RoomId, int] = {}
    for start in starts:
        queue = deque([(start, 0)])
        last_resort = deque[tuple[RoomId, int]]()
        while queue:
            room, floor = queue.popleft()
            if room not in found:
                found[room] = floor
                climbs = {to: CLIMBS[way] for way, to in exits(room).items() if way in CLIMBS}
                level = [to for way, to in exits(room).items() if to not in climbs and way in OPPOSITE]
                queue.extendleft((to, floor) for to in level)
                queue.extend((to, floor + climb) for to, climb in climbs.items())
                last_resort += [(to, floor) for to in exits(room).values()]
            if not queue and last_resort:  # such ways may lead anywhere
                queue.append(last_resort.popleft())
    return found


class Atlas:
    def __init__(self, world: World, floor: int | None = None, region: str | None = None) -> None:
        self.world, graph = world, world.graph
        self.rooms = dict.fromkeys([] if isinstance(graph, Grid) else [world.start, *graph.ids()])
        #: The ways that are not plain exits, under labels that no exit of their room has.
        self.byways: dict[RoomId | None, dict[str, RoomId]] = {}
        for room, command, to in world.byways:
            ways = self.byways.setdefault(room, {})
            label = f"{command}*"
            while ways.setdefault(label, to) != to:
                label += "*"
        self._namesakes = Counter(fold(graph.label(room)) for room in self.rooms)
        if floor is not None:
            self._keep_floor(floor)
        if region is not None:
            self._keep_region(region)
        if not self.rooms and (floor, region) != (None, None):
            raise AdventureError(f"{world.path}: no room is both on that floor and in that region")

    def _keep_floor(self, wanted: int) -> None:
        levels = floors(self.rooms, self.ways)
        if wanted not in levels.values():
            known = listed([str(floor) for floor in sorted(set(levels.values()))]) or "none"
            raise AdventureError(f"{self.world.path}: there is no floor {wanted}; the floors are {known}")
        self.rooms = {room: None for room in self.rooms if levels[room] == wanted}

    def _keep_region(self, name: str) -> None:
        if fold(name) not in self.world.regions:
            known = listed(list(self.world.regions)) or "none"
            raise AdventureError(f"{self.world.path}: there is no region {quoted(name)}; the regions are {known}")
        members = set(self.world.regions[fold(name)])
        self.rooms = {room: None for room in self.rooms if room in members}

    def label(self, room: RoomId) -> str:
        """Its id, where another room has the same name."""
        name = self.world.graph.label(room)
        return str(room) if self._namesakes[fold(name)] > 1 else name

    def ways(self, room: RoomId) -> Mapping[str, RoomId]:
        exits = self.world.graph.exits(room)
        return {**exits, **self.byways[room]} if room in self.byways else exits

    def ways_within(self, room: RoomId) -> dict[str, RoomId]:
        return {way: to for way, to in self.ways(room).items() if to in self.rooms}

    def ways_off(self, room: RoomId | None) -> list[str]:
        """Those that lead off the map, or from anywhere, in words."""
        ways = self.byways.get(None, {}) if room is None else self.ways(room)
        firsts = {to: way for way, to in reversed([*ways.items()]) if (to in self.rooms) == (room is None)}
        return [f"{way} to {self.label(to)}" for to, way in reversed(firsts.items())]

    def chart(self) -> Chart:
        return Chart(self.rooms, self.ways_within)
