"""Help, made from the command table."""

from __future__ import annotations

from adventure.mechanics.grid_view import GridView
from adventure.mechanics.things import Things
from adventure.model.events import Refusal
from adventure.model.verbs import Command, usage, usage_parts
from adventure.schema.strings import nearest, quoted
from adventure.session.conversation import Conversation, MetaCommand

_PARSER_TIPS = (
    "Part of a name will do, and so will 'it', 'all' and 'all except'. Other common verbs are understood too "
    "(use, push, search, listen...). Join commands with '.' or 'then'; "
    "'again' repeats one, and 'oops WORD' mends a typo."
)


def available(game: Conversation) -> list[Command]:
    """Every command that the player may be told about here."""
    world = game.world
    missing = {"hint", "save", "restore", "saves", "live"} - game.services.keys()
    if world.mechanic(GridView):
        missing |= {"go to", "map"}
    else:
        missing.add("live")
    if not world.things:
        missing.add("find")
    return [
        each for each in (*world.verbs.values(), *game.meta_commands) if not each.secret and each.name not in missing
    ]


def show_help(game: Conversation, topic: str = "") -> None:
    game.play.tell("help", _explain(game, topic) if topic else _overview(game))


def _overview(game: Conversation) -> str:
    usual = [each for each in available(game) if not each.idle and each.name not in game.world.unused_verbs]
    usages = {command: usage(usage_parts(command.forms[0])) for command in usual}
    width = max(map(len, usages.values()))
    lines = []
    for heading, meta in (("In the game:", False), ("About the game:", True)):
        lines += [
            heading,
            *(f"  {usages[each]:{width}}  {each.summary}" for each in usual if isinstance(each, MetaCommand) == meta),
            "",
        ]
    return "\n".join([*lines, _PARSER_TIPS] if game.world.mechanic(Things) else lines[:-1])


def _explain(game: Conversation, topic: str) -> str:
    commands = available(game)
    word = "go" if topic in game.world.directions else topic.split()[0]
    verbs = {command: {verb for form in command.forms for verb in _verbs(form)} for command in commands}
    matches = [command for command in commands if word in verbs[command] or topic == command.name]
    if word in ("again", "g", "oops", "all", "it"):
        return _PARSER_TIPS
    if not matches:
        match = nearest(word, sorted(set().union(*verbs.values())), 0.7)
        advice = f"Did you mean 'help {match}'?" if match else "Type 'help' for the list."
        raise Refusal(f"There is no help on {quoted(topic)}. {advice}")
    return "\n\n".join(map(_entry, [each for each in matches if not each.idle or each.name == topic] or matches))


def _verbs(form: list[str]) -> list[str]:
    """The words that a pattern starts with, after any creature that it addresses."""
    return next((part.split("|") for part in form if part[0] != "[" and part.islower()), [])


def _entry(command: Command) -> str:
    spellings = [usage([first, *usage_parts(form[1:])]) for form in command.forms for first in form[0].split("|")]
    first, *others = dict.fromkeys(spellings)
    return f"{first}\n  {command.summary}." + (f"\n  Also: {'; '.join(others)}" if others else "")
