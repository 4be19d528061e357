"""Finding where the game goes on but can no longer be won. Each one that is reported has been proved."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from adventure.engine.actions import spell
from adventure.engine.commands import Action
from adventure.engine.graph import RoomId
from adventure.search.aims import WIN
from adventure.search.budget import Budget, Exhausted
from adventure.search.causes import cause
from adventure.search.outlook import Outlook
from adventure.search.risks import Risk, risks
from adventure.search.space import WON, Node, Space, is_over
from adventure.search.strategies import Breadth, Guided, Route

_MOST_KINDS = 20


class DeadEnd(NamedTuple):
    commands: list[str]
    cause: str
    shortest: bool
    room: RoomId  # where the last command is given
    culprit: Any  # the thing or rule at the bottom of the cause


class DeadEndFinder:
    """A small world is searched whole. In a larger one, every step off the walkthrough is tried, and so is each risky
    step as early, and as ill-equipped, as it can be taken.
    """

    def __init__(self, space: Space, budget: Budget) -> None:
        self.space, self.budget, self.world = space, budget, space.world
        self.outlook = Outlook(self.world)
        self.routes: dict[Hashable, Route] = {}
        #: Whether every state was searched; and if not, whether the budget at least ran to every risky step.
        self.exhaustive = self.finished = False
        self._hopeless: dict[Node, bool] = {}
        #: For a state that is doomed before the outlook can see it, a later one where it can.
        self._fates: dict[Node, Node] = {}
        self._depth_searched = 0

    def find(self, walkthrough: Route) -> list[DeadEnd]:
        with suppress(Exhausted):
            self._search_whole()
            if not self.exhaustive:
                for steps in range(len(walkthrough)):
                    self._stray_from(walkthrough, steps)
                for risk in risks(self.world):
                    self._try_early(risk)
                self._blame_the_first_wrong_step()
            self.finished = True
            for kind, route in self._shortest_first()[:_MOST_KINDS]:
                self._shorten(kind, route)
        # The same deed is the same mistake, whatever else was ticking away at the time.
        deeds: dict[Hashable, Route] = {}
        for kind, route in self._shortest_first():
            deeds.setdefault(kind if route[-1][0][0].name == "go" else route[-1][0], route)
        return [self._described(route) for route in islice(filter(self._replays, deeds.values()), _MOST_KINDS)]

    def _shortest_first(self) -> list[tuple[Hashable, Route]]:
        return sorted(self.routes.items(), key=lambda pair: len(pair[1]))

    def _replays(self, route: Route) -> bool:
        """Whether a whole game, with nothing left out of its state, gets to the same place by this route."""
        self.space.enter(self.space.root)
        play = self.space.play.copy(observed=False)
        for action, _ in route:
            play.perform(*action)
        return self.space.node_of(play) == route[-1][1]

    def _blame_the_first_wrong_step(self) -> None:
        """The outlook may notice only some turns late, as when a fuse is lit in the wrong place."""
        doomed: dict[Node, bool] = {self.space.root: False}
        for kind, route in self._shortest_first():
            while (before := self._before(route)) not in doomed or doomed[before]:
                if before not in doomed:
                    search = Guided(self.space, self.budget, self.outlook, before)
                    doomed[before] = not search.run(share=0.01) and search.complete
                    doomed.update(dict.fromkeys(search.parents if doomed[before] else (), True))
                if doomed[before]:
                    self._fates.setdefault(before, self._fates.get(route[-1][1], route[-1][1]))
                    route = route[:-1]
            if self.routes[kind][: len(route)] == route:
                del self.routes[kind]
            self._keep(route)

    def _search_whole(self) -> None:
        search = Breadth(self.space, self.budget)
        search.run(until=lambda node: False)
        self.exhaustive = search.complete
        self._depth_searched = len(search.route(next(reversed(search.parents))))
        if search.complete:
            alive = [node for node in search.parents if WON in node[1]]
            dead = search.parents.keys() - alive
            for node in alive:
                sources = {source for source, _ in search.sources.get(node, ()) if source in dead}
                alive += sources
                dead -= sources
        else:
            dead = {node for node in search.parents if self._is_hopeless(node)}
        for node, sources_and_actions in search.sources.items():
            for source, action in sources_and_actions if node in dead and not is_over(node) else ():
                # States come nearest first, and so do the steps into each.
                if source not in dead and self._kind(source, node) not in self.routes:
                    self._keep([*search.route(source), (action, node)])

    def _is_hopeless(self, node: Node) -> bool:
        situation = self.outlook.needs.zones.zone[node[0]], node[1]
        if situation not in self._hopeless:
            self.space.tried += self.outlook.effort
            with self.space.visiting(node):
                self._hopeless[situation] = not is_over(node) and not self.outlook.survey(self.space.play).in_reach(WIN)
        return self._hopeless[situation]

    def _stray_from(self, walkthrough: Route, steps: int) -> None:
        space = self.space
        node = walkthrough[steps - 1][1] if steps else space.root
        for action, child in space.successors(node):
            if self.outlook.is_changed_by(node[0], child[0], space.changes) and self._is_hopeless(child):
                self._keep([*walkthrough[:steps], (action, child)])
        space.pay(self.budget)

    def _try_early(self, risk: Risk) -> None:
        approach = Guided(self.space, self.budget, Outlook(self.world, [risk.ready]))
        ready = approach.run(risk.ready, share=0.05)
        for node in approach.hopeless:
            self._keep(approach.route(node))
        if ready:
            attempt = Breadth(self.space, self.budget, ready)

            def allowed(action: Action) -> bool:
                return action[0].name == "go" or risk.is_deed(action)

            def note(node: Node) -> bool:
                if self._is_step_into_dead_end(attempt, node):
                    self._keep(approach.route(ready) + attempt.route(node))
                return False

            attempt.run(note, allowed, share=0.002)

    def _is_step_into_dead_end(self, search: Breadth, node: Node) -> bool:
        parent = search.parents[node]
        return bool(parent and self._is_hopeless(node) and not self._is_hopeless(parent[0]))

    def _keep(self, route: Route) -> None:
        kind = self._kind(self._before(route), route[-1][1])
        if kind not in self.routes or len(route) < len(self.routes[kind]):
            self.routes[kind] = route

    def _before(self, route: Route) -> Node:
        return route[-2][1] if len(route) > 1 else self.space.root

    def _kind(self, before: Node, after: Node) -> Hashable:
        """The link taken, if it has no way back or nothing else changed; otherwise what changed."""
        changed = {fact[:2] for fact in before[1] ^ after[1] if fact[1] not in ("draws", "glob") and fact[0] != "turns"}
        one_way = before[0] != after[0] and before[0] not in self.world.graph.exits(after[0]).values()
        return (before[0], after[0]) if one_way or not changed else frozenset(changed)

    def _is_shortest(self, route: Route) -> bool:
        return self.exhaustive or len(route) <= self._depth_searched

    def _shorten(self, kind: Hashable, route: Route) -> None:
        """Look for a quicker way that uses only the same deeds."""
        if self._is_shortest(route):
            return
        deeds, search = {action for action, _ in route}, Breadth(self.space, self.budget)

        def arrived(node: Node) -> bool:
            parent = search.parents[node]
            return bool(parent and self._kind(parent[0], node) == kind and self._is_step_into_dead_end(search, node))

        if node := search.run(arrived, lambda action: action in deeds or action[0].name == "go", share=0.03):
            self._keep(search.route(node))

    def _described(self, route: Route) -> DeadEnd:
        self.space.enter(self._before(route))
        before = self.outlook.survey(self.space.play)
        self.space.enter(self._fates.get(route[-1][1], route[-1][1]))
        survey = self.outlook.survey(self.space.play)
        why, culprit = ("nothing left to do wins", None) if survey.in_reach(WIN) else cause(survey, WIN, before)
        why = f"it can only come to this: {why}" if route[-1][1] in self._fates else why
        commands = [spell(action) for action, _ in route]
        return DeadEnd(commands, why, self._is_shortest(route), self._before(route)[0], culprit)
