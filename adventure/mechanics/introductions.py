"""`initial`: a thing's own line in a room."""

from collections.abc import Hashable
from typing import Self, cast

from adventure.mechanics.prose import PROSE, read_prose
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.events import Introduction, RoomView
from adventure.model.properties import PLACE, Property, Sort
from adventure.model.stage import Context
from adventure.model.terms import Term
from adventure.model.things import Thing
from adventure.runtime.scope import is_dark
from adventure.schema.shapes import Field

MOVED = Property[Thing, bool]("moved", False, Sort.THING, memory=True)
_INITIAL = {"initial": Field(PROSE, "Its own line in a room: an item's until it is first moved, a creature's always")}


class Introductions(Mechanic):
    fields = dict.fromkeys(("item", "creature"), _INITIAL)

    def __init__(self, lines: dict[Thing, Term[str]]) -> None:
        self.lines = lines
        self._items = set[Hashable](thing for thing in lines if thing.is_item)

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        written = [(thing, entry) for thing, entry in builder.things.items() if "initial" in entry]
        if not written:
            return None
        mechanic = cls(
            {thing: read_prose(builder, each["initial"], each.at("initial"), thing) for thing, each in written}
        )
        builder.declare(MOVED)
        builder.world.describers.append(mechanic._describe)
        if mechanic._items:
            builder.world.preludes.append(mechanic._note_moves)
            builder.world.epilogues.append(mechanic._note_moves)
        return mechanic

    def _note_moves(self, play: Context) -> None:
        """Coming into the game does not count."""
        for prop, thing, old in play.state.journal[play.first_write :]:
            if thing in self._items and prop is PLACE and old is not None:
                play.state.set(MOVED, cast(Thing, thing), True)

    def _describe(self, play: Context, room: RoomView) -> None:
        things = [thing for thing in play.state.contents(play.state.here) if thing in self.lines]
        if things and not is_dark(play):
            lines = [
                (thing, self.lines[thing].value(play, (thing,))) for thing in things if not play.state.get(MOVED, thing)
            ]
            room.introductions = [Introduction(name=play.name(thing), text=text) for thing, text in lines if text]
