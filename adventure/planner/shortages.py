"""Proving that fuel, life or time runs short, in a world too large to search whole."""

from collections.abc import Iterator
from functools import cached_property
from math import inf

from adventure.model.amounts import span
from adventure.model.outcomes import DICE
from adventure.model.phrases import overdrawn, variable_name
from adventure.model.properties import Variable
from adventure.model.terms import Get
from adventure.planner.analysis import Analysis
from adventure.planner.beliefs import Unsure
from adventure.planner.budget import Budget, Working
from adventure.planner.findings import Cause, Finding, Scheme, Shortage
from adventure.planner.partitioning import Ration
from adventure.planner.patterns import Exact, Gauge, Tracker
from adventure.planner.projection import Projection
from adventure.planner.refinement import refined_win
from adventure.planner.relaxation import Relaxation
from adventure.planner.relevance import Literal
from adventure.planner.scripts import Script
from adventure.planner.tracing import Write, conditions_of
from adventure.runtime.play import Play
from adventure.schema.strings import listed

_MOST_SUPPLIES = 4
_MOST_NAMES = 6
_NO_LIMIT = 10**12
#: Of the budget, so that a hard world that can be won has most of it for that.
_SHARE, _SHARE_FOR_COUNTDOWN = 0.12, 0.3
_HANDICAP = 4


def supplies(analysis: Analysis) -> list[Supply]:
    """The counters that play can make worse: first those that time or walking does, then those that can kill."""
    grounding, relevance = analysis.grounding, analysis.for_winning
    worsened = {
        write.target.variable: None
        for operator in (grounding.tick, *grounding.operators)
        for write in operator.writes
        if write.adds and relevance.may_harm(write)
    }
    wearing = {write.target.variable for each in (grounding.tick, *analysis.zones.walking) for write in each.writes}
    tests = (Literal.of(condition) for write in grounding.losses for condition in conditions_of(write.guards)[-1:])
    vital = {test.variable for test in tests if test}
    counters = sorted(worsened, key=lambda each: (each not in wearing, each not in vital))
    lasting = [each for each in counters if each and not each.prop.transient and each.prop is not DICE]
    script = Script(analysis)
    return [Supply(script, counter) for counter in lasting[:_MOST_SUPPLIES]]


class Supply:
    """One counter. What is learnt from one state of the game serves for the next."""

    def __init__(self, script: Script, counter: Variable) -> None:
        self.script, self.analysis, self.counter = script, script.analysis, counter
        grounding = self.analysis.grounding
        self._writes = [write for _, write in grounding.changes(counter)]
        self.gauge = Gauge(self.analysis, counter, -1 if self._is_best_low() else 1)
        #: The most that it has taken to prove that this runs short.
        self.effort = 0

    def _is_best_low(self) -> bool:
        """Where tests of it go both ways, what each turn does to it is taken to be for the worse."""
        more, less = (self.analysis.for_winning.wants(self.counter, more) for more in (True, False))
        rates = [span(write.value, self.analysis.world)[0] for write in self._wear]
        return less if more != less else bool(rates) and min(rates) > 0

    @property
    def _wear(self) -> list[Write]:
        return [write for write in self.analysis.grounding.tick.writes if write.adds and write in self._writes]

    @cached_property
    def _switches(self) -> list[Tracker]:
        """What decides whether a turn uses it up, as a lamp's being on does."""
        guards = (condition for write in self._wear for condition in conditions_of(write.guards))
        tests = map(Literal.of, map(self.analysis.simplest, guards))
        variables = dict.fromkeys(test.variable for test in tests if test and test.variable.prop.values is bool)
        return [Exact(self.analysis, each) for each in variables if not each.prop.transient]

    @cached_property
    def _ration(self) -> Ration:
        return Ration(self.script, self.gauge, self._switches)

    @cached_property
    def _projection(self) -> Projection:
        return Projection(self.script, [self.gauge, *self._switches])

    @cached_property
    def _is_rationed(self) -> bool:
        return all(map(self._only_uses, self._writes))

    @property
    def is_countdown(self) -> bool:
        return self._is_rationed and bool(self._wear)

    def proofs(self, graph: Relaxation, play: Play, budget: Budget) -> Iterator[Working[Finding]]:
        if self._is_rationed:
            yield self._by_adding_up(play, budget)
        yield self._by_refining(graph, play, budget)

    def _only_uses(self, write: Write) -> bool:
        """By an amount that every projection agrees on."""
        amount = write.value.given(self.analysis.known)
        least, most = span(amount, self.analysis.world)
        is_fixed = not any(isinstance(leaf, Get) and leaf.prop is not DICE for leaf in amount.leaves)
        return write.adds and is_fixed and self.gauge.levels(range(least, most + 1))[1] <= 0

    def _by_adding_up(self, play: Play, budget: Budget) -> Working[Finding]:
        if (most := (yield from self._ration.most(play, budget))) >= _NO_LIMIT:
            return None
        for least in self._ration.least(play, budget):
            if least == inf:
                return _without_a_win(self._ration.projection)
            if least and least > most:
                lack = overdrawn(self.counter, self.gauge.sign < 0, int(least), int(most))
                return Shortage(Cause(lack), [self.counter])
            yield
        return None

    def _by_refining(self, graph: Relaxation, play: Play, budget: Budget) -> Working[Finding]:
        if win := (yield from refined_win(self._projection, graph, play, budget)):
            return Scheme([move.results[0].operator for move in win])
        return _without_a_win(self._projection)


