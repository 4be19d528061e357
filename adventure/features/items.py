"""Taking, dropping, putting, wearing, eating and examining things."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self

from adventure.engine.commands import Command, Refusal, Setback, ThingSlot
from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.play import Play
from adventure.engine.scope import encloses, exposed, is_carried, is_held
from adventure.engine.things import Place, Thing
from adventure.engine.world import THING
from adventure.features.prose import description_of
from adventure.format.shapes import Field, Number
from adventure.format.strings import listed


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


def holdings(play: Play, things: Iterable[Thing]) -> list[Event]:
    """What can be seen in, on or with each of these things, at any depth."""
    found = []
    for holder in exposed(play, things):
        names = [thing.name for thing in play.state.contents(holder) if "scenery" not in thing.traits]
        if names and not play.state.get(holder, "closed"):
            relation = "with" if holder.kind != "item" else preposition(holder)
            found.append({"holder": holder.name, "relation": relation, "items": names})
    return found


def holdings_text(found: Iterable[Event]) -> list[str]:
    lines = []
    for each in found:
        holder, names = each["holder"].the, listed([name.a for name in each["items"]])
        if each["relation"] == "with":
            lines.append(f"{holder[0].upper()}{holder[1:]} has {names}.")
        else:
            lines.append(f"{each['relation'].capitalize()} {holder} you see {names}.")
    return lines


def preposition(holder: Thing) -> str:
    return "on" if "supporter" in holder.traits else "in"


def can_take(play: Play, thing: Thing) -> bool:
    return thing.portable and not is_held(play, thing) and not owner(play, thing)


def is_portable(play: Play, thing: Thing) -> bool:
    return thing.portable and not owner(play, thing)


def can_hold(play: Play, thing: Thing) -> bool:
    return "container" in thing.traits or "supporter" in thing.traits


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


def condition_of(play: Play, thing: Thing) -> str:
    if "openable" in thing.traits:
        return "locked" if play.state.get(thing, "locked") else "closed" if play.state.get(thing, "closed") else "open"
    if "switchable" in thing.traits:
        return "on" if play.state.get(thing, "on") else "off"
    return "worn" if is_worn(play, thing) else ""


def examine(play: Play, thing: Thing) -> None:
    inside = [] if thing is play.player else holdings(play, [thing])
    state = condition_of(play, thing)
    play.emit("examined", item=thing.name, description=description_of(play, thing), state=state, holdings=inside)


def examined(event: Event) -> str:
    name, description = event["item"], event["description"]
    lines = [f"{description[0].upper()}{description[1:]}"] if description else []
    if event["state"]:
        lines.append(f"{'It is' if name.is_ == 'is' else 'They are'} {event['state']}.")
    return "\n".join(lines + holdings_text(event["holdings"])) or f"You see nothing special about {name.the}."


def inventory(play: Play) -> None:
    held = play.state.contents(play.player)
    items = [{"name": thing.name, "state": condition_of(play, thing)} for thing in held]
    play.emit("inventory", items=items, holdings=holdings(play, held))


def carrying(event: Event) -> str:
    names = [item["name"].a + (f" ({item['state']})" if item["state"] else "") for item in event["items"]]
    return "\n".join([f"You are carrying {listed(names) or 'nothing'}.", *holdings_text(event["holdings"])])


class Put(Command):
    def spell(self, args: tuple[Any, ...]) -> str:
        return f"put {args[0].label} {preposition(args[1])} {args[1].label}"


IN_HAND = ThingSlot(is_portable, held=True)


class Items(Feature):
    fields = {"world": {"carry": Field(Number(0), "How many things the player can hold; worn ones do not count")}}
    universal = True
    commands = (
        Command(
            "examine",
            examine,
            "examine|x|read|inspect|study|describe|check|view THING; look|l [at] THING",
            "Look closely at something, or read it",
            ThingSlot(many=True),
            free=True,
        ),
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
        Command("inventory", inventory, "inventory|i|inv; take inventory", "List what you carry", free=True),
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
        "examined": examined,
        "inventory": carrying,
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

    def describe(self, play: Play, room: Event) -> None:
        if things := play.state.contents(play.state.here):
            room["items"] = [each.name for each in things if each.kind == "item" and "scenery" not in each.traits]
            if any(map(play.state.contents, things)):
                room["holdings"] = holdings(play, things)
