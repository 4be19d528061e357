"""The dead ends that have been found, each blamed on one step.

Each is proved: the game could be won before its last step, and cannot be after it.
"""

from collections.abc import Hashable
from typing import NamedTuple

from adventure.model.graph import RoomId
from adventure.model.outcomes import DICE, IS_WON
from adventure.model.phrases import amount_left
from adventure.model.properties import AnyProperty, Sort, Variable
from adventure.model.things import Thing
from adventure.planner.budget import Budget
from adventure.planner.explanations import explain
from adventure.planner.findings import Cause
from adventure.planner.grounding import Operator
from adventure.planner.relaxation import Relaxation
from adventure.planner.search import BestFirst
from adventure.planner.solver import Solver
from adventure.planner.space import Node, Route, Space, end_of, replayed
from adventure.runtime.play import Play
from adventure.schema.strings import listed

_LONGEST_TO_TRIM = 20
#: Of the budget, for one proof; and for one of the many that are only worth a try.
_LEAST_SHARE, _HASTY_SHARE = 0.002, 0.005
_ACTIONS_IN_A_TRAP = 400


class Mistake(NamedTuple):
    route: Route
    cause: Cause
    is_shortest: bool
    is_careless: bool  # the route gives something up for no reason
    room: RoomId  # where the last command is given


def things_lost(before: Node, after: Node) -> list[Thing]:
    gone = (thing for prop, thing, place in after.facts - before.facts if prop.values is Sort.PLACE and place is None)
    return sorted((each for each in gone if isinstance(each, Thing) and each.is_item), key=lambda each: each.order)


def _is_pushed(prop: AnyProperty, thing: Hashable, place: Hashable) -> bool:
    return prop.values is Sort.PLACE and isinstance(thing, Thing) and thing.is_pushable


