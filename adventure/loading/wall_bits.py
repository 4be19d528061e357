"""The robot's mazes: `columns rows`, then a sum of wall bits for each cell."""

import re

from adventure.loading.drawings import Drawing, Picture
from adventure.model.grid import EXIT, FLOOR, WALL, Grid
from adventure.schema.strings import quoted

NORTH_WALL = 1
WEST_WALL = 2
WAY_OUT = 4


def is_wall_bits(text: str) -> bool:
    """A drawn maze may begin with its size too, but does not go on with numbers."""
    return bool(re.match(r"\s*-?\d+\s+-?\d+(\s+-?\d|\s*\Z)", text))


def _tiles(bit: int, if_set: int, if_clear: int) -> bytes:
    return bytes.maketrans(b"01234567", bytes(if_set if value & bit else if_clear for value in range(8)))


def read_wall_bits(picture: Picture) -> Drawing:
    text = "\n".join(picture.lines)
    report = picture.report
    size = re.match(r"\s*(\d{1,9})\s+(\d{1,9})\b", text)
    if not size or not int(size[1]) or not int(size[2]):
        report.stop(picture.at(0), "bad-size", "the first two numbers are the columns and rows, each 1 or more")
    columns = int(size[1])
    rows = int(size[2])
    picture.check_size(columns, rows)
    faults = list(zip(range(50), re.compile(r"\S{2,}|[^0-7\s]").finditer(text, size.end()), strict=False))
    for _, fault in faults:
        index = text.count("\n", 0, fault.start())
        column = fault.start() - text.rfind("\n", 0, fault.start()) - 1
        message = f"{quoted(fault[0])} is not a cell value: a sum of 1 (north wall), 2 (west wall) and 4 (exit)"
        picture.error(index, column, "bad-cell-value", message)
    report.raise_errors()
    values = text[size.end() :].encode("ascii", "ignore").translate(None, bytes(range(33)))
    if len(values) != columns * rows:
        amount = "few" if len(values) < columns * rows else "many"
        message = f"too {amount} cell values: {columns} columns by {rows} rows need {columns * rows}, not {len(values)}"
        report.stop(picture.at(picture.filled()[-1]), "cell-count", message)

    north = _tiles(NORTH_WALL, WALL, FLOOR)
    west = _tiles(WEST_WALL, WALL, FLOOR)
    cells = _tiles(WAY_OUT, EXIT, FLOOR)
    tiles = []
    for first in range(0, len(values), columns):
        row = values[first : first + columns]
        above = bytearray(2 * columns - 1)
        level = bytearray(2 * columns - 1)
        above[::2], level[::2], level[1::2] = row.translate(north), row.translate(cells), row[1:].translate(west)
        tiles += [above, level]
    return Drawing(Grid(tiles[1:], stride=2), start=(0, 0))
