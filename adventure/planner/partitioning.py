"""The least that a win must use of something that is never replenished, by saturated cost partitioning.

Each thing that a win needs gets a small projection of its own. That takes only as much of each step's cost as its
distances depend on, and leaves the rest to the next. No cost is counted twice, so their distances can be added up.
"""

from collections import Counter, deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from adventure.model.graph import RoomId
from adventure.model.properties import Variable
from adventure.planner.beliefs import Unsure
from adventure.planner.budget import Budget, Working
from adventure.planner.flaws import Flaw, flaws_in
from adventure.planner.grounding import Operator
from adventure.planner.patterns import ANY, Exact, Gauge, Loose, Tracker
from adventure.planner.projection import Move, Projection, View
from adventure.planner.scripts import Script
from adventure.runtime.play import Play

_MOST_VIEWS_A_ROOM = 16
Graph = dict[View, list[Move]]
#: The loose variables that one projection follows: a need, and those that it stands in the way of.
Chain = frozenset[Variable]


class Passage(NamedTuple):
    """With its operator, what every projection can tell about a step."""

    room: RoomId
    to: RoomId
    cost: int


def _cost(move: Move) -> int:
    cost = 0
    for result in move.results:
        for _, shift in result.shifts:
            if not shift.adds:  # it was changed too many times in one turn to keep count
                raise Unsure
            cost -= shift.amount
    return cost


class Ration:
    """For a gauge that only ever gets worse. The `switches` decide whether it is being used."""

    def __init__(self, script: Script, gauge: Gauge, switches: list[Tracker]) -> None:
        self.gauge = gauge
        self.projection = Projection(script, [gauge.finest(), *switches])

    def most(self, play: Play, budget: Budget) -> Working[float]:
        """The most that a game which is won can have used."""
        start = self._start(play, Chain())
        graph = yield from _explored(self.projection, start.view, budget)
        floor = self.gauge.levels(self.gauge.bounds)[0]
        most = 0
        for view, moves in graph.items():
            for move in moves:
                lowest = self._worst(view) - _cost(move)
                if self._worst(move.view) > floor:
                    lowest = max(lowest, self._worst(move.view))
                if move.wins:
                    most = max(most, start.levels[0] - lowest)
                elif lowest < floor:  # play goes on, and what is not there can be used for nothing
                    return inf
        return most

    def _worst(self, view: View) -> int:
        band = view.values[0]
        assert isinstance(band, range)
        return self.gauge.levels(band)[0]

    def least(self, play: Play, budget: Budget) -> Iterator[float | None]:
        """The least that it must have used: more each time, with None for a pause."""
        projection, costs = self.projection, _Costs()
        chains, met = deque([Chain()]), set[frozenset[Tracker]]()
        total, most_views = 0.0, inf
        while chains:
            start = self._start(play, chain := chains.popleft())
            if not (graph := (yield from _explored(projection, start.view, budget, most_views))):
                continue
            most_views = min(most_views, _MOST_VIEWS_A_ROOM * len(graph))
            distances, win = costs.distances(graph, start)
            if not win:
                yield inf
                return
            needs = [self._follow(flaw, chain) for flaw in list(flaws_in(win, projection, play))]
            needs = [each for each in dict.fromkeys(needs) if each and each not in met]
            met.update(needs)
            chains += [chain | {tracker.variable for tracker in each} for each in needs]
            if not (chain and needs):  # a longer chain would take all that this one does
                costs.saturate(graph, distances)
                yield (total := total + distances[start.view])

    def _start(self, play: Play, chain: Chain) -> Move:
        start = self.projection.start(play)
        pairs = zip(self.projection.pattern.values(), start.view.values, strict=True)
        values = (ANY if isinstance(each, Loose) and each.variable not in chain else value for each, value in pairs)
        return start._replace(view=View(start.view.room, tuple(values)))

    def _follow(self, flaw: Flaw, chain: Chain) -> frozenset[Tracker]:
        """A loose variable costs nothing to the chains without it. One that moves the player unasked is in them all."""
        projection = self.projection
        command, *turn = flaw.move.results
        is_leap = any(each.course.room != command.course.room for each in turn)
        needs = set[Tracker]()
        for variable, literal in flaw.culprits.items():
            tracker = projection.pattern.get(variable)
            if not tracker or variable in chain:
                tracker = projection.refinement(variable, literal)
                if is_leap and flaw.is_in_turn and type(tracker) is Loose:
                    projection.follow(tracker := Exact(projection.analysis, variable))
                    needs.add(tracker)
                elif isinstance(tracker, Loose):
                    projection.follow(tracker)
            if isinstance(tracker, Loose):
                needs.add(tracker)
        return frozenset(needs)


def _explored(projection: Projection, start: View, budget: Budget, most_views: float = inf) -> Working[Graph]:
    """Empty if there are too many views. The gauge is always taken to be at the best of its band."""
    graph: Graph = {start: []}
    for view in (queue := [start]):
        graph[view] = list(projection.moves(view, projection.best_levels(view)))
        for move in graph[view]:
            if not move.wins and move.view not in graph:
                graph[move.view] = []
                queue.append(move.view)
        projection.pay(budget, len(graph))
        if len(graph) > most_views:
            return {}
        yield
    return graph


class _Costs:
    """What is left of each step's cost. A projection may take less than nothing, as for a walk away from its goal."""

    def __init__(self) -> None:
        self._taken = Counter[tuple[Operator, Passage]]()

    def _left(self, view: View, move: Move) -> int:
        """Waiting is free, since it stands for every command that the projection cannot tell from waiting."""
        passage = Passage(view.room, move.view.room, _cost(move))
        return min([passage.cost - self._taken[each, passage] for each in move.results[0].operators], default=0)

    def distances(self, graph: Graph, start: Move) -> tuple[dict[View | None, int], list[Move]]:
        """To a win, which is None, from each view that has one; and the cheapest from the start, if there is any."""
        into: dict[View | None, list[tuple[View, Move]]] = {}
        for view, moves in graph.items():
            for move in moves:
                into.setdefault(None if move.wins else move.view, []).append((view, move))
        distances, onward = dict[View | None, int](), dict[View | None, Move]()
        heap: list[tuple[int, int, int, View | None, Move]] = [(0, 0, 0, None, start)]
        clock = count()
        while heap:
            distance, steps, _, reached, move = heappop(heap)
            if reached not in distances:
                distances[reached], onward[reached] = distance, move
                for view, move in into.get(reached, ()):
                    if view not in distances:
                        heappush(heap, (distance + self._left(view, move), steps + 1, next(clock), view, move))
        win, move = list[Move](), start
        while move.view in onward and not (win and move.wins):
            following = onward[move.view]
            win.append(move := following._replace(levels=(move.levels[0] - _cost(following),)))
        return distances, win

    def saturate(self, graph: Graph, distances: dict[View | None, int]) -> None:
        """Take the least from each step that leaves those distances as they are."""
        needed: dict[tuple[Operator, Passage], int] = {}
        idle = set[Passage]()
        for view, moves in graph.items():
            for move in moves:
                if (to := None if move.wins else move.view) in distances:
                    passage, gain = Passage(view.room, move.view.room, _cost(move)), distances[view] - distances[to]
                    if not move.results[0].operators:
                        idle.add(passage)
                    for operator in move.results[0].operators:
                        needed[operator, passage] = max(gain, needed.get((operator, passage), gain))
        self._taken.update({step: max(gain, 0) if step[1] in idle else gain for step, gain in needed.items()})
