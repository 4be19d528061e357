"""Plan repair: following a known win from another state, and making good each deed that no longer works."""

# Most repairs need no search.
__lazy_modules__ = ["adventure.planner.greedy"]

from bisect import bisect_right
from collections.abc import Container, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from adventure.model.conditions import Condition, all_of
from adventure.model.outcomes import IS_WON, OUTCOME, rooms_with
from adventure.model.properties import Variable
from adventure.model.terms import Const
from adventure.model.things import Thing
from adventure.planner.budget import Budget
from adventure.planner.errands import Errand, has_value
from adventure.planner.greedy import Greedy
from adventure.planner.legs import Leg, Stop, legs_of
from adventure.planner.relaxation import Plan, Relaxation
from adventure.planner.running import Runner
from adventure.planner.space import Node, Route, Space, Step, end_of

_MOST_WAITS = 10
_MOST_REPEATS = 12
_ACTIONS_A_REPAIR = 600
Aims = dict[Variable, Hashable]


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
    def __init__(self, runner: Runner, graph: Relaxation, budget: Budget, guide: Guide) -> None:
        self.runner = runner
        self.space = runner.space
        self.graph = graph
        self.budget = budget
        self.guide = guide
        self._nodes = [guide.start, *(step.node for step in guide.route)]
        self._planned: tuple[Node | None, Plan | None] = None, None

    @cached_property
    def _legs(self) -> list[Leg]:
        return legs_of(self.runner, *self.guide)

    @cached_property
    def _changed_by(self) -> dict[Variable, list[int]]:
        legs: dict[Variable, list[int]] = {}
        for index, leg in enumerate(self._legs):
            for variable in leg.stop.changes:
                legs.setdefault(variable, []).append(index)
        return legs

    def routes(self, node: Node) -> Iterator[Route]:
        """As much as can still be done: from the state on its way that is most like this one, or from its start."""
        nearest = min(reversed(range(len(self._nodes))), key=lambda each: _difference(self._nodes[each], node))
        if self._nodes[nearest] == node:
            yield self.guide.route[nearest:]
        first = bisect_right(list(accumulate(len(leg.steps) for leg in self._legs)), nearest)
        first = next((index for index in range(first) if self._is_overlooked(node, index)), first)
        restoring = self._towards(node, self._nodes[nearest])
        yield restoring + self._redone(end_of(node, restoring), first)
        if first or restoring:
            yield self._redone(node, 0)

    def _is_overlooked(self, node: Node, index: int) -> bool:
        """Whether this leg alone brings about something that has not been done, and must be."""
        before = self._before(index)
        value = self.space.value
        alone = (each for each in self._legs[index].stop.changes if self._changed_by[each] == [index])
        undone = {each for each in alone if value(node, each) == value(before, each)}
        return bool(
            undone
            and self._needed(node, index, {each: aim for each, aim in self._aims(index).items() if each in undone})
        )

    def _towards(self, node: Node, goal: Node) -> Route:
        """Steps that each put something back as it is there, such as taking up what was dropped."""
        steps = [step for step in self.space.successors(node) if not step.node.is_over]
        best = min(steps, key=lambda step: _difference(step.node, goal), default=None)
        is_nearer = best and _difference(best.node, goal) < _difference(node, goal)
        return [best, *self._towards(best.node, goal)] if best and is_nearer else []

    def _redone(self, node: Node, first: int) -> Route:
        route: Route = []
        for index in range(first, len(self._legs)):
            if (aims := self._aims(index)) and all(self._is_past(node, index, each) for each in aims):
                continue
            if (steps := self._leg(node, index, aims)) is None:
                break
            route += steps
            if (node := end_of(node, steps)).is_over:
                break
        return route

    def _leg(self, node: Node, index: int, aims: Aims) -> Route | None:
        """As it stands; or with the things that it names put right; or with all that was then held; or by a search."""
        stop = self._legs[index].stop
        player = self.space.play.player
        if not stop.changes and stop.room != node.room:
            return []
        steps = self._called_at(node, stop)
        if steps is not None and not self._missed(end_of(node, steps), aims):
            return steps
        if len(aims) == 1 and (fetching := self._on_the_spot(node, *next(iter(aims.items())))):
            return fetching
        if steps is None and (detour := self._after_making_way(node, stop, aims)):
            return detour
        named = self._named(index)
        held = {thing for _, thing, place in self._before(index).facts if place is player}
        if route := self._with(node, index, named, aims) or (aims and self._with(node, index, named | held, aims)):
            return route
        repair = self._repair(end_of(node, steps or []), index, aims)
        return None if repair is None else (steps or []) + repair

    def _after_making_way(self, node: Node, stop: Stop, aims: Aims) -> Route | None:
        """Where the way there looks open and is not, as into a full room, one step may be all that it takes."""
        if stop.room not in self.runner.paths(node, stop.room).costs or self.runner.walk(node, stop.room) is not None:
            return None
        for step in list(self.space.successors(node)):
            steps = None if step.node.is_over else self._called_at(step.node, stop)
            if steps is not None and not self._missed(end_of(step.node, steps), aims):
                return [step, *steps]
        return None

    def _named(self, index: int) -> set[Hashable]:
        step = self._legs[index].stop.step
        return {arg for arg in (step.action.args if step else ()) if isinstance(arg, Thing)}

    def _with(self, node: Node, index: int, things: Container[Hashable], aims: Aims) -> Route | None:
        """With these things as they were, the deed again and again until its aims are met."""
        route = self._restored(node, index, things)
        for _ in range(_MOST_REPEATS):
            if not (steps := self._called_at(end_of(node, route), self._legs[index].stop)):
                break
            route += steps
            if not self._missed(route[-1].node, aims):
                return route
        return None

    def _before(self, index: int) -> Node:
        return self._legs[index - 1].steps[-1].node if index else self.guide.start

    def _aims(self, index: int) -> Aims:
        """What the deed brought about, numbers aside."""
        stop, steps = self._legs[index]
        lasting = (each for each in stop.changes if not self.space.relevance.is_counter(each))
        return {each: self.space.value(steps[-1].node, each) for each in sorted(lasting, key=str)}

    def _missed(self, node: Node, aims: Aims) -> Aims:
        return {} if node.is_won else {each: aim for each, aim in aims.items() if self.space.value(node, each) != aim}

    def _is_past(self, node: Node, index: int, variable: Variable) -> bool:
        """Whether it has the value that this leg gives it, or that a later one does."""
        value = self.space.value
        later = (self._before(each + 1) for each in self._changed_by[variable] if each >= index)
        now = value(node, variable)
        return now != value(self._before(index), variable) and any(value(each, variable) == now for each in later)

    def _restored(self, node: Node, index: int, things: Container[Hashable]) -> Route:
        """These things, and what is in them, as the guide had them before this leg: where that can be done."""
        model = self._before(index)
        route: Route = []
        facts = [fact for fact in model.facts ^ node.facts if fact[1] in things or fact[2] in things]
        variables = {Variable(prop, entity) for prop, entity, _ in facts if isinstance(entity, Thing)}
        variables = {each for each in variables if not self.space.relevance.is_counter(each)}
        for leg, variable in sorted(((self._last_change(index, each), each) for each in variables), key=_in_order):
            at = end_of(node, route)
            aim = self.space.value(model, variable)
            if not at.is_over and self.space.value(at, variable) != aim:
                if steps := self._on_the_spot(at, variable, aim):
                    route += steps
                elif leg >= 0:
                    route += self._with(at, leg, self._named(leg), {variable: aim}) or []
        return route

    def _last_change(self, index: int, variable: Variable) -> int:
        return max((each for each in self._changed_by.get(variable, ()) if each < index), default=-1)

    def _on_the_spot(self, node: Node, variable: Variable, aim: Hashable) -> Route:
        """Going to a thing, wherever it is now, and picking it up or the like."""
        self.space.enter(node)
        for room in rooms_with(self.space.play, variable.entity)[:1] if isinstance(variable.entity, Thing) else ():
            route = self.runner.run(node, Errand(room, None, has_value(variable, aim)))
            if route and self.space.value(route[-1].node, variable) == aim:
                return route
        return []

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

    def _needed(self, node: Node, index: int, aims: Aims) -> list[Condition]:
        """Those that the relaxed plan brings about; and those of a rule that raises a number that it is short of."""
        if self._planned[0] != node:
            self.space.enter(node)
            self._planned = node, self.graph.reach(self.space.play).plan(IS_WON)
        if not (plan := self._planned[1]):
            return []
        planned = {(deed.write.target.variable, deed.write.value) for deed in plan.deeds}
        before = self._before(index)
        after = self._before(index + 1)
        number = self.space.number
        if any((number(after, each) - number(before, each)) * gap > 0 for each, gap in plan.gaps.items()):
            achievers = self.runner.analysis.grounding.achievers
            planned |= {(each, write.value) for each in aims for _, write in achievers(each) if write.origin}
        return [has_value(variable, aim) for variable, aim in aims.items() if (variable, Const(aim)) in planned]

    def _repair(self, node: Node, index: int, aims: Aims) -> Route | None:
        """A search for those aims that have been missed, and are needed. None if it fails."""
        if OUTCOME in aims or node.is_over:  # the solver has better means for the last step
            return []
        if not (missed := self._missed(node, aims)) or not (needs := self._needed(node, index, missed)):
            return []
        search = Greedy(self.runner, self.graph, self.budget, node, all_of(needs))
        repaired = search.run(_ACTIONS_A_REPAIR)
        return repaired and search.route(repaired)


def _in_order(pair: tuple[int, Variable]) -> tuple[int, str]:
    return pair[0], str(pair[1])


def _difference(node: Node, other: Node) -> tuple[int, bool]:
    return len({fact[:2] for fact in node.facts ^ other.facts}), node.room != other.room
