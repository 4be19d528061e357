"""A game with the commands that are about it: undo, the map, the score, help and the rest."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from adventure import limits
from adventure.mechanics.exits import exits_sentence
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.questions import put_again
from adventure.mechanics.score import standing
from adventure.model.events import BYLINE, Refusal
from adventure.model.properties import GAME, STATUS
from adventure.model.stage import Context
from adventure.model.verbs import WORDS, WordSlot, usage_parts
from adventure.model.world import World
from adventure.session.conversation import Conversation, MetaCommand
from adventure.session.help import show_help
from adventure.session.travel import find, go_back, go_to, known_places


def show_whereabouts(game: Conversation) -> None:
    """It changes nothing, not even how often a text has been shown."""
    play, writes = game.play, len(game.play.state.journal)
    if view := game.world.mechanic(GridView):
        view.show(play)
    else:
        play.describe()
    put_again(play)
    play.state.rollback(writes)


def undo(game: Conversation) -> None:
    if not game.undo():
        beyond = f" The limit is {limits.UNDO_TURNS:,} turns." if game.play.number("turns") else ""
        raise Refusal(f"There is nothing more to undo.{beyond}")
    game.play.tell("undone", f"Undone: back to turn {game.play.number('turns')}.")
    show_whereabouts(game)


def restart(game: Conversation) -> None:
    game.branch()
    game.play.tell("restarted", "Starting again.")
    game.play.begin(game.seed)


def leave(game: Conversation) -> None:
    game.play.state.set(STATUS, GAME, "quit")
    game.play.tell("quit", "Goodbye")


def show_map(game: Conversation) -> None:
    from adventure.render.maps import explored_map

    if game.world.mechanic(GridView):
        show_whereabouts(game)
    else:
        game.play.tell("map", explored_map(game.play, game.narrator.window))


def show_exits(game: Conversation) -> None:
    game.play.tell("said", exits_sentence(game.play, was_asked_for=True))


def show_score(game: Conversation) -> None:
    game.play.tell("said", standing(game.play, game.world))


def show_about(game: Conversation) -> None:
    world = game.world
    credit = " ".join(filter(None, (world.title, world.author and world.say(BYLINE, author=world.author))))
    game.play.tell("said", "\n\n".join(filter(None, (credit, world.about))) or "This world says nothing about itself.")


def set_brief(brief: bool, game: Conversation) -> None:
    game.play.brief = brief
    manner = "Rooms that you have seen will be described briefly; 'look' gives the rest."
    game.play.tell("said", manner if brief else "Rooms will be described in full.")


def show_seed(game: Conversation) -> None:
    game.play.tell("said", f"The seed is {game.seed}. To meet the same luck again, start with --seed {game.seed}.")


def call_service(name: str, game: Conversation, *args: str) -> None:
    if name not in game.services:
        raise Refusal(f"'{name}' is not available here.")
    game.services[name](*args)


def service(name: str, patterns: str, summary: str, *slots: WordSlot) -> MetaCommand:
    return MetaCommand(name, partial(call_service, name), patterns, summary, *slots)


def help_topics(play: Context) -> list[str]:
    world = play.world
    assert isinstance(world, World)
    commands = [each for each in (*world.verbs.values(), *META_COMMANDS) if not each.idle]
    verbs = (usage_parts(each.forms[0])[0] for each in commands if each.name not in world.unused_verbs)
    return [verb for verb in dict.fromkeys(verbs) if verb.islower()]


_NAME = WordSlot(verbatim=True)
META_COMMANDS: tuple[MetaCommand, ...] = (
    MetaCommand("go to", go_to, "go|walk|return [back] to ROOM", "Walk to a room you know", WordSlot(known_places)),
    MetaCommand("go back", go_back, "go|walk back; back|return", "Walk to the room you were last in", idle=True),
    MetaCommand("find", find, "find THING; where is|are THING", "Recall where you last saw it", WORDS),
    MetaCommand("map", show_map, "map", "Draw the rooms you have seen"),
    MetaCommand("exits", show_exits, "exits", "List the ways out", idle=True),
    MetaCommand("score", show_score, "score|status|stats|respect", "Show how you are doing"),
    MetaCommand("about", show_about, "about|credits|info", "Say who wrote this world", idle=True),
    MetaCommand("brief", partial(set_brief, True), "brief", "Describe rooms briefly after the first visit", idle=True),
    MetaCommand("verbose", partial(set_brief, False), "verbose", "Describe rooms in full every time", idle=True),
    service("hint", "hint|hints", "Get a nudge; ask again for the next command"),
    MetaCommand("undo", undo, "undo", "Take back the last command"),
    service("save", "save NAME; save", "Save the game; the name is optional", _NAME),
    service("restore", "restore NAME; restore", "Go back to a save", _NAME),
    service("saves", "saves", "List this world's saves"),
    MetaCommand("restart", restart, "restart", "Start again ('undo' takes even this back)"),
    service("live", "live", "Play full screen, with single keys and arrows"),
    MetaCommand("seed", show_seed, "seed", "Show the number that decides this game's luck"),
    MetaCommand(
        "help",
        show_help,
        "help COMMAND; help|commands",
        "List commands, or explain one",
        WordSlot(help_topics),
    ),
    MetaCommand("quit", leave, "quit|exit|q", "Leave the game ('exit' does too)"),
)


class Game(Conversation):
    meta_commands: Sequence[MetaCommand] = META_COMMANDS
