"""Finding where the game goes on but can no longer be won.

Each that is reported is proved: the game could be won before its last step, and cannot be after it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from adventure.model.conditions import equals
from adventure.model.graph import RoomId
from adventure.model.outcomes import DICE, IS_WON, OUTCOME, position
from adventure.model.phrases import amount_left
from adventure.model.properties import Variable
from adventure.model.terms import HERE
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.errands import Runner
from adventure.planner.explanations import Cause, explain
from adventure.planner.greedy import Greedy
from adventure.planner.grounding import Operator
from adventure.planner.progress import NotApplicable, Progress, ProgressGraph
from adventure.planner.relaxation import Deed, Relaxation
from adventure.planner.search import BreadthFirst
from adventure.planner.shortening import Guide
from adventure.planner.solver import Solver
from adventure.planner.space import Node, Route, Space, Step, end_of, replayed
from adventure.runtime.play import Play
from adventure.schema.strings import listed

MOST_KINDS = 20
_MOST_REPEATS, _LONGEST_TO_TRIM = 300, 20
_SHARE_FOR_APPROACHES, _LEAST_SHARE = 0.01, 0.002


class Mistake(NamedTuple):
    route: Route
    cause: Cause
    is_shortest: bool
    is_careless: bool  # the route gives something up for no reason
    room: RoomId  # where the last command is given


class DeadEndFinder:
    """A small world is searched whole. In a larger one, every step off the walkthrough is tried; and so is each risky
    step, as early as it can be taken, and again and again if it uses something up.
    """

    def __init__(self, play: Play, solver: Solver, budget: Budget) -> None:
        self.solver, self.budget, self.analysis = solver, budget, solver.analysis
        self.space = Space(play, self.analysis.for_mistakes)
        self.graph, self._runner = Relaxation(self.analysis), Runner(self.analysis, self.space)
        #: Whether every state was searched; and if not, whether everything that was tried could be settled.
        self.exhaustive = self.finished = False
        self._routes: dict[Hashable, tuple[bool, Route]] = {}
        #: For each kind of step, how soon it can be taken into a dead end, or at all, where that is known.
        self._soonest: dict[Hashable, int] = {}
        self._supports: dict[Hashable, set[Variable]] = {}
        #: Each proof may take half of what is left, so that a few hard ones do not starve the rest.
        self._share_for_proofs = 0.2
        self._used_up: set[Hashable] = set()
        self._hopeless: dict[Hashable, bool] = {}
        #: For a state that is doomed before the relaxation can see it, a later one where it can.
        self._fates: dict[Node, Node] = {}
        self._moving = {operator for operator, _ in self.analysis.grounding.achievers(position(play.world))}

    def find(self, walkthrough: Route) -> list[Mistake]:
        self.solver.guides.insert(0, Guide(self.solver.space.root, walkthrough))
        with suppress(Exhausted):
            self.finished = True
            self._search_whole(len(walkthrough))
            with suppress(NotApplicable):
                self.exhaustive = self.exhaustive or self._search_progress()
            if not self.exhaustive:
                self._probe(replayed(self.space, self.space.root, walkthrough))
            return self._mistakes()
        self.finished = False
        return self._mistakes()

    def _mistakes(self) -> list[Mistake]:
        # The same deed is the same mistake, whatever it was done with, and whatever else was ticking away at the time.
        firsts: dict[Hashable, tuple[bool, Route]] = {}
        for kind, (careless, route) in sorted(self._routes.items(), key=lambda pair: (pair[1][0], len(pair[1][1]))):
            (command, args), has_moved = route[-1].action, route[-1].node.room != self._before(route).room
            firsts.setdefault(kind if has_moved else (command, args[:1]), (careless, route))
        return [self._described(*each) for each in list(firsts.values())[:MOST_KINDS]]

    def _search_whole(self, length: int) -> None:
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
        if not everything.complete and (trapped := _dead(everything)):
            for node, step in self._first_wrong_steps(everything, trapped):
                self._blame([*everything.route(node), step])
        careful = BreadthFirst(self.space, self.budget, allowed=self._is_careful)
        careful.run(share=0.25 if self.exhaustive else 0.1, depth=0 if self.exhaustive else length)
        for search in (careful, everything) if dead else (careful,):
            known = dead or (_dead(search) if search.complete and not self.space.relevance.tries_everything else None)
            for node, step in self._first_wrong_steps(search, known):
                route = [*search.route(node), step]
                self._keep(route) if dead else self._blame(route)

    def _search_progress(self) -> bool:
        """Whether each step from a progress that can be won to one that cannot has been shown by a real route."""
        self.space.enter(self.space.root)
        graph, verdicts = ProgressGraph(self.analysis, self.space.play, self.budget), dict[Progress, bool | None]()

        def progress_of(play: Play) -> Progress:
            return tuple(play.state.get(*variable) for variable in graph.variables)

        def can_win(progress: Progress) -> bool | None:
            if progress not in verdicts:
                self.space.enter(self.space.root)
                play = self.space.play.copy(observed=False)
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
                self.space.enter(self._end(route := self._route_through(deeds)))
                if progress_of(self.space.play) != after or self._end(route).is_over:
                    return False
                self._blame(route)
                shown.add(deeds[-1])
        return self.finished

    def _route_through(self, deeds: list[Deed]) -> Route:
        """As far as they can be done."""
        route = Route()
        graph = Relaxation(self.analysis, [self.graph.needs_of(deed) for deed in deeds])
        for deed in deeds:
            approach = Greedy(self._runner, graph, self.budget, self._end(route), graph.needs_of(deed))
            if not (ready := approach.run(self.budget.actions / 200)) or not (steps := self._doing(deed, ready)):
                break
            route += approach.route(ready) + steps
        return route

    def _doing(self, deed: Deed, node: Node) -> Route | None:
        errands = self._runner.errands_for(deed, self._runner.paths(node))
        return next(filter(None, (self._runner.run(node, errand) for _, errand in errands)), None)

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
        relevance = self.analysis.for_finding
        if not operator.is_careless:
            return True
        return any(self.space.would_gain(write, relevance) for write in relevance.helping(operator))

    def _is_hopeless(self, node: Node) -> bool:
        situation = self.graph.zones.zone[node.room], node.facts
        if situation not in self._hopeless:
            self.space.tried += self.graph.effort
            with self.space.visiting(node):
                self._hopeless[situation] = not node.is_over and not self.graph.reach(self.space.play).includes(IS_WON)
        return self._hopeless[situation]

    def _probe(self, walkthrough: Route) -> None:
        strays: set[Hashable] = set()
        for index in range(len(walkthrough)):
            self._stray(walkthrough[:index], walkthrough[index], strays)
        risks = list(self._risks())
        graph = Relaxation(self.analysis, [self.graph.needs_of(risk) for risk in risks])
        untried = self._try_on_the_way(risks, walkthrough)
        stop_at = self.budget.spent + self.budget.actions * _SHARE_FOR_APPROACHES
        for risk in dict.fromkeys([*untried, *risks]):
            if risk in untried or self.budget.spent < stop_at:
                self._try_early(risk, graph)

    def _stray(self, route: Route, onward: Step, strays: set[Hashable]) -> None:
        """Each step off the walkthrough; and before a step that has no way back, each careless one too."""
        space, zones, node = self.space, self.graph.zones, self._end(route)
        is_committing = (
            zones.is_one_way(node.room, onward.node.room)
            and node.room not in self._runner.paths(onward.node, node.room).costs
        )
        support = self._support(node)
        for step in list(space.successors(node)):
            # Giving a thing up does the same in most rooms of a zone, so once will do.
            occasion = step.action, zones.zone[node.room], node.room in zones.singled_out
            is_tried = step.operator.is_careless and occasion in strays
            strays.add(occasion)
            is_harmless = support.isdisjoint(fact[:2] for fact in step.node.facts ^ node.facts)
            is_harmless &= zones.zone[step.node.room] == zones.zone[node.room]
            if not (is_tried or is_harmless or step.node == onward.node) and self._is_hopeless(step.node):
                self._blame([*route, step])
            elif step.operator.is_careless and is_committing:
                self._judge([*route, step, *replayed(space, step.node, [onward])])
            if step.operator.is_careless and not (is_tried or is_harmless or self._is_hopeless(step.node)):
                for second in list(space.successors(step.node, partial(_gives_up_the_same, step.operator))):
                    self._judge([*route, step, second])
        space.pay(self.budget)

    def _support(self, node: Node) -> set[Variable]:
        """While these keep their values, the relaxation finds a win."""
        if (situation := (self.graph.zones.zone[node.room], node.facts)) not in self._supports:
            self.space.enter(node)
            plan = self.graph.reach(self.space.play).plan(IS_WON)
            self._supports[situation] = plan.support if plan else set()
        return self._supports[situation]

    def _judge(self, route: Route) -> bool:
        if is_hopeless := self._is_hopeless(route[-1].node):
            self._blame(self._without_asides(route) if len(route) <= _LONGEST_TO_TRIM else route)
        return is_hopeless

    def _without_asides(self, route: Route) -> Route:
        """Less each step that it would end as hopeless without, and no sooner."""
        for index in reversed(range(len(route) - 1)) if self._is_news(route) else ():
            start = self._end(route[:index])
            rest = replayed(self.space, start, route[index + 1 :])
            nodes = [start, *(step.node for step in rest)]
            is_playable = len(set(nodes)) == len(nodes) and not any(node.is_over for node in nodes)
            if is_playable and self._is_hopeless(nodes[-1]) and not self._is_hopeless(nodes[-2]):
                route = route[:index] + rest
        return route

    def _risks(self) -> Iterator[Deed]:
        grounding, relevance, zones = self.analysis.grounding, self.analysis.for_finding, self.graph.zones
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

    def _try_on_the_way(self, risks: list[Deed], walkthrough: Route) -> list[Deed]:
        """Each from the first point where it can be walked to. Gives those that never can, or that turn out badly."""
        waiting, bad, facts = dict.fromkeys(risks), list[Deed](), None
        for index, node in enumerate([self.space.root, *(step.node for step in walkthrough[:-1])]):
            if facts != (facts := node.facts):
                paths = self._runner.paths(node)
                ready = [
                    risk for risk in waiting if any(not unmet for unmet, _ in self._runner.errands_for(risk, paths))
                ]
                for risk in ready:
                    del waiting[risk]
                    bad += [risk] * self._take_risk(risk, walkthrough[:index])
        return [*bad, *waiting]

    def _try_early(self, risk: Deed, graph: Relaxation) -> None:
        approach = Greedy(self._runner, graph, self.budget, self.space.root, graph.needs_of(risk))
        ready = approach.run(patience=self.budget.actions // 1000)
        for node in approach.hopeless[:MOST_KINDS]:
            self._blame(approach.route(node))
        if ready:
            self._take_risk(risk, approach.route(ready))

    def _take_risk(self, risk: Deed, route: Route) -> bool:
        """Whether it led to a dead end."""
        self.space.pay(self.budget)
        if not (steps := self._doing(risk, self._end(route))):
            return False
        route = route + steps
        return not route[-1].node.is_over and (
            self._judge(route) or self._use_up(route) or self._use_up(route, wait=True)
        )

    def _use_up(self, route: Route, wait: bool = False) -> bool:
        """The relaxation cannot count. So repeat the last step, or wait, until that changes nothing; then search."""
        operator = self.analysis.grounding.nearly_idle if wait else route[-1].operator
        start, repeats = self._before(route), Route()
        while (
            operator
            and len(repeats) < _MOST_REPEATS
            and (step := self._runner.step(self._end(repeats or route), operator))
        ):
            if step.node.is_over or step.node.room != route[-1].node.room:
                break
            repeats.append(step)
        route, relevance = route + repeats, self.analysis.for_finding
        counters = {Variable(*fact[:2]) for fact in route[-1].node.facts ^ start.facts}
        counters = {each for each in counters if relevance.is_counter(each)}
        kind = operator, frozenset(counters)
        if (wait and not repeats) or kind in self._used_up:
            return False
        if self._judge(route):
            return True
        if not counters or relevance.dominates(route[-1].node.facts, start.facts):
            return False
        self._used_up.add(kind)
        if is_dead := self._can_win(route) is False:
            self._blame(route)
        return is_dead

    def _can_win(self, route: Route) -> bool | None:
        self.space.enter(self._end(route))
        spent = self.budget.spent
        verdict = self.solver.can_win(self.space.play, self.budget, max(self._share_for_proofs / 2, _LEAST_SHARE))
        self._share_for_proofs -= (self.budget.spent - spent) / self.budget.actions
        self.finished &= verdict is not None
        return verdict

    def _blame(self, route: Route) -> None:
        """It ends where the game cannot be won. That may have been so for some time, as when a fuse is lit too soon."""
        if not route or not self._is_news(route):
            return
        alive, dead, stride = 0, len(route), 1
        while dead - alive > 1:
            middle = max(dead - stride, (alive + dead) // 2)
            if (verdict := not self._is_hopeless(route[middle - 1].node) and self._can_win(route[:middle])) is None:
                return
            alive, dead, stride = (middle, dead, stride) if verdict else (alive, middle, 2 * stride)
        self._fates.setdefault(route[dead - 1].node, route[-1].node)
        self._keep(route[:dead])

    def _is_news(self, route: Route) -> bool:
        known = self._routes.get(self._kind(self._before(route), route[-1].node))
        return known is None or (known[0], len(known[1])) > (self._is_careless(route), len(route))

    def _is_careless(self, route: Route) -> bool:
        for index, step in enumerate(route):
            if step.operator.is_careless:
                self.space.enter(self._before(route[: index + 1]))
                if not self._is_careful(step.operator):
                    return True
        return False

    def _keep(self, route: Route) -> None:
        if self._is_news(route):
            self._routes[self._kind(self._before(route), route[-1].node)] = self._is_careless(route), route

    def _end(self, route: Route) -> Node:
        return end_of(self.space.root, route)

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
        cause = self._spent(before, last) if reach.includes(IS_WON) else explain(reach, IS_WON, could)
        if self._fates.get(last, last) != last:
            cause = cause._replace(text=f"it can only come to this: {cause.text}")
        return Mistake(
            route, cause, self._soonest.get(self._kind(before, last)) == len(route), is_careless, before.room
        )

    def _spent(self, before: Node, after: Node) -> Cause:
        changed = sorted({Variable(*fact[:2]) for fact in before.facts ^ after.facts}, key=str)
        self.space.enter(after)
        counts = [amount_left(self.space.play, each) for each in changed if self.analysis.for_finding.is_counter(each)]
        return Cause(f"{listed(counts)}, and nothing left to do wins" if counts else "nothing left to do wins")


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


def _gives_up_the_same(first: Operator, second: Operator) -> bool:
    """As putting out a lamp and then dropping it do."""
    return second.is_careless and second.args == first.args and second.verb != first.verb
