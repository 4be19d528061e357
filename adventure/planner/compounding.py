"""Dead ends that take several mistakes, none of which is fatal alone."""

from collections.abc import Container, Iterable, Iterator, Sequence

from adventure.model.properties import Variable
from adventure.model.terms import Const
from adventure.planner.approaches import Approaches
from adventure.planner.budget import Allowance
from adventure.planner.grounding import Operator
from adventure.planner.relevance import variables_in
from adventure.planner.risks import Risk, Risks
from adventure.planner.space import Route

_MOST_MISTAKES, _MOST_REPEATS = 4, 20
#: Of the budget, for each of the two ways.
_SHARE = 0.015

#: Risks that have been taken together with no harm seen, and the route by which.
type _Escape = tuple[list[Risk], Route]


class Compounder:
    """`useful` operators are those of the walkthrough."""

    def __init__(self, approaches: Approaches, risks: Risks, useful: Container[Operator]) -> None:
        self.approaches = approaches
        self.ledger, self.budget = approaches.ledger, approaches.budget
        self.analysis = self.ledger.analysis
        self.risks = risks
        self.useful = useful
        self._tried = set[frozenset[Risk]]()
        self._allowance = Allowance(self.budget, _SHARE)

    def run(self, survived: dict[Risk, Route]) -> None:
        """From the risks that have been taken alone with no harm seen, each by that route."""
        for wastes in self._allowance.over(self._wastes(survived)):
            if self._squander(wastes):
                self._squander(wastes[::-1])
        escapes = [([risk], route) for risk, route in survived.items()]
        escapes.sort(key=lambda each: self._ends_in_a_move(each[1]))
        for taken, route in self._allowance.over(escapes):
            escapes += self._spoil_fallbacks(taken, route)  # so every pair comes before any three
            self.ledger.space.pay(self.budget)

    def _ends_in_a_move(self, route: Route) -> bool:
        return route[-1].node.room != self.ledger.before(route).room

    def _wastes(self, survived: Iterable[Risk]) -> Iterator[list[Risk]]:
        """For each counter, the needless ways to spend it, and then those to lose a means of earning it."""
        spending: dict[Variable, list[Risk]] = {}
        for risk in survived:
            if risk.counter and risk.deed.operator not in self.useful:
                spending.setdefault(risk.counter, []).append(risk)
        for counter, wastes in spending.items():
            changes = self.analysis.grounding.changes(counter)
            earnings = [each for each in changes if each[1].adds and not self.analysis.for_finding.may_harm(each[1])]
            means = {variable for each in earnings for variable in variables_in(self.analysis.needs(*each))}
            losses = [each for each in self._spoiling(means) if each.deed.operator not in self.useful]
            if len(wastes) + len(losses) > 1:
                yield wastes + losses

    def _spoiling(self, variables: Iterable[Variable]) -> Iterator[Risk]:
        """Spending aside, and picking things up."""
        player = Const(self.analysis.world.player)
        return (each for each in self.risks.against(variables) if not each.counter and each.deed.write.value != player)

    def _squander(self, wastes: list[Risk]) -> bool:
        """Whether they lead to a dead end, each done as often as it can be. The relaxation cannot count, so search."""
        route: Route = []
        is_found = False
        for risk in wastes:
            if onward := self._taking([risk], route):
                onward = self.approaches.repeating(onward[-1].operator, onward, _MOST_REPEATS)
                route, is_found = (route, True) if self.ledger.judge(onward, hastily=True) else (onward, is_found)
        if route and self.ledger.is_soon_proved_dead(route):
            self.ledger.blame(route)
            return True
        return is_found

    def _spoil_fallbacks(self, taken: list[Risk], route: Route) -> Iterator[_Escape]:
        """Whatever a win relies on only since the last step, as it does on a spare key once the first is lost."""
        ledger = self.ledger
        for risk in self._spoiling(ledger.support(route[-1].node) - ledger.support(ledger.before(route))):
            if risk in taken or (together := frozenset([*taken, risk])) in self._tried:
                continue
            self._tried.add(together)
            onward = self._taking([risk], route)
            is_escape = onward and not ledger.judge(onward, hastily=True)
            if onward and is_escape and len(together) < _MOST_MISTAKES:
                yield [*taken, risk], onward
            if not is_escape or self._ends_in_a_move(route):  # it may have come out again to take that risk
                self._with_each_last(risk, taken)

    def _with_each_last(self, first: Risk, others: list[Risk]) -> None:
        """That may be the only order in which they can be taken; and if not, each is a dead end of its own."""
        for last in others:
            if route := self._taking([first, *(each for each in others if each != last), last], []):
                self.ledger.judge(route, hastily=True)

    def _taking(self, risks: Sequence[Risk], route: Route) -> Route | None:
        """None unless all can be taken, and leave the game in play."""
        for deed in (risk.deed for risk in risks):
            needs = self.ledger.graph.needs_of(deed)
            if self._allowance.is_spent or self.approaches.is_too_late(needs, route):
                return None
            ready = self.approaches.to(needs, route, noting=False)
            if ready is None or not (done := self.approaches.doing(deed, ready)) or done[-1].node.is_over:
                return None
            route = done
        return route
