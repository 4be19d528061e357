"""Maps in text: the rooms seen so far, or a whole world."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial

from wcwidth import wcswidth

from adventure.mechanics.exits import known_exits, shown_exits, special_exits
from adventure.mechanics.grid_view import GridView
from adventure.model.graph import OPPOSITE, RoomId
from adventure.model.grid import Grid
from adventure.model.properties import VISITED
from adventure.model.world import World
from adventure.render.atlas import Atlas
from adventure.render.chart import STEPS, Chart, Link, Point
from adventure.render.grids import draw_grid
from adventure.runtime.play import Play
from adventure.runtime.scope import known_name

_NAME_WIDTH = 22
_GAP = 3
_MOST_ROOMS = 400
_LINES = {(1, 0): "---", (0, 1): "|", (1, 1): "\\", (1, -1): "/"}
_ARROWS = {"east": "-->", "west": "<--", "north": "^", "south": "v"}


def explored_map(play: Play, window: tuple[int, int]) -> str:
    """What the player has seen, as much of it as fits the window."""
    graph, here = play.world.graph, play.state.here
    known = cache(lambda room: known_exits(play, room))
    visited = play.state.changed[VISITED]
    # Rooms behind a one-way drop cannot be reached from here, but have been seen.
    starts = [play.world.start, *sorted(visited, key=str)] if len(visited) <= _MOST_ROOMS else []
    chart = Chart([room for room in starts if room in visited] + [here], known, _MOST_ROOMS + 1)

    def unexplored(room: RoomId) -> list[str]:
        return [direction for direction in shown_exits(play, room) if direction not in known(room)]

    def one_way(link: Link) -> bool:
        return graph.exits(link.to).get(OPPOSITE[link.direction]) != link.room

    sheet = _Sheet(play.world, chart, here, partial(known_name, play), unexplored, one_way)
    return sheet.text(window, "@ you   ? unexplored   --> one way   + door")


def world_map(atlas: Atlas) -> str:
    world = atlas.world
    if isinstance(world.graph, Grid):
        return "\n".join(draw_grid(world.graph, grid_marks(world), (0, 0), (10**6, 10**6)))
    chart = atlas.chart()
    sheet = _Sheet(world, chart, world.start, atlas.label, lambda room: [], lambda link: not chart.is_two_way(link))
    sheet.asides = atlas.ways_off
    text = sheet.text(
        (10**9, 10**9), "@ start   --> one way   + door" + "   * by a rule, or sometimes" * bool(world.byways)
    )
    return f"{text}\nAnywhere: {', '.join(anywhere)}" if (anywhere := atlas.ways_off(None)) else text


def grid_marks(world: World) -> dict[tuple[int, int], str]:
    if view := world.mechanic(GridView):
        return view.picture(Play(world)).marks
    assert isinstance(world.graph, Grid)
    cells = {cell: things[0].name[0] for cell, things in world.contents.items() if isinstance(cell, int)}
    addresses = ((world.graph.address(cell), symbol) for cell, symbol in (*cells.items(), (world.start, "@")))
    return {(row, column): symbol for (row, column), symbol in addresses}


def shortened(name: str, width: int) -> str:
    if wcswidth(name) <= width:
        return name
    name = name[: width * 2]
    while wcswidth(name) >= width:
        name = name[:-1]
    return f"{name}~"


class _Sheet:
    """Even columns and lines hold rooms, and odd ones what lies between them."""

    def __init__(
        self,
        world: World,
        chart: Chart,
        here: RoomId,
        label: Callable[[RoomId], str],
        unexplored: Callable[[RoomId], Iterable[str]],
        one_way: Callable[[Link], bool],
    ) -> None:
        self.world, self.chart, self.here = world, chart, here
        self.label, self.unexplored, self.one_way = label, unexplored, one_way
        self.cells: dict[Point, str] = {}
        self.footnotes: list[str] = []
        self.asides: Callable[[RoomId], list[str]] = lambda room: []

    def name(self, room: RoomId) -> str:
        graph = self.world.graph
        return "{},{}".format(*graph.address(room)) if isinstance(graph, Grid) else self.label(room)

    def text(self, window: tuple[int, int], legend: str) -> str:
        positions = self.chart.positions
        name_width = min(_NAME_WIDTH, max(wcswidth(self.name(room)) for room in positions))
        across = len({x for x, _ in positions.values()})
        name_width = min(name_width, max(10, (window[0] - _GAP) // across - _GAP - 3))
        shown = self._within((window[0] - _GAP) // (name_width + 3 + _GAP), (window[1] - 4) // 2)
        for room in shown:
            self._add(room, name_width)
        lines = [*self._lines(), "", legend]
        if len(shown) < len(positions):
            lines[-1] += "   (more lies beyond the edge)"
        return "\n".join(lines + self.footnotes)

    def _within(self, columns: int, lines: int) -> list[RoomId]:
        positions, spans = self.chart.positions, []
        for axis, size in enumerate((max(columns, 1), max(lines, 1))):
            low, high = (extreme(point[axis] for point in positions.values()) for extreme in (min, max))
            first = max(low, min(positions.get(self.here, (low, low))[axis] - size // 2, high + 1 - size))
            spans.append(range(first, first + size))
        return [room for room, (x, y) in positions.items() if x in spans[0] and y in spans[1]]

    def _add(self, room: RoomId, name_width: int) -> None:
        x, y = (2 * axis for axis in self.chart.positions[room])
        self.cells[x, y] = f"[{'@' * (room == self.here)}{shortened(self.name(room), name_width)}]"
        others, ways = self.asides(room), special_exits(self.world, room)
        for link in self.chart.links(room):
            one_way = link.fits and self.one_way(link)
            if not link.fits or (one_way and link.direction not in _ARROWS):
                others.append(f"{link.direction} to {self.name(link.to)}")
                continue
            step = STEPS[link.direction]
            mark = _ARROWS[link.direction] if one_way else _LINES.get(step) or _LINES[-step[0], -step[1]]
            if not one_way and link.direction in ways and ways[link.direction].door:
                mark = "-+-" if mark == "---" else "+"
            between = x + step[0], y + step[1]
            if self.cells.get(between, "?") == "?":
                self.cells[between] = mark
            elif {self.cells[between], mark} == {"/", "\\"}:
                self.cells[between] = "X"
        for direction in self.unexplored(room):
            step = STEPS.get(direction, (0, 0))
            beyond = x // 2 + step[0], y // 2 + step[1]
            # Between two rooms, a bare mark would not say whose exit it is.
            if beyond in self.chart.rooms or (step[0] and step[1]):
                others.append(f"{direction} ?")
            else:
                self.cells[x + step[0], y + step[1]] = {"east": "-?", "west": "?-"}.get(direction, "?")
        if others:
            self.footnotes.append(f"{self.name(room)}: {', '.join(others)}")

    def _lines(self) -> list[str]:
        widths: dict[int, int] = {}
        rows: dict[int, dict[int, str]] = {}
        for (x, y), text in self.cells.items():
            widths[x] = max(widths.get(x, _GAP), wcswidth(text))
            rows.setdefault(y, {})[x] = text
        starts, position = {}, 0
        for x in range(min(widths), max(widths) + 1):
            starts[x] = position
            position += widths.get(x, _GAP)
        lines = []
        for y in range(min(rows), max(rows) + 1):
            parts, used = [], 0
            for x, text in sorted(rows.get(y, {}).items()):
                spare = widths[x] - wcswidth(text)
                if text[0] == "[":  # the lines on either side reach all the way to the name
                    left, right = ("-" if x + side in rows[y] else " " for side in (-1, 1))
                    text = left * (spare // 2) + text + right * (spare - spare // 2)
                else:
                    text = (" " * (spare if text == "?-" else spare // 2) + text).ljust(widths[x])
                parts.append(" " * (starts[x] - used) + text)
                used = starts[x] + widths[x]
            lines.append("".join(parts).rstrip())
        return lines
