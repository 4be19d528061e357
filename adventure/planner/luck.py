"""What is true of a world whatever the dice do."""

from collections.abc import Iterator
from itertools import count

from adventure.model.outcomes import IS_WON
from adventure.model.properties import Fact
from adventure.model.verbs import Action
from adventure.model.world import World
from adventure.planner.analysis import Analysis
from adventure.planner.budget import Budget, Exhausted
from adventure.planner.guides import winning
from adventure.planner.relaxation import Relaxation
from adventure.planner.relevance import Relevance
from adventure.planner.solver import UNWINNABLE, WINNABLE, Solver
from adventure.planner.space import Node, Route, Space
from adventure.runtime.play import Play

_SEEDS = 500
_SURE_SEEDS = 3
_SHARE = 0.015


class _LoadedDice(Play):
    """Doing the same thing once for each of `throws` meets every way that the dice can fall."""

    def throws(self) -> Iterator[None]:
        self._choices: list[list[int]] = []
        while True:
            self._used = 0
            yield
            del self._choices[self._used :]
            while self._choices and len(self._choices[-1]) == 1:
                self._choices.pop()
            if not self._choices:
                return
            del self._choices[-1][0]

    def roll(self, stream: str, sides: int, below: int = 0) -> int:
        if self._used == len(self._choices):
            self._choices.append([0, sides - 1][: 1 + (below < sides)] if below else list(range(sides)))
        self._used += 1
        return self._choices[self._used - 1][0]


class _AnyLuck(Space):
    def __init__(self, play: Play, relevance: Relevance) -> None:
        super().__init__(play, relevance)
        self._dice = _LoadedDice(play.world, observed=False)
        self._dice.state, self.play = self.play.state, self._dice

    def _outcomes(self, node: Node, action: Action) -> Iterator[Node]:
        for _ in self._dice.throws():
            if self.tried > 100_000:
                raise Exhausted("the dice can fall in too many ways")
            yield from super()._outcomes(node, action)


def is_beyond_luck(world: World, budget: Budget) -> bool:
    """Whether it is proved that no fall of the dice wins."""
    if not Relaxation(Analysis.of(Play(world)), from_scratch=True).reach(Play(world)).includes(IS_WON):
        return True
    play = _LoadedDice(world, observed=False)
    starts: dict[frozenset[Fact], Play] = {}
    for _ in play.throws():
        play.begin(0)
        if (facts := frozenset(play.state.facts())) not in starts:
            starts[facts] = play.copy(observed=False)
        if len(starts) > _SEEDS:
            return False
    attempts = (Solver(start, _AnyLuck).attempt(budget, explained=False) for start in starts.values())
    return all(attempt.verdict == UNWINNABLE for attempt in attempts)


def seed_with_verdict(world: World, wanted: str, known_win: Route, budget: Budget) -> int | None:
    """Try seeds from 1 for as long as a small share of the budget lasts."""
    allowance = int(budget.actions * _SHARE)
    for seed in count(1):
        if seed > _SEEDS or (allowance <= 0 and seed > _SURE_SEEDS):
            break
        play = Play(world, observed=False)
        trial = Budget(max(allowance, int(budget.actions * _SHARE) // 3, 1))
        play.begin(seed)
        solver = Solver(play)
        is_won = winning(solver.space, solver.space.root, known_win)
        if (WINNABLE if is_won else solver.attempt(trial, explained=False).verdict) == wanted:
            return seed
        allowance -= trial.spent + solver.space.tried + len(solver.analysis.grounding.operators) // 3
    return None
