"""Mazes drawn in characters, in our spelling or other people's."""

import re
from collections.abc import Collection

from adventure.loading.drawings import Drawing, Picture
from adventure.loading.layout import NOT_A_WORLD
from adventure.model.grid import EXIT, FLOOR, WALL, Grid
from adventure.schema.strings import quoted

STARTS = {"^": "north", ">": "east", "v": "south", "V": "south", "<": "west"} | dict.fromkeys("SAsa", "north")
EXITS = "XEGBFxegbf"
ALPHABET = "#. " + "".join(STARTS) + EXITS
_SIZE_LINE = re.compile(r"\s*(\d{1,9})\s*[\sxX,]\s*(\d{1,9})")


def read_maze(picture: Picture, legend: Collection[str], needs_exit: bool) -> Drawing:
    known = set(ALPHABET).union(legend)
    lines = picture.lines
    first = next((index for index, line in enumerate(lines) if line and not _is_heading(line, known)), len(lines))
    if _is_something_else(lines, first, known):
        picture.report.stop(picture.node, "not-a-world", NOT_A_WORLD)
    indexes = list(picture.filled(first))
    picture.check_size(max(len(lines[index]) for index in indexes), sum(bool(lines[index]) for index in indexes))
    walls = "#" if any("#" in lines[index] for index in indexes) else "Xx"
    indexes, margin = _without_spacing(lines, indexes)
    rows = [lines[index][margin:] for index in indexes]
    width = _width(picture, first, rows)
    picture.check_size(width, len(rows))

    notable = re.compile(f"[^{re.escape('#. ' + ''.join(set(EXITS) - set(legend)))}]")
    symbols = Symbols(picture, legend)
    for row, text in enumerate(rows):
        for found in notable.finditer(text):
            symbols.note(found[0], (row, found.start()), indexes[row], margin + found.start())

    tiles = bytearray([FLOOR]) * 256
    for characters, tile in ((set(EXITS) - set(legend), EXIT), (walls, WALL)):
        for character in characters:
            tiles[ord(character)] = tile
    grid = Grid([row.ljust(width).encode("ascii", "replace").translate(tiles) for row in rows])
    if needs_exit and EXIT not in grid.tiles:
        letters = "X, E, F, G or B" if walls == "#" else "E, F, G or B (X is wall in a maze that has no #)"
        picture.error(indexes[0], margin, "no-exit", f"the maze that starts here has no exit; mark one with {letters}")
    return symbols.on(grid)


class Symbols:
    """What is written in a maze's cells, besides floor and exits: the start, and the legend's things."""

    def __init__(self, picture: Picture, legend: Collection[str]) -> None:
        self.picture, self.legend = picture, legend
        self.start: tuple[int, int] | None = None
        self.facing = "north"
        self._start_line = 0
        self._marks: list[tuple[str, tuple[int, int], int]] = []

    def note(self, character: str, cell: tuple[int, int], index: int, column: int) -> None:
        if character in self.legend:
            self._marks.append((character, cell, index))
        elif character not in STARTS:
            message = f"unknown character {quoted(character)}; a maze has # for wall, X for exit, ^ > v < to start"
            self.picture.error(index, column, "unknown-character", message)
        elif self.start:
            self.picture.error(index, column, "two-starts", f"a second start; the first is on line {self._start_line}")
        else:
            self.start, self.facing = cell, STARTS[character]
            self._start_line = self.picture.at(index).line

    def on(self, grid: Grid) -> Drawing:
        drawing = Drawing(grid, self.start, self.facing)
        drawing.marks = [(mark, grid.cell(*cell), self.picture.at(index)) for mark, cell, index in self._marks]
        return drawing


def _is_something_else(lines: list[str], first: int, known: set[str]) -> bool:
    """Prose, code or data: a maze with slips in it is still mostly maze."""
    written = [line for line in lines[first : first + 200] if line] or [line for line in lines[:200] if line]
    return 2 * sum(_is_foreign(line, known) for line in written) > len(written)


def _is_foreign(line: str, known: set[str]) -> bool:
    visible = line[:200].replace(" ", "")
    return 4 * sum(character not in known for character in visible) > len(visible) > 2


def _is_heading(line: str, known: set[str]) -> bool:
    """A title or a size. A row of the maze with a slip in it is neither."""
    if known.issuperset(line):
        return False
    has_word = any(not known.issuperset(word) for word in re.findall(r"[^\W\d]{3,}", line) if "XX" not in word)
    return has_word or not re.search(r"#|XX|[\^<>]|\.\.|\b[SA]\b", line)


def _without_spacing(lines: list[str], indexes: list[int]) -> tuple[list[int], int]:
    """Round a walled maze, blank lines and indentation are layout. With an open border they are floor."""
    written = [index for index in indexes if lines[index]]
    margin = min(len(lines[index]) - len(lines[index].lstrip(" ")) for index in written)
    gaps = sum(lines[index][margin] in " ." for index in written)
    walled = gaps == 0 and all(" " not in lines[index][margin:] for index in (written[0], written[-1]))
    if walled:
        return written, margin
    return (written if len(written) > 2 and written == indexes[::2] else indexes), 0


def _width(picture: Picture, first: int, rows: list[str]) -> int:
    """A size line restores a last column of floor that an editor trimmed, and shows up missing rows."""
    width = max(map(len, rows))
    for index in range(first):
        if size := _SIZE_LINE.fullmatch(picture.lines[index]):
            one = int(size[1])
            other = int(size[2])
            if len(rows) in (one, other):
                return max(width, one + other - len(rows))
            message = f"this says {one} by {other}, but the maze has {len(rows)} rows of {width}"
            picture.report.warn(picture.at(index), "wrong-size", message)
    return width
