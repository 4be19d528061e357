"""Exits that have a door, a condition, a refusal or a secret."""

from __future__ import annotations

from typing import Self

from adventure.model.builder import CONDITION, Mechanic, WorldBuilder
from adventure.model.conditions import ALWAYS, NEVER, Condition, Defined, NativeTest, equals, is_set
from adventure.model.effects import Case, Effect, FirstOf, If, InRoom, Require, Show, first, steps
from adventure.model.events import EXITS, Door, Message, RoomView
from adventure.model.graph import OPPOSITE, RoomId
from adventure.model.places import DOORWAYS
from adventure.model.properties import CLOSED, PLACE, VISITED, Property, Sort
from adventure.model.stage import Context, Stage
from adventure.model.struct import Struct
from adventure.model.terms import HERE, Arg, Computed, Const, Term
from adventure.model.things import Thing
from adventure.parser.words import phrase
from adventure.runtime.scope import is_dark
from adventure.schema.nodes import Entry
from adventure.schema.shapes import FLAG, NAME, REFERENCE, TEXT, Field, Many
from adventure.schema.strings import quoted

#: Routines: the player tries `WAY`; and there is no exit that way.
TRYING_EXIT, NO_EXIT = "<trying exit>", "<no exit>"
WAY = Arg[str](0)
#: For declarations: whatever `is_passable` reads.
PASSABILITY = Defined("passability")
WALKED = Property[RoomId, tuple[str, ...]]("walked", (), Sort.ROOM, Sort.WORDS, memory=True)
_NO_WAY = Message("no_exit", "You can't go that way. {exits}")
_NOT_YET = Message("exit_barred", "You can't go that way yet.")


class Exit(Struct):
    """What is special about an exit. Most have none of this."""

    door: Thing | None = None
    guard: Condition | None = None
    hidden: bool = False
    refusal: str = ""
    aliases: frozenset[str] = frozenset()


def special_exits(world: Stage, room: RoomId) -> dict[str, Exit]:
    exits = world.mechanic(Exits)
    return exits.special.get(room, {}) if exits else {}


def remember_walking(play: Context, direction: str) -> None:
    """Kept only for exits that the player could not work out from the rooms visited."""
    walked = play.state.get(WALKED, play.state.here)
    if direction not in walked:
        play.state.set(WALKED, play.state.here, tuple(sorted((*walked, direction))))


def shown_exits(play: Context, room: RoomId) -> list[str]:
    special = special_exits(play.world, room)
    return [
        way for way in play.world.graph.exits(room) if way not in special or _is_shown(play, room, way, special[way])
    ]


def _is_shown(play: Context, room: RoomId, direction: str, exit: Exit) -> bool:
    if not exit.hidden:
        return True
    return exit.guard.holds(play, ()) if exit.guard else direction in play.state.get(WALKED, room)


def exits_here(play: Context) -> list[str]:
    return shown_exits(play, play.state.here)


def exits_sentence(play: Context) -> str:
    return play.world.say(EXITS, exits=", ".join(exits_here(play)) or "none")


def _no_such_exit(play: Context, *args: object) -> str:
    return play.world.say(_NO_WAY, exits=exits_sentence(play)).strip()


#: A hidden exit gives this too, so that it cannot be told from none.
NO_SUCH_EXIT = Computed(_no_such_exit)


def known_exits(play: Context, room: RoomId) -> dict[str, RoomId]:
    """The exits of a visited room whose far end the player knows."""
    exits, state = play.world.graph.exits, play.state
    walked = state.get(WALKED, room)
    ends = ((direction, exits(room)[direction]) for direction in shown_exits(play, room))
    return {
        direction: to
        for direction, to in ends
        if state.get(VISITED, to) and (direction in walked or exits(to).get(OPPOSITE.get(direction, "")) == room)
    }


def is_passable(play: Context, room: RoomId, direction: str) -> bool:
    """For creatures, who open no doors and know no secrets."""
    exit = special_exits(play.world, room).get(direction)
    if exit is None:
        return True
    if exit.door and play.state.get(CLOSED, exit.door):
        return False
    return exit.guard.holds(play, ()) if exit.guard else not exit.hidden


