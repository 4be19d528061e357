"""Mazes drawn with posts and thin walls, as `+--+` and `|`. Micromouse files have `o` for a post."""

import re
from collections.abc import Collection
from itertools import pairwise

from adventure.loading.drawings import Drawing, Picture
from adventure.loading.mazes import EXITS, Symbols
from adventure.model.grid import EXIT, FLOOR, Grid

_EDGE = re.compile(r"(?m)^(?=[^\n]*-)[ \t]*([+o])(?:(?:-+| +| *\w *)\1)+[ \t]*$")
Cell = tuple[int, int]


def has_thin_walls(text: str) -> bool:
    return bool(_EDGE.search(text[:20_000].replace("\r", "\n"))) and "|" in text and text.count("#") < text.count("-")


def read_thin_walls(picture: Picture, legend: Collection[str], needs_exit: bool) -> Drawing:
    lines = picture.lines
    edges = [index for index, line in enumerate(lines) if _EDGE.fullmatch(line)]
    if len(edges) < 2:
        picture.report.stop(picture.node, "no-edge", "a maze of thin walls needs a line of them at its top and bottom")
    top = lines[edges[0]]
    posts = [column for column, character in enumerate(top) if character == top.lstrip()[0]]
    indexes = [index for index in range(edges[0], edges[-1] + 1) if lines[index]]
    indexes = _with_open_rows(picture, indexes, top.lstrip()[0])
    picture.check_size(len(posts) - 1, len(indexes) // 2)

    tiles = [bytearray(2 * len(posts) - 1) for _ in indexes]
    symbols = Symbols(picture, legend)
    exits = list[Cell]()
    for y, index in enumerate(indexes):
        line = lines[index].ljust(posts[-1] + 1)
        walls = ["-" not in line[left + 1 : right] for left, right in pairwise(posts)]
        if y % 2:
            tiles[y][::2] = bytes(line[post] != "|" for post in posts)
        tiles[y][1::2] = bytes([FLOOR]) * len(walls) if y % 2 else bytes(walls)
        for found in re.finditer(r"[^ .|]" if y % 2 else r"[^ .+o-]", line):
            across = sum(post < found.start() for post in posts[1:-1])
            cell = min(y, len(indexes) - 2) // 2, across
            if found[0] in EXITS and found[0] not in legend:
                exits.append(cell)
            else:
                symbols.note(found[0], cell, index, found.start())

    _mark_by_convention(tiles, symbols, exits, needs_exit)
    for row, column in exits:
        tiles[2 * row + 1][2 * column + 1] = EXIT
    if needs_exit and not exits:
        message = "the maze that starts here has no exit; mark one with X, E, F or G, or leave a gap in its border"
        picture.error(indexes[0], posts[0], "no-exit", message)
    return symbols.on(Grid([row[1:-1] for row in tiles[1:-1]], stride=2))


def _with_open_rows(picture: Picture, indexes: list[int], post: str) -> list[int]:
    """Lines of posts and lines of cells take turns. A row of cells with no wall at all is a blank line."""
    rows = indexes[:1]
    for index in indexes[1:]:
        has_posts = picture.lines[index].lstrip()[0] in (post, "-")
        if has_posts and len(rows) % 2 and not picture.lines[index - 1]:
            rows.append(index - 1)
        elif has_posts == bool(len(rows) % 2):
            message = "lines of posts and lines of cells must take turns; this one is out of turn"
            picture.report.stop(picture.at(index), "out-of-turn", message)
        rows.append(index)
    return rows


def _mark_by_convention(tiles: list[bytearray], symbols: Symbols, exits: list[Cell], needs_exit: bool) -> None:
    """Unmarked, a maze runs from one gap in its border to the others; a micromouse's, from corner to centre."""
    rows = len(tiles) // 2
    columns = len(tiles[0]) // 2
    gaps = [((0, column), "south") for column in range(columns) if tiles[0][2 * column + 1]]
    gaps += [((row, 0), "east") for row in range(rows) if tiles[2 * row + 1][0]]
    gaps += [((row, columns - 1), "west") for row in range(rows) if tiles[2 * row + 1][-1]]
    gaps += [((rows - 1, column), "north") for column in range(columns) if tiles[-1][2 * column + 1]]
    is_micromouse = not gaps and rows == columns in (16, 32)
    if symbols.start is None and is_micromouse:
        symbols.start = rows - 1, 0
    elif symbols.start is None and (entrances := [gap for gap in gaps if gap[0] not in exits]):
        symbols.start, symbols.facing = entrances[0]
    if needs_exit and not exits:
        centre = [(rows // 2 - up, columns // 2 - left) for up in (0, 1) for left in (0, 1)]
        exits += centre if is_micromouse else [cell for cell, _ in gaps if cell != symbols.start]
