"""Searching a grid on which life runs out and globs of food fall at random. A relaxed plan says nothing of those."""

# Where there is only time to survive, there are no chores.
__lazy_modules__ = ["adventure.planner.greedy", "adventure.planner.plenty"]

from collections.abc import Hashable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from adventure.authoring.tours import GATHERING
from adventure.mechanics.creatures import Creatures
from adventure.mechanics.details import Details
from adventure.mechanics.dialogue import Dialogue
from adventure.mechanics.eating import Eating
from adventure.mechanics.exits import Exits
from adventure.mechanics.goal import Goal
from adventure.mechanics.hunger import GLOB, LIFE, POISON, Hunger
from adventure.mechanics.locks import Locks
from adventure.mechanics.prose import Prose
from adventure.mechanics.roaming import Roaming
from adventure.mechanics.things import HAS_ROOM
from adventure.model.conditions import ALWAYS
from adventure.model.graph import RoomId
from adventure.model.grid import Grid
from adventure.model.properties import DRAWS, NUMBER
from adventure.model.world import World
from adventure.planner.budget import Budget
from adventure.planner.greedy import Greedy
from adventure.planner.grounding import Operator
from adventure.planner.legs import legs_of
from adventure.planner.plenty import Frozen
from adventure.planner.running import Runner
from adventure.planner.search import Search
from adventure.planner.solver import UNWINNABLE, WINNABLE, Attempt, Solver
from adventure.planner.space import Node, Step
from adventure.runtime.play import Play

_MOST_TILES = 2500
_FAR = 10**6
#: What an hour that is still to be survived weighs, against an hour of life.
_WEIGHT_OF_TIME = 0.5
_ACTIONS_FOR_CHORES = 2000
_PLAIN = GATHERING | {Creatures, Details, Dialogue, Eating, Exits, Hunger, Locks, Prose, Roaming}


class _Chores(NamedTuple):
    """What is left to do, food aside: where to go next, and how many commands there are from there on."""

    room: RoomId | None
    length: int


_NO_CHORES = _Chores(None, 0)


class _Prospect(NamedTuple):
    """What a state's future turns on."""

    life: int
    hours_to_go: int
    #: For each glob: its cell, how far that is from each other, and the life that it gives.
    meals: list[tuple[RoomId, dict[RoomId, int], int]]
    chores: _Chores


#: A step that is yet to be tried, after its rank. With no operator, it stands for all but those through the exits.
type _Option = tuple[tuple[bool, float, int], Node, Operator | None]


def can_forage(world: World) -> bool:
    """Whether only globs feed, only walking moves, nothing need be given up, and only time or a place wins."""
    hunger = world.mechanic(Hunger)
    goal = world.mechanic(Goal)
    grid = world.graph
    is_small_grid = isinstance(grid, Grid) and len(grid.tiles) <= _MOST_TILES
    is_plain = world.mechanics.keys() <= _PLAIN and world.definitions.get(HAS_ROOM.name, ALWAYS) is ALWAYS
    return bool(hunger and hunger.globs and is_small_grid and is_plain and (goal.rooms if goal else hunger.survive))


