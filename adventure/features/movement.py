"""Walking, looking and waiting."""

from adventure.engine.commands import Command, WordSlot
from adventure.engine.feature import Feature
from adventure.engine.graph import OPPOSITE
from adventure.engine.play import Play
from adventure.features.ways import no_such_exit, remember_walking, shown_exits


def exits_here(play: Play) -> list[str]:
    return shown_exits(play, play.state.here)


def go(play: Play, direction: str) -> None:
    for hook in play.hooks.before_exit:
        if hook(play, direction):
            return
    here, exits = play.state.here, play.world.graph.exits
    to = exits(here).get(direction)
    if to is None:
        raise no_such_exit(play)
    if exits(to).get(OPPOSITE.get(direction, "")) != here:
        remember_walking(play, direction)
    play.move(play.player, to)


def look(play: Play) -> None:
    play.describe(True)


def wait(play: Play) -> None:
    play.emit("waited")


DIRECTION = WordSlot(exits_here, direction=True)


class Movement(Feature):
    commands = (
        Command(
            "go",
            go,
            "go|walk|run|head|move|climb|crawl [back] [to|through] [the] DIRECTION; DIRECTION",
            "Take an exit; its name alone will do, or n, s, e, w, u, d",
            DIRECTION,
        ),
        Command("look", look, "look|l [around|about]; look|examine|x [at] [the] room", "Look around", free=True),
        Command("wait", wait, "wait|z", "Let a turn pass"),
    )
    wording = {"waited": "Time passes."}
