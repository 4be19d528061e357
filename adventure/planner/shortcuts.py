"""Shortcuts that a win passes by. Walking is free in a relaxed plan, so no search opens one unless it must."""

from collections import Counter
from collections.abc import Iterator

from adventure.model.conditions import Condition, all_of, rooms_required
from adventure.model.graph import RoomId
from adventure.model.struct import Struct
from adventure.model.terms import HERE, Const
from adventure.model.things import Thing
from adventure.planner.analysis import Analysis
from adventure.planner.grounding import Operator
from adventure.planner.running import Runner
from adventure.planner.tasks import Task
from adventure.planner.walking import testable


class Shortcut(Struct):
    """It is first of use on the way to one task. If it is a `leap`, that command must be given then."""

    saving: int
    needs: Condition
    task: int
    leap: Operator | None = None


class Leap(Struct):
    operator: Operator
    needs: Condition
    to: RoomId


def leaps(analysis: Analysis) -> Iterator[Leap]:
    """Those that can be made from anywhere and use something up, as reading a scroll does. No walk takes them."""
    for operator, write in analysis.zones.leaps:
        if operator.action and write not in analysis.walker.writes and isinstance(write.value, Const):
            needs = analysis.needs(operator, write)
            things = (each for each in operator.action.args if isinstance(each, Thing))
            is_anywhere = not rooms_required(needs) and all(each.is_item and each.portable for each in things)
            if is_anywhere and isinstance(write.value.fixed, RoomId):
                anywhere = all_of(part for part in testable(needs).conjuncts() if HERE not in part.leaves)
                yield Leap(operator, anywhere, write.value.fixed)


def by_leaping(analysis: Analysis, leap: Leap, tasks: list[Task]) -> Iterator[Shortcut]:
    """Where it would save most, unless it is made already."""
    costs = analysis.walker.unbarred_paths(leap.to).costs
    savings = [(task.walk - costs[task.room] - 1, index) for index, task in enumerate(tasks) if task.room in costs]
    if savings and not any(task.step and task.step.operator is leap.operator for task in tasks):
        saving, index = max(savings)
        yield Shortcut(saving, leap.needs, index, leap.operator)


def shut_ways(runner: Runner, tasks: list[Task]) -> Iterator[Shortcut]:
    """A way that is open at some time is left to the shortener."""
    walks = {}
    for index, task in enumerate(tasks):
        way = runner.analysis.walker.unbarred_paths(task.start.room, task.room).to(task.room) if task.walk > 2 else []
        if 0 < len(way) < task.walk:
            walks[index] = task.walk - len(way), [part for move in way for part in move.sure.conjuncts()]
    shut = list(dict.fromkeys(part for _, parts in walks.values() for part in parts))
    for task in tasks if shut else ():
        runner.space.enter(task.start)
        shut = [part for part in shut if not part.holds(runner.play, ())]
    savings, firsts = Counter[Condition](), dict[Condition, int]()
    for index, (saving, parts) in walks.items():
        if needs := [part for part in shut if part in parts]:
            savings[all_of(needs)] += saving
            firsts.setdefault(all_of(needs), index)
    return (Shortcut(saving, needs, firsts[needs]) for needs, saving in savings.items())
