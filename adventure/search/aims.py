"""Steps towards winning, and the means to them.

An aim is a tuple that starts with its kind:

    ("win",)  ("zone", zone)  ("rule", rule)  ("any", aims)  ("all", aims)
    ("is", entity, property, value)   ("place", thing, place)   ("away", thing, place)   ("rid", thing)
    ("loose", thing): no creature has it
    ("at least", number, amount)      ("below", number, amount)
    ("reach", sense, thing)  ("site", sense, place)  ("lit", room)  ("within", thing, room)  ("ready", rule)
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

Aim = tuple[Any, ...]
WIN: Aim = ("win",)
TRUE: Aim = ("all", ())
FALSE: Aim = ("any", ())
#: Ways to reach a thing: to see it, to have its light, to be near it even through a lid, and to carry it.
SEE, SHINE, NEAR, CARRY = "see", "shine", "near", "carry"


class Means(NamedTuple):
    """One way to an aim. `cost` counts commands other than walking; `via` is the exit, for a way into a zone."""

    needs: tuple[Aim, ...]
    cost: float = 0
    via: Any = None


def every(aims: Iterable[Aim]) -> Aim:
    parts = tuple(aim for aim in aims if aim != TRUE)
    return FALSE if FALSE in parts else parts[0] if len(parts) == 1 else ("all", parts)


def some(aims: Iterable[Aim]) -> Aim:
    parts = tuple(dict.fromkeys(aim for aim in aims if aim != FALSE))
    return TRUE if TRUE in parts else parts[0] if len(parts) == 1 else ("any", parts)
