"""What programs call. It prints nothing and writes no file. The tools are imported when first used."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from adventure.collector import collector_paused
from adventure.loading.worlds import loads
from adventure.model.world import World
from adventure.runtime.play import Play
from adventure.schema.diagnostics import AdventureError
from adventure.session import game

if TYPE_CHECKING:
    from adventure.authoring.check import Findings
    from adventure.authoring.hints import Adviser
    from adventure.authoring.solve import Solution


class Game(game.Game):
    """One game of a world: `do`, `actions`, `undo` and `copy`."""

    def _attach(self, play: Play) -> None:
        super()._attach(play)
        self._adviser: Adviser | None = None
        self.services["hint"] = self._hint

    def forget_conversation(self) -> None:
        super().forget_conversation()
        self._adviser = None

    @collector_paused()
    def _hint(self) -> None:
        from adventure.authoring.hints import Adviser

        self._adviser = self._adviser or Adviser(self)
        self._adviser.hint()

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_adviser": None}


def generate(kind: str, *, seed: int = 0, size: int | str = "", keys: int | None = None, name: str = "") -> World:
    """A winnable labyrinth, twisty, maze, house or quest: the same as `adventure generate` prints for these options."""
    from adventure.generators import kinds

    if kind not in kinds.SIZES:
        raise AdventureError(f"the kinds that can be generated are {', '.join(kinds.SIZES)}")
    return loads(kinds.generate(kinds.Recipe(kind, name, seed, str(size), keys)))


def solve(world: World, seed: int = 0, budget: int | None = None) -> Solution:
    """Search for a way to win. `budget` is how many actions may be tried."""
    from adventure.authoring import solve
    from adventure.planner.budget import Budget

    return solve.solve(world, seed, Budget(budget))


def check(world: World, seed: int | None = None, budget: int | None = None) -> Findings:
    """Find a world's mistakes, whether it can be won, and its dead ends. With no seed, it speaks of all luck."""
    from adventure.authoring import check
    from adventure.planner.budget import Budget

    return check.check(world, seed, Budget(budget))


def is_path_to_freedom(world: World, path: str, needed: Iterable[str] | None = None) -> bool:
    """Whether following `path`, in the letters N S E W, collects all that is needed (by default, the goal's items).

    Raises ValueError on reaching any other letter.
    """
    from adventure.authoring.escape import follow_path

    return follow_path(world, path, needed).escaped
