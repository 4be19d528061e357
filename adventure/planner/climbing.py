"""Enforced hill-climbing, for where winning is mostly a matter of raising a number: a relaxed plan says little then."""

from collections.abc import Callable

from adventure.model.properties import Variable
from adventure.planner.budget import Budget
from adventure.planner.greedy import Greedy
from adventure.planner.relaxation import Deed, Plan, Relaxation
from adventure.planner.running import Runner
from adventure.planner.search import BestSupplied, BreadthFirst, Search
from adventure.planner.space import Node, Route

_STEPS_A_DEED = 5
_SHARE_A_STEP = 0.01
_ACTIONS_A_SOURCE = 1000
_MOST_GROUPS = 2000


def is_mostly_counting(plan: Plan) -> bool:
    return any(abs(gap) > _STEPS_A_DEED * len(plan.deeds) for gap in plan.gaps.values())


class Climber:
    def __init__(self, runner: Runner, graph: Relaxation, budget: Budget) -> None:
        self.runner = runner
        self.space = runner.space
        self.graph = graph
        self.budget = budget

    def climbed(self, node: Node, plan: Plan) -> Route:
        """By the nearest better state each time, until the number is what the plan needs. Empty if it gets stuck."""
        counter, gap = max(plan.gaps.items(), key=lambda pair: abs(pair[1]), default=(None, 0))
        if not counter:
            return []
        sign = 1 if gap > 0 else -1

        def height(state: Node) -> int:
            return sign * self.space.number(state, counter)

        def is_higher(state: Node) -> bool:
            return state.is_won or (not state.is_over and height(state) > height(node))

        route: Route = []
        summit = height(node) + abs(gap)
        while not node.is_won and height(node) < summit:
            higher = (search := BreadthFirst(self.space, self.budget, node)).run(is_higher, _SHARE_A_STEP)
            steps = search.route(higher) if higher else self._to_a_source(node, counter, is_higher)
            if not steps:
                return []
            route += steps
            node = steps[-1].node
            search.pay()
        return route

    def _to_a_source(self, node: Node, counter: Variable, is_higher: Callable[[Node], bool]) -> Route:
        """Where nothing near is better, setting off one of the rules that change the number."""
        writers = reversed(self.runner.analysis.grounding.achievers(counter))
        sources = {write.origin: Deed(operator, write) for operator, write in writers if write.origin and write.adds}
        for deed in reversed(sources.values()):
            search = Greedy(self.runner, self.graph, self.budget, node, deed)
            if (found := search.run(_ACTIONS_A_SOURCE, until=is_higher)) and is_higher(found):
                return search.route(found)
        return []


class Steepest(Search):
    """Breadth first, keeping of each group of states only the best supplied. Where little but numbers can change,
    that leaves so few that it finds the quickest climb.
    """

    def run(self, length: int) -> Route | None:
        """A win in fewer steps than that, unless there are too many groups."""
        best = BestSupplied(self.space.relevance)
        best.admits(self.root)
        level = [self.root]
        for _ in range(length - 1):
            following = []
            for node in [each for each in level if each in best]:
                for step in list(self.space.successors(node)):
                    if step.node.is_won or (not step.node.is_over and best.admits(step.node)):
                        self.parents.setdefault(step.node, (node, [step]))
                        following.append(step.node)
                    if step.node.is_won:
                        return self.route(step.node)
                self.pay()
                if len(best.groups) > _MOST_GROUPS:
                    return None
            level = following
        return None
