"""What every kind of drawn grid has in common, and the two simplest: labyrinths and cages."""

from collections.abc import Collection

from adventure import limits
from adventure.mechanics.goal import LABYRINTH_ITEMS
from adventure.model.grid import FLOOR, Grid
from adventure.schema.diagnostics import Report
from adventure.schema.files import split_lines
from adventure.schema.nodes import Block, Entry, Node
from adventure.schema.strings import quoted


class Drawing:
    """A grid, with what its drawing says beyond the walls."""

    def __init__(self, grid: Grid, start: tuple[int, int] | None = None, facing: str = "north") -> None:
        self.grid = grid
        self.start = start
        self.facing = facing
        self.marks: list[tuple[str, int, Node]] = []  # a character, its cell, and where it is written


class Picture:
    """The lines of a drawing, able to point at any character in its file."""

    def __init__(self, node: Node, report: Report) -> None:
        self.node, self.report = node, report
        self.lines = [line.rstrip() for line in split_lines(node.value)]
        self.first_line = node.line + isinstance(node, Block)
        self.indent = node.indent if isinstance(node, Block) else 0
        self._errors = 0

    def at(self, index: int) -> Node:
        return Node("", self.first_line + index, self.node.file)

    def error(self, index: int, column: int, code: str, message: str) -> None:
        self._errors += 1
        message = f"column {self.indent + column + 1}: {message}"
        if self._errors >= 50:
            self.report.stop(self.at(index), code, f"{message} (and perhaps more)")
        self.report.error(self.at(index), code, message)

    def filled(self, first: int = 0) -> range:
        """The indexes of the lines from the first that is not blank to the last."""
        indexes = [index for index in range(first, len(self.lines)) if self.lines[index]]
        if not indexes:
            self.report.stop(self.node, "empty", "there is no maze or world here")
        return range(indexes[0], indexes[-1] + 1)

    def check_size(self, columns: int, rows: int) -> None:
        if max(columns, rows) > limits.GRID_SIDE:
            side = f"{limits.GRID_SIDE:,}"
            self.report.stop(self.node, "limit", f"this grid is {columns:,} x {rows:,}: the limit is {side} x {side}")


def read_labyrinth(picture: Picture, legend: Collection[str]) -> Drawing:
    indexes = picture.filled()
    lines = [picture.lines[index] for index in indexes]
    picture.check_size((max(map(len, lines)) + 1) // 2, (len(lines) + 1) // 2)
    rows = [bytearray(len(line)) for line in lines]
    marks = []

    def is_cell(y: int, x: int) -> bool:
        return y < len(lines) and lines[y][x : x + 1].strip() != ""

    for y, line in enumerate(lines):
        for x, character in enumerate(line):
            if character == " ":
                continue
            expected = (("*", *LABYRINTH_ITEMS, *legend), ("-",), ("|",), ())[y % 2 * 2 + x % 2]
            character = character if character in expected else character.upper()
            if character not in expected:
                allowed = " ".join(expected) or "nothing"
                picture.error(indexes[y], x, "unknown-character", f"{quoted(character)} where only {allowed} can stand")
            elif (x % 2 or y % 2) and not (is_cell(y - y % 2, x - x % 2) and is_cell(y + y % 2, x + x % 2)):
                picture.error(indexes[y], x, "loose-passage", "this passage needs a cell at each end")
            else:
                rows[y][x] = FLOOR
                if character not in "*-|":
                    marks.append((character, y, x))
    drawing = Drawing(Grid(rows, stride=2))
    drawing.marks = [(mark, drawing.grid.cell(y // 2, x // 2), picture.at(indexes[y])) for mark, y, x in marks]
    return drawing


def read_cage(cage: Entry) -> Drawing:
    columns = cage.get("columns", 20)
    rows = cage.get("rows", 10)
    wall = bytes(columns + 2)
    grid = Grid([wall, *[b"\0" + bytes([FLOOR]) * columns + b"\0"] * rows, wall])
    return Drawing(grid, start=((rows + 1) // 2, (columns + 1) // 2))