def _passing(room: RoomId, exit: Exit) -> Effect:
    """What it takes for the player."""
    effects: list[Effect] = []
    if exit.guard:
        reply: Message | Term[str] = Const(exit.refusal) if exit.refusal else NO_SUCH_EXIT if exit.hidden else _NOT_YET
        effects.append(Require(exit.guard, reply))
    if exit.door:
        closed = is_set(CLOSED, Const(exit.door))
        effects += [If(closed, first("open", Const(exit.door))), Require(~closed & equals(HERE, room), Const(""), True)]
    return steps(*effects, *[Show(remember_walking)] * exit.hidden)


def _read_exit(builder: WorldBuilder, entry: Entry) -> Exit:
    aliases = frozenset(word for alias in entry.get("aliases", ()) for word in phrase(alias).split())
    guard = builder.condition(entry["if"]) if "if" in entry else NEVER if "refuse" in entry else None
    door = builder.thing(entry["door"]) if "door" in entry else None
    if door and "door" not in door.traits:
        builder.report.error(entry["door"], "not-a-door", f"{quoted(door.id)} needs 'is: door'")
    return Exit(door, guard, entry.get("hidden", False), entry.get("refuse", ""), aliases)


class Exits(Mechanic):
    fields = {
        "exit": {
            "door": Field(REFERENCE, "The item that is the door in this exit"),
            "if": Field(CONDITION, "The exit can be taken only while this holds"),
            "refuse": Field(TEXT, "What to say when the exit cannot be taken"),
            "aliases": Field(Many(NAME), "What the player may enter, climb or go through to take it", "alias"),
            "hidden": Field(FLAG, "Unlisted until its `if` holds or, with no `if`, until it has been taken"),
        }
    }

    def __init__(self) -> None:
        self.special: dict[RoomId, dict[str, Exit]] = {}

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world, exits = builder.world, cls()
        builder.declare(WALKED)
        world.definitions[PASSABILITY.name] = ALWAYS
        exits._hang_doors_in_grid(world)
        for (room, direction), entry in builder.exits.items():
            if not entry.keys() <= {"to", "one_way"}:
                exits.special.setdefault(room, {})[direction] = _read_exit(builder, entry)
        if not exits.special:
            return None
        cases, tests = dict[RoomId, Effect](), list[Condition]()
        for room, special in exits.special.items():
            cases[room] = FirstOf([Case(equals(WAY, way), _passing(room, exit)) for way, exit in special.items()])
            tests += [exit.guard for exit in special.values() if exit.guard]
            for door in dict.fromkeys(exit.door for exit in special.values() if exit.door):
                world.doors.setdefault(room, []).append(door)
                world.relations[DOORWAYS][door] = (*world.relations[DOORWAYS].get(door, ()), room)
                tests.append(is_set(CLOSED, Const(door)))
        builder.on(TRYING_EXIT, InRoom(cases))
        world.definitions[PASSABILITY.name] = NativeTest(is_passable, tuple(tests))
        world.describers.append(exits._describe)
        return exits

    def _hang_doors_in_grid(self, world: Stage) -> None:
        """There, a door blocks its own cell."""
        for door in world.things:
            if "door" in door.traits and isinstance(cell := world.starting(PLACE)[door], int):
                for neighbour in world.graph.exits(cell).values():
                    ways = [way for way, to in world.graph.exits(neighbour).items() if to == cell]
                    self.special.setdefault(neighbour, {}).update(dict.fromkeys(ways, Exit(door)))

    def _describe(self, play: Context, room: RoomView) -> None:
        if special := self.special.get(play.state.here):
            room.exits = exits_here(play)
            room.doors = {
                direction: Door(name=exit.door.name, closed=play.state.get(CLOSED, exit.door))
                for direction, exit in special.items()
                if exit.door and direction in room.exits and not is_dark(play)
            }
