"""Searches that take one command at a time, and so can prove things: breadth first, and best first."""

from collections import Counter, deque
from collections.abc import Callable, Hashable
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from adventure.model.outcomes import IS_WON
from adventure.planner.budget import Budget
from adventure.planner.grounding import Operator
from adventure.planner.relaxation import Relaxation
from adventure.planner.relevance import Facts, Relevance
from adventure.planner.space import Node, Route, Space, Step

_BYTES_A_NODE = 500
_ACTIONS_A_SITUATION = 150
_SITUATIONS_A_STEP = 5
_EARLY_NARROWING = 3
_MOST_RIVALS = 20
Allowed = Callable[[Operator], bool]


class Search:
    """The tree of the states met so far."""

    def __init__(self, space: Space, budget: Budget, root: Node | None = None, allowed: Allowed | None = None) -> None:
        self.space = space
        self.budget = budget
        self.root = root or space.root
        self.allowed = allowed
        self.parents: dict[Node, tuple[Node, Route] | None] = {self.root: None}
        #: True once every state that can be reached has been.
        self.complete = False
        space.forget(self.root)

    def route(self, node: Node) -> Route:
        legs = []
        while parent := self.parents[node]:
            node, leg = parent
            legs.append(leg)
        return [step for leg in reversed(legs) for step in leg]

    def pay(self) -> None:
        self.space.pay(self.budget, _BYTES_A_NODE * len(self.parents))


class BreadthFirst(Search):
    def run(
        self, until: Callable[[Node], bool] = lambda node: False, share: float = 0.25, depth: int = 0
    ) -> Node | None:
        """The nearest state that satisfies `until`. It leaves in `edges` the steps from each state, nearest first.

        It may use a `share` of the budget, and gives up early where the values that it meets can be combined in far
        more ways than that allows: all the sooner if it is not yet half way to the `depth` that it expects.
        """
        space = self.space
        parents = self.parents
        level = [self.root]
        self.share, allowance = share, self.budget.actions * share
        stop_at = self.budget.spent + allowance
        most_situations = max(allowance / _ACTIONS_A_SITUATION, 100)
        self.edges: dict[Node, list[Step]] = {}
        for distance in count():
            self.distance = distance
            is_early = 2 * distance < depth
            most_combinations = most_situations * (0.7 if is_early else 100)
            widest = (most_situations / 50 + _SITUATIONS_A_STEP * distance) / (_EARLY_NARROWING if is_early else 1)
            following = []
            for node in (node for node in level if not node.is_over):
                is_vast = space.situations > widest and space.combinations > most_combinations
                if self.budget.spent > stop_at or space.situations > most_situations or is_vast:
                    return None
                self.edges[node] = list(space.successors(node, self.allowed))
                for step in self.edges[node]:
                    if step.node not in parents:
                        parents[step.node] = node, [step]
                        following.append(step.node)
                        if until(step.node):
                            return step.node
                self.pay()
            if not (level := following):
                break
        self.complete = True
        return None


class BestSupplied:
    """Of the states that differ only in their counters, those that no other dominates."""

    def __init__(self, relevance: Relevance) -> None:
        self.relevance = relevance
        self.groups: dict[Hashable, list[Facts]] = {}

    def _rivals(self, node: Node) -> list[Facts]:
        rest = frozenset([fact for fact in node.facts if fact[:2] not in self.relevance.ordered_counters])
        return self.groups.setdefault((node.room, rest), [])

    def admits(self, node: Node) -> bool:
        """If so, it is now one of them."""
        dominates = self.relevance.dominates
        rivals = self._rivals(node)
        if any(dominates(each, node.facts) for each in rivals):
            return False
        rivals[:] = [node.facts, *(each for each in rivals[:_MOST_RIVALS] if not dominates(node.facts, each))]
        return True

    def __contains__(self, node: Node) -> bool:
        return node.facts in self._rivals(node)


class Loss(NamedTuple):
    distance: float
    node: Node
    step: Step


