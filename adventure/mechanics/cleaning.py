"""Clean and dirty rooms, and what creatures make of them."""

from typing import Self

from adventure.mechanics.creatures import CREATURE, creatures_in, must_be_creature, orders, random_walks, walk_at_random
from adventure.mechanics.respect import REACTION, react
from adventure.model.builder import Mechanic, State, WorldBuilder
from adventure.model.conditions import Static, equals
from adventure.model.effects import Call, If, Native, Report, Require, Set, Show, With, steps
from adventure.model.events import Message, Notice, RoomView
from adventure.model.graph import RoomId
from adventure.model.properties import PLACE, Property, Sort
from adventure.model.routines import CREATURE_ARRIVED, DESTINATION
from adventure.model.selections import Selection
from adventure.model.stage import Context
from adventure.model.terms import HERE, IT, Const, Get, Unknown, place_of
from adventure.model.things import Thing
from adventure.model.verbs import Verb
from adventure.schema.nodes import Node
from adventure.schema.shapes import Choice, Field
from adventure.schema.strings import fold

SCALE = ("clean", "half-dirty", "dirty")
CLEANLINESS = Property[RoomId, str | None]("state", None, Sort.ROOM, SCALE, {word: word for word in SCALE})
DISLIKES = {"animal": "dirty", "npc": "clean"}
_REACTING = "<reacting to housework>"
_THIS_ROOM = Get(CLEANLINESS, HERE)
_CLEAN = "clean|tidy|sweep|mop|scrub [up] [the|this] [room|floor]"
_DIRTY = "dirty|soil|mess [up] [the|this] [room|floor]"
_CEILING = Message("ceiling", "{who.the} has nowhere to go, and leaves through the ceiling.")
_SETTLED = {
    "dirty": Message("tidied_on_arriving", "{who.the} tidies up on arriving."),
    "clean": Message("messed_on_arriving", "{who.the} makes a mess on arriving."),
}


def _housework(name: str, patterns: str, summary: str, doing: str) -> Verb:
    towards = name.removeprefix("order ")
    is_order = name.startswith("order ")
    helper = IT if is_order else Const(None)
    kind = "cleaned" if towards == "clean" else "dirtied"
    done = Message(f"creature_{kind}" if is_order else kind, f"{doing}. The room is now {{state}}.")
    already = Message(f"already_{towards}", f"This room is already as {towards} as it gets.")
    return Verb(
        name,
        patterns,
        summary,
        ([CREATURE] if is_order else []),
        requires=[
            *([must_be_creature(IT)] if is_order else []),
            Require(~equals(_THIS_ROOM, None), Message("no_housework", "There is no need for that here.")),
            Require(~equals(_THIS_ROOM, towards), already),
        ],
        effects=[
            If(equals(_THIS_ROOM, "half-dirty"), Set(_THIS_ROOM, Const(towards)), Set(_THIS_ROOM, Const("half-dirty"))),
            Report(done, {"who": helper, "state": _THIS_ROOM}, kind),
            With((helper, Const(towards)), Call(_REACTING)),
        ],
    )


def _react(play: Context, helper: Thing | None, towards: str) -> None:
    present = creatures_in(play, play.state.here)
    state = play.state.get(CLEANLINESS, play.state.here)
    for creature in present:
        react(play, creature, pleased=DISLIKES[creature.kind] != towards, ordered=creature is helper)
    for creature in present:
        if DISLIKES[creature.kind] == state and "fixed" not in creature.traits and not walk_at_random(play, creature):
            play.events.append(Notice(_CEILING, {"who": play.name(creature)}))
            play.state.set(PLACE, creature, None)
            for witness in creatures_in(play, play.state.here):
                react(play, witness, pleased=False)


def _is_of_type(creature: Thing, kind: str) -> bool:
    return creature.kind == kind


def _tell_of_settling(play: Context, creature: Thing, room: RoomId, source: RoomId) -> None:
    if play.state.here in (source, room):
        disliked = DISLIKES[creature.kind]
        play.events.append(Notice(_SETTLED[disliked], {"who": play.name(creature), "was": disliked}, "settled"))


def _describe(play: Context, room: RoomView) -> None:
    room.state = play.state.get(CLEANLINESS, play.state.here)


def _room_with_state(builder: WorldBuilder, name: Node) -> Selection[RoomId]:
    if not builder.world.starting(CLEANLINESS):
        builder.report.error(name, "no-states", "no room can be clean or dirty until some room has a 'state'")
    is_here = fold(name.value) == "here" and "here" not in builder.room_names
    return Selection(tuple(builder.rooms), argument=HERE) if is_here else builder.region(name)


class Cleaning(Mechanic):
    fields = {
        "room": {
            "state": Field(Choice("state", *SCALE, "none"), "How clean the room is; `none` where that means nothing")
        }
    }
    states = {word: State(CLEANLINESS, word, _room_with_state) for word in SCALE}
    verbs = (
        _housework("clean", _CLEAN, "Clean a little: animals approve, people do not", "You clean"),
        _housework(
            "dirty",
            f"{_DIRTY}; make [a] mess",
            "Make a mess: people approve, animals do not",
            "You make a mess",
        ),
        _housework(
            "order clean", orders(_CLEAN), "Have a creature clean; its reaction counts extra", "{who.the} cleans"
        ),
        _housework("order dirty", orders(_DIRTY), "Have a creature make a mess, likewise", "{who.the} makes a mess"),
    )
    universal = True

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if not any("state" in entry for entry in builder.rooms.values()):
            return None
        builder.declare(CLEANLINESS).update(
            {room: state for room, entry in builder.rooms.items() if (state := entry.get("state", "clean")) != "none"}
        )
        builder.world.describers.append(_describe)
        creatures = builder.creatures
        free = [creature for creature in creatures if "fixed" not in creature.traits]
        reads, walking = random_walks(free) if free else ((), ())
        reads += _THIS_ROOM, place_of(Unknown(frozenset(creatures)))
        vanishing = Set(place_of(Unknown(frozenset(free))), Const(None))
        builder.on(_REACTING, Native(_react, reads, (REACTION, *([*walking, vanishing] if free else []))))
        there = Get(CLEANLINESS, DESTINATION)
        for kind, disliked in DISLIKES.items():
            minds = Static(_is_of_type, IT, (kind,)) & equals(there, disliked)
            builder.on(CREATURE_ARRIVED, If(minds, steps(Set(there, Const("half-dirty")), Show(_tell_of_settling))))
        return cls()
