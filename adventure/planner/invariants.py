"""Invariants: the values that a variable can have in any state, given which landmarks have been passed.

A landmark here is a fact that stays true once it is true, such as a flag that nothing clears. Sets of them are bits.
"""

from collections.abc import Hashable, Iterator
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from adventure.model.conditions import NEVER, Condition, OneOf
from adventure.model.graph import RoomId
from adventure.model.outcomes import position
from adventure.model.properties import Fact, Variable
from adventure.model.terms import HERE, AnyRoom, Beyond, Const
from adventure.planner.analysis import Analysis
from adventure.planner.grounding import Achiever, Operator
from adventure.planner.relaxation import Deed, Relaxation, Subgoal
from adventure.planner.relevance import Literal
from adventure.planner.tracing import Write
from adventure.runtime.play import Play


class Case(NamedTuple):
    """While a variable has its value for this reason, some landmarks must have been passed, and some cannot have."""

    value: Hashable
    passed: int = 0
    ahead: int = 0


class Invariants:
    """For one game and the states that follow from it."""

    def __init__(self, analysis: Analysis, play: Play, candidates: list[Fact]) -> None:
        self.analysis, self.play = analysis, play
        self._own_writes: dict[Variable, list[Achiever]] = {}
        self.landmarks = [fact for fact in candidates if self._is_landmark(fact)]
        self.bits: dict[Variable | None, int] = {
            Variable(*fact[:2]): 1 << index for index, fact in enumerate(self.landmarks)
        }
        self._rooms = list(analysis.zones.zone)
        self._cases: dict[Variable, list[Case] | None] = {}
        self._possible: dict[tuple[Variable, int, int], dict[Hashable, int] | None] = {}
        self._find_what_comes_first()

    def _writes(self, variable: Variable) -> list[Achiever]:
        grounding = self.analysis.grounding
        if variable not in self._own_writes:
            self._own_writes[variable] = [
                (operator, write)
                for operator, write in grounding.achievers(variable)
                if operator is not grounding.start and write in operator.own_writes
            ]
        return self._own_writes[variable]

    def _is_landmark(self, fact: Fact) -> bool:
        writes = [write for _, write in self._writes(Variable(fact.prop, fact.entity))]
        is_new = self.play.state.get(fact.prop, fact.entity) != fact.value
        return (
            is_new
            and bool(writes)
            and all(each.target.variable and each.change[1:] == (Const(fact.value), False) for each in writes)
        )

    def _find_what_comes_first(self) -> None:
        """What the relaxation cannot reach without a landmark can only come after it."""
        analysis, grounding = self.analysis, self.analysis.grounding
        needs = [
            analysis.needs(operator, write)
            for operator in (*grounding.operators, grounding.tick)
            for write in operator.own_writes
            if analysis.for_finding.may_change(write)
        ]
        self._graph = graph = Relaxation(analysis, needs)
        for room in self._rooms:
            graph.number(graph.at(room))
        self._after = dict.fromkeys(graph.reach(self.play).reached, 0)
        deeds = [(number, deed) for number, deed in enumerate(graph.subgoals) if isinstance(deed, Deed)]
        for variable in filter(None, self.bits):
            together = reduce(and_, (self._passed_with(*each) for each in self._writes(variable)), -1)
            barred = [number for number, deed in deeds if deed.write.target.variable == variable]
            for number in self._after.keys() - graph.reach(self.play, barred=barred).reached.keys():
                self._after[number] |= together

    def _passed_with(self, operator: Operator, write: Write) -> int:
        return reduce(or_, (self.bits.get(each.target.variable, 0) for each in companions(operator, write)))

    def _before(self, subgoal: Subgoal) -> int | None:
        """The landmarks that it comes after. None if it never comes."""
        number = self._graph.numbers.get(subgoal)
        return 0 if number is None else self._after.get(number)

    def possible(self, variable: Variable, passed: int, ahead: int) -> dict[Hashable, int] | None:
        """Each value, with the landmarks that it shows to have been passed. None if they cannot be listed."""
        if (key := (variable, passed, ahead)) not in self._possible:
            values: dict[Hashable, int] = {}
            for case in self._cases_of(variable) or ():
                if not (case.passed & ahead or case.ahead & passed):
                    values[case.value] = values.get(case.value, case.passed) & case.passed
            self._possible[key] = values or None
        return self._possible[key]

    def _cases_of(self, variable: Variable) -> list[Case] | None:
        if variable not in self._cases:
            self._cases[variable] = None  # for any that it depends on, and that depend on it
            self._cases[variable] = self._all_cases(variable)
        return self._cases[variable]

    def _shown_by(self, condition: Condition) -> int:
        """The landmarks that have been passed if a variable has one of these values."""
        if not (isinstance(condition, OneOf) and (literal := Literal.of(condition))):
            return 0
        cases = [case.passed for case in self._cases_of(literal.variable) or () if case.value in condition.values]
        return reduce(and_, cases) if cases else 0

    def _all_cases(self, variable: Variable) -> list[Case] | None:
        if variable == position(self.play.world):
            rooms = ((room, self._before(self._graph.at(room))) for room in self._rooms)
            return [Case(room, passed) for room, passed in rooms if passed is not None]
        cases = [Case(self.play.state.get(*variable), ahead=self._overwriting(variable))]
        for operator, write in self._writes(variable):
            if write.adds or not (isinstance(write.value, (Const, Beyond, AnyRoom)) or write.value == HERE):
                return None
            cases += self._written(operator, write)
        return cases

    def _overwriting(self, variable: Variable) -> int:
        """The landmarks that cannot be passed without writing it."""
        return sum(
            bit
            for landmark, bit in self.bits.items()
            if landmark
            and all(
                any(each.target.variable == variable for each in companions(*achiever))
                for achiever in self._writes(landmark)
            )
        )

    def _written(self, operator: Operator, write: Write) -> Iterator[Case]:
        needs = self.analysis.needs(operator, write)
        others = list(companions(operator, write))
        if (passed := self._before(needs)) is None:
            return
        passed = reduce(or_, map(self._shown_by, needs.conjuncts()), passed)
        passed |= self._passed_with(operator, write)
        if isinstance(write.value, Const):
            yield Case(write.value.fixed, passed)
            return
        moves = (each for each in others if each.target.variable == position(self.play.world))
        is_with_player = write.value == HERE or (
            isinstance(write.value, Beyond)
            and not write.after_moving
            and any(each.value == write.value and not each.after_moving for each in moves)
        )
        for room in self._rooms:
            there = self._before(self._graph.at(room)) if is_with_player else 0
            if there is not None and self._may_be_in(room, write, operator):
                yield Case(room, passed | there)

    def _may_be_in(self, room: RoomId, write: Write, operator: Operator) -> bool:
        if write.value != HERE or write.after_moving or operator is self.analysis.grounding.tick:
            return True
        guards = (guard.condition for guard in write.guards if HERE in guard.condition.leaves)
        return not any(self.analysis.testable_in(room, each) is NEVER for each in guards)


def companions(operator: Operator, write: Write) -> Iterator[Write]:
    """Those that are sure to be made if it is."""
    guards = set(write.guards)
    return (each for each in operator.writes if guards.issuperset(each.guards))
