"""Seeing things: in a room, in the hand, and close up."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adventure.engine.commands import Command, ThingSlot
from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.play import Play
from adventure.engine.scope import exposed
from adventure.engine.things import Thing
from adventure.features.items import is_worn, preposition
from adventure.features.prose import description_of
from adventure.format.strings import listed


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


class Looking(Feature):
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
        Command("inventory", inventory, "inventory|i|inv; take inventory", "List what you carry", free=True),
    )
    wording = {"examined": examined, "inventory": carrying}

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        return cls() if any(thing.kind == "item" for thing in draft.world.things) else None

    def describe(self, play: Play, room: Event) -> None:
        if things := play.state.contents(play.state.here):
            room["items"] = [each.name for each in things if each.kind == "item" and "scenery" not in each.traits]
            if any(map(play.state.contents, things)):
                room["holdings"] = holdings(play, things)
