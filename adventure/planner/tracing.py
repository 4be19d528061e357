"""Symbolic execution: from an effect to the writes that it may make, each with the guard under which it does."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from adventure.model import effects
from adventure.model.conditions import (
    ALWAYS,
    NEVER,
    AtLeast,
    ByRoom,
    Condition,
    Defined,
    Filler,
    Not,
    OneOf,
    Opaque,
    Roll,
    all_of,
    any_of,
    draws,
    equals,
)
from adventure.model.effects import NOTHING, Effect, Origin
from adventure.model.outcomes import position
from adventure.model.properties import clamped
from adventure.model.struct import Struct
from adventure.model.terms import HERE, AnyVariable, Beyond, Const, Expression, Get, Here, Knowledge, Term, Unknown
from adventure.model.world import World

Target = AnyVariable


class Role(IntEnum):
    """Why a guard holds: a test chose this way; failing it is a refusal, or a setback; or it was sure to hold."""

    CHOICE, REFUSAL, SETBACK, CERTAINTY = range(1, 5)


class Later(Condition):
    """Tested once the player may have moved, so that the room where the turn began says nothing about it."""

    condition: Condition

    def negated(self) -> Condition:
        return Later(self.condition.negated())

    def own_leaves(self) -> Iterable[Expression]:
        return [self]


class Guard:
    """One conjunct on the way to a write. Writes that share the object share the moment when it was tested."""

    def __init__(
        self, condition: Condition, role: Role, writes_before: int, fork: tuple[object, object] | None
    ) -> None:
        self.condition = condition
        self.role = role
        self.writes_before = writes_before
        self.fork = fork
        #: Whether it can be tested before the turn starts.
        self.is_opening = False
        #: The same for all that are sure to agree, having the same condition and being tested at the same moment.
        self.identity: object = self


class Write(Struct):
    target: Target
    value: Term[object]
    adds: bool
    guards: tuple[Guard, ...] = ()
    previous: Term[object] | None = None  # the value that it replaces, if that is certain
    after_moving: bool = False
    origin: Origin | None = None
    may_repeat: bool = False  # within one turn

    @property
    def change(self) -> tuple[object, ...]:
        return self.target, self.value, self.adds

    @cached_property
    def signature(self) -> tuple[object, ...]:
        return self.target, self.value, self.adds, conditions_of(self.guards)


class Requirement(Struct):
    """A refusal that would take back the writes before it."""

    condition: Condition
    guards: tuple[Guard, ...]
    writes_before: int


class Trace(NamedTuple):
    writes: list[Write]
    late_requirements: list[Requirement]
    firings: list[tuple[Origin, tuple[Guard, ...]]]
    acceptance: tuple[Guard, ...]


def is_testable(expression: Expression) -> bool:
    """Whether play can work it out."""
    return not [leaf for leaf in expression.leaves if isinstance(leaf, (Later, Unknown))]


def is_fact(condition: Condition) -> bool:
    """Whether play can work it out, and with no dice."""
    return not [leaf for leaf in condition.leaves if isinstance(leaf, (Later, Unknown, Roll))]


def residue(condition: Condition, certain: Condition) -> Condition:
    """What is left of one condition where another holds at the same moment."""
    facts = _facts_in(certain)
    parts = condition.conjuncts()
    if any(_contradicts(part, fact) for part in _facts_in(condition) for fact in facts):
        return NEVER
    return all_of(part for part in parts if part not in facts) if any(part in facts for part in parts) else condition


@lru_cache(maxsize=1000)
def _facts_in(condition: Condition) -> list[Condition]:
    return list(filter(is_fact, condition.conjuncts()))


def _contradicts(one: Condition, other: Condition) -> bool:
    match (other, one) if type(one) is Not else (one, other):
        case AtLeast(term, Const(least)), Not(AtLeast(same, Const(limit))):
            return bool(limit <= least and term == same)
        case OneOf(term, values), OneOf(same, others):
            return term == same and values.isdisjoint(others)
        case test, Not(same):
            return test == same
    return False


def conditions_of(guards: Iterable[Guard]) -> tuple[Condition, ...]:
    return tuple([guard.condition for guard in guards if guard.role is not Role.CERTAINTY])


def are_exclusive(these: Iterable[Guard], those: Iterable[Guard]) -> bool:
    arms = dict([guard.fork for guard in these if guard.fork])
    return any(arms.get(fork[0], fork[1]) != fork[1] for guard in those if (fork := guard.fork))


def trace(world: World, effect: Effect, args: Sequence[Term[object]] = (), known: Knowledge | None = None) -> Trace:
    tracer = _Tracer(world, (known or Knowledge(world, world.definitions)).having(args))
    tracer.follow_to_the_end(effect)
    return Trace(tracer.writes, tracer.late_requirements, tracer.firings, tuple(tracer.path))


class _Tested:
    def __init__(self, condition: Condition, writes_before: int, after_moving: bool, moment: object = None) -> None:
        self.condition = condition
        self.writes_before = writes_before
        self.after_moving = after_moving
        self.moment = moment

    def negated(self) -> _Tested:
        return _Tested(self.condition.negated(), self.writes_before, self.after_moving, self.moment)


_UNTESTED = _Tested(ALWAYS, 0, False)


class _Arm:
    """How one way through a choice ends: what it requires, and what is then known."""

    def __init__(self, tests: list[Guard], guards: list[Guard], known: Knowledge, moved: bool) -> None:
        self._tests = tests
        self.values, self.truths, self.moved = known.values, known.truths, moved
        self.required: dict[Role, Condition] = {}
        for guard in guards:
            self.required[guard.role] = self.required.get(guard.role, ALWAYS) & guard.condition
        #: How it stops the command, if it always does.
        self.stop: Role | None = None
        if NEVER in self.required.values():
            self.stop = Role.SETBACK if Role.SETBACK in self.required else Role.REFUSAL

    @property
    def test(self) -> Condition:
        return all_of([guard.condition for guard in self._tests])


class _Tracer:
    def __init__(self, world: World, known: Knowledge) -> None:
        self.world = world
        self.position = position(world)
        self.known = known
        self._ignorant = known.having()
        self.path: list[Guard] = []
        self.writes: list[Write] = []
        self.late_requirements: list[Requirement] = []
        self.firings: list[tuple[Origin, tuple[Guard, ...]]] = []
        self.origin: Origin | None = None
        self.moved = False
        self._looping: list[Target] = []  # what an earlier time round a loop may have written

    def follow_to_the_end(self, effect: Effect) -> None:
        """If it is sure to be refused, nothing that it wrote stands."""
        guards = len(self.path)
        writes = len(self.writes)
        goes_on = effect is NOTHING or self.follow(effect)
        if not goes_on and all(guard.role is not Role.SETBACK for guard in self.path[guards:]):
            del self.writes[writes:]

    def follow(self, effect: Effect) -> bool:
        """False if the command is sure to stop here."""
        known = self.known
        match effect:  # the commonest first, and with no sub-patterns, which are slow
            case effects.Require():
                return self._require(effect.condition, Role.SETBACK if effect.stands else Role.REFUSAL)
            case effects.Steps():
                return all(map(self.follow, effect.steps))
            case effects.Display():
                return True
            case effects.FirstOf():
                moment = object()
                cases = ((self._test(test, moment), inner) for test, inner in effect.cases)
                return self._choose(cases, effect.otherwise)
            case effects.If():
                if (tested := self._test(effect.condition, object())).condition is NEVER:
                    return effect.otherwise is NOTHING or self.follow(effect.otherwise)
                return self._choose([(tested, effect.then)], effect.otherwise)
            case effects.Call():
                return self.follow(self.world.routines[effect.name])
            case effects.Set():
                self._write(effect.variable.located(known), effect.value.given(known))
            case effects.Add(variable, amount, afresh):
                self._add(variable.located(known), self._value(amount), afresh)
            case effects.Together():
                return self._together(effect)
            case effects.InRoom(cases):
                return self._in_room(effect)
            case effects.With(args, inner):
                outer = known.args
                known.args = tuple([_lasting(self._value(arg)) for arg in args])
                goes_on = self.follow(inner)
                known.args = outer
                return goes_on
            case effects.Repeated(inner):
                return self._repeat(inner)
            case effects.Attempt(inner):
                return self._attempt(inner)
            case effects.Authored(origin, inner):
                self.firings.append((origin, tuple(self.path)))
                outside, self.origin = self.origin, origin
                goes_on = self.follow(inner)
                self.origin = outside
                return goes_on
            case _:
                return self.follow(effect.unfold(known))
        return True

    def _test(self, condition: Condition, moment: object = None) -> _Tested:
        if condition.leaves:
            self._throw(condition)
        return _Tested(condition.given(self.known), len(self.writes), self.moved, moment)

    def _value[V](self, term: Term[V]) -> Term[V]:
        if term.leaves:
            self._throw(term)
        return term.given(self.known)

    def _throw(self, expression: Expression) -> None:
        for die in expression.leaves:
            if isinstance(die, Roll):  # whether it is thrown may turn on any other part
                self._write(draws(die.stream), Unknown(reads=(Opaque((expression, *self.known.args)),)))

    def _assume(self, tested: _Tested, role: Role, fork: tuple[object, object] | None = None) -> None:
        before, after_moving = tested.writes_before, tested.after_moving
        for reading in map(_reading, tested.condition.conjuncts()):
            condition = reading.condition
            guard = Guard(Later(condition) if after_moving and reading.is_placed else condition, role, before, fork)
            guard.is_opening = reading.is_plain and not after_moving and not self._was_written(reading, before)
            if tested.moment and reading.is_fact:
                guard.identity = guard.condition, guard.is_opening or tested.moment
            self.path.append(guard)
            since = self.writes[before:]
            if reading.is_steady and not (since and self._is_touched(condition, since)):
                learn(self.known, condition)

    def _was_written(self, reading: _Reading, writes_before: int) -> bool:
        earlier = [write.target for write in self.writes[:writes_before]] + self._looping
        alike = earlier if reading.is_placed else [each for each in earlier if each.prop in reading.properties]
        return bool(alike) and any(self._reads(reading.condition, target) for target in set(alike))

    def _is_touched(self, condition: Condition, writes: list[Write]) -> bool:
        return any(self._reads(condition, each.target) and not are_exclusive(each.guards, self.path) for each in writes)

    def _reads(self, expression: Expression, target: Target) -> bool:
        return reads(expression, target, target.variable == self.position)

    def _require(self, condition: Condition, role: Role) -> bool:
        tested = self._test(condition)
        if tested.condition is ALWAYS:
            # The relaxation must still see it as something to be brought about.
            for each in (
                condition.given(self._ignorant.having(self.known.args)).conjuncts() if self.known.values else ()
            ):
                self.path.append(Guard(Later(each) if self.moved else each, Role.CERTAINTY, 0, None))
            return True
        if role is Role.REFUSAL and self.writes:
            self.late_requirements.append(Requirement(tested.condition, tuple(self.path), len(self.writes)))
        self._assume(tested, role)
        return tested.condition is not NEVER

    def _add(self, target: Target, amount: Term[int], afresh: bool) -> None:
        bounds = self.world.bounds[target.prop].get(target.variable.entity) if target.variable else None
        if afresh and bounds and isinstance(amount, Const):
            self._write(target, Const(clamped(amount.fixed, bounds)))
        elif afresh:
            self._write(target, Unknown(reads=(amount,)))
        elif amount != Const(0):
            self._write(target, amount, adds=True)

    def _write(self, target: Target, value: Term[object], adds: bool = False) -> None:
        if target.prop.memory:
            return
        is_move = target.variable == self.position
        subject = HERE if is_move else target
        previous = self.known.values.get(subject)
        may_repeat = target in self._looping
        self.writes.append(Write(target, value, adds, tuple(self.path), previous, self.moved, self.origin, may_repeat))
        self._forget(target)
        if isinstance(value, Const) and not adds and all(map(_is_steady, target.leaves)):
            self.known.values = {**self.known.values, subject: value}

    def _forget(self, target: Target) -> None:
        known = self.known
        self.moved |= (is_move := target.variable == self.position)
        known.values = {term: value for term, value in known.values.items() if not reads(term, target, is_move)}
        known.truths = {test: truth for test, truth in known.truths.items() if not reads(test, target, is_move)}

    def _arm(self, tested: _Tested, fork: tuple[object, object] | None, effect: Effect) -> _Arm:
        known = self.known
        start = len(self.path)
        before = known.values, known.truths, self.moved
        self._assume(tested, Role.CHOICE, fork)
        inside = len(self.path)
        self.follow_to_the_end(effect)
        arm = _Arm(self.path[start:inside], self.path[inside:], known, self.moved)
        del self.path[start:]
        known.values, known.truths, self.moved = before
        return arm

    def _choose(self, cases: Iterable[tuple[_Tested, Effect]], otherwise: Effect) -> bool:
        start = len(self.path)
        arms: list[_Arm] = []
        passed_over: list[tuple[_Tested, object]] = []
        for tested, effect in cases:
            if tested.condition is ALWAYS:
                otherwise = effect
                break
            if tested.condition is not NEVER:
                negations = self.path[start:]
                self.path[start:] = self._narrowed(self.path[start:], passed_over, tested)
                arms.append(self._arm(tested, (fork := object(), True), effect))
                self.path[start:] = negations
                passed_over.append((tested, fork))
                self._assume(tested.negated(), Role.CHOICE, (fork, False))
        if not arms:
            return self.follow(otherwise)
        last = self._arm(_UNTESTED, None, otherwise)
        del self.path[start:]
        required, stop = last.required, last.stop
        for arm in reversed(arms):
            required = _either(arm, required, stop)
            stop = stop and arm.stop
        return self._join([*arms, last], required)

    def _narrowed(
        self, negations: list[Guard], passed_over: list[tuple[_Tested, object]], tested: _Tested
    ) -> list[Guard]:
        """That each earlier case failed, less what this one's holding says of that already."""
        narrowed: dict[object, list[Guard]] = {}
        for earlier, fork in passed_over if not tested.after_moving else ():
            if (left := residue(earlier.condition, tested.condition)) is not earlier.condition:
                role = Role.CERTAINTY if left is NEVER else Role.CHOICE
                narrowed[fork] = [guard := Guard(left.negated(), role, earlier.writes_before, (fork, False))]
                guard.is_opening = left is not NEVER and all(
                    each.is_opening for each in negations if each.fork == guard.fork
                )
        kept = [guard for guard in negations if not (guard.fork and guard.fork[0] in narrowed)]
        return kept + [guard for guards in narrowed.values() for guard in guards]

    def _join(self, arms: list[_Arm], required: dict[Role, Condition]) -> bool:
        known = self.known
        for role, condition in required.items():
            self.path += [Guard(each, role, len(self.writes), None) for each in condition.conjuncts()]
        if not (arms := [arm for arm in arms if not arm.stop]):
            return False
        first, *others = arms
        known.values, known.truths, self.moved = first.values, first.truths, first.moved
        for arm in others:
            known.values = dict(known.values.items() & arm.values.items())
            known.truths = dict(known.truths.items() & arm.truths.items())
            self.moved |= arm.moved
        return True

    def _together(self, effect: effects.Together) -> bool:
        tests = [self._test(condition) for condition, _ in effect.cases]
        overridden = any_of(tests[index].condition for index in sorted(effect.overriding))
        deed = self._choose([(_Tested(overridden, len(self.writes), self.moved), effect.override)], effect.deed)
        cases = [(test, case.effect) for test, case in zip(tests, effect.cases, strict=True)]
        return deed and all(self._choose([case], NOTHING) for case in cases if case[0].condition is not NEVER)

    def _in_room(self, effect: effects.InRoom) -> bool:
        if isinstance(here := HERE.given(self.known), Const):
            return self.follow(effect.cases.get(here.fixed, NOTHING))
        fork = object()
        moved = self.moved
        arms = {
            room: self._arm(_Tested(equals(HERE, room), len(self.writes), moved), (fork, room), inner)
            for room, inner in effect.cases.items()
        }
        required: dict[Role, Condition] = {}
        for role in Role:
            if cases := {room: arm.required[role] for room, arm in arms.items() if role in arm.required}:
                required[role] = Later(ByRoom(cases, ALWAYS)) if moved else ByRoom(cases, ALWAYS)
        return self._join([self._arm(_UNTESTED, None, NOTHING), *arms.values()], required)

    def _repeat(self, effect: Effect) -> bool:
        """Follow it again and again, with all that it has written forgotten, until it writes nothing new."""
        known = self.known
        guards, writes = len(self.path), len(self.writes)
        late, firings = len(self.late_requirements), len(self.firings)
        forgotten: set[Target] = set()
        while True:
            before = known.values, known.truths, self.moved
            goes_on = self.follow(effect)
            if not (new := dict.fromkeys(each.target for each in self.writes[writes:] if each.target not in forgotten)):
                return goes_on
            del self.path[guards:], self.writes[writes:], self.late_requirements[late:], self.firings[firings:]
            known.values, known.truths, self.moved = before
            forgotten.update(new)
            self._looping += new
            for target in new:
                self._forget(target)

    def _attempt(self, effect: Effect) -> bool:
        writes = len(self.writes)
        arm = self._arm(_UNTESTED, None, effect)
        if Role.SETBACK not in arm.required:
            return self._join([arm], arm.required)
        for write in self.writes[writes:]:
            self._forget(write.target)
        allowed = arm.required[Role.SETBACK].negated() | arm.required.get(Role.REFUSAL, ALWAYS)
        self.path += [Guard(each, Role.REFUSAL, len(self.writes), None) for each in allowed.conjuncts()]
        return True


