"""The two searches: breadth first, for the shortest and for the whole picture; and guided by progress."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from heapq import heappop, heappush

from adventure.engine.commands import Action
from adventure.search.aims import WIN, Aim
from adventure.search.budget import Budget
from adventure.search.outlook import Outlook
from adventure.search.space import LOST, WON, Node, Space, is_over

_BYTES_A_NODE = 500
_ACTIONS_A_SITUATION = 150
Route = list[tuple[Action, Node]]
_UNDOING_WAIT = 1.5  # dropping and shutting things is tried only when going on gets nowhere
#: Priority, depth, age, distance, the latest deed, the state, and which half of its successors is to be tried.
_Entry = tuple[float, int, int, float, Action | None, Node, bool]


class Search:
    """The tree of the states met so far."""

    def __init__(self, space: Space, budget: Budget, root: Node | None = None) -> None:
        self.space, self.budget, self.root = space, budget, root or space.root
        self.parents: dict[Node, tuple[Node, Action] | None] = {self.root: None}
        #: True once every state that can be reached has been.
        self.complete = False
        space.forget()

    def route(self, node: Node) -> Route:
        steps = []
        while parent := self.parents[node]:
            steps.append((parent[1], node))
            node = parent[0]
        return steps[::-1]

    def pay(self) -> None:
        self.space.pay(self.budget, _BYTES_A_NODE * len(self.parents))


class Breadth(Search):
    """It gives up early where states multiply: it may use only a `share` of the budget."""

    def run(
        self, until: Callable[[Node], bool], allowed: Callable[[Action], bool] | None = None, share: float = 0.25
    ) -> Node | None:
        """The nearest state that satisfies `until`. Afterwards, `sources` has the edges into each state."""
        space, parents, queue = self.space, self.parents, [self.root]
        allowance = self.budget.actions * share
        stop_at, most_situations = self.budget.spent + allowance, allowance / _ACTIONS_A_SITUATION
        self.sources: dict[Node, list[tuple[Node, Action]]] = {}
        for node in queue:
            if is_over(node):
                continue
            if self.budget.spent > stop_at or space.situations > most_situations:
                return None
            for action, child in space.successors(node, allowed):
                self.sources.setdefault(child, []).append((node, action))
                if child not in parents:
                    parents[child] = node, action
                    queue.append(child)
                    if until(child):
                        return child
            self.pay()
        self.complete = True
        return None


class Guided(Search):
    """Nearest the target first; but a room that keeps coming up at the same distance waits longer each time, and
    longer still if it comes up after the same deed. So it walks everywhere before it fiddles, carries each deed
    everywhere before combining them, and cannot be lost for ever in one corner.

    It drops no state unless the outlook shows it to be hopeless, so running out of states is a proof.
    """

    def __init__(self, space: Space, budget: Budget, outlook: Outlook, root: Node | None = None) -> None:
        super().__init__(space, budget, root)
        self.outlook = outlook
        #: The states, as they were first met, from which the game cannot be won.
        self.hopeless: list[Node] = []
        #: The losing step that came closest to the target: how close, from where, and by what action.
        self.closest_loss: tuple[float, Node, Action] | None = None

    def run(self, target: Aim = WIN, share: float = 1) -> Node | None:
        space, parents, outlook, zone = self.space, self.parents, self.outlook, self.outlook.needs.zones.zone
        stop_at = self.budget.spent + self.budget.actions * share
        space.enter(self.root)
        first = outlook.survey(space.play).distance(target)
        heap: list[_Entry] = [] if first is None else [(0, 0, 0, first, None, self.root, False)]
        met, distances = Counter[tuple[object, ...]](), dict[Node, float | None]()
        while heap:
            priority, depth, age, distance, deed, node, undoing = heappop(heap)
            if distance == 0 and target != WIN:
                return node
            if not undoing and space.relevance.delicate:
                heappush(heap, (priority + _UNDOING_WAIT, depth, age, distance, deed, node, True))
            for action, child in space.successors(node, undoing=undoing):
                if LOST in child[1] and (self.closest_loss is None or distance < self.closest_loss[0]):
                    self.closest_loss = distance, node, action
                if child in parents or LOST in child[1]:
                    continue
                parents[child] = node, action
                if WON in child[1]:
                    if target == WIN:
                        return child
                    continue
                left: float | None = distance
                if outlook.is_changed_by(node[0], child[0], space.changes):
                    if (situation := (zone[child[0]], child[1])) not in distances:
                        distances[situation] = self._distance(child, target)
                    left = distances[situation]
                if left is not None:
                    latest = deed if action[0].name == "go" else action
                    wait = met[left, child[0]].bit_length() + met[left, child[0], latest]
                    met.update(((left, child[0]), (left, child[0], latest)))
                    heappush(heap, (left + wait, depth + 1, len(parents), left, latest, child, False))
            self.pay()
            if self.budget.spent > stop_at:
                return None
        self.complete = True
        return None

    def _distance(self, node: Node, target: Aim) -> float | None:
        survey = self.outlook.survey(self.space.play)
        self.space.tried += self.outlook.effort
        if survey.in_reach(WIN):
            return survey.distance(target)
        self.hopeless.append(node)
        return None
