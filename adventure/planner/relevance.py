"""Relevance and dominance: which variables can matter to winning, and which of their values are the better to have.

One state dominates another if it is at least as good in every relevant variable. Working back from the goal, enough
tests are wanted that whatever can be done from a state can be matched, step for step, from one that dominates it. So a
step that gains nothing need not be tried: leaving it out loses no win, and makes none longer.
"""

from collections.abc import Hashable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from adventure.model.amounts import Load, span
from adventure.model.conditions import (
    ALWAYS,
    NEVER,
    AllOf,
    AnyOf,
    AtLeast,
    ByRoom,
    Condition,
    Defined,
    Not,
    Opaque,
    Test,
    all_of,
    rooms_required,
)
from adventure.model.outcomes import DICE, IS_LOST, IS_WON, position
from adventure.model.properties import AnyProperty, Variable
from adventure.model.terms import Const, Expression, Get, Knowledge, Term, Unknown, place_of
from adventure.model.things import Thing
from adventure.planner.grounding import Achiever, Grounding, Operator, things_in
from adventure.planner.tracing import Later, Role, Target, Write, are_exclusive, conditions_of

Facts = frozenset[tuple[AnyProperty, Hashable, Hashable]]


class Literal(NamedTuple):
    """A simple test on one variable, or its negation. It is also met by any value that is `excused`."""

    test: Test
    truth: bool
    variable: Variable
    excused: Term[object] | None = None

    @staticmethod
    @lru_cache(maxsize=2000)
    def of(condition: Condition) -> Literal | None:
        test, truth = (condition.part, False) if isinstance(condition, Not) else (condition, True)
        if isinstance(test, Test) and isinstance(subject := test.subject, Get) and subject.variable:
            return Literal(test, truth, subject.variable)
        return None

    def case(self, value: Term[object], known: Knowledge) -> Condition:
        if value == self.excused:
            return ALWAYS
        if (case := known.cases.get(key := (self.test, self.truth, value))) is None:
            case = self.test.case(value, known)
            case = known.cases[key] = case if self.truth else case.negated()
        return case  # type: ignore[return-value]


def variables_in(expression: Expression) -> Iterator[Variable]:
    if isinstance(expression, Condition) and (literal := Literal.of(expression)):
        yield literal.variable
    elif isinstance(expression, Get) and expression.variable:
        yield expression.variable
    else:
        yield from (each for child in expression.children() for each in variables_in(child))


def _variables_meant(get: Target) -> list[Variable]:
    """Empty if it may be that property of anything at all."""
    entities = get.entity.among or () if isinstance(get.entity, Unknown) else ()
    return [get.variable] if get.variable else [Variable(get.prop, entity) for entity in sorted(entities, key=str)]


class Lead(NamedTuple):
    """An operator worth trying: the things that it names, and each write that may help, with its opening test."""

    rank: int
    operator: Operator
    things: frozenset[Thing]
    gains: list[tuple[Write | None, Condition]]


