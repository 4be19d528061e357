"""Plan repair: following a known win from another state, and making good each deed that no longer works."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from adventure.model.conditions import all_of, equals
from adventure.model.outcomes import IS_WON, rooms_with
from adventure.model.properties import Variable
from adventure.model.terms import Const, Get, place_of
from adventure.model.things import Thing
from adventure.planner.budget import Budget
from adventure.planner.errands import Errand, Runner
from adventure.planner.greedy import Greedy
from adventure.planner.legs import Leg, Stop, legs_of
from adventure.planner.relaxation import Relaxation
from adventure.planner.space import Node, Route, Space, Step, end_of
from adventure.runtime.state import declaration_order

_MOST_WAITS, _ACTIONS_A_REPAIR = 10, 600


class Guide(NamedTuple):
    """A win that is known, from another state."""

    start: Node
    route: Route


def winning(space: Space, node: Node, steps: Iterable[Step]) -> Route | None:
    """The same steps from another state, if they can all be taken, as far as a win."""
    route = []
    for step in steps:
        following = space.step(node, step.action)
        if following is None:
            return None
        route.append(Step(step.operator, step.action, node := following))
        if node.is_over:
            break
    return route if node.is_won else None


class Follower:
    def __init__(self, runner: Runner, graph: Relaxation, budget: Budget) -> None:
        self.runner, self.space, self.graph, self.budget = runner, runner.space, graph, budget

    def routes(self, node: Node, guide: Guide) -> Iterator[Route]:
        """As much as can still be done: from the state on its way that is most like this one, or from its start."""
        nodes = [guide.start, *(step.node for step in guide.route)]
        nearest = min(reversed(range(len(nodes))), key=lambda each: _difference(nodes[each], node))
        if nodes[nearest] == node:
            yield guide.route[nearest:]
        for index in dict.fromkeys([nearest, 0]):
            rest = Guide(nodes[index], guide.route[index:])
            if restoring := self._towards(node, nodes[index]):
                yield restoring + self._redone(end_of(node, restoring), rest)
            if not (restoring and index):
                yield self._redone(node, rest)

    def _towards(self, node: Node, goal: Node) -> Route:
        """Steps that each put something back as it is there, such as taking up what was dropped."""
        steps = [step for step in self.space.successors(node) if not step.node.is_over]
        best = min(steps, key=lambda step: _difference(step.node, goal), default=None)
        is_nearer = best and _difference(best.node, goal) < _difference(node, goal)
        return [best, *self._towards(best.node, goal)] if best and is_nearer else []

    def _redone(self, node: Node, guide: Guide) -> Route:
        route, legs = Route(), legs_of(self.runner, *guide)
        for index, (stop, steps) in enumerate(legs):
            before = legs[index - 1].steps[-1].node if index else guide.start
            aims = {each: self.space.value(steps[-1].node, each) for each in self._lasting(stop)}
            if aims and all(map(partial(self._is_past, node, before, legs[index:]), aims)):
                continue
            leg = self._called_at(node, stop)
            if leg is None and (fetching := self._fetched(node, before)):
                leg = self._called_at(end_of(node, fetching), stop)
                leg = leg and fetching + leg
            leg = leg or []
            if (repair := self._repair(end_of(node, leg), aims)) is None:
                break
            route += leg + repair
            if (node := end_of(node, leg + repair)).is_over:
                break
        return route

    def _lasting(self, stop: Stop) -> list[Variable]:
        return sorted((each for each in stop.changes if not self.space.relevance.is_counter(each)), key=str)

    def _is_past(self, node: Node, before: Node, legs: list[Leg], variable: Variable) -> bool:
        """Whether it has the value that the first of these legs gives it, or that a later one does."""
        value, later = self.space.value, (steps[-1].node for stop, steps in legs if variable in stop.changes)
        now = value(node, variable)
        return now != value(before, variable) and any(value(each, variable) == now for each in later)

    def _called_at(self, node: Node, stop: Stop) -> Route | None:
        walk = self.runner.walk(node, stop.room, errand=Errand(stop.room, None))
        if walk is None or not stop.step or (there := end_of(node, walk)).is_over:
            return walk
        idle = self.runner.analysis.grounding.nearly_idle
        for _ in range(_MOST_WAITS):  # someone may have to go by first
            if after := self.space.step(there, stop.step.action):
                return [*walk, stop.step._replace(node=after)]
            if not (pause := idle and self.runner.step(there, idle)) or (there := pause.node).is_over:
                break
            walk.append(pause)
        return None

    def _fetched(self, node: Node, model: Node) -> Route:
        """Whatever the player holds in that state, and has left lying about in this one."""
        route, play = Route(), self.runner.play
        held = [thing for _, thing, place in model.facts - node.facts if place is play.player]
        for thing in sorted((each for each in held if isinstance(each, Thing)), key=declaration_order):
            self.space.enter(node := end_of(node, route))
            for room in rooms_with(play, thing)[:1]:
                route += self.runner.run(node, Errand(room, None, equals(place_of(Const(thing)), play.player))) or []
        return route

    def _repair(self, node: Node, aims: dict[Variable, Hashable]) -> Route | None:
        """A search for those aims that have been missed, and that the relaxed plan needs. None if it fails."""
        missed = {variable: aim for variable, aim in aims.items() if self.space.value(node, variable) != aim}
        if not missed or node.is_over:
            return []
        self.space.enter(node)
        if not (plan := self.graph.reach(self.space.play).plan(IS_WON)):
            return None
        planned = {(deed.write.target, deed.write.value) for deed in plan.deeds}
        writes = [(Get(prop, Const(entity)), Const(aim)) for (prop, entity), aim in missed.items()]
        if not (needs := [equals(target, aim.fixed) for target, aim in writes if (target, aim) in planned]):
            return []
        self.graph.number(target := all_of(needs))
        search = Greedy(self.runner, self.graph, self.budget, node, target)
        repaired = search.run(_ACTIONS_A_REPAIR)
        return repaired and search.route(repaired)


def _difference(node: Node, other: Node) -> tuple[int, bool]:
    return len({fact[:2] for fact in node.facts ^ other.facts}), node.room != other.room
