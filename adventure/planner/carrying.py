"""Taking a thing along, where a win goes to it in order to use it."""

from collections.abc import Iterator

from adventure.model.conditions import ALWAYS, rooms_required
from adventure.model.things import Thing
from adventure.planner.tasks import Task


def worth_carrying(tasks: list[Task], least: float) -> Iterator[Thing]:
    """Each that is walked to, at least that far in all, and could have been used anywhere."""
    walks: dict[Thing, int] = {}
    for task in tasks:
        if thing := _used_where_it_lies(task):
            walks[thing] = walks.get(thing, 0) + task.walk
    return (thing for thing, walk in walks.items() if walk >= least)


def with_it_in_hand(tasks: list[Task], thing: Thing) -> list[Task]:
    """Each use is made where the task before it ended."""
    changed = tasks[:1]
    for task in tasks[1:]:
        if _used_where_it_lies(task) is thing:
            task = task.variant()
            task.room = task.end = changed[-1].end
            task.needs = ALWAYS
        changed.append(task)
    return changed


def _used_where_it_lies(task: Task) -> Thing | None:
    """The one thing that it names and that was not in hand, unless the task is just to get it."""
    player = task.space.play.player
    if not task.step or task.end != task.room or player in task.aims.values():
        return None
    lying = [thing for thing, place in task.places.items() if task.space.value(task.start, place) is not player]
    if len(lying) != 1 or not (lying[0].is_item and lying[0].portable):
        return None
    operator, analysis = task.step.operator, task.runner.analysis
    scenes = [rooms_required(analysis.needs(operator, write)) for write in operator.own_writes if write.origin]
    return lying[0] if None in scenes or not scenes else None
