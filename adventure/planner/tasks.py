"""A win as tasks: what each leg achieves and relies on, so that it can be done again at another time."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile
from math import inf

from adventure.model.amounts import CARRIED, Load
from adventure.model.conditions import ALWAYS, AllOf, AnyOf, AtLeast, Condition, Not, all_of
from adventure.model.graph import RoomId
from adventure.model.outcomes import OUTCOME, WON
from adventure.model.properties import Variable
from adventure.model.terms import Const, Knowledge
from adventure.planner.analysis import Analysis
from adventure.planner.errands import Errand
from adventure.planner.legs import Leg
from adventure.planner.relevance import Literal, variables_in
from adventure.planner.running import LONG_WALK, Runner
from adventure.planner.space import Node, Route, Step, end_of
from adventure.planner.tracing import Write, conditions_of
from adventure.planner.walking import Move, testable
from adventure.runtime.play import Play

_MOST_WAITS = 6


class Task:
    """One leg, as it went from the `start`."""

    def __init__(self, runner: Runner, start: Node, leg: Leg) -> None:
        self.runner, self.space = runner, runner.space
        self.room, self.step, changes = leg.stop
        self.start, self.walk = start, len(leg.steps) - bool(self.step)
        self.end = leg.steps[-1].node.room
        #: The moves on the way that could have been barred, and the variables by which they were not.
        self.moves: list[Move] = []
        self.on_the_way = set[Variable]()
        nodes = [start, *(step.node for step in leg.steps)]
        for node, step in zip(nodes, leg.steps, strict=False):
            self._note_move(node, step)
        before, after = nodes[-2:]
        counters = set(filter(self.space.relevance.is_counter, changes))
        self.adds = {each: self.space.number(after, each) - self.space.number(before, each) for each in counters}
        self.writes = {each: self.space.value(after, each) for each in changes - counters - {OUTCOME}}
        #: Of those, what the command did, and not the turn that followed it.
        targets = [write.target for write in leg.steps[-1].operator.writes]
        own = {each: value for each, value in self.writes.items() if any(target.may_be(*each) for target in targets)}
        self.aims = own or self.writes
        self.space.enter(after)
        load = CARRIED.value(self.space.play, ())
        self.space.enter(before)
        self.fills_a_hand = load > CARRIED.value(self.space.play, ())
        self.needs = all_of(dict.fromkeys(self._needs(changes)))
        self.relies_on = set(_support(self.needs, self.space.play, runner.analysis.known.having(here=self.room)))
        self.uses = self.relies_on | self.on_the_way
        #: What to do if this cannot be done.
        self.fallback: Task | None = None

    def _note_move(self, node: Node, step: Step) -> None:
        analysis, play = self.runner.analysis, self.space.play
        for move in analysis.walker.moves(node.room) if step.node.room != node.room else ():
            if move.sure is not ALWAYS and move.action == step.action and move.to == step.node.room:
                self.space.enter(node)
                if move.guard.holds(play, ()):
                    self.moves.append(move)
                    self.on_the_way.update(_support(move.guard, play, analysis.known.having(here=node.room)))

    def _needs(self, changes: frozenset[Variable]) -> Iterator[Condition]:
        """The guards of the writes that were made."""
        if not self.step:
            return
        analysis, operator = self.runner.analysis, self.step.operator
        yield from analysis.testable_in(self.room, analysis.simplest(operator.scope)).conjuncts()
        for write in operator.writes:
            if (variable := write.target.variable) in changes and self._has_lasted(variable, write):
                needs = analysis.testable_in(self.room, analysis.needs(operator, write))
                yield from needs.conjuncts() if needs.holds(self.space.play, ()) else ()

    def _has_lasted(self, variable: Variable, write: Write) -> bool:
        """As picking a thing up has not, where it was then put down."""
        is_known = variable in self.writes and isinstance(write.value, Const)
        return not is_known or write.value == Const(self.writes[variable])

    @property
    def is_dropping(self) -> bool:
        is_careless = self.step and self.step.operator.is_careless and len(self.step.action.args) == 1
        return bool(is_careless and [*self.writes.values()] == [self.room] and not self.adds)

    @property
    def limit(self) -> float:
        """It cannot be done with that many things in hand."""
        for part in self.needs.conjuncts():
            match part:
                case Not(AtLeast(Load(Const(self.space.play.player)), Const(int(limit)))):
                    return limit
        return inf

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
        self, node: Node, rest: Sequence[Task], kept: Iterable[Variable] = (), thrifty: bool = False
    ) -> Route | None:
        """From any state. Where others come and go, it may be a matter of setting out a little later."""
        if self.is_needless(node):
            return []
        wanted = set(kept).union(*(each.uses for each in rest))
        pause = Route()
        while (route := self._errand(end_of(node, pause), wanted | self.relies_on, thrifty)) is None:
            if self.limit < inf and (route := self._errand(end_of(node, pause), wanted, thrifty)):
                break  # a lamp still shines on the floor
            if len(pause) == _MOST_WAITS or not (step := self.runner.pause(end_of(node, pause))):
                return self.fallback.run(node, rest, kept, thrifty) if self.fallback else None
            pause.append(step)
        return pause + route

    def _errand(self, start: Node, wanted: set[Variable], thrifty: bool) -> Route | None:
        """What it has to put down on the way is fetched again, if it is wanted."""
        runner, player = self.runner, self.space.play.player
        errand = Errand(self.room, self.step and self.step.operator, self.needs)
        runner.wanted = wanted
        route = runner.run(start, errand, runner.paths(start, self.room) if thrifty and runner.long_walk else None)
        if route is None or (node := end_of(start, route)).is_over or not self.is_done(node):
            return route if route and route[-1].node.is_won else None
        put_down = {Variable(prop, thing) for prop, thing, place in start.facts - node.facts if place is player}
        for place in sorted(put_down & wanted - self.writes.keys(), key=str):
            if isinstance(room := self.space.value(node, place), RoomId):
                if room == start.room == self.room or not (steps := runner.pick_up(node, place, room)):
                    return None
                route += steps
                node = steps[-1].node
        return route


def tasks_of(runner: Runner, root: Node, legs: list[Leg]) -> list[Task]:
    starts = [root, *(leg.steps[-1].node for leg in legs)]
    tasks = [Task(runner, start, leg) for start, leg in zip(starts, legs, strict=False)]
    for _, write in runner.analysis.grounding.achievers(OUTCOME) if tasks else ():
        if write.value == Const(WON.value):  # what the ending turns on is wanted until the last
            tasks[-1].uses.update(each for guard in conditions_of(write.guards) for each in variables_in(guard))
    return tasks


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
    """Less those that an errand does when it must: lighting a lamp, freeing a hand, and fetching that thing again."""
    switches = {write.target.variable for write in analysis.draining}
    spare = set[Task]()
    for index, task in enumerate(tasks[:-1]):
        later = tasks[index + 1 :]
        if task.step and task.writes and task.writes.keys() <= switches:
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
    if isinstance(condition, AllOf | AnyOf):
        holding = [part for part in condition.parts if part.holds(play, ())]
        for part in holding[:1] if isinstance(condition, AnyOf) else holding:
            yield from _support(part, play, known)
    elif literal := Literal.of(condition):
        yield literal.variable
        as_it_stands = literal.case(Const(play.state.get(*literal.variable)), known).given(known)
        yield from _support(testable(as_it_stands), play, known)
    else:
        yield from variables_in(condition)
