"""Lids, doors, locks and keys."""

from __future__ import annotations

from typing import Self

from adventure.engine.commands import Action, Command, Refusal, ThingSlot
from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.play import Play
from adventure.engine.scope import can_see, is_carried
from adventure.engine.things import Thing
from adventure.engine.world import THING
from adventure.features.items import IN_HAND
from adventure.features.looking import holdings, holdings_text
from adventure.features.memory import note_sights
from adventure.format.shapes import REFERENCE, Field


def can_open(play: Play, thing: Thing) -> bool:
    return bool(play.state.get(thing, "closed"))


def can_close(play: Play, thing: Thing) -> bool:
    return "openable" in thing.traits and not play.state.get(thing, "closed")


def can_unlock(play: Play, thing: Thing) -> bool:
    return bool(play.state.get(thing, "locked"))


def can_lock(play: Play, thing: Thing) -> bool:
    return bool(keys_of(play, thing)) and not play.state.get(thing, "locked")


def keys_of(play: Play, thing: Thing) -> tuple[Thing, ...]:
    openings = play.world.feature(Openings)
    return openings.keys.get(thing, ()) if openings else ()


def state_of(thing: Thing, state: str) -> str:
    return f"{thing.name.the} {thing.name.is_} {state}."


def open_(play: Play, thing: Thing) -> None:
    if not can_open(play, thing):
        raise Refusal(state_of(thing, "already open" if "openable" in thing.traits else "not something you can open"))
    if play.state.get(thing, "locked"):
        raise Refusal(state_of(thing, "locked"))
    play.state.set(thing, "closed", False)
    play.emit("opened", item=thing.name, holdings=holdings(play, [thing]) if play.observed else [])


def close(play: Play, thing: Thing) -> None:
    if not can_close(play, thing):
        raise Refusal(state_of(thing, "already closed" if can_open(play, thing) else "not something you can close"))
    note_sights(play)
    play.state.set(thing, "closed", True)
    play.emit("closed", item=thing.name)


def unlock(play: Play, thing: Thing, key: Thing | None = None) -> None:
    if not can_unlock(play, thing):
        raise Refusal(state_of(thing, "not locked"))
    turn_key(play, thing, key, "unlocked")


def lock(play: Play, thing: Thing, key: Thing | None = None) -> None:
    if not can_lock(play, thing):
        raise Refusal(state_of(thing, "already locked" if can_unlock(play, thing) else "not something you can lock"))
    if can_close(play, thing):
        raise Refusal(f"You will have to close {thing.name.the} first.")
    turn_key(play, thing, key, "locked")


def turn_key(play: Play, thing: Thing, key: Thing | None, outcome: str) -> None:
    if key is None:
        raise Refusal(f"You have no key that fits {thing.name.the}.")
    if key not in keys_of(play, thing):
        raise Refusal(f"{key.name.the} will not fit {thing.name.the}.")
    play.state.set(thing, "locked", outcome == "locked")
    play.emit(outcome, item=thing.name, key=key.name)


def with_key_in_hand(play: Play, name: str, thing: Thing) -> list[Action] | None:
    keys = [key for key in keys_of(play, thing) if is_carried(play, key) and can_see(play, key)]
    return [(play.world.commands[name], (thing, keys[0]))] if keys else None


def choose_key_to_unlock(play: Play, thing: Thing, key: Thing | None = None) -> list[Action] | None:
    return None if key else with_key_in_hand(play, "unlock", thing)


def choose_key_to_lock(play: Play, thing: Thing, key: Thing | None = None) -> list[Action] | None:
    return None if key else with_key_in_hand(play, "lock", thing)


def opened(event: Event) -> str:
    return "\n".join([f"You open {event['item'].the}.", *holdings_text(event["holdings"])])


class Openings(Feature):
    fields = {"item": {"key": Field(REFERENCE, "The item that locks and unlocks this one")}}
    universal = True
    commands = (
        Command("open", open_, "open [up] THING", "Open a door or a container", ThingSlot(can_open, many=True)),
        Command("close", close, "close|shut THING", "Close it", ThingSlot(can_close, many=True)),
        Command(
            "unlock",
            unlock,
            "unlock THING with|using KEY; unlock THING; open THING with|using KEY",
            "Unlock something; without 'with', the key in hand is used",
            ThingSlot(can_unlock),
            IN_HAND,
            redirect=choose_key_to_unlock,
        ),
        Command(
            "lock",
            lock,
            "lock THING with|using KEY; lock THING",
            "Lock it",
            ThingSlot(can_lock),
            IN_HAND,
            redirect=choose_key_to_lock,
        ),
    )
    wording = {
        "opened": opened,
        "closed": "You close {item.the}.",
        "unlocked": "You unlock {item.the} with {key.the}.",
        "locked": "You lock {item.the} with {key.the}.",
    }

    def __init__(self, keys: dict[Thing, tuple[Thing, ...]]) -> None:
        self.keys = keys

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        openable = [thing for thing in draft.world.things if "openable" in thing.traits]
        if not openable:
            return None
        draft.declare("closed", THING).update({thing: "open" not in thing.traits for thing in openable})
        draft.declare("locked", THING).update({thing: "locked" in thing.traits for thing in openable})
        keys = {thing: draft.family(draft.things[thing]["key"]) for thing in openable if "key" in draft.things[thing]}
        if not keys:
            draft.world.unused_commands |= {"lock", "unlock"}
        return cls(keys)
