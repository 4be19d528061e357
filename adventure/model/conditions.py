"""Conditions. Play asks whether one `holds`. The planner asks what is left of it, `given` what is known."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from operator import methodcaller
from typing import cast

from adventure.model.code import Code, compiled
from adventure.model.graph import RoomId
from adventure.model.properties import DRAWS, Property
from adventure.model.stage import Args, Context
from adventure.model.terms import HERE, AnyRoom, Const, Expression, Get, Knowledge, Term, Unknown


class Condition(Expression):
    def holds(self, play: Context, args: Args) -> bool:
        self.holds = compiled(self, "return ")  # type: ignore[method-assign]
        return bool(self.holds(play, args))

    def source(self, code: Code) -> str:
        return code.call(self, "holds")

    def given(self, known: Knowledge) -> Condition:
        """The same, simplified, and with `Not` only on simple tests."""
        return self

    def negated(self) -> Condition:
        return self._negation

    @cached_property
    def _negation(self) -> Condition:
        return Not(self)

    def conjuncts(self) -> tuple[Condition, ...]:
        return (self,)

    def implies(self, other: Condition) -> bool:
        """Whether it plainly does."""
        return self == other

    def __invert__(self) -> Condition:
        return Not(self)

    def __and__(self, other: Condition) -> Condition:
        return other if self is ALWAYS else all_of((self, other))

    def __or__(self, other: Condition) -> Condition:
        return any_of((self, other))


class Truth(Condition):
    truth: bool

    def source(self, code: Code) -> str:
        return str(self.truth)

    def negated(self) -> Condition:
        return NEVER if self.truth else ALWAYS

    def conjuncts(self) -> tuple[Condition, ...]:
        return () if self.truth else (self,)

    def __reduce__(self) -> str:
        return "ALWAYS" if self.truth else "NEVER"


ALWAYS = Truth(True)
NEVER = Truth(False)


def truth(value: object) -> Condition:
    return ALWAYS if value else NEVER


class Not(Condition):
    part: Condition

    @cached_property
    def leaves(self) -> frozenset[Expression]:
        return self.part.leaves

    def source(self, code: Code) -> str:
        return f"(not {code(self.part)})"

    def given(self, known: Knowledge) -> Condition:
        part = self.part.given(known)
        return self if part is self.part and isinstance(part, Test) else part.negated()

    def negated(self) -> Condition:
        return self.part


class AllOf(Condition):
    parts: tuple[Condition, ...]

    def children(self) -> Iterable[Expression]:
        return self.parts

    def source(self, code: Code) -> str:
        return f"({' and '.join(map(code, self.parts)) or True})"

    def given(self, known: Knowledge) -> Condition:
        return _joined(AllOf, map(methodcaller("given", known), self.parts), ALWAYS, NEVER, self)

    def negated(self) -> Condition:
        return any_of(part.negated() for part in self.parts)

    def conjuncts(self) -> tuple[Condition, ...]:
        if {AllOf, Truth}.isdisjoint(map(type, self.parts)):
            return self.parts
        return tuple([each for part in self.parts for each in part.conjuncts()])


class AnyOf(Condition):
    parts: tuple[Condition, ...]

    def children(self) -> Iterable[Expression]:
        return self.parts

    def source(self, code: Code) -> str:
        return f"({' or '.join(map(code, self.parts)) or False})"

    def given(self, known: Knowledge) -> Condition:
        return _joined(AnyOf, map(methodcaller("given", known), self.parts), NEVER, ALWAYS, self)

    def negated(self) -> Condition:
        return all_of(part.negated() for part in self.parts)


def all_of(conditions: Iterable[Condition]) -> Condition:
    return _joined(AllOf, conditions, ALWAYS, NEVER)


def any_of(conditions: Iterable[Condition]) -> Condition:
    return _joined(AnyOf, conditions, NEVER, ALWAYS)


def _joined(
    kind: type[AllOf | AnyOf],
    conditions: Iterable[Condition],
    idle: Truth,
    decisive: Truth,
    original: AllOf | AnyOf | None = None,
) -> Condition:
    """The `original` is given back if nothing has changed, with all that has been worked out about it."""
    parts: list[Condition] = []
    for condition in conditions:
        if condition is decisive:
            return decisive
        if isinstance(condition, kind):
            parts += condition.parts
        elif condition is not idle:
            parts.append(condition)
    if len(parts) < 2:
        return parts[0] if parts else idle
    joined = tuple(parts)
    return original if type(original) is kind and original.parts == joined else kind(joined)


class Test(Condition):
    """A simple test that turns on one variable. The planner reasons about it case by case."""

    @property
    def subject(self) -> Term[object]:
        raise NotImplementedError

    def case(self, value: Term[object], known: Knowledge) -> Condition:
        """What else it takes, if the subject has this value. `HERE` is wherever the player was when it was written."""
        raise NotImplementedError

    def settled(self, known: Knowledge) -> Condition:
        if isinstance(self.subject, Const):
            return self.case(self.subject, known)
        return truth(known.truths[self]) if known.truths and self in known.truths else self


class OneOf(Test):
    term: Term[object]
    values: frozenset[object]

    @cached_property
    def leaves(self) -> frozenset[Expression]:
        return self.term.leaves

    def source(self, code: Code) -> str:
        if len(self.values) == 1:
            return f"{code(self.term)} == {code.name(*self.values)}"
        return f"{code(self.term)} in {code(self.values)}"

    @property
    def subject(self) -> Term[object]:
        return self.term

    def case(self, value: Term[object], known: Knowledge) -> Condition:
        if isinstance(value, Const):
            return truth(value.fixed in self.values)
        if isinstance(value, Unknown) and value.among is not None and value.among.isdisjoint(self.values):
            return NEVER
        if (value == HERE or isinstance(value, AnyRoom)) and not any(isinstance(each, RoomId) for each in self.values):
            return NEVER
        return OneOf(value, self.values)

    def given(self, known: Knowledge) -> Condition:
        term = self.term.given(known)
        if isinstance(term, OpenSlot):
            term.singled_out.update(self.values)
            return NEVER
        test = self if term is self.term and not isinstance(term, Unknown) else self.case(term, known)
        return test.settled(known) if isinstance(test, Test) else test


class Filler(Unknown[object]):
    """Some one thing in a command's slot: unknown, but the same wherever it appears."""

    slot: int = 0


