"""A room graph stored as a picture: a byte a tile, with rooms made on demand."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property
from itertools import compress

from adventure.model.graph import COMPASS, Graph, Room, RoomId

WALL = 0
FLOOR = 1
EXIT = 2


class Grid(Graph):
    """A cell's id is the index of its tile. A border of wall surrounds the tiles, so no step needs a bounds check.

    With `stride` 1 every tile is a cell or a wall. With `stride` 2 walls are thin: they are the tiles between cells.
    """

    def __init__(self, rows: Sequence[bytes | bytearray], stride: int = 1) -> None:
        self.stride = stride
        self.width = max(map(len, rows)) + 2
        self.height = len(rows) + 2
        self.tiles = b"".join((b"\0" + row).ljust(self.width, b"\0") for row in (b"", *rows, b""))
        self.rows = (self.height - 3) // stride + 1
        self.columns = (self.width - 3) // stride + 1
        self.steps = dict(zip(COMPASS, (-self.width, 1, self.width, -1), strict=True))

    def cell(self, row: int, column: int) -> int:
        return (row * self.stride + 1) * self.width + column * self.stride + 1

    def address(self, room: RoomId) -> list[int]:
        row, column = divmod(int(room), self.width)
        return [(row - 1) // self.stride, (column - 1) // self.stride]

    def locate(self, address: object) -> int | None:
        match address:
            case [int(row), int(column)] if 0 <= row < self.rows and 0 <= column < self.columns:
                cell = self.cell(row, column)
                return cell if self.tiles[cell] else None
        return None

    def label(self, room: RoomId) -> str:
        return "row {}, column {}".format(*self.address(room))

    def room(self, room: RoomId) -> Room:
        return Room(self.label(room).capitalize(), "", self.exits(room))

    def exits(self, room: RoomId) -> dict[str, RoomId]:
        tiles = self.tiles
        stride = self.stride
        cell = int(room)
        return {direction: cell + step * stride for direction, step in self.steps.items() if tiles[cell + step]}

    @cached_property
    def directions(self) -> frozenset[str]:
        return frozenset(self.steps)

    def ids(self) -> Iterator[int]:
        for row in range(self.rows):
            first = self.cell(row, 0)
            last = first + self.width - 2
            yield from compress(range(first, last, self.stride), self.tiles[first : last : self.stride])

    def ways_out(self) -> list[int]:
        cells = [self.tiles.find(EXIT)]
        while cells[-1] >= 0:
            cells.append(self.tiles.find(EXIT, cells[-1] + 1))
        return cells[:-1]

    def pick(self, roll: Callable[[int], int]) -> int | None:
        return self.locate([roll(self.rows), roll(self.columns)])

    def _flood(self, start: int, goals: Container[RoomId], marks: bytearray) -> int | None:
        """Spread breadth first over unmarked tiles until a goal is met, marking each with the way it was entered.

        Walls come marked already. A mark is 1 + an index into COMPASS.
        """
        width = self.width
        frontier = [start]
        marks[start] = 1
        while frontier:
            following = []
            for tile in frontier:
                if tile in goals:
                    return tile
                # Unrolled: this loop is all the work of solving a large maze.
                if not marks[north := tile - width]:
                    marks[north] = 1
                    following.append(north)
                if not marks[east := tile + 1]:
                    marks[east] = 2
                    following.append(east)
                if not marks[south := tile + width]:
                    marks[south] = 3
                    following.append(south)
                if not marks[west := tile - 1]:
                    marks[west] = 4
                    following.append(west)
            frontier = following
        return None

    def route(self, start: RoomId, goals: Container[RoomId]) -> list[str] | None:
        marks = bytearray(self.tiles).translate(b"\xff" + bytes(255))
        tile = self._flood(int(start), goals, marks)
        if tile is None:
            return None
        ways = {mark: (way, step * self.stride) for mark, (way, step) in enumerate(self.steps.items(), 1)}
        directions = []
        while tile != start:
            direction, stride = ways[marks[tile]]
            directions.append(direction)
            tile -= stride
        return directions[::-1]
