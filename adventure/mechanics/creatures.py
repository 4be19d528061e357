"""Animals and NPCs: who is here, how many a room holds, and sending them away."""

from typing import Self

from adventure.mechanics.exits import PASSABILITY, exits_here, is_passable
from adventure.mechanics.movement import DIRECTION
from adventure.mechanics.prose import description_of
from adventure.mechanics.respect import REACTION, react
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import NEVER, Condition, Defined, NativeTest, Same, equals
from adventure.model.effects import Add, Effect, If, Native, Require, Show, With, refuse, report, steps
from adventure.model.events import Message, Notice, RoomView
from adventure.model.graph import RoomId
from adventure.model.places import has_trait, is_a
from adventure.model.properties import DRAWS, PLACE
from adventure.model.routines import DEPARTING, DESTINATION, MOVE_CREATURE, move_creature
from adventure.model.stage import Context, Stage
from adventure.model.terms import (
    HERE,
    IT,
    PLAYER,
    AnyRoom,
    Arg,
    Beyond,
    Computed,
    Const,
    Expression,
    Get,
    Term,
    Unknown,
    place_of,
)
from adventure.model.things import Thing
from adventure.model.verbs import WORDS, ThingSlot, Verb
from adventure.model.world import World
from adventure.runtime.play import Play
from adventure.schema.shapes import Field, Number
from adventure.schema.strings import nearest, quoted

CREATURE = ThingSlot(is_a(IT, "is_creature"))
_FULL = "full"
_LEFT = Message("left", "{who.the} goes {direction}.")
_CAME = Message("came", "{who.the} comes in.")
_VANISHED = Message("left_somehow", "{who.the} leaves.")
_NO_SPACE = Message("room_full", "That room is full: there is no space for you.")
_BLANK = Message("order_unknown", "{it.the} looks blank. {advice}")


def orders(order: str) -> str:
    return f"CREATURE:{order}; tell|ask|order CREATURE to {order}"


def must_be_creature(thing: Term[Thing]) -> Effect:
    requirements = steps(
        Require(~Same(IT, PLAYER), Message("talking_to_self", "Talking to yourself gets you nowhere.")),
        Require(~is_a(IT, "is_item"), Message("not_a_listener", "{it.the} {it.is} not much of a listener.")),
    )
    return With((thing,), requirements)


def has_no_space(room: Term[object], coming: int = 1) -> Condition:
    return Defined(_FULL, (room, Const(coming)))


def creatures_in(play: Context, room: RoomId) -> list[Thing]:
    creatures = []
    for thing in play.state.contents(room):
        if thing.kind == "item":
            break
        creatures.append(thing)
    return creatures


def dice_of(creature: Thing) -> str:
    return f"walk {creature.id}"


def _tell_of_move(play: Context, creature: Thing, to: RoomId, direction: str = "") -> None:
    here = play.state.here
    room = play.state.get(PLACE, creature)
    if here == room != to:
        direction = direction or next((way for way in exits_here(play) if play.world.graph.exits(here)[way] == to), "")
        details = {"direction": direction} if direction else {}
        play.events.append(Notice(_LEFT if direction else _VANISHED, {"who": play.name(creature), **details}, "left"))
    elif here == to != room:
        play.events.append(Notice(_CAME, {"who": play.name(creature)}))


def seen_to_move(creature: Term[Thing], to: Term[object]) -> Effect:
    return steps(With((creature, to), Show(_tell_of_move)), move_creature(creature, to))


def walk_at_random(play: Context, creature: Thing) -> bool:
    """Take a passable exit to another room that has space, if there is one."""
    room = play.state.get(PLACE, creature)
    assert isinstance(room, RoomId)
    ways_out = [
        (way, to)
        for way, to in play.world.graph.exits(room).items()
        if to != room and is_passable(play, room, way) and not play.definitions[_FULL].holds(play, (to, 1))
    ]
    if ways_out:
        direction, to = ways_out[play.roll(dice_of(creature), len(ways_out))]
        if play.observed:
            _tell_of_move(play, creature, to, direction)
        play.routines[MOVE_CREATURE].run(play, (creature, to, room))
    return bool(ways_out)


def random_walks(creatures: list[Thing]) -> tuple[tuple[Expression, ...], tuple[Effect, ...]]:
    """For declarations: what `walk_at_random` reads, and what it may do, for these creatures."""
    anyone = Unknown[Thing](frozenset(creatures))
    dice = Get(DRAWS, Unknown(frozenset(map(dice_of, creatures))))
    reads = place_of(anyone), dice, PASSABILITY, has_no_space(Unknown())
    return reads, (Add(dice, Const(1)), move_creature(anyone, AnyRoom()))


def _is_shown_exit(play: Context, creature: Thing, direction: str) -> bool:
    return direction in exits_here(play)


def _can_get_through(play: Context, creature: Thing, direction: str) -> bool:
    return is_passable(play, play.state.here, direction)


