"""Solving a puzzle by itself, breadth first. Whatever else goes on meanwhile, such as wandering, is not told apart."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from adventure.model.conditions import AtLeast, Condition, Not, all_of
from adventure.planner.grounding import Operator
from adventure.planner.puzzles import Puzzle
from adventure.planner.relaxation import Deed, Reach, Subgoal
from adventure.planner.running import Runner
from adventure.planner.space import Node, Route, end_of
from adventure.planner.walking import Paths

_MOST_ACTIONS = 30_000
_MOST_WAYS = 3


class Setting(NamedTuple):
    """How a puzzle must stand."""

    needs: Condition
    puzzle: Puzzle


def settings(reach: Reach, target: Subgoal) -> list[Setting]:
    """For the first puzzle that the plan waits on: all that is asked of it, at once; and what is asked first."""
    demands = list(_demands(reach, target))
    for first in demands:
        if not (first.needs.holds(reach.play, ()) or _is_a_threshold(first.needs)):
            asked = (part for needs, puzzle in demands if puzzle is first.puzzle for part in needs.conjuncts())
            return [Setting(all_of(dict.fromkeys(asked)), first.puzzle), first]
    return []


def _demands(reach: Reach, target: Subgoal) -> Iterator[Setting]:
    """What each deed asks of a puzzle, unless it is a move in that puzzle."""
    graph = reach.graph
    for number, needs in reach.used_for(target).items():
        deed = graph.subgoals[number]
        changed = deed.write.target.variable if isinstance(deed, Deed) else None
        tests: dict[Puzzle, list[Condition]] = {}
        for literal in filter(None, map(graph.literals.get, needs)) if changed or deed is target else ():
            if (puzzle := graph.analysis.puzzles.get(literal.variable)) and changed not in puzzle.variables:
                tests.setdefault(puzzle, []).append(literal.test if literal.truth else ~literal.test)
        yield from (Setting(all_of(each), puzzle) for puzzle, each in tests.items())


def _is_a_threshold(needs: Condition) -> bool:
    """The relaxed plan does well enough with those."""
    return isinstance(needs.part if isinstance(needs, Not) else needs, AtLeast)


class Tinkerer:
    def __init__(self, runner: Runner) -> None:
        self.runner, self.space = runner, runner.space
        self._failures = set[Hashable]()
        self._too_large = set[Condition]()

    def route(self, start: Node, setting: Setting, paths: Paths) -> Route | None:
        """It does not try again until more is in reach, or in hand."""
        needs, puzzle = setting
        held = frozenset(fact for fact in start.facts if fact[2] is self.space.play.player)
        occasion = needs, held, len(paths.costs)
        if occasion in self._failures or needs in self._too_large:
            return None
        stop_at = self.space.tried + _MOST_ACTIONS
        met = {start.about(puzzle.variables)}
        for route in (queue := [Route()]):
            for operator in puzzle.moves:
                steps = self._move(end_of(start, route), operator, puzzle)
                if not steps or (node := steps[-1].node).is_over or (values := node.about(puzzle.variables)) in met:
                    continue
                self.space.enter(node)
                if needs.holds(self.space.play, ()):
                    return route + steps
                met.add(values)
                queue.append(route + steps)
            if self.space.tried > stop_at:
                self._too_large.add(needs)
                break
        self._failures.add(occasion)
        return None

    def _move(self, node: Node, operator: Operator, puzzle: Puzzle) -> Route | None:
        """On the spot; or else wherever it can be made, fetching what it takes."""
        runner = self.runner
        if (step := runner.step(node, operator)) and not node.differences(step.node).isdisjoint(puzzle.variables):
            return [step]
        paths = runner.paths(node)
        deeds = [Deed(operator, write) for write in puzzle.moves[operator][:_MOST_WAYS]]
        errands = [errand for deed in deeds for _, errand in runner.errands_for(deed, paths)[:1]]
        return next(filter(None, (runner.run(node, each._replace(fetches=True), paths) for each in errands)), None)
