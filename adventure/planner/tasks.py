"""A win as tasks: what each leg achieves and relies on, so that it can be done again at another time."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import takewhile
from math import inf

from adventure.model.amounts import CARRIED
from adventure.model.conditions import ALWAYS, AllOf, AnyOf, Condition, all_of
from adventure.model.graph import RoomId
from adventure.model.outcomes import OUTCOME
from adventure.model.properties import Variable
from adventure.model.terms import Const, Knowledge, place_of
from adventure.model.things import Thing
from adventure.planner.analysis import Analysis
from adventure.planner.errands import Errand
from adventure.planner.legs import Leg, legs_of
from adventure.planner.relevance import Literal, variables_in
from adventure.planner.running import LONG_WALK, Runner
from adventure.planner.space import Node, Route, end_of
from adventure.planner.tracing import Write, conditions_of
from adventure.planner.walking import Move, testable
from adventure.runtime.play import Play

_MOST_WAITS, _LONGEST_CHASE = 6, 20


class Task:
    """One leg, as it went from the `start`. What it relies on is worked out only if asked for, in the shared game."""

    def __init__(self, runner: Runner, start: Node, leg: Leg, is_last: bool) -> None:
        self.runner, self.space, self.is_last = runner, runner.space, is_last
        self.room, self.step, self._changes = leg.stop
        self.start, self.steps = start, leg.steps
        self._before, after = end_of(start, leg.steps[:-1]), leg.steps[-1].node
        self.walk, self.end = len(leg.steps) - bool(self.step), after.room
        counters = set(filter(self.space.relevance.is_counter, self._changes))
        self.adds = {each: self.space.number(after, each) - self.space.number(self._before, each) for each in counters}
        self.writes = {each: self.space.value(after, each) for each in self._changes - counters - {OUTCOME}}
        targets = [write.target for write in leg.steps[-1].operator.writes]
        own = {each: value for each, value in self.writes.items() if any(target.may_be(*each) for target in targets)}
        #: Of those, what the command did, and not the turn that followed it.
        self.aims = own or self.writes
        #: What to do if this cannot be done.
        self.fallback: Task | None = None

    def variant(self) -> Task:
        """A copy to be changed, which falls back on this."""
        other = copy(self)
        other.fallback = self
        return other

    @property
    def places(self) -> dict[Thing, Variable]:
        """Of the things that it names."""
        things = (each for each in (self.step.action.args if self.step else ()) if isinstance(each, Thing))
        return {thing: place for thing in things if (place := place_of(Const(thing)).variable)}

    @cached_property
    def _passages(self) -> list[tuple[Node, Move]]:
        passages = []
        for node, step in zip([self.start, *(each.node for each in self.steps)], self.steps, strict=False):
            for move in self.runner.analysis.walker.moves(node.room) if step.node.room != node.room else ():
                if move.sure is not ALWAYS and move.action == step.action and move.to == step.node.room:
                    self.space.enter(node)
                    passages += [(node, move)] if move.guard.holds(self.space.play, ()) else []
        return passages

    @property
    def moves(self) -> list[Move]:
        """Those on the way that could have been barred."""
        return [move for _, move in self._passages]

    @cached_property
    def on_the_way(self) -> set[Variable]:
        """The variables by which they were not."""
        return set().union(*(self._support(node, move.guard) for node, move in self._passages))

    @cached_property
    def needs(self) -> Condition:
        """The guards of the writes that were made."""
        if not self.step:
            return ALWAYS
        analysis, operator = self.runner.analysis, self.step.operator
        parts = [*analysis.testable_in(self.room, analysis.simplest(operator.scope)).conjuncts()]
        self.space.enter(self._before)
        for write in operator.writes:
            if (variable := write.target.variable) in self._changes and self._has_lasted(variable, write):
                needs = analysis.testable_in(self.room, analysis.needs(operator, write)).conjuncts()
                parts += needs if all(each.holds(self.space.play, ()) for each in needs) else ()
        return all_of(dict.fromkeys(parts))

    @cached_property
    def relies_on(self) -> set[Variable]:
        return self._support(self._before, self.needs)

    @cached_property
    def uses(self) -> set[Variable]:
        """What the ending turns on is wanted until the last."""
        endings = self.runner.analysis.grounding.wins if self.is_last else ()
        guards = (each for _, write in endings for each in write.guards)
        return self.relies_on.union(self.on_the_way, *map(variables_in, conditions_of(guards)))

    def _support(self, node: Node, condition: Condition) -> set[Variable]:
        self.space.enter(node)
        return set(_support(condition, self.space.play, self.runner.analysis.known.having(here=node.room)))

    @cached_property
    def fills_a_hand(self) -> bool:
        loads = []
        for node in (self._before, self.steps[-1].node):
            self.space.enter(node)
            loads.append(CARRIED.value(self.space.play, ()))
        return loads[0] < loads[1]

    def _has_lasted(self, variable: Variable, write: Write) -> bool:
        """As picking a thing up has not, where it was then put down."""
        is_known = variable in self.writes and isinstance(write.value, Const)
        return not is_known or write.value == Const(self.writes[variable])

    @property
    def is_dropping(self) -> bool:
        is_careless = self.step and self.step.operator.is_careless and len(self.step.action.args) == 1
        return bool(is_careless and [*self.writes.values()] == [self.room] and not self.adds)

    @property
    def is_waiting(self) -> bool:
        """Or sending a wanderer on, which comes to the same."""
        if not self.step or self.writes or self.adds:
            return False
        writes = self.step.operator.writes
        return not writes or bool(self._wanderer and not any(write.origin for write in writes))

    @cached_property
    def _wanderer(self) -> Variable | None:
        """The place of one that it names."""
        return next(filter(self.runner.analysis.wanders, self.places.values()), None)

    @property
    def limit(self) -> float:
        """It cannot be done with that many things in hand."""
        return self.runner.analysis.limit_in(self.needs)

    def is_done(self, node: Node) -> bool:
        return node.is_won or all(self.space.value(node, each) == aim for each, aim in self.aims.items())

    def is_needless(self, node: Node) -> bool:
        return bool(self.aims) and self.is_done(node)

    def must_precede(self, later: Task) -> bool:
        return bool(
            self.writes.keys() & (later.writes.keys() | later.relies_on)
            or self.relies_on & later.writes.keys()
            or (self.step and later.step and self.step.action == later.step.action)
        )

    def run(
        self, node: Node, rest: Sequence[Task], kept: Collection[Variable] = (), thrifty: bool = False
    ) -> Route | None:
        """From any state. Where others come and go, it may be a matter of setting out a little later."""
        if self.is_needless(node):
            return []
        if chase := self._chase(node):
            return chase

        def wanted() -> set[Variable]:
            return set(kept).union(*(each.uses for each in rest))

        # With full hands, what only this task needs is put down last of all: a lamp still shines on the floor.
        choices = [wanted() | self.relies_on, wanted()] if self.limit < inf else [set()]
        pause: Route = []
        while True:
            for held_on_to in choices:
                self.runner.wanted = held_on_to
                if (route := self._errand(end_of(node, pause), wanted, thrifty)) is not None:
                    return pause + route
            if len(pause) == _MOST_WAITS or not (step := self.runner.pause(end_of(node, pause))):
                return self.fallback.run(node, rest, kept, thrifty) if self.fallback else None
            pause.append(step)

    def _chase(self, node: Node) -> Route | None:
        """If it is done to someone who wanders, wherever they can be caught up with."""
        if not (self.step and (place := self._wanderer) and self.aims):
            return None
        route: Route = []
        while len(route) < _LONGEST_CHASE and isinstance(room := self.space.value(node, place), RoomId):
            if room == node.room:
                last = self.runner.step(node, self.step.operator)
                return [*route, last] if last and self.is_done(last.node) else None
            moves = self.runner.paths(node, room).to(room)
            if not (moves and (step := self.runner.step(node, moves[0].operator))) or (node := step.node).is_over:
                break
            route.append(step)
        return None

    def _errand(self, start: Node, wanted: Callable[[], set[Variable]], thrifty: bool) -> Route | None:
        """What it has to put down on the way is fetched again, if it is wanted."""
        runner, player = self.runner, self.space.play.player
        errand = Errand(self.room, self.step and self.step.operator, self.needs)
        route = runner.run(start, errand, runner.paths(start, self.room) if thrifty and runner.long_walk else None)
        if route is None or (node := end_of(start, route)).is_over or not self.is_done(node):
            return route if route and route[-1].node.is_won else None
        put_down = {Variable(prop, thing) for prop, thing, place in start.facts - node.facts if place is player}
        for place in sorted(put_down - self.writes.keys(), key=str):
            if place in wanted() and isinstance(room := self.space.value(node, place), RoomId):
                if room == start.room == self.room or not (steps := runner.pick_up(node, place, room)):
                    return None
                route += steps
                node = steps[-1].node
        return route


def tasks_of(runner: Runner, root: Node, route: Route) -> list[Task]:
    legs = legs_of(runner, root, route)
    starts = [root, *(leg.steps[-1].node for leg in legs)]
    return [Task(runner, start, leg, leg is legs[-1]) for start, leg in zip(starts, legs, strict=False)]


def performed(
    runner: Runner, root: Node, tasks: Sequence[Task], later: Sequence[Task] = (), kept: Collection[Variable] = ()
) -> tuple[Route, int | None]:
    """As far as they go, and which failed, if any. Unless there are `later` ones, it is a failure not to win.

    A lamp is put out no more often than it has to be.
    """
    usual = runner.long_walk
    try:
        for long_walk in (None, LONG_WALK, 1) if runner.analysis.draining else (None,):
            runner.long_walk = long_walk
            route, undone = _in_order(root, tasks, later, kept)
            if end_of(root, route).is_won or (later and not undone):
                return route, None
        return route, tasks.index(undone[0]) if undone else len(tasks) - 1
    finally:
        runner.long_walk = usual


def _in_order(
    root: Node, tasks: Sequence[Task], later: Sequence[Task], kept: Collection[Variable]
) -> tuple[Route, list[Task]]:
    """With those that are left. One that fails gives way to any that follow in its room, which may free a hand."""
    route, undone = Route(), [*tasks]
    while undone and not (node := end_of(root, route)).is_over:
        for task in takewhile(lambda each: each.room == undone[0].room, undone):
            rest = [each for each in (*undone, *later) if each is not task]
            is_free = not any(each.must_precede(task) for each in undone[: undone.index(task)])
            if is_free and (steps := task.run(node, rest, kept, thrifty=True)) is not None:
                break
        else:
            break
        route += steps
        undone.remove(task)
    return route, undone


def without_preparations(analysis: Analysis, tasks: list[Task]) -> list[Task]:
    """Less those that an errand does when it must: waiting, lighting a lamp, freeing a hand and filling it again."""
    switches = {write.target.variable for write in analysis.draining}
    spare = set[Task]()
    for index, task in enumerate(tasks[:-1]):
        later = tasks[index + 1 :]
        if task.is_waiting or (task.step and task.writes and task.writes.keys() <= switches):
            spare.add(task)
        elif task.is_dropping and (fetching := _fetching(task, later)):
            spare |= {task, fetching}
        elif (task.is_dropping or not task.step) and not task.adds:
            makes_room = task.is_dropping and analysis.world.player in later[0].writes.values()
            needs = [tasks[-1].uses, later[0].on_the_way, *(each.uses for each in later[makes_room:])]
            spare.update([task] if all(each.isdisjoint(task.writes) for each in needs) else [])
    return [task for task in tasks if task not in spare]


def _fetching(dropping: Task, later: list[Task]) -> Task | None:
    """The task that takes it up again, unless it was put down to get through somewhere."""
    (place,) = dropping.writes
    for task in later:
        if place in task.on_the_way:
            break
        if place in task.writes:
            return task if task.writes == {place: task.space.play.player} else None
    return None


def _support(condition: Condition, play: Play, known: Knowledge) -> Iterator[Variable]:
    """The variables that make it hold."""
    if isinstance(condition, (AllOf, AnyOf)):
        holding = [part for part in condition.parts if part.holds(play, ())]
        for part in holding[:1] if isinstance(condition, AnyOf) else holding:
            yield from _support(part, play, known)
    elif literal := Literal.of(condition):
        yield literal.variable
        as_it_stands = literal.case(Const(play.state.get(*literal.variable)), known).given(known)
        yield from _support(testable(as_it_stands), play, known)
    else:
        yield from variables_in(condition)