def _without_a_win(projection: Projection) -> Shortage:
    names = list(dict.fromkeys(map(variable_name, projection.pattern)))
    shown = [*names[:_MOST_NAMES], *([f"{len(names) - _MOST_NAMES} more"] * (len(names) > _MOST_NAMES))]
    return Shortage(Cause(f"no way of playing wins, even if only {listed(shown)} mattered"), list(projection.gauges))


class _Entrant:
    """A proof under way. The higher its `handicap`, the less of the effort it gets."""

    def __init__(self, supply: Supply, proof: Working[Finding], handicap: int) -> None:
        self.supply, self.proof, self.handicap = supply, proof, handicap
        self.spent = 0


class Prover:
    """The proofs take turns, since there is no telling which will be quick. The likelier ones get the most."""

    def __init__(self, supplies: list[Supply], graph: Relaxation, play: Play, budget: Budget) -> None:
        self.budget = budget
        self._left = budget.actions * (_SHARE_FOR_COUNTDOWN if any(each.is_countdown for each in supplies) else _SHARE)
        play = play.copy(observed=False)
        self._entrants = [
            _Entrant(supply, proof, 1 if supply.effort else _HANDICAP * (1 + 2 * order + _HANDICAP * rank))
            for rank, supply in enumerate(supplies)
            for order, proof in enumerate(supply.proofs(graph, play, budget))
        ]

    def run_as_before(self) -> Finding:
        """What has run short in one state is likely to in the next, and its proof is then quicker than any search."""
        return self.run(2 * max((entrant.supply.effort for entrant in self._entrants), default=0))

    def run(self, allowance: float) -> Finding:
        """Called again, it goes on from where it stopped."""
        stop_at = self.budget.spent + (allowance := min(allowance, self._left))
        self._left -= allowance
        while self._entrants and (before := self.budget.spent) < stop_at:
            entrant = min(self._entrants, key=lambda each: each.spent * each.handicap)
            try:
                next(entrant.proof)
                entrant.spent += self.budget.spent - before
            except StopIteration as ending:
                self._entrants.remove(entrant)
                if isinstance(ending.value, Shortage):
                    entrant.supply.effort = max(entrant.supply.effort, entrant.spent, 1)
                if isinstance(ending.value, (Shortage, Scheme)):
                    return ending.value
            except Unsure, RecursionError:  # a turn has too many courses, or takes too much for granted
                self._entrants.remove(entrant)
        return None
