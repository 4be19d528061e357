"""Detours that a win need not make, since what it fetches that way can be had otherwise."""

from collections.abc import Hashable, Iterable
from functools import cache, cached_property
from itertools import pairwise

from adventure.model.conditions import rooms_required
from adventure.model.graph import RoomId
from adventure.model.outcomes import IS_WON, rooms_with
from adventure.model.terms import Const
from adventure.model.things import Thing
from adventure.planner.relaxation import Deed, Relaxation
from adventure.planner.running import Runner
from adventure.planner.space import Node
from adventure.planner.tasks import Task

_FAR = 30
_MOST_TASKS = 4
_MOST_SCENES = 10


class Survey:
    """Of one win."""

    def __init__(self, runner: Runner, graph: Relaxation, root: Node, tasks: list[Task]) -> None:
        self.space, self.graph, self.root, self.tasks = runner.space, graph, root, tasks
        self._paths_from = cache(runner.analysis.walker.unbarred_paths)
        self._deeds: dict[Hashable, list[Deed]] = {}
        for deed in (each for each in graph.subgoals if type(each) is Deed):
            self._deeds.setdefault(deed.write.target.variable, []).append(deed)
        self.can_do_without = cache(self._can_do_without)

    def _deeds_like(self, task: Task) -> frozenset[Deed]:
        """Every way of doing what it does: a key is also picked up by trying it in a lock."""
        origins = {write.origin for write in (task.step.operator.writes if task.step else ())}
        deeds = set[Deed]()
        for variable in (*task.aims, *task.adds):
            aim = Const(task.aims.get(variable))
            for deed in self._deeds.get(variable, ()):
                if deed.write.origin in origins if deed.write.origin else deed.write.value == aim:
                    deeds.add(deed)
        return frozenset(deeds)

    def _can_do_without(self, deeds: frozenset[Deed]) -> bool:
        self.space.enter(self.root)
        self.space.tried += self.graph.effort
        barred = [self.graph.numbers[each] for each in deeds]
        return bool(deeds) and self.graph.reach(self.space.play, barred=barred).includes(IS_WON)

    def _distance(self, room: RoomId, to: RoomId) -> int:
        return self._paths_from(room).costs.get(to, _FAR)

    def detours(self, least: float) -> list[frozenset[Deed]]:
        """The deeds of a few tasks running, where doing without would save at least that much: the most first."""
        tasks, savings = self.tasks, dict[frozenset[Deed], int]()
        for first, task in enumerate(tasks):
            for end in range(first + 1, min(first + _MOST_TASKS + 1, len(tasks))):
                spent = sum(each.walk + 1 for each in tasks[first:end]) + tasks[end].walk
                saving = spent - self._distance(task.start.room, tasks[end].room)
                if saving >= least and all(self.can_do_without(self._alike[each]) for each in tasks[first:end]):
                    deeds = frozenset[Deed]().union(*map(self._alike.__getitem__, tasks[first:end]))
                    savings[deeds] = max(saving, savings.get(deeds, 0))
        return sorted(savings, key=lambda deeds: -savings[deeds])

    @cached_property
    def _alike(self) -> dict[Task, frozenset[Deed]]:
        return {task: self._deeds_like(task) for task in self.tasks}

    def remoteness(self) -> dict[Deed, int]:
        """How far each deed is out of the way of what must be done in any case."""
        needed = [task for task in self.tasks if not self.can_do_without(self._alike[task])]
        legs = set(pairwise([self.root.room, *(room for task in needed for room in (task.room, task.end))]))
        distance = self._distance

        @cache
        def way_round(room: RoomId) -> int:
            extras = (distance(start, room) + distance(room, end) - distance(start, end) for start, end in legs)
            return min(extras, default=0)

        self.space.enter(self.root)
        costs = {}
        for deed in (deed for alike in self._deeds.values() for deed in alike if self.graph.cost(deed)):
            if cost := max([0, *(min(map(way_round, rooms)) for rooms in self._places(deed) if rooms)]):
                costs[deed] = cost
        return costs

    def _places(self, deed: Deed) -> Iterable[list[RoomId]]:
        """Where it may be done, if that is in few rooms; and where each thing that it names may be found."""
        scenes = rooms_required(self.graph.needs_of(deed)) or frozenset()
        yield [room for room in scenes if isinstance(room, RoomId) and len(scenes) <= _MOST_SCENES]
        for arg in deed.operator.args:
            if isinstance(arg, Const) and isinstance(arg.fixed, Thing):
                yield rooms_with(self.space.play, arg.fixed)
