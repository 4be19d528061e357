"""The page's map and its live board, as SVG that the page's styles colour."""

import re
from collections.abc import Iterator
from html import escape
from textwrap import wrap

from adventure.mechanics.exits import special_exits
from adventure.mechanics.grid_view import GridView
from adventure.model.graph import RoomId
from adventure.render.chart import STEPS
from adventure.render.explored import ExploredFloor
from adventure.render.grids import span
from adventure.runtime.play import Play
from adventure.runtime.scope import known_name

_PITCH = (116, 72)
_BOX = (92, 46)
_REACH = 4
_BOARD = (31, 21)  # in tiles
_MARKS = dict.fromkeys("^>v<@", "player") | dict.fromkeys("123456789", "food") | {"!": "poison", "X": "exit"}
_POINTERS = {"^": 0, ">": 90, "v": 180, "<": 270}


def floor_map(play: Play) -> dict[str, str]:
    """The picture has the player's room at its origin. The caption has what cannot be drawn."""
    floor = ExploredFloor(play)
    here = play.state.here
    centre = floor.chart.positions.get(here)
    offsets = {room: (x - centre[0], y - centre[1]) for room, (x, y) in floor.chart.positions.items()} if centre else {}
    near = {room: (x * _PITCH[0], y * _PITCH[1]) for room, (x, y) in offsets.items() if max(abs(x), abs(y)) <= _REACH}
    layers = [
        f'<g transform="translate({x} {y})">{"".join(draw(floor, room))}</g>'
        for draw in (_ways, _room)
        for room, (x, y) in near.items()
    ]
    others = floor.ways_off(here) + [f"{way} ?" for way in floor.unexplored(here) if way not in STEPS]
    others += [f"{way} to {known_name(play, to)}" for _, way, to, fits in floor.chart.links(here) if not fits]
    caption = ". ".join(filter(None, [floor.name, (f"Also {', '.join(others)}" if others else "")]))
    return {"svg": f'<svg x="50%" y="50%" overflow="visible">{"".join(layers)}</svg>', "caption": caption}


def _ways(floor: ExploredFloor, room: RoomId) -> Iterator[str]:
    special = special_exits(floor.play.world, room)
    for link in floor.chart.links(room):
        if link.fits:
            x, y = (step * pitch for step, pitch in zip(STEPS[link.direction], _PITCH, strict=True))
            yield f'<path class="way" d="M0 0L{x} {y}"/>'
            if floor.is_one_way(link):
                yield f'<path class="arrow" d="M{x * 0.45} {y * 0.45}L{x * 0.55} {y * 0.55}"/>'
            elif link.direction in special and special[link.direction].door:
                yield f'<rect class="door" x="{x / 2 - 4}" y="{y / 2 - 6}" width="8" height="12" rx="1"/>'
    for way in floor.unexplored(room):
        if way in STEPS:
            x, y = (step * (size // 2 + 10) for step, size in zip(STEPS[way], _BOX, strict=True))
            yield f'<path class="way unexplored" d="M0 0L{x} {y}"/><circle class="beyond" cx="{x}" cy="{y}" r="3"/>'


def _room(floor: ExploredFloor, room: RoomId) -> Iterator[str]:
    (width, height), play = _BOX, floor.play
    box = f'x="{-width // 2}" y="{-height // 2}" width="{width}" height="{height}" rx="7"'
    yield f'<g class="room{" here" if room == play.state.here else ""}"><rect {box}/>'
    lines = wrap(known_name(play, room), 14, max_lines=3, placeholder="…")
    for index, line in enumerate(lines):
        yield f'<text y="{(index - len(lines) / 2) * 13 + 10.5}">{escape(line)}</text>'
    yield "</g>"


def board(play: Play, view: GridView) -> str:
    """The part of the grid round the player, a square to a tile."""
    grid, edge = view.grid, 2 - view.grid.stride  # thick walls have no need of the border round the tiles
    here_y, here_x = divmod(int(play.state.here), grid.width)
    columns = span(here_x - edge, _BOARD[0], grid.width - 2 * edge)
    rows = span(here_y - edge, _BOARD[1], grid.height - 2 * edge)
    left = columns[0] + edge
    top = rows[0] + edge
    walls = list[str]()
    marks = dict[tuple[int, int], str]()
    for y in range(len(rows)):
        start = (top + y) * grid.width + left
        tiles = grid.tiles[start : start + len(columns)]
        walls += [f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z" for run in re.finditer(b"\0+", tiles)]
        marks |= {(found.start(), y): "X" for found in re.finditer(b"\2", tiles)}
    for cell, symbol in view.picture(play).marks().items():
        y, x = divmod(grid.cell(*cell), grid.width)
        if x - edge in columns and y - edge in rows:
            marks[x - left, y - top] = symbol
    shapes = "".join(_mark(x, y, symbol) for (x, y), symbol in marks.items())
    return f'<svg viewBox="0 0 {len(columns)} {len(rows)}"><path class="wall" d="{"".join(walls)}"/>{shapes}</svg>'


def _mark(x: int, y: int, symbol: str) -> str:
    if symbol in _POINTERS:
        shape = f'<path d="M0 -.42L.38 .4L0 .2L-.38 .4z" transform="rotate({_POINTERS[symbol]})"/>'
    else:
        shape = f'<circle r=".46"/><text y="2.3" transform="scale(.1)">{escape(symbol)}</text>'
    return f'<g class="{_MARKS.get(symbol, "thing")}" transform="translate({x + 0.5} {y + 0.5})">{shape}</g>'
