"""A whole world as an SVG picture."""

import math
import re
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from wcwidth import wrap

from adventure.mechanics.cleaning import CLEANLINESS
from adventure.mechanics.exits import special_exits
from adventure.mechanics.goal import Goal
from adventure.model.graph import OPPOSITE, RoomId
from adventure.model.grid import Grid
from adventure.model.properties import UNSEEN
from adventure.model.things import Thing
from adventure.model.world import World
from adventure.render.atlas import Atlas
from adventure.render.chart import STEPS, Link
from adventure.render.maps import grid_marks
from adventure.render.sheet import shortened
from adventure.schema.strings import checksum

_STYLE = """
text { font-family: "Segoe UI", "DejaVu Sans", Helvetica, Arial, sans-serif }
text { font-size: 11px; fill: #2f3440; text-anchor: middle }
.paper { fill: #fbf9f4 }
.title { font-size: 22px; font-weight: bold; text-anchor: start }
.name { font-size: 13px; font-weight: bold }
.state, .key { font-size: 10px; fill: #6b6f7a } .key { text-anchor: start }
.creature { fill: #1f5f99 } .item { fill: #8a4b12; font-style: italic }
.room { fill: #ffffff; stroke: #59606e; stroke-width: 1.2 }
.clean { fill: #e6f4f1 } .half-dirty { fill: #f7eed3 } .dirty { fill: #e3cfb4 } .dark { fill: #cfd2de }
.start { stroke: #1f7a45; stroke-width: 3.5 } .goal { stroke: #c98a00; stroke-width: 3.5 }
.link { fill: none; stroke: #59606e; stroke-width: 2; stroke-linejoin: round }
.lane0 { stroke: #8c7bb5 } .lane6 { stroke: #3f93a8 } .lane-6 { stroke: #b5833f }
.lane12 { stroke: #5f9e62 } .lane-12 { stroke: #b8689c }
.one-way { stroke: #c2452d; marker-end: url(#arrow) } .guarded { stroke-dasharray: 5 4 }
.door { fill: #ffffff; stroke: #8a4b12; stroke-width: 2 } .locked { fill: #8a4b12 }
.label { font-size: 10px; fill: #5d4c8a } .wall { fill: none; stroke: #3c4352; stroke-linecap: square }
"""
_ARROW = '<marker id="arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="5" markerHeight="5" orient="auto">'
_ARROW += '<path d="M0 0L10 5L0 10z" fill="#c2452d"/></marker>'
_BOX_WIDTH = 144
_GAP_X = 56
_GAP_Y = 46
_LINE = 14
_MARGIN = 48
_TOP = 92
_MOST_LISTED = 4
_LANES = (0, 6, -6, 12, -12)  # each has its colour, so that lines sharing a gap can be told apart
Point = tuple[float, float]


def world_svg(atlas: Atlas) -> str:
    world = atlas.world
    width, height, shapes = _grid(world, world.graph) if isinstance(world.graph, Grid) else _Plan(atlas).draw()
    width = max(width, 2 * _MARGIN + 14 * len(world.title))
    size = f'width="{width}" height="{height}"'
    picture = "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {size}>',
            f"<style>{_STYLE}</style><defs>{_ARROW}</defs>",
            f'<rect class="paper" {size}/>',
            _text((_MARGIN, 44), "title", world.title),
            *shapes,
            "</svg>\n",
        ]
    )
    return f"{_seal(picture)}\n{picture}"


def _seal(picture: str) -> str:
    return f"<!-- Drawn by adventure map, checksum {checksum(picture)} -->"


def is_unedited(svg: str) -> bool:
    seal, _, picture = svg.replace("\r\n", "\n").partition("\n")
    return seal == _seal(picture)


def _safe(text: str) -> str:
    return escape(re.sub("[\ufffe\uffff]", "", text))


def _text(at: Point, style: str, text: str) -> str:
    return f'<text class="{style}" x="{at[0]:.0f}" y="{at[1]:.0f}">{_safe(text)}</text>'