def _complain(play: Context, creature: Thing, direction: str) -> None:
    react(play, creature, pleased=False)


def _blank_look(play: Context, creature: Thing, words: str) -> str:
    orders = ["clean", "dirty"] if not play.world.derived(_is_never_cleaned) else []
    match = nearest(words, [*orders, *exits_here(play)], 0.7)
    advice = (
        "The orders are clean, dirty and the exits." if bool(orders) and not play.world.derived(_has_own_orders) else ""
    )
    advice = f"Did you mean '{play.label(creature)}:{match}'?" if match else advice
    return play.world.say(_BLANK, it=play.name(creature), advice=advice).strip()


def _has_own_orders(world: Stage) -> bool:
    return isinstance(world, World) and "order" in world.vocabulary


def _is_never_cleaned(world: Stage) -> bool:
    return isinstance(world, World) and "order clean" in world.unused_verbs


_THERE = Beyond(Arg[str](1))
SEND = Verb(
    "send",
    orders("[go|walk|move] DIRECTION") + "; send CREATURE DIRECTION",
    "Send a creature through an exit",
    [CREATURE, DIRECTION],
    requires=[
        must_be_creature(IT),
        Require(
            ~equals(_THERE, None) & NativeTest(_is_shown_exit, (HERE, PASSABILITY)),
            Message("no_way_for_creature", "There is no such way for {it.the} to go."),
        ),
        Require(~has_trait(IT, "fixed"), Message("will_not_leave", "{it.the} will not leave.")),
        Require(
            NativeTest(_can_get_through, (HERE, PASSABILITY)),
            Message("cannot_get_through", "{it.the} can't get through that way."),
        ),
    ],
    effects=[
        If(
            ~Same(_THERE, HERE) & has_no_space(_THERE),
            steps(
                report("crowded", "{who.the} finds no space that way, and complains.", who=IT),
                Native(_complain, (), (REACTION,)),
            ),
            steps(report(_LEFT.name, _LEFT.template, who=IT, direction=Arg(1)), move_creature(IT, _THERE)),
        )
    ],
)
ORDER = Verb(
    "order",
    orders("WORDS"),
    "Give an order",
    [CREATURE, WORDS],
    requires=[must_be_creature(IT), refuse(Computed(_blank_look))],
    ruled=[must_be_creature(IT)],
    idle=True,
)


class Creatures(Mechanic):
    fields = {
        "world": {"capacity": Field(Number(1), "How many creatures a room holds, the player included (10)")},
        "room": {"capacity": Field(Number(1), "How many creatures this room holds")},
    }
    verbs = (SEND, ORDER)
    universal = True

    def __init__(self, usual: int, capacities: dict[RoomId, int], introduce_player: bool) -> None:
        self.usual = usual
        self.capacities = capacities
        self.introduce_player = introduce_player

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world, creatures = builder.world, builder.creatures
        world.definitions[_FULL] = NEVER
        if world.player not in builder.things and not creatures:
            return None
        capacities = {room: entry["capacity"] for room, entry in builder.rooms.items() if "capacity" in entry}
        mechanic = cls(builder.entry.get("capacity", 10), capacities, world.player in builder.things)
        mechanic._check_start(builder)
        if len(creatures) >= min([mechanic.usual, *capacities.values()]):
            reads = HERE, place_of(Unknown(frozenset(creatures)))
            world.definitions[_FULL] = NativeTest(mechanic._is_full, reads)
            builder.on(DEPARTING, Require(Same(DESTINATION, HERE) | ~has_no_space(DESTINATION), _NO_SPACE))
        world.describers.append(mechanic._describe)
        return mechanic

    def _check_start(self, builder: WorldBuilder) -> None:
        world = builder.world
        play = Play(builder.world)
        for room in world.contents:
            if isinstance(room, RoomId):
                count = self._occupants(play, room)
                capacity = self.capacities.get(room, self.usual)
                if count > capacity:
                    at = builder.rooms[room].node if room in builder.rooms else builder.entry.node
                    message = f"{quoted(world.graph.label(room))} starts with {count} creatures, but holds {capacity}"
                    builder.report.error(at, "overfull-room", message + "; move some, or raise 'capacity'")

    def _occupants(self, play: Context, room: RoomId) -> int:
        return len(creatures_in(play, room)) + (play.state.here == room)

    def _is_full(self, play: Context, room: RoomId, coming: int) -> bool:
        spaces = self.capacities.get(room, self.usual) - coming
        return len(play.state.contents(room)) >= spaces and self._occupants(play, room) > spaces

    def _describe(self, play: Context, room: RoomView) -> None:
        is_introduced = self.introduce_player and room.full
        if not (is_introduced or play.state.contents(play.state.here)):
            return
        if present := creatures_in(play, play.state.here) + ([play.player] if is_introduced else []):
            room.creatures = [
                {"name": play.name(each), "type": each.kind, "description": description_of(play, each)}
                for each in present
            ]