class Ledger:
    """It keeps the shortest route to each kind, and a careful one before a careless one."""

    def __init__(self, play: Play, solver: Solver, budget: Budget) -> None:
        self.solver = solver
        self.budget = budget
        self.analysis = solver.analysis
        self.space = Space(play, self.analysis.for_mistakes)
        self.graph = Relaxation(self.analysis)
        #: Whether everything that was tried could be settled.
        self.finished = True
        #: For each kind of step, how soon it can be taken into a dead end, or at all, where that is known.
        self.soonest: dict[Hashable, int] = {}
        self._routes: dict[Hashable, tuple[bool, Route]] = {}
        #: Each proof may take half of what is left, so that a few hard ones do not starve the rest.
        self._share_for_proofs = 0.2
        self._hopeless: dict[Hashable, bool] = {}
        self._supports: dict[Hashable, set[Variable]] = {}
        #: For a state that is doomed before the relaxation can see it, a later one where it can.
        self._fates: dict[Node, Node] = {}

    def mistakes(self) -> list[Mistake]:
        # The same deed is the same mistake, whatever it was done with, and whatever else was ticking away at the time.
        firsts: dict[Hashable, tuple[bool, Route]] = {}
        for careless, route in sorted(self._routes.values(), key=lambda pair: (pair[0], len(pair[1]))):
            command, args = route[-1].action
            room, to = self.before(route).room, route[-1].node.room
            firsts.setdefault((command, args[:1], room != to and (room, to)), (careless, route))
        return [self._described(*each) for each in firsts.values()]

    def is_careful(self, operator: Operator) -> bool:
        """In the state that the space stands in."""
        relevance = self.analysis.for_finding
        if not operator.is_careless:
            return True
        return any(self.space.would_gain(write, relevance) for write in relevance.helping(operator))

    def is_hopeless(self, node: Node) -> bool:
        situation = self.graph.zones.zone[node.room], node.facts
        if situation not in self._hopeless:
            self.space.tried += self.graph.effort
            with self.space.visiting(node):
                self._hopeless[situation] = not node.is_over and not self.graph.reach(self.space.play).includes(IS_WON)
        return self._hopeless[situation]

    def support(self, node: Node) -> set[Variable]:
        """While these keep their values, the relaxation finds a win."""
        if (situation := (self.graph.zones.zone[node.room], node.facts)) not in self._supports:
            self.space.tried += self.graph.effort
            self.space.enter(node)
            plan = self.graph.reach(self.space.play).plan(IS_WON)
            self._supports[situation] = plan.support if plan else set()
        return self._supports[situation]

    def judge(self, route: Route, hastily: bool = False) -> bool:
        if is_hopeless := self.is_hopeless(route[-1].node):
            self.blame(self._without_asides(route) if len(route) <= _LONGEST_TO_TRIM else route, hastily)
        return is_hopeless

    def _without_asides(self, route: Route) -> Route:
        """Less each step that it would end as hopeless without, and no sooner."""
        for index in reversed(range(len(route) - 1)) if self._is_news(route) else ():
            start = self.end(route[:index])
            rest = replayed(self.space, start, route[index + 1 :])
            nodes = [start, *(step.node for step in rest)]
            is_playable = len(set(nodes)) == len(nodes) and not any(node.is_over for node in nodes)
            if is_playable and self.is_hopeless(nodes[-1]) and not self.is_hopeless(nodes[-2]):
                route = route[:index] + rest
        return route

    def can_win(self, route: Route, hastily: bool = False) -> bool | None:
        self.space.enter(self.end(route))
        spent = self.budget.spent
        share = min(_HASTY_SHARE if hastily else 1, max(self._share_for_proofs / 2, _LEAST_SHARE))
        verdict = self.solver.can_win(self.space.play, self.budget, share)
        self._share_for_proofs -= (self.budget.spent - spent) / self.budget.actions
        # An idle try that comes to nothing is worth reporting only if the list would otherwise be empty.
        self.finished &= verdict is not None or (hastily and bool(self._routes))
        return verdict

    def is_soon_proved_dead(self, route: Route) -> bool:
        """For a state that nothing points to, so that failing to settle it leaves nothing unfinished."""
        self.space.enter(self.end(route))
        return self.solver.search(self.space.play, self.budget, _LEAST_SHARE).can_win is False

    def is_soon_exhausted(self, route: Route) -> bool:
        """Whether a very short search runs out of things to try."""
        self.space.enter(self.end(route))
        space = self.solver.strict_space
        search = BestFirst(space, self.solver.graph, self.budget, space.node_of(self.space.play))
        return not search.run(_ACTIONS_IN_A_TRAP) and search.complete

    def blame(self, route: Route, hastily: bool = False) -> None:
        """It ends where the game cannot be won. That may have been so for some time, as when a fuse is lit too soon."""
        if not route or not self._is_news(route):
            return
        alive = 0
        dead = len(route)
        stride = 1
        while dead - alive > 1:
            middle = max(dead - stride, (alive + dead) // 2)
            verdict = not self.is_hopeless(route[middle - 1].node) and self.can_win(route[:middle], hastily)
            if verdict is None:
                return
            alive, dead, stride = (middle, dead, stride) if verdict else (alive, middle, 2 * stride)
        self._fates.setdefault(route[dead - 1].node, route[-1].node)
        self.keep(route[:dead])

    def _is_news(self, route: Route) -> bool:
        known = self._routes.get(self.kind(self.before(route), route[-1].node))
        return known is None or (known[0], len(known[1])) > (self._is_careless(route), len(route))

    def _is_careless(self, route: Route) -> bool:
        for index, step in enumerate(route):
            if step.operator.is_careless:
                self.space.enter(self.before(route[: index + 1]))
                if not self.is_careful(step.operator):
                    return True
        return False

    def keep(self, route: Route) -> None:
        if self._is_news(route):
            self._routes[self.kind(self.before(route), route[-1].node)] = self._is_careless(route), route

    def end(self, route: Route) -> Node:
        return end_of(self.space.root, route)

    def before(self, route: Route) -> Node:
        return route[-2].node if len(route) > 1 else self.space.root

    def kind(self, before: Node, after: Node) -> Hashable:
        """The link taken, if it has no way back or nothing else changed; otherwise what changed.

        Each place that a fixed thing is pushed to is a kind of its own.
        """
        changed = frozenset(each for each in before.differences(after) if each.prop is not DICE)
        is_link = self.graph.zones.is_one_way(before.room, after.room) or not changed
        pushed = {fact for fact in after.facts - before.facts if _is_pushed(*fact)}
        return (before.room, after.room) if is_link else changed | pushed

    def _described(self, is_careless: bool, route: Route) -> Mistake:
        before, last = self.before(route), route[-1].node
        is_shortest = self.soonest.get(self.kind(before, last)) == len(route)
        return Mistake(route, self._cause(before, last), is_shortest, is_careless, before.room)

    def _cause(self, before: Node, last: Node) -> Cause:
        space, solver = self.space, self.solver
        space.enter(last)
        if shortfall := solver.shortfall(space.play, self.budget.afresh()):
            return shortfall
        if before.differences(last).intersection(solver.suspects.get(solver.strict_space.node_of(space.play), ())):
            return self._spent(before, last)
        could = self.graph.reach(space.play_in(before))
        space.enter(fate := self._fates.get(last, last))
        reach = self.graph.reach(space.play)
        if reach.includes(IS_WON):
            return self._spent(before, last)
        cause = explain(reach, IS_WON, could)
        return cause if fate == last else cause._replace(text=f"every way on ends in the same trouble: {cause.text}")

    def _spent(self, before: Node, after: Node) -> Cause:
        changed = sorted(before.differences(after), key=str)
        self.space.enter(after)
        counts = [amount_left(self.space.play, each) for each in changed if self.analysis.for_finding.is_counter(each)]
        losses = [f"{thing.name.the} {thing.name.is_} gone" for thing in things_lost(before, after)] + counts
        return Cause(f"{listed(losses)}, and nothing left to do wins" if losses else "nothing left to do wins")
