"""The grid maze: the player faces one way, turns and steps."""

from __future__ import annotations

from typing import Self

from adventure.engine.commands import Command
from adventure.engine.draft import Draft
from adventure.engine.feature import Event, Feature
from adventure.engine.graph import COMPASS, OPPOSITE, RoomId
from adventure.engine.play import Play
from adventure.engine.state import GAME

ARROWS = dict(zip(COMPASS, "^>v<", strict=True))


def turn(play: Play, quarters: int) -> None:
    facing = COMPASS[(COMPASS.index(play.state.get(GAME, "facing")) + quarters) % 4]
    play.state.set(GAME, "facing", facing)
    play.emit("turned", facing=facing)


def left(play: Play) -> None:
    turn(play, -1)


def right(play: Play) -> None:
    turn(play, 1)


def forward(play: Play) -> None:
    play.first("go", play.state.get(GAME, "facing"))


def back(play: Play) -> None:
    facing = play.state.get(GAME, "facing")
    play.first("go", OPPOSITE[facing])
    play.state.set(GAME, "facing", facing)


class Facing(Feature):
    commands = (
        Command("left", left, "left|l; turn left", "Turn left (L)"),
        Command("right", right, "right|r; turn right", "Turn right (R)"),
        Command("forward", forward, "forward|f; go|step forward", "Step forward (F)"),
        Command("back", back, "back|b|backward; go|step back|backward", "Step back (B)"),
    )
    wording = {"turned": ""}

    @classmethod
    def build(cls, draft: Draft) -> Self | None:
        if "maze" not in draft.entry:
            return None
        draft.declare("facing", (GAME,), COMPASS)[GAME] = draft.facing
        draft.world.prompt = "Next command (L, R, F, B or Q): "
        return cls()

    def before_exit(self, play: Play, direction: str) -> bool:
        if direction in ARROWS:
            play.state.set(GAME, "facing", direction)
        return False

    def describe(self, play: Play, room: Event) -> None:
        room["state"] = f"facing {play.state.get(GAME, 'facing')}"

    def draw(self, play: Play, marks: dict[RoomId, str]) -> None:
        marks[play.state.here] = ARROWS[play.state.get(GAME, "facing")]
