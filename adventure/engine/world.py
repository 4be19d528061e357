"""Everything about a game that playing does not change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from typing import Any, TypeVar

from adventure.engine.commands import Command
from adventure.engine.feature import Feature, Hooks, Wording
from adventure.engine.graph import DIRECTIONS, Graph, RoomId, Way
from adventure.engine.state import GAME
from adventure.engine.things import Place, Thing
from adventure.format.diagnostics import Diagnostic

F = TypeVar("F", bound=Feature)
T = TypeVar("T")
ROOM, THING, PLACE, CELL_AND_SIZE, NAMES = "room", "thing", "place", "cell and size", "names"
#: What a property's entities or values may be: one of the kinds above, a type, or the possible values themselves.
Domain = str | type | Container[Any]


class World:
    """Filled in by the loader and its features, then shared unchanged by every game."""

    def __init__(self, path: str, graph: Graph, player: Thing) -> None:
        self.path = path
        self.title = ""
        self.intro = ""
        self.prompt = "> "
        self.graph = graph
        self.player = player
        self.things: list[Thing] = []
        self.contents: dict[Place, tuple[Thing, ...]] = {}
        self.ways: dict[RoomId, dict[str, Way]] = {}
        self.directions = DIRECTIONS | {"upstairs": "up", "downstairs": "down"}
        self.initial: dict[str, dict[Any, Any]] = defaultdict(dict)
        self.initial["status"][GAME] = "playing"
        #: Each number's bounds, and those of them that players are shown.
        self.numbers: dict[str, range] = {}
        self.stats: list[str] = []
        self.add_number("turns", 0, 0, 10**15, shown=True)
        #: The entities and values that each property may have, so that a save can be checked against the world.
        self.properties: dict[str, tuple[Domain, Domain]] = {
            "place": (THING, PLACE),
            "status": ((GAME,), ("playing", "won", "lost")),
            "seed": ((GAME,), int),
            "draws": (str, range(10**15)),
            "number": (self.numbers, int),
        }
        self.commands: dict[str, Command] = {}
        self.unused_commands: set[str] = set()
        self.wording: dict[str, Wording] = {}
        self.features: Sequence[Feature] = ()
        self.hooks = Hooks(())
        #: The file and line of each room, exit and thing, and under each top-level key as `("key", name)`.
        self.sources: dict[Any, tuple[str, int]] = {}
        self.files = [path]
        #: What the author has told the checker to accept.
        self.one_way: set[tuple[RoomId, str]] = set()
        self.dead_ends_intended = False
        self.warnings: list[Diagnostic] = []
        self._derived: dict[Any, Any] = {}

    @property
    def start(self) -> RoomId:
        room: RoomId = self.initial["place"][self.player]
        return room

    def add_number(self, name: str, start: int, low: int, high: int, shown: bool = False) -> None:
        self.initial["number"][name] = start
        self.numbers[name] = range(low, high + 1)
        if shown:
            self.stats.append(name)

    def feature(self, kind: type[F]) -> F | None:
        for feature in self.features:
            if type(feature) is kind:
                return feature
        return None

    def with_features(self, features: Sequence[Feature]) -> World:
        import copy

        world = copy.copy(self)
        world.features, world.hooks = features, Hooks(features)
        return world

    def derived(self, make: Callable[[World], T]) -> T:
        """An index over this world, made on first use and then shared."""
        if make not in self._derived:
            self._derived[make] = make(self)
        index: T = self._derived[make]
        return index

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_derived": {}}

    def __repr__(self) -> str:
        return f"<World {self.title or self.path}>"
