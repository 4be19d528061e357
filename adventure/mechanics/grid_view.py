"""A grid seen from above after every command, where a wall is something to bump into."""

from __future__ import annotations

from typing import Self

from adventure.mechanics.exits import NO_EXIT, WAY
from adventure.mechanics.facing import ARROWS, FACING, Facing
from adventure.mechanics.hunger import Hunger
from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import OneOf
from adventure.model.effects import If, report, steps
from adventure.model.events import Event, RoomView
from adventure.model.graph import COMPASS, RoomId
from adventure.model.grid import Grid
from adventure.model.properties import GAME, PLACE
from adventure.model.stage import Context
from adventure.model.things import Thing
from adventure.schema.strings import fold

_BUMP = report("bumped", "You are blocked by a wall in that direction.", direction=WAY)


class Picture(Event):
    """The narrator draws it, to fit its window."""

    kind = "view"

    def __init__(self, centre: list[int], marks: dict[tuple[int, int], str]) -> None:
        self.centre, self.marks = centre, marks

    def data(self) -> dict[str, object]:
        return {"kind": self.kind, "centre": self.centre, "marks": [[*cell, mark] for cell, mark in self.marks.items()]}


def _describe(play: Context, room: RoomView) -> None:
    # The picture shows the cell; only `look` puts it into words as well.
    room.pictured = not room.full


class GridView(Mechanic):
    def __init__(self, grid: Grid, symbols: dict[Thing, str]) -> None:
        self.grid, self.symbols = grid, symbols

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        if "labyrinth" in builder.entry or not isinstance(world.graph, Grid):
            return None
        legend = {fold(name.value): symbol.value for symbol, name in builder.entry.get("legend", {}).items()}
        things = reversed(world.things)  # so that creatures are drawn over items
        view = cls(world.graph, {each: legend.get(fold(each.family), "$" if each.is_item else "&") for each in things})
        builder.routines[NO_EXIT] = [If(OneOf(WAY, frozenset(COMPASS)), _BUMP, steps(*builder.routines[NO_EXIT]))]
        if not world.mechanic(Facing):
            world.directions |= {
                "up": "north",
                "down": "south",
                "left": "west",
                "right": "east",
                "u": "north",
                "d": "south",
            }
        world.describers.append(_describe)
        world.epilogues.append(view.show)
        return view

    def show(self, play: Context) -> None:
        play.events.append(self.picture(play))

    def picture(self, play: Context) -> Picture:
        state, address = play.state, self.grid.address
        places = ((state.get(PLACE, thing), symbol) for thing, symbol in self.symbols.items())
        marks: dict[RoomId, str] = {place: symbol for place, symbol in places if isinstance(place, int)}
        marks[state.here] = ARROWS[state.get(FACING, GAME)] if play.world.mechanic(Facing) else "@"
        if hunger := play.world.mechanic(Hunger):
            for cell, size in hunger.lying(play).items():
                marks.setdefault(cell, str(size) if size else "!")
        cells = ((address(cell), symbol) for cell, symbol in marks.items())
        return Picture(address(state.here), {(row, column): symbol for (row, column), symbol in cells})
