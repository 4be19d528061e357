"""Dark rooms, lights and switches."""

from functools import partial
from typing import Self

from adventure.mechanics.memory import note_sights
from adventure.model.builder import CONDITION, Clause, Mechanic, State, WorldBuilder
from adventure.model.conditions import ALWAYS, NEVER, ByRoom, Condition, any_of, is_set
from adventure.model.effects import Require, Set, Show, report
from adventure.model.events import Message, Notice, RoomView
from adventure.model.graph import RoomId
from adventure.model.places import DARK, has_trait, nearby
from adventure.model.properties import GAME, UNSEEN, Property, Sort
from adventure.model.routines import ACTING
from adventure.model.stage import Context
from adventure.model.terms import IT, Const, Get
from adventure.model.things import Thing
from adventure.model.verbs import ThingSlot, Verb
from adventure.runtime.scope import is_dark
from adventure.schema.shapes import FLAG, Either, Field

ON = Property[Thing, bool]("on", False, Sort.THING, words={True: "on", False: "off"})
IS_OFF = has_trait(IT, "switchable") & ~is_set(ON, IT)
_WAS_DARK = Property[str, bool | None]("was dark", None, memory=True, transient=True)
_DARKENED = Message("darkened", "It is now pitch dark.")
_DARKNESS = Message("darkness", "It is pitch dark, and you can't see a thing.")
_SWITCHABLE = partial(WorldBuilder.with_trait, trait="switchable")


def _switch(word: str, patterns: str, summary: str, fits: Condition) -> Verb:
    unable = Message(f"cannot_turn_{word}", f"{{it.the}} {{it.is}} not something you can turn {word}.")
    already = Message(f"already_{word}", f"{{it.the}} {{it.is}} already {word}.")
    return Verb(
        f"turn {word}",
        f"turn|switch {word} THING; turn|switch THING {word}; {patterns}",
        summary,
        [ThingSlot(fits, many=True)],
        requires=[Require(has_trait(IT, "switchable"), unable), Require(fits, already)],
        effects=[
            Show(note_sights),
            Set(Get(ON, IT), Const(word == "on")),
            report("switched", "You turn {item.the} {state}.", item=IT, state=Const(word)),
        ],
        careless=word == "off",
    )


TURN_ON = _switch("on", "light|activate|ignite THING", "Switch something on, or light it", IS_OFF)
TURN_OFF = _switch("off", "extinguish|douse|snuff THING; put|blow out THING", "Switch it off", is_set(ON, IT))


def _read_dark(builder: WorldBuilder, is_dark: bool) -> list[Condition]:
    return [DARK if is_dark else ~DARK]


def _shines(light: Thing) -> Condition:
    is_lit = is_set(ON, Const(light)) if "switchable" in light.traits else ALWAYS
    return is_lit & nearby(Const(light), unshut=True)


class Light(Mechanic):
    fields = {
        "room": {"dark": Field(Either(FLAG, CONDITION), "Unlit: always, or while a condition holds")},
        "condition": {"dark": Clause(FLAG, "The player is in darkness", _read_dark)},
    }
    traits = {"light": (), "switchable": (), "on": ("switchable",)}
    states = {"on": State(ON, True, _SWITCHABLE), "off": State(ON, False, _SWITCHABLE)}
    verbs = (TURN_ON, TURN_OFF)
    universal = True

    def __init__(self, dark_rooms: dict[RoomId, Condition]) -> None:
        self.dark_rooms = dark_rooms

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        light = cls({})
        for room, entry in builder.rooms.items():
            if dark := entry.get("dark"):
                light.dark_rooms[room] = ALWAYS if dark is True else builder.condition(dark)
                if DARK in light.dark_rooms[room].leaves:
                    builder.report.error(entry.at("dark"), "circular", "darkness cannot depend on darkness")
                    light.dark_rooms[room] = ALWAYS
        builder.declare(UNSEEN).update(dict.fromkeys(light.dark_rooms, True))
        switches = {thing: "on" in thing.traits for thing in world.things if "switchable" in thing.traits}
        builder.declare(ON).update(switches)
        if not switches:
            world.unused_verbs |= {"turn on", "turn off"}
        world.reversible_verbs.update(verb.name for verb in cls.verbs)
        if light.dark_rooms:
            world.reversible_verbs.clear()  # what is let go of in the dark cannot be seen
            lights = any_of(_shines(thing) for thing in world.things if "light" in thing.traits)
            world.definitions[DARK.name] = ByRoom(light.dark_rooms, NEVER) & ~lights
            builder.on(ACTING, Show(light._note_darkness, light.dark_rooms))
            world.preludes.append(light._look_about)
            world.describers.append(light._describe)
            world.epilogues.append(_tell_of_change)
        return light if light.dark_rooms or switches else None

    def _note_darkness(self, play: Context, *args: object) -> None:
        if play.state.values[_WAS_DARK][GAME] is None:
            play.state.set(_WAS_DARK, GAME, is_dark(play))

    def _look_about(self, play: Context) -> None:
        state = play.state
        dark = (may_be_dark := state.here in self.dark_rooms) and is_dark(play)
        if state.values[_WAS_DARK][GAME] == (not dark):
            state.set(_WAS_DARK, GAME, dark)
        if may_be_dark and not dark:
            state.set(UNSEEN, state.here, False)

    def _describe(self, play: Context, room: RoomView) -> None:
        if play.state.here in self.dark_rooms and is_dark(play):
            for unseen in vars(room).keys() - {"exits", "full"}:
                delattr(room, unseen)
            room.name, room.description, room.dark = "Darkness", play.world.say(_DARKNESS), True


def _tell_of_change(play: Context) -> None:
    was_dark = play.state.values[_WAS_DARK][GAME]
    if was_dark is not None and was_dark != is_dark(play):
        if was_dark:
            play.describe()
        else:
            play.events.append(Notice(_DARKENED, {}))
