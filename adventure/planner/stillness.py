"""A puzzle is often small until those who wander about are counted, as each of their moves makes a new state."""

from collections.abc import Hashable

from adventure.model.outcomes import OUTCOME
from adventure.model.properties import AnyProperty, Variable
from adventure.planner.analysis import Analysis
from adventure.planner.space import Space
from adventure.runtime.play import Play


class Still(Space):
    """Whatever changes by itself is put back after each step. A win here must be tried in the real game."""

    def __init__(self, play: Play, analysis: Analysis) -> None:
        self._wanders = analysis.wanders
        super().__init__(play, analysis.for_finding)

    def _keeps(self, prop: AnyProperty, entity: Hashable) -> bool:
        if self._wanders(variable := Variable(prop, entity)) and variable != OUTCOME:
            self._kept[variable] = False
        return super()._keeps(prop, entity)
