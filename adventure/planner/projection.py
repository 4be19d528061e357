"""The game with all but the variables of a pattern forgotten. It allows all that the real game does, and more."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from operator import itemgetter
from typing import NamedTuple, cast

from adventure.model.conditions import ALWAYS, NEVER, Condition
from adventure.model.graph import RoomId
from adventure.model.outcomes import OUTCOME, WON, position
from adventure.model.properties import AnyProperty, Variable
from adventure.model.terms import Const, Get, Knowledge
from adventure.planner.budget import Budget
from adventure.planner.courses import Change, Course, Explorer, Stage
from adventure.planner.grounding import Operator
from adventure.planner.patterns import ANY, Gauge, Shift, Tracker, Vague, roughest
from adventure.planner.relevance import Literal
from adventure.planner.scripts import Script
from adventure.planner.tracing import Write
from adventure.runtime.play import Play

_MOVES_AN_ACTION = 3
_BYTES_A_VIEW = 1500
Values = tuple[Hashable, ...]
Levels = tuple[int, ...]
Consulted = frozenset[Variable | AnyProperty]


class View(NamedTuple):
    """A state, as far as the pattern follows it. A gauge's level is apart, so that one view serves for all levels."""

    room: RoomId
    values: Values


class Result(NamedTuple):
    """Of one course of a command, or of the turn that follows it. Variables and gauges go by their positions."""

    operators: tuple[Operator, ...]
    course: Course
    premise: Condition = ALWAYS
    changes: tuple[tuple[int, Hashable], ...] = ()
    shifts: tuple[tuple[int, Shift], ...] = ()
    fleeting: frozenset[Change] = frozenset()
    wins: bool = False

    @property
    def operator(self) -> Operator | None:
        return self.operators[0] if self.operators else None

    @property
    def likeness(self) -> tuple[object, ...]:
        return self.course.room, self.changes, self.shifts, self.fleeting, self.wins

    def applied(self, values: Values, levels: Levels) -> tuple[Values, Levels] | None:
        if self.shifts:
            shifted = list(levels)
            for gauge, shift in self.shifts:
                if (level := shift.applied(shifted[gauge])) is None:
                    return None
                shifted[gauge] = level
            levels = tuple(shifted)
        if self.changes:
            changed = list(values)
            for index, value in self.changes:
                changed[index] = value
            values = tuple(changed)
        return values, levels


class Move(NamedTuple):
    """A command, and then the turn unless that has won. One with no operators is waiting."""

    results: tuple[Result, ...]
    view: View
    levels: Levels

    @property
    def wins(self) -> bool:
        return self.results[-1].wins


class _Memo:
    """The results that were found by consulting the same variables, by the values of those."""

    def __init__(self, consulted: Consulted, positions: list[int]) -> None:
        self.consulted, self.positions = consulted, positions
        self.key: Callable[[Values], Hashable] = itemgetter(slice(0), *positions)
        self.results: dict[Hashable, list[Result]] = {}

    def where_unknown(self, position: int) -> _Memo:
        """What still holds, now that one of those is followed more closely."""
        memo = _Memo(self.consulted, list(dict.fromkeys([*self.positions, position])))
        for key, results in self.results.items():
            values = dict(zip(self.positions, key[1:] if isinstance(key, tuple) else (), strict=True))
            if values.setdefault(position, ANY) is ANY:
                memo.results[(), *values.values()] = results
        return memo


Found = tuple[list[Result], Consulted]


