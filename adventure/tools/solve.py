"""Can a world be won, and how?"""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from adventure.engine.actions import spell
from adventure.engine.world import World
from adventure.features.goal import Goal
from adventure.format.strings import counted, quoted
from adventure.search.aims import WIN
from adventure.search.budget import Budget, Exhausted
from adventure.search.causes import cause
from adventure.search.needs import Needs
from adventure.search.outlook import Outlook
from adventure.search.relevance import rules_of
from adventure.search.space import WON, Space, is_over
from adventure.search.strategies import Breadth, Guided, Route
from adventure.search.trimming import trimmed
from adventure.search.walks import shortest_tour, stops
from adventure.search.zones import bytes_for_zones
from adventure.session.game import Game

WINNABLE, UNWINNABLE, UNKNOWN = "winnable", "unwinnable", "unknown"
NO_WAY_TO_WIN = "it declares no way to win"


class Solution(NamedTuple):
    """`reason` explains any verdict but winnable. `seed` is given only where chance has a say in the verdict."""

    verdict: str
    commands: list[str]
    shortest: bool = False
    reason: str = ""
    seed: int | None = None


class Attempt(NamedTuple):
    verdict: str
    route: Route
    reason: str = ""
    culprit: Any = None  # the thing or rule at the bottom of the reason


def solve(world: World, seed: int, budget: Budget) -> Solution:
    play = Game(world, seed).play
    if (cells := stops(play)) is not None:
        if legs := shortest_tour(play, cells):
            return Solution(WINNABLE, [direction for leg in legs for direction in leg], shortest=True)
        if not cells:
            return Solution(UNWINNABLE, [], reason="no way leads from the start to the goal")
    space = Space(play)
    attempt, shortest = find_win(space, budget), False
    if attempt.verdict == WINNABLE:
        route, shortest = shorten(space, attempt.route, budget)
        attempt = attempt._replace(route=route)
    solution = verified(space, seed, attempt)
    return solution._replace(shortest=shortest and solution.verdict == WINNABLE)


def find_win(space: Space, budget: Budget) -> Attempt:
    """Any win from the space's root."""
    if is_over(space.root):
        return Attempt(WINNABLE, []) if WON in space.root[1] else Attempt(UNWINNABLE, [], "the game is lost")
    if not (space.world.feature(Goal) or space.world.derived(Needs).ways_to_win()):
        return Attempt(UNWINNABLE, [], NO_WAY_TO_WIN)
    try:
        return _search(space, budget)
    except Exhausted as exhausted:
        return Attempt(UNKNOWN, [], str(exhausted))


def _search(space: Space, budget: Budget) -> Attempt:
    budget.spend(0, bytes_for_zones(space.world))
    outlook = Outlook(space.world)
    space.enter(space.root)
    if outlook.survey(space.play).in_reach(WIN):
        outlook.bar_traps(space.play)
    if not (survey := outlook.survey(space.play)).in_reach(WIN):
        return Attempt(UNWINNABLE, [], *cause(survey, WIN))
    search = Guided(space, budget, outlook)
    if won := search.run():
        return Attempt(WINNABLE, search.route(won))
    assert search.complete
    reason = f"every position that can be reached was tried ({len(search.parents):,}), and none leads to a win"
    if search.closest_loss:
        _, node, action = search.closest_loss
        space.enter(node)
        space.play.perform(*action)
        ending, steps = space.play.events[-1]["text"], counted(len(search.route(node)) + 1, "command")
        rule = next((rule for rule in rules_of(space.world) if ("lose", ending) in rule.effects), None)
        return Attempt(UNWINNABLE, [], f"{reason}; the closest try is lost after {steps}: {quoted(ending)}", rule)
    if not search.hopeless:
        return Attempt(UNWINNABLE, [], reason)
    last = max(search.hopeless[-100:], key=lambda node: len(search.route(node)))
    space.enter(last)
    why, culprit = cause(outlook.survey(space.play), WIN)
    return Attempt(UNWINNABLE, [], f"{reason}; for example, after '{spell(search.route(last)[-1][0])}', {why}", culprit)


def shorten(space: Space, route: Route, budget: Budget) -> tuple[Route, bool]:
    """The shortest win if the budget runs to finding it, and whether it did."""
    if not route:
        return route, True
    search = Breadth(space, budget)
    with suppress(Exhausted):
        if won := search.run(until=lambda node: WON in node[1]):
            return search.route(won), True
    return trimmed(space, route), False


def verified(space: Space, seed: int, attempt: Attempt) -> Solution:
    """A walkthrough is given only after it has been typed into a fresh game, and has won."""
    commands, luck = [spell(action) for action, _ in attempt.route], seed if space.relevance.luck_matters else None
    if attempt.verdict == WINNABLE:
        game = Game(space.world, seed)
        for command in commands:
            game.run(command)
        if game.status != "won":
            return Solution(
                UNKNOWN, [], reason="a win was found, but typing its commands does something else", seed=luck
            )
    return Solution(attempt.verdict, commands, reason=attempt.reason, seed=luck)
