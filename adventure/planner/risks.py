"""The deeds that may do lasting harm, and so are worth trying in the hunt for dead ends."""

from collections.abc import Container, Hashable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from adventure.model.conditions import all_of, equals, rooms_required
from adventure.model.graph import RoomId
from adventure.model.outcomes import OUTCOME, position
from adventure.model.properties import Variable
from adventure.model.terms import HERE, Const
from adventure.planner.grounding import Achiever, Operator
from adventure.planner.relaxation import Deed, Relaxation
from adventure.planner.relevance import variables_in
from adventure.planner.tracing import Write
from adventure.planner.walking import Move, testable

_MOST_ROOMS, _MOST_WAYS_IN = 5, 4


class Risk(NamedTuple):
    deed: Deed
    #: The one that it uses up, if any.
    counter: Variable | None = None
    #: The thing that it is done to and harms, if the walkthrough uses that.
    victim: Hashable = None
    #: If it is a step into a room: that step, whether or not the rule would fire.
    way_in: Deed | None = None


class Risks:
    """`used` has the things that the walkthrough names or holds."""

    def __init__(self, graph: Relaxation, start: RoomId, used: Container[Hashable]) -> None:
        self.graph, self.analysis = graph, graph.analysis
        self.start = start
        self.used = used
        self._position = position(self.analysis.world)
        self._moves = self.analysis.grounding.achievers(self._position)
        self._leaps = {(write.origin, write.value) for _, write in self._moves}
        self._prices = set(self.analysis.perils.values())
        self._moving = {operator for operator, _ in self._moves}

    def __iter__(self) -> Iterator[Risk]:
        yield from map(Risk, self._crossings())
        grounding = self.analysis.grounding
        operators = *sorted(grounding.operators, key=lambda each: len(each.args)), grounding.tick
        yield from self._among((operator, write) for operator in operators for write in operator.own_writes)

    def against(self, variables: Iterable[Variable]) -> Iterator[Risk]:
        """Those that may change one of these for the worse."""
        for variable in sorted(variables, key=str):
            changes = sorted(self.analysis.grounding.changes(variable), key=lambda each: len(each[0].args))
            yield from self._among(each for each in changes if each[1] in each[0].own_writes)

    def _crossings(self) -> Iterator[Deed]:
        zones = self.graph.zones
        for crossing in (each for entrances in zones.entrances.values() for each in entrances):
            for operator, write in zones.walks.get(crossing.direction, ())[:1]:
                if not zones.is_same_door(crossing):
                    yield Deed(operator, write, equals(HERE, crossing.room))

    def _among(self, achievers: Iterable[Achiever]) -> Iterator[Risk]:
        firsts: dict[Hashable, Deed] = {}
        for operator, write in achievers:
            is_lasting = write.target.variable != OUTCOME and not write.target.prop.transient
            if is_lasting and self._is_chosen(operator, write) and self.analysis.for_finding.may_harm(write):
                firsts.setdefault(self._cause(operator, write), Deed(operator, write))
        for harm in firsts.values():
            yield from self._by_arriving(harm) or self._in_each_room(harm)

    def _is_chosen(self, operator: Operator, write: Write) -> bool:
        """A follower's move only comes with the player's, and the price of a peril with whatever sets it off."""
        if not write.origin:
            return bool(operator.verb) and not operator.is_careless and operator not in self._moving
        is_following = write.target.variable != self._position and (write.origin, write.value) in self._leaps
        return not is_following and write.origin not in self._prices

    def _cause(self, operator: Operator, write: Write) -> Hashable:
        """Many commands pick a thing up in passing. But one rule may sell at many prices, or burn many things."""
        price = write.value.given(self.analysis.known) if write.adds else None
        return write.origin or write.change, price, self._victim(operator, write)

    def _victim(self, operator: Operator, write: Write) -> Hashable:
        thing = write.target.variable and write.target.variable.entity
        return thing if thing in self.used and Const(thing) in operator.args else None

    def _by_arriving(self, harm: Deed) -> list[Risk]:
        """For a rule that fires on entering a room, each step into it. The rule may not leave the player there."""
        needs = self.graph.needs_of(harm)
        fleeting = [each for each in variables_in(needs) if each.prop.transient]
        lasting = all_of(part for part in testable(needs).conjuncts() if set(variables_in(part)).isdisjoint(fleeting))
        ways_in = (self._ways_in.get(room) for _, room in fleeting if isinstance(room, RoomId))
        risks = []
        for move in next(filter(None, ways_in), [])[:_MOST_WAYS_IN]:
            write = next(write for operator, write in self._moves if operator is move.operator)
            way_in = Deed(move.operator, write, equals(HERE, move.room))
            arrival = way_in._replace(where=way_in.where & self.analysis.testable_in(move.to, lasting))
            risks.append(Risk(arrival, _counter(harm.write), way_in=way_in))
        return risks

    @cached_property
    def _ways_in(self) -> dict[RoomId, list[Move]]:
        """For each room, nearest the start first."""
        walker, ways_in = self.analysis.walker, dict[RoomId, list[Move]]()
        for move in (each for room in walker.unbarred_paths(self.start).costs for each in walker.moves(room)):
            ways_in.setdefault(move.to, []).append(move)
        return ways_in

    def _in_each_room(self, harm: Deed) -> list[Risk]:
        """A rule that fires in a few rooms may do good in only one."""
        rooms = sorted(rooms_required(self.graph.needs_of(harm)) or (), key=str) if harm.write.origin else []
        is_few = 1 < len(rooms) <= _MOST_ROOMS
        deeds = [harm._replace(where=equals(HERE, room)) for room in rooms] if is_few else [harm]
        counter = _counter(harm.write) if harm.operator.verb else None
        return [Risk(deed, counter, self._victim(harm.operator, harm.write)) for deed in deeds]


def _counter(write: Write) -> Variable | None:
    return write.target.variable if write.adds else None
