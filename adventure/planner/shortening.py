"""Making a win shorter: leave a deed out, or do the deeds in another order, and walk afresh."""

# A hint has no time for these.
__lazy_modules__ = ["adventure.planner.annealing", "adventure.planner.itineraries"]

from itertools import pairwise

from adventure.model.graph import RoomId
from adventure.model.properties import clamped
from adventure.planner.annealing import Annealer, Order
from adventure.planner.grounding import Operator
from adventure.planner.itineraries import Itinerary
from adventure.planner.running import Runner
from adventure.planner.space import Node, Route, end_of
from adventure.planner.tasks import Task, performed, tasks_of, without_preparations

_TRIES_AT_LEAST = 20
_HURRIED_TRIES = 2
_DISTANCES_AN_ACTION = 10
#: Each round of annealing is longer than the last, and few tasks need few rounds.
_PROPOSALS_A_PAIR, _FIRST_PROPOSALS, _TASKS_A_ROUND = 8, range(500, 4001), 6
_PATIENCE, _MOST_LESSONS, _ORDERS_TO_PLAY = 2, 4, 6


class Shortener:
    """`essential` operators are in the relaxed plan, so leaving out their last use is not worth trying."""

    def __init__(self, runner: Runner, root: Node, route: Route, essential: set[Operator], allowance: int) -> None:
        self.runner = runner
        self.space = runner.space
        self.root = root
        self.essential = essential
        self._allowance = allowance
        self.stop_at = self.space.tried + allowance
        self._adopt(route)

    @property
    def _left(self) -> int:
        return self.stop_at - self.space.tried

    def _adopt(self, route: Route) -> None:
        self._keep([(task, task.steps) for task in tasks_of(self.runner, self.root, route)])

    def _keep(self, legs: list[tuple[Task, Route]]) -> None:
        self.legs, self.tasks = legs, [task for task, _ in legs]
        self.route = [step for _, steps in legs for step in steps]
        self.nodes, self.lengths = [self.root], [0]
        for _, steps in legs:
            self.nodes.append(end_of(self.nodes[-1], steps))
            self.lengths.append(self.lengths[-1] + len(steps))

    @property
    def _has_time(self) -> bool:
        """Each try plays the rest of the route, so a long one may have time for few."""
        return len(self.route) * _TRIES_AT_LEAST <= self._left

    def run(self) -> Route:
        if self._has_time:
            self._improve()
        else:
            self._leave_out(self._left // len(self.route) + 1)
        self.stop_at = self.space.tried + self._allowance
        index = 0
        while index < len(self.tasks) and self._left > 0:
            self._wait_openly(index)
            index += 1
        return self._in_plainest_words(len(self.route))

    def run_for_next_deed(self) -> Route:
        """That is all that a hint cares for."""
        if self._has_time:
            self._improve()
        else:
            self.stop_at = min(self.stop_at, self.space.tried + _HURRIED_TRIES * len(self.route))
            self._leave_out(0 if self._is_one_of_several_blows() else 1)
        self._wait_openly(0)
        return self._in_plainest_words(self.lengths[1])

    def _is_one_of_several_blows(self) -> bool:
        """Whether the next deed wears a number down and is then done again, so that only the last might be spared."""
        actions = {task.step and task.step.action for task in self.tasks[:2]}
        return bool(self.tasks[0].adds) and len(actions) == 1

    def _improve(self) -> None:
        self._prune()
        round_, last_round = 1, 0 if self._is_a_plain_tour() else 1
        while round_ <= last_round and self._left > 0:
            if self._reorder(round_):
                self._prune()
                last_round = round_ + _PATIENCE
            round_ += 1

    def _wait_openly(self, index: int) -> None:
        """A deed may serve only to let a guard go by. Waiting then replaces it, and whatever hung on it."""
        analysis, task = self.runner.analysis, self.tasks[index]
        idle = analysis.grounding.idle
        is_spare = task.step and task.step.operator not in self.essential
        if not (idle and is_spare and analysis.has_wanderers) or task.is_waiting:
            return
        route = self.route[: (walk := self.lengths[index + 1] - 1)]
        for step in self.route[walk:]:
            node = end_of(self.root, route)
            following = self.space.step(node, step.action) if len(route) > walk else None
            taken = step._replace(node=following) if following else self.runner.step(node, idle)
            if node.is_over or not taken or taken.node.room != step.node.room:
                return
            route.append(taken)
        if route[-1].node.is_won:
            self._adopt(route)

    def _in_plainest_words(self, steps: int) -> Route:
        """Of the commands that lead to the same state, the one that its rule names first, with the fewest things."""
        route = self.route
        for index, step in enumerate(route[:steps]):
            node = route[index - 1].node if index else self.root
            is_plain = step.operator.is_as_authored and len(step.action.args) < 2
            if step.node.room == node.room and not is_plain and any(write.origin for write in step.operator.writes):
                same = [each for each in self.space.successors(node, _is_ruled) if each.node == step.node] + [step]
                route[index] = min(same, key=lambda each: (not each.operator.is_as_authored, len(each.action.args)))
        return route

    def _prune(self) -> None:
        before = self.route
        self._attempt(0, 0)
        self._leave_out(len(self.tasks))
        if self.route is not before:  # its tasks no longer tell how it goes
            self._adopt(self.route)

    def _leave_out(self, tasks: int) -> None:
        for index in reversed(range(min(tasks, len(self.tasks) - 1))):
            if self._left > 0 and index < len(self.tasks) and not self._is_needed(index):
                self._attempt(index, index + 1)

    def _is_needed(self, index: int) -> bool:
        """Walking may do for a deed that carries the player off; and the next command may pick a thing up itself."""
        task = self.tasks[index]
        if not task.step or task.step.operator not in self.essential or task.end != task.room:
            return False
        following = self.tasks[min(index + 1, len(self.tasks) - 1)]
        if following.step and not following.walk and following.step.operator in task.step.operator.borrowers:
            return False
        others = (each.step for each in self.tasks if each.step and each is not task)
        return all(step.operator is not task.step.operator for step in others)

    def _attempt(self, first: int, resume: int) -> None:
        """Without the tasks from `first` up to `resume`, and any later one that then cannot be done or need not be.

        With none left out, every walk is made afresh.
        """
        node, legs, length = self.nodes[first], self.legs[:first], self.lengths[first]
        for index, task in enumerate(self.tasks[resume:], resume):
            if node.is_over or length > len(self.route) or self._left <= 0:
                break
            if resume and node == self.nodes[index]:
                legs += self.legs[index:]
                node, length = self.nodes[-1], length + len(self.route) - self.lengths[index]
                break
            steps = self._as_before(node, index) if resume or task.walk < 2 else None
            if steps := steps or task.run(node, self.tasks[index + 1 :]):
                legs.append((task, steps))
                node, length = steps[-1].node, length + len(steps)
            elif steps is None and self._is_needed(index):
                return
        if node.is_won and (length, len(legs)) < (len(self.route), len(self.legs)):
            self._keep(legs)

    def _as_before(self, node: Node, index: int) -> Route | None:
        task, steps = self.legs[index]
        if node.room != self.nodes[index].room or task.is_needless(node):
            return None
        route: Route = []
        for step in steps:
            if not (following := self.space.step(node, step.action)) or following.room != step.node.room:
                return None
            route.append(step._replace(node=(node := following)))
        return route if task.is_done(node) else None

    def _reorder(self, round_: int) -> bool:
        """An order that fails in the engine teaches the annealer something, and it tries again."""
        size = len(self.tasks)
        if size * (size + len(self.runner.analysis.zones.zone)) // _DISTANCES_AN_ACTION > self._left:
            return False  # finding the distances alone would take more than is left
        tasks = without_preparations(self.runner.analysis, self.tasks)
        if (size := len(tasks)) < (round_ * _TASKS_A_ROUND if round_ > 1 else 3):
            return False
        self.space.tried += size * size // _DISTANCES_AN_ACTION
        annealer = Annealer(Itinerary(self.runner, self.root, tasks, self.tasks), seed=round_)
        pairs = size * min(size, self._moves_repeated() + 3)
        for _ in range(_MOST_LESSONS):
            orders = annealer.run(round_ * clamped(_PROPOSALS_A_PAIR * pairs, _FIRST_PROPOSALS), self._left // 2)
            self.space.tried += annealer.spent
            length = len(self.route)
            failures = self._play_best(tasks, orders)
            if len(self.route) < length:
                return True
            if not sum(annealer.learn(*each) for each in failures) or self._left <= 0:
                break
        return False

    def _play_best(self, tasks: list[Task], orders: dict[Order, int]) -> list[tuple[Order, int]]:
        """Orders that are reckoned alike can differ in the engine, as in how long they wait. Gives those that fail."""
        best, failures, tries = self.route, dict[int, tuple[Order, int]](), _ORDERS_TO_PLAY
        for order in reversed(orders):
            if orders[order] + (best is not self.route) >= len(best) or tries <= 0 or self._left <= 0:
                break
            if orders[order] not in failures:
                route, failure = performed(self.runner, self.root, [tasks[each] for each in order])
                tries -= 1 if failure is None else 2
                if failure is not None:
                    failures[orders[order]] = order, failure
                elif len(route) < len(best):
                    best = route
        if best is not self.route:
            self._adopt(best)
        return list(failures.values())

    def _moves(self) -> list[tuple[RoomId, RoomId]]:
        rooms = [self.root.room, *(step.node.room for step in self.route)]
        return [(room, to) for room, to in pairwise(rooms) if room != to]

    def _moves_repeated(self) -> int:
        """With few, there is seldom much to gain."""
        return len(moves := self._moves()) - len(set(moves))

    def _is_a_plain_tour(self) -> bool:
        """On a map with no loops, a walk that makes no move twice, and must end where it does, is the shortest."""
        walker = self.runner.analysis.walker
        rooms = walker.unbarred_paths(self.root.room).costs
        passages = {frozenset([room, move.to]) for room in rooms for move in walker.moves(room)}
        return len(passages) < len(rooms) and not self._moves_repeated() and not self.tasks[-1].step


def _is_ruled(operator: Operator) -> bool:
    return operator.is_as_authored or (not operator.is_careless and any(write.origin for write in operator.own_writes))
