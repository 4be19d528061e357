"""What the player can see and refer to."""

from collections.abc import Iterable

from adventure.model.events import Holding
from adventure.model.graph import RoomId
from adventure.model.places import DARK, VISIBLE, Inside, carried
from adventure.model.properties import CLOSED, UNSEEN
from adventure.model.stage import Context
from adventure.model.terms import IT, OTHER
from adventure.model.things import Thing

_CARRIED = carried(IT)
_INSIDE = Inside(IT, OTHER)


def is_dark(play: Context) -> bool:
    return play.definitions[DARK.name].holds(play, ())


def can_see(play: Context, thing: Thing) -> bool:
    return VISIBLE.holds(play, (thing,))


def is_carried(play: Context, thing: Thing) -> bool:
    return _CARRIED.holds(play, (thing,))


def all_carried(play: Context) -> list[Thing]:
    things = [*play.state.contents(play.player)]
    for thing in things:
        things += play.state.contents(thing) if thing.can_hold else ()
    return things


def is_inside(play: Context, thing: Thing, holder: Thing) -> bool:
    return _INSIDE.holds(play, (thing, holder))


def known_name(play: Context, room: RoomId) -> str:
    """What the player can call a visited room: one never seen in the light keeps its name to itself."""
    return "Darkness" if play.state.get(UNSEEN, room) else play.world.graph.label(room)


def exposed(play: Context, things: Iterable[Thing]) -> list[Thing]:
    """These things and, at any depth, what they hold that is not shut away."""
    state = play.state
    found = list(things)
    for thing in found:
        if thing.can_hold and (contents := state.contents(thing)) and not state.values[CLOSED][thing]:
            found += contents
    return found


def holdings(play: Context, things: Iterable[Thing]) -> list[Holding]:
    """What can be seen in, on or with each of these things, at any depth."""
    found = []
    for holder in exposed(play, things):
        names = play.names(thing for thing in play.state.contents(holder) if "scenery" not in thing.traits)
        if names and not play.state.get(CLOSED, holder):
            found.append(Holding(holder=play.name(holder), relation=holder.relation, items=names))
    return found


def in_view(play: Context) -> list[Thing]:
    """All that `can_see` is true of, but the player, found without asking of each thing."""
    state = play.state
    things = [*state.contents(play.player)]
    if not is_dark(play):
        things += state.contents(state.here)
        things += [each for each in play.world.backdrops.get(state.here, ()) if each not in things]
    return exposed(play, things)


def likely_listeners(play: Context) -> list[Thing]:
    """The people in view or, failing those, the animals."""
    creatures = [thing for thing in in_view(play) if thing.kind != "item"]
    return [creature for creature in creatures if creature.kind == "npc"] or creatures
