"""The deeds that may do lasting harm, and so are worth trying in the hunt for dead ends."""

from collections.abc import Container, Hashable, Iterator
from functools import cached_property

from adventure.model.conditions import all_of, equals, rooms_required
from adventure.model.graph import RoomId
from adventure.model.outcomes import OUTCOME, position
from adventure.model.terms import HERE, Const
from adventure.planner.grounding import Operator
from adventure.planner.relaxation import Deed, Relaxation
from adventure.planner.relevance import variables_in
from adventure.planner.tracing import Write
from adventure.planner.walking import Move, testable

_MOST_ROOMS = 5


class Risks:
    """`used` has the things that the walkthrough names or holds."""

    def __init__(self, graph: Relaxation, start: RoomId, used: Container[Hashable]) -> None:
        self.graph, self.analysis = graph, graph.analysis
        self.start = start
        self.used = used
        self._moves = self.analysis.grounding.achievers(position(self.analysis.world))
        #: For each that has been listed and is a step into a room: that step, whether or not the rule would fire.
        self.ways_back_in: dict[Deed, Deed] = {}

    def __iter__(self) -> Iterator[Deed]:
        yield from self._crossings()
        for deed in self._harms():
            yield from self._by_arriving(deed) or self._in_each_room(deed)

    def _crossings(self) -> Iterator[Deed]:
        zones = self.graph.zones
        for crossing in (each for entrances in zones.entrances.values() for each in entrances):
            for operator, write in zones.walks.get(crossing.direction, ())[:1]:
                if not zones.is_same_door(crossing):
                    yield Deed(operator, write, equals(HERE, crossing.room))

    def _harms(self) -> Iterator[Deed]:
        grounding = self.analysis.grounding
        moving = {operator for operator, _ in self._moves}
        met: set[Hashable] = set()
        for operator in (*sorted(grounding.operators, key=lambda each: len(each.args)), grounding.tick):
            for write in operator.own_writes:
                is_chosen = write.origin or (operator.verb and not operator.is_careless and operator not in moving)
                is_lasting = write.target.variable != OUTCOME and not write.target.prop.transient
                if is_chosen and is_lasting and self.analysis.for_finding.may_harm(write):
                    if (cause := self._cause(operator, write)) not in met:
                        yield Deed(operator, write)
                    met.add(cause)

    def _cause(self, operator: Operator, write: Write) -> Hashable:
        """Many commands pick a thing up in passing. But one rule may sell at many prices, or burn many things."""
        price = write.value.given(self.analysis.known) if write.adds else None
        thing = write.target.variable and write.target.variable.entity
        victim = thing if thing in self.used and Const(thing) in operator.args else None
        return write.origin or write.change, price, victim

    def _by_arriving(self, risk: Deed) -> list[Deed]:
        """For a rule that fires on entering a room, the step into it. The rule may not leave the player there."""
        needs = self.graph.needs_of(risk)
        fleeting = [each for each in variables_in(needs) if each.prop.transient]
        moves = (self._ways_in.get(room) for _, room in fleeting if isinstance(room, RoomId))
        if not (move := next(filter(None, moves), None)):
            return []
        write = next(write for operator, write in self._moves if operator is move.operator)
        lasting = all_of(part for part in testable(needs).conjuncts() if set(variables_in(part)).isdisjoint(fleeting))
        way_in = Deed(move.operator, write, equals(HERE, move.room))
        arrival = way_in._replace(where=way_in.where & self.analysis.testable_in(move.to, lasting))
        self.ways_back_in[arrival] = way_in
        return [arrival]

    @cached_property
    def _ways_in(self) -> dict[RoomId, Move]:
        return self.analysis.walker.unbarred_paths(self.start).last_moves

    def _in_each_room(self, risk: Deed) -> list[Deed]:
        """A rule that fires in a few rooms may do good in only one."""
        rooms = sorted(rooms_required(self.graph.needs_of(risk)) or (), key=str) if risk.write.origin else []
        is_few = 1 < len(rooms) <= _MOST_ROOMS
        return [risk._replace(where=equals(HERE, room)) for room in rooms] if is_few else [risk]
