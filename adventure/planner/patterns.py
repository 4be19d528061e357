"""A pattern: the few variables that a projection follows, and how closely it follows each.

Each starts as roughly as it can, since a rough value stands for many states, and is refined when that proves too rough.
"""

from bisect import bisect_right
from collections.abc import Hashable, Iterator
from itertools import pairwise
from typing import NamedTuple, cast

from adventure.model.conditions import ALWAYS, NEVER, AtLeast, OneOf, Test
from adventure.model.properties import Sort, Variable
from adventure.model.terms import Const, Expression
from adventure.planner.analysis import Analysis
from adventure.planner.relevance import Literal

_MOST_PLACES = 2
_UNBOUNDED = range(-(10**15), 10**15)


class Vague:
    """A value that stands for many."""


#: Any value at all; and any place but those that a thing is to be carried to.
ANY, ADRIFT = Vague(), Vague()


class Tracker:
    """How one variable is followed."""

    def __init__(self, analysis: Analysis, variable: Variable) -> None:
        self.analysis, self.variable = analysis, variable

    def at_first(self, value: Hashable) -> Hashable:
        return value

    def after(self, old: Hashable, new: Hashable) -> Hashable:
        """What is kept of a value that is written."""
        return new

    def is_past_telling(self, value: Hashable) -> bool:
        """Whether it has this value for good, whatever is written."""
        return False

    def truths(self, value: Hashable) -> dict[Expression, bool]:
        """What is known of a value that stands for several."""
        return {}

    def refined(self, literal: Literal | None) -> Tracker | None:
        """So that it can tell whether that holds; or, given none, what its value is."""
        return None


class Exact(Tracker):
    """Every value is kept as it is."""


class Loose(Tracker):
    """Once it has changed it may be anything, as in the delete relaxation. So there is nothing to gain by undoing."""

    def after(self, old: Hashable, new: Hashable) -> Hashable:
        return old if old == new else ANY

    def is_past_telling(self, value: Hashable) -> bool:
        return value is ANY

    def refined(self, literal: Literal | None) -> Tracker | None:
        return Exact(self.analysis, self.variable)


class Carried(Loose):
    """A place. Once the player has held the thing it may be anywhere, but must still be brought to any `aim`."""

    def __init__(self, analysis: Analysis, variable: Variable, aim: Literal | None = None) -> None:
        super().__init__(analysis, variable)
        self.aim = aim
        self._places = set[Hashable]()

    def at_first(self, value: Hashable) -> Hashable:
        return self.after(value, value) if value is self.analysis.world.player else value

    def after(self, old: Hashable, new: Hashable) -> Hashable:
        if old is ANY or new is ANY:
            return ANY
        if old == new and new is not self.analysis.world.player:
            return old
        if old is not ADRIFT and new is not self.analysis.world.player and self._has_room_for(new):
            return new
        case = self.aim.case(Const(new), self.analysis.known) if self.aim else ALWAYS
        return ANY if case is ALWAYS else ADRIFT if case is NEVER else new

    def _has_room_for(self, place: Hashable) -> bool:
        """What can be sent all over the map is not worth following there."""
        if len(self._places) < _MOST_PLACES:
            self._places.add(place)
        return place in self._places

    def truths(self, value: Hashable) -> dict[Expression, bool]:
        return {self.aim.test: False} if self.aim and value is ADRIFT else {}

    def refined(self, literal: Literal | None) -> Tracker | None:
        in_hand = Const(self.analysis.world.player)
        if literal and literal.truth and not self.aim and literal.case(in_hand, self.analysis.known) is NEVER:
            return Carried(self.analysis, self.variable, literal)
        return super().refined(literal)


class Shift(NamedTuple):
    """What one write does to a gauge's level, where it leaves the counter between the `worst` and `best` of a band."""

    adds: bool
    amount: int
    worst: int
    best: int
    floor: int

    def applied(self, level: int) -> int | None:
        """None if that band is out of reach."""
        level = max(level * self.adds + self.amount, self.floor)
        return None if level < self.worst else min(level, self.best)


