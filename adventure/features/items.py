"""Taking, dropping, putting, wearing and eating things."""

from __future__ import annotations

from typing import Any, Self

from adventure.engine.commands import Command, Refusal, Setback, ThingSlot
from adventure.engine.draft import Draft
from adventure.engine.feature import Feature
from adventure.engine.play import Play
from adventure.engine.scope import encloses, is_carried, is_held
from adventure.engine.things import Place, Thing
from adventure.engine.world import THING
from adventure.format.shapes import Field, Number


def relocate(play: Play, thing: Thing, place: Place) -> None:
    play.state.set(thing, "place", place)
    if place is not play.player:
        play.state.set(thing, "worn", False)


def let_go(play: Play, thing: Thing, place: Place) -> None:
    if is_worn(play, thing):
        play.first("take off", thing)
        if is_worn(play, thing):
            raise Setback("")
    relocate(play, thing, place)


def has_room(play: Play) -> bool:
    items = play.world.feature(Items)
    if items is None or items.limit is None:
        return True
    return sum(not play.state.get(thing, "worn") for thing in play.state.contents(play.player)) < items.limit


def owner(play: Play, thing: Thing) -> Thing | None:
    """The creature that has this thing, at any depth."""
    place = play.state.get(thing, "place")
    while isinstance(place, Thing) and place.kind == "item":
        place = play.state.get(place, "place")
    return place if isinstance(place, Thing) and place is not play.player else None


def preposition(holder: Thing) -> str:
    return "on" if "supporter" in holder.traits else "in"


def can_take(play: Play, thing: Thing) -> bool:
    return thing.portable and not is_held(play, thing) and not owner(play, thing)


def is_portable(play: Play, thing: Thing) -> bool:
    return thing.portable and not owner(play, thing)


def can_hold(play: Play, thing: Thing) -> bool:
    return thing.is_holder


def can_wear(play: Play, thing: Thing) -> bool:
    return "wearable" in thing.traits and not is_worn(play, thing)


def is_worn(play: Play, thing: Thing) -> bool:
    return bool(play.state.get(thing, "worn"))


def is_edible(play: Play, thing: Thing) -> bool:
    return "edible" in thing.traits


def take(play: Play, thing: Thing) -> None:
    name = thing.name
    if thing.kind != "item":
        raise Refusal("You are always with yourself." if thing is play.player else f"{name.the} would not like that.")
    if is_held(play, thing):
        raise Refusal(f"You already have {name.the}.")
    if not thing.portable:
        raise Refusal(f"You can't carry {name.the} away.")
    if keeper := owner(play, thing):
        raise Refusal(f"{keeper.name.the} will not part with {name.the}.")
    if not has_room(play):
        raise Refusal("Your hands are full. Drop something first.")
    relocate(play, thing, play.player)
    play.emit("took", item=name)


def drop(play: Play, thing: Thing) -> None:
    if not thing.portable or not is_carried(play, thing):
        raise Refusal(f"You are not carrying {thing.name.the}.")
    let_go(play, thing, play.state.here)
    play.emit("dropped", item=thing.name)


def put(play: Play, thing: Thing, holder: Thing) -> None:
    if not thing.portable:
        raise Refusal(f"You can't move {thing.name.the}.")
    if not can_hold(play, holder):
        raise Refusal(f"{holder.name.the} can't hold things.")
    if encloses(play, thing, holder):
        raise Refusal("You can't put something inside itself.")
    if play.state.get(holder, "closed"):
        raise Refusal(f"{holder.name.the} {holder.name.is_} closed.")
    let_go(play, thing, holder)
    play.emit("put", item=thing.name, relation=preposition(holder), holder=holder.name)


def wear(play: Play, thing: Thing) -> None:
    if not can_wear(play, thing) or not is_held(play, thing):
        raise Refusal(f"You {'are already wearing' if is_worn(play, thing) else 'cannot wear'} {thing.name.the}.")
    play.state.set(thing, "worn", True)
    play.emit("wore", item=thing.name)


