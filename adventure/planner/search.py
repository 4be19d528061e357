"""Breadth-first search, for the shortest and for the whole picture; and greedy best-first, to find a way at all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from heapq import heappop, heappush
from typing import NamedTuple

from adventure.model.outcomes import IS_WON
from adventure.model.verbs import Action
from adventure.planner.budget import Budget
from adventure.planner.grounding import Operator
from adventure.planner.relaxation import Relaxation, Subgoal
from adventure.planner.space import Node, Route, Space, Step

_BYTES_A_NODE = 500
_ACTIONS_A_SITUATION = 150
#: A state is expanded in passes: walking and the relaxed plan's steps; other steps; and those that give things up.
_HELPFUL, _OTHER, _CARELESS = range(3)
_WAIT_FOR_NEXT_PASS = 2.5
Allowed = Callable[[Operator], bool]


class Search:
    """The tree of the states met so far."""

    def __init__(self, space: Space, budget: Budget, root: Node | None = None, allowed: Allowed | None = None) -> None:
        self.space, self.budget, self.root, self.allowed = space, budget, root or space.root, allowed
        self.parents: dict[Node, tuple[Node, Step] | None] = {self.root: None}
        #: True once every state that can be reached has been.
        self.complete = False
        space.forget()

    def route(self, node: Node) -> Route:
        steps = []
        while parent := self.parents[node]:
            node, step = parent
            steps.append(step)
        return steps[::-1]

    def pay(self) -> None:
        self.space.pay(self.budget, _BYTES_A_NODE * len(self.parents))


class BreadthFirst(Search):
    """It gives up early where states multiply: it may use only a `share` of the budget."""

    def run(self, until: Callable[[Node], bool] = lambda node: False, share: float = 0.25) -> Node | None:
        """The nearest state that satisfies `until`. It leaves in `edges` the steps from each state, nearest first."""
        space, parents, queue = self.space, self.parents, [self.root]
        self.share, allowance = share, self.budget.actions * share
        stop_at, most_situations = self.budget.spent + allowance, allowance / _ACTIONS_A_SITUATION
        self.edges: dict[Node, list[Step]] = {}
        for node in queue:
            if node.is_over:
                continue
            if self.budget.spent > stop_at or space.situations > most_situations:
                return None
            self.edges[node] = list(space.successors(node, self.allowed))
            for step in self.edges[node]:
                if step.node not in parents:
                    parents[step.node] = node, step
                    queue.append(step.node)
                    if until(step.node):
                        return step.node
            self.pay()
        self.complete = True
        return None


class _Estimate(NamedTuple):
    distance: float
    helpful: frozenset[Operator]


class _Entry(NamedTuple):
    priority: float
    depth: int
    age: int
    estimate: _Estimate
    latest_deed: Action | None
    node: Node
    passes_done: int


class Loss(NamedTuple):
    distance: float
    node: Node
    step: Step


class BestFirst(Search):
    """Nearest the target first; but a room that keeps coming up at the same distance waits longer each time, and
    longer still if it comes up after the same deed. So it walks everywhere before it fiddles, carries each deed
    everywhere before combining them, and cannot be lost for ever in one corner.

    It drops no state unless the relaxation shows it to be hopeless, so running out of states is a proof.
    """

    def run(self, graph: Relaxation, target: Subgoal = IS_WON, share: float = 1) -> Node | None:
        self.graph, self.target = graph, target
        #: The states, as they were first met, from which the game cannot be won; and the loss that came closest.
        self.hopeless: list[Node] = []
        self.closest_loss: Loss | None = None
        self._estimates: dict[Hashable, _Estimate | None] = {}
        self._met: Counter[Hashable] = Counter()
        stop_at = self.budget.spent + self.budget.actions * share
        self.space.enter(self.root)
        first = self._estimate(self.root)
        self._heap = [_Entry(0, 0, 0, first, None, self.root, 0)] if first else []
        while self._heap:
            entry = heappop(self._heap)
            if entry.estimate.distance == 0 and target is not IS_WON:
                return entry.node
            if won := self._expand(entry):
                return won
            self.pay()
            if self.budget.spent > stop_at:
                return None
        self.complete = True
        return None

    def _expand(self, entry: _Entry) -> Node | None:
        node, walks, put_off = entry.node, self.graph.zones.walking, False

        def is_due(operator: Operator) -> bool:
            nonlocal put_off
            is_careless = operator.is_elaboration or bool(operator.verb and operator.verb.careless)
            is_helpful = operator in entry.estimate.helpful or operator in walks
            due = _HELPFUL if is_helpful else _CARELESS if is_careless else _OTHER
            put_off |= due > entry.passes_done
            return due == entry.passes_done and (not self.allowed or self.allowed(operator))

        for step in self.space.successors(node, is_due):
            child = step.node
            if child.is_over and not child.is_won:
                if self.closest_loss is None or entry.estimate.distance < self.closest_loss.distance:
                    self.closest_loss = Loss(entry.estimate.distance, node, step)
            elif child not in self.parents:
                self.parents[child] = node, step
                if not child.is_won:
                    self._queue(entry, step)
                elif self.target is IS_WON:
                    return child
        if put_off:
            priority = entry.priority + _WAIT_FOR_NEXT_PASS
            heappush(self._heap, entry._replace(priority=priority, passes_done=entry.passes_done + 1))
        return None

    def _queue(self, parent: _Entry, step: Step) -> None:
        child, met = step.node, self._met
        is_walk = child.room != parent.node.room
        is_new = not self.graph.reads.isdisjoint(self.space.changes)
        is_new = is_new or (is_walk and self.graph.zones.is_one_way(parent.node.room, child.room))
        if estimate := self._estimate(child) if is_new else parent.estimate:
            deed = parent.latest_deed if is_walk else step.action
            place, place_and_deed = (estimate.distance, child.room), (estimate.distance, child.room, deed)
            priority = estimate.distance + met[place].bit_length() + met[place_and_deed]
            met[place] += 1
            met[place_and_deed] += 1
            heappush(self._heap, _Entry(priority, parent.depth + 1, len(self.parents), estimate, deed, child, 0))

    def _estimate(self, node: Node) -> _Estimate | None:
        situation = self.graph.zones.zone[node.room], node.facts
        if situation not in self._estimates:
            reach = self.graph.reach(self.space.play)
            self.space.tried += self.graph.effort
            plan = reach.plan(self.target) if reach.includes(IS_WON) else None
            self._estimates[situation] = plan and _Estimate(*plan)
            if not reach.includes(IS_WON):
                self.hopeless.append(node)
        return self._estimates[situation]
