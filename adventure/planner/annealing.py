"""Simulated annealing over the order of a win's tasks. It gives the same on every machine."""

from math import log

from adventure.planner.itineraries import Itinerary
from adventure.planner.lehmer import fractions

#: By how many commands an order may be longer than the last and still be taken, on average: at first, and at last.
_HOT, _COLD = 3, 0.7
#: How much of what gates and full hands now add a change is trusted to save, before it is reckoned in full.
_HOPE = 0.5
_WHOLE_ROOMS = 0.7
_PROPOSALS_AN_ACTION, _TASKS_AN_ACTION = 5, 40
type Order = tuple[int, ...]


class Annealer:
    def __init__(self, itinerary: Itinerary, seed: int) -> None:
        self.itinerary = itinerary
        self.random = fractions(seed).__next__
        tasks = itinerary.tasks
        self.size = len(tasks)
        self.rooms = [task.room for task in tasks]
        self.nearest = [
            sorted((each for each in range(self.size) if each != task), key=itinerary.gaps[task].__getitem__)
            for task in range(self.size)
        ]
        #: For each task, a bit for each that must come before it; and after it.
        self.earlier, self.later = [0] * self.size, [0] * self.size
        for index, task in enumerate(tasks):
            is_finale = task is tasks[-1] and not task.writes
            for other in range(index):
                if is_finale or tasks[other].must_precede(task):
                    self.require(other, index)

    def require(self, first: int, second: int) -> None:
        self.earlier[second] |= 1 << first
        self.later[first] |= 1 << second

    def learn(self, order: Order, place: int) -> bool:
        """The task in that place has failed. From now on it follows what it used to; or else precedes what it did."""
        task, done = order[place], order[:place]
        missing = [(each, task) for each in range(task) if each not in done]
        for pair in (lessons := missing or [(task, each) for each in done if each > task]):
            self.require(*pair)
        return bool(lessons)

    def run(self, proposals: int, allowance: int) -> dict[Order, int]:
        """From the order as given. Gives each that was no longer than any before it, in turn, with its length."""
        self.order = list(range(self.size))
        self.stages, self.costs = [self.itinerary.start], list[int]()
        for task in self.order:
            cost, stage = self.itinerary.after(self.stages[-1], task)
            self.costs.append(cost)
            self.stages.append(stage)
        found = {tuple(self.order): (least := sum(self.costs))}
        proposals = max(1, min(proposals, allowance * _PROPOSALS_AN_ACTION))
        heat, cooling = float(_HOT), (_COLD / _HOT) ** (1 / proposals)
        self._reckoned = 0
        for _ in range(proposals):
            heat *= cooling
            first, tasks = self._proposal()
            if tasks and self._accept(first, tasks, -heat * log(1 - self.random())) and sum(self.costs) <= least:
                found[tuple(self.order)] = least = sum(self.costs)
        #: In actions.
        self.spent = proposals // _PROPOSALS_AN_ACTION + self._reckoned // _TASKS_AN_ACTION
        return found

    def _proposal(self) -> tuple[int, list[int]]:
        """A task, or all those of a few rooms, put beside one that is near. Gives where the change begins, and it."""
        random, order, size, rooms = self.random, self.order, self.size, self.rooms
        first = int(random() * size)
        last = first + 1
        if random() < _WHOLE_ROOMS:
            last = min(size, last + int(random() ** 3 * size / 2))
            while first and rooms[order[first - 1]] == rooms[order[first]]:
                first -= 1
            while last < size and rooms[order[last]] == rooms[order[last - 1]]:
                last += 1
        is_after = random() < 0.5
        neighbour = self.nearest[order[first if is_after else last - 1]][int(random() ** 3 * (size - 1))]
        place = order.index(neighbour) + is_after
        if place > last:
            return first, _moved_past(order[first:last], order[last:place], self.later)
        if place < first:
            return place, _moved_past(order[first:last][::-1], order[place:first][::-1], self.earlier)[::-1]
        return 0, []

    def _accept(self, first: int, tasks: list[int], slack: float) -> bool:
        """If that is no more than `slack` longer."""
        end = first + len(tasks)
        order = [*self.order[:first], *tasks, *self.order[end:]]
        old = self._least(self.order, first, end + 1)
        if self._least(order, first, end + 1) - old > slack + _HOPE * (sum(self.costs[first : end + 1]) - old):
            return False
        after, stage = self.itinerary.after, self.stages[first]
        costs, stages = [], []
        for place in range(first, self.size):
            cost, stage = after(stage, order[place])
            costs.append(cost)
            stages.append(stage)
            if place >= end and stage == self.stages[place + 1]:
                break
        end = first + len(costs)
        self._reckoned += len(costs)
        if sum(costs) - sum(self.costs[first:end]) > slack:
            return False
        self.order, self.costs[first:end], self.stages[first + 1 : end + 1] = order, costs, stages
        return True

    def _least(self, order: list[int], first: int, end: int) -> int:
        """What those places would take if every gate were open, which is far quicker to add up."""
        tasks = order[first:end]
        rows = map(self.itinerary.gaps.__getitem__, [self.stages[first][0], *tasks])
        return sum(map(list.__getitem__, rows, tasks, strict=False))


def _moved_past(moved: list[int], others: list[int], ties: list[int]) -> list[int]:
    """Those of the others that are tied to them go along too. Empty if that is all of them."""
    tied = 0
    for task in moved:
        tied |= ties[task]
    passed = []
    for task in others:
        if tied >> task & 1:
            moved.append(task)
            tied |= ties[task]
        else:
            passed.append(task)
    return passed and passed + moved
