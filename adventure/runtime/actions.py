"""The actions open to the player, listed from the command table."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product

from adventure.model.conditions import ALWAYS
from adventure.model.properties import PLACE
from adventure.model.stage import Context
from adventure.model.things import Thing
from adventure.model.verbs import Action, Slot, ThingSlot, Verb
from adventure.model.world import World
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
    fits = slot.fits
    return [*things] if fits is ALWAYS else [thing for thing in things if fits.holds(play, (thing,))]


def candidates(play: Context, slot: Slot, things: Sequence[Thing]) -> Sequence[Thing | str]:
    if isinstance(slot, ThingSlot):
        return one_of_each(play, fitting(play, slot, things), slot.held)
    return list(slot.options(play)) if slot.options else ()


def _offered_verbs(world: World) -> list[Verb]:
    return [verb for verb in world.verbs.values() if not verb.idle and verb.name not in world.unused_verbs]


def _fillings(play: Play, verbs: Iterable[Verb]) -> Iterator[Action]:
    things = in_view(play)
    found: dict[Hashable, Sequence[Thing | str]] = {}  # many verbs want the same things
    for verb in verbs:
        options = []
        for slot in verb.slots:
            wanted = (id(slot.fits), slot.held) if isinstance(slot, ThingSlot) else slot
            if wanted not in found:
                found[wanted] = candidates(play, slot, things)
            if not found[wanted]:
                break
            options.append(found[wanted])
        else:
            for args in product(*options):
                yield Action(verb, args)


def accepted_actions(play: Play) -> list[Action]:
    """In a stable order. Those that only reply are left out, unless a rule gives them a meaning."""
    actions = [*_fillings(play, play.world.derived(_offered_verbs))]
    for offer in play.world.offers:
        actions += offer(play)
    return [action for action in dict.fromkeys(actions) if play.would_accept(*action)]
