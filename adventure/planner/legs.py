"""A route as its legs: each is a walk, and the deed at the end of it."""

from typing import NamedTuple

from adventure.model.graph import RoomId
from adventure.model.properties import Variable
from adventure.planner.running import Runner
from adventure.planner.space import Node, Route, Step


class Stop(NamedTuple):
    """A room to call at, and what to do there, if anything."""

    room: RoomId
    step: Step | None
    changes: frozenset[Variable]


class Leg(NamedTuple):
    stop: Stop
    steps: Route


def legs_of(runner: Runner, node: Node, route: Route) -> list[Leg]:
    legs: list[Leg] = []
    steps: Route = []
    for step in route:
        steps.append(step)
        if stop := _stop(runner, node, step):
            legs.append(Leg(stop, steps))
            steps = []
        node = step.node
    return legs


def _stop(runner: Runner, node: Node, step: Step) -> Stop | None:
    """A move is only a way to get somewhere, unless a rule or the ending hangs on it."""
    analysis, player = runner.analysis, runner.play.player
    is_move = step.node.room != node.room and any(
        move.to == step.node.room and move.operator.verb == step.action.command
        for move in analysis.walker.moves(node.room)
    )
    changes = {each for each in node.differences(step.node) if not analysis.comes_of_walking(each, step.operator)}
    changes |= {Variable(prop, entity) for prop, entity, value in step.node.facts - node.facts if value is player}
    if is_move and not changes:
        return None
    if is_move:
        return Stop(step.node.room, None, frozenset(changes))
    return Stop(node.room, step, frozenset(changes))
