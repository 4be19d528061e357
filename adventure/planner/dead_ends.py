"""Finding where the game goes on but can no longer be won."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from adventure.model.conditions import Condition
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.guides import Guide
from adventure.planner.mistakes import Ledger, Mistake
from adventure.planner.probing import Prober
from adventure.planner.progress import NotApplicable, Progress, ProgressGraph
from adventure.planner.search import BreadthFirst
from adventure.planner.solver import Solver
from adventure.planner.space import Node, Route, Step, replayed
from adventure.planner.strategy import Strategy
from adventure.planner.sure_walks import is_walking_safe
from adventure.runtime.play import Play

_SHARE, _SMALL_SHARE = 0.25, 0.1


class DeadEndFinder:
    """A small world is searched whole. A larger one is searched by its progress, or else shown to have a strategy that
    always wins. Failing those, it is probed.
    """

    def __init__(self, play: Play, solver: Solver, budget: Budget) -> None:
        self.play = play
        self.solver = solver
        self.budget = budget
        self.analysis = solver.analysis
        self.ledger = Ledger(play, solver, budget)
        self.space = self.ledger.space
        self._prober = Prober(self.ledger)
        #: Whether there are no other kinds of dead end.
        self.exhaustive = False
        self._doubts: list[Condition] = []

    def find(self, walkthrough: Route) -> list[Mistake]:
        self.solver.guides.insert(0, Guide(self.solver.space.root, walkthrough))
        try:
            graph = self._progress_graph()
            is_endless = self.analysis.turns_throw_dice  # each throw makes a new state
            self._search_whole(walkthrough, _SMALL_SHARE if graph or is_endless else _SHARE)
            if graph and not self.exhaustive:
                self.exhaustive = self._search_progress(graph)
            if not self.exhaustive:
                self._prober.probe(replayed(self.space, self.space.root, walkthrough), self._doubts)
        except Exhausted:
            self.ledger.finished = False
        return self.ledger.mistakes()

    def _progress_graph(self) -> ProgressGraph | None:
        self.space.enter(self.space.root)
        with suppress(NotApplicable):
            return ProgressGraph(self.analysis, self.space.play, self.budget)
        return None

    def _has_strategy(self, walkthrough: Route) -> bool:
        if not is_walking_safe(self.analysis):
            return False
        strategy = Strategy(self.analysis, self.play, walkthrough)
        self._doubts = strategy.doubts
        return strategy.wins()

    def _search_whole(self, walkthrough: Route, share: float) -> None:
        everything = BreadthFirst(self.space, self.budget)
        everything.run(share=share)
        self.exhaustive = everything.complete or self._has_strategy(walkthrough)
        if self.exhaustive and not everything.complete:
            return
        dead = _dead(everything) if everything.complete else None
        depths = {self.space.root: 0}
        for node, steps in everything.edges.items():
            for step in steps:
                depths.setdefault(step.node, depths[node] + 1)
                if dead is None or (step.node in dead and node not in dead):
                    self.ledger.soonest.setdefault(self.ledger.kind(node, step.node), depths[node] + 1)
        if dead == set():
            return
        if not everything.complete and (trapped := _dead(everything)):
            for node, step in self._first_wrong_steps(everything, trapped):
                self.ledger.blame([*everything.route(node), step])
        careful = BreadthFirst(self.space, self.budget, allowed=self.ledger.is_careful)
        careful.run(share=_SHARE if self.exhaustive else _SMALL_SHARE, depth=0 if self.exhaustive else len(walkthrough))
        for search in (careful, everything) if dead else (careful,):
            known = dead or (_dead(search) if search.complete and not self.space.relevance.tries_everything else None)
            for node, step in self._first_wrong_steps(search, known):
                route = [*search.route(node), step]
                self.ledger.keep(route) if dead else self.ledger.blame(route)

    def _search_progress(self, graph: ProgressGraph) -> bool:
        """Whether each step from a progress that can be won to one that cannot has been shown by a real route."""
        verdicts: dict[Progress, bool | None] = {}

        def progress_of(play: Play) -> Progress:
            return tuple(play.state.get(*variable) for variable in graph.variables)

        def can_win(progress: Progress) -> bool | None:
            if progress not in verdicts:
                play = self.space.play_in(self.space.root)
                for variable, value in zip(graph.variables, progress, strict=True):
                    play.state.put(*variable, value)
                outcome = self.solver.search(play, self.budget, share=0.1)
                verdicts[progress] = outcome.can_win
                for step in outcome.route or ():
                    play.perform(*step.action)
                    verdicts[progress_of(play)] = True
            return verdicts[progress]

        shown: set[Hashable] = set()
        for before, after, deeds in graph.routes():
            if None in (can_win(before), can_win(after)):
                return False
            if can_win(before) and not can_win(after) and deeds[-1] not in shown:
                self.space.enter(self.ledger.end(route := self._prober.approaches.through(deeds)))
                if progress_of(self.space.play) != after or self.ledger.end(route).is_over:
                    return False
                self.ledger.blame(route)
                shown.add(deeds[-1])
        return self.ledger.finished

    def _first_wrong_steps(self, search: BreadthFirst, dead: set[Node] | None) -> Iterator[tuple[Node, Step]]:
        is_dead = self.ledger.is_hopeless if dead is None else dead.__contains__
        met = set()
        stop_at = self.space.tried + self.budget.actions * search.share / 10
        for node, steps in search.edges.items():
            if self.space.tried > stop_at:
                return
            for step in () if is_dead(node) else steps:
                if is_dead(step.node) and (kind := self.ledger.kind(node, step.node)) not in met:
                    met.add(kind)
                    yield node, step


def _dead(search: BreadthFirst) -> set[Node]:
    """The states that are still in play, and lead neither to a win nor to where the search was cut short."""
    sources: dict[Node, list[Node]] = {}
    for node, steps in search.edges.items():
        for step in steps:
            sources.setdefault(step.node, []).append(node)
    dead = set(search.edges)
    alive = [node for node in search.parents if node.is_won or not (node.is_over or node in dead)]
    for node in alive:
        found = dead.intersection(sources.get(node, ()))
        alive += found
        dead -= found
    return dead
