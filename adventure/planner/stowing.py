"""Carrying more than hands can: in a bag, or by wearing it."""

from collections.abc import Iterable
from math import inf

from adventure.model.amounts import CARRIED
from adventure.model.conditions import ALWAYS
from adventure.model.terms import Const, Get
from adventure.model.things import Thing
from adventure.planner.grounding import Achiever
from adventure.planner.tasks import Task

#: The properties that decide whether a thing fills a hand.
_COUNTED = {leaf.prop for leaf in CARRIED.leaves if isinstance(leaf, Get)}


def holders(tasks: list[Task]) -> list[Thing]:
    """Each bag that could take some of what is delivered; and the player, if some can be worn."""
    loadings = _loadings(tasks)
    return list(dict.fromkeys(holder for task in loadings if len(loadings) > 1 for holder, _ in _stowings(task)))


def stowed(tasks: list[Task], among: list[Thing]) -> list[Task]:
    """With what is delivered left with the first of those holders that will have it."""
    changed: dict[Task, Task] = {}
    for loading, delivery in _loadings(tasks).items():
        changed[loading], changed[delivery] = _stowing(loading, among), delivery.variant()
        changed[delivery].needs = ALWAYS  # the command gets the thing out, or takes it off, by itself
    return [changed.get(task, task) for task in tasks]


def _loadings(tasks: list[Task]) -> dict[Task, Task]:
    """Each that fills a hand with something that is then only put somewhere else; and the task that puts it there."""
    deliveries = {}
    for index, task in enumerate(tasks):
        if task.fills_a_hand and len(task.aims) == 1 and task.limit < inf:
            user = next((each for each in tasks[index + 1 :] if not each.uses.isdisjoint(task.aims)), None)
            if user and task.aims.keys() <= user.writes.keys():
                deliveries[task] = user
    return deliveries


def _stowings(task: Task) -> Iterable[tuple[Thing, Achiever]]:
    """The commands that begin by picking it up, and leave the hand free again."""
    (place,) = task.aims
    achievers = task.runner.analysis.grounding.achievers(place)
    for operator in dict.fromkeys(each for each, write in achievers if write.value == Const(task.aims[place])):
        for write in operator.writes if operator.action else ():
            variable = write.target.variable
            if not variable or variable.entity is not place.entity or variable.prop not in _COUNTED or write.origin:
                continue
            match write.value:
                case Const(Thing(portable=True, is_item=True) as bag):
                    yield bag, (operator, write)
                case Const(True):
                    yield task.space.play.player, (operator, write)


def _stowing(task: Task, among: list[Thing]) -> Task:
    stowings = dict(reversed(list(_stowings(task))))
    if not (task.step and (achiever := next(filter(None, map(stowings.get, among)), None))):
        return task
    operator, write = achiever
    assert write.target.variable and isinstance(write.value, Const)
    other = task.variant()
    other.step = task.step._replace(operator=operator)
    other.aims = other.writes = {write.target.variable: write.value.fixed}
    return other
