"""Mazes drawn in characters, in our spelling or other people's."""

from __future__ import annotations

import re
from collections.abc import Collection

from adventure.engine.grid import EXIT, FLOOR, WALL, Grid
from adventure.format.strings import quoted
from adventure.loading.drawings import Drawing, Picture

STARTS = {"^": "north", ">": "east", "v": "south", "V": "south", "<": "west"} | dict.fromkeys("SAsa", "north")
EXITS = "XEGBxegb"
ALPHABET = "#. " + "".join(STARTS) + EXITS
_SIZE_LINE = re.compile(r"\s*(\d{1,9})\s*[\sxX,]\s*(\d{1,9})")


def read_maze(picture: Picture, legend: Collection[str], needs_exit: bool) -> Drawing:
    known, lines = set(ALPHABET).union(legend), picture.lines
    first = next((index for index, line in enumerate(lines) if line and not _is_heading(line, known)), len(lines))
    indexes = list(picture.filled(first))
    picture.check_size(max(len(lines[index]) for index in indexes), sum(bool(lines[index]) for index in indexes))
    walls = "#" if any("#" in lines[index] for index in indexes) else "Xx"
    indexes, margin = _without_spacing(lines, indexes)
    rows = [lines[index][margin:] for index in indexes]
    width = _width(picture, first, rows)
    picture.check_size(width, len(rows))

    starts, marks = list[tuple[int, int, str]](), []
    notable = re.compile(f"[^{re.escape('#. ' + ''.join(set(EXITS) - set(legend)))}]")
    for row, text in enumerate(rows):
        for found in notable.finditer(text):
            character, column = found[0], found.start()
            if character in legend:
                marks.append((character, row, column))
            elif character not in STARTS:
                message = f"unknown character {quoted(character)}; a maze has # for wall, X for exit, ^ > v < to start"
                picture.error(indexes[row], margin + column, "unknown-character", message)
            elif starts:
                message = f"a second start; the first is on line {picture.at(indexes[starts[0][0]]).line}"
                picture.error(indexes[row], margin + column, "two-starts", message)
            else:
                starts.append((row, column, STARTS[character]))

    tiles = bytearray([FLOOR]) * 256
    for characters, tile in ((set(EXITS) - set(legend), EXIT), (walls, WALL)):
        for character in characters:
            tiles[ord(character)] = tile
    grid = Grid([row.ljust(width).encode("ascii", "replace").translate(tiles) for row in rows])
    if needs_exit and EXIT not in grid.tiles:
        letters = "X, E, G or B" if walls == "#" else "E, G or B (X is wall in a maze that has no #)"
        picture.error(indexes[0], margin, "no-exit", f"the maze that starts here has no exit; mark one with {letters}")
    drawing = Drawing(grid, starts[0][:2], starts[0][2]) if starts else Drawing(grid)
    drawing.marks = [(mark, grid.cell(row, column), picture.at(indexes[row])) for mark, row, column in marks]
    return drawing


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
            one, other = int(size[1]), int(size[2])
            if len(rows) in (one, other):
                return max(width, one + other - len(rows))
            message = f"this says {one} by {other}, but the maze has {len(rows)} rows of {width}"
            picture.report.warn(picture.at(index), "wrong-size", message)
    return width
