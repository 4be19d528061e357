"""Winning by holding things, by reaching a place, or both."""

from typing import Self

from adventure.mechanics.prose import PROSE, read_prose
from adventure.mechanics.whereabouts import has_any
from adventure.model.builder import LOCATION, Mechanic, WorldBuilder
from adventure.model.conditions import OneOf, all_of, any_of, is_set
from adventure.model.effects import End, If, Set, report
from adventure.model.events import Message
from adventure.model.graph import RoomId
from adventure.model.grid import Grid
from adventure.model.places import carried
from adventure.model.properties import GAME, Property
from adventure.model.routines import ENTERED, JUDGING
from adventure.model.selections import Selection
from adventure.model.terms import HERE, Const, Get
from adventure.model.things import Thing
from adventure.schema.shapes import REFERENCES, Field, Many, Record

GOAL = Record(
    "goal",
    {
        "collect": Field(REFERENCES, "Items that must all be held"),
        "reach": Field(Many(LOCATION), "A room or region to stand in, or any one of several"),
        "text": Field(PROSE, "What to say on winning"),
    },
)
LABYRINTH_ITEMS = {"S": "Spellbook", "P": "Potion", "W": "Wand"}
_JUST_ARRIVED = Property[str, bool]("just arrived", False, memory=True, transient=True)
_REACHED = Message("goal_reached", "You have reached your goal.")
_COLLECTED = Message("goal_collected", "You have all that you came for. You have won!")
_SPELL = Message("spell_cast", "You cast the escape spell, and you are free!")
_ESCAPED = Message("maze_escaped", "Way to go! You made it out of the maze!")
_LACKING = report("lacking", "This is the place, but you do not yet hold all that you need.")


def _choices(things: Selection[Thing]) -> list[tuple[Thing, ...]]:
    """One of each is needed."""
    return [(thing,) for thing in things.members] if things.every else [things.members]


def is_labyrinth(builder: WorldBuilder) -> bool:
    """Drawn as one; or else rooms in which its magic items, and nothing else, are collected on the way."""
    items = {thing.family.casefold() for thing in builder.world.things}
    is_collecting = builder.entry.get("pickup") == "automatic" and "maze" not in builder.entry
    return "labyrinth" in builder.entry or (is_collecting and items <= set(map(str.casefold, LABYRINTH_ITEMS.values())))


class Goal(Mechanic):
    fields = {"world": {"goal": Field(GOAL, "What wins the game")}}

    def __init__(self, needed: list[tuple[Thing, ...]], rooms: frozenset[RoomId]) -> None:
        self.needed, self.rooms = needed, rooms

    @classmethod
    def build(cls, builder: WorldBuilder) -> Self | None:
        entry = builder.entry.get("goal", {})
        graph = builder.world.graph
        rooms = [room for where in entry.get("reach", ()) for room in builder.region(where).members]
        needed = [choice for name in entry.get("collect", ()) for choice in _choices(builder.select(name))]
        message = _REACHED if rooms else _COLLECTED
        if not rooms and isinstance(graph, Grid) and (rooms := list(graph.ways_out())):
            message = _ESCAPED
        if "labyrinth" in builder.entry and not rooms and "collect" not in entry:
            needed = list(dict.fromkeys(tuple(copies) for copies in builder.families.values() if copies[0].portable))
        elif not rooms and "collect" not in entry:
            if "goal" in builder.entry and not entry.get("reach"):
                builder.report.error(builder.entry.at("goal"), "empty-goal", "a goal needs 'collect' or 'reach'")
            return None

        if message is _COLLECTED and is_labyrinth(builder) and _COLLECTED.name not in builder.world.say.replaced:
            message = _SPELL
        builder.world.declares_win = True
        has_all = all_of(
            has_any(copies) if copies[1:] else any_of(map(carried, map(Const, copies))) for copies in needed
        )
        win = End("won", read_prose(builder, entry["text"], entry.at("text")) if "text" in entry else message)
        there = OneOf(HERE, frozenset(rooms))
        if rooms and needed:
            builder.on(ENTERED, If(there, Set(Get(_JUST_ARRIVED, Const(GAME)), Const(True))))
            judging = If(there, If(has_all, win, If(is_set(_JUST_ARRIVED, Const(GAME)), _LACKING)))
        else:
            judging = If(there if rooms else has_all, win)
        builder.routines[JUDGING].insert(0, judging)  # a goal that is met comes before any loss in the same turn
        return cls(needed, frozenset(rooms))
