"""Clean and dirty rooms, and what creatures make of them."""

from __future__ import annotations

from typing import Self

from adventure.engine.commands import Command, Refusal
from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.graph import RoomId
from adventure.engine.play import Play
from adventure.engine.things import Thing
from adventure.engine.world import ROOM
from adventure.features.conditions import CLEANLINESS
from adventure.features.creatures import CREATURE, creatures_in, orders, require_creature, walk_at_random
from adventure.features.respect import react
from adventure.format.shapes import Choice, Field

DISLIKES = {"animal": "dirty", "npc": "clean"}
_CLEAN = "clean|tidy|sweep|mop|scrub [up] [the|this] [room|floor]"
_DIRTY = "dirty|soil|mess [up] [the|this] [room|floor]"


def clean(play: Play, helper: Thing | None = None) -> None:
    change_room(play, "clean", helper)


def dirty(play: Play, helper: Thing | None = None) -> None:
    change_room(play, "dirty", helper)


def change_room(play: Play, towards: str, helper: Thing | None) -> None:
    if helper:
        require_creature(play, helper)
    here = play.state.here
    before = play.state.get(here, "state")
    if not before:
        raise Refusal("There is no need for that here.")
    if before == towards:
        raise Refusal(f"This room is already as {towards} as it gets.")
    after = towards if before == "half-dirty" else "half-dirty"
    play.state.set(here, "state", after)
    play.emit("cleaned" if towards == "clean" else "dirtied", who=helper.name if helper else None, state=after)
    present = creatures_in(play, here)
    for creature in present:
        react(play, creature, pleased=DISLIKES[creature.kind] != towards, ordered=creature is helper)
    for creature in present:
        if DISLIKES[creature.kind] == after and "fixed" not in creature.traits and not walk_at_random(play, creature):
            leave_through_ceiling(play, creature)


def leave_through_ceiling(play: Play, creature: Thing) -> None:
    play.emit("ceiling", who=creature.name)
    play.state.set(creature, "place", None)
    for witness in creatures_in(play, play.state.here):
        react(play, witness, pleased=False)


def worked(event: Event) -> str:
    verbs = ("clean", "cleans") if event["kind"] == "cleaned" else ("make a mess", "makes a mess")
    doing = f"{event['who'].the} {verbs[1]}" if event["who"] else f"You {verbs[0]}"
    return f"{doing}. The room is now {event['state']}."


def settled(event: Event) -> str:
    return f"{event['who'].the} {'tidies up' if event['was'] == 'dirty' else 'makes a mess'} on arriving."


class Cleaning(Feature):
    fields = {"room": {"state": Field(Choice("state", *CLEANLINESS), "How clean the room is")}}
    universal = True
    commands = (
        Command("clean", clean, _CLEAN, "Make this room one step cleaner: animals approve, people do not"),
        Command("dirty", dirty, f"{_DIRTY}; make [a] mess", "Make it one step dirtier: people approve, animals do not"),
        Command("order clean", clean, orders(_CLEAN), "Have a creature clean; its own reaction counts extra", CREATURE),
        Command("order dirty", dirty, orders(_DIRTY), "Have a creature make a mess, likewise", CREATURE),
    )
    wording = {
        "cleaned": worked,
        "dirtied": worked,
        "ceiling": "{who.the} has nowhere to go, and leaves through the ceiling.",
        "settled": settled,
    }

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        if not any("state" in entry for entry in draft.rooms.values()):
            return None
        states = draft.declare("state", ROOM, CLEANLINESS)
        states.update({room: entry.get("state", "clean") for room, entry in draft.rooms.items()})
        return cls()

    def after_move(self, play: Play, who: Thing, origin: RoomId | None) -> None:
        if who is not play.player:
            room = play.state.get(who, "place")
            if play.state.get(room, "state") == DISLIKES[who.kind]:
                play.state.set(room, "state", "half-dirty")
                if play.state.here in (origin, room):
                    play.emit("settled", who=who.name, was=DISLIKES[who.kind])

    def describe(self, play: Play, room: Event) -> None:
        room["state"] = play.state.get(play.state.here, "state")
