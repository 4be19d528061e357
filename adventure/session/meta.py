"""Commands about the game, not in it. They run on the Game, take no turn, and are out of reach of rules."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from adventure import limits
from adventure.engine.commands import WORDS, Command, Refusal, WordSlot
from adventure.engine.state import GAME
from adventure.features.overhead import Overhead
from adventure.features.ways import exits_sentence
from adventure.format.strings import counted
from adventure.session.help import help_topics, show_help
from adventure.session.travel import find, go_back, go_to, known_places

if TYPE_CHECKING:
    from adventure.session.game import Game


def show_whereabouts(game: Game) -> None:
    play = game.play
    if overhead := game.world.feature(Overhead):
        overhead.conclude(play)
    else:
        play.describe()


def undo(game: Game) -> None:
    if not game.undo():
        beyond = f" The limit is {limits.UNDO_TURNS:,} turns." if game.play.number("turns") else ""
        raise Refusal(f"There is nothing more to undo.{beyond}")
    game.play.emit("undone", text=f"Undone: back to turn {game.play.number('turns')}.")
    show_whereabouts(game)


def restart(game: Game) -> None:
    game.branch()
    game.play.emit("restarted", text="Starting again.")
    game.play.begin(game.seed)


def leave(game: Game) -> None:
    game.play.state.set(GAME, "status", "quit")
    game.play.emit("quit", text="Goodbye")


def show_map(game: Game) -> None:
    from adventure.text.maps import explored_map

    if game.world.feature(Overhead):
        show_whereabouts(game)
    else:
        game.play.emit("map", text=explored_map(game.play, game.narrator.window))


def show_exits(game: Game) -> None:
    game.play.say(exits_sentence(game.play))


def show_score(game: Game) -> None:
    stats = [f"{name.capitalize()}: {game.play.number(name)}." for name in game.world.stats if name != "turns"]
    game.play.say(" ".join([*stats, f"You have taken {counted(game.play.number('turns'), 'turn')}."]))


def show_seed(game: Game) -> None:
    game.play.say(f"The seed is {game.seed}. To meet the same luck again, start with --seed {game.seed}.")


def call_service(name: str, game: Game, *args: Any) -> None:
    if name not in game.services:
        raise Refusal(f"'{name}' is not available here.")
    game.services[name](*args)


def service(name: str, patterns: str, summary: str, *slots: WordSlot) -> Command:
    return Command(name, partial(call_service, name), patterns, summary, *slots, meta=True)


_NAME = WordSlot(verbatim=True)
META_COMMANDS = (
    Command(
        "go to", go_to, "go|walk|return [back] to ROOM", "Walk to a room you know", WordSlot(known_places), meta=True
    ),
    Command("go back", go_back, "go|walk back; back|return", "Walk to the room you were last in", meta=True, idle=True),
    Command("find", find, "find THING; where is|are THING", "Recall where you last saw it", WORDS, meta=True),
    Command("map", show_map, "map", "Draw the rooms you have seen", meta=True),
    Command("exits", show_exits, "exits", "List the ways out", meta=True, idle=True),
    Command("score", show_score, "score|status|stats|respect", "Show how you are doing", meta=True),
    service("hint", "hint|hints", "Get a nudge; ask again for the next command"),
    Command("undo", undo, "undo", "Take back the last command", meta=True),
    service("save", "save NAME; save", "Save the game; the name is optional", _NAME),
    service("restore", "restore NAME; restore", "Go back to a save", _NAME),
    service("saves", "saves", "List this world's saves"),
    Command("restart", restart, "restart", "Start again ('undo' takes even this back)", meta=True),
    service("live", "live", "Play full screen, with single keys and arrows"),
    Command("seed", show_seed, "seed", "Show the number that decides this game's luck", meta=True),
    Command(
        "help",
        show_help,
        "help COMMAND; help|commands",
        "List commands, or explain one",
        WordSlot(help_topics),
        meta=True,
    ),
    Command("quit", leave, "quit|exit|q", "Leave the game ('exit' does too)", meta=True),
)
