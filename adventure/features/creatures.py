"""Animals and NPCs: who is here, how many a room holds, and sending them away."""

from __future__ import annotations

from typing import Self

from adventure.engine.commands import WORDS, Command, Refusal, ThingSlot
from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.graph import RoomId
from adventure.engine.play import Play
from adventure.engine.things import Thing
from adventure.features.movement import DIRECTION, exits_here
from adventure.features.prose import description_of
from adventure.features.respect import react
from adventure.features.ways import is_passable
from adventure.format.shapes import Field, Number
from adventure.format.strings import nearest, quoted


def is_creature(play: Play, thing: Thing) -> bool:
    return thing.is_creature


def creatures_in(play: Play, room: RoomId) -> list[Thing]:
    creatures = []
    for thing in play.state.contents(room):
        if thing.kind == "item":
            break
        creatures.append(thing)
    return creatures


def is_full(play: Play, room: RoomId, coming: int = 1) -> bool:
    feature = play.world.feature(Creatures)
    return feature is not None and feature.is_full(play, room, coming)


def require_creature(play: Play, thing: Thing) -> None:
    if thing is play.player:
        raise Refusal("Talking to yourself gets you nowhere.")
    if thing.kind == "item":
        raise Refusal(f"{thing.name.the} {thing.name.is_} not much of a listener.")


def walk(play: Play, creature: Thing, direction: str) -> None:
    origin = play.state.get(creature, "place")
    to = play.world.graph.exits(origin)[direction]
    if play.state.here == origin:
        play.emit("left", who=creature.name, direction=direction)
    elif play.state.here == to:
        play.emit("came", who=creature.name)
    play.move(creature, to)


def walk_at_random(play: Play, creature: Thing) -> bool:
    """Take a passable exit to another room that has space, if there is one."""
    room = play.state.get(creature, "place")
    exits = play.world.graph.exits(room).items()
    ways_out = [way for way, to in exits if to != room and is_passable(play, room, way) and not is_full(play, to)]
    if ways_out:
        walk(play, creature, ways_out[play.roll(f"walk {creature.id}", len(ways_out))])
    return bool(ways_out)


def send(play: Play, creature: Thing, direction: str) -> None:
    require_creature(play, creature)
    here, who = play.state.here, creature.name.the
    if direction not in exits_here(play):
        raise Refusal(f"There is no such way for {who} to go.")
    if "fixed" in creature.traits:
        raise Refusal(f"{who} will not leave.")
    if not is_passable(play, here, direction):
        raise Refusal(f"{who} can't get through that way.")
    to = play.world.graph.exits(here)[direction]
    if to != here and is_full(play, to):
        play.emit("crowded", who=creature.name)
        react(play, creature, pleased=False)
    else:
        walk(play, creature, direction)


def ignore_order(play: Play, creature: Thing, words: str) -> None:
    require_creature(play, creature)
    match = nearest(words, ["clean", "dirty", *exits_here(play)], 0.7)
    advice = f"Did you mean '{creature.label}:{match}'?" if match else "The orders are clean, dirty and the exits."
    raise Refusal(f"{creature.name.the} looks blank. {advice}")


CREATURE = ThingSlot(is_creature)


def orders(order: str) -> str:
    return f"CREATURE:{order}; tell|ask|order CREATURE to {order}"


class Creatures(Feature):
    fields = {
        "world": {"capacity": Field(Number(1), "How many creatures a room holds, the player included (10)")},
        "room": {"capacity": Field(Number(1), "How many creatures this room holds")},
    }
    universal = True
    commands = (
        Command(
            "send",
            send,
            orders("[go|walk|move] DIRECTION") + "; send CREATURE DIRECTION",
            "Send a creature through an exit",
            CREATURE,
            DIRECTION,
        ),
        Command("order", ignore_order, orders("WORDS"), "Give an order", CREATURE, WORDS, idle=True),
    )
    wording = {
        "left": "{who.the} goes {direction}.",
        "came": "{who.the} comes in.",
        "crowded": "{who.the} finds no space that way, and complains.",
    }

    def __init__(self, usual: int, capacities: dict[RoomId, int], introduce_player: bool) -> None:
        self.usual, self.capacities, self.introduce_player = usual, capacities, introduce_player

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        world = draft.world
        if world.player not in draft.things and all(thing.kind == "item" for thing in world.things):
            return None
        capacities = {room: entry["capacity"] for room, entry in draft.rooms.items() if "capacity" in entry}
        feature, play = cls(draft.entry.get("capacity", 10), capacities, world.player in draft.things), Play(world)
        for room in world.contents:
            if isinstance(room, str | int):
                count, capacity = feature.occupants(play, room), capacities.get(room, feature.usual)
                if count > capacity:
                    at = draft.rooms[room].node if room in draft.rooms else draft.entry.node
                    message = f"{quoted(world.graph.label(room))} starts with {count} creatures, but holds {capacity}"
                    draft.report.error(at, "overfull-room", message + "; move some, or raise 'capacity'")
        return feature

    def occupants(self, play: Play, room: RoomId) -> int:
        return len(creatures_in(play, room)) + (play.state.here == room)

    def is_full(self, play: Play, room: RoomId, coming: int = 1) -> bool:
        most = self.capacities.get(room, self.usual) - coming
        return len(play.state.contents(room)) >= most and self.occupants(play, room) > most

    def before_exit(self, play: Play, direction: str) -> bool:
        here = play.state.here
        to = play.world.graph.exits(here).get(direction, here)
        if self.is_full(play, to) and to != here:
            raise Refusal("That room is full: there is no space for you.")
        return False

    def describe(self, play: Play, room: Event) -> None:
        present = creatures_in(play, play.state.here)
        if room["full"] and self.introduce_player:
            present.append(play.player)
        if present:
            room["creatures"] = [
                {"name": each.name, "type": each.kind, "description": description_of(play, each)} for each in present
            ]
