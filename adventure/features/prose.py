"""Text that varies with the state of the game."""

from __future__ import annotations

from typing import Self

from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.graph import Condition, RoomId
from adventure.engine.play import Play
from adventure.engine.things import Thing
from adventure.features.conditions import ALWAYS, CONDITION, holds, read_condition
from adventure.format.nodes import Entry
from adventure.format.shapes import TEXT, Either, Field, Many, Record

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
Passages = list[tuple[Condition, str, str]]


def read_prose(draft: Draft, prose: str | list[Entry]) -> Passages:
    if isinstance(prose, str):
        return [(ALWAYS, prose, "")]
    return [(read_condition(draft, part.get("if", ())), part.get("then", ""), part.get("else", "")) for part in prose]


def render(play: Play, passages: Passages) -> str:
    return " ".join(filter(None, [then if holds(play, condition) else other for condition, then, other in passages]))


def description_of(play: Play, thing: Thing) -> str:
    if thing.description or not (prose := play.world.feature(Prose)):
        return thing.description
    return render(play, prose.descriptions.get(thing, []))


class Prose(Feature):
    def __init__(self, descriptions: dict[RoomId | Thing, Passages]) -> None:
        self.descriptions = descriptions

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        descriptions: dict[RoomId | Thing, Passages] = {
            subject: read_prose(draft, entry["description"])
            for entries in (draft.rooms, draft.things)
            for subject, entry in entries.items()
            if type(entry.get("description")) is list
        }
        return cls(descriptions) if descriptions else None

    def describe(self, play: Play, room: Event) -> None:
        if play.state.here in self.descriptions:
            room["description"] = render(play, self.descriptions[play.state.here])