class Forager:
    """Best first, by how much life there would be to spare after the best meal in reach.

    A step is not tried if no meal and no win would be in reach after it. Nor is one that gives something up.
    No other is left out, so running out of steps is a proof.
    """

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.space = solver.strict_space
        world = solver.space.world
        hunger = world.mechanic(Hunger)
        goal = world.mechanic(Goal)
        assert hunger
        self.hunger = hunger
        self.goals = goal.rooms if goal else frozenset[RoomId]()
        self._exits = cache(world.graph.exits)
        self._distances = cache(self._distances_to)
        self._walks = {way: walks[0][0] for way, walks in solver.analysis.zones.walks.items()}
        self._chores: dict[Hashable, _Chores] = {}
        self._dead = set[Node]()

    def attempt(self, play: Play, budget: Budget) -> Attempt:
        search = Search(self.space, budget, self.space.node_of(play))
        clock = count()
        if search.root.is_over:
            return Attempt(WINNABLE if search.root.is_won else UNWINNABLE)
        self._best: dict[Hashable, int] = {}
        self.space.enter(search.root)
        heap = sorted(self._options(search.root, next(clock)))
        while heap:
            _, node, operator = heappop(heap)
            for step in self._steps(node, operator):
                budget.spend(1, 0)
                if step.node in search.parents or step.node in self._dead:
                    continue
                search.parents[step.node] = node, [step]
                if step.node.is_won:
                    return Attempt(WINNABLE, search.route(step.node))
                for option in () if step.node.is_over else self._options(step.node, next(clock)):
                    heappush(heap, option)
        self._dead.update(search.parents)
        return Attempt(UNWINNABLE)

    def _steps(self, node: Node, operator: Operator | None) -> Iterator[Step]:
        """While each is being looked at, the space stands in it."""
        if operator:
            return self.space.steps(node, operator)
        moves = {self._walks.get(way) for way in self._exits(node.room)}
        return self.space.successors(node, lambda each: not (each in moves or each.is_careless))

    def _options(self, node: Node, order: int) -> list[_Option]:
        play, hunger = self.space.play, self.hunger
        globs = hunger.lying(play).items()
        meals = [(cell, self._distances(cell), size * hunger.food) for cell, size in globs if size != POISON]
        life = play.number("life")
        hours = play.number("turns")
        situation = frozenset([fact for fact in node.facts if fact[0] is not NUMBER])
        # Having been here before with as long to live, it is dawdling. That may pay, as when too full to eat.
        last_hour = life + hours if hunger.survive else life
        is_dawdling = self._best.get((node.room, situation), 0) >= last_hour
        if not is_dawdling:
            self._best[node.room, situation] = last_hour
        hours_to_go = hunger.survive - hours - 1 if hunger.survive else _FAR
        prospect = _Prospect(life - 1, hours_to_go, meals, self._chores_of(node))
        ways: list[tuple[Operator | None, RoomId]] = [(None, node.room)]
        ways += [(self._walks[way], to) for way, to in self._exits(node.room).items() if way in self._walks]
        return [
            ((is_dawdling, -spare, -order * 8 - index), node, operator)
            for index, (operator, room) in enumerate(ways)
            if (spare := self._life_to_spare(room, prospect)) is not None
        ]

    def _life_to_spare(self, room: RoomId, prospect: _Prospect) -> float | None:
        """At the end, roughly, with the best meal in reach or none. None if it is sure to starve."""
        life, hours_to_go, meals, chores = prospect
        farthest, most = life + self.hunger.reach, self.hunger.max_life or _FAR
        spares = [
            min(life - walk + meal, most) - self._work(cell, walk, prospect)
            for cell, distances, meal in meals
            if (walk := distances.get(room, _FAR)) <= farthest
        ]
        if (spares and chores.room) or hours_to_go <= life or (self.goals and self._to_a_goal(room) <= life):
            spares.append(life - self._work(room, 0, prospect))
        return max(spares) if spares else None

    def _to_a_goal(self, room: RoomId) -> int:
        return min([self._distances(goal).get(room, _FAR) for goal in self.goals])

    def _work(self, room: RoomId, hours_later: int, prospect: _Prospect) -> float:
        chores = prospect.chores
        if chores.room:
            return self._distances(chores.room).get(room, _FAR) + chores.length
        return _WEIGHT_OF_TIME * (prospect.hours_to_go - hours_later)

    def _distances_to(self, cell: RoomId) -> dict[RoomId, int]:
        """Whatever stands in the way. Every way on a grid has a way back."""
        distances = {cell: 0}
        queue = [cell]
        for room in queue:
            for beyond in self._exits(room).values():
                if beyond not in distances:
                    distances[beyond] = distances[room] + 1
                    queue.append(beyond)
        return distances

    def _chores_of(self, node: Node) -> _Chores:
        if not self.goals:
            return _NO_CHORES
        if (progress := _progress(node)) not in self._chores:
            self._chores[progress] = _NO_CHORES
            self._plan_chores(node)
        return self._chores[progress]

    def _plan_chores(self, node: Node) -> None:
        """By a win in the game as it would be with no globs, and no need of them."""
        solver = self.solver
        space = Frozen(self.space.play, self.space.relevance, LIFE, rising=False)
        start = Node(node.room, frozenset(fact for fact in node.facts if fact[0] is not GLOB))
        runner = Runner(solver.analysis, space)
        search = Greedy(runner, solver.graph, Budget(), start)
        route = search.route(won) if (won := search.run(_ACTIONS_FOR_CHORES)) else []
        length = len(route)
        for stop, steps in legs_of(runner, start, route):
            length -= len(steps)
            self._chores[_progress(start)] = _Chores(stop.room, length + bool(stop.step))
            start = steps[-1].node


def _progress(node: Node) -> Hashable:
    return frozenset([fact for fact in node.facts if fact[0] not in (NUMBER, GLOB, DRAWS)])
