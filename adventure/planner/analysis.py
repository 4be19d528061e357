"""What is worked out once for a world, and shared by every search of it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from adventure.model.conditions import Condition
from adventure.model.outcomes import DICE
from adventure.model.properties import Fact, Variable
from adventure.model.terms import Const, Get, Knowledge, Term
from adventure.model.world import World
from adventure.planner.grounding import Grounding
from adventure.planner.relevance import Relevance
from adventure.planner.zones import Zones
from adventure.runtime.play import Play


class Analysis:
    def __init__(self, world: World, oddities: Sequence[Fact] = ()) -> None:
        self.world, self.grounding = world, Grounding(world, oddities)
        self.known = Knowledge(world, world.definitions)
        self.known.constant = self._constant
        self._simplified: dict[Condition, Condition] = {}

    @staticmethod
    def of(play: Play) -> Analysis:
        usual = play.world.derived(Analysis)
        oddities = [fact for fact in play.state.facts() if not usual.grounding.could_write(fact)]
        return Analysis(play.world, oddities) if oddities else usual

    def _constant(self, variable: Variable) -> Term[object] | None:
        if self.grounding.achievers(variable):
            return None
        return Const(self.world.initial[variable.prop].get(variable.entity, variable.prop.default))

    def simplest(self, condition: Condition) -> Condition:
        """With the variables that nothing writes taken out."""
        if condition not in self._simplified:
            self._simplified[condition] = condition.given(self.known)
        return self._simplified[condition]

    @cached_property
    def for_winning(self) -> Relevance:
        return Relevance(self.grounding)

    @property
    def luck_matters(self) -> bool:
        at_the_start = (write for write in self.grounding.start.writes if self.for_winning.may_change(write))
        is_drawn = any(
            isinstance(leaf, Get) and leaf.prop is DICE
            for write in at_the_start
            for each in write.guards
            for leaf in each.condition.leaves
        )
        return is_drawn or self.for_winning.luck_matters

    @cached_property
    def for_mistakes(self) -> Relevance:
        return Relevance(self.grounding, ordered=False)

    @cached_property
    def zones(self) -> Zones:
        return Zones(self.grounding, self.known)