class OpenSlot(Filler):
    """Stands for any thing that no test singles out. It notes those that are, and the fixed tests asked of it."""

    @cached_property
    def asked(self) -> dict[Static, None]:
        return {}

    @cached_property
    def singled_out(self) -> set[object]:
        return set()


class AtLeast(Test):
    term: Term[int]
    least: Term[int]

    def source(self, code: Code) -> str:
        return f"{code(self.term)} >= {code(self.least)}"

    @property
    def subject(self) -> Term[object]:
        return self.term if isinstance(self.least, Const) else Unknown()

    def case(self, value: Term[object], known: Knowledge) -> Condition:
        match value, self.least:
            case Const(int(number)), Const(least):
                return truth(number >= least)
        return AtLeast(cast("Term[int]", value), self.least)

    def given(self, known: Knowledge) -> Condition:
        match self.term.given(known), self.least.given(known):
            case Const(int(number)), Get() as other:
                return AtLeast(other, Const(number + 1)).settled(known).negated()
            case term, least:
                return (self if term is self.term and least is self.least else AtLeast(term, least)).settled(known)


def equals[V](term: Term[V], value: V | None) -> Condition:
    return OneOf(term, frozenset([value]))


def is_set[E: Hashable](prop: Property[E, bool], entity: Term[E]) -> Condition:
    return equals(Get(prop, entity), True)


class Static(Condition):
    """A fact about a thing that play cannot change, such as a trait."""

    test: Callable[..., object]
    term: Term[object]
    detail: tuple[object, ...] = ()

    def source(self, code: Code) -> str:
        details = "".join(f", {code.name(each)}" for each in self.detail)
        return f"((each := {code(self.term)}) is not None and {code(self.test)}(each{details}))"

    def is_true_of(self, value: object) -> bool:
        return value is not None and bool(self.test(value, *self.detail))

    def given(self, known: Knowledge) -> Condition:
        term = self.term.given(known)
        if isinstance(term, Const):
            return truth(self.is_true_of(term.fixed))
        if isinstance(term, Unknown) and len(answers := set(map(self.is_true_of, term.among or ()))) == 1:
            return truth(*answers)
        test = Static(self.test, term, self.detail)
        if isinstance(term, OpenSlot):
            term.asked[test] = None
        return truth(known.truths[test]) if test in known.truths else test


class Related(Condition):
    """Whether something that is related to `term` meets a condition, in which it is the first argument."""

    relation: str
    term: Term[Hashable]
    condition: Condition

    def holds(self, play: Context, args: Args) -> bool:
        related = play.world.relations[self.relation].get(self.term.value(play, args), ())
        return any(self.condition.holds(play, (each, *args[1:])) for each in related)

    def given(self, known: Knowledge) -> Condition:
        relation = known.world.relations[self.relation]
        term = self.term.given(known)
        if isinstance(term, OpenSlot):
            term.singled_out.update(relation)
            return NEVER
        keys = [term.fixed] if isinstance(term, Const) else relation
        cases = (
            OneOf(term, frozenset([key])).given(known)
            & self.condition.given(known.having((Const(each), *known.args[1:])))
            for key in keys
            for each in relation.get(key, ())
        )
        return any_of(cases)


