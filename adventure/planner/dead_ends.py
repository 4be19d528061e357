"""Finding where the game goes on but can no longer be won.

Each that is reported is proved: the game could be won before its last step, and cannot be after it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import NamedTuple

from adventure.model.conditions import equals
from adventure.model.graph import RoomId
from adventure.model.outcomes import DICE, IS_WON, OUTCOME, position
from adventure.model.terms import HERE
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.explanations import Cause, explain
from adventure.planner.grounding import Operator
from adventure.planner.relaxation import Deed, Relaxation
from adventure.planner.search import BestFirst, BreadthFirst
from adventure.planner.solver import Solver
from adventure.planner.space import Node, Route, Space, Step
from adventure.runtime.play import Play

MOST_KINDS = 20


class Mistake(NamedTuple):
    route: Route
    cause: Cause
    is_shortest: bool
    is_careless: bool  # the route gives something up for no reason
    room: RoomId  # where the last command is given


class DeadEndFinder:
    """A small world is searched whole. In a larger one, every step off the walkthrough is tried, and so is each risky
    step, as early and with as little in hand as it can be taken.
    """

    def __init__(self, play: Play, solver: Solver, budget: Budget) -> None:
        self.solver, self.budget, self.analysis = solver, budget, solver.analysis
        self.space = Space(play, self.analysis.for_mistakes)
        self.graph = Relaxation(self.analysis)
        #: Whether every state was searched; and if not, whether everything that was tried could be settled.
        self.exhaustive = self.finished = False
        self._routes: dict[Hashable, tuple[bool, Route]] = {}
        #: For each kind of step, how soon it can be taken into a dead end, or at all, where that is known.
        self._soonest: dict[Hashable, int] = {}
        self._hopeless: dict[Hashable, bool] = {}
        #: For a state that is doomed before the relaxation can see it, a later one where it can.
        self._fates: dict[Node, Node] = {}
        self._moving = {operator for operator, _ in self.analysis.grounding.achievers(position(play.world))}

    def find(self, walkthrough: Route) -> list[Mistake]:
        with suppress(Exhausted):
            self.finished = True
            self._search_whole()
            if not self.exhaustive:
                self._probe(self._replayed(self.space.root, walkthrough))
            return self._mistakes()
        self.finished = False
        return self._mistakes()

    def _mistakes(self) -> list[Mistake]:
        # The same deed is the same mistake, whatever else was ticking away at the time.
        firsts: dict[Hashable, tuple[bool, Route]] = {}
        for kind, (careless, route) in sorted(self._routes.items(), key=lambda pair: (pair[1][0], len(pair[1][1]))):
            firsts.setdefault(
                kind if route[-1].node.room != self._before(route).room else route[-1].action, (careless, route)
            )
        return [self._described(*each) for each in list(firsts.values())[:MOST_KINDS]]

    def _search_whole(self) -> None:
        everything = BreadthFirst(self.space, self.budget)
        everything.run()
        self.exhaustive = everything.complete
        dead = _dead(everything) if everything.complete else None
        depths = {self.space.root: 0}
        for node, steps in everything.edges.items():
            for step in steps:
                depths.setdefault(step.node, depths[node] + 1)
                if dead is None or (step.node in dead and node not in dead):
                    self._soonest.setdefault(self._kind(node, step.node), depths[node] + 1)
        if dead == set():
            return
        careful = BreadthFirst(self.space, self.budget, allowed=self._is_careful)
        careful.run(share=0.25 if self.exhaustive else 0.1)
        for search in (careful, everything) if dead else (careful,):
            known = dead or (_dead(search) if search.complete and not self.space.relevance.tries_everything else None)
            for node, step in self._first_wrong_steps(search, known):
                route = [*search.route(node), step]
                self._keep(route) if dead else self._blame(route)

    def _first_wrong_steps(self, search: BreadthFirst, dead: set[Node] | None) -> Iterator[tuple[Node, Step]]:
        is_dead, met = self._is_hopeless if dead is None else dead.__contains__, set()
        stop_at = self.space.tried + self.budget.actions * search.share / 10
        for node, steps in search.edges.items():
            if self.space.tried > stop_at:
                return
            for step in () if is_dead(node) else steps:
                if is_dead(step.node) and (kind := self._kind(node, step.node)) not in met:
                    met.add(kind)
                    yield node, step

    def _is_careful(self, operator: Operator) -> bool:
        """In the state that the space stands in."""
        relevance = self.analysis.for_winning
        if not (operator.verb and operator.verb.careless):
            return True
        return any(self.space.would_gain(write, relevance) for write in relevance.helping(operator))

    def _is_hopeless(self, node: Node) -> bool:
        situation = self.graph.zones.zone[node.room], node.facts
        if situation not in self._hopeless:
            self.space.tried += self.graph.effort
            with self.space.visiting(node):
                self._hopeless[situation] = not node.is_over and not self.graph.reach(self.space.play).includes(IS_WON)
        return self._hopeless[situation]

    def _replayed(self, node: Node, steps: Route) -> Route:
        route = []
        for step in steps:
            node = self.space.step(node, step.action) or node
            route.append(step._replace(node=node))
        return route

    def _probe(self, walkthrough: Route) -> None:
        strays: set[Hashable] = set()
        for index in range(len(walkthrough)):
            self._stray(walkthrough[:index], walkthrough[index], strays)
        risks = list(self._risks())
        graph = Relaxation(self.analysis, [self.graph.needs_of(risk) for risk in risks])
        for risk in risks:
            self._try_early(risk, graph)

    def _stray(self, route: Route, onward: Step, strays: set[Hashable]) -> None:
        """Each step off the walkthrough; and before a step that has no way back, each careless one too."""
        space, zones, node = self.space, self.graph.zones, route[-1].node if route else self.space.root
        is_committing = zones.is_one_way(node.room, onward.node.room)
        for step in list(space.successors(node)):
            is_careless = bool(step.operator.verb and step.operator.verb.careless)
            # Giving a thing up does the same anywhere in a zone, so once will do.
            is_tried = is_careless and (step.action, zones.zone[node.room]) in strays
            strays.add((step.action, zones.zone[node.room]))
            if not is_tried and self._is_hopeless(step.node):
                self._blame([*route, step])
            elif (
                is_careless
                and is_committing
                and self._is_hopeless((after := self._replayed(step.node, [onward]))[0].node)
            ):
                self._blame([*route, step, *after])
        space.pay(self.budget)

    def _risks(self) -> Iterator[Deed]:
        grounding, relevance, zones = self.analysis.grounding, self.analysis.for_winning, self.graph.zones
        for crossing in (each for entrances in zones.entrances.values() for each in entrances):
            for operator, write in zones.walks.get(crossing.direction, ())[:1]:
                if not zones.is_same_door(crossing):
                    yield Deed(operator, write, equals(HERE, crossing.room))
        met: set[Hashable] = set()
        for operator in (*grounding.operators, grounding.tick):
            for write in operator.own_writes:
                is_chosen = write.origin or (
                    operator.verb and not operator.verb.careless and operator not in self._moving
                )
                is_lasting = write.target.variable != OUTCOME and not write.target.prop.transient
                if is_chosen and is_lasting and relevance.may_harm(write) and (write.origin or operator) not in met:
                    met.add(write.origin or operator)
                    yield Deed(operator, write)

    def _try_early(self, risk: Deed, graph: Relaxation) -> None:
        approach = BestFirst(self.space, self.budget, allowed=self._is_careful)
        ready = approach.run(graph, graph.needs_of(risk), share=0.02)
        for node in approach.hopeless[:MOST_KINDS]:
            self._blame(approach.route(node))
        if ready:
            deeds = {risk.operator, self.analysis.grounding.idle, *self._moving}
            attempt = BreadthFirst(self.space, self.budget, ready, deeds.__contains__)
            attempt.run(share=0.002)
            for node, step in list(self._first_wrong_steps(attempt, None)):
                self._blame([*approach.route(ready), *attempt.route(node), step])

    def _blame(self, route: Route) -> None:
        """The relaxation may notice only some turns late, as when a fuse is lit in the wrong place."""
        fate = route[-1].node
        while route and self._is_news(route):
            self.space.enter(self._before(route))
            was_winnable = self.solver.can_win(self.space.play, self.budget, share=0.05)
            if was_winnable is None:
                self.finished = False
            elif was_winnable:
                self._fates.setdefault(route[-1].node, fate)
                self._keep(route)
            if was_winnable is not False:
                return
            route = route[:-1]

    def _is_news(self, route: Route) -> bool:
        known = self._routes.get(self._kind(self._before(route), route[-1].node))
        return known is None or (known[0], len(known[1])) > (self._is_careless(route), len(route))

    def _is_careless(self, route: Route) -> bool:
        for index, step in enumerate(route):
            if step.operator.verb and step.operator.verb.careless:
                self.space.enter(self._before(route[: index + 1]))
                if not self._is_careful(step.operator):
                    return True
        return False

    def _keep(self, route: Route) -> None:
        if self._is_news(route):
            self._routes[self._kind(self._before(route), route[-1].node)] = self._is_careless(route), route

    def _before(self, route: Route) -> Node:
        return route[-2].node if len(route) > 1 else self.space.root

    def _kind(self, before: Node, after: Node) -> Hashable:
        """The link taken, if it has no way back or nothing else changed; otherwise what changed."""
        changed = frozenset((prop, entity) for prop, entity, _ in before.facts ^ after.facts if prop is not DICE)
        is_link = self.graph.zones.is_one_way(before.room, after.room) or not changed
        return (before.room, after.room) if is_link else changed

    def _described(self, is_careless: bool, route: Route) -> Mistake:
        space, before, last = self.space, self._before(route), route[-1].node
        space.enter(before)
        could = self.graph.reach(space.play)
        space.enter(self._fates.get(last, last))
        reach = self.graph.reach(space.play)
        cause = Cause("nothing left to do wins") if reach.includes(IS_WON) else explain(reach, IS_WON, could)
        if self._fates.get(last, last) != last:
            cause = cause._replace(text=f"it can only come to this: {cause.text}")
        return Mistake(
            route, cause, self._soonest.get(self._kind(before, last)) == len(route), is_careless, before.room
        )


def _dead(search: BreadthFirst) -> set[Node]:
    """Of a complete search, the states that are still in play and lead to no win."""
    sources: dict[Node, list[Node]] = {}
    for node, steps in search.edges.items():
        for step in steps:
            sources.setdefault(step.node, []).append(node)
    alive, dead = [node for node in search.parents if node.is_won], set(search.edges)
    for node in alive:
        found = dead.intersection(sources.get(node, ()))
        alive += found
        dead -= found
    return dead
