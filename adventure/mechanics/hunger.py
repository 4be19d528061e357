"""The rat's game: life runs out by the hour, food restores it and poison ends it."""

from functools import partial
from typing import Self

from adventure.model.builder import Mechanic, WorldBuilder
from adventure.model.conditions import NEVER, AtLeast, draws, is_set
from adventure.model.effects import Add, Case, End, FirstOf, If, Native, Set, report
from adventure.model.events import Ending, Message, Notice, RoomView
from adventure.model.graph import RoomId
from adventure.model.properties import GAME, NUMBER, Property, Sort, Variable
from adventure.model.routines import EACH_TURN, JUDGING, STARTING, TURNS
from adventure.model.stage import Args, Context
from adventure.model.terms import HERE, Arg, Const, Get, Unknown
from adventure.schema.nodes import Entry
from adventure.schema.shapes import TEXT, Field, Number, Record
from adventure.schema.strings import counted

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
GLOB = Property[int, tuple[RoomId, int] | None]("glob", None, values=Sort.CELL_AND_SIZE)
_POISONED = Property[str, bool]("poisoned", False, transient=True)
LIFE = Variable(NUMBER, "life")
_LIFE = Get(NUMBER, Const("life"))
_GLOBS = Get(GLOB, Unknown())
_FEED = Add(_LIFE, Arg[int](0))
_FED = Message("fed", "You eat a glob of food (+{life} life).")
_SURVIVED = Message("survived", "You have survived {hours}. You win!")
_DIED = Message("died", "{death} Cause: {cause}. Hours survived: {hours}.")


class _Fate(End):
    """An ending that tells the hours, and any cause of death."""

    death: str = ""
    cause: str = ""

    def run(self, play: Context, args: Args) -> None:
        hours = TURNS.value(play, args)
        say = play.world.say
        if self.cause:
            text = say(_DIED, death=self.death, cause=self.cause, hours=hours)
            play.end(Ending(self.status, text, cause=self.cause, hours=hours))
        else:
            play.end(Ending(self.status, say(_SURVIVED, hours=counted(hours, "hour")), hours=hours))


class Hunger(Mechanic):
    fields = {"world": {"hunger": Field(HUNGER, "Life that runs out, with globs of food and poison")}}

    def __init__(self, settings: Entry) -> None:
        self.life: int = settings.get("life", 30)
        self.max_life: int | None = settings.get("max_life")
        self.globs = range(settings.get("globs", 6))
        self.poison: int = settings.get("poison", 20)
        self.sizes: int = settings.get("sizes", 3)
        self.food: int = settings.get("food", 5)
        self.reach: int = settings.get("reach", 0)
        self.tick_ms: int | None = settings.get("tick")
        self.survive: int | None = settings.get("survive")
        #: Whether lasting as long as possible is the aim.
        self.is_endurance = "survive" in settings

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        if (settings := builder.entry.get("hunger")) is None:
            return None
        hunger = cls(settings)
        hunger.is_endurance |= builder.entry.keys().isdisjoint({"goal", "rules", "maze"})
        if hunger.max_life and hunger.life > hunger.max_life:
            builder.report.error(builder.entry.at("hunger"), "bad-bounds", "'life' is more than 'max_life'")
        builder.world.add_number("life", hunger.life, 0, hunger.max_life or 10**15, shown=True)
        builder.declare(GLOB).update(dict.fromkeys(hunger.globs))
        builder.world.describers.append(hunger._describe)

        die = partial(_Fate, "lost", _DIED, settings.get("death", "The rat died."))
        reads = (HERE, _GLOBS, draws("globs"))
        scattering = (Set(_GLOBS, Unknown()), Add(draws("globs"), Const(1)))
        eating = Add(_LIFE, Unknown()), Set(Get(_POISONED, Const(GAME)), Const(True))
        builder.on(STARTING, Native(hunger._scatter, reads, scattering))
        builder.on(EACH_TURN, Add(_LIFE, Const(-1)))
        if hunger.globs:
            builder.on(EACH_TURN, Native(hunger._eat, reads, (*eating, *scattering)))
            builder.on(EACH_TURN, If(is_set(_POISONED, Const(GAME)), die("poison")))
        survived = AtLeast(TURNS, Const(hunger.survive)) if hunger.survive else NEVER
        fates = [Case(~AtLeast(_LIFE, Const(1)), die("starvation")), Case(survived, _Fate("won", _SURVIVED))]
        builder.on(JUDGING, FirstOf(fates, report("life", "Hour {hour}. Life: {life}.", hour=TURNS, life=_LIFE)))
        return hunger

    def lying(self, play: Context) -> dict[RoomId, int]:
        """The size of the glob in each cell that has one."""
        lumps = play.state.values[GLOB]
        return dict([lumps[glob] for glob in self.globs if lumps[glob]])

    def _scatter(self, play: Context) -> None:
        for glob in self.globs:
            self._replace(play, glob)

    def _replace(self, play: Context, glob: int) -> None:
        play.state.set(GLOB, glob, None)
        roll = partial(play.roll, "globs")
        graph = play.world.graph
        # Never within reach, or fresh poison would kill a rat that did nothing wrong.
        taken = {None, *self.lying(play), *self._within_reach(play)}
        tries = (graph.pick(roll) for _ in range(30))
        cell = next((cell for cell in tries if cell not in taken), None)
        if cell is None:
            cell = next((cell for cell in graph.ids() if cell not in taken), None)
        if cell is not None:
            play.state.set(GLOB, glob, (cell, POISON if roll(100) < self.poison else 1 + roll(self.sizes)))

    def _within_reach(self, play: Context) -> set[RoomId]:
        cells = {play.state.here}
        for _ in range(self.reach):
            cells.update([beyond for cell in cells for beyond in play.world.graph.exits(cell).values()])
        return cells

    def _eat(self, play: Context) -> None:
        near, lumps = self._within_reach(play), play.state.values[GLOB]
        for glob in self.globs:
            cell, size = lumps[glob] or (None, 0)
            if cell in near:
                _FEED.run(play, (-(10**15) if size == POISON else size * self.food,))
                if size == POISON:
                    play.state.set(_POISONED, GAME, True)
                else:
                    play.events.append(Notice(_FED, {"size": size, "life": size * self.food}))
                return self._replace(play, glob)

    def _describe(self, play: Context, room: RoomView) -> None:
        if room.full:
            lying = self.lying(play).items()
            label = play.world.graph.label
            globs = [f"{f'food {size}' if size else 'poison'} at {label(cell)}" for cell, size in lying]
            room.notes = [*room.notes, f"Globs: {'; '.join(globs) or 'none'}."]