class Projection:
    def __init__(self, script: Script, pattern: Iterable[Tracker]) -> None:
        self.script = script
        self.analysis = script.analysis
        #: Each in the order of `View.values`, or of the levels.
        self.pattern: dict[Variable, Tracker] = {}
        self.gauges: dict[Variable, Gauge] = {}
        self._positions: dict[Variable, int] = {}
        self._actions = self._moves = 0
        self._memos: dict[Hashable, list[_Memo]] = {}
        operators = self.analysis.grounding.operators
        self._movers = [each for each in operators if any(map(self._always_tells, each.writes))]
        for tracker in pattern:
            self.follow(tracker)

    def _always_tells(self, write: Write) -> bool:
        if write.target.variable == OUTCOME:
            return write.value == Const(WON.value)
        return write.target.prop.transient or write.target.may_be(*position(self.analysis.world))

    def follow(self, tracker: Tracker) -> None:
        variable = tracker.variable
        index = self._positions.setdefault(variable, len(self.pattern))
        self.pattern[variable] = tracker
        gauges = {each: how for each, how in self.pattern.items() if isinstance(how, Gauge)}
        if list(gauges)[: len(self.gauges)] != list(self.gauges):
            self._memos.clear()  # their positions have changed
        self.gauges = gauges
        for memos in self._memos.values():
            stale = [each for each in memos if not each.consulted.isdisjoint((variable, variable.prop))]
            memos[:] = [each for each in memos if each not in stale]
            if tracker.is_past_telling(ANY):
                memos += [each.where_unknown(index) for each in stale if variable in each.consulted]

    def refinement(self, variable: Variable, literal: Literal | None) -> Tracker | None:
        """The next closer way of following a variable that can tell whether that holds; or, given none, its value."""
        if tracker := self.pattern.get(variable):
            return tracker.refined(literal)
        return roughest(self.analysis, variable, literal)

    def best_levels(self, view: View) -> Levels:
        bands = (cast(range, view.values[self._positions[counter]]) for counter in self.gauges)
        return tuple(gauge.levels(band)[1] for gauge, band in zip(self.gauges.values(), bands, strict=True))

    def start(self, play: Play) -> Move:
        get = play.state.get
        values = tuple(tracker.at_first(get(*variable)) for variable, tracker in self.pattern.items())
        levels = tuple(gauge.sign * get(*counter) for counter, gauge in self.gauges.items())
        return Move((), View(play.state.here, values), levels)

    def pay(self, budget: Budget, views: int) -> None:
        actions, self._moves = divmod(self._moves, _MOVES_AN_ACTION)
        actions, self._actions = actions + self._actions, 0
        budget.spend(actions, _BYTES_A_VIEW * views)

    def moves(self, view: View, levels: Levels) -> Iterator[Move]:
        """A command that changes nothing in the pattern is as good as waiting, which is always allowed."""
        commands = [Result((), Course(view.room)), *self._recalled(None, view, self._of_movers)[0]]
        for tracker, value in zip(self.pattern.values(), view.values, strict=True):
            if not tracker.is_past_telling(value):
                commands += self._recalled(tracker.variable, view, self._of_writers)[0]
        for command in commands:
            if not (done := command.applied(view.values, levels)):
                continue
            midway = View(command.course.room, done[0])
            if command.wins:
                yield Move((command,), midway, done[1])
                continue
            for turn in self._recalled(command.fleeting, midway, self._of_turn)[0]:
                self._moves += 1
                if ended := turn.applied(*done):
                    yield Move((command, turn), View(turn.course.room, ended[0]), ended[1])

    def _recalled[K: Hashable](self, subject: K, view: View, find: Callable[[K, View], Found]) -> Found:
        memos = self._memos.get(key := (subject, view.room)) or self._memos.setdefault(key, [])
        for memo in memos:
            if (results := memo.results.get(memo.key(view.values))) is not None:
                return results, memo.consulted
        results, consulted = find(subject, view)
        if not any(each.consulted == consulted for each in memos):
            memos.append(_Memo(consulted, [index for each, index in self._positions.items() if each in consulted]))
        memo = next(each for each in memos if each.consulted == consulted)
        memo.results[memo.key(view.values)] = results
        return results, consulted

    def _of_movers(self, _: None, view: View) -> Found:
        return self._of_all(self._movers, view)

    def _of_writers(self, variable: Variable, view: View) -> Found:
        """An operator that only begins as another does is left to that one."""
        tracker, value = self.pattern[variable], view.values[self._positions[variable]]
        known = self.analysis.known.having(here=view.room)
        if not isinstance(value, (Vague, range)):
            known.values[Get(variable.prop, Const(variable.entity))] = Const(value)
        may_hold = cache(lambda condition: condition.given(known) is not NEVER)
        achievers = self.analysis.grounding.achievers(variable)
        writers = dict.fromkeys(
            operator
            for operator, write in achievers
            if operator.verb and all(map(may_hold, operator.scope.conjuncts())) and write in operator.own_writes
            if _may_change(tracker, value, write, known) and operator not in self._movers
        )
        self._actions += 1 + len(achievers) // 20
        results, consulted = self._of_all(writers, view)
        return results, consulted | {variable}

    def _of_all(self, operators: Iterable[Operator], view: View) -> Found:
        found = [self._recalled(operator, view, self._of_command) for operator in operators]
        unlike: dict[Hashable, Result] = {}
        for result in (result for results, _ in found for result in results):
            alike = unlike.get(key := result.likeness)
            unlike[key] = alike._replace(operators=alike.operators + result.operators) if alike else result
        unlike.pop(Result((), Course(view.room)).likeness, None)
        self._actions += len(found) // 10
        return list(unlike.values()), Consulted().union(*[consulted for _, consulted in found])

    def _of_command(self, operator: Operator, view: View) -> Found:
        return self._explored(operator, Course(view.room), view)

    def _of_turn(self, fleeting: frozenset[Change], view: View) -> Found:
        return self._explored(self.analysis.grounding.tick, Course(view.room, fleeting), view)

    def _explored(self, operator: Operator, start: Course, view: View) -> Found:
        explorer = Explorer(self.script, self.pattern, dict(zip(self.pattern, view.values, strict=True)))
        gauges = list(self.gauges)
        results = []
        for course, premise in explorer.courses(start, self.script.of(operator)).items():
            fleeting = frozenset(each for each in course.changes if each.variable.prop.transient)
            kept = sorted((self._positions[each.variable], each.kept) for each in course.changes - fleeting)
            changes = tuple((index, value) for index, value in kept if view.values[index] != value)
            shifts = tuple((gauges.index(counter), shift) for counter, shift in course.shifts)
            operators = operator, *operator.borrowers
            results.append(Result(operators, course, premise, changes, shifts, fleeting, course.stage is Stage.WON))
        self._actions += 1 + explorer.steps // 2
        return results, frozenset(explorer.consulted)


def _may_change(tracker: Tracker, value: Hashable, write: Write, known: Knowledge) -> bool:
    new = write.value if write.after_moving or isinstance(write.value, Get) else write.value.given(known)
    if write.adds or not isinstance(new, Const):
        return True
    return (tracker.after(value, new.fixed) if isinstance(value, Vague) else new.fixed) != value
