"""Taking the needless steps out of a win."""

from __future__ import annotations

from collections.abc import Iterable

from adventure.engine.commands import Action
from adventure.search.space import WON, Node, Space, is_over
from adventure.search.strategies import Route

_MOST_REPLAYED = 20_000


def trimmed(space: Space, route: Route) -> Route:
    """From the end backwards, try the route without each deed, and without each round trip."""
    stop_at = space.tried + _MOST_REPLAYED
    for first in range(len(route) - 1, -1, -1):
        if first >= len(route) or space.tried > stop_at:
            continue
        node = route[first - 1][1] if first else space.root
        back = next((index for index in range(first, len(route)) if route[index][1][0] == node[0]), None)
        if back is not None and (ending := _winning(space, node, (action for action, _ in route[back + 1 :]))):
            route = route[:first] + ending
    space.tried = 0
    return route


def _winning(space: Space, node: Node, actions: Iterable[Action]) -> Route | None:
    route = []
    for action in actions:
        following = space.step(node, action)
        if following is None:
            return None
        route.append((action, node := following))
        if is_over(node):
            break
    return route if WON in node[1] else None
