"""Proving that there are no dead ends, by a strategy that wins from every state that can be reached.

It starts knowing only the invariants, and makes sure of each landmark of a known win in turn. Where it does not know
how things stand, such as where a key was left, it shows a way on for each case, and keeps what they all leave true.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, reduce

from adventure.model.conditions import (
    ALWAYS,
    NEVER,
    AllOf,
    AnyOf,
    AtLeast,
    Condition,
    OneOf,
    all_of,
    equals,
    rooms_required,
)
from adventure.model.effects import Call, With
from adventure.model.graph import RoomId
from adventure.model.outcomes import IS_WON, WON, position
from adventure.model.properties import Fact, Variable
from adventure.model.routines import PASS_TURN
from adventure.model.terms import HERE, Beyond, Const, Get
from adventure.planner.analysis import Analysis
from adventure.planner.beliefs import Belief, Reasoner, Turn, Unsure
from adventure.planner.grounding import Operator
from adventure.planner.invariants import Invariants, companions
from adventure.planner.relevance import Literal
from adventure.planner.space import Route
from adventure.planner.sure_walks import SureWalks, subjects_of
from adventure.planner.tracing import Write, conditions_of, reads
from adventure.runtime.play import Play

_MOST_TRIES = 40_000
_MOST_DEPTH = 30
_MOST_FAILED_STAGES = 3
_MOST_ROUNDS = 5
_MOST_SCENES = 3
_FEW_CASES = 5


class _GivenUp(Exception):
    pass


class _NewHabit(Exception):
    pass


class _Stuck(Exception):
    """There is a case that it has no way on from."""


class _Passed(Exception):
    """In every state that is in question, the landmark in hand has been."""


class Strategy:
    def __init__(self, analysis: Analysis, play: Play, win: Route) -> None:
        twin = play.copy(observed=False)
        #: Where each fact of the win first holds.
        self._scenes: dict[Fact, RoomId] = {}
        for step in win:
            twin.perform(*step.action)
            self._scenes |= {fact: twin.state.here for fact in twin.state.facts() if fact not in self._scenes}
        facts = [fact for fact in self._scenes if fact != WON and not fact.prop.memory]
        self.analysis = analysis
        self.play = play
        self.reasoner = Reasoner(Invariants(analysis, play, facts))
        self._landmarks = self.reasoner.invariants.bits
        self.walks = SureWalks(self.reasoner)
        #: Ways in which things might stand that it found no way on from.
        self.doubts: list[Condition] = []
        self._supposed: list[Condition] = []
        self._wanted: list[Condition] = []
        #: What had to be seen to in the midst of another's cases, and is better done beforehand: a lamp in hand, say.
        self._habits: dict[Condition, None] = {}
        self._goal: Fact | None = None
        self._ends: list[Belief] = []
        self._before_case = self._tries = 0
        #: Each level of a plan asks again what holds in the belief that the level below ended with.
        self._last_belief: Belief | None = None
        self._answers: dict[Condition, bool] = {}

    def wins(self) -> bool:
        """A landmark that it cannot make sure of is passed over, as a win may not need it."""
        belief = Belief({}, {})
        failures = 0
        landmarks = [*self.reasoner.invariants.landmarks, WON]
        while landmarks:
            try:
                belief = self._pass(belief := self._out_of_habit(belief), landmarks[0])
            except _NewHabit:
                continue
            except _GivenUp:
                return False
            except Unsure, _Stuck:
                failures += self.analysis.for_finding.includes(Variable(*landmarks[0][:2]))
                if len(landmarks) == 1 or failures > _MOST_FAILED_STAGES:
                    return False
            del landmarks[0]
        return True

    def _out_of_habit(self, belief: Belief) -> Belief:
        self._goal = None
        for habit in reversed(self._habits):
            with suppress(Unsure, _Stuck):
                belief = self._achieve(belief, habit)
        return belief

    def _pass(self, belief: Belief, landmark: Fact) -> Belief:
        """It may have been passed already; and if not, it may be passed by the way."""
        goal = equals(Get(landmark.prop, Const(landmark.entity)), landmark.value)
        bit = self._bit(landmark)
        self._goal, self._ends = landmark, [belief] * self._holds(belief, goal)
        with suppress(_Passed):
            if not self._ends:
                self._achieve(self._short_of_goal(belief), goal)
                raise Unsure
        shared = reduce(Belief.shared_with, self._ends)
        return shared._replace(passed=shared.passed | bit, ahead=shared.ahead & ~bit)

    def _bit(self, landmark: Fact | None) -> int:
        return self._landmarks.get(landmark and Variable(*landmark[:2]), 0)

    def _short_of_goal(self, belief: Belief) -> Belief:
        """Sets aside the states in which the landmark in hand has been passed, and goes on with the rest."""
        bit = self._bit(self._goal)
        if belief.passed & bit or (self._goal is WON and self._holds(belief, IS_WON)):
            self._ends.append(belief)
            raise _Passed
        if bit & ~belief.ahead:
            self._ends.append(belief)
            return belief._replace(ahead=belief.ahead | bit)
        return belief

    def _holds(self, belief: Belief, condition: Condition) -> bool:
        if belief is not self._last_belief:
            self._last_belief, self._answers = belief, {}
        if (answer := self._answers.get(condition)) is None:
            answer = self._answers[condition] = condition.given(self.reasoner.knowing(belief)) is ALWAYS
        return answer

    def _achieve(self, belief: Belief, condition: Condition) -> Belief:
        if self._holds(belief, condition):
            return belief
        self._count_try()
        if len(self._wanted) > _MOST_DEPTH or condition in self._wanted[self._before_case :]:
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
            yield from self._ways_to_all(belief, condition)
        elif isinstance(condition, AnyOf):
            yield from (partial(self._achieve, belief, part) for part in condition.parts)
        elif condition.leaves == {HERE}:
            yield partial(self._walk, belief, condition)
        elif literal := Literal.of(condition):
            yield from self._ways_to(belief, literal)
        elif (simpler := condition.given(self.analysis.known.having(here=self._room(belief)))) != condition:
            yield partial(self._achieve, belief, simpler)

    def _ways_to_all(self, belief: Belief, whole: AllOf) -> Iterator[Callable[[], Belief]]:
        """What walking may undo is left until last, but for getting to the right room."""
        parts = [part for part in whole.conjuncts() if rooms_required(part) is None]
        parts.sort(key=lambda part: any(map(self.walks.may_drift, subjects_of(part))))
        rooms = sorted((each for each in rooms_required(whole) or () if isinstance(each, RoomId)), key=str)
        for room in rooms[:_MOST_SCENES]:
            there = [self.analysis.testable_in(room, part) for part in parts]
            yield partial(self._in_turn, belief, [*there, equals(HERE, room)], whole)
        arriving = [OneOf(HERE, frozenset(rooms))] if rooms else []
        as_it_is = partial(self._in_turn, parts=[*parts, *arriving], whole=whole)
        yield partial(as_it_is, belief)
        known = self.reasoner.knowing(belief)
        for term in (each for part in parts for each in subjects_of(part)):  # a follower may have to be fetched
            writes = (write for _, write in self.analysis.grounding.achievers(term.variable)) if term.variable else ()
            follows = any(isinstance(write.value, Beyond) for write in writes)
            if term.variable and follows and not isinstance(term.given(known), Const):
                yield partial(self._by_cases, belief, term.variable, as_it_is)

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
        if variable in self._landmarks and not (self._goal and self._goal[:2] == variable):
            return
        settled: dict[Hashable, None] = {}
        is_nested = any(
            each.variable == variable for each in filter(None, map(Literal.of, self._wanted[self._before_case : -1]))
        )
        for operator, write in self.analysis.easiest_achievers(variable):
            is_past = variable not in self._landmarks and any(
                each.target.variable in self._landmarks for each in companions(operator, write)
            )
            is_by_the_way = variable not in self._landmarks and operator in self.analysis.zones.walking
            if is_past or is_by_the_way or (is_nested and operator.is_careless):
                continue
            if write.adds and isinstance(literal.test, AtLeast):
                yield partial(self._count, belief, operator, write, literal)
            elif (case := literal.case(write.value, static)) is not NEVER and not write.adds:
                where = equals(HERE, variable.entity) if write.target.entity == HERE else ALWAYS
                needs = where & self._needs(operator, write) & case
                if isinstance(value, Const) or {term, write.target}.isdisjoint(subjects_of(needs)):
                    yield partial(self._do, belief, operator, needs)
                elif isinstance(write.value, Const) and case is ALWAYS:
                    settled[write.value.fixed] = None
        yield from (partial(self._settle, belief, variable, equals(term, each)) for each in settled)

    def _needs(self, operator: Operator, write: Write) -> Condition:
        return all_of(map(self.analysis.simplest, dict.fromkeys([operator.scope, *conditions_of(write.guards)])))

    def _settle(self, belief: Belief, variable: Variable, goal: Condition) -> Belief:
        """Whatever value it has, give it one that is known."""
        if self._supposed and goal not in self._habits and len(self.reasoner.cases(belief, variable)) > _FEW_CASES:
            self._habits[goal] = None
            raise _NewHabit
        outer = self._before_case
        self._before_case = len(self._wanted)
        try:
            return self._by_cases(belief, variable, partial(self._achieve, condition=goal))
        finally:
            self._before_case = outer

    def _by_cases(self, belief: Belief, variable: Variable, go_on: Callable[[Belief], Belief]) -> Belief:
        term = self.reasoner.term(variable)
        afterwards: list[Belief] = []
        for value, case in self.reasoner.cases(belief if term == HERE else self._somewhere(belief), variable):
            with _pushed(self._supposed, equals(term, value)), suppress(_Passed):
                try:
                    afterwards.append(go_on(self._short_of_goal(case)))
                except Unsure:
                    if term == HERE:
                        raise
                    self.doubts.append(all_of(self._supposed))
                    raise _Stuck from None
        if not afterwards:
            raise _Passed
        return reduce(Belief.shared_with, afterwards)

    def _somewhere(self, belief: Belief) -> Belief:
        """In a known room, so that the cases of another variable do not each have every room's."""
        for room in () if HERE in belief.values else (self.play.state.here, self._scenes.get(self._goal or WON)):
            with suppress(Unsure):
                return self._walk(belief, equals(HERE, room))
        return belief

    def _do(self, belief: Belief, operator: Operator, needs: Condition) -> Belief:
        """What a turn's own rules do comes of arriving somewhere, or else of waiting."""
        if operator.verb:
            return self._step(self._achieve(belief, needs), operator)
        fleeting = {each: each.variable for each in needs.leaves if isinstance(each, Get) and each.prop.transient}
        lasting = all_of(part for part in needs.conjuncts() if part.leaves.isdisjoint(fleeting))
        rooms = {each.entity for each in fleeting.values() if each and each.entity in self.analysis.zones.zone}
        for move in (each for room in self.analysis.zones.zone if rooms for each in self.walks.moves(room)):
            if move.to in rooms:
                with suppress(Unsure):
                    return self._do(belief, move.operator, lasting & move.guard & equals(HERE, move.room))
        if not (idle := self.analysis.grounding.nearly_idle):
            raise Unsure
        return self._step(self._achieve(belief, lasting), idle)

    def _step(self, belief: Belief, operator: Operator) -> Belief:
        turn = self._turn(belief, operator, to_the_end=(is_close := self._needs_watching()))
        return self._short_of_goal(turn.belief if is_close else self.walks.blurred(turn.belief))

    def _needs_watching(self) -> bool:
        """Whether anything that is wanted may change as turns pass."""
        subjects = (term for each in self._wanted for term in subjects_of(each) if term.variable not in self._landmarks)
        return (
            bool(self._bit(self._goal) & self.walks.drifting_landmarks)
            or self._goal is WON
            or any(map(self.walks.may_drift, subjects))
        )

    def _turn(self, belief: Belief, operator: Operator, to_the_end: bool = True) -> Turn:
        verb, action = operator.verb, operator.action
        may_be_redirected = verb and verb.redirect and verb.direct is ALWAYS
        if not (verb and action) or verb.free or may_be_redirected or not self._holds(belief, operator.scope):
            raise Unsure
        routines = With(operator.args, Call(verb.name)), *([Call(PASS_TURN)] if to_the_end else [])
        return Turn(self.reasoner, belief, routines)

    def _count(self, belief: Belief, operator: Operator, write: Write, literal: Literal) -> Belief:
        """Repeat a command that is sure to move a number the right way, for as long as it is not yet as wanted."""
        bounds = self.analysis.world.bounds[literal.variable.prop].get(literal.variable.entity)
        sign = 1 if literal.truth else -1
        if not bounds or literal.case(Const(bounds[-1 if literal.truth else 0]), self.analysis.known) is not ALWAYS:
            raise Unsure
        needs = self._needs(operator, write).conjuncts()
        belief = self._achieve(belief, all_of(part for part in needs if write.target not in part.leaves))
        belief = belief.without(lambda each: reads(each, write.target, False))
        for _ in range(_MOST_ROUNDS):
            turn = self._turn(belief.supposing(literal.test, not literal.truth), operator)
            changes = [(added, is_sure) for target, added, is_sure in turn.writes if target.may_be(*literal.variable)]
            amounts = [sign * added.fixed if isinstance(added, Const) else -1 for added, _ in changes]
            if min(amounts, default=0) <= 0 or not any(is_sure for _, is_sure in changes):
                break
            if (shared := belief.shared_with(self._short_of_goal(turn.belief))) == belief:
                return belief.supposing(literal.test, literal.truth)
            belief = shared
        raise Unsure

    def _room(self, belief: Belief) -> RoomId | None:
        here = belief.values.get(HERE)
        return here.fixed if isinstance(here, Const) else None

    def _walk(self, belief: Belief, goal: Condition) -> Belief:
        """Whatever may change on the way is forgotten; unless it is wanted, and then each step is followed."""
        if (start := self._room(belief)) is None:
            return self._by_cases(belief, position(self.analysis.world), partial(self._walk, goal=goal))
        self._count_try()
        blurred = self.walks.blurred(belief)
        moves, barred = self.walks.path(start, goal, blurred)
        if barred:
            ready = self._achieve(belief, barred.guard & equals(HERE, barred.room))
            return self._walk(self._step(ready, barred.operator), goal)
        wanted = (term for each in self._wanted for term in subjects_of(each) if term.variable not in self._landmarks)
        forgotten = set(belief.values).difference(blurred.values)
        if forgotten and not forgotten.isdisjoint(wanted):
            return reduce(self._step, [move.operator for move in moves], belief)
        return self._short_of_goal(blurred.having(HERE, moves[-1].to)) if moves else belief

    def _count_try(self) -> None:
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise _GivenUp


@contextmanager
def _pushed(stack: list[Condition], condition: Condition) -> Iterator[None]:
    stack.append(condition)
    try:
        yield
    finally:
        stack.pop()
