"""Drawing a grid, or the part of it that fits in a window."""

from collections.abc import Callable, Mapping, Sequence

from adventure.model.graph import Graph
from adventure.model.grid import Grid

_BLOCKS = bytes.maketrans(b"\0\1\2", b"# X")
_ACROSS = bytes.maketrans(b"\0\1", b"- ")
_DOWN = bytes.maketrans(b"\0\1", b"| ")
Marks = Callable[[range, range], Mapping[tuple[int, int], str]]


def draw_grid(grid: Graph, marks: Marks, centre: Sequence[int], window: tuple[int, int]) -> list[str]:
    """`marks` gives characters by row and column, for the rows and columns shown; `window` is in columns and lines."""
    assert isinstance(grid, Grid)
    if grid.stride == 1:
        rows = span(centre[0], window[1], grid.rows)
        columns = span(centre[1], window[0], grid.columns)
        starts = [grid.cell(row, columns[0]) for row in rows]
        lines = [grid.tiles[start : start + len(columns)].translate(_BLOCKS).decode() for start in starts]
        top = 0
        left = 0
        down = 1
        across = 1
    else:
        rows = span(centre[0], (window[1] - 1) // 2, grid.rows)
        columns = span(centre[1], (window[0] - 1) // 4, grid.columns)
        lines = _thin_walls(grid, rows, columns)
        top = 1
        left = 2
        down = 2
        across = 4
    for (row, column), symbol in marks(rows, columns).items():
        if row in rows and column in columns:
            y = top + (row - rows[0]) * down
            x = left + (column - columns[0]) * across
            lines[y] = lines[y][:x] + symbol + lines[y][x + 1 :]
    return lines


def span(centre: int, size: int, whole: int) -> range:
    """As nearly centred as its ends allow."""
    size = max(1, min(size, whole))
    first = max(0, min(centre - size // 2, whole - size))
    return range(first, first + size)


def _thin_walls(grid: Grid, rows: range, columns: range) -> list[str]:
    lines = []
    count = len(columns)
    corner = grid.cell(rows[0], columns[0]) - grid.width - 1
    for y in range(2 * len(rows) + 1):
        start = corner + y * grid.width
        tiles = grid.tiles[start : start + 2 * count + 1]
        line = bytearray(b" " * (4 * count + 1))
        if y % 2:
            line[::4], line[2::4] = tiles[::2].translate(_DOWN), tiles[1::2].translate(_BLOCKS)
        else:
            line[::4] = b"+" * (count + 1)
            line[1::4] = line[2::4] = line[3::4] = tiles[1::2].translate(_ACROSS)
        lines.append(line.decode())
    return lines
