"""Dark rooms, lights and switches."""

from __future__ import annotations

from typing import Any, Self

from adventure.engine.commands import Command, Refusal, ThingSlot
from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.graph import Condition, RoomId
from adventure.engine.play import Play
from adventure.engine.scope import exposed
from adventure.engine.things import Thing
from adventure.engine.world import ROOM, THING
from adventure.features.conditions import ALWAYS, CONDITION, holds, leaves, read_condition
from adventure.features.memory import note_sights
from adventure.features.openings import state_of
from adventure.format.shapes import FLAG, Either, Field


def is_off(play: Play, thing: Thing) -> bool:
    return "switchable" in thing.traits and not play.state.get(thing, "on")


def is_on(play: Play, thing: Thing) -> bool:
    return bool(play.state.get(thing, "on"))


def switch(play: Play, thing: Thing, on: bool) -> None:
    word = "on" if on else "off"
    if "switchable" not in thing.traits:
        raise Refusal(state_of(thing, f"not something you can turn {word}"))
    if is_on(play, thing) == on:
        raise Refusal(state_of(thing, f"already {word}"))
    note_sights(play)
    play.state.set(thing, "on", on)
    play.emit("switched", item=thing.name, state=word)


def turn_on(play: Play, thing: Thing) -> None:
    switch(play, thing, True)


def turn_off(play: Play, thing: Thing) -> None:
    switch(play, thing, False)


class Light(Feature):
    fields = {"room": {"dark": Field(Either(FLAG, CONDITION), "Unlit: always, or while a condition holds")}}
    universal = True
    commands = (
        Command(
            "turn on",
            turn_on,
            "turn|switch on THING; turn|switch THING on; light|activate|ignite THING",
            "Switch something on, or light it",
            ThingSlot(is_off, many=True),
        ),
        Command(
            "turn off",
            turn_off,
            "turn|switch off THING; turn|switch THING off; extinguish|douse|snuff THING; put|blow out THING",
            "Switch it off",
            ThingSlot(is_on, many=True),
        ),
    )
    wording = {"switched": "You turn {item.the} {state}.", "darkened": "It is now pitch dark."}

    def __init__(self, dark_rooms: dict[RoomId, Condition]) -> None:
        self.dark_rooms = dark_rooms

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        dark_rooms = {}
        for room, entry in draft.rooms.items():
            if dark := entry.get("dark"):
                dark_rooms[room] = ALWAYS if dark is True else read_condition(draft, dark)
                if any(leaf == ("dark",) for leaf, _ in leaves(dark_rooms[room])):
                    draft.report.error(entry.at("dark"), "circular", "darkness cannot depend on darkness")
        draft.declare("unseen", ROOM).update(dict.fromkeys(dark_rooms, True))
        switches = {thing: "on" in thing.traits for thing in draft.world.things if "switchable" in thing.traits}
        draft.declare("on", THING).update(switches)
        if not switches:
            draft.world.unused_commands |= {"turn on", "turn off"}
        return cls(dark_rooms) if dark_rooms or switches else None

    def darkens(self, play: Play) -> bool:
        state = play.state
        if state.here not in self.dark_rooms or not holds(play, self.dark_rooms[state.here]):
            return False
        near = exposed(play, [*state.contents(play.player), *state.contents(state.here)])
        return not any("light" in thing.traits and not is_off(play, thing) for thing in near)

    def describe(self, play: Play, room: Event) -> None:
        dark = self.darkens(play)
        if "dark" in play.notes:
            play.notes["dark"] = dark
        if dark:
            for unseen in room.keys() - {"kind", "exits", "full"}:
                del room[unseen]
            room.update(name="Darkness", description="It is pitch dark, and you can't see a thing.", dark=True)
        elif play.state.here in self.dark_rooms:
            play.state.set(play.state.here, "unseen", False)

    def intercept(self, play: Play, command: Command, args: tuple[Any, ...]) -> bool:
        if play.observed and play.state.here in self.dark_rooms:
            play.notes.setdefault("dark", self.darkens(play))
        return False

    def conclude(self, play: Play) -> None:
        """Tell the player when the light has come or gone."""
        if "dark" in play.notes and play.notes["dark"] != self.darkens(play):
            if play.notes["dark"]:
                play.describe()
            else:
                play.emit("darkened")
