"""The delete relaxation: the game as it would be if nothing once true could become false.

That allows more than the real game does. So whatever is out of reach here is out of reach for good, which proves worlds
unwinnable and says why. Being in reach proves nothing, but the relaxed plan shows a search which way to go.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from adventure.model.amounts import span
from adventure.model.conditions import (
    ALWAYS,
    NEVER,
    AllOf,
    AnyOf,
    AtLeast,
    ByRoom,
    Condition,
    Not,
    OneOf,
    all_of,
    equals,
    rooms_required,
)
from adventure.model.effects import Origin
from adventure.model.graph import RoomId
from adventure.model.outcomes import IS_WON, OUTCOME, position
from adventure.model.properties import Variable
from adventure.model.struct import Struct
from adventure.model.terms import HERE, Beyond, Const
from adventure.planner.analysis import Analysis
from adventure.planner.grounding import Operator
from adventure.planner.relevance import Literal
from adventure.planner.tracing import Later, Write, are_exclusive
from adventure.planner.zones import Crossing
from adventure.runtime.play import Play

_MOST_SCENES = 8
_MOST_TRAPS = 100
_COST_OF_RUIN, _COST_OF_PERIL = 200, 50
#: Sending something ahead is one deed in a plan, and a command for each room in play.
_COST_OF_HERDING = 3
#: In place of the way by which a subgoal was reached. Below this, -2 less the one need that a test had as things stood.
_GRANTED = -1


class Zone(NamedTuple):
    """That the player is in it."""

    first_room: RoomId


class Deed(NamedTuple):
    """That a write is made, perhaps only `where` the player then is, or on the way through a `crossing`."""

    operator: Operator
    write: Write
    where: Condition = ALWAYS
    crossing: Crossing | None = None

    @property
    def is_preparation(self) -> bool:
        """Giving something up, no matter where. That is best left until it is needed."""
        operator = self.operator
        return operator.is_careless and len(operator.args) == 1 and self.where is ALWAYS and not self.write.origin


Subgoal = Condition | Zone | Deed | Origin
Way = tuple[Subgoal, ...]


class _Cases(Struct):
    """For a variable with one value: what is left of every test of it; those that hold; and those that wait on more."""

    every: list[int]
    holding: list[int]
    waiting: list[tuple[int, int]]


class Plan(NamedTuple):
    """A relaxed plan: about how many commands it takes, walking aside; and each deed, with how many precede it."""

    length: int
    deeds: dict[Deed, int]
    #: The variables whose present values it relies on.
    support: set[Variable]
    #: For a deed, those of the turn's own rules that it sets off.
    users: dict[Deed, list[Deed]]
    #: How far each counter must be made to rise or fall.
    gaps: dict[Variable, int]


class Relaxation:
    """The relaxed planning graph. A subgoal is reached once all the needs of one of its ways are.

    With `from_scratch` it takes in what happens when the game starts. It leaves out a deed that asks more than another
    with the same result, unless it is to have `every_achiever`, as it must if only one of those may be barred.
    """

    def __init__(
        self,
        analysis: Analysis,
        targets: Iterable[Subgoal] = (),
        from_scratch: bool = False,
        every_achiever: bool = False,
    ) -> None:
        self.analysis = analysis
        self.known = analysis.known
        self.zones = analysis.zones
        self._grounding, self._from_scratch = analysis.grounding, from_scratch
        self._achievers = analysis.grounding.achievers if every_achiever else analysis.easiest_achievers
        self.subgoals: list[Subgoal] = []
        self.numbers: dict[Subgoal, int] = {}
        #: Every way, as its subgoal and its needs; and for each subgoal, the ways to it and those that need it.
        self.ways: list[tuple[int, list[int]]] = []
        self.ways_to: list[list[int]] = []
        self._needed_by: list[list[int]] = []
        self.literals: dict[int, Literal] = {}
        #: The tests of each variable; and for each value that it has been seen to have, what is left of each of them.
        self.tests: dict[Variable, list[int]] = {}
        self._cases: dict[Variable, dict[Hashable, _Cases]] = {}
        #: Tests that have held in every state so far, so that no way to them has been looked for.
        self._unexplored: set[int] = set()
        #: For each way, how many of its needs are met before the last.
        self._unmet: list[int] = []
        self._free: list[int] = []
        self._links: dict[Deed, tuple[RoomId | None, RoomId]] = {}
        self._subgoal_of: list[int] = []
        self._costs: list[int] = []
        self._are_costs_changed = False
        self._is_additive: list[bool] = []
        #: Zones that are never worth entering: see `bar_traps`.
        self.traps: list[int] = []
        #: Whether plans put off lighting a lamp, and the like, until that is needed.
        self.is_thrifty = analysis.is_thrift_safe
        #: What is added to the cost of some deeds, so that plans take another way if there is one.
        self.reluctance: dict[Deed, int] = {}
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
            number = self._grown
            self._grown = self._grown + 1
            self._add_ways(number, self._ways(number, self.subgoals[number]))

    def _add_ways(self, number: int, ways: Iterable[Way]) -> None:
        subgoal = self.subgoals[number]
        cost, is_additive = self._reluctance(subgoal), not (type(subgoal) is Deed and subgoal.crossing)
        for way in ways:
            index = len(self.ways)
            needs = [self.number(need) for need in dict.fromkeys(way) if need is not ALWAYS]
            for need in needs:
                self._needed_by[need].append(index)
            self.ways_to[number].append(index)
            self.ways.append((number, needs))
            self._unmet.append(len(needs) - 1)
            self._subgoal_of.append(number)
            self._costs.append(cost)
            self._is_additive.append(is_additive)
            if not needs:
                self._free.append(index)

    def cost(self, subgoal: Subgoal) -> int:
        """Walking is free, with all that goes on meanwhile; and so is what is forgotten when the turn ends."""
        if (
            type(subgoal) is not Deed
            or subgoal.write.target.prop.transient
            or subgoal.write in self.analysis.walker.writes
        ):
            return 0
        return int(
            bool(subgoal.write.origin) or subgoal.write.after_moving or subgoal.operator not in self.zones.walking
        )

    def _reluctance(self, subgoal: Subgoal) -> int:
        if type(subgoal) is not Deed:
            return 0
        extra = _COST_OF_RUIN if subgoal.write in self.analysis.sacrifices else self.reluctance.get(subgoal, 0)
        extra += _COST_OF_PERIL * (subgoal.write in self.analysis.perils)
        is_herding = type(subgoal.write.value) is Beyond and subgoal.operator not in self.zones.walking
        return self.cost(subgoal) + extra + _COST_OF_HERDING * is_herding

    def discourage(self, deed: Deed) -> None:
        """Have plans take another way, if there is one. What is in reach stays the same.

        A way between zones is discouraged in both directions, since it is often the way in that spoils the way out.
        """
        self._are_costs_changed = True
        start, end = self._links.get(deed, (None, None))
        back = [each for each, link in self._links.items() if link == (end, start)] if start is not None else []
        for way in (way for each in (deed, *back) for way in self.ways_to[self.numbers[each]]):
            self._costs[way] += 2 + self._costs[way] // 2

    def forget_discouragement(self) -> None:
        if self.reluctance or self._are_costs_changed:
            self._costs = [self._reluctance(self.subgoals[number]) for number in self._subgoal_of]
        self._are_costs_changed = bool(self.reluctance)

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
                self.literals[number] = literal
                self.tests.setdefault(literal.variable, []).append(number)
                self._unexplored.add(number)
                return []
        return [] if subgoal is NEVER else [()]

    def _simplest(self, *conditions: Condition) -> Condition:
        return all_of(map(self.analysis.simplest, conditions))

    def needs_of(self, deed: Deed) -> Condition:
        write = deed.write
        where = Later(deed.where) if write.after_moving and deed.where is not ALWAYS else deed.where
        return self.analysis.simplest(where) & self.analysis.needs(deed.operator, write)

    def _all(self, condition: Condition) -> list[Way]:
        """Where it says which room the player is in, the rest must hold there."""
        parts = condition.conjuncts()
        for part in parts:
            if isinstance(part, OneOf) and part.term == HERE and len(part.values) <= _MOST_SCENES:
                return [self._in(room, condition) for room in _rooms(part.values) if room in self.zones.zone]
        return [parts]

    def _in(self, room: RoomId, condition: Condition) -> Way:
        return self.at(room), *self.zones.in_room(room, condition).conjuncts()

    def _into(self, zone: RoomId) -> Iterator[Way]:
        for crossing in self.zones.entrances.get(zone, ()):
            for operator, write in self.zones.walks.get(crossing.direction, ()):
                yield (deed := Deed(operator, write, equals(HERE, crossing.room), crossing),)
                self._links[deed] = self.zones.zone[crossing.room], zone
        for operator, write in self.zones.leaps:
            lands_here = not isinstance(write.value, Const) or self.zones.zone.get(write.value.fixed) == zone
            if lands_here and self._can_happen(operator):
                yield (deed := Deed(operator, write),)
                for room in _rooms(rooms_required(self.needs_of(deed)) or frozenset())[:1]:
                    self._links[deed] = self.zones.zone.get(room), zone

    def _can_happen(self, operator: Operator) -> bool:
        return self._from_scratch or operator is not self._grounding.start

    def _achieving(self, literal: Literal) -> Iterator[Way]:
        for operator, write in self._achievers(literal.variable):
            if not self._can_happen(operator):
                continue
            if write.previous is not None and literal.case(write.previous, self.known) is ALWAYS:
                continue
            where = equals(HERE, literal.variable.entity) if write.target.entity == HERE else ALWAYS
            case = (
                self._after_adding(literal, write)
                if write.adds
                else self._simplest(literal.case(write.value, self.known))
            )
            if case is NEVER:
                continue
            if write.value != HERE:
                yield Deed(operator, write, where), ALWAYS if _is_about_exits(case) else case
            elif not self._presupposes(deed := Deed(operator, write, where & case), literal):
                yield (deed,)

    def _presupposes(self, deed: Deed, literal: Literal) -> bool:
        """A lamp can be put down in a room only if it lights that room already."""
        test = literal.test if literal.truth else ~literal.test
        ways = self._all(self.needs_of(deed))
        return all(any(isinstance(need, Condition) and need.implies(test) for need in way) for way in ways)

    def _after_adding(self, literal: Literal, write: Write) -> Condition:
        """As if it could be done again and again."""
        bounds = self.analysis.world.bounds[literal.variable.prop].get(literal.variable.entity)
        least, most = span(write.value.given(self.known), self.analysis.world)
        if bounds and isinstance(literal.test, OneOf) and not literal.truth and len(literal.test.values) == 1:
            is_stuck = (most <= 0 and bounds[0] in literal.test.values) or (
                least >= 0 and bounds[-1] in literal.test.values
            )
            return NEVER if is_stuck else ALWAYS  # nothing falls from empty, or rises from full
        if not isinstance(literal.test, AtLeast):
            return ALWAYS
        if most <= 0 if literal.truth else least >= 0:
            return NEVER
        return literal.case(Const(bounds[-1 if literal.truth else 0]), self.known) if bounds else ALWAYS

    def reach(self, play: Play, granted: Iterable[int] | None = None, barred: Sequence[int] = ()) -> Reach:
        """`granted` subgoals are taken as reached, in place of the player's zone. `barred` ones never are."""
        start = [self.number(self.at(play.state.here))] if granted is None else granted
        cases = self._as_things_stand(play)
        waiting: dict[int, list[int]] = {}
        for each in cases:
            for number, case in each.waiting:
                waiting.setdefault(case, []).append(number)
        given = [number for each in cases for number in each.holding] + [*start]
        reached = self._cheapest_ways(given, waiting, dict.fromkeys(barred, _GRANTED))
        for number in barred:
            del reached[number]
        return Reach(self, play, reached)

    def _cheapest_ways(
        self, given: list[int], waiting: dict[int, list[int]], reached: dict[int, int]
    ) -> dict[int, int]:
        """The additive heuristic: a way costs the sum of its needs. Gives each subgoal's way, cheapest first.

        A crossing costs only its dearest need, or one lamp would be paid for in every dark room of a walk.
        """
        unmet = self._unmet.copy()
        totals = self._costs.copy()
        subgoal_of, needed_by, is_additive = self._subgoal_of, self._needed_by, self._is_additive
        by_cost = defaultdict[int, list[int]](list, {0: []})
        for way in self._free:
            by_cost[totals[way]].append(way)
        level = [number for number in dict.fromkeys(given) if number not in reached]
        reached |= dict.fromkeys(level, _GRANTED)
        while by_cost:
            for way in by_cost.pop(cost := min(by_cost)):
                if (subgoal := subgoal_of[way]) not in reached:
                    reached[subgoal] = way
                    level.append(subgoal)
            for number in level:
                for literal in waiting[number] if number in waiting else ():  # noqa: SIM401 - quicker than a call
                    if literal not in reached:
                        reached[literal] = -2 - number
                        level.append(literal)
                for way in needed_by[number]:
                    if others := unmet[way]:
                        unmet[way] = others - 1
                        if cost and is_additive[way]:
                            totals[way] += cost
                    elif (subgoal := subgoal_of[way]) in reached:
                        pass
                    elif totals[way]:
                        by_cost[totals[way] + cost].append(way)
                    else:
                        reached[subgoal] = way
                        level.append(subgoal)
            level.clear()
        return reached

    def _as_things_stand(self, play: Play) -> list[_Cases]:
        """For each test, what else it takes with its variable as it is now. That may bring more into the graph."""
        get = play.state.get
        while True:
            self._grow()
            found = [self._cases_of(variable, get(*variable), tests) for variable, tests in self.tests.items()]
            if self._grown == len(self.subgoals):
                return found

    def _cases_of(self, variable: Variable, value: Hashable, tests: list[int]) -> _Cases:
        by_value = self._cases.get(variable) or self._cases.setdefault(variable, {})
        cases = by_value.get(value) or by_value.setdefault(value, _Cases([], [], []))
        for number in tests[len(cases.every) :] if len(tests) > len(cases.every) else ():
            cases.every.append(case := self.case_of(number, value))
            if self.subgoals[case] is ALWAYS:
                cases.holding.append(number)
                continue
            if self.subgoals[case] is not NEVER:
                cases.waiting.append((number, case))
            if number in self._unexplored:
                self._unexplored.remove(number)
                self._add_ways(number, self._achieving(self.literals[number]))
        return cases

    def case_of(self, literal: int, value: Hashable) -> int:
        return self.number(self.analysis.simplest(self.literals[literal].case(Const(value), self.known)))

    @property
    def effort(self) -> int:
        """About how many actions could be tried in the time that `reach` takes."""
        return len(self.ways) // 60

    def bar_traps(self, reach: Reach) -> None:
        """For that state and every one that follows from it. What can only be done inside is then out of reach."""
        self.traps = self.find_traps(reach)
        for way in (way for zone in self.traps for way in self.ways_to[zone]):
            self._unmet[way] += 1

    def find_traps(self, reach: Reach, barred: Sequence[int] = ()) -> list[int]:
        """The zones that the game cannot be won from, however much has been done before going in."""
        play, reached = reach.play, reach.reached
        here = position(self.analysis.world)
        deeds = [(number, deed) for number in reached if isinstance(deed := self.subgoals[number], Deed)]
        lasting = [number for number, deed in deeds if deed.write.target.variable not in (here, OUTCOME)]
        zones = [
            number for number, way in reached.items() if isinstance(self.subgoals[number], Zone) and way != _GRANTED
        ]
        suspects = [zone for zone in zones if self._may_be_trap(zone)][:_MOST_TRAPS]
        return [zone for zone in suspects if not self.reach(play, [zone, *lasting], barred).includes(IS_WON)]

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

    def __init__(self, graph: Relaxation, play: Play, reached: dict[int, int]) -> None:
        self.graph = graph
        self.play = play
        self.reached = reached

    def includes(self, subgoal: Subgoal) -> bool:
        return self.graph.numbers[subgoal] in self.reached

    def needs_used(self, number: int) -> list[int]:
        way = self.reached[number]
        return self.graph.ways[way][1] if way >= 0 else [] if way == _GRANTED else [-2 - way]

    def used_for(self, target: Subgoal) -> dict[int, list[int]]:
        """The subgoals of its plan, each with its needs, which come before it."""
        wanted, used = {self.graph.numbers[target]}, []
        for number in filter(wanted.__contains__, reversed(self.reached)):
            wanted.update(needs := self.needs_used(number))
            used.append((number, needs))
        return dict(reversed(used))

    def plan(self, target: Subgoal) -> Plan | None:
        if not self.includes(target):
            return None
        graph = self.graph
        plan = Plan(0, {}, set(), {}, {})
        length = 0
        depths: dict[int, int] = {}
        to_prepare: set[int] = set()
        for number, needs in self.used_for(target).items():
            subgoal = graph.subgoals[number]
            depths[number] = depths[needs[0]] if len(needs) == 1 else max([0, *map(depths.__getitem__, needs)])
            needs_preparing = not to_prepare.isdisjoint(needs)
            if type(subgoal) is not Deed:
                if needs_preparing:
                    to_prepare.add(number)
            elif subgoal.is_preparation or (graph.is_thrifty and subgoal.write in graph.analysis.draining):
                to_prepare.add(number)
                length += 1
            elif (cost := graph.cost(subgoal)) or needs_preparing or subgoal.write.target.prop.transient:
                plan.deeds[subgoal] = depths[number]
                for cause in self._causes(number) if not subgoal.operator.verb and cost else ():
                    plan.users.setdefault(cause, []).append(subgoal)
                depths[number] += bool(cost or needs_preparing)
                length += cost
            if (literal := graph.literals.get(number)) and self.reached[number] < 0:
                plan.support.add(literal.variable)
            elif literal:
                length += (gap := self._gap(literal))
                if gap and literal.variable not in graph.analysis.rates:
                    plan.gaps[literal.variable] = gap if literal.truth else -gap
        return plan._replace(length=length)

    def _causes(self, number: int) -> Iterator[Deed]:
        """The deeds that bring about its tests directly."""
        for test in filter(self.graph.literals.__contains__, self.needs_used(number)):
            needs = (self.graph.subgoals[each] for each in self.needs_used(test))
            yield from (each for each in needs if type(each) is Deed)

    def _gap(self, literal: Literal) -> int:
        if (
            not (isinstance(literal.test, AtLeast) and isinstance(literal.test.least, Const))
            or literal.variable.prop.transient
        ):
            return 0
        get = self.play.state.get
        aim = literal.test.least.fixed
        rates = self.graph.analysis.rates
        gap: int = abs(aim - get(*literal.variable)) + (not literal.truth)
        if literal.truth and rates.get(literal.variable, 0) > 0:
            # Time passes by itself. What must be found is enough of whatever drains, to last it out.
            lasts: int = min((get(*each) // -rate for each, rate in rates.items() if rate < 0), default=gap + 1)
            return gap if lasts > gap else abs(aim) + gap - lasts
        return gap


def _is_about_exits(condition: Condition) -> bool:
    """Where an exit leads turns on where the player is, so it is taken for granted."""
    test = condition.part if isinstance(condition, Not) else condition
    return isinstance(test, OneOf) and isinstance(test.term, Beyond)


def _rooms(values: frozenset[object]) -> list[RoomId]:
    return sorted((value for value in values if isinstance(value, RoomId)), key=str)
