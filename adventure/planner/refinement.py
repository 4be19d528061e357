"""Counterexample-guided refinement: a projection that follows one counter, and more each time that it finds a win.

If the projection has no win, nor has the game. If it has one, whatever spoils that in the real game is followed too.
"""

from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count
from operator import ge

from adventure.planner.budget import Budget, Working
from adventure.planner.flaws import flaws_in
from adventure.planner.patterns import ANY, Gauge, Loose, Tracker
from adventure.planner.projection import Levels, Move, Projection, View
from adventure.planner.relaxation import Relaxation
from adventure.runtime.play import Play

_MOST_RIVALS = 30
_MOST_GAINS = 40


def refined_win(projection: Projection, graph: Relaxation, play: Play, budget: Budget) -> Working[list[Move]]:
    """One that has no flaw which refining could mend, and so may be real. With none, the game cannot be won."""
    reached = (graph.literals.get(number) for number in graph.reach(play).reached)
    depths = {literal.variable: depth for depth, literal in enumerate(reached) if literal}

    def promise(refinements: list[Tracker]) -> tuple[int, ...]:
        """A gauge's new test costs least, and a new gauge most. What is hardest to come by will take the most."""
        is_test = all(isinstance(each, Gauge) and each.variable in projection.pattern for each in refinements)
        is_counter = any(isinstance(each, Gauge) for each in refinements)
        return is_test, not is_counter, max(depths.get(each.variable, -1) for each in refinements)

    while win := (yield from _Search(projection).run(play, budget)):
        options = (
            [each for culprit in flaw.culprits.items() if (each := projection.refinement(*culprit))]
            for flaw in flaws_in(win, projection, play)
        )
        if not (best := max(filter(None, options), key=promise, default=None)):
            break
        for tracker in best:
            projection.follow(tracker)
    return win


class _Visit:
    def __init__(self, before: _Visit | None, move: Move, unchanged: frozenset[Hashable]) -> None:
        self.before, self.move = before, move
        #: The loose variables that cannot yet be just anything, with their values.
        self.unchanged = unchanged
        self.is_outdone = False

    def outdoes(self, other: _Visit) -> bool:
        return self.unchanged <= other.unchanged and _is_as_high(self.move.levels, other.move.levels)

    def moves(self) -> list[Move]:
        moves, visit = [], self
        while visit.before:
            moves.append(visit.move)
            visit = visit.before
        return moves[::-1]


class _Search:
    """The best supplied first, and of those the furthest on. So whatever is free is done at once, in just one order."""

    def __init__(self, projection: Projection) -> None:
        self.projection = projection
        kinds = [isinstance(each, Loose) for each in projection.pattern.values()]
        self._loose = [index for index, is_loose in enumerate(kinds) if is_loose]
        self._strict = [index for index, is_loose in enumerate(kinds) if not is_loose]
        self._met: dict[View, list[Levels]] = {}
        self._rivals: dict[Hashable, list[_Visit]] = {}
        self._heap: list[tuple[Levels, int, int, _Visit]] = []
        self._clock = count()

    def run(self, play: Play, budget: Budget) -> Working[list[Move]]:
        self._admit(None, self.projection.start(play))
        while self._heap:
            if (visit := heappop(self._heap)[-1]).is_outdone:
                continue
            for move in self.projection.moves(visit.move.view, visit.move.levels):
                if move.wins:
                    return [*visit.moves(), move]
                self._admit(visit, move)
            self.projection.pay(budget, len(self._met))
            yield
        return []

    def _admit(self, before: _Visit | None, move: Move) -> None:
        met = self._met.setdefault(move.view, [])
        if any(_is_as_high(levels, move.levels) for levels in met):
            return
        if len(met) > _MOST_GAINS:  # it may be able to gain without end
            move = move._replace(levels=self.projection.best_levels(move.view))
        met.append(move.levels)
        room, values = move.view
        unchanged = frozenset([(each, values[each]) for each in self._loose if values[each] is not ANY])
        visit = _Visit(before, move, unchanged)
        rivals = self._rivals.setdefault((room, *[values[each] for each in self._strict]), [])
        if any(each.outdoes(visit) for each in rivals):
            return
        for rival in rivals:
            rival.is_outdone = visit.outdoes(rival)
        rivals[:] = [visit, *[each for each in rivals[:_MOST_RIVALS] if not each.is_outdone]]
        shortage = tuple([-level for level in move.levels[:1]])
        heappush(self._heap, (shortage, len(visit.unchanged), next(self._clock), visit))


def _is_as_high(levels: Levels, others: Levels) -> bool:
    return all(map(ge, levels, others, strict=True))
