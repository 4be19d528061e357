"""Help, made from the command table. Each page fits one screen."""

from itertools import zip_longest
from textwrap import wrap

from adventure.mechanics.cleaning import Cleaning
from adventure.mechanics.grid_view import GridView
from adventure.model.events import Refusal
from adventure.model.verbs import Command, Verb, usage, usage_parts
from adventure.schema.strings import nearest, quoted
from adventure.session.conversation import Conversation
from adventure.session.extras import EXTRAS

_MOST_ROWS = 15
_MORE = "More: 'help' and a command, or commands, parser, shortcuts, keys or rules."
_PARSER = """Part of a name will do, and so will the start of a verb ('exa lamp').
  Pronouns     x lamp. take it          ask her about the key
  Several      take all                 drop all except the lamp
               take two coins           take hat, bun and key
  One of many  take second coin         get 2.coin, get all.coin
  Chains       open tin. take key then go west
  Mistakes     'oops WORD' mends a typo, and 'undo' takes a command back
  Talking      talk to Ann, and then just a topic; Ann, north; say hello
Other common verbs are understood too: use, push, pull, search, listen..."""
_SHORTCUTS = """  x, i, l, z, g      examine, inventory, look, wait, again
  !                  Repeat the last line
  3n2e               Three steps north and two east; in a maze, 3f or fffr
  wait 5, undo 3     Several at once
  'hello   :waves    say hello; emote waves
  alias gl get lamp  Now 'gl' does that. Join commands with ';'
  alias p put $1 in bag
                     $1 to $9 are the words after it, and $* the rest
  alias, unalias gl  List them; forget one"""
_KEYS = """At a terminal:
  Tab              Complete a command, an exit or a thing
  Up, Down, Ctrl-R Recall and search earlier commands
  Right            Accept the grey suggestion
  F2               Show or hide the map under the prompt
  Ctrl-C, Ctrl-D   Clear the line; quit
NO_COLOR turns colour off, and --plain gives bare lines for a screen reader."""
_HOUSEWORK = (
    "Animals like a room clean and people like it dirty. Each one present reacts to your housework, and leaves a room "
    "that it cannot bear. One who is told to do the work reacts more strongly."
)
_TOPICS = {"parser": _PARSER, "shortcuts": _SHORTCUTS, "keys": _KEYS}
_OTHER_NAMES = dict.fromkeys(("again", "g", "oops", "all", "it", "typing"), "parser")
_OTHER_NAMES |= dict.fromkeys(("aliases", "speedwalk", "mud"), "shortcuts") | {"verbs": "commands", "me": ""}


def available(game: Conversation) -> list[Command]:
    """Every command that the player may be told about here."""
    world = game.world
    missing = {each.name for each in (*game.meta_commands, *EXTRAS) if each.is_service} - game.services.keys()
    missing |= {"go to", "map", "minimap", "scan", "places", "look towards"} if world.mechanic(GridView) else {"live"}
    missing |= set() if world.things else {"find", "objects", "equipment", "who", "follow", "unfollow", "pronouns"}
    commands = (*world.verbs.values(), *game.meta_commands, *EXTRAS)
    return [each for each in commands if not each.secret and each.name not in missing and game.allows(each)]


def help_on(game: Conversation, topic: str) -> str:
    topic = _OTHER_NAMES.get(topic, topic)
    usual = [each for each in available(game) if not each.idle and each.name not in game.world.unused_verbs]
    if topic == "commands":
        return _table([each for each in available(game) if each in usual or not isinstance(each, Verb)])
    if topic == "rules":
        intro = game.world.intro or "Explore, and see what can be done."
        return "\n\n".join(
            [
                intro,
                *([_HOUSEWORK] if game.world.mechanic(Cleaning) else []),
                *([game.world.about] if game.world.about else []),
            ]
        )
    return _TOPICS.get(topic) or (
        _explain(game, topic) if topic else _overview(game, [each for each in usual if each not in EXTRAS])
    )


def _usage(command: Command) -> str:
    return usage(usage_parts(command.forms[0]))


def _table(commands: list[Command]) -> str:
    width = max(len(_usage(each)) for each in commands)
    return "\n".join(f"  {_usage(each):{width}}  {each.summary}" for each in commands)


def _overview(game: Conversation, usual: list[Command]) -> str:
    verbs, others = ([each for each in usual if isinstance(each, Verb) == wanted] for wanted in (True, False))
    rows = _table(verbs).split("\n")
    if len(rows) + sum(len(row) > 79 for row in rows) > _MOST_ROWS:
        usages = [_usage(each) for each in verbs]
        height = -(-len(verbs) // 3)
        columns = [usages[start : start + height] for start in range(0, len(usages), height)]
        widths = [max(map(len, column)) for column in columns]
        cells = [[each.ljust(width) for each in column] for column, width in zip(columns, widths, strict=True)]
        rows = ["  " + "  ".join(row).rstrip() for row in zip_longest(*cells, fillvalue="")]
    about = ", ".join(each.name for each in others)
    return "\n".join(
        [
            "In the game:",
            *rows,
            "About the game:",
            *wrap(about, 78, initial_indent="  ", subsequent_indent="  "),
            "",
            _MORE,
        ]
    )


def _explain(game: Conversation, topic: str) -> str:
    commands = available(game)
    word = "go" if topic in game.world.directions else topic.split()[0]
    verbs = {command: {verb for form in command.forms for verb in _verbs(form)} for command in commands}
    matches = [command for command in commands if word in verbs[command] or topic == command.name]
    if not matches:
        match = nearest(word, sorted(set(_TOPICS).union(*verbs.values())), 0.7)
        advice = f"Did you mean 'help {match}'?" if match else "Type 'help' for the list."
        raise Refusal(f"There is no help on {quoted(topic)}. {advice}")
    entries = [_entry(each) for each in [each for each in matches if not each.idle or each.name == topic] or matches]
    return "\n\n".join([*entries, *([_SHORTCUTS] if word == "alias" else [])])


def _verbs(form: list[str]) -> list[str]:
    """The words that a pattern starts with, after any creature that it addresses."""
    return next((part.split("|") for part in form if part[0] != "[" and part.islower()), [])


def _entry(command: Command) -> str:
    spellings = [usage([first, *usage_parts(form[1:])]) for form in command.forms for first in form[0].split("|")]
    first, *others = dict.fromkeys(spellings)
    return f"{first}\n  {command.summary}." + (f"\n  Also: {'; '.join(others)}" if others else "")
