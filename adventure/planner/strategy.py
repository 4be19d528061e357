"""Proving that there are no dead ends, by a strategy that wins from every state that can be reached.

It starts knowing only the invariants, and makes sure of each landmark of a known win in turn. Where it does not know
how things stand, such as where a key was left, it shows a way on for each case, and keeps what they all leave true.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, reduce

from adventure.model.conditions import ALWAYS, NEVER, AllOf, AnyOf, AtLeast, Condition, OneOf, all_of, equals
from adventure.model.graph import RoomId
from adventure.model.outcomes import IS_WON, OUTCOME, WON, position
from adventure.model.properties import Fact, Variable
from adventure.model.terms import HERE, Const, Expression, Get, Term
from adventure.model.verbs import Action
from adventure.planner.analysis import Analysis
from adventure.planner.beliefs import Belief, Reasoner, Turn, Unsure
from adventure.planner.grounding import Operator
from adventure.planner.invariants import Invariants
from adventure.planner.relevance import Literal
from adventure.planner.space import Route
from adventure.planner.tracing import Write, conditions_of, reads
from adventure.planner.walking import Move, rooms_required
from adventure.runtime.play import Play

_MOST_TRIES, _MOST_FAILED_STAGES, _MOST_ROOMS, _MOST_ROUNDS = 30_000, 3, 400, 5


class _GivenUp(Exception):
    pass


def may_have_strategy(analysis: Analysis) -> bool:
    """Walking and waiting must be safe, and lead only where they seem to."""
    grounding, zones = analysis.grounding, analysis.zones
    moves = {write for walks in zones.walks.values() for _, write in walks}
    return len(zones.zone) <= _MOST_ROOMS and not any(
        write.target.may_be(*position(analysis.world))
        or (write.target.variable == OUTCOME and write.value != Const(WON.value))
        for operator in (*zones.walking, grounding.tick)
        for write in operator.writes
        if write not in moves
    )


class Strategy:
    def __init__(self, analysis: Analysis, play: Play, win: Route) -> None:
        facts = [Fact(*fact) for step in win for fact in sorted(step.node.facts, key=str) if fact != WON]
        self.analysis, self.reasoner = analysis, Reasoner(Invariants(analysis, play, list(dict.fromkeys(facts))))
        walking = (*analysis.zones.walking, analysis.grounding.tick)
        self._drifting = {write.target for operator in walking for write in operator.writes}
        self._drifts: dict[Expression, bool] = {}
        self._exits: dict[RoomId, list[tuple[Move, Condition]]] = {}
        #: Ways in which things might stand that it found no way on from.
        self.doubts: list[Condition] = []
        self._supposed: list[Condition] = []
        self._wanted: list[Condition] = []
        #: What had to be seen to in the midst of another's cases, and is better done beforehand: a lamp in hand, say.
        self._habits: dict[Condition, None] = {}
        self._tries = 0

    def wins(self) -> bool:
        belief, failures = Belief({}, {}), 0
        with suppress(Unsure, _GivenUp):
            for term, value in self.reasoner.landmarks:
                for habit in list(self._habits):
                    with suppress(Unsure):
                        belief = self._stage(belief, None, habit)
                try:
                    belief = self._pass(belief, term, value)
                except Unsure:
                    if (failures := failures + 1) > _MOST_FAILED_STAGES:
                        raise
            self._stage(belief, None, IS_WON)
            return True
        return False

    def _pass(self, belief: Belief, term: Expression, value: Const[Hashable]) -> Belief:
        assert isinstance(term, Get) and term.variable
        if belief.values.get(term) == value:
            return belief
        start = Const(self.reasoner.invariants.play.state.get(*term.variable))
        after = self._stage(belief.having({term: start}), (term, start), equals(term, value.fixed))
        return after.shared_with(belief).having({term: value})

    def _stage(self, belief: Belief, ahead: tuple[Expression, Term[object]] | None, goal: Condition) -> Belief:
        """Should the landmark `ahead` be passed by the way, the stage is over. So it goes on as if it has not been."""
        self._ahead, self._early_ends = ahead, list[Belief]()
        return reduce(Belief.shared_with, self._early_ends, self._achieve(belief, goal))

    def _going_on(self, belief: Belief) -> Belief:
        if self._ahead and self._ahead[0] not in belief.values:
            self._early_ends.append(belief.without(lambda each: each == HERE))
            return belief.having(dict([self._ahead]))
        return belief

    def _holds(self, belief: Belief, condition: Condition) -> bool:
        return condition.given(self.reasoner.knowing(belief)) is ALWAYS

    def _is_over(self, belief: Belief) -> bool:
        """Whether the stage's goal is met, and so nothing else that was wanted for it matters."""
        return bool(self._wanted) and self._holds(belief, self._wanted[0])

    def _achieve(self, belief: Belief, condition: Condition) -> Belief:
        if self._holds(belief, condition):
            return belief
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise _GivenUp
        if self._wanted.count(condition) > 1:
            raise Unsure
        with _pushed(self._wanted, condition):
            return self._first(self._ways(belief, condition), condition)

    def _first(self, ways: Iterable[Callable[[], Belief]], condition: Condition) -> Belief:
        for way in ways:
            with suppress(Unsure):
                if self._holds(after := way(), condition):
                    return after
        raise Unsure

    def _ways(self, belief: Belief, condition: Condition) -> Iterator[Callable[[], Belief]]:
        if isinstance(condition, AllOf):
            parts = [part for part in condition.conjuncts() if rooms_required(part) is None]
            parts.sort(key=self._may_drift)
            rooms = sorted(rooms_required(condition) or (), key=str)
            for room in rooms[:3]:
                assert isinstance(room, RoomId)
                there = [self.analysis.testable_in(room, part) for part in parts]
                yield partial(self._in_turn, belief, [*there, equals(HERE, room)], condition)
            yield partial(self._in_turn, belief, [*parts, *[OneOf(HERE, frozenset(rooms))] * bool(rooms)], condition)
        elif isinstance(condition, AnyOf):
            yield from (partial(self._achieve, belief, part) for part in condition.parts)
        elif condition.leaves == {HERE}:
            yield partial(self._walk, belief, condition)
        elif literal := Literal.of(condition):
            yield from self._ways_to(belief, literal)
        elif (simpler := condition.given(self.analysis.known.having(here=self._room(belief)))) != condition:
            yield partial(self._achieve, belief, simpler)

    def _in_turn(self, belief: Belief, parts: list[Condition], whole: Condition) -> Belief:
        """One may undo another, so each gets a second chance."""
        for part in parts * 2:
            if self._holds(belief, whole):
                break
            belief = self._achieve(belief, part)
        return belief

    def _ways_to(self, belief: Belief, literal: Literal) -> Iterator[Callable[[], Belief]]:
        static, variable = self.analysis.known, literal.variable
        term = Get(variable.prop, Const(variable.entity))
        value = term.given(self.reasoner.knowing(belief))
        if isinstance(value, Const) and (rest := literal.case(value, static)) is not NEVER:
            yield partial(self._achieve, belief, rest)
        if self._wanted.count(self._wanted[-1]) > 1 and not isinstance(value, Const):
            return
        settled = dict[Hashable, None]()
        for operator, write in self.analysis.easiest_achievers(variable):
            if write.adds and isinstance(literal.test, AtLeast):
                yield partial(self._count, belief, operator, write, literal)
            elif (case := literal.case(write.value, static)) is not NEVER and not write.adds:
                where = equals(HERE, variable.entity) if write.target.entity == HERE else ALWAYS
                needs = where & self._needs(operator, write) & case
                if isinstance(value, Const) or not any(reads(needs, each, False) for each in (term, write.target)):
                    yield partial(self._do, belief, operator, needs)
                elif isinstance(write.value, Const) and case is ALWAYS:
                    settled[write.value.fixed] = None
        yield from (partial(self._settle, belief, variable, equals(term, each)) for each in settled)

    def _needs(self, operator: Operator, write: Write) -> Condition:
        return all_of(map(self.analysis.simplest, dict.fromkeys([operator.scope, *conditions_of(write.guards)])))

    def _settle(self, belief: Belief, variable: Variable, goal: Condition) -> Belief:
        """Whatever value it has, give it one that is known."""
        if self._supposed:
            self._habits[goal] = None
        wanted, self._wanted = self._wanted, self._wanted[:-1]
        try:
            return self._by_cases(belief, variable, lambda case: self._achieve(case, goal))
        finally:
            self._wanted = wanted

    def _by_cases(self, belief: Belief, variable: Variable, go_on: Callable[[Belief], Belief]) -> Belief:
        term, afterwards = self.reasoner.term(variable), list[Belief]()
        assert isinstance(term, Term)
        for value, case in self.reasoner.cases(belief, variable):
            with _pushed(self._supposed, equals(term, value)):
                try:
                    afterwards.append(go_on(case))
                except Unsure:
                    self.doubts.append(all_of(self._supposed))
                    raise
        return reduce(Belief.shared_with, afterwards)

    def _do(self, belief: Belief, operator: Operator, needs: Condition) -> Belief:
        """What a turn's own rules do comes of arriving somewhere, or else of waiting."""
        if operator.verb:
            return self._step(self._achieve(belief, needs), operator).belief
        fleeting = {each: each.variable for each in needs.leaves if isinstance(each, Get) and each.prop.transient}
        lasting = all_of(part for part in needs.conjuncts() if part.leaves.isdisjoint(fleeting))
        rooms = {each.entity for each in fleeting.values() if each and each.entity in self.analysis.zones.zone}
        for move, guard in (each for room in self.analysis.zones.zone if rooms for each in self._moves(room)):
            if move.to in rooms:
                with suppress(Unsure):
                    return self._do(belief, move.operator, lasting & guard & equals(HERE, move.room))
        belief, idle = self._achieve(belief, lasting), self.analysis.grounding.nearly_idle
        return belief if self._is_over(belief) or not idle else self._step(belief, idle).belief

    def _step(self, belief: Belief, operator: Operator) -> _Outcome:
        verb, action = operator.verb, operator.action
        may_be_redirected = verb and verb.redirect and verb.direct is ALWAYS
        if not (verb and action) or verb.free or may_be_redirected or not self._holds(belief, operator.scope):
            raise Unsure
        turn = Turn(self.reasoner, belief, Action(verb, action.args))
        return _Outcome(self._going_on(turn.belief), turn)

    def _count(self, belief: Belief, operator: Operator, write: Write, literal: Literal) -> Belief:
        """Repeat a command that is sure to move a number the right way, for as long as it is not yet as wanted."""
        bounds = self.analysis.world.bounds[literal.variable.prop].get(literal.variable.entity)
        sign = 1 if literal.truth else -1
        if not bounds or literal.case(Const(bounds[-1 if literal.truth else 0]), self.analysis.known) is not ALWAYS:
            raise Unsure
        needs = self._needs(operator, write).conjuncts()
        belief = self._achieve(belief, all_of(part for part in needs if not reads(part, write.target, False)))
        belief = belief.without(lambda each: reads(each, write.target, False))
        for _ in range(_MOST_ROUNDS):
            after, turn = self._step(Belief(belief.values, {**belief.truths, literal.test: not literal.truth}), operator)
            changes = [(added, is_sure) for target, added, is_sure in turn.writes if target.may_be(*literal.variable)]
            amounts = [sign * added.fixed if isinstance(added, Const) else -1 for added, _ in changes]
            if min(amounts, default=0) <= 0 or not any(is_sure for _, is_sure in changes):
                break
            if (shared := belief.shared_with(after)) == belief:
                return Belief(belief.values, {**belief.truths, literal.test: literal.truth})
            belief = shared
        raise Unsure

    def _room(self, belief: Belief) -> RoomId | None:
        here = belief.values.get(HERE)
        return here.fixed if isinstance(here, Const) else None

    def _may_drift(self, expression: Expression) -> bool:
        """Whether walking about may change it."""
        if expression not in self._drifts:
            self._drifts[expression] = any(reads(expression, target, False) for target in self._drifting)
        return self._drifts[expression]

    def _moves(self, room: RoomId) -> list[tuple[Move, Condition]]:
        """Each exit, with all that it takes to be sure of getting through."""
        if room not in self._exits:
            zones, there, self._exits[room] = self.analysis.zones, self.analysis.known.having(here=room), []
            for direction, to in zones.graph.exits(room).items():
                for operator, write in zones.walks.get(direction, ()):
                    tests = [*conditions_of((*write.guards, *operator.acceptance))]
                    guard = all_of(each.given(there) for each in dict.fromkeys([operator.scope, *tests]))
                    if operator.action and guard is not NEVER and _is_sure_move(operator, write, there):
                        self._exits[room].append((Move(operator, operator.action, room, to, guard, guard), guard))
        return self._exits[room]

    def _walk(self, belief: Belief, goal: Condition) -> Belief:
        if (start := self._room(belief)) is None:
            return self._by_cases(belief, position(self.analysis.world), lambda case: self._walk(case, goal))
        passed = {term for term, value in self.reasoner.landmarks if belief.values.get(term) == value}
        blurred = belief.without(lambda each: each not in passed and self._may_drift(each))
        known, costs = self.reasoner.knowing(blurred), dict[Condition, int]()

        def cost(move: Move) -> int:
            if move.guard not in costs:
                left = move.guard.given(known)
                costs[move.guard] = 1 if left is ALWAYS else 100 * len(left.leaves or [0] * 100)
            return costs[move.guard]

        moves = self._path(start, goal, cost)
        if barred := next((move for move in moves if cost(move) > 1), None):
            ready = self._achieve(belief, barred.guard & equals(HERE, barred.room))
            return self._achieve(self._step(ready, barred.operator).belief, goal)
        at_stake = [term for term in belief.values if term not in blurred.values and term != (self._ahead or [0])[0]]
        if any(term in each.leaves or _places(term, each) for term in at_stake for each in self._wanted):
            for move in moves:
                belief = self._step(belief, move.operator).belief
            return belief
        return self._going_on(blurred.having({HERE: Const(moves[-1].to)})) if moves else belief

    def _path(self, start: RoomId, goal: Condition, cost: Callable[[Move], int]) -> list[Move]:
        paths = self.analysis.walker.paths_by(start, cost, moves=lambda room: [move for move, _ in self._moves(room)])
        rooms = (room for room in paths.costs if self.analysis.testable_in(room, goal) is ALWAYS)
        if (nearest := min(rooms, key=paths.costs.__getitem__, default=None)) is None:
            raise Unsure
        return paths.to(nearest)
