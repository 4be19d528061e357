"""Where the player last saw each thing."""

from __future__ import annotations

from typing import Self

from adventure.engine.draft import Draft
from adventure.engine.feature import Feature
from adventure.engine.graph import RoomId
from adventure.engine.play import Play
from adventure.engine.scope import can_see, exposed, is_dark
from adventure.engine.things import Thing
from adventure.engine.world import ROOM, THING


def note_sights(play: Play) -> None:
    """Call before things go out of view. What is in view needs no remembering."""
    state = play.state
    if play.observed and (things := state.contents(state.here)) and not is_dark(play):
        seen = state.changed["seen"]
        for thing in exposed(play, things):
            if seen.get(thing) != state.here:
                state.set(thing, "seen", state.here)


class Memory(Feature):
    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        draft.declare("seen", THING, ROOM)
        return cls() if draft.world.things else None

    def before_move(self, play: Play, who: Thing, to: RoomId) -> None:
        if who is play.player:
            note_sights(play)
        elif play.observed and can_see(play, who):
            play.state.set(who, "seen", play.state.here)