class Relevance:
    """With `ordered` off, no value is better than another, and what can do harm is relevant too.

    One that is `hopeful` takes it that a turn can always be let pass. That is good for wins, and not for proofs.
    """

    def __init__(self, grounding: Grounding, ordered: bool = True, hopeful: bool = False) -> None:
        self.grounding = grounding
        self.ordered = ordered
        self.known = grounding.known
        self._literals: dict[Variable, list[Literal]] = {}
        #: Counters, with whether more and whether less is wanted; and the highest number that each is compared with.
        self._directions: dict[Variable, set[bool]] = {}
        self._thresholds: dict[Variable, int] = {}
        #: Variables of which any change matters, and whole properties.
        self._exact = {position(grounding.world)}
        self._exact_properties = set[AnyProperty]()
        self._entities: dict[AnyProperty, set[Hashable]] = {}
        self._wanted: set[object] = set()
        self._pending: list[Condition | Literal] = [IS_WON, Not(IS_LOST)]
        #: The writes that may have come to matter since they were last looked at, by operator.
        self._stale = self._all_writes()
        #: The variables that have made those stale.
        self._changed = set[Variable]()
        self._helps, self._harms = set[Write](), set[Write]()
        self._worked_through: dict[Hashable, set[Write]] = {}
        self._helping: dict[Operator, list[Write]] = {}
        self._values: dict[Variable, set[Term[object]] | None] = {}
        self._signs: dict[Term[object], int] = {}
        self._comparisons: dict[tuple[Variable, Hashable, Hashable], bool] = {}
        #: With no way to let a turn pass and do nothing else, even a step that changes nothing may be needed.
        self.tries_everything = grounding.idle is None and not hopeful
        if self.tries_everything:
            self.ordered = False
            for operator in grounding.operators:
                self._pending += [operator.scope, *conditions_of(operator.acceptance)]
                for write in operator.writes:
                    self._need_exactly(write.target)
        while self._pending or self._stale:
            while self._pending:
                if (wanted := self._pending.pop()) not in self._wanted:
                    self._wanted.add(wanted)
                    self._want(wanted)
            stale, self._stale, self._changed = self._stale, {}, set()
            for operator, writes in stale.items():
                if self._come_to_matter(writes):
                    self._work_back_through(operator)

    @cached_property
    def leads(self) -> dict[Hashable, list[Lead]]:
        """Filed under a thing that they need in view, or else a room that they need, or else under None."""
        grounding = self.grounding
        leads: dict[Hashable, list[Lead]] = {}
        for rank, operator in enumerate(grounding.operators):
            gains: list[tuple[Write | None, Condition]] = [
                (write, all_of(guard.condition for guard in write.guards if guard.is_opening))
                for write in self.helping(operator)
            ]
            if self.tries_everything or operator is grounding.nearly_idle:
                gains = [(None, ALWAYS)]
            slots = [found for found in map(things_in, operator.args) if found and grounding.world.player not in found]
            lead = Lead(rank, operator, frozenset(found[0] for found in slots if len(found) == 1), [])
            by_key: dict[Hashable, Lead] = {}
            narrowest = min(slots, key=len, default=())
            for write, opening in gains:
                rooms = rooms_required(opening)
                for key in frozenset[Hashable](narrowest) or ([None] if rooms is None else rooms):
                    by_key.setdefault(key, lead._replace(gains=[])).gains.append((write, opening))
            for key, filed in by_key.items():
                leads.setdefault(key, []).append(filed)
        return leads

    @cached_property
    def best_in_hand(self) -> set[Thing]:
        """While one of these is held, none of its leads can gain anything."""
        player = Const(self.grounding.world.player)

        def is_best_in_hand(thing: Thing) -> bool:
            place = place_of(Const(thing)).variable
            writes = (write for lead in self.leads[thing] for write, _ in lead.gains)
            return (
                place is not None
                and self.ordered
                and not self._is_exact(place)
                and all(write and write.target.variable == place for write in writes)
                and all(each.case(player, self.known) is ALWAYS for each in self._literals.get(place, ()))
            )

        return {key for key in self.leads if isinstance(key, Thing) and is_best_in_hand(key)}

    @cached_property
    def deeds(self) -> list[Achiever]:
        """Each write that may help, less those that are just a plainer command's, or only come with another."""
        firsts: dict[Hashable, Achiever] = {}
        for operator in sorted(self.grounding.operators, key=lambda each: len(each.args)):
            for write in self.helping(operator) if not operator.is_elaboration else ():
                if write.target.variable != position(self.grounding.world) or write.origin:
                    about = write.target, write.value, write.origin
                    firsts.setdefault((*about, conditions_of(write.guards)), (operator, write))
        return list(
            {(operator, write.guards): (operator, write) for operator, write in reversed(firsts.values())}.values()
        )[::-1]

    def helping(self, operator: Operator) -> list[Write]:
        if operator not in self._helping:
            self._helping[operator] = [write for write in operator.own_writes if write in self._helps]
        return self._helping[operator]

    def includes(self, variable: Variable) -> bool:
        return variable.entity in self._entities.get(variable.prop, ()) or self._is_exact(variable)

    def ceiling(self, variable: Variable) -> int | None:
        """For a counter that only ever rises, the value past which all are alike."""
        writes = [write for _, write in self.grounding.achievers(variable)]
        rises = all(write.adds and self._sign(write) > 0 for write in writes)
        return self._thresholds.get(variable) if rises and not self._is_exact(variable) else None

    @property
    def luck_matters(self) -> bool:
        return DICE in self._entities or DICE in self._exact_properties

    def is_as_good(self, variable: Variable, value: Hashable, other: Hashable) -> bool:
        key = variable, value, other
        if key not in self._comparisons:
            self._comparisons[key] = value == other or self._is_as_good(variable, Const(value), Const(other))
        return self._comparisons[key]

    def dominates(self, facts: Facts, others: Facts) -> bool:
        """Whether one state is at least as good as another, the player's room aside."""
        initial = self.grounding.world.initial
        these, those = (
            {(prop, entity): value for prop, entity, value in each} for each in (facts - others, others - facts)
        )
        for prop, entity in these.keys() | those.keys():
            usual = initial[prop].get(entity, prop.default)
            if not self.is_as_good(
                Variable(prop, entity), these.get((prop, entity), usual), those.get((prop, entity), usual)
            ):
                return False
        return True

    @cached_property
    def ordered_counters(self) -> set[tuple[AnyProperty, Hashable]]:
        """Those of which more is always better, or less is."""
        counters = self._directions if self.ordered else {}
        return {each for each, wanted in counters.items() if len(wanted) == 1 and not self._is_exact(each)}

    def wants(self, counter: Variable, more: bool) -> bool:
        return more in self._directions.get(counter, ())

    def may_want(self, counter: Variable, more: bool) -> bool:
        return self.wants(counter, more) or self._is_exact(counter)

    @property
    def counters(self) -> list[Variable]:
        return list(self._directions)

    def is_counter(self, variable: Variable) -> bool:
        return variable in self._directions

    def _is_as_good(self, variable: Variable, value: Const[Hashable], other: Const[Hashable]) -> bool:
        if self._is_exact(variable) or (not self.ordered and self.includes(variable)):
            return False
        if isinstance(value.fixed, int) and isinstance(other.fixed, int) and variable in self._directions:
            return self._directions[variable] == {value.fixed > other.fixed}
        literals = self._literals.get(variable, ())
        return all(each.case(value, self.known) is ALWAYS or each.case(other, self.known) is NEVER for each in literals)

    def may_change(self, write: Write) -> bool:
        return self.may_help(write) or self.may_harm(write)

    def may_help(self, write: Write) -> bool:
        return self._may_change(write, for_the_better=True)

    def may_harm(self, write: Write) -> bool:
        return self._may_change(write, for_the_better=False)

    def _may_change(self, write: Write, for_the_better: bool) -> bool:
        variable, target = write.target.variable, write.target
        if variable is None:
            entities = self._entities.get(target.prop, ())
            return target.prop in self._exact_properties or any(target.may_be(target.prop, each) for each in entities)
        if self._is_exact(variable):
            return True
        if not self.ordered:
            return self.includes(variable)
        if variable in self._directions:
            sign = write.adds and self._sign(write)
            return not sign or ((sign > 0) == for_the_better) in self._directions[variable]
        worst_or_best = NEVER if for_the_better else ALWAYS
        for literal in self._literals.get(variable, ()):
            if literal.case(write.value, self.known) is not worst_or_best:
                return True
        return False

    def _is_exact(self, variable: Variable) -> bool:
        return variable in self._exact or variable.prop in self._exact_properties

    def _all_writes(self) -> dict[Operator, list[Write]]:
        return {operator: [*operator.writes] for operator in (*self.grounding.operators, self.grounding.tick)}

    def _come_to_matter(self, writes: list[Write]) -> bool:
        """Whether any of them is newly found to help or to harm. Once found so, a write stays so."""
        known = len(self._helps) + len(self._harms)
        self._helps.update([each for each in writes if each not in self._helps and self._may_change(each, True)])
        self._harms.update([each for each in writes if each not in self._harms and self._may_change(each, False)])
        return len(self._helps) + len(self._harms) > known

    def _work_back_through(self, operator: Operator) -> None:
        """What helps must happen in the better state too, and what harms must not happen only there."""
        writes = list(enumerate(operator.writes))
        helping = [(index, write) for index, write in writes[operator.borrowed :] if write in self._helps]
        if not helping and operator.verb:
            return
        harming = [(index, write) for index, write in writes if write in self._harms]
        borrowed = [(index, write) for index, write in writes[: operator.borrowed] if write in self._helps]
        self._pending.append(operator.scope)
        # Where these fail the step gains nothing, and is left out.
        taken_as_met = {guard.identity for guard in helping[0][1].guards} if operator.verb else set()
        for _, write in helping if taken_as_met else ():
            taken_as_met.intersection_update([guard.identity for guard in write.guards])
        for index, write in self._new(helping, "helps"):
            self._pending += self._guards(operator, index, True)
            for late in operator.late_requirements:
                if late.writes_before > index and not are_exclusive(write.guards, late.guards):
                    choices = (
                        each for each in late.guards if each.role is not Role.REFUSAL and each not in write.guards
                    )
                    self._pending += [late.condition, *(each.negated() for each in conditions_of(choices))]
        for index, _ in self._new(harming, frozenset(taken_as_met)):
            self._pending += self._guards(operator, index, False, taken_as_met)
        for _, write in self._new([*helping, *harming, *borrowed], "matters"):
            for term in (write.target.entity, write.value):
                if term.leaves:
                    self._need_exactly(term)

    def _new(self, writes: list[tuple[int, Write]], sense: Hashable) -> list[tuple[int, Write]]:
        """Those that have not yet been worked back through in that sense."""
        done = self._worked_through.setdefault(sense, set())
        new = [each for each in writes if each[1] not in done]
        done.update([write for _, write in new])
        return new

    def _guards(
        self, operator: Operator, index: int, truth: bool, taken_as_met: set[object] | None = None
    ) -> Iterator[Condition | Literal]:
        write, earlier = operator.writes[index], operator.writes[:index]
        variable = write.target.variable
        for guard in write.guards:
            if guard.role is Role.CERTAINTY or (
                not truth and (guard.role is Role.REFUSAL or guard.identity in (taken_as_met or ()))
            ):
                continue
            literal = Literal.of(guard.condition)
            is_own = literal and literal.variable == variable and isinstance(write.value, Const) and not write.adds
            # A write that is skipped because its value is there already is as good as made.
            if (
                literal
                and is_own
                and not isinstance(literal.test, AtLeast)
                and not any(each.target.may_be(*literal.variable) for each in earlier[guard.writes_before :])
            ):
                yield literal._replace(truth=literal.truth == truth, excused=write.value)
            else:
                yield guard.condition if truth else guard.condition.negated()

    def _want(self, wanted: Condition | Literal) -> None:
        match wanted:
            case Literal():
                self._want_literal(wanted)
            case AllOf(parts) | AnyOf(parts):
                self._pending += parts
            case Later(condition):
                self._pending.append(condition)
            case ByRoom(cases, otherwise):
                self._pending += [each.given(self.known) for each in {*cases.values(), otherwise}]
            case AtLeast(Load() as load, Const()):
                self._pending += load.parts(self.known) if isinstance(load.holder, Const) else [Opaque((load,))]
            case Not(AtLeast(Load() as load, Const()) as test):
                self._pending += (
                    [part.negated() for part in load.parts(self.known)] if isinstance(load.holder, Const) else [test]
                )
            case _ if literal := Literal.of(wanted):
                self._pending.append(literal)
            case _:
                self._need_exactly(wanted)

    def _want_literal(self, literal: Literal) -> None:
        variable = literal.variable
        if not self.ordered:
            self._pending.append(literal._replace(truth=not literal.truth))
        if isinstance(literal.test, AtLeast) and isinstance(literal.test.least, Const):
            self._directions.setdefault(variable, set()).add(literal.truth)
            self._thresholds[variable] = max(literal.test.least.fixed, self._thresholds.get(variable, -(10**18)))
            return self._note_change(variable)
        if (values := self._values_of(variable)) is None:
            return self._need_exactly(literal.test)
        cases = {case.given(self.known) for case in {literal.case(value, self.known) for value in values}}
        self._pending += cases
        if self.grounding.achievers(variable) and cases not in ({ALWAYS}, {NEVER}):
            self._literals.setdefault(variable, []).append(literal)
            self._note_change(variable)

    def _values_of(self, variable: Variable) -> set[Term[object]] | None:
        """None if it is added to."""
        if variable not in self._values:
            writes = [write for _, write in self.grounding.achievers(variable)]
            start = Const(self.grounding.world.initial[variable.prop].get(variable.entity, variable.prop.default))
            is_added_to = any(write.adds for write in writes)
            self._values[variable] = None if is_added_to else {start, *[write.value for write in writes]}
        return self._values[variable]

    def _need_exactly(self, expression: Expression) -> None:
        for leaf in expression.leaves:
            if ("exactly", leaf) in self._wanted:
                continue
            self._wanted.add(("exactly", leaf))
            if isinstance(leaf, Defined):
                self._need_exactly(self.known.definitions[leaf.name])
            elif isinstance(leaf, Get) and (variables := _variables_meant(leaf)):
                self._exact.update(variables)
                for variable in variables:
                    self._note_change(variable)
            elif isinstance(leaf, Get):
                self._exact_properties.add(leaf.prop)
                self._stale |= self._all_writes()

    def _note_change(self, variable: Variable) -> None:
        self._entities.setdefault(variable.prop, set()).add(variable.entity)
        if variable not in self._changed:
            self._changed.add(variable)
            for operator, write in self.grounding.changes(variable):
                self._stale.setdefault(operator, []).append(write)

    def _sign(self, write: Write) -> int:
        """Of what it adds; 0 if that is not known."""
        if write.value not in self._signs:
            low, high = span(write.value, self.grounding.world)
            self._signs[write.value] = (low >= 0) - (high <= 0)
        return self._signs[write.value]