def take_off(play: Play, thing: Thing) -> None:
    if can_take(play, thing):  # as in `remove the key`
        return play.first("take", thing)
    if not is_worn(play, thing):
        raise Refusal(f"You are not wearing {thing.name.the}.")
    if not has_room(play) and not play.notes.get("implicit"):
        raise Refusal("Your hands are full. Drop something first.")
    play.state.set(thing, "worn", False)
    play.emit("doffed", item=thing.name)


def eat(play: Play, thing: Thing) -> None:
    if not is_edible(play, thing):
        raise Refusal(f"{thing.name.the} {thing.name.is_} not for eating.")
    relocate(play, thing, None)
    play.emit("ate", item=thing.name)


class Put(Command):
    def spell(self, args: tuple[Any, ...]) -> str:
        return f"put {args[0].label} {preposition(args[1])} {args[1].label}"


IN_HAND = ThingSlot(is_portable, held=True)


class Items(Feature):
    fields = {"world": {"carry": Field(Number(0), "How many things the player can hold; worn ones do not count")}}
    universal = True
    commands = (
        Command(
            "take",
            take,
            "take|get|grab|pick|carry|hold|collect ITEM; pick|take up ITEM; pick|take|get ITEM up|out",
            "Pick something up",
            ThingSlot(can_take, many=True),
        ),
        Command(
            "drop",
            drop,
            "drop|discard|leave ITEM; put|set|lay down ITEM; put|set|lay ITEM down; "
            "drop|leave|put ITEM here; put ITEM on [the] floor|ground",
            "Put something down",
            ThingSlot(is_carried, many=True),
        ),
        Put(
            "put",
            put,
            "put|place|insert|hang|set|lay|drop|fit|load [up] ITEM [up|back] in|on|into|onto|inside|upon HOLDER",
            "Put something in or on something else",
            ThingSlot(is_portable, many=True, held=True),
            ThingSlot(can_hold),
        ),
        Command(
            "wear",
            wear,
            "wear|don ITEM; put on ITEM; put ITEM on",
            "Put on something to wear",
            ThingSlot(can_wear, many=True, held=True),
        ),
        Command(
            "take off",
            take_off,
            "take off ITEM; take ITEM off; remove|doff|shed ITEM",
            "Take off something worn",
            ThingSlot(is_worn, many=True),
        ),
        Command("eat", eat, "eat|bite|swallow ITEM", "Eat something", ThingSlot(is_edible, many=True, held=True)),
    )
    wording = {
        "took": "You take {item.the}.",
        "dropped": "You drop {item.the}.",
        "put": "You put {item.the} {relation} {holder.the}.",
        "wore": "You put on {item.the}.",
        "doffed": "You take off {item.the}.",
        "ate": "You eat {item.the}.",
    }

    def __init__(self, limit: int | None) -> None:
        self.limit = limit

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        world = draft.world
        if not any(thing.kind == "item" for thing in world.things):
            return None
        worn = draft.declare("worn", THING)
        for thing in world.things:
            if "wearable" in thing.traits:
                worn[thing] = "worn" in thing.traits
                if worn[thing] and world.initial["place"][thing] is not world.player:
                    draft.report.error(draft.things[thing].node, "not-held", "only what is in 'inventory' can be worn")
        if not draft.has_trait("wearable"):
            world.unused_commands |= {"wear", "take off"}
        if not draft.has_trait("edible"):
            world.unused_commands.add("eat")
        if not draft.has_trait("container", "supporter"):
            world.unused_commands.add("put")
        return cls(draft.entry.get("carry"))

    def intercept(self, play: Play, command: Command, args: tuple[Any, ...]) -> bool:
        for slot, thing in zip(command.slots, args, strict=False):
            if isinstance(slot, ThingSlot) and slot.held and thing.portable and not is_held(play, thing):
                play.first("take", thing)
                if not is_held(play, thing):
                    raise Setback("")
        return False
