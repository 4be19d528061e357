"""Taking the needless steps out of a win."""

from __future__ import annotations

from collections.abc import Iterable

from adventure.planner.space import Node, Route, Space, Step

_MOST_REPLAYED = 20_000


def trimmed(space: Space, route: Route) -> Route:
    """From the end backwards, try the route without each deed, and without each round trip."""
    stop_at = space.tried + _MOST_REPLAYED
    for first in range(len(route) - 1, -1, -1):
        if first >= len(route) or space.tried > stop_at:
            continue
        node = route[first - 1].node if first else space.root
        back = next((index for index in range(first, len(route)) if route[index].node.room == node.room), None)
        if back is not None and (ending := winning(space, node, route[back + 1 :])):
            route = route[:first] + ending
    space.tried = 0
    return route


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
