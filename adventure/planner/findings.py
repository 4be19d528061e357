"""What looking for a proof may come to. The means are slow to import, and most wins are found without them."""

from collections.abc import Hashable
from typing import NamedTuple

from adventure.model.effects import Origin
from adventure.model.properties import Variable
from adventure.model.struct import Struct
from adventure.model.things import Thing
from adventure.planner.grounding import Operator


class Cause(NamedTuple):
    text: str
    culprit: Thing | Origin | None = None  # what is at the bottom of it
    #: The same for all that is out of reach for one reason; and how many needs lie between.
    root: Hashable = None
    depth: int = 0


class Shortage(Struct):
    """A proof that the game cannot be won. What ran short, if anything did, is among the `suspects`."""

    cause: Cause
    suspects: list[Variable] = []


class Scheme(Struct):
    """Commands that may win with what there is. None is for waiting."""

    operators: list[Operator | None]


Finding = Shortage | Scheme | None
