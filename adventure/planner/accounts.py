"""Proving that there is too little money, in a world too large to search: the relaxation, but with prices paid.

It tries each set of purchases that could be afforded, with what the others would bring out of reach.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from adventure.model.amounts import span
from adventure.model.conditions import AtLeast
from adventure.model.outcomes import IS_WON
from adventure.model.phrases import unaffordable
from adventure.model.properties import Variable
from adventure.model.terms import Const, Get
from adventure.planner.analysis import Analysis
from adventure.planner.budget import Budget
from adventure.planner.findings import Cause
from adventure.planner.grounding import Achiever, Operator
from adventure.planner.invariants import companions
from adventure.planner.relaxation import Deed, Reach, Relaxation, Zone
from adventure.planner.relevance import Literal
from adventure.planner.tracing import Write, are_exclusive
from adventure.runtime.play import Play
from adventure.schema.strings import quoted

_MOST_BASKETS = 300
_MOST_SOURCES = 60


class Purchase(NamedTuple):
    """It is made only with the `least` in hand, and always takes the `price`."""

    deed: Deed
    least: int
    price: int


class Income(NamedTuple):
    """Of all that have one `chance`, only one command is ever given. With none, it may come again and again."""

    deed: Deed
    amount: int
    chance: Hashable


Basket = frozenset[Purchase]


class Accounts:
    """For one counter."""

    def __init__(self, analysis: Analysis, counter: Variable) -> None:
        self.analysis = analysis
        self.counter = counter
        grounding = analysis.grounding
        self._writes = grounding.changes(counter)
        self.purchases = [purchase for each in self._writes if (purchase := self._purchase(*each))]

    def _purchase(self, operator: Operator, write: Write) -> Purchase | None:
        """Only the first change to the counter in a turn is sure to find it as the guards did."""
        amount = write.value.given(self.analysis.known)
        earlier = operator.writes[: operator.writes.index(write)]
        if (
            not (write.adds and write.target.variable and isinstance(amount, Const))
            or write.may_repeat
            or any(
                each.target.may_be(*self.counter) and not are_exclusive(each.guards, write.guards) for each in earlier
            )
        ):
            return None
        floor = self.analysis.world.bounds[self.counter.prop].get(self.counter.entity)
        for guard in write.guards:
            match self.analysis.simplest(guard.condition):
                case AtLeast(Get() as term, Const(least)) if term.variable == self.counter and floor:
                    if (price := min(-amount.fixed, least - floor[0])) > 0:
                        return Purchase(Deed(operator, write), least, price)
        return None

    @cached_property
    def _graph(self) -> Relaxation:
        graph = Relaxation(self.analysis, [Deed(*each) for each in self._sources], every_achiever=True)
        for purchase in self.purchases:
            graph.number(graph.needs_of(purchase.deed))
        return graph

    @cached_property
    def _sources(self) -> dict[Achiever, int]:
        """Each write that may raise the counter, with the most that it adds."""
        known, world = self.analysis.known, self.analysis.world
        most = {each: span(each[1].value.given(known), world)[1] if each[1].adds else 1 for each in self._writes}
        return {achiever: amount for achiever, amount in most.items() if amount > 0}

    @cached_property
    def _incomes(self) -> list[Income]:
        return [Income(Deed(*each), amount, self._only_chance(*each)) for each, amount in self._sources.items()]

    def _only_chance(self, operator: Operator, write: Write) -> Hashable:
        """A test that it needs and makes false for good, as selling a watch does to having it."""
        for guard in write.guards if write.adds and not write.may_repeat else ():
            literal = Literal.of(guard.condition)
            if literal and guard.is_opening and not literal.variable.prop.transient:
                last = _last_write(operator, write, literal.variable)
                if last and not self._may_hold_again(self._graph.number(guard.condition), literal.variable, last):
                    return guard.condition
        return None

    def _may_hold_again(self, test: int, variable: Variable, value: Const[Hashable]) -> bool:
        """Once the variable has that value, wherever the player is and whatever else is so."""
        graph = self._graph
        play = Play(self.analysis.world, observed=False)
        play.state.put(*variable, value.fixed)
        graph.reach(play)  # so that the graph has all that it will need
        granted = [number for number, literal in graph.literals.items() if literal.variable != variable]
        granted += [number for number, subgoal in enumerate(graph.subgoals) if isinstance(subgoal, Zone)]
        return test in graph.reach(play, granted).reached

    def shortfall(self, play: Play, budget: Budget) -> Cause | None:
        """Why no win can be afforded, if that can be shown."""
        if not self.purchases or len(self._sources) > _MOST_SOURCES:
            return None
        incomes = self._incomes  # first, since working them out adds to the graph
        shop = _Shop(self._graph, self.purchases, play, budget)
        richest = start = play.state.get(*self.counter)
        baskets = [Basket()]
        met = set(baskets)
        while baskets:
            reach = shop.reach(basket := baskets.pop())
            if reach.includes(IS_WON) or len(met) > _MOST_BASKETS:
                return None
            supply = start + _total(each for each in incomes if reach.includes(each.deed))
            richest = max(richest, supply)
            in_hand = supply - sum(each.price for each in basket)
            larger = [basket | {each} for each in shop.on_offer(reach) if each.least <= in_hand]
            baskets += [each for each in larger if each not in met]
            met.update(larger)
        if richest == inf or not (needed := shop.enough()):
            return None
        prices = [(_named(each.deed, play), each.price) for each in needed]
        return Cause(unaffordable(self.counter, richest, prices), needed[-1].deed.write.origin)


class _Shop:
    """The relaxation from one state, in which only some purchases are made."""

    def __init__(self, graph: Relaxation, purchases: list[Purchase], play: Play, budget: Budget) -> None:
        self.graph = graph
        self.play = play
        self.budget = budget
        graph.reach(play)
        deeds: dict[Write, list[int]] = {}
        for number, subgoal in enumerate(graph.subgoals):
            if isinstance(subgoal, Deed):
                deeds.setdefault(subgoal.write, []).append(number)
        #: The deeds that are never done without each purchase. One that brings nothing of use is left out.
        self._goods = {
            purchase: goods
            for purchase in purchases
            if (goods := [number for write in _paid_for(purchase.deed) for number in deeds.get(write, ())])
        }

    def reach(self, basket: Basket) -> Reach:
        self.budget.spend(self.graph.effort + 1, 0)
        barred = {number for purchase, goods in self._goods.items() if purchase not in basket for number in goods}
        reach = self.graph.reach(self.play, barred=[*barred])
        if reach.includes(IS_WON) and (traps := self.graph.find_traps(reach, [*barred])):
            return self.graph.reach(self.play, barred=[*barred, *traps])  # the way out may have to be paid for
        return reach

    def on_offer(self, reach: Reach) -> list[Purchase]:
        return [each for each in self._goods if reach.includes(self.graph.needs_of(each.deed))]

    def enough(self) -> list[Purchase]:
        """Purchases that would do for a win, with none to spare. The dearest are done without first."""
        basket = Basket(self._goods)
        if not self.reach(basket).includes(IS_WON):
            return []
        for purchase in sorted(self._goods, key=lambda each: -each.price):
            if self.reach(basket - {purchase}).includes(IS_WON):
                basket -= {purchase}
        return [each for each in self._goods if each in basket]


def _paid_for(deed: Deed) -> list[Write]:
    return [write for write in deed.operator.writes if set(write.guards).issuperset(deed.write.guards)]


def _last_write(operator: Operator, write: Write, variable: Variable) -> Const[Hashable] | None:
    """The value that a turn with this write is sure to leave in the variable."""
    possible = [
        each
        for each in operator.writes
        if each.target.may_be(*variable) and not are_exclusive(each.guards, write.guards)
    ]
    if not possible or (last := possible[-1]) not in companions(operator, write):
        return None
    return last.value if last.target.variable and not last.adds and isinstance(last.value, Const) else None


def _total(incomes: Iterator[Income]) -> float:
    takings = Counter[tuple[Hashable, Operator]]()
    for income in incomes:
        if income.chance is None:
            return inf
        takings[income.chance, income.deed.operator] += income.amount
    best: dict[Hashable, int] = {}
    for (chance, _), amount in takings.items():
        best[chance] = max(amount, best.get(chance, 0))
    return sum(best.values())


def _named(deed: Deed, play: Play) -> str:
    if action := deed.operator.action:
        return quoted(action.spell(play))
    return deed.write.origin.cited if deed.write.origin else "a purchase"
