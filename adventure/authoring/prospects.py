"""Whether a game in progress can still be won, and if not, how far back it could. A player waits for the answer."""

# Most worlds have nothing to forage for.
__lazy_modules__ = ["adventure.authoring.foraging"]

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from adventure.authoring.foraging import Forager, can_forage
from adventure.authoring.walkthroughs import Replay, guided_solver, replay
from adventure.mechanics.hunger import Hunger
from adventure.model.outcomes import IS_WON
from adventure.model.properties import GAME, SEED
from adventure.model.world import World
from adventure.planner.analysis import Analysis
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.relaxation import Relaxation
from adventure.planner.solver import UNKNOWN, UNWINNABLE, WINNABLE, Attempt, Solver
from adventure.runtime.play import Play
from adventure.session.game import Game

if TYPE_CHECKING:
    from adventure.planner.shortages import Supply

_ACTIONS = 1_000_000
_SHARE_FOR_SKETCH = 0.1
#: Where globs fall at random, a longer search seldom settles anything, and the way to food is advice enough.
_ACTIONS_AMONG_GLOBS, _ACTIONS_FOR_FORAGING = 40_000, 1200


class WayBack(NamedTuple):
    """The fewest undos that are known to lead out, if any; and whether all that are fewer are known not to."""

    undos: int | None
    is_sure: bool


class Prospects:
    def __init__(self, world: World) -> None:
        self.world = world
        hunger = world.mechanic(Hunger)
        self._has_globs = bool(hunger and hunger.globs)
        self._can_forage = self._has_globs and can_forage(world)
        self.actions = (
            _ACTIONS_FOR_FORAGING if self._can_forage else _ACTIONS_AMONG_GLOBS if self._has_globs else _ACTIONS
        )
        self._kept: Solver | None = None
        self._forager: Forager | None = None
        self._graph: Relaxation | None = None
        #: Kept from one hint to the next, with what has been learnt about how they run short.
        self._supplies: dict[Analysis, list[Supply]] = {}

    def attempt(self, play: Play, budget: Budget) -> tuple[Solver, Attempt]:
        """Most wins are found in a sketch. Bad news comes only from a solver of the whole game. Raises Exhausted."""
        if self._can_forage:
            solver = self._solver(play)
            if not (self._forager and self._forager.solver is solver):
                self._forager = Forager(solver)
            return solver, self._forager.attempt(play, budget)
        with suppress(Exhausted):
            solver = self._solver(play)
            if self._has_globs:
                route = solver.search(play, budget.afresh()).route
            else:
                route = solver.guess(play, budget, _SHARE_FOR_SKETCH)
            if route:
                return solver, Attempt(WINNABLE, route)
        solver = guided_solver(play, self._walkthrough)
        self._graph = Relaxation(solver.analysis)
        if solver.analysis not in self._supplies:
            self._supplies[solver.analysis] = solver.supplies
        solver.supplies = self._supplies[solver.analysis]
        return solver, solver.attempt(budget, explained=False)

    def _solver(self, play: Play) -> Solver:
        """One serves for as long as it can, and keeps what it learns."""
        if not (self._kept and _serves(self._kept, play)):
            self._kept = guided_solver(play, self._walkthrough, sketchy=not self._can_forage)
        return self._kept

    @cached_property
    def _walkthrough(self) -> Replay | None:
        quick = replay(self.world, None, observed=False)
        return replay(self.world, None) if quick and quick.fault else quick

    def way_back(self, game: Game) -> WayBack:
        """One undo at a time; and once a search has been cut short, in ever longer strides."""
        past = game.copy()
        budget = Budget(self.actions)
        is_sure = True
        next_try = 1
        for undos in range(1, len(past.history) + 1):
            past.undo()
            if undos < next_try and past.history:
                continue
            verdict = UNKNOWN
            with suppress(Exhausted):
                verdict = self._verdict(past.play, budget if is_sure else Budget(self.actions // 3))
            if verdict == WINNABLE:
                return WayBack(undos, is_sure)
            is_sure &= verdict == UNWINNABLE
            next_try = undos + 1 if is_sure else 2 * undos
        return WayBack(None, is_sure)

    def undos_to_an_easy_win(self, game: Game) -> int | None:
        """For when the search from here has been cut short. It goes back in ever longer strides."""
        past = game.copy()
        next_try = 1
        for undos in range(1, len(past.history) + 1):
            past.undo()
            if undos == next_try or not past.history:
                next_try *= 4
                with suppress(Exhausted):
                    if self._solver(past.play).guess(past.play, Budget(self.actions // 10)):
                        return undos
        return None

    def _verdict(self, play: Play, budget: Budget) -> str:
        if play.status == "lost" or self._is_hopeless(play):
            return UNWINNABLE
        budget.spent += self.actions // 1500  # for setting up a search
        return self.attempt(play, budget)[1].verdict

    def _is_hopeless(self, play: Play) -> bool:
        """Asked only once the whole game has had to be analysed, since that takes longer than finding most wins."""
        if self._graph and self._graph.analysis is not (analysis := Analysis.of(play)):
            self._graph = Relaxation(analysis)
        return bool(self._graph and not self._graph.reach(play).includes(IS_WON))


def _serves(solver: Solver, play: Play) -> bool:
    """Whether it accounts for all that is so in that game, and throws the same dice."""
    has_same_luck = play.state.get(SEED, GAME) == solver.space.play.state.get(SEED, GAME)
    return has_same_luck and all(map(solver.analysis.grounding.could_write, play.state.facts()))
