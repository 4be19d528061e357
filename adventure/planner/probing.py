"""Hunting for dead ends in a world that is too large to search whole."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import groupby

from adventure.model.conditions import Condition
from adventure.model.outcomes import IS_WON
from adventure.model.properties import Variable
from adventure.planner.greedy import Greedy
from adventure.planner.grounding import Operator
from adventure.planner.mistakes import Ledger, things_lost
from adventure.planner.patterns import Gauge
from adventure.planner.relaxation import Deed, Relaxation, Subgoal
from adventure.planner.risks import Risks
from adventure.planner.running import Runner
from adventure.planner.space import Node, Route, Step, replayed
from adventure.planner.walking import testable
from adventure.runtime.scope import all_carried

_MOST_REPEATS, _MOST_ON_THE_WAY = 300, 20
#: For one risk.
_MOST_TRIES, _MOST_VISITS = 3, 9
_SHARE_FOR_APPROACHES = 0.01


class Prober:
    """It tries every step off the walkthrough; and each risky step, as early as it can be taken, and again and again
    if it uses something up.
    """

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.analysis = ledger.analysis
        self.budget = ledger.budget
        self.space = ledger.space
        self.graph = ledger.graph
        self._runner = Runner(ledger.analysis, ledger.space)
        self._supports: dict[Hashable, set[Variable]] = {}
        #: A graph grows with all that is asked of it, and so gets slower.
        self._approaches = Relaxation(self.analysis)
        self._used_up: set[Hashable] = set()
        self._ways_back_in: dict[Deed, Deed] = {}
        #: The things that the walkthrough names, or has in hand.
        self._used: set[Hashable] = set()

    def probe(self, walkthrough: Route, doubts: list[Condition]) -> None:
        """`doubts` are ways in which things might stand that look like dead ends."""
        self._used = {arg for step in walkthrough for arg in step.action.args}
        for node in {each.facts: each for each in (self.space.root, *(step.node for step in walkthrough))}.values():
            self.space.enter(node)
            self._used.update(all_carried(self.space.play))
        strays: set[Hashable] = set()
        for index in range(len(walkthrough)):
            self._stray(walkthrough[:index], walkthrough[index], strays)
        listing = Risks(self.graph, self.space.root.room, self._used)
        risks, self._ways_back_in = list(listing), listing.ways_back_in
        bad, out_of_the_way = self._try_on_the_way(risks, walkthrough)
        bad += [risk for risk in out_of_the_way if self._try_by_detour(risk, walkthrough)]
        for doubt in dict.fromkeys(doubts):
            if route := self._approach(doubt):
                self.ledger.judge(route)
        stop_at = self.budget.spent + self.budget.actions * _SHARE_FOR_APPROACHES
        for risk in dict.fromkeys([*bad, *(each for each in risks if each not in out_of_the_way)]):
            is_worth_it = risk in bad or self.budget.spent < stop_at
            if is_worth_it and (route := self._approach(self.graph.needs_of(risk))) is not None:
                self._take_risk(risk, route)
        for supply in self.ledger.solver.supplies:
            self._dawdle(walkthrough, supply.gauge)

    def _dawdle(self, walkthrough: Route, gauge: Gauge) -> None:
        """Half way through the longest stretch that uses a supply up, as a dive does air, where help is furthest."""
        levels = [gauge.sign * self.space.number(step.node, gauge.variable) for step in walkthrough]
        runs = groupby(range(1, len(levels)), key=lambda index: levels[index] < levels[index - 1])
        if stretch := max((list(run) for is_falling, run in runs if is_falling), key=len, default=None):
            self._used_up.clear()
            self._use_up(walkthrough[: stretch[len(stretch) // 2]], wait=True)

    def route_through(self, deeds: list[Deed]) -> Route:
        """As far as they can be done."""
        route: Route = []
        graph = self._approaches
        for deed in deeds:
            approach = Greedy(self._runner, graph, self.budget, self.ledger.end(route), graph.needs_of(deed))
            if not (ready := approach.run(self.budget.actions / 200)) or not (steps := self._runner.do(ready, deed)):
                break
            route += approach.route(ready) + steps
        return route

    def _stray(self, route: Route, onward: Step, strays: set[Hashable]) -> None:
        """Each step off the walkthrough; and before a step that has no way back, each careless one too."""
        space = self.space
        zones = self.graph.zones
        node = self.ledger.end(route)
        is_committing = (
            zones.is_one_way(node.room, onward.node.room)
            and node.room not in self._runner.paths(onward.node, node.room).costs
        )
        support = self._support(node)

        def is_as_hopeful(step: Step) -> bool:
            is_near = zones.zone[step.node.room] == zones.zone[node.room]
            return is_near and support.isdisjoint(node.differences(step.node))

        def can_be_undone(step: Step) -> bool:
            """This is several times quicker to try than the relaxation."""
            return any(map(is_as_hopeful, space.successors(step.node, partial(_may_undo, step.operator))))

        for step in list(space.successors(node)):
            # Giving a thing up does the same in most rooms of a zone, so once will do.
            occasion = step.action, zones.zone[node.room], node.room in zones.singled_out
            is_tried = step.operator.is_careless and occasion in strays
            strays.add(occasion)
            is_suspect = not (is_tried or is_as_hopeful(step))
            is_doubtful = is_suspect and step.node != onward.node and not can_be_undone(step)
            if is_hopeless := is_doubtful and self.ledger.is_hopeless(step.node):
                self.ledger.blame([*route, step])
            elif step.operator.is_careless and is_committing:
                self.ledger.judge([*route, step, *replayed(space, step.node, [onward])])
            if step.operator.is_careless and is_suspect and not is_hopeless:
                for second in list(space.successors(step.node, partial(_gives_up_the_same, step.operator))):
                    self.ledger.judge([*route, step, second])
        space.pay(self.budget)

    def _support(self, node: Node) -> set[Variable]:
        """While these keep their values, the relaxation finds a win."""
        if (situation := (self.graph.zones.zone[node.room], node.facts)) not in self._supports:
            self.space.enter(node)
            plan = self.graph.reach(self.space.play).plan(IS_WON)
            self._supports[situation] = plan.support if plan else set()
        return self._supports[situation]

    def _try_on_the_way(self, risks: list[Deed], walkthrough: Route) -> tuple[list[Deed], list[Deed]]:
        """Each from the first point where it can be walked to. Gives those that turn out badly, and that never can."""
        waiting = dict.fromkeys(risks, 0)
        bad: list[Deed] = []
        facts = None
        for index, node in enumerate([self.space.root, *(step.node for step in walkthrough[:-1])]):
            if facts != (facts := node.facts):
                paths = self._runner.paths(node)
                ready = [
                    risk for risk in waiting if any(not unmet for unmet, _ in self._runner.errands_for(risk, paths))
                ]
                for risk in ready:
                    is_fatal = self._take_risk(risk, walkthrough[:index])
                    bad += [risk] if is_fatal else []
                    waiting[risk] += 1
                    if is_fatal is not None or waiting[risk] == _MOST_TRIES:
                        del waiting[risk]
        return bad, [*waiting]

    def _try_by_detour(self, risk: Deed, walkthrough: Route) -> bool:
        """Whether it leads to a dead end, from the first point where the fewest of its needs are unmet; or from the
        start, if that point is too late.
        """
        needs = self.graph.needs_of(risk)
        tests = testable(needs).conjuncts()

        def unmet(length: int) -> int:
            self.space.enter(self.ledger.end(walkthrough[:length]))
            return sum(not test.holds(self.space.play, ()) for test in tests)

        opening = walkthrough[: min(range(len(walkthrough)), key=unmet, default=0)]
        self.space.enter(self.ledger.end(opening))
        self._approaches.number(needs)
        route = self._approach(needs, opening if self._approaches.reach(self.space.play).includes(needs) else ())
        return route is not None and bool(self._take_risk(risk, route))

    def _approach(self, target: Subgoal, opening: Sequence[Step] = ()) -> Route | None:
        """As soon as may be. The dead ends that are met on the way are noted."""
        route = [*opening]
        approach = Greedy(self._runner, self._approaches, self.budget, self.ledger.end(route), target)
        ready = approach.run(patience=self.budget.actions // 1000)
        for node in approach.hopeless[:_MOST_ON_THE_WAY]:
            self.ledger.blame(route + approach.route(node))
        return ready and route + approach.route(ready)

    def _take_risk(self, risk: Deed, route: Route) -> bool | None:
        """Whether it led to a dead end. None if it could not be taken."""
        self.space.pay(self.budget)
        if not (steps := self._runner.do(self.ledger.end(route), risk)):
            return None
        route = route + steps
        return not route[-1].node.is_over and (
            self.ledger.judge(route)
            or self._use_up(route, wait=True)
            or self._use_up(route)
            or self._is_fatal_loss(route)
            or (risk in self._ways_back_in and self._come_again(self._ways_back_in[risk], route))
        )

    def _come_again(self, way_in: Deed, route: Route) -> bool:
        """For as long as each visit changes a number, as where drowning costs a life."""
        for _ in range(_MOST_VISITS):
            changed = self.ledger.before(route).differences(route[-1].node) - self.analysis.rates.keys()
            steps = any(map(self.space.relevance.is_counter, changed)) and self._runner.do(route[-1].node, way_in)
            if not steps or steps[-1].node.is_over:
                break
            if self.ledger.judge(route := route + steps):
                return True
        return False

    def _is_fatal_loss(self, route: Route) -> bool:
        """To the relaxation, a sword or a tonic that the walkthrough uses only saves some effort."""
        lost = things_lost(self.ledger.before(route), route[-1].node)
        if self._used.isdisjoint(lost) or self.ledger.can_win(route) is not False:
            return False
        self.ledger.blame(route)
        return True

    def _use_up(self, route: Route, wait: bool = False) -> bool:
        """The relaxation cannot count. So repeat the last step, or wait, until that changes nothing; then search."""
        operator = self.analysis.grounding.nearly_idle if wait else route[-1].operator
        start = self.ledger.before(route)
        repeats: Route = []
        while (
            operator
            and len(repeats) < _MOST_REPEATS
            and (step := self._runner.step(self.ledger.end(repeats or route), operator))
        ):
            if step.node.is_over or step.node.room != route[-1].node.room:
                break
            repeats.append(step)
        route = route + repeats
        relevance = self.analysis.for_finding
        counters = set(filter(relevance.is_counter, start.differences(route[-1].node)))
        kind = operator, frozenset(counters)
        if (wait and not repeats) or kind in self._used_up:
            return False
        if self.ledger.judge(route):
            return True
        if not counters or relevance.dominates(route[-1].node.facts, start.facts):
            return False
        self._used_up.add(kind)
        if is_dead := self.ledger.can_win(route) is False:
            self.ledger.blame(route)
        return is_dead


def _may_undo(first: Operator, second: Operator) -> bool:
    return not second.is_careless and len(second.args) == 1 and second.args == first.args[:1]


def _gives_up_the_same(first: Operator, second: Operator) -> bool:
    """As putting out a lamp and then dropping it do."""
    return second.is_careless and second.args == first.args and second.verb != first.verb
