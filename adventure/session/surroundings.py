"""What the player can tell without moving: what lies each way, and what they have met so far."""

import re
from collections.abc import Iterable

from adventure.mechanics.creatures import creatures_in
from adventure.mechanics.exits import exits_here, is_passable, known_exits, special_exits
from adventure.mechanics.light import Light
from adventure.mechanics.memory import SEEN
from adventure.mechanics.movement import GO
from adventure.mechanics.prose import description_of
from adventure.mechanics.score import EARNED, standing
from adventure.model.events import capitalised
from adventure.model.properties import CLOSED, VISITED, WORN
from adventure.model.things import Thing, mentions
from adventure.model.verbs import Action
from adventure.parser.words import Words, stem, tokens
from adventure.runtime.play import Play
from adventure.runtime.scope import in_view, is_carried, is_dark, known_name
from adventure.schema.strings import listed
from adventure.session.conversation import Conversation

_MOST_LISTED = 200


def _that_way(play: Play, direction: str) -> str:
    """It names a room only if the player knows it, and creatures only where nothing is in the way."""
    here = play.state.here
    light = play.world.mechanic(Light)
    beyond = play.world.graph.exits(here)[direction]
    exit = special_exits(play.world, here).get(direction)
    parts = [known_name(play, beyond) if direction in known_exits(play, here) else "unexplored"]
    if exit and exit.door and not is_dark(play):
        parts.append(f"beyond {play.name(exit.door).the} ({'closed' if play.state.get(CLOSED, exit.door) else 'open'})")
    is_clear = not is_dark(play) and is_passable(play, here, direction) and not (light and beyond in light.dark_rooms)
    creatures = creatures_in(play, beyond) if is_clear and beyond != here else []
    sight = f" You can see {listed(mentions(play.names(creatures)))} there." if creatures else ""
    return f"{capitalised(direction)}: {', '.join(parts)}.{sight}"


def look_towards(game: Conversation, direction: str) -> None:
    is_exit = direction in exits_here(game.play)
    game.play.tell("said", _that_way(game.play, direction) if is_exit else "You see nothing special that way.")


def scan(game: Conversation) -> None:
    game.play.tell(
        "said", "\n".join(_that_way(game.play, way) for way in exits_here(game.play)) or "There is no way out."
    )


def show_position(game: Conversation) -> None:
    play = game.play
    game.play.tell("said", f"You are in: {'Darkness' if is_dark(play) else known_name(play, play.state.here)}.")


def _table(heading: str, rows: Iterable[str], otherwise: str) -> str:
    lines = [f"  {row}" for row in dict.fromkeys(rows)]
    more = [f"  ...and {len(lines) - _MOST_LISTED:,} more"] if len(lines) > _MOST_LISTED else []
    return "\n".join([heading, *lines[:_MOST_LISTED], *more]) if lines else otherwise


def _sightings(play: Play) -> dict[Thing, str]:
    seen = {thing: known_name(play, room) for thing, room in play.state.changed[SEEN].items()}
    return seen | {thing: "carried" if is_carried(play, thing) else "here" for thing in in_view(play)}


def list_creatures(game: Conversation) -> None:
    rows = (f"{game.play.name(each).The}: {where}" for each, where in _sightings(game.play).items() if each.is_creature)
    game.play.tell("said", _table("Those you have met, and where you last saw them:", rows, "You have met nobody yet."))


def list_objects(game: Conversation) -> None:
    rows = (f"{game.play.name(each).The}: {where}" for each, where in _sightings(game.play).items() if each.portable)
    game.play.tell("said", _table("What you have seen, and where:", rows, "You have seen nothing to carry yet."))


def list_places(game: Conversation) -> None:
    rows = (known_name(game.play, room) for room in game.play.state.changed[VISITED])
    game.play.tell("said", _table("You have been in:", rows, ""))


def list_equipment(game: Conversation) -> None:
    play = game.play
    worn = [thing for thing in play.state.contents(play.player) if play.state.get(WORN, thing)]
    play.tell("said", f"You are wearing {listed(mentions(play.names(worn))) or 'nothing special'}.")


def show_full_score(game: Conversation) -> None:
    earned = game.play.state.changed[EARNED].items()
    rows = [f"{points:4}  {deed}" for deed, points in earned]
    game.play.tell("said", "\n".join([standing(game.play, game.world), *rows[:_MOST_LISTED]]))


def list_pronouns(game: Conversation) -> None:
    meanings = game.interpreter.nouns.pronouns.items()
    rows = (f"'{word}' is {listed([name.the for name in game.play.names(things)])}" for word, things in meanings)
    game.play.tell("said", _table("Just now:", rows, "'It' does not stand for anything yet."))


def prose_in_view(play: Play) -> str:
    """The room's description and those of the things in it, without counting any as told."""
    writes = len(play.state.journal)
    events = play.events
    brief = play.brief
    play.events, play.brief = [], False
    play.describe()
    texts = [event.words(play.world.say) for event in play.events]
    texts += [description_of(play, thing) for thing in in_view(play)]
    play.state.rollback(writes)
    play.state.end_turn()
    play.events, play.brief = events, brief
    return " ".join(texts)


def way_described(play: Play, words: Words) -> list[Action]:
    """Going the way that the prose gives for these words, as in "a track leads west"."""
    prose = prose_in_view(play)
    exits = exits_here(play)
    wanted = set(map(stem, words))
    for breaks in (r"[.;,\n]| and ", r"[.;\n]"):
        for clause in map(tokens, re.split(breaks, prose)):
            ways = [way for way in exits if way in clause]
            if len(ways) == 1 and wanted <= set(map(stem, clause)):
                return [Action(GO, (ways[0],))]
    return []
