"""Beliefs: what is sure to be so in all of a set of states, and what a command is then sure to do."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial, reduce
from typing import NamedTuple

from adventure.model import effects
from adventure.model.conditions import ALWAYS, NEVER, Condition, all_of, any_of
from adventure.model.effects import NOTHING, Effect
from adventure.model.outcomes import OUTCOME, WON, position
from adventure.model.properties import Variable, clamped
from adventure.model.terms import HERE, Const, Expression, Get, Knowledge, Term, Unknown
from adventure.planner.invariants import Invariants
from adventure.planner.tracing import Target, is_plain, learn, reads

_MOST_ROUNDS = 20
_MOST_FIRINGS = 100
Values = dict[Expression, Term[object]]


class Unsure(Exception):
    """What was wanted may not come about."""


class Belief(NamedTuple):
    """Landmarks are kept apart, as those that have been `passed` and those still `ahead`."""

    values: Values
    truths: dict[Expression, bool]
    passed: int = 0
    ahead: int = 0

    def having(self, term: Expression, value: Hashable) -> Belief:
        return Belief({**self.values, term: Const(value)}, *self[1:])

    def supposing(self, test: Expression, truth: bool) -> Belief:
        return self._replace(truths={**self.truths, test: truth})

    def shared_with(self, other: Belief) -> Belief:
        values = {term: value for term, value in self.values.items() if other.values.get(term) == value}
        truths = {test: truth for test, truth in self.truths.items() if other.truths.get(test) is truth}
        return Belief(values, truths, self.passed & other.passed, self.ahead & other.ahead)

    def without(self, is_doubted: Callable[[Expression], bool], landmarks: int = 0) -> Belief:
        values = {term: value for term, value in self.values.items() if not is_doubted(term)}
        truths = {test: truth for test, truth in self.truths.items() if not is_doubted(test)}
        return Belief(values, truths, self.passed, self.ahead & ~landmarks)


class Reasoner:
    """Adds to a belief what the invariants say."""

    def __init__(self, invariants: Invariants) -> None:
        self.invariants, self.world = invariants, invariants.play.world
        self.unfolded: dict[Hashable, Effect] = {}
        self._only_values: dict[tuple[int, int], Callable[[Variable], Term[object] | None]] = {}

    def term(self, variable: Variable) -> Term[object]:
        return HERE if variable == position(self.world) else Get(variable.prop, Const(variable.entity))

    def cases(self, belief: Belief, variable: Variable) -> list[tuple[Hashable, Belief]]:
        """One for each value that it may have."""
        if (possible := self.invariants.possible(variable, belief.passed, belief.ahead)) is None:
            raise Unsure
        term = self.term(variable)
        return [
            (value, belief.having(term, value)._replace(passed=belief.passed | passed))
            for value, passed in possible.items()
        ]

    def knowing(self, belief: Belief) -> Knowledge:
        if (stage := (belief.passed, belief.ahead)) not in self._only_values:
            self._only_values[stage] = cache(partial(self._only_value, *stage))
        known = Knowledge(self.world, self.world.definitions)
        known.values, known.truths, known.constant = belief.values, belief.truths, self._only_values[stage]
        return known

    def _only_value(self, passed: int, ahead: int, variable: Variable) -> Term[object] | None:
        if variable.prop.transient or variable == OUTCOME:
            return Const(variable.prop.default)
        possible = None if variable.prop.memory else self.invariants.possible(variable, passed, ahead)
        return Const(*possible) if possible and len(possible) == 1 else None


class Turn:
    """Abstract interpretation of some routines. Raises Unsure if they may refuse the command, or may lose the game."""

    def __init__(self, reasoner: Reasoner, belief: Belief, routines: Iterable[Effect]) -> None:
        self.reasoner = reasoner
        self.world = reasoner.world
        self.known = reasoner.knowing(belief)
        self._outset = belief
        self._at_the_outset = self.known.constant
        self.known.constant = self._constant
        #: Each write that may have been made: with what it adds, if it adds, and whether it was sure to be.
        self.writes: list[tuple[Target, Term[int] | None, bool]] = []
        self._is_sure, self._firings = True, 0
        for routine in routines:
            self._follow(routine)

    @property
    def belief(self) -> Belief:
        bits, (*_, passed, ahead) = self.reasoner.invariants.bits, self._outset
        for target, _, is_sure in self.writes:
            bit = bits.get(target.variable, 0)
            passed = passed | bit * is_sure
            ahead = ahead & ~bit
        after = Belief(self.known.values, self.known.truths, passed, ahead)
        return after.without(lambda each: isinstance(each, Get) and (each.prop.transient or each.variable in bits))

    def _now(self) -> Belief:
        return Belief(self.known.values, self.known.truths)

    def _constant(self, variable: Variable) -> Term[object] | None:
        is_written = any(target.prop is variable.prop and target.may_be(*variable) for target, _, _ in self.writes)
        return None if is_written else self._at_the_outset(variable)

    def _follow(self, effect: Effect) -> None:
        if effect is NOTHING:
            return
        known = self.known
        match effect:  # the commonest first, and with no sub-patterns, which are slow
            case effects.Steps():
                for step in effect.steps:
                    self._follow(step)
            case effects.Display():
                pass
            case effects.If():
                self._choose([(effect.condition.given(known), effect.then)], effect.otherwise)
            case effects.Require():
                if effect.condition.given(known) is not ALWAYS:
                    raise Unsure
            case effects.Set():
                self._write(effect.variable.located(known), effect.value.given(known))
            case effects.Together():
                self._together(effect)
            case effects.With():
                values = (arg.given(known) for arg in effect.args)
                lasting = tuple(each if isinstance(each, (Const, Unknown)) else Unknown() for each in values)
                outer, known.args = known.args, lasting
                self._follow(effect.effect)
                known.args = outer
            case effects.Call():
                self._follow(self.world.routines[effect.name])
            case effects.Repeated():
                self._repeat(effect.effect)
            case effects.Add():
                self._add(effect.variable.located(known), effect.amount.given(known), effect.afresh)
            case effects.FirstOf():
                self._choose(((test.given(known), inner) for test, inner in effect.cases), effect.otherwise)
            case effects.InRoom():
                self._follow(effects.Switch(HERE, effect.cases))
            case effects.Attempt() | effects.Authored():
                self._firings += 1
                if self._firings > _MOST_FIRINGS:
                    raise Unsure
                self._follow(effect.effect)
            case effects.Switch():
                self._follow(effect.unfold(known))
            case _:
                unfolded = self.reasoner.unfolded
                key = (effect, known.args)
                self._follow(unfolded.get(key) or unfolded.setdefault(key, effect.unfold(known)))

    def _choose(self, cases: Iterable[tuple[Condition, Effect]], otherwise: Effect, are_fresh: bool = True) -> None:
        """If the tests `are_fresh`, each arm learns from them."""
        arms: list[tuple[Condition, Effect]] = []
        for test, effect in cases:
            if test is ALWAYS:
                otherwise = effect
                break
            if test is not NEVER:
                arms.append((test, effect))
        if not arms:
            return self._follow(otherwise)
        before = self._now()
        was_sure = self._is_sure
        outcomes: list[Belief] = []
        self._is_sure = False
        for test, effect in (*arms, (all_of(test.negated() for test, _ in arms), otherwise)):
            self.known.values, self.known.truths = before.values, before.truths
            for part in filter(is_plain, test.conjuncts() if are_fresh else ()):
                learn(self.known, part)
            self._follow(effect)
            outcomes.append(self._now())
        shared = reduce(Belief.shared_with, outcomes)
        self.known.values = shared.values
        self.known.truths = shared.truths
        self._is_sure = was_sure

    def _together(self, effect: effects.Together) -> None:
        tests = [condition.given(self.known) for condition, _ in effect.cases]
        is_overridden = any_of([tests[index] for index in effect.overriding]) if effect.overriding else NEVER
        self._choose([(is_overridden, effect.override)], effect.deed)
        for test, case in zip(tests, effect.cases, strict=True):
            if test is not NEVER:
                self._choose([(test, case.effect)], NOTHING, are_fresh=False)

    def _repeat(self, effect: Effect) -> None:
        """Until once more would change nothing that is known. If it still moves the player, it may never end."""
        for _ in range(_MOST_ROUNDS):
            before = self._now()
            writes = len(self.writes)
            self._follow(effect)
            written = {target for target, _, _ in self.writes[writes:]}
            is_news = bool(written) and not written <= {target for target, _, _ in self.writes[:writes]}
            is_moving = any(target.may_be(*position(self.world)) for target in written)
            if before == self._now() and not (is_news or is_moving):
                return
        raise Unsure

    def _add(self, target: Target, amount: Term[int], afresh: bool) -> None:
        old = Const(0) if afresh else target.given(self.known)
        total = Unknown[object]()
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
