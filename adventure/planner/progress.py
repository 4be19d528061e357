"""Leaving out all that can be undone, so that a large world's dead ends can be listed in full.

Suppose that walking, carrying, opening and the like can always be undone, and that all other deeds only change
variables which those do not write, and never in a way that hinders them. Then every state with the same values of these
other variables, its *progress*, can be reached from every other. Whether it can be won turns on its progress alone.
"""

from collections.abc import Hashable, Iterator
from itertools import product

from adventure.model.conditions import NEVER, Condition, all_of, rooms_required
from adventure.model.graph import RoomId
from adventure.model.outcomes import OUTCOME, WON, position
from adventure.model.properties import Variable, clamped
from adventure.model.terms import Const, Expression, Get, Knowledge
from adventure.planner.analysis import Analysis
from adventure.planner.budget import Budget
from adventure.planner.grounding import Operator
from adventure.planner.relaxation import Deed
from adventure.planner.tracing import Write, are_exclusive, conditions_of, is_testable
from adventure.runtime.play import Play

Progress = tuple[Hashable, ...]
_MOST_PROGRESSES = 2000
_MOST_CHOICES = 4
#: For each move between two rooms: what it needs, and what it changes on the way, such as a door.
_Moves = dict[tuple[RoomId, RoomId], list[tuple[frozenset[Condition], dict[Expression, Const[object]]]]]


class NotApplicable(Exception):
    pass


def _require(condition: object) -> None:
    if not condition:
        raise NotApplicable


