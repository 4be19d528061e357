"""The rat's game: life runs out by the hour, food restores it and poison ends it."""

from __future__ import annotations

from functools import partial
from typing import Any, Self

from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.graph import RoomId
from adventure.engine.play import Play
from adventure.engine.world import CELL_AND_SIZE
from adventure.format.shapes import TEXT, Field, Number, Record
from adventure.format.strings import counted

POISON = 0  # in place of a size
HUNGER = Record(
    "hunger",
    {
        "life": Field(Number(1), "Hours of life at the start (30)"),
        "max_life": Field(Number(1), "Life never goes above this (no limit)"),
        "globs": Field(Number(0, 1000), "How many globs lie about at once (6)"),
        "poison": Field(Number(0, 100), "The percentage of new globs that are poison (20)"),
        "sizes": Field(Number(1, 9), "Food comes in sizes from 1 to this (3)"),
        "food": Field(Number(0, 10**6), "Hours of life for each unit of size (5)"),
        "reach": Field(Number(0, 20), "How many steps away a glob can be eaten (0: only in the same cell)"),
        "survive": Field(Number(1), "Living this many hours wins"),
        "tick": Field(Number(20, 60_000), "Milliseconds to an hour on the live screen; without it there is no timer"),
        "death": Field(TEXT, "What to say on dying (The rat died.)"),
    },
)


class Hunger(Feature):
    fields = {"world": {"hunger": Field(HUNGER, "Life that runs out, with globs of food and poison")}}
    wording = {"fed": "You eat a glob of food (+{life} life).", "life": "Hour {hour}. Life: {life}."}

    def __init__(self, settings: dict[str, Any]) -> None:
        self.life: int = settings.get("life", 30)
        self.max_life: int | None = settings.get("max_life")
        self.globs = range(settings.get("globs", 6))
        self.poison: int = settings.get("poison", 20)
        self.sizes: int = settings.get("sizes", 3)
        self.food: int = settings.get("food", 5)
        self.reach: int = settings.get("reach", 0)
        self.survive: int | None = settings.get("survive")
        self.tick_ms: int | None = settings.get("tick")
        self.death: str = settings.get("death", "The rat died.")

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        if "hunger" not in draft.entry:
            return None
        hunger = cls(draft.entry["hunger"])
        if hunger.max_life and hunger.life > hunger.max_life:
            draft.report.error(draft.entry.at("hunger"), "bad-bounds", "'life' is more than 'max_life'")
        draft.world.add_number("life", hunger.life, 0, hunger.max_life or 10**15, shown=True)
        draft.declare("glob", hunger.globs, CELL_AND_SIZE)
        return hunger

    def begin(self, play: Play) -> None:
        for glob in self.globs:
            self._replace(play, glob)

    def lying(self, play: Play) -> dict[RoomId, int]:
        """The size of the glob in each cell that has one."""
        return dict(lump for glob in self.globs if (lump := play.state.get(glob, "glob")))

    def _replace(self, play: Play, glob: int) -> None:
        play.state.set(glob, "glob", 0)
        roll, graph = partial(play.roll, "globs"), play.world.graph
        # Never within reach, or fresh poison would kill a rat that did nothing wrong.
        taken = {None, *self.lying(play), *self._within_reach(play)}
        tries = (graph.pick(roll) for _ in range(30))
        cell = next((cell for cell in tries if cell not in taken), None)
        if cell is None:
            cell = next((cell for cell in graph.ids() if cell not in taken), None)
        if cell is not None:
            play.state.set(glob, "glob", (cell, POISON if roll(100) < self.poison else 1 + roll(self.sizes)))

    def _within_reach(self, play: Play) -> set[RoomId]:
        cells = {play.state.here}
        for _ in range(self.reach):
            cells.update([beyond for cell in cells for beyond in play.world.graph.exits(cell).values()])
        return cells

    def tick(self, play: Play) -> None:
        play.add("life", -1)
        near = self._within_reach(play)
        for glob in self.globs:
            cell, size = play.state.get(glob, "glob") or (None, 0)
            if cell in near:
                if size == POISON:
                    play.set_number("life", 0)
                    self._die(play, "poison")
                else:
                    play.add("life", size * self.food)
                    play.emit("fed", size=size, life=size * self.food)
                self._replace(play, glob)
                break

    def judge(self, play: Play) -> None:
        hours, life = play.number("turns"), play.number("life")
        if life == 0:
            self._die(play, "starvation")
        elif self.survive and hours >= self.survive:
            play.end("won", f"You have survived {counted(hours, 'hour')}. You win!", hours=hours)
        else:
            play.emit("life", hour=hours, life=life)

    def _die(self, play: Play, cause: str) -> None:
        hours = play.number("turns")
        play.end("lost", f"{self.death} Cause: {cause}. Hours survived: {hours}.", cause=cause, hours=hours)

    def draw(self, play: Play, marks: dict[RoomId, str]) -> None:
        for cell, size in self.lying(play).items():
            marks.setdefault(cell, str(size) if size else "!")

    def describe(self, play: Play, room: Event) -> None:
        if room["full"]:
            lying = self.lying(play).items()
            globs = [
                f"{f'food {size}' if size else 'poison'} at {play.world.graph.label(cell)}" for cell, size in lying
            ]
            room.setdefault("notes", []).append(f"Globs: {'; '.join(globs) or 'none'}.")