class BestFirst(Search):
    """Nearest a win first; but a room that keeps coming up at the same distance waits longer each time.

    Running out of states is a proof, since it drops only those that are hopeless, or dominated by one that it keeps.
    Where a gain can be had for nothing, and the player can come back, it takes that and looks no further.
    """

    def __init__(self, space: Space, graph: Relaxation, budget: Budget, root: Node) -> None:
        super().__init__(space, budget, root)
        self.graph = graph
        #: The states, as they were first met, from which the game cannot be won; and the loss that came closest.
        self.hopeless: list[Node] = []
        self.closest_loss: Loss | None = None
        self._distances: dict[Hashable, float | None] = {}
        self._met: Counter[Hashable] = Counter()
        self._best_supplied = BestSupplied(space.relevance)
        self._heap: list[tuple[float, int, float, Node]] = []
        self._unjudged = deque[Node]()
        self._expanded: set[Node] = set()
        self._no_way_back: set[Node] = set()
        self._clock = count()
        self._queue(root)

    def run(self, allowance: float) -> Node | None:
        """Called again, it goes on from where it stopped."""
        stop_at = self.budget.spent + allowance
        while self._heap or self._unjudged:
            if self._unjudged:  # one at a time, since a large region may lead to thousands
                self._queue(self._unjudged.popleft())
                self.pay()
            else:
                *_, distance, node = heappop(self._heap)
                if node not in self._expanded and (won := self._expand(node, distance)):
                    return won
            if self.budget.spent > stop_at:
                return None
        self.complete = True
        return None

    def _expand(self, node: Node, distance: float) -> Node | None:
        """With all the states that differ from it only in the player's room."""
        region = {node: None}
        leaving: list[tuple[Node, Step]] = []
        for member in (queue := [node]):
            for step in list(self.space.successors(member)):
                self._note(member, step)
                if step.node.is_won:
                    return step.node
                if step.node.facts != node.facts:
                    if not step.node.is_over and (better := self._back_with_gain(node, step.node)):
                        self._queue(better, distance)
                        return better if better.is_won else None
                    leaving.append((member, step))
                elif step.node not in region and step.node not in self._expanded:
                    region[step.node] = None
                    queue.append(step.node)
            self.pay()
        self._expanded.update(region)
        for member, step in leaving:
            if not step.node.is_over:
                self._unjudged.append(step.node)
            elif self.closest_loss is None or distance < self.closest_loss.distance:
                self.closest_loss = Loss(distance, member, step)
        return None

    def _note(self, node: Node, step: Step) -> None:
        if step.node not in self.parents:
            self.parents[step.node] = node, [step]

    def _back_with_gain(self, start: Node, node: Node) -> Node | None:
        """A state in the same room as `start` that is strictly better, if one is reached from `node` with no loss."""
        dominates = self.space.relevance.dominates
        if not dominates(node.facts, start.facts) or dominates(start.facts, node.facts) or node in self._no_way_back:
            return None
        rooms = {node.room}
        queue = [node]
        for each in queue:
            if each.is_won or each.room == start.room:
                return each
            for step in list(self.space.successors(each, self.graph.zones.walking.__contains__)):
                if step.node.room not in rooms and (
                    step.node.facts is each.facts or dominates(step.node.facts, node.facts)
                ):
                    self._note(each, step)
                    rooms.add(step.node.room)
                    queue.append(step.node)
        self._no_way_back.add(node)
        return None

    def _queue(self, node: Node, distance: float | None = None) -> None:
        if distance is None and (not self._best_supplied.admits(node) or (distance := self._distance(node)) is None):
            return
        self._met[distance, node.room] += 1
        heappush(
            self._heap, (distance + self._met[distance, node.room].bit_length(), next(self._clock), distance, node)
        )

    def _distance(self, node: Node) -> float | None:
        situation = self.graph.zones.zone[node.room], node.facts
        if situation not in self._distances:
            self.space.enter(node)
            self.space.tried += self.graph.effort
            plan = self.graph.reach(self.space.play).plan(IS_WON)
            self._distances[situation] = plan and plan.length
            if not plan:
                self.hopeless.append(node)
        return self._distances[situation]
