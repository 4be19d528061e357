"""Whether a game can be won from a state, and how."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from adventure.model.outcomes import IS_WON, OUTCOME, WON
from adventure.model.terms import Const
from adventure.planner.analysis import Analysis
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.explanations import Cause, explain
from adventure.planner.relaxation import Relaxation
from adventure.planner.search import BestFirst, BreadthFirst
from adventure.planner.space import Node, Route, Space
from adventure.planner.trimming import trimmed
from adventure.planner.zones import bytes_for_zones
from adventure.runtime.play import Play
from adventure.schema.strings import counted, quoted

WINNABLE, UNWINNABLE, UNKNOWN = "winnable", "unwinnable", "unknown"
NO_WAY_TO_WIN = Cause("it declares no way to win")


class Attempt(NamedTuple):
    verdict: str
    route: Route = []
    cause: Cause = Cause("")


class Solver:
    """For one game and the states that follow from it. It remembers what it has proved."""

    def __init__(self, play: Play, space: type[Space] = Space) -> None:
        self.analysis = Analysis.of(play)
        self.space = space(play, self.analysis.for_winning)
        self._winnable: dict[Node, bool] = {}

    @cached_property
    def graph(self) -> Relaxation:
        graph = Relaxation(self.analysis)
        self.space.enter(self.space.root)
        if graph.reach(self.space.play).includes(IS_WON):
            graph.bar_traps(self.space.play)
        return graph

    def attempt(self, budget: Budget) -> Attempt:
        """Any win from the game as it was given, or why there is none."""
        root = self.space.root
        if root.is_over:
            return Attempt(WINNABLE) if root.is_won else Attempt(UNWINNABLE, cause=Cause("the game is lost"))
        if not self.analysis.grounding.could_write(WON) and not self.space.world.declares_win:
            return Attempt(UNWINNABLE, cause=NO_WAY_TO_WIN)
        try:
            budget.spend(0, bytes_for_zones(self.space.world))
            search, graph = BestFirst(self.space, budget), self.graph
            if won := search.run(graph):
                self.note_win(search.route(won))
                return Attempt(WINNABLE, search.route(won))
        except Exhausted as exhausted:
            return Attempt(UNKNOWN, cause=Cause(str(exhausted)))
        return Attempt(UNWINNABLE, cause=self._cause(search))

    def _cause(self, search: BestFirst) -> Cause:
        space = self.space
        space.enter(space.root)
        if not (reach := self.graph.reach(space.play)).includes(IS_WON):
            return explain(reach, IS_WON)
        tried = f"every position that can be reached was tried ({len(search.parents):,}), and none leads to a win"
        if loss := search.closest_loss:
            space.enter(loss.node)
            play = space.play.copy()
            play.perform(*loss.step.action)
            ending, steps = play.events[-1].words(play.world.say).split("\n")[0], len(search.route(loss.node)) + 1
            losing = (
                write for _, write in self.analysis.grounding.achievers(OUTCOME) if write.value != Const(WON.value)
            )
            origins = {write.origin for write in losing}
            closest = f"the closest try is lost after {counted(steps, 'command')}: {quoted(ending)}"
            return Cause(f"{tried}; {closest}", origins.pop() if len(origins) == 1 else None)
        if not search.hopeless:
            return Cause(tried)
        last = max(search.hopeless[-100:], key=lambda node: len(search.route(node)))
        space.enter(last)
        why = explain(self.graph.reach(space.play), IS_WON)
        return Cause(
            f"{tried}; for example, after '{search.route(last)[-1].action.spell(space.play)}', {why.text}", why.culprit
        )

    def shorten(self, route: Route, budget: Budget) -> tuple[Route, bool]:
        """The shortest win if the budget runs to finding it, and whether it did."""
        if not route:
            return route, True
        search = BreadthFirst(self.space, budget)
        with suppress(Exhausted):
            if won := search.run(until=lambda node: node.is_won):
                return search.route(won), True
        return trimmed(self.space, route), False

    def note_win(self, route: Route) -> None:
        self._winnable.update(dict.fromkeys([self.space.root, *(step.node for step in route)], True))

    def can_win(self, play: Play, budget: Budget, share: float = 1) -> bool | None:
        """From a state that follows from this game's. None if the search is cut short."""
        node = self.space.node_of(play)
        if node.is_over:
            return node.is_won
        if node not in self._winnable:
            search, graph = BestFirst(self.space, budget, node), self.graph
            if won := search.run(graph, share=share):
                self._winnable.update(dict.fromkeys([node, *(step.node for step in search.route(won))], True))
            elif search.complete:
                self._winnable.update(dict.fromkeys(search.parents, False))
        return self._winnable.get(node)
