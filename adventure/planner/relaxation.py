"""The delete relaxation: the game as it would be if nothing once true could become false.

That allows more than the real game does. So whatever is out of reach here is out of reach for good, which proves worlds
unwinnable and says why. Being in reach proves nothing, but the relaxed plan shows a search which way to go.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from adventure.model.conditions import ALWAYS, NEVER, AllOf, AnyOf, AtLeast, ByRoom, Condition, OneOf, all_of, equals
from adventure.model.effects import Origin
from adventure.model.graph import RoomId
from adventure.model.outcomes import IS_WON, OUTCOME, position
from adventure.model.properties import Variable
from adventure.model.terms import HERE, Const
from adventure.planner.analysis import Analysis
from adventure.planner.grounding import Operator
from adventure.planner.relevance import Literal
from adventure.planner.tracing import Later, Write, are_exclusive
from adventure.planner.zones import Crossing
from adventure.runtime.play import Play

_MOST_SCENES = 8
_MOST_TRAPS = 100
_GRANTED = -1  # in place of the way by which a subgoal was reached


class Zone(NamedTuple):
    """That the player is in it."""

    first_room: RoomId


class Deed(NamedTuple):
    """That a write is made, perhaps only `where` the player then is, or on the way through a `crossing`."""

    operator: Operator
    write: Write
    where: Condition = ALWAYS
    crossing: Crossing | None = None


Subgoal = Condition | Zone | Deed | Origin
Way = tuple[Subgoal, ...]


class Relaxation:
    """The relaxed planning graph. A subgoal is reached once all the needs of one of its ways are.

    With `from_scratch` it takes in what happens when the game starts.
    """

    def __init__(self, analysis: Analysis, targets: Iterable[Subgoal] = (), from_scratch: bool = False) -> None:
        self.analysis, self.known, self.zones = analysis, analysis.known, analysis.zones
        self._grounding, self._from_scratch = analysis.grounding, from_scratch
        self.subgoals: list[Subgoal] = []
        self.numbers: dict[Subgoal, int] = {}
        #: Every way, as its subgoal and its needs; and for each subgoal, the ways to it and those that need it.
        self.ways: list[tuple[int, list[int]]] = []
        self.ways_to: list[list[int]] = []
        self._needed_by: list[list[int]] = []
        #: The tests, each with what is left of it for the values that its variable has been seen to have.
        self.literals: dict[int, tuple[Literal, dict[Hashable, int]]] = {}
        self.reads: set[Variable] = set()
        #: Zones that are never worth entering: see `bar_traps`.
        self.traps: set[int] = set()
        self._grown = 0
        for subgoal in (ALWAYS, NEVER, IS_WON, *targets):
            self.number(subgoal)

    def number(self, subgoal: Subgoal) -> int:
        if subgoal not in self.numbers:
            self.numbers[subgoal] = len(self.subgoals)
            self.subgoals.append(subgoal)
            self.ways_to.append([])
            self._needed_by.append([])
        return self.numbers[subgoal]

    def at(self, room: RoomId) -> Zone:
        return Zone(self.zones.zone[room])

    def _grow(self) -> None:
        while self._grown < len(self.subgoals):
            number, self._grown = self._grown, self._grown + 1
            for way in self._ways(number, self.subgoals[number]):
                needs = [self.number(need) for need in dict.fromkeys(way) if need is not ALWAYS]
                for need in needs:
                    self._needed_by[need].append(len(self.ways))
                self.ways_to[number].append(len(self.ways))
                self.ways.append((number, needs))
        self._count()

    def _count(self) -> None:
        self._unmet = [len(needs) + (number in self.traps) for number, needs in self.ways]
        self._free = [index for index, unmet in enumerate(self._unmet) if not unmet]

    def _ways(self, number: int, subgoal: Subgoal) -> Iterable[Way]:
        match subgoal:
            case Zone(zone):
                return self._into(zone)
            case Deed():
                return self._all(self.needs_of(subgoal))
            case Origin():
                firings = self._grounding.firings.get(subgoal, ())
                return [(self._simplest(scope, *(guard.condition for guard in guards)),) for scope, guards in firings]
            case AllOf():
                return self._all(subgoal)
            case AnyOf(parts):
                return [(part,) for part in parts]
            case Later(condition):
                return [(self._simplest(condition),)]
            case ByRoom(cases, otherwise):
                if self._simplest(otherwise) is ALWAYS:
                    return [()]
                return [(self._simplest(otherwise),), *(self._in(room, each) for room, each in cases.items())]
            case OneOf(term, rooms) if term == HERE:
                return [(self.at(room),) for room in _rooms(rooms) if room in self.zones.zone]
            case Condition() if literal := Literal.of(subgoal):
                self.literals[number] = literal, {}
                self.reads.add(literal.variable)
                return self._achieving(literal)
        return [] if subgoal is NEVER else [()]

    def _simplest(self, *conditions: Condition) -> Condition:
        return all_of(map(self.analysis.simplest, conditions))

    def needs_of(self, deed: Deed) -> Condition:
        write = deed.write
        where = Later(deed.where) if write.after_moving and deed.where is not ALWAYS else deed.where
        return self._simplest(where, deed.operator.scope, *(guard.condition for guard in write.guards))

    def _all(self, condition: Condition) -> list[Way]:
        """Where it says which room the player is in, the rest must hold there."""
        parts = condition.conjuncts()
        for part in parts:
            if isinstance(part, OneOf) and part.term == HERE and len(part.values) <= _MOST_SCENES:
                return [self._in(room, condition) for room in _rooms(part.values) if room in self.zones.zone]
        return [parts]

    def _in(self, room: RoomId, condition: Condition) -> Way:
        return self.at(room), *condition.given(self.known.having(here=room)).conjuncts()

    def _into(self, zone: RoomId) -> Iterator[Way]:
        for crossing in self.zones.entrances.get(zone, ()):
            for operator, write in self.zones.walks.get(crossing.direction, ()):
                yield (Deed(operator, write, equals(HERE, crossing.room), crossing),)
        for operator, write in self.zones.leaps:
            lands_here = not isinstance(write.value, Const) or self.zones.zone.get(write.value.fixed) == zone
            if lands_here and self._can_happen(operator):
                yield (Deed(operator, write),)

    def _can_happen(self, operator: Operator) -> bool:
        return self._from_scratch or operator is not self._grounding.start

    def _achieving(self, literal: Literal) -> Iterator[Way]:
        for operator, write in self._grounding.achievers(literal.variable):
            is_borrowed = any(write is each for each in operator.writes[: operator.borrowed])
            if is_borrowed or operator.is_elaboration or not self._can_happen(operator):
                continue
            if write.previous is not None and literal.case(write.previous, self.known) is ALWAYS:
                continue
            where = equals(HERE, literal.variable.entity) if write.target.entity == HERE else ALWAYS
            case = (
                self._after_adding(literal, write)
                if write.adds
                else self._simplest(literal.case(write.value, self.known))
            )
            if case is not NEVER:
                yield (
                    (Deed(operator, write, where & case),)
                    if write.value == HERE
                    else (Deed(operator, write, where), case)
                )

    def _after_adding(self, literal: Literal, write: Write) -> Condition:
        """As if it could be done again and again."""
        bounds = self.analysis.world.bounds[literal.variable.prop].get(literal.variable.entity)
        amount = write.value.given(self.known)
        if not isinstance(literal.test, AtLeast):
            return ALWAYS
        if isinstance(amount, Const) and (amount.fixed == 0 or (amount.fixed > 0) != literal.truth):
            return NEVER
        return literal.case(Const(bounds[-1 if literal.truth else 0]), self.known) if bounds else ALWAYS

    def reach(self, play: Play, granted: Iterable[int] | None = None) -> Reach:
        """`granted` are the numbers of subgoals to take as reached, in place of the player's zone."""
        start = [self.number(self.at(play.state.here))] if granted is None else granted
        as_things_stand = self._as_things_stand(play)
        by_case: dict[int, list[int]] = {}
        for number, case in as_things_stand.items():
            by_case.setdefault(case, []).append(number)
        reached: dict[int, int] = dict.fromkeys(start, _GRANTED)
        for index in self._free:
            reached.setdefault(self.ways[index][0], index)
        # What is so already comes first, so that no deed is counted for it.
        reached |= dict.fromkeys(by_case.get(0, ()), _GRANTED)
        queue, unmet, ways, needed_by = list(reached), self._unmet.copy(), self.ways, self._needed_by
        for number in queue:
            for each in by_case.get(number, ()):
                if each not in reached:
                    reached[each] = _GRANTED
                    queue.append(each)
            for index in needed_by[number]:
                unmet[index] -= 1
                if not unmet[index] and ways[index][0] not in reached:
                    reached[ways[index][0]] = index
                    queue.append(ways[index][0])
        return Reach(self, play, reached, as_things_stand)

    def _as_things_stand(self, play: Play) -> dict[int, int]:
        """For each test, what else it takes with its variable as it is now. That may bring more into the graph."""
        left: dict[int, int] = {}
        get = play.state.get
        while self._grown < len(self.subgoals) or len(left) < len(self.literals):
            if self._grown < len(self.subgoals):
                self._grow()
            for number, (literal, cases) in list(self.literals.items())[len(left) :]:
                if (value := get(*literal.variable)) not in cases:
                    cases[value] = self.number(self._simplest(literal.case(Const(value), self.known)))
                left[number] = cases[value]
        return left

    @property
    def effort(self) -> int:
        """About how many actions could be tried in the time that `reach` takes."""
        return len(self.subgoals) // 30

    def bar_traps(self, play: Play) -> None:
        """Rule out each zone that the game cannot be won from, however much has been done before going in.

        This holds for `play` and every state that follows from it. What can only be done inside is then out of reach.
        """
        reached, here = self.reach(play).reached, position(self.analysis.world)
        deeds = [(number, deed) for number in reached if isinstance(deed := self.subgoals[number], Deed)]
        lasting = [number for number, deed in deeds if deed.write.target.variable not in (here, OUTCOME)]
        zones = [
            number for number, way in reached.items() if isinstance(self.subgoals[number], Zone) and way != _GRANTED
        ]
        for zone in [zone for zone in zones if self._may_be_trap(zone)][:_MOST_TRAPS]:
            if not self.reach(play, [zone, *lasting]).includes(IS_WON):
                self.traps.add(zone)
        self._count()

    def _may_be_trap(self, zone: int) -> bool:
        """It has a one-way entrance, and no step that enters it can go on to do anything that is decided outside."""
        deeds = [deed for way in self.ways_to[zone] if isinstance(deed := self.subgoals[self.ways[way][1][0]], Deed)]
        crossings = [deed.crossing for deed in deeds if deed.crossing]
        decisive = position(self.analysis.world), OUTCOME
        return any(self.zones.is_one_way(each.room, each.to) for each in crossings) and not any(
            later.after_moving
            and later.target.variable in decisive
            and not are_exclusive(later.guards, deed.write.guards)
            for deed in deeds
            for later in deed.operator.writes
        )


