"""The kinds of world that can be generated, their sizes, and their text."""

import json
import re
from typing import NamedTuple

from adventure import limits
from adventure.generators import grids, rooms
from adventure.schema.diagnostics import AdventureError
from adventure.schema.strings import fold, printable

MARK = "# Made by adventure generate"
#: The default size of each kind: columns and rows, or rooms.
SIZES = {"labyrinth": "4x4", "twisty": "12", "maze": "31x15", "house": "12", "quest": "20"}
_MOST_ROOMS = 250_000  # the most that is sure to fit in a world file
_SUFFIX = re.compile(r"(?i)(jr|sr|ii|iii|iv|phd)\.?")


class Recipe(NamedTuple):
    kind: str
    name: str = ""
    seed: int = 0
    size: str = ""
    keys: int | None = None

    @property
    def options(self) -> str:
        """All but the name, as on the command line."""
        keys = "" if self.keys is None else f" --keys {self.keys}"
        return f"{self.kind} --size {'x'.join(map(str, _numbers(self)))} --seed {self.seed}{keys}"


def given_name_first(name: str) -> str:
    """`Lovelace, Ada` is Ada Lovelace, but the `Jr.` of `Martin King, Jr.` stays where it is."""
    parts = [" ".join(part.split()) for part in printable(name).split(",")]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    names = [part for part in parts if part not in suffixes]
    if len(names) != 2 or not all(names):
        return " ".join(printable(name).split())
    return ", ".join([f"{names[1]} {names[0]}", *suffixes])


def generate(recipe: Recipe) -> str:
    kind = recipe.kind
    name = given_name_first(recipe.name)
    key = f"{kind} {recipe.seed} {fold(name)}"
    title = json.dumps(
        f"{name}'s {kind}" if name else f"A {kind}".replace("twisty", "twisty labyrinth"), ensure_ascii=False
    )
    lines = [MARK, f"title: {title}"]
    if recipe.keys is not None and kind != "quest":
        raise AdventureError("only a quest has --keys")
    if kind == "maze":
        # A bare maze, unless it is somebody's own.
        maze = grids.maze(key, *_grid_size(recipe, 5, 25))
        lines = [*lines, "maze: |", *(f"  {line}" for line in maze)] if name else maze
    elif kind == "labyrinth":
        drawing, (row, column) = grids.labyrinth(key, *_grid_size(recipe, 1, 4))
        lines += ["intro: Find the Spellbook, the Potion and the Wand, and you can cast the spell that frees you."]
        lines += [
            f"start: {{row: {row}, column: {column}}}",
            "labyrinth: |",
            *(f"  {line}".rstrip() for line in drawing),
        ]
    elif kind == "quest":
        count = _room_count(recipe, 2)
        keys = count // 5 if recipe.keys is None else recipe.keys
        if not 0 <= keys < count:
            raise AdventureError(f"a quest of {count:,} rooms can have 0 to {count - 1:,} keys")
        lines += rooms.quest(key, count, keys)
    else:
        lines += (
            rooms.twisty(key, _room_count(recipe, 4)) if kind == "twisty" else rooms.house(key, _room_count(recipe, 2))
        )
    text = "\n".join([*lines, ""])
    if len(text) > limits.FILE_BYTES:
        raise AdventureError(f"that world would pass the limit of {limits.FILE_BYTES >> 20} MiB")
    return text


def _numbers(recipe: Recipe) -> list[int]:
    size = recipe.size or SIZES[recipe.kind]
    if not re.fullmatch(r"\d{1,12}( *[xX, ] *\d{1,12})?", size):
        raise AdventureError(f"--size for a {recipe.kind} looks like {SIZES[recipe.kind]}")
    return [int(number) for number in re.findall(r"\d+", size)]


def _grid_size(recipe: Recipe, least_side: int, least_area: int) -> tuple[int, int]:
    columns, rows = (_numbers(recipe) * 2)[:2]
    if min(columns, rows) < least_side or columns * rows < least_area:
        side = round(least_area**0.5)
        raise AdventureError(f"that is too small for a {recipe.kind}: try {side}x{side} or more")
    if max(columns, rows) > limits.GRID_SIDE:
        raise AdventureError(f"that is too large: the limit is {limits.GRID_SIDE:,} x {limits.GRID_SIDE:,}")
    return columns, rows


def _room_count(recipe: Recipe, least: int) -> int:
    count, rows = [*_numbers(recipe), 1][:2]
    if not least <= count * rows <= _MOST_ROOMS:
        raise AdventureError(f"a {recipe.kind} has from {least} rooms up to the limit of {_MOST_ROOMS:,}")
    return count * rows
