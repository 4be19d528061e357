"""Beliefs: what is sure to be so in all of a set of states, and what a command is then sure to do."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from adventure.model import effects
from adventure.model.conditions import ALWAYS, NEVER, Condition, any_of
from adventure.model.effects import NOTHING, Effect
from adventure.model.outcomes import OUTCOME, WON, position
from adventure.model.properties import Variable, clamped
from adventure.model.routines import PASS_TURN
from adventure.model.terms import HERE, Const, Expression, Get, Knowledge, Term, Unknown
from adventure.model.verbs import Action
from adventure.planner.invariants import Invariants
from adventure.planner.tracing import Target, reads

_MOST_ROUNDS, _MOST_FIRINGS = 20, 100
Values = dict[Expression, Term[object]]


class Unsure(Exception):
    """What was wanted may not come about."""


class Belief(NamedTuple):
    values: Values
    truths: dict[Expression, bool]

    def having(self, values: Values) -> Belief:
        return Belief(self.values | values, self.truths)

    def shared_with(self, other: Belief) -> Belief:
        values = {term: value for term, value in self.values.items() if other.values.get(term) == value}
        return Belief(values, dict(self.truths.items() & other.truths.items()))

    def without(self, is_doubted: Callable[[Expression], bool]) -> Belief:
        values = {term: value for term, value in self.values.items() if not is_doubted(term)}
        return Belief(values, {test: truth for test, truth in self.truths.items() if not is_doubted(test)})


class Reasoner:
    """Adds to a belief what the invariants say."""

    def __init__(self, invariants: Invariants) -> None:
        self.invariants, self.world = invariants, invariants.play.world
        self.landmarks = [(self.term(Variable(*fact[:2])), Const(fact.value)) for fact in invariants.landmarks]
        self.unfolded: dict[Hashable, Effect] = {}
        self._last: tuple[Belief | None, tuple[int, int]] = None, (0, 0)

    def term(self, variable: Variable) -> Expression:
        return HERE if variable == position(self.world) else Get(variable.prop, Const(variable.entity))

    def _stage(self, belief: Belief) -> tuple[int, int]:
        """The landmarks that have been passed, and those that have not."""
        if self._last[0] is not belief:
            bits = [0, 0]
            for index, (term, value) in enumerate(self.landmarks):
                if known := belief.values.get(term):
                    bits[known != value] |= 1 << index
            self._last = belief, (bits[0], bits[1])
        return self._last[1]

    def cases(self, belief: Belief, variable: Variable) -> Iterable[tuple[Hashable, Belief]]:
        """One for each value that it may have."""
        if (possible := self.invariants.possible(variable, *self._stage(belief))) is None:
            raise Unsure
        for value, passed in possible.items():
            shown = {term: each for index, (term, each) in enumerate(self.landmarks) if passed >> index & 1}
            yield value, belief.having({**shown, self.term(variable): Const(value)})

    def knowing(self, belief: Belief) -> Knowledge:
        stage = self._stage(belief)

        def only_value(variable: Variable) -> Term[object] | None:
            if variable.prop.transient or variable == OUTCOME:
                return Const(variable.prop.default)
            possible = None if variable.prop.memory else self.invariants.possible(variable, *stage)
            return Const(*possible) if possible and len(possible) == 1 else None

        known = Knowledge(self.world, self.world.definitions)
        known.values, known.truths, known.constant = belief.values, belief.truths, only_value
        return known


class Turn:
    """Abstract interpretation of one command. Raises Unsure if it may be refused, or may lose the game."""

    def __init__(self, reasoner: Reasoner, belief: Belief, action: Action) -> None:
        self.reasoner, self.world, self.known = reasoner, reasoner.world, reasoner.knowing(belief)
        self._at_the_outset, self.known.constant = self.known.constant, self._constant
        #: Each write that may have been made: with what it adds, if it adds, and whether it was sure to be.
        self.writes: list[tuple[Target, Term[int] | None, bool]] = []
        self._is_sure, self._firings = True, 0
        self._follow(effects.With(tuple(map(Const, action.args)), effects.Call(action.command.name)))
        self._follow(effects.Call(PASS_TURN))

    @property
    def belief(self) -> Belief:
        return self._now().without(lambda each: isinstance(each, Get) and each.prop.transient)

    def _now(self) -> Belief:
        return Belief(self.known.values, self.known.truths)

    def _constant(self, variable: Variable) -> Term[object] | None:
        is_written = any(target.prop is variable.prop and target.may_be(*variable) for target, _, _ in self.writes)
        return None if is_written else self._at_the_outset(variable)

    def _follow(self, effect: Effect) -> None:
        known = self.known
        match effect:
            case effects.Display():
                pass
            case effects.Steps(steps):
                for step in steps:
                    self._follow(step)
            case effects.Require(condition):
                if condition.given(known) is not ALWAYS:
                    raise Unsure
            case effects.Set(variable, value):
                self._write(variable.located(known), value.given(known))
            case effects.Add(variable, amount, afresh):
                self._add(variable.located(known), amount.given(known), afresh)
            case effects.FirstOf(cases, otherwise):
                self._choose(((test.given(known), inner) for test, inner in cases), otherwise)
            case effects.Together():
                self._together(effect)
            case effects.InRoom(cases):
                self._follow(effects.Switch(HERE, cases))
            case effects.With(args, inner):
                values = (arg.given(known) for arg in args)
                lasting = tuple(each if isinstance(each, Const | Unknown) else Unknown() for each in values)
                outer, known.args = known.args, lasting
                self._follow(inner)
                known.args = outer
            case effects.Call(name):
                self._follow(self.world.routines[name])
            case effects.Repeated(inner):
                self._repeat(inner)
            case effects.Attempt(inner) | effects.Authored(_, inner):
                self._firings += 1
                if self._firings > _MOST_FIRINGS:
                    raise Unsure
                self._follow(inner)
            case effects.Switch():
                self._follow(effect.unfold(known))
            case _:
                unfolded, key = self.reasoner.unfolded, (effect, known.args)
                self._follow(unfolded.get(key) or unfolded.setdefault(key, effect.unfold(known)))

    def _choose(self, cases: Iterable[tuple[Condition, Effect]], otherwise: Effect) -> None:
        arms = list[Effect]()
        for test, effect in cases:
            if test is ALWAYS:
                otherwise = effect
                break
            arms += [effect] * (test is not NEVER)
        self._one_of([*arms, otherwise]) if arms else self._follow(otherwise)

    def _one_of(self, arms: Sequence[Effect]) -> None:
        before, was_sure, shared = self._now(), self._is_sure, None
        self._is_sure = False
        for arm in arms:
            self.known.values, self.known.truths = before
            self._follow(arm)
            shared = self._now().shared_with(shared) if shared else self._now()
        assert shared
        (self.known.values, self.known.truths), self._is_sure = shared, was_sure

    def _together(self, effect: effects.Together) -> None:
        tests = [condition.given(self.known) for condition, _ in effect.cases]
        self._choose([(any_of(tests[index] for index in effect.overriding), effect.override)], effect.deed)
        for test, case in zip(tests, effect.cases, strict=True):
            self._choose([(test, case.effect)], NOTHING)

    def _repeat(self, effect: Effect) -> None:
        """Until once more would change nothing that is known."""
        for _ in range(_MOST_ROUNDS):
            before = self._now(), {target for target, _, _ in self.writes}
            self._follow(effect)
            if before == (self._now(), {target for target, _, _ in self.writes}):
                return
        raise Unsure

    def _add(self, target: Target, amount: Term[int], afresh: bool) -> None:
        old, total = Const(0) if afresh else target.given(self.known), Unknown[object]()
        if isinstance(old, Const) and isinstance(amount, Const) and target.variable:
            bounds = self.world.bounds[target.prop].get(target.variable.entity, range(-(10**18), 10**18))
            return self._write(target, Const(clamped(old.fixed + amount.fixed, bounds)), None if afresh else amount)
        self._write(target, total, None if afresh else amount)

    def _write(self, target: Target, value: Term[object], added: Term[int] | None = None) -> None:
        known = self.known
        if target.prop.memory or (target.variable == OUTCOME and known.values.get(target) == Const(WON.value)):
            return
        if target.variable == OUTCOME and value != Const(WON.value):
            raise Unsure
        is_move = target.may_be(*position(self.world))
        self.writes.append((target, added, self._is_sure))
        known.truths = {test: truth for test, truth in known.truths.items() if not reads(test, target, is_move)}
        if not target.variable:
            known.values = {term: each for term, each in known.values.items() if not reads(term, target, is_move)}
        elif isinstance(value, Const):
            known.values = {**known.values, HERE if is_move else target: value}
        elif (term := HERE if is_move else target) in known.values:
            known.values = known.values.copy()
            del known.values[term]