class Same(Test):
    term: Term[object]
    other: Term[object]

    def source(self, code: Code) -> str:
        return f"{code(self.term)} == {code(self.other)}"

    @property
    def subject(self) -> Term[object]:
        return self.term if self.other == HERE else Unknown()

    def case(self, value: Term[object], known: Knowledge) -> Condition:
        if isinstance(value, Const):
            return equals(HERE, value.fixed) if isinstance(value.fixed, RoomId) else NEVER
        return Opaque((value, HERE))

    def given(self, known: Knowledge) -> Condition:
        match self.term.given(known), self.other.given(known):
            case (Const(value), term) | (term, Const(value)):
                return NEVER if term == HERE and not isinstance(value, RoomId) else equals(term, value).given(known)
            case term, other:
                return Same(term, other)


class ByRoom(Condition):
    """A condition for each of some rooms, and one for the rest."""

    cases: dict[RoomId, Condition]
    otherwise: Condition

    def __hash__(self) -> int:
        return len(self.cases)

    def source(self, code: Code) -> str:
        return f"{code(self.cases)}.get(state.here, {code.name(self.otherwise)}).holds(play, {code.args})"

    def children(self) -> Iterable[Expression]:
        return [HERE, *dict.fromkeys(self.cases.values()), self.otherwise]

    def given(self, known: Knowledge) -> Condition:
        here = HERE.given(known)
        return self.cases.get(here.fixed, self.otherwise).given(known) if isinstance(here, Const) else self

    @cached_property
    def _negation(self) -> Condition:
        return ByRoom({room: Not(each) for room, each in self.cases.items()}, Not(self.otherwise))


class Defined(Condition):
    """One that each world defines for itself, such as darkness."""

    name: str
    args: tuple[Term[object], ...] = ()

    def source(self, code: Code) -> str:
        return f"play.definitions[{code(self.name)}].holds(play, {code.tuple_of(self.args)})"

    def given(self, known: Knowledge) -> Condition:
        definition = cast(Condition, known.definitions[self.name])
        return definition.given(known.having(arg.given(known) for arg in self.args))

    def own_leaves(self) -> Iterable[Expression]:
        return [self]


class Roll(Expression):
    """Something that throws dice each time that it is worked out."""

    stream: str

    def own_leaves(self) -> Iterable[Expression]:
        return [self, draws(self.stream)]


class Chance(Roll, Condition):
    percent: Term[int]

    def holds(self, play: Context, args: Args) -> bool:
        percent = self.percent.value(play, args)
        return play.roll(self.stream, 100, percent) < percent

    def given(self, known: Knowledge) -> Condition:
        percent = self.percent.given(known)
        if isinstance(percent, Const) and not 0 < percent.fixed < 100:
            return truth(percent.fixed > 0)
        return Chance(self.stream, percent)


class Bound(Condition):
    """A condition with other arguments."""

    args: tuple[Term[object], ...]
    condition: Condition

    def source(self, code: Code) -> str:
        return f"{code.name(self.condition)}.holds(play, {code.tuple_of(self.args)})"

    def given(self, known: Knowledge) -> Condition:
        return self.condition.given(known.having(arg.given(known) for arg in self.args))


def draws(stream: str) -> Get[str, int]:
    return Get(DRAWS, Const(stream))


class NativeTest(Condition):
    """A test in Python. It may read only what it declares."""

    test: Callable[..., bool]
    reads: tuple[Expression, ...]

    def source(self, code: Code) -> str:
        return f"{code(self.test)}(play, *{code.args})"

    def given(self, known: Knowledge) -> Condition:
        return Opaque((self, *known.args))


class Opaque(Condition):
    """All that the planner knows is what it reads: it may hold, or it may not."""

    reads: tuple[object, ...]

    def own_leaves(self) -> Iterable[Expression]:
        return [Unknown()]


def rolls_dice(expression: Expression) -> bool:
    return bool([leaf for leaf in expression.leaves if isinstance(leaf, Roll)])


def rooms_required(condition: Condition) -> frozenset[object] | None:
    return next((each.values for each in condition.conjuncts() if isinstance(each, OneOf) and each.term == HERE), None)
