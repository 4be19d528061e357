"""`go to` and `find`: using what the player remembers."""

from collections.abc import Set
from functools import partial
from itertools import islice

from adventure.mechanics.exit_phrases import go_into
from adventure.mechanics.exits import known_exits, special_exits
from adventure.mechanics.locks import LOCKED
from adventure.mechanics.memory import SEEN
from adventure.mechanics.movement import GO
from adventure.model.events import Message, Notice, Refusal, RoomView
from adventure.model.graph import RoomId, shortest_route
from adventure.model.properties import NAME, VISITED
from adventure.model.stage import Context
from adventure.model.things import Thing
from adventure.model.verbs import Action
from adventure.model.world import World
from adventure.parser.words import name_words, phrase
from adventure.runtime.scope import can_see, is_carried, known_name
from adventure.schema.strings import fold, listed, nearest, quoted
from adventure.session.conversation import Conversation

_PASSED = Message("passed", "{name}...")


class _Gazetteer:
    """Rooms by the words of their names. It learns each room once some game has been there."""

    def __init__(self, world: World) -> None:
        self._known = set[RoomId]()
        self._by_word = dict[str, set[RoomId]]()

    def visited(self, play: Context, words: set[str]) -> Set[RoomId]:
        """All that may go by these words."""
        visited = play.state.changed[VISITED].keys()
        if words == {"darkness"}:
            return visited
        for room in () if visited <= self._known else visited - self._known:
            self._known.add(room)
            for word in name_words(play.world.graph.label(room)):
                self._by_word.setdefault(word, set()).add(room)
        return {room for room in min((self._by_word.get(word, set()) for word in words), key=len) if room in visited}


def known_places(play: Context) -> list[str]:
    """For completion, which must stay quick however far the player has walked."""
    visited = play.state.changed[VISITED]
    return sorted({known_name(play, room) for room in islice(reversed(visited), 2000) if room != play.state.here})


def go_to(game: Conversation, words: str) -> None:
    play = game.play
    if not (goals := rooms_called(game, words)):
        return _go_by_name(game, words)
    if play.state.here in goals:
        raise Refusal("You are there already.")
    _walk(game, goals)


def go_back(game: Conversation) -> None:
    moves = (old for journal in reversed(game.history) for _, who, old in reversed(journal) if who is game.play.player)
    previous = next((room for room in moves if isinstance(room, RoomId) and room != game.play.state.here), None)
    if previous is None:
        raise Refusal("You have not been anywhere else yet.")
    _walk(game, {previous})


def _walk(game: Conversation, goals: set[RoomId]) -> None:
    play = game.play
    # By open ways that can be retraced, if there are any; failing that, as far as the player can get.
    choices = (partial(_open_exits, play, True), partial(_open_exits, play, False), partial(known_exits, play))
    route = next(filter(None, (shortest_route(play.state.here, goals, exits) for exits in choices)), None)
    if route is None:
        raise Refusal("You don't know a way there from here.")
    for steps_left, direction in zip(range(len(route) - 1, -1, -1), route, strict=True):
        expected = game.world.graph.exits(play.state.here)[direction]
        first_event = len(play.events)
        game.insist_on([Action(GO, (direction,))])
        if play.state.here != expected or play.status != "playing":
            return
        if steps_left:
            play.events[first_event:] = [
                Notice(_PASSED, {"name": event.name}) if isinstance(event, RoomView) else event
                for event in play.events[first_event:]
                if event.kind not in ("view", "followed")
            ]


def _open_exits(play: Context, two_way: bool, room: RoomId) -> dict[str, RoomId]:
    onwards = play.world.graph.exits
    exits = {way: to for way, to in known_exits(play, room).items() if not two_way or room in onwards(to).values()}
    for direction, way in special_exits(play.world, room).items():
        if (way.door and play.state.get(LOCKED, way.door)) or (way.guard and not way.guard.holds(play, ())):
            exits.pop(direction, None)
    return exits


def rooms_called(game: Conversation, words: str) -> set[RoomId]:
    play = game.play
    wanted = set(words.split())
    names = {room: known_name(play, room) for room in sorted(game.world.derived(_Gazetteer).visited(play, wanted))}
    rooms = {room: name for room, name in names.items() if wanted <= set(name_words(name))}
    rooms = {room: name for room, name in rooms.items() if phrase(name) == words} or rooms
    if words.replace(" ", "").isdecimal():
        cell = game.world.graph.locate([int(number[:9]) for number in words.split()])
        rooms = {cell: ""} if cell and play.state.get(VISITED, cell) else rooms
    if len(choices := list(dict.fromkeys(rooms.values()))) > 1:
        raise Refusal(f"Which do you mean: {listed(choices[:8], 'or')}? Say 'go to' and its name.")
    return set(rooms) or {room for _, room in _sightings(game, words)}


def _go_by_name(game: Conversation, words: str) -> None:
    """Somewhere new may be next door."""
    if step := go_into(game.play, words):
        return game.insist_on(step)
    match = nearest(words, map(fold, known_places(game.play)), 0.7)
    advice = f" Did you mean 'go to {match}'?" if match else ""
    raise Refusal(f"You haven't been anywhere called {quoted(words)}.{advice}")


def _sightings(game: Conversation, words: str) -> list[tuple[Thing, RoomId]]:
    play = game.play
    nouns = game.interpreter.nouns
    wanted = set(words.split())
    candidates = dict.fromkeys([*nouns.lexicon.things.get(words.split()[-1], ()), *play.state.changed[NAME]])
    named = [thing for thing in candidates if wanted <= nouns.words(thing)]
    rooms = [
        play.state.here if is_carried(play, thing) or can_see(play, thing) else play.state.get(SEEN, thing)
        for thing in named
    ]
    return [(thing, room) for thing, room in zip(named, rooms, strict=True) if room]


def find(game: Conversation, words: str) -> None:
    play, lines = game.play, []
    for thing, room in _sightings(game, words):
        if can_see(play, thing):
            here = "You are carrying {}." if is_carried(play, thing) else "You can see {} here."
            lines.append(here.replace("{}", play.name(thing).the))
        elif play.state.get(SEEN, thing):
            lines.append(f"You last saw {play.name(thing).the} in: {known_name(play, room)}.")
    if not lines:
        raise Refusal(f"You haven't seen any {quoted(words)}.")
    play.tell("said", "\n".join(dict.fromkeys(lines)))