class Reach:
    """All that is in reach from one state. It reads `play`, so it holds only until that changes."""

    def __init__(self, graph: Relaxation, play: Play, reached: dict[int, int], as_things_stand: dict[int, int]) -> None:
        self.graph, self.play, self.reached, self.as_things_stand = graph, play, reached, as_things_stand

    def includes(self, subgoal: Subgoal) -> bool:
        return self.graph.numbers[subgoal] in self.reached

    def needs_used(self, number: int) -> list[int]:
        way = self.reached[number]
        if way != _GRANTED:
            return self.graph.ways[way][1]
        return [self.as_things_stand[number]] if self.as_things_stand.get(number) in self.reached else []

    def plan(self, target: Subgoal) -> tuple[float, frozenset[Operator]] | None:
        """About how many commands, walking aside, it takes to reach the target, and which. None if it cannot be."""
        if not self.includes(target):
            return None
        graph = self.graph
        queue, total, operators = [graph.numbers[target]], 0.0, set()
        counted = set(queue)
        for number in queue:
            subgoal = graph.subgoals[number]
            if type(subgoal) is Deed and not subgoal.crossing and not subgoal.write.target.prop.transient:
                operators.add(subgoal.operator)
                # Less than a take, so that picking up what must be left behind later still counts as progress.
                total += 0.5 if subgoal.operator.verb and subgoal.operator.verb.careless else 1
            elif number in graph.literals and self.reached[number] != _GRANTED:
                total += self._gap(graph.literals[number][0])
            fresh = [need for need in self.needs_used(number) if need not in counted]
            queue += fresh
            counted.update(fresh)
        return total, frozenset(operators)

    def _gap(self, literal: Literal) -> int:
        if (
            not (isinstance(literal.test, AtLeast) and isinstance(literal.test.least, Const))
            or literal.variable.prop.transient
        ):
            return 0
        gap: int = abs(literal.test.least.fixed - self.play.state.get(*literal.variable)) + (not literal.truth)
        return gap


def _rooms(values: frozenset[object]) -> list[RoomId]:
    return sorted((value for value in values if isinstance(value, RoomId)), key=str)
