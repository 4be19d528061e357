"""Running errands in the engine: walking, clearing the way, and making ready."""

from collections.abc import Container, Hashable, Iterator

from adventure.model.amounts import Load
from adventure.model.conditions import (
    ALWAYS,
    AllOf,
    AnyOf,
    AtLeast,
    Condition,
    Not,
    OneOf,
)
from adventure.model.graph import RoomId
from adventure.model.properties import Sort, Variable
from adventure.model.terms import Const, Get, Knowledge
from adventure.model.things import Thing
from adventure.planner.analysis import Analysis
from adventure.planner.errands import Errand, ErrandFinder, has_value
from adventure.planner.grounding import Operator
from adventure.planner.relaxation import Deed
from adventure.planner.relevance import Literal
from adventure.planner.space import Node, Route, Space, Step, actions_of, end_of
from adventure.planner.walking import COST_OF_CLEARING, Move, Paths, testable

_MOST_TRIES = 40
_MOST_PREPARATIONS = 30
_MOST_BLOWS = 30
LONG_WALK = 3
_NEAR = 200


class Runner:
    def __init__(self, analysis: Analysis, space: Space) -> None:
        self.analysis = analysis
        self.space = space
        self.play = space.play
        self.errands_for = ErrandFinder(analysis, space).errands_for
        self._uncleared: set[Hashable] = set()
        #: The variables that a plan relies on, so that a hand is freed of something else first.
        self.wanted: Container[Variable] = ()
        #: If there is one, it stays in hand, and what is wanted goes into it rather than on the floor.
        self.bag: Thing | None = None
        #: The shortest walk that it makes an economy for, if it makes any.
        self.long_walk = LONG_WALK if analysis.is_thrift_safe else None

    def paths(self, node: Node, goal: RoomId | None = None, errand: Errand | None = None) -> Paths:
        """For an errand, they may go by ways that have to be made ready first, as by getting out of a boat."""

        def may_clear(move: Move) -> bool:
            assert errand
            return (node.facts, move.room, move.action) not in self._uncleared and self._may_meet(move.guard, errand)

        self.space.enter(node)
        paths = self.analysis.walker.paths(self.play, goal, errand and may_clear)
        self.space.tried += len(paths.costs) // 10
        return paths

    def _may_meet(self, condition: Condition, errand: Errand) -> bool:
        if isinstance(condition, (AllOf, AnyOf)):
            return (all if isinstance(condition, AllOf) else any)(
                self._may_meet(part, errand) for part in condition.parts
            )
        return condition.holds(self.play, ()) or any(self._means(condition, errand))

    def do(self, node: Node, deed: Deed) -> Route | None:
        """By the first errand that works. Most are near, so it looks there first."""
        self.space.enter(node)
        near = self.analysis.walker.paths(self.play, most=_NEAR)
        errands = self.errands_for(deed, near)
        if len(near.costs) >= _NEAR and all(unmet for unmet, _ in errands):
            errands = self.errands_for(deed, self.paths(node))
        return next(filter(None, (self.run(node, errand) for _, errand in errands)), None)

    def run(self, node: Node, errand: Errand, paths: Paths | None = None) -> Route | None:
        """None if it cannot be done."""
        route = self._saving(node, errand.room, paths)
        walk = self.walk(end_of(node, route), errand.room, None if route else paths, errand)
        if walk is None:
            return None
        route += walk
        if (preparations := self._prepare(end_of(node, route), errand.needs, errand)) is None:
            is_done = any(fact[2] is self.play.player for fact in end_of(node, route).facts - node.facts)
            return route if is_done or not errand.operator else None  # arriving may have collected what was wanted
        at = end_of(node, route := route + preparations)
        operator = None if at.is_over else errand.operator or (None if route else self.analysis.grounding.nearly_idle)
        last = self.step(at, operator) if operator else None
        return [*route, last] if last else None if operator else route

    def _prepare(self, node: Node, needs: Condition, errand: Errand) -> Route | None:
        route: Route = []
        for _ in range(_MOST_PREPARATIONS):
            self.space.enter(node)
            if node.is_over or needs.holds(self.play, ()):
                return route
            if not (steps := self._preparation(node, needs, errand)):
                break
            if any(step.node.room != node.room for step in steps):  # or two things may be fetched in turn for ever
                errand = errand._replace(fetches=False)
            route += steps
            node = steps[-1].node
        # A rule that needs no command may have fired as soon as all was ready, and left it otherwise.
        return route if route and not errand.operator and needs is errand.needs else None

    def step(self, node: Node, operator: Operator) -> Step | None:
        self.space.enter(node)
        for action in actions_of(operator, self.space.play):
            if following := self.space.step(node, action):
                return Step(operator, action, following)
        return None

    def pause(self, node: Node) -> Step | None:
        """Letting a turn pass, if more comes of that than a change in some numbers."""
        step = (idle := self.analysis.grounding.nearly_idle) and self.step(node, idle)
        if not step or step.node.is_over or all(map(self.space.relevance.is_counter, node.differences(step.node))):
            return None
        return step

    def walk(self, node: Node, room: RoomId, paths: Paths | None = None, errand: Errand | None = None) -> Route | None:
        """Luck, or a rule, may put the player somewhere else on the way. It then sets out again from there."""
        route: Route = []
        for _ in range(_MOST_TRIES):
            if node.room == room or node.is_over:
                return route
            if not (paths and paths.costs.get(room, COST_OF_CLEARING) < COST_OF_CLEARING):
                paths = self.paths(node, room, errand)
            moves = paths.to(room)
            paths = None
            facts = node.facts
            for move in moves:
                following = self.space.step(node, move.action) if self._is_open(node, move) else None
                if following and _is_mishap(following, move) and (precaution := self._precaution(node, move)):
                    route += precaution
                    node = following = precaution[-1].node
                elif following:
                    route.append(Step(move.operator, move.action, node := following))
                elif errand and (clearing := self._prepare(node, move.guard, errand)):
                    route = route + clearing
                    node = clearing[-1].node
                elif errand and (facts, move.room, move.action) not in self._uncleared:
                    self._uncleared |= {(each, move.room, move.action) for each in (facts, node.facts)}
                else:
                    return None
                if not following or node.room != move.to or node.is_over:
                    break
            if not moves:
                return None
        return None

    def _precaution(self, node: Node, move: Move) -> Route:
        """A move that has gone wrong, made again with a lamp lit, say."""
        for operator in () if self.analysis.is_thrift_safe else self.analysis.draining.values():
            first = self.step(node, operator)
            then = first and not first.node.is_over and self.space.step(first.node, move.action)
            if first and then and not _is_mishap(then, move):
                return [first, Step(move.operator, move.action, then)]
        return []

    def _is_open(self, node: Node, move: Move) -> bool:
        if move.guard is not ALWAYS:
            self.space.enter(node)
        return move.guard.holds(self.play, ())

    def _saving(self, node: Node, room: RoomId, paths: Paths | None) -> Route:
        """Before a long walk, an economy that leaves it no longer."""
        if paths and self.long_walk and self.long_walk <= paths.costs.get(room, 0) < COST_OF_CLEARING:
            for step in self.economies(node):
                if self.paths(step.node, room).costs.get(room) == paths.costs[room]:
                    return [step]
        return []

    def economies(self, node: Node) -> Iterator[Step]:
        """Steps that stop each turn from costing something, and can be taken back: putting out a lamp, say."""
        for step in list(self.space.successors(node)) if self.long_walk and self._is_draining(node) else ():
            is_thrifty = step.node.room == node.room and not step.node.is_over and not self._is_draining(step.node)
            if is_thrifty and self._is_undone_at_once(step, node):
                yield step

    def _is_undone_at_once(self, step: Step, before: Node) -> bool:
        """Whatever else the turn has changed, such as where a creature has wandered to."""
        own = before.differences(step.node).intersection(write.target.variable for write in step.operator.writes)
        changed = {each for each in own if not self.space.relevance.is_counter(each)}
        later = [each.node for each in self.space.successors(step.node)]
        return any(changed.isdisjoint(before.differences(each)) for each in later)

    def _is_draining(self, node: Node) -> bool:
        idle, relevance = self.analysis.grounding.nearly_idle, self.space.relevance
        later = idle and self.step(node, idle)
        return bool(later and any(map(relevance.is_counter, node.differences(later.node))))

    def _preparation(self, node: Node, needs: Condition, errand: Errand) -> Route | None:
        """Meeting one of its unmet needs: on the spot, as by lighting the lamp; by bringing someone; or by force."""
        unmet = list(self._unmet(needs, self.analysis.known.having(here=node.room)))
        for condition in unmet:
            for operator in self._means(condition, errand):
                if (step := self.step(node, operator)) and step.node.room == node.room:
                    self.space.enter(step.node)
                    if condition.holds(self.play, ()):
                        return [step]
        for literal in filter(None, map(Literal.of, unmet)):
            rooms = [*literal.test.values] if isinstance(literal.test, OneOf) else [node.room]
            route = self._escort(node, literal.variable, rooms[0]) if len(rooms) == 1 and literal.truth else None
            if route := route or (self._fetch(node, literal) if errand.fetches else None):
                back = self.walk(route[-1].node, node.room)
                return None if back is None else route + back
        return next(filter(None, (self._by_blows(node, condition) for condition in unmet)), None)

    def _fetch(self, node: Node, literal: Literal) -> Route | None:
        """A relaxed plan can overlook this, since it lets a deed happen in two rooms at once."""
        (prop, thing), player = literal.variable, self.play.player
        room = self.space.value(node, literal.variable)
        if not (isinstance(thing, Thing) and thing.portable and prop.values is Sort.PLACE and isinstance(room, RoomId)):
            return None
        would_do = room != node.room and literal.case(Const(player), self.analysis.known) is ALWAYS
        return self.pick_up(node, literal.variable, room) if would_do else None

    def pick_up(self, node: Node, place: Variable, room: RoomId) -> Route | None:
        return self.run(node, Errand(room, None, has_value(place, self.play.player)))

    def _by_blows(self, node: Node, condition: Condition) -> Route | None:
        """A rule's command that wears a number down, again and again until the condition comes of that."""
        for operator in self.analysis.means(condition).blows:
            route: Route = []
            struck, met = {write.target.variable for write in operator.writes}, set[Hashable]()
            while len(route) < _MOST_BLOWS and (step := self.step(end_of(node, route), operator)):
                outcome = step.node.about(struck)
                if step.node.is_over or step.node.room != node.room or outcome in met:
                    break
                met.add(outcome)
                route.append(step)
                self.space.enter(step.node)
                if condition.holds(self.play, ()):
                    return route
        return None

    def _escort(self, node: Node, place: Variable, room: object) -> Route | None:
        """Going to what can be sent through exits, and sending it ahead, a room at a time."""
        sendings = self.analysis.sendings(place)
        if not (sendings and isinstance(start := self.space.value(node, place), RoomId) and isinstance(room, RoomId)):
            return None
        if (route := self.walk(node, start)) is None:
            return None
        for move in self.paths(end_of(node, route), room).to(room):
            if (catching_up := self.walk(end_of(node, route), move.room)) is None or move.action.args not in sendings:
                return None
            route += catching_up
            operator, action = sendings[move.action.args]
            if not (sent := self.space.step(end_of(node, route), action)):
                return None
            route.append(Step(operator, action, sent))
        return route if self.space.value(end_of(node, route), place) == room else None

    def _means(self, condition: Condition, errand: Errand) -> Iterator[Operator]:
        named = set(errand.operator.args if errand.operator else ())
        operators = self.analysis.means(condition).preparations
        if self.bag:
            bag, is_wanted = (Const(self.bag),), self._is_wanted(condition)
            operators = [each for each in operators if not (each.is_careless and each.args[:1] == bag)]
            operators.sort(key=lambda each: not (is_wanted and each.args[1:] == bag))
        for operator in operators:
            is_self_defeating = operator is errand.operator or (
                operator.is_careless and not named.isdisjoint(operator.args[:1])
            )
            if not is_self_defeating:
                yield operator

    def _unmet(self, condition: Condition, known: Knowledge) -> Iterator[Condition]:
        """The simple tests that keep it from holding, the likeliest to be worth meeting first."""
        match condition:
            case _ if condition.holds(self.play, ()):
                return
            case AllOf(parts) | AnyOf(parts):
                yield from (each for part in parts for each in self._unmet(part, known))
            case Not(AtLeast(Load() as load, _)):
                for part in sorted(load.parts(known), key=self._is_wanted):
                    yield from self._unmet(part.negated(), known)
            case _ if literal := Literal.of(condition):
                as_it_stands = literal.case(Const(self.play.state.get(*literal.variable)), known).given(known)
                yield from self._unmet(testable(as_it_stands), known)
                yield condition

    def _is_wanted(self, condition: Condition) -> bool:
        return any(isinstance(leaf, Get) and leaf.variable in self.wanted for leaf in condition.leaves)


def _is_mishap(node: Node, move: Move) -> bool:
    return not node.is_won and (node.is_over or node.room != move.to)
