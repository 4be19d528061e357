"""A game with the commands that are about it: undo, the map, the score, help and the rest."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from adventure import limits
from adventure.mechanics.exits import exits_here, exits_sentence
from adventure.mechanics.grid_view import GridView
from adventure.mechanics.score import standing
from adventure.mechanics.seats import SEAT
from adventure.model.events import BYLINE, Refusal
from adventure.model.properties import GAME, STATUS
from adventure.model.stage import Context
from adventure.model.verbs import A_NUMBER, WORDS, Action, WordSlot, usage_parts
from adventure.model.world import World
from adventure.parser.complaints import Puzzle
from adventure.parser.words import Words
from adventure.schema.strings import fold, quoted
from adventure.session.conversation import Conversation, MetaCommand
from adventure.session.services import service, show_whereabouts
from adventure.session.travel import find, go_back, go_to, known_places


def undo(game: Conversation, times: int = 1) -> None:
    if not times:
        raise Refusal("Give a number from 1 up, or none.")
    if not sum(game.undo() for _ in range(min(times, len(game.history)))):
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


def is_way_out(game: Conversation) -> bool:
    play = game.play
    return play.status == "playing" and ("out" in exits_here(play) or play.state.get(SEAT, GAME) is not None)


def go_out_or_leave(game: Conversation) -> None:
    if not is_way_out(game):
        leave(game)
    else:
        game.insist_on(game.interpreter.understand(game.phrasebook.read("get out")[0]))


def alias(game: Conversation, text: str = "") -> None:
    from adventure.parser.aliases import definition

    if text and game.line.split()[0].lower() != "alias":
        raise Refusal("Give an alias on a line of its own.")
    name, commands = definition(text) if text else ("", "")
    if commands:
        game.aliases[name] = commands
    if lines := [f"{each} = {game.aliases[each]}" for each in sorted(game.aliases) if name in ("", each)]:
        game.play.tell("said", "\n".join(lines))
    else:
        game.play.tell(
            "said", f"There is no {'such ' if name else ''}alias. Make one like this: 'alias gl get lamp; look'."
        )


def unalias(game: Conversation, text: str) -> None:
    if game.aliases.pop(fold(text).strip("{}"), None) is None:
        raise Refusal(f"There is no alias {quoted(text)}.")
    game.play.tell("said", f"{quoted(text)} is an alias no longer.")


def emote(game: Conversation, text: str) -> None:
    player = game.play.player
    (verb, space, rest) = text.partition(" ")
    if player.name == "yourself":
        verb = {"is": "are", "has": "have"}.get(verb) or re.sub(
            r"((?<=[sc]h|ss|.[ox])e|(?<!s))s$", "", re.sub(r"(?<=..)ies$", "y", verb)
        )
    who = "You" if player.name == "yourself" else game.play.name(player).The
    game.play.tell("said", f"{who} {verb}{space}{rest}" + "." * text[-1].isalnum())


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


def show_help(game: Conversation, topic: str = "") -> None:
    from adventure.session.help import help_on

    game.play.tell("help", help_on(game, topic))


def show_seed(game: Conversation) -> None:
    game.play.tell("said", f"The seed is {game.seed}. To meet the same luck again, start with --seed {game.seed}.")


def help_topics(play: Context) -> list[str]:
    world = play.world
    assert isinstance(world, World)
    commands = [each for each in (*world.verbs.values(), *META_COMMANDS) if not each.idle]
    verbs = (usage_parts(each.forms[0])[0] for each in commands if each.name not in world.unused_verbs)
    return [
        *(verb for verb in dict.fromkeys(verbs) if verb.islower()),
        "commands",
        "parser",
        "shortcuts",
        "keys",
        "rules",
    ]


_NAME = WordSlot(verbatim=True)
META_COMMANDS: tuple[MetaCommand, ...] = (
    MetaCommand(
        "go to",
        go_to,
        "go|walk|return [back] to ROOM",
        "Walk to a room you know",
        WordSlot(known_places),
        shortcut=True,
    ),
    MetaCommand(
        "go back", go_back, "go|walk back; back|return", "Walk to the room you were last in", idle=True, shortcut=True
    ),
    MetaCommand("find", find, "find THING; where is|are THING", "Recall where you last saw it", WORDS),
    MetaCommand("map", show_map, "map", "Draw the rooms you have seen"),
    MetaCommand("exits", show_exits, "exits", "List the ways out", idle=True),
    MetaCommand("score", show_score, "score|status|stats|respect", "Show how you are doing"),
    MetaCommand("about", show_about, "about|credits|info", "Say who wrote this world", idle=True),
    MetaCommand("brief", partial(set_brief, True), "brief", "Describe rooms briefly after the first visit", idle=True),
    MetaCommand("verbose", partial(set_brief, False), "verbose", "Describe rooms in full every time", idle=True),
    service("hint", "hint|hints", "Get a nudge; ask again for the next command", aid=True),
    MetaCommand("undo", undo, "undo NUMBER; undo", "Take back the last command, or several", A_NUMBER, aid=True),
    service("save", "save NAME; save", "Save the game; the name is optional", _NAME, aid=True),
    service("restore", "restore NAME; restore", "Go back to a save", _NAME, aid=True),
    service("saves", "saves", "List this world's saves", aid=True),
    MetaCommand("restart", restart, "restart", "Start again ('undo' takes even this back)"),
    service("live", "live", "Play full screen, with single keys and arrows"),
    MetaCommand("seed", show_seed, "seed", "Show the number that decides this game's luck"),
    MetaCommand(
        "help",
        show_help,
        "help TOPIC; help",
        "List commands, or explain one",
        WordSlot(help_topics),
    ),
    MetaCommand("quit", leave, "quit|q", "Leave the game"),
    MetaCommand("exit", go_out_or_leave, "exit", "Go out, where there is a way out; and otherwise quit", idle=True),
    MetaCommand(
        "alias", alias, "alias DEFINITION; alias|aliases", "Give commands a name of your own", _NAME, idle=True
    ),
    MetaCommand("unalias", unalias, "unalias NAME", "Forget an alias", _NAME, idle=True),
    MetaCommand("emote", emote, "emote|pose ACTION", "Strike an attitude: 'emote bows'", _NAME, idle=True),
)


class Game(Conversation):
    meta_commands: Sequence[MetaCommand] = META_COMMANDS

    # Imported when first needed, as many games never say anything out of the way.
    def rephrased(self, puzzle: Puzzle) -> Iterator[Words | list[Action]]:
        from adventure.session.idioms import rephrased

        return rephrased(self, puzzle)

    def as_meant(self, actions: list[Action], words: Words) -> list[Action]:
        from adventure.session.idioms import as_meant

        return as_meant(self, actions, words)
