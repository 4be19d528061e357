"""Where the player can walk from a state, worked out from the guards on moves without playing them.

It only guides a search: each step that it suggests is then played in the engine.
"""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from adventure.model.conditions import (
    ALWAYS,
    NEVER,
    AllOf,
    AnyOf,
    Condition,
    all_of,
    any_of,
    rolls_dice,
    rooms_required,
)
from adventure.model.graph import RoomId
from adventure.model.terms import Const
from adventure.model.verbs import Action
from adventure.planner.grounding import Operator
from adventure.planner.relevance import Relevance
from adventure.planner.tracing import Later, Write, conditions_of, is_fact, is_testable
from adventure.planner.zones import Zones
from adventure.runtime.play import Play

_COST_OF_RISK = 8
_MOST_ROOMS = 2000
COST_OF_CLEARING = 1000


def testable(condition: Condition, luck: Condition = ALWAYS) -> Condition:
    """With `luck` for each throw of dice, and taking for granted whatever else cannot be told beforehand."""
    if is_fact(condition):
        return condition
    if isinstance(condition, (AllOf, AnyOf)):
        return (all_of if isinstance(condition, AllOf) else any_of)(testable(part, luck) for part in condition.parts)
    if not isinstance(condition, Later) and rolls_dice(condition):
        return luck
    return condition if is_testable(condition) else ALWAYS


class Move(NamedTuple):
    """It is possible while its `guard` holds, and needs no luck while it is `sure`."""

    operator: Operator
    action: Action
    room: RoomId
    to: RoomId
    guard: Condition
    sure: Condition


class Paths:
    """The cheapest walks from one room."""

    def __init__(self, start: RoomId) -> None:
        self.costs: dict[RoomId, int] = {start: 0}
        self.last_moves: dict[RoomId, Move] = {}

    def to(self, room: RoomId) -> list[Move]:
        moves = []
        while move := self.last_moves.get(room):
            moves.append(move)
            room = move.room
        return moves[::-1]


def cheapest_paths(
    start: RoomId,
    moves: Callable[[RoomId], list[Move]],
    cost_of: Callable[[Move], int],
    goal: RoomId | None = None,
    most: float = inf,
) -> Paths:
    """Dijkstra's algorithm. A cost of 0 bars a move. It stops at the goal, or when it has met the `most` rooms."""
    paths = Paths(start)
    heap = [(0, 0, start)]
    costs, last_moves = paths.costs, paths.last_moves
    while heap:
        cost, _, room = heappop(heap)
        if room == goal or len(costs) >= most:
            break
        for move in moves(room) if cost == costs[room] else ():
            so_far = costs.get(move.to)
            if (
                (so_far is None or so_far > cost + 1)
                and (step := cost_of(move))
                and (so_far is None or cost + step < so_far)
            ):
                costs[move.to] = cost + step
                last_moves[move.to] = move
                heappush(heap, (cost + step, len(costs), move.to))
    return paths


class Walker:
    def __init__(self, zones: Zones, relevance: Relevance) -> None:
        self.zones = zones
        self._moves: dict[RoomId, list[Move]] = {}
        #: Moves by rules that do nothing else that matters, by the room that they start in.
        self._leaps: dict[object, list[tuple[Operator, Write]]] = {}
        self.writes = set[Write]()
        for operator, write in zones.leaps:
            others = (each for each in operator.writes if each.origin and each.origin is write.origin)
            is_plain = not any(
                each is not write
                and each.target.variable
                and set(each.guards) <= set(write.guards)
                and relevance.may_harm(each)
                for each in others
            )
            if operator.action and isinstance(write.value, Const) and is_plain:
                self.writes.add(write)
                for room in rooms_required(all_of(conditions_of(write.guards))) or [None]:
                    self._leaps.setdefault(room, []).append((operator, write))

    def moves(self, room: RoomId) -> list[Move]:
        if room not in self._moves:
            firsts: dict[tuple[RoomId, Condition], Move] = {}
            for move in self._all_moves(room):
                if move.guard is not NEVER and move.to != room:
                    firsts.setdefault((move.to, move.sure), move)
            self._moves[room] = list(firsts.values())
        return self._moves[room]

    def _all_moves(self, room: RoomId) -> Iterator[Move]:
        exits = self.zones.graph.exits(room).items()
        ways = [(to, *walk) for direction, to in exits for walk in self.zones.walks.get(direction, ())]
        leaps = (*self._leaps.get(room, ()), *self._leaps.get(None, ()))
        ways += [(write.value.fixed, operator, write) for operator, write in leaps if isinstance(write.value, Const)]
        for to, operator, write in ways:
            if operator.action:
                guard = self.zones.in_room(room, all_of([operator.scope, *conditions_of(write.guards)]))
                hoped = testable(guard)
                sure = guard if hoped is guard else testable(guard, NEVER)
                yield Move(operator, operator.action, room, to, hoped, sure)

    def paths(
        self, play: Play, goal: RoomId | None = None, may_clear: Callable[[Move], bool] | None = None, most: float = inf
    ) -> Paths:
        """With a goal, it stops there. It goes by a move that is blocked only if it must, and `may_clear` the way."""

        def cost(move: Move) -> int:
            if move.sure is ALWAYS or move.sure.holds(play, ()):
                return 1
            return (
                _COST_OF_RISK
                if move.guard.holds(play, ())
                else COST_OF_CLEARING
                if may_clear and may_clear(move)
                else 0
            )

        return cheapest_paths(play.state.here, self.moves, cost, goal, most)

    def unbarred_paths(self, start: RoomId, goal: RoomId | None = None) -> Paths:
        """As if every guard held. In a vast world they reach only the nearer rooms."""
        return cheapest_paths(start, self.moves, lambda move: move.sure is not NEVER, goal, _MOST_ROOMS)

    def blocked(self, play: Play, rooms: Iterable[RoomId]) -> list[Move]:
        return [move for room in rooms for move in self.moves(room) if not move.guard.holds(play, ())]
