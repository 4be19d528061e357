"""Enforced hill-climbing, for where winning is mostly a matter of raising a number: a relaxed plan says little then."""

from __future__ import annotations

from adventure.planner.budget import Budget
from adventure.planner.relaxation import Plan
from adventure.planner.search import BreadthFirst
from adventure.planner.space import Node, Route, Space

_STEPS_A_DEED, _SHARE_A_STEP = 5, 0.01


def is_mostly_counting(plan: Plan) -> bool:
    return any(abs(gap) > _STEPS_A_DEED * len(plan.deeds) for gap in plan.gaps.values())


def climbed(space: Space, node: Node, plan: Plan, budget: Budget) -> Route:
    """By the nearest better state each time, until the number is what the plan needs. Empty if it gets stuck."""
    counter, gap = max(plan.gaps.items(), key=lambda pair: abs(pair[1]), default=(None, 0))
    if not counter:
        return []
    sign = 1 if gap > 0 else -1

    def height(state: Node) -> int:
        number = space.value(state, counter)
        assert isinstance(number, int)
        return sign * number

    def is_higher(state: Node) -> bool:
        return state.is_won or (not state.is_over and height(state) > height(node))

    route, summit = Route(), height(node) + abs(gap)
    while not node.is_won and height(node) < summit:
        if not (higher := (search := BreadthFirst(space, budget, node)).run(is_higher, _SHARE_A_STEP)):
            return []
        route, node = route + search.route(higher), higher
    return route
