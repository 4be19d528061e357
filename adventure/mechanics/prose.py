"""Text that varies with the state of the game."""

from __future__ import annotations

from typing import Self

from adventure.model.builder import CONDITION, Mechanic, WorldBuilder
from adventure.model.conditions import Condition
from adventure.model.events import RoomView
from adventure.model.graph import RoomId
from adventure.model.stage import Args, Context
from adventure.model.terms import Const, Term
from adventure.model.things import Thing
from adventure.schema.nodes import Entry
from adventure.schema.shapes import TEXT, Either, Field, Many, Record

PASSAGE = Record(
    "passage",
    {
        "if": Field(CONDITION, "Which of the two texts to show"),
        "then": Field(TEXT, "Shown while the condition holds", "text"),
        "else": Field(TEXT, "Shown while it does not"),
    },
    short="then",
)
PROSE = Either(TEXT, Many(PASSAGE))


class Passages(Term[str]):
    """Each is a condition, with a text for when it holds and one for when it does not."""

    parts: tuple[tuple[Condition, str, str], ...]

    def value(self, play: Context, args: Args) -> str:
        return " ".join(filter(None, [then if test.holds(play, args) else other for test, then, other in self.parts]))


def read_prose(builder: WorldBuilder, prose: str | list[Entry]) -> Term[str]:
    if isinstance(prose, str):
        return Const(prose)
    return Passages(tuple((builder.condition(p.get("if", ())), p.get("then", ""), p.get("else", "")) for p in prose))


def description_of(play: Context, thing: Thing) -> str:
    prose = play.world.mechanic(Prose)
    return prose.descriptions[thing].value(play, ()) if prose and thing in prose.descriptions else thing.description


class Prose(Mechanic):
    def __init__(self, descriptions: dict[RoomId | Thing, Term[str]]) -> None:
        self.descriptions = descriptions

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        descriptions: dict[RoomId | Thing, Term[str]] = {
            subject: read_prose(builder, entry["description"])
            for entries in (builder.rooms, builder.things)
            for subject, entry in entries.items()
            if type(entry.get("description")) is list
        }
        if not descriptions:
            return None
        builder.world.describers.append((prose := cls(descriptions))._describe)
        return prose

    def _describe(self, play: Context, room: RoomView) -> None:
        if play.state.here in self.descriptions:
            room.description = self.descriptions[play.state.here].value(play, ())
