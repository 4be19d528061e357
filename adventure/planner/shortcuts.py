"""Shortcuts that a win leaves shut. Walking is free in a relaxed plan, so no search opens one unless it must."""

from collections import Counter
from contextlib import suppress

from adventure.model.conditions import NEVER, Condition, all_of
from adventure.model.graph import RoomId
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.greedy import Greedy
from adventure.planner.grounding import Operator
from adventure.planner.legs import legs_of
from adventure.planner.relaxation import Relaxation
from adventure.planner.running import Runner
from adventure.planner.shortening import Shortener
from adventure.planner.space import Node, Route
from adventure.planner.tasks import performed, tasks_of, without_preparations
from adventure.planner.walking import cheapest_paths

_LEAST_SAVING, _LEAST_SHARE = 3, 0.03
_MOST_TRIES, _LEAST_ALLOWANCE = 4, 1000
_MOST_ROOMS = 2000


def with_shortcuts(
    runner: Runner, graph: Relaxation, root: Node, route: Route, essential: set[Operator], allowance: int
) -> Route:
    """Each is opened first of all, and the shortener then finds a better time for that."""
    share = allowance // _MOST_TRIES
    tried = set[Condition]()
    untried = _shortcuts(runner, root, route) if share >= _LEAST_ALLOWANCE else []
    while untried and len(tried) < _MOST_TRIES:
        tried.add(shortcut := untried.pop(0))
        if not (opening := _opening(runner, graph, root, shortcut, share)):
            continue
        tasks = without_preparations(runner.analysis, tasks_of(runner, root, legs_of(runner, root, route)))
        rest, failure = performed(runner, opening[-1].node, tasks)
        if failure is None:
            kept = essential | {step.operator for step in opening}
            if len(other := Shortener(runner, root, opening + rest, kept, share).run()) < len(route):
                route = other
                untried = [each for each in _shortcuts(runner, root, route) if each not in tried]
    return route


def _shortcuts(runner: Runner, root: Node, route: Route) -> list[Condition]:
    """What it takes to open each that is worth a try, those that would save the most walking first."""
    walks = list[tuple[int, list[Condition]]]()
    nodes = [root]
    for stop, steps in legs_of(runner, root, route):
        walked = len(steps) - bool(stop.step)
        if walked > 2 and (way := _straightest(runner, nodes[-1].room, stop.room)) and len(way) < walked:
            walks.append((walked - len(way), [part for guard in way for part in guard.conjuncts()]))
        nodes.append(steps[-1].node)
    shut = dict.fromkeys(part for _, parts in walks for part in parts)
    for node in nodes if shut else ():
        runner.space.enter(node)
        shut = {part: None for part in shut if not part.holds(runner.play, ())}
    savings = Counter[tuple[Condition, ...]]()
    for saving, parts in walks:
        savings[tuple(part for part in shut if part in parts)] += saving
    least = max(_LEAST_SAVING, _LEAST_SHARE * len(route))
    return [all_of(parts) for parts, saving in savings.most_common() if parts and saving >= least]


def _straightest(runner: Runner, start: RoomId, goal: RoomId) -> list[Condition]:
    """The guards on the way that would be shortest if they all held."""
    moves = runner.analysis.walker.moves
    paths = cheapest_paths(start, moves, lambda move: move.sure is not NEVER, goal, _MOST_ROOMS)
    return [move.sure for move in paths.to(goal)]


def _opening(runner: Runner, graph: Relaxation, root: Node, shortcut: Condition, allowance: int) -> Route:
    """Empty if no way is soon found."""
    graph.number(shortcut)
    graph.forget_discouragement()
    runner.space.tried = 0
    search = Greedy(runner, graph, Budget(allowance), root, shortcut)
    with suppress(Exhausted):
        if opened := search.run(allowance / 2):
            return search.route(opened)
    return []
