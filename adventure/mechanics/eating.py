"""Eating."""

from typing import Self

from adventure.mechanics.things import relocate
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.effects import Require, report
from adventure.model.events import Message
from adventure.model.places import has_trait
from adventure.model.terms import IT, Const
from adventure.model.verbs import ThingSlot, Verb

IS_EDIBLE = has_trait(IT, "edible")
EAT = Verb(
    "eat",
    "eat|bite|swallow ITEM",
    "Eat something",
    [ThingSlot(IS_EDIBLE, many=True, held=True)],
    requires=[Require(IS_EDIBLE, Message("not_edible", "{it.the} {it.is} not for eating."))],
    effects=[relocate(IT, Const(None)), report("ate", "You eat {item.the}.", item=IT)],
    elective=True,
)


class Eating(Mechanic):
    traits = {"edible": ()}
    verbs = (EAT,)
    universal = True

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        return cls() if builder.has_trait("edible") else None
