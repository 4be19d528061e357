"""The quick ways to a win: following one that is known, climbing, and greedy search. Their failing proves nothing."""

# Following a known win needs none of these.
__lazy_modules__ = ["adventure.planner.climbing", "adventure.planner.greedy"]

from bisect import bisect_left
from collections import deque
from itertools import islice
from math import inf
from operator import itemgetter

from adventure.model.outcomes import IS_WON
from adventure.model.places import held
from adventure.model.terms import Const
from adventure.planner.budget import Budget
from adventure.planner.climbing import Climber, is_mostly_counting
from adventure.planner.greedy import Greedy
from adventure.planner.guides import Follower, Guide
from adventure.planner.relaxation import Plan, Relaxation
from adventure.planner.running import LONG_WALK, Runner
from adventure.planner.space import Node, Route, end_of

_FIRST_EFFORT = 1000
_SHARE_FOR_FINISHING = 0.2
_MOST_FINDS, _MOST_BAGS = 2, 3
_TRIES_A_PATIENCE, _LEAST_PATIENCE, _FIRST_RETREAT = 4, 12_000, 5


class Guesser:
    def __init__(self, runner: Runner, graph: Relaxation, guides: list[Guide]) -> None:
        self.runner, self.space = runner, runner.space
        self.graph = graph
        self.guides = guides
        #: The latest wins that no guide led to. The next state that the guides fail from is often a like one.
        self._finds = deque[Guide](maxlen=_MOST_FINDS)
        #: In actions, what the latest win that had to be searched for took.
        self.last_search = 0

    def guess(self, node: Node, budget: Budget, share: float = 1) -> Route | None:
        self.graph.forget_discouragement()  # what failed from another state may not from this one
        if not (plan := self.plan(node)):
            return None
        near_misses: list[Route] = []
        followers = (Follower(self.runner, self.graph, budget, guide) for guide in (*self.guides, *self._finds))
        for route in (each for follower in followers for each in follower.routes(node) if each):
            if route[-1].node.is_won:
                return route
            if not route[-1].node.is_over:
                near_misses.append(route)
        if (economy := self._economy(node)) and (onward := self.guess(end_of(node, economy), budget, share)):
            return economy + onward
        self.graph.forget_discouragement()
        patience = self.first_effort(budget, share)
        is_numeric = bool(plan.gaps)
        climber = Climber(self.runner, self.graph, budget)
        for route in near_misses if is_numeric else ():  # all that may be lacking is a little more of some number
            last_plan = self.plan(route[-1].node)
            climb = last_plan and climber.climbed(route[-1].node, last_plan)
            if climb and climb[-1].node.is_won:
                return route + climb
        if is_mostly_counting(plan) and (climb := climber.climbed(node, plan)):
            rest = [] if climb[-1].node.is_won else self._greedily(climb[-1].node, budget, patience)
            if rest is not None:
                return climb + rest
        win = self._finished(near_misses, plan, budget, patience) or self.search(node, budget, patience)
        if win and self.guides:
            self._finds.appendleft(Guide(node, win))
        return win

    def _finished(self, near_misses: list[Route], plan: Plan, budget: Budget, patience: float) -> Route | None:
        """By a short search from the end of the best, if that has done half of the plan."""
        ends = [(left.length, route) for route, left in map(self._while_hopeful, near_misses) if left]
        length, route = min(ends, key=itemgetter(0), default=(plan.length, []))
        if not route or 2 * length > plan.length:
            return None
        rest = self._greedily(route[-1].node, budget, patience * _SHARE_FOR_FINISHING)
        self.graph.forget_discouragement()
        return rest and route + rest

    def _while_hopeful(self, route: Route) -> tuple[Route, Plan | None]:
        """As far as there is a plan; and that plan."""
        if plan := self.plan(route[-1].node):
            return route, plan
        route = route[: bisect_left(route, True, key=lambda step: not self.plan(step.node))]
        return route, self.plan(route[-1].node) if route else None

    def search(self, node: Node, budget: Budget, patience: float) -> Route | None:
        spent = budget.spent
        ways = (way(node, budget, patience) for way in (self._greedily, self._thriftily, self._with_a_bag))
        if win := next(filter(None, ways), None):
            self.last_search = budget.spent - spent
        return win

    def _with_a_bag(self, node: Node, budget: Budget, patience: float) -> Route | None:
        """More may have to be taken past a point of no return than hands can hold."""
        analysis = self.graph.analysis
        for bag in analysis.bags[:_MOST_BAGS]:
            self.graph.forget_discouragement()
            fetching = Greedy(self.runner, self.graph, budget, node, analysis.simplest(held(Const(bag))))
            if not (holding := fetching.run(min(patience, _FIRST_EFFORT))):
                continue
            self.runner.bag = bag
            try:
                if rest := self._greedily(holding, budget, patience):
                    return fetching.route(holding) + rest
            finally:
                self.runner.bag = None
        return None

    def _economy(self, node: Node) -> Route:
        return list(islice(self.runner.economies(node), 1)) if self.graph.analysis.draining else []

    def _thriftily(self, node: Node, budget: Budget, patience: float) -> Route | None:
        """Saving more fuel than usual: before long walks where that is not safe, and otherwise before every walk."""
        if not self.graph.analysis.draining:
            return None
        usual = self.graph.is_thrifty, self.runner.long_walk
        self.graph.forget_discouragement()
        self.graph.is_thrifty, self.runner.long_walk = True, 1 if self.graph.is_thrifty else LONG_WALK
        try:
            economy = self._economy(node)
            route = self._greedily(end_of(node, economy), budget, patience)
            return route and economy + route
        finally:
            self.graph.is_thrifty, self.runner.long_walk = usual

    def plan(self, node: Node) -> Plan | None:
        self.space.enter(node)
        return self.graph.reach(self.space.play).plan(IS_WON)

    def first_effort(self, budget: Budget, share: float) -> float:
        return min(budget.actions * share / 2, _FIRST_EFFORT + 8 * self.graph.effort**2)

    def _greedily(self, node: Node, budget: Budget, patience: float) -> Route | None:
        """Where it stalls, it sets out afresh from the best state, so that those left behind do not distract it.

        That state may be doomed, so each failure sends it back twice as far along the way there.
        """
        seed = budget.spent if budget.spent > patience else 0  # after a failure, the same again would be no use
        for_each = max(patience / _TRIES_A_PATIENCE, min(patience, _LEAST_PATIENCE))
        best: Route = []
        shortest, back, stalls = inf, 0, 0
        while stalls * for_each < 2 * patience:
            opening = best[: max(0, len(best) - back)]
            greedy = Greedy(self.runner, self.graph, budget, end_of(node, opening), seed=seed)
            if won := greedy.run(for_each):
                return opening + greedy.route(won)
            if greedy.shortest < shortest:
                best, shortest = opening + greedy.route(greedy.closest), greedy.shortest
                back, stalls, seed = 0, 1, 0
            else:
                back, stalls, seed = max(_FIRST_RETREAT, 2 * back), stalls + 1, budget.spent
            if not best:
                break
            self.graph.forget_discouragement()
        return None
