"""The game as it would be if one number never ran out. A win of that may be a real one, or show what is lacking."""

from collections.abc import Iterator
from typing import NamedTuple

from adventure.model.amounts import span
from adventure.model.properties import Variable
from adventure.model.verbs import Action
from adventure.planner.alternatives import shortened
from adventure.planner.analysis import Analysis
from adventure.planner.budget import Budget
from adventure.planner.guessing import Guesser
from adventure.planner.relaxation import Relaxation
from adventure.planner.relevance import Relevance
from adventure.planner.running import Runner
from adventure.planner.space import Route, Space, replayed
from adventure.runtime.play import Play

_MOST_TO_SPARE = 100
_ACTIONS_FOR_SHORTENING = 60_000


class EasyWin(NamedTuple):
    """With the counter held at some `amount`. It would otherwise have fallen, or been `rising`, by what was `used`."""

    route: Route
    rising: bool
    amount: int
    used: int


def easy_win(graph: Relaxation, start: Play, counter: Variable, budget: Budget, patience: float) -> EasyWin | None:
    analysis = graph.analysis
    for rising, amount in dict.fromkeys(_trials(analysis, counter, start.state.get(*counter))):
        space = Frozen(having(start, counter, amount), analysis.for_finding, counter, rising)
        guesser = Guesser(Runner(analysis, space), graph, [])
        share = 2 * patience / budget.actions
        if route := guesser.guess(space.root, budget, share) or guesser.search(space.root, budget, patience):
            route = shortened(guesser, space.root, route, _ACTIONS_FOR_SHORTENING)
            return EasyWin(route, rising, amount, space.spared(route))
    return None


def _trials(analysis: Analysis, counter: Variable, value: int) -> Iterator[tuple[bool, int]]:
    """As it is; with enough to spare that it does not touch empty even for a moment; and kept from rising."""
    if analysis.for_finding.may_want(counter, more=True):
        writes = (write for _, write in analysis.grounding.achievers(counter) if write.adds)
        amounts = (write.value.given(analysis.known) for write in writes)
        greatest_fall = max([0, *(-span(amount, analysis.world)[0] for amount in amounts)])
        yield from [(False, value), (False, value + min(greatest_fall, _MOST_TO_SPARE))]
    if analysis.for_finding.may_want(counter, more=False):
        yield True, value


def having(start: Play, counter: Variable, amount: int) -> Play:
    play = start.copy(observed=False)
    play.state.put(*counter, amount)
    return play


class Frozen(Space):
    """The game as it would be if one number never fell; or, with `rising`, never rose. It may be above its limit."""

    def __init__(self, play: Play, relevance: Relevance, counter: Variable, rising: bool) -> None:
        super().__init__(play, relevance)
        self.counter = counter
        self.sign = 1 if rising else -1
        self._undone = 0
        self.play.state.widen(counter, play.state.get(*counter))

    def _perform(self, action: Action) -> bool:
        state = self.play.state
        before = self.play.state.get(*self.counter)
        accepted = self.play.perform(*action)
        if (change := self.sign * (state.get(*self.counter) - before)) > 0:
            state.set(*self.counter, before)
            self._undone += change
        return accepted

    def spared(self, route: Route) -> int:
        """By how much it would have changed on the way."""
        self._undone = 0
        replayed(self, self.root, route)
        return self._undone
