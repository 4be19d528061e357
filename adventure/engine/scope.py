"""What the player can see and refer to."""

from __future__ import annotations

from collections.abc import Iterable

from adventure.engine.graph import RoomId
from adventure.engine.play import Play
from adventure.engine.things import Place, Thing


def is_dark(play: Play) -> bool:
    return any(hook(play) for hook in play.hooks.darkens)


def known_name(play: Play, room: RoomId) -> str:
    """What the player can call a visited room: one never seen in the light keeps its name to itself."""
    return "Darkness" if play.state.get(room, "unseen") else play.world.graph.label(room)


def doors(play: Play) -> list[Thing]:
    ways = play.world.ways.get(play.state.here, {})
    return list(dict.fromkeys(way.door for way in ways.values() if way.door))


def exposed(play: Play, things: Iterable[Thing]) -> list[Thing]:
    """These things and, at any depth, what they hold that is not shut away."""
    state, found = play.state, list(things)
    for thing in found:
        if (contents := state.contents(thing)) and not state.get(thing, "closed"):
            found += contents
    return found


def in_view(play: Play) -> list[Thing]:
    """In the dark, only what the player carries."""
    things = [*play.state.contents(play.player)]
    if not is_dark(play):
        things += play.state.contents(play.state.here)
        if play.state.here in play.world.ways:
            things += [door for door in doors(play) if door not in things]
    return exposed(play, things)


def likely_listeners(play: Play) -> list[Thing]:
    """The people in view or, failing those, the animals."""
    creatures = [thing for thing in in_view(play) if thing.kind != "item"]
    return [creature for creature in creatures if creature.kind == "npc"] or creatures


def outermost(play: Play, thing: Thing, through_lids: bool = False) -> Place:
    """The player or the room that a thing is in, at any depth. None if it is nowhere, or shut away."""
    place: Place = play.state.get(thing, "place")
    while isinstance(place, Thing) and place is not play.player:
        if not through_lids and play.state.get(place, "closed"):
            return None
        place = play.state.get(place, "place")
    return place


def can_see(play: Play, thing: Thing) -> bool:
    """`thing in in_view(play)`, without looking at everything else."""
    place = outermost(play, thing)
    if place is play.player:
        return True
    return (place == play.state.here or ("door" in thing.traits and thing in doors(play))) and not is_dark(play)


def is_held(play: Play, thing: Thing) -> bool:
    return play.state.get(thing, "place") is play.player


def is_carried(play: Play, thing: Thing) -> bool:
    """Held, or inside something held."""
    return outermost(play, thing, through_lids=True) is play.player


def encloses(play: Play, outer: Thing, place: Place) -> bool:
    while isinstance(place, Thing):
        if place is outer:
            return True
        place = play.state.get(place, "place")
    return False
