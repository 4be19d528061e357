"""Maps in text: the rooms seen so far, or a whole world."""

from functools import partial

from wcwidth import wcswidth

from adventure.mechanics.grid_view import GridView
from adventure.model.grid import Grid
from adventure.model.world import World
from adventure.render.atlas import Atlas
from adventure.render.explored import ExploredFloor
from adventure.render.grids import draw_grid
from adventure.render.sheet import Sheet
from adventure.runtime.play import Play
from adventure.runtime.scope import known_name

_MOST_LINES = 96


def explored_map(play: Play, window: tuple[int, int]) -> str:
    """The floor that the player is on, as much of it as fits across the window."""
    floor, sheet = _floor_sheet(play)
    text = sheet.text((window[0], _MOST_LINES), "@ you   ? unexplored   --> one way   + door")
    return f"{floor}:\n{text}" if floor else text


def map_about_player(play: Play, window: tuple[int, int]) -> tuple[str, list[str], str]:
    """The floor's name; lines that just fill the window, centred on the player; and the ways that cannot be drawn."""
    floor, sheet = _floor_sheet(play)
    lines = sheet.drawing(window[0], window[1] + 2)
    row = next(index for index, line in enumerate(lines) if "[@" in line)
    top = max(0, min(row - window[1] // 2, len(lines) - window[1]))
    lines, spare = lines[top : top + window[1]], max(0, window[1] - len(lines))
    margin = " " * ((window[0] - max(map(wcswidth, lines))) // 2)
    drawing = [*[""] * (spare // 2), *(margin + line for line in lines), *[""] * (spare - spare // 2)]
    ways = sheet.footnotes.get(play.state.here)
    return floor, drawing, f"Also {', '.join(ways)}" if ways else ""


def _floor_sheet(play: Play) -> tuple[str, Sheet]:
    """With the floor's name, if others are known."""
    floor = ExploredFloor(play)
    label = partial(known_name, play)
    sheet = Sheet(play.world, floor.chart, play.state.here, label, floor.unexplored, floor.is_one_way)
    sheet.asides = floor.ways_off
    return floor.name, sheet


def world_map(atlas: Atlas) -> str:
    world = atlas.world
    if isinstance(world.graph, Grid):
        return "\n".join(draw_grid(world.graph, lambda *window: grid_marks(world), (0, 0), (10**6, 10**6)))
    chart = atlas.chart()
    sheet = Sheet(world, chart, world.start, atlas.label, lambda room: [], lambda link: not chart.is_two_way(link))
    sheet.asides = atlas.ways_off
    text = sheet.text(
        (10**9, 10**9), "@ start   --> one way   + door" + ("   * by a rule, or sometimes" if world.byways else "")
    )
    return f"{text}\nAnywhere: {', '.join(anywhere)}" if (anywhere := atlas.ways_off(None)) else text


def grid_marks(world: World) -> dict[tuple[int, int], str]:
    if view := world.mechanic(GridView):
        return view.picture(Play(world)).marks()
    assert isinstance(world.graph, Grid)
    cells = {cell: things[0].name[0] for cell, things in world.contents.items() if isinstance(cell, int)}
    addresses = ((world.graph.address(cell), symbol) for cell, symbol in (*cells.items(), (world.start, "@")))
    return {(row, column): symbol for (row, column), symbol in addresses}
