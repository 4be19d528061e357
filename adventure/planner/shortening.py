"""Making a win shorter, by local search: leave a deed out, or do some deeds at another time, and walk afresh."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations

from adventure.model.graph import RoomId
from adventure.model.stage import Args
from adventure.model.things import Thing
from adventure.planner.grounding import Operator
from adventure.planner.legs import Leg, Stop, legs_of
from adventure.planner.running import Runner
from adventure.planner.space import Node, Route, end_of
from adventure.planner.walking import Move, cheapest_paths
from adventure.runtime.play import Play

_LONGEST_RUN = 12
_TRIES_AT_LEAST = 20
_OPENING = 4
_FAR = 1000
_ROOMS_AN_ACTION = 10


class Shortener:
    """`essential` operators are in the relaxed plan, so leaving out their last use is not worth trying."""

    def __init__(self, runner: Runner, root: Node, route: Route, essential: set[Operator], allowance: int) -> None:
        self.runner = runner
        self.space = runner.space
        self.root = root
        self.essential = essential
        self.stop_at = self.space.tried + allowance
        self._distances: dict[RoomId, dict[RoomId, int]] = {}
        self._failed: set[Hashable] = set()
        self._shut_moves: set[Hashable] = set()
        self._open_moves = {
            (before.room, step.action)
            for before, step in zip([root, *(each.node for each in route)], route, strict=False)
        }
        self._adopt(legs_of(runner, root, route))

    @property
    def route(self) -> Route:
        return [step for leg in self.legs for step in leg.steps]

    def _adopt(self, legs: list[Leg]) -> None:
        self.legs, self.stops = legs, [leg.stop for leg in legs]
        self.nodes, self.lengths = [self.root], [0]
        for leg in legs:
            self.nodes.append(end_of(self.nodes[-1], leg.steps))
            self.lengths.append(self.lengths[-1] + len(leg.steps))

    def run(self) -> Route:
        if self.lengths[-1] * _TRIES_AT_LEAST > self.stop_at - self.space.tried:
            # Each try plays the rest of the route. With so few, spend them where a player will first see a detour.
            self._leave_out(_OPENING)
            return self._in_plainest_words()
        self._attempt(0, self.stops, len(self.stops))
        while self.space.tried < self.stop_at:
            length = self.lengths[-1]
            self._leave_out(len(self.stops))
            while self.space.tried < self.stop_at and self._reorder():
                pass
            if self.lengths[-1] == length:
                break
        return self._in_plainest_words()

    def _in_plainest_words(self) -> Route:
        """Of the commands that lead to the same state, the one that its rule names first, with the fewest things."""
        route = self.route
        for index, (node, step) in enumerate(zip([self.root, *(each.node for each in route)], route[:], strict=False)):
            is_plain = step.operator.is_as_authored and len(step.action.args) < 2
            if step.node.room == node.room and not is_plain and any(write.origin for write in step.operator.writes):
                same = [each for each in self.space.successors(node, _is_ruled) if each.node == step.node] + [step]
                route[index] = min(same, key=lambda each: (not each.operator.is_as_authored, len(each.action.args)))
        return route

    def _leave_out(self, stops: int) -> None:
        for index in reversed(range(min(stops, len(self.stops) - 1))):
            if self.space.tried < self.stop_at and index < len(self.stops) and not self._is_needed(index):
                self._attempt(index, [], index + 1)

    def _is_needed(self, index: int) -> bool:
        step = self.stops[index].step
        uses = (each.step.operator for each in self.stops if each.step and each is not self.stops[index])
        return bool(step and step.operator in self.essential and step.operator not in uses)

    def _attempt(self, first: int, stops: Sequence[Stop], resume: int) -> bool:
        """Put these in place of the stops from `first` up to `resume`. Later ones that cannot be done are left out."""
        node = self.nodes[first]
        legs = self.legs[:first]
        length = self.lengths[first]
        later = [(stop, None) for stop in stops] + [
            (self.stops[index], index) for index in range(resume, len(self.stops))
        ]
        for stop, index in later:
            if node.is_over or length >= self.lengths[-1] + 1:
                break
            if index is not None and node == self.nodes[index]:
                legs = legs + self.legs[index:]
                length = length + self.lengths[-1] - self.lengths[index]
                node = self.nodes[-1]
                break
            if (steps := self._call_at(node, stop, index)) is not None:
                legs.append(Leg(stop, steps))
                node = end_of(node, steps)
                length = length + len(steps)
            elif index is None or (self._is_needed(index) and (stops or not _undoes(stop, self.stops[first]))):
                return False
        if is_better := node.is_won and (length, len(legs)) < (self.lengths[-1], len(self.legs)):
            self._adopt(legs)
        return is_better

    def _call_at(self, node: Node, stop: Stop, index: int | None) -> Route | None:
        walk = None
        if index is not None and node.room == self.nodes[index].room:  # the walk that was taken before may do again
            walk = self._retraced(node, self.legs[index].steps[: -1 if stop.step else None], stop.room)
        if walk is None and (walk := self.runner.walk(node, stop.room)) is None:
            return None
        if not stop.step or (node := end_of(node, walk)).is_over:
            return walk
        following = self.space.step(node, stop.step.action)
        return [*walk, stop.step._replace(node=following)] if following else None

    def _retraced(self, node: Node, steps: Route, room: RoomId) -> Route | None:
        walk = []
        for step in steps:
            if not (following := self.space.step(node, step.action)) or following.room != step.node.room:
                return None
            walk.append(step._replace(node=(node := following)))
        return walk if node.room == room else None

    def _distance(self, room: RoomId | None, to: RoomId | None) -> int:
        """By any move that is open at the start or the end, or that the route takes."""
        if room is None or to is None:
            return 0
        if room not in self._distances:
            self._distances[room] = cheapest_paths(room, self.runner.analysis.walker.moves, self._cost).costs
        return self._distances[room].get(to, _FAR)

    def _cost(self, move: Move) -> int:
        key = move.room, move.action
        if key not in self._open_moves and key not in self._shut_moves:
            is_open = any(move.sure.holds(play, ()) for play in self._samples)
            (self._open_moves if is_open else self._shut_moves).add(key)
        return key in self._open_moves

    @cached_property
    def _samples(self) -> list[Play]:
        """The game at the end of the route, half way and at the start."""
        return [self.space.play_in(node) for node in (self.nodes[-1], self.nodes[len(self.nodes) // 2], self.root)]

    def _reorder(self) -> bool:
        """Try the changes that would save the most walking first."""
        if len(self.stops) * len(self.runner.analysis.zones.zone) // _ROOMS_AN_ACTION > self.stop_at - self.space.tried:
            return False  # finding the distances alone would take more than is left
        changes = sorted((each for each in (*self._shifts(), *self._swaps()) if each[0] > 0), key=lambda each: -each[0])
        for _, order in changes:
            indexes = order()
            moved = [place for place, index in enumerate(indexes) if place != index]
            stops = [self.stops[index] for index in indexes[moved[0] : moved[-1] + 1]]
            key = self.nodes[moved[0]], *map(id, stops)
            if key not in self._failed and self.space.tried < self.stop_at:
                if self._attempt(moved[0], stops, moved[-1] + 1):
                    return True
                self._failed.add(key)
        return False

    def _shifts(self) -> Iterator[tuple[int, Callable[[], list[int]]]]:
        """Each run of stops, put before or after those round it that have nothing to do with it."""
        stops = self.stops
        size = len(self.stops)
        distance = self._distance
        movable = size - (not stops[-1].step)  # where arriving wins, that comes last
        ends = [node.room for node in self.nodes]  # where the player is before each stop
        starts: list[RoomId | None] = [*(stop.room for stop in stops), None]
        for first in range(movable):
            about: set[Hashable] = set()
            for last in range(first, min(first + _LONGEST_RUN, movable)):
                about |= stops[last].about
                saved = distance(ends[first], starts[first]) + distance(ends[last + 1], starts[last + 1])
                saved -= distance(ends[first], starts[last + 1])
                for places in (range(first - 1, -1, -1), range(last + 2, movable + 1)) if saved > 0 else ():
                    for place in places:
                        if not about.isdisjoint(stops[place - (place > last)].about):
                            break
                        added = distance(ends[place], starts[first]) + distance(ends[last + 1], starts[place])
                        if (gain := saved - added + distance(ends[place], starts[place])) > 0:
                            yield gain, partial(_shifted, size, first, last, place)
        self.space.tried += size * size // 30

    def _swaps(self) -> Iterator[tuple[int, Callable[[], list[int]]]]:
        """Two things that have the same done to them change places."""
        uses: dict[Args | None, list[int]] = {}
        for index, stop in enumerate(self.stops):
            uses.setdefault(stop.step and stop.step.action.args[:1], []).append(index)
        alike: dict[Hashable, list[list[int]]] = {}
        for indexes in uses.values():
            alike.setdefault(
                tuple(step and step.action.command for step in (self.stops[each].step for each in indexes)), []
            ).append(indexes)
        now = self._walking(range(len(self.stops)))
        # Whatever is first done to a portable thing is taken to be getting hold of it.
        firsts = {arg: indexes[0] for args, indexes in uses.items() for arg in args or () if _is_portable(arg)}
        needs = [(firsts[each], index) for index, stop in enumerate(self.stops) for each in firsts.keys() & stop.about]
        needs = [(first, index) for first, index in needs if first < index]
        for these, those in (
            pair for group in alike.values() if len(group[0]) > 1 for pair in combinations(group[:20], 2)
        ):
            swapped = dict(zip(these + those, those + these, strict=True))
            order = [swapped.get(index, index) for index in range(len(self.stops))]
            if all(order[first] < order[index] for first, index in needs):
                yield now - self._walking(order), order.copy

    def _walking(self, order: Sequence[int]) -> int:
        ends = [self.root.room, *(self.nodes[index + 1].room for index in order)]
        return sum(self._distance(room, self.stops[index].room) for room, index in zip(ends, order, strict=False))


def _is_portable(arg: object) -> bool:
    return isinstance(arg, Thing) and arg.portable


def _undoes(stop: Stop, earlier: Stop) -> bool:
    """Whether it may only be taking back a careless step."""
    return bool(
        stop.step
        and earlier.step
        and earlier.step.operator.is_careless
        and stop.step.action.args == earlier.step.action.args
    )


def _shifted(size: int, first: int, last: int, place: int) -> list[int]:
    others = [index for index in range(size) if not first <= index <= last]
    before = [index for index in others if index < place]
    return [*before, *range(first, last + 1), *others[len(before) :]]


def _is_ruled(operator: Operator) -> bool:
    return operator.is_as_authored or (not operator.is_careless and any(write.origin for write in operator.own_writes))
