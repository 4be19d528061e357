"""The actions open to the player, listed from the command table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product

from adventure.model.conditions import ALWAYS
from adventure.model.properties import PLACE
from adventure.model.stage import Context
from adventure.model.things import Thing
from adventure.model.verbs import Action, Slot, ThingSlot, Verb
from adventure.runtime.play import Play
from adventure.runtime.scope import in_view
from adventure.runtime.state import declaration_order


def handiest_first(play: Context, things: Iterable[Thing], held: bool = False) -> list[Thing]:
    """Loose ones before those that are put away; and for a `held` slot, those in hand first of all."""

    def awkwardness(thing: Thing) -> tuple[bool, bool, int]:
        place = play.state.get(PLACE, thing)
        return held and place is not play.player, type(place) is Thing and place is not play.player, thing.order

    return sorted(things, key=awkwardness)


def one_of_each(play: Context, things: Sequence[Thing], held: bool = False) -> list[Thing]:
    """Copies cannot be told apart by name, so the handiest stands for the rest."""
    if len(things) < 2:
        return [*things]
    firsts = {play.label(thing): thing for thing in things}
    if len(firsts) < len(things):
        firsts = {play.label(thing): thing for thing in reversed(handiest_first(play, things, held))}
    return sorted(firsts.values(), key=declaration_order)


def fitting(play: Context, slot: ThingSlot, things: Iterable[Thing]) -> list[Thing]:
    return [thing for thing in things if slot.fits is ALWAYS or slot.fits.holds(play, (thing,))]


def candidates(play: Context, slot: Slot, things: Sequence[Thing]) -> Sequence[Thing | str]:
    if isinstance(slot, ThingSlot):
        return one_of_each(play, fitting(play, slot, things), slot.held)
    return list(slot.options(play)) if slot.options else ()


def _fillings(play: Play, verb: Verb, things: Sequence[Thing]) -> list[Action]:
    options = []
    for slot in verb.slots:
        if not (found := candidates(play, slot, things)):
            return []
        options.append(found)
    return [Action(verb, args) for args in product(*options)]


def accepted_actions(play: Play) -> list[Action]:
    """In a stable order. Those that only reply are left out, unless a rule gives them a meaning."""
    world = play.world
    things = in_view(play)
    verbs = [verb for verb in world.verbs.values() if not verb.idle and verb.name not in world.unused_verbs]
    actions = [action for verb in verbs for action in _fillings(play, verb, things)]
    actions += [action for offer in world.offers for action in offer(play)]
    return [action for action in dict.fromkeys(actions) if play.would_accept(*action)]
