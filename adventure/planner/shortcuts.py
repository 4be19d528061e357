"""Shortcuts that a win passes by. Walking is free in a relaxed plan, so no search opens one unless it must."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from adventure.model.conditions import Condition, all_of, rooms_required
from adventure.model.graph import RoomId
from adventure.model.terms import HERE, Const
from adventure.planner.grounding import Operator
from adventure.planner.running import Runner
from adventure.planner.tasks import Task
from adventure.planner.walking import Move, testable


class Shortcut(NamedTuple):
    """It is first of use on the way to one task. If it is a `leap`, that command must be given then."""

    saving: int
    needs: Condition
    task: int
    leap: Operator | None = None


def shortcuts(runner: Runner, tasks: list[Task]) -> list[Shortcut]:
    found = [*_shut_ways(runner, tasks), *_leaps(runner, tasks)]
    return sorted(found, key=lambda each: -each.saving)


def _shut_ways(runner: Runner, tasks: list[Task]) -> Iterator[Shortcut]:
    """A way that is open at some time is left to the shortener."""
    walks = {}
    for index, task in enumerate(tasks):
        if task.walk > 2 and 0 < len(way := _straightest(runner, task.start.room, task.room)) < task.walk:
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


def _leaps(runner: Runner, tasks: list[Task]) -> Iterator[Shortcut]:
    """Those that can be made from anywhere and use something up, as reading a scroll does. No walk takes them."""
    analysis = runner.analysis
    used = {task.step.operator for task in tasks if task.step}
    for operator, write in analysis.zones.leaps:
        if not operator.action or write in analysis.walker.writes or operator in used:
            continue
        needs = analysis.needs(operator, write)
        if isinstance(write.value, Const) and isinstance(to := write.value.fixed, RoomId) and not rooms_required(needs):
            for index, task in enumerate(tasks):
                if task.walk > 2 and ((way := _straightest(runner, to, task.room)) or to == task.room):
                    anywhere = all_of(part for part in testable(needs).conjuncts() if HERE not in part.leaves)
                    yield Shortcut(task.walk - len(way) - 1, anywhere, index, operator)


def _straightest(runner: Runner, start: RoomId, goal: RoomId) -> list[Move]:
    return runner.analysis.walker.unbarred_paths(start, goal).to(goal)
