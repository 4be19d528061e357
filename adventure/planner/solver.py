"""Whether a game can be won from a state, and how."""

# Most answers need only some of these.
__lazy_modules__ = [
    "adventure.planner.accounts",
    "adventure.planner.alternatives",
    "adventure.planner.climbing",
    "adventure.planner.explanations",
    "adventure.planner.guessing",
    "adventure.planner.plenty",
    "adventure.planner.refutations",
    "adventure.planner.search",
    "adventure.planner.stillness",
]

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from adventure.model.outcomes import IS_WON, WON
from adventure.model.properties import Variable
from adventure.model.struct import Struct
from adventure.model.verbs import Action
from adventure.planner.accounts import Accounts
from adventure.planner.alternatives import shortened
from adventure.planner.analysis import Analysis
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.climbing import Steepest, is_mostly_counting
from adventure.planner.explanations import explain
from adventure.planner.findings import Cause, Finding, Scheme, Shortage
from adventure.planner.grounding import Sketch
from adventure.planner.guessing import Guesser
from adventure.planner.guides import Guide, winning
from adventure.planner.plenty import easy_win
from adventure.planner.refutations import explain_proof, explain_shortage
from adventure.planner.relaxation import Relaxation
from adventure.planner.running import Runner
from adventure.planner.search import BestFirst, BreadthFirst
from adventure.planner.space import Node, Route, Space, Step, end_of, replayed
from adventure.planner.stillness import Still
from adventure.planner.zones import bytes_for_zones
from adventure.runtime.play import Play
from adventure.schema.strings import counted

if TYPE_CHECKING:
    from adventure.planner.shortages import Prover, Supply

WINNABLE = "winnable"
UNWINNABLE = "unwinnable"
UNKNOWN = "unknown"
_SHORTENING_SHARE = 0.05
#: Past this effort for a relaxed plan, a world is too large for the thorough search to have much hope.
_LARGE, _DEEP = 30, 1000
_LONG_PLAN = 100
_MOST_EASY_TRIES = 2
#: Actions in a projection take less time than those of a search.
_PROVING = 4
_VAST_PLAN = 300
_is_won = attrgetter("is_won")
NO_WAY_TO_WIN = Cause("it declares no way to win")


class Attempt(NamedTuple):
    verdict: str
    route: Route = []
    cause: Cause = Cause("")


class Outcome(Struct):
    """A win; or the search, or the shortage, that shows there is none; or neither."""

    route: Route | None = None
    proof: "BestFirst | None" = None  # noqa: UP037 - or naming it would import it
    shortage: Shortage | None = None

    @property
    def can_win(self) -> bool | None:
        return True if self.route is not None else False if self.proof or self.shortage else None


