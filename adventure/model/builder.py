"""What a mechanic is made of, and the world being built that it adds itself to."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self

from adventure.model.conditions import Condition
from adventure.model.effects import NOTHING, Effect, WhilePlaying, steps
from adventure.model.graph import RoomId
from adventure.model.grid import Grid
from adventure.model.properties import AnyProperty, Property
from adventure.model.selections import Scope, Selection, joined
from adventure.model.struct import Struct
from adventure.model.terms import Arg
from adventure.model.things import Thing
from adventure.model.verbs import Verb
from adventure.model.world import World
from adventure.schema.diagnostics import Report
from adventure.schema.nodes import Entry, Node
from adventure.schema.shapes import NUMBER, REFERENCE, Choice, Either, Field, Many, Record, Shape
from adventure.schema.strings import fold, listed, quoted

CELL = Record("cell", {"row": Field(NUMBER, "From 0 at the top"), "column": Field(NUMBER, "From 0 at the left", "col")})
LOCATION = Either(REFERENCE, CELL)
#: Mechanics give these their keys.
TEST = Record(
    "condition",
    {},
    example="{flag: paid} or {below: {air: 1}}",
    slips={"counter": "compare one with 'at_least', 'below' or 'equals'"},
)
EFFECT = Record("effect", {}, short="say", slips={"subtract": "write 'add' with a negative number"})
STATE = Choice("state", is_open=True)
CONDITION = Many(TEST)
EFFECTS = Many(EFFECT)


class Clause[T](Field):
    """A key of a condition or an effect, with the function that reads its value."""

    def __init__(self, shape: Shape, about: str, read: Callable[[WorldBuilder, Any], Iterable[T]], *synonyms: str):
        super().__init__(shape, about, *synonyms)
        self.read = read


def companion(shape: Shape, about: str, *partners: str) -> Clause[Effect]:
    """A key that another key of the same effect reads."""

    def check(builder: WorldBuilder, value: object) -> list[Effect]:
        if builder.siblings.keys().isdisjoint(partners):
            message = (
                f"this goes with {listed([*map(quoted, partners)], 'or')}, in the same effect; check the indentation"
            )
            builder.report.error(builder.clause, "stray-key", message)
        return []

    return Clause(shape, about, check)


class State(Struct):
    """Something that `is` can test and `make` can bring about. `subjects` checks a name, and gives what it stands for.

    `implies` lists all that `make` must write, where that is more.
    """

    prop: AnyProperty
    value: Hashable
    subjects: Callable[[WorldBuilder, Node], Selection[Thing] | Selection[RoomId]]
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
        self.world = world
        self.entry = entry
        self.report = report
        self.rooms: dict[RoomId, Entry] = {}
        self.exits: dict[tuple[RoomId, str], list[Entry]] = {}  # those written with keys of their own
        self.things: dict[Thing, Entry] = {}
        self.room_names: dict[str, RoomId] = {}
        self.families: dict[str, list[Thing]] = {}
        #: The things of each kind and of each trait, in the file's order.
        self.kinds: dict[str, list[Thing]] = {}
        self.facing = "north"
        self.states: dict[str, State] = {}
        self.routines = world.routines.parts
        #: What is to be done once every mechanic is built.
        self.afterwards: list[Callable[[], None]] = []
        #: Each state that some rule makes, with what it makes be in it.
        self.made: set[tuple[str, Hashable]] = set()
        self.scope = Scope()
        #: Of the rule that is being read: the numbers that it can tell apart, and the rooms that it puts the player in.
        self.numbers_worth_typing: list[range] = []
        self.leaps: list[RoomId] = []
        #: The entry and the key that are being read, to point messages at.
        self.siblings, self.clause = entry, entry.node
        self._names_taken = Counter[str]()

    @contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def unique(self, name: str) -> str:
        """Something that saves can know it by, however the rest of the file is edited."""
        self._names_taken[name] += 1
        return f"{name} #{self._names_taken[name]}"

    def on(self, routine: str, *effects: Effect) -> None:
        self.routines[routine] += effects

    def add_verb(self, verb: Verb) -> None:
        if self.world.verbs.setdefault(verb.name, verb) is not verb:
            raise ValueError(f"there are two commands called '{verb.name}'")

    def declare[E: Hashable, V](self, prop: Property[E, V]) -> dict[E, V]:
        """Say that saves may hold this property. Gives its table of starting values, to fill in."""
        self.world.properties[prop.name] = prop
        return self.world.starting(prop)

    def condition(self, entries: Iterable[Entry]) -> Condition:
        parts = list[Condition]()
        for entry, key, tests in self._clauses(TEST, entries):
            self.world.clauses += [(test, entry, key) for test in tests]
            parts += tests
        return joined(parts, every=True)

    def effects(self, entries: Sequence[Entry]) -> Effect:
        for entry in entries:
            if entry.node.value in ("win", "lose"):
                message = f"this only shows the word; write '{entry.node.value}: TEXT'"
                self.report.warn(entry.node, "bare-word", message)
        keys = [key for entry in entries for key in entry]
        if "refuse" in keys[: -1 if self.scope.may_refuse else None]:
            at = next(entry for entry in entries if "refuse" in entry).at("refuse")
            self.report.error(at, "misplaced-refuse", "'refuse' must be the last effect of an 'instead'")
        runs: list[list[Effect]] = [[]]
        for _, key, effects in self._clauses(EFFECT, entries):
            runs[-1] += effects
            if key in ("if", "each"):  # either may end the game, and then nothing more is done
                runs.append([])
        first, *later = (steps(*run) for run in runs)
        return steps(first, *([WhilePlaying(tuple(later))] if later not in ([], [NOTHING]) else []))

    def _clauses(self, record: Record, entries: Iterable[Entry]) -> Iterator[tuple[Entry, str, list[Any]]]:
        for entry in entries:
            for key, value in entry.items():
                if isinstance(clause := record.fields[key], Clause):
                    self.siblings, self.clause = entry, entry.at(key)
                    yield entry, key, list(clause.read(self, value))

    def room(self, where: Node | Entry) -> RoomId | None:
        """The room that a name, or a row and column, refers to. Reports a mistake and gives None."""
        if isinstance(where, Entry):
            return self.cell(where.get("row", 0), where.get("column", 0), where.node)
        room = self.room_names.get(where.value) or self.room_names.get(fold(where.value))
        if room is None and fold(where.value) in self.world.regions:
            self.report.error(where, "not-a-room", f"{quoted(where.value)} is a kind of room; name one room here")
        elif room is None:
            self.report.unknown(where, "room", where.value, [*self.room_names, *self.world.regions])
        return room

    def region(self, where: Node | Entry) -> Selection[RoomId]:
        """The same, or the rooms of a kind."""
        if isinstance(where, Node) and where.value not in self.room_names and fold(where.value) not in self.room_names:
            quantifier, kind = _quantified(where.value)
            if rooms := self.world.regions.get(kind):
                return Selection(tuple(rooms), quantifier == "every")
        return Selection(() if (room := self.room(where)) is None else (room,))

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

    def select(self, name: Node) -> Selection[Thing]:
        """What a name stands for where it is written; nothing after reporting a mistake."""
        if things := self.families.get(folded := fold(name.value)):
            return Selection(tuple(things))
        if folded in ("it", "other"):
            index = ("it", "other").index(folded)
            if index < len(self.scope.things):
                return Selection(self.scope.things[index], argument=Arg(index))
            message = f"'{folded}' is a command's {('first', 'second')[index]} thing, and here there may be none"
            self.report.error(name, "no-it", message)
            return Selection(())
        quantifier, kind = _quantified(folded)
        members = self.kinds.get(kind, self.families.get(kind))
        if quantifier and members is not None:
            return Selection(tuple(members), quantifier == "every")
        if quantifier:
            self.report.unknown(name, "kind", kind, self.kinds, "declare it under 'kinds'", cutoff=0.8)
        elif members is not None:
            self.report.error(name, "bare-kind", f"{quoted(kind)} is a kind; write 'any {kind}' or 'every {kind}'")
        else:
            self.report.unknown(name, "thing", name.value, self.families)
        return Selection(())

    def select_for_effect(self, name: Node) -> Selection[Thing]:
        """An effect must be told which: one thing, `it`, or every one of a kind."""
        selection = self.select(name)
        if len(selection.members) > 1 and not (selection.every or selection.argument):
            quantifier, kind = _quantified(name.value)
            why = "" if quantifier else "is in several places, so this "
            advice = "" if quantifier else "give each its own id, or "
            message = f"{quoted(name.value)} {why}could mean any; {advice}write 'it' or 'every {kind}'"
            self.report.error(name, "ambiguous", message)
        return selection

    def family(self, name: Node) -> tuple[Thing, ...]:
        """Every copy of the thing with this name, or every thing of a kind."""
        return self.select(name).members

    def thing(self, name: Node) -> Thing | None:
        things = self.family(name)
        if len(things) > 1:
            message = f"{quoted(name.value)} is in several places, so this could mean any; give each its own id"
            self.report.error(name, "ambiguous", message)
        return things[0] if things else None

    def with_trait(self, name: Node, trait: str) -> Selection[Thing]:
        named = self.select(name)
        able = named.only(lambda thing: trait in thing.traits)
        if named.members and not able.members:
            self.report.error(name, "missing-trait", f"{quoted(name.value)} needs 'is: {trait}' for this")
        return able

    def declared[V](self, name: Node, kind: str, prop: Property[str, V]) -> str:
        names = self.world.starting(prop)
        if fold(name.value) not in names:
            self.report.unknown(name, kind, name.value, names, f"declare it under '{kind}s'")
        return fold(name.value)

    def has_trait(self, *traits: str) -> bool:
        return any(not thing.traits.isdisjoint(traits) for thing in self.world.things)

    @property
    def creatures(self) -> list[Thing]:
        return [thing for thing in self.world.things if thing.kind != "item"]


def _quantified(name: str) -> tuple[str, str]:
    """`any` or `every`, if a name begins so, and the rest."""
    found = re.fullmatch(r"(any|every|each)(?: |(?=thing$|one$))(.+)", fold(name))
    return (
        (found[1].replace("each", "every"), {"one": "creature"}.get(found[2], found[2])) if found else ("", fold(name))
    )
