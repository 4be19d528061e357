"""Where the player last saw each thing."""

from typing import Self

from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.effects import Show
from adventure.model.graph import RoomId
from adventure.model.properties import Property, Sort
from adventure.model.routines import CREATURE_LEAVING, LEAVING
from adventure.model.stage import Context
from adventure.model.things import Thing
from adventure.runtime.scope import can_see, exposed, is_dark

SEEN = Property[Thing, RoomId | None]("seen", None, Sort.THING, Sort.ROOM, memory=True)


def note_sights(play: Context, *args: object) -> None:
    """Call before things go out of view. What is in view needs no remembering."""
    state, here = play.state, play.state.here
    if (things := state.contents(here)) and not is_dark(play):
        seen = state.values[SEEN]
        for thing in exposed(play, things):
            if seen[thing] != here:
                state.set(SEEN, thing, here)


def _note_creature(play: Context, creature: Thing, *args: object) -> None:
    if can_see(play, creature):
        play.state.set(SEEN, creature, play.state.here)


class Memory(Mechanic):
    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if not builder.world.things:
            return None
        builder.declare(SEEN)
        builder.on(LEAVING, Show(note_sights))
        builder.on(CREATURE_LEAVING, Show(_note_creature))
        return cls()
