"""A grid seen from above after every command, where a wall is something to bump into."""

from __future__ import annotations

from typing import Self

from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.graph import COMPASS, RoomId
from adventure.engine.play import Play
from adventure.engine.things import Thing
from adventure.format.strings import fold


class Overhead(Feature):
    wording = {"bumped": "You are blocked by a wall in that direction."}

    def __init__(self, symbols: dict[Thing, str]) -> None:
        self.symbols = symbols

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        if "maze" not in draft.entry and "cage" not in draft.entry:
            return None
        legend = {fold(name.value): symbol.value for symbol, name in draft.entry.get("legend", {}).items()}
        things = reversed(draft.world.things)  # so that creatures are drawn over items
        return cls({thing: legend.get(fold(thing.family), "$" if thing.kind == "item" else "&") for thing in things})

    def before_exit(self, play: Play, direction: str) -> bool:
        blocked = direction in COMPASS and direction not in play.world.graph.exits(play.state.here)
        if blocked:
            play.emit("bumped", direction=direction)
        return blocked

    def describe(self, play: Play, room: Event) -> None:
        # The picture shows the cell; only `look` puts it into words as well.
        room["pictured"] = not room["full"]

    def conclude(self, play: Play) -> None:
        play.events.append(self.view(play))

    def view(self, play: Play) -> Event:
        state, address = play.state, play.world.graph.address
        places = ((state.get(thing, "place"), symbol) for thing, symbol in self.symbols.items())
        marks: dict[RoomId, str] = {place: symbol for place, symbol in places if isinstance(place, int)}
        marks[state.here] = "@"
        for hook in play.hooks.draw:
            hook(play, marks)
        drawn = [[*address(cell), symbol] for cell, symbol in marks.items()]
        return {"kind": "view", "centre": address(state.here), "marks": drawn}