class _Reading:
    """What a test reads. Many commands make the same test, and what is worked out about it then serves them all."""

    def __init__(self, condition: Condition) -> None:
        self.condition = condition
        leaves = condition.leaves
        self.properties = {leaf.prop for leaf in leaves if isinstance(leaf, Get)}
        self.is_placed = bool([leaf for leaf in leaves if isinstance(leaf, (Here, Defined))])
        self.is_plain = is_plain(condition)
        self.is_steady = self.is_plain or all(map(_is_steady, leaves))
        self.is_fact = is_fact(condition)


_reading = lru_cache(maxsize=1000)(_Reading)


def learn(known: Knowledge, condition: Condition) -> None:
    match condition:
        case OneOf(Get() | Here() as term, values) if len(values) == 1:
            known.values = {**known.values, term: Const(*values)}
        case Not(OneOf(Get(prop) as term, values)) if prop.values is bool and values == {True}:
            known.values = {**known.values, term: Const(False)}
        case Not(test):
            known.truths = {**known.truths, test: False}
        case _:
            known.truths = {**known.truths, condition: True}


def _either(arm: _Arm, rest: dict[Role, Condition], rest_stop: Role | None) -> dict[Role, Condition]:
    """What it takes to get past a choice between this arm and the rest."""
    if arm.stop and rest_stop:
        return {Role.SETBACK if Role.SETBACK in (*arm.required, *rest) else Role.REFUSAL: NEVER}
    if stop := arm.stop or rest_stop:
        test, required = (arm.test.negated(), rest) if arm.stop else (arm.test, arm.required)
        return {**required, stop: test & required.get(stop, ALWAYS)}
    test = arm.test if arm.required or rest else ALWAYS
    return {
        role: (test.negated() | arm.required.get(role, ALWAYS)) & (test | rest.get(role, ALWAYS))
        for role in sorted({*arm.required, *rest})
    }


def _lasting(term: Term[object]) -> Term[object]:
    """An argument keeps its value, whatever is written afterwards."""
    return term if isinstance(term, (Const, Here, Beyond, Unknown)) else Unknown(reads=(term,))


def is_plain(condition: Condition) -> bool:
    return not [leaf for leaf in condition.leaves if isinstance(leaf, (Unknown, Roll))]


def _is_steady(leaf: Expression) -> bool:
    """Whether it stands for the same value each time that it is met."""
    return isinstance(leaf, Filler) or not isinstance(leaf, (Unknown, Roll))


def reads(expression: Expression, target: Target, is_move: bool) -> bool:
    for leaf in expression.leaves:
        if isinstance(leaf, Get):
            if leaf.prop is target.prop and (
                not (leaf.variable and target.variable) or leaf.variable == target.variable
            ):
                return True
        elif isinstance(leaf, Defined) or (is_move and isinstance(leaf, Here)):
            return True
    return False