class Solver:
    """For one game and the states that follow from it. It remembers what it has proved.

    With a `sketch` it proves nothing, and only its wins are to be believed.
    """

    def __init__(self, play: Play, space: type[Space] = Space, sketch: Sketch | None = None) -> None:
        self.analysis = Analysis.of(play, sketch)
        self._kind_of_space = space
        #: Routes are in this one.
        self.space = space(play, self.analysis.for_finding)
        self.runner = Runner(self.analysis, self.space)
        #: Wins that are known, which searches try to follow first.
        self.guides: list[Guide] = []
        #: For a state that was proved lost, the counters that may have run short.
        self.suspects: dict[Node, list[Variable]] = {}
        self._start = play.copy()
        self._verdicts: dict[Node, bool | None] = {}

    @cached_property
    def strict_space(self) -> Space:
        """Proofs are made in this one. In most worlds it is the same."""
        is_same = self.analysis.for_winning is self.space.relevance
        return self.space if is_same else self._kind_of_space(self._start, self.analysis.for_winning)

    @cached_property
    def graph(self) -> Relaxation:
        graph = Relaxation(self.analysis)
        self.space.enter(self.space.root)
        if (reach := graph.reach(self.space.play)).includes(IS_WON):
            graph.bar_traps(reach)
        return graph

    def attempt(self, budget: Budget, explained: bool = True) -> Attempt:
        """Any win from the game as it was given, or why there is none."""
        root = self.space.root
        if root.is_over:
            return Attempt(WINNABLE) if root.is_won else Attempt(UNWINNABLE, cause=Cause("the game is lost"))
        if not self.analysis.grounding.could_write(WON) and not self.space.world.declares_win:
            return Attempt(UNWINNABLE, cause=NO_WAY_TO_WIN)
        try:
            budget.spend(0, bytes_for_zones(self.space.world))
            if not (reach := self.graph.reach(self._start)).includes(IS_WON):
                return Attempt(UNWINNABLE, cause=explain(reach, IS_WON)) if explained else Attempt(UNWINNABLE)
            outcome = self.search(self._start, budget, share=math.inf)
        except Exhausted as exhausted:
            return Attempt(UNKNOWN, cause=Cause(str(exhausted)))
        if outcome.can_win is False and explained:
            budget.meter.begin("Working out why there is no win")
        if outcome.shortage and explained:
            return Attempt(UNWINNABLE, cause=explain_shortage(outcome.shortage, self.graph, self._start, budget))
        if outcome.proof and explained:
            return Attempt(UNWINNABLE, cause=explain_proof(outcome.proof, self._start, budget))
        if outcome.can_win is False:
            return Attempt(UNWINNABLE)
        return Attempt(WINNABLE, outcome.route or [])

    def guess(self, play: Play, budget: Budget, share: float = 1) -> Route | None:
        return self._guesser.guess(self.space.node_of(play), budget, share)

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self.runner, self.graph, self.guides)

    def search(self, play: Play, budget: Budget, share: float = 1) -> Outcome:
        """Within a share of the budget. After the quick ways, the searches and the proofs take turns."""
        node = self.space.node_of(play)
        stop_at = budget.spent + budget.actions * share
        if route := self.guess(play, budget, share):
            return Outcome(route)
        plan = self._guesser.plan(node)
        if not plan and self.analysis.grounding.sketch:
            return Outcome()
        if plan and (shortfall := self.shortfall(play, budget)):
            return Outcome(shortage=Shortage(shortfall))
        from adventure.planner.shortages import Prover

        prover = Prover(self.supplies if plan else [], self.graph, play, budget)
        if outcome := self._settled_by(prover.run_as_before(), node):
            return outcome
        if plan and plan.length < _LONG_PLAN and (route := self._nearest_win(play, budget, share)):
            return Outcome(route)
        return self._in_turns(play, prover, budget, self._guesser.first_effort(budget, share), stop_at)

    def _nearest_win(self, play: Play, budget: Budget, share: float) -> Route | None:
        """Failing that, the nearest if no one wandered, if it still wins when they do."""

        def nearest_in(space: Space) -> Route | None:
            search = BreadthFirst(space, budget, space.node_of(play))
            won = search.run(_is_won, min(share, 1) / 4, _DEEP)
            return won and search.route(won)

        if (route := nearest_in(self.space)) or not self.analysis.has_wanderers:
            return route
        node = self.space.node_of(play)
        return winning(self.space, node, nearest_in(Still(play, self.analysis)) or [])

    def _in_turns(self, play: Play, prover: Prover, budget: Budget, effort: float, stop_at: float) -> Outcome:
        """In a large world the greedy search has most of the effort, unless there is a sign that a supply is short."""
        node = self.space.node_of(play)
        thorough = BestFirst(self.strict_space, self.graph, budget, self.strict_space.node_of(play))
        minor_share = 1 if self.graph.effort < _LARGE else 0.1
        proving_share = 1 if any(each.is_countdown for each in self.supplies) else minor_share
        untried = self.supplies[:_MOST_EASY_TRIES]
        while True:
            if won := thorough.run(effort * minor_share):
                return Outcome(replayed(self.space, node, thorough.route(won)))
            if thorough.complete:
                return Outcome(proof=thorough)
            if outcome := self._settled_by(prover.run(_PROVING * effort * proving_share), node):
                return outcome
            if budget.spent + 2 * effort > stop_at:
                return Outcome()
            if untried and (easy := easy_win(self.graph, play, untried.pop(0).counter, budget, effort * minor_share)):
                if route := winning(self.space, node, easy.route):
                    return Outcome(route)
                proving_share = 1
            if route := self._guesser.search(node, budget, effort := 2 * effort):
                return Outcome(route)

    def _settled_by(self, finding: Finding, node: Node) -> Outcome | None:
        if not isinstance(finding, Scheme):
            return Outcome(shortage=finding) if finding else None
        route: Route = []
        for operator in filter(None, (each or self.analysis.grounding.nearly_idle for each in finding.operators)):
            if not (at := end_of(node, route)).is_over and (step := self.runner.step(at, operator)):
                route.append(step)
        return Outcome(route) if end_of(node, route).is_won else None

    def shortfall(self, play: Play, budget: Budget) -> Cause | None:
        """A proof that what a win takes cannot be paid for."""
        return next(filter(None, (each.shortfall(play, budget) for each in self._accounts)), None)

    @cached_property
    def supplies(self) -> list[Supply]:
        from adventure.planner.shortages import supplies

        return [] if self.analysis.grounding.sketch else supplies(self.analysis)

    @cached_property
    def _accounts(self) -> list[Accounts]:
        counters = () if self.analysis.grounding.sketch else self.analysis.for_winning.counters
        return [Accounts(self.analysis, counter) for counter in counters]

    def take_as_guide(self, world_start: Play, actions: Iterable[Action]) -> None:
        """A walkthrough, from the start of the game."""
        by_action = {operator.action: operator for operator in self.analysis.grounding.operators}
        node = self.space.node_of(world_start)
        steps: list[Step] = []
        for action in actions:
            if following_node := self.space.step(node, action):
                alike = (each for each in self.analysis.grounding.operators if each.verb == action.command)
                operator = by_action.get(action) or next(alike, None) or self.analysis.grounding.tick
                steps.append(Step(operator, action, node := following_node))
        if node.is_won:
            self.guides.append(Guide(self.space.node_of(world_start), steps))

    def shortest(self, length: int, budget: Budget) -> Route | None:
        """If the budget runs to finding it. `length` is that of a win which is known."""
        budget.meter.begin("Looking for the shortest win")
        search = BreadthFirst(self.strict_space, budget)
        with suppress(Exhausted):
            if won := search.run(_is_won, depth=length):
                return replayed(self.space, self.space.root, search.route(won))
        return None

    def steeper(self, route: Route, budget: Budget) -> Route:
        """For a win from the start that was found by climbing, a quicker one if the budget runs to it."""
        if (plan := self._guesser.plan(self.space.root)) and is_mostly_counting(plan):
            with suppress(Exhausted):
                return Steepest(self.space, budget).run(len(route)) or route
        return route

    def is_vast(self, length: int, budget: Budget) -> bool:
        """Whether it is soon plain that the budget will not run to finding the shortest win."""
        if (plan := self._guesser.plan(self.space.root)) and len(plan.deeds) > _VAST_PLAN:
            return True
        search = BreadthFirst(self.space, budget)
        return not search.run(lambda node: node.is_won or 2 * search.distance >= length, depth=length)

    def trimmed(self, node: Node, route: Route, budget: Budget, next_deed_only: bool = False) -> Route:
        budget.meter.begin(f"Shortening a win of {counted(len(route), 'command')}")
        allowance = int(budget.actions * _SHORTENING_SHARE)
        return route and shortened(self._guesser, node, route, allowance, next_deed_only)

    def can_win(self, play: Play, budget: Budget, share: float = 1) -> bool | None:
        """From a state that follows from this game's. None if the search is cut short."""
        node = self.strict_space.node_of(play)
        if node.is_over:
            return node.is_won
        if node not in self._verdicts:
            outcome = self.search(play, budget, share)
            self.suspects[node] = outcome.shortage.suspects if outcome.shortage else []
            self._verdicts.update(dict.fromkeys(outcome.proof.parents if outcome.proof else [node], outcome.can_win))
        return self._verdicts[node]
