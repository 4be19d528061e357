"""Winning by holding things, by reaching a place, or both."""

from __future__ import annotations

from typing import Self

from adventure.engine.draft import LOCATION, Draft
from adventure.engine.feature import Feature
from adventure.engine.graph import RoomId
from adventure.engine.grid import Grid
from adventure.engine.play import Play
from adventure.engine.scope import is_carried
from adventure.engine.things import Thing
from adventure.format.shapes import REFERENCES, TEXT, Field, Many, Record

GOAL = Record(
    "goal",
    {
        "collect": Field(REFERENCES, "Items that must all be held"),
        "reach": Field(Many(LOCATION), "A room to stand in, or any one of several"),
        "text": Field(TEXT, "What to say on winning"),
    },
)


class Goal(Feature):
    fields = {"world": {"goal": Field(GOAL, "What wins the game")}}
    wording = {"lacking": "This is the place, but you do not yet hold all that you need."}

    def __init__(self, needed: list[tuple[Thing, ...]], rooms: frozenset[RoomId], text: str) -> None:
        self.needed, self.rooms, self.text = needed, rooms, text

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        goal, graph = draft.entry.get("goal", {}), draft.world.graph
        rooms = [room for room in map(draft.room, goal.get("reach", ())) if room is not None]
        needed = [draft.family(name) for name in goal.get("collect", ())]
        text = "You have reached your goal." if rooms else "You cast the escape spell, and you are free!"
        if not rooms and isinstance(graph, Grid) and (rooms := list(graph.ways_out())):
            text = "Way to go! You made it out of the maze!"
        if "labyrinth" in draft.entry and not rooms and "collect" not in goal:
            needed = list(dict.fromkeys(tuple(copies) for copies in draft.families.values() if copies[0].portable))
        elif not rooms and "collect" not in goal:
            if "goal" in draft.entry and not goal.get("reach"):
                draft.report.error(draft.entry.at("goal"), "empty-goal", "a goal needs 'collect' or 'reach'")
            return None
        return cls(needed, frozenset(rooms), goal.get("text", text))

    def after_move(self, play: Play, who: Thing, origin: RoomId | None) -> None:
        if who is play.player and origin is not None and play.state.here in self.rooms:
            play.notes["arrived"] = True

    def judge(self, play: Play) -> None:
        if self.rooms and play.state.here not in self.rooms:
            return
        if all(any(is_carried(play, thing) for thing in copies) for copies in self.needed):
            play.end("won", self.text)
        elif self.rooms and "arrived" in play.notes:
            play.emit("lacking")
