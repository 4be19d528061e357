"""Laying rooms out on a plane, for the text map and the SVG alike."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from adventure.model.graph import OPPOSITE, RoomId

Point = tuple[int, int]  # x, y
Exits = Callable[[RoomId], Mapping[str, RoomId]]
STEPS = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "northeast": (1, -1),
    "northwest": (-1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
}
_LEANINGS = {"up": (1, -1), "down": (-1, 1)}


class Link(NamedTuple):
    room: RoomId
    direction: str
    to: RoomId
    fits: bool  # it leads to the very next position that way, so it can be drawn as a plain line


class Chart:
    """Rooms joined by compass exits form flat pieces. Each piece is put down whole, near the room that leads to it."""

    def __init__(self, starts: Iterable[RoomId], exits: Exits, limit: int | None = None) -> None:
        self.exits = exits
        self.positions: dict[RoomId, Point] = {}
        self.rooms: dict[Point, RoomId] = {}
        self._right = -2
        for start in starts:
            pending: list[tuple[RoomId, Point]] = [(start, (self._right + 2, 0))]
            for room, wanted in pending:
                if room not in self.positions and (limit is None or len(self.positions) < limit):
                    piece = self._piece(room, limit and limit - len(self.positions))
                    self._put_down(piece, wanted)
                    pending += self._loose_ends(piece)

    def _piece(self, start: RoomId, limit: int | None) -> dict[RoomId, Point]:
        piece = {start: (0, 0)}
        taken = {(0, 0)}
        queue = [start]
        for room in queue:
            for direction, to in self.exits(room).items():
                if direction in STEPS and to not in piece and to not in self.positions and len(piece) != limit:
                    point = _plus(piece[room], STEPS[direction])
                    if point not in taken:
                        piece[to] = point
                        taken.add(point)
                        queue.append(to)
        return piece

    def _put_down(self, piece: dict[RoomId, Point], wanted: Point) -> None:
        beside_everything = (self._right + 2 - min(x for x, _ in piece.values()), wanted[1])
        for origin in (*_near(wanted), beside_everything):
            if not any(_plus(origin, point) in self.rooms for point in piece.values()):
                break
        for room, point in piece.items():
            self.positions[room] = point = _plus(origin, point)
            self.rooms[point] = room
            self._right = max(self._right, point[0])

    def _loose_ends(self, piece: dict[RoomId, Point]) -> Iterator[tuple[RoomId, Point]]:
        for room in piece:
            for direction, to in self.exits(room).items():
                if to not in self.positions:
                    yield to, _plus(self.positions[room], STEPS.get(direction) or _LEANINGS.get(direction, (1, 1)))

    def links(self, room: RoomId) -> Iterator[Link]:
        for direction, to in self.exits(room).items():
            if to in self.positions:
                fits = direction in STEPS and _plus(self.positions[room], STEPS[direction]) == self.positions[to]
                yield Link(room, direction, to, fits)

    def is_two_way(self, link: Link) -> bool:
        return self.exits(link.to).get(OPPOSITE.get(link.direction, "")) == link.room


def _plus(point: Point, step: Point) -> Point:
    return point[0] + step[0], point[1] + step[1]


def _near(point: Point) -> list[Point]:
    steps = [(x, y) for x in range(-5, 6) for y in range(-7, 8)]
    return [_plus(point, step) for step in sorted(steps, key=lambda step: 2 * step[0] ** 2 + step[1] ** 2)]
