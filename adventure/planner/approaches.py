"""Getting to where a deed can be done, and doing it, in the hunt for dead ends."""

from bisect import bisect_left
from collections.abc import Sequence

from adventure.model.conditions import Condition
from adventure.planner.greedy import Greedy
from adventure.planner.grounding import Operator
from adventure.planner.mistakes import Ledger
from adventure.planner.relaxation import Deed, Relaxation, Subgoal
from adventure.planner.running import Runner
from adventure.planner.space import Route, Step

_MOST_ON_THE_WAY = 20
_SHARE_FOR_PATIENCE = 0.001


class Approaches:
    """Each route that it is given, or gives, is from the start of the game."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.budget = ledger.budget
        self.runner = Runner(ledger.analysis, ledger.space)
        #: A graph grows with all that is asked of it, and so gets slower.
        self._graph = Relaxation(ledger.analysis)

    def to(self, target: Subgoal, opening: Sequence[Step] = (), noting: bool = True, effort: int = 1) -> Route | None:
        """As soon as may be, `noting` the dead ends that are met on the way."""
        route = [*opening]
        approach = Greedy(self.runner, self._graph, self.budget, self.ledger.end(route), target)
        ready = approach.run(patience=self.budget.actions * _SHARE_FOR_PATIENCE * effort)
        for node in approach.hopeless[:_MOST_ON_THE_WAY] if noting else ():
            self.ledger.blame(route + approach.route(node), hastily=True)
        return ready and route + approach.route(ready)

    def is_too_late(self, needs: Condition, route: Route) -> bool:
        self.ledger.space.enter(self.ledger.end(route))
        self._graph.number(needs)
        return not self._graph.reach(self.ledger.space.play).includes(needs)

    def with_an_aside(self, needs: Condition, route: Route) -> Route | None:
        """The same route, but for going off to meet those needs at the last point where it is not too late."""
        if not (length := bisect_left(range(len(route)), True, key=lambda each: self.is_too_late(needs, route[:each]))):
            return None
        opening, rest = route[: length - 1], route[length - 1 :]
        if (aside := self.to(needs, opening, noting=False)) is None:
            return None
        if (back := self.runner.walk(self.ledger.end(aside), self.ledger.end(opening).room)) is None:
            return None
        aside += back
        for step in rest:
            if (node := self.ledger.space.step(self.ledger.end(aside), step.action)) and not node.is_over:
                aside.append(step._replace(node=node))
        return aside

    def doing(self, deed: Deed, route: Route) -> Route | None:
        """If it takes no more than an errand from there."""
        self.ledger.space.pay(self.budget)
        steps = self.runner.do(self.ledger.end(route), deed)
        return route + steps if steps else None

    def through(self, deeds: Sequence[Deed]) -> Route:
        """As far as they can be done."""
        route: Route = []
        for deed in deeds:
            approach = Greedy(self.runner, self._graph, self.budget, self.ledger.end(route), self._graph.needs_of(deed))
            ready = approach.run(self.budget.actions / 200)
            if not (ready and (done := self.doing(deed, route + approach.route(ready)))):
                break
            route = done
        return route

    def repeating(self, operator: Operator, route: Route, most: int) -> Route:
        """Until it changes nothing, or would leave the room or end the game."""
        route, room = [*route], route[-1].node.room
        for _ in range(most):
            step = self.runner.step(route[-1].node, operator)
            if not step or step.node.is_over or step.node.room != room:
                break
            route.append(step)
        return route
