"""A world being built: what features read their keys from, and look names up in."""

from __future__ import annotations

from typing import Any

from adventure.engine.graph import RoomId
from adventure.engine.grid import Grid
from adventure.engine.things import Thing
from adventure.engine.world import World
from adventure.format.diagnostics import Report
from adventure.format.nodes import Entry, Node
from adventure.format.shapes import NUMBER, REFERENCE, Either, Field, Record
from adventure.format.strings import fold, quoted

CELL = Record("cell", {"row": Field(NUMBER, "From 0 at the top"), "column": Field(NUMBER, "From 0 at the left", "col")})
LOCATION = Either(REFERENCE, CELL)


class Draft:
    def __init__(self, world: World, entry: Entry, report: Report) -> None:
        self.world, self.entry, self.report = world, entry, report
        self.rooms: dict[RoomId, Entry] = {}
        self.exits: dict[tuple[RoomId, str], Entry] = {}  # those written with keys of their own
        self.things: dict[Thing, Entry] = {}
        self.room_names: dict[str, RoomId] = {}
        self.families: dict[str, list[Thing]] = {}
        self.facing = "north"

    def room(self, where: Node | Entry) -> RoomId | None:
        """The room that a name, or a row and column, refers to. Reports a mistake and gives None."""
        if isinstance(where, Entry):
            return self.cell(where.get("row", 0), where.get("column", 0), where.node)
        room = self.room_names.get(where.value) or self.room_names.get(fold(where.value))
        if room is None:
            self.report.unknown(where, "room", where.value, self.room_names)
        return room

    def cell(self, row: int, column: int, at: Node) -> RoomId | None:
        grid = self.world.graph
        if not isinstance(grid, Grid):
            self.report.error(at, "not-a-grid", "a row and a column need a grid; this world has named rooms")
            return None
        cell = grid.locate([row, column])
        if cell is None:
            inside = 0 <= row < grid.rows and 0 <= column < grid.columns
            size = f"outside the maze, which has rows 0 to {grid.rows - 1} and columns 0 to {grid.columns - 1}"
            self.report.error(at, "bad-cell", f"row {row}, column {column} is {'a wall' if inside else size}")
        return cell

    def family(self, name: Node) -> tuple[Thing, ...]:
        """Every copy of the thing with this name; none after reporting a mistake."""
        things = self.families.get(fold(name.value))
        if things is None:
            self.report.unknown(name, "thing", name.value, self.families)
        return tuple(things or ())

    def thing(self, name: Node) -> Thing | None:
        things = self.family(name)
        if len(things) > 1:
            message = f"{quoted(name.value)} is in several places, so this could mean any; give each its own id"
            self.report.error(name, "ambiguous", message)
        return things[0] if things else None

    def has_trait(self, *traits: str) -> bool:
        return any(not thing.traits.isdisjoint(traits) for thing in self.world.things)

    def declare(self, prop: str, entities: Any, values: Any = bool) -> dict[Any, Any]:
        """Say that saves may hold this property. Gives its table of starting values, to fill in."""
        self.world.properties[prop] = entities, values
        return self.world.initial[prop]