class ProgressGraph:
    """Every progress that play can come to, and perhaps more. Raises NotApplicable where the above may not hold."""

    def __init__(self, analysis: Analysis, play: Play, budget: Budget) -> None:
        self.analysis = analysis
        self.world = analysis.world
        self.start_room = play.state.here
        self._deeds: dict[Operator, list[Write]] = {}
        self._sort_writes()
        self._moves: dict[Hashable, _Moves] = {}
        self._by_room: dict[Operator, dict[object, list[Write]]] = {}
        self.start: Progress = tuple(play.state.get(*variable) for variable in self.variables)
        #: For each, the deeds that may lead on from it, nearest the start first.
        self.edges: dict[Progress, dict[Progress, Deed]] = {}
        queue = [self.start]
        for progress in queue:
            if progress not in self.edges:
                _require(len(self.edges) < _MOST_PROGRESSES)
                budget.spend(len(self._deeds), 0)
                self.edges[progress] = dict(self._successors(progress))
                for later in (progress, *self.edges[progress]):
                    self._check_walking(progress, later)
                queue += self.edges[progress]

    def _sort_writes(self) -> None:
        analysis, reversible = self.analysis, self.world.reversible_verbs
        grounding = analysis.grounding
        matters = analysis.for_mistakes.may_change
        walking = analysis.zones.walking
        _require(grounding.idle and not analysis.for_mistakes.luck_matters)
        _require(grounding.replaceable.isdisjoint(reversible.union(each.verb.name for each in walking if each.verb)))
        _require(
            all(
                (write.target.variable, write.value) == (OUTCOME, Const(WON.value))
                for write in filter(matters, grounding.tick.writes)
            )
        )
        fluid = set[Variable | None]()
        guards: list[Condition] = []
        for operator in grounding.operators:
            writes = [write for write in operator.own_writes if matters(write)]
            if operator in walking or (operator.verb and operator.verb.name in reversible):
                _require(not any(write.origin or (write.after_moving and operator in walking) for write in writes))
                fluid.update(write.target.variable for write in writes)
                guards += (
                    () if operator in walking else (each for write in writes for each in conditions_of(write.guards))
                )
            elif writes := [write for write in writes if write.target.variable != OUTCOME]:
                _require(all(write.target.variable and isinstance(write.value, Const) for write in writes))
                self._deeds[operator] = writes
        targets = {write.target: write.target.variable for writes in self._deeds.values() for write in writes}
        self._targets, self.variables = list(targets), [variable for variable in targets.values() if variable]
        _require(None not in fluid and fluid.isdisjoint(self.variables) and position(self.world) not in self.variables)
        _require(fluid.isdisjoint(write.target.variable for write in grounding.start.writes))
        read = {leaf for guard in guards for leaf in guard.leaves if isinstance(leaf, Get)}
        _require(not any(leaf.may_be(*variable) for leaf in read for variable in self.variables))
        walked = {
            leaf
            for operator in walking
            for write in operator.writes
            for each in write.guards
            for leaf in each.condition.leaves
        }
        self._walked = [index for index, target in enumerate(self._targets) if target in walked]
        _require(
            not any(
                isinstance(leaf, Get) and not leaf.variable and leaf.may_be(*each)
                for leaf in walked
                for each in self.variables
            )
        )

    def _knowing(self, progress: Progress) -> Knowledge:
        known = self.analysis.known.having()
        known.values = {target: Const(value) for target, value in zip(self._targets, progress, strict=True)}
        return known

    def _successors(self, progress: Progress) -> Iterator[tuple[Progress, Deed]]:
        """Writes with the same guards go together. Any choice of those may be made, for all that is known here."""
        known = self._knowing(progress)
        for operator, writes in self._deeds.items():
            groups: dict[Hashable, list[Write]] = {}
            for write in writes:
                earlier = (group[0] for group in groups.values() if not are_exclusive(group[0].guards, write.guards))
                untouched_until = min(map(operator.writes.index, earlier), default=len(operator.writes))
                guards = (guard for guard in write.guards if guard.writes_before <= untouched_until)
                if all(each.given(known) is not NEVER for each in conditions_of(guards)):
                    groups.setdefault(write.guards, []).append(write)
            _require(len(groups) <= _MOST_CHOICES)
            for choice in product(*([[], group] for group in groups.values())):
                made = [write for write in writes if any(write in group for group in choice)]
                if (later := self._after(progress, made)) != progress:
                    yield later, Deed(operator, made[0])

    def _after(self, progress: Progress, writes: list[Write]) -> Progress:
        values = dict(zip(self._targets, progress, strict=True))
        for write in writes:
            assert isinstance(write.value, Const) and write.target.variable
            value = write.value.fixed
            (prop, entity) = write.target.variable
            old = values[write.target]
            if write.adds and isinstance(old, int):
                value = clamped(old + value, self.world.bounds[prop].get(entity, range(-(10**15), 10**15)))
            values[write.target] = value
        return tuple(values.values())

    def _check_walking(self, progress: Progress, later: Progress) -> None:
        """Each move that could be made before can be made later, needing no more."""
        before = self._possible_moves(progress)
        after = self._possible_moves(later)
        for link, moves in before.items() if before is not after else ():
            for needs, changes in moves:
                _require(any(others <= needs and same == changes for others, same in after.get(link, ())))

    def _possible_moves(self, progress: Progress) -> _Moves:
        """From each room that may be reached. Each must have a way back that asks and changes no more."""
        if (key := tuple(progress[index] for index in self._walked)) not in self._moves:
            moves = _Moves()
            known = self._knowing(progress)
            rooms = {self.start_room: None}
            for room in (queue := [self.start_room]):
                for to, needs, changes in self._moves_from(room, known.having(here=room)):
                    moves.setdefault((room, to), []).append((needs, changes))
                    if to not in rooms:
                        queue.append(to)
                    rooms[to] = None
            for (room, to), ways in moves.items():
                for needs, changes in ways:
                    known.values = dict(changes)
                    backs = (each for each in moves.get((to, room), ()) if each[1].items() <= changes.items())
                    _require(any(needs.issuperset(all_of(back).given(known).conjuncts()) for back, _ in backs))
            self._moves[key] = moves
        return self._moves[key]

    def _moves_from(
        self, room: RoomId, there: Knowledge
    ) -> Iterator[tuple[RoomId, frozenset[Condition], dict[Expression, Const[object]]]]:
        _require(not self.analysis.zones.leaps)
        for direction, to in self.world.graph.exits(room).items():
            for operator, move in self.analysis.zones.walks.get(direction, ()):
                needs = all_of(each.given(there) for each in (operator.scope, *conditions_of(move.guards)))
                if needs is not NEVER:
                    by_room = self._side_effects(operator)
                    others = [each for each in (*by_room.get(room, ()), *by_room.get(None, ())) if each is not move]
                    made = [each for each in others if all_of(conditions_of(each.guards)).given(there) is not NEVER]
                    _require(is_testable(needs) and all(map(self._is_undone_on_the_spot, made)))
                    changes = {each.target: each.value for each in made if isinstance(each.value, Const)}
                    yield to, frozenset(needs.conjuncts()), dict(changes.items())

    def _side_effects(self, operator: Operator) -> dict[object, list[Write]]:
        """Its writes that matter, under each room that they need, or else under None."""
        if operator not in self._by_room:
            by_room = self._by_room[operator] = {}
            for write in filter(self.analysis.for_mistakes.may_change, operator.writes):
                for room in rooms_required(all_of(conditions_of(write.guards))) or [None]:
                    by_room.setdefault(room, []).append(write)
        return self._by_room[operator]

    def _is_undone_on_the_spot(self, write: Write) -> bool:
        """As a door that is opened on the way is: a reversible verb does just the same."""
        achievers = self.analysis.grounding.achievers(write.target.variable) if write.target.variable else []
        return isinstance(write.value, Const) and any(
            each.change == write.change and operator.verb and operator.verb.name in self.world.reversible_verbs
            for operator, each in achievers
        )

    def routes(self) -> Iterator[tuple[Progress, Progress, list[Deed]]]:
        """Each edge, with the deeds that lead along it from the start."""
        deeds: dict[Progress, list[Deed]] = {self.start: []}
        for progress, edges in self.edges.items():
            for later, deed in edges.items():
                yield progress, later, (route := [*deeds[progress], deed])
                deeds.setdefault(later, route)
