"""Can a world be won, and how?"""

from collections.abc import Iterable
from typing import NamedTuple

from adventure.authoring.tours import shortest_tour, stops
from adventure.authoring.walkthroughs import Replay, guided_solver, replay
from adventure.collector import collector_paused
from adventure.model.graph import OPPOSITE
from adventure.model.verbs import Action
from adventure.model.world import World
from adventure.parser.spelling import line_for
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.solver import UNKNOWN, UNWINNABLE, WINNABLE, Attempt, Solver
from adventure.planner.zones import bytes_for_zones
from adventure.runtime.play import Play
from adventure.session.game import Game

_SHARE_FOR_SKETCH = 0.5
#: A win is trimmed with this many times less effort until it is known that the shortest is out of reach.
_FIRST_TRIM = 20


class Solution(NamedTuple):
    """`reason` explains any verdict but winnable. `seed` is given only where chance has a say in the verdict."""

    verdict: str
    commands: list[str]
    shortest: bool = False
    reason: str = ""
    seed: int | None = None


def solve(world: World, seed: int, budget: Budget) -> Solution:
    with collector_paused():  # as a decorator it would import `inspect`, which is slow
        return _solution(world, seed, budget)


def _solution(world: World, seed: int, budget: Budget) -> Solution:
    play = Game(world, seed).play
    if (cells := stops(play)) is not None:
        if legs := shortest_tour(play, cells):
            commands = [way if way in OPPOSITE else f"go {way}" for leg in legs for way in leg]
            if all(way in OPPOSITE for way in set(commands)) or _wins(world, seed, commands):
                return Solution(WINNABLE, commands, shortest=True)
        elif not cells:
            return Solution(UNWINNABLE, [], reason="no way leads from the start to the goal")
    walkthrough = replay(world, seed)
    try:
        solution = _sketched(play, seed, walkthrough, budget) or _searched(play, seed, walkthrough, budget)
    except Exhausted as exhausted:
        solution = Solution(UNKNOWN, [], reason=str(exhausted))
    return failing_that(solution, walkthrough)


def _sketched(play: Play, seed: int, walkthrough: Replay | None, budget: Budget) -> Solution | None:
    """Most worlds need no more than a sketch, unless they are small enough for the shortest win to be found."""
    if play.status != "playing" or bytes_for_zones(play.world):
        return None
    solver = guided_solver(play, walkthrough, sketchy=True)
    if not (route := solver.guess(play, budget, _SHARE_FOR_SKETCH)):
        return None
    if not solver.is_vast(len(route), budget) and (shortest := _shortest(Solver(play), seed, len(route), budget)):
        return shortest
    route = solver.trimmed(solver.space.root, solver.steeper(route, budget), budget)
    solution = verified(solver, seed, Attempt(WINNABLE, route))
    return solution if solution.verdict == WINNABLE else None


def _searched(play: Play, seed: int, walkthrough: Replay | None, budget: Budget) -> Solution:
    solver = guided_solver(play, walkthrough)
    if not (attempt := solver.attempt(budget)).route:
        return verified(solver, seed, attempt)._replace(shortest=attempt.verdict == WINNABLE)
    root = solver.space.root
    hurried = budget.afresh(budget.actions // _FIRST_TRIM + 1)
    route = solver.trimmed(root, solver.steeper(attempt.route, budget), hurried)
    if shortest := _shortest(solver, seed, len(route), budget):
        return shortest
    return verified(solver, seed, Attempt(WINNABLE, solver.trimmed(root, route, budget)))


def _shortest(solver: Solver, seed: int, length: int, budget: Budget) -> Solution | None:
    if not (route := solver.shortest(length, budget)):
        return None
    solution = verified(solver, seed, Attempt(WINNABLE, route))
    return solution._replace(shortest=solution.verdict == WINNABLE)


def failing_that(solution: Solution, walkthrough: Replay | None) -> Solution:
    """A walkthrough that wins is a proof, however large the world."""
    if solution.verdict != UNKNOWN:
        return solution
    if not walkthrough:
        return solution._replace(reason=f"{solution.reason}. If you know a way to win, give it with --walkthrough")
    if fault := walkthrough.fault:
        return solution._replace(reason=f"{solution.reason}. At {fault.file}:{fault.line}, {fault.message}")
    return Solution(WINNABLE, walkthrough.commands, seed=solution.seed)


def _wins(world: World, seed: int, commands: list[str]) -> bool:
    game = Game(world, seed)
    return all(map(game.run, commands)) and game.status == "won"


def typed_into(game: Game, actions: Iterable[Action]) -> list[str]:
    """Play the actions as a player would have to, and give the lines."""
    lines = []
    for action in actions:
        lines.append(line_for(action, game.play, game.phrasebook))
        game.run(lines[-1])
    return lines


def verified(solver: Solver, seed: int, attempt: Attempt) -> Solution:
    """A walkthrough is given only after it has been typed into a fresh game, and has won."""
    game = Game(solver.space.world, seed)
    luck = seed if solver.analysis.luck_matters else None
    commands = typed_into(game, (step.action for step in attempt.route))
    if attempt.verdict == WINNABLE and game.status != "won":
        return Solution(UNKNOWN, [], reason="a win was found, but typing its commands does something else", seed=luck)
    return Solution(attempt.verdict, commands, reason=attempt.cause.text, seed=luck)
