"""Everything about a game that playing does not change."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable

from adventure.model.conditions import NEVER, Condition
from adventure.model.effects import Origin
from adventure.model.events import RoomView
from adventure.model.graph import Graph, RoomId
from adventure.model.places import DARK
from adventure.model.properties import DRAWS, NUMBER, PLACE, SEED, STATUS, VISITED, AnyProperty
from adventure.model.routines import Routines
from adventure.model.stage import Context, Stage
from adventure.model.things import Thing
from adventure.model.verbs import Action, Verb
from adventure.schema.diagnostics import Diagnostic


class World(Stage):
    def __init__(self, path: str, graph: Graph, player: Thing) -> None:
        super().__init__(graph, player)
        self.path, self.files = path, [path]
        self.title = self.intro = ""
        self.prompt = "> "
        self.add_number("turns", 0, 0, 10**15, shown=True)
        #: Those that a save may hold, by name.
        self.properties: dict[str, AnyProperty] = {
            prop.name: prop for prop in (PLACE, VISITED, STATUS, SEED, DRAWS, NUMBER)
        }

        self.verbs: dict[str, Verb] = {}
        #: Those that are understood, so as to get a sensible reply, though nothing here needs them.
        self.unused_verbs: set[str] = set()
        #: Those that some rule tells apart from the others.
        self.ruled_verbs: set[str] = set()
        #: For each verb that takes words, all that rules can tell apart.
        self.vocabulary: dict[str, dict[str, None]] = {}
        self.routines = Routines(self.verbs)
        self.definitions: dict[str, Condition] = {DARK.name: NEVER}
        #: Whether it has a goal or a rule that wins, even one that can never be met.
        self.declares_win = False
        self.origins: list[Origin] = []

        #: What adds to the description of a room, what is shown after every action, and what offers more actions.
        self.describers: list[Callable[[Context, RoomView], None]] = []
        self.epilogues: list[Callable[[Context], None]] = []
        self.offers: list[Callable[[Context], Iterable[Action]]] = []

        #: The file and line of each room, exit and thing, and of each top-level key as `("key", name)`.
        self.sources: dict[Hashable, tuple[str, int]] = {}
        #: What the author has told the checker to accept.
        self.one_way: set[tuple[RoomId, str]] = set()
        self.dead_ends_intended = False
        self.warnings: list[Diagnostic] = []

    def __repr__(self) -> str:
        return f"<World {self.title or self.path}>"
