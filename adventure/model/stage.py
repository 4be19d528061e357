"""The part of a world that is plain data, and the view of a game that conditions and effects are given."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol, Self, cast

from adventure.model.events import Ending, Event, Wording
from adventure.model.graph import DIRECTIONS, Graph, RoomId
from adventure.model.properties import NUMBER, PLACE, AnyProperty, Journal, Property, Table, Variable
from adventure.model.things import Noun, Place, Thing

#: What a command, a routine or a definition has been given. Terms name these by position.
Args = tuple[Any, ...]
SEEN_FROM = "seen from"  # the relation from a backdrop to its rooms


class Stage:
    """Filled in by the loader and the mechanics, then shared unchanged by every game."""

    def __init__(self, graph: Graph, player: Thing) -> None:
        self.graph, self.player = graph, player
        self.things: list[Thing] = []
        self.contents: dict[Place, tuple[Thing, ...]] = {}
        #: What is seen from a room without being in it, such as a door or the sky.
        self.backdrops: dict[RoomId, list[Thing]] = {}
        self.directions = DIRECTIONS | {"upstairs": "up", "downstairs": "down"}
        self.initial: dict[AnyProperty, Table] = defaultdict(dict)
        self.bounds: dict[AnyProperty, dict[Hashable, range]] = defaultdict(dict)
        #: Fixed relations by name, such as the keys of each lock.
        self.relations: dict[str, dict[Hashable, tuple[Hashable, ...]]] = defaultdict(dict)
        #: Variables that nothing in this world changes, such as a price.
        self.constants: set[Variable] = set()
        #: The numbers that players are shown.
        self.stats: list[str] = []
        self.say = Wording()
        self.mechanics: dict[type, object] = {}
        self._derived: dict[object, object] = {}

    def starting[E: Hashable, V](self, prop: Property[E, V]) -> dict[E, V]:
        return self.initial[prop]

    @property
    def start(self) -> RoomId:
        room: RoomId = self.initial[PLACE][self.player]
        return room

    def add_number(self, name: str, start: int, low: int, high: int, shown: bool = False) -> None:
        self.initial[NUMBER][name] = start
        self.bounds[NUMBER][name] = range(low, high + 1)
        if shown:
            self.stats.append(name)

    def add_backdrop(self, thing: Thing, rooms: Iterable[RoomId]) -> None:
        known = self.relations[SEEN_FROM].get(thing, ())
        new = [room for room in rooms if room not in known]
        self.relations[SEEN_FROM][thing] = (*known, *new)
        for room in new:
            self.backdrops.setdefault(room, []).append(thing)

    def mechanic[T](self, kind: type[T]) -> T | None:
        return self.mechanics.get(kind)  # type: ignore[return-value]

    def derived[T](self, make: Callable[[Self], T]) -> T:
        """An index over this world, made on first use and then shared."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return cast(T, self._derived[make])

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_derived": {}}


class Store(Protocol):
    here: RoomId
    #: What differs from the world as written.
    changed: dict[AnyProperty, Table]
    journal: Journal

    @property
    def values(self) -> Mapping[AnyProperty, Table]: ...

    def get[E: Hashable, V](self, prop: Property[E, V], entity: E) -> V: ...

    def set[E: Hashable, V](self, prop: Property[E, V], entity: E, value: V) -> None: ...

    def contents(self, place: Place) -> Sequence[Thing]: ...

    def rollback(self, mark: int = 0) -> None: ...


class Predicate(Protocol):
    def holds(self, play: Context, args: Args) -> bool: ...


class Procedure(Protocol):
    def run(self, play: Context, args: Args) -> None: ...


class Context(Protocol):
    player: Thing
    events: list[Event]
    #: False while a tool tries actions out: nothing is described, and nothing is remembered as seen.
    observed: bool
    tracing: bool
    firings: int
    first_write: int
    routines: Mapping[str, Procedure]
    definitions: Mapping[str, Predicate]

    @property
    def world(self) -> Stage: ...

    @property
    def state(self) -> Store: ...

    def name(self, thing: Thing) -> Noun: ...

    def names(self, things: Iterable[Thing]) -> list[Noun]: ...

    def label(self, thing: Thing) -> str: ...

    def roll(self, stream: str, sides: int, below: int = 0) -> int: ...

    def end(self, ending: Ending) -> None: ...

    def describe(self, fully: bool = False) -> None: ...
