"""The two micromouse formats that are not drawings: a byte a cell, and a line of numbers a cell."""

import re

from adventure.schema.files import decode_leniently

_NORTH, _WEST = 1, 8  # 2 and 4, east and south, repeat the neighbours' walls
_SIDES = {16 * 16: 16, 32 * 32: 32}
Walls = dict[tuple[int, int], int]  # by x and y, from the south-west corner


def as_drawing(data: bytes) -> str:
    """Empty if it is in neither format."""
    walls = _from_bytes(data) or _from_numbers(data)
    if not walls:
        return ""
    side = _SIDES[len(walls)]
    lines = []
    for y in reversed(range(side)):
        lines.append("+" + "".join("--+" if walls[x, y] & _NORTH or y == side - 1 else "  +" for x in range(side)))
        lines.append("".join("|  " if walls[x, y] & _WEST or x == 0 else "   " for x in range(side)) + "|")
    return "\n".join([*lines, lines[0], ""])


def _from_bytes(data: bytes) -> Walls:
    if len(data) not in _SIDES or max(data) > 15:
        return {}
    return {divmod(index, _SIDES[len(data)]): bits for index, bits in enumerate(data)}


def _from_numbers(data: bytes) -> Walls:
    """Each line is `x y north east south west`."""
    lines = decode_leniently(data[:100_000]).strip().splitlines()
    cells = [re.fullmatch(r"\s*(\d\d?)\s+(\d\d?)((?:\s+[01]){4})\s*", line) for line in lines if line.strip()]
    walls = {(int(cell[1]), int(cell[2])): int("".join(cell[3].split()[::-1]), 2) for cell in cells if cell}
    is_whole = len(cells) == len(walls) in _SIDES and all(max(cell) < _SIDES[len(walls)] for cell in walls)
    return walls if is_whole else {}
