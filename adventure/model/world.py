"""Everything about a game that playing does not change."""

from collections.abc import Callable, Container, Hashable, Iterable
from typing import NamedTuple

from adventure.model.conditions import NEVER, Condition
from adventure.model.effects import Origin
from adventure.model.events import RoomView
from adventure.model.graph import Graph, RoomId
from adventure.model.places import DARK
from adventure.model.properties import DRAWS, NAME, NUMBER, PLACE, SEED, STATUS, VISITED, AnyProperty
from adventure.model.routines import Routines
from adventure.model.stage import Context, Stage
from adventure.model.struct import Struct
from adventure.model.terms import Term
from adventure.model.things import Thing
from adventure.model.verbs import Action, Verb
from adventure.schema.diagnostics import Diagnostic
from adventure.schema.nodes import Entry, Node


class Detail(Struct):
    """A noun in a description that can be examined. Each of its names is in words."""

    names: list[tuple[str, ...]]
    text: Term[str]
    owner: Thing | None


class Byway(NamedTuple):
    """`room` is None where it can be taken from anywhere."""

    room: RoomId | None
    command: str
    to: RoomId


class World(Stage):
    def __init__(self, path: str, graph: Graph, player: Thing) -> None:
        super().__init__(graph, player)
        self.path = path
        self.files = [path]
        self.title = self.intro = self.author = self.about = ""
        self.max_score: int | None = None
        #: Each with the score that earns it, lowest first.
        self.ranks: list[tuple[int, str]] = []
        self.walkthrough: Node | None = None
        self.regions: dict[str, list[RoomId]] = {}
        self.details: dict[RoomId | Thing, list[Detail]] = {}
        #: Ways between rooms that are not in the graph: the branches of exits, and where rules put the player.
        self.byways: list[Byway] = []
        self.prompt = "> "
        self.add_number("turns", 0, 0, 10**15, shown=True)
        #: Those that a save may hold, by name.
        self.properties: dict[str, AnyProperty] = {
            prop.name: prop for prop in (PLACE, NAME, VISITED, STATUS, SEED, DRAWS, NUMBER)
        }

        #: For some of those, the only values that they can have here.
        self.choices: dict[AnyProperty, Container[Hashable]] = {}

        self.verbs: dict[str, Verb] = {}
        #: Those that are understood, so as to get a sensible reply, though nothing here needs them.
        self.unused_verbs: set[str] = set()
        #: Those that some rule tells apart from the others.
        self.ruled_verbs: set[str] = set()
        #: Those whose every effect the others among them can undo, in any state, so long as no rule is in the way.
        self.reversible_verbs: set[str] = set()
        #: For each verb that takes words, all that rules can tell apart; and likewise for numbers.
        self.vocabulary: dict[str, dict[str, None]] = {}
        self.numbers: dict[str, list[range]] = {}
        self.routines = Routines(self.verbs)
        self.definitions: dict[str, Condition] = {DARK.name: NEVER}
        #: Whether it has a goal or a rule that wins, even one that can never be met.
        self.declares_win = False
        self.origins: list[Origin] = []
        #: For a verb and its first thing, the word that a rule begins that command with, if not the verb's own.
        self.wordings: dict[tuple[str, Thing | None], str] = {}

        #: What adds to the description of a room, what is shown after every action, and what offers more actions.
        self.describers: list[Callable[[Context, RoomView], None]] = []
        #: A description may be reused, so what it needs done first is done by these.
        self.preludes: list[Callable[[Context], None]] = []
        self.epilogues: list[Callable[[Context], None]] = []
        self.offers: list[Callable[[Context], Iterable[Action]]] = []
        #: What may claim a sentence before the grammar does, given whether it reads as a command about the game.
        self.interceptors: list[Callable[[Context, tuple[str, ...], bool], Action | None]] = []

        #: The file and line of each room, exit and thing, and of each top-level key as `("key", name)`.
        self.sources: dict[Hashable, tuple[str, int]] = {}
        #: Each test in a condition, with the entry and the key that it was read from.
        self.clauses: list[tuple[Condition, Entry, str]] = []
        #: What the author has told the checker to accept.
        self.one_way: set[tuple[RoomId, str]] = set()
        self.dead_ends_intended = False
        self.warnings: list[Diagnostic] = []

    def cite(self, node: Node) -> str:
        name = node.file.replace("\\", "/").rpartition("/")[2]
        return f"{name}:{node.line}" if node.file != self.path else f"line {node.line}"

    def rank(self, score: int) -> str:
        return next((name for least, name in reversed(self.ranks) if score >= least), "")

    def __repr__(self) -> str:
        return f"<World {self.title or self.path}>"
