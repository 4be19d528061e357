"""What a mechanic is made of, and the world being built that it adds itself to."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

from adventure.model.conditions import AllOf, Condition
from adventure.model.effects import Effect, steps
from adventure.model.graph import RoomId
from adventure.model.grid import Grid
from adventure.model.properties import AnyProperty, E, Property, V
from adventure.model.things import Thing
from adventure.model.verbs import Verb
from adventure.model.world import World
from adventure.schema.diagnostics import Report
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import NUMBER, REFERENCE, Choice, Either, Field, Many, Record, Shape
from adventure.schema.strings import fold, quoted

T = TypeVar("T")
CELL = Record("cell", {"row": Field(NUMBER, "From 0 at the top"), "column": Field(NUMBER, "From 0 at the left", "col")})
LOCATION = Either(REFERENCE, CELL)
#: Mechanics give these their keys.
TEST = Record(
    "condition",
    {},
    example="{flag: paid} or {below: {air: 1}}",
    counter="compare one with 'at_least', 'below' or 'equals'",
)
EFFECT = Record("effect", {}, short="say", subtract="write 'add' with a negative number")
STATE = Choice("state")
CONDITION, EFFECTS = Many(TEST), Many(EFFECT)


class Clause(Field, Generic[T]):
    """A key of a condition or an effect, with the function that reads its value."""

    def __init__(self, shape: Shape, about: str, read: Callable[[WorldBuilder, Any], Iterable[T]], *synonyms: str):
        super().__init__(shape, about, *synonyms)
        self.read = read


class State(NamedTuple):
    """Something that `is` can test and `make` can bring about. `subjects` checks a name, and gives its entities.

    `implies` lists all that `make` must write, where that is more.
    """

    prop: AnyProperty
    value: Hashable
    subjects: Callable[[WorldBuilder, Node], Iterable[Hashable]]
    implies: Sequence[tuple[AnyProperty, Hashable]] = ()


class Mechanic:
    #: Keys that it adds to the file, under "world", "room", "exit", "item", "creature", "condition" or "effect".
    fields: Mapping[str, Mapping[str, Field]] = {}
    #: Words for an item's `is`, each with the others that it brings with it.
    traits: dict[str, tuple[str, ...]] = {}
    states: Mapping[str, State] = {}
    verbs: Sequence[Verb] = ()
    #: Whether worlds without it still understand its verbs, so as to reply sensibly.
    universal = False

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        """Read its keys, and add to the world's routines. None if the world does not use it."""
        return cls()


class WorldBuilder:
    def __init__(self, world: World, entry: Entry, report: Report) -> None:
        self.world, self.entry, self.report = world, entry, report
        self.rooms: dict[RoomId, Entry] = {}
        self.exits: dict[tuple[RoomId, str], Entry] = {}  # those written with keys of their own
        self.things: dict[Thing, Entry] = {}
        self.room_names: dict[str, RoomId] = {}
        self.families: dict[str, list[Thing]] = {}
        self.facing = "north"
        self.states: dict[str, State] = {}
        self.routines = world.routines.parts
        #: What is to be done once every mechanic is built.
        self.afterwards: list[Callable[[], None]] = []
        #: Each state that some rule makes, with what it makes be in it.
        self.made: set[tuple[str, Hashable]] = set()
        #: While a rule's `if` is read, the name of its dice.
        self.stream = ""
        #: The key that is being read, to point messages at.
        self.clause = entry.node

    def on(self, routine: str, *effects: Effect) -> None:
        self.routines[routine] += effects

    def add_verb(self, verb: Verb) -> None:
        if self.world.verbs.setdefault(verb.name, verb) is not verb:
            raise ValueError(f"there are two commands called '{verb.name}'")

    def declare(self, prop: Property[E, V]) -> dict[E, V]:
        """Say that saves may hold this property. Gives its table of starting values, to fill in."""
        self.world.properties[prop.name] = prop
        return self.world.starting(prop)

    def condition(self, entries: Iterable[Entry]) -> Condition:
        parts: list[Condition] = self._clauses(TEST, entries)
        return parts[0] if len(parts) == 1 else AllOf(tuple(parts))

    def effects(self, entries: Sequence[Entry]) -> Effect:
        for entry in entries:
            if entry.node.value in ("win", "lose"):
                message = f"this only shows the word; write '{entry.node.value}: TEXT'"
                self.report.warn(entry.node, "bare-word", message)
        return steps(*self._clauses(EFFECT, entries))

    def _clauses(self, record: Record, entries: Iterable[Entry]) -> list[Any]:
        read = list[object]()
        for entry in entries:
            for key, value in entry.items():
                if isinstance(clause := record.fields[key], Clause):
                    self.clause = entry.at(key)
                    read += clause.read(self, value)
        return read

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

    def with_trait(self, name: Node, trait: str) -> tuple[Thing, ...]:
        things = self.family(name)
        if things and trait not in things[0].traits:
            self.report.error(name, "missing-trait", f"{quoted(name.value)} needs 'is: {trait}' for this")
        return things

    def declared(self, name: Node, kind: str, prop: Property[str, V]) -> str:
        names = self.world.starting(prop)
        if fold(name.value) not in names:
            self.report.unknown(name, kind, name.value, names, f"declare it under '{kind}s'")
        return fold(name.value)

    def has_trait(self, *traits: str) -> bool:
        return any(not thing.traits.isdisjoint(traits) for thing in self.world.things)

    @property
    def creatures(self) -> list[Thing]:
        return [thing for thing in self.world.things if thing.kind != "item"]
