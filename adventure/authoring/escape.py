"""Is this a path to freedom?"""

from collections.abc import Iterable
from typing import NamedTuple

from adventure.mechanics.collecting import Collecting, collection
from adventure.mechanics.goal import Goal
from adventure.mechanics.movement import GO
from adventure.model.graph import COMPASS
from adventure.model.properties import GAME, STATUS
from adventure.model.world import World
from adventure.runtime.play import Play
from adventure.runtime.scope import is_carried
from adventure.schema.diagnostics import AdventureError
from adventure.schema.strings import counted, fold, listed, printable, quoted

_LETTERS = {direction[0].upper(): direction for direction in COMPASS}


class Walk(NamedTuple):
    escaped: bool
    explanation: str
    steps: int


def follow_path(world: World, path: str, needed: Iterable[str] | None = None, seed: int = 0) -> Walk:
    """It is walked in the real engine."""
    goal = world.mechanic(Goal)
    if needed is None:
        if goal is None:
            raise AdventureError(f"{world.path}: this world has no goal; name the items that are needed")
        wanted = {str(copies[0].name): copies for copies in goal.needed}
    else:
        names = [needed] if isinstance(needed, str) else sorted(needed)
        wanted = {
            name: tuple(t for t in world.things if fold(name) in (fold(t.name), fold(t.family))) for name in names
        }
    rooms = goal.rooms if goal and needed is None else ()
    play = Play(world, observed=False)
    picking_up = None if world.mechanic(Collecting) else collection(world)
    play.begin(seed)
    for step, letter in enumerate([*path, ""]):
        play.state.put(STATUS, GAME, "playing")  # more may be needed here than the world's own goal
        if picking_up:
            picking_up.run(play, ())
        missing = [name for name, copies in wanted.items() if not any(is_carried(play, thing) for thing in copies)]
        if not missing and (not rooms or play.state.here in rooms):
            return Walk(True, f"Yes: free after {counted(step, 'step')}.", step)
        if not letter:
            break
        if letter not in _LETTERS:
            raise AdventureError(f"step {step + 1} is {quoted(letter)}, which is not one of N, S, E and W")
        here = play.state.here
        play.events = []
        play.state.journal = []
        direction = _LETTERS[letter]
        place = world.graph.label(here)
        if direction not in world.graph.exits(here) or not play.perform(GO, (direction,)):
            blocked = f"No: step {step + 1} goes {direction} from {place}, where there is no way through."
            return Walk(False, blocked, step)
        if play.status == "lost":
            return Walk(False, f"No: the game is lost at step {step + 1}.", step + 1)
    lack = f"without {listed(missing)}" if missing else "short of the goal"
    return Walk(False, printable(f"No: the path ends in {world.graph.label(play.state.here)}, {lack}."), len(path))
