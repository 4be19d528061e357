"""What can change in play. A variable is a property of an entity, and a fact is a variable with its value."""

from collections.abc import Container, Hashable, Mapping
from enum import Enum
from typing import Any, NamedTuple

from adventure.model.graph import RoomId
from adventure.model.things import Place, Thing

GAME = "game"  # the entity of facts about the whole game


class Sort(Enum):
    """What entities or values are, so that a save can name them and be checked against its world."""

    ROOM, THING, PLACE, DECLARED, CELL_AND_SIZE, WORDS, NAME = range(7)


Domain = Sort | type | Container[Hashable]


class Property[E: Hashable, V]:
    """`words` say its values in explanations.

    A `memory` is only shown to the player, and decides nothing. A `transient` one is forgotten when the turn ends.
    """

    named: dict[str, AnyProperty] = {}

    def __init__(
        self,
        name: str,
        default: V,
        entities: Domain = Sort.DECLARED,
        values: Domain = bool,
        words: Mapping[V, str] | None = None,
        memory: bool = False,
        transient: bool = False,
    ) -> None:
        self.name = name
        self.default = default
        self.entities = entities
        self.values = values
        self.words = words or {}
        self.memory, self.transient = memory, transient
        if self.named.setdefault(name, self) is not self:
            raise ValueError(f"there are two properties called '{name}'")

    @staticmethod
    def shared(name: str, default: V, entities: Domain, values: Domain) -> Property[Any, V]:
        """One that a world's author has named. Worlds that use the same name share it."""
        return Property.named.get(name) or Property(name, default, entities, values)

    def __reduce__(self) -> tuple[object, ...]:
        return Property.shared, (self.name, self.default, self.entities, self.values)

    def __repr__(self) -> str:
        return f"<{self.name}>"


AnyProperty = Property[Any, Any]
Table = dict[Any, Any]  # one property's values, by entity


class Variable(NamedTuple):
    prop: AnyProperty
    entity: Hashable


class Fact(NamedTuple):
    prop: AnyProperty
    entity: Hashable
    value: Hashable


#: The fields of a fact that a write replaced. Plain tuples, since every write makes one.
Journal = list[tuple[AnyProperty, Hashable, Hashable]]

PLACE = Property[Thing, Place]("place", None, Sort.THING, Sort.PLACE)
CLOSED = Property[Thing, bool]("closed", False, Sort.THING, words={True: "closed", False: "open"})
WORN = Property[Thing, bool]("worn", False, Sort.THING, words={True: "worn", False: "taken off"})
NAME = Property[Thing, str]("name", "", Sort.THING, Sort.NAME, memory=True)
VISITED = Property[RoomId, bool]("visited", False, Sort.ROOM, words={True: "visited", False: "unvisited"})
UNSEEN = Property[RoomId, bool]("unseen", False, Sort.ROOM, memory=True)
STATUS = Property[str, str]("status", "playing", (GAME,), ("playing", "won", "lost"))
NUMBER = Property[str, int]("number", 0, values=int)
SEED = Property[str, int]("seed", 0, (GAME,), int, memory=True)
DRAWS = Property[str, int]("draws", 0, str, range(10**15))


def clamped(number: int, bounds: range) -> int:
    return max(bounds[0], min(number, bounds[-1]))
