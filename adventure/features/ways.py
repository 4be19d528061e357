"""Exits that have a door, a condition, a refusal or a secret."""

from __future__ import annotations

from typing import Self

from adventure.engine.commands import Refusal, Setback
from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.graph import OPPOSITE, RoomId, Way
from adventure.engine.play import Play
from adventure.engine.scope import is_dark
from adventure.engine.world import NAMES, ROOM
from adventure.features.conditions import CONDITION, NEVER, holds, read_condition
from adventure.format.shapes import FLAG, NAME, REFERENCE, TEXT, Field, Many
from adventure.format.strings import quoted
from adventure.parser.words import phrase


def remember_walking(play: Play, direction: str) -> None:
    """Kept only for exits that the player could not work out from the rooms visited."""
    walked = play.state.get(play.state.here, "walked") or ()
    if direction not in walked:
        play.state.set(play.state.here, "walked", tuple(sorted((*walked, direction))))


def shown_exits(play: Play, room: RoomId) -> list[str]:
    exits, ways = play.world.graph.exits(room), play.world.ways.get(room)
    if not ways:
        return list(exits)
    return [direction for direction in exits if direction not in ways or _shown(play, room, direction, ways[direction])]


def exits_sentence(play: Play) -> str:
    return f"Exits: {', '.join(shown_exits(play, play.state.here)) or 'none'}."


def no_such_exit(play: Play) -> Refusal:
    """A hidden exit gives this too, so that it cannot be told from none."""
    return Refusal(f"You can't go that way. {exits_sentence(play)}")


def _shown(play: Play, room: RoomId, direction: str, way: Way) -> bool:
    if not way.hidden:
        return True
    return holds(play, way.guard) if way.guard else direction in (play.state.get(room, "walked") or ())


def known_exits(play: Play, room: RoomId) -> dict[str, RoomId]:
    """The exits of a visited room whose far end the player knows."""
    exits, state = play.world.graph.exits, play.state
    walked = state.get(room, "walked") or ()
    ends = ((direction, exits(room)[direction]) for direction in shown_exits(play, room))
    return {
        direction: to
        for direction, to in ends
        if state.get(to, "visited") and (direction in walked or exits(to).get(OPPOSITE.get(direction, "")) == room)
    }


def is_passable(play: Play, room: RoomId, direction: str) -> bool:
    """For creatures, who open no doors and know no secrets."""
    way = play.world.ways.get(room, {}).get(direction)
    if way is None:
        return True
    if way.door and play.state.get(way.door, "closed"):
        return False
    return holds(play, way.guard) if way.guard else not way.hidden


class Ways(Feature):
    fields = {
        "exit": {
            "door": Field(REFERENCE, "The item that is the door in this exit"),
            "if": Field(CONDITION, "The exit can be taken only while this holds"),
            "refuse": Field(TEXT, "What to say when the exit cannot be taken"),
            "aliases": Field(Many(NAME), "What the player may enter, climb or go through to take it", "alias"),
            "hidden": Field(FLAG, "Unlisted until its `if` holds or, with no `if`, until it has been taken"),
        }
    }

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        draft.declare("walked", ROOM, NAMES)
        draft.declare("visited", ROOM)
        ways = draft.world.ways
        for (room, direction), entry in draft.exits.items():
            if entry.keys() <= {"to", "one_way"}:
                continue
            way = ways.setdefault(room, {})[direction] = Way()
            way.hidden, way.refusal = entry.get("hidden", False), entry.get("refuse", "")
            way.aliases = frozenset(word for alias in entry.get("aliases", ()) for word in phrase(alias).split())
            if "if" in entry:
                way.guard = read_condition(draft, entry["if"])
            elif way.refusal:
                way.guard = NEVER
            if "door" in entry:
                way.door = draft.thing(entry["door"])
                if way.door and "door" not in way.door.traits:
                    draft.report.error(entry["door"], "not-a-door", f"{quoted(way.door.id)} needs 'is: door'")
        return cls() if ways else None

    def before_exit(self, play: Play, direction: str) -> bool:
        state, here = play.state, play.state.here
        way = play.world.ways.get(here, {}).get(direction)
        if way is None:
            return False
        if way.guard and not holds(play, way.guard):
            if way.refusal or not way.hidden:
                raise Refusal(way.refusal or "You can't go that way yet.")
            raise no_such_exit(play)
        if way.door and state.get(way.door, "closed"):
            play.first("open", way.door)
            if state.get(way.door, "closed") or state.here != here:
                raise Setback("")
        if way.hidden:
            remember_walking(play, direction)
        return False

    def describe(self, play: Play, room: Event) -> None:
        ways = play.world.ways.get(play.state.here)
        if ways:
            room["exits"] = shown_exits(play, play.state.here)
            room["doors"] = {
                direction: {"name": way.door.name, "closed": bool(play.state.get(way.door, "closed"))}
                for direction, way in ways.items()
                if way.door and direction in room["exits"] and not is_dark(play)
            }