def _grid(world: World, grid: Grid) -> tuple[int, int, list[str]]:
    """Walls are strokes through the middles of their tiles, a run at a time."""
    size = max(2, min(22, 2400 // max(grid.width, grid.height)))
    walls = list[str]()
    edge = 2 - grid.stride  # thick walls have no need of the border round the tiles
    rows = [grid.tiles[y * grid.width + edge : (y + 1) * grid.width - edge] for y in range(edge, grid.height - edge)]
    shortest = re.compile(b"\0{%d,}" % grid.stride)
    for top, tiles in enumerate(rows):
        walls += [f"M{run.start()} {top}h{len(run[0]) - 0.99:g}" for run in shortest.finditer(tiles)]
    for left in range(0, len(rows[0]), 2) if grid.stride == 2 else ():
        runs = shortest.finditer(grid.tiles[left :: grid.width])
        walls += [f"M{left} {run.start()}v{len(run[0]) - 1}" for run in runs]
    placed = f"translate({_MARGIN + size / 2} {_TOP + size / 2}) scale({size})"
    shapes = [f'<path class="wall" stroke-width="{1.02 if edge else 0.16}" transform="{placed}" d="{"".join(walls)}"/>']
    marks = {tuple(grid.address(cell)): "X" for cell in grid.ways_out()} | grid_marks(world)
    for (row, column), symbol in marks.items():
        x, y = (start + (axis * grid.stride + 1.5 - edge) * size for start, axis in ((_MARGIN, column), (_TOP, row)))
        style = "start" if [row, column] == grid.address(world.start) else "goal" if symbol == "X" else "half-dirty"
        shapes += [f'<circle class="room {style}" cx="{x}" cy="{y}" r="10"/>', _text((x, y + 4.5), "name", symbol)]
    return 2 * _MARGIN + len(rows[0]) * size, _TOP + _MARGIN + len(rows) * size, shapes


class _Plan:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.world = atlas.world
        self.chart = atlas.chart()
        self.lines = {room: list(self._lines(room)) for room in self.chart.positions}
        self.box_height = 16 + _LINE * max(2, *map(len, self.lines.values()))
        self._bent = 0
        self.left, self.top = (min(point[axis] for point in self.chart.rooms) for axis in (0, 1))

    def _lines(self, room: RoomId) -> Iterator[tuple[str, str]]:
        world = self.world
        name = wrap(self.atlas.label(room), 17) or [""]
        yield from (("name", line) for line in [*name[:1], shortened(" ".join(name[1:]), 17)] if line)
        states = [world.initial[CLEANLINESS].get(room), "dark" if room in world.initial[UNSEEN] else None]
        if any(states):
            yield "state", ", ".join(filter(None, states))
        things = self._contents(room)
        shown = things if len(things) <= _MOST_LISTED else things[: _MOST_LISTED - 1]
        yield from (("item" if thing.kind == "item" else "creature", shortened(thing.name, 21)) for thing in shown)
        if len(shown) < len(things):
            yield "state", f"and {len(things) - len(shown)} more"
        yield from (("label", shortened(way, 24)) for way in self.atlas.ways_off(room)[:_MOST_LISTED])

    def _contents(self, room: RoomId) -> list[Thing]:
        things = list(self.world.contents.get(room, ()))
        for thing in things:
            things += self.world.contents.get(thing, ())
        return [thing for thing in things if "scenery" not in thing.traits]

    def centre(self, room: RoomId) -> Point:
        x, y = self.chart.positions[room]
        return (
            _MARGIN + (x - self.left) * (_BOX_WIDTH + _GAP_X) + _BOX_WIDTH / 2,
            _TOP + (y - self.top) * (self.box_height + _GAP_Y) + self.box_height / 2,
        )

    def draw(self) -> tuple[int, int, list[str]]:
        rooms = self.chart.positions
        links = [self._link(link) for room in rooms for link in self.chart.links(room)]
        shapes = [line for line, _ in links] + [shape for room in rooms for shape in self._room(room)]
        right, bottom = (max(self.centre(room)[axis] for room in rooms) for axis in (0, 1))
        height = int(bottom + self.box_height / 2 + 2 * _MARGIN + 10)
        shapes += [*(label for _, label in links), *_key(height - 24)]
        return max(int(right + _BOX_WIDTH / 2 + _MARGIN), 640), height, list(filter(None, shapes))

    def _room(self, room: RoomId) -> Iterator[str]:
        world = self.world
        (x, y) = self.centre(room)
        lines = self.lines[room]
        goal = world.mechanic(Goal)
        styles = [world.initial[CLEANLINESS].get(room), ("dark" if room in world.initial[UNSEEN] else "")]
        styles += [("start" if room == world.start else ""), ("goal" if goal and room in goal.rooms else "")]
        box = f'x="{x - _BOX_WIDTH / 2:.0f}" y="{y - self.box_height / 2:.0f}"'
        box += f' width="{_BOX_WIDTH}" height="{self.box_height}"'
        yield f'<rect class="{" ".join(filter(None, ["room", *styles]))}" {box} rx="9"/>'
        for index, (style, text) in enumerate(lines):
            yield _text((x, y + (index - len(lines) / 2) * _LINE + 11), style, text)

    def _port(self, room: RoomId, direction: str, towards: RoomId, lane: int) -> list[Point]:
        """From where an exit leaves its room's box, out to the gap between boxes, and along to a crossing of gaps."""
        (x, y) = self.centre(room)
        (other_x, other_y) = self.centre(towards)
        across = 1 if other_x >= x else -1
        down = 1 if other_y >= y else -1
        step = STEPS.get(direction, (0.6 * across, down))
        gap_x = x + math.copysign(_BOX_WIDTH + _GAP_X, step[0] or across) / 2 + lane
        gap_y = y + math.copysign(self.box_height + _GAP_Y, step[1] or down) / 2 + lane
        inset = 3 if abs(step[0]) == abs(step[1]) else 0  # the corners are rounded
        edge = x + step[0] * (_BOX_WIDTH / 2 - inset), y + step[1] * (self.box_height / 2 - inset)
        return [edge, (edge[0] if abs(step[0]) < 1 else gap_x, gap_y if step[1] else edge[1]), (gap_x, gap_y)]

    def _link(self, link: Link) -> tuple[str, str]:
        """The line, which goes under the rooms, and its door and labels, which go over them."""
        world, (room, direction, to, fits) = self.world, link
        backs = [way for way, back in self.atlas.ways(to).items() if back == room and (to, way) != (room, direction)]
        back = OPPOSITE[direction] if self.chart.is_two_way(link) else backs[0] if backs else ""
        ways = [way for each, word in ((room, direction), (to, back)) if (way := special_exits(world, each).get(word))]
        straight = fits and (not back or self.chart.is_two_way(link))
        lane = 0 if straight else _LANES[self._bent % len(_LANES)]
        out = self._port(room, direction, to, lane)
        into = self._port(to, back or (OPPOSITE[direction] if direction in STEPS else ""), room, lane)
        (x, y), (_, gap_y) = out[:2]
        beside = x + math.copysign(18, self.centre(room)[0] - x), y + math.copysign(10, gap_y - y) + 4
        label = "" if direction in STEPS else _text(beside, "label", direction)
        if back and (str(to), back) < (str(room), direction) and self._is_mutual(link):
            return "", label  # drawn from its other end
        self._bent += not straight
        points = [out[0], into[0]] if straight else _through_gaps(out, into)
        styles = ["link", (f"lane{lane}" if not straight else ""), ("one-way" if not back else "")]
        if direction.endswith("*") or any(way.guard or way.hidden for way in ways):
            styles.append("guarded")
        path = "L".join(f"{x:.0f} {y:.0f}" for x, y in points)
        if door := next((way.door for way in ways if way.door), None):
            (x, y), (next_x, next_y) = max(pairwise(points), key=lambda pair: math.dist(*pair))
            label += _door(((x + next_x) / 2, (y + next_y) / 2), "locked" in door.traits, door.name)
        return f'<path class="{" ".join(filter(None, styles))}" d="M{path}"/>', label

    def _is_mutual(self, link: Link) -> bool:
        """Whether the way back would choose this exit as its own way back."""
        if self.chart.is_two_way(link):
            return True
        return sum(beyond == link.to for beyond in self.atlas.ways(link.room).values()) == 1


def _door(at: Point, locked: bool, name: str) -> str:
    box = f'x="{at[0] - 6:.0f}" y="{at[1] - 8:.0f}" width="12" height="16" rx="2"'
    return f'<rect class="door{" locked" if locked else ""}" {box}><title>{_safe(name)}</title></rect>'


def _through_gaps(out: list[Point], into: list[Point]) -> list[Point]:
    points: list[Point] = []
    for point in (*out, (out[2][0], into[2][1]), *into[::-1]):
        # A corner that turns out to lie in line with its neighbours is a detour, or nothing.
        while len(points) > 1 and any(points[-2][axis] == points[-1][axis] == point[axis] for axis in (0, 1)):
            points.pop()
        points.append(point)
    return points


def _key(y: int) -> Iterator[str]:
    samples = {
        "start": '<rect class="room start" y="-8" width="24" height="16" rx="4"/>',
        "door": _door((16, 0), False, "door"),
        "locked": _door((16, 0), True, "locked door"),
        "one way": '<path class="link one-way" d="M0 0h24"/>',
        "guarded": '<path class="link guarded" d="M0 0h24"/>',
        "": _text((22, 4), "creature", "creature") + _text((80, 4), "item", "item"),
    }
    for index, (word, sample) in enumerate(samples.items()):
        yield f'<g transform="translate({_MARGIN + 90 * index} {y})">{sample}{_text((31, 4), "key", word)}</g>'
