"""Mazes and labyrinths: both are a random tree of passages."""

from array import array
from collections.abc import Callable, Sequence
from itertools import pairwise, permutations
from math import isqrt

from adventure.generators.chance import Chance, levelled

_WALL = ord("#")
_OPEN = ord(" ")


class Tree:
    """Passages dug depth first. `tiles` has cells at odd rows and columns, with a spare line above and below."""

    def __init__(self, columns: int, rows: int, chance: Chance, start: tuple[int, int] = (0, 0)) -> None:
        self.columns = columns
        self.rows = rows
        self.width = 2 * columns + 1
        width = self.width
        undug = b"#" + b"?#" * columns
        self.tiles = tiles = bytearray(b"#" * width + (b"#" * width + undug) * rows + b"#" * 2 * width)
        self.steps = (-width, 1, width, -1)
        orders = list(permutations(2 * step for step in self.steps))
        #: How far each cell of the last column and the last row is from the start.
        self.rim: dict[int, int] = {}
        cell = self.cell(*start)
        path = []
        last_row = self.cell(rows - 1, 0)
        tiles[cell] = _OPEN
        for roll in chance.bytes(2 * columns * rows):
            for step in orders[roll % 24]:
                if tiles[cell + step] == 63:  # "?"
                    tiles[cell + step // 2] = _OPEN
                    path.append(cell)
                    cell += step
                    tiles[cell] = _OPEN
                    if cell >= last_row or cell % width == width - 2:
                        self.rim[cell] = len(path)
                    break
            else:
                if not path:
                    break
                cell = path.pop()

    def cell(self, row: int, column: int) -> int:
        return (2 * row + 2) * self.width + 2 * column + 1

    def lines(self) -> list[str]:
        text = self.tiles.decode()
        width = self.width
        return [text[start : start + width] for start in range(width, len(text) - width, width)]

    def distances(self, start: int) -> Sequence[int]:
        """Here a cell goes by half its index, which keeps the table small. What is not a cell is at -1."""
        found = array("i", [-1]) * (len(self.tiles) // 2)
        tiles = self.tiles
        found[start], frontier, distance = 0, [start], 0
        while frontier:
            distance += 1
            frontier = [
                half + step
                for half in frontier
                for step in self.steps
                if tiles[2 * half + 1 + step] != _WALL and found[half + step] < 0
            ]
            for half in frontier:
                found[half] = distance
        return found


def maze(key: str, columns: int, rows: int) -> list[str]:
    """`columns` and `rows` count characters. An even number gets a thicker wall on the left, or at the top."""
    across = (columns - 1) // 2
    down = (rows - 1) // 2
    wanted = min(across * down // 2, 3 * isqrt(across * down * isqrt(across * down)))

    def make(chance: Chance) -> tuple[int, tuple[Tree, int]]:
        """The exit goes where the walk to it is nearest to a set share of the maze."""
        tree = Tree(across, down, chance)
        last = min(tree.rim, key=lambda cell: abs(tree.rim[cell] - wanted))
        return tree.rim[last], (tree, last)

    tree, last = levelled(key, across * down, make)
    tree.tiles[last + (1 if last % tree.width == tree.width - 2 else tree.width)] = ord("X")
    tree.tiles[tree.cell(0, 0)] = ord(">" if tree.tiles[tree.cell(0, 0) + 1] == _OPEN else "v")
    lines = ["#" * (1 - columns % 2) + line for line in tree.lines()]
    return lines[:1] * (1 - rows % 2) + lines


def far_apart(first: int, distances_from: Callable[[int], Sequence[int]]) -> tuple[int, list[int]]:
    """A start and three more places, each as far as can be from the others; and the shortest tour of them."""
    places = list[int]()
    between = dict[frozenset[int], int]()
    nearest = distances_from(first)
    while len(places) < 4:
        place = nearest.index(max(nearest))
        far = distances_from(place)
        between.update({frozenset((place, other)): far[other] for other in places})
        nearest = array("i", map(min, nearest, far, strict=True)) if places else far
        places.append(place)
    tours = (pairwise((places[0], *order)) for order in permutations(places[1:]))
    return min(sum(between[frozenset(pair)] for pair in tour) for tour in tours), places


def labyrinth(key: str, columns: int, rows: int) -> tuple[list[str], tuple[int, int]]:
    """The drawing, and the row and column of the start."""

    def make(chance: Chance) -> tuple[int, tuple[Tree, list[int], list[str]]]:
        tree = Tree(columns, rows, chance, (chance.below(rows), chance.below(columns)))
        tour, places = far_apart(tree.cell(chance.below(rows), chance.below(columns)) // 2, tree.distances)
        return tour, (tree, [2 * half + 1 for half in places], chance.shuffled("SPW"))

    tree, (start, *places), items = levelled(key, columns * rows, make)
    for row in range(rows):
        first = tree.cell(row, 0)
        tree.tiles[first : first + 2 * columns : 2] = b"*" * columns
    for place, item in zip(places, items, strict=True):
        tree.tiles[place] = ord(item)
    passages = [str.maketrans("# ", " -"), str.maketrans("# ", " |")]
    lines = [line[1:-1].translate(passages[index % 2]) for index, line in enumerate(tree.lines()[1:-1])]
    return lines, (start // tree.width // 2 - 1, start % tree.width // 2)
