"""Rooms and the links between them."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property

RoomId = str | int
Address = str | list[int]  # a room as JSON and saves name it

COMPASS = ("north", "east", "south", "west")
_PAIRS = [("north", "south"), ("east", "west"), ("northeast", "southwest"), ("northwest", "southeast")]
_PAIRS += [("up", "down"), ("in", "out")]
OPPOSITE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
DIRECTIONS = {name: name for name in OPPOSITE} | {name[0]: name for name in (*COMPASS, "up", "down")}
DIRECTIONS |= {
    spelling: first + second
    for first in ("north", "south")
    for second in ("east", "west")
    for spelling in (first[0] + second[0], f"{first} {second}", f"{first}-{second}")
}


class Room:
    __slots__ = ("name", "description", "exits")

    def __init__(self, name: str, description: str, exits: dict[str, RoomId]) -> None:
        self.name = name
        self.description = description
        self.exits = exits


class Graph:
    def room(self, room: RoomId) -> Room:
        raise NotImplementedError

    def exits(self, room: RoomId) -> Mapping[str, RoomId]:
        raise NotImplementedError

    def ids(self) -> Iterable[RoomId]:
        raise NotImplementedError

    @cached_property
    def directions(self) -> frozenset[str]:
        """No room has an exit any other way."""
        return frozenset([way for room in self.ids() for way in self.exits(room)])

    def address(self, room: RoomId) -> Address:
        return str(room)

    def locate(self, address: object) -> RoomId | None:
        """The room with this address, if there is one."""
        raise NotImplementedError

    def label(self, room: RoomId) -> str:
        return self.room(room).name

    def pick(self, roll: Callable[[int], int]) -> RoomId | None:
        """A random room. One try may find none."""
        raise NotImplementedError

    def leads_back(self, room: RoomId, direction: str, to: RoomId) -> bool:
        """Whether the opposite way from there is the way back."""
        return self.exits(to).get(OPPOSITE.get(direction, "")) == room

    def route(self, start: RoomId, goals: Container[RoomId]) -> list[str] | None:
        """The directions of a shortest walk, whatever stands in the way."""
        return shortest_route(start, goals, self.exits)


class LinkedRooms(Graph):
    def __init__(self, rooms: dict[RoomId, Room]) -> None:
        self.rooms = rooms

    @cached_property
    def _ids(self) -> list[RoomId]:
        return list(self.rooms)

    def room(self, room: RoomId) -> Room:
        return self.rooms[room]

    def exits(self, room: RoomId) -> Mapping[str, RoomId]:
        return self.rooms[room].exits

    def ids(self) -> Iterable[RoomId]:
        return self._ids

    def locate(self, address: object) -> RoomId | None:
        return address if isinstance(address, str) and address in self.rooms else None

    def pick(self, roll: Callable[[int], int]) -> RoomId:
        return self._ids[roll(len(self._ids))]


def shortest_route(
    start: RoomId, goals: Container[RoomId], exits: Callable[[RoomId], Mapping[str, RoomId]]
) -> list[str] | None:
    came_by: dict[RoomId, tuple[RoomId, str]] = {start: (start, "")}
    queue = [start]
    for room in queue:
        if room in goals:
            directions = []
            while room != start:
                room, direction = came_by[room]
                directions.append(direction)
            return directions[::-1]
        for direction, beyond in exits(room).items():
            if beyond not in came_by:
                came_by[beyond] = room, direction
                queue.append(beyond)
    return None
