"""`go to` and `find`: using what the player remembers."""

from __future__ import annotations

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from adventure.engine.commands import Refusal
from adventure.engine.graph import RoomId, shortest_route
from adventure.engine.play import Play
from adventure.engine.scope import can_see, is_carried, known_name
from adventure.engine.things import Thing
from adventure.features.conditions import holds
from adventure.features.ways import known_exits
from adventure.format.strings import fold, listed, nearest, quoted
from adventure.parser.words import name_words, phrase

if TYPE_CHECKING:
    from adventure.session.game import Game


def known_places(play: Play) -> list[str]:
    """For completion, which must stay quick however far the player has walked."""
    visited = play.state.changed["visited"]
    return sorted({known_name(play, room) for room in islice(reversed(visited), 2000) if room != play.state.here})


def go_to(game: Game, words: str) -> None:
    play = game.play
    goals = _rooms_called(game, words)
    if play.state.here in goals:
        raise Refusal("You are there already.")
    _walk(game, goals)


def go_back(game: Game) -> None:
    moves = (old for journal in reversed(game.history) for who, _, old in reversed(journal) if who is game.play.player)
    previous = next((room for room in moves if room != game.play.state.here), None)
    if previous is None:
        raise Refusal("You have not been anywhere else yet.")
    _walk(game, {previous})


def _walk(game: Game, goals: set[RoomId]) -> None:
    play = game.play
    # By open ways that can be retraced, if there are any; failing that, as far as the player can get.
    choices = (partial(_open_exits, play, True), partial(_open_exits, play, False), partial(known_exits, play))
    route = next(filter(None, (shortest_route(play.state.here, goals, exits) for exits in choices)), None)
    if route is None:
        raise Refusal("You don't know a way there from here.")
    for steps_left, direction in zip(range(len(route) - 1, -1, -1), route, strict=True):
        expected, first_event = game.world.graph.exits(play.state.here)[direction], len(play.events)
        if not game.carry_out([(game.world.commands["go"], (direction,))]):
            raise Refusal("")
        if play.state.here != expected or play.status != "playing":
            return
        if steps_left:
            play.events[first_event:] = [
                {"kind": "passed", "name": event["name"]} if event["kind"] == "room" else event
                for event in play.events[first_event:]
                if event["kind"] not in ("view", "followed")
            ]


def _open_exits(play: Play, two_way: bool, room: RoomId) -> dict[str, RoomId]:
    onwards = play.world.graph.exits
    exits = {way: to for way, to in known_exits(play, room).items() if not two_way or room in onwards(to).values()}
    for direction, way in play.world.ways.get(room, {}).items():
        if (way.door and play.state.get(way.door, "locked")) or (way.guard and not holds(play, way.guard)):
            exits.pop(direction, None)
    return exits


def _rooms_called(game: Game, words: str) -> set[RoomId]:
    play, wanted = game.play, set(words.split())
    longest = max(words.split(), key=len)
    names = {room: known_name(play, room) for room in sorted(play.state.changed["visited"])}
    rooms = {room: name for room, name in names.items() if longest in fold(name) and wanted <= set(name_words(name))}
    rooms = {room: name for room, name in rooms.items() if phrase(name) == words} or rooms
    if words.replace(" ", "").isdecimal():
        cell = game.world.graph.locate([int(number[:9]) for number in words.split()])
        rooms = {cell: ""} if cell in names and cell else rooms
    if len(choices := list(dict.fromkeys(rooms.values()))) > 1:
        raise Refusal(f"Which do you mean: {listed(choices[:8], 'or')}? Say 'go to' and its name.")
    found = set(rooms) or {room for _, room in _sightings(game, words)}
    if not found:
        match = nearest(words, map(fold, known_places(play)), 0.7)
        advice = f" Did you mean 'go to {match}'?" if match else ""
        raise Refusal(f"You haven't been anywhere called {quoted(words)}.{advice}")
    return found


def _sightings(game: Game, words: str) -> list[tuple[Thing, RoomId]]:
    play, lexicon, wanted = game.play, game.phrasebook.lexicon, set(words.split())
    named = [thing for thing in lexicon.things.get(words.split()[-1], ()) if wanted <= lexicon.words[thing]]
    rooms = [
        play.state.here if is_carried(play, thing) or can_see(play, thing) else play.state.get(thing, "seen")
        for thing in named
    ]
    return [(thing, room) for thing, room in zip(named, rooms, strict=True) if room]


def find(game: Game, words: str) -> None:
    play, lines = game.play, []
    for thing, room in _sightings(game, words):
        if can_see(play, thing):
            here = "You are carrying {}." if is_carried(play, thing) else "You can see {} here."
            lines.append(here.replace("{}", thing.name.the))
        elif play.state.get(thing, "seen"):
            lines.append(f"You last saw {thing.name.the} in: {known_name(play, room)}.")
    if not lines:
        raise Refusal(f"You haven't seen any {quoted(words)}.")
    play.say("\n".join(dict.fromkeys(lines)))