class Gauge(Tracker):
    """A counter, as a band of values that its `tests` cannot tell apart, and the best that it may be within that.

    That best is its level: the value, or its negative where less is better. The counter may be anything worse in the
    band, so a state with a higher level stands for those with lower ones.
    """

    def __init__(self, analysis: Analysis, variable: Variable, sign: int, tests: tuple[Test, ...] = ()) -> None:
        super().__init__(analysis, variable)
        self.sign, self.tests = sign, tests
        self.bounds = analysis.world.bounds[variable.prop].get(variable.entity, _UNBOUNDED)
        cuts = {cut for test in tests for cut in _cuts(test) if cut in self.bounds}
        self._starts = sorted({self.bounds.start, *cuts})
        self.bands = [range(*ends) for ends in pairwise([*self._starts, self.bounds.stop])]

    def at_first(self, value: Hashable) -> Hashable:
        return self.bands[self._index(cast(int, value))]

    def _index(self, value: int) -> int:
        return max(bisect_right(self._starts, value) - 1, 0)

    def shifts(self, band: range | None, least: int, most: int) -> list[tuple[range, Shift]]:
        """Each band that it may be in once such an amount is added to it in a `band`; or, with none, is put in it."""
        low, high = (band[0] + least, band[-1] + most) if band else (least, most)
        amount, floor = self.levels(range(least, most + 1))[1], self.levels(self.bounds)[0]
        reached = self.bands[self._index(low) : self._index(high) + 1]
        return [(each, Shift(bool(band), amount, *self.levels(each), floor)) for each in reached]

    def finest(self) -> Gauge:
        """With every test that anything of note turns on."""
        grounding, relevance = self.analysis.grounding, self.analysis.for_winning
        writes = (write for each in (*grounding.operators, grounding.tick) for write in each.writes)
        telling = filter(relevance.may_change, writes)
        guards = dict.fromkeys(guard.condition for write in telling for guard in write.guards)
        tests = (test for each in guards for test in _tests_of(self.variable, self.analysis.simplest(each)))
        return Gauge(self.analysis, self.variable, self.sign, tuple(dict.fromkeys(tests)))

    def levels(self, values: range) -> tuple[int, int]:
        """The worst, and the best."""
        return (values[0], values[-1]) if self.sign > 0 else (-values[-1], -values[0])

    def truths(self, value: Hashable) -> dict[Expression, bool]:
        if not isinstance(value, range):
            return {}
        return {test: test.case(Const(value[0]), self.analysis.known) is ALWAYS for test in self.tests}

    def refined(self, literal: Literal | None) -> Tracker | None:
        if not (literal and _cuts(literal.test)):
            return Exact(self.analysis, self.variable)
        if literal.test in self.tests:
            return None
        return Gauge(self.analysis, self.variable, self.sign, (*self.tests, literal.test))


def _cuts(test: Test) -> list[int]:
    """The numbers at which its answer changes."""
    match test:
        case AtLeast(_, Const(least)):
            return [least]
        case OneOf(_, values):
            return [cut for value in values if isinstance(value, int) for cut in (value, value + 1)]
    return []


def _tests_of(counter: Variable, expression: Expression) -> Iterator[Test]:
    if isinstance(expression, Test) and (literal := Literal.of(expression)) and literal.variable == counter:
        yield from [expression] if _cuts(expression) else []
    else:
        yield from (test for child in expression.children() for test in _tests_of(counter, child))


def roughest(analysis: Analysis, variable: Variable, literal: Literal | None) -> Tracker:
    """The roughest way of following a variable that can tell whether that holds; or, given none, what its value is."""
    if any(write.adds for _, write in analysis.grounding.achievers(variable)):
        is_less_wanted = literal and isinstance(literal.test, AtLeast) and not literal.truth
        return Gauge(analysis, variable, -1 if is_less_wanted else 1).refined(literal) or Exact(analysis, variable)
    if not literal:
        return Exact(analysis, variable)
    return Carried(analysis, variable) if variable.prop.values is Sort.PLACE else Loose(analysis, variable)
