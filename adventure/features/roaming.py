"""Creatures that follow the player or wander."""

from __future__ import annotations

from typing import Self

from adventure.engine.draft import Draft
from adventure.engine.feature import Feature
from adventure.engine.graph import RoomId
from adventure.engine.play import Play
from adventure.engine.state import declaration_order
from adventure.engine.things import Thing
from adventure.engine.world import THING
from adventure.features.conditions import HABITS
from adventure.features.creatures import creatures_in, is_full, walk_at_random
from adventure.format.shapes import Choice, Field


class Roaming(Feature):
    fields = {
        "creature": {
            "moves": Field(
                Choice("habit", *HABITS, stays="stay", follows="follow", wanders="wander"),
                "Stay (unless sent or driven out), follow the player, or wander on one turn in two",
            )
        }
    }
    wording = {"followed": "{who.the} follows you."}

    def __init__(self, wanderers: list[Thing]) -> None:
        self.wanderers = wanderers

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        habits = draft.declare("moves", THING, HABITS)
        for thing, entry in draft.things.items():
            if thing.is_creature:
                habits[thing] = entry.get("moves", "stay")
        if not habits or ("rules" not in draft.entry and set(habits.values()) == {"stay"}):
            return None
        return cls([thing for thing, habit in habits.items() if habit == "wander"])

    def before_move(self, play: Play, who: Thing, to: RoomId) -> None:
        """Followers go in first, so that the room is described with them in it."""
        if who is play.player and to != play.state.here:
            for creature in creatures_in(play, play.state.here):
                if play.state.get(creature, "moves") == "follow" and not is_full(play, to, coming=2):
                    play.emit("followed", who=creature.name)
                    play.move(creature, to)

    def tick(self, play: Play) -> None:
        state = play.state
        for creature in sorted({*self.wanderers, *state.changed["moves"]}, key=declaration_order):
            wandering = state.get(creature, "moves") == "wander" and state.get(creature, "place") is not None
            if wandering and play.roll(f"walk {creature.id}", 2):
                walk_at_random(play, creature)
