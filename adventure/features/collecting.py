"""`pickup: automatic`: entering a room collects what lies in it."""

from __future__ import annotations

from contextlib import suppress
from typing import Self

from adventure.engine.commands import Setback
from adventure.engine.draft import Draft
from adventure.engine.feature import Feature
from adventure.engine.graph import RoomId
from adventure.engine.play import Play
from adventure.engine.scope import can_see
from adventure.engine.things import Thing
from adventure.features.items import can_take, has_room
from adventure.format.shapes import Choice, Field


class Collecting(Feature):
    fields = {
        "world": {"pickup": Field(Choice("pickup", "automatic", "manual"), "Whether entering a room takes its items")}
    }

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        default = "automatic" if "labyrinth" in draft.entry else "manual"
        return cls() if draft.entry.get("pickup", default) == "automatic" else None

    def after_move(self, play: Play, who: Thing, origin: RoomId | None) -> None:
        if who is not play.player:
            return
        # Taking something may set off a rule that moves the player again; that arrival waits its turn.
        play.notes["arrivals"] = play.notes.get("arrivals", 0) + 1
        if play.notes["arrivals"] == 1:
            while play.notes["arrivals"]:
                self._collect(play)
                play.notes["arrivals"] -= 1

    def _collect(self, play: Play) -> None:
        for thing in list(play.state.contents(play.state.here)):
            if can_take(play, thing) and has_room(play) and can_see(play, thing):
                with suppress(Setback):  # a rule may forbid taking it, but not arriving
                    play.first("take", thing)
