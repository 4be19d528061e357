"""Drawing a chart of rooms in characters."""

from collections.abc import Callable, Iterable

from wcwidth import wcswidth

from adventure.mechanics.exits import special_exits
from adventure.model.graph import RoomId
from adventure.model.grid import Grid
from adventure.model.world import World
from adventure.render.chart import STEPS, Chart, Link, Point

_NAME_WIDTH = 60
_GAP = 3
_LINES = {(1, 0): "---", (0, 1): "|", (1, 1): "\\", (1, -1): "/"}
_ARROWS = {"east": "-->", "west": "<--", "north": "^", "south": "v"}


def shortened(name: str, width: int) -> str:
    if wcswidth(name) <= width:
        return name
    name = name[: width * 2]
    while wcswidth(name) >= width:
        name = name[:-1]
    return f"{name}~"


class Sheet:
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
        self.world = world
        self.chart = chart
        self.here = here
        self.label = label
        self.unexplored = unexplored
        self.one_way = one_way
        self.cells: dict[Point, str] = {}
        self.footnotes: dict[RoomId, list[str]] = {}
        self._shown = 0
        self.asides: Callable[[RoomId], list[str]] = lambda room: []

    def name(self, room: RoomId) -> str:
        graph = self.world.graph
        return "{},{}".format(*graph.address(room)) if isinstance(graph, Grid) else self.label(room)

    def text(self, window: tuple[int, int], legend: str) -> str:
        drawing = self.drawing(*window)
        if self._shown < len(self.chart.positions):
            legend += "   (more lies beyond the edge)"
        footnotes = [f"{self.name(room)}: {', '.join(ways)}" for room, ways in self.footnotes.items()]
        return "\n".join([*drawing, "", legend, *footnotes])

    def drawing(self, columns: int, lines: int) -> list[str]:
        name_width = min(_NAME_WIDTH, max(columns - 3 - 2 * _GAP, 4))
        shown = self._within(columns, (lines + 1) // 2, name_width)
        for room in shown:
            self._add(room, name_width)
        self._shown = len(shown)
        return self._lines()

    def _within(self, columns: int, rows: int, name_width: int) -> list[RoomId]:
        """The rows about the player's; and of those, as many columns of whole names as fit, the nearest first."""
        positions = self.chart.positions
        here_x, here_y = positions.get(self.here) or next(iter(positions.values()))
        low, high = (extreme(y for _, y in positions.values()) for extreme in (min, max))
        first = max(low, min(here_y - rows // 2, high + 1 - rows))
        rooms = [room for room, (_, y) in positions.items() if first <= y < first + rows]
        widths = dict[int, int]()
        for room in rooms:
            x = positions[room][0]
            widths[x] = max(widths.get(x, 0), min(wcswidth(self.name(room)), name_width) + 2 + (room == self.here))
        kept = set[int]()
        used = _GAP
        for x in sorted(range(min(widths), max(widths) + 1), key=lambda x: abs(x - here_x)):
            width = widths.get(x, _GAP) + _GAP
            if x == here_x or (used + width <= columns and not kept.isdisjoint((x - 1, x + 1))):
                kept.add(x)
                used += width
        return [room for room in rooms if positions[room][0] in kept]

    def _add(self, room: RoomId, name_width: int) -> None:
        x, y = (2 * axis for axis in self.chart.positions[room])
        self.cells[x, y] = f"[{'@' if room == self.here else ''}{shortened(self.name(room), name_width)}]"
        others = self.asides(room)
        ways = special_exits(self.world, room)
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
            self.footnotes[room] = others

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
