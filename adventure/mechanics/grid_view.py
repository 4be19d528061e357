"""A grid seen from above after every command, where a wall is something to bump into."""

from bisect import bisect_left
from collections.abc import Collection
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
from adventure.model.things import Place, Thing
from adventure.runtime.state import declaration_order
from adventure.schema.strings import fold

_FEW_THINGS = 30
_BUMP = report("bumped", "You are blocked by a wall in that direction.", direction=WAY)


Marks = dict[tuple[int, int], str]


class Picture(Event):
    """The narrator draws it, to fit its window. It holds only what has `moved`, and `others`: the player and globs."""

    kind = "view"

    def __init__(self, view: GridView, here: RoomId, moved: dict[Thing, Place], others: dict[RoomId, str]) -> None:
        self.view = view
        self.here = here
        self.moved = moved
        self.others = others
        self.centre = view.grid.address(here)

    def marks(self, rows: range | None = None, columns: range | None = None) -> Marks:
        """By row and column: all, or at least those in a window."""
        view = self.view
        things: Collection[Thing] = view.symbols
        if rows is not None and columns is not None and len(things) > _FEW_THINGS:
            starting = (thing for row in rows for thing in view.starting_in(row, columns))
            drawn = {thing for thing in (*starting, *self.moved) if thing in things}
            things = sorted(drawn, key=declaration_order, reverse=True)
        places = ((self.moved.get(thing, view.starts.get(thing)), view.symbols[thing]) for thing in things)
        marks: dict[RoomId, str] = {place: symbol for place, symbol in places if isinstance(place, int)}
        marks[self.here] = self.others[self.here]
        for cell, symbol in self.others.items():
            marks.setdefault(cell, symbol)
        cells = ((view.grid.address(cell), symbol) for cell, symbol in marks.items())
        return {(row, column): symbol for (row, column), symbol in cells}

    def data(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "centre": self.centre,
            "marks": [[*cell, mark] for cell, mark in self.marks().items()],
        }


def _describe(play: Context, room: RoomView) -> None:
    # The picture shows the cell; only `look` puts it into words as well.
    room.pictured = not room.full


class GridView(Mechanic):
    def __init__(self, grid: Grid, symbols: dict[Thing, str], starts: dict[Thing, Place]) -> None:
        self.grid = grid
        self.symbols = symbols
        self.starts = starts
        self._placed = sorted((cell, each.order, each) for each in symbols if isinstance(cell := starts.get(each), int))

    def starting_in(self, row: int, columns: range) -> list[Thing]:
        first, last = (
            bisect_left(self._placed, (self.grid.cell(row, each),)) for each in (columns.start, columns.stop)
        )
        return [thing for _, _, thing in self._placed[first:last]]

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        world = builder.world
        if "labyrinth" in builder.entry or not isinstance(world.graph, Grid):
            return None
        legend = {fold(name.value): symbol.value for symbol, name in builder.entry.get("legend", {}).items()}
        things = reversed(world.things)  # so that creatures are drawn over items
        symbols = {each: legend.get(fold(each.family), "$" if each.is_item else "&") for each in things}
        view = cls(world.graph, symbols, world.starting(PLACE))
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
        state = play.state
        others = {state.here: ARROWS[state.get(FACING, GAME)] if play.world.mechanic(Facing) else "@"}
        if hunger := play.world.mechanic(Hunger):
            for cell, size in hunger.lying(play).items():
                others.setdefault(cell, str(size) if size else "!")
        return Picture(self, state.here, dict(state.changed[PLACE]), others)
