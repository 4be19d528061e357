"""What looking into a supply may come to. The means are slow to import, and most wins are found without them."""

from typing import NamedTuple

from adventure.model.properties import Variable
from adventure.planner.explanations import Cause
from adventure.planner.grounding import Operator


class Shortage(NamedTuple):
    """A proof that the game cannot be won. What ran short, if anything did, is among the `suspects`."""

    cause: Cause
    suspects: list[Variable] = []


class Scheme(NamedTuple):
    """Commands that may win with what there is. None is for waiting."""

    operators: list[Operator | None]


Finding = Shortage | Scheme | None
