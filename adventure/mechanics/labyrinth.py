"""What it is like in a labyrinth: each cell's look, and a count of what has been found."""

from typing import Self

from adventure.mechanics.goal import Goal, is_labyrinth
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.effects import Show
from adventure.model.events import Message, Notice, RoomView
from adventure.model.graph import OPPOSITE
from adventure.model.routines import ARRIVED
from adventure.model.stage import Context
from adventure.runtime.dice import draw
from adventure.runtime.scope import is_carried

_FOUND = Message("found_so_far", "That makes {found} of {needed}.")
_SHAPES = ("A sealed vault.", "A dead end.", "The passage turns.", "The passage forks.", "Four passages meet.")
_AIRS = (
    "Water drips somewhere, never quite in time.",
    "The walls are scored with tally marks, which stop.",
    "A cold draught comes and goes, like breath.",
    "Pale moss gives just enough light to worry by.",
    "Your footsteps go on for a moment after you stop.",
    "Someone has chalked an arrow here, and crossed it out.",
    "Roots hang through the roof, feeling for the floor.",
    "The flagstones are worn hollow by people walking in circles.",
    "It smells of old candles.",
    "A carved face in the wall looks as lost as you are.",
    "Fine sand hisses down from a crack overhead.",
    "A thread runs along the floor, and ends.",
    "The stones are faintly warm.",
)


def _describe(play: Context, room: RoomView) -> None:
    if not room.brief:
        is_straight = len(room.exits) == 2 and OPPOSITE[room.exits[0]] == room.exits[1]
        shape = "The passage runs straight." if is_straight else _SHAPES[len(room.exits)]
        room.description = f"{shape} {_AIRS[draw(0, 'air', int(play.state.here)) % len(_AIRS)]}"


def _count(play: Context, *args: object) -> None:
    goal = play.world.mechanic(Goal)
    if goal and play.events and play.events[-1].kind == "took":
        found = sum(any(is_carried(play, thing) for thing in copies) for copies in goal.needed)
        play.events.append(Notice(_FOUND, {"found": found, "needed": len(goal.needed)}))


class Labyrinth(Mechanic):
    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if not is_labyrinth(builder):
            return None
        if "labyrinth" in builder.entry:
            builder.world.describers.insert(0, _describe)
        builder.on(ARRIVED, Show(_count))
        return cls()
