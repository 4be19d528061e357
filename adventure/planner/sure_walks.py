"""Walks that are sure to get through in every state of a belief, and what may change on the way."""

from collections.abc import Callable, Hashable
from functools import cache, cached_property, lru_cache, partial

from adventure.model.conditions import ALWAYS, NEVER, AllOf, AnyOf, Condition, OneOf, all_of
from adventure.model.graph import RoomId
from adventure.model.outcomes import OUTCOME, WON, position
from adventure.model.terms import Const, Expression, Get, Knowledge
from adventure.planner.analysis import Analysis
from adventure.planner.beliefs import Belief, Reasoner, Unsure
from adventure.planner.relevance import Literal
from adventure.planner.tracing import Target, conditions_of, reads
from adventure.planner.walking import COST_OF_CLEARING, Move, Paths, cheapest_paths

_MOST_ROOMS = 400


def is_walking_safe(analysis: Analysis) -> bool:
    """Whether walking and waiting can never lose, and lead only where they seem to."""
    grounding, zones = analysis.grounding, analysis.zones
    moves = {write for walks in zones.walks.values() for _, write in walks}
    return (
        len(zones.zone) <= _MOST_ROOMS
        and not conditions_of(grounding.tick.acceptance)
        and not any(
            write.target.may_be(*position(analysis.world))
            or (write.target.variable == OUTCOME and write.value != Const(WON.value))
            for operator in (*zones.walking, grounding.tick)
            for write in operator.writes
            if write not in moves
        )
    )


class SureWalks:
    """Only for a world in which walking is safe."""

    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self.analysis = reasoner.invariants.analysis
        self._landmarks = reasoner.invariants.bits
        operators = (*self.analysis.zones.walking, self.analysis.grounding.tick)
        drifting = {write.target for operator in operators for write in operator.writes}
        self.drifting_landmarks = sum(self._landmarks.get(target.variable, 0) for target in drifting)
        #: Whether walking about may change it.
        self.may_drift: Callable[[Expression], bool] = cache(
            lambda expression: any(reads(expression, target, False) for target in drifting)
        )
        self._exits: dict[RoomId, list[Move]] = {}
        self._is_irrelevant = cache(lambda expression: self._guarding.isdisjoint(expression.leaves))
        #: For each belief: the cost of passing each guard, and the paths from each room.
        self._networks: dict[Hashable, tuple[Callable[[Condition], int], dict[RoomId, Paths]]] = {}

    def blurred(self, belief: Belief) -> Belief:
        """What is still so after any walk, the player's room aside."""
        return belief.without(self.may_drift, self.drifting_landmarks)

    def moves(self, room: RoomId) -> list[Move]:
        """Each exit, with all that it takes to be sure of getting through."""
        if room not in self._exits:
            zones = self.analysis.zones
            there = self.analysis.known.having(here=room)
            self._exits[room] = []
            for direction, to in zones.graph.exits(room).items():
                for operator, write in zones.walks.get(direction, ()):
                    tests = dict.fromkeys([operator.scope, *conditions_of((*write.guards, *operator.acceptance))])
                    if operator.action and (guard := all_of(each.given(there) for each in tests)) is not NEVER:
                        self._exits[room].append(Move(operator, operator.action, room, to, guard, guard))
        return self._exits[room]

    @cached_property
    def _guarding(self) -> set[Expression]:
        guards = {move.guard for room in self.analysis.zones.zone for move in self.moves(room)}
        return {term for guard in guards for term in subjects_of(guard)}

    def path(self, start: RoomId, goal: Condition, belief: Belief) -> tuple[list[Move], Move | None]:
        """By moves that are sure to be open, as far as may be; and the first that is not."""
        belief = belief.without(self._is_irrelevant)  # so that more can share it
        key = belief.passed, belief.ahead, frozenset(belief.values.items()), frozenset(belief.truths.items())
        if key not in self._networks:
            self._networks[key] = cache(partial(self._cost, self.reasoner.knowing(belief))), {}
        cost, paths_from = self._networks[key]
        if start not in paths_from:
            paths_from[start] = cheapest_paths(start, self.moves, lambda move: cost(move.guard))
        paths = paths_from[start]
        rooms = goal.values if isinstance(goal, OneOf) else set(filter(partial(self._is_in, goal), paths.costs))
        if (nearest := min(filter(rooms.__contains__, paths.costs), key=paths.costs.__getitem__, default=None)) is None:
            raise Unsure
        moves = paths.to(nearest)
        return moves, next((move for move in moves if cost(move.guard) > 1), None)

    def _is_in(self, goal: Condition, room: RoomId) -> bool:
        return goal.given(self.analysis.known.having(here=room)) is ALWAYS

    def _cost(self, known: Knowledge, guard: Condition) -> int:
        if (left := guard.given(known)) is ALWAYS:
            return 1
        return 0 if any(term.variable in self._landmarks for term in subjects_of(left)) else COST_OF_CLEARING


@lru_cache(maxsize=10_000)
def subjects_of(condition: Condition) -> list[Target]:
    """The variables that it tests directly."""
    if isinstance(condition, (AllOf, AnyOf)):
        return [each for part in condition.parts for each in subjects_of(part)]
    if literal := Literal.of(condition):
        return [Get(literal.variable.prop, Const(literal.variable.entity))]
    return [leaf for leaf in condition.leaves if isinstance(leaf, Get)]
