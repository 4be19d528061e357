"""Each course that a routine may take, when only the variables of a pattern are known.

Whatever else a test turns on, it may go either way. So the real course is always among these.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import IntEnum
from functools import partial
from typing import NamedTuple, cast

from adventure.model import effects
from adventure.model.amounts import span
from adventure.model.conditions import ALWAYS, NEVER, AllOf, AnyOf, Condition, Not, any_of
from adventure.model.effects import NOTHING, Effect
from adventure.model.graph import RoomId
from adventure.model.outcomes import OUTCOME, WON, position
from adventure.model.properties import AnyProperty, Variable, clamped
from adventure.model.terms import HERE, Const, Knowledge, Term, Unknown
from adventure.model.things import Thing
from adventure.planner.beliefs import Unsure
from adventure.planner.patterns import ANY, Gauge, Shift, Tracker, Vague
from adventure.planner.scripts import Args, Script
from adventure.planner.tracing import Target

_MOST_COURSES = 2000
_MOST_SHIFTS = 8


class Guess(Condition):
    """That a value which is not known is the one that a course took it for."""

    term: Term[object]


class Stage(IntEnum):
    GOING, SET_BACK, WON = range(3)


class Change(NamedTuple):
    variable: Variable
    value: Hashable
    #: As much of that as the pattern keeps.
    kept: Hashable


class Course(NamedTuple):
    room: RoomId
    changes: frozenset[Change] = frozenset()
    shifts: tuple[tuple[Variable, Shift], ...] = ()
    stage: Stage = Stage.GOING

    def change_to(self, variable: Variable) -> Change | None:
        return next((each for each in self.changes if each.variable == variable), None)

    def having(self, change: Change) -> Course:
        return self._replace(changes=self.changes - {self.change_to(change.variable)} | {change})


#: Each with what it takes for granted. Those conditions share parts, so they are nested and never flattened.
Courses = dict[Course, Condition]
Step = Callable[[Course], Courses]
Writing = effects.Set[Hashable, object] | effects.Add[Hashable]


class Explorer:
    """From the `values` of one state. A course that is refused or loses the game is left out."""

    def __init__(self, script: Script, pattern: dict[Variable, Tracker], values: dict[Variable, Hashable]) -> None:
        self.script, self.analysis, self.world = script, script.analysis, script.analysis.world
        self.pattern, self.values = pattern, values
        #: All that the courses depend on. A property stands for a write to some variable of it.
        self.consulted: set[Variable | AnyProperty] = set()
        self.steps = 0
        self._watched = {each for each, value in values.items() if not pattern[each].is_past_telling(value)}
        self._knowledge: dict[Course, Knowledge] = {}

    def courses(self, start: Course, routine: Effect) -> Courses:
        return _resumed(self._follow(routine, (), start))

    def _known(self, course: Course, args: Args) -> Knowledge:
        if course not in self._knowledge:
            known = self._knowledge[course] = Knowledge(self.world, self.world.definitions)
            values = {**self.values, **{each.variable: each.value for each in course.changes}}
            known.values = {HERE: Const(course.room)}
            known.constant = partial(self._read, values)
            for variable, tracker in self.pattern.items():
                known.truths |= tracker.truths(values[variable])
        known = self._knowledge[course]
        known.args = args
        return known

    def _read(self, values: Mapping[Variable, Hashable], variable: Variable) -> Term[object] | None:
        if variable.prop.memory:
            return None
        if variable.prop.transient or variable == OUTCOME:
            value = values.get(variable, variable.prop.default)
        else:
            self.consulted.add(variable)
            if variable not in values:
                return self.analysis.known.constant(variable)
            value = values[variable]
        return None if isinstance(value, (Vague, range)) else Const(value)

    def _follow(self, effect: Effect, args: Args, course: Course) -> Courses:
        if (effect := self.script.in_room(effect, args, course.room)) is NOTHING:
            return _passed(course)
        self.steps += 1
        match effect:
            case effects.Steps():
                return _in_turn(_passed(course), (self._doing(step, args) for step in effect.steps))
            case effects.Require():
                otherwise = _set_back if effect.stands else _dropped
                return self._choose([(self._test(effect.condition, course), _passed)], otherwise, course)
            case effects.FirstOf():
                cases = ((self._test(test, course), self._doing(inner, args)) for test, inner in effect.cases)
                return self._choose(cases, self._doing(effect.otherwise, args), course)
            case effects.Set():
                return self._write(effect, effect.value, args, course)
            case effects.Add():
                return self._write(effect, effect.amount, args, course)
            case effects.Together():
                return self._together(effect, args, course)
            case effects.Repeated():
                return self._repeat(effect.effect, args, course)
            case effects.With():
                values = [arg.given(self._known(course, args)) for arg in effect.args]
                lasting = (each if isinstance(each, (Const, Unknown)) else Unknown(reads=(each,)) for each in values)
                return self._follow(effect.effect, tuple(lasting), course)
            case effects.Attempt():
                return _resumed(self._follow(effect.effect, args, course))
        raise NotImplementedError

    def _test(self, condition: Condition, course: Course) -> Condition:
        return condition if condition is ALWAYS else condition.given(self._known(course, ()))

    def _doing(self, effect: Effect, args: Args) -> Step:
        return partial(self._follow, effect, args)

    def _choose(self, cases: Iterable[tuple[Condition, Step]], otherwise: Step, course: Course) -> Courses:
        found = Courses()
        passed_over: Condition = ALWAYS
        for test, step in cases:
            if test is ALWAYS:
                otherwise = step
                break
            if test is not NEVER:
                _merge(found, step(course), _both(passed_over, test))
                passed_over = _both(passed_over, Not(test))
        return otherwise(course) if passed_over is ALWAYS else _merge(found, otherwise(course), passed_over)

    def _together(self, effect: effects.Together, args: Args, course: Course) -> Courses:
        tests = [
            self._test(condition, course) if index in effect.overriding or self._may_tell(rule, args) else NEVER
            for index, (condition, rule) in enumerate(effect.cases)
        ]
        overriding = any_of(tests[index] for index in sorted(effect.overriding)), self._doing(effect.override, args)
        rules = (
            partial(self._choose, [(test, self._doing(case.effect, args))], _passed)
            for test, case in zip(tests, effect.cases, strict=True)
            if test is not NEVER
        )
        return _in_turn(self._choose([overriding], self._doing(effect.deed, args), course), rules)

    def _may_tell(self, effect: Effect, args: Args) -> bool:
        """Whether it can make any difference to what is known."""
        if (written := self.script.footprint(effect, args)) is None or not written.isdisjoint(self._watched):
            return True
        self.consulted |= written
        return False

    def _repeat(self, rules: Effect, args: Args, course: Course) -> Courses:
        """In any order, until none need hold."""
        ends, met = Courses(), _passed(course)
        for each in (queue := [course]):
            if each.stage is not Stage.GOING:
                ends[each] = met[each]
                continue
            live = self.script.in_room(rules, args, each.room)
            cases = live.cases if isinstance(live, effects.Together) else ()
            tests = [self._test(condition, each) for condition, _ in cases]
            if not any(test is ALWAYS for test in tests):
                ends[each] = met[each]
            for test, case in zip(tests, cases, strict=True):
                courses = self._follow(case.effect, args, each) if test is not NEVER else {}
                new = {after: premise for after, premise in courses.items() if after not in met}
                _merge(met, new, _both(met[each], test))
                queue += new
        return ends

    def _write(self, effect: Writing, term: Term[object], args: Args, course: Course) -> Courses:
        known = self._known(course, args)
        target, term = effect.variable.located(known), term.given(known)
        premise = ALWAYS if isinstance(term, Const) else Guess(term)
        if not (variable := target.variable):
            return _passed(self._after_any(course, target))
        if variable == OUTCOME:
            return _passed(course._replace(stage=Stage.WON)) if term == Const(WON.value) else {}
        if variable == position(self.world):
            return {course._replace(room=room): premise for room in self._rooms(term)}
        if not variable.prop.transient:
            self.consulted.add(variable)
            if variable not in self.pattern:
                return _passed(course)
        old, tracker = self._now(course, variable), self.pattern.get(variable)
        if isinstance(tracker, Gauge):
            shifts = tracker.shifts(cast(range, old.value) if _adds(effect) else None, *span(term, self.world))
            return {_shifted(course, variable, band, shift): premise for band, shift in shifts}
        new = self._written(effect, old, term.fixed) if isinstance(term, Const) else ANY
        kept = tracker.after(old.kept, new) if tracker else new
        if isinstance(kept, Vague) and kept is self.values.get(variable):  # many such must not make many courses
            return _passed(course._replace(changes=course.changes - {old}))
        return {course.having(Change(variable, new, kept)): premise}

    def _written(self, effect: Writing, old: Change, value: Hashable) -> Hashable:
        prop, entity = old.variable
        if isinstance(effect, effects.Add):
            if not isinstance(base := old.value if _adds(effect) else 0, int):
                return ANY
            total, bounds = base + cast(int, value), self.world.bounds[prop].get(entity)
            return clamped(total, bounds) if bounds else total
        is_nested = isinstance(value, Thing) and value is not self.world.player and getattr(entity, "can_hold", False)
        return ANY if is_nested else value  # or two might each be taken to hold the other

    def _now(self, course: Course, variable: Variable) -> Change:
        value = self.values.get(variable, variable.prop.default)
        return course.change_to(variable) or Change(variable, value, value)

    def _rooms(self, value: Term[object]) -> Iterable[RoomId]:
        if isinstance(value, Const):
            return [] if value.fixed is None else [value.fixed]
        return filter(value.may_be if isinstance(value, Unknown) else None, self.world.graph.ids())

    def _after_any(self, course: Course, target: Target) -> Course:
        """A write to one of several variables."""
        self.consulted.add(target.prop)
        hit = [variable for variable in self.pattern if target.may_be(*variable)]
        if target.prop.transient or target.may_be(*position(self.world)):
            raise Unsure
        for variable in hit:
            if isinstance(self.pattern[variable], Gauge):
                raise Unsure
            self.consulted.add(variable)
            course = course.having(Change(variable, ANY, ANY))
        return course


def _resumed(courses: Courses) -> Courses:
    """After a setback, play goes on."""
    found = Courses()
    for course, premise in courses.items():
        stage = Stage.GOING if course.stage is Stage.SET_BACK else course.stage
        _merge(found, _passed(course._replace(stage=stage)), premise)
    return found


def _adds(effect: Writing) -> bool:
    return isinstance(effect, effects.Add) and not effect.afresh


def _shifted(course: Course, counter: Variable, band: range, shift: Shift) -> Course:
    """One that keeps changing within a turn is taken to end as well as it could, so that a loop comes to an end."""
    shifts = course.shifts
    if sum(each == counter for each, _ in shifts) >= _MOST_SHIFTS:
        shift = shift._replace(adds=False, amount=shift.best)
        shifts = tuple(each for each in shifts if each[0] != counter)
    return course.having(Change(counter, band, band))._replace(shifts=(*shifts, (counter, shift)))


def _in_turn(courses: Courses, steps: Iterable[Step]) -> Courses:
    for step in steps:
        before, courses = courses, Courses()
        for course, premise in before.items():
            _merge(courses, (step if course.stage is Stage.GOING else _passed)(course), premise)
    return courses


def _merge(courses: Courses, more: Courses, premise: Condition) -> Courses:
    for course, own in more.items():
        whole, other = _both(premise, own), courses.get(course)
        courses[course] = whole if other is None or whole is ALWAYS else AnyOf((other, whole))
    if len(courses) > _MOST_COURSES:
        raise Unsure
    return courses


def _both(first: Condition, second: Condition) -> Condition:
    return second if first is ALWAYS else first if second is ALWAYS else AllOf((first, second))


def _passed(course: Course) -> Courses:
    return {course: ALWAYS}


def _set_back(course: Course) -> Courses:
    return {course._replace(stage=Stage.SET_BACK): ALWAYS}


def _dropped(course: Course) -> Courses:
    return {}
