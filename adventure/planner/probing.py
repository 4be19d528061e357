"""Hunting for dead ends in a world that is too large to search whole."""

from collections.abc import Hashable
from functools import partial
from itertools import chain, groupby

from adventure.model.conditions import Condition, all_of
from adventure.planner.approaches import Approaches
from adventure.planner.budget import Allowance
from adventure.planner.compounding import Compounder
from adventure.planner.grounding import Operator
from adventure.planner.mistakes import Ledger, things_lost
from adventure.planner.patterns import Gauge
from adventure.planner.relaxation import Deed
from adventure.planner.risks import Risk, Risks
from adventure.planner.space import Route, Step, replayed
from adventure.planner.stranding import Strander
from adventure.planner.walking import testable
from adventure.runtime.scope import all_carried

#: For one risk.
_MOST_TRIES, _MOST_VISITS, _MOST_REPEATS = 3, 9, 300
#: A risk to a thing that the walkthrough uses is worth that much more effort than others.
_EFFORT_FOR_VICTIMS = 5
#: Of the budget, for each part of the hunt that can be left undone.
_SHARE = 0.01


class Prober:
    """It tries every step off the walkthrough; and each risky step, as early as it can be taken, and again and again
    if it uses something up. Last, it tries together those that did no harm alone.
    """

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.analysis = ledger.analysis
        self.budget = ledger.budget
        self.space = ledger.space
        self.graph = ledger.graph
        self.approaches = Approaches(ledger)
        self._runner = self.approaches.runner
        self._used_up: set[Hashable] = set()
        #: The first route by which each risk was taken with no harm seen.
        self._survived: dict[Risk, Route] = {}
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
        bad, out_of_the_way = self._try_on_the_way(risks := list(listing), walkthrough)
        bad += [risk for risk in out_of_the_way if self._try_by_detour(risk, walkthrough)]
        for doubt in dict.fromkeys(doubts):
            if route := self.approaches.to(doubt):
                self.ledger.judge(route)
        on_the_way = [each for each in risks if each not in out_of_the_way and each not in bad]
        for risk in chain(bad, Allowance(self.budget, _SHARE).over(on_the_way)):
            if (route := self.approaches.to(self.graph.needs_of(risk.deed))) is not None:
                self._take_risk(risk, route)
        for supply in self.ledger.solver.supplies:
            self._dawdle(walkthrough, supply.gauge)
        self._leave_things_behind(walkthrough)
        Compounder(self.approaches, listing, {step.operator for step in walkthrough}).run(self._survived)
        self._search_for_traps()

    def _leave_things_behind(self, walkthrough: Route) -> None:
        """Before each risk that was survived; and first, before each move of the walkthrough that sets off a rule."""
        strander = Strander(self.approaches)
        routes = [walkthrough[: index + 1] for index in range(len(walkthrough) - 1)]
        endings: list[tuple[Route, Deed | None]] = [(route, None) for route in routes if self._sets_off_a_rule(route)]
        endings += [(route, risk.deed) for risk, route in self._survived.items()]
        endings.sort(key=lambda each: bool(each[1] and each[1].operator in self.graph.zones.walking))
        for route, deed in Allowance(self.budget, 2 * _SHARE).over(endings):
            strander.before_the_end_of(route, deed)
            self.space.pay(self.budget)

    def _sets_off_a_rule(self, route: Route) -> bool:
        before, node = self.ledger.before(route), route[-1].node
        changes = (each for each in before.differences(node) if not self.analysis.for_finding.is_counter(each))
        writes = (write for each in changes for _, write in self.analysis.grounding.changes(each))
        return before.room != node.room and any(write.origin for write in writes)

    def _search_for_traps(self) -> None:
        """The relaxation lets some pass in which there is little left to try."""
        for route in Allowance(self.budget, _SHARE).over(sorted(self._survived.values(), key=len)):
            if self.ledger.is_soon_exhausted(route):
                self.ledger.blame(route)

    def _dawdle(self, walkthrough: Route, gauge: Gauge) -> None:
        """Half way through the longest stretch that uses a supply up, as a dive does air, where help is furthest."""
        levels = [gauge.sign * self.space.number(step.node, gauge.variable) for step in walkthrough]
        runs = groupby(range(1, len(levels)), key=lambda index: levels[index] < levels[index - 1])
        if stretch := max((list(run) for is_falling, run in runs if is_falling), key=len, default=None):
            self._used_up.clear()
            self._use_up(walkthrough[: stretch[len(stretch) // 2]], wait=True)

    def _stray(self, route: Route, onward: Step, strays: set[Hashable]) -> None:
        """Each step off the walkthrough; and before a step that has no way back, each careless one too."""
        space = self.space
        zones = self.graph.zones
        node = self.ledger.end(route)
        is_committing = (
            zones.is_one_way(node.room, onward.node.room)
            and node.room not in self._runner.paths(onward.node, node.room).costs
        )
        support = self.ledger.support(node)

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

    def _try_on_the_way(self, risks: list[Risk], walkthrough: Route) -> tuple[list[Risk], list[Risk]]:
        """Each from the first point where it can be walked to. Gives those that turn out badly, and that never can."""
        waiting = dict.fromkeys(risks, 0)
        bad: list[Risk] = []
        facts = None
        for index, node in enumerate([self.space.root, *(step.node for step in walkthrough[:-1])]):
            if facts != (facts := node.facts):
                paths = self._runner.paths(node)
                errands = {risk: self._runner.errands_for(risk.deed, paths) for risk in waiting}
                ready = [risk for risk in waiting if any(not unmet for unmet, _ in errands[risk])]
                for risk in ready:
                    is_fatal = self._take_risk(risk, walkthrough[:index])
                    bad += [risk] if is_fatal else []
                    waiting[risk] += 1
                    if is_fatal is not None or waiting[risk] == _MOST_TRIES:
                        del waiting[risk]
        return bad, [*waiting]

    def _try_by_detour(self, risk: Risk, walkthrough: Route) -> bool:
        """Whether it leads to a dead end, from the first point where the fewest of its needs are unmet. If that is too
        late, it meets them on the way there; or else it sets out from the start.
        """
        needs = self.graph.needs_of(risk.deed)
        tests = testable(needs).conjuncts()

        def unmet(length: int) -> list[Condition]:
            self.space.enter(self.ledger.end(walkthrough[:length]))
            return [test for test in tests if not test.holds(self.space.play, ())]

        length = min(range(len(walkthrough)), key=lambda each: len(unmet(each)), default=0)
        opening = walkthrough[:length]
        if self.approaches.is_too_late(needs, opening):
            prepared = self.approaches.with_an_aside(all_of(unmet(length)), opening)
            if prepared and (is_fatal := self._take_risk(risk, prepared)) is not None:
                return is_fatal
            opening = []
        route = self.approaches.to(needs, opening, effort=_EFFORT_FOR_VICTIMS if risk.victim else 1)
        return route is not None and bool(self._take_risk(risk, route))

    def _take_risk(self, risk: Risk, opening: Route) -> bool | None:
        """Whether it led to a dead end. None if it could not be taken."""
        if not (route := self.approaches.doing(risk.deed, opening)):
            return None
        if route[-1].node.is_over:
            return False
        is_fatal = (
            self.ledger.judge(route)
            or self._use_up(route, wait=True)
            or self._use_up(route)
            or self._is_fatal_loss(route)
            or bool(risk.way_in and self._come_again(risk.way_in, route))
        )
        if not is_fatal:
            self._survived.setdefault(risk, route)
        return is_fatal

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
        once, route = route, self.approaches.repeating(operator, route, _MOST_REPEATS) if operator else route
        relevance = self.analysis.for_finding
        counters = set(filter(relevance.is_counter, start.differences(route[-1].node)))
        kind = operator, frozenset(counters)
        if (wait and len(route) == len(once)) or kind in self._used_up:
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
